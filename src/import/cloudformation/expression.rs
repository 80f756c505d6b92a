//! Reading a template's functions as they are written, with none called.

use crate::adopt::single;
use crate::path::Path;
use crate::value::Value;

pub const SUB: &str = "Fn::Sub";

/// The name and the argument of a function.
pub fn call(value: &Value) -> Option<(&str, &Value)> {
    let (name, argument) = value.as_map().filter(|map| map.len() == 1)?.first()?;
    (name == "Ref" || name.starts_with("Fn::")).then_some((name, argument))
}

pub fn reference_to(name: &str) -> Value {
    single("Ref", name.into())
}

pub fn one_or_many(value: &Value) -> &[Value] {
    value.as_list().unwrap_or(std::slice::from_ref(value))
}

pub fn below(at: &Path, rest: &Path) -> Path {
    at.steps().iter().chain(rest.steps()).cloned().collect()
}

/// Whether the scalar at `at` is the text of an `Fn::Sub`.
pub fn is_sub_text(at: &Path) -> bool {
    at.last() == Some(SUB) || (at.last_index() == Some(0) && at.parent().is_some_and(|it| it.last() == Some(SUB)))
}

/// The text of an `Fn::Sub`, cut into literal parts, each with the variable that follows it.
pub fn segments(mut text: &str) -> Vec<(&str, Option<&str>)> {
    let mut segments = Vec::new();
    while let Some((start, _)) = text.match_indices("${").find(|(at, _)| !text[at + 2..].starts_with('!'))
        && let Some((variable, rest)) = text[start + 2..].split_once('}')
    {
        segments.push((&text[..start], Some(variable.trim())));
        text = rest;
    }
    segments.push((text, None));
    segments
}

/// Makes the text of an `Fn::Sub` anew. `variable` gives `None` for one that stays.
pub fn map_segments(
    text: &str,
    mut literal: impl FnMut(&str) -> String,
    variable: impl Fn(&str) -> Option<String>,
) -> String {
    let spell = |name| variable(name).unwrap_or_else(|| format!("${{{name}}}"));
    segments(text).into_iter().map(|(text, name)| literal(text) + &name.map(spell).unwrap_or_default()).collect()
}

/// One use of a parameter or a resource.
pub struct Mention<'v> {
    /// Of the `Ref` or `Fn::GetAtt`, or of the text of the `Fn::Sub`.
    pub at: Path,
    pub name: &'v str,
    pub is_attribute: bool,
}

/// The mentions in `value`, which lies at `at`.
pub fn mentions<'v>(value: &'v Value, at: &Path) -> Vec<Mention<'v>> {
    let mention = |at: &Path, text: &'v str, is_attribute: bool| Mention {
        at: at.clone(),
        name: text.split('.').next().unwrap_or(text),
        is_attribute: is_attribute || text.contains('.'),
    };
    let mut found = Vec::new();
    if let Some((function, argument)) = call(value)
        && let Some(first) = one_or_many(argument).first().and_then(Value::as_str)
    {
        match function {
            "Ref" | "Fn::GetAtt" => found.push(mention(at, first, function != "Ref")),
            SUB => {
                let text = if argument.as_list().is_some() { at.child(SUB).child(0) } else { at.child(SUB) };
                let is_own = |name: &str| one_or_many(argument).get(1).is_some_and(|own| own.child(name).is_some());
                let variables = segments(first).into_iter().filter_map(|(_, name)| name);
                found.extend(variables.filter(|name| !is_own(name)).map(|name| mention(&text, name, false)));
            }
            _ => {}
        }
    }
    for (step, child) in value.children() {
        found.extend(mentions(child, &at.join(step)));
    }
    found
}

/// The calls in `value` that lie in no other, each with its path.
pub fn outermost_calls<'v>(value: &'v Value, at: &Path) -> Vec<(Path, &'v Value)> {
    match call(value) {
        Some(_) => vec![(at.clone(), value)],
        None => value.children().into_iter().flat_map(|(step, child)| outermost_calls(child, &at.join(step))).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_escaped_variable_and_one_of_the_subs_own_mention_nothing() {
        let value = Value::yaml("{'Fn::Sub': ['${!A} ${B} ${C.Arn} ${Own}', {Own: {'Fn::GetAtt': [D, Arn]}}]}");
        let found: Vec<_> = mentions(&value, &Path::root()).iter().map(|it| (it.name, it.is_attribute)).collect();
        assert_eq!(found, [("B", false), ("C", true), ("D", true)]);
    }
}
