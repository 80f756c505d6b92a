//! One thing in the account that passes between entries, or that goes by several types and spellings.

use serde_json::{Value as Json, json};

use crate::harness::*;

const GROUP: &str = "AWS::Route53::RecordSetGroup";
const BY_NAME: (&str, &str) = ("HostedZoneName", "example.com.");
const BY_ID: (&str, &str) = ("HostedZoneId", "Z1");

fn spec(resources: Json) -> String {
    json!({"Resources": resources}).to_string()
}

fn policy(type_name: &str, mut properties: Json) -> Json {
    properties["PolicyDocument"] = json!({"Statement": [{"Effect": "Allow", "Action": "s3:*", "Resource": "*"}]});
    json!({"Type": format!("AWS::{type_name}"), "Properties": properties})
}

fn on_roles(roles: &[&str]) -> Json {
    policy("IAM::Policy", json!({"PolicyName": "read", "Roles": roles}))
}

fn record(host: &str, ttl: u32) -> Json {
    json!({"Name": format!("{host}.example.com."), "Type": "A", "TTL": ttl, "ResourceRecords": ["10.0.0.1"]})
}

fn group((property, zone): (&str, &str), records: &[Json]) -> Json {
    json!({"Type": GROUP, "Properties": {property: zone, "RecordSets": records}})
}

fn applied(resources: Json) -> World {
    let world = World::new(&spec(resources));
    world.cloud.put("AWS::Route53::HostedZone", json!({"Id": "Z1", "Name": "example.com."}));
    world.prepare();
    world
}

/// Applies `resources`, and checks that no record was gone even for a moment.
#[track_caller]
fn apply_deleting_no_record(world: &World, resources: Json, flags: &str) {
    let before = world.cloud.identifiers(GROUP);
    world.write(SPEC_FILE, spec(resources));
    world.cloud.forget_calls();
    world.ok(&format!("apply --yes {flags}"));
    let batches = world.cloud.requests("ChangeResourceRecordSets");
    assert!(
        batches.iter().all(|batch| batch["Actions"].as_array().unwrap().iter().all(|it| it != "DELETE")),
        "{batches:?}"
    );
    assert!(before.iter().all(|record| world.cloud.identifiers(GROUP).contains(record)));
    world.expect_settled();
    world.ok("drift");
}

#[test]
fn a_policy_outlives_a_move_to_its_inline_type_and_back() {
    let (queue, topic) = ("https://sqs.us-east-1.amazonaws.com/123456789012/q", "arn:aws:sns:us-east-1:123456789012:t");
    for (whole, inline) in [
        (on_roles(&["web"]), policy("IAM::RolePolicy", json!({"PolicyName": "read", "RoleName": "web"}))),
        (
            policy("SQS::QueuePolicy", json!({"Queues": [queue]})),
            policy("SQS::QueueInlinePolicy", json!({"Queue": queue})),
        ),
        (
            policy("SNS::TopicPolicy", json!({"Topics": [topic]})),
            policy("SNS::TopicInlinePolicy", json!({"TopicArn": topic})),
        ),
    ] {
        let world = applied(json!({"Whole": whole}));
        world.write(SPEC_FILE, spec(json!({"Inline": inline})));
        let adopt = world.exits(3, "apply --yes").says("this stack tracks it under another type").suggestion();
        world.ok(&format!("{adopt} --yes"));
        world.ok("apply --yes").says("so that is not deleted");
        world.tracked().lists("ready Inline");
        world.write(SPEC_FILE, spec(json!({"Whole": whole})));
        world.ok("apply --yes");
        world.tracked().lists("ready Whole");
        world.cloud.expect_writes("");
        world.ok("destroy --yes");
        assert!(world.cloud.identifiers(&text(&inline["Type"])).is_empty());
    }
}

#[test]
fn a_record_outlives_a_move_from_its_group_to_an_entry_of_its_own() {
    let mut one = record("www", 60);
    (one["SetIdentifier"], one["Weight"]) = (json!("one"), json!(1));
    let world = applied(json!({"Names": group(BY_NAME, &[one.clone()])}));
    one["HostedZoneId"] = json!("Z1");
    // The sandbox keeps Cloud Control's record sets apart from Route 53's.
    let mut live = one.clone();
    live["TTL"] = json!("60");
    let identifier = world.cloud.put("AWS::Route53::RecordSet", live);
    let resources = json!({"Www": {"Type": "AWS::Route53::RecordSet", "Properties": one}});
    world.write(SPEC_FILE, spec(resources.clone()));
    world.ok(&format!("adopt Www {identifier} --yes"));
    apply_deleting_no_record(&world, resources, "");
}

#[test]
fn a_part_that_another_stack_tracks_is_neither_adopted_nor_taken_away() {
    let world = applied(json!({"Read": on_roles(&["web", "jobs"])}));
    let inline = policy("IAM::RolePolicy", json!({"PolicyName": "read", "RoleName": "jobs"}));
    world.write("other.yaml", spec(json!({"Inline": inline})));
    world.exits(1, "adopt Inline --yes -f other.yaml").says("already managed by the stack cloudrec");
    world.ok("adopt Inline --yes -f other.yaml --state elsewhere");
    std::fs::rename(world.path("elsewhere/other"), world.path(".cloudrec/other")).unwrap();
    world.write(SPEC_FILE, spec(json!({"Read": on_roles(&["web"])})));
    for command in ["apply --yes", "destroy --yes", "destroy --yes -f other.yaml"] {
        world.exits(3, command).says("tracks too");
    }
    world.cloud.expect_writes("");
}

#[test]
fn a_zone_is_the_same_by_its_name_and_by_its_id() {
    let records = [record("www", 60), record("api", 60)];
    let world = applied(json!({"Names": group(BY_NAME, &records)}));
    for zone in [BY_ID, BY_NAME] {
        apply_deleting_no_record(&world, json!({"Names": group(zone, &records)}), "--allow-replace");
    }
    world.exits(1, "adopt Names Z1|www.example.com --yes").says("already manages");
    world.write("other.yaml", spec(json!({"Theirs": group(BY_ID, &records)})));
    world.exits(3, "plan -f other.yaml").says("the stack cloudrec must release it first");
    world.ok("destroy --yes");
    assert!(world.cloud.identifiers(GROUP).is_empty());
}

#[test]
fn a_record_that_moves_between_groups_is_never_deleted() {
    let [www, api, mail] = ["www", "api", "mail"].map(|host| record(host, 60));
    let world = applied(
        json!({"A": group(BY_ID, &[www.clone(), api.clone()]), "B": group(BY_NAME, std::slice::from_ref(&mail))}),
    );
    let moved = record("api", 300);
    let resources =
        json!({"A": group(BY_ID, std::slice::from_ref(&www)), "B": group(BY_NAME, &[mail.clone(), moved.clone()])});
    apply_deleting_no_record(&world, resources, "");
    apply_deleting_no_record(&world, json!({"C": group(BY_ID, &[www, mail, moved])}), "");
    world.tracked().lists("ready C");
}

#[test]
fn another_case_of_an_iam_name_takes_nothing_away() {
    let members = |group: &str, user: &str| json!({"Type": "AWS::IAM::UserToGroupAddition", "Properties": {"GroupName": group, "Users": [user]}});
    let world = applied(json!({"Staff": members("staff", "ada"), "Read": on_roles(&["web"])}));
    // The sandbox's Cloud Control knows a policy under one spelling only.
    let inline = policy("IAM::RolePolicy", json!({"PolicyName": "read", "RoleName": "Web"}));
    world.cloud.put("AWS::IAM::RolePolicy", inline["Properties"].clone());
    world.write(SPEC_FILE, spec(json!({"Staff": members("Staff", "Ada"), "Read": on_roles(&["Web"])})));
    world.ok("apply --yes");
    world.cloud.expect_writes("AddUserToGroup");
    world.expect_settled();
    world.ok("drift");
}
