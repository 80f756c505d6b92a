//! Writes a whole new spec, as YAML.

use super::emit::{block_lines, indented};
use super::problem::escaped;
use super::syntax::{is_function, is_loop};
use crate::value::{Map, Value};

const INDENT: &str = "  ";

/// A parameter or a resource, with the comment lines above it.
pub struct Declaration {
    pub comments: Vec<String>,
    pub name: String,
    pub body: Value,
}

/// Whether some map in a value that is meant literally would be read as a function.
pub fn reads_as_call(value: &Value) -> bool {
    let is_call =
        |map: &Map| map.keys().any(|key| (key == "Ref" && map.len() == 1) || is_function(key) || is_loop(key));
    value.as_map().is_some_and(is_call) || value.children().into_iter().any(|(_, child)| reads_as_call(child))
}

fn comment(text: &str) -> String {
    format!("# {}", escaped(text).replace(['\u{2028}', '\u{2029}'], " "))
}

/// An empty section is left out.
pub fn write_spec(heading: &[String], sections: &[(&str, &[Declaration])]) -> String {
    let mut lines: Vec<_> = heading.iter().map(|line| comment(line)).collect();
    for (section, declarations) in sections.iter().filter(|(_, declarations)| !declarations.is_empty()) {
        lines.extend([String::new(), format!("{section}:")]);
        for (index, Declaration { comments, name, body }) in declarations.iter().enumerate() {
            lines.extend((index > 0).then(String::new));
            let named = Value::Map(Map::from_iter([(name.clone(), body.clone())]));
            let own = comments.iter().map(|line| comment(line)).chain(block_lines(&named, INDENT));
            lines.extend(own.map(|line| indented(INDENT, &line)));
        }
    }
    lines.join("\n") + "\n"
}
