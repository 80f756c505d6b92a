//! The form of `quirks.yaml`: facts about resource types that their schemas do not hold.

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

use indexmap::IndexMap;
use regex::Regex;
use serde::Deserialize;

use super::composite::{Composite, PartOf};
use crate::path::{Path, Patterns};
use crate::value::{Identifier, Json, Value};

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    general: General,
    types: HashMap<String, Quirks>,
}

/// The file is part of the binary, and a test proves that it parses.
static FILE: LazyLock<File> =
    LazyLock::new(|| serde_yaml::from_str(include_str!("quirks.yaml")).expect("quirks.yaml is valid"));
static NONE: LazyLock<Quirks> = LazyLock::new(Quirks::default);

pub fn general() -> &'static General {
    &FILE.general
}

pub fn of(type_name: &str) -> &'static Quirks {
    FILE.types.get(type_name).unwrap_or(&NONE)
}

/// The paths of a type's model into which resources of other types write.
pub fn written_by_others(type_name: &str) -> &'static [&'static Path] {
    static PATHS: LazyLock<HashMap<&str, Vec<&Path>>> = LazyLock::new(|| {
        let mut paths = HashMap::<_, Vec<_>>::new();
        for fact in FILE.types.values().flat_map(|quirks| &quirks.writes_into) {
            paths.entry(fact.type_name.as_str()).or_default().push(&fact.path);
        }
        paths
    });
    PATHS.get(type_name).map_or(&[], Vec::as_slice)
}

/// Conventions that hold across types, by the names of properties.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct General {
    pub secret_names: Names,
    pub secret_keys: Names,
    pub public_keys: Names,
    pub public_values: Names,
    pub pair_names: Vec<String>,
    pub pair_values: Names,
    pub indirect_types: Names,
    pub label_names: Names,
    pub public_names: Names,
    pub untyped_names: Names,
    pub key_fields: Vec<Vec<String>>,
    pub key_names: Names,
    pub rank_names: Names,
    pub always_ordered_names: Names,
    pub ordered_names: Names,
    pub unordered_names: Names,
    pub set_members: Names,
    pub attribute_list_names: Names,
    pub caseless_names: Names,
    pub caseless_services: Names,
    pub caseless_service_names: Names,
    pub reference_names: Names,
    pub domain_names: Names,
    pub version_names: Names,
    pub moving_attributes: Names,
    pub global_types: Names,
    pub system_tags: Names,
    pub read_actions: Names,
    pub credential_actions: Names,
}

/// A regular expression, compiled on first use.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Names {
    matching: String,
    #[serde(rename = "because")]
    _because: String,
    #[serde(skip)]
    compiled: OnceLock<Regex>,
}

impl Names {
    pub fn is_match(&self, name: &str) -> bool {
        let compile = || Regex::new(&format!("(?x-u){}", self.matching)).expect("quirks.yaml holds valid patterns");
        self.compiled.get_or_init(compile).is_match(name)
    }
}

/// A fact, which cannot be written down without its reason.
#[derive(Debug, Default, Deserialize)]
pub struct Fact<T> {
    #[serde(flatten)]
    content: T,
    #[serde(rename = "because")]
    _because: String,
}

impl<T> std::ops::Deref for Fact<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.content
    }
}

/// A fact that has nothing to it but its reason.
#[derive(Debug, Deserialize)]
pub struct Holds {}

#[derive(Debug, Default, Deserialize)]
pub struct PathList {
    pub paths: Patterns,
}

impl std::ops::Deref for PathList {
    type Target = Patterns;

    fn deref(&self) -> &Patterns {
        &self.paths
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Quirks {
    /// Secrets that the general naming rule misses.
    pub secret: Fact<PathList>,
    pub secret_when: Option<Fact<SecretWhen>>,
    /// Values that the general naming rule takes for secrets, and that only name one.
    pub public: Fact<PathList>,
    /// writeOnly values that must be sent only when they change.
    pub never_resend: Fact<PathList>,
    /// writeOnly values that only a create can use, though the schema does not call them createOnly.
    pub restore_source: Fact<PathList>,
    pub ordered: Fact<PathList>,
    pub unordered: Fact<PathList>,
    /// Lists to which the service adds elements of its own.
    pub attribute_list: Fact<PathList>,
    pub caseless: Fact<PathList>,
    /// DNS names, which come back with a final dot.
    pub domain: Fact<PathList>,
    /// Values that the service changes by itself, and that are therefore not drift.
    pub volatile: Fact<PathList>,
    /// Amounts with a unit, such as `1000m` or `0.5Gi`.
    pub quantity: Fact<PathList>,
    /// Attributes that an update is sure to change. The general naming rule finds those that it may.
    pub changes_on_update: Fact<PathList>,
    /// Values that no two resources of the type can all share, with the name last.
    pub unique: Fact<PathList>,
    /// Switches that put an update off until a maintenance window, when they are false.
    pub immediately: Fact<PathList>,
    /// Names that end up in a generated identifier, where the general rule misses them.
    pub in_identifier: Fact<PathList>,
    pub self_moving: Vec<Fact<SelfMoving>>,
    /// Free-form values in which the service takes only text.
    pub text_only: Fact<PathList>,
    pub floating: Vec<Fact<Floating>>,
    pub identifier: Option<Fact<IdentifierForm>>,
    pub scope: Option<Fact<Scope>>,
    pub composite: Option<Fact<Composite>>,
    pub part_of: Option<Fact<PartOf>>,
    /// Its create takes no token, so one whose answer was lost is looked for, and never sent again.
    pub no_client_token: Option<Fact<Holds>>,
    /// It gives a secret only once, which is kept under the assets location.
    pub keeps_secret: Option<Fact<Holds>>,
    pub native: Option<Fact<Native>>,
    pub password: Option<Fact<PasswordRules>>,
    pub final_snapshot: Option<Fact<FinalSnapshot>>,
    pub writes_into: Vec<Fact<WritesInto>>,
    /// What a `{{resolve:…}}` in the same spec may be reading.
    pub provides: Option<Fact<Provides>>,
}

/// A value that is a secret where another property says so.
#[derive(Debug, Deserialize)]
pub struct SecretWhen {
    pub path: Path,
    pub switch: Path,
    pub is: Json,
}

/// A value that the service changes by itself. That is drift only where it contradicts what was applied.
#[derive(Debug, Deserialize)]
pub struct SelfMoving {
    pub path: Path,
    /// The service changes the value only while this property is set and not false.
    pub switch: Option<Path>,
}

/// A value that the service replaces with whatever it stands for at the time.
#[derive(Debug, Deserialize)]
pub struct Floating {
    pub path: Path,
    pub value: Json,
}

/// A generated identifier that can be predicted from the spec.
#[derive(Debug, Deserialize)]
pub struct IdentifierForm {
    /// Text with `${Property}`, `${Property=default}`, and the pseudo-parameters that describe the account.
    pub form: String,
}

/// A property that distinguishes resources of the same name, though the schema leaves it out of the identifier. It
/// counts as createOnly, and cloudrec's identifier is `scope|name`, or the name alone in the default scope.
#[derive(Debug, Deserialize)]
pub struct Scope {
    pub path: Path,
    default: String,
}

impl Scope {
    /// `None` while the scope in `model` is not known.
    pub fn qualify(&self, model: &Value, name: &str) -> Option<Identifier> {
        let scope = model.get(&self.path).map_or_else(|| Some(self.default.clone()), Value::text)?;
        Some(Identifier(if scope == self.default { name.to_owned() } else { format!("{scope}|{name}") }))
    }

    pub fn own_part<'a>(&self, identifier: &'a str) -> &'a str {
        identifier.split_once('|').map_or(identifier, |(_, name)| name)
    }
}

/// Calls that take the place of Cloud Control's, or go with them.
#[derive(Debug, Deserialize)]
pub struct Native {
    /// The call that makes an update, as the plan names it.
    pub api: Option<String>,
    /// A change at or below one of these takes that call.
    #[serde(default)]
    pub paths: Patterns,
    #[serde(default)]
    pub read_permissions: Vec<String>,
    #[serde(default)]
    pub write_permissions: Vec<String>,
}

#[derive(Debug, Deserialize)]
pub struct PasswordRules {
    pub path: Path,
    /// The switch that hands the password to the service, and so excludes `path`.
    pub managed_by: Path,
    pub engine: Path,
    pub shortest: usize,
    pub forbidden: String,
    /// Rules by engine. The first whose prefix starts the engine's name applies.
    pub engines: Vec<EngineRule>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EngineRule {
    pub prefix: String,
    pub longest: usize,
    #[serde(default)]
    pub forbidden: String,
}

/// The delete handler takes a final snapshot.
#[derive(Debug, Deserialize)]
pub struct FinalSnapshot {
    /// The handler takes no snapshot of a resource that has one of these properties.
    #[serde(default)]
    pub unless: Vec<Path>,
}

/// A resource of this type appears in the model of a parent resource.
#[derive(Debug, Deserialize)]
pub struct WritesInto {
    #[serde(rename = "type")]
    pub type_name: String,
    /// The property of this type that names the parent: an identifier, an ARN or a list of them.
    pub parent: Path,
    /// The path in the parent's model at which this resource appears.
    pub path: Path,
    /// For a list of objects: the fields that identify this resource's element, each with the property that supplies
    /// it.
    #[serde(default)]
    pub fields: IndexMap<String, Path>,
    /// For a list of scalars: the property that supplies the element. Without this or `fields`, the resource owns all
    /// of `path`.
    pub element: Option<Path>,
}

#[derive(Debug, Deserialize)]
pub struct Provides {
    /// The sources, as `{{resolve:…}}` names them.
    pub sources: Vec<String>,
    /// The property that holds the name by which those sources look the value up.
    pub name: Path,
    /// A change at or below one of these paths changes what the look-ups return.
    pub paths: Patterns,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::path::Pattern;
    use crate::schema::bundled;

    #[test]
    fn a_fact_about_a_name_has_no_wildcard() {
        for (name, quirks) in &FILE.types {
            let mut patterns = quirks.unique.iter().chain(quirks.in_identifier.iter());
            assert!(patterns.all(|pattern| pattern.to_path().is_some()), "{name}");
        }
    }

    #[test]
    fn every_fact_names_paths_that_its_schema_has() {
        let mut unknown = Vec::new();
        for (name, quirks) in &FILE.types {
            let facts = [
                &quirks.secret,
                &quirks.public,
                &quirks.never_resend,
                &quirks.restore_source,
                &quirks.ordered,
                &quirks.unordered,
            ];
            let more = [
                &quirks.attribute_list,
                &quirks.domain,
                &quirks.volatile,
                &quirks.quantity,
                &quirks.unique,
                &quirks.immediately,
                &quirks.in_identifier,
                &quirks.text_only,
            ];
            let own = facts.into_iter().chain(more).flat_map(|fact| fact.iter()).map(|pattern| (name, pattern.clone()));
            let others =
                quirks.writes_into.iter().flat_map(|fact| [(name, &fact.parent), (&fact.type_name, &fact.path)]);
            let others = others.map(|(name, path)| (name, Pattern::from(path.clone())));
            let known = |(name, path): &(&String, Pattern)| bundled(name).root().at_pattern(path).is_described();
            unknown.extend(own.chain(others).filter(|fact| !known(fact)).map(|(name, path)| format!("{name} {path}")));
        }
        assert_eq!(unknown, Vec::<String>::new());
    }
}
