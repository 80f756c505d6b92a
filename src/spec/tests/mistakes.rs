//! Each mistake is named with its place and its cure.

use super::*;

#[test]
fn all_mistakes_are_reported_at_once() {
    let text = "\
Resources:
  Logs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDay: 7
      DeletionProtectionEnabled: soon
  Other: {Type: AWS::Logs::Loggroup}
  Subnet:
    Type: AWS::EC2::Subnet
    DependOn: Logs
    Properties:
      CidrBlock: !Ref Lgos
      AvailabilityZone: !GetAtt Logs.Arm
";
    refused(
        text,
        &[
            "app.yaml:5:7",
            "did you mean `RetentionInDays`?",
            "cloudrec schema update AWS::Logs::LogGroup",
            "app.yaml:6:7",
            "must be true or false, not \"soon\"",
            "app.yaml:7:17",
            "did you mean `AWS::Logs::LogGroup`?",
            "app.yaml:8:3",
            "/VpcId is required",
            "app.yaml:10:5",
            "did you mean `DependsOn`?",
            "app.yaml:12:18",
            "did you mean `Logs`?",
            "app.yaml:13:25",
            "did you mean `Arn`?",
        ],
    );
}

#[test]
fn a_cycle_is_spelt_out() {
    let queue = |name, next| format!("  {name}: {{Type: AWS::SQS::Queue, DependsOn: {next}}}\n");
    refused(
        ["Resources:\n".into(), queue("A", "B"), queue("B", "C"), queue("C", "A")].concat(),
        &["cycle: A -> B -> C -> A"],
    );
    refused("Conditions: {A: !Not [!Condition B], B: !Not [!Condition A]}", &["cycle: A -> B -> A"]);
}

#[test]
fn a_misused_function_says_how_it_is_written() {
    for (expression, words) in [
        ("!Join [a]", "write !Join [separator"),
        ("!Joim [a, [b]]", "did you mean `Join`?"),
        ("!Select [2, !Ref Names]", "not in its list of 2"),
        ("!Sub 'a ${Stag}'", "did you mean `Stage`?"),
        ("!Sub '${Names}'", "list or map"),
        ("!FindInMap [Sizes, deb, Version]", "did you mean `dev`?"),
        ("!If [IsPord, a, b]", "did you mean `IsProd`?"),
        ("!If [IsDev, a, !Ref Nothing]", "named `Nothing`"),
        ("!Ref ProdOnly", "IsProd is false"),
        ("!Cidr [10.0.0.0/24, 2, 8]", "cannot fit 2 blocks"),
        ("!GetAtt Logs", "Resource.Attribute"),
        ("'{{resolve:vault:a}}'", "secretsmanager, ssm"),
        ("'{{resolve:ssm:${Stage}}}'", "only !Sub"),
        ("'{{resolve:ssm:a'", "never closed"),
    ] {
        refused(with_output(expression), &["app.yaml:19:", words]);
    }
    refused(SURROUNDINGS.replace("!Ref Stage", "!Ref Logs"), &["the resource Logs cannot be used here"]);
}

#[test]
fn a_ref_that_is_not_listed_points_to_get_att() {
    let optimizer = "{CatalogId: a, DatabaseName: b, TableName: c, Type: compaction, TableOptimizerConfiguration: {Enabled: true, RoleArn: r}}";
    let warnings = bind(one("AWS::Glue::TableOptimizer", optimizer) + "Outputs: {A: {Value: !Ref It}}").warnings;
    assert!(["its whole identifier", "!GetAtt It.TableName"].iter().all(|words| render(&warnings).contains(words)));
}

#[test]
fn what_needs_cloudformation_is_refused_by_name() {
    refused("Transform: [Count]", &["`Count` (a macro)"]);
    refused(one("AWS::CloudFormation::Stack", "{}"), &["needs a TemplateURL"]);
    refused(one("AWS::RDS::DBSecurityGroup", "{}"), &["cannot manage", "AWS::EC2::SecurityGroup"]);
    refused(one("AWS::SQS::Queue", "{Fn::Transform: {Name: Count}}"), &["macro"]);
    let instance =
        one("AWS::EC2::Instance", "{}\n    CreationPolicy: {}\n    Metadata: {AWS::CloudFormation::Init: {}}");
    refused(instance, &["CreationPolicy", "cfn-init"]);
}

#[test]
fn a_misspelt_key_is_found_under_a_false_condition() {
    refused(SURROUNDINGS.replace("Condition: IsProd}", "Condition: IsProd, Properties: {Mispelt: 1}}"), &["/Mispelt"]);
    let branch = "{Tags: [!If [IsDev, !Ref AWS::NoValue, {Key: a, Valeu: b}]]}";
    refused(format!("{SURROUNDINGS}  It: {{Type: AWS::SQS::Queue, Properties: {branch}}}"), &["did you mean `Value`?"]);
}

#[test]
fn a_slip_in_cloudrecs_own_settings_is_not_ignored() {
    let with = |metadata: &str| one("AWS::SQS::Queue", &format!("{{}}\n    Metadata: {metadata}"));
    refused(with("{Cloudrec: {Protect: true}}"), &["did you mean `cloudrec`?"]);
    refused(with("{cloudrec: {Protected: true}}"), &["did you mean `Protect`?"]);
    refused(with("{cloudrec: {Ignore: [Tags]}}"), &["JSON pointer: /Tags"]);
    refused(with("{cloudrec: {Ignore: [/Tag]}}"), &["did you mean `Tags`?"]);
    refused(with("{cloudrec: {MovedFrom: It}}"), &["still in the spec"]);
    refused("Metadata: {cloudrec: {AllowedAccounts: [1234]}}", &["12-digit"]);
    refused(one("AWS::SQS::Queue", "{}\n    DeletionPolicy: retain"), &["did you mean `Retain`?"]);
}

#[test]
fn a_setting_in_the_wrong_place_is_told_its_right_one() {
    let beside_type = |line: &str| one("AWS::SQS::Queue", &format!("{{}}\n    {line}"));
    let at_top = |line: &str| format!("{line}\n{}", one("AWS::SQS::Queue", "{}"));
    let (of_resource, of_stack) = ("Resources.NAME.Metadata.cloudrec.Protect", "top-level Metadata.cloudrec");
    for (text, place) in [
        (beside_type("Metadata: {Protect: true}"), of_resource),
        (beside_type("Metadata: {protect: true}"), of_resource),
        (beside_type("Metadata: {cloudrec.Protect: true}"), of_resource),
        (beside_type("Metadata: {reconciler: {Protect: true}}"), of_resource),
        (beside_type("Metadata: {DeletionPolicy: Retain}"), "beside the resource's Type"),
        (at_top("Metadata: {Protect: true}"), of_resource),
        (at_top("Metadata: {State: elsewhere}"), of_stack),
    ] {
        assert!(render(&bind(&text).warnings).contains(place), "{text}");
    }
    refused(beside_type("Protect: true"), &[of_resource]);
    refused(one("AWS::SQS::Queue", "{Protect: true}"), &[of_resource]);
    refused(at_top("Metadata: {cloudrec: {Protect: true}}"), &[of_resource]);
    refused(beside_type("Metadata: {cloudrec: {State: elsewhere}}"), &[of_stack]);
    refused(at_top("State: elsewhere"), &[of_stack]);
    refused(beside_type("cloudrec: {Protect: true}"), &["under Metadata"]);
    assert!(bind(beside_type("Metadata: {cfn-lint: {ignore: [W1]}, Comment: a}")).warnings.is_empty());
}

#[test]
fn parameters_are_held_to_their_constraints() {
    let text = r"Parameters:
      Size: {Type: Number, Default: 2, MinValue: 1}
      Name: {Type: String, NoEcho: true, AllowedPattern: '[\w]{1,255}', MaxLength: 8}
      Zones: {Type: CommaDelimitedList, Default: a, AllowedValues: [a, b]}";
    for (name, value, words) in [
        ("Size", "x", "must be a number"),
        ("Size", "0", "at least 1"),
        ("Name", "canary!", "must match"),
        ("Name", "canarycanary", "at most 8"),
        ("Zones", "b,c", "AllowedValues"),
        ("Sise", "1", "did you mean `Size`?"),
    ] {
        let shown = render(&bind_with(text, &inputs(&[("Name", "ok"), (name, value)])).err().unwrap());
        assert!(shown.contains(words) && !shown.contains("canary"), "{shown}");
    }
    refused(text, &["--parameter Name=VALUE"]);
    assert!(bind_with(text, &offline()).is_ok());
}

#[test]
fn a_broken_rule_gives_its_description() {
    let rule = "Rules: {Named: {RuleCondition: !Equals [!Ref Stage, dev], Assertions: [{Assert: !Contains [!Ref Names, c], AssertDescription: needs c}]}}";
    let text = format!("{SURROUNDINGS}{rule}");
    refused(&text, &["rule Named is broken: needs c"]);
    assert!(bind_with(&text, &inputs(&[("Stage", "prod")])).is_ok());
    assert!(bind_with(&text, &offline()).unwrap().warnings[0].message.contains("needs c"));
}

#[test]
fn a_flood_of_mistakes_is_cut_short() {
    let entries: String = (0..2000).map(|n| format!("  R{n}: {{Type: AWS::SQS::Queue, DependsOn: X{n}}}\n")).collect();
    let problems = bind_with(format!("Resources:\n{entries}"), &offline()).err().unwrap();
    assert_eq!((problems.len(), problems[100].message.as_str()), (101, "stopped after 100 errors"));
}

#[test]
fn only_a_dependable_constraint_is_an_error() {
    refused(one("AWS::Logs::LogGroup", "{RetentionInDays: 8}"), &["must be one of 1, 3, 5, 7", "schema update"]);
    refused(one("AWS::Logs::LogGroup", "{LogGroupClass: STANDRAD}"), &["must be one of"]);
    for doubtful in ["{LogGroupClass: standard}", "{LogGroupName: 'a b'}"] {
        assert_eq!(bind(one("AWS::Logs::LogGroup", doubtful)).warnings.len(), 1);
    }
}

#[test]
fn an_empty_default_that_does_not_fit_asks_for_a_value() {
    let text = "Parameters: {Port: {Type: Number, Default: ''}}";
    assert!(bind_with(text, &offline()).is_ok());
    refused(text, &["must be a number", "--parameter Port=VALUE"]);
}
