//! JSON files. A YAML parser would refuse surrogate pairs, and would hold all their tokens in memory at once.

use super::problem::Problem;
use super::source::{Source, Span};
use super::syntax::{Annotations, Builder, Content, Node, Parsed, Style, quoted_length};

pub fn is_valid(text: &str) -> bool {
    serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok()
}

/// The text is known to be valid, so this has only to find where each token lies.
pub fn parse(source: &Source) -> Result<Parsed, Problem> {
    let mut builder = Builder::new(source);
    let mut at = 0;
    while let Some(byte) = source.text.as_bytes().get(at) {
        let mut end = at + 1;
        match byte {
            b'{' | b'[' => builder.open(*byte == b'{', false, at, Annotations::default())?,
            b'}' | b']' => builder.close(Some(end))?,
            b',' | b':' | b' ' | b'\t' | b'\r' | b'\n' => {}
            _ => {
                let rest = source.rest(at);
                let delimiters = [',', '}', ']', ' ', '\t', '\r', '\n'];
                let length = if *byte == b'"' { quoted_length(rest) } else { rest.find(delimiters) };
                end = length.map_or(source.text.len(), |length| at + length);
                builder.scalar(scalar(source, source.span(at, end))?, Annotations::default())?;
            }
        }
        at = end;
    }
    Ok(builder.finish())
}

fn scalar(source: &Source, span: Span) -> Result<Node, Problem> {
    let content = match source.slice(span.start()..span.end()) {
        "null" => Content::Null,
        token if token.starts_with('"') => {
            let text = serde_json::from_str::<String>(token);
            let text = text.map_err(|_| source.problem(span, "a \\u escape here is only half of a character"))?;
            Content::Scalar(text.into(), Style::Text)
        }
        token => Content::Scalar(token.into(), Style::Literal),
    };
    Ok(Node::new(content, span))
}
