//! Where secrets come from, and when they are sent.

use serde_json::json;

use crate::harness::*;

fn database(password: &str) -> String {
    format!(
        "
Resources:
  Db:
    Type: AWS::RDS::DBInstance
    Properties:
      DBInstanceIdentifier: shop
      Engine: mysql
      DBInstanceClass: db.t4g.micro
      MasterUsername: admin
      MasterUserPassword: {password}
"
    )
}

#[test]
fn every_source_resolves_and_is_fetched_once_a_run() {
    let mut world = World::empty();
    world.cloud.secret("login", r#"{"user": "old-user", "password": "old-password"}"#);
    let arn = world.cloud.secret("login", r#"{"user": "new-user", "password": "new-password"}"#);
    world.cloud.parameter("/token", "SecureString", "token-one");
    world.cloud.parameter("/token", "SecureString", "token-two");
    world.set("API_KEY", "from-the-environment");
    world.write("infra/mounted/key", "from-a-file\n");
    let spec = "
Resources:
  Worker:
    Type: AWS::Lambda::Function
    Properties:
      Role: arn:aws:iam::123456789012:role/worker
      Code: {ImageUri: worker}
      Environment:
        Variables:
          URL: 'db://{{resolve:secretsmanager:login:SecretString:user}}:{{resolve:secretsmanager:login:SecretString:password}}@host'
          BY_ARN: '{{resolve:secretsmanager:THE_ARN:SecretString:password}}'
          PREVIOUS: '{{resolve:secretsmanager:login:SecretString:password:AWSPREVIOUS}}'
          LATEST: '{{resolve:ssm-secure:/token}}'
          PINNED: '{{resolve:ssm-secure:/token:1}}'
          VARIABLE: '{{resolve:env:API_KEY}}'
          FILE: '{{resolve:file:mounted/key}}'
";
    world.write("infra/app.yaml", spec.replace("THE_ARN", &arn));
    world.ok("apply infra/app.yaml --yes");
    assert_eq!(
        world.cloud.model(FUNCTION)["Environment"]["Variables"],
        json!({
            "URL": "db://new-user:new-password@host", "BY_ARN": "new-password", "PREVIOUS": "old-password",
            "LATEST": "token-two", "PINNED": "token-one", "VARIABLE": "from-the-environment", "FILE": "from-a-file",
        })
    );
    let fetches = ["GetSecretValue", "GetParameter"].map(|operation| world.cloud.requests(operation).len());
    assert_eq!(fetches, [3, 2]);
    world.ok("plan infra/app.yaml --detailed-exitcode");
    world.ok("drift infra/app.yaml");
}

#[test]
fn a_missing_secret_or_key_is_named_before_any_write() {
    let world = World::empty();
    world.cloud.secret("login", r#"{"user": "admin"}"#);
    let references = [
        "secretsmanager:absent",
        "secretsmanager:login:SecretString:absent",
        "ssm-secure:/absent",
        "env:absent",
        "file:absent",
    ];
    for reference in references {
        let spec = database(&format!("'{{{{resolve:{reference}}}}}'"));
        world.write(SPEC_FILE, spec + "  Alerts: {Type: AWS::SNS::Topic}\n");
        world.exits(1, "apply --yes").says("absent").says("cloudrec.yaml:10");
    }
    world.cloud.expect_writes("");
}

#[test]
fn a_password_is_sent_only_when_its_value_changes() {
    let mut world = World::new(&database("'{{resolve:secretsmanager:db}}'"));
    world.cloud.secret("db", "first-password");
    world.prepare();
    world.edit("micro", "small");
    world.ok("apply --yes");

    world.set("DB", "first-password");
    world.edit("secretsmanager:db", "env:DB");
    world.expect_settled();
    world.set("DB", "second-password");
    world.ok("apply --yes").says("secret changed");
    assert_eq!(world.cloud.passwords(), json!(["first-password", "second-password"]));
}

#[test]
fn after_an_adopt_the_password_is_assumed_until_it_is_sent_on_purpose() {
    let mut world = World::new(&database("'{{resolve:env:DB}}'"));
    world.set("DB", "the-new-password");
    let live = json!({"DBInstanceIdentifier": "shop", "Engine": "mysql", "DBInstanceClass": "db.t4g.micro", "MasterUsername": "admin"});
    world.cloud.put(DATABASE, live);
    world.ok("adopt Db --yes").says("--resend Db/MasterUserPassword");
    world.expect_settled();
    world.exits(1, "apply --yes --resend Db/MasterPassword").says("MasterPassword");
    world.ok("apply --yes --resend Db/MasterUserPassword");
    assert_eq!(world.cloud.passwords(), json!(["the-new-password"]));
    world.expect_settled();
}

#[test]
fn a_secret_that_the_spec_makes_is_read_after_it_is_made_or_changed() {
    let mut world = World::new(&database("'{{resolve:secretsmanager:db}}'"));
    world.append(
        "  Login: {Type: AWS::SecretsManager::Secret, Properties: {Name: db, SecretString: '{{resolve:env:DB}}'}}\n",
    );
    world.set("DB", "first-password");
    world.ok("apply --yes");
    world.cloud.expect_writes("Create Secret, Create DBInstance");
    world.set("DB", "second-password");
    world.ok("apply --yes");
    world.cloud.expect_writes("Update Secret, Update DBInstance");
    assert_eq!(world.cloud.passwords(), json!(["first-password", "second-password"]));
    world.expect_settled();
}

#[test]
fn an_edit_to_a_generated_secret_does_not_undo_its_rotation() {
    let world = World::applied(&example("rds-password-rotation.yaml"));
    world.cloud.secret("orders/master", r#"{"password": "rotated-password"}"#);
    world.edit("      Name: orders/master\n", "      Name: orders/master\n      Description: Rotated weekly\n");
    world.ok("apply --yes");
    assert_eq!(world.cloud.model(DATABASE)["MasterUserPassword"], "rotated-password");
    world.expect_settled();
}

#[test]
fn a_no_echo_parameter_is_supplied_each_time_and_is_not_needed_to_destroy() {
    let world = World::new(&database("!Ref Password"));
    world.append("Parameters:\n  Password: {Type: String, NoEcho: true}\n");
    world.ok("apply --yes --parameter Password=first-password");
    world.exits(1, "plan").says("--parameter Password");
    world.ok("plan --detailed-exitcode --parameter Password=first-password");
    world.ok("plan --parameter Password=second-password").says("secret changed");
    world.ok("drift");
    world.ok("destroy --yes");
}

#[test]
fn a_secret_that_is_gone_does_not_stop_a_destroy() {
    let world = World::new(&database("'{{resolve:file:password}}'"));
    world.write("password", "first-password");
    world.prepare();
    std::fs::remove_file(world.path("password")).unwrap();
    world.ok("destroy --yes");
    world.cloud.expect_writes("Delete DBInstance");
}

#[test]
fn a_rotated_secret_at_a_create_only_path_stops_apply_before_any_write() {
    let mut world = World::new(&database("'{{resolve:env:DB}}'").replace("admin", "'{{resolve:secretsmanager:user}}'"));
    world.cloud.secret("user", "firstuser");
    world.set("DB", "first-password");
    world.prepare();
    world.cloud.secret("user", "seconduser");
    world.exits(3, "apply --yes").says("/MasterUsername").never_says("firstuser").never_says("seconduser");
    world.cloud.expect_writes("");
}

#[test]
fn a_name_that_is_masked_by_chance_is_no_violation() {
    let world = World::applied(
        "Resources:
  Worker:
    Type: AWS::Lambda::Function
    Properties: {Role: 'arn:aws:iam::123456789012:role/r', Code: {ImageUri: i}, Environment: {Variables: {A: a}}}
  Jobs: {Type: AWS::SQS::Queue, Properties: {QueueName: production-q}}
  Logs: {Type: AWS::Logs::LogGroup, Properties: {LogGroupName: !Sub '/q/${Jobs.QueueName}'}}\n",
    );
    world.cloud.edit(FUNCTION, "/Environment/Variables/STAGE_TOKEN", json!("production"));
    for _ in 0..3 {
        world.ok("apply --yes");
    }
    world.cloud.expect_writes("");
}
