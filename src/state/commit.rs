//! The commit that a git work tree has checked out, read from its files so that no program is run.

use std::fs;
use std::path::Path;

pub fn checked_out(work_tree: &Path) -> Option<String> {
    let read = |file: &Path| fs::read_to_string(file).ok();
    let mut own = work_tree.join(".git");
    if let Some(pointer) = read(&own) {
        own = work_tree.join(pointer.strip_prefix("gitdir:")?.trim());
    }
    let shared = own.join(read(&own.join("commondir")).unwrap_or_default().trim());
    let head = read(&own.join("HEAD"))?;
    let commit = match head.trim().strip_prefix("ref: ") {
        None => head.clone(),
        Some(branch) => read(&shared.join(branch)).or_else(|| {
            let packed = read(&shared.join("packed-refs"))?;
            packed.lines().find_map(|line| Some(line.strip_suffix(branch)?.strip_suffix(' ')?.to_owned()))
        })?,
    };
    let commit = commit.trim();
    (matches!(commit.len(), 40 | 64) && commit.bytes().all(|byte| byte.is_ascii_hexdigit())).then(|| commit.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_commit_is_found_loose_packed_detached_and_from_a_linked_work_tree() {
        let (root, [loose, packed, detached]) = (tempfile::tempdir().unwrap(), ["a", "b", "c"].map(|it| it.repeat(40)));
        for (name, text) in [
            ("main/.git/HEAD", "ref: refs/heads/main\n"),
            ("main/.git/refs/heads/main", &format!("{loose}\n")),
            ("main/.git/packed-refs", &format!("{detached} refs/heads/main\n{packed} refs/heads/fix\n")),
            ("main/.git/worktrees/fix/HEAD", "ref: refs/heads/fix\n"),
            ("main/.git/worktrees/fix/commondir", "../..\n"),
            ("fix/.git", "gitdir: ../main/.git/worktrees/fix\n"),
            ("ci/.git/HEAD", &detached),
            ("new/.git/HEAD", "ref: refs/heads/main\n"),
        ] {
            fs::create_dir_all(root.path().join(name).parent().unwrap()).unwrap();
            fs::write(root.path().join(name), text).unwrap();
        }
        let found = ["main", "fix", "ci", "new"].map(|tree| checked_out(&root.path().join(tree)));
        assert_eq!(found, [Some(loose), Some(packed), Some(detached), None]);
    }
}
