//! A cursor into a schema, which sees through `$ref` and the combinators.

use crate::path::{Path, PathStep, Pattern, PatternStep};
use crate::value::Json;

/// The limit on nested `$ref`s and combinators. It stops a schema that refers to itself.
const MAX_HOPS: usize = 8;

/// What the schema says about one place in a model. Below a free-form value it says nothing.
#[derive(Clone, Debug)]
pub struct Node<'a> {
    document: &'a Json,
    /// Every subschema that may apply here.
    parts: Vec<&'a Json>,
}

impl<'a> Node<'a> {
    pub(super) fn root(document: &'a Json) -> Self {
        Self::of(document, [document])
    }

    fn of(document: &'a Json, subschemas: impl IntoIterator<Item = &'a Json>) -> Self {
        let mut node = Self { document, parts: Vec::new() };
        subschemas.into_iter().for_each(|subschema| node.gather(subschema, 0));
        node
    }

    fn gather(&mut self, subschema: &'a Json, hops: usize) {
        if hops >= MAX_HOPS {
            return;
        }
        let Some(fields) = subschema.as_object() else { return };
        self.parts.push(subschema);
        for (keyword, content) in fields {
            match (keyword.as_str(), content) {
                ("$ref", Json::String(target)) => {
                    // `pointer` unescapes each step, which the usual target does not need.
                    let definition =
                        target.strip_prefix("#/definitions/").and_then(|it| self.document["definitions"].get(it));
                    if let Some(target) = definition.or_else(|| self.document.pointer(target.split_once('#')?.1)) {
                        self.gather(target, hops + 1);
                    }
                }
                ("allOf" | "anyOf" | "oneOf", Json::Array(branches)) => {
                    branches.iter().for_each(|branch| self.gather(branch, hops + 1));
                }
                _ => {}
            }
        }
    }

    fn all(&self, keyword: &'static str) -> impl Iterator<Item = &'a Json> + '_ {
        // A subschema has so few keywords that comparing them is quicker than hashing one.
        self.parts.iter().filter_map(move |part| Some(part.as_object()?.iter().find(|(name, _)| *name == keyword)?.1))
    }

    pub fn keyword(&self, keyword: &'static str) -> Option<&'a Json> {
        self.all(keyword).next()
    }

    /// Whether the schema describes this place at all.
    pub fn is_described(&self) -> bool {
        !self.parts.is_empty()
    }

    /// The JSON types allowed here. Empty means any.
    pub fn types(&self) -> Vec<&'a str> {
        let mut types = Vec::new();
        for listed in self.all("type") {
            let names = listed.as_array().map_or(std::slice::from_ref(listed), Vec::as_slice);
            for name in names.iter().filter_map(Json::as_str) {
                if !types.contains(&name) {
                    types.push(name);
                }
            }
        }
        types
    }

    pub fn allows(&self, json_type: &str) -> bool {
        self.types().contains(&json_type)
    }

    /// The names of an object's declared properties.
    pub fn property_names(&self) -> Vec<&'a str> {
        let all = self.all("properties").filter_map(Json::as_object).flat_map(|fields| fields.keys());
        all.map(String::as_str).collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }

    pub fn declares(&self, name: &str) -> bool {
        self.all("properties").any(|fields| fields.get(name).is_some())
    }

    /// The properties that are required whichever branch of a combinator applies.
    pub fn required(&self) -> Vec<&'a str> {
        let mut names = Vec::new();
        for part in &self.parts {
            names.extend(part.get("required").and_then(Json::as_array).into_iter().flatten().filter_map(Json::as_str));
            if part.get("$ref").is_none() {
                break;
            }
        }
        names
    }

    /// The values of an enum. Empty where there is none.
    pub fn choices(&self) -> Vec<&'a Json> {
        self.all("enum").chain(self.all("enumCaseInsensitive")).filter_map(Json::as_array).flatten().collect()
    }

    /// An object whose keys the user chooses, such as a map of tags.
    pub fn is_dictionary(&self) -> bool {
        self.keyword("patternProperties").is_some() || self.all("additionalProperties").any(Json::is_object)
    }

    /// Equal for two nodes of one schema that take their properties from the same definitions.
    pub fn identity(&self) -> Vec<*const Json> {
        self.all("properties").map(std::ptr::from_ref).collect()
    }

    /// An object of which the schema says nothing more, such as a policy. It may also be given as JSON text.
    pub fn is_document(&self) -> bool {
        let closed = self.all("additionalProperties").any(|allowed| allowed == false);
        self.allows("object") && !closed && !self.is_dictionary() && self.property_names().is_empty()
    }

    pub fn property(&self, name: &str) -> Self {
        let declared = Self::of(self.document, self.all("properties").filter_map(|fields| fields.get(name)));
        if declared.is_described() { declared } else { self.additional_properties() }
    }

    /// The values under keys that the schema does not declare.
    fn additional_properties(&self) -> Self {
        let patterned = self.all("patternProperties").filter_map(Json::as_object).flat_map(|fields| fields.values());
        Self::of(self.document, patterned.chain(self.all("additionalProperties")))
    }

    pub fn items(&self) -> Self {
        Self::of(self.document, self.all("items"))
    }

    /// The node that `step` leads to. An index leads to a list's items, or else to the key of that spelling.
    pub fn child(&self, step: &PathStep) -> Self {
        if !step.is_name() && self.keyword("items").is_some() { self.items() } else { self.property(step.as_str()) }
    }

    /// The node that a pattern's step leads to. The wildcard leads to a list's items or a dictionary's values.
    pub fn child_matching(&self, step: &PatternStep) -> Self {
        match step {
            PatternStep::Exact(step) => self.child(step),
            PatternStep::Wildcard if self.keyword("items").is_some() => self.items(),
            PatternStep::Wildcard => self.additional_properties(),
        }
    }

    pub fn at(&self, path: &Path) -> Self {
        path.steps().iter().fold(self.clone(), |node, step| node.child(step))
    }

    pub fn at_pattern(&self, pattern: &Pattern) -> Self {
        pattern.steps().iter().fold(self.clone(), |node, step| node.child_matching(step))
    }
}
