//! Each rule, and the edit that it must not hide.

use super::*;
use crate::path::Path;
use crate::schema::bundled;

/// A resource and its history, in YAML.
#[derive(Clone, Default)]
struct Case {
    type_name: String,
    applied: Option<&'static str>,
    baseline: Option<&'static str>,
    ignore: Vec<&'static str>,
    contributions: Vec<Contribution>,
}

fn adopted(kind: &str) -> Case {
    Case {
        type_name: if kind.starts_with("GCP") { kind.to_owned() } else { format!("AWS::{kind}") },
        ..Case::default()
    }
}

fn applied(kind: &str, applied: &'static str, baseline: &'static str) -> Case {
    Case { applied: Some(applied), baseline: Some(baseline), ..adopted(kind) }
}

impl Case {
    fn compare(&self, desired: &str, live: &str) -> Comparison {
        let (schema, ignore) =
            (bundled(&self.type_name), self.ignore.iter().map(|path| path.parse().unwrap()).collect());
        let options = Setting {
            driven: &[],
            schema: &schema,
            ignore: &ignore,
            ignore_tags: &["scanner:*".to_owned()],
            contributions: &self.contributions,
            account: Some("123456789012"),
        };
        let [desired, applied, baseline, live] =
            [desired, self.applied.unwrap_or("{}"), self.baseline.unwrap_or(live), live].map(Value::yaml);
        compare(
            options,
            Versions {
                desired: &desired,
                applied: &applied,
                assumed: &Value::empty_map(),
                baseline: Some(&baseline),
                live: &live,
                adopted: self.applied.is_none(),
            },
        )
    }

    fn changes(&self, desired: &str, live: &str) -> Vec<String> {
        self.compare(desired, live).changes.into_iter().map(|change| change.label).collect()
    }

    #[track_caller]
    fn explains(&self, desired: &str, live: &str, rule: Rule) {
        let comparison = self.compare(desired, live);
        assert_eq!(comparison.changes, [], "{desired}");
        assert!(comparison.explained.iter().any(|explained| explained.rule == rule), "{:?}", comparison.explained);
    }

    #[track_caller]
    fn differs(&self, desired: &str, live: &str) {
        assert!(!self.changes(desired, live).is_empty(), "{desired} against {live}");
    }
}

#[test]
fn history_excuses_any_respelling_until_either_side_moves() {
    let live = "{KmsKeyId: 'arn:aws:kms:us-east-1:123456789012:key/1111'}";
    let case = applied("Logs::LogGroup", "{KmsKeyId: alias/a}", live);
    case.explains("{KmsKeyId: alias/a}", live, Rule::Unverified);
    case.differs("{KmsKeyId: alias/b}", live);
    assert!(case.compare("{KmsKeyId: alias/a}", "{KmsKeyId: other}").changes[0].undoes_drift);
    adopted("Logs::LogGroup").differs("{KmsKeyId: alias/a}", live);
}

#[test]
fn a_version_matches_by_whole_segments() {
    let case = adopted("RDS::DBInstance");
    case.explains("{EngineVersion: '16'}", "{EngineVersion: '16.13'}", Rule::Transform);
    case.differs("{EngineVersion: '16.1'}", "{EngineVersion: '16.13'}");
    case.differs("{EngineVersion: '8.0'}", "{EngineVersion: '8x0.1'}");
}

#[test]
fn a_transform_runs_in_the_scope_of_its_element() {
    let rule = |protocol: &str| format!("{{SecurityGroupEgress: [{{IpProtocol: '{protocol}', CidrIp: 0.0.0.0/0}}]}}");
    adopted("EC2::SecurityGroup").explains(&rule("6"), &rule("tcp"), Rule::Transform);
    adopted("EC2::SecurityGroup").differs(&rule("17"), &rule("tcp"));
}

#[test]
fn a_name_matches_its_arn_only_in_this_account_and_where_it_is_a_reference() {
    let role = |account: &str| format!("{{Role: 'arn:aws:iam::{account}:role/service/r'}}");
    adopted("Glue::Crawler").explains("{Role: r}", &role("123456789012"), Rule::NameOrArn);
    adopted("Glue::Crawler").differs("{Role: r}", &role("210987654321"));
    adopted("SSM::Parameter").differs("{Value: f}", "{Value: 'arn:aws:lambda:us-east-1:123456789012:function:f'}");
    let variable = |value: &str| format!("{{Environment: {{Variables: {{TableName: '{value}'}}}}}}");
    adopted("Lambda::Function").differs(&variable("t"), &variable("arn:aws:dynamodb:us-east-1:123456789012:table/t"));
}

#[test]
fn case_is_folded_only_where_the_service_folds_it() {
    adopted("Logs::LogGroup").explains("{LogGroupClass: standard}", "{LogGroupClass: STANDARD}", Rule::Case);
    adopted("Logs::LogGroup").differs("{LogGroupName: App}", "{LogGroupName: app}");
    adopted("Redshift::Cluster").explains(
        "{ClusterSubnetGroupName: Main}",
        "{ClusterSubnetGroupName: main}",
        Rule::Case,
    );
    adopted("RDS::DBInstance").differs("{MasterUsername: Admin}", "{MasterUsername: admin}");
}

#[test]
fn sets_may_be_reordered_and_sequences_may_not() {
    let subnets = |order: &str| format!("{{VpcConfig: {{SubnetIds: [{order}]}}}}");
    adopted("Lambda::Function").explains(&subnets("subnet-a, subnet-b"), &subnets("subnet-b, subnet-a"), Rule::Order);
    let layers = ["arn:aws:lambda:us-east-1:1:layer:a:1", "arn:aws:lambda:us-east-1:1:layer:b:1"];
    let swapped = adopted("Lambda::Function")
        .changes(&format!("{{Layers: {layers:?}}}"), &format!("{{Layers: {:?}}}", [layers[1], layers[0]]));
    assert_eq!(swapped, ["/Layers"]);
    let command = |words: &str| format!("{{ContainerDefinitions: [{{Name: web, Command: [{words}]}}]}}");
    adopted("ECS::TaskDefinition").differs(&command("cp, a, b"), &command("cp, b, a"));
    adopted("EC2::DHCPOptions")
        .differs("{DomainNameServers: [10.0.0.1, 10.0.0.2]}", "{DomainNameServers: [10.0.0.2, 10.0.0.1]}");
}

#[test]
fn a_keyed_list_shows_the_element_that_changed_and_keeps_the_live_order() {
    let live = "{Tags: [{Key: b, Value: '2'}, {Key: 'aws:x', Value: s}, {Key: a, Value: '1'}, \
                {Key: 'scanner:at', Value: t}, {Key: c, Value: '3'}]}";
    let comparison = adopted("Logs::LogGroup")
        .compare("{Tags: [{Key: a, Value: '9'}, {Key: b, Value: '2'}, {Key: d, Value: '4'}]}", live);
    let labels: Vec<_> = comparison.changes.iter().map(|change| change.label.as_str()).collect();
    assert_eq!(labels, ["/Tags[a]/Value", "/Tags[d]", "/Tags[c]"]);
    assert_eq!(comparison.changes[0].path.to_string(), "/Tags/2/Value");
    assert_eq!(comparison.target, Value::yaml(&live.replace("'1'", "'9'").replace("c, Value: '3'", "d, Value: '4'")));
}

#[test]
fn dropping_all_tags_leaves_those_of_others() {
    let live = "{Tags: {team: web, 'aws:x': s, console: added}}";
    let comparison = applied("SSM::Parameter", "{Tags: {team: web}}", live).compare("{}", live);
    assert_eq!(comparison.target, Value::yaml("{Tags: {'aws:x': s, console: added}}"));
}

#[test]
fn an_attribute_list_tolerates_defaults_but_not_what_was_applied() {
    let live = "{TargetGroupAttributes: [{Key: a, Value: '1'}, {Key: b, Value: '2'}, {Key: c, Value: '3'}]}";
    let case = applied(
        "ElasticLoadBalancingV2::TargetGroup",
        "{TargetGroupAttributes: [{Key: a, Value: '1'}, {Key: b, Value: '2'}]}",
        live,
    );
    assert_eq!(case.changes("{TargetGroupAttributes: [{Key: a, Value: '1'}]}", live), ["/TargetGroupAttributes[b]"]);
}

#[test]
fn removing_one_element_never_takes_a_respelled_one_for_it() {
    let live = "{ManagedPolicyArns: [x, Y-respelled]}";
    let comparison =
        applied("IAM::Role", "{ManagedPolicyArns: [x, y]}", live).compare("{ManagedPolicyArns: [y]}", live);
    assert_eq!(comparison.target, Value::yaml("{ManagedPolicyArns: [y]}"));
}

#[test]
fn a_field_dropped_from_an_element_without_a_key_is_removed() {
    let live = "{SecurityGroupIngress: [{IpProtocol: tcp, CidrIp: 10.0.0.0/8, Description: old}, \
                {IpProtocol: udp, CidrIp: 10.0.0.0/8}]}";
    let desired = live.replace(", Description: old", "");
    assert_eq!(applied("EC2::SecurityGroup", live, live).compare(&desired, live).target, Value::yaml(&desired));
}

#[test]
fn a_value_that_mirrors_a_changed_one_goes_with_it() {
    let sent = "{DefaultActions: [{Type: forward, TargetGroupArn: blue}]}";
    let live = "{DefaultActions: [{Type: forward, TargetGroupArn: blue, Order: 1, \
                ForwardConfig: {TargetGroups: [{TargetGroupArn: blue}]}}]}";
    let comparison =
        applied("ElasticLoadBalancingV2::Listener", sent, live).compare(&sent.replace("blue", "green"), live);
    assert_eq!(comparison.target, Value::yaml("{DefaultActions: [{Type: forward, TargetGroupArn: green, Order: 1}]}"));
}

#[test]
fn policies_are_compared_by_meaning() {
    let case = adopted("S3::BucketPolicy");
    let desired = "{PolicyDocument: {Statement: [{Effect: Allow, Action: [s3:getobject], \
                   Principal: {AWS: '123456789012'}, Resource: [a, B]}]}}";
    let text = r#"{"Statement":{"Sid":"","Effect":"Allow","Action":"s3:GetObject","Principal":{"AWS":["arn:aws:iam::123456789012:root"]},"Resource":["B","a"]}}"#;
    case.explains(desired, &format!("{{PolicyDocument: '{text}'}}"), Rule::Policy);
    case.differs(&desired.replace("B]", "b]"), &format!("{{PolicyDocument: '{text}'}}"));
    case.differs(desired, &desired.replace("Effect: Allow", "Effect: Allow, Condition: {Bool: {a: true}}"));
}

#[test]
fn an_empty_list_is_nothing_but_an_empty_block_is_a_setting() {
    adopted("IAM::Role").explains("{ManagedPolicyArns: []}", "{}", Rule::Empty);
    adopted("IAM::Role").differs("{ManagedPolicyArns: []}", "{ManagedPolicyArns: [a]}");
    adopted("WAFv2::WebACL").differs("{DefaultAction: {Block: {}}}", "{DefaultAction: {}}");
}

#[test]
fn a_write_only_value_is_compared_with_what_was_applied() {
    let case = applied("Lambda::Function", "{Code: {S3Bucket: b, S3Key: one}}", "{}");
    assert_eq!(case.changes("{Code: {S3Bucket: b, S3Key: one}}", "{}"), [""; 0]);
    assert_eq!(case.changes("{Code: {S3Bucket: b, S3Key: two}}", "{}"), ["/Code/S3Key"]);
}

#[test]
fn a_dropped_create_only_property_is_kept_but_one_inside_a_create_only_value_is_a_violation() {
    let both = "{TaskRoleArn: r, ContainerDefinitions: [{Name: web, Cpu: 1}]}";
    let comparison = applied("ECS::TaskDefinition", both, both).compare("{ContainerDefinitions: [{Name: web}]}", both);
    assert_eq!(comparison.kept, [Path::of(["TaskRoleArn"])]);
    assert!(
        matches!(&comparison.changes[..], [Change { create_only: true, label, .. }] if label == "/ContainerDefinitions[web]/Cpu")
    );
}

#[test]
fn an_ignored_path_keeps_its_live_value_in_every_element() {
    let case = Case { ignore: vec!["/Tags/*/Value"], ..adopted("Logs::LogGroup") };
    case.explains("{Tags: [{Key: a, Value: ours}]}", "{Tags: [{Key: a, Value: theirs}]}", Rule::Ignored);
}

#[test]
fn another_resources_element_is_left_in_place() {
    let inline = contributions(&bundled("AWS::IAM::RolePolicy"), &Value::yaml("{RoleName: app, PolicyName: theirs}"));
    let case = Case { contributions: inline.into_iter().map(|(.., part)| part).collect(), ..adopted("IAM::Role") };
    let desired = "{Policies: [{PolicyName: ours}]}";
    case.explains(desired, "{Policies: [{PolicyName: theirs}, {PolicyName: ours}]}", Rule::Contributed);
    assert_eq!(
        case.changes(desired, "{Policies: [{PolicyName: console}, {PolicyName: ours}]}"),
        ["/Policies[console]"]
    );
}

#[test]
fn addresses_dots_amounts_and_types_are_spellings() {
    adopted("EC2::Route").explains(
        "{DestinationIpv6CidrBlock: '2001:db8:0:0::/64'}",
        "{DestinationIpv6CidrBlock: '2001:db8::/64'}",
        Rule::Address,
    );
    adopted("Route53Resolver::ResolverRule").differs("{DomainName: .}", "{DomainName: a.}");
    adopted("SQS::Queue").explains("{DelaySeconds: 5}", "{DelaySeconds: '5'}", Rule::ScalarType);
    adopted("SSM::Parameter").differs("{Value: '1.10'}", "{Value: '1.1'}");
    let cpu = |amount: &str| {
        format!("{{template: {{template: {{containers: [{{resources: {{limits: {{cpu: '{amount}'}}}}}}]}}}}}}")
    };
    adopted("GCP::Run::Job").explains(&cpu("1"), &cpu("1000m"), Rule::Amount);
    adopted("GCP::Run::Job").differs(&cpu("2"), &cpu("1000m"));
}

#[test]
fn an_element_edited_to_equal_its_neighbour_still_loses_its_field() {
    let live = "{SecurityGroupIngress: [{IpProtocol: tcp, Description: old}, {IpProtocol: tcp}]}";
    applied("EC2::SecurityGroup", live, live).differs(&live.replace(", Description: old", ""), live);
}

#[test]
fn an_edit_inside_a_document_is_meant_in_its_type_and_its_order() {
    let pattern = "{EventPattern: {detail: {code: ['200']}}}";
    applied("Events::Rule", pattern, pattern).differs(&pattern.replace("'200'", "200"), pattern);
    let definition = "{Definition: {Result: [{Name: backup}, {Name: drop}]}}";
    applied("StepFunctions::StateMachine", definition, definition)
        .differs("{Definition: {Result: [{Name: drop}, {Name: backup}]}}", definition);
    let redrive = "{RedrivePolicy: {maxReceiveCount: 5}}";
    applied("SQS::Queue", redrive, redrive).explains(&redrive.replace('5', "'5'"), redrive, Rule::ScalarType);
}

#[test]
fn a_declared_value_is_held_to_even_if_it_moves_by_itself() {
    let one = "{DesiredCapacity: '1'}";
    applied("AutoScaling::AutoScalingGroup", one, one).differs(one, "{DesiredCapacity: '5'}");
}

#[test]
fn a_transform_that_matches_any_key_does_not_vouch_for_a_new_one() {
    let key = |id: &str| format!("{{KmsKeyId: 'arn:aws:kms:us-east-1:123456789012:key/{id}'}}");
    adopted("EFS::FileSystem").differs(&key("bbbb-2"), &key("aaaa-1"));
    let created = Case { baseline: None, ..applied("EFS::FileSystem", "{Encrypted: true}", "") };
    created.differs("{KmsKeyId: alias/ours}", &key("aaaa-1"));
}

#[test]
fn a_field_that_goes_with_a_replaced_element_is_shown() {
    let rule = |source: &str| format!("{{SecurityGroupIngress: [{{IpProtocol: tcp, {source}}}]}}");
    let changes =
        adopted("EC2::SecurityGroup").changes(&rule("SourceSecurityGroupId: sg-2"), &rule("CidrIp: 0.0.0.0/0"));
    assert_eq!(changes, ["/SecurityGroupIngress/0/SourceSecurityGroupId", "/SecurityGroupIngress/0/CidrIp"]);
}

#[test]
fn latest_matches_a_version_only_where_reads_resolve_it() {
    let (latest, fixed) = ("{PlatformVersion: LATEST}", "{PlatformVersion: 1.3.0}");
    adopted("ECS::Service").explains(latest, fixed, Rule::Floating);
    applied("ECS::Service", latest, latest).differs(latest, fixed);
}

#[test]
fn a_reorder_by_the_user_outweighs_a_guess_from_the_name() {
    let spec = "{DefaultCacheBehavior: {ForwardedValues: {QueryStringCacheKeys: [a, b]}}}";
    let [before, after] =
        [spec, &spec.replace("a, b", "b, a")].map(|it| &*format!("{{DistributionConfig: {it}}}").leak());
    let distribution = applied("CloudFront::Distribution", before, before);
    assert_eq!(distribution.changes(after, before).len(), 1);
    assert_eq!(distribution.changes(before, after), [""; 0]);
}

#[test]
fn a_dropped_property_goes_to_its_default_unless_another_value_rules_that_out() {
    let read = "{SqsManagedSseEnabled: false}";
    let after = |desired| {
        applied("SQS::Queue", read, read).compare(desired, read).target.child("SqsManagedSseEnabled").cloned()
    };
    assert_eq!([after("{}"), after("{KmsMasterKeyId: k}")], [Some(Value::Bool(true)), None]);
}

/// A group with a rule for each port, as `rule` writes it.
fn group(ports: impl Iterator<Item = usize>, rule: fn(usize) -> String) -> String {
    format!("{{SecurityGroupIngress: [{}]}}", ports.map(rule).collect::<Vec<_>>().join(", "))
}

#[test]
fn one_edit_is_found_in_a_long_list_that_comes_back_reversed_and_respelt() {
    let sent = |n| format!("{{IpProtocol: tcp, FromPort: '{n}', ToPort: '{n}', CidrIp: 10.0.{}.1/24}}", n % 7);
    let read =
        |n| format!("{{IpProtocol: tcp, FromPort: {n}, ToPort: {n}, CidrIp: 10.0.{}.0/24, Description: ''}}", n % 7);
    let (before, live) = (group(1..=600, sent), group((1..=600).rev(), read));
    let case = applied("EC2::SecurityGroup", before.leak(), live.clone().leak());
    let edited = case.changes(&group((1..600).chain([607]), sent), &live);
    assert_eq!(edited, ["/SecurityGroupIngress/0/FromPort", "/SecurityGroupIngress/0/ToPort"]);
    assert_eq!(case.changes(&group(2..=600, sent), &live), ["/SecurityGroupIngress/599"]);
}

#[test]
fn a_long_set_loses_and_gains_only_what_was_edited() {
    let set = |numbers: &mut dyn Iterator<Item = usize>| {
        format!(
            "{{Addresses: [{}]}}",
            numbers.map(|n| format!("10.{}.{}.0/24", n / 250, n % 250)).collect::<Vec<_>>().join(", ")
        )
    };
    let (before, live) = (set(&mut (0..5000)), set(&mut (0..5000).rev()));
    let case = applied("WAFv2::IPSet", before.leak(), live.clone().leak());
    assert_eq!(case.changes(&set(&mut (0..5001)), &live).len(), 1);
    assert_eq!(case.changes(&set(&mut (300..5000)), &live).len(), 300);
}
