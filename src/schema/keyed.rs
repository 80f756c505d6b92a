//! Secrets that no schema marks, found by the key that the user gave them: `GITHUB_TOKEN` in a map, in a list of names
//! and values, in JSON text, or among a command's arguments. The names are data, in `quirks.yaml`.

use super::{Node, Schema, quirks};
use crate::path::Path;
use crate::value::{Json, Value};

/// Longer keys are not tested: no credential has such a name, and a document can have keys of any length.
const MAX_KEY_LENGTH: usize = 256;

/// Whether a property's name is that of a credential, or a near miss of `password`.
pub fn is_secret_name(key: &str) -> bool {
    let general = quirks::general();
    let is_misspelt = || {
        let key = key.to_ascii_lowercase();
        let tail = key.rfind("pa").map_or("", |at| &key[at..]);
        (5..12).contains(&tail.len()) && strsim::osa_distance(tail, "password") <= 2
    };
    (general.secret_names.is_match(key) || is_misspelt()) && !general.public_names.is_match(key)
}

/// Whether a key that the user chose names a credential.
pub fn is_secret_key(key: &str) -> bool {
    if key.len() > MAX_KEY_LENGTH {
        return false;
    }
    let (general, words) = (quirks::general(), snake_case(key));
    general.secret_keys.is_match(&words) && !general.public_keys.is_match(&words)
}

/// `apiKey`, `X-Api-Key` and `--api-key` all end in `api_key`.
fn snake_case(key: &str) -> String {
    let mut words = String::with_capacity(key.len() + 4);
    let mut follows_lower_case = false;
    for c in key.chars() {
        if follows_lower_case && c.is_ascii_uppercase() {
            words.push('_');
        }
        words.push(if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '_' });
        follows_lower_case = c.is_ascii_lowercase();
    }
    words
}

/// `text` without the `Bearer ` or the like that an Authorization header starts with.
pub fn without_scheme(text: &str) -> &str {
    match text.split_once(' ') {
        Some((scheme, rest)) if ["bearer", "basic", "token"].iter().any(|it| scheme.eq_ignore_ascii_case(it)) => rest,
        _ => text,
    }
}

/// Whether a text under a secret's key could be the secret itself, and not a switch or the place where it is kept.
pub fn may_be_secret(text: &str) -> bool {
    let text = without_scheme(text.trim().trim_matches('\''));
    !text.is_empty() && !quirks::general().public_values.is_match(text) && !is_path(text)
}

/// Whether `text` is a file path or a parameter's name. Base64 can start with a slash too, but mixes digits and
/// capitals in long runs.
fn is_path(text: &str) -> bool {
    let is_word = |part: &str| {
        let is_random = part.contains(|c: char| c.is_ascii_digit()) && part.contains(|c: char| c.is_ascii_uppercase());
        part.len() <= 32 && !is_random && part.chars().all(|c| c.is_ascii_alphanumeric() || "_.-".contains(c))
    };
    text.strip_prefix('/').is_some_and(|rest| rest.contains('/') && rest.split('/').all(is_word))
}

/// Whether `key` is the value half of a pair such as `{Name, Value}`.
pub fn is_pair_value(key: &str) -> bool {
    quirks::general().pair_values.is_match(key)
}

/// The name half of a pair, from the map's fields that are text.
pub fn pair_name<'t>(fields: impl Iterator<Item = (&'t str, &'t str)>) -> Option<&'t str> {
    let rank = |key: &str| quirks::general().pair_names.iter().position(|name| name.eq_ignore_ascii_case(key));
    fields.filter_map(|(key, text)| Some((rank(key)?, text))).min().map(|(_, text)| text)
}

/// Whether a pair with this `Type` holds only the name of its value.
pub fn is_indirect(kind: &str) -> bool {
    quirks::general().indirect_types.is_match(kind)
}

/// Whether the keys below this property say nothing about their values, as with tags.
pub fn holds_labels(property: &str) -> bool {
    quirks::general().label_names.is_match(property)
}

/// Whether the argument after this one is a credential, as after `--password`.
pub fn is_secret_flag(argument: &str) -> bool {
    argument.starts_with('-') && is_one_word(argument) && is_secret_key(argument)
}

fn is_one_word(key: &str) -> bool {
    key.chars().all(|c| c.is_ascii_alphanumeric() || "_.-".contains(c))
}

/// The key and value of `--password=x` or `DB_PASSWORD=x`.
fn assignment(text: &str) -> Option<(&str, &str)> {
    text.split_once('=').filter(|(key, _)| is_one_word(key) && is_secret_key(key))
}

/// Whether a text has a secret within it, key and all: as one assignment, or as JSON.
pub fn has_secret_within(text: &str) -> bool {
    if !text.trim_start().starts_with(['{', '[']) {
        return assignment(text).is_some_and(|(_, value)| may_be_secret(value));
    }
    let Ok(document) = serde_json::from_str(text) else { return false };
    !secrets_without_schema(&Value::plain(document), false).is_empty()
}

/// The scalars of `value` that are secrets by their key. `is_keyed` says that it stands under a secret's key itself.
pub fn secrets_without_schema(value: &Value, is_keyed: bool) -> Vec<Path> {
    let mut search = Search::default();
    search.walk(value, &Node::root(&Json::Null), is_keyed);
    search.found
}

/// The label that identifies the scalar at `path` within a list: the name in its pair, or the flag before it.
pub fn label_at<'v>(model: &'v Value, path: &Path) -> Option<&'v str> {
    let (step, parent) = (path.last()?, path.parent()?);
    match model.get(&parent)? {
        pair @ Value::Map(_) if is_pair_value(step) && !parent.is_root() => name_of(pair),
        Value::List(items) => {
            let index = path.last_index()?;
            let own = match items.get(index)? {
                Value::Secret(secret) => secret.expose(),
                other => other.as_str(),
            };
            let flag = || items.get(index.checked_sub(1)?)?.as_str().filter(|flag| is_secret_flag(flag));
            own.and_then(assignment).map(|(key, _)| key).or_else(flag)
        }
        _ => None,
    }
}

fn name_of(pair: &Value) -> Option<&str> {
    pair_name(pair.as_map()?.iter().filter_map(|(key, value)| Some((key.as_str(), value.as_str()?))))
}

fn is_secret_pair(pair: &Value) -> bool {
    name_of(pair).is_some_and(is_secret_key) && !pair.child("Type").and_then(Value::as_str).is_some_and(is_indirect)
}

#[derive(Default)]
struct Search {
    steps: Vec<String>,
    found: Vec<Path>,
}

impl Search {
    fn below(&mut self, step: String, value: &Value, node: &Node<'_>, is_keyed: bool) {
        self.steps.push(step);
        self.walk(value, node, is_keyed);
        self.steps.pop();
    }

    /// `is_keyed` says that the value stands under a secret's key.
    fn walk(&mut self, value: &Value, node: &Node<'_>, is_keyed: bool) {
        let is_secret = |text: &str| (is_keyed && may_be_secret(text)) || has_secret_within(text);
        let is_found = match value {
            Value::Map(_) => return self.map(value, node),
            Value::List(items) => return self.list(items, &node.items(), is_keyed),
            Value::String(text) => is_secret(text),
            Value::Number(number) => is_keyed && may_be_secret(&number.to_string()),
            // The literal parts of a secret are in its reference, which is stored.
            Value::Secret(secret) => is_secret(secret.reference()),
            _ => false,
        };
        if is_found && node.choices().is_empty() {
            self.found.push(Path::of(&self.steps));
        }
    }

    fn list(&mut self, items: &[Value], node: &Node<'_>, is_keyed: bool) {
        let mut follows_flag = false;
        for (index, item) in items.iter().enumerate() {
            let is_flag = item.as_str().is_some_and(|text| text.starts_with("--"));
            self.below(index.to_string(), item, node, is_keyed || (follows_flag && !is_flag));
            follows_flag = item.as_str().is_some_and(is_secret_flag);
        }
    }

    fn map(&mut self, map: &Value, node: &Node<'_>) {
        // A policy's condition keys are the service's, and may well end in "token".
        if map.child("Statement").is_some() {
            return;
        }
        for (key, child) in map.as_map().into_iter().flatten() {
            let is_declared = node.declares(key);
            if holds_labels(key) && (is_declared || key.ends_with("Tags")) {
                continue;
            }
            let is_paired =
                || (!self.steps.is_empty() || !node.is_described()) && is_pair_value(key) && is_secret_pair(map);
            let is_keyed = (!is_declared && is_secret_key(key)) || is_paired();
            // Most values are plain text under an ordinary key, and need no look at the schema.
            if is_keyed || child.as_str().is_none_or(has_secret_within) {
                self.below(key.clone(), child, &node.property(key), is_keyed);
            }
        }
    }
}

impl Schema {
    /// The scalars of `model` that are secrets by their key. [`Self::holds_secret`] has those that the schema names.
    pub fn keyed_secrets(&self, model: &Value) -> Vec<Path> {
        let mut search = Search::default();
        search.walk(model, &self.root(), false);
        search.found.retain(|path| !self.primary_identifier.contains(path) && !self.quirks.public.covers(path));
        search.found
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schema::bundled;

    #[test]
    fn a_key_is_secret_in_any_spelling_and_not_when_it_only_describes_one() {
        let secret = "GITHUB_TOKEN DB_PASSWORD PASSWORD PGPASSWORD apiKey X-Api-Key SECRET Authorization --password \
                      client_secret githubToken SMTP_PASS MYSQL_PWD SECRET_KEY_BASE API_KEY_2 AWS_SECRET_ACCESS_KEY \
                      spring.datasource.password NEW_RELIC_LICENSE_KEY DB_PASSWORD_PROD";
        let ordinary = "LOG_LEVEL TOKEN_TTL MAX_TOKENS MAX_TOKEN SECRET_ARN SECRET_NAME DB_PASSWORD_FILE API_KEY_ID \
                        PARTITION_KEY BYPASS PROXY_PASS TOKEN_URL NextToken PASSWORD_MIN_LENGTH USERNAME COMPAT";
        secret.split(' ').for_each(|key| assert!(is_secret_key(key), "{key}"));
        ordinary.split(' ').for_each(|key| assert!(!is_secret_key(key), "{key}"));
    }

    #[test]
    fn a_switch_or_a_pointer_to_a_secret_is_none() {
        let public = "true 'true' 0 DISABLED arn:aws:ssm:x /App/prod/db-password $.token ${Token} <token> alias/app";
        public.split(' ').for_each(|text| assert!(!may_be_secret(text), "{text}"));
        let secret = ["hunter2", "$ecret", "/k3JxQ/9aZ1bC", "Bearer abc", "123456", "{{a}}literal{{b}}"];
        secret.iter().for_each(|text| assert!(may_be_secret(text), "{text}"));
    }

    #[test]
    fn secrets_are_found_in_every_shape_and_their_neighbours_are_not() {
        let cases = [
            ("AWS::Lambda::Function", "{Environment: {Variables: {SECRET: yes!, A: b, DB_SECRET: 'arn:aws:x'}}}"),
            ("AWS::Glue::Connection", "{ConnectionInput: {ConnectionProperties: {USERNAME: a, PASSWORD: yes!}}}"),
            ("AWS::Glue::Job", "{DefaultArguments: {--password: yes!, --user: a}, Tags: {token: b}}"),
            ("AWS::ECS::TaskDefinition", "{ContainerDefinitions: [{Environment: [{Name: TOKEN, Value: yes!}]}]}"),
            ("AWS::ECS::TaskDefinition", "{ContainerDefinitions: [{Command: [run, --token, yes!, --level, a]}]}"),
            ("AWS::ECS::TaskDefinition", "{ContainerDefinitions: [{Command: [--token=yes!, --level=a]}]}"),
            ("AWS::Events::Rule", r#"{Targets: [{Input: '{"a": {"apiKey": "yes!"}}'}, {Input: '{"a": "b"}'}]}"#),
            ("AWS::Logs::LogGroup", "{Tags: [{Key: token, Value: a}]}"),
            ("AWS::SSM::Parameter", "{Name: token, Value: a}"),
            ("GCP::Run::Service", "{template: {containers: [{env: [{name: A, value: b}, {name: PW, value: yes!}]}]}}"),
            (
                "AWS::CodeBuild::Project",
                "{Environment: {EnvironmentVariables: [{Name: TOKEN, Value: yes!, Type: PLAINTEXT},
                    {Name: PASSWORD, Value: db, Type: PARAMETER_STORE}]}}",
            ),
            (
                "AWS::ElasticBeanstalk::Environment",
                "{OptionSettings: [{Namespace: n, OptionName: DBPassword, Value: yes!}, {OptionName: A, Value: b}]}",
            ),
            (
                "AWS::CloudFront::Distribution",
                "{DistributionConfig: {Origins: [{OriginCustomHeaders:
                    [{HeaderName: Authorization, HeaderValue: yes!}, {HeaderName: Accept, HeaderValue: a}]}]}}",
            ),
            (
                "AWS::AppRunner::Service",
                "{SourceConfiguration: {ImageRepository: {ImageConfiguration: {
                    RuntimeEnvironmentVariables: [{Name: TOKEN, Value: yes!}],
                    RuntimeEnvironmentSecrets: [{Name: TOKEN, Value: name}]}}}}",
            ),
        ];
        for (type_name, model) in cases {
            let model = Value::yaml(model);
            let marked = model.leaves().into_iter().filter(|(_, leaf)| leaf.text().unwrap().contains("yes!"));
            let expected: Vec<_> = marked.map(|(path, _)| path).collect();
            assert_eq!(bundled(type_name).keyed_secrets(&model), expected, "{type_name}");
        }
    }
}
