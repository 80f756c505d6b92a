//! The form of `types.yaml` and `refusals.yaml`: what each type's handlers refuse, keep, fill in and wait for.

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};
use std::time::Duration;

use indexmap::IndexMap;
use regex::Regex;
use serde::Deserialize;

use super::Handler;
use super::condition::Condition;
use super::quirks::Names;
use crate::path::{Path, Pattern, Patterns};
use crate::value::Json;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Refusals {
    never_omitted: Names,
    waits: Vec<Sourced<Wait>>,
}

/// The files are part of the binary, and tests prove that they parse.
static REFUSALS: LazyLock<Refusals> =
    LazyLock::new(|| serde_yaml::from_str(include_str!("refusals.yaml")).expect("refusals.yaml is valid"));

/// Each type's section. Parsing them all would take longer than a whole `validate`.
static TYPES: LazyLock<HashMap<&str, (&str, OnceLock<Behaviour>)>> = LazyLock::new(|| {
    let text = include_str!("types.yaml");
    let starts =
        text.match_indices('\n').map(|(at, _)| at + 1).filter(|at| text[*at..].starts_with(char::is_alphabetic));
    let bounds: Vec<_> = starts.chain([text.len()]).collect();
    let sections = bounds.windows(2).filter_map(|pair| text[pair[0]..pair[1]].split_once(":\n"));
    sections.map(|(name, section)| (name, (section, OnceLock::new()))).collect()
});
static NONE: LazyLock<Behaviour> = LazyLock::new(Behaviour::default);

pub fn of(type_name: &str) -> &'static Behaviour {
    let Some((section, parsed)) = TYPES.get(type_name) else { return &NONE };
    parsed.get_or_init(|| serde_yaml::from_str(section).expect("types.yaml is valid"))
}

/// Whether a property's name marks a protection, an encryption or a backup setting.
pub fn is_never_omitted(name: &str) -> bool {
    REFUSALS.never_omitted.is_match(name)
}

/// The transient error that a service's message matches, if any.
pub fn wait_for(type_name: &str, handler: Handler, message: &str) -> Option<&'static Wait> {
    REFUSALS.waits.iter().map(|fact| &fact.content).find(|wait| wait.matches(type_name, handler, message))
}

/// A fact, which cannot be written down without its reason and its source.
#[derive(Debug, Deserialize)]
pub struct Sourced<T> {
    #[serde(flatten)]
    content: T,
    #[serde(rename = "because")]
    _because: String,
    #[serde(rename = "source")]
    _source: String,
    /// `deny_unknown_fields` does not work beside `flatten`, so a test checks that this is empty.
    #[cfg(test)]
    #[serde(flatten)]
    unknown_keys: HashMap<String, Json>,
}

impl<T> std::ops::Deref for Sourced<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.content
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Behaviour {
    pub omit: Vec<Sourced<Omit>>,
    pub either: Vec<Sourced<Either>>,
    pub defaults: Vec<Sourced<Defaults>>,
    pub triggers: Vec<Sourced<Trigger>>,
    pub drives: Vec<Sourced<Drives>>,
    pub filled_in: Vec<Sourced<FilledIn>>,
    pub exclusive: Vec<Sourced<Exclusive>>,
    /// The delete puts settings back, and a read still finds the resource afterwards.
    pub delete_resets: Option<Sourced<Flag>>,
    /// The type was looked into, and its handlers are not known to need any fact above.
    #[serde(rename = "plain")]
    _plain: Option<Sourced<Flag>>,
}

#[derive(Debug, Deserialize)]
pub struct Flag {}

/// Undeclared values that a read supplies and an update is refused with.
#[derive(Debug, Deserialize)]
pub struct Omit {
    pub paths: Patterns,
    /// Conditions on the patched model.
    #[serde(default)]
    pub when: Vec<Condition>,
}

/// Mutually exclusive values: a read returns all of them, and an update accepts one. If the spec declares none, the
/// first is kept.
#[derive(Debug, Deserialize)]
pub struct Either {
    pub paths: Vec<Pattern>,
}

/// What a property is when it is left out of a create, where the schema does not say or says it wrongly.
#[derive(Debug, Deserialize)]
pub struct Defaults {
    /// A path may have `*` for a list's index. Null means that there is no default to send.
    pub values: IndexMap<Pattern, Json>,
    /// Conditions on the spec's properties.
    #[serde(default)]
    pub when: Vec<Condition>,
}

/// A value that starts an action in the service whenever it is sent. It is compared with what was applied, never with a
/// read.
#[derive(Debug, Deserialize)]
pub struct Trigger {
    pub path: Path,
    /// A change at one of these paths must be sent with the trigger.
    #[serde(default)]
    pub needed_by: Patterns,
}

/// A resource of this type keeps changing a value of another.
#[derive(Debug, Deserialize)]
pub struct Drives {
    #[serde(rename = "type")]
    pub type_name: String,
    pub paths: Patterns,
    /// The property of this type that names the driven resource.
    pub target: Path,
    /// That name, with `${Property}`, `${Property|Other}` and `${Property=default}` of the other's model. A property
    /// is looked for beside the driven value and then above it, and an ARN stands for its last part.
    pub form: String,
    /// Conditions on this type's model.
    #[serde(default)]
    pub when: Vec<Condition>,
}

/// Attributes that change when a resource of another type, which refers to this one, is made.
#[derive(Debug, Deserialize)]
pub struct FilledIn {
    pub paths: Patterns,
    pub by: String,
    /// Conditions on the properties of the referring resource.
    #[serde(default)]
    pub when: Vec<Condition>,
}

/// Something that only one resource can hold at a time, such as an address range.
#[derive(Debug, Deserialize)]
pub struct Exclusive {
    /// What is held, as in "both would have the same address range".
    pub what: String,
    /// Two resources conflict if they set the first of these paths and agree at all of them.
    pub same: Vec<Path>,
    /// If given, a conflict also needs the address blocks at this path to overlap.
    pub overlapping: Option<Path>,
    /// Conditions that both resources must meet.
    #[serde(default)]
    pub when: Vec<Condition>,
    /// A create overwrites the current holder without an error, and a delete removes whichever holder there is.
    #[serde(default)]
    pub displaces: bool,
}

/// A transient error: the same request succeeds after a wait.
#[derive(Debug, Deserialize)]
pub struct Wait {
    /// A regular expression, in which case is ignored.
    message: String,
    /// Prefixes of the type names that this applies to. Empty means every type.
    #[serde(default)]
    types: Vec<String>,
    on: Vec<Handler>,
    /// The event that must precede the error. Without it, the same message more likely means a mistake in the spec.
    pub after: Option<Precursor>,
    seconds: u64,
    /// Completes "waiting for".
    pub waiting_for: String,
    #[serde(skip)]
    compiled: OnceLock<Regex>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Precursor {
    /// Something that the request refers to was just made or changed.
    Made,
    /// A resource of the same type was just deleted.
    Freed,
    /// Something that may have used the resource was just deleted or changed.
    Released,
}

impl Wait {
    pub fn limit(&self) -> Duration {
        Duration::from_secs(self.seconds)
    }

    fn pattern(&self) -> &Regex {
        let compile = || Regex::new(&format!("(?i){}", self.message)).expect("refusals.yaml holds valid patterns");
        self.compiled.get_or_init(compile)
    }

    fn matches(&self, type_name: &str, handler: Handler, message: &str) -> bool {
        self.on.contains(&handler)
            && (self.types.is_empty() || self.types.iter().any(|start| type_name.starts_with(start)))
            && self.pattern().is_match(message)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::path::PatternStep;
    use crate::schema::{Node, ViolationKind, bundled};
    use crate::value::Value;

    /// Every path that a type's facts name, with the type that must have it.
    fn paths<'a>(name: &'a str, facts: &'a Behaviour) -> Vec<(&'a str, Pattern)> {
        let of = |patterns: &'a [Pattern]| patterns.iter().cloned();
        let exact = |path: &Path| Pattern::from(path.clone());
        let tested = |when: &'a [Condition]| {
            when.iter().inspect(|condition| _ = condition.pattern()).map(|condition| condition.path.clone())
        };
        let (mut own, mut all) = (Vec::new(), Vec::new());
        own.extend(facts.omit.iter().flat_map(|fact| of(&fact.paths.0).chain(tested(&fact.when))));
        own.extend(facts.either.iter().flat_map(|fact| of(&fact.paths)));
        own.extend(facts.defaults.iter().flat_map(|fact| fact.values.keys().cloned().chain(tested(&fact.when))));
        own.extend(facts.triggers.iter().flat_map(|fact| of(&fact.needed_by.0).chain([exact(&fact.path)])));
        for fact in &facts.exclusive {
            own.extend(fact.same.iter().chain(&fact.overlapping).map(exact).chain(tested(&fact.when)));
        }
        for fact in &facts.drives {
            own.extend(tested(&fact.when).chain([exact(&fact.target)]));
            all.extend(of(&fact.paths.0).map(|path| (fact.type_name.as_str(), path)));
        }
        for fact in &facts.filled_in {
            own.extend(of(&fact.paths.0));
            all.extend(tested(&fact.when).map(|path| (fact.by.as_str(), path)));
        }
        all.into_iter().chain(own.into_iter().map(|path| (name, path))).collect()
    }

    fn has(node: &Node<'_>, steps: &[PatternStep]) -> bool {
        let Some((step, rest)) = steps.split_first() else { return node.is_described() };
        let names = if *step == PatternStep::Wildcard { node.property_names() } else { Vec::new() };
        has(&node.child_matching(step), rest) || names.iter().any(|name| has(&node.property(name), rest))
    }

    #[test]
    fn every_fact_names_paths_that_its_schema_has() {
        let all = TYPES.keys().flat_map(|name| paths(name, of(name)));
        let unknown: Vec<_> = all.filter(|(name, path)| !has(&bundled(name).root(), path.steps())).collect();
        assert_eq!(unknown, []);
    }

    #[test]
    fn every_default_fits_its_schema() {
        let mut invalid = Vec::new();
        for name in TYPES.keys() {
            let values = of(name).defaults.iter().flat_map(|fact| &fact.values);
            let values = values.filter_map(|(pattern, value)| Some((pattern.to_path()?, value)));
            for (path, value) in values.filter(|(path, value)| !path.is_in_list() && !value.is_null()) {
                let mut model = Value::empty_map();
                model.set(&path, Value::plain(value.clone()));
                let violations = bundled(name).violations(&model).into_iter();
                let wrong = violations.filter(|it| it.is_sure && path.covers(&it.path));
                invalid.extend(wrong.filter(|it| it.kind != ViolationKind::Missing).map(|it| (name, it.message)));
            }
        }
        assert_eq!(invalid, []);
    }

    #[test]
    fn every_fact_has_only_known_keys_and_valid_patterns() {
        fn unknown<T>(facts: &[Sourced<T>]) -> Vec<&String> {
            facts.iter().flat_map(|fact| fact.unknown_keys.keys()).collect()
        }
        let mut found = unknown(&REFUSALS.waits);
        for it in TYPES.keys().map(|name| of(name)) {
            found.extend(
                [unknown(&it.omit), unknown(&it.either), unknown(&it.defaults), unknown(&it.triggers)].concat(),
            );
            found.extend([unknown(&it.drives), unknown(&it.filled_in), unknown(&it.exclusive)].concat());
        }
        assert_eq!(found, Vec::<&String>::new());
        let whole: serde_yaml::Mapping = serde_yaml::from_str(include_str!("types.yaml")).unwrap();
        assert_eq!(whole.len(), TYPES.len());
        assert!(REFUSALS.waits.iter().all(|wait| !wait.pattern().is_match("")));
    }
}
