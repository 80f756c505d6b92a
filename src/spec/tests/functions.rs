//! What expressions come to, and the types that the schema gives them.

use super::*;

#[test]
fn each_function_computes_its_value() {
    for (expression, expected) in [
        (
            "!Sub '${AWS::StackName}.${Stage}.${Logs}.${Db.Endpoint.Port}.${!Kept}'",
            "app.dev.id-Logs.Db/Endpoint/Port.${Kept}",
        ),
        ("!Sub ['${A}.${AWS::URLSuffix}', {A: 007}]", "007.amazonaws.com"),
        ("{'Fn::GetAtt': [Logs, Arn]}", "Logs/Arn"),
        ("!Join ['-', [a, !Ref AWS::NoValue, 1.50, !Select [1, !Ref Names]]]", "a-1.50-b"),
        ("!Select ['1', !Split [/, a/b]]", "b"),
        ("!Select [1, !Ref Stored]", "two"),
        ("!Select [1, !GetAZs '']", "eu-west-1b"),
        ("!FindInMap [Sizes, !Ref Stage, Version]", "8.10"),
        ("!FindInMap [Sizes, qa, Version, {DefaultValue: none}]", "none"),
        ("!If [IsProd, !Ref ProdOnly, no]", "no"),
        ("!Base64 abc", "YWJj"),
        ("!Select [2, !Cidr [10.0.0.0/16, 3, 8]]", "10.0.2.0/24"),
        ("!Select [1, !Cidr ['2001:db8::/56', 2, 64]]", "2001:db8:0:1::/64"),
        ("!ImportValue shared", "one,two"),
        ("{'Fn::ToJsonString': {a: [1, !Ref Stage], b: !Ref AWS::NoValue}}", r#"{"a":[1,"dev"]}"#),
        ("{'Fn::Length': !FindInMap [Sizes, dev, Zones]}", "2"),
        ("'{{!resolve:env:A}} {{resolve:ssm:a:3}}'", "{{resolve:env:A}} one,two"),
    ] {
        assert_eq!(value_of(expression), expected.into(), "{expression}");
    }
}

#[test]
fn what_is_computed_from_an_unknown_is_unknown() {
    for expression in ["!Sub 'a${Pending}'", "!Select [0, !Split [a, !Ref Pending]]", "{'Fn::Base64': !Ref Pending}"] {
        assert_eq!(value_of(expression), Value::Unknown(Unknown::AFTER_APPLY));
    }
    assert_eq!(value_of("!Select [0, [a, !Ref Pending]]"), "a".into());
}

#[test]
fn the_schema_decides_a_scalars_type() {
    for text in ["8.10", "012345678901", "2012-10-17", "1e3", "0x1F", "no", "True", "7"] {
        let stack = bind(one("AWS::SSM::Parameter", &format!("{{Type: String, Value: {text}}}")));
        assert_eq!(properties(&stack, "It").child("Value"), Some(&text.into()));
    }
    let written = "{RetentionInDays: '7', DeletionProtectionEnabled: 'true', KmsKeyId: ~, Arn: x, DataProtectionPolicy: {a: 5, b: '5', c: 8.10, d: null, e: no}}";
    let sent = "{RetentionInDays: 7, DeletionProtectionEnabled: true, DataProtectionPolicy: {a: 5, b: '5', c: '8.10', d: null, e: 'no'}}";
    let stack = bind(one("AWS::Logs::LogGroup", written));
    assert_eq!(properties(&stack, "It"), Value::yaml(sent));
    assert!(stack.warnings[0].message.contains("/Arn is set by the service"));
}

#[test]
fn a_map_becomes_json_text_only_where_json_is_expected() {
    let stack = bind(one("AWS::CloudWatch::Dashboard", "{DashboardBody: {widgets: []}}"));
    assert_eq!(properties(&stack, "It").child("DashboardBody"), Some(&r#"{"widgets":[]}"#.into()));
    refused(one("AWS::Logs::LogGroup", "{LogGroupName: {Reff: X}}"), &["must be text, not a map"]);
}

#[test]
fn json_text_becomes_a_map_where_cloud_control_takes_only_that() {
    let stack = bind(one("AWS::Logs::LogGroup", r#"{DataProtectionPolicy: '{"a": 1}'}"#));
    assert_eq!(properties(&stack, "It"), Value::yaml("DataProtectionPolicy: {a: 1}"));
}

#[test]
fn references_and_places_follow_the_branches_taken() {
    let tags = "\n        - !If [IsProd, {Key: a, Value: !Ref Db}, !Ref AWS::NoValue]\n        - Key: b\n          Value: !Sub '${Late}'\n";
    let stack = bind(format!(
        "{SURROUNDINGS}  It:\n    Type: AWS::SQS::Queue\n    DependsOn: [Logs, ProdOnly]\n    Properties:\n      Tags:{tags}  Late: {{Type: AWS::SQS::Queue}}\n"
    ));
    assert_eq!(stack.resources.keys().collect::<Vec<_>>(), ["Logs", "Pending", "Db", "Late", "It"]);
    assert_eq!(stack.resources["It"].depends_on, ["Logs", "Late"]);
    let path = Path::of(["Tags", "0", "Value"]);
    assert_eq!(stack.evaluate(&stack.resources["It"], &World).unwrap().references, [(path.clone(), "Late".into())]);
    assert_eq!(stack.place("It", &path).unwrap().to_string(), "app.yaml:24:11");
    assert_eq!(stack.place("It", &Path::of(["QueueName"])).unwrap().to_string(), "app.yaml:17:3");
}

#[test]
fn a_value_that_arrives_late_is_checked_when_it_does() {
    let queue = |properties| bind(format!("{SURROUNDINGS}  It: {{Type: AWS::SQS::Queue, Properties: {properties}}}\n"));
    for (properties, words) in [
        ("{DelaySeconds: !Ref Logs}", "must be a whole number"),
        ("{QueueName: !GetAtt Logs.KmsKeyId}", "has no value"),
    ] {
        let stack = queue(properties);
        assert!(stack.evaluate(&stack.resources["It"], &World).unwrap_err()[0].message.contains(words));
    }
}

#[test]
fn an_unknown_condition_leaves_things_undecided() {
    let text = SURROUNDINGS.replace(", Default: dev", "")
        + "  It: {Type: AWS::SQS::Queue, Properties: !If [IsDev, {QueueName: a}, {}]}\n";
    let stack = bind_with(text, &offline()).unwrap();
    assert!(stack.resources["ProdOnly"].undecided && !stack.resources["It"].undecided);
    assert_eq!(properties(&stack, "It").child("QueueName"), Some(&Value::Unknown(Unknown::UNFETCHED)));
}

const LOOPS: &str = "
Transform: AWS::LanguageExtensions
Parameters: {Names: {Type: CommaDelimitedList}}
Resources:
  Fn::ForEach::Queues:
    - Name
    - !Ref Names
    - Queue&{Name}:
        Type: AWS::SQS::Queue
        Properties: {QueueName: !Ref Name}
      Fn::ForEach::Sizes:
        - Size
        - [1, 2]
        - Logs&{Name}${Size}:
            Type: AWS::Logs::LogGroup
            Properties: {LogGroupName: !Sub '${Name}/${Size}', KmsKeyId: !Ref {Fn::Sub: 'Queue&{Name}'}}
Outputs: {First: {Value: !Ref Queueab}}
";

#[test]
fn loops_nest_and_fill_in_names() {
    let stack = bind_with(LOOPS, &inputs(&[("Names", "a-b,c")])).unwrap();
    assert_eq!(
        stack.resources.keys().collect::<Vec<_>>(),
        ["Queueab", "Logsab1", "Logsab2", "Queuec", "Logsc1", "Logsc2"]
    );
    assert_eq!(properties(&stack, "Logsab2"), Value::yaml("{LogGroupName: a-b/2, KmsKeyId: id-Queueab}"));
    assert!(bind_with(LOOPS, &inputs(&[("Names", "ab,a-b")])).err().unwrap()[0].message.contains("made twice"));
}

#[test]
fn a_loop_over_an_unknown_collection_is_still_checked() {
    let stack = bind_with(LOOPS, &offline()).unwrap();
    assert!(!stack.is_complete() && stack.resources.values().all(|resource| resource.undecided));
    assert!(bind_with(LOOPS.replace("QueueName:", "QueueNam:"), &offline()).is_err());
}

#[test]
fn default_tags_fill_both_shapes_and_yield_to_a_resources_own() {
    let stack = bind(format!(
        "{SURROUNDINGS}  Pairs: {{Type: AWS::SQS::Queue, Properties: {{Tags: [{{Key: cost, Value: own}}]}}}}
  Map: {{Type: AWS::SSM::Parameter, Properties: {{Type: String, Value: v}}}}
  None: {{Type: AWS::Logs::LogStream, Properties: {{LogGroupName: g}}}}
Metadata: {{cloudrec: {{DefaultTags: {{stage: !Ref Stage, cost: 0042}}}}}}"
    ));
    assert_eq!(properties(&stack, "Pairs"), Value::yaml("Tags: [{Key: cost, Value: own}, {Key: stage, Value: dev}]"));
    assert_eq!(properties(&stack, "Map").child("Tags"), Some(&Value::yaml("{stage: dev, cost: '0042'}")));
    assert_eq!(properties(&stack, "None").child("Tags"), None);
}

#[test]
fn an_entrys_attributes_are_read() {
    let own = "Metadata: {other: !Ref x, cloudrec: {Protect: true, Ignore: [/Tags/*/Value], MovedFrom: Old}}";
    let stack = bind(format!(
        "{SURROUNDINGS}  It: {{Type: AWS::SQS::Queue, DeletionPolicy: !If [IsDev, Retain, Delete], {own}}}"
    ));
    let it = &stack.resources["It"];
    assert_eq!((it.deletion_policy, it.replace_policy, it.protect), (Policy::Retain, Policy::Delete, true));
    assert!(it.ignore.matches(&Path::of(["Tags", "3", "Value"])) && it.moved_from.as_deref() == Some("Old"));
}

#[test]
fn one_known_operand_can_decide_a_condition() {
    let text = "
Parameters: {Open: {Type: String}, Flag: {Type: String, Default: True}}
Conditions:
  Unsure: !Equals [!Ref Open, a]
  Set: !Equals [!Ref Flag, true]
  Either: !Or [Condition: Unsure, Condition: Set]
  Both: !And [!Condition Unsure, !Not [Condition: Set]]
Outputs: {A: {Value: a, Condition: Either}, B: {Value: b, Condition: Both}, C: {Value: !If [Unsure, c, d]}}";
    let outputs = bind_with(text, &offline()).unwrap().outputs(&World).unwrap();
    assert_eq!(outputs.into_values().collect::<Vec<_>>(), ["a".into(), Value::Unknown(Unknown::UNFETCHED)]);
}

#[test]
fn a_rule_on_a_custom_bus_is_referred_to_with_its_bus() {
    for (properties, expected) in [("{EventBusName: orders}", "It/EventBusName|id-It"), ("{}", "id-It")] {
        let stack = bind(one("AWS::Events::Rule", properties) + "Outputs: {Rule: {Value: !Ref It}}");
        assert_eq!(stack.outputs(&World).unwrap()["Rule"], expected.into());
    }
}
