//! Nested stacks and snippets, read from copies in place of the disk.

use super::*;

const CHILD: &str = "
Parameters:
  Name: {Type: String, Default: plain, MinLength: 2}
Resources:
  Logs: {Type: AWS::Logs::LogGroup, Properties: {LogGroupName: !Ref Name}}
  Stream: {Type: AWS::Logs::LogStream, Properties: {LogGroupName: !Ref Logs}}
Outputs:
  Logs: {Value: !Ref Logs, Export: {Name: !Sub 'logs-${Name}'}}
";

fn bind_files(root: &str, files: &[(&str, &str)]) -> Result<Stack, String> {
    let spec = Spec::with_copies("app.yaml", root.as_bytes(), files.iter().copied());
    spec.and_then(|spec| Stack::bind(&Arc::new(spec), &REGISTRY, &inputs(&[]), &World)).map_err(|found| render(&found))
}

fn entry(name: &str, properties: &str, attributes: &str) -> String {
    let properties = format!("{{TemplateURL: child.yaml, {properties}}}");
    format!("  {name}: {{Type: AWS::CloudFormation::Stack, Properties: {properties}, {attributes}}}\n")
}

fn nest(child: &str, entries: &[&str]) -> Result<Stack, String> {
    bind_files(&format!("Resources:\n{}", entries.concat()), &[("child.yaml", child)])
}

fn needs(stack: &Stack, name: &str) -> String {
    stack.resources[name].depends_on.iter().map(|name| name.as_str()).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn says(result: Result<Stack, String>, words: &[&str]) -> String {
    let shown = result.err().expect("the spec is refused");
    assert!(words.iter().all(|word| shown.contains(word)), "{words:?} should be in:\n{shown}");
    shown
}

const TOPIC: &str = "  Topic: {Type: AWS::SNS::Topic}\n";

#[test]
fn a_value_comes_straight_from_its_resource_and_its_user_waits_for_the_whole_stack() {
    let user = entry("User", "Parameters: {Name: !Sub '${First.Outputs.Logs}-x'}", "");
    let stack = nest(CHILD, &[&user, &entry("First", "", "DependsOn: Topic"), TOPIC]).unwrap();
    let evaluated = stack.evaluate(&stack.resources["User.Logs"], &World).unwrap();
    assert_eq!(evaluated.properties, Value::yaml("{LogGroupName: id-First.Logs-x}"));
    assert_eq!(evaluated.references, [(Path::of(["LogGroupName"]), "First.Logs".into())]);
    let all = ["First.Logs", "User.Logs", "User.Stream"].map(|name| needs(&stack, name));
    assert_eq!(all, ["Topic", "First.Logs First.Stream", "User.Logs"]);
}

#[test]
fn a_sibling_imports_an_export_once_it_depends_on_its_stack() {
    let import = "Parameters: {Name: !ImportValue logs-plain}";
    let stack = nest(CHILD, &[&entry("User", import, "DependsOn: First"), &entry("First", "", "")]).unwrap();
    assert_eq!(properties(&stack, "User.Logs"), Value::yaml("{LogGroupName: id-First.Logs}"));
    says(
        nest(CHILD, &[&entry("User", import, ""), &entry("First", "", "")]),
        &["First exports logs-plain", "DependsOn"],
    );
    says(nest(CHILD, &[&entry("A", "", ""), &entry("B", "", "")]), &["B exports logs-plain, and so does A"]);
}

#[test]
fn each_use_has_a_name_of_its_own_and_parameters_as_text() {
    let child = "
Parameters: {Items: {Type: CommaDelimitedList}, Text: {Type: String, Default: kept}}
Outputs: {All: {Value: !Join [' ', [!Ref AWS::StackName, !Select [1, !Ref Items], !Ref Text]]}}";
    let entries = [
        entry("A", "Parameters: {Items: [x, 8.10], Text: !Ref AWS::NoValue}", ""),
        entry("B", "Parameters: {Items: !Sub 'y,${Topic}', Text: '{{!resolve:env:HOME}}'}", ""),
    ];
    let outputs =
        "Outputs: {A: {Value: !GetAtt A.Outputs.All}, B: {Value: !GetAtt B.Outputs.All}, Id: {Value: !Ref A}}";
    let outputs = nest(child, &[&entries.concat(), TOPIC, outputs]).unwrap().outputs(&World).unwrap();
    let [a, b, id] = ["A", "B", "Id"].map(|name| outputs[name].as_str().unwrap());
    let (name, rest) = a.split_once(' ').unwrap();
    assert!(name.starts_with("app-A-") && name.len() == 18 && id.contains(&format!(":stack/{name}/")), "{a} {id}");
    assert_eq!((rest, b.split_once(' ').unwrap().1), ("8.10 kept", "id-Topic {{resolve:env:HOME}}"));
}

#[test]
fn resources_inherit_tags_protection_and_a_false_condition() {
    let tags = "Tags: [{Key: team, Value: !Ref Topic}, {Key: tier, Value: 1}]";
    let guards = "DeletionPolicy: Retain, Metadata: {cloudrec: {Protect: true}}";
    let rest = "Conditions: {Never: !Equals [a, b]}\nMetadata: {cloudrec: {DefaultTags: {team: root, app: shop}}}";
    let off = entry("Off", "", &format!("Condition: Never, {guards}"));
    let absent = off.replace("Off", "Absent").replace("child.yaml", "absent.yaml");
    let stack = nest(CHILD, &[&entry("On", tags, guards), &off, &absent, TOPIC, rest]).unwrap();
    let expected = "[{Key: team, Value: id-Topic}, {Key: tier, Value: '1'}, {Key: app, Value: shop}]";
    assert_eq!(properties(&stack, "On.Logs").child("Tags"), Some(&Value::yaml(expected)));
    assert_eq!(stack.resources.keys().collect::<Vec<_>>(), [&"Topic", &"On.Logs", &"On.Stream"]);
    for name in ["On.Stream", "Off.Stream", "Absent.Any.Thing"] {
        let declared = stack.declared(name).unwrap();
        assert!(declared.protect && declared.deletion_policy == Policy::Retain, "{name}");
    }
}

#[test]
fn moved_from_is_relative_to_its_template_and_renames_a_whole_stack() {
    let moved = |old: &str| format!("Metadata: {{cloudrec: {{MovedFrom: {old}}}}}");
    let child = |old: &str| format!("Resources: {{Topic: {{Type: AWS::SNS::Topic, {}}}}}", moved(old));
    let old_name =
        |stack: Result<Stack, String>, name: &str| stack.unwrap().resources[name].moved_from.clone().unwrap();
    assert_eq!(old_name(nest(&child("Old"), &[&entry("A", "", "")]), "A.Topic"), "A.Old");
    assert_eq!(old_name(nest(&child("../B.Old"), &[&entry("A", "", "")]), "A.Topic"), "B.Old");
    assert_eq!(old_name(nest(CHILD, &[&entry("A", "", &moved("B"))]), "A.Logs"), "B.Logs");
    says(nest(&child("Old"), &[&entry("A", "", &moved("B"))]), &["one move at a time"]);
    says(nest(&child("../Topic"), &[&entry("A", "", ""), TOPIC]), &["still in the spec"]);
    says(nest(&child("../../Old"), &[&entry("A", "", "")]), &["out of the root"]);
}

#[test]
fn a_mistake_is_reported_once_at_the_line_that_can_mend_it() {
    let cases = [
        ("Parameters: {Nmae: x}", "", "did you mean `Name`"),
        ("Parameters: {Name: x}", "", "must have at least 2 characters"),
        ("Parameters: {Name: {a: b}}", "", "is given a map"),
        ("Parameters: {Name: !Ref Absent}", "", "no resource or parameter named `Absent`"),
        ("Parameters: {Name: !GetAtt A.Outputs.Logs}", "", "dependency cycle: A -> A"),
        ("Parameters: [a]", "", "must be a map"),
        ("Tags: [a]", "", "not tags"),
        ("Timeout: 1", "", "not a key of the nested stack A"),
        ("", "DeletionPolicy: Snapshot", "cannot leave a snapshot"),
    ];
    for (properties, attributes, expected) in cases {
        let shown = says(nest(CHILD, &[&entry("A", properties, attributes)]), &["app.yaml:2", expected]);
        assert_eq!(shown.matches('×').count(), 1, "{shown}");
    }
    let bare = CHILD.replace("Default: plain, ", "");
    says(nest(&bare, &[&entry("A", "", "")]), &["app.yaml:2", "Name of child.yaml has no value"]);
    let output = "Outputs: {X: {Value: !GetAtt A.Logs}}";
    says(nest(CHILD, &[&entry("A", "", ""), output]), &["app.yaml:3", "A.Outputs.Logs"]);
    let looping = format!("Resources:\n{}", entry("Again", "", ""));
    says(nest(&looping, &[&entry("A", "", "")]), &["child.yaml:2", "child.yaml -> child.yaml"]);
    let policy = "Parameters: {P: {Type: String}}\nResources: {T: {Type: AWS::SNS::Topic, DeletionPolicy: !Ref P}}";
    says(nest(policy, &[&entry("A", "Parameters: {P: !Ref Topic}", ""), TOPIC]), &["comes from the resource Topic"]);
}

#[test]
fn nesting_has_limits_that_stop_it_quickly() {
    let level = |next: usize, uses: usize| {
        let entries = (0..uses).map(|use_| entry(&format!("N{use_}"), "", "").replace("child", &next.to_string()));
        format!("Resources:\n{}", entries.collect::<String>())
    };
    for (levels, uses, limit) in [(17, 1, "16 levels"), (12, 4, "1000 nested stacks")] {
        let text = |index: usize| level(index + 1, if index == levels { 0 } else { uses });
        let files: Vec<_> = (1..=levels).map(|index| (format!("{index}.yaml"), text(index))).collect();
        let files: Vec<_> = files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
        says(bind_files(&level(1, uses), &files), &[limit]);
    }
}

#[test]
fn a_value_that_is_passed_on_twice_at_each_step_costs_no_more_for_that() {
    let child = "Parameters: {P: {Type: String}}\nOutputs: {O: {Value: !Select [0, [!Ref P, !Ref P]]}}";
    let chain = |length: usize| {
        let link =
            |index| entry(&format!("N{index}"), &format!("Parameters: {{P: !GetAtt N{}.Outputs.O}}", index - 1), "");
        let (first, rest) =
            (entry("N0", "Parameters: {P: !Ref Topic}", ""), (1..=length).map(link).collect::<String>());
        nest(child, &[TOPIC, &first, &rest, &format!("Outputs: {{O: {{Value: !GetAtt N{length}.Outputs.O}}}}")])
    };
    assert_eq!(chain(34).unwrap().outputs(&World).unwrap()["O"], "id-Topic".into());
    says(chain(60), &["more than 150 functions and nested stacks"]);
}

#[test]
fn what_a_child_takes_as_a_secret_is_one_in_its_parent_too() {
    let child = CHILD.replace("Name: {Type", "Key: {Type: String, NoEcho: true}\n  Name: {Type");
    let shown = says(nest(&child, &[&entry("A", "Parameters: {Key: canary-1, Name: x}", "")]), &["at least 2"]);
    let beside = says(nest(&child, &[&entry("A", "Parameters: {Key: canary-1}", "DependsOn: Absent")]), &["Absent"]);
    assert!(!shown.contains("canary") && !beside.contains("canary"), "{shown}{beside}");
    let is_literal = |key: &str| {
        let entry = entry("A", &format!("Parameters: {{Key: {key}, Name: public-name}}"), "");
        nest(&child, &[&entry]).unwrap().holds_literal_secret()
    };
    assert_eq!(["canary-1", "'{{resolve:env:KEY}}'"].map(is_literal), [true, false]);
}

#[test]
fn a_file_reference_is_relative_to_its_own_template() {
    let child = one("AWS::SSM::Parameter", "{Type: String, Value: '{{resolve:file:key.txt}}'}");
    let root = format!("Resources:\n{}", entry("A", "", "").replace("child", "parts/child"));
    let stack = bind_files(&root, &[("parts/child.yaml", &child)]).unwrap();
    let Some(Value::Secret(secret)) = properties(&stack, "A.It").child("Value").cloned() else { panic!("no secret") };
    assert_eq!(secret.reference(), "{{resolve:file:parts/key.txt}}");
}

fn include(file: &str) -> String {
    format!("'Fn::Transform': {{Name: 'AWS::Include', Parameters: {{Location: {file}}}}}")
}

#[test]
fn a_snippet_is_merged_wherever_it_is_named() {
    let root = format!(
        "Parameters: {{Stage: {{Type: String, Default: dev}}}}\n\
         Transform: {{Name: 'AWS::Include', Parameters: {{Location: top.json}}}}\n{}",
        one("AWS::Logs::LogGroup", &format!("{{LogGroupName: app, {}}}", include("!Sub '${Stage}.yaml'")))
    );
    let top = r#"{"Resources": {"Topic": {"Type": "AWS::SNS::Topic"}}, "Mappings": {"Days": {"dev": {"Logs": 7}}}}"#;
    let files = [("top.json", top), ("dev.yaml", "\u{feff}RetentionInDays: !FindInMap [Days, dev, Logs]\r\n")];
    let stack = bind_files(&root, &files).unwrap();
    assert_eq!(properties(&stack, "It"), Value::yaml("{LogGroupName: app, RetentionInDays: 7}"));
    assert_eq!(
        (stack.resources.len(), stack.files().into_keys().collect::<Vec<_>>().join(" ")),
        (2, "dev.yaml top.json".into())
    );
}

#[test]
fn a_snippet_that_cannot_be_merged_is_refused_at_its_place() {
    let root = one("AWS::Logs::LogGroup", &format!("{{LogGroupName: app, {}}}", include("part.yaml")));
    let nested = format!("{{{}}}", include("part.yaml"));
    let cases = [
        ("LogGroupName: other", ["part.yaml:1", "also at app.yaml:4"]),
        ("\nRetentionInDay: 7", ["part.yaml:2", "RetentionInDays"]),
        ("a: [", ["part.yaml", "×"]),
        ("", ["app.yaml:4", "not a map"]),
        (&nested, ["app.yaml:4", "includes another"]),
    ];
    for (part, words) in cases {
        says(bind_files(&root, &[("part.yaml", part)]), &words);
    }
    says(bind_files(&root.replace("part.yaml", "absent.yaml"), &[]), &["app.yaml:4", "cannot read absent.yaml"]);
    says(bind_files(&root.replace("part.yaml", "src"), &[]), &["src is not a file"]);
    says(bind_files(&format!("Parameters: {nested}"), &[]), &["cannot declare parameters"]);
}
