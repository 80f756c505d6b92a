//! What `iam-policy` grants for a spec's look-ups.

use crate::harness::*;

/// Each action of a look-up, with its resources.
fn grants(spec: &str, flags: &str) -> Vec<String> {
    let policy = World::new(spec).ok(&format!("iam-policy {flags}")).json();
    let statements = policy["Statement"].as_array().unwrap().iter();
    let of_look_ups =
        statements.filter(|statement| statement["Sid"] != "CloudControl" && statement["Sid"] != "Resources");
    let describe = |statement: &serde_json::Value| {
        let resources: Vec<_> = statement["Resource"].as_array().unwrap().iter().map(text).collect();
        format!("{} {}", text(&statement["Action"][0]), resources.join(" "))
    };
    sorted(of_look_ups.map(describe))
}

fn with_value(value: &str) -> String {
    format!(
        "
Parameters:
  Stage: {{Type: String}}
  Image: {{Type: 'AWS::SSM::Parameter::Value<String>'}}
Conditions:
  Prod: !Equals [!Ref Stage, prod]
Mappings:
  Logins: {{prod: {{Key: '{{{{resolve:ssm:/prod}}}}', Other: '{{{{resolve:ssm:/other}}}}'}}}}
Resources:
  Topic:
    Type: AWS::SNS::Topic
    Properties:
      DisplayName: {value}
"
    )
}

#[test]
fn text_that_is_never_evaluated_grants_nothing() {
    let spec = with_value("ImportValue and GetAZs, and {{!resolve:ssm:/escaped}}")
        + "    Metadata: {Note: '{{resolve:ssm-secure:/note}}'}
  # Password: '{{resolve:secretsmanager:old}}'
Description: Reads {{resolve:secretsmanager:db}} and AWS::SSM::Parameter::Value<String> no more.
";
    assert_eq!(grants(&spec, ""), [] as [&str; 0]);
}

#[test]
fn a_look_up_is_granted_wherever_a_run_may_reach_it() {
    let branches = "!If [Prod, '{{resolve:ssm:/a}}', '{{resolve:ssm:/b}}']";
    let cases: [(&str, &str, &[&str]); 9] = [
        (branches, "", &["ssm:GetParameter arn:*:ssm:*:*:parameter/a arn:*:ssm:*:*:parameter/b"]),
        (branches, "--parameter Stage=dev", &["ssm:GetParameter arn:*:ssm:*:*:parameter/b"]),
        ("!FindInMap [Logins, !Ref Stage, Key]", "", &["ssm:GetParameter arn:*:ssm:*:*:parameter/prod"]),
        ("!Ref Image", "", &["ssm:GetParameter *"]),
        ("!Sub '{{resolve:ssm:/${Stage}}}'", "", &["ssm:GetParameter *"]),
        ("!Sub '{{resolve:ssm:/${Stage}}}'", "--parameter Stage=a", &["ssm:GetParameter arn:*:ssm:*:*:parameter/a"]),
        (
            "!Join ['', ['{{resolve:secretsmanager:', !Ref Stage, '}}']]",
            "",
            &["kms:Decrypt *", "secretsmanager:GetSecretValue *"],
        ),
        ("{Fn::ImportValue: !Ref Stage}", "", &["cloudformation:ListExports *"]),
        ("!Select [0, !GetAZs '']", "--read-only", &["ec2:DescribeAvailabilityZones *", "ec2:DescribeSubnets *"]),
    ];
    for (value, flags, expected) in cases {
        assert_eq!(grants(&with_value(value), flags), expected, "{value} {flags}");
    }
}
