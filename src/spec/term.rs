//! What an expression comes to before the schema has given its scalars their types.

use std::sync::Arc;

use super::syntax::{Content, Node, Style};
use super::text::{self, Piece};
use crate::value::{Number, Unknown, Value};

#[derive(Clone)]
pub enum Term {
    /// `AWS::NoValue`.
    Absent,
    /// An unquoted scalar, as it is spelt.
    Unquoted(Arc<str>, Style),
    /// Text whose `{{resolve:…}}` parts are not resolved yet, because a function may still be putting one together.
    Text(Vec<Piece>),
    /// A finished scalar. Whatever text it holds is never read as a reference.
    Data(Value),
    List(Vec<Term>),
    Map(Vec<(Arc<str>, Term)>),
}

impl Term {
    pub fn unknown(unknown: Unknown) -> Self {
        Self::Data(Value::Unknown(unknown))
    }

    pub fn truth(truth: Result<bool, Unknown>) -> Self {
        truth.map_or_else(Self::unknown, |truth| Self::Data(Value::Bool(truth)))
    }

    pub fn written(text: &str) -> Self {
        Self::Text(vec![Piece::Written(text.to_owned())])
    }

    /// A node as it stands, with no function called.
    pub fn literal(node: &Node) -> Self {
        match &node.content {
            Content::Null => Self::Data(Value::Null),
            Content::Unknown => Self::unknown(Unknown::UNFETCHED),
            Content::Scalar(text, style) if *style == Style::Text || text.contains("{{") => Self::written(text),
            Content::Scalar(text, style) => Self::Unquoted(Arc::clone(text), *style),
            Content::List(items) => Self::List(items.iter().map(Self::literal).collect()),
            Content::Map(entries) => {
                Self::Map(entries.iter().map(|entry| (Arc::clone(&entry.key), Self::literal(&entry.value))).collect())
            }
        }
    }

    pub fn is_absent(&self) -> bool {
        matches!(self, Self::Absent)
    }

    /// What it adds to a longer text, or `None` for a list or map.
    pub fn into_pieces(self) -> Option<Vec<Piece>> {
        match self {
            Self::Absent | Self::Data(Value::Null) => Some(Vec::new()),
            Self::Unquoted(text, _) => Some(vec![Piece::Written(text.to_string())]),
            Self::Text(pieces) => Some(pieces),
            Self::Data(value) => Some(vec![Piece::Data(value)]),
            Self::List(_) | Self::Map(_) => None,
        }
    }

    /// The value where no schema says otherwise.
    pub fn into_value(self) -> Value {
        match self {
            Self::Absent => Value::Null,
            Self::Unquoted(text, style) => as_written(&text, style),
            Self::Text(pieces) => text::concatenate(pieces),
            Self::Data(value) => value,
            Self::List(items) => {
                Value::List(items.into_iter().filter(|t| !t.is_absent()).map(Self::into_value).collect())
            }
            Self::Map(entries) => {
                let present = entries.into_iter().filter(|(_, term)| !term.is_absent());
                Value::Map(present.map(|(key, term)| (key.to_string(), term.into_value())).collect())
            }
        }
    }

    /// The value with every scalar as text, which is how CloudFormation compares and outputs them.
    pub fn into_text_value(self) -> Value {
        match self {
            Self::Unquoted(text, _) => Value::from(&*text),
            Self::Data(value) => value.text().map_or(value, Value::String),
            Self::List(items) => {
                Value::List(items.into_iter().filter(|item| !item.is_absent()).map(Self::into_text_value).collect())
            }
            other => other.into_value(),
        }
    }
}

impl From<Value> for Term {
    fn from(value: Value) -> Self {
        match value {
            Value::List(items) => Self::List(items.into_iter().map(Self::from).collect()),
            Value::Map(map) => Self::Map(map.into_iter().map(|(key, value)| (key.into(), value.into())).collect()),
            scalar => Self::Data(scalar),
        }
    }
}

/// Unquoted YAML is a number only if nothing of its spelling is lost by that: `8.10` and `007` stay text.
pub fn as_written(text: &str, style: Style) -> Value {
    match text {
        "true" | "True" | "TRUE" => Value::Bool(true),
        "false" | "False" | "FALSE" => Value::Bool(false),
        _ if !text.starts_with(|c: char| c.is_ascii_digit() || c == '-') => text.into(),
        _ => match text.parse::<Number>() {
            Ok(number) if style == Style::Literal || number.to_string() == text => Value::Number(number),
            _ => text.into(),
        },
    }
}

pub fn boolean(text: &str) -> Option<bool> {
    let is_any = |words: [&str; 3]| words.iter().any(|word| text.eq_ignore_ascii_case(word));
    if is_any(["true", "yes", "on"]) { Some(true) } else { is_any(["false", "no", "off"]).then_some(false) }
}

/// A whole number comes out as an integer, however it is spelt.
pub fn number(text: &str) -> Option<Number> {
    const MAX_EXACT: f64 = (1u64 << 53) as f64;
    let text = text.trim();
    let integer = text.parse::<i64>().map(Number::from).or_else(|_| text.parse::<u64>().map(Number::from));
    integer.ok().or_else(|| {
        let real: f64 = text.parse().ok()?;
        if real.fract() == 0.0 && real.abs() < MAX_EXACT { Some((real as i64).into()) } else { Number::from_f64(real) }
    })
}
