//! Specs that are too large, or all on one line.

use super::*;

#[test]
fn a_list_or_a_resource_that_no_request_could_carry_is_refused() {
    let list = |items: usize| format!("[{}1]", "1,".repeat(items - 1));
    refused(one("AWS::SQS::Queue", &format!("{{Tags: {}}}", list(100_001))), &["limit of 100000 items", "app.yaml:4:"]);
    let aliases = format!("{{Tags: [&a {}, {}]}}", list(1000), "*a, ".repeat(300));
    refused(one("AWS::SQS::Queue", &aliases), &["limit of 250000 values", "app.yaml:2:3"]);
}

#[test]
fn copies_of_a_large_value_count_together() {
    let mut text = format!("Parameters: {{P: {{Type: String, Default: {}}}}}\nOutputs:\n", "x".repeat(1 << 20));
    text.extend((0..130).map(|index| format!("  O{index}: {{Value: !Ref P}}\n")));
    refused(text, &["limit of 128 MiB in all"]);
}

#[test]
fn a_warning_far_along_one_line_has_its_column_and_a_short_snippet_with_no_secret() {
    let entry = |index| {
        format!(r#""Db{index}": {{"Type": "AWS::RDS::DBInstance", "Properties": {{"MasterUserPassword": "cánary"}}}}"#)
    };
    let text = format!(r#"{{"Resources": {{{}}}}}"#, (0..2000).map(entry).collect::<Vec<_>>().join(", "));
    let stack = bind(&text);
    let last = stack.problem("Db1999", &Path::root(), "here");
    assert_eq!(last.place.as_ref().unwrap().column, text[..text.find("\"Db1999").unwrap()].chars().count() + 1);
    let shown = render(&stack.warnings) + &render(&[last]);
    assert!(!shown.contains("cánary") && shown.lines().all(|line| line.len() < 400), "{shown}");
}
