//! Password rules that the service enforces only when it is too late.

use crate::diff::Change;
use crate::path::Path;
use crate::schema::Schema;
use crate::value::Value;

/// What is wrong with the password in `desired`: its path, the fault and the cure. None of them shows any of it.
/// `changes` are those of an update; a create has none, and sends everything.
pub fn check_password(
    schema: &Schema,
    desired: &Value,
    live: Option<&Value>,
    changes: Option<&[Change]>,
) -> Vec<(Path, String, String)> {
    let Some(rules) = &schema.quirks.password else { return Vec::new() };
    let path = &rules.path;
    let is_on = |model: &Value| model.get(&rules.managed_by).map(|switch| switch.text().as_deref() == Some("true"));
    let changing = |path: &Path| changes.is_none_or(|changes| changes.iter().any(|change| change.path.overlaps(path)));
    let was_managed = live.and_then(is_on) == Some(true);
    let managed = is_on(desired).unwrap_or(was_managed && !changing(&rules.managed_by));
    let fault = |fault: String, cure: String| (path.clone(), fault, cure);
    let Some(password) = desired.get(path) else {
        let cure = format!("Declare {path} in the same change.");
        let abandoned = was_managed && !managed && changes.is_some();
        return abandoned
            .then(|| fault(format!("turning {} off needs a password", rules.managed_by), cure))
            .into_iter()
            .collect();
    };
    if managed {
        let cure = format!("Remove {path}, or set {} to false.", rules.managed_by);
        return vec![fault(format!("a password cannot be set while {} is true", rules.managed_by), cure)];
    }
    let text = match password {
        Value::Secret(secret) => secret.expose(),
        other => other.as_str(),
    };
    let engine = [Some(desired), live].into_iter().flatten().find_map(|model| model.get(&rules.engine)?.text());
    let engine = engine.unwrap_or_default().to_ascii_lowercase();
    let rule = rules.engines.iter().find(|rule| engine.starts_with(&rule.prefix));
    let (Some(text), Some(rule), true) = (text, rule, changing(path)) else { return Vec::new() };

    let whose = if engine.is_empty() { "the engine" } else { &engine };
    let forbidden: Vec<_> = rules.forbidden.chars().chain(rule.forbidden.chars()).collect();
    let listed = forbidden.iter().map(char::to_string).collect::<Vec<_>>().join(" ");
    let length = text.chars().count();
    let faults = [
        (
            length < rules.shortest,
            format!("the password is shorter than the {} characters that {whose} needs", rules.shortest),
        ),
        (
            length > rule.longest,
            format!("the password is longer than the {} characters that {whose} allows", rule.longest),
        ),
        (
            text.chars().any(|c| forbidden.contains(&c) || !(' '..='~').contains(&c)),
            format!("the password has a character that {whose} refuses: it takes printable ASCII except {listed}"),
        ),
    ];
    let source = match password {
        Value::Secret(secret) if secret.reference().contains("{{resolve:") => format!("behind {}", secret.reference()),
        _ => "that you supply".to_owned(),
    };
    let cure = format!("Change the value {source} and run again. Nothing of this attempt is remembered.");
    faults.into_iter().filter(|(found, _)| *found).map(|(_, message)| fault(message, cure.clone())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schema::bundled;

    fn faults(kind: &str, properties: &str) -> String {
        let found = check_password(&bundled(&format!("AWS::RDS::{kind}")), &Value::yaml(properties), None, None);
        found.into_iter().map(|(_, fault, _)| fault).collect()
    }

    #[test]
    fn each_engine_has_its_own_longest_password() {
        let limits = [
            ("mysql", 41),
            ("MariaDB", 41),
            ("oracle-ee", 30),
            ("postgres", 128),
            ("sqlserver-ex", 128),
            ("db2-se", 255),
        ];
        let instances = limits.map(|(engine, longest)| ("DBInstance", engine, longest));
        for (kind, engine, longest) in instances.into_iter().chain([("DBCluster", "aurora-postgresql", 41)]) {
            let with = |length: usize| {
                faults(kind, &format!("{{Engine: {engine}, MasterUserPassword: {}}}", "x".repeat(length)))
            };
            assert_eq!(with(longest), "", "{engine}");
            assert!(with(longest + 1).contains(&longest.to_string()), "{engine}");
            assert!(with(7).contains("shorter"), "{engine}");
        }
    }

    #[test]
    fn forbidden_characters_depend_on_the_engine() {
        assert_eq!(faults("DBInstance", "{Engine: mysql, MasterUserPassword: 'this&that1'}"), "");
        assert!(faults("DBInstance", "{Engine: oracle-se2, MasterUserPassword: 'this&that1'}").contains("refuses"));
        assert!(faults("DBInstance", "{Engine: mysql, MasterUserPassword: 'pässword1'}").contains("refuses"));
    }

    #[test]
    fn a_password_excludes_a_managed_one() {
        assert!(
            faults("DBCluster", "{ManageMasterUserPassword: true, MasterUserPassword: long-enough}")
                .contains("cannot be set")
        );
    }
}
