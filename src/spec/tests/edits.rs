//! Edits change what they are asked to, and no other byte.

use super::*;
use crate::spec::edit::{add_resource, set_property};
use crate::spec::source::Encoding;

const BLOCK: &str = "\
# ours
Resources:
  It:  # keep
    Type: AWS::SQS::Queue
    Properties:
      DelaySeconds: 7  # agreed
      QueueName: 'é'  # quoted
      Empty:
      Script: |
        one
        two
      Flow: {a: [1, 2], b: \"x\"}  # flow
      Tags:  # listed
      - Key: a
        Value: b
      - Key: c
        Value: d

# the end
Outputs: {}
";

fn edited(text: &str, path: &str, value: Option<&str>) -> Result<String, Problem> {
    let spec = Spec::parse("app.yaml", text.as_bytes()).unwrap();
    let bytes = set_property(&spec, "It", &path.parse().unwrap(), value.map(Value::yaml).as_ref())?;
    Ok(String::from_utf8(bytes).unwrap())
}

#[test]
fn block_yaml_keeps_its_comments_and_line_ends() {
    for (path, value, old, new) in [
        ("/DelaySeconds", Some("30"), "7  #", "30  #"),
        ("/DelaySeconds", None, "      DelaySeconds: 7  # agreed\n", ""),
        ("/QueueName", Some("new"), "'é'", "'new'"),
        ("/Empty", Some("'no'"), "Empty:", "Empty: \"no\""),
        ("/Empty/A", Some("1"), "Empty:", "Empty:\n        A: 1"),
        ("/Script", Some("\"one\\nthree\\n\""), "two", "three"),
        ("/Script", None, "      Script: |\n        one\n        two\n", ""),
        ("/Flow/a/0", None, "[1, 2]", "[2]"),
        ("/Flow/a/9", Some("3"), "[1, 2]", "[1, 2, 3]"),
        ("/Flow/b", None, ", b: \"x\"", ""),
        ("/Flow/c", Some("'0042'"), "\"x\"", "\"x\", c: \"0042\""),
        ("/Tags/1/Value", Some("'{{resolve:env:A}}'"), "Value: d", "Value: \"{{!resolve:env:A}}\""),
        ("/Tags/0/Key", None, "Key: a\n        ", ""),
        ("/Tags/0", None, "      - Key: a\n        Value: b\n", ""),
        ("/Tags/1", Some("{Key: e, Value: f}"), "Key: c\n        Value: d", "Key: e\n        Value: f"),
        ("/Tags/2", Some("{Key: e, Value: f}"), "Value: d\n", "Value: d\n      - Key: e\n        Value: f\n"),
        ("/Tags", Some("[{Key: a, Value: b}]"), "      - Key: c\n        Value: d\n", ""),
        ("/New/Deep", Some("[x]"), "Value: d\n", "Value: d\n      New:\n        Deep:\n          - x\n"),
        ("/Absent", None, "", ""),
    ] {
        for newline in ["\n", "\r\n"] {
            let result = edited(&BLOCK.replace('\n', newline), path, value).map_err(|problem| problem.message);
            assert_eq!(result, Ok(BLOCK.replacen(old, new, 1).replace('\n', newline)), "{path}");
        }
    }
}

#[test]
fn json_stays_json_in_its_own_indentation() {
    let json = |properties: &str| {
        let spec = Value::yaml(&format!("Resources: {{It: {{Type: T, Properties: {properties}}}}}"));
        format!("{:#}", spec.masked()).replace("  ", "\t")
    };
    for (before, path, value, after) in [
        ("{A: 1, B: x}", "/B", Some("y"), "{A: 1, B: y}"),
        ("{A: 1, B: x}", "/A", None, "{B: x}"),
        ("{A: 1, B: x}", "/B", None, "{A: 1}"),
        ("{A: 1}", "/A", None, "{}"),
        ("{A: 1}", "/B", Some("[{C: d}]"), "{A: 1, B: [{C: d}]}"),
        ("{A: [1]}", "/A", Some("[2, 3]"), "{A: [2, 3]}"),
        ("{}", "/A", Some("1"), "{A: 1}"),
    ] {
        assert_eq!(edited(&json(before), path, value).unwrap(), json(after));
    }
}

#[test]
fn what_is_not_a_literal_is_not_rewritten() {
    let properties = "{A: !Ref X, B: [!Sub x], C: '{{resolve:ssm:a}}', D: &d 1, E: *d, <<: {F: 1}, G: [!If [a, b, c], x], Tags: [{Key: a, Value: b}]}";
    let text = one("T", properties) + "Metadata: {cloudrec: {DefaultTags: {team: web}}}";
    for (path, origin) in [
        ("/A", "Ref"),
        ("/B", "Fn::Sub"),
        ("/C", "dynamic reference"),
        ("/D", "anchor"),
        ("/E", "alias"),
        ("/F", "merge key"),
        ("/G/1", "conditional items"),
        ("/Tags/1/Value", "DefaultTags"),
    ] {
        let problem = edited(&text, path, Some("2")).unwrap_err();
        assert!(
            problem.message.contains(origin) && problem.help.unwrap().contains("app.yaml:"),
            "{path}: {}",
            problem.message
        );
    }
    let accepted = edited(&text, "/Tags", Some("[{Key: team, Value: web}, {Key: a, Value: c}]")).unwrap();
    assert_eq!(accepted, text.replace("Value: b", "Value: c"));
}

#[test]
fn a_new_entry_goes_at_the_end_of_resources() {
    let entry = Value::yaml("{Type: T, Properties: {Id: {Ref: It}, Cidr: 10.9.0.0/16, Cost: '0042'}}");
    let written =
        "  New:\n    Type: T\n    Properties:\n      Id: !Ref It\n      Cidr: 10.9.0.0/16\n      Cost: \"0042\"\n";
    let added = |text: &[u8]| add_resource(Some(&Spec::parse("a", text).unwrap()), "New", &entry).unwrap();
    assert_eq!(add_resource(None, "New", &entry).unwrap(), format!("Resources:\n{written}").into_bytes());
    for (before, after) in [
        (BLOCK, BLOCK.replace("Value: d\n", &format!("Value: d\n{written}"))),
        ("# mine", format!("# mine\nResources:\n{written}")),
        ("Resources:  # none\nOutputs: {}\n", format!("Resources:  # none\n{written}Outputs: {{}}\n")),
        ("Resources: {}\n", format!("Resources:\n{written}")),
        ("Description: x\n", format!("Description: x\nResources:\n{written}")),
    ] {
        assert_eq!(String::from_utf8(added(before.as_bytes())).unwrap(), after);
        let wide = Encoding::Utf16 { big_endian: false, marked: true };
        assert_eq!(added(&wide.encode(before)), wide.encode(&after));
    }
    assert!(add_resource(Some(&Spec::parse("a", BLOCK.as_bytes()).unwrap()), "It", &entry).is_err());
}

#[test]
fn live_text_comes_back_exactly() {
    for text in [
        "no",
        "8.10",
        "~",
        "a: b",
        "a #b",
        " a",
        "*",
        "a\n b\n",
        "a\nb\n\n",
        " a\nb",
        "\u{85}\u{1b}",
        "{{resolve:env:A}} {{!resolve:",
    ] {
        let mut entry = Value::yaml("{Type: AWS::SSM::Parameter, Properties: {Type: String}}");
        entry.set(&Path::of(["Properties", "Value"]), text.into());
        let stack = bind(add_resource(None, "It", &entry).unwrap());
        assert_eq!(properties(&stack, "It").child("Value"), Some(&text.into()));
    }
}
