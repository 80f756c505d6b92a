//! Keeping secrets out of what is remembered of a read, and putting them back for a request.

use std::collections::{HashMap, HashSet};

use crate::path::{Path, Pattern};
use crate::schema::Schema;
use crate::schema::keyed::label_at;
use crate::value::{Secret, Value, Vault};

const READ: &str = "(read)";

fn is_secret(value: &Value) -> bool {
    value.is_sensitive() && value.children().is_empty()
}

/// Whether `text` is a URL with a password in it.
fn has_login(text: &str) -> bool {
    let authority = text.split_once("://").and_then(|(_, rest)| rest.split(['/', '?', ' ', '"']).next());
    let login = authority.and_then(|authority| authority.rsplit_once('@')?.0.split_once(':'));
    login.is_some_and(|(_, password)| !password.is_empty())
}

/// Makes a secret of every scalar that is one by its key. It leaves them without fingerprints.
pub(super) fn conceal_keyed(schema: &Schema, model: &mut Value) {
    for path in schema.keyed_secrets(model) {
        if let Some(leaf) = model.get_mut(&path)
            && let Some(text) = leaf.text()
        {
            *leaf = Value::Secret(Secret::new(text, READ).bare(leaf.as_str().is_none()));
        }
    }
}

/// The scalars of `model` at paths where one of `references` has a secret. A list may be reordered, so elements are
/// matched by label and not by index. An unlabelled element is secret unless `references` has it in the clear.
fn at_secret_paths(references: &[&Value], model: &Value) -> HashSet<Path> {
    let mut secret_at: HashSet<(Pattern, Option<&str>)> = HashSet::new();
    let mut plain_at: HashMap<Pattern, Vec<&Value>> = HashMap::new();
    for value in references.iter().filter(|value| value.is_sensitive()) {
        for (path, leaf) in value.leaves() {
            match is_secret(leaf) {
                true => drop(secret_at.insert((path.shape(), label_at(value, &path)))),
                false => plain_at.entry(path.shape()).or_default().push(leaf),
            }
        }
    }
    if secret_at.is_empty() {
        return HashSet::new();
    }
    let is_in_place = |(path, leaf): &(Path, &Value)| {
        let is_named =
            |label: &str| label_at(model, path).is_some_and(|own| own.trim().eq_ignore_ascii_case(label.trim()));
        // Overlapping also catches a document that holds a secret and comes back as text, or the reverse.
        let fits = |(pattern, label): &(Pattern, Option<&str>)| {
            pattern.overlaps(path) && (!pattern.matches(path) || !path.is_in_list() || label.is_none_or(is_named))
        };
        let is_plain = || path.is_in_list() && plain_at.get(&path.shape()).is_some_and(|values| values.contains(leaf));
        secret_at.iter().any(fits) && !is_plain()
    };
    model.leaves().into_iter().filter(is_in_place).map(|(path, _)| path).collect()
}

/// Makes a secret of every scalar in `model` that may be one: where one of `references` has a secret, where the schema
/// or a key names a credential, and wherever a known secret occurs. The first of `references` is what the spec
/// declares.
pub fn conceal(schema: &Schema, vault: &Vault, references: &[&Value], model: &mut Value) {
    let in_place = at_secret_paths(references, model);
    conceal_keyed(schema, model);
    let switches = schema.quirks.secret_when.iter();
    let switches = switches.filter(|fact| model.get(&fact.switch).is_some_and(|value| value.masked() == fact.is));
    let switched: Vec<_> = switches.map(|fact| &fact.path).collect();
    model.visit_scalars(&Path::root(), &mut |path, leaf| {
        let Some(text) = leaf.text().filter(|text| !text.is_empty()) else { return };
        let is_text = leaf.as_str().is_some();
        let is_undeclared_login = || has_login(&text) && !references.iter().any(|value| value.any(&|it| it == leaf));
        let is_credential = || schema.holds_secret(path) || switched.contains(&path) || is_undeclared_login();
        if in_place.contains(path) || (is_text && is_credential()) {
            *leaf = Value::Secret(Secret::new(text, READ).bare(!is_text));
        }
    });
    // The read may be the only source of a secret, such as a NoEcho value that this run was not given.
    vault.learn(model);
    // A password such as `postgres` can also be an image's name. A value that the spec declares in the clear is not
    // concealed.
    let is_declared = |path: &Path, leaf: &Value| {
        references.first().is_some_and(|spec| spec.select(&path.shape()).iter().any(|(_, declared)| *declared == leaf))
    };
    model.visit_scalars(&Path::root(), &mut |path, leaf| {
        if let Some(text) = leaf.as_str().filter(|text| vault.is_echoed_in(text))
            && !schema.primary_identifier.contains(path)
            && !is_declared(path, leaf)
        {
            *leaf = Value::Secret(Secret::new(text, READ));
        }
    });
    vault.stamp(model);
    // With nothing to compare it with, a secret under an ordinary key goes unnoticed.
    if !references.is_empty() {
        vault.vouch_for(model, &schema.write_only);
    }
}

/// Replaces each secret in `applied` with the plain text in `desired` that it fingerprints. A read is masked wherever a
/// secret happens to occur, so a value computed from a read can be secret in one run and plain in the next.
pub fn unseal(applied: &mut Value, desired: &Value, vault: &Vault) {
    if !applied.is_sensitive() {
        return;
    }
    applied.visit_scalars(&Path::root(), &mut |path, leaf| {
        if let (Value::Secret(secret), Some(plain @ Value::String(text))) = (&*leaf, desired.get(path))
            && vault.stands_for(secret, text)
        {
            *leaf = plain.clone();
        }
    });
}

/// Gives each secret that has only its fingerprint the value of an equal one in `sources`.
pub fn refill(value: &mut Value, sources: &[&Value]) {
    let at_hand: Vec<_> = sources.iter().flat_map(|source| source.leaves()).map(|(_, leaf)| leaf).collect();
    value.visit_scalars(&Path::root(), &mut |_, leaf| {
        let usable =
            |other: &&&Value| matches!(other, Value::Secret(secret) if secret.expose().is_some()) && **other == leaf;
        if let Some(found) = at_hand.iter().find(usable) {
            *leaf = (*found).clone();
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schema::bundled;
    use crate::value::Salt;

    fn stored(type_name: &str, desired: &Value, read: &str) -> String {
        let mut read = Value::yaml(read);
        conceal(&bundled(type_name), &Vault::new(Salt::random()), &[desired], &mut read);
        serde_json::to_string(&read).unwrap()
    }

    #[test]
    fn an_old_secret_is_hidden_wherever_its_element_has_moved() {
        let mut desired = Value::yaml("{Tags: [{Key: token, Value: x}, {Key: team, Value: web}]}");
        desired.set(&"/Tags/0/Value".parse().unwrap(), Value::Secret(Secret::new("new-canary", "env")));
        let text = stored(
            "AWS::Logs::LogGroup",
            &desired,
            "{Tags: [{Key: team, Value: web}, {Key: token, Value: old-canary}]}",
        );
        assert!(!text.contains("canary") && text.contains("web"), "{text}");
    }

    #[test]
    fn the_neighbours_of_a_secret_stay_in_view_whatever_their_values() {
        let mut desired = Value::yaml("{Tags: [{Key: a, Value: x}, {Key: team, Value: web}]}");
        desired.set(&"/Tags/0/Value".parse().unwrap(), Value::Secret(Secret::new("new-canary", "env")));
        let read = "{Tags: [{Key: team, Value: edited}, {Key: b, Value: added}, {Key: a, Value: old-canary}]}";
        let text = stored("AWS::Logs::LogGroup", &desired, read);
        assert!(!text.contains("canary") && text.contains("edited") && text.contains("added"), "{text}");
    }

    #[test]
    fn a_url_with_a_password_is_hidden_unless_the_spec_has_it_in_the_clear() {
        let read = "{Environment: {Variables: {A: 'db://me:canary@host/x', B: 'https://me@host:1/a:b@c'}}}";
        let text = stored("AWS::Lambda::Function", &Value::empty_map(), read);
        assert!(!text.contains("canary") && text.contains("me@host"), "{text}");
        assert!(stored("AWS::Lambda::Function", &Value::yaml(read), read).contains("canary"));
    }

    #[test]
    fn a_parameters_value_is_hidden_if_it_is_a_secure_string() {
        let shows = |kind| {
            let read = format!("{{Name: p, Type: {kind}, Value: canary}}");
            stored("AWS::SSM::Parameter", &Value::empty_map(), &read).contains("canary")
        };
        assert_eq!([shows("String"), shows("SecureString")], [true, false]);
    }

    #[test]
    fn a_credential_that_the_service_made_is_hidden() {
        let text = stored("AWS::Cognito::UserPoolClient", &Value::empty_map(), "{ClientId: abc, ClientSecret: canary}");
        assert!(!text.contains("canary") && text.contains("abc"), "{text}");
    }
}
