//! What `iam-policy` grants for a spec's look-ups, and on which resources.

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

/// The resources that `action` is granted on.
fn resources_of(policy: &Outcome, action: &str) -> String {
    let statements = policy.json()["Statement"].as_array().unwrap().clone();
    let granting = statements.iter().filter(|it| it["Action"].as_array().unwrap().iter().any(|it| it == action));
    granting.flat_map(|it| it["Resource"].as_array().unwrap()).map(text).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_write_is_granted_on_as_much_of_the_name_as_the_spec_fixes() {
    let names = [
        ("jobs", "", "jobs"),
        ("!Sub jobs-${Stage}", "--parameter Stage=prod", "jobs-prod"),
        ("!Sub jobs-${Stage}", "", "jobs-*"),
        ("!Sub jobs-${AWS::Region}-${Stage}", "--parameter Stage=prod", "jobs-*-prod"),
        ("!Sub a-${Stage}", "", ""),
        ("!Ref Stage", "", ""),
        ("!Ref AWS::NoValue", "", ""),
        ("jobs", "--broad", ""),
    ];
    for (name, flags, pattern) in names {
        let world = World::new(&format!(
            "Parameters: {{Stage: {{Type: String}}}}
Resources:\n  Jobs:\n    Type: {QUEUE}\n    Properties:\n      QueueName: {name}\n"
        ));
        let policy = world.ok(&format!("iam-policy {flags}"));
        let expected = if pattern.is_empty() { "*".to_owned() } else { format!("arn:*:sqs:*:*:{pattern}") };
        assert_eq!(resources_of(&policy, "sqs:DeleteQueue"), expected, "{name} {flags}");
        assert_eq!(resources_of(&policy, "sqs:ListQueues"), "*");
    }
}

#[test]
fn an_action_stays_broad_if_any_resource_needs_that_and_the_reason_is_given() {
    let world = World::new(&format!(
        "{NETWORK}  Named: {{Type: {QUEUE}, Properties: {{QueueName: jobs}}}}
  Unnamed: {{Type: {QUEUE}}}
  Files: {{Type: AWS::S3::Bucket, Properties: {{BucketName: acme-files}}}}
  Access: {{Type: AWS::S3::BucketPolicy, Properties: {{Bucket: !Ref Files, PolicyDocument: {{}}}}}}\n"
    ));
    let policy = world.ok("iam-policy");
    assert_eq!(resources_of(&policy, "sqs:DeleteQueue"), "*");
    assert_eq!(resources_of(&policy, "s3:PutBucketPolicy"), "arn:*:s3:::acme-files arn:*:s3:::acme-files/*");
    policy.says("does not fix: Unnamed").says("does not know: AWS::EC2::Subnet, AWS::EC2::VPC").says("--broad");
}

#[test]
fn one_policy_covers_every_stack_of_a_project() {
    let world = World::new(LOGS);
    world.write("web.yaml", LOGS.replace("app", "web"));
    let stacks = "Stacks: {a: {Spec: cloudrec.yaml}, b: {Spec: web.yaml}}";
    world.write("cloudrec-project.yaml", format!("State: s3://team/all\nEnvironments: {{dev: {{}}}}\n{stacks}\n"));
    let policy = world.ok("iam-policy --env dev");
    policy.says_in_order(&["log-group:app", "log-group:web"]);
    assert_eq!(resources_of(&policy, "s3:PutObject"), "arn:*:s3:::team/all/dev/a/* arn:*:s3:::team/all/dev/b/*");
    assert_eq!(policy.stdout.matches(r#""Sid": "State""#).count(), 1);
}
