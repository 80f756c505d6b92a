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

#[derive(Deserialize)]
struct Group {
    types: HashMap<String, String>,
}

/// The file is part of the binary, and a test proves that it parses.
static LISTED: LazyLock<HashMap<String, Reference>> = LazyLock::new(|| {
    let groups: Vec<Fact<Group>> =
        serde_yaml::from_str(include_str!("references.yaml")).expect("references.yaml is valid");
    let read = |written: &str| match written {
        "identifier" => Reference::Identifier,
        "unknown" => Reference::Unknown,
        _ => written.parse().map_or_else(|_| Reference::Form(written.to_owned()), Reference::Property),
    };
    groups.iter().flat_map(|group| &group.types).map(|(name, written)| (name.clone(), read(written))).collect()
});

impl Schema {
    /// Unless `references.yaml` says otherwise, it is a simple identifier, and is not known for a composite one.
    pub fn reference(&self) -> Reference {
        let usual = if self.primary_identifier.len() == 1 { Reference::Identifier } else { Reference::Unknown };
        LISTED.get(&self.type_name).cloned().unwrap_or(usual)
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
    fn a_composite_identifier_is_never_guessed_at() {
        assert_eq!(bundled("AWS::EC2::VPC").reference(), Reference::Identifier);
        assert_eq!(bundled("AWS::EC2::EIP").reference(), Reference::Property(Path::of(["PublicIp"])));
        assert_eq!(bundled("AWS::Glue::TableOptimizer").reference(), Reference::Unknown);
    }
}
