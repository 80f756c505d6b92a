//! The values that pass between a nested stack and its parent: parameters, outputs, exports and tags.
//!
//! Each is evaluated where it is written, when it is used. So a resource refers straight to the one that its value
//! comes from, and the gate and the cascade need not know of nesting.

use indexmap::IndexSet;

use super::Lookup;
use super::evaluator::{Crossing, Evaluator};
use super::names::suggestion;
use super::parameters::Parameter;
use super::scope::{Child, Mode, Output, ROOT, Scope, ScopeId};
use super::source::Span;
use super::syntax::{MAX_LEVELS, Node};
use super::term::Term;
use super::text::{Piece, concatenate};
use crate::path::Path;
use crate::value::{Unknown, Until, Value};

/// A value as the text of a parameter, in which lists travel with commas. `None` for a map.
pub fn parameter_text(value: Value) -> Option<Value> {
    let is_scalar = |item: &Value| item.as_list().is_none() && item.as_map().is_none();
    let items = if let Value::List(items) = value { items } else { vec![value] };
    if !items.iter().all(is_scalar) {
        return None;
    }
    let pieces = items.into_iter().flat_map(|item| [Value::from(","), item]).skip(1);
    Some(concatenate(pieces.map(Piece::Data).collect()))
}

impl<'a> Evaluator<'a> {
    /// The value of an expression of another scope.
    fn cross(&mut self, to: ScopeId, node: &'a Node, mode: Mode, span: Span) -> Value {
        let key = Crossing { scope: to, node: std::ptr::from_ref(node), mode, is_reachable: self.is_reachable() };
        if !self.crossed.contains_key(&key) {
            if self.depth > MAX_LEVELS {
                let message = format!("this value passes through more than {MAX_LEVELS} functions and nested stacks");
                return self.error(span, &message, "pass it on more directly").into_value();
            }
            let outer = (self.scope, self.mode, self.forbids_resources, self.in_condition, self.checks_all_branches);
            (self.scope, self.mode) = (&self.scopes[to], mode);
            (self.forbids_resources, self.in_condition, self.checks_all_branches) = (false, false, false);
            // What the expression waits for, its own stack has waited for.
            let (first, awaited) = (self.references.len(), std::mem::take(&mut self.awaited));
            let value = self.operand(node);
            (self.scope, self.mode, self.forbids_resources, self.in_condition, self.checks_all_branches) = outer;
            self.awaited = awaited;
            let sources: IndexSet<_> = self.references.drain(first..).map(|(_, source)| source).collect();
            self.crossed.insert(key, (value, sources));
        }
        let (value, sources) = self.crossed[&key].clone();
        sources.into_iter().for_each(|source| self.note_reference(source));
        value
    }

    /// `Ref` of a parameter that the parent or another stack computes. `None` for any other.
    pub fn argument_of(&mut self, parameter: &Parameter, span: Span) -> Option<Term> {
        let (scope, first) = (self.scope, self.references.len());
        let value = match (&parameter.link, &scope.nesting) {
            (Some(link), _) => self.look_up(link.clone()),
            (None, Some(nesting)) => {
                self.cross(nesting.parent, nesting.arguments.get(&parameter.name)?, self.mode, span)
            }
            (None, None) => return None,
        };
        // Another stack's resource may exist already.
        let is_awaited = value.unknown().is_some_and(|unknown| unknown.until != Until::Fetched);
        if let (Some((_, source)), true) = (self.references.get(first), self.forbids_resources && !self.in_condition) {
            let message = format!("the parameter {} comes from the resource {source}", parameter.name);
            if source.stack() == scope.address.stack() {
                return Some(self.error(
                    span,
                    &message,
                    "this is decided before any resource exists: pass a plain value",
                ));
            }
            if is_awaited {
                let help = format!("this is decided before the apply: first apply with --stack {}", source.stack());
                return Some(self.error(span, &message, help));
            }
        }
        let value = match parameter_text(value) {
            Some(Value::String(name)) if parameter.is_stored => self.look_up(Lookup::Parameter { name, secure: false }),
            Some(unknown @ Value::Unknown(_)) if parameter.is_stored => {
                self.note_lookup(Lookup::Parameter { name: Lookup::ANY.to_owned(), secure: false });
                unknown
            }
            Some(text) if !parameter.is_stored => text,
            _ => {
                let message = format!("the parameter {} was given a map, or a secret as a name", parameter.name);
                return Some(self.invalid_value(span, &message, "pass it text"));
            }
        };
        Some(parameter.term_of(value))
    }

    /// The nested stack that `name` stands for, if one may be used here.
    pub fn child(&self, name: &str) -> Option<Child> {
        self.scope.targets.get(name)?.child.filter(|_| !self.forbids_resources)
    }

    /// As in CloudFormation, whatever uses a nested stack waits for all of it.
    fn await_child(&mut self, name: &str, child: Child, span: Span) -> Option<&'a Scope> {
        let scopes = self.scopes;
        match child {
            _ if !self.exists(name, span) => None,
            Child::Bound(id) => {
                if self.mode != Mode::Disabled {
                    self.awaited.insert(id);
                }
                scopes.get(id)
            }
            Child::Pending if self.mode != Mode::Disabled => {
                let message = format!("the nested stack {name} is needed before it has been read");
                self.error(span, &message, format!("add `DependsOn: {name}`, unless {name} depends on this entry"));
                None
            }
            _ => None,
        }
    }

    pub fn child_id(&mut self, name: &str, child: Child, span: Span) -> Term {
        self.await_child(name, child, span);
        let id = self.scope.stack_id(&self.scope.child_name(name));
        id.map_or(Term::unknown(Unknown::UNFETCHED), |id| Term::Data(id.into()))
    }

    pub fn child_output(&mut self, name: &str, child: Child, attribute: &str, span: Span) -> Term {
        let Some(wanted) = attribute.strip_prefix("Outputs.") else {
            let message = format!("the nested stack {name} has no attribute `{attribute}`");
            return self.error(span, &message, format!("for an output, write !GetAtt {name}.Outputs.{attribute}"));
        };
        let Some(scope) = self.await_child(name, child, span) else { return Term::unknown(Unknown::UNFETCHED) };
        match scope.outputs.get(wanted) {
            Some(output) if output.mode != Mode::Disabled => self.output_of(scope, output, span),
            Some(_) => {
                let message = format!("the output {wanted} of {name} does not exist, because its condition is false");
                self.invalid_value(span, &message, "use it under !If, with the same condition")
            }
            None if scope.is_complete && scope.has_all_outputs => {
                let help = suggestion(wanted, scope.outputs.keys().map(String::as_str));
                self.error(span, &format!("{name} ({}) has no output `{wanted}`", scope.spec.file()), help)
            }
            None => Term::unknown(Unknown::UNFETCHED),
        }
    }

    fn output_of(&mut self, scope: &'a Scope, output: &'a Output, span: Span) -> Term {
        self.cross(scope.id, &output.value, self.mode.max(output.mode), span).into()
    }

    /// `Fn::ImportValue` of what a nested stack of this spec exports.
    pub fn nested_export(&mut self, name: &str, span: Span) -> Option<Term> {
        let scopes = self.scopes;
        let (scope, output) =
            scopes[ROOT + 1..].iter().find_map(|it| Some((it, it.outputs.get(it.exports.get(name)?)?)))?;
        if self.mode != Mode::Disabled {
            self.awaited.insert(scope.id);
        }
        Some(self.output_of(scope, output, span))
    }

    /// The tags that a resource gets from the templates and nested stacks above it, the nearest first.
    pub fn inherited_tags(&mut self, at: &Path, span: Span) -> Vec<(String, Value)> {
        let (mut tags, first) = (Vec::new(), self.references.len());
        let (own, scopes) = (self.scope, self.scopes);
        for scope in own.lineage(scopes) {
            tags.extend(scope.default_tags.iter().cloned());
            if let Some(nesting) = &scope.nesting
                && let Some(node) = &nesting.tags
            {
                tags.extend(tag_pairs(&self.cross(nesting.parent, node, self.mode, span)).unwrap_or_default());
            }
        }
        self.references[first..].iter_mut().for_each(|(path, _)| path.clone_from(at));
        tags
    }

    /// A look-up as this template means it. The error says why it may not be made.
    pub fn localise(&self, lookup: &mut Lookup, span: Span) -> Result<(), &'static str> {
        let spec = &self.scope.spec;
        match lookup {
            Lookup::File(_) | Lookup::Env(_) if spec.is_remote_at(span) => {
                return Err("a template in S3 cannot read this machine's files or variables: pass it a parameter");
            }
            Lookup::Kubernetes { .. } if spec.is_remote_at(span) => {
                return Err("a template in S3 cannot read this machine's cluster: pass it a parameter");
            }
            Lookup::File(path) if self.scope.id != ROOT || !span.is_in_file_of(spec.root.span) => {
                *path = spec.files.key_from(spec.sources.file_of(span), path);
            }
            _ => {}
        }
        Ok(())
    }
}

/// A nested stack's `Tags`, as a list of `Key` and `Value` or as a map. `None` if they are neither.
pub fn tag_pairs(tags: &Value) -> Option<Vec<(String, Value)>> {
    let pair = |key: String, value: &Value| match value {
        Value::List(_) | Value::Map(_) | Value::Null => None,
        scalar => Some((key, scalar.text().map_or_else(|| scalar.clone(), Value::String))),
    };
    let is_known = |tag: &&Value| !matches!(tag.child("Key").unwrap_or(tag), Value::Unknown(_) | Value::Null);
    match tags {
        Value::List(list) => {
            list.iter().filter(is_known).map(|tag| pair(tag.child("Key")?.text()?, tag.child("Value")?)).collect()
        }
        Value::Map(map) => map.iter().map(|(key, value)| pair(key.clone(), value)).collect(),
        Value::Null | Value::Unknown(_) => Some(Vec::new()),
        _ => None,
    }
}
