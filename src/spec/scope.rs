//! One template with its inputs: the spec itself, or one use of a nested template.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use indexmap::IndexMap;
use sha2::{Digest, Sha256};

use super::parameters::Parameter;
use super::size::Sizes;
use super::source::Span;
use super::syntax::Node;
use super::term::Term;
use super::{Policy, Spec};
use crate::address::Address;
use crate::schema::Schema;
use crate::value::{Account, Unknown, Value};

pub const PSEUDO_PARAMETERS: [&str; 8] = [
    "AWS::AccountId",
    "AWS::Region",
    "AWS::Partition",
    "AWS::URLSuffix",
    "AWS::StackName",
    "AWS::StackId",
    "AWS::NotificationARNs",
    "AWS::NoValue",
];
/// CloudFormation's limit, which the names that templates derive from a stack's rely on.
const MAX_STACK_NAME_LENGTH: usize = 128;
const SUFFIX_LENGTH: usize = 12;

pub type Truth = Result<bool, Unknown>;

/// A scope's position among those of its stack. A parent comes before its children.
pub type ScopeId = usize;
pub const ROOT: ScopeId = 0;

/// Whether what is being evaluated will be used. Of two modes that apply, the greater holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mode {
    Live,
    /// Under an unknown condition. An invalid value is not reported, since it may never be used.
    Undecided,
    /// Under a false condition. Only syntax and names are checked, and no dependency is recorded.
    Disabled,
}

/// Everything that a name in an expression can stand for.
pub struct Scope {
    pub id: ScopeId,
    /// That of the nested stack's entry. The root's has no local part.
    pub address: Address,
    pub spec: Arc<Spec>,
    /// `AWS::StackName`.
    pub stack: String,
    /// As in [`Inputs`](super::Inputs). They outrank the names and ids that would be made up.
    pub stack_ids: Arc<BTreeMap<Address, String>>,
    pub account: Option<Account>,
    pub mode: Mode,
    pub nesting: Option<Nesting>,
    pub parameters: IndexMap<String, Parameter>,
    pub conditions: IndexMap<String, Truth>,
    pub late_conditions: Vec<LateCondition>,
    /// The resources whose values its conditions test.
    pub deciders: Vec<Address>,
    pub targets: IndexMap<Arc<str>, Target>,
    pub default_tags: Vec<(String, Value)>,
    pub outputs: IndexMap<String, Output>,
    /// False if a loop among the outputs has an unknown collection.
    pub has_all_outputs: bool,
    /// The output behind each export.
    pub exports: IndexMap<String, String>,
    /// False if the name of an export is not known.
    pub has_all_exports: bool,
    /// The resources to wait for in order to wait for the whole nested stack.
    pub last_resources: Vec<Address>,
    /// False if a loop's collection or a snippet is unknown, so that there may be resources and conditions of any name.
    pub is_complete: bool,
    /// The expressions that it passes to its nested stacks as secrets.
    pub secret_arguments: Vec<Node>,
    /// Only the root's is used.
    pub sizes: Sizes,
}

/// What a nested stack gets from its entry.
pub struct Nesting {
    pub parent: ScopeId,
    /// The parameters whose values are secret or not yet known, as expressions of the parent.
    pub arguments: HashMap<String, Node>,
    /// An expression of the parent.
    pub tags: Option<Node>,
    pub deletion_policy: Policy,
    pub protect: bool,
    pub moved_from: Option<Address>,
}

/// A nested stack's condition on a parameter that comes from a resource.
pub struct LateCondition {
    pub name: String,
    pub at: Span,
    pub expression: Node,
    /// No run has seen the value that it depends on.
    pub is_assumed: bool,
}

/// A resource or a nested stack, as seen by what refers to it.
pub struct Target {
    /// Absent if its type has been refused, or it is a nested stack.
    pub schema: Option<Arc<Schema>>,
    pub child: Option<Child>,
    /// The false condition that leaves it out.
    pub excluded_by: Option<String>,
    /// Whether the resource declares the property that prefixes its `Ref`. If not, `Ref` does not wait for that value.
    pub is_qualified: bool,
}

#[derive(Clone, Copy)]
pub enum Child {
    /// Binding has yet to come to it.
    Pending,
    /// Its template has not been fetched, or has mistakes.
    Unread,
    Bound(ScopeId),
}

pub struct Output {
    pub value: Node,
    pub mode: Mode,
}

/// The name in `arn:…:stack/NAME/UUID`.
fn name_in(stack_id: &str) -> Option<&str> {
    stack_id.split('/').nth(1)
}

impl Scope {
    pub fn root(spec: Arc<Spec>, stack: String, account: Option<Account>) -> Self {
        Self {
            id: ROOT,
            address: Address::default(),
            spec,
            stack,
            stack_ids: Arc::default(),
            account,
            mode: Mode::Live,
            nesting: None,
            parameters: IndexMap::new(),
            conditions: IndexMap::new(),
            late_conditions: Vec::new(),
            deciders: Vec::new(),
            targets: IndexMap::new(),
            default_tags: Vec::new(),
            outputs: IndexMap::new(),
            has_all_outputs: true,
            exports: IndexMap::new(),
            has_all_exports: true,
            last_resources: Vec::new(),
            is_complete: true,
            secret_arguments: Vec::new(),
            sizes: Sizes::default(),
        }
    }

    /// Gives an imported stack the name and the id that it had.
    pub fn with_stack_ids(mut self, stack_ids: Arc<BTreeMap<Address, String>>) -> Self {
        self.stack_ids = stack_ids;
        self.stack = self.imported_name(&self.address).unwrap_or_else(|| self.stack.clone());
        self
    }

    fn imported_name(&self, address: &Address) -> Option<String> {
        name_in(self.stack_ids.get(address.local())?).map(String::from)
    }

    /// This scope, and each above it.
    pub fn lineage<'s>(&'s self, scopes: &'s [Self]) -> impl Iterator<Item = &'s Self> {
        std::iter::successors(Some(self), move |scope| scopes.get(scope.nesting.as_ref()?.parent))
    }

    /// Whether `${name}` may stand for something.
    pub fn declares(&self, name: &str) -> bool {
        let owner = name.split('.').next().unwrap_or(name);
        !self.is_complete
            || self.parameters.contains_key(owner)
            || self.targets.contains_key(owner)
            || PSEUDO_PARAMETERS.contains(&owner)
    }

    /// Follows each `Fn::If` whose condition is known to the branch that it takes.
    pub fn taken<'n>(&self, mut node: &'n Node) -> &'n Node {
        while let Some([condition, yes, no]) = node.get("Fn::If").and_then(Node::list)
            && let Some(Ok(truth)) = condition.text().and_then(|name| self.conditions.get(name))
        {
            node = if *truth { yes } else { no };
        }
        node
    }

    /// The `AWS::StackName` of a nested stack. It has CloudFormation's form, and is the same in every run.
    pub fn child_name(&self, logical_id: &str) -> String {
        if let Some(name) = self.imported_name(&self.address.child(logical_id)) {
            return name;
        }
        let stem = format!("{}-{logical_id}", self.stack);
        let suffix = hex::encode_upper(&Sha256::digest(&stem)[..SUFFIX_LENGTH / 2]);
        format!("{}-{suffix}", &stem[..stem.floor_char_boundary(MAX_STACK_NAME_LENGTH - SUFFIX_LENGTH - 1)])
    }

    /// The `AWS::StackId` of the stack `name`. Templates cut unique names out of it, so it has CloudFormation's form
    /// and is the same in every run.
    pub fn stack_id(&self, name: &str) -> Option<String> {
        if let Some(id) = self.stack_ids.values().find(|id| name_in(id) == Some(name)) {
            return Some(id.clone());
        }
        let Account { id, region, partition } = self.account.as_ref()?;
        let stem = format!("arn:{partition}:cloudformation:{region}:{id}:stack/{name}");
        Some(format!("{stem}/{}", uuid::Uuid::from_slice(&Sha256::digest(&stem)[..16]).unwrap_or_default()))
    }

    pub fn pseudo_parameter(&self, name: &str) -> Term {
        let text = match (name, &self.account) {
            ("AWS::NoValue", _) => return Term::Absent,
            ("AWS::NotificationARNs", _) => return Term::List(Vec::new()),
            ("AWS::StackName", _) => self.stack.clone(),
            (_, None) => return Term::unknown(Unknown::UNFETCHED),
            ("AWS::AccountId", Some(account)) => account.id.clone(),
            ("AWS::Region", Some(account)) => account.region.clone(),
            ("AWS::Partition", Some(account)) => account.partition.clone(),
            ("AWS::URLSuffix", Some(account)) => account.url_suffix().to_owned(),
            _ => self.stack_id(&self.stack).unwrap_or_default(),
        };
        Term::Data(text.into())
    }
}
