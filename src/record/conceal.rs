//! Keeping secrets out of what is remembered of a read, and putting them back for a request.

use std::collections::HashMap;

use crate::path::{Path, Pattern};
use crate::schema::Schema;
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

/// Makes a secret of every scalar in `model` that may be one: where one of `like` has a secret, where the schema
/// names a credential, and wherever a known secret shows. A list's order is not trusted, so indices do not count.
pub fn conceal(schema: &Schema, vault: &Vault, like: &[&Value], model: &mut Value) {
    let mut secret_at: Vec<Pattern> = Vec::new();
    let mut open_at: HashMap<Pattern, Vec<&Value>> = HashMap::new();
    for (path, leaf) in like.iter().filter(|value| value.is_sensitive()).flat_map(|value| value.leaves()) {
        match is_secret(leaf) {
            true => secret_at.push(path.shape()),
            false => open_at.entry(path.shape()).or_default().push(leaf),
        }
    }
    let switches = schema.quirks.secret_when.iter();
    let switches = switches.filter(|fact| model.get(&fact.switch).is_some_and(|value| value.masked() == fact.is));
    let switched: Vec<_> = switches.map(|fact| &fact.path).collect();
    let declared_elsewhere = |path: &Path, leaf: &Value| {
        path.is_in_list() && open_at.get(&path.shape()).is_some_and(|values| values.contains(&leaf))
    };
    model.visit_scalars(&Path::root(), &mut |path, leaf| {
        let Some(text) = leaf.text().filter(|text| !text.is_empty()) else { return };
        // Overlapping also catches a document that holds a secret and comes back as text, or the reverse.
        let in_place = secret_at.iter().any(|pattern| pattern.overlaps(path)) && !declared_elsewhere(path, leaf);
        let is_text = leaf.as_str().is_some();
        let is_undeclared_login = || has_login(&text) && !like.iter().any(|value| value.any(&|it| it == leaf));
        let is_credential = || schema.holds_secret(path) || switched.contains(&path) || is_undeclared_login();
        if in_place || (is_text && is_credential()) {
            *leaf = Value::Secret(Secret::new(text, READ).bare(!is_text));
        }
    });
    // The read may itself be the only witness to a secret, such as a NoEcho value that this run was not given.
    vault.learn(model);
    model.visit_scalars(&Path::root(), &mut |path, leaf| {
        if let Some(text) = leaf.as_str().filter(|text| vault.is_echoed_in(text))
            && !schema.primary_identifier.contains(path)
        {
            *leaf = Value::Secret(Secret::new(text, READ));
        }
    });
    vault.stamp(model);
}

/// Puts back in the clear what was applied as a secret and is now the same plain text. A read is masked wherever a
/// secret happens to show, so what is computed from one can be secret in one run and not in the next.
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
