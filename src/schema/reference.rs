//! What `Ref` returns. It is not always the identifier by which Cloud Control knows a resource.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::Schema;
use super::quirks::Fact;
use crate::path::Path;
use crate::value::Value;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reference {
    Identifier,
    Property(Path),
    /// Text with `${Property}`.
    Form(String),
    /// A composite identifier that is not listed. It is given whole, with a warning.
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
    /// A resource that declares this property is referred to by its identifier after all.
    only_without: Option<String>,
}

/// The file is part of the binary, and a test proves that it parses.
static GROUPS: LazyLock<Vec<Fact<Group>>> =
    LazyLock::new(|| serde_yaml::from_str(include_str!("references.yaml")).expect("references.yaml is valid"));

static LISTED: LazyLock<HashMap<String, Reference>> = LazyLock::new(|| {
    let read = |written: &str| match written {
        "identifier" => Reference::Identifier,
        _ => written.parse().map_or_else(|_| Reference::Form(written.to_owned()), Reference::Property),
    };
    GROUPS.iter().flat_map(|group| &group.types).map(|(name, written)| (name.clone(), read(written))).collect()
});

impl Schema {
    /// What `Ref` returns. Unless `references.yaml` says otherwise, that is the identifier if it has one part, and
    /// unknown if it is composite.
    pub fn reference(&self) -> Reference {
        let usual = if self.primary_identifier.len() == 1 || self.is_custom() {
            Reference::Identifier
        } else {
            Reference::Unknown
        };
        LISTED.get(&self.type_name).cloned().unwrap_or(usual)
    }

    /// What `Ref` returns for a resource with these properties.
    pub fn reference_to(&self, declared: &Value) -> Reference {
        match self.reference_group().and_then(|group| group.only_without.as_deref()) {
            Some(property) if declared.child(property).is_some() => Reference::Identifier,
            _ => self.reference(),
        }
    }

    pub fn reference_qualifier(&self) -> Option<&'static Qualifier> {
        self.reference_group()?.qualifier.as_ref()
    }

    fn reference_group(&self) -> Option<&'static Fact<Group>> {
        GROUPS.iter().find(|group| group.types.contains_key(&self.type_name))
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
    fn a_security_group_outside_a_named_vpc_is_referred_to_by_name() {
        let of = |declared| bundled("AWS::EC2::SecurityGroup").reference_to(&Value::yaml(declared));
        assert_eq!(of("{GroupDescription: a}"), Reference::Property(Path::of(["GroupName"])));
        assert_eq!(of("{GroupDescription: a, VpcId: vpc-1}"), Reference::Identifier);
    }

    #[test]
    fn only_a_custom_bus_is_put_before_a_rule() {
        let bus = bundled("AWS::Events::Rule").reference_qualifier().unwrap();
        let arn = "arn:aws:events:eu-west-1:123456789012:event-bus/aws.partner/a";
        assert_eq!(["default", "orders", arn].map(|name| bus.prefix(name)), ["", "orders|", "aws.partner/a|"]);
    }

    #[test]
    fn a_composite_identifier_that_is_not_listed_is_marked() {
        assert_eq!(bundled("AWS::EC2::VPC").reference(), Reference::Identifier);
        assert_eq!(bundled("AWS::EC2::EIP").reference(), Reference::Property(Path::of(["PublicIp"])));
        assert_eq!(bundled("AWS::Glue::TableOptimizer").reference(), Reference::Unknown);
    }
}
