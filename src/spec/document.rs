//! A parsed spec, before it has parameters or schemas.

use std::sync::Arc;

use super::assembly::Assembly;
use super::files::{Files, Location, is_remote};
use super::include::{self, Expansion, ReadSnippet, Snippet};
use super::masking::is_no_echo;
use super::names::{check_keys, suggestion};
use super::parse::parse;
use super::placement::{STACK_SETTINGS, placement_hint};
use super::problem::{Problem, Problems};
use super::replay::{Replay, SpecCopy};
use super::source::{self, SourceMap, Span};
use super::syntax::{self, Entry, Node, is_loop};
use super::{NESTED_STACK, masking, refusals};
use crate::value::AssetLocation;

const MAP_SECTIONS: [&str; 7] = ["Resources", "Parameters", "Mappings", "Conditions", "Rules", "Outputs", "Metadata"];
const OTHER_SECTIONS: [&str; 3] = ["AWSTemplateFormatVersion", "Description", "Transform"];

#[derive(Clone)]
pub struct Spec {
    pub(super) sources: SourceMap,
    pub(super) root: Node,
    /// Shared by a spec and all its nested templates.
    pub(super) files: Arc<Files>,
    /// Whether an `AWS::Include` is left, whose snippet needs parameters or a request.
    pub(super) has_deferred_include: bool,
    /// The file's bytes, if they differ from its decoded text.
    encoded: Option<Vec<u8>>,
    settings: Settings,
    /// The cloud assembly that this is a stack of.
    pub assembly: Option<Arc<Assembly>>,
    /// Set if this is the copy of a run's record, which a rollback applies.
    pub replay: Option<Arc<Replay>>,
}

/// The top-level `Metadata.cloudrec`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    pub state: Option<String>,
    pub assets: Option<AssetLocation>,
    pub allowed_accounts: Vec<String>,
    /// Tag keys. A final `*` matches any ending.
    pub ignore_tags: Vec<String>,
    /// The types whose replacement has standing consent.
    pub allow_replace: Vec<String>,
}

impl Spec {
    pub fn read(path: &std::path::Path) -> Result<Self, Vec<Problem>> {
        Self::parse(&path.display().to_string(), &source::read(path).map_err(|problem| vec![problem])?)
    }

    pub fn of_assembly(assembly: Assembly) -> Result<Self, Vec<Problem>> {
        let spec = Self::read(&assembly.template)?;
        Ok(Self { assembly: Some(Arc::new(assembly)), ..spec })
    }

    /// Local snippets are read here, and nested templates when the spec is bound.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, Vec<Problem>> {
        Self::with_copies(file, bytes, [])
    }

    /// `copies` stand in for the files that the spec names. They are as [`Stack::files`](super::Stack::files) gave them.
    pub fn with_copies<'c>(
        file: &str,
        bytes: &[u8],
        copies: impl IntoIterator<Item = (&'c str, &'c str)>,
    ) -> Result<Self, Vec<Problem>> {
        Self::parse_among(Arc::new(Files::new(file, copies)), file, bytes)
    }

    /// It reads no file, and is to be given its replay.
    pub fn of_copy(file: &str, copy: &SpecCopy) -> Result<Self, Vec<Problem>> {
        let files = Files::new(file, copy.files.iter().map(|(key, text)| (key.as_str(), text.as_str())));
        Self::parse_among(Arc::new(files.closed()), file, copy.text.as_bytes())
    }

    /// The settings of `today` win, so that going back lifts no guard such as `AllowedAccounts`.
    pub fn replaying(self, replay: Replay, today: Option<&Self>) -> Self {
        let settings = today.unwrap_or(&self).settings.clone();
        Self { replay: Some(Arc::new(replay)), settings, ..self }
    }

    /// The file that a key of [`Stack::files`](super::Stack::files) stands for.
    pub fn path_of(&self, key: &str) -> String {
        self.files.path_of(key)
    }

    pub(super) fn parse_nested(&self, file: &str, bytes: &[u8]) -> Result<Self, Vec<Problem>> {
        Self::parse_among(Arc::clone(&self.files), file, bytes)
    }

    fn parse_among(files: Arc<Files>, file: &str, bytes: &[u8]) -> Result<Self, Vec<Problem>> {
        let mut sources = SourceMap::new(file, bytes).map_err(|problem| vec![problem])?;
        let (root, duplicates) = parse(sources.root()).map_err(|problem| vec![problem])?;
        if root.map().is_none() && !root.is_null() {
            let problem = sources.problem(root.span, "a spec is a map of sections");
            return Err(vec![problem.with_help("start it with `Resources:`")]);
        }
        sources.hide_only(masking::secret_spans(&root), masking::withheld_spans(&root));
        let mut problems = Problems::default();
        syntax::report_duplicates(&sources, duplicates, &mut problems);
        let encoded = (bytes != sources.root().text.as_bytes()).then(|| bytes.to_vec());
        let has_deferred_include = sources.root().text.contains(include::TRANSFORM);
        let (settings, assembly, replay) = (Settings::default(), None, None);
        let mut spec = Self {
            sources,
            root,
            files: Arc::clone(&files),
            has_deferred_include,
            encoded,
            settings,
            assembly,
            replay,
        };
        let read_local = &|location: &Node| {
            let literal = location.text().filter(|text| !text.contains("{{resolve:"));
            Ok(match literal.map(|text| files.locate(file, text)).transpose()? {
                Some(Location::File(file)) => Snippet::Read(file.clone(), files.read(&file)?),
                _ => Snippet::Deferred,
            })
        };
        spec.expand(read_local, &mut problems);
        problems.finish().map(|_| spec)
    }

    /// Writes out the snippets that `read` gives, and checks the sections. Returns false if names may be missing.
    pub(super) fn expand(&mut self, read: ReadSnippet, problems: &mut Problems) -> bool {
        let mut is_complete = true;
        if self.has_deferred_include {
            let mut expansion = Expansion::new(&mut self.sources, problems, read);
            (self.root, is_complete) = (expansion.expand(&self.root), expansion.is_complete);
            self.sources.hide_only(masking::secret_spans(&self.root), masking::withheld_spans(&self.root));
            self.has_deferred_include = include::is_in_template(&self.root);
        }
        let Self { sources, root, .. } = &*self;
        root.entries().iter().take(1000).for_each(|section| check_section(sources, root, section, problems));
        self.settings = Settings::read(sources, root, problems);
        is_complete
    }

    /// A warning for each setting that only the root template can have.
    pub(super) fn settings_without_effect(&self) -> Vec<Problem> {
        let settings = own_metadata(&self.root).map(Node::entries).unwrap_or_default();
        let warning = |Entry { key, at, .. }: &Entry| {
            let problem = self.sources.key_problem(*at, format!("{key} has no effect in a nested template"));
            problem.with_help("set it in the root template").into_warning()
        };
        settings.iter().filter(|setting| &*setting.key != "DefaultTags").map(warning).collect()
    }

    pub(super) fn is_remote_at(&self, span: Span) -> bool {
        is_remote(self.sources.file_of(span))
    }

    /// Whether a snippet in S3 may have written any of the text that `node` gives.
    pub(super) fn may_take_remote_text(&self, node: &Node) -> bool {
        let is_remote = |node: &Node| node.any(&|part| self.is_remote_at(part.span));
        let uses_remote_mapping = |part: &Node| {
            let Some(("Fn::FindInMap", keys)) = part.call() else { return false };
            let name = keys.one_or_many().first().and_then(Node::text);
            let mappings = self.root.section("Mappings").iter();
            mappings.filter(|it| name.is_none_or(|name| *it.key == *name)).any(|it| is_remote(&it.value))
        };
        is_remote(node) || node.any(&uses_remote_mapping)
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

    /// The type of an entry that is written under this very name.
    pub fn type_of(&self, name: &str) -> Option<&str> {
        self.root.get("Resources")?.get(name)?.get("Type")?.text()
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

    /// Whether anything in this one template needs an AWS account.
    pub(super) fn uses_aws(&self) -> bool {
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
        self.types().iter().any(|name| !name.starts_with("GCP::") && name != NESTED_STACK) || self.root.any(&asks_aws)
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

pub(super) fn is_section(key: &str) -> bool {
    MAP_SECTIONS.contains(&key) || OTHER_SECTIONS.contains(&key) || ["Fn::Transform", "Globals"].contains(&key)
}

fn check_section(sources: &SourceMap, root: &Node, Entry { key, at, value, .. }: &Entry, problems: &mut Problems) {
    let holds_anchors = || value.any(&|node| node.shared && node.span == node.origin);
    match &**key {
        "Transform" | "Fn::Transform" => {
            for transform in value.one_or_many().iter().take(100) {
                let name = refusals::transform_name(transform);
                if !matches!(name, "AWS::LanguageExtensions" | include::TRANSFORM | refusals::SAM_TRANSFORM) {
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
            allow_replace: texts("AllowReplace", many("AllowReplace"), "a list of types here", |it| it.contains("::")),
            ignore_tags: texts("IgnoreTags", many("IgnoreTags"), "tag keys, each of which may end in *", |_| true),
        }
    }
}
