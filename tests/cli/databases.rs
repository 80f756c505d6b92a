//! RDS: password rules, restores, deferred changes, snapshots and a proxy's target group.

use serde_json::json;

use crate::harness::*;

const TARGET_GROUP: &str = "AWS::RDS::DBProxyTargetGroup";

const RESTORED: &str = "
Resources:
  Db:
    Type: AWS::RDS::DBInstance
    Properties:
      DBInstanceIdentifier: shop
      DBSnapshotIdentifier: nightly
      DBInstanceClass: db.t4g.micro
      MasterUserPassword: '{{resolve:secretsmanager:db}}'
      VPCSecurityGroups: [sg-00000000000000001]
      ApplyImmediately: false
";

fn restored() -> World {
    let world = World::new(RESTORED);
    world.cloud.secret("db", "first-password");
    world.prepare();
    world
}

#[test]
fn each_engines_password_rules_are_checked_at_plan_time() {
    let mut world = World::empty();
    let cases = [
        ("DBInstance", "mysql", "x".repeat(41), None),
        ("DBInstance", "mysql", "x".repeat(42), Some("41")),
        ("DBInstance", "postgres", "x".repeat(42), None),
        ("DBInstance", "postgres", "xxxxxxx".to_owned(), Some("8")),
        ("DBInstance", "postgres", "xxxx@xxxx".to_owned(), Some("@")),
        ("DBInstance", "oracle-ee", "x".repeat(31), Some("30")),
        ("DBCluster", "aurora-mysql", "x".repeat(42), Some("41")),
    ];
    for (kind, engine, password, rule) in cases {
        let properties =
            format!("{{Engine: {engine}, MasterUsername: admin, MasterUserPassword: '{{{{resolve:env:DB}}}}'}}");
        world.write(SPEC_FILE, format!("Resources:\n  Db: {{Type: AWS::RDS::{kind}, Properties: {properties}}}\n"));
        world.set("DB", &password);
        world.exits(rule.is_some().into(), "plan").says(rule.unwrap_or("1 to create")).never_says(&password);
    }
}

#[test]
fn a_password_clashes_with_a_managed_one() {
    let world = restored();
    world.append("      ManageMasterUserPassword: true\n");
    world.exits(1, "apply --yes").says("ManageMasterUserPassword");
    world.cloud.expect_writes("");
}

#[test]
fn a_restore_that_fails_on_its_password_is_repaired_in_place_once_the_secret_is_mended() {
    // The spec names no engine, so only the service can know that this is too long.
    let world = World::new(RESTORED);
    world.cloud.secret("db", &"x".repeat(60));
    world.exits(1, "apply --yes");
    world.tracked().lists("failed Db");
    world.cloud.expect_writes("Create DBInstance");
    world.exits(1, "apply --yes").says("41");

    world.cloud.secret("db", "short-enough");
    world.edit("sg-00000000000000001", "sg-00000000000000002");
    world.ok("apply --yes");
    world.cloud.expect_writes("Update DBInstance");
    assert_eq!(world.cloud.model(DATABASE)["MasterUserPassword"], "short-enough");
    world.expect_settled();
}

#[test]
fn an_unrelated_change_sends_neither_the_snapshot_nor_the_password() {
    let world = restored();
    world.edit("sg-00000000000000001", "sg-00000000000000002");
    world.ok("apply --yes").never_says("PreferredBackupWindow");
    let patch = text(&world.cloud.requests("UpdateResource")[0]["PatchDocument"]);
    assert!(
        patch.contains("ApplyImmediately") && !patch.contains("Snapshot") && !patch.contains("Password"),
        "{patch}"
    );
}

#[test]
fn a_deferred_change_is_pending_and_never_a_failure_or_drift() {
    let world = restored();
    world.edit("micro", "large");
    world.ok("apply --yes");
    assert_eq!(world.cloud.model(DATABASE)["DBInstanceClass"], "db.t4g.micro");
    world.ok("plan --detailed-exitcode").says("pending");
    world.ok("drift").says("pending");

    world.cloud.control("maintenance", json!({}));
    world.ok("plan --detailed-exitcode").never_says("pending");
    world.ok("drift").never_says("pending");
    world.cloud.expect_writes("Update DBInstance");
}

#[test]
fn being_denied_the_look_at_deferred_changes_is_only_a_notice() {
    let world = restored();
    world.cloud.refuse("DescribeDBInstances", "AccessDenied", "not authorized to perform: rds:DescribeDBInstances");
    world.expect_settled();
    world.edit("micro", "large");
    world.ok("plan").says("rds:DescribeDBInstances was denied");
}

#[test]
fn the_snapshot_policy_is_honoured_for_instances_and_clusters() {
    let world = World::applied(
        "
Resources:
  Instance:
    Type: AWS::RDS::DBInstance
    DeletionPolicy: Snapshot
    Properties: {DBInstanceIdentifier: one, Engine: mysql, MasterUsername: admin, ManageMasterUserPassword: true}
  Cluster:
    Type: AWS::RDS::DBCluster
    DeletionPolicy: Snapshot
    Properties: {DBClusterIdentifier: many, Engine: aurora-mysql, MasterUsername: admin, ManageMasterUserPassword: true}
",
    );
    world.ok("destroy --yes").says("snapshot");
    let snapshots = world.cloud.control("snapshots", json!({}));
    assert_eq!(sorted(snapshots.as_array().unwrap().iter().map(|it| text(&it["source"]))), ["many", "one"]);
}

#[test]
fn a_target_group_is_updated_and_moved_to_a_cluster_through_the_rds_api() {
    let world = World::applied(&example("rds-proxy.yaml"));
    world.cloud.put("AWS::RDS::DBCluster", json!({"DBClusterIdentifier": "aurora", "Engine": "aurora-mysql"}));
    world.edit("MaxConnectionsPercent: 90", "MaxConnectionsPercent: 50");
    world.edit("DBInstanceIdentifiers: [!Ref Database]", "DBClusterIdentifiers: [aurora]");
    world.ok("apply --yes").says("rds:ModifyDBProxyTargetGroup");
    assert_eq!(
        sorted(world.cloud.writes()),
        ["DeregisterDBProxyTargets", "ModifyDBProxyTargetGroup", "RegisterDBProxyTargets"]
    );
    assert_eq!(world.cloud.model(TARGET_GROUP)["DBClusterIdentifiers"], json!(["aurora"]));
    world.expect_settled();
    world.ok("drift");
}

#[test]
fn a_lost_target_group_is_a_conflict_that_discover_and_adopt_all_find() {
    let world = World::applied(&example("rds-proxy.yaml"));
    let identifier = world.cloud.identifier(TARGET_GROUP);
    world.ok("state rm Targets --yes");
    world.json(3, "apply --yes").lists("conflict Targets");
    world.ok(&format!("discover --type {TARGET_GROUP}")).says(&identifier);
    world.ok("adopt --all --yes").says(&identifier);
    world.expect_settled();
    world.cloud.expect_writes("");
}

#[test]
fn a_bad_password_does_not_hold_up_the_other_resources_once_it_is_excluded() {
    let world = restored();
    world.cloud.secret("db", &"x".repeat(60));
    world.append("  Alerts: {Type: AWS::SNS::Topic}\n");
    world.exits(1, "apply --yes").says("41").says("cloudrec.yaml:9");
    world.ok("apply --yes --exclude Db");
    world.cloud.expect_writes("Create Topic");
}

#[test]
fn a_failed_restore_is_not_made_again_without_consent() {
    let world = World::new(RESTORED);
    world.cloud.secret("db", "first-password");
    world.cloud.fail_halfway(DATABASE);
    world.exits(1, "apply --yes");
    world.edit("shop", "store");
    world.exits(3, "apply --yes");
    world.cloud.expect_writes("Create DBInstance");
}

#[test]
fn a_killed_create_of_a_target_group_is_recovered() {
    let world = World::new(&example("rds-proxy.yaml"));
    world.stall("apply --yes", json!({"operation": "CreateResource", "type": TARGET_GROUP})).kill();
    world.ok("apply --yes");
    assert_eq!(world.tracked().resource("Targets")["identifier"], world.cloud.identifier(TARGET_GROUP));
    world.expect_settled();
}

#[test]
fn a_deferred_change_that_could_not_be_taken_back_is_not_reported_as_undone() {
    let world = restored();
    world.edit("micro", "large");
    world.ok("apply --yes");
    world.edit("large", "micro");
    // The handler compares with what a read returns, and so sees nothing to change.
    world.exits(1, "apply --yes").says("/DBInstanceClass").says("did not withdraw it");
    world.plan().lists("update Db");
}

#[test]
fn apply_says_when_a_change_has_been_deferred() {
    let world = restored();
    world.edit("micro", "large");
    world.ok("apply --yes").says("maintenance window");
}

#[test]
fn rotating_a_secret_that_also_holds_the_user_name_never_replaces_the_database() {
    let mut world = World::new(
        r#"
Resources:
  Login:
    Type: AWS::SecretsManager::Secret
    Properties: {SecretString: '{"username": "admin", "password": "{{resolve:env:PW}}"}'}
  Db:
    Type: AWS::RDS::DBInstance
    Properties:
      Engine: mysql
      MasterUsername: !Sub '{{resolve:secretsmanager:${Login}:SecretString:username}}'
      MasterUserPassword: !Sub '{{resolve:secretsmanager:${Login}:SecretString:password}}'
"#,
    );
    world.set("PW", "first-password");
    world.prepare();
    world.set("PW", "second-password");
    world.ok("apply --yes --allow-replace");
    world.cloud.expect_writes("Update Secret, Update DBInstance");
    assert_eq!(world.cloud.passwords(), json!(["first-password", "second-password"]));

    world.edit("admin", "root");
    world.exits(1, "apply --yes").says("/MasterUsername turns out to change");
    world.exits(3, "apply --yes").says("createOnly violation");
}

#[test]
fn a_password_that_comes_back_to_the_spec_is_sent() {
    let own = "MasterUserPassword: '{{resolve:env:PW}}', ManageMasterUserPassword: false";
    let managed = "ManageMasterUserPassword: true";
    let mut world =
        World::new(&format!("Resources:\n  Db: {{Type: {DATABASE}, Properties: {{Engine: mysql, {own}}}}}\n"));
    world.set("PW", "same-password");
    for (old, new) in [(own, own), (own, managed), (managed, own)] {
        world.edit(old, new);
        world.ok("apply --yes");
    }
    assert_eq!(world.cloud.passwords(), json!(["same-password", "same-password"]));
}

#[test]
fn no_dependent_is_deleted_for_a_database_that_could_not_be_made_again() {
    let mut world = World::new(
        "
Resources:
  Login: {Type: AWS::SecretsManager::Secret, Properties: {SecretString: '{{resolve:env:PW}}'}}
  Db:
    Type: AWS::RDS::DBInstance
    Properties:
      DBInstanceIdentifier: shop
      Engine: mysql
      MasterUsername: admin
      MasterUserPassword: !Sub '{{resolve:secretsmanager:${Login}}}'
  Reader:
    Type: AWS::IAM::Role
    Properties: {RoleName: reader, Path: !Sub '/${Db}/', AssumeRolePolicyDocument: {Statement: []}}
",
    );
    world.set("PW", "first-password");
    world.prepare();
    world.set("PW", "short");
    world.exits(1, "apply --yes --replace Db --allow-replace").says("since Db could not be made again");
    world.cloud.expect_writes("Update Secret");
}

#[test]
fn a_deferred_change_that_cannot_be_seen_is_no_failure_and_stays_in_the_plan() {
    let world = restored();
    world.cloud.refuse("DescribeDBInstances", "AccessDenied", "not authorized to perform: rds:DescribeDBInstances");
    world.edit("micro", "large");
    world.ok("apply --yes").says("not in effect yet");
    world.plan().lists("update Db");
    world.cloud.control("maintenance", json!({}));
    world.expect_settled();
}

#[test]
fn a_database_that_is_made_again_under_its_name_is_registered_with_its_proxy_again() {
    let world = World::applied(&example("rds-proxy.yaml"));
    world.ok("apply --yes --replace Database");
    assert_eq!(world.cloud.model(TARGET_GROUP)["DBInstanceIdentifiers"], json!(["shop"]));
    world.expect_settled();
}
