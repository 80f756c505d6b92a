//! A parsed spec, before it has parameters or schemas.

use super::masking::is_no_echo;
use super::names::{check_keys, suggestion};
use super::parse::parse;
use super::placement::{STACK_SETTINGS, placement_hint};
use super::problem::{Problem, Problems};
use super::source::{self, SourceMap};
use super::syntax::{self, Entry, Node, is_loop};
use super::{masking, refusals};
use crate::value::AssetLocation;

const MAP_SECTIONS: [&str; 7] = ["Resources", "Parameters", "Mappings", "Conditions", "Rules", "Outputs", "Metadata"];
const OTHER_SECTIONS: [&str; 3] = ["AWSTemplateFormatVersion", "Description", "Transform"];

pub struct Spec {
    pub(super) sources: SourceMap,
    pub(super) root: Node,
    /// The file's bytes, if they differ from its decoded text.
    encoded: Option<Vec<u8>>,
    settings: Settings,
}

/// The top-level `Metadata.cloudrec`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    pub state: Option<String>,
    pub assets: Option<AssetLocation>,
    pub allowed_accounts: Vec<String>,
    /// Tag keys. A final `*` matches any ending.
    pub ignore_tags: Vec<String>,
}

impl Spec {
    pub fn read(path: &std::path::Path) -> Result<Self, Vec<Problem>> {
        Self::parse(&path.display().to_string(), &source::read(path).map_err(|problem| vec![problem])?)
    }

    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, Vec<Problem>> {
        let mut sources = SourceMap::new(file, bytes).map_err(|problem| vec![problem])?;
        let (root, duplicates) = parse(sources.root()).map_err(|problem| vec![problem])?;
        if root.map().is_none() && !root.is_null() {
            let problem = sources.problem(root.span, "a spec is a map of sections");
            return Err(vec![problem.with_help("start it with `Resources:`")]);
        }
        sources.hide_only(masking::secret_spans(&root));
        let mut problems = Problems::default();
        syntax::report_duplicates(&sources, duplicates, &mut problems);
        root.entries().iter().take(1000).for_each(|section| check_section(&sources, &root, section, &mut problems));
        let settings = Settings::read(&sources, &root, &mut problems);
        problems.finish()?;
        let encoded = (bytes != sources.root().text.as_bytes()).then(|| bytes.to_vec());
        Ok(Self { sources, root, encoded, settings })
    }

    pub fn bytes(&self) -> &[u8] {
        self.encoded.as_deref().unwrap_or(self.sources.root().text.as_bytes())
    }

    pub fn text(&self) -> &str {
        &self.sources.root().text
    }

    pub fn file(&self) -> &str {
        &self.sources.root().file
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn parameter_names(&self) -> impl Iterator<Item = &str> {
        self.root.section("Parameters").iter().map(|entry| &*entry.key)
    }

    pub fn declares_parameter(&self, name: &str) -> bool {
        self.parameter(name).is_some()
    }

    pub fn is_no_echo(&self, name: &str) -> bool {
        self.parameter(name).is_some_and(is_no_echo)
    }

    fn parameter(&self, name: &str) -> Option<&Node> {
        self.root.get("Parameters")?.get(name)
    }

    pub(super) fn default_tags(&self) -> &[Entry] {
        own_metadata(&self.root).map(|own| own.section("DefaultTags")).unwrap_or_default()
    }

    /// Every type that is written, once, whatever the conditions.
    pub fn types(&self) -> Vec<String> {
        let mut types = indexmap::IndexSet::new();
        let mut open: Vec<&Entry> = self.root.section("Resources").iter().rev().collect();
        while let Some(entry) = open.pop() {
            match entry.value.list() {
                Some([_, _, body]) if is_loop(&entry.key) => open.extend(body.entries().iter().rev()),
                _ if refusals::is_ignored(&entry.value) => {}
                _ => types.extend(entry.value.get("Type").and_then(Node::text)),
            }
        }
        types.into_iter().map(String::from).collect()
    }

    /// Whether anything in the spec needs an AWS account.
    pub fn uses_aws(&self) -> bool {
        const SIGNS: [&str; 8] = [
            "AWS::AccountId",
            "AWS::Region",
            "AWS::Partition",
            "AWS::URLSuffix",
            "AWS::StackId",
            "AWS::SSM::Parameter::Value<",
            "{{resolve:ssm",
            "{{resolve:secretsmanager",
        ];
        let asks_aws = |node: &Node| {
            matches!(node.call(), Some(("Fn::ImportValue" | "Fn::GetAZs", _)))
                || node.text().is_some_and(|text| SIGNS.iter().any(|sign| text.contains(sign)))
        };
        self.types().iter().any(|name| !name.starts_with("GCP::")) || self.root.any(&asks_aws)
    }
}

impl std::fmt::Debug for Spec {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Spec({})", self.file())
    }
}

/// The `Metadata.cloudrec` of a spec or of a resource.
pub(super) fn own_metadata(owner: &Node) -> Option<&Node> {
    owner.get("Metadata")?.get("cloudrec")
}

/// Reports a misspelt `cloudrec` key in `Metadata`. Other keys there are free-form, so a typo would silently drop a
/// safeguard.
pub(super) fn check_metadata(sources: &SourceMap, owner: &Node, problems: &mut Problems) {
    for Entry { key, at, .. } in owner.section("Metadata") {
        if &**key != "cloudrec" && super::names::closest(key, ["cloudrec"]).is_some() {
            problems.push(
                sources
                    .key_problem(*at, format!("nothing reads `{key}`"))
                    .with_help("did you mean `cloudrec`? Settings go under Metadata.cloudrec"),
            );
        }
    }
}

fn check_section(sources: &SourceMap, root: &Node, Entry { key, at, value, .. }: &Entry, problems: &mut Problems) {
    let holds_anchors = || value.any(&|node| node.shared && node.span == node.origin);
    match &**key {
        "Transform" => {
            for transform in value.one_or_many().iter().take(100) {
                let name = refusals::transform_name(transform);
                if !matches!(name, "AWS::LanguageExtensions" | refusals::SAM_TRANSFORM) {
                    problems.push(refusals::transform(name).at(sources, transform.span));
                }
            }
        }
        // It only gives defaults to SAM resources, which are refused where they stand.
        "Globals" if refusals::has_sam_transform(root) => {}
        "Hooks" | "Globals" | "Rain" => problems.push(refusals::feature(key).at(sources, *at)),
        name if MAP_SECTIONS.contains(&name) => {
            if value.map().is_none() && !value.is_null() {
                problems.push(sources.key_problem(*at, format!("{name} must be a map from names to entries")));
            }
        }
        name if OTHER_SECTIONS.contains(&name) => {}
        name if super::names::closest(name, MAP_SECTIONS).is_none() && holds_anchors() => {}
        name => {
            let help = match value.get("Type") {
                Some(_) => "if it is a resource, indent it under `Resources:`".to_owned(),
                None => placement_hint(name)
                    .unwrap_or_else(|| suggestion(name, MAP_SECTIONS.into_iter().chain(OTHER_SECTIONS))),
            };
            problems.push(sources.key_problem(*at, format!("`{name}` is not a section of a spec")).with_help(help));
        }
    }
}

impl Settings {
    fn read(sources: &SourceMap, root: &Node, problems: &mut Problems) -> Self {
        check_metadata(sources, root, problems);
        let Some(own) = own_metadata(root) else { return Self::default() };
        check_keys(sources, own, "the top-level Metadata.cloudrec", &STACK_SETTINGS, problems);
        if let Some(tags) = own.get("DefaultTags").filter(|tags| tags.map().is_none() || tags.call().is_some()) {
            problems.push(sources.problem(tags.span, "DefaultTags must be a map, such as {team: web}"));
        }
        if let Some(accounts) =
            own.get("AllowedAccounts").filter(|accounts| accounts.list().is_some_and(<[_]>::is_empty))
        {
            let problem = sources.problem(accounts.span, "AllowedAccounts lists no account");
            problems.push(problem.with_help("list at least one, or remove the key to allow any"));
        }
        let mut texts = |key: &str, nodes: &[Node], wanted: &str, fits: fn(&str) -> bool| -> Vec<String> {
            let read = |node: &Node| {
                let text = node.text().filter(|text| !text.is_empty() && fits(text));
                if text.is_none() {
                    let problem = sources.problem(node.span, format!("{key} takes {wanted}"));
                    problems.push(problem.with_help("it is read before parameters are, so it can use no function"));
                }
                text.map(String::from)
            };
            nodes.iter().filter_map(read).collect()
        };
        let many = |key| own.get(key).map(Node::one_or_many).unwrap_or_default();
        let one = |key| own.get(key).map(std::slice::from_ref).unwrap_or_default();
        let is_location = |text: &str| text.parse::<AssetLocation>().is_ok();
        let is_account = |id: &str| id.len() == 12 && id.bytes().all(|byte| byte.is_ascii_digit());
        Self {
            state: texts("State", one("State"), "a folder or s3://bucket/prefix", |_| true).pop(),
            assets: texts("Assets", one("Assets"), "s3://bucket/prefix", is_location)
                .pop()
                .and_then(|it| it.parse().ok()),
            allowed_accounts: texts("AllowedAccounts", many("AllowedAccounts"), "12-digit account ids", is_account),
            ignore_tags: texts("IgnoreTags", many("IgnoreTags"), "tag keys, each of which may end in *", |_| true),
        }
    }
}
