//! Secrets are planted everywhere, and every output and file is searched for them.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use crate::harness::*;

/// Every secret here holds the word "canary".
const PLANTED: &str = "
Parameters:
  Token: {Type: String, NoEcho: true}
Resources:
  Db:
    Type: AWS::RDS::DBInstance
    Properties: {DBInstanceIdentifier: shop, Engine: mysql, MasterUsername: admin, MasterUserPassword: literal-canary}
  Worker:
    Type: AWS::Lambda::Function
    Properties:
      FunctionName: worker
      Role: arn:aws:iam::123456789012:role/worker
      Code: {ImageUri: worker}
      Timeout: 5
      Environment:
        Variables:
          INSIDE: 'db://admin:{{resolve:secretsmanager:login:SecretString:password}}@host'
          JOINED: !Join ['', [Bearer, ' ', !Ref Token]]
          ENCODED: {Fn::Base64: !Ref Token}
          PARAMETER: '{{resolve:ssm-secure:/key}}'
          VARIABLE: '{{resolve:env:KEY}}'
          FILE: '{{resolve:file:key.txt}}'
  Copy:
    Type: AWS::SSM::Parameter
    Properties: {Name: copy, Type: String, Value: !GetAtt Worker.Environment.Variables.INSIDE}
Outputs:
  Token: {Value: !Sub 'token=${Token}'}
  ReadBack: {Value: !GetAtt Copy.Value}
";
const TOKEN: &str = "no-echo-canary";

#[track_caller]
fn expect_clean(place: &str, content: &str) {
    for trace in ["canary", &BASE64_STANDARD.encode(TOKEN)] {
        assert!(!content.contains(trace), "{trace} leaked into {place}:\n{content}");
    }
}

fn planted() -> World {
    let mut world = World::new(PLANTED);
    world.cloud.secret("login", r#"{"password": "first-canary", "other": "unused-canary"}"#);
    world.cloud.parameter("/key", "SecureString", "parameter-canary");
    world.write("key.txt", "file-canary\n");
    world.set("KEY", "variable-canary");
    world.set("AWS_SECRET_ACCESS_KEY", "credential-canary");
    world.set("RUST_LOG", "trace");
    world
}

/// Searches the output of a run, and every file but the two in which secrets were planted.
#[track_caller]
fn inspect(world: &World, outcome: &Outcome) {
    expect_clean("the output", &format!("{}{}", outcome.stdout, outcome.stderr));
    for (file, content) in world.files() {
        if !file.ends_with(SPEC_FILE) && !file.ends_with("key.txt") {
            expect_clean(&file.display().to_string(), &content);
        }
    }
}

fn loudly(words: &str) -> String {
    format!("{words} -vv --parameter Token={TOKEN}")
}

#[track_caller]
fn search(world: &World, status: i32, words: &str) -> Outcome {
    let outcome = world.exits(status, &loudly(words));
    inspect(world, &outcome);
    outcome
}

#[test]
fn nothing_leaks_from_a_stacks_whole_life() {
    let world = planted();
    search(&world, 0, "validate").says("literal");
    search(&world, 0, "iam-policy");
    for format in ["table", "json", "markdown"] {
        search(&world, 0, &format!("plan --out first.plan --output {format}"));
    }
    search(&world, 0, "apply --yes --plan first.plan");
    assert!(world.cloud.requests("CreateResource").iter().any(|it| it.to_string().contains("first-canary")));
    for words in ["outputs", "state list", "state show Worker", "state show Copy", "plan --offline", "discover"] {
        for format in ["table", "json"] {
            search(&world, 0, &format!("{words} --output {format}"));
        }
    }
    search(&world, 1, "outputs --name Token");
    world.cloud.secret("login", r#"{"password": "second-canary"}"#);
    search(&world, 0, "plan --out second.plan").says("secret changed");
    search(&world, 0, "watch --yes --rounds 1 --output json");
    search(&world, 0, "state rm Worker Copy Db --yes");
    search(&world, 0, "adopt --all --yes");
    search(&world, 0, "destroy --yes");
}

#[test]
fn a_secret_that_was_changed_outside_is_masked_too() {
    let world = planted();
    search(&world, 0, "apply --yes");
    world.cloud.edit(FUNCTION, "/Environment/Variables/INSIDE", json!("console-canary"));
    for format in ["table", "json", "markdown"] {
        search(&world, 2, &format!("drift --output {format}")).says("INSIDE");
        search(&world, 0, &format!("plan --out next.plan --output {format}"));
    }
    inspect(&world, &world.run(&loudly("drift --accept --yes")));
    assert_eq!(world.read(SPEC_FILE), PLANTED);
    search(&world, 0, "drift --revert --yes");
    assert_eq!(world.cloud.model(FUNCTION)["Environment"]["Variables"]["INSIDE"], "db://admin:first-canary@host");
}

#[test]
fn a_secret_that_leaves_the_spec_is_not_shown_on_its_way_out() {
    let world = planted();
    search(&world, 0, "apply --yes");
    world.edit("          VARIABLE: '{{resolve:env:KEY}}'\n", "");
    world.edit("'{{resolve:file:key.txt}}'", "plain");
    search(&world, 0, "plan --out next.plan --output json");
    search(&world, 0, "apply --yes").says("VARIABLE");
}

#[test]
fn a_secret_echoed_by_a_service_is_masked_in_errors_and_in_the_journal() {
    let world = planted();
    let echo = format!("Bad values: first-canary, literal-canary, file-canary and {}", BASE64_STANDARD.encode(TOKEN));
    world.cloud.fault(json!({
        "effect": "fail", "operation": "CreateResource", "type": FUNCTION, "message": echo, "code": "InvalidRequest", "remnant": true,
    }));
    search(&world, 1, "apply --yes").says("Bad values");
    world.cloud.refuse("UpdateResource", "InvalidRequestException", &echo);
    search(&world, 1, "apply --yes --output json").says("Bad values");
    search(&world, 1, "watch --yes --rounds 1").says("Bad values");
    world.cloud.mend();
    world.cloud.refuse("GetResource", "InvalidRequestException", &echo);
    search(&world, 1, "plan --output markdown").says("Bad values");
}

#[test]
fn the_journal_of_a_killed_run_holds_no_secret() {
    let world = planted();
    let killed = world.stall(&loudly("apply --yes"), json!({"operation": "CreateResource", "type": FUNCTION})).kill();
    assert!(world.read(".cloudrec/cloudrec/journal").contains("Worker"));
    inspect(&world, &killed);
    search(&world, 0, "plan");
    search(&world, 0, "apply --yes");
}

#[test]
fn a_literal_password_is_hidden_in_the_snippet_of_another_mistake() {
    let world = planted();
    for (old, new) in [("Engine: mysql", "Engin: mysql"), ("DBInstance\n", "DBInstanc\n"), ("shop,", "[shop,")] {
        world.write(SPEC_FILE, PLANTED.replace(old, new));
        search(&world, 1, "validate").says("cloudrec.yaml:");
        search(&world, 1, "plan --output json");
    }
}

#[test]
fn a_bad_no_echo_value_is_not_repeated_in_the_complaint() {
    let world = planted();
    world.edit("NoEcho: true", "NoEcho: true, MaxLength: 4");
    search(&world, 1, "plan").says("Token");
}

#[test]
fn the_sandboxs_own_files_do_not_show_secrets_to_a_search() {
    let mut world = planted();
    world.edit("secretsmanager:login:SecretString:password", "env:KEY");
    world.edit("ssm-secure:/key", "env:KEY");
    world.sign_out_of_aws();
    search(&world, 0, "apply --yes --sandbox");
}

#[test]
fn adopt_does_not_write_a_password_variable() {
    let world = World::new(LOGS);
    let (role, environment) =
        ("arn:aws:iam::123456789012:role/worker", json!({"Variables": {"DB_PASSWORD": "live-canary"}}));
    world.cloud.put(FUNCTION, json!({"FunctionName": "worker", "Role": role, "Environment": environment}));
    inspect(&world, &world.ok("adopt Worker worker --type AWS::Lambda::Function --yes -vv"));
    expect_clean("the spec", &world.read(SPEC_FILE));
}

#[test]
fn adopt_does_not_write_a_secret_that_a_read_returns() {
    let world = World::new(LOGS);
    let client = json!({"UserPoolId": "us-east-1_abc", "ClientId": "web", "ClientSecret": "generated-canary"});
    world.cloud.put("AWS::Cognito::UserPoolClient", client);
    inspect(&world, &world.ok("adopt Client us-east-1_abc|web --type AWS::Cognito::UserPoolClient --yes -vv"));
    expect_clean("the spec", &world.read(SPEC_FILE));
}

#[test]
fn commands_that_send_no_secret_mask_an_echoed_one_all_the_same() {
    let world = planted();
    search(&world, 0, "apply --yes");
    let echo = "Bad values: first-canary, literal-canary and file-canary";
    world.cloud.fail("DeleteResource", DATABASE, echo);
    search(&world, 1, "destroy --yes --target Db").says("Bad values");
    world.cloud.refuse("GetResource", "InvalidRequestException", echo);
    search(&world, 1, "drift").says("Bad values");
}

#[track_caller]
fn expect_clean_files(world: &World) {
    world.files().iter().for_each(|(file, content)| expect_clean(&file.display().to_string(), content));
}

const DATABASE_WITH: &str =
    "Resources:\n  Db: {Type: AWS::RDS::DBInstance, Properties: {Engine: mysql, MasterUserPassword: PASSWORD}}\n";

#[test]
fn a_parameter_that_is_given_as_a_password_is_not_stored_and_never_falls_back_to_its_default() {
    let parameters = "Parameters: {Pw: {Type: String, Default: changeme123}}\n";
    let world = World::new(&(DATABASE_WITH.replace("PASSWORD", "!Ref Pw") + parameters));
    world.ok("apply --yes --parameter Pw=plain-canary").says("NoEcho: true").never_says("canary");
    expect_clean_files(&world);
    world.exits(1, "apply --yes").says("--parameter Pw=");
    assert_eq!(world.cloud.passwords(), json!(["plain-canary"]));
    world.ok("destroy --yes");
}

#[test]
fn a_plain_parameter_that_the_spec_sets_from_a_secret_is_read_as_one() {
    let mut world = World::new(
        "Resources:
  Copy: {Type: AWS::SSM::Parameter, Properties: {Name: copy, Type: String, Value: '{{resolve:env:KEY}}'}}
  Jobs: {Type: AWS::SQS::Queue, Properties: {Tags: [{Key: key, Value: '{{resolve:ssm:copy}}'}]}}
Outputs: {Key: {Value: '{{resolve:ssm:copy}}'}}\n",
    );
    for key in ["first-canary", "second-canary"] {
        world.set("KEY", key);
        world.ok("apply --yes").never_says("canary");
        assert_eq!(world.cloud.model(QUEUE)["Tags"][0]["Value"], key);
        world.expect_settled();
        expect_clean_files(&world);
    }
}

#[test]
fn a_killed_creates_failure_is_masked_after_its_entry_has_left_the_spec() {
    let mut world = World::new(&DATABASE_WITH.replace("PASSWORD", "'{{resolve:env:KEY}}'"));
    world.set("KEY", "echoed-canary");
    world.cloud.fail("CreateResource", DATABASE, "echoed-canary is too weak");
    world.kill_apply_at("GetResourceRequestStatus", "");
    world.write(SPEC_FILE, LOGS);
    world.ok("apply --yes").says("(secret) is too weak");
}

#[test]
fn a_no_echo_value_that_was_copied_outside_is_masked_without_the_parameter() {
    let world = World::new(
        "Parameters: {Token: {Type: String, NoEcho: true}}
Resources:
  Worker:
    Type: AWS::Lambda::Function
    Properties: {Role: 'arn:aws:iam::123456789012:role/r', Code: {ImageUri: i}, Environment: {Variables: {B: !Ref Token}}}\n",
    );
    world.ok(&format!("apply --yes --parameter Token={TOKEN}"));
    world.cloud.edit(FUNCTION, "/Environment/Variables", json!({"A": TOKEN, "B": TOKEN}));
    world.exits(2, "drift").never_says("canary");
}

#[test]
fn an_adopted_entry_has_none_of_the_stacks_secrets_and_no_credential() {
    let mut world = World::new(&DATABASE_WITH.replace("PASSWORD", "'{{resolve:env:KEY}}'"));
    world.set("KEY", "known-canary");
    world.prepare();
    let variables =
        json!({"ARGS": "-p known-canary", "CLIENT_SECRET": "a-canary", "GITHUB_TOKEN": "b-canary", "MODE": "fast"});
    let role = "arn:aws:iam::123456789012:role/r";
    let model = json!({"FunctionName": "old", "Role": role, "Environment": {"Variables": variables}});
    world.cloud.put(FUNCTION, model);
    world.ok(&format!("adopt Old old --type {FUNCTION} --yes")).says("fast").never_says("canary");
    expect_clean_files(&world);
}

#[test]
fn a_secret_is_refused_in_a_name_that_the_identifier_is_built_from() {
    for (kind, property) in [
        ("SQS::Queue", "QueueName"),
        ("Events::Rule", "Name"),
        ("SecretsManager::Secret", "Name"),
        ("ECS::TaskDefinition", "Family"),
    ] {
        let spec =
            format!("Resources:\n  It: {{Type: AWS::{kind}, Properties: {{{property}: '{{{{resolve:env:KEY}}}}'}}}}\n");
        World::new(&spec).exits(1, "validate").says("cannot come from a secret");
    }
}

#[test]
fn an_unquoted_password_in_braces_is_not_shown_in_its_error() {
    World::new(&DATABASE_WITH.replace("PASSWORD", "{braced-canary}")).exits(1, "validate").never_says("canary");
}

#[test]
fn a_name_from_a_parameter_that_turns_out_to_be_secret_is_not_sent() {
    let world =
        World::new("Resources:\n  Jobs: {Type: AWS::SQS::Queue, Properties: {QueueName: '{{resolve:ssm:/name}}'}}\n");
    world.cloud.parameter("/name", "SecureString", "secure-canary");
    world.exits(1, "apply --yes").says("cannot come from a secret").never_says("canary");
    world.cloud.expect_writes("");
}
