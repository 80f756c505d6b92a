//! The form of `access.yaml`: which of a type's IAM actions can be granted on the resource's own name.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::Schema;
use super::quirks::Fact;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Access {
    /// The property that names the resource, or the one that this type is attached to.
    pub name: String,
    service: String,
    /// What follows the service in each ARN, with `NAME` for the name.
    arns: Vec<String>,
    /// Without the service, and with spaces between them.
    actions: String,
    /// The service stores the name in lower case.
    #[serde(default)]
    lowers: bool,
}

#[derive(Deserialize)]
struct Group {
    types: HashMap<String, Access>,
}

/// The file is part of the binary, and a test proves that it parses.
static GROUPS: LazyLock<Vec<Fact<Group>>> =
    LazyLock::new(|| serde_yaml::from_str(include_str!("access.yaml")).expect("access.yaml is valid"));

impl Schema {
    pub fn access(&self) -> Option<&'static Access> {
        GROUPS.iter().find_map(|group| group.types.get(&self.type_name))
    }
}

impl Access {
    /// IAM ignores the case of an action, and so do some schemas.
    pub fn covers(&self, action: &str) -> bool {
        let Some((service, verb)) = action.split_once(':') else { return false };
        service.eq_ignore_ascii_case(&self.service)
            && self.actions.split_whitespace().any(|known| known.eq_ignore_ascii_case(verb))
    }

    /// Whether both are about the same kind of ARN, as a bucket and a bucket's policy are.
    pub fn has_arns_of(&self, other: &Self) -> bool {
        (&self.service, &self.arns) == (&other.service, &other.arns)
    }

    /// In any partition, region and account.
    pub fn arns(&self, name: &str) -> Vec<String> {
        let spellings = std::iter::once(name.to_owned()).chain(self.lowers.then(|| name.to_lowercase()));
        let fill = |form: &String, name: &str| {
            // A parameter's name may begin with the slash that its ARN has already.
            let name = if form.ends_with("parameter/NAME") { name.trim_start_matches('/') } else { name };
            format!("arn:*:{}:{}", self.service, form.replace("NAME", name))
        };
        spellings.flat_map(|name| self.arns.iter().map(move |form| fill(form, &name))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schema::bundled;

    #[test]
    fn each_entry_names_a_property_of_its_type_and_actions_that_the_type_needs() {
        for (type_name, access) in GROUPS.iter().flat_map(|group| &group.types) {
            let schema = bundled(type_name);
            assert!(schema.root().declares(&access.name) && access.arns[0].contains("NAME"), "{type_name}");
            let needed = schema.document["handlers"].to_string().to_lowercase();
            for verb in access.actions.split_whitespace() {
                let action = format!("\"{}:{verb}\"", access.service).to_lowercase();
                assert!(needed.contains(&action), "{type_name} does not need {action}");
            }
        }
    }
}
