//! The form of `quirks.yaml`: facts about resource types that their schemas do not hold.

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

use indexmap::IndexMap;
use regex::Regex;
use serde::Deserialize;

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

#[derive(Debug, Default, Deserialize)]
pub struct At {
    pub paths: Patterns,
}

impl std::ops::Deref for At {
    type Target = Patterns;

    fn deref(&self) -> &Patterns {
        &self.paths
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Quirks {
    /// Secrets that the general naming rule misses.
    pub secret: Fact<At>,
    pub secret_when: Option<Fact<SecretWhen>>,
    /// Values that the general naming rule takes for secrets, and that only name one.
    pub public: Fact<At>,
    /// writeOnly values that must be sent only when they change.
    pub never_resend: Fact<At>,
    /// writeOnly values that only a create can use, though the schema does not call them createOnly.
    pub restore_source: Fact<At>,
    pub ordered: Fact<At>,
    pub unordered: Fact<At>,
    /// Lists to which the service adds elements of its own.
    pub attribute_list: Fact<At>,
    pub caseless: Fact<At>,
    /// DNS names, which come back with a final dot.
    pub domain: Fact<At>,
    /// Values that move by themselves, and so are not drift.
    pub volatile: Fact<At>,
    /// Amounts with a unit, such as `1000m` or `0.5Gi`.
    pub quantity: Fact<At>,
    /// Attributes that an update is sure to change. The general naming rule finds those that it may.
    pub changes_on_update: Fact<At>,
    /// Values that no two resources of the type can all share, with the name last.
    pub unique: Fact<At>,
    /// Switches that put an update off until a maintenance window, when they are false.
    pub immediately: Fact<At>,
    /// Names that end up in a generated identifier, where the general rule misses them.
    pub in_identifier: Fact<At>,
    pub self_moving: Vec<Fact<SelfMoving>>,
    /// Free-form values in which the service takes only text.
    pub text_only: Fact<At>,
    pub floating: Vec<Fact<Floating>>,
    pub identifier: Option<Fact<IdentifierForm>>,
    pub scope: Option<Fact<Scope>>,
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

/// A value that the service moves by itself. That is drift only where it goes against what was applied.
#[derive(Debug, Deserialize)]
pub struct SelfMoving {
    pub path: Path,
    /// It moves only while this is set, and not false.
    pub switch: Option<Path>,
}

/// A value that the service replaces with whatever it stands for at the time.
#[derive(Debug, Deserialize)]
pub struct Floating {
    pub path: Path,
    pub value: Json,
}

/// A generated identifier that follows from the spec all the same.
#[derive(Debug, Deserialize)]
pub struct IdentifierForm {
    /// Text with `${Property}`, `${Property=default}`, and the pseudo-parameters that describe the account.
    pub form: String,
}

/// A property that tells namesakes apart, though the schema leaves it out of the identifier. It counts as createOnly,
/// and cloudrec's identifier is `scope|name`, or the name alone in the default scope.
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
    /// The first whose prefix the engine's name has applies.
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
    /// It takes none of a resource that has one of these.
    #[serde(default)]
    pub unless: Vec<Path>,
}

/// A resource of this type shows in the model of another.
#[derive(Debug, Deserialize)]
pub struct WritesInto {
    #[serde(rename = "type")]
    pub type_name: String,
    /// Where this type names the other: an identifier, an ARN or a list of them.
    pub parent: Path,
    /// Where it shows in the other's model.
    pub path: Path,
    /// For a list of objects: the fields that tell its element, each with its source in this type.
    #[serde(default)]
    pub fields: IndexMap<String, Path>,
    /// For a list of scalars: the source of its element. With neither, it owns all of `path`.
    pub element: Option<Path>,
}

#[derive(Debug, Deserialize)]
pub struct Provides {
    /// The sources, as `{{resolve:…}}` names them.
    pub sources: Vec<String>,
    /// The property that holds the name under which they find it.
    pub name: Path,
    /// A change at or below one of these changes what they return.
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
        let mut strays = Vec::new();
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
            strays.extend(own.chain(others).filter(|fact| !known(fact)).map(|(name, path)| format!("{name} {path}")));
        }
        assert_eq!(strays, Vec::<String>::new());
    }
}
