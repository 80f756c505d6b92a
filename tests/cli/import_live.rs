//! `import live`, and the pipeline that every source shares.

use serde_json::{Value as Json, json};

use crate::harness::*;

fn tags(pairs: &[(&str, &str)]) -> Json {
    pairs.iter().map(|(key, value)| json!({"Key": key, "Value": value})).collect()
}

#[test]
fn a_generated_spec_has_names_references_and_the_order_of_its_dependencies() {
    let world = World::empty();
    let vpc = world.cloud.put(VPC, json!({"CidrBlock": "10.0.0.0/16", "Tags": tags(&[("Name", "shop")])}));
    world.cloud.put(SUBNET, json!({"VpcId": vpc, "CidrBlock": "10.0.1.0/24", "Tags": tags(&[("Name", "web a")])}));
    world.ok(&format!("import live --type {SUBNET} --type {VPC} --yes")).says("2 resources");
    let spec = world.read(SPEC_FILE);
    assert!(spec.find("ShopVPC:").unwrap() < spec.find("WebASubnet:").unwrap(), "{spec}");
    assert!(spec.contains("VpcId: !Ref ShopVPC") && !spec.contains("InstanceTenancy"), "{spec}");
    world.expect_settled();
    world.ok("destroy --yes");
    world.cloud.expect_writes("");
}

#[test]
fn a_dry_run_writes_nothing_and_an_import_writes_over_nothing() {
    let world = World::empty();
    world.cloud.put(LOG_GROUP, json!({"LogGroupName": "app"}));
    let command = format!("import live --type {LOG_GROUP}");
    world.ok(&format!("{command} --dry-run -v")).says("LogGroupName: app");
    world.exits(1, &command).says("--yes");
    assert!(world.files().is_empty(), "{:?}", world.files());

    world.ok(&format!("{command} --yes"));
    world.exits(1, &format!("{command} --yes")).says("cloudrec.yaml exists already");
    std::fs::remove_file(world.path(SPEC_FILE)).unwrap();
    world.exits(1, &format!("{command} --yes")).says("has state already");
    world.exits(1, &format!("{command} --yes -f other.yaml")).says("nothing can be imported");
    assert!(!world.path("other.yaml").exists());
}

#[test]
fn a_tag_alone_searches_the_usual_types_and_passes_over_what_aws_owns() {
    let world = World::empty();
    let (ours, trust) = (tags(&[("team", "shop")]), json!({"Statement": []}));
    world.cloud.put(QUEUE, json!({"QueueName": "jobs", "Tags": ours}));
    world.cloud.put(LOG_GROUP, json!({"LogGroupName": "other"}));
    world.cloud.put(ROLE, json!({"RoleName": "AWSServiceRoleForECS", "AssumeRolePolicyDocument": trust, "Tags": ours}));
    world.ok("import live --tag team=shop --yes").says("JobsQueue").says("1 resource to import").says("common types");
    world.exits(1, "import live --tag team=shop --type AWS::EC2::Route -f routes.yaml").says("have no tags");
}

#[test]
fn a_name_that_two_types_share_refers_to_the_one_that_the_property_means() {
    let world = World::empty();
    let (subnets, parameters) = ("AWS::RDS::DBSubnetGroup", "AWS::RDS::DBParameterGroup");
    world.cloud.put(parameters, json!({"DBParameterGroupName": "shop", "Family": "mysql8.0", "Description": "a"}));
    world.cloud.put(subnets, json!({"DBSubnetGroupName": "shop", "DBSubnetGroupDescription": "a", "SubnetIds": ["s"]}));
    let model = json!({"DBInstanceIdentifier": "shop", "DBSubnetGroupName": "shop", "DBParameterGroupName": "shop"});
    world.cloud.put(DATABASE, model);
    world.ok(&format!("import live --type {DATABASE},{parameters},{subnets} --yes"));
    let spec = world.read(SPEC_FILE);
    assert!(spec.contains("DBSubnetGroupName: !Ref ShopDBSubnetGroup"), "{spec}");
    assert!(spec.contains("DBParameterGroupName: !Ref ShopDBParameterGroup"), "{spec}");
}

#[test]
fn an_entry_that_cannot_stand_is_listed_and_the_rest_is_imported() {
    let world = World::empty();
    world.cloud.put("AWS::EC2::LaunchTemplate", json!({"LaunchTemplateName": "web"}));
    world.cloud.put(LOG_GROUP, json!({"LogGroupName": "app"}));
    let said = world.exits(1, &format!("import live --type AWS::EC2::LaunchTemplate,{LOG_GROUP} --yes"));
    said.says("LaunchTemplateData").says("cloudrec adopt NAME lt-").says("1 resource to import, and 1 left out");
    world.expect_settled();
}

#[test]
fn a_page_is_read_while_the_next_is_listed_and_nothing_is_read_twice() {
    let world = World::empty();
    (0..250).for_each(|number| drop(world.cloud.put(LOG_GROUP, json!({"LogGroupName": format!("app-{number}")}))));
    world.cloud.control("settings", json!({"latency_ms": 50}));
    world.cloud.forget_calls();
    world.ok(&format!("import live --type {LOG_GROUP} --yes"));
    let calls = world.cloud.calls();
    let first_read = calls.iter().position(|call| call["operation"] == "GetResource").unwrap();
    assert!(calls[first_read..].iter().any(|call| call["operation"] == "ListResources"));
    assert_eq!(world.cloud.requests("GetResource").len(), 250);
}
