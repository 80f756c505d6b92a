//! How much of a line can be shown when its file does not parse, so that nothing says which values are secrets.
//!
//! A value is shown only if it is known to be harmless: it lies in a resource, under keys that sound like no secret's,
//! and its own key is one of CloudFormation's or a property of that resource's type. So, but for a description, a file of
//! parameter values, a default, a mapping and an environment variable are never shown.

use std::sync::{Arc, LazyLock};

use regex::Regex;

use crate::schema::{Registry, Schema, keyed};

/// A longer line may be a whole file, whose indentation says nothing.
const MAX_LINE_BYTES: usize = 1000;
/// How far above a line its resource's `Type` is looked for.
const MAX_RESOURCE_LINES: usize = 2000;

/// The keys of a resource's entry and of an IAM policy.
const HARMLESS_KEYS: &str = "Type Properties DependsOn Condition DeletionPolicy UpdateReplacePolicy Metadata cloudrec \
                             Protect Ignore Omit MovedFrom AllowReplace Ref Version Statement Sid Effect Action \
                             NotAction Resource NotResource Principal Service";
/// The keys of a parameter's declaration that never hold its value.
const PARAMETER_KEYS: [&str; 4] = ["Type", "Description", "NoEcho", "AllowedPattern"];

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// A key, at the start of a line or of an entry in brackets.
static KEY: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(?:^|[{\[,])[ \t-]*"?([^\s"{}\[\],]+?)"?:(?:[ \t]+|$)"#));
/// Brackets, the start of a block of text, or a reference: nothing that spells a value.
static NO_VALUE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:[\[\]{}, \t]*|[|>][+-]?|!(?:Ref|GetAtt) [A-Za-z0-9.:]+)$"));
/// A line that only opens a map or a list.
static OPENER: LazyLock<Regex> = LazyLock::new(|| pattern(r#"^[ \t-]*(?:"?([\w:-]+?)"?:)?[ \t{\[]*$"#));
static TYPE: LazyLock<Regex> = LazyLock::new(|| pattern(r#"\bType"?: +["']?(\w+::\w+::\w+)"#));

/// The length of the start of `line` that can be shown. `above` is all the text before it.
pub fn visible_length(above: &str, line: &str) -> usize {
    let leading = leading_key_length(line);
    if line.len() > MAX_LINE_BYTES {
        return leading;
    }
    let earlier = || above.rsplit(['\n', '\r']).filter(|line| !line.trim().is_empty() && !line.trim().starts_with('#'));
    let parents = parents(line, earlier());
    // Wrong indentation is the commonest mistake, so the line may really belong where the one before it does.
    let neighbours = earlier().next().map(|previous| self::parents(previous, earlier().skip(1))).unwrap_or_default();
    let section = parents.iter().rev().find_map(|parent| key_of(parent));
    let is_in_secret = [&parents, &neighbours].into_iter().any(|lines| may_hold_secret(lines));
    let shown = match section {
        _ if is_in_secret => leading,
        // Prose, in which a colon is the commonest mistake.
        _ if line.trim_start().starts_with("Description: ") && !sounds_secret(line) => line.len(),
        Some("Resources") => {
            let resource = parents.iter().rev().filter(|parent| key_of(parent).is_some()).nth(1);
            let own_lines = earlier().take(MAX_RESOURCE_LINES).take_while(|it| resource.is_some_and(|top| top != it));
            let type_lines = own_lines.chain(resource.copied()).chain([line]);
            let type_name = type_lines.filter_map(|line| Some(TYPE.captures(line)?.get(1)?.as_str())).next();
            let schema = type_name.and_then(|name| Registry::bundled().get(name));
            let is_whole_entry = resource.is_none() && line[leading..].starts_with('{');
            harmless_length(line, &|key, index| is_harmless(key, &schema) || (index == 0 && is_whole_entry))
        }
        Some("Parameters") if parents.len() > 1 => harmless_length(line, &|key, _| PARAMETER_KEYS.contains(&key)),
        _ => leading,
    };
    // Within a secret text, even brackets may be its content.
    let is_bare =
        !is_in_secret && shown <= leading && line[..leading].contains(':') && NO_VALUE.is_match(&line[leading..]);
    if is_bare { line.len() } else { shown.max(leading) }
}

/// The length of a line's indentation and leading key.
fn leading_key_length(line: &str) -> usize {
    let content = line.trim_start_matches([' ', '\t', '-', '{', '[']);
    let is_key = |key: &str| key.chars().all(|c| c.is_ascii_alphanumeric() || "\"':".contains(c));
    let key =
        content.split_once(": ").map(|(key, _)| key.len() + 2).or(content.ends_with(':').then_some(content.len()));
    line.len() - content.len() + key.filter(|length| is_key(content[..*length].trim_end())).unwrap_or(0)
}

/// The lines that `line` is indented under, innermost first. A list's items may stand level with their key.
fn parents<'a>(line: &str, earlier: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let depth = |line: &str| {
        let margin = line.chars().take_while(|c| c.is_whitespace() || *c == '-');
        // A tab was most likely meant to go deeper.
        margin.map(|c| if c == '\t' { 8 } else { 1 }).sum::<usize>()
    };
    let mut least = depth(line);
    let is_parent = |line: &&str| depth(line) < least && std::mem::replace(&mut least, depth(line)) > 0;
    earlier.filter(is_parent).collect()
}

fn key_of(line: &str) -> Option<&str> {
    Some(KEY.captures(line)?.get(1)?.as_str())
}

/// Whether what stands under these lines may be part of a secret, or of a text. Those of a section and of an entry in
/// it only give names.
fn may_hold_secret(parents: &[&str]) -> bool {
    let names = parents.iter().rev().filter(|line| key_of(line).is_some()).enumerate();
    names.filter(|(depth, line)| *depth > 1 || !OPENER.is_match(line)).any(|(_, line)| {
        let opens_text = line.trim_end().trim_end_matches(['+', '-']).ends_with(['|', '>']);
        let has_open_quote = ['"', '\''].into_iter().any(|quote| line.matches(quote).count() % 2 == 1);
        opens_text || has_open_quote || sounds_secret(&TYPE.replace(line, ""))
    })
}

/// A nested stack's `Parameters` count, since any of them may be NoEcho.
fn sounds_secret(text: &str) -> bool {
    let is_secret = |word: &str| {
        keyed::is_secret_name(word) || keyed::is_secret_key(word) || keyed::is_pair_value(word) || word == "Parameters"
    };
    // An anchor lets a value be used under any key.
    let has_login = text.contains("://") && text.contains(['@', '?']);
    has_login || text.contains('&') || text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').any(is_secret)
}

fn is_harmless(key: &str, schema: &Option<Arc<Schema>>) -> bool {
    let is_declared = |schema: &Schema| {
        let definitions = schema.document["definitions"].as_object().into_iter().flat_map(|all| all.values());
        definitions.chain([&schema.document]).any(|object| object["properties"].get(key).is_some())
            && !schema.quirks.secret.iter().any(|secret| secret.last() == Some(key))
    };
    HARMLESS_KEYS.split(' ').any(|known| known == key)
        || key.starts_with("Fn::")
        || schema.as_deref().is_some_and(is_declared)
}

/// Up to the first value that is not known to be harmless. `is_harmless` takes a key and its position in the line.
fn harmless_length(line: &str, is_harmless: &dyn Fn(&str, usize) -> bool) -> usize {
    // One match ends where the next may begin, as in `a: {b: c}`.
    let keys: Vec<_> = KEY.captures_iter(line).filter_map(|found| Some((found.get(0)?, found.get(1)?))).collect();
    if keys.first().is_none_or(|(whole, _)| !NO_VALUE.is_match(&line[..whole.start()])) {
        return 0;
    }
    let mut shown = 0;
    for (index, (whole, key)) in keys.iter().enumerate() {
        let end = keys.get(index + 1).map_or(line.len(), |(next, _)| next.start());
        if !is_harmless(key.as_str(), index) {
            return shown;
        }
        let value = &line[whole.end()..end];
        // Text after a comma or a second colon may be another entry, whose key has lost its punctuation.
        let is_one_value = !value.contains(": ")
            && (!value.contains(',')
                || value.starts_with(['[', '!'])
                || NO_VALUE.is_match(value.split_once(',').map_or("", |(_, rest)| rest)));
        let is_type = key.as_str() == "Type" && TYPE.is_match(line) && !value.trim().contains(' ');
        if sounds_secret(key.as_str()) || !(is_type || (is_one_value && !sounds_secret(value))) {
            return whole.end();
        }
        shown = end;
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    const DATABASE: &str = "Resources:\n  DbSecret:\n    Type: AWS::RDS::DBInstance\n    Properties:\n";

    /// What is shown of the last line.
    fn shown(text: &str) -> &str {
        let (above, line) = text.split_at(text.rfind('\n').map_or(0, |at| at + 1));
        line[..visible_length(above, line)].trim()
    }

    #[test]
    fn a_harmless_line_is_shown_whole() {
        let properties = [
            "      Engine: mysql",
            "\tPort: 3306 # the usual",
            "      DBName: [shop\n      AllocatedStorage: '20'",
            "      MasterUserPassword: canary\n      Engine: \"mysql",
            "      MasterUserPassword: !Ref Password",
            "      VPCSecurityGroups: [a, b",
            "      Unheard: {}",
        ];
        let others = [
            "Resources:\n  A:\n    Type: AWS::SecretsManager::Secret\n     Properties: {}",
            "Resources:\n  A:\n   Type: AWS::SecretsManager::Secret",
            "Resources:\n  A: {Type: AWS::SQS::Queue, Properties: {QueueName: a, DelaySeconds: 5}",
            "{\n  \"Resources\": {\n    \"A\": {\n      \"Type\": \"AWS::SQS::Queue\",\n      \"DependsOn\": \"B\",",
            "Parameters:\n  Password:\n    Type: String",
            "Description: The shop: its queues",
            "Outputs:\n  Url:\n    Value: !Ref A\n    Description: Note: the queue",
        ];
        for text in properties.map(|lines| format!("{DATABASE}{lines}")).into_iter().chain(others.map(String::from)) {
            assert_eq!(shown(&text), text.lines().last().unwrap().trim(), "{text}");
        }
    }

    #[test]
    fn what_may_be_a_secret_is_not() {
        let properties = [
            "      MasterUserPassword: canary: x",
            "      MasterUserPasword: \"canary",
            "      MstrUsrPsswd: canary",
            "      MasterUserPassword canary",
            "      MasterUserPassword: a,canary: b",
            "      Engine: mysql MasterUserPassword: canary",
            "      Engine: mysql, MstrUsrPsswd canary",
            "      {Engine: mysql, MasterUserPassword: canary, Port: canary",
            "      MasterUserPassword:\n        canary",
            "      MasterUserPassword: \"a\n        Engine: canary",
            "      MasterUserPassword: |\n        a\n      Engine: canary",
            "      MasterUserPassword: !Sub\n      - ${Port}\n      - Port: canary",
            "      DBName: &password canary",
            "      Domain: https://app:canary@db",
            "      Engine: --password=canary",
            "      Tags:\n        - Value: canary",
            "      Tags:\n        - canary",
        ];
        let others = [
            "Type: canary",
            "Outputs:\n  Url:\n    Description: the password: canary",
            "Parameters:\n  Type: canary",
            "Parameters:\n  P:\n    Default: canary",
            "Parameters:\n  P: {Type: String, Default: canary",
            "Mappings:\n  M:\n    a:\n      Type: canary",
            "Resources:\n  A: canary",
            "Resources:\n  A:\n    Type: AWS::Lambda::Function\n    Properties:\n      Variables:\n        DSN: canary",
            "Resources:\n  A:\n    Properties:\n      Parameters:\n        Version: canary",
        ];
        for text in properties.map(|lines| format!("{DATABASE}{lines}")).into_iter().chain(others.map(String::from)) {
            assert!(!shown(&text).contains("canary"), "{text}");
        }
    }
}
