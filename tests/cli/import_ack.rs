//! `import ack`.

use serde_json::json;

use crate::harness::*;
use crate::kubernetes::{StandIn, secret};

const IMPORT: &str = "import ack objects.yaml --yes";

const DATABASES: &str = "\
apiVersion: v1
items:
- apiVersion: rds.services.k8s.aws/v1alpha1
  kind: DBInstance
  metadata: {name: shop-db, namespace: shop}
  spec:
    dbInstanceIdentifier: orders
    engine: mysql
    masterUserPassword: {key: password, name: db.creds}
  status:
    ackResourceMetadata:
      arn: arn:aws:rds:us-east-1:123456789012:db:orders
      ownerAccountID: \"123456789012\"
      region: us-east-1
kind: List
";

fn with_database() -> (World, StandIn) {
    let world = World::empty();
    let model = json!({"DBInstanceIdentifier": "orders", "Engine": "mysql", "DBInstanceClass": "db.t4g.micro"});
    world.cloud.put(DATABASE, model);
    world.write("objects.yaml", DATABASES);
    let cluster = StandIn::start(&world);
    (world, cluster)
}

fn object(kind: &str, name: &str, rest: &str) -> String {
    let (service, kind) = kind.split_once('/').unwrap();
    format!("---\napiVersion: {service}.services.k8s.aws/v1alpha1\nkind: {kind}\nmetadata:\n  name: {name}\n{rest}\n")
}

#[test]
fn watch_rotates_the_password_of_an_imported_database_when_its_secret_changes() {
    let (world, cluster) = with_database();
    world.ok(IMPORT).says_in_order(&[
        "kubectl annotate --overwrite -n shop dbinstance.rds.services.k8s.aws/shop-db services.k8s.aws/deletion-policy=retain",
        "without a final snapshot",
        "kubectl delete -n shop dbinstance.rds.services.k8s.aws/shop-db",
        "cloudrec apply --resend ShopDbInstance/MasterUserPassword",
    ]);
    let watch = world.start("watch --yes --interval 0.2");
    watch.until_it_says("in_sync");
    world.cloud.expect_writes("");
    cluster.answer(200, secret("second-password"));
    eventually("the password is set", || world.cloud.model(DATABASE)["MasterUserPassword"] == "second-password");
    watch.signal("TERM");
    watch.finish().exited(0).says("secret changed").never_says("second-password");
    world.cloud.expect_writes("Update DBInstance");
    world.expect_settled();
    assert!(world.files().values().all(|text| !text.contains("first-password") && !text.contains("second-password")));
}

#[test]
fn the_suggested_resend_sends_what_the_secret_held_all_along() {
    let (world, _cluster) = with_database();
    let said = world.ok(IMPORT);
    world.ok(&format!("{} --yes", said.stdout.rsplit("cloudrec ").next().unwrap()));
    assert_eq!(world.cloud.model(DATABASE)["MasterUserPassword"], "first-password");
}

#[test]
fn a_denied_or_missing_secret_ends_the_import_with_nothing_written() {
    let (world, cluster) = with_database();
    for (status, cause) in [(403, "denies reading the Secret"), (404, "has no Secret db.creds in the namespace shop")] {
        cluster.answer(status, json!({"kind": "Status", "message": "no"}));
        world.exits(1, IMPORT).says(cause);
        assert!(!world.path(SPEC_FILE).exists() && !world.path(STATE_FILE).exists());
    }
}

#[test]
fn only_what_ack_made_is_taken_with_what_it_keeps_inside() {
    let world = World::empty();
    for name in ["assets", "theirs", "watched"] {
        world.cloud.put("AWS::S3::Bucket", json!({"BucketName": name}));
    }
    let policy = json!({"Bucket": "assets", "PolicyDocument": {"Statement": [{"Resource": "arn:aws:s3:::assets/*"}]}});
    world.cloud.put("AWS::S3::BucketPolicy", policy);
    world.cloud.put("AWS::ECS::Cluster", json!({"ClusterName": "shop"}));
    let made = |arn: &str| format!("status: {{ackResourceMetadata: {{arn: '{arn}'}}}}");
    let refused = "status: {conditions: [{type: ACK.Terminal, status: 'True', message: Resource already exists}]}";
    let observed = format!("  annotations: {{services.k8s.aws/read-only: 'true'}}\n{}", made("arn:aws:s3:::watched"));
    let objects = [
        object(
            "s3/Bucket",
            "files",
            &format!("spec: {{name: assets, policy: '{{}}'}}\n{}", made("arn:aws:s3:::assets")),
        ),
        object("s3/Bucket", "taken", &format!("spec: {{name: theirs}}\n{refused}")),
        object("s3/Bucket", "draft", "spec: {name: theirs}"),
        object("s3/Bucket", "watched", &observed),
        object("ecs/Cluster", "main", &made("arn:aws:ecs:us-east-1:123456789012:cluster/shop")),
        object("novelty/Widget", "new", &made("arn:aws:novelty:us-east-1:123456789012:widget/new")),
        "---\n{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}\n".to_owned(),
    ];
    world.write("objects.yaml", objects.concat());
    let said = world.exits(1, IMPORT);
    said.says("taken: by its status, ACK never created it").says("draft: it has no status").says("read-only");
    said.says("novelty/Widget default/new: cloudrec knows no").says("Deployment default/web: its kind belongs to no");
    assert_eq!(said.stdout.matches("kubectl delete").count(), 2, "{said}");
    let names = sorted(world.tracked().resources().iter().map(|it| text(&it["name"])));
    assert_eq!(names, ["FilesBucket", "FilesBucketPolicy", "MainCluster"]);
    assert!(world.read(SPEC_FILE).contains("Bucket: !Ref FilesBucket"));
    world.expect_settled();
}

#[test]
fn a_file_that_is_no_manifest_is_named_for_what_it_is_with_none_of_its_text() {
    let world = World::empty();
    for (content, cause) in [
        (DATABASES.replace("kind: List\n", ""), "is truncated"),
        (DATABASES.repeat(2), "a key for the second time"),
        ("data: {password: \"canary\n".to_owned(), "is not valid YAML"),
        ("a: &a [canary]\nb: *a\n".to_owned(), "an alias"),
        ("NAME STATUS\ncanary available\n".to_owned(), "is no manifest"),
        ("- ".repeat(200) + "canary", "more than 128 levels"),
    ] {
        world.write("objects.yaml", content);
        world.exits(1, IMPORT).says(cause).says("kubectl get").never_says("canary");
    }
    world.cloud.expect_no_request();
}
