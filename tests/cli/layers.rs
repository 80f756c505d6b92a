//! A module imports only from its own layer and earlier ones.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::{Path, PathBuf};

use regex::Regex;

use crate::harness::{checkout, files_under};

const LAYERS: [&str; 31] = [
    "backoff",
    "xml",
    "address",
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
    "trace",
    "session",
    "assets",
    "secrets",
    "provider",
    "state",
    "runtime",
    "refresh",
    "operation",
    "history",
    "apply",
    "adopt",
    "import",
    "watch",
    "export",
    "doctor",
    "render",
    "cli",
];

/// The sandbox shares none of the decision code, so that it can judge it. Only the command line starts it.
fn may_import(module: &str, imported: &str) -> bool {
    let rank = |name| LAYERS.iter().position(|layer| *layer == name).unwrap_or_else(|| panic!("{name} has no layer"));
    match (module, imported) {
        ("sandbox", _) => ["sandbox", "path", "value", "xml", "schema"].contains(&imported),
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

/// A module's path from the crate's root, or a path as a file spells it.
type Steps = Vec<String>;

/// What one file's shipped code refers to.
struct References {
    file: String,
    /// The path behind each name that a `use` brings in.
    bindings: BTreeMap<String, Steps>,
    /// Every path, in a `use` or in the code.
    paths: Vec<Steps>,
}

/// The references of each file, by its module. `sources` are a file's name under `src/` and its text.
fn references(sources: impl IntoIterator<Item = (String, String)>) -> BTreeMap<Steps, References> {
    let statement = Regex::new(r"(?m)^ *(?:pub\S* )?use ([^;]+);").unwrap();
    let group = Regex::new(r"([\w:]+)::\{([^{}]*)\}").unwrap();
    let qualified = Regex::new(r"[A-Za-z0-9_]+(?:::[A-Za-z0-9_]+)+").unwrap();
    let steps = |path: &str| -> Steps { path.trim_end_matches("::self").split("::").map(str::to_owned).collect() };
    let leaves = |list: &str| -> Vec<String> {
        list.split(',').map(str::trim).filter(|leaf| !leaf.is_empty()).map(str::to_owned).collect()
    };
    let mut modules = BTreeMap::new();
    for (file, source) in sources {
        let source = shipped(&source);
        let code = statement.replace_all(&source, "");
        let mut paths: Vec<Steps> = qualified.find_iter(&code).map(|path| steps(path.as_str())).collect();
        let mut bindings = BTreeMap::new();
        for found in statement.captures_iter(&source) {
            let mut list = found[1].to_owned();
            while let Some(inner) = group.captures(&list) {
                let whole: Vec<_> = leaves(&inner[2]).iter().map(|leaf| format!("{}::{leaf}", &inner[1])).collect();
                list = list.replacen(&inner[0], &whole.join(","), 1);
            }
            for leaf in leaves(&list) {
                let (path, alias) = leaf.split_once(" as ").map_or((&*leaf, None), |(path, alias)| (path, Some(alias)));
                let path = steps(path);
                let name = alias.unwrap_or(&path[path.len() - 1]);
                // `use async_trait::async_trait` would otherwise resolve to itself without end.
                if name != path[0] {
                    bindings.insert(name.to_owned(), path.clone());
                }
                paths.push(path);
            }
        }
        let module = file.trim_end_matches(".rs").trim_end_matches("/mod").split('/').map(str::to_owned).collect();
        modules.insert(module, References { file, bindings, paths });
    }
    modules
}

/// The module that a path leads to, through any re-exports, and whether the path goes on to an item in it.
fn resolve(modules: &BTreeMap<Steps, References>, from: &[String], path: &[String]) -> (Steps, bool) {
    let mut at = from.to_vec();
    for step in path {
        let child = [&at[..], std::slice::from_ref(step)].concat();
        match step.as_str() {
            "crate" => at.clear(),
            "super" => drop(at.pop()),
            "self" => {}
            _ if modules.contains_key(&child) => at = child,
            _ => match modules.get(&at).and_then(|module| module.bindings.get(step)) {
                Some(bound) => match resolve(modules, &at, bound) {
                    (module, false) => at = module,
                    item => return item,
                },
                None => return (at, true),
            },
        }
    }
    (at, false)
}

/// The shortest circle through each file that is on one, as `a.rs -> b.rs -> a.rs`.
///
/// A file may use what its ancestors define. What they only re-export counts as an import of the file that defines it.
fn circles(modules: &BTreeMap<Steps, References>) -> BTreeSet<String> {
    let mut imported: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for (module, References { file, paths, .. }) in modules {
        let targets = paths.iter().map(|path| resolve(modules, module, path).0);
        let counted = targets.filter(|target| target.first() == module.first() && !module.starts_with(target));
        imported.insert(file, counted.map(|target| modules[&target].file.as_str()).collect());
    }
    let mut circles = BTreeSet::new();
    for &start in imported.keys() {
        let (mut trails, mut seen) = (VecDeque::from([vec![start]]), BTreeSet::new());
        while let Some(mut trail) = trails.pop_front() {
            let next = &imported[trail[trail.len() - 1]];
            if next.contains(start) {
                // Start at the first name, so that a circle is spelled the same from each of its files.
                let first = (0..trail.len()).min_by_key(|index| trail[*index]).unwrap();
                trail.rotate_left(first);
                circles.insert(format!("{} -> {}", trail.join(" -> "), trail[0]));
                break;
            }
            trails.extend(next.iter().filter(|file| seen.insert(**file)).map(|file| [&trail[..], &[*file]].concat()));
        }
    }
    circles
}

#[test]
fn no_files_of_a_module_import_each_other_in_a_circle() {
    let root = checkout().join("src");
    let files: Vec<_> = files_under(&root).into_iter().filter(|file| file.extension() == Some("rs".as_ref())).collect();
    let for_tests: Vec<_> = files.iter().flat_map(|file| test_modules(file)).collect();
    let kept = files.iter().filter(|file| !for_tests.iter().any(|module| file.with_extension("").starts_with(module)));
    let name = |file: &Path| file.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
    let circles = circles(&references(kept.map(|file| (name(file), std::fs::read_to_string(file).unwrap()))));
    assert!(circles.is_empty(), "files import each other in a circle: {circles:#?}");
}

#[test]
fn the_check_spells_out_circles_and_lets_children_use_their_parents() {
    let circles_with = |last: &str| {
        let sources = [
            ("m/mod.rs", "pub use self::a::A;\npub struct Shared;\nfn run() { b::run() }"),
            ("m/a.rs", "use async_trait::async_trait;\nuse super::{Shared, b::{self as second, B}};"),
            ("m/b/mod.rs", "pub fn run() { c::run() }"),
            ("m/b/c.rs", last),
        ];
        Vec::from_iter(circles(&references(sources.map(|(file, text)| (file.to_owned(), text.to_owned())))))
    };
    for harmless in ["use crate::m::Shared;", "use super::B;", "// crate::m::A", "#[cfg(test)]\nuse crate::m::A;"] {
        assert!(circles_with(harmless).is_empty(), "{harmless}");
    }
    for closing in ["use crate::m::a::A;", "use crate::m::A;", "fn run() { super::super::a::run() }"] {
        assert_eq!(circles_with(closing), ["m/a.rs -> m/b/mod.rs -> m/b/c.rs -> m/a.rs"], "{closing}");
    }
}
