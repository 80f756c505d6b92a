//! How a list is compared: whether its order matters, what identifies its elements, and who else adds to it.
//!
//! Nearly half of all schemas' arrays leave `insertionOrder` unstated, so the answer depends on the elements too.

use std::collections::HashSet;

use super::{Node, Schema, quirks};
use crate::path::Path;
use crate::value::Value;

/// The semantics of one list. Order and key are independent: an ordered list may have a key, and a set may have none.
#[derive(Debug, PartialEq, Eq)]
pub struct ListKind {
    is_ordered: bool,
    is_attribute_list: bool,
    /// The fields whose values identify an element in every version of the list.
    key: Option<Vec<String>>,
}

/// Where a list is in a model.
#[derive(Clone, Copy)]
pub struct ListSite<'a> {
    pub schema: &'a Schema,
    pub node: &'a Node<'a>,
    pub path: &'a Path,
    /// The schema names the property. A key that the user chose says nothing about the list under it.
    pub is_schema_property: bool,
}

impl ListKind {
    /// The kind that the elements alone show, for callers that only match elements across `versions`. It is ordered.
    pub fn infer(versions: &[&[Value]]) -> Self {
        Self { is_ordered: true, is_attribute_list: false, key: natural_key(versions) }
    }

    /// The kind of the list at `site`. `user_reordered` tells whether the spec has changed the order of the elements,
    /// which outweighs a guess from the list's name.
    pub fn resolve(site: ListSite<'_>, desired: &[Value], live: &[Value], user_reordered: impl Fn() -> bool) -> Self {
        let mut kind = Self { is_attribute_list: site.is_attribute_list(), ..Self::infer(&[desired, live]) };
        kind.is_ordered = kind.order_matters(site, desired, live, user_reordered);
        kind
    }

    /// False for a set, whose elements the service may return in any order.
    pub fn is_ordered(&self) -> bool {
        self.is_ordered
    }

    /// Whether the service returns every setting that it has, declared or not, and resets one that is left out.
    pub fn is_attribute_list(&self) -> bool {
        self.is_attribute_list
    }

    pub fn is_keyed(&self) -> bool {
        self.key.is_some()
    }

    /// The text of an element's key fields, or `None` if the list has no key.
    pub fn key_of(&self, element: &Value) -> Option<String> {
        key_text(self.key.as_ref()?, element)
    }

    /// When in doubt a list is ordered: a needless update costs less than a missed one.
    fn order_matters(
        &self,
        ListSite { schema, node, path, is_schema_property }: ListSite<'_>,
        desired: &[Value],
        live: &[Value],
        user_reordered: impl Fn() -> bool,
    ) -> bool {
        let (general, name) = (quirks::general(), path.property());
        if (desired.len() < 2 && live.len() < 2) || schema.quirks.ordered.matches(path) {
            return true;
        }
        if schema.quirks.unordered.matches(path) || name.ends_with("Tags") || self.is_attribute_list {
            return false;
        }
        let every = |test: &dyn Fn(&Value) -> bool| desired.iter().chain(live).all(test);
        let has_rank =
            |element: &Value| element.as_map().is_some_and(|map| map.keys().any(|k| general.rank_names.is_match(k)));
        if every(&has_rank) {
            return false;
        }
        if let Some(stated) = node.keyword("insertionOrder").and_then(|stated| stated.as_bool()) {
            return stated || general.always_ordered_names.is_match(name);
        }
        if general.always_ordered_names.is_match(name) || general.ordered_names.is_match(name) {
            return true;
        }
        let is_member = |element: &Value| {
            element.as_str().map_or(matches!(element, Value::Unknown(_)), |text| general.set_members.is_match(text))
        };
        let is_set = !node.items().choices().is_empty()
            || every(&is_member)
            || self.is_keyed()
            || (is_schema_property && general.unordered_names.is_match(name) && !user_reordered());
        !is_set
    }
}

impl ListSite<'_> {
    fn is_attribute_list(&self) -> bool {
        self.node.keyword("arrayType").is_some_and(|kind| kind == "AttributeList")
            || self.schema.quirks.attribute_list.matches(self.path)
            || (self.is_schema_property && quirks::general().attribute_list_names.is_match(self.path.property()))
    }
}

fn key_text(fields: &[String], element: &Value) -> Option<String> {
    let parts: Option<Vec<_>> = fields.iter().map(|field| element.as_map()?.get(field)?.text()).collect();
    parts.map(|parts| parts.join(" "))
}

/// The fields whose values are present and unique within each of `lists`.
fn natural_key(lists: &[&[Value]]) -> Option<Vec<String>> {
    let sample = lists.iter().find_map(|list| list.first())?.as_map()?;
    let distinguishes = |fields: &Vec<String>| {
        lists.iter().all(|list| {
            let mut seen = HashSet::new();
            list.iter().all(|element| key_text(fields, element).is_some_and(|key| seen.insert(key)))
        })
    };
    let general = quirks::general();
    // Every field is unique in a list of one, so a field that only sounds like a key needs a list of several.
    let several = lists.iter().any(|list| list.len() > 1);
    let mut named: Vec<_> = sample.keys().filter(|field| several && general.key_names.is_match(field)).collect();
    named.sort();
    let known = general.key_fields.iter().find(|fields| distinguishes(fields)).cloned();
    known.or_else(|| named.into_iter().map(|field| vec![field.clone()]).find(distinguishes))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schema::bundled;

    fn kind(type_name: &str, property: &str, elements: &str) -> ListKind {
        let (schema, path, list) = (bundled(type_name), Path::of([property]), Value::yaml(elements));
        let site = ListSite { schema: &schema, node: &schema.root().at(&path), path: &path, is_schema_property: true };
        ListKind::resolve(site, list.as_list().unwrap(), &[], || false)
    }

    #[test]
    fn layers_are_ordered_tags_are_keyed_and_attributes_are_shared_with_the_service() {
        let pairs = "[{Key: a, Value: x}, {Key: b, Value: x}]";
        let traits = |kind: ListKind| (kind.is_ordered(), kind.is_keyed(), kind.is_attribute_list());
        assert_eq!(traits(kind("AWS::Lambda::Function", "Layers", "[a, b]")), (true, false, false));
        assert_eq!(traits(kind("AWS::Lambda::Function", "Tags", pairs)), (false, true, false));
        let attributes = kind("AWS::ElasticLoadBalancingV2::TargetGroup", "TargetGroupAttributes", pairs);
        assert_eq!(traits(attributes), (false, true, true));
    }

    #[test]
    fn a_key_must_be_unique_in_every_version() {
        let [unique, repeated] = ["[{Key: a}, {Key: b}]", "[{Key: a}, {Key: a}]"].map(Value::yaml);
        let [unique, repeated] = [&unique, &repeated].map(|list| list.as_list().unwrap());
        assert_eq!(ListKind::infer(&[unique]).key_of(&unique[1]).as_deref(), Some("b"));
        assert!(!ListKind::infer(&[unique, repeated]).is_keyed());
    }
}
