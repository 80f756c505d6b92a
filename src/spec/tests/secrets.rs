//! Secrets stay secret through functions, references and snippets.

use super::*;

#[track_caller]
fn secret(value: &Value) -> (&str, &str) {
    let Value::Secret(secret) = value else { panic!("{value:?} is not secret") };
    (secret.expose().unwrap(), secret.reference())
}

#[test]
fn whatever_is_computed_from_a_secret_is_secret() {
    for (expression, plain) in [
        ("!Sub 'a${Hush}'", "acanary"),
        ("!Base64 '{{resolve:env:A}}'", "Y2FuYXJ5"),
        ("!Select [1, !Split [n, !Ref Hush]]", "ary"),
        ("{'Fn::ToJsonString': ['{{resolve:file:a}}']}", "[\"canary\"]"),
        ("!Join ['', [!Ref Hush, '{{resolve:env:A}}']]", "canarycanary"),
    ] {
        let value = value_of(expression);
        let (exposed, reference) = secret(&value);
        assert!(exposed == plain && !reference.contains("ary"), "{expression}");
        assert_eq!(resolve_text(reference, &World), None, "{expression} cannot be made again from {reference}");
    }
}

#[test]
fn text_with_references_can_be_made_again_from_its_reference() {
    let value = value_of(
        "!Join ['', ['u:', '{{resolve:secretsmanager:', !Ref Logs, ':SecretString:pw::}}@', !GetAtt Logs.LogGroupName]]",
    );
    let reference = "u:{{resolve:secretsmanager:id-Logs:SecretString:pw}}@{{!resolve:env:HOME}}";
    assert_eq!(secret(&value), ("u:canary@{{resolve:env:HOME}}", reference));
    assert_eq!(resolve_text(reference, &World), Some(value));
    assert_eq!(resolve_text("plain", &World), None);
}

#[test]
fn what_a_service_returns_is_never_read_as_a_reference() {
    assert_eq!(value_of("!Sub '${Logs.LogGroupName}'"), "{{resolve:env:HOME}}".into());
}

#[test]
fn a_reference_to_a_secret_yet_to_be_made_is_unknown_and_sensitive() {
    let expected = Unknown { sensitive: true, ..Unknown::AFTER_APPLY };
    assert_eq!(value_of("!Sub '{{resolve:secretsmanager:${Pending}}}'"), Value::Unknown(expected));
}

#[test]
fn a_secrets_arn_may_hold_colons() {
    let id = "arn:aws:secretsmanager:eu-west-1:123456789012:secret:db-main-AbCdEf";
    let stack = bind(with_output(&format!("'{{{{resolve:secretsmanager:{id}::pw:AWSPREVIOUS}}}}'")));
    let expected = Lookup::SecretsManager {
        id: id.into(),
        key: Some("pw".into()),
        stage: Some("AWSPREVIOUS".into()),
        version: None,
    };
    assert_eq!(expected.origins().unwrap().1, ["db-main", "db-main-AbCdEf"]);
    assert_eq!(stack.lookups(), [expected]);
}

#[test]
fn a_literal_password_is_secret_and_earns_a_warning() {
    let stack = bind(one("AWS::RDS::DBInstance", "{MasterUserPassword: canary} # was canary2"));
    assert_eq!(secret(properties(&stack, "It").child("MasterUserPassword").unwrap()), ("canary", "{{secret:literal}}"));
    let shown = render(&stack.warnings);
    assert!(shown.contains("literal") && !shown.contains("canary") && stack.holds_literal_secret(), "{shown}");

    let stack = bind(one("AWS::RDS::DBInstance", "{MasterUserPassword: 'pepper{{resolve:env:A}}'}"));
    assert!(!format!("{:?}", properties(&stack, "It")).contains("pepper") && stack.holds_literal_secret());

    for reference in [
        "!Sub '{{resolve:secretsmanager:${AWS::Region}}}'",
        "!Join ['', ['{{resolve:env:', !Ref AWS::StackName, '}}']]",
    ] {
        let stack = bind(one("AWS::RDS::DBInstance", &format!("{{MasterUserPassword: {reference}}}")));
        assert!(stack.warnings.is_empty() && !stack.holds_literal_secret(), "{reference}");
    }
}

#[test]
fn no_snippet_shows_a_literal_secret() {
    let database =
        |properties: &str| format!("Resources: {{It: {{Type: AWS::RDS::DBInstance, Properties: {{{properties}}}}}}}");
    let beside = |section: &str, password: &str| {
        format!("{{{section}, {}}}", database(&format!("Iops: x, MasterUserPassword: {password}")))
    };
    for text in [
        database("Iops: x, MasterUserPassword: canary"),
        database("Iops: x, MasterUserPasword: canary"),
        database("Other: canary"),
        database("MasterUserPassword: [canary]"),
        database("MasterUserPassword: !canary "),
        database("MasterUserPassword: !Sub 'a${canary}'"),
        database("MasterUserPassword: 'canary"),
        database("MasterUserPassword: canary, MasterUserPassword: canary"),
        database("DBName: &a canary, Iops: x, MasterUserPassword: *a"),
        beside("Parameters: {P: {Type: String, Default: canary}}", "!Ref P").replace("Type: String", "Type: Strin"),
        beside("Mappings: {M: {a: {b: canary}}}", "!FindInMap [M, a, c]"),
        "Parameters: {P: {Type: String, NoEcho: true, Default: canary, MinLength: 9}}".to_owned(),
        "Parameters:\n  P:\n    Default: canary: x\n    NoEcho: true".to_owned(),
    ] {
        let shown = refused(&text, &["app.yaml:"]);
        assert!(!shown.contains("canary"), "{shown}");
    }
}

#[test]
fn a_secret_cannot_name_a_resource_or_a_look_up() {
    refused(one("AWS::Logs::LogGroup", "{LogGroupName: '{{resolve:env:A}}'}"), &["identifies the resource"]);
    assert!(!refused(with_output("!Sub '{{resolve:ssm:${Hush}}}'"), &["cannot come from a secret"]).contains("canary"));
}

#[test]
fn a_secret_where_a_number_belongs_is_sent_bare() {
    let text = "Parameters: {P: {Type: Number, NoEcho: true}}\n".to_owned()
        + &one("AWS::SQS::Queue", "{DelaySeconds: !Ref P}");
    let stack = bind_with(text, &inputs(&[("P", "7")])).unwrap();
    assert_eq!(properties(&stack, "It").expose().unwrap(), serde_json::json!({"DelaySeconds": 7}));
    assert_eq!(secret(&stack.secrets()[0]).0, "7");
}

#[test]
fn a_resource_waits_for_what_makes_the_value_that_it_looks_up() {
    let stack = bind(
        "Resources:
  It:
    Type: AWS::SQS::Queue
    Properties:
      QueueName: '{{resolve:ssm:/queue:2}}'
      KmsMasterKeyId: '{{resolve:secretsmanager:arn:aws:secretsmanager:eu-west-1:123456789012:secret:key-AbCdEf}}'
  Name: {Type: AWS::SSM::Parameter, Properties: {Name: /queue, Type: String, Value: v}}
  Key: {Type: AWS::SecretsManager::Secret, Properties: {Name: key}}",
    );
    assert_eq!(stack.resources["It"].depends_on, ["Name", "Key"]);
    assert_eq!(stack.provider_of(&Lookup::Parameter { name: "/other".into(), secure: false }), None);
}
