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
