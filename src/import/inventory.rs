//! What goes into an import from its source, and what comes out for that source to act on.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use crate::address::Address;
use crate::path::Path;
use crate::plan::Live;
use crate::refresh::Reads;
use crate::schema::Schema;
use crate::value::{Identifier, Secret, Value};

/// One resource that the old tool has.
#[derive(Clone, Default)]
pub struct Found {
    /// What the old tool calls it, such as `module.network.aws_vpc.main`.
    pub origin: String,
    /// Its entry in the spec. A generated spec numbers a name that is taken, and makes an empty one from the read.
    pub name: Address,
    pub type_name: String,
    /// What Cloud Control may know it by, the likeliest first.
    pub identifiers: Vec<Identifier>,
    /// Where the old tool says that it is. Nothing in another account or region is read.
    pub account: Option<String>,
    pub region: Option<String>,
    /// For a generated entry, the values that no read gives.
    pub inputs: Vec<(Path, Input)>,
    /// What the old tool marks as secret in this resource. It is concealed here however short it is.
    pub secrets: Vec<Secret>,
    /// Where the type or the identifier is a guess: the ARN that a read must not contradict.
    pub arn: Option<String>,
    /// The origin of the object that the old tool keeps it inside, as it does a route in its table. That comes first.
    pub inside: Option<String>,
}

#[derive(Clone)]
pub enum Input {
    /// Each secret in it becomes a NoEcho parameter.
    Plain(Value),
    /// A `{{resolve:…}}`.
    Reference(String),
}

/// What the old tool keeps apart, and Cloud Control reads as properties of another resource.
#[derive(Clone)]
pub struct Part {
    pub origin: String,
    /// The type of the resource that it belongs to.
    pub type_name: String,
    pub identifier: Identifier,
}

/// Something of the old tool's that is not imported.
#[derive(Clone)]
pub struct Skipped {
    pub origin: String,
    pub reason: String,
}

impl Skipped {
    pub fn new(origin: impl Into<String>, reason: impl Into<String>) -> Self {
        Self { origin: origin.into(), reason: reason.into() }
    }
}

/// All that a source has.
#[derive(Default)]
pub struct Inventory {
    pub found: Vec<Found>,
    /// Those that the source has made already.
    pub reads: Reads,
    pub parts: Vec<Part>,
    pub skipped: Vec<Skipped>,
    /// What the old tool marks as secret. It is concealed wherever a read or a message has it.
    pub secrets: Vec<Secret>,
    pub notes: Vec<String>,
}

/// A resource that exists, and that no other stack tracks.
pub struct Taken {
    pub found: Found,
    pub schema: Arc<Schema>,
    pub identifier: Identifier,
    pub live: Live,
    /// The lines of its entry, once a spec is generated.
    pub lines: Range<usize>,
}

/// What an import takes, and what it leaves with the old tool.
#[derive(Default)]
pub struct Selection {
    pub taken: Vec<Taken>,
    /// These come with a resource in `taken`.
    pub parts: Vec<Part>,
    pub skipped: Vec<Skipped>,
    pub notes: Vec<String>,
}

impl Selection {
    /// The origin of all that the old tool must let go of.
    pub fn origins(&self) -> impl Iterator<Item = &str> {
        let taken = self.taken.iter().map(|taken| taken.found.origin.as_str());
        taken.chain(self.parts.iter().map(|part| part.origin.as_str()))
    }
}

/// A file to write. None is ever written over one that exists.
#[derive(Clone)]
pub struct File {
    /// From the spec's folder.
    pub path: String,
    pub text: String,
}

/// The spec that an import writes.
#[derive(Default)]
pub struct NewSpec {
    pub text: String,
    /// The nested templates and snippets that it names.
    pub files: Vec<File>,
    /// Values for its parameters, which `--parameter` outranks. State remembers all but the NoEcho ones.
    pub parameters: BTreeMap<String, String>,
    /// What `AWS::StackId` keeps giving, by the address of each nested stack. The root's is empty.
    pub stack_ids: BTreeMap<Address, String>,
    /// What the user should know of it.
    pub notes: Vec<String>,
}

/// How to make the old tool give up what was imported, without deleting it.
#[derive(Default)]
pub struct LettingGo {
    /// The old tool, such as `Terraform`.
    pub tool: &'static str,
    pub steps: Vec<LettingGoStep>,
    /// What the steps need.
    pub files: Vec<File>,
    pub warnings: Vec<String>,
}

pub struct LettingGoStep {
    pub action: String,
    /// Whole, and ready to paste into a shell.
    pub commands: Vec<String>,
    /// What would be destroyed or go wrong without it.
    pub if_skipped: String,
}

impl LettingGoStep {
    pub fn new(action: &str, commands: Vec<String>, if_skipped: &str) -> Self {
        Self { action: action.to_owned(), commands, if_skipped: if_skipped.to_owned() }
    }
}
