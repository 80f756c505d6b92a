//! The project file: which stacks exist, in which environments, and with which settings.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use super::Lookup;
use super::names::{check_keys, suggestion};
use super::parameters::text_of;
use super::parse::parse;
use super::problem::{Problem, Problems};
use super::source::{self, SourceMap, Span};
use super::syntax::{self, Entry, Node};
use super::term::boolean;
use crate::value::AssetLocation;

pub const PROJECT_FILE: &str = "cloudrec-project.yaml";
const MAX_STACKS: usize = 1000;
const MAX_NAME_LENGTH: usize = 100;
/// The keys that every level takes.
const SETTINGS: [&str; 8] = ["Account", "Region", "Profile", "AssumeRole", "State", "Assets", "Parameters", "Enabled"];
const OF_A_STACK: [&str; 2] = ["Spec", "Name"];

/// The settings of one level, or of several laid over each other.
#[derive(Clone, Default)]
pub struct ProjectSettings {
    pub account: Option<String>,
    pub region: Option<String>,
    pub profile: Option<String>,
    pub assume_role: Option<String>,
    pub state: Option<String>,
    pub assets: Option<AssetLocation>,
    /// From the project's folder.
    pub spec: Option<String>,
    pub name: Option<String>,
    enabled: Option<bool>,
    pub parameters: IndexMap<String, Argument>,
}

#[derive(Clone)]
pub struct Argument {
    pub value: ArgumentValue,
    /// It was given above the stacks, and so goes only to those that declare it.
    pub is_shared: bool,
    /// At its line.
    pub origin: Problem,
}

#[derive(Clone)]
pub enum ArgumentValue {
    Text(String),
    /// Always a [`Lookup::Output`].
    Output(Lookup),
}

struct Listed {
    settings: ProjectSettings,
    environments: IndexMap<String, ProjectSettings>,
    origin: Problem,
}

pub struct Project {
    pub file: PathBuf,
    settings: ProjectSettings,
    environments: IndexMap<String, ProjectSettings>,
    stacks: IndexMap<String, Listed>,
}

/// One stack in one environment.
pub struct ProjectStack {
    pub key: String,
    pub file: PathBuf,
    pub is_enabled: bool,
    pub settings: ProjectSettings,
    /// At its entry.
    pub origin: Problem,
}

impl ProjectSettings {
    fn under(&self, later: &Self) -> Self {
        let (earlier, later) = (self.clone(), later.clone());
        Self {
            account: later.account.or(earlier.account),
            region: later.region.or(earlier.region),
            profile: later.profile.or(earlier.profile),
            assume_role: later.assume_role.or(earlier.assume_role),
            state: later.state.or(earlier.state),
            assets: later.assets.or(earlier.assets),
            spec: later.spec.or(earlier.spec),
            name: later.name.or(earlier.name),
            enabled: later.enabled.or(earlier.enabled),
            parameters: earlier.parameters.into_iter().chain(later.parameters).collect(),
        }
    }
}

/// It becomes a folder, a part of `AWS::StackName`, and the start of an address.
fn is_name(text: &str) -> bool {
    (1..=MAX_NAME_LENGTH).contains(&text.len())
        && text.bytes().all(|it| it.is_ascii_alphanumeric() || b"-_".contains(&it))
}

fn parameter_values(node: &Node, spans: &mut Vec<Span>) {
    for Entry { key, value, .. } in node.entries() {
        if &**key == "Parameters" {
            let values = value.children().filter(|it| it.get("Fn::Output").is_none());
            spans.extend(values.map(|it| it.span).chain(value.text().map(|_| value.span)));
        } else if !value.shared || value.span == value.origin {
            parameter_values(value, spans);
        }
    }
}

struct Reader<'a> {
    sources: &'a SourceMap,
    root: &'a Node,
    problems: Problems,
}

impl<'a> Reader<'a> {
    fn refuse(&mut self, at: Span, message: String, help: impl Into<String>) {
        self.problems.push(self.sources.problem(at, message).with_help(help));
    }

    fn text(&mut self, owner: &Node, key: &str, wanted: &str, fits: fn(&str) -> bool) -> Option<String> {
        let entry = owner.entry(key)?;
        let text = entry.value.text().filter(|text| !text.is_empty() && fits(text));
        if text.is_none() {
            self.refuse(entry.at, format!("{key} takes {wanted}"), "write it as plain text, with no function");
        }
        text.map(String::from)
    }

    /// The entries of a map from names.
    fn section(&mut self, owner: &'a Node, key: &str) -> &'a [Entry] {
        let Some(Entry { value, at, .. }) = owner.entry(key) else { return &[] };
        if value.call().is_some() || (value.map().is_none() && !value.is_null()) {
            self.refuse(*at, format!("{key} must be a map"), "write `name: …` lines under it");
            return &[];
        }
        value.entries()
    }

    fn names_in(&self, section: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        self.root.section(section).iter().map(|entry| &*entry.key)
    }

    fn argument(&mut self, Entry { key, at, value, .. }: &Entry, is_shared: bool) -> Option<(String, Argument)> {
        let output = value.get("Fn::Output").and_then(Node::text).and_then(|text| text.split_once(['.', ':']));
        let value = match (output, text_of(value)) {
            (Some((stack, _)), _) if self.names_in("Stacks").all(|name| name != stack) => {
                self.refuse(
                    value.span,
                    format!("there is no stack {stack}"),
                    suggestion(stack, self.names_in("Stacks")),
                );
                return None;
            }
            (Some((stack, name)), _) => {
                ArgumentValue::Output(Lookup::Output { stack: stack.into(), name: name.into() })
            }
            (None, Some(text)) => ArgumentValue::Text(text),
            (None, None) => {
                let help = "write text, a list, or `!Output STACK.NAME`";
                self.refuse(*at, format!("this is not a value for the parameter {key}"), help);
                return None;
            }
        };
        Some((key.to_string(), Argument { value, is_shared, origin: self.sources.key_problem(*at, "") }))
    }

    fn settings(&mut self, node: &'a Node, owner: &str, more: &[&str]) -> ProjectSettings {
        check_keys(self.sources, node, owner, &[&SETTINGS, more].concat(), &mut self.problems);
        let is_account = |id: &str| id.len() == 12 && id.bytes().all(|byte| byte.is_ascii_digit());
        let is_region = |name: &str| is_name(name) && name == name.to_lowercase();
        let is_role = |arn: &str| arn.starts_with("arn:") && arn.contains(":role/");
        let is_state = |text: &str| !text.contains("://") || text.parse::<AssetLocation>().is_ok();
        let assets = self.text(node, "Assets", "s3://bucket/prefix", |text| text.parse::<AssetLocation>().is_ok());
        let (parameters, is_shared) = (self.section(node, "Parameters"), !more.contains(&OF_A_STACK[0]));
        ProjectSettings {
            account: self.text(node, "Account", "a 12-digit account id", is_account),
            region: self.text(node, "Region", "a region, such as us-east-1", is_region),
            profile: self.text(node, "Profile", "the name of an AWS profile", |_| true),
            assume_role: self.text(node, "AssumeRole", "the ARN of a role", is_role),
            state: self.text(node, "State", "a folder or s3://bucket/prefix", is_state),
            assets: assets.and_then(|text| text.parse().ok()),
            spec: self.text(node, "Spec", "the path of a template or a cloud assembly", |_| true),
            name: self.text(node, "Name", "a stack's name", |_| true),
            enabled: self
                .text(node, "Enabled", "true or false", |it| boolean(it).is_some())
                .as_deref()
                .and_then(boolean),
            parameters: parameters.iter().filter_map(|entry| self.argument(entry, is_shared)).collect(),
        }
    }

    /// The entries of a section that the project needs. On some disks, names that differ only in case share a folder.
    fn named(&mut self, section: &str) -> &'a [Entry] {
        let entries = self.section(self.root, section);
        if entries.is_empty() || entries.len() > MAX_STACKS {
            let at = self.root.entry(section).map_or(self.root.span, |entry| entry.at);
            self.refuse(at, format!("a project has from 1 to {MAX_STACKS} {section}"), "see `cloudrec init --project`");
            return &[];
        }
        for (index, Entry { key, at, .. }) in entries.iter().enumerate() {
            if !is_name(key) || entries[..index].iter().any(|other| other.key.eq_ignore_ascii_case(key)) {
                let help =
                    format!("use up to {MAX_NAME_LENGTH} letters, digits, - and _, that differ in more than case");
                self.refuse(*at, format!("`{key}` cannot be a name under {section}"), help);
            }
        }
        entries
    }

    fn stack(&mut self, Entry { key, at, value, .. }: &'a Entry) -> Listed {
        let owner = format!("the stack {key}");
        let settings = self.settings(value, &owner, &[OF_A_STACK[0], OF_A_STACK[1], "Environments"]);
        if value.entry("Spec").is_none() {
            self.refuse(*at, format!("{owner} needs a Spec"), format!("write `{key}: {{Spec: {key}.yaml}}`"));
        }
        let mut environments = IndexMap::new();
        for Entry { key: name, at, value, .. } in self.section(value, "Environments") {
            if self.names_in("Environments").all(|known| known != &**name) {
                self.refuse(
                    *at,
                    format!("there is no environment {name}"),
                    suggestion(name, self.names_in("Environments")),
                );
            }
            environments.insert(name.to_string(), self.settings(value, &format!("{owner} in {name}"), &OF_A_STACK));
        }
        Listed { settings, environments, origin: self.sources.key_problem(*at, "") }
    }
}

impl Project {
    pub fn read(file: &Path) -> Result<Self, Vec<Problem>> {
        Self::parse(file, &source::read(file).map_err(|problem| vec![problem])?)
    }

    pub fn parse(file: &Path, bytes: &[u8]) -> Result<Self, Vec<Problem>> {
        let mut sources = SourceMap::new(&file.display().to_string(), bytes).map_err(|problem| vec![problem])?;
        let (root, duplicates) = parse(sources.root()).map_err(|problem| vec![problem])?;
        // Any parameter may be a secret.
        let mut values = Vec::new();
        parameter_values(&root, &mut values);
        sources.hide_only(values, Vec::new());
        let mut reader = Reader { sources: &sources, root: &root, problems: Problems::default() };
        syntax::report_duplicates(&sources, duplicates, &mut reader.problems);
        let anchors = root.entries().iter().filter(|entry| entry.key.starts_with("x-")).map(|entry| &*entry.key);
        let sections: Vec<_> = ["Environments", "Stacks"].into_iter().chain(anchors).collect();
        let settings = reader.settings(&root, "a project", &sections);
        let environments = reader.named("Environments").iter();
        let environments = environments
            .map(|it| (it.key.to_string(), reader.settings(&it.value, &format!("the environment {}", it.key), &[])))
            .collect();
        let stacks = reader.named("Stacks").iter().map(|entry| (entry.key.to_string(), reader.stack(entry))).collect();
        reader.problems.finish().map(|_| Self { file: file.to_owned(), settings, environments, stacks })
    }

    pub fn folder(&self) -> &Path {
        self.file.parent().unwrap_or(Path::new(""))
    }

    pub fn environment_names(&self) -> impl Iterator<Item = &str> {
        self.environments.keys().map(String::as_str)
    }

    /// The environment's own settings, and each stack with all that applies to it there.
    pub fn environment(&self, name: &str) -> Result<(ProjectSettings, Vec<ProjectStack>), Problem> {
        let Some(own) = self.environments.get(name) else {
            let problem = Problem::error(format!("{} has no environment {name}", self.file.display()));
            return Err(problem.with_help(suggestion(name, self.environment_names())));
        };
        let shared = self.settings.under(own);
        let stack = |(key, listed): (&String, &Listed)| {
            let settings = listed
                .environments
                .get(name)
                .into_iter()
                .fold(shared.under(&listed.settings), |all, own| all.under(own));
            let file = self.folder().join(settings.spec.as_deref().unwrap_or_default());
            let (key, is_enabled) = (key.clone(), settings.enabled != Some(false));
            ProjectStack { key, file, is_enabled, settings, origin: listed.origin.clone() }
        };
        let stacks = self.stacks.iter().map(stack).collect();
        Ok((shared, stacks))
    }

    /// Each stack's key, with each file that is its spec in some environment.
    pub fn specs(&self) -> impl Iterator<Item = (&str, PathBuf)> {
        self.stacks.iter().flat_map(move |(key, listed)| {
            let levels = listed.environments.values().chain([&listed.settings]);
            levels.filter_map(move |level| Some((key.as_str(), self.folder().join(level.spec.as_ref()?))))
        })
    }
}
