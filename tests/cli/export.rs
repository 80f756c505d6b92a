//! The way back to CloudFormation.

use serde_json::{Value as Json, json};

use crate::harness::*;

const SHOP: &str = r#"
Metadata: {cloudrec: {DefaultTags: {team: shop}}}
Parameters:
  Stage: {Type: String, Default: dev}
  Token: {Type: String, NoEcho: true}
Conditions:
  IsDev: !Equals [!Ref Stage, dev]
Resources:
  Scratch: {Type: AWS::SNS::Topic, Condition: IsDev}
  order-queue:
    Type: AWS::SQS::Queue
    Metadata: {cloudrec: {Protect: true}}
    Properties:
      QueueName: !Sub orders-${Stage}
  Network:
    Type: AWS::CloudFormation::Stack
    Properties: {TemplateURL: network.yaml}
  Login:
    Type: AWS::SecretsManager::Secret
    Properties: {Name: login, SecretString: literal-canary}
  Worker:
    Type: AWS::Lambda::Function
    DependsOn: Network
    Properties:
      Role: arn:aws:iam::123456789012:role/worker
      Runtime: python3.13
      Handler: index.main
      Code: {ZipFile: "def main(event, context):\n  pass\n"}
      Environment:
        Variables:
          QUEUE: !Ref order-queue
          SCRIPT: {Fn::Base64: !Sub "poll ${order-queue.Arn} ${!HOME}\n"}
          SERVICE: !Select [2, !Split [":", !GetAtt order-queue.Arn]]
          LOGIN: !Sub "{{resolve:secretsmanager:${Login}}}"
          URL: !Sub "db://${Token}:{{resolve:env:DB_PASSWORD}}@host"
          SECURE: "{{resolve:ssm-secure:/app/key}}"
Outputs:
  Queue: {Value: !Ref order-queue}
"#;

fn exported_shop() -> World {
    let mut world = World::new(SHOP);
    world.write("network.yaml", NETWORK);
    world.set("DB_PASSWORD", "variable-canary");
    world.cloud.parameter("/app/key", "SecureString", "secure-canary");
    world.ok("apply --yes --parameter Stage=prod --parameter Token=token-canary");
    world.unset(&["DB_PASSWORD"]);
    world.cloud.forget_calls();
    let steps = ["cloudrec plan --detailed-exitcode", "--change-set-type IMPORT", "cloudrec state rm order-queue"];
    world.ok("export cloudformation --to back").says_in_order(&steps).never_says("warning");
    world.cloud.expect_no_request();
    world
}

fn listed(world: &World) -> Vec<Json> {
    serde_json::from_str(&world.read("back/resources-to-import.json")).unwrap()
}

#[test]
fn the_template_is_flat_and_keeps_references_and_no_secret() {
    let world = exported_shop();
    let template = world.read("back/template.yaml");
    for part in [
        "QueueName: orders-prod",
        "Key: team",
        "QUEUE: !Ref OrderQueue",
        "VpcId: !Ref NetworkVpc",
        "poll ${OrderQueue.Arn} ${!HOME}",
        "SERVICE: sqs",
        "{{resolve:secretsmanager:${Login}}}",
        "db://${Token}:${DbPassword}@host",
        "SECURE: !Ref AppKey",
        "SecretString: !Ref LoginSecretString",
        "DependsOn:\n      - NetworkSubnet\n    DeletionPolicy: Retain",
    ] {
        assert!(template.contains(part), "no {part} in\n{template}");
    }
    assert!(!["canary", "Scratch", "cloudrec", "Outputs"].iter().any(|word| template.contains(word)), "{template}");
    let queue = json!({"QueueUrl": world.cloud.identifier(QUEUE)});
    assert_eq!(
        listed(&world)[0],
        json!({"ResourceType": QUEUE, "LogicalResourceId": "OrderQueue", "ResourceIdentifier": queue})
    );
    assert_eq!(listed(&world).len(), 5);
}

#[test]
#[ignore = "needs cfn-lint: set CLOUDREC_TEST_CFN_LINT to its path, as .ci/run does"]
fn cfn_lint_accepts_the_template() {
    let (world, cfn_lint) = (exported_shop(), std::env::var_os("CLOUDREC_TEST_CFN_LINT").expect("it names cfn-lint"));
    // W1011 prefers a dynamic reference to a NoEcho parameter, which a local secret cannot be.
    let linted = world.program(cfn_lint).args(["back/template.yaml", "--ignore-checks", "W1011"]).output().unwrap();
    assert!(linted.status.success(), "{}", String::from_utf8_lossy(&linted.stdout));
}

#[test]
fn what_cannot_be_imported_is_listed_and_the_rest_is_written() {
    let world = World::applied(
        "
Resources:
  Jobs: {Type: AWS::SQS::Queue}
  Access:
    Type: AWS::SQS::QueuePolicy
    Properties: {Queues: [!Ref Jobs], PolicyDocument: {Statement: []}}
  Note:
    Type: AWS::SSM::Parameter
    Properties: {Name: note, Type: String, Value: '{{!resolve:ssm:literal}}'}
  Logs:
    Type: AWS::Logs::LogGroup
    Properties: {LogGroupName: !Ref Note, RetentionInDays: 7}
",
    );
    world.append("  Later: {Type: AWS::SNS::Topic}\n");
    world.edit("RetentionInDays: 7", "RetentionInDays: 14");
    let reasons = [
        "Logs has changes that are not applied",
        "cannot import this type: Access",
        "reference: Note",
        "created: Later",
    ];
    world.exits(1, "export cloudformation --to back").says_in_order(&reasons).says("cloudrec state rm Jobs Logs\n");
    assert!(world.read("back/template.yaml").contains("LogGroupName: note\n"));
    assert_eq!(world.json(1, "export cloudformation --to again").json()["left_out"][0]["name"], "Access");
}

#[test]
fn no_file_is_replaced_and_none_is_left_alone() {
    let world = World::new(LOGS);
    world.exits(1, "export cloudformation --to back").says("tracks nothing");
    world.prepare();
    world.write("back/resources-to-import.json", "mine");
    let before = world.files();
    world.exits(1, "export cloudformation --to back").says("resources-to-import.json");
    assert_eq!(world.files(), before);
}

#[test]
fn a_stack_beyond_one_import_is_cut_at_the_limit() {
    let entries = (0..201).map(|number| format!("  Topic{number}: {{Type: AWS::SNS::Topic}}\n"));
    let world = World::applied(&format!("Resources:\n{}", entries.collect::<String>()));
    world.exits(1, "export cloudformation --to back").says("at most 200 resources: Topic200");
    assert_eq!(listed(&world).len(), 200);
}

#[test]
fn a_stack_of_a_project_is_exported_with_the_outputs_that_it_took() {
    let world = World::empty();
    let stacks = "{network: {Spec: network.yaml}, app: {Spec: app.yaml, Parameters: {Vpc: !Output network.Id}}}";
    world.write("cloudrec-project.yaml", format!("Environments: {{dev: {{Region: us-east-1}}}}\nStacks: {stacks}\n"));
    world.write("network.yaml", format!("{NETWORK}Outputs:\n  Id: {{Value: !Ref Vpc}}\n"));
    let subnet = "{Type: 'AWS::EC2::Subnet', Properties: {VpcId: !Ref Vpc, CidrBlock: 10.0.2.0/24}}";
    world.write("app.yaml", format!("Parameters:\n  Vpc: {{Type: String}}\nResources:\n  Web: {subnet}\n"));
    world.ok("apply --env dev --yes");
    world.ok("export cloudformation --env dev --stack app --to back");
    assert!(world.read("back/template.yaml").contains(&format!("VpcId: {}", world.cloud.identifier(VPC))));
    assert_eq!(listed(&world)[0]["LogicalResourceId"], "Web");
}
