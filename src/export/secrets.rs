//! Secrets in a plain template: the references that CloudFormation resolves stay, and the rest become parameters.

use indexmap::IndexMap;

use super::names::Names;
use super::references::Piece;
use crate::path::Path;
use crate::spec::Resource;

/// CloudFormation resolves `ssm-secure` at these places alone, by the table in its user guide.
const TAKE_SECURE_STRINGS: [(&str, &str); 8] = [
    ("AWS::DirectoryService::MicrosoftAD", "/Password"),
    ("AWS::DirectoryService::SimpleAD", "/Password"),
    ("AWS::ElastiCache::ReplicationGroup", "/AuthToken"),
    ("AWS::IAM::User", "/LoginProfile/Password"),
    ("AWS::KinesisFirehose::DeliveryStream", "/RedshiftDestinationConfiguration/Password"),
    ("AWS::RDS::DBCluster", "/MasterUserPassword"),
    ("AWS::RDS::DBInstance", "/MasterUserPassword"),
    ("AWS::Redshift::Cluster", "/MasterUserPassword"),
];

/// One part of a secret's reference.
#[derive(Debug, PartialEq)]
enum Part<'r> {
    Text(&'r str),
    Lookup { source: &'r str, name: &'r str },
    Parameter(&'r str),
}

/// `None` if it has a part whose origin is not recorded, such as a literal, or text that reads as a reference.
fn parts(reference: &str) -> Option<Vec<Part<'_>>> {
    let (mut parts, mut rest) = (Vec::new(), reference);
    while let Some(start) = ["{{resolve:", "{{secret:"].iter().filter_map(|open| rest.find(open)).min() {
        let (inside, after) = rest[start + "{{".len()..].split_once("}}")?;
        parts.extend((start > 0).then(|| Part::Text(&rest[..start])));
        parts.push(match inside.strip_prefix("resolve:").and_then(|lookup| lookup.split_once(':')) {
            Some((source, name)) => Part::Lookup { source, name },
            None => Part::Parameter(inside.strip_prefix("secret:parameter ")?),
        });
        rest = after;
    }
    let is_traced = !parts.is_empty() && !reference.contains("!resolve:");
    parts.extend((!rest.is_empty()).then_some(Part::Text(rest)));
    is_traced.then_some(parts)
}

pub struct Parameters {
    pub names: Names,
    /// The name of each, by the words that tell the user where its value is.
    pub by_origin: IndexMap<String, String>,
}

impl Parameters {
    fn variable(&mut self, origin: String, words: &str) -> Piece {
        Piece::Variable(self.by_origin.entry(origin).or_insert_with(|| self.names.fresh(words)).clone())
    }

    /// The secret at `path`, from its `reference`. `restore` gives the pieces of the name in a reference that stays.
    pub fn pieces(
        &mut self,
        (resource, path): (&Resource, &Path),
        reference: &str,
        restore: &dyn Fn(&str) -> Vec<Piece>,
    ) -> Vec<Piece> {
        let Some(parts) = parts(reference) else {
            let words = format!("{} {}", resource.name.local(), path.property());
            return vec![self.variable(format!("the whole value of {} {path}", resource.name), &words)];
        };
        let place = (resource.schema.type_name.as_str(), path.to_string());
        let takes_secure_string = TAKE_SECURE_STRINGS.contains(&(place.0, place.1.as_str()));
        let mut pieces = Vec::new();
        for part in parts {
            match part {
                Part::Text(text) => pieces.extend(restore(text)),
                Part::Lookup { source, name }
                    if source == "secretsmanager" || (source == "ssm-secure" && takes_secure_string) =>
                {
                    pieces.push(Piece::Dynamic(format!("{{{{resolve:{source}:")));
                    pieces.extend(restore(name));
                    pieces.push(Piece::Text("}}".to_owned()));
                }
                Part::Lookup { source, name } => {
                    let (origin, words) = match source {
                        "env" => ("the variable", name),
                        "file" => ("the file", name.rsplit('/').next().unwrap_or(name)),
                        "k8s" => ("the Kubernetes Secret", name),
                        "kept" => ("the kept secret", name.rsplit('#').next().unwrap_or(name)),
                        _ => ("the SecureString", name),
                    };
                    pieces.push(self.variable(format!("{origin} {name}"), words));
                }
                Part::Parameter(name) => {
                    let address = resource.name.parent().child(name);
                    pieces.push(self.variable(format!("the parameter {address}"), address.local()));
                }
            }
        }
        pieces
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reference_is_cut_into_its_sources_unless_one_is_not_recorded() {
        let expected = [
            Part::Text("db://"),
            Part::Parameter("User"),
            Part::Lookup { source: "env", name: "PW" },
            Part::Text("@h"),
        ];
        assert_eq!(parts("db://{{secret:parameter User}}{{resolve:env:PW}}@h").unwrap(), expected);
        for untraced in ["{{secret:literal}}", "a {{resolve:env:A}} {{secret:Fn::Base64}}", "a read", ""] {
            assert_eq!(parts(untraced), None);
        }
    }
}
