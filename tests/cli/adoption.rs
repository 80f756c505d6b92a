//! Taking over what exists: `adopt` and `discover`.

use serde_json::json;

use crate::harness::*;

const API: &str = "AWS::ApiGatewayV2::Api";
const ROUTE: &str = "AWS::ApiGatewayV2::Route";

#[test]
fn adopting_changes_nothing_and_hides_no_difference() {
    let world = World::new(LOGS);
    world.cloud.put(LOG_GROUP, json!({"LogGroupName": "app", "RetentionInDays": 90}));
    world.exits(3, "apply --yes").says("cloudrec adopt Logs");
    world.ok("adopt Logs --yes").says("90 → 7");
    world.cloud.expect_writes("");
    world.plan().lists("update Logs");

    // cloudrec never set the value, so it does not remove it.
    world.edit("      RetentionInDays: 7\n", "");
    world.expect_settled();
}

#[test]
fn an_adoption_that_cannot_be_done_changes_nothing() {
    let world = World::applied(LOGS);
    world.append("  Other: {Type: AWS::Logs::LogGroup}\n");
    let (spec, state) = (world.read(SPEC_FILE), world.read(STATE_FILE));
    world.exits(1, "adopt Other absent --yes").says("absent").says("cloudrec discover");
    world.exits(1, "adopt Other app --yes").says("Logs");
    world.exits(1, "adopt Logs --yes").says("already");
    world.exits(1, "adopt Other --yes").says("must be given");
    world.exits(1, "adopt New app --yes").says("--type");
    world.exits(1, "adopt New absent --type AWS::Logs::LogGroup --yes").says("absent");
    world.exits(1, "adopt Other app --type AWS::SQS::Queue --yes").says(LOG_GROUP);
    world.cloud.put(LOG_GROUP, json!({"LogGroupName": "free"}));
    world.exits(1, "adopt New free --type AWS::Logs::LogGroup").says("--yes");
    world.exits(1, "adopt bad/name free --type AWS::Logs::LogGroup --yes").says("bad/name");
    assert_eq!((world.read(SPEC_FILE), world.read(STATE_FILE)), (spec, state));
}

#[test]
fn a_composite_identifier_follows_from_the_spec_or_is_given_whole() {
    let world = World::new(
        "
Resources:
  Stream: {Type: AWS::Logs::LogStream, Properties: {LogGroupName: app, LogStreamName: web}}
",
    );
    for name in ["web", "jobs"] {
        world.cloud.put("AWS::Logs::LogStream", json!({"LogGroupName": "app", "LogStreamName": name}));
    }
    world.ok("adopt Stream --yes").says("app|web");
    world.ok("adopt Jobs app|jobs --type AWS::Logs::LogStream --yes");
    world.expect_settled();
}

#[test]
fn adopt_makes_the_spec_and_refers_to_what_it_adopted_before() {
    let world = World::empty();
    let tags = json!([{"Key": "aws:cloudformation:stack-name", "Value": "legacy"}, {"Key": "team", "Value": "007"}]);
    let vpc = world.cloud.put(VPC, json!({"CidrBlock": "10.0.0.0/16", "Tags": tags}));
    let subnet = world.cloud.put(SUBNET, json!({"VpcId": vpc, "CidrBlock": "10.0.1.0/24"}));
    world.ok(&format!("adopt Vpc {vpc} --type {VPC} --yes")).says("CloudFormation stack legacy");
    world.ok(&format!("adopt Subnet {subnet} --type {SUBNET} --yes"));

    let spec = world.read(SPEC_FILE);
    assert!(["VpcId: !Ref Vpc", "DeletionPolicy: Retain", "team"].iter().all(|it| spec.contains(it)), "{spec}");
    assert!([&vpc, "aws:", "DefaultNetworkAcl"].iter().all(|it| !spec.contains(it)), "{spec}");
    world.expect_settled();
    world.ok("drift");
    world.json(0, "destroy --yes").lists("forget Subnet, forget Vpc");
    world.cloud.expect_writes("");
}

#[test]
fn an_entry_is_added_without_touching_comments_or_line_ends() {
    let (head, tail) =
        (format!("# Our stack\n{LOGS}"), "\n# For people\nOutputs:\n  Name:   {Value: !Ref Logs}  # aligned\n");
    let (head, tail) = (head.replace('\n', "\r\n"), tail.replace('\n', "\r\n"));
    let world = World::applied(&format!("{head}{tail}"));
    let queue = world.cloud.put(QUEUE, json!({"QueueName": "jobs"}));
    world.ok(&format!("adopt Jobs {queue} --type {QUEUE} --yes"));
    let spec = world.read(SPEC_FILE);
    assert!(spec.starts_with(&head) && spec.ends_with(&tail) && !spec.replace("\r\n", "").contains('\n'), "{spec:?}");
    world.expect_settled();
}

#[test]
fn live_text_that_looks_like_a_reference_is_written_as_a_literal() {
    let world = World::empty();
    let topic = world.cloud.put(TOPIC, json!({"DisplayName": "{{resolve:env:USER}} ${x} # no: comment"}));
    world.ok(&format!("adopt Alerts {topic} --type {TOPIC} --yes"));
    world.expect_settled();
}

#[test]
fn adopt_says_which_values_it_could_not_read() {
    let world = World::empty();
    let database = json!({"DBInstanceIdentifier": "shop", "Engine": "mysql", "MasterUserPassword": "kept-elsewhere"});
    world.cloud.put(DATABASE, database);
    world.ok(&format!("adopt Db shop --type {DATABASE} --yes")).says("/MasterUserPassword");
    assert!(!world.read(SPEC_FILE).contains("MasterUserPassword:"));
    world.expect_settled();
}

#[test]
fn adopt_all_rebuilds_a_lost_state_and_never_leads_to_a_twin() {
    let world = World::applied(&example("quickstart.yaml"));
    world.cloud.put(VPC, json!({"CidrBlock": "172.31.0.0/16"}));
    world.lose_state();
    world.ok("adopt --all --yes").says("adopt Jobs").says("adopt Logs");
    world.json(3, "apply --yes").lists("conflict Subnet, conflict Vpc, conflict Workers");
    // Each plan's first suggestion is the best match.
    for _ in 0..3 {
        world.ok(&format!("{} --yes", world.exits(3, "plan").suggestion()));
    }
    world.expect_settled();
    world.cloud.expect_writes("");
}

#[test]
fn a_doubtful_entry_is_released_by_state_rm_and_then_created() {
    let world = World::new(NETWORK);
    world.cloud.put(VPC, json!({"CidrBlock": "172.31.0.0/16"}));
    world.ok("adopt --all --yes");
    world.exits(3, "apply --yes").says("cloudrec state rm Vpc");
    let doubtful = world.json(3, "plan").resources().into_iter().filter(|resource| resource["action"] == "conflict");
    let names: Vec<_> = doubtful.map(|resource| text(&resource["name"])).collect();
    world.ok(&format!("state rm {} --yes", names.join(" ")));
    world.ok("apply --yes");
    world.cloud.expect_writes("Create VPC, Create Subnet");
}

#[test]
fn a_name_that_turns_out_to_be_taken_is_a_conflict_and_is_not_claimed() {
    let world = World::new("Resources:\n  Login: {Type: AWS::SecretsManager::Secret, Properties: {Name: login}}\n");
    world.cloud.secret("login", "belongs-to-another");
    let refused = world.run("apply --yes");
    assert_ne!(refused.says("cloudrec adopt Login").status, Some(0));
    world.tracked().lists("");
}

#[test]
fn discover_pages_to_the_end_and_its_commands_work() {
    let world = World::applied(LOGS);
    world.cloud.control("settings", json!({"page_size": 2}));
    for number in 0..5 {
        world.cloud.put(LOG_GROUP, json!({"LogGroupName": format!("/old/{number}")}));
    }
    world.cloud.put(QUEUE, json!({}));
    let found = world.ok("discover");
    found.says("5 unmanaged resources").never_says(QUEUE);
    world.ok(&format!("{} --yes", found.suggestion()));
    assert_eq!(world.json(0, "discover").resources().len(), 4);
    world.expect_settled();
}

#[test]
fn discover_walks_parents_and_reports_what_it_could_not_list() {
    let world = World::empty();
    for name in ["shop", "admin"] {
        let api = world.cloud.put(API, json!({"Name": name}));
        world.cloud.put(ROUTE, json!({"ApiId": api, "RouteKey": "GET /"}));
    }
    world.cloud.fault(json!({"effect": "refuse", "type": QUEUE, "code": "AccessDeniedException", "times": 99}));
    let found = world.json(0, &format!("discover --type {ROUTE} --type {QUEUE}"));
    assert_eq!(sorted(found.resources().iter().map(|it| text(&it["identifier"]))), world.cloud.identifiers(ROUTE));
    assert_eq!(found.json()["gaps"][0]["type"], QUEUE);
    world.exits(1, "discover").says("--type");
}

#[test]
fn discover_finds_what_has_no_listing_through_its_parent_and_walks_a_tree() {
    let world = World::empty();
    let (policy, unit) = ("AWS::SQS::QueueInlinePolicy", "AWS::Organizations::OrganizationalUnit");
    let [guarded, _] = ["jobs", "open"].map(|name| world.cloud.put(QUEUE, json!({"QueueName": name})));
    world.cloud.put(policy, json!({"Queue": guarded, "PolicyDocument": {"Statement": []}}));
    world.cloud.put("AWS::Organizations::Organization", json!({"RootId": "r-root"}));
    world.cloud.put_as(unit, "ou-top", json!({"Id": "ou-top", "Name": "top", "ParentId": "r-root"}));
    world.cloud.put_as(unit, "ou-low", json!({"Id": "ou-low", "Name": "low", "ParentId": "ou-top"}));
    let found = world.json(0, &format!("discover --type {policy},{unit}"));
    assert_eq!(sorted(found.resources().iter().map(|it| text(&it["identifier"]))), [&guarded, "ou-low", "ou-top"]);
    assert_eq!(found.json()["gaps"], json!([]));
}

#[test]
fn an_adopted_function_plans_empty_though_its_code_cannot_be_read() {
    let world = World::empty();
    world.cloud.put(FUNCTION, json!({"FunctionName": "worker", "Role": "arn:aws:iam::123456789012:role/worker"}));
    world.ok("adopt Worker worker --type AWS::Lambda::Function --yes").says("/Code");
    world.expect_settled();
}

#[test]
fn half_a_composite_identifier_is_answered_with_the_form_of_a_whole_one() {
    World::empty().exits(1, "adopt Jobs jobs --type AWS::Logs::LogStream --yes").says("LogGroupName|LogStreamName");
}

#[test]
fn an_adopted_role_can_let_go_of_a_policy_that_lists_it() {
    let world = World::new(
        "
Resources:
  Policy: {Type: AWS::IAM::ManagedPolicy, Properties: {ManagedPolicyName: admin, PolicyDocument: {Statement: []}}}
  Role:
    Type: AWS::IAM::Role
    Properties: {RoleName: app, AssumeRolePolicyDocument: {Statement: []}, ManagedPolicyArns: [!Ref Policy]}
",
    );
    let (arn, empty) = ("arn:aws:iam::123456789012:policy/admin", json!({"Statement": []}));
    let policy = json!({"PolicyArn": arn, "ManagedPolicyName": "admin", "PolicyDocument": empty, "Roles": ["app"]});
    world.cloud.control("put", json!({"type": "AWS::IAM::ManagedPolicy", "identifier": arn, "model": policy}));
    world.cloud.put(ROLE, json!({"RoleName": "app", "AssumeRolePolicyDocument": empty, "ManagedPolicyArns": [arn]}));
    world.ok("adopt --all --yes");
    world.edit("[!Ref Policy]", "[]");
    world.plan().lists("update Role");
}

#[test]
fn a_create_only_value_that_could_not_be_read_may_be_filled_in_once() {
    let world = World::empty();
    let pipe = json!({"Name": "orders", "RoleArn": "arn:aws:iam::123456789012:role/pipe", "Source": "smk://a:1", "Target": "t"});
    world.cloud.put("AWS::Pipes::Pipe", pipe);
    world.ok("adopt Pipe orders --type AWS::Pipes::Pipe --yes");
    world.append("      SourceParameters: {SelfManagedKafkaParameters: {TopicName: clicks}}\n");
    world.ok("apply --yes").says("assumed to match");
    world.edit("clicks", "refunds");
    world.exits(3, "apply --yes");
}

#[test]
fn an_entry_that_needs_a_value_which_no_read_gives_is_shown_to_be_completed() {
    let world = World::empty();
    let identifier = world.cloud.put("AWS::DataZone::Project", json!({"Name": "sales"}));
    let refused = world.exits(1, &format!("adopt Sales {identifier} --type AWS::DataZone::Project --yes"));
    refused.says("DomainIdentifier").says("Type: AWS::DataZone::Project\n");
    assert!(!world.path(SPEC_FILE).exists());
}

const BARE_ROLE: &str = "Resources:\n  Role: {Type: AWS::IAM::Role, Properties: {RoleName: app, AssumeRolePolicyDocument: {Statement: []}}}\n";
const ROLE_POLICY: &str = "  Reads:
    Type: AWS::IAM::RolePolicy
    Properties: {RoleName: app, PolicyName: reads, PolicyDocument: {Statement: []}}\n";

#[test]
fn a_written_entry_refers_to_a_managed_arn_in_yaml_and_in_json() {
    let as_json = serde_yaml::from_str::<serde_json::Value>(BARE_ROLE).unwrap().to_string();
    for (spec, written) in [(BARE_ROLE, "Role: !GetAtt Role.Arn"), (&as_json, r#""Fn::GetAtt": "Role.Arn""#)] {
        let world = World::applied(spec);
        world.cloud.put(FUNCTION, json!({"FunctionName": "old", "Role": world.cloud.view(ROLE)["Arn"]}));
        world.ok(&format!("adopt Old old --type {FUNCTION} --yes"));
        assert!(world.read(SPEC_FILE).contains(written), "{}", world.read(SPEC_FILE));
        world.expect_settled();
    }
}

#[test]
fn a_written_entry_refers_to_a_name_only_where_its_type_is_meant() {
    let world = World::applied(&(BARE_ROLE.to_owned() + LOGS.trim_start_matches("Resources:\n")));
    let filter = json!({"LogGroupName": "app", "FilterName": "errors", "FilterPattern": "x",
        "MetricTransformations": [{"MetricName": "app", "MetricNamespace": "n", "MetricValue": "1"}]});
    let identifier = world.cloud.put("AWS::Logs::MetricFilter", filter);
    world.ok(&format!("adopt Errors {identifier} --type AWS::Logs::MetricFilter --yes"));
    let spec = world.read(SPEC_FILE);
    assert!(spec.contains("LogGroupName: !Ref Logs") && spec.contains("MetricName: app"), "{spec}");
}

#[test]
fn what_another_entry_writes_into_a_resource_is_not_adopted_with_it() {
    let world = World::applied(&format!("{BARE_ROLE}{ROLE_POLICY}    DependsOn: Role\n"));
    world.lose_state();
    world.ok("adopt --all --yes");
    world.write(SPEC_FILE, BARE_ROLE);
    world.ok("apply --yes");
    world.ok("drift");

    world.ok("state rm Role --yes");
    world.write(SPEC_FILE, format!("Resources:\n{ROLE_POLICY}"));
    world.ok("apply --yes");
    world.ok(&format!("adopt Role app --type {ROLE} --yes"));
    assert!(!world.read(SPEC_FILE).contains("Policies"));
}

#[test]
fn a_rotation_after_state_was_rebuilt_is_applied() {
    let world = World::applied(&example("rds-password-rotation.yaml"));
    world.lose_state();
    world.ok("adopt --all --yes");
    world.ok(&format!("adopt Password {} --yes", world.cloud.identifier("AWS::SecretsManager::Secret")));
    world.cloud.secret("orders/master", r#"{"password": "a-new-password"}"#);
    world.ok("apply --yes");
    assert_eq!(world.cloud.passwords()[1], "a-new-password");
}

#[test]
fn a_written_entry_does_not_take_its_name_from_an_adopted_namesake() {
    let world = World::empty();
    world.cloud.put(LOG_GROUP, json!({"LogGroupName": "orders"}));
    let queue = world.cloud.put(QUEUE, json!({"QueueName": "orders"}));
    world.ok(&format!("adopt Logs orders --type {LOG_GROUP} --yes"));
    world.ok(&format!("adopt Jobs {queue} --type {QUEUE} --yes"));
    assert!(world.read(SPEC_FILE).contains("QueueName: orders"));
}
