//! Checks a model against its schema. An unknown value passes every check.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use fancy_regex::{Regex, RegexBuilder};
use jsonschema::error::ValidationErrorKind as Kind;
use jsonschema::{ValidationError, Validator};
use serde_json::json;

use super::{Node, Schema};
use crate::path::Path;
use crate::value::{Json, Value};

/// The keywords that are kept as they are. The bundle's others are prose, or cfn-lint's and not the service's.
const KEPT: [&str; 16] = [
    "type",
    "required",
    "enum",
    "const",
    "minimum",
    "maximum",
    "exclusiveMinimum",
    "exclusiveMaximum",
    "minLength",
    "maxLength",
    "minItems",
    "maxItems",
    "uniqueItems",
    "minProperties",
    "maxProperties",
    "$ref",
];
/// A counted repetition of a Unicode class can take longer to compile than a whole run; such a pattern is skipped.
const MAX_PATTERN: usize = 256 << 10;
const MAX_CHOICES_SHOWN: usize = 25;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    /// The offending value, or the absent key.
    pub path: Path,
    pub kind: ViolationKind,
    /// A sentence that names the path. It never holds a secret.
    pub message: String,
    /// Whether the service is sure to refuse it. Many constraints are the bundled schema's alone.
    pub is_sure: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViolationKind {
    UnknownKey,
    Missing,
    WrongType,
    Constraint,
}

/// What is compiled of a schema, each part on first use.
#[derive(Debug, Default)]
pub(super) struct Compiled {
    validator: OnceLock<Option<Validator>>,
    patterns: Mutex<HashMap<String, Option<Arc<Regex>>>>,
}

/// Compiles a pattern in Java's dialect, if that can be done quickly.
pub fn java_pattern(pattern: &str) -> Option<Regex> {
    // In Java these classes are ASCII, which also keeps them small. `\<` and `\>` are no word boundaries there.
    let mut translated = String::new();
    let mut characters = pattern.chars();
    while let Some(c) = characters.next() {
        match (c, if c == '\\' { characters.next() } else { None }) {
            (_, Some('Z')) => translated.push('$'),
            (_, Some('w')) => translated.push_str("[0-9A-Za-z_]"),
            (_, Some('d')) => translated.push_str("[0-9]"),
            (_, Some(literal @ ('<' | '>'))) => translated.push(literal),
            (c, escaped) => translated.extend([c].into_iter().chain(escaped)),
        }
    }
    RegexBuilder::new(&translated).delegate_size_limit(MAX_PATTERN).backtrack_limit(100_000).build().ok()
}

/// A subschema as plain Draft 7. Patterns are left out, so that only those that a model meets are ever compiled.
fn draft7(subschema: &Json) -> Json {
    let Some(fields) = subschema.as_object() else { return subschema.as_bool().unwrap_or(true).into() };
    let each = |list: &Json| list.as_array().into_iter().flatten().map(draft7).collect::<Json>();
    let mut kept = serde_json::Map::new();
    for (keyword, content) in fields {
        let content = match (keyword.as_str(), content) {
            ("properties" | "definitions", Json::Object(named)) => {
                named.iter().map(|(name, child)| (name.clone(), draft7(child))).collect()
            }
            ("items" | "additionalProperties", _) => draft7(content),
            ("allOf" | "anyOf" | "oneOf", _) => each(content),
            (keyword, _) if KEPT.contains(&keyword) => content.clone(),
            _ => continue,
        };
        kept.insert(keyword.clone(), content);
    }
    if let Some(patterned) = fields.get("patternProperties").and_then(Json::as_object) {
        let others = fields.get("additionalProperties").filter(|others| **others != false);
        let branches: Vec<_> = patterned.values().chain(others).map(draft7).collect();
        let values = if let [only] = branches.as_slice() { only.clone() } else { json!({"anyOf": branches}) };
        kept.insert("additionalProperties".to_owned(), if branches.is_empty() { true.into() } else { values });
    }
    // Without their patterns and conditions, branches that exclude one another may both match.
    if let Some(branches) = kept.remove("oneOf") {
        let all = kept.entry("allOf").or_insert(json!([]));
        all.as_array_mut().into_iter().for_each(|all| all.push(json!({"anyOf": branches})));
    }
    kept.into()
}

fn is_pending(value: &Value) -> bool {
    match value {
        Value::Secret(secret) => secret.expose().is_none(),
        other => matches!(other, Value::Unknown(_)),
    }
}

/// Whether the service is sure to enforce a constraint. Ranges and enums are enforced, with exceptions: services take 0
/// and -1 for "none" and fold case without saying so, and an enum value with a digit is a version or a size, whose list
/// keeps growing.
fn is_enforced(constraint: &Kind, value: &Value) -> bool {
    match (constraint, value) {
        (Kind::Minimum { .. }, Value::Number(number)) => !matches!(number.as_i64(), Some(0 | -1)),
        (Kind::Maximum { .. } | Kind::Enum { .. }, Value::Number(_)) => true,
        (Kind::Enum { options }, Value::String(text)) => {
            let mut choices = options.as_array().into_iter().flatten().filter_map(Json::as_str);
            let is_word = !text.is_empty() && !text.contains(|c: char| c.is_ascii_digit());
            is_word && !choices.any(|choice| choice.eq_ignore_ascii_case(text))
        }
        _ => false,
    }
}

fn described(json_type: &str) -> &str {
    match json_type {
        "string" => "text",
        "integer" => "a whole number",
        "number" => "a number",
        "boolean" => "true or false",
        "array" => "a list",
        "object" => "a map",
        other => other,
    }
}

fn shown(value: &Value) -> String {
    match value {
        Value::List(_) => "a list".to_owned(),
        Value::Map(_) => "a map".to_owned(),
        Value::Secret(_) => "the secret that it is given".to_owned(),
        Value::String(text) if text.len() > 60 => "this text".to_owned(),
        scalar => scalar.masked().to_string(),
    }
}

fn one_of(choices: &[&Json]) -> String {
    let listed: Vec<_> = choices.iter().take(MAX_CHOICES_SHOWN).map(ToString::to_string).collect();
    format!("must be one of {}{}", listed.join(", "), if choices.len() > listed.len() { ", …" } else { "" })
}

impl Violation {
    fn new(kind: ViolationKind, path: Path, complaint: &str) -> Self {
        let message = if path.is_root() { format!("the resource {complaint}") } else { format!("{path} {complaint}") };
        Self { path, kind, message, is_sure: kind != ViolationKind::Constraint }
    }
}

impl Schema {
    pub fn violations(&self, model: &Value) -> Vec<Violation> {
        let json = model.to_json(&|leaf| leaf.expose().unwrap_or_default());
        let mut found = Vec::new();
        if let Some(validator) = self.validator().filter(|validator| !validator.is_valid(&json)) {
            validator.iter_errors(&json).for_each(|error| self.explain(&error, model, &mut found));
        }
        self.check_texts(model, &self.root(), &Path::root(), &mut found);
        found.dedup_by(|next, first| next.path == first.path && next.kind == ViolationKind::Constraint);
        found.dedup();
        found
    }

    /// `None` for a schema that is not valid itself, which leaves the checking to the service.
    fn validator(&self) -> Option<&Validator> {
        // `options().build()` is generic, and would compile the whole validator a second time, in this crate.
        let build = || jsonschema::draft7::new(&draft7(&self.document)).ok();
        self.compiled.validator.get_or_init(build).as_ref()
    }

    fn explain(&self, error: &ValidationError, model: &Value, found: &mut Vec<Violation>) {
        let path: Path = error.instance_path().as_str().parse().unwrap_or_default();
        let Some(value) = model.get(&path).filter(|value| !is_pending(value)) else { return };
        let complaint = match error.kind() {
            Kind::AdditionalProperties { unexpected } => {
                let complaint = format!("is not a property of {}", self.type_name);
                let each = unexpected.iter().map(|key| path.child(key));
                return found.extend(each.map(|path| Violation::new(ViolationKind::UnknownKey, path, &complaint)));
            }
            Kind::Required { property } => {
                let path = path.child(property.as_str().unwrap_or_default());
                return found.push(Violation::new(ViolationKind::Missing, path, "is required"));
            }
            Kind::Type { .. } => {
                let wanted: Vec<_> = self.root().at(&path).types().into_iter().map(described).collect();
                let given = if self.holds_secret(&path) { "what it is given".to_owned() } else { shown(value) };
                let complaint = format!("must be {}, not {given}", wanted.join(" or "));
                return found.push(Violation::new(ViolationKind::WrongType, path, &complaint));
            }
            // This is how an object that allows no key at all is reported.
            Kind::FalseSchema => {
                let complaint = format!("is not a property of {}", self.type_name);
                let keys = value.as_map().into_iter().flat_map(|map| map.keys()).map(|key| path.child(key));
                return found.extend(keys.map(|path| Violation::new(ViolationKind::UnknownKey, path, &complaint)));
            }
            Kind::AnyOf { context } => return self.explain_branches(context, model, &path, found),
            Kind::Enum { options } => one_of(&options.as_array().into_iter().flatten().collect::<Vec<_>>()),
            Kind::Constant { expected_value } => format!("must be {expected_value}"),
            Kind::Minimum { limit } => format!("must be at least {limit}"),
            Kind::Maximum { limit } => format!("must be at most {limit}"),
            Kind::ExclusiveMinimum { limit } => format!("must be more than {limit}"),
            Kind::ExclusiveMaximum { limit } => format!("must be less than {limit}"),
            Kind::MinLength { limit } => format!("must have at least {limit} characters"),
            Kind::MaxLength { limit } => format!("must have at most {limit} characters"),
            Kind::MinItems { limit } | Kind::MinProperties { limit } => format!("must have at least {limit} members"),
            Kind::MaxItems { limit } | Kind::MaxProperties { limit } => format!("must have at most {limit} members"),
            Kind::UniqueItems if !value.any(&is_pending) => "must not hold the same item twice".to_owned(),
            _ => return,
        };
        let is_sure = is_enforced(error.kind(), value);
        found.push(Violation { is_sure, ..Violation::new(ViolationKind::Constraint, path, &complaint) });
    }

    /// Reports the branch that comes closest. Only what no branch would accept is sure to be refused.
    fn explain_branches(
        &self,
        branches: &[Vec<ValidationError>],
        model: &Value,
        path: &Path,
        found: &mut Vec<Violation>,
    ) {
        let explain_all = |errors: &Vec<ValidationError>| {
            let mut violations = Vec::new();
            errors.iter().for_each(|error| self.explain(error, model, &mut violations));
            violations
        };
        let branches: Vec<_> = branches.iter().map(explain_all).collect();
        let distance = |branch: &&Vec<Violation>| {
            let count = |kind| branch.iter().filter(|violation| violation.kind == kind).count();
            let is_another_type = branch.iter().any(|v| v.kind == ViolationKind::WrongType && v.path == *path);
            (is_another_type, count(ViolationKind::UnknownKey), branch.len())
        };
        if branches.iter().any(Vec::is_empty) {
            return;
        }
        let Some(closest) = branches.iter().min_by_key(distance) else { return };
        if branches.len() > 1 && branches.iter().flatten().all(|violation| violation.kind == ViolationKind::Missing) {
            let keys =
                |branch: &Vec<Violation>| branch.iter().filter_map(|v| v.path.last()).collect::<Vec<_>>().join(" and ");
            let complaint = format!("needs {}", branches.iter().map(keys).collect::<Vec<_>>().join(", or "));
            return found.push(Violation::new(ViolationKind::Constraint, path.clone(), &complaint));
        }
        let is_sure = |violation: &Violation| match (violation.kind, violation.path.parent()) {
            (ViolationKind::UnknownKey, Some(parent)) => {
                let place = self.root().at(&parent);
                place.is_closed() && !place.declares(violation.path.last().unwrap_or_default())
            }
            (ViolationKind::WrongType, _) => branches.iter().all(|branch| {
                branch.iter().any(|other| other.kind != ViolationKind::Constraint && other.path.covers(&violation.path))
            }),
            _ => false,
        };
        let graded = |violation: &Violation| Violation {
            kind: if is_sure(violation) { violation.kind } else { ViolationKind::Constraint },
            is_sure: is_sure(violation),
            ..violation.clone()
        };
        found.extend(closest.iter().map(graded));
    }

    /// Checks what the Draft 7 validator is not given: patterns, and enums that ignore case.
    fn check_texts(&self, value: &Value, node: &Node, path: &Path, found: &mut Vec<Violation>) {
        if !node.is_described() {
            return;
        }
        let Some(text) = value.as_str() else {
            for (step, child) in
                value.children().into_iter().filter(|(_, child)| !matches!(child, Value::Number(_) | Value::Bool(_)))
            {
                self.check_texts(child, &node.child(&step), &path.join(step), found);
            }
            return;
        };
        let mut complain =
            |complaint: String| found.push(Violation::new(ViolationKind::Constraint, path.clone(), &complaint));
        if node.keyword("enumCaseInsensitive").is_some()
            && !node
                .choices()
                .iter()
                .any(|choice| choice.as_str().is_some_and(|choice| choice.eq_ignore_ascii_case(text)))
        {
            complain(one_of(&node.choices()));
        }
        let has_branches = node.keyword("anyOf").or(node.keyword("oneOf")).is_some();
        if !has_branches
            && let Some(pattern) = node.keyword("pattern").and_then(Json::as_str)
            && self.pattern(pattern).is_some_and(|regex| regex.is_match(text).is_ok_and(|matches| !matches))
        {
            complain(format!("must match {pattern}"));
        }
    }

    fn pattern(&self, pattern: &str) -> Option<Arc<Regex>> {
        let mut patterns = self.compiled.patterns.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = patterns.get(pattern) {
            return known.clone();
        }
        patterns.entry(pattern.to_owned()).or_insert(java_pattern(pattern).map(Arc::new)).clone()
    }
}

impl Node<'_> {
    /// An object that takes no key but those that it declares.
    pub fn is_closed(&self) -> bool {
        self.keyword("additionalProperties").is_some_and(|others| others == false) && !self.is_dictionary()
    }
}

#[cfg(test)]
mod tests {
    use super::ViolationKind::*;
    use super::*;
    use crate::schema::bundled;
    use crate::value::{Secret, Unknown};

    fn found(type_name: &str, model: &Value) -> Vec<(String, ViolationKind)> {
        bundled(type_name).violations(model).into_iter().map(|v| (v.path.to_string(), v.kind)).collect()
    }

    #[test]
    fn each_kind_of_violation_has_its_path() {
        let model = Value::yaml("{LogGroupName: 'a b', RetentionInDays: soon, Retention: 1, Tags: [{Value: x}]}");
        let mut found = found("AWS::Logs::LogGroup", &model);
        found.sort_by(|a, b| a.0.cmp(&b.0));
        found.retain(|violation| *violation != ("/RetentionInDays".to_owned(), Constraint));
        let expected = [
            ("/LogGroupName", Constraint),
            ("/Retention", UnknownKey),
            ("/RetentionInDays", WrongType),
            ("/Tags/0/Key", Missing),
        ];
        assert_eq!(found, expected.map(|(path, kind)| (path.to_owned(), kind)));
    }

    #[test]
    fn unknown_values_fit_anywhere() {
        let mut model = Value::yaml("{Tags: [{Key: a, Value: x}, {Key: a, Value: x}]}");
        for path in ["/RetentionInDays", "/LogGroupName", "/Tags/0/Key", "/Tags/1/Key"] {
            model.set(&path.parse().unwrap(), Value::Unknown(Unknown::AFTER_APPLY));
        }
        assert_eq!(found("AWS::Logs::LogGroup", &model), []);
    }

    #[test]
    fn a_secret_is_checked_and_never_quoted() {
        let mut model = Value::empty_map();
        model.set(&Path::of(["RetentionInDays"]), Value::Secret(Secret::new("canary", "a").bare(true)));
        let violations = bundled("AWS::Logs::LogGroup").violations(&model);
        assert!(violations.iter().any(|violation| violation.kind == WrongType));
        assert!(!format!("{violations:?}").contains("canary"));
        model.set(&Path::of(["RetentionInDays"]), Value::Secret(Secret::new("7", "a").bare(true)));
        assert_eq!(found("AWS::Logs::LogGroup", &model), []);
    }

    #[test]
    fn a_key_that_no_branch_declares_is_unknown() {
        let branch = |name: &str| json!({"type": "object", "additionalProperties": false, "required": [name], "properties": {name: {"type": "string"}}});
        let document = json!({"properties": {"Source": {"oneOf": [branch("Url"), branch("Bucket")]}},
                              "handlers": {"create": {}, "read": {}, "delete": {}}});
        let schema = Schema::parse("A::B::C", &document.to_string()).unwrap();
        assert_eq!(schema.violations(&Value::yaml("Source: {Bucket: b}")), []);
        let violations = schema.violations(&Value::yaml("Source: {Bucket: b, Prefix: p}"));
        assert_eq!(
            violations.iter().map(|v| (v.path.last(), v.kind)).collect::<Vec<_>>(),
            [(Some("Prefix"), UnknownKey)]
        );
        assert_eq!(schema.violations(&Value::yaml("Source: {}"))[0].message, "/Source needs Url, or Bucket");
    }

    #[test]
    fn java_patterns_keep_their_meaning() {
        let matches = |pattern, text| java_pattern(pattern).unwrap().is_match(text).unwrap();
        assert!(matches(r"\A[\w.]+\Z", "a.b") && !matches(r"\A[\w.]+\Z", "é"));
        assert!(matches(r"^\<\d\\d$", r"<1\d"));
    }
}
