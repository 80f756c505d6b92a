//! One document of which several parts each hold a copy, as the roles of one policy do.

use serde_json::{Map, json};

use super::document;
use crate::schema::Schema;
use crate::value::{Json, Value};

/// The only key of what a read gives in the place of copies that differ.
const DIFFERING: &str = "DiffersByTarget";

/// Whether two documents mean the same, in whatever form each is.
pub fn is_same_document(one: &Json, other: &Json) -> bool {
    one == other || document::equivalent(one, other, false).is_some()
}

/// The document that all of `copies` hold, by the identifier of each part. Where they differ, this gives all of them,
/// which equals no document that a spec can want. That is text, so that a secret in any copy masks the whole.
pub fn merge_copies(mut copies: Map<String, Json>) -> Json {
    let first = copies.values().next().cloned().unwrap_or_default();
    if copies.values().all(|copy| is_same_document(&first, copy)) {
        return first;
    }
    for copy in copies.values_mut() {
        if let Some(parsed) = copy.as_str().and_then(|text| serde_json::from_str(text).ok()) {
            *copy = parsed;
        }
    }
    json!({DIFFERING: copies}).to_string().into()
}

/// The copies that `merge_copies` was given, if they differed.
pub fn differing_copies(merged: &Json) -> Option<Map<String, Json>> {
    let mut fields: Map<String, Json> = serde_json::from_str(merged.as_str()?).ok()?;
    serde_json::from_value(fields.remove(DIFFERING)?).ok()
}

/// Whether `read` is of a composite resource whose parts hold different documents.
pub fn has_differing_copies(schema: &Schema, read: &Value) -> bool {
    let merged = schema.composite().and_then(|composite| read.child(composite.document.as_ref()?));
    merged.is_some_and(|merged| differing_copies(&merged.masked()).is_some())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn merged(one: Json, other: Json) -> Json {
        merge_copies([("a".to_owned(), one), ("b".to_owned(), other)].into_iter().collect())
    }

    #[test]
    fn copies_that_are_only_spelt_differently_are_one_document() {
        let document = json!({"Statement": [{"Action": "s3:GetObject"}]});
        let respelt = json!(r#"{"Statement": {"Action": ["s3:getobject"]}}"#);
        assert_eq!(merged(document.clone(), respelt), document);
    }

    #[test]
    fn copies_that_differ_equal_none_of_them() {
        let [read, write] = ["Get", "Put"].map(|action| json!({"Statement": [{"Action": action}]}));
        let both = merged(read.clone(), write.to_string().into());
        assert!(!is_same_document(&read, &both) && !is_same_document(&write, &both));
        assert_eq!(Json::from(differing_copies(&both).unwrap()), json!({"a": read, "b": write}));
    }
}
