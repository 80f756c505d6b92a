//! What only CloudFormation or another tool can do is refused by name, and only where it is in use.

use super::*;

/// The rest of an entry, and the words that name it.
const REFUSED: [(&str, &str); 11] = [
    ("Type: AWS::Serverless::Function, IgnoreGlobals: '*'", "AWS::Serverless::Function (SAM)"),
    ("Type: AWS::SQS::Queue, Connectors: {}", "Connectors (SAM)"),
    ("Type: AWS::CloudFormation::WaitConditionHandle", "a wait condition"),
    ("Type: AWS::SQS::Queue, CreationPolicy: {}", "CreationPolicy"),
    ("Type: AWS::SQS::Queue, Metadata: {'AWS::CloudFormation::Init': {}}", "cfn-init"),
    ("Type: AWS::SQS::Queue, Properties: {QueueName: {'Fn::Transform': {Name: Upper}}}", "a macro"),
    ("Type: AWS::SQS::Queue, Properties: {QueueName: !Rain::Embed name.txt}", "!Rain::Embed"),
    ("Type: AWS::SQS::Queue, Properties: {QueueName: {'Rain::Env': NAME}}", "!Rain::Env"),
    ("Type: !Rain::Module queue.yaml, Overrides: {}", "!Rain::Module"),
    ("Type: AWS::WAF::IPSet", "cannot manage AWS::WAF::IPSet"),
    ("Type: Acme::Chat::Room", "unknown type `Acme::Chat::Room`"),
];

fn with_legacy(entry: &str) -> String {
    format!(
        "Transform: AWS::Serverless-2016-10-31
Globals: {{Function: {{Timeout: 3}}}}
Parameters: {{Legacy: {{Type: String}}}}
Conditions: {{IsLegacy: !Equals [!Ref Legacy, 'on']}}
Resources:
  Old: {{Condition: IsLegacy, {entry}}}
  Logs: {{Type: AWS::Logs::LogGroup, DependsOn: Old}}
"
    )
}

#[test]
fn a_refusal_follows_its_condition() {
    for (entry, words) in REFUSED {
        let bound = |inputs: &Inputs| bind_with(with_legacy(entry), inputs).map_err(|problems| render(&problems));
        let refusal = bound(&inputs(&[("Legacy", "on")])).err().unwrap();
        assert!(refusal.contains(words) && refusal.contains("app.yaml:6:"), "{refusal}");
        let without = bound(&inputs(&[("Legacy", "off")])).unwrap();
        assert_eq!((without.resources.len(), without.warnings.len()), (1, 0), "{entry}");
        let undecided = render(&bound(&offline()).unwrap().warnings);
        assert!(undecided.contains(words) && undecided.contains("if its condition is true"), "{undecided}");
    }
}

#[test]
fn a_branch_that_is_not_taken_is_not_refused() {
    let queue = |branches: &str| {
        format!("{SURROUNDINGS}  It: {{Type: AWS::SQS::Queue, Properties: {{QueueName: !If [IsProd, {branches}]}}}}")
    };
    assert_eq!(properties(&bind(queue("!Rain::Env NAME, plain")), "It"), Value::yaml("QueueName: plain"));
    refused(queue("plain, !Rain::Env NAME"), &["rain pkg"]);
}

#[test]
fn what_is_left_out_cannot_be_referred_to() {
    let text = with_legacy("Type: AWS::CloudFormation::WaitConditionHandle") + "Outputs: {Url: {Value: !Ref Old}}";
    assert!(render(&bind_with(text, &inputs(&[("Legacy", "off")])).err().unwrap()).contains("IsLegacy is false"));
}

#[test]
fn a_misspelt_type_is_a_mistake_under_any_condition() {
    for misspelt in ["Type: AWS::SQS::Qeueu", "Type: Aws::SQS::Queue"] {
        assert!(bind_with(with_legacy(misspelt), &inputs(&[("Legacy", "off")])).is_err());
    }
}

#[test]
fn what_sam_would_add_is_not_called_missing() {
    let text = one("AWS::Serverless::Function", "{}") + "Outputs: {Api: {Value: !Ref ServerlessRestApi}}";
    assert!(!refused(text, &["(SAM)"]).contains("ServerlessRestApi"));
}

#[test]
fn globals_need_their_transform() {
    refused("Globals: {}", &["Globals (SAM)"]);
}

#[test]
fn the_cdks_metadata_is_no_resource() {
    let metadata = "Resources:\n  CDKMetadata: {Type: AWS::CDK::Metadata, Properties: {Analytics: v2}}\n";
    assert!(bind(metadata).declares_nothing());
    let stack = bind(format!("{metadata}  Logs: {{Type: AWS::Logs::LogGroup, DependsOn: CDKMetadata}}"));
    assert_eq!((stack.resources.len(), stack.resources["Logs"].depends_on.len()), (1, 0));
}
