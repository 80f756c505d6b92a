//! A CDK cloud assembly: the folder that `cdk synth` writes. One of its stacks is a spec.

mod assets;
mod manifest;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use self::assets::AssetList;
pub use self::assets::ImageAsset;
use self::manifest::{Manifest, SYNTHESISE, text_at};
use super::problem::Problem;
use super::syntax::{Entry, Node};
use crate::value::Account;

/// The limit on manifests: one for the app, and one for each stage. It also ends a stage that holds itself.
const MAX_MANIFESTS: usize = 1000;

/// What an assembly says of one stack, besides its template.
pub struct Assembly {
    pub folder: PathBuf,
    pub template: PathBuf,
    /// The name that CloudFormation would know the stack by.
    pub stack_name: String,
    /// Its path, if a stack of another account or region has the same name.
    pub path_among_namesakes: Option<String>,
    /// Absent where the stack may go to any.
    account: Option<String>,
    pub region: Option<String>,
    pub tags: Vec<(String, String)>,
    pub parameters: Vec<(String, String)>,
    pub has_termination_protection: bool,
    pub assets: AssetList,
    /// Why the stack cannot be applied. They do not keep it from being read or destroyed.
    pub refusals: Vec<Problem>,
}

/// A stack as its manifest lists it.
struct Listed {
    manifest: Rc<Manifest>,
    entry: Entry,
}

impl Listed {
    fn stack_name(&self) -> &str {
        text_at(&self.entry.value, &["properties", "stackName"]).unwrap_or(&self.entry.key)
    }

    /// As `cdk list` prints it, such as `Prod/Api`.
    fn path(&self) -> &str {
        let shown = text_at(&self.entry.value, &["displayName"]).unwrap_or(&self.entry.key);
        shown.strip_suffix(&format!(" ({})", self.stack_name())).unwrap_or(shown)
    }
}

/// The stacks of an assembly and of its stages.
pub struct Stacks {
    folder: PathBuf,
    listed: Vec<Listed>,
    /// The look-ups that the app lacked, and in whose place it wrote dummy values.
    missing: Vec<Problem>,
}

fn artifacts<'a>(manifest: &'a Manifest, kind: &'a str) -> impl Iterator<Item = &'a Entry> {
    manifest.root.section("artifacts").iter().filter(move |entry| text_at(&entry.value, &["type"]) == Some(kind))
}

impl Stacks {
    pub const MANIFEST: &str = "manifest.json";

    pub fn read(folder: &Path) -> Result<Self, Problem> {
        if folder.join(Self::MANIFEST).try_exists().is_ok_and(|exists| !exists) {
            let message =
                format!("{} is a folder with no {}, so it is no cloud assembly", folder.display(), Self::MANIFEST);
            return Err(Problem::error(message).with_help("name a template, or the folder that `cdk synth` writes"));
        }
        let mut stacks = Self { folder: folder.to_owned(), listed: Vec::new(), missing: Vec::new() };
        let (mut open, mut count) = (vec![folder.to_owned()], 1);
        while let Some(folder) = open.pop() {
            let manifest = Rc::new(Manifest::read(folder.join(Self::MANIFEST))?);
            if manifest.root.entries().is_empty() {
                return Err(Problem::error(format!("{} is empty", manifest.file().display())).with_help(SYNTHESISE));
            }
            for stage in artifacts(&manifest, "cdk:cloud-assembly") {
                count += 1;
                if count > MAX_MANIFESTS {
                    let message = format!("the assembly is over the limit of {MAX_MANIFESTS} manifests");
                    return Err(manifest.sources.problem(stage.at, message).with_help(SYNTHESISE));
                }
                open.push(manifest.path(&stage.value, &["properties", "directoryName"])?);
            }
            let listed = |entry: &Entry| Listed { manifest: Rc::clone(&manifest), entry: entry.clone() };
            stacks.listed.extend(artifacts(&manifest, "aws:cloudformation:stack").map(listed));
            for lookup in manifest.root.get("missing").into_iter().flat_map(Node::children).take(10) {
                let key = text_at(lookup, &["key"]).unwrap_or("a look-up");
                let problem = manifest.problem(lookup, format!("the assembly is missing context: {key}"));
                let help = "its templates hold dummy values: run `cdk synth` with credentials for that account";
                stacks.missing.push(problem.with_help(help));
            }
        }
        Ok(stacks)
    }

    fn named(&self, name: Option<&str>) -> Vec<&Listed> {
        let Some(name) = name else { return self.listed.iter().collect() };
        // Stacks of different accounts or regions may share a name, but never a path.
        let by_path: Vec<_> = self.listed.iter().filter(|stack| stack.path() == name).collect();
        let by_name = self.listed.iter().filter(|stack| stack.stack_name() == name || *stack.entry.key == *name);
        if by_path.is_empty() { by_name.collect() } else { by_path }
    }

    pub fn is_empty(&self) -> bool {
        self.listed.is_empty()
    }

    pub fn has(&self, name: &str) -> bool {
        !self.named(Some(name)).is_empty()
    }

    /// The stack that `name` stands for, or without a name the only one.
    pub fn choose(&self, name: Option<&str>) -> Result<Assembly, Problem> {
        let folder = self.folder.display();
        let paths = |stacks: &[&Listed]| stacks.iter().map(|stack| stack.path()).collect::<Vec<_>>().join(", ");
        let (message, choice) = match (self.named(name).as_slice(), name) {
            ([stack], _) => return self.assembly(stack),
            _ if self.listed.is_empty() => {
                return Err(Problem::error(format!("{folder} holds no stack")).with_help(SYNTHESISE));
            }
            ([], Some(name)) => (format!("{folder} has no stack {name}"), paths(&self.named(None))),
            (several, Some(name)) => (format!("{folder} has {} stacks named {name}", several.len()), paths(several)),
            (all, None) => (format!("{folder} has {} stacks", all.len()), paths(all)),
        };
        Err(Problem::error(message).with_help(format!("choose one with --stack: {choice}")))
    }

    fn assembly(&self, stack: &Listed) -> Result<Assembly, Problem> {
        let (manifest, artifact) = (&*stack.manifest, &stack.entry.value);
        let template = manifest.path(artifact, &["properties", "templateFile"])?;
        let mut refusals = self.missing.clone();
        refusals.extend(errors_of_the_app(manifest, artifact)?);
        let mut assets = AssetList::default();
        let dependencies = artifact.get("dependencies").map(Node::one_or_many).unwrap_or_default();
        for listed in artifacts(manifest, "cdk:asset-manifest") {
            if dependencies.iter().any(|name| name.text() == Some(&*listed.key)) {
                let file = manifest.path(&listed.value, &["properties", "file"])?;
                refusals.extend(assets.add(&Manifest::read(file)?, &template)?);
            }
        }
        let pairs = |key: &str| -> Vec<(String, String)> {
            let entries = artifact.get("properties").map(|properties| properties.section(key)).unwrap_or_default();
            entries.iter().filter_map(|it| Some((it.key.to_string(), it.value.text()?.to_owned()))).collect()
        };
        let [account, region] = environment(manifest, artifact)?;
        let has_namesake = self.listed.iter().filter(|other| other.stack_name() == stack.stack_name()).count() > 1;
        Ok(Assembly {
            path_among_namesakes: has_namesake.then(|| stack.path().to_owned()),
            folder: self.folder.clone(),
            template,
            stack_name: stack.stack_name().to_owned(),
            account,
            region,
            tags: pairs("tags"),
            parameters: pairs("parameters"),
            has_termination_protection: text_at(artifact, &["properties", "terminationProtection"]) == Some("true"),
            assets,
            refusals,
        })
    }
}

/// The account and the region of `aws://ACCOUNT/REGION`, where the app has fixed them.
fn environment(manifest: &Manifest, stack: &Node) -> Result<[Option<String>; 2], Problem> {
    let Some(node) = stack.get("environment") else { return Ok([None, None]) };
    let parts = node.text().and_then(|text| text.strip_prefix("aws://")?.split_once('/'));
    let malformed = || manifest.problem(node, "an environment is aws://ACCOUNT/REGION").with_help(SYNTHESISE);
    let (account, region) = parts.ok_or_else(malformed)?;
    Ok([account, region].map(|part| (!part.starts_with("unknown-")).then(|| part.to_owned())))
}

/// An app that reports an error still writes its assembly, and `cdk deploy` refuses it.
fn errors_of_the_app(manifest: &Manifest, stack: &Node) -> Result<Vec<Problem>, Problem> {
    let errors = |file: &Manifest, constructs: &[Entry]| {
        let notes = constructs.iter().flat_map(|it| it.value.children().map(move |note| (&it.key, note)));
        let errors = notes.filter(|(_, note)| text_at(note, &["type"]) == Some("aws:cdk:error"));
        let problem = |(construct, note): (&std::sync::Arc<str>, &Node)| {
            let message = format!("CDK reports an error at {construct}: {}", text_at(note, &["data"]).unwrap_or("?"));
            file.problem(note, message).with_help(format!("mend the app, and {SYNTHESISE}"))
        };
        errors.take(10).map(problem).collect::<Vec<_>>()
    };
    let mut found = errors(manifest, stack.section("metadata"));
    if let Some(name) = text_at(stack, &["additionalMetadataFile"]) {
        let file = Manifest::read(manifest.file().with_file_name(name))?;
        found.extend(errors(&file, file.root.entries()));
    }
    Ok(found)
}

impl Assembly {
    /// Refuses an account or a region other than the one that the stack was synthesised for.
    pub fn expect_environment(&self, actual: &Account) -> Result<(), Problem> {
        for (what, fixed, actual, flag) in
            [("account", &self.account, &actual.id, "--profile"), ("region", &self.region, &actual.region, "--region")]
        {
            if let Some(fixed) = fixed.as_ref().filter(|fixed| *fixed != actual) {
                let name = &self.stack_name;
                let message = format!("{name} was synthesised for {what} {fixed}, but this run is for {what} {actual}");
                return Err(
                    Problem::error(message).with_help(format!("Check {flag}, or the stack's `env` in the app."))
                );
            }
        }
        Ok(())
    }
}
