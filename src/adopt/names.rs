//! Names for the entries that cloudrec writes, such as a person would give them.

use std::collections::{HashMap, HashSet};

use super::references::is_generated_id;
use crate::address::Address;
use crate::plan::tag;
use crate::schema::Schema;
use crate::value::{Identifier, Value};

/// In characters, for the part of a name that comes before its type.
const MAX_LABEL_LENGTH: usize = 48;

/// `WebApp` for `web-app`. CloudFormation takes only letters and digits in a name.
pub fn pascal_case(text: &str) -> String {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric());
    words.flat_map(|word| word.char_indices().map(|(at, c)| if at == 0 { c.to_ascii_uppercase() } else { c })).collect()
}

/// `OrdersQueue` for a queue with the label `orders`, or `orders-queue`.
pub fn name_from_label(type_name: &str, label: &str) -> Address {
    let kind = type_name.rsplit("::").next().unwrap_or_default();
    let mut words = pascal_case(label);
    words.truncate(MAX_LABEL_LENGTH);
    // The label may end in the first words of the type, as `assets-bucket` does for a BucketPolicy.
    let starts_word = |at: &usize| kind[at + 1..].starts_with(char::is_lowercase);
    let word_ends =
        kind.match_indices(|c: char| c.is_ascii_uppercase()).map(|(at, _)| at).filter(starts_word).chain([kind.len()]);
    let is_shared = |end: &usize| *end > 1 && words.to_lowercase().ends_with(&kind[..*end].to_lowercase());
    let shared = word_ends.filter(is_shared).max().unwrap_or(0);
    if words.starts_with(|c: char| c.is_ascii_digit()) {
        return format!("{kind}{words}").into();
    }
    format!("{words}{}", &kind[shared..]).into()
}

fn is_opaque(text: &str) -> bool {
    let is_hexadecimal = text.len() >= 8 && text.chars().all(|c| c.is_ascii_hexdigit() || c == '-');
    is_hexadecimal || is_generated_id(text) || !text.contains(char::is_alphabetic)
}

/// What an identifier says in words: without ids, and without the parts of an ARN or a URL that all share.
fn label_in(identifier: &Identifier) -> String {
    let own_part = |part: &'_ str| -> String {
        let resource = match part.strip_prefix("arn:") {
            Some(arn) => arn.splitn(5, ':').last().unwrap_or(arn),
            None if part.starts_with("https://") => part.rsplit('/').next().unwrap_or(part),
            None => return part.to_owned(),
        };
        resource.split_once(['/', ':']).map_or(resource, |(_, name)| name).to_owned()
    };
    let parts: Vec<_> = identifier.as_str().split('|').map(own_part).collect();
    let words = parts.iter().flat_map(|part| part.split(['/', ':'])).filter(|word| !is_opaque(word) || word.len() < 4);
    words.collect::<Vec<_>>().join(" ")
}

/// A resource's name: from its `Name` tag, its own name or its identifier, whichever it has first.
pub fn name_from_read(schema: &Schema, identifier: &Identifier, model: Option<&Value>) -> Address {
    let own = |model: &Value| model.get(&schema.name_property()?)?.text();
    let labels = model.into_iter().flat_map(|model| [tag(schema, model, "Name"), own(model)]).flatten();
    let label = labels.into_iter().find(|label| !pascal_case(label).is_empty() && !is_opaque(label));
    name_from_label(&schema.type_name, &label.unwrap_or_else(|| label_in(identifier)))
}

/// The names that are in use in one spec.
#[derive(Default)]
pub struct Names {
    taken: HashSet<Address>,
    /// How many have asked for each name, so that the thousandth does not try every number.
    asked: HashMap<Address, usize>,
}

impl Names {
    pub fn new(taken: impl IntoIterator<Item = Address>) -> Self {
        Self { taken: taken.into_iter().collect(), ..Self::default() }
    }

    /// `wanted`, with a number after it if it is taken.
    pub fn claim(&mut self, wanted: &Address) -> Address {
        let count = self.asked.entry(wanted.clone()).or_default();
        loop {
            *count += 1;
            let name = if *count == 1 { wanted.clone() } else { format!("{wanted}{count}").into() };
            if self.taken.insert(name.clone()) {
                return name;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schema::bundled;

    #[test]
    fn a_name_says_what_the_resource_is_called_and_what_it_is() {
        for (type_name, identifier, model, name) in [
            ("AWS::Logs::LogGroup", "/app/web", "{}", "AppWebLogGroup"),
            ("AWS::EC2::VPC", "vpc-0a1b2c3d", "{Tags: [{Key: Name, Value: web app}]}", "WebAppVPC"),
            ("AWS::EC2::VPC", "vpc-0a1b2c3d", "{Tags: [{Key: Name, Value: 東京}]}", "VPC"),
            ("AWS::EC2::VPC", "vpc-0a1b2c3d", "{Tags: [{Key: Name, Value: mvp}]}", "MvpVPC"),
            ("AWS::EC2::SecurityGroup", "sg-0a1b2c3d", "{GroupName: web}", "WebSecurityGroup"),
            ("AWS::SQS::Queue", "https://sqs.eu-west-1.amazonaws.com/123456789012/jobs-queue", "{}", "JobsQueue"),
            ("AWS::IAM::ManagedPolicy", "arn:aws:iam::123456789012:policy/deploy", "{}", "DeployManagedPolicy"),
            ("AWS::S3::BucketPolicy", "assets-bucket", "{}", "AssetsBucketPolicy"),
            ("AWS::S3::Bucket", "2024-logs", "{}", "Bucket2024Logs"),
            ("AWS::KMS::Key", "1234abcd-12ab-34cd-56ef-1234567890ab", "{}", "Key"),
        ] {
            let found = name_from_read(&bundled(type_name), &Identifier(identifier.into()), Some(&Value::yaml(model)));
            assert_eq!(found, name);
        }
    }

    #[test]
    fn a_taken_name_gets_the_next_free_number() {
        let mut names = Names::new(["Queue2".into()]);
        assert_eq!([(); 3].map(|()| names.claim(&"Queue".into())), ["Queue", "Queue3", "Queue4"]);
    }
}
