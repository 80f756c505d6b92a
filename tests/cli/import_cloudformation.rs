//! `import cloudformation`, against stacks that the sandbox serves.

use serde_json::{Value as Json, json};

use crate::harness::*;

const IMPORT: &str = "import cloudformation shop --yes";
const LET_GO: &str = "shop-let-go/template.yaml";
const NESTED_STACK: &str = "AWS::CloudFormation::Stack";

/// Places a stack, which is called `shop` unless it says otherwise, and returns its id.
fn deploy(world: &World, template: &str, mut stack: Json) -> String {
    stack["template"] = template.into();
    stack.as_object_mut().unwrap().entry("name").or_insert("shop".into());
    text(&world.cloud.control("stack", stack)["id"])
}

fn deployed(template: &str, stack: Json) -> World {
    let world = World::empty();
    deploy(&world, template, stack);
    world
}

fn made(type_name: &str, model: Json) -> Json {
    json!({"type": type_name, "model": model})
}

fn known_as(type_name: &str, physical_id: &str) -> Json {
    json!({"type": type_name, "physical_id": physical_id})
}

fn logs() -> Json {
    json!({"Logs": made(LOG_GROUP, json!({"LogGroupName": "app", "RetentionInDays": 7}))})
}

fn database() -> Json {
    made(DATABASE, json!({"DBInstanceIdentifier": "orders", "Engine": "mysql", "DBInstanceClass": "db.t4g.micro"}))
}

fn database_entry(password: &str) -> String {
    format!(
        "Resources:\n  Db:\n    Type: AWS::RDS::DBInstance\n    Properties:\n      Engine: mysql\n      \
         DBInstanceClass: db.t4g.micro\n      MasterUserPassword: {password}\n"
    )
}

#[track_caller]
fn expect_no_canary(world: &World) {
    for (file, content) in world.files() {
        assert!(!content.contains("canary"), "{} has a secret:\n{content}", file.display());
    }
}

#[test]
fn the_template_is_the_spec_and_keeps_the_name_and_parameters_of_its_stack() {
    let template = "\
# Ours.
Parameters:
  Stage: {Type: String, Default: dev}
Resources:
  Logs:  # first
    Type: AWS::Logs::LogGroup
    DeletionPolicy: Delete
    Properties:
      LogGroupName: !Sub /${AWS::StackName}/${Stage}
  Id:
    Type: AWS::SSM::Parameter
    Properties: {Type: String, Value: !Ref AWS::StackId}
";
    let world = World::empty();
    let resources = json!({
        "Logs": made(LOG_GROUP, json!({"LogGroupName": "/shop/prod"})),
        "Id": known_as("AWS::SSM::Parameter", "id"),
    });
    let id = deploy(&world, template, json!({"parameters": {"Stage": "prod"}, "resources": resources}));
    world.cloud.parameter("id", "String", &id);
    world.cloud.control("settings", json!({"page_size": 1}));
    world.ok(IMPORT).says("2 resources");
    assert_eq!(world.read(SPEC_FILE), template);
    assert_eq!(world.read(LET_GO).matches("Policy: Retain").count(), 4);
    world.expect_settled();
    world.cloud.expect_writes("");
}

#[test]
fn the_steps_that_let_go_are_whole_and_in_order() {
    let template = format!("Parameters:\n  Stage: {{Type: String}}\n{LOGS}");
    let stack = json!({
        "parameters": {"Stage": "prod"}, "resources": logs(), "termination_protection": true,
        "outputs": {"Name": "app"}, "exports": {"Name": "shop-logs"},
    });
    let mut world = deployed(&template, stack);
    deploy(&world, LOGS, json!({"name": "web", "imports": ["shop-logs"]}));
    world.set("COLUMNS", "60");
    world.ok(IMPORT).says_in_order(&[
        "create-change-set",
        "aws cloudformation update-stack --stack-name shop --region us-east-1 --template-body \
         file://shop-let-go/template.yaml --parameters ParameterKey=Stage,UsePreviousValue=true\n",
        "wait stack-update-complete",
        "destroys",
        "shop-logs",
        "--no-enable-termination-protection",
        "aws cloudformation delete-stack --stack-name shop --region us-east-1\n",
    ]);
}

#[test]
fn a_stack_that_is_busy_broken_nested_or_missing_is_refused_by_name() {
    let world = World::empty();
    world.exits(1, IMPORT).says("there is no stack shop");
    deploy(&world, LOGS, json!({"status": "UPDATE_ROLLBACK_FAILED", "resources": logs()}));
    world.exits(1, IMPORT).says("UPDATE_ROLLBACK_FAILED");
    deploy(&world, LOGS, json!({"name": "child", "status": "UPDATE_IN_PROGRESS", "resources": logs()}));
    let template = "Resources: {Child: {Type: 'AWS::CloudFormation::Stack', Properties: {TemplateURL: gone}}}";
    deploy(&world, template, json!({"resources": {"Child": known_as(NESTED_STACK, "child")}}));
    world.exits(1, IMPORT).says("child is in the middle of an operation (UPDATE_IN_PROGRESS)");
    world.exits(1, "import cloudformation child --yes").says("is a nested stack").says("stack/shop/");
    assert!(world.files().is_empty(), "{:?}", world.files());
}

#[test]
fn nested_stacks_get_local_copies_and_keep_their_names() {
    let child = "\
Parameters:
  Colour: {Type: String}
Resources:
  Logs:
    Type: AWS::Logs::LogGroup
    Properties:
      LogGroupName: !Sub ${AWS::StackName}/${Colour}
";
    let (world, mut template, mut resources) = (World::empty(), "Resources:\n".to_owned(), json!({}));
    for colour in ["Blue", "Green"] {
        let name = format!("shop-{colour}-1X2Y");
        let model = json!({"LogGroupName": format!("{name}/{colour}"), "Tags": [{"Key": "team", "Value": "web"}]});
        let own = json!({"Logs": made(LOG_GROUP, model)});
        deploy(&world, child, json!({"name": name, "parameters": {"Colour": colour}, "resources": own}));
        resources[colour] = known_as(NESTED_STACK, &name);
        template += &format!(
            "  {colour}:\n    Type: {NESTED_STACK}\n    DeletionPolicy: Retain\n    Properties:\n      \
             TemplateURL: !Sub https://gone.s3.${{AWS::URLSuffix}}/child.yaml\n      Parameters: {{Colour: {colour}}}\n"
        );
    }
    deploy(&world, &template, json!({"tags": {"team": "web"}, "resources": resources}));
    world.ok(IMPORT).says_in_order(&["Blue.Logs", "Green.Logs", "cloudformation package", "update-stack"]);
    assert_eq!(world.read(SPEC_FILE).matches("TemplateURL: shop-nested/Green.yaml").count(), 2);
    assert_eq!(world.read("shop-nested/Green.yaml"), child);
    assert!(!world.read(LET_GO).contains("Retain") && world.read("shop-let-go/nested/Green.yaml").contains("Retain"));
    world.expect_settled();
}

#[test]
fn a_no_echo_value_must_be_given_and_its_default_is_dropped() {
    let header = "Parameters:\n  Password: {Type: String, NoEcho: true, Default: canary-default-1}\n";
    let stack = json!({"parameters": {"Password": "canary-first-1"}, "resources": {"Db": database()}});
    let world = deployed(&format!("{header}{}", database_entry("!Ref Password")), stack);
    world.exits(1, IMPORT).says("--parameter Password=VALUE");
    world.ok(&format!("{IMPORT} --parameter Password=canary-first-1")).never_says("canary");
    expect_no_canary(&world);
    world.ok("plan --detailed-exitcode --parameter Password=canary-first-1");
    assert_eq!(world.json(0, "plan --parameter Password=canary-second-2").paths("Db"), ["/MasterUserPassword"]);
}

#[test]
fn a_password_in_a_plain_parameter_is_not_remembered() {
    let template = format!("Parameters:\n  Word: {{Type: String}}\n{}", database_entry("!Ref Word"));
    let world = deployed(&template, json!({"parameters": {"Word": "canary-first-1"}, "resources": {"Db": database()}}));
    world.ok(IMPORT).says("now NoEcho parameters: Word.").never_says("canary");
    expect_no_canary(&world);
    world.ok("plan --detailed-exitcode --parameter Word=canary-first-1");
}

#[test]
fn a_literal_secret_reaches_no_file_however_it_is_written() {
    let stage = "Parameters:\n  Stage: {Type: String}\n";
    let mapping = "Mappings:\n  Env: {prod: {Pw: canary-prod-1}, dev: {Pw: canary-dev-1}}\n";
    let cases = [
        (stage.to_owned(), "canary-prod-1  # was canary-prod-1", "DbMasterUserPassword=canary-prod-1"),
        (stage.to_owned(), "!Sub ${Stage}-canary-1", "DbMasterUserPassword=-canary-1"),
        (stage.to_owned(), "!Join ['-', [!Ref Stage, canary-1]]", "DbMasterUserPassword=canary-1"),
        (format!("{stage}{mapping}"), "!FindInMap [Env, !Ref Stage, Pw]", "EnvPw=canary-prod-1"),
    ];
    for (header, password, parameter) in cases {
        let stack = json!({"parameters": {"Stage": "prod"}, "resources": {"Db": database()}});
        let world = deployed(&(header + &database_entry(password)), stack);
        let name = parameter.split('=').next().unwrap();
        world.ok(IMPORT).never_says("canary").says(&format!("ParameterValue=${{{name}:?}}"));
        expect_no_canary(&world);
        world.ok(&format!("plan --detailed-exitcode --parameter {parameter}"));
    }
}

#[test]
fn a_secret_in_or_for_a_nested_template_becomes_a_parameter_of_the_root() {
    let hidden = "Parameters:\n  Word: {Type: String, NoEcho: true}\n";
    let cases = [
        (database_entry("canary-child-1"), "", "DataDbMasterUserPassword"),
        (format!("{hidden}{}", database_entry("!Ref Word")), ", Parameters: {Word: canary-child-1}", "DataWord"),
    ];
    for (child, passed, parameter) in cases {
        let world = World::empty();
        deploy(&world, &child, json!({"name": "data", "resources": {"Db": database()}}));
        let template =
            format!("Resources:\n  Data:\n    Type: {NESTED_STACK}\n    Properties: {{TemplateURL: gone{passed}}}\n");
        deploy(&world, &template, json!({"resources": {"Data": known_as(NESTED_STACK, "data")}}));
        world.ok(IMPORT).never_says("canary");
        expect_no_canary(&world);
        world.ok(&format!("plan --detailed-exitcode --parameter {parameter}=canary-child-1"));
    }
}

#[test]
fn what_cannot_be_taken_is_commented_out_and_what_referred_to_it_is_written_out() {
    let template = "\
Resources:
  Ready:
    Type: AWS::CloudFormation::WaitConditionHandle
  Days:
    Type: Custom::Days
    Properties: {ServiceToken: 'arn:aws:lambda:us-east-1:123456789012:function:days', Password: canary-custom-1}
  Logs:
    Type: AWS::Logs::LogGroup
    DependsOn: [Ready]
    Properties:
      LogGroupName: !Sub /${Days}/app
      RetentionInDays: !GetAtt Days.Count
  Db:
    Type: AWS::RDS::DBInstance
    Properties: {Engine: mysql, DBInstanceClass: db.t4g.micro, MasterUserPassword: !GetAtt Days.Word}
Outputs:
  Count: {Value: !GetAtt Days.Count}
";
    let resources = json!({
        "Ready": known_as("AWS::CloudFormation::WaitConditionHandle", "handle"),
        "Days": known_as("Custom::Days", "days-1"),
        "Logs": made(LOG_GROUP, json!({"LogGroupName": "/days-1/app", "RetentionInDays": 30})),
        "Db": database(),
    });
    let world = deployed(template, json!({"resources": resources, "outputs": {"Count": "30"}}));
    world.exits(1, IMPORT).says("a wait condition").says("custom resource").says("Db: it needs a value of Days");
    let spec = world.read(SPEC_FILE);
    for part in ["  # Ready:\n", "  # Db:\n", "/days-1/app", "RetentionInDays: 30", "{Value: \"30\"}"] {
        assert!(spec.contains(part), "no {part} in\n{spec}");
    }
    assert_eq!(world.read(LET_GO).matches("DeletionPolicy: Retain").count(), 4);
    expect_no_canary(&world);
    world.ok("plan --detailed-exitcode");
}

#[test]
fn text_that_came_back_as_question_marks_is_restored_or_pointed_out() {
    let template = "\
Description: 🚀 Shop
Parameters:
  Team: {Type: String}
Resources:
  News:
    Type: AWS::SNS::Topic
    Properties:
      DisplayName: !Sub Café ${Team}
      Tags: [{Key: stage, Value: 本番}, {Key: city, Value: 東京}, {Key: lost, Value: Größe}]
";
    let tags = json!([{"Key": "city", "Value": "東京"}, {"Key": "stage", "Value": "本番"}]);
    let resources = json!({"News": made(TOPIC, json!({"DisplayName": "Café Zürich", "Tags": tags}))});
    let world = deployed(template, json!({"parameters": {"Team": "Zürich"}, "resources": resources}));
    world.ok(IMPORT).says("no read confirms the ? in: News /Tags/2/Value.");
    for file in [SPEC_FILE, LET_GO] {
        assert!(
            world.read(file).contains("Café ${Team}\n      Tags: [{Key: stage, Value: 本番}, {Key: city, Value: 東京}")
        );
    }
    world.edit(", {Key: lost, Value: Gr??e}", "");
    world.expect_settled();
}

#[test]
fn a_physical_id_is_completed_from_the_template_or_by_a_listing() {
    let template = "\
Resources:
  Logs: {Type: 'AWS::Logs::LogGroup'}
  Stream: {Type: 'AWS::Logs::LogStream', Properties: {LogGroupName: !Ref Logs}}
  Address: {Type: 'AWS::EC2::EIP'}
  Role:
    Type: AWS::IAM::Role
    Properties: {AssumeRolePolicyDocument: {Statement: []}}
  Access:
    Type: AWS::IAM::Policy
    Properties: {PolicyName: read, Roles: [!Ref Role], PolicyDocument: {Statement: []}}
";
    let world = World::empty();
    let addresses = ["192.0.2.1", "192.0.2.10"].map(|ip| world.cloud.put("AWS::EC2::EIP", json!({"PublicIp": ip})));
    world.cloud.put(ROLE, json!({"RoleName": "web", "AssumeRolePolicyDocument": {"Statement": []}}));
    world.cloud.put(
        "AWS::IAM::RolePolicy",
        json!({"RoleName": "web", "PolicyName": "read", "PolicyDocument": {"Statement": []}}),
    );
    let model = json!({"LogGroupName": "app", "LogStreamName": "web"});
    let resources = json!({
        "Logs": made(LOG_GROUP, json!({"LogGroupName": "app"})),
        "Stream": {"type": "AWS::Logs::LogStream", "physical_id": "web", "model": model},
        "Address": known_as("AWS::EC2::EIP", "192.0.2.1"),
        "Role": known_as(ROLE, "web"),
        "Access": known_as("AWS::IAM::Policy", "shop-Acces-1X2Y"),
    });
    deploy(&world, template, json!({"resources": resources}));
    world.ok(IMPORT);
    let identifiers = ["Stream", "Address", "Access"].map(|name| text(&world.tracked().resource(name)["identifier"]));
    assert_eq!(identifiers, ["app|web", addresses[0].as_str(), "read|role/web"]);
    world.expect_settled();
}
