//! Files as people save them, and files beyond the limits.

use super::*;
use crate::spec::parameters::parse_parameters;
use crate::spec::source::Encoding;

const CLEAN: &str = "Resources:\n  It:\n    Type: AWS::SSM::Parameter\n    Properties:\n      Type: String\n      Value: |\n        café 😀\n";

#[test]
fn every_saved_form_means_the_same() {
    let windows = CLEAN.replace('\n', "\r\n");
    let json = "{\n\t\"Resources\": {\"It\": {\"Type\":\t\"AWS::SSM::Parameter\",\n\t\t\"Properties\": {\"Type\": \"String\", \"Value\": \"caf\\u00e9 \\ud83d\\ude00\\n\"}}}}";
    let forms = [
        Encoding::Utf8Marked.encode(&windows),
        Encoding::Utf16 { big_endian: false, marked: true }.encode(&windows),
        Encoding::Utf16 { big_endian: true, marked: false }.encode(CLEAN),
        format!("---\n# é\n{CLEAN}...\n").into(),
        format!("{CLEAN}---\n").into(),
        json.into(),
    ];
    for form in forms {
        assert_eq!(properties(&bind(&form), "It"), Value::yaml("{Type: String, Value: \"café 😀\\n\"}"));
        assert_eq!(Spec::parse("a", &form).unwrap().bytes(), form);
    }
}

#[test]
fn an_empty_file_parses_and_has_no_resources() {
    for text in ["", "# nothing\n", "Resources:\n", "{}", "---\n"] {
        assert!(bind(text).resources.is_empty());
    }
}

#[test]
fn lines_inside_quotes_and_brackets_may_start_at_any_column() {
    let text = one(
        "AWS::SSM::Parameter",
        "\n      Type: String\n      Value: !Join ['', [\n  'a',\n\"b\nc\", d\n]]\n      Name: n",
    );
    let stack = bind(text);
    assert_eq!(properties(&stack, "It").child("Value"), Some(&"ab cd".into()));
    assert_eq!(stack.place("It", &Path::of(["Name"])).unwrap().to_string(), "app.yaml:11:7");
}

#[test]
fn merge_keys_chain_and_own_keys_win() {
    let anchors = "x-base: &base {RetentionInDays: 1, KmsKeyId: k}\nx-more: &more {<<: *base, RetentionInDays: 3}\n";
    let stack =
        bind(anchors.to_owned() + &one("AWS::Logs::LogGroup", "{KmsKeyId: own, <<: [*more, {RetentionInDays: 5}]}"));
    assert_eq!(properties(&stack, "It"), Value::yaml("{KmsKeyId: own, RetentionInDays: 3}"));
}

#[test]
fn what_does_not_parse_is_told_by_its_cause() {
    refused("Resources:\n\tIt: {}\n", &["app.yaml:2:1", "tab"]);
    refused("Resources:\n  It:\n    Type: x\n\tProperties: {}\n", &["app.yaml:4:1", "tab"]);
    refused(format!("{CLEAN}---\nResources: {{}}\n"), &["app.yaml:8:1", "second YAML document"]);
    refused(b"Description: caf\xe9\n", &["app.yaml:1:17", "UTF-8"]);
    refused("Resources: {}\nResources: {}\n", &["app.yaml:2:1", "duplicate key `Resources`", "line 1"]);
    refused("Description: {{resolve:ssm:a}}\n", &["in quotes"]);
    refused("Metadata: &a [*a]\n", &["inside the value"]);
    refused("- a\n", &["map of sections"]);
}

#[test]
fn what_comes_with_text_copied_from_a_page_is_named() {
    refused(format!("```yaml\n{CLEAN}```\n"), &["app.yaml:1:1", "Markdown"]);
    refused(format!("{CLEAN}```\n"), &["app.yaml:8:1", "Markdown"]);
    refused(CLEAN.replace("Type: AWS", "Type:\u{a0}AWS"), &["app.yaml:3:10", "U+00A0"]);
    refused(CLEAN.replace("  ", "\u{a0} "), &["app.yaml:2:1", "U+00A0"]);
    refused("Resources:\n  It:\n    Type:\u{3000}AWS::SQS::Queue\n", &["app.yaml:3:10", "U+3000"]);
    for (written, meant) in [("a:\u{a0}b", "a:\u{a0}b"), ("|-\n        \u{a0}a:\u{a0}b", "\u{a0}a:\u{a0}b")] {
        let stack = bind(CLEAN.replace("|\n        café 😀", written));
        assert_eq!(properties(&stack, "It").child("Value"), Some(&meant.into()));
    }
}

#[test]
fn aliases_cannot_explode() {
    let level = |n: usize| format!("  a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(9));
    refused(
        format!("Metadata:\n  a0: &a0 x\n{}", (1..30).map(level).collect::<String>()),
        &["aliases expand", "limit"],
    );
}

#[test]
fn deep_nesting_works_up_to_the_limit_and_is_refused_beyond() {
    for (open, close) in [("{\"a\": ", "}"), ("[", "]"), ("{\"Fn::ToJsonString\": ", "}"), ("{Fn::Sub: ", "}")] {
        let nested = |n| {
            one(
                "AWS::Logs::LogGroup",
                &format!("{{DataProtectionPolicy: {{a: {}1{}}}}}", open.repeat(n), close.repeat(n)),
            )
        };
        if open.contains("ToJson") {
            refused(nested(144), &["1 MiB"]);
        } else {
            assert!(properties(&bind(nested(144)), "It").child("DataProtectionPolicy").is_some());
        }
        refused(nested(100_000), &["150 levels"]);
    }
    refused(format!("{}{}", "[".repeat(100_000), "]".repeat(100_000)), &["150 levels"]);
}

#[test]
fn a_file_that_is_too_large_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(1 << 40).unwrap();
    assert!(Spec::read(file.path()).unwrap_err()[0].message.contains("64 MiB"));
}

#[test]
fn a_snippet_is_short_and_holds_no_escape_sequence() {
    let long = format!(r#"{{"Description": "{}", "Resources": {{"It": {{"Type": "A\u001b[2J"}}}}}}"#, "é".repeat(5000));
    let shown = refused(long, &["app.yaml:1:5050", "\\u{1b}"]);
    assert!(shown.len() < 1000 && !shown.contains('\u{1b}'));
    assert!(!refused("Resources: {It: {Type: x}} # \u{1b}[2J\u{9b}\n", &[]).contains(['\u{1b}', '\u{9b}']));
}

#[test]
fn no_truncation_or_damage_causes_a_panic() {
    let text =
        with_output("!Sub ['é ${A} {{resolve:ssm:a}}', {A: &x !Select [0, [\"b\", *y]]}]").replace("[x, y]", "&y é");
    let mut random = fastrand::Rng::with_seed(1);
    let mut refusals = 0;
    for _ in 0..400 {
        let mut bytes = text.clone().into_bytes();
        let at = random.usize(..bytes.len());
        match random.u8(..4) {
            0 => bytes.truncate(at),
            _ => bytes[at] = random.choice(*b"\t\r\n\"'{}[]:-!&*#|>? \0").unwrap(),
        }
        refusals += usize::from(bind_with(bytes, &offline()).is_err_and(|problems| !render(&problems).is_empty()));
    }
    assert!(refusals > 200);
}

#[test]
fn parameter_files_come_in_three_forms_and_keep_their_spelling() {
    let list = r#"[{"ParameterKey": "A", "ParameterValue": 8.10}, {"ParameterKey": "B", "ParameterValue": "x,y"}]"#;
    for text in ["A: 8.10\nB: [x, y]", list, r#"{"Parameters": {"A": "8.10", "B": "x,y"}, "Tags": {}}"#] {
        let read = parse_parameters("p", text.as_bytes()).unwrap();
        assert_eq!(read, inputs(&[("A", "8.10"), ("B", "x,y")]).parameters);
    }
    for text in ["A: {b: canary}", "A: 'canary", "A: canary\nA: canary", "A: !canary", "canary"] {
        assert!(!render(&parse_parameters("p", text.as_bytes()).unwrap_err()).contains("canary"), "{text}");
    }
}

#[test]
fn settings_and_the_need_for_aws_are_known_before_binding() {
    let text =
        "Metadata: {cloudrec: {State: 's3://b/p', AllowedAccounts: 012345678901, IgnoreTags: [k8s*]}}\n".to_owned();
    let spec = Spec::parse("a", (text + &one("GCP::Run::Job", "{name: !Ref AWS::StackName}")).as_bytes()).unwrap();
    let settings = Settings {
        assets: None,
        allow_replace: Vec::new(),
        state: Some("s3://b/p".into()),
        allowed_accounts: vec!["012345678901".into()],
        ignore_tags: vec!["k8s*".into()],
    };
    assert_eq!((spec.settings(), spec.uses_aws(), spec.types()), (&settings, false, vec!["GCP::Run::Job".to_owned()]));
    assert!(Spec::parse("a", one("GCP::Run::Job", "{name: '{{resolve:ssm:a}}'}").as_bytes()).unwrap().uses_aws());
}
