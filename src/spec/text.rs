//! Text that is put together from parts, some of which may be secret, unknown or `{{resolve:…}}` references.

use super::{Facts, Lookup};
use crate::value::{Secret, Unknown, Value};

const OPEN: &str = "{{resolve:";
const CLOSE: &str = "}}";
/// Opens a placeholder in a secret's reference, for a part that cannot be looked up again.
const REDACTED: &str = "{{secret:";
/// Stands for a literal secret in the spec that a run's record keeps.
pub const REDACTED_VALUE: &str = "{{resolve:redacted}}";

#[derive(Clone)]
pub enum Piece {
    /// From the spec or a parameter. Only this can open or close a reference, so what a service returns can never
    /// make cloudrec read a file or a variable.
    Written(String),
    Data(Value),
}

impl Piece {
    pub fn size(&self) -> usize {
        match self {
            Self::Written(text) | Self::Data(Value::String(text)) => text.len().max(1),
            Self::Data(Value::Secret(secret)) => secret.expose().map_or(0, str::len) + secret.reference().len(),
            Self::Data(_) => 16,
        }
    }
}

/// The reference of a secret that does not come straight from a look-up.
pub fn redacted_reference(origin: &str) -> String {
    format!("{REDACTED}{origin}{CLOSE}")
}

/// Whether `text` is one or more references, with no literal part.
pub fn holds_only_references(text: &str) -> bool {
    // Taking out the braces of `${Name}` lets this see through the text of a Sub.
    let mut parts = text.trim_end_matches('\n').split_inclusive(CLOSE).filter(|part| *part != "}");
    !text.trim().is_empty()
        && parts.all(|part| (part.starts_with(OPEN) || part.starts_with(REDACTED)) && part.ends_with(CLOSE))
}

/// Whether [`resolve_text`] can make a secret from this reference.
pub fn is_resolvable(reference: &str) -> bool {
    reference.contains(OPEN) && !reference.contains(REDACTED)
}

/// Spells literal text so that no part of it reads as a reference: `{{resolve:` becomes `{{!resolve:`.
pub fn escape(text: &str) -> String {
    respell(text, |bangs| bangs + 1)
}

fn unescape(text: &str) -> String {
    respell(text, |bangs| bangs.saturating_sub(1))
}

/// Changes the number of `!` between each `{{` and `resolve:`.
fn respell(text: &str, change: fn(usize) -> usize) -> String {
    let respell_part = |part: &str| {
        let before = part.strip_suffix("resolve:")?;
        let stem = before.trim_end_matches('!');
        stem.ends_with("{{").then(|| format!("{stem}{}resolve:", "!".repeat(change(before.len() - stem.len()))))
    };
    text.split_inclusive("resolve:").map(|part| respell_part(part).unwrap_or_else(|| part.to_owned())).collect()
}

/// Why `value` cannot be computed with, if it has an unknown part or a secret that is only a fingerprint.
pub fn missing(value: &Value) -> Option<Unknown> {
    let is_sealed = |leaf: &Value| matches!(leaf, Value::Secret(secret) if secret.expose().is_none());
    let unknown = value.unknown().or_else(|| value.any(&is_sealed).then_some(Unknown::UNFETCHED))?;
    Some(Unknown { sensitive: value.is_sensitive(), ..unknown })
}

/// A scalar's text, even if it is secret.
pub fn reveal(value: &Value) -> Option<String> {
    if let Value::Secret(secret) = value { secret.expose().map(String::from) } else { value.text() }
}

/// Joins pieces as they stand. The result is secret or unknown if any of them is.
pub fn concatenate(pieces: Vec<Piece>) -> Value {
    let value_of = |piece| match piece {
        Piece::Written(text) => Value::String(text),
        Piece::Data(value) => value,
    };
    let mut parts: Vec<_> = pieces.into_iter().map(value_of).filter(|part| !part.is_empty()).collect();
    if let [Value::String(_) | Value::Secret(_)] = parts.as_slice() {
        return parts.swap_remove(0);
    }
    let parts = Value::List(parts);
    if let Some(unknown) = missing(&parts) {
        return Value::Unknown(unknown);
    }
    let each = || parts.as_list().into_iter().flatten();
    let plain: String = each().filter_map(reveal).collect();
    if !parts.is_sensitive() {
        return Value::String(plain);
    }
    let mut reference = String::new();
    let mut literal = String::new();
    for part in each() {
        if let Value::Secret(secret) = part {
            reference += &escape(&std::mem::take(&mut literal));
            let inner = secret.reference();
            reference += &if inner.contains(OPEN) || inner.contains(REDACTED) {
                inner.to_owned()
            } else {
                redacted_reference(inner)
            };
        } else {
            literal.extend(part.text());
        }
    }
    Value::Secret(Secret::new(plain, reference + &escape(&literal)))
}

/// Answers a look-up, or says why it may not be made. It may restate the look-up as the root template would write it.
pub type Ask<'a> = &'a mut dyn FnMut(&mut Lookup) -> Result<Value, &'static str>;

/// Replaces each reference with what `ask` answers. The error says what is wrong without quoting the text.
///
/// A reference whose name is not known yet is added to `unnamed`, under [`Lookup::ANY`].
pub fn resolve(pieces: Vec<Piece>, ask: Ask, unnamed: &mut Vec<Lookup>) -> Result<Value, String> {
    let mut merged: Vec<Piece> = Vec::with_capacity(pieces.len());
    for piece in pieces {
        match (merged.last_mut(), piece) {
            (Some(Piece::Written(last)), Piece::Written(text)) => last.push_str(&text),
            (_, piece) => merged.push(piece),
        }
    }
    if !merged.iter().any(|piece| matches!(piece, Piece::Written(text) if text.contains("resolve:"))) {
        return Ok(concatenate(merged));
    }
    let mut resolved = Vec::new();
    let mut inside: Option<Vec<Piece>> = None;
    for piece in merged {
        let Piece::Written(text) = piece else {
            inside.as_mut().unwrap_or(&mut resolved).push(piece);
            continue;
        };
        let mut rest = text.as_str();
        while !rest.is_empty() {
            let split = rest.split_once(if inside.is_some() { CLOSE } else { OPEN });
            let (before, after) = split.unwrap_or((rest, ""));
            rest = after;
            if let Some(mut name) = inside.take() {
                name.push(Piece::Written(before.to_owned()));
                match split {
                    Some(_) => resolved.push(Piece::Data(look_up(name, ask, unnamed)?)),
                    None => inside = Some(name),
                }
            } else {
                resolved.push(Piece::Written(unescape(before)));
                inside = split.is_some().then(Vec::new);
            }
        }
    }
    match inside {
        Some(_) => {
            Err("a `{{resolve:` is never closed: add `}}`, or write `{{!resolve:` for the text itself".to_owned())
        }
        None => Ok(concatenate(resolved)),
    }
}

fn look_up(name: Vec<Piece>, ask: Ask, unnamed: &mut Vec<Lookup>) -> Result<Value, String> {
    let source = match name.first() {
        Some(Piece::Written(start)) => start.split_once(':').map(|(source, _)| source.to_owned()),
        _ => None,
    };
    let is_public = source.as_deref() == Some("ssm");
    let mut lookup = match concatenate(name) {
        Value::String(name) if name == "redacted" => return Ok(Value::Unknown(Unknown::REDACTED)),
        Value::String(name) if name.contains("${") => {
            return Err("a reference holds `${…}`, which only !Sub fills in".to_owned());
        }
        Value::String(name) if name.contains("{{") => return Err("one reference cannot hold another".to_owned()),
        Value::String(name) => Lookup::parse(&name).map_err(|form| format!("a reference must have the form {form}"))?,
        Value::Unknown(unknown) => {
            unnamed.extend(source.and_then(|source| Lookup::parse(&format!("{source}:{}", Lookup::ANY)).ok()));
            return Ok(Value::Unknown(Unknown { sensitive: unknown.sensitive || !is_public, ..unknown }));
        }
        _ => return Err("the name in a reference is shown and stored, so it cannot come from a secret".to_owned()),
    };
    let answer = ask(&mut lookup)?;
    let (is_secret, reference) = (lookup.is_secret(), lookup.to_string());
    Ok(match answer {
        Value::Unknown(unknown) => Value::Unknown(Unknown { sensitive: unknown.sensitive || is_secret, ..unknown }),
        Value::Secret(secret) if secret.reference() == reference => Value::Secret(secret),
        value if is_secret || value.is_sensitive() => {
            reveal(&value).map_or(value, |plain| Value::Secret(Secret::new(plain, reference)))
        }
        value => value,
    })
}

/// Makes a secret again from its reference. `None` if that holds no `{{resolve:…}}`, or not all that it was made from.
pub fn resolve_text(text: &str, facts: &dyn Facts) -> Option<Value> {
    let pieces = is_resolvable(text).then(|| vec![Piece::Written(text.to_owned())])?;
    resolve(pieces, &mut |lookup| Ok(facts.lookup(lookup)), &mut Vec::new()).ok()
}
