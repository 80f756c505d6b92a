//! The form of `parents.yaml`: the types under which another is listed.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::Schema;
use super::quirks::Fact;

#[derive(Deserialize)]
struct Group {
    types: HashMap<String, HashMap<String, Vec<String>>>,
}

/// The file is part of the binary, and a test proves that it parses.
static GROUPS: LazyLock<Vec<Fact<Group>>> =
    LazyLock::new(|| serde_yaml::from_str(include_str!("parents.yaml")).expect("parents.yaml is valid"));

impl Schema {
    /// Each type that `property` is known to refer to, and the attribute of it that the property holds.
    pub fn parents(&self, property: &str) -> Vec<(&'static str, &'static str)> {
        let stated = GROUPS.iter().find_map(|group| group.types.get(&self.type_name)?.get(property));
        stated.into_iter().flatten().filter_map(|parent| parent.split_once('.')).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schema::{Handler, bundled};

    #[test]
    fn every_parent_can_be_listed_and_has_its_attribute() {
        for (child, properties) in GROUPS.iter().flat_map(|group| &group.types) {
            for (property, stated) in properties {
                let parents = bundled(child).parents(property);
                assert!(bundled(child).root().declares(property) && parents.len() == stated.len(), "{child}");
                for (parent, attribute) in parents {
                    let parent = bundled(parent);
                    assert!(parent.has(Handler::List) && parent.root().declares(attribute), "{child}: {attribute}");
                }
            }
        }
    }
}
