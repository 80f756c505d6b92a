use aws_sdk_rds::types::{ConnectionPoolConfiguration, Tag};

use super::*;

const INSTANCE: &str = "AWS::RDS::DBInstance";
const CLUSTER: &str = "AWS::RDS::DBCluster";
const GROUP: &str = "AWS::RDS::DBProxyTargetGroup";

#[tokio::test]
async fn a_bad_password_leaves_a_restored_instance_and_no_other() {
    let bench = Bench::new();
    let long = "x".repeat(42);
    let fresh = json!({"Engine": "mysql", "MasterUserPassword": long});
    assert_says(bench.create(INSTANCE, fresh).await, "longer than 41 characters");
    let restored = json!({"DBInstanceIdentifier": "App", "DBSnapshotIdentifier": "s", "MasterUserPassword": long});
    assert_says(bench.create(INSTANCE, restored).await, "longer than 41 characters");
    assert_eq!(bench.model(INSTANCE)["DBInstanceIdentifier"], "app");

    assert_says(bench.update(INSTANCE, "app", json!([add("/DBSnapshotIdentifier", "s")])).await, "NotUpdatable");
    assert_says(bench.update(INSTANCE, "app", json!([add("/Engine", "postgres")])).await, "NotUpdatable");
    bench.update(INSTANCE, "App", json!([add("/MasterUserPassword", "long-enough")])).await.unwrap();
    bench.update(INSTANCE, "app", json!([add("/MultiAZ", true)])).await.unwrap();
    assert_eq!(bench.model(INSTANCE)["MasterUserPassword"], "long-enough");
    assert_eq!(bench.control(json!({"do": "passwords"})), json!(["long-enough"]));
}

#[tokio::test]
async fn a_deferred_change_is_pending_until_maintenance() {
    let bench = Bench::new();
    let model = json!({"Engine": "MySQL", "EngineVersion": "8.0", "DBInstanceClass": "small"});
    let id = bench.create(INSTANCE, model).await.unwrap();
    bench
        .update(INSTANCE, &id, json!([add("/DBInstanceClass", "large"), add("/ApplyImmediately", false)]))
        .await
        .unwrap();
    let describe = aws_sdk_rds::Client::new(&bench.config).describe_db_instances().db_instance_identifier(&id);
    let instance = describe.send().await.unwrap().db_instances.unwrap().remove(0);
    assert_eq!((instance.db_instance_class(), instance.engine_version()), (Some("small"), Some("8.0.42")));
    assert_eq!(instance.pending_modified_values.unwrap().db_instance_class(), Some("large"));
    bench.control(json!({"do": "maintenance"}));
    assert_eq!(bench.model(INSTANCE)["DBInstanceClass"], "large");
}

#[tokio::test]
async fn deletion_honours_protection_takes_a_snapshot_and_removes_a_managed_secret() {
    let bench = Bench::new();
    let model = json!({"Engine": "aurora-mysql", "DeletionProtection": true, "ManageMasterUserPassword": true});
    let id = bench.create(CLUSTER, model).await.unwrap();
    assert_eq!(bench.model(CLUSTER)["MasterUserSecret"]["SecretArn"], bench.model("AWS::SecretsManager::Secret")["Id"]);
    let update = async |change| bench.update(CLUSTER, &id, json!([change, remove("/AllocatedStorage")])).await;
    assert_says(update(add("/MasterUserPassword", "long-enough")).await, "exclusive");
    assert_says(bench.delete(CLUSTER, &id).await, "NotUpdatable");
    update(add("/DeletionProtection", false)).await.unwrap();
    bench.delete(CLUSTER, &id).await.unwrap();
    assert_eq!(bench.control(json!({"do": "snapshots"}))[0]["source"], id);
    assert_eq!(bench.control(json!({"do": "resources"})), json!([]));
}

#[tokio::test]
async fn a_target_group_can_be_reached_only_through_rds() {
    let bench = Bench::new();
    bench.control(json!({"do": "settings", "page_size": 1}));
    bench.control(json!({"do": "put", "type": "AWS::RDS::DBProxy", "identifier": "p", "model": {}}));
    bench.control(json!({"do": "put", "type": CLUSTER, "identifier": "c", "model": {}}));
    bench.control(json!({"do": "put", "type": INSTANCE, "identifier": "i", "model": {"DBClusterIdentifier": "c"}}));
    let model = json!({"DBProxyName": "p", "TargetGroupName": "default", "DBClusterIdentifiers": ["c"]});
    let arn = bench.create(GROUP, model.clone()).await.unwrap();
    assert_says(bench.create(GROUP, model).await, "DBProxyTargetAlreadyRegisteredFault");
    assert_says(bench.read(GROUP, &arn).await, "Value null at 'dBProxyName'");
    assert_says(bench.update(GROUP, &arn, json!([])).await, "Value null at 'dBProxyName'");
    assert_says(bench.delete(GROUP, &arn).await, "Value null at 'dBProxyName'");

    let rds = aws_sdk_rds::Client::new(&bench.config);
    let targets = rds.describe_db_proxy_targets().db_proxy_name("p").into_paginator().items().send();
    let targets = targets.try_collect().await.unwrap();
    assert_eq!(targets.iter().filter_map(|target| target.rds_resource_id()).collect::<Vec<_>>(), ["i", "c"]);

    let pool = ConnectionPoolConfiguration::builder().max_connections_percent(80).session_pinning_filters("F").build();
    let modify = rds.modify_db_proxy_target_group().db_proxy_name("p").target_group_name("default");
    modify.connection_pool_config(pool).send().await.unwrap();
    let groups = rds.describe_db_proxy_target_groups().db_proxy_name("p").send().await.unwrap();
    let pool = groups.target_groups()[0].connection_pool_config().unwrap();
    assert_eq!(
        (pool.max_idle_connections_percent(), pool.session_pinning_filters()),
        (Some(40), &["F".to_owned()][..])
    );

    let [a, b] = ["a", "b"].map(|key| Tag::builder().key(key).value("v").build());
    rds.add_tags_to_resource().resource_name(&arn).tags(a).tags(b.clone()).send().await.unwrap();
    rds.remove_tags_from_resource().resource_name(&arn).tag_keys("a").send().await.unwrap();
    assert_eq!(rds.list_tags_for_resource().resource_name(&arn).send().await.unwrap().tag_list(), [b]);

    rds.deregister_db_proxy_targets().db_proxy_name("p").db_cluster_identifiers("c").send().await.unwrap();
    assert_eq!(bench.control(json!({"do": "resources", "type": GROUP})), json!([]));
    let register = rds.register_db_proxy_targets().db_proxy_name("p");
    assert_says(register.clone().db_instance_identifiers("x").send().await.map_err(said), "DBInstanceNotFound");
    register.db_instance_identifiers("i").send().await.unwrap();
    assert_eq!(bench.model(GROUP)["DBInstanceIdentifiers"], json!(["i"]));
}
