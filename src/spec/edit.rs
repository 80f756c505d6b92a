//! Edits to a spec that keep every other byte. Each is parsed again, and returned only if it means what was asked.

use super::Spec;
use super::layout::{Layout, Member};
use super::names::is_resource_name;
use super::problem::Problem;
use super::source::Span;
use super::syntax::{Entry, Node, is_function, is_loop};
use super::term::Term;
use super::text::{escape, is_resolvable};
use crate::path::{Path, PathStep};
use crate::value::{Map, Value};

/// Adds an entry at the end of `Resources`. Without a spec, it makes a new file.
///
/// `{Ref: X}` and `{Fn::GetAtt: X.Y}` in `entry` are references; all text in it is literal.
pub fn add_resource(spec: Option<&Spec>, name: &str, entry: &Value) -> Result<Vec<u8>, Problem> {
    let Some(spec) = spec else {
        let empty = Spec::parse("", b"").map_err(|_| Problem::error("cannot start a spec"))?;
        return add_resource(Some(&empty), name, entry);
    };
    if !is_resource_name(name) {
        let problem = Problem::error(format!("`{name}` cannot be a resource's name"));
        return Err(problem.with_help("use up to 255 letters, digits, - and _"));
    }
    if let Some(taken) = ["Resources", "Parameters"].iter().find_map(|section| spec.root.get(section)?.entry(name)) {
        return Err(spec.sources.problem(taken.at, format!("the name {name} is taken")).with_help("choose another"));
    }
    Edit { spec, subject: name.to_owned() }.make(&Path::of(["Resources", name]), Some(entry), true)
}

/// Sets or removes a literal property. An index past the end of a list appends.
pub fn set_property(spec: &Spec, resource: &str, path: &Path, value: Option<&Value>) -> Result<Vec<u8>, Problem> {
    let edit = Edit { spec, subject: format!("{resource} {path}") };
    let Some(entry) = spec.root.get("Resources").and_then(|resources| resources.entry(resource)) else {
        return Err(match spec.root.section("Resources").iter().find(|entry| is_loop(&entry.key)) {
            Some(entry) => edit.refusal(entry.at, "Fn::ForEach"),
            None => Problem::error(format!("{} has no resource named {resource}", spec.file())),
        });
    };
    let value = edit.without_default_tags(&entry.value, path, value)?;
    let steps = ["Resources", resource, "Properties"].into_iter().chain(path.steps().iter().map(PathStep::as_str));
    edit.make(&Path::of(steps), value.as_ref(), false)
}

struct Edit<'a> {
    spec: &'a Spec,
    subject: String,
}

impl<'a> Edit<'a> {
    fn refusal(&self, at: Span, origin: &str) -> Problem {
        let problem =
            self.spec.sources.problem(at, format!("{} comes from {origin}, so it is not rewritten", self.subject));
        let place = problem.place.clone().unwrap_or_default();
        problem.with_help(format!("edit it yourself at {place}"))
    }

    fn merged_refusal(&self, entry: &Entry) -> Problem {
        let is_own = self.spec.sources.file_of(entry.at) == self.spec.file();
        self.refusal(entry.at, if is_own { "a merge key" } else { "AWS::Include" })
    }

    fn make(&self, path: &Path, value: Option<&Value>, allows_ref: bool) -> Result<Vec<u8>, Problem> {
        let (spec, source) = (self.spec, self.spec.sources.root());
        if spec.assembly.is_some() {
            let message = format!("{} is not written to {}, which CDK generates", self.subject, spec.file());
            return Err(Problem::error(message).with_help("make the change in the app, and run `cdk synth`"));
        }
        let value = value.map(|value| self.writable(value, allows_ref)).transpose()?;
        let trail = self.follow(path)?;
        let reached = path.prefix(trail.len() - 1);
        let layout = Layout::of(source);
        let mut expected = literal_value(&spec.root);
        let (range, new) = match (trail.as_slice(), value) {
            ([.., parent, member], value) if reached == *path => {
                self.check_overwritable(member.node)?;
                expected.put(path, value.clone());
                value.map_or_else(|| layout.remove(*parent, *member), |value| layout.replace(*member, &value))
            }
            ([.., member], Some(value)) => {
                let missing = &path.steps()[reached.steps().len()..];
                let addition = self.nested(member.node, missing, value)?;
                match (&addition, member.node.is_null()) {
                    (_, true) => expected.set(&reached, addition.clone()),
                    (Value::List(items), _) => {
                        items.iter().for_each(|item| expected.set(&reached.child(usize::MAX), item.clone()))
                    }
                    (map, _) => map
                        .children()
                        .into_iter()
                        .for_each(|(key, value)| expected.set(&reached.join(key), value.clone())),
                }
                layout.add(*member, &addition)
            }
            _ => return Ok(spec.bytes().to_vec()),
        };
        let text = [source.slice(0..range.start), &new, source.rest(range.end)].concat();
        let bytes = source.encoding.encode(&text);
        if Spec::parse(spec.file(), &bytes).is_ok_and(|edited| literal_value(&edited.root) == expected) {
            return Ok(bytes);
        }
        Err(self.refusal(source.span(range.start, range.end), "a layout that cloudrec cannot edit safely"))
    }

    /// The root, and each written part of `path` after it.
    fn follow(&self, path: &Path) -> Result<Vec<Member<'a>>, Problem> {
        let mut member = Member { node: &self.spec.root, entry: None };
        let mut trail = vec![member];
        for step in path.steps() {
            let node = member.node;
            if let Some(origin) = indirection(node) {
                return Err(self.refusal(node.span, origin));
            }
            if node.text().is_some() {
                return Err(self.refusal(node.span, "a longer text"));
            }
            let index = step.index();
            // An item that may vanish would shift those after it.
            let may_vanish = |item: &&Node| {
                item.is_null()
                    || item.get("Fn::If").is_some()
                    || item.get("Ref").and_then(Node::text) == Some("AWS::NoValue")
            };
            if let Some((items, index)) = node.list().zip(index)
                && index < items.len()
                && let Some(item) = items.iter().take(index).find(may_vanish)
            {
                return Err(self.refusal(item.span, "a list with conditional items"));
            }
            let is_in_properties = trail.len() > 3;
            member =
                match (node.entry(step.as_str()), node.list().zip(index).and_then(|(items, index)| items.get(index))) {
                    (Some(entry), _) if entry.merged => return Err(self.merged_refusal(entry)),
                    (Some(entry), _) => Member { node: &entry.value, entry: Some(entry) },
                    (None, Some(node)) => Member { node, entry: None },
                    (None, None) => match node.entries().iter().find(|entry| is_in_properties && is_loop(&entry.key)) {
                        Some(entry) => return Err(self.refusal(entry.at, "Fn::ForEach")),
                        None => break,
                    },
                };
            if self.spec.sources.file_of(member.node.origin) != self.spec.file() {
                return Err(self.refusal(member.node.origin, "AWS::Include"));
            }
            trail.push(member);
        }
        Ok(trail)
    }

    fn check_overwritable(&self, node: &Node) -> Result<(), Problem> {
        if let Some(origin) = indirection(node) {
            return Err(self.refusal(node.span, origin));
        }
        match node.entries().iter().find(|entry| entry.merged || is_loop(&entry.key)) {
            Some(entry) if entry.merged => Err(self.merged_refusal(entry)),
            Some(entry) => Err(self.refusal(entry.at, "Fn::ForEach")),
            None => node.children().try_for_each(|child| self.check_overwritable(child)),
        }
    }

    /// What must be added to `container` for `value` to lie at `steps` below it.
    fn nested(&self, container: &Node, steps: &[PathStep], value: Value) -> Result<Value, Problem> {
        let mut nested = value;
        for (depth, step) in steps.iter().enumerate().rev() {
            let in_list = depth == 0 && container.list().is_some();
            let is_index = step.index().is_some() && (depth > 0 || container.map().is_none());
            nested = match (is_index, in_list) {
                (true, _) if depth + 1 == steps.len() => Value::List(vec![nested]),
                (false, false) => Value::Map(Map::from_iter([(step.to_string(), nested)])),
                _ => return Err(self.refusal(container.span, "a list item that is not written here")),
            };
        }
        Ok(nested)
    }

    /// `value` escaped so that the spec reads it back literally.
    fn writable(&self, value: &Value, allows_ref: bool) -> Result<Value, Problem> {
        let cannot = |reason: &str| {
            Problem::error(format!("{} cannot be written to the spec: {reason}", self.subject))
                .with_help("edit it yourself")
        };
        Ok(match value {
            Value::String(text) => escape(text).into(),
            Value::Secret(secret) if is_resolvable(secret.reference()) && allows_ref => secret.reference().into(),
            Value::Secret(_) | Value::Unknown(_) => return Err(cannot("its value is secret or not known")),
            Value::List(items) => {
                Value::List(items.iter().map(|item| self.writable(item, allows_ref)).collect::<Result<_, _>>()?)
            }
            Value::Map(_) if allows_ref && super::emit::reference(value).is_some() => value.clone(),
            Value::Map(map) => {
                let reads_as_call = |key: &&String| match key.as_str() {
                    "Ref" => map.len() == 1,
                    key => is_function(key) || is_loop(key),
                };
                if let Some(key) = map.keys().find(reads_as_call) {
                    return Err(cannot(&format!("its key `{key}` would be read as a function")));
                }
                let entries = map.iter().map(|(key, value)| Ok((key.clone(), self.writable(value, allows_ref)?)));
                Value::Map(entries.collect::<Result<_, Problem>>()?)
            }
            scalar => scalar.clone(),
        })
    }

    /// Leaves the tags that `DefaultTags` supplies out of a new value, and refuses a change to one of them.
    fn without_default_tags(&self, body: &Node, path: &Path, value: Option<&Value>) -> Result<Option<Value>, Problem> {
        let defaults = self.spec.default_tags();
        if defaults.is_empty() {
            return Ok(value.cloned());
        }
        let depth = path.steps().iter().position(|step| step.as_str().ends_with("Tags"));
        let Some(depth) = depth else { return Ok(value.cloned()) };
        let (to_tags, below) = path.steps().split_at(depth + 1);
        let own = to_tags.iter().fold(body.get("Properties"), |node, step| node?.get(step.as_str()));
        let own = own.map(literal_value).unwrap_or_default();
        let inherited: Vec<_> = defaults.iter().filter(|default| tag(&own, &default.key).is_none()).collect();
        let refuse = |default: &Entry| Err(self.refusal(default.at, "DefaultTags"));
        let Some(step) = below.first() else {
            let Some(mut tags) = value.cloned() else { return Ok(None) };
            for default in inherited {
                match tag(&tags, &default.key) {
                    Some((step, live)) if live.as_deref() == default.value.text() => {
                        drop(tags.remove(&Path::of([step])))
                    }
                    _ => return refuse(default),
                }
            }
            return Ok(Some(tags));
        };
        // Default tags follow the resource's own, in their order.
        let position = step.index().and_then(|index| index.checked_sub(own.children().len()));
        let new_key = value.and_then(|value| value.child("Key")?.as_str());
        let named = inherited.iter().find(|default| *default.key == *new_key.unwrap_or(step.as_str()));
        let at_position = if new_key.is_none() { position.and_then(|index| inherited.get(index)) } else { None };
        match named.or(at_position) {
            Some(default) => refuse(default),
            None => Ok(value.cloned()),
        }
    }
}

/// The step to the tag with this key, in either shape of tags, and its value.
fn tag(tags: &Value, key: &str) -> Option<(PathStep, Option<String>)> {
    tags.children().into_iter().find_map(|(step, tag)| match tag.child("Key") {
        Some(name) => (name.text()? == key).then(|| (step, tag.child("Value").and_then(Value::text))),
        None => (step.as_str() == key).then(|| (step, tag.text())),
    })
}

/// The construct that makes a node's value differ from its text, if any: a function, an alias or a dynamic reference.
fn indirection(node: &Node) -> Option<&str> {
    let is_dynamic = node.text().is_some_and(|text| text.contains("{{resolve:"));
    (node.call().map(|(function, _)| function))
        .or(node.shared.then_some("an anchor or alias"))
        .or(is_dynamic.then_some("a dynamic reference"))
}

fn literal_value(node: &Node) -> Value {
    Term::literal(node).into_value()
}
