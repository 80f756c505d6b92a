//! One resource's properties, written out for a plain template.

use std::collections::HashSet;

use base64::Engine;

use super::references::{Markers, Piece, call, expression};
use super::secrets::Parameters;
use crate::path::Path;
use crate::record::Record;
use crate::spec::Resource;
use crate::value::{Map, Secret, Value};

/// The reference of a value that is secret only because of where it is written.
const LITERAL: &str = "{{secret:literal}}";

pub struct Writer<'a> {
    pub resource: &'a Resource,
    pub record: &'a Record,
    pub markers: &'a Markers<'a>,
    /// The properties with markers in them.
    pub marked: &'a Value,
    pub parameters: &'a mut Parameters,
    /// The logical ids and parameters that have been referred to.
    pub used: HashSet<String>,
    pub dynamic_references: usize,
}

fn decoded(text: &str) -> Option<String> {
    String::from_utf8(base64::engine::general_purpose::STANDARD.decode(text).ok()?).ok()
}

impl Writer<'_> {
    /// The error says why CloudFormation cannot be given this value.
    pub fn write(&mut self, path: &Path, real: &Value) -> Result<Value, String> {
        let marked = self.marked.get(path);
        if let Some(piece) = marked.and_then(|marked| self.markers.whole(marked, real)) {
            return self.text(path, &[piece]);
        }
        match real {
            Value::Map(map) => {
                let entries = map.iter().map(|(key, value)| Ok((key.clone(), self.write(&path.child(key), value)?)));
                entries.collect::<Result<Map, _>>().map(Value::Map)
            }
            Value::List(items) => {
                let items = items.iter().enumerate().map(|(index, item)| self.write(&path.child(index), item));
                items.collect::<Result<_, _>>().map(Value::List)
            }
            Value::String(text) => self.string(path, text, marked.and_then(Value::as_str)),
            Value::Secret(secret) => self.secret(path, secret, marked),
            // A NoEcho parameter that this run was not given, for one. State has its reference.
            Value::Unknown(unknown) => {
                let Record { applied, assumed, baseline, .. } = self.record;
                let read = baseline.as_ref().filter(|_| !unknown.sensitive);
                let mut stored = [applied, assumed].into_iter().chain(read).filter_map(|model| model.get(path));
                match stored.find(|value| value.unknown().is_none()) {
                    Some(value) if value.is_sensitive() || !unknown.sensitive => self.write(path, value),
                    _ if unknown.sensitive => self.secret(path, &Secret::new("", ""), None),
                    _ => Err(format!("state does not have the value of {path}; apply first")),
                }
            }
            Value::Null => Err(format!("{path} is null, which no CloudFormation template can hold")),
            Value::Bool(_) | Value::Number(_) => Ok(real.clone()),
        }
    }

    fn text(&mut self, path: &Path, pieces: &[Piece]) -> Result<Value, String> {
        if pieces.iter().any(|piece| matches!(piece, Piece::Text(text) if text.contains("{{resolve:"))) {
            return Err(format!("{path} holds text that CloudFormation would read as a dynamic reference"));
        }
        self.dynamic_references += pieces.iter().filter(|piece| matches!(piece, Piece::Dynamic(_))).count();
        Ok(expression(pieces, &mut self.used))
    }

    fn string(&mut self, path: &Path, real: &str, marked: Option<&str>) -> Result<Value, String> {
        let restored = |real: &str, marked: Option<&str>| self.markers.pieces(marked?, real);
        // Other text may be valid Base64 by chance. Encoding it again would give the same, but would puzzle a reader.
        let script = decoded(real).filter(|script| script.trim_end().contains('\n') || marked != Some(real));
        if let Some(inside) = script.and_then(|script| restored(&script, marked.and_then(decoded).as_deref())) {
            return Ok(call("Fn::Base64", self.text(path, &inside)?));
        }
        let pieces = restored(real, marked).unwrap_or_else(|| vec![Piece::Text(real.to_owned())]);
        self.text(path, &pieces)
    }

    fn secret(&mut self, path: &Path, secret: &Secret, marked: Option<&Value>) -> Result<Value, String> {
        let marked = if let Some(Value::Secret(marked)) = marked { Some(marked) } else { None };
        // It only says where the secret is, and was masked for the name of its property.
        if let Some(arn) = secret.expose().filter(|text| text.starts_with("arn:") && secret.reference() == LITERAL) {
            return self.string(path, arn, marked.and_then(Secret::expose));
        }
        let markers = self.markers;
        let is_true = |marked: &&str| markers.pieces(marked, secret.reference()).is_some() && is_marked_safely(marked);
        let reference = marked.map(Secret::reference).filter(is_true).unwrap_or(secret.reference());
        let pieces = self.parameters.pieces((self.resource, path), reference, &|text| markers.restore(text));
        self.text(path, &pieces)
    }
}

/// The name of a variable or a file describes its parameter, where no marker can stand.
fn is_marked_safely(reference: &str) -> bool {
    reference.split("{{resolve:").skip(1).all(|lookup| lookup.starts_with("secretsmanager:") || lookup.is_ascii())
}
