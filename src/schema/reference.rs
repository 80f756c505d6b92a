//! What `Ref` returns. It is not always the identifier by which Cloud Control knows a resource.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::Schema;
use super::quirks::Fact;
use crate::path::Path;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reference {
    Identifier,
    Property(Path),
    /// Text with `${Property}`.
    Form(String),
    Unknown,
}

/// A property that names the resource's parent, which `Ref` puts first: `parent|name`.
#[derive(Deserialize)]
pub struct Qualifier {
    pub property: String,
    /// The default parent, for which `Ref` has no prefix.
    unless: String,
    /// What comes before the parent's name where the property holds an ARN.
    arn_prefix: String,
}

impl Qualifier {
    /// What comes before the resource's own name.
    pub fn prefix(&self, parent: &str) -> String {
        let name = parent.split_once(&self.arn_prefix).map_or(parent, |(_, name)| name);
        if name == self.unless { String::new() } else { format!("{name}|") }
    }
}

#[derive(Deserialize)]
struct Group {
    types: HashMap<String, String>,
    qualifier: Option<Qualifier>,
}

/// The file is part of the binary, and a test proves that it parses.
static GROUPS: LazyLock<Vec<Fact<Group>>> =
    LazyLock::new(|| serde_yaml::from_str(include_str!("references.yaml")).expect("references.yaml is valid"));

static LISTED: LazyLock<HashMap<String, Reference>> = LazyLock::new(|| {
    let read = |written: &str| match written {
        "identifier" => Reference::Identifier,
        "unknown" => Reference::Unknown,
        _ => written.parse().map_or_else(|_| Reference::Form(written.to_owned()), Reference::Property),
    };
    GROUPS.iter().flat_map(|group| &group.types).map(|(name, written)| (name.clone(), read(written))).collect()
});

impl Schema {
    /// What `Ref` returns. Unless `references.yaml` says otherwise, that is the identifier if it has one part, and
    /// unknown if it is composite.
    pub fn reference(&self) -> Reference {
        let usual = if self.primary_identifier.len() == 1 { Reference::Identifier } else { Reference::Unknown };
        LISTED.get(&self.type_name).cloned().unwrap_or(usual)
    }

    pub fn reference_qualifier(&self) -> Option<&'static Qualifier> {
        let mut groups = GROUPS.iter().filter(|group| group.types.contains_key(&self.type_name));
        groups.find_map(|group| group.qualifier.as_ref())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schema::{Registry, bundled};

    #[test]
    fn every_listed_property_is_in_its_schema() {
        let registry = Registry::bundled();
        let is_wrong = |(name, reference): &(&String, &Reference)| {
            let paths = match reference {
                Reference::Property(path) => vec![path.clone()],
                Reference::Form(form) => {
                    form.split("${").filter_map(|part| Some(Path::of([part.split_once('}')?.0]))).collect()
                }
                _ => Vec::new(),
            };
            registry.get(name).is_none_or(|schema| !paths.iter().all(|path| schema.declares(path)))
        };
        assert_eq!(LISTED.iter().filter(is_wrong).collect::<Vec<_>>(), []);
    }

    #[test]
    fn a_job_definition_is_referred_to_with_its_revision() {
        let reference = bundled("AWS::Batch::JobDefinition").reference();
        assert_eq!(reference, Reference::Property(Path::of(["JobDefinitionArn"])));
    }

    #[test]
    fn only_a_custom_bus_is_put_before_a_rule() {
        let bus = bundled("AWS::Events::Rule").reference_qualifier().unwrap();
        let arn = "arn:aws:events:eu-west-1:123456789012:event-bus/aws.partner/a";
        assert_eq!(["default", "orders", arn].map(|name| bus.prefix(name)), ["", "orders|", "aws.partner/a|"]);
    }

    #[test]
    fn a_composite_identifier_is_never_guessed_at() {
        assert_eq!(bundled("AWS::EC2::VPC").reference(), Reference::Identifier);
        assert_eq!(bundled("AWS::EC2::EIP").reference(), Reference::Property(Path::of(["PublicIp"])));
        assert_eq!(bundled("AWS::Glue::TableOptimizer").reference(), Reference::Unknown);
    }
}
