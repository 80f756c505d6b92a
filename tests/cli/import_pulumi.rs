//! `import pulumi`.

use serde_json::{Value as Json, json};

use crate::harness::*;

const IMPORT: &str = "import pulumi stack.json --yes";

fn urn(token: &str, name: &str) -> String {
    format!("urn:pulumi:prod::shop::{token}::{name}")
}

fn resource(token: &str, name: &str, id: &str, inputs: Json) -> Json {
    json!({"urn": urn(token, name), "custom": true, "id": id, "type": token, "inputs": inputs, "outputs": inputs})
}

fn secret(form: &str, value: &str) -> Json {
    json!({"4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270", form: json!(value).to_string()})
}

fn write_export(world: &World, resources: &[Json]) {
    let stack = json!({"urn": urn("pulumi:pulumi:Stack", "shop-prod"), "custom": false, "type": "pulumi:pulumi:Stack"});
    let all = [&[stack, resource("pulumi:providers:aws", "default", "1", json!({}))], resources].concat();
    world.write("stack.json", json!({"version": 3, "deployment": {"resources": all}}).to_string());
}

fn database(world: &World, password: Json) -> Json {
    world.cloud.put(DATABASE, json!({"DBInstanceIdentifier": "orders", "Engine": "mysql"}));
    resource("aws:rds/instance:Instance", "orders", "db-M5EN", json!({"identifier": "orders", "password": password}))
}

#[test]
fn both_providers_are_imported_and_let_go_of_dependents_first() {
    let world = World::empty();
    let id = world.cloud.put(VPC, json!({"CidrBlock": "10.0.0.0/16"}));
    let mut vpc = resource("aws:ec2/vpc:Vpc", "shop", &id, json!({}));
    vpc["protect"] = true.into();
    let subnet = world.cloud.put(SUBNET, json!({"VpcId": id, "CidrBlock": "10.0.1.0/24"}));
    let mut subnet = resource("aws-native:ec2:Subnet", "web-a", &subnet, json!({"vpcId": id}));
    subnet["dependencies"] = json!([vpc["urn"]]);
    let mut read = resource("aws:ec2/vpc:Vpc", "shared", "vpc-1", json!({}));
    read["external"] = true.into();
    write_export(&world, &[vpc, subnet, read, database(&world, secret("plaintext", "canary-pulumi"))]);

    let said = world.ok(IMPORT);
    said.says_in_order(&[
        "delete --yes urn:pulumi:prod::shop::aws-native:ec2:Subnet::web-a",
        "--force",
        "pulumi preview",
    ]);
    said.never_says("canary").never_says("shared");
    assert!(world.read(SPEC_FILE).contains("VpcId: !Ref ShopVPC") && !world.read(STATE_FILE).contains("canary"));
    world.ok("plan --detailed-exitcode --parameter OrdersDBInstanceMasterUserPassword=canary-pulumi");
    world.cloud.expect_writes("");
}

#[test]
fn what_a_remaining_resource_depends_on_is_retained_and_not_deleted_from_state() {
    let world = World::empty();
    let database = database(&world, secret("ciphertext", "v1:abc"));
    let mut record = resource("cloudflare:index/record:Record", "db", "1", json!({}));
    record["dependencies"] = json!([database["urn"]]);
    write_export(&world, &[database, record]);
    let said = world.exits(1, IMPORT);
    said.says("`password` is encrypted").says("retainOnDelete: true").never_says("state delete");
    world.expect_settled();
}

#[test]
fn an_export_that_could_leak_a_secret_or_miss_a_resource_is_refused() {
    let world = World::empty();
    let inputs = json!({"environment": {"variables": {"PIN": secret("ciphertext", "v1:abc")}}});
    write_export(&world, &[resource("aws:lambda/function:Function", "f", "f", inputs)]);
    world.exits(1, IMPORT).says("`environment` of urn:pulumi:").says("--show-secrets");
    for (export, cause) in [
        (json!({"version": 3, "deployment": {"pending_operations": [{}]}}), "has pending operations"),
        (json!({"version": 2, "deployment": {}}), "is in format 2"),
        (json!({"version": 4, "resources": []}), "is not a Pulumi stack"),
    ] {
        world.write("stack.json", export.to_string());
        world.exits(1, IMPORT).says(cause);
    }
    world.cloud.expect_no_request();
}
