//! Locates a spec file relative to its git repository and to the state folder, which is how state records it.

use std::fs;
use std::path::{Component, Path, PathBuf};

use super::Location;
use crate::record::{GitPath, SpecOrigin};

#[derive(Clone, Debug, Default)]
pub struct SpecFile {
    pub origin: SpecOrigin,
    folder: PathBuf,
    work_tree: Option<PathBuf>,
    /// The folder that `origin.path` is relative to. Empty for S3, where that path is absolute.
    pub state_folder: PathBuf,
}

/// Makes a path absolute and resolves its links. Its last components need not exist.
fn resolved(path: &Path) -> PathBuf {
    let mut whole = PathBuf::new();
    for step in std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).components() {
        match step {
            Component::ParentDir => drop(whole.pop()),
            step => whole.push(step),
        }
        whole = whole.canonicalize().unwrap_or(whole);
    }
    whole
}

fn relative(path: &Path, base: &Path) -> String {
    let shared = path.components().zip(base.components()).take_while(|(one, other)| one == other).count();
    let up = base.components().skip(shared).map(|_| Component::ParentDir);
    let steps: Vec<_> = up.chain(path.components().skip(shared)).map(|it| it.as_os_str().to_string_lossy()).collect();
    steps.join("/")
}

/// The `config` of the repository whose work tree is `folder`. In a linked work tree or a submodule, `.git` is a file.
fn git_config(folder: &Path) -> Option<String> {
    let pointer = |file: PathBuf| fs::read_to_string(file).ok();
    let mut git = folder.join(".git");
    if let Some(text) = pointer(git.clone()) {
        git = folder.join(text.strip_prefix("gitdir:")?.trim());
        git = git.join(pointer(git.join("commondir")).unwrap_or_default().trim());
    }
    pointer(git.join("config"))
}

/// The URL of `origin`, or else of the first remote.
fn remote_url(config: &str) -> Option<&str> {
    let (mut section, mut urls) = ("", Vec::new());
    for line in config.lines().map(str::trim) {
        match line.split_once('=') {
            _ if line.starts_with('[') => section = line,
            Some((key, url)) if section.starts_with("[remote ") && key.trim() == "url" => {
                urls.push((!section.contains("\"origin\""), url.trim().trim_matches('"')));
            }
            _ => {}
        }
    }
    urls.into_iter().min_by_key(|(is_other, _)| *is_other).map(|(_, url)| url)
}

/// Normalises a remote URL, so that a repository's HTTPS and SSH forms are equal. Credentials are dropped.
fn repository(url: &str) -> String {
    let (scheme, rest) = url.split_once("://").map_or((None, url), |(scheme, rest)| (Some(scheme), rest));
    let address = rest.rsplit('@').next().unwrap_or(rest).split(['?', '#']).next().unwrap_or_default();
    let (host, path) = address.split_once(if scheme.is_some() { '/' } else { ':' }).unwrap_or(("", address));
    let (host, path) = (host.split(':').next().unwrap_or(host), path.trim_matches('/'));
    format!("{host}/{}", path.strip_suffix(".git").unwrap_or(path)).to_lowercase()
}

impl SpecFile {
    pub fn locate(file: &Path, location: &Location) -> Self {
        // Only the folder is resolved: several folders may each link to one `cloudrec.yaml`.
        let folder = resolved(file.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new(".")));
        let file = folder.join(file.file_name().unwrap_or_default());
        let work_tree = folder.ancestors().find(|folder| folder.join(".git").exists()).map(Path::to_owned);
        let git = work_tree.as_deref().and_then(|root| {
            Some(GitPath { remote: repository(remote_url(&git_config(root)?)?), path: relative(&file, root) })
        });
        let (state_folder, path) = match location {
            Location::Folder(state) => (resolved(state), relative(&file, &resolved(state))),
            Location::S3 { .. } => (PathBuf::new(), file.display().to_string()),
        };
        Self { origin: SpecOrigin { path, git }, folder, work_tree, state_folder }
    }

    /// The commit that is checked out, if the file lies in a git work tree.
    pub fn commit(&self) -> Option<String> {
        super::commit::checked_out(self.work_tree.as_ref()?)
    }

    pub fn has_sibling(&self, name: &str) -> bool {
        self.folder.join(name).exists()
    }

    /// Whether another stack's spec file is known to be gone. False for a file in another repository, which cannot be
    /// checked.
    pub fn is_gone(&self, other: &SpecOrigin) -> bool {
        match (&self.origin.git, &other.git, &self.work_tree) {
            (Some(ours), Some(theirs), Some(root)) => ours.remote == theirs.remote && !root.join(&theirs.path).exists(),
            (None, Some(_), _) => false,
            // The whole folder may have moved, with both files in it.
            _ => {
                let name = other.path.rsplit(['/', '\\']).next().unwrap_or_default();
                let has_moved_along = self.has_sibling(name) && !self.origin.path.ends_with(&format!("/{name}"));
                !self.state_folder.join(&other.path).exists() && !has_moved_along
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repository_is_the_same_by_any_address_and_keeps_no_credential() {
        let urls = [
            "https://example.org/Acme/infra.git",
            "https://ci:hunter2@example.org:443/acme/infra/",
            "https://ci:hun/ter@2@example.org/acme/infra?token=hunter2",
            "git@example.org:acme/infra.git",
            "ssh://git@example.org:22/acme/infra",
        ];
        assert_eq!(urls.map(repository), ["example.org/acme/infra"; 5]);
    }

    #[test]
    fn a_linked_work_tree_has_the_remote_of_its_repository() {
        let root = tempfile::tempdir().unwrap();
        let files = [
            (
                "main/.git/config",
                "[remote \"fork\"]\n\turl = a:b\n[remote \"origin\"]\n\turl = git@example.org:infra\n",
            ),
            ("main/.git/worktrees/fix/commondir", "../..\n"),
            ("fix/.git", "gitdir: ../main/.git/worktrees/fix\n"),
        ];
        for (name, text) in files {
            fs::create_dir_all(root.path().join(name).parent().unwrap()).unwrap();
            fs::write(root.path().join(name), text).unwrap();
        }
        let found =
            SpecFile::locate(&root.path().join("fix/app/web.yaml"), &Location::Folder(root.path().join("state")));
        assert_eq!(found.origin.to_string(), "app/web.yaml in example.org/infra");
        assert_eq!(found.origin.path, "../fix/app/web.yaml");
    }
}
