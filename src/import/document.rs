//! Reading another tool's files. They hold secrets in the clear, so an error gives a place and never the text there.

use std::path::Path;

use saphyr_parser::{Event, Parser, ScalarStyle};

use crate::runtime::RunError;
use crate::spec;
use crate::value::Json;

/// That of the JSON parser too.
const MAX_DEPTH: usize = 128;

pub(super) struct Document {
    pub name: String,
    text: String,
    /// How to get a good file.
    help: &'static str,
}

impl Document {
    pub fn read(file: &Path, help: &'static str) -> Result<Self, RunError> {
        let text = spec::read_text(file).map_err(|problem| problem.with_help(help))?;
        let document = Self { name: file.display().to_string(), text, help };
        if document.text.trim().is_empty() { Err(document.error("is empty")) } else { Ok(document) }
    }

    /// `predicate` follows the file's name.
    pub fn error(&self, predicate: impl AsRef<str>) -> RunError {
        RunError::new(format!("{} {}", self.name, predicate.as_ref()), self.help)
    }

    pub fn json(&self) -> Result<Json, RunError> {
        // Of a value of any type, the parser reports only the syntax.
        serde_json::from_str(&self.text).map_err(|error| match error.is_eof() {
            true => self.error(format!("is truncated: its JSON breaks off at line {}", error.line())),
            false => self.error(format!("is not valid JSON: {error}")),
        })
    }

    /// Each YAML document, with every scalar as text, so that an account's id keeps its leading zeros.
    pub fn yaml(&self) -> Result<Vec<Json>, RunError> {
        let (mut documents, mut open) = (Vec::new(), Vec::<(Json, Option<String>)>::new());
        for event in Parser::new_from_str(&self.text) {
            let (event, span) = event.map_err(|error| {
                self.error(format!("is not valid YAML: {} at line {}", error.info(), error.marker().line()))
            })?;
            let refused = |what: &str| self.error(format!("has {what} at line {}", span.start.line()));
            let value = match event {
                Event::MappingStart(..) | Event::SequenceStart(..) if open.len() >= MAX_DEPTH => {
                    return Err(refused(&format!("more than {MAX_DEPTH} levels")));
                }
                Event::MappingStart(..) => {
                    open.push((Json::Object(Default::default()), None));
                    continue;
                }
                Event::SequenceStart(..) => {
                    open.push((Json::Array(Vec::new()), None));
                    continue;
                }
                Event::Alias(_) => return Err(refused("an alias, which kubectl never prints,")),
                Event::Scalar(text, ScalarStyle::Plain, ..) if matches!(&*text, "" | "~" | "null") => Json::Null,
                Event::Scalar(text, ..) => Json::String(text.into()),
                Event::MappingEnd | Event::SequenceEnd => open.pop().map(|(value, _)| value).unwrap_or_default(),
                _ => continue,
            };
            match open.last_mut() {
                Some((Json::Array(items), _)) => items.push(value),
                Some((Json::Object(fields), key)) => match (key.take(), value) {
                    (Some(key), value) => drop(fields.insert(key, value)),
                    (None, Json::String(new)) if fields.contains_key(&new) => {
                        return Err(refused(
                            "a key for the second time, as when `---` is missing between two outputs,",
                        ));
                    }
                    (None, new) => *key = Some(new.as_str().unwrap_or_default().to_owned()),
                },
                _ => documents.push(value),
            }
        }
        documents.retain(|document| !document.is_null());
        Ok(documents)
    }
}
