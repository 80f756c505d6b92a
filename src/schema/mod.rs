//! Resource types: the registry schema of each, and the facts that the schema omits.

mod access;
pub mod behaviour;
mod bundle;
pub mod composite;
pub mod condition;
pub mod custom;
mod data;
pub mod keyed;
mod list;
mod local_code;
mod node;
mod own;
mod parents;
pub mod quirks;
mod reference;
mod registry;
mod validation;

use std::sync::OnceLock;
use std::time::Duration;

use indexmap::IndexSet;

use self::behaviour::Behaviour;
use self::composite::Composite;
pub use self::data::DataClass;
pub use self::list::{ListKind, ListSite};
pub use self::local_code::{CodeProperty, ObjectFields, Packaging};
pub use self::node::Node;
use self::quirks::Quirks;
pub use self::reference::Reference;
pub use self::registry::Registry;
pub use self::validation::{Violation, ViolationKind, java_pattern};
use crate::path::{Path, PathStep, Pattern, Patterns};
use crate::value::{Json, Value};

const DEFAULT_TIMEOUT_MINUTES: u64 = 120;

#[derive(Debug)]
pub struct Schema {
    pub type_name: String,
    /// The registry schema itself.
    pub document: Json,
    pub create_only: Patterns,
    pub conditional_create_only: Patterns,
    pub write_only: Patterns,
    pub read_only: Patterns,
    pub primary_identifier: Vec<Path>,
    pub additional_identifiers: Vec<Vec<Path>>,
    /// `propertyTransform`: JSONata expressions, with `$OR` between alternatives.
    pub transforms: Vec<(Pattern, String)>,
    pub tags: Option<Tags>,
    pub quirks: &'static Quirks,
    pub behaviour: &'static Behaviour,
    compiled: validation::Compiled,
    data_class: OnceLock<DataClass>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tags {
    pub path: Path,
    pub shape: TagShape,
    /// Whether the tags can change without a replacement.
    pub updatable: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TagShape {
    /// `[{Key: team, Value: web}]`
    Pairs,
    /// `{team: web}`
    Map,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Handler {
    Create,
    Read,
    Update,
    Delete,
    List,
}

impl Handler {
    pub fn name(self) -> &'static str {
        match self {
            Self::Create => "create",
            Self::Read => "read",
            Self::Update => "update",
            Self::Delete => "delete",
            Self::List => "list",
        }
    }
}

fn patterns(pointers: &Json) -> Patterns {
    let pointers = pointers.as_array().into_iter().flatten().filter_map(Json::as_str);
    pointers.filter_map(Pattern::from_schema_pointer).collect()
}

fn paths(pointers: &Json) -> Vec<Path> {
    let pointers = pointers.as_array().into_iter().flatten().filter_map(Json::as_str);
    pointers.filter_map(Path::from_schema_pointer).collect()
}

impl Schema {
    /// `None` unless `text` is the schema of a type that can be created, read and deleted.
    pub fn parse(type_name: &str, text: &str) -> Option<Self> {
        let document: Json = serde_json::from_str(text).ok()?;
        let transforms = document["propertyTransform"].as_object().into_iter().flatten();
        let scope = quirks::of(type_name).scope.iter().map(|scope| Pattern::from(scope.path.clone()));
        let mut schema = Self {
            type_name: type_name.to_owned(),
            create_only: patterns(&document["createOnlyProperties"]).iter().cloned().chain(scope).collect(),
            conditional_create_only: patterns(&document["conditionalCreateOnlyProperties"]),
            write_only: patterns(&document["writeOnlyProperties"]),
            read_only: patterns(&document["readOnlyProperties"]),
            primary_identifier: paths(&document["primaryIdentifier"]),
            additional_identifiers: document["additionalIdentifiers"]
                .as_array()
                .into_iter()
                .flatten()
                .map(paths)
                .collect(),
            transforms: transforms
                .filter_map(|(at, code)| Some((Pattern::from_schema_pointer(at)?, code.as_str()?.to_owned())))
                .collect(),
            tags: None,
            quirks: quirks::of(type_name),
            behaviour: behaviour::of(type_name),
            compiled: validation::Compiled::default(),
            data_class: OnceLock::new(),
            document,
        };
        schema.tags = schema.find_tags();
        [Handler::Create, Handler::Read, Handler::Delete].iter().all(|handler| schema.has(*handler)).then_some(schema)
    }

    fn find_tags(&self) -> Option<Tags> {
        let tagging = &self.document["tagging"];
        if tagging["taggable"] == false {
            return None;
        }
        let stated = tagging["tagProperty"].as_str().and_then(Pattern::from_schema_pointer);
        let path = match stated {
            Some(pattern) => pattern.to_path()?,
            None => Path::of(["Tags"]),
        };
        let node = self.root().at(&path);
        let shape = if node.items().declares("Key") && node.items().declares("Value") {
            TagShape::Pairs
        } else if node.is_dictionary() || node.is_document() {
            TagShape::Map
        } else {
            return None;
        };
        let updatable =
            tagging["tagUpdatable"] != false && self.has(Handler::Update) && !self.create_only.overlaps(&path);
        let settable = !self.read_only.covers(&path);
        settable.then_some(Tags { path, shape, updatable })
    }

    pub fn is_custom(&self) -> bool {
        custom::is_custom(&self.type_name)
    }

    pub fn root(&self) -> Node<'_> {
        Node::root(&self.document)
    }

    /// Whether cloudrec wrote this schema, since Cloud Control lacks the type.
    pub fn is_own(&self) -> bool {
        own::type_names().any(|name| name == self.type_name)
    }

    /// How a resource of this type falls into parts, if it does.
    pub fn composite(&self) -> Option<&'static Composite> {
        self.quirks.composite.as_deref()
    }

    pub fn handler(&self, handler: Handler) -> &Json {
        &self.document["handlers"][handler.name()]
    }

    pub fn has(&self, handler: Handler) -> bool {
        self.handler(handler).is_object()
    }

    pub fn timeout(&self, handler: Handler) -> Duration {
        let minutes = self.handler(handler)["timeoutInMinutes"].as_u64().unwrap_or(DEFAULT_TIMEOUT_MINUTES);
        Duration::from_secs(minutes.clamp(2, 2160) * 60)
    }

    /// Whether deleting a resource of this type loses data.
    pub fn holds_data(&self) -> bool {
        self.data_class().holds_data
    }

    pub fn data_class(&self) -> DataClass {
        *self.data_class.get_or_init(|| data::classify(&self.type_name))
    }

    /// What the service gives the property at `path` when a spec with the properties `desired` leaves it out.
    pub fn default_at(&self, path: &Path, desired: &Value) -> Option<&Json> {
        let shape = path.shape();
        let stated = self.behaviour.defaults.iter().filter_map(|fact| {
            let (above, value) = fact.values.iter().find(|(above, _)| shape.steps().starts_with(above.steps()))?;
            let mut below = path.steps().iter().skip(above.steps().len());
            let value = below.try_fold(value, |value, step| value.get(step.as_str()))?;
            Some((value, condition::hold(&fact.when, path, desired, desired)))
        });
        let stated: Vec<_> = stated.collect();
        // Where the facts make a default conditional and no condition holds, the schema's default does not apply
        // either.
        let default = if stated.is_empty() {
            self.root().at(path).keyword("default")
        } else {
            stated.into_iter().find_map(|(value, applies)| applies.then_some(value))
        };
        default.filter(|default| !default.is_null())
    }

    /// Whether sending the value at `path` starts an action in the service, even if the value is unchanged.
    pub fn is_trigger(&self, path: &Path) -> bool {
        self.behaviour.triggers.iter().any(|trigger| trigger.path.covers(path))
    }

    pub fn deletes_before_replacing(&self) -> bool {
        self.document["replacementStrategy"] == "delete_then_create"
    }

    /// The property by which a user names a resource of this type: `QueueName` of a Queue, or plain `Name`.
    pub fn name_property(&self) -> Option<Path> {
        let kind = self.type_name.rsplit("::").next()?;
        let is_own = |name: &&str| name.strip_suffix("Name").is_some_and(|stem| kind.ends_with(stem));
        let names = self.root().property_names().into_iter().filter(is_own).map(|name| Path::of([name]));
        names.filter(|path| !self.read_only.covers(path)).max_by_key(|path| path.property().len())
    }

    /// The properties whose values show in the identifier, as a name does in an ARN.
    pub fn identifying(&self) -> Vec<Path> {
        let is_built = |path: &Path| ["Arn", "ARN", "Url"].iter().any(|ending| path.property().ends_with(ending));
        let named = if self.primary_identifier.iter().any(is_built) { self.name_property() } else { None };
        let form = self.quirks.identifier.iter().flat_map(|fact| fact.form.split("${").skip(1));
        let in_form = form.filter_map(|piece| piece.split(['}', '=']).next()).map(|name| Path::of([name]));
        let stated = self.quirks.in_identifier.exact_paths();
        let stated = stated.chain(self.quirks.scope.iter().map(|scope| scope.path.clone()));
        let in_parts = self.composite().into_iter().flat_map(Composite::identifying);
        let stated = stated.chain(in_parts);
        let all: IndexSet<_> =
            self.primary_identifier.iter().cloned().chain(named).chain(in_form).chain(stated).collect();
        all.into_iter().collect()
    }

    /// Whether a scalar at `path` is a password or the like, however it was supplied.
    pub fn holds_secret(&self, path: &Path) -> bool {
        let general = quirks::general();
        let named = |step: &PathStep| general.secret_names.is_match(step.as_str());
        let in_secret_parent = self.write_only.covers(path) && path.steps().iter().any(named);
        let is_secret = in_secret_parent || general.secret_names.is_match(path.property());
        let is_free_text = || {
            let node = self.root().at(path);
            let is_arn = node.keyword("pattern").and_then(Json::as_str).is_some_and(|pattern| pattern.contains("arn:"));
            node.types().iter().all(|kind| *kind == "string") && node.choices().is_empty() && !is_arn
        };
        let is_public = || general.public_names.is_match(path.property()) || self.quirks.public.covers(path);
        self.quirks.secret.covers(path)
            || (is_secret && !is_public() && is_free_text() && (in_secret_parent || self.declares(path)))
    }

    /// Whether the schema names the property at `path`, as against a key that the user chose.
    pub fn declares(&self, path: &Path) -> bool {
        let Some(depth) = path.steps().iter().rposition(|step| step.as_str() == path.property()) else { return false };
        self.root().at(&path.prefix(depth)).declares(path.property())
    }
}

#[cfg(test)]
pub fn bundled(type_name: &str) -> std::sync::Arc<Schema> {
    static REGISTRY: std::sync::LazyLock<Registry> = std::sync::LazyLock::new(Registry::bundled);
    REGISTRY.get(type_name).unwrap()
}
