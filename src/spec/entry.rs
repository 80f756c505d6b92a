//! A resource's entry: its type, its condition and its other attributes, all but its properties.

use std::sync::Arc;

use super::document::{check_metadata, own_metadata};
use super::evaluator::Evaluator;
use super::local_code::LocalCode;
use super::names::{check_keys, is_resource_name, suggestion};
use super::placement::{RESOURCE_SETTINGS, warn_of_misplaced_settings};
use super::scope::{Child, Mode, ROOT, ScopeId, Target};
use super::source::Span;
use super::syntax::{Entry, Node};
use super::term::boolean;
use super::{NESTED_STACK, Policy, refusals};
use crate::address::Address;
use crate::path::{Pattern, Patterns};
use crate::schema::{Registry, Schema};
use crate::value::{S3Object, Value};

const ATTRIBUTES: [&str; 12] = [
    "Type",
    "Properties",
    "DependsOn",
    "Condition",
    "DeletionPolicy",
    "UpdateReplacePolicy",
    "Metadata",
    "UpdatePolicy",
    "CreationPolicy",
    "Description",
    "Connectors",
    "Version",
];

#[derive(Clone)]
pub struct Resource {
    pub name: Address,
    pub schema: Arc<Schema>,
    /// By `DependsOn`, by references in the branches that are taken, and by what its look-ups read.
    pub depends_on: Vec<Address>,
    pub deletion_policy: Policy,
    pub replace_policy: Policy,
    pub protect: bool,
    /// Standing consent to its replacement.
    pub allows_replace: bool,
    pub ignore: Patterns,
    /// Undeclared values that an update leaves out of the model.
    pub omit: Patterns,
    pub moved_from: Option<Address>,
    /// Its condition cannot be decided with these inputs.
    pub undecided: bool,
    /// The properties that name a local path. Each is unknown until `point_to` has given it its object.
    pub local_code: Vec<LocalCode>,
    pub(super) scope: ScopeId,
    pub(super) at: Span,
    pub(super) properties: Node,
}

impl Resource {
    pub fn point_to(&mut self, code: &LocalCode, object: &S3Object) {
        code.point_to(object, &mut self.properties);
    }
}

impl std::fmt::Debug for Resource {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Resource({}: {})", self.name, self.schema.type_name)
    }
}

impl Evaluator<'_> {
    /// Checks a resource's attributes. Returns what references to it need to know, and whether its condition is
    /// undecided.
    pub fn declare(&mut self, entry: &Entry, registry: &Registry) -> (Target, bool) {
        let Entry { key: name, value: body, at, .. } = entry;
        let sources = &self.scope.spec.sources;
        if &**name == "Fn::Transform" {
            self.problems.push(refusals::feature(name).at(sources, *at));
            return (Target { schema: None, child: None, excluded_by: None, is_qualified: false }, false);
        }
        if !is_resource_name(name) {
            self.error(*at, "this cannot be a resource's name", "use up to 255 letters, digits, - and _");
        }
        if self.scope.parameters.contains_key(&**name) {
            self.error(*at, "a parameter has the same name", "rename one of the two");
        }
        let condition = body.get("Condition");
        let truth = condition.map_or(Ok(true), |condition| self.named_condition(condition));
        let own_mode = truth.map_or(Mode::Undecided, |holds| if holds { Mode::Live } else { Mode::Disabled });
        self.mode = self.mode.max(own_mode);
        self.check_attributes(entry);
        let excluded_by = match (condition, truth) {
            (Some(node), Ok(false)) => self.name(node, "a condition"),
            _ => None,
        };
        let child = (body.get("Type").and_then(Node::text) == Some(NESTED_STACK)).then_some(Child::Pending);
        let schema = if child.is_some() { None } else { self.schema(entry, registry) };
        let qualifier = schema.as_ref().and_then(|schema| schema.reference_qualifier());
        let is_qualified = qualifier.is_some_and(|qualifier| body.any(&|node| node.get(&qualifier.property).is_some()));
        (Target { schema, child, excluded_by, is_qualified }, truth.is_err())
    }

    fn check_attributes(&mut self, Entry { key: name, value: body, .. }: &Entry) {
        let sources = &self.scope.spec.sources;
        let init = body.get("Metadata").and_then(|metadata| metadata.entry("AWS::CloudFormation::Init"));
        for refused in [body.entry("CreationPolicy"), body.entry("Connectors"), init].into_iter().flatten() {
            self.refuse(refusals::feature(&refused.key).of(name), refused.at);
        }
        // What expands such an entry gives it keys of its own.
        if !refusals::is_sam(body) && body.get("Type").is_none_or(|kind| kind.text().is_some()) {
            check_keys(sources, body, &format!("resource {name}"), &ATTRIBUTES, self.problems);
        }
        check_metadata(sources, body, self.problems);
        warn_of_misplaced_settings(sources, body, self.problems);
        if let Some(policy) = body.entry("UpdatePolicy").filter(|_| self.mode != Mode::Disabled) {
            let problem =
                sources.problem(policy.at, format!("{name}: UpdatePolicy has no effect outside CloudFormation"));
            self.problems
                .push(problem.with_help("an update changes the resource itself, and rolls nothing").into_warning());
        }
    }

    fn schema(&mut self, entry: &Entry, registry: &Registry) -> Option<Arc<Schema>> {
        if let Some([directive]) = entry.value.get("Type").and_then(Node::map)
            && let Some(refusal) = refusals::rain_directive(&directive.key)
        {
            self.refuse(refusal.of(&entry.key), directive.at);
            return None;
        }
        let Some((type_name, span)) = entry.value.get("Type").and_then(|node| Some((node.text()?, node.span))) else {
            self.error(entry.at, "a resource needs a Type", "add a line such as `Type: AWS::S3::Bucket`");
            return None;
        };
        let refusal = match (refusals::service_type(type_name), registry.get(type_name)) {
            (None, Some(schema)) => return Some(schema),
            (Some(refusal), _) => refusal,
            // A misspelt type is a mistake under any condition, and its entry may hold a Protect or a Retain.
            (None, None) if refusals::is_misspelt(type_name, registry) => {
                let refusal = refusals::missing_type(type_name, registry).of(&entry.key);
                self.problems.push(refusal.at(&self.scope.spec.sources, span));
                return None;
            }
            (None, None) => refusals::missing_type(type_name, registry),
        };
        self.refuse(refusal.of(&entry.key), span);
        None
    }

    pub fn resource(&mut self, entry: &Entry, schema: &Arc<Schema>, undecided: bool) -> Resource {
        let body = &entry.value;
        let own = own_metadata(body).cloned().unwrap_or_default();
        let owner = "a resource's Metadata.cloudrec";
        check_keys(&self.scope.spec.sources, &own, owner, &RESOURCE_SETTINGS, self.problems);
        let each = |owner: &'_ Node, key| owner.get(key).map(Node::one_or_many).unwrap_or_default().to_vec();
        let (sources, mut properties) = (&self.scope.spec.sources, body.get("Properties").cloned().unwrap_or_default());
        let local_code =
            LocalCode::extract(sources, &self.scope.spec.files, self.subject, schema, &mut properties, self.problems);
        Resource {
            name: self.scope.address.child(&entry.key),
            schema: Arc::clone(schema),
            depends_on: each(body, "DependsOn").iter().filter_map(|node| self.dependency(node)).flatten().collect(),
            deletion_policy: self.policy(body, "DeletionPolicy"),
            replace_policy: self.policy(body, "UpdateReplacePolicy"),
            protect: own.get("Protect").is_some_and(|node| self.flag("Protect", node).unwrap_or(true)),
            allows_replace: match own.get("AllowReplace") {
                Some(node) => self.flag("AllowReplace", node) == Some(true),
                None => self.scopes[ROOT].spec.settings().allow_replace.contains(&schema.type_name),
            },
            ignore: each(&own, "Ignore").iter().filter_map(|node| self.pattern("Ignore", node, schema)).collect(),
            omit: each(&own, "Omit").iter().filter_map(|node| self.pattern("Omit", node, schema)).collect(),
            moved_from: own.get("MovedFrom").and_then(|node| self.moved_from(node)),
            undecided,
            scope: self.scope.id,
            local_code,
            at: entry.at,
            properties,
        }
    }

    /// The resources to wait for, which for a nested stack are several.
    fn dependency(&mut self, node: &Node) -> Option<Vec<Address>> {
        let name = self.name(node, "a resource")?;
        let targets = &self.scope.targets;
        let is_ignored =
            || self.scope.spec.root.get("Resources").and_then(|all| all.get(&name)).is_some_and(refusals::is_ignored);
        if !targets.contains_key(&*name) && self.scope.is_complete && !is_ignored() {
            let help = suggestion(&name, targets.keys().map(|name| &**name));
            self.error(node.span, &format!("DependsOn names `{name}`, which is not a resource"), help);
        }
        let target = targets.get(&*name).filter(|target| target.excluded_by.is_none())?;
        match target.child {
            Some(Child::Bound(id)) => Some(self.scopes[id].last_resources.clone()),
            _ => target.schema.as_ref().map(|_| vec![self.scope.address.child(&name)]),
        }
    }

    /// Reads a deletion policy. One that is not known yet counts as `Retain`, which loses nothing.
    fn policy(&mut self, body: &Node, key: &str) -> Policy {
        let Some(node) = body.get(key) else { return Policy::default() };
        let value = self.operand(node);
        match value.as_str() {
            Some("Delete") => Policy::Delete,
            Some("Snapshot") => Policy::Snapshot,
            Some("Retain" | "RetainExceptOnCreate") => Policy::Retain,
            None if value == Value::Null => Policy::default(),
            None if value.unknown().is_some() => Policy::Retain,
            other => {
                let help =
                    suggestion(other.unwrap_or_default(), ["Delete", "Retain", "Snapshot", "RetainExceptOnCreate"]);
                self.error(node.span, &format!("this is not a {key}"), help);
                Policy::Retain
            }
        }
    }

    /// `None` if it is not known.
    fn flag(&mut self, setting: &str, node: &Node) -> Option<bool> {
        let value = self.operand(node);
        let flag = if value == Value::Null { Some(false) } else { value.as_str().and_then(boolean) };
        if flag.is_none() && value.unknown().is_none() {
            self.error(node.span, &format!("{setting} takes true or false"), format!("write `{setting}: true`"));
        }
        flag
    }

    fn pattern(&mut self, setting: &str, node: &Node, schema: &Schema) -> Option<Pattern> {
        let text = self.name(node, "a property")?;
        let Some(pattern) = text.parse::<Pattern>().ok().filter(|pattern| !pattern.steps().is_empty()) else {
            let help = format!("write it as a JSON pointer: /{}", text.replace('.', "/"));
            self.error(node.span, &format!("{setting} takes property paths"), help);
            return None;
        };
        let mut place = schema.root();
        for step in pattern.steps() {
            let child = place.child_matching(step);
            if let Some(step) = step.exact()
                && !child.is_described()
                && (place.is_closed() || place.types() == ["array"])
            {
                let help = match place.property_names() {
                    names if names.is_empty() => "step into a list with an index or *".to_owned(),
                    names => suggestion(step.as_str(), names),
                };
                self.error(node.span, &format!("{setting} names {pattern}, which {} lacks", schema.type_name), help);
                return None;
            }
            place = child;
        }
        Some(pattern)
    }

    /// The old name is relative to the template, and each `../` leads to the one above it.
    fn moved_from(&mut self, node: &Node) -> Option<Address> {
        let name = self.name(node, "the entry that this one was")?;
        if name.contains(':') && self.scope.address.stack().is_empty() {
            self.error(node.span, "MovedFrom names another stack", "that takes a project: pass --env");
        }
        if name.contains(':') {
            return Some(name.into());
        }
        if self.scope.targets.get(&*name).is_some_and(|target| target.excluded_by.is_none() && target.child.is_none()) {
            let message = format!("MovedFrom names {name}, which is still in the spec");
            self.error(node.span, &message, "finish the move in one apply before using the old name again");
        }
        let (mut base, mut rest) = (self.scope.address.clone(), name.as_str());
        while let Some(after) = rest.strip_prefix("../") {
            if base.is_root() {
                self.error(node.span, "MovedFrom leads out of the root template", "remove a `../`");
                return None;
            }
            (base, rest) = (base.parent(), after);
        }
        Some(base.child(rest))
    }
}
