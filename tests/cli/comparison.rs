//! What counts as a change, and what does not.

use serde_json::{Value as Json, json};

use crate::harness::*;

const PARAMETER: &str = "AWS::SSM::Parameter";
const GROUP: &str = "AWS::EC2::SecurityGroup";

/// A log group's tags are a list, and a parameter's are a map.
const TAGGED: &str = "
Metadata:
  cloudrec:
    DefaultTags: {team: blue, stage: dev}
    IgnoreTags: ['scanner:*']
Resources:
  Logs:
    Type: AWS::Logs::LogGroup
    Properties:
      Tags: [{Key: stage, Value: own}]
  Setting:
    Type: AWS::SSM::Parameter
    Properties: {Type: String, Value: x, Tags: {stage: own}}
";

fn tags(model: &Json) -> Vec<String> {
    let pair = |key: &str, value: &Json| format!("{key}={}", text(value));
    match &model["Tags"] {
        Json::Array(tags) => sorted(tags.iter().map(|tag| pair(&text(&tag["Key"]), &tag["Value"]))),
        tags => sorted(tags.as_object().unwrap().iter().map(|(key, value)| pair(key, value))),
    }
}

#[track_caller]
fn expect_tags(world: &World, expected: &[&str]) {
    assert_eq!(tags(&world.cloud.model(LOG_GROUP)), expected);
    assert_eq!(tags(&world.cloud.model(PARAMETER)), expected);
}

#[test]
fn default_tags_reach_both_shapes_and_yield_to_a_resources_own() {
    let world = World::applied(TAGGED);
    expect_tags(&world, &["stage=own", "team=blue"]);
    world.edit("team: blue", "cost: shared");
    world.ok("apply --yes");
    expect_tags(&world, &["cost=shared", "stage=own"]);
    world.expect_settled();
}

#[test]
fn ignored_tags_are_no_drift_and_survive_an_update_of_the_others() {
    let world = World::applied(TAGGED);
    let mut list = world.cloud.model(LOG_GROUP)["Tags"].take();
    list.as_array_mut().unwrap().push(json!({"Key": "scanner:seen", "Value": "today"}));
    world.cloud.edit(LOG_GROUP, "/Tags", list);
    world.cloud.edit(PARAMETER, "/Tags/scanner:seen", json!("today"));
    world.expect_settled();
    world.ok("drift");
    world.edit("blue", "green");
    world.ok("apply --yes");
    expect_tags(&world, &["scanner:seen=today", "stage=own", "team=green"]);
}

#[test]
fn a_keyed_list_shows_only_the_element_that_changed() {
    let world = World::new(LOGS);
    world.append("      Tags: [{Key: first, Value: same}, {Key: second, Value: old}, {Key: third, Value: same}]\n");
    world.prepare();
    world.edit("old", "new");
    world.ok("plan").says("second").says("old → new").never_says("same").never_says("RetentionInDays");
}

fn with_an_ignored_tag_changed_outside() -> World {
    let world = World::new(LOGS);
    world.append("      Tags: [{Key: build, Value: '1'}]\n    Metadata: {cloudrec: {Ignore: [/Tags/*/Value]}}\n");
    world.prepare();
    world.cloud.edit(LOG_GROUP, "/Tags/0/Value", json!("2"));
    world
}

#[test]
fn an_ignored_wildcard_path_keeps_its_live_value_through_an_update() {
    let world = with_an_ignored_tag_changed_outside();
    world.expect_settled();
    world.edit("'1'}]", "'1'}, {Key: team, Value: blue}]");
    world.ok("apply --yes");
    assert_eq!(tags(&world.cloud.model(LOG_GROUP)), ["build=2", "team=blue"]);
}

#[test]
fn a_separate_ingress_rule_does_not_fight_its_group() {
    let world = World::applied(
        "
Resources:
  Group:
    Type: AWS::EC2::SecurityGroup
    Properties:
      GroupDescription: web
      SecurityGroupIngress: [{IpProtocol: tcp, FromPort: 80, ToPort: 80, CidrIp: 10.0.0.0/8}]
  Ssh:
    Type: AWS::EC2::SecurityGroupIngress
    Properties: {GroupId: !GetAtt Group.GroupId, IpProtocol: tcp, FromPort: 22, ToPort: 22, CidrIp: 10.0.0.0/8}
",
    );
    world.expect_settled();
    world.ok("drift");
    world.edit("80", "443");
    world.ok("apply --yes");
    let patch = text(&world.cloud.requests("UpdateResource")[0]["PatchDocument"]);
    assert!(patch.contains("443") && patch.contains(":22"), "a whole list must keep the other's rule: {patch}");
    assert_eq!(world.cloud.view(GROUP)["SecurityGroupIngress"].as_array().unwrap().len(), 2);

    world.edit("22", "2222");
    world.ok("apply --yes --allow-replace=Ssh");
    world.expect_settled();
    world.ok("drift");
}

#[test]
fn a_role_policy_comes_and_goes_without_disturbing_its_role() {
    let role = "
Resources:
  Role:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument: {Statement: [{Effect: Allow, Action: 'sts:AssumeRole', Principal: {Service: ecs.amazonaws.com}}]}
      Policies:
        - {PolicyName: own, PolicyDocument: {Statement: [{Effect: Allow, Action: 's3:GetObject', Resource: '*'}]}}
";
    let world = World::applied(role);
    world.append(
        "  Extra:
    Type: AWS::IAM::RolePolicy
    Properties:
      RoleName: !Ref Role
      PolicyName: extra
      PolicyDocument: {Statement: [{Effect: Allow, Action: 'sqs:SendMessage', Resource: '*'}]}
",
    );
    world.ok("apply --yes");
    world.ok("drift");
    world.edit("SendMessage", "ReceiveMessage");
    world.ok("apply --yes");
    world.expect_settled();
    world.write(SPEC_FILE, role);
    world.ok("apply --yes");
    world.cloud.expect_writes("Create RolePolicy, Update RolePolicy, Delete RolePolicy");
    world.ok("drift");
}

#[test]
fn a_new_launch_template_version_reaches_its_group_in_the_same_apply() {
    let world = World::applied(
        "
Resources:
  Template:
    Type: AWS::EC2::LaunchTemplate
    Properties:
      LaunchTemplateData: {InstanceType: t3.micro}
  Fleet:
    Type: AWS::AutoScaling::AutoScalingGroup
    Properties:
      MinSize: 1
      MaxSize: 2
      LaunchTemplate: {LaunchTemplateId: !Ref Template, Version: !GetAtt Template.LatestVersionNumber}
",
    );
    world.edit("t3.micro", "t3.large");
    assert_eq!(world.plan().resource("Fleet")["changes"][0]["unknown"], true);
    world.ok("apply --yes");
    world.cloud.expect_writes("Update LaunchTemplate, Update AutoScalingGroup");
    assert_eq!(world.cloud.model("AWS::AutoScaling::AutoScalingGroup")["LaunchTemplate"]["Version"], "2");
    world.expect_settled();
}

#[test]
fn a_read_that_breaks_its_own_schema_does_not_block_an_unrelated_update() {
    let world = World::applied(LOGS);
    world.cloud.edit(LOG_GROUP, "/NewerThanTheSchema", json!("x"));
    world.cloud.edit(LOG_GROUP, "/KmsKeyId", json!([]));
    world.edit("7", "30");
    world.ok("apply --yes");
    assert_eq!(world.cloud.model(LOG_GROUP)["RetentionInDays"], 30);
}

#[test]
fn a_verbose_plan_says_why_a_difference_is_not_a_change() {
    let world = World::applied(
        "
Resources:
  Subnets:
    Type: AWS::RDS::DBSubnetGroup
    Properties: {DBSubnetGroupName: Shop, DBSubnetGroupDescription: shop, SubnetIds: [subnet-0123456789abcdef0]}
",
    );
    world.ok("plan").says("No changes").never_says("DBSubnetGroupName");
    world.ok("plan -v").says("Not a change: Subnets/DBSubnetGroupName: spec Shop, live shop (");
}

#[test]
fn a_policy_that_is_only_spelled_differently_is_no_change() {
    let world = World::applied(
        "
Resources:
  Role:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument: {Statement: [{Effect: Allow, Action: ['sts:AssumeRole'], Principal: {Service: [ecs.amazonaws.com]}}]}
",
    );
    let respelled = |service| json!({"Statement": {"Principal": {"Service": service}, "Action": "sts:AssumeRole", "Effect": "Allow"}});
    world.cloud.edit(ROLE, "/AssumeRolePolicyDocument", respelled("ecs.amazonaws.com"));
    world.expect_settled();
    world.ok("drift");
    world.cloud.edit(ROLE, "/AssumeRolePolicyDocument", respelled("ec2.amazonaws.com"));
    world.ok("plan").says("undoes a change made outside");
}

#[test]
fn a_dropped_value_is_let_go_by_ignoring_it_once() {
    let world = World::applied(LOGS);
    world.edit("      RetentionInDays: 7\n", "");
    let ignore = "    Metadata: {cloudrec: {Ignore: [/RetentionInDays]}}\n";
    world.append(ignore);
    world.ok("apply --yes");
    world.edit(ignore, "");
    world.ok("apply --yes");
    world.ok("drift");
    world.cloud.expect_writes("");
}

#[test]
fn a_rule_that_moves_from_its_own_entry_into_its_group_is_there_after_one_apply() {
    let rule = "IpProtocol: tcp, FromPort: 22, ToPort: 22, CidrIp: 10.0.0.0/8";
    let group =
        "Resources:\n  Group:\n    Type: AWS::EC2::SecurityGroup\n    Properties:\n      GroupDescription: web\n";
    let own = format!(
        "  Ssh: {{Type: AWS::EC2::SecurityGroupIngress, Properties: {{GroupId: !GetAtt Group.GroupId, {rule}}}}}\n"
    );
    let inline = format!("      SecurityGroupIngress: [{{{rule}}}]\n");
    let web = "{IpProtocol: tcp, FromPort: 80, ToPort: 80, CidrIp: 10.0.0.0/8}";
    let [only_web, both] =
        [web.to_owned(), format!("{{{rule}}}, {web}")].map(|it| format!("      SecurityGroupIngress: [{it}]\n"));
    for (before, after, in_two_runs) in [("", &inline, false), ("", &inline, true), (&only_web, &both, true)] {
        let world = World::applied(&format!("{group}{before}{own}"));
        world.write(SPEC_FILE, format!("{group}{after}"));
        if in_two_runs {
            world.ok("apply --yes --target Group");
        }
        world.cloud.forget_calls();
        world.ok("apply --yes");
        world.cloud.expect_writes("Delete SecurityGroupIngress, Update SecurityGroup");
        assert!(world.cloud.view(GROUP)["SecurityGroupIngress"].to_string().contains(":22"));
        world.expect_settled();
    }
}

#[test]
fn a_value_in_a_list_is_put_right_once_it_is_no_longer_ignored() {
    let world = with_an_ignored_tag_changed_outside();
    world.edit("'1'}]", "'1'}, {Key: team, Value: blue}]");
    world.prepare();
    world.edit("/Tags/*/Value", "");
    world.ok("apply --yes");
    assert_eq!(tags(&world.cloud.model(LOG_GROUP)), ["build=1", "team=blue"]);
    world.expect_settled();
}

#[test]
fn an_empty_value_under_a_key_of_the_users_is_an_edit() {
    let machine = "{Type: AWS::StepFunctions::StateMachine, Properties: {RoleArn: 'arn:aws:iam::123456789012:role/r',
    Definition: {StartAt: a, States: {a: {Type: Pass, End: true EXTRA}}}}}";
    let function = "{Type: AWS::Lambda::Function, Properties: {Role: 'arn:aws:iam::123456789012:role/r',
    Code: {ImageUri: worker}, Environment: {Variables: {A: a EXTRA}}}}";
    let text = r#"{Type: AWS::SSM::Parameter, Properties: {Type: String, Value: '{"a": 1 EXTRA}'}}"#;
    for (entry, extra) in [(machine, ", ResultPath: null"), (function, ", B: ''"), (text, r#", "b": null"#)] {
        let spec = |extra: &str| format!("Resources:\n  It: {}\n", entry.replace(" EXTRA", extra));
        let world = World::applied(&spec(""));
        for extra in [extra, ""] {
            world.write(SPEC_FILE, spec(extra));
            world.plan().lists("update It");
            world.prepare();
            world.expect_settled();
        }
    }
}

#[test]
fn dropping_a_value_that_is_a_documented_default_is_no_failure() {
    let defaults = ", VisibilityTimeout: 30, DelaySeconds: 0";
    let world = World::applied(&format!(
        "Resources:\n  Jobs: {{Type: AWS::SQS::Queue, Properties: {{QueueName: q{defaults}}}}}\n"
    ));
    world.edit(defaults, "");
    world.ok("apply --yes");
    assert_eq!(world.cloud.view(QUEUE)["VisibilityTimeout"], 30);
    world.expect_settled();
}

#[test]
fn only_an_element_that_came_from_outside_is_labelled_so() {
    let world = World::new(LOGS);
    world.append("      Tags: [{Key: kept, Value: a}, {Key: dropped, Value: b}]\n");
    world.prepare();
    world.edit(", {Key: dropped, Value: b}", "");
    world.ok("plan").says("dropped").never_says("made outside");
    world.ok("watch --yes --rounds 1");
    assert_eq!(tags(&world.cloud.model(LOG_GROUP)), ["kept=a"]);
    world.cloud.edit(LOG_GROUP, "/Tags", json!([{"Key": "kept", "Value": "a"}, {"Key": "theirs", "Value": "c"}]));
    world.ok("plan").says("made outside");
}
