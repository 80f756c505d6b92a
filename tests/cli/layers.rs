//! A module imports only from its own layer and earlier ones.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use regex::Regex;

use crate::harness::{checkout, files_under};

const LAYERS: [&str; 23] = [
    "backoff",
    "path",
    "value",
    "schema",
    "graph",
    "spec",
    "diff",
    "patch",
    "record",
    "plan",
    "drift",
    "session",
    "secrets",
    "provider",
    "state",
    "runtime",
    "refresh",
    "operation",
    "apply",
    "adopt",
    "watch",
    "render",
    "cli",
];

/// The sandbox shares none of the decision code, so that it can judge it. Only the command line starts it.
fn may_import(module: &str, imported: &str) -> bool {
    let rank = |name| LAYERS.iter().position(|layer| *layer == name).unwrap_or_else(|| panic!("{name} has no layer"));
    match (module, imported) {
        ("sandbox", _) => ["sandbox", "path", "value", "schema"].contains(&imported),
        (_, "sandbox") => module == "cli",
        _ => rank(imported) <= rank(module),
    }
}

/// Without comments and `#[cfg(test)]` items. Under rustfmt, an item ends at the indentation at which it began.
fn shipped(source: &str) -> String {
    let (mut kept, mut lines) = (String::new(), source.lines().filter(|line| !line.trim_start().starts_with("//")));
    while let Some(line) = lines.next() {
        if let Some(indent) = line.strip_suffix("#[cfg(test)]") {
            let rest = |line: &str| line.strip_prefix(indent).is_some_and(|rest| !rest.starts_with(' '));
            lines.find(|line| rest(line) && line.ends_with([';', '}', ',']));
        } else {
            kept.extend([line, "\n"]);
        }
    }
    kept
}

/// The top-level modules that a file names. `depth` is the number of `super`s from the file to the crate's root.
fn imports(source: &str, depth: usize) -> BTreeSet<String> {
    assert!(!source.contains("crate::{"), "write one `use` for each top-level module");
    let path = Regex::new(&format!(r"\b(?:crate::|(?:super::){{{depth}}})(\w+)")).unwrap();
    path.captures_iter(source).map(|found| found[1].to_owned()).collect()
}

/// The files and folders, less `.rs`, of the modules that a file declares for tests only.
fn test_modules(file: &Path) -> Vec<PathBuf> {
    let is_root = file.ends_with("mod.rs") || file.ends_with("lib.rs");
    let folder = if is_root { file.with_file_name("") } else { file.with_extension("") };
    let declaration = Regex::new(r"#\[cfg\(test\)\]\s+(?:pub\S* )?mod (\w+);").unwrap();
    declaration.captures_iter(&std::fs::read_to_string(file).unwrap()).map(|found| folder.join(&found[1])).collect()
}

#[test]
fn no_module_imports_from_a_later_layer() {
    let root = checkout().join("src");
    let files: Vec<_> = files_under(&root).into_iter().filter(|file| file.extension() == Some("rs".as_ref())).collect();
    let exempt: Vec<_> =
        files.iter().flat_map(|file| test_modules(file)).chain([root.join("lib"), root.join("main")]).collect();
    let mut breaches = Vec::new();
    for file in files.iter().filter(|file| !exempt.iter().any(|module| file.with_extension("").starts_with(module))) {
        let name = file.strip_prefix(&root).unwrap().with_extension("");
        let steps: Vec<_> = name.iter().map(|step| step.to_str().unwrap()).filter(|step| *step != "mod").collect();
        let imported = imports(&shipped(&std::fs::read_to_string(file).unwrap()), steps.len());
        let later = imported.iter().filter(|imported| !may_import(steps[0], imported));
        breaches.extend(later.map(|imported| format!("{} imports {imported}", file.display())));
    }
    assert!(breaches.is_empty(), "{breaches:#?}");
}

#[test]
fn the_check_sees_shipped_imports_and_no_others() {
    let source = "\
use super::super::plan::Plan;
use super::sibling;
// See crate::render.
#[cfg(test)]
fn fixture() {
    crate::sandbox::start();
}
fn late() -> crate::cli::Exit {}
";
    assert_eq!(Vec::from_iter(imports(&shipped(source), 2)), ["cli", "plan"]);
    assert!(may_import("plan", "diff") && !may_import("diff", "plan") && !may_import("sandbox", "diff"));
}
