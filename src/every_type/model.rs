//! Random models and edits, from a schema alone.

use fastrand::Rng;

use crate::path::Path;
use crate::schema::{Node, Schema};
use crate::value::{Json, Map, Value};

const MAX_OPTIONAL_DEPTH: usize = 5;
const MAX_DEPTH: usize = 16;

pub struct Generator<'a> {
    pub schema: &'a Schema,
    pub rng: Rng,
}

fn requires(branch: &Json, name: &str) -> bool {
    branch["required"].as_array().is_some_and(|names| names.iter().any(|required| required == name))
}

impl<'a> Generator<'a> {
    pub fn model(&mut self) -> Value {
        self.value(&self.schema.root(), &Path::root())
    }

    fn value(&mut self, node: &Node<'a>, path: &Path) -> Value {
        let (choices, types) = (node.choices(), node.types());
        let bound = |keyword| node.keyword(keyword).and_then(Json::as_f64).map(|bound| bound.clamp(-1e9, 1e9));
        if let Some(choice) = node.keyword("const").or_else(|| self.rng.choice(choices)) {
            return Value::plain(choice.clone());
        }
        let inferred = if node.property_names().is_empty() { "string" } else { "object" };
        match types.iter().find(|kind| **kind == "object").or(types.first()).copied().unwrap_or(inferred) {
            _ if path.steps().len() > MAX_DEPTH => Value::Null,
            "boolean" => Value::Bool(self.rng.bool()),
            "integer" | "number" => {
                let low = bound("minimum")
                    .or(bound("exclusiveMinimum").map(|low| low + 1.0))
                    .map_or(1, |low| low.ceil() as i64);
                let high = bound("maximum").map_or(low + 50, |high| high as i64);
                Value::Number(self.rng.i64(low.min(high)..=high.min(low + 50)).into())
            }
            "array" => {
                let length = self
                    .rng
                    .usize(1..3)
                    .max(bound("minItems").unwrap_or(0.0) as usize)
                    .min(bound("maxItems").unwrap_or(9.0) as usize);
                let mut items: Vec<_> =
                    (0..length).map(|index| self.value(&node.items(), &path.child(index))).collect();
                items.dedup();
                Value::List(items)
            }
            "object" if node.is_dictionary() || node.is_document() => Value::Map(Map::from_iter([(
                "first".to_owned(),
                self.value(&node.property("first"), &path.child("first")),
            )])),
            "object" => self.object(node, path),
            _ if self.schema.code_properties().any(|it| it.path == *path) => {
                format!("s3://code/{}", self.rng.u32(..)).into()
            }
            // Each distinct secret costs a slow hash.
            _ if self.schema.holds_secret(path) => format!("password-{}", self.rng.u8(..3)).into(),
            _ => format!("text{}x", self.rng.u32(..)).into(),
        }
    }

    fn object(&mut self, node: &Node<'a>, path: &Path) -> Value {
        let (mut required, depth) = (node.required(), path.steps().len());
        let mut names = node.property_names();
        // Of alternatives, one is taken, and what belongs only to the others is left out.
        let branches = ["oneOf", "anyOf"].into_iter().find_map(|keyword| node.keyword(keyword)?.as_array());
        let resolved = |branch: &'a Json| {
            branch["$ref"].as_str().and_then(|at| self.schema.document.pointer(&at[1..])).unwrap_or(branch)
        };
        let branches: Vec<_> = branches.into_iter().flatten().map(resolved).collect();
        if let Some(taken) = self.rng.choice(&branches) {
            let has = |branch: &Json, name: &str| branch["properties"].get(name).is_some() || requires(branch, name);
            names.retain(|name| {
                has(taken, name) || required.contains(name) || !branches.iter().any(|other| has(other, name))
            });
            required.extend(names.iter().filter(|name| requires(taken, name)));
        }
        let mut map = Map::default();
        for name in names {
            let path = path.child(name);
            let chosen = depth < MAX_OPTIONAL_DEPTH && self.rng.usize(..depth + 2) == 0;
            if (required.contains(&name) || chosen) && !self.schema.read_only.covers(&path) {
                map.insert(name.to_owned(), self.value(&node.property(name), &path));
            }
        }
        Value::Map(map)
    }

    /// Changes, adds or removes one value at any depth.
    pub fn edit(&mut self, model: &Value) -> Value {
        let mut edited = model.clone();
        let leaf = self.rng.choice(model.leaves()).map(|(path, _)| path).unwrap_or_default();
        let depth = leaf.steps().len();
        let above = leaf.prefix(self.rng.usize(depth.min(1)..=depth));
        match self.rng.u8(..4) {
            0 => drop(edited.remove(&above)),
            1 => {
                let parent = above.parent().unwrap_or_default();
                let node = self.schema.root().at(&parent);
                let step = self.rng.choice(node.property_names()).map_or_else(|| "9".to_owned(), String::from);
                edited.set(&parent.child(&step), self.value(&node.child(&step.as_str().into()), &parent.child(&step)));
            }
            _ => edited.set(&leaf, self.value(&self.schema.root().at(&leaf), &leaf)),
        }
        edited
    }

    /// Changes one scalar that is createOnly.
    pub fn violate(&mut self, model: &Value) -> Option<Value> {
        let fixed = model
            .leaves()
            .into_iter()
            .filter(|(path, leaf)| self.schema.create_only.covers(path) && leaf.text().is_some());
        let (path, old) = self.rng.choice(fixed.collect::<Vec<_>>())?;
        let new = self.value(&self.schema.root().at(&path), &path);
        let differs = new.text()?.to_lowercase() != old.text()?.to_lowercase();
        let mut edited = model.clone();
        edited.set(&path, new);
        differs.then_some(edited)
    }
}
