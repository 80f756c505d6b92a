//! The spec: a CloudFormation template, parsed, checked and evaluated.
//!
//! [`Spec::parse`] reads a file into a tree that remembers where everything is written. [`Stack::bind`] gives it its
//! parameters, schemas and nested templates, and finds every mistake that needs no request. [`Stack::evaluate`] then computes one
//! resource's properties from whatever [`Facts`] are at hand.

mod assembly;
mod binding;
mod coercion;
mod conditions;
mod copying;
mod custom;
mod document;
pub mod edit;
mod emit;
mod entry;
mod evaluator;
mod facts;
mod files;
mod for_each;
mod functions;
mod include;
mod json;
mod late_conditions;
mod layout;
mod local_code;
mod lookup;
mod masking;
mod name_pattern;
mod names;
mod nested;
mod nested_parameters;
mod nested_values;
mod offers;
mod parameters;
mod parse;
mod passed_passwords;
mod password_parameters;
mod placeholders;
mod placement;
mod possible_lookups;
mod problem;
mod project;
mod properties;
mod redaction;
mod refusals;
mod replay;
mod scope;
mod secret_parameters;
mod size;
mod source;
mod stack;
mod syntax;
mod template;
mod term;
#[cfg(test)]
mod tests;
mod text;
mod unparsed;
mod writer;
mod yaml;

pub use self::assembly::{Assembly, ImageAsset, Stacks};
#[cfg(test)]
use self::document::Settings;
pub use self::document::Spec;
pub use self::emit::yaml_text;
pub use self::entry::Resource;
pub use self::facts::Facts;
pub use self::files::template_text;
pub use self::local_code::LocalPath;
pub use self::lookup::{Lookup, Offer};
pub use self::names::{closest, is_address, suggestion};
pub use self::offers::Offered;
pub use self::parameters::{Inputs, read_parameters};
pub use self::password_parameters::{is_password, password_parameters};
pub use self::problem::{Place, Problem};
pub use self::project::{Argument, ArgumentValue, PROJECT_FILE, Project, ProjectSettings, ProjectStack};
pub use self::replay::{Replay, SpecCopy, is_withheld};
pub use self::secret_parameters::secret_parameters;
pub use self::source::{decoded, read as read_file, read_text};
pub use self::stack::{Evaluated, Stack};
pub use self::template::{Change, Changes, Template};
pub use self::text::{escape, resolve_text};
pub use self::writer::{Declaration, reads_as_call, write_spec};

pub const NESTED_STACK: &str = "AWS::CloudFormation::Stack";

/// A `DeletionPolicy` or `UpdateReplacePolicy`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Policy {
    #[default]
    Delete,
    Retain,
    Snapshot,
}
