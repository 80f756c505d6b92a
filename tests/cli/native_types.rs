//! The types that Cloud Control lacks, and that cloudrec serves with the services' own calls.

use serde_json::json;

use crate::harness::*;

const ACCESS_KEY: &str = "AWS::IAM::AccessKey";
const ACL_ENTRY: &str = "AWS::EC2::NetworkAclEntry";
const GRAPHQL_SCHEMA: &str = "AWS::AppSync::GraphQLSchema";
const RECORD: &str = "AWS::Route53::RecordSetGroup";
const USER: &str = "AWS::IAM::User";

const RULE: &str = "\
Resources:
  Web:
    Type: AWS::EC2::NetworkAclEntry
    Properties:
      NetworkAclId: acl-1
      RuleNumber: 100
      Protocol: 6
      RuleAction: allow
      CidrBlock: 10.0.0.0/16
      PortRange: {From: 443, To: 443}
";

const RECORDS: &str = "\
Resources:
  Names:
    Type: AWS::Route53::RecordSetGroup
    Properties:
      HostedZoneName: example.com.
      Comment: the shop
      RecordSets:
        - {Name: WWW.example.com, Type: A, TTL: 60, ResourceRecords: [10.0.0.2, 10.0.0.1]}
        - {Name: '*.example.com.', Type: TXT, TTL: 60, ResourceRecords: ['\"a&b\"']}
        - {Name: api.example.com., Type: A, SetIdentifier: one, Weight: 1, TTL: 60, ResourceRecords: [10.0.0.3]}
";

const MEMBERS: &str = "\
Resources:
  Staff:
    Type: AWS::IAM::UserToGroupAddition
    Properties: {GroupName: staff, Users: [ada, bob]}
";

const SCHEMA: &str = "\
Resources:
  Schema:
    Type: AWS::AppSync::GraphQLSchema
    Properties: {ApiId: api1, Definition: 'type Query { a: String }'}
";

const KEY: &str = "\
Metadata: {cloudrec: {Assets: 's3://builds/shop'}}
Resources:
  Key:
    Type: AWS::IAM::AccessKey
    Properties: {UserName: ada, Serial: 1}
";

const KEY_USER: &str = "  Copy:
    Type: AWS::SecretsManager::Secret
    Properties: {Name: copy, SecretString: !GetAtt Key.SecretAccessKey}
Outputs:
  Secret: {Value: !GetAtt Key.SecretAccessKey}
";

fn with_zone(spec: &str) -> World {
    let world = World::new(spec);
    world.cloud.put("AWS::Route53::HostedZone", json!({"Id": "Z1", "Name": "example.com."}));
    world
}

fn with_bucket(spec: &str) -> World {
    let world = World::new(spec);
    world.cloud.control("bucket", json!({"name": "builds"}));
    world
}

fn kept_secrets(world: &World) -> usize {
    let listing = world.cloud.request("GET /builds?list-type=2&prefix=shop/secrets/", "");
    String::from_utf8(listing).unwrap().matches("<Key>").count()
}

#[test]
fn an_acl_entry_is_updated_in_place_and_its_number_is_create_only() {
    let world = World::applied(RULE);
    world.expect_settled();
    world.edit("To: 443", "To: 444");
    world.ok("apply --yes");
    world.cloud.expect_writes("ReplaceNetworkAclEntry");
    world.cloud.edit(ACL_ENTRY, "/RuleAction", json!("deny"));
    world.exits(2, "drift").says("/RuleAction");
    world.cloud.forget_calls();
    world.edit("RuleNumber: 100", "RuleNumber: 110");
    world.exits(3, "apply --yes").says("/RuleNumber");
    world.cloud.expect_no_request();
    world.ok("apply --yes --allow-replace");
    assert_eq!(world.cloud.identifiers(ACL_ENTRY), ["acl-1|110|false"]);
    world.lose_state();
    world.exits(3, "apply --yes").says("cloudrec adopt Web");
    world.ok("adopt Web --yes");
    world.ok("destroy --yes");
    assert!(world.cloud.identifiers(ACL_ENTRY).is_empty());
}

#[test]
fn a_create_without_a_token_is_looked_for_after_a_kill_and_not_sent_again() {
    for (spec, operation) in [(RULE, "CreateNetworkAclEntry"), (RECORDS, "ChangeResourceRecordSets")] {
        let world = with_zone(spec);
        world.kill_apply_at(operation, "");
        world.ok("apply --yes");
        world.cloud.expect_writes("");
        world.expect_settled();
        world.ok("destroy --yes");
        assert!(world.cloud.identifiers(ACL_ENTRY).is_empty() && world.cloud.identifiers(RECORD).is_empty());
    }
}

#[test]
fn a_create_without_a_token_is_not_sent_again_when_its_reply_is_lost() {
    for (spec, operation) in [(RULE, "CreateNetworkAclEntry"), (RECORDS, "ChangeResourceRecordSets")] {
        let world = with_zone(spec);
        world.cloud.fault(json!({"effect": "drop", "operation": operation}));
        world.exits(1, "apply --yes");
        world.ok("apply --yes");
        world.cloud.expect_writes(operation);
        world.expect_settled();
    }
}

#[test]
fn a_replacement_whose_reply_is_lost_is_kept() {
    let world = World::applied(RULE);
    world.edit("RuleNumber: 100", "RuleNumber: 110");
    world.kill_apply_at("CreateNetworkAclEntry", "--allow-replace");
    world.ok("apply --yes --allow-replace");
    world.cloud.expect_writes("DeleteNetworkAclEntry");
    assert_eq!(world.cloud.identifiers(ACL_ENTRY), ["acl-1|110|false"]);
}

#[test]
fn a_name_is_the_same_with_and_without_octal_escapes() {
    let world = with_zone(&RECORDS.replace("WWW", "0/25").replace('*', r"\052"));
    world.prepare();
    world.expect_settled();
    world.edit("0/25", r"0\05725");
    world.edit(r"\052", "*");
    world.ok("apply --yes");
    world.cloud.expect_writes("");
    world.ok("destroy --yes");
    assert!(world.cloud.identifiers(RECORD).is_empty());
}

#[test]
fn the_records_of_a_group_change_in_one_batch() {
    let world = with_zone(RECORDS);
    world.ok("apply --yes").never_says("warning");
    world.expect_settled();
    world.ok("drift");
    world.cloud.forget_calls();
    world.edit("WWW.example.com", "shop.example.com");
    world.edit("Weight: 1", "Weight: 2");
    world.plan().lists("update Names");
    world.ok("apply --yes");
    world.cloud.expect_writes("ChangeResourceRecordSets");
    let records = [r"Z1|\052.example.com.|TXT|", "Z1|api.example.com.|A|one", "Z1|shop.example.com.|A|"];
    assert_eq!(world.cloud.identifiers(RECORD), records);
    world.cloud.control("edit", json!({"type": RECORD, "identifier": records[2], "path": "/TTL", "value": "5"}));
    world.exits(2, "drift").says("TTL");
    world.ok("destroy --yes");
    assert!(world.cloud.identifiers(RECORD).is_empty());
}

#[test]
fn a_group_never_writes_over_a_record_that_it_did_not_make() {
    let world = with_zone(RECORDS);
    world.prepare();
    let mail = "        - {Name: mail.example.com., Type: A, TTL: 60, ResourceRecords: [10.0.0.9]}\n";
    world.write("other.yaml", format!("{}{mail}", &RECORDS[..RECORDS.find("        - ").unwrap()]));
    world.ok("apply other.yaml --yes --state elsewhere");
    world.cloud.forget_calls();
    world.append(mail);
    world.exits(3, "apply --yes").says("mail.example.com A already exists");
    world.cloud.expect_writes("");
}

#[test]
fn a_zone_name_that_two_zones_have_is_refused() {
    let world = with_zone(RECORDS);
    world.cloud.put("AWS::Route53::HostedZone", json!({"Id": "Z2", "Name": "example.com."}));
    world.exits(1, "apply --yes").says("several hosted zones are named example.com.");
    world.cloud.expect_writes("");
}

#[test]
fn an_addition_owns_only_the_members_that_it_lists_and_is_no_drift_of_theirs() {
    let user = "  Ada: {Type: AWS::IAM::User, Properties: {UserName: ada, Groups: [own]}}\n";
    let world = World::applied(&format!("{}{user}", MEMBERS.replace("[ada,", "[!Ref Ada,")));
    assert_eq!(world.cloud.model(USER)["Groups"], json!(["own", "staff"]));
    world.ok("drift");
    world.expect_settled();
    world.edit("GroupName: staff", "GroupName: admins");
    world.plan().lists("update Staff");
    world.ok("apply --yes");
    assert_eq!(world.cloud.model(USER)["Groups"], json!(["own", "admins"]));
    world.cloud.edit(USER, "/Groups", json!(["own"]));
    world.exits(2, "drift").says("Staff");
    world.ok("destroy --yes");
    world.tracked().lists("");
}

#[test]
fn a_graphql_schema_that_appsync_refuses_does_not_jam_it() {
    let world = World::applied(&format!("{SCHEMA}Outputs:\n  Id: {{Value: !Ref Schema}}\n"));
    world.ok("outputs").says("api1GraphQLSchema");
    world.edit("a: String }", "b: String");
    world.exits(1, "apply --yes").says("Failed to parse schema document");
    world.edit("b: String", "b: String }");
    world.ok("apply --yes");
    world.expect_settled();
    world.ok("drift");
    world.cloud.edit(GRAPHQL_SCHEMA, "/Definition", json!("type Query { c: Int }"));
    world.exits(2, "drift").says("/SchemaHash");
    world.ok("drift --revert --yes");
    assert_eq!(world.cloud.model(GRAPHQL_SCHEMA)["Definition"], "type Query { b: String }");
    world.ok("destroy --yes");
}

#[test]
fn a_graphql_schema_comes_from_a_local_file() {
    let world =
        with_bucket(&SCHEMA.replace("Definition: 'type Query { a: String }'", "DefinitionS3Location: a.graphql"));
    world.write("a.graphql", "type Query { a: Int }");
    world.ok("apply --yes --assets s3://builds/shop");
    assert_eq!(world.cloud.model(GRAPHQL_SCHEMA)["Definition"], "type Query { a: Int }");
}

#[test]
fn the_secret_of_an_access_key_is_kept_in_s3_and_shown_nowhere() {
    let world = with_bucket(KEY);
    let first = world.ok("apply --yes");
    let object = format!("shop/secrets/access-key-{}.json", world.cloud.identifier(ACCESS_KEY));
    let secret = text(
        &serde_json::from_slice::<serde_json::Value>(&world.cloud.object("builds", &object)).unwrap()["SecretAccessKey"],
    );
    world.append(KEY_USER);
    for outcome in
        [first, world.ok("apply --yes --verbose"), world.ok("outputs"), world.ok("state show Key"), world.ok("drift")]
    {
        outcome.never_says(&secret);
    }
    assert!(world.cloud.requests("CreateResource").iter().any(|request| request.to_string().contains("copy")));
    assert!(world.files().values().all(|content| !content.contains(&secret)));
    world.expect_settled();
    world.ok("iam-policy").says("builds/shop/secrets/*");
    world.edit("Serial: 1", "Serial: 2");
    world.exits(3, "plan").says("/Serial");
    world.ok("apply --yes --allow-replace");
    assert_eq!((world.cloud.identifiers(ACCESS_KEY).len(), kept_secrets(&world)), (1, 1));
    std::fs::remove_file(world.path(SPEC_FILE)).unwrap();
    world.ok("destroy --yes");
    assert_eq!((world.cloud.identifiers(ACCESS_KEY).len(), kept_secrets(&world)), (0, 0));
}

#[test]
fn no_access_key_is_left_whose_secret_cannot_be_kept() {
    let world = World::new(KEY);
    world.exits(1, "apply --yes").says("its secret cannot be kept");
    world.cloud.expect_writes("CreateAccessKey, DeleteAccessKey");
    world.edit("Metadata: {cloudrec: {Assets: 's3://builds/shop'}}\n", "");
    world.run("apply --yes").says("--assets");
    world.cloud.expect_writes("");
}

#[test]
fn an_access_key_whose_reply_is_lost_is_not_made_twice() {
    let world = with_bucket(KEY);
    world.cloud.fault(json!({"effect": "drop", "operation": "CreateAccessKey"}));
    world.exits(1, "apply --yes");
    world.exits(3, "apply --yes").says(&world.cloud.identifier(ACCESS_KEY));
    world.cloud.expect_writes("CreateAccessKey");
}

/// Prints the ids of the ACL and the API that it makes.
const PREPARE_MOTO: &str = "
import boto3
iam, ec2 = boto3.client('iam'), boto3.client('ec2')
for user in ('ada', 'bob', 'cy'): iam.create_user(UserName=user)
iam.create_group(GroupName='staff')
boto3.client('s3').create_bucket(Bucket='builds')
boto3.client('route53').create_hosted_zone(Name='example.com.', CallerReference='1')
acl = ec2.create_network_acl(VpcId=ec2.create_vpc(CidrBlock='10.0.0.0/16')['Vpc']['VpcId'])['NetworkAcl']
api = boto3.client('appsync').create_graphql_api(name='shop', authenticationType='API_KEY')['graphqlApi']
print(acl['NetworkAclId'], api['apiId'])
";

#[test]
#[ignore = "needs moto: set CLOUDREC_TEST_MOTO to its URL and CLOUDREC_TEST_PYTHON to its Python, as .ci/run does"]
fn the_native_calls_work_against_moto() {
    let [moto, python] = ["CLOUDREC_TEST_MOTO", "CLOUDREC_TEST_PYTHON"].map(|name| std::env::var(name).expect(name));
    let others = [RULE, RECORDS, MEMBERS, SCHEMA].map(|spec| spec.trim_start_matches("Resources:\n"));
    let mut world = World::new(&format!("{KEY}{}", others.concat()));
    world.set("AWS_ENDPOINT_URL", &moto);
    world.set("AWS_DEFAULT_REGION", "us-east-1");
    let prepared = world.program(python).args(["-c", PREPARE_MOTO]).output().unwrap();
    let ids = String::from_utf8(prepared.stdout).unwrap();
    let (acl, api) =
        ids.trim().split_once(' ').unwrap_or_else(|| panic!("{}", String::from_utf8_lossy(&prepared.stderr)));
    world.edit("acl-1", acl);
    world.edit("api1", api);
    world.ok("apply --yes");
    world.expect_settled();
    for (old, new) in [
        ("To: 443", "To: 444"),
        ("WWW.", "shop."),
        ("bob]", "cy]"),
        ("a: String", "b: String"),
        ("Serial: 1", "Serial: 1, Status: Inactive"),
    ] {
        world.edit(old, new);
    }
    world.plan().lists("update Key, update Names, update Schema, update Staff, update Web");
    world.ok("apply --yes");
    world.expect_settled();
    world.ok("drift");
    world.ok("destroy --yes");
}
