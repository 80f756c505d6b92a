//! `import terraform`, from state that OpenTofu wrote and from state that is made up for one case.

use serde_json::{Value as Json, json};

use crate::harness::*;

const IMPORT: &str = "import terraform terraform.tfstate --yes";
const HERE: &str = "us-east-1:123456789012";

fn resource(type_name: &str, name: &str, instances: Json) -> Json {
    let provider = "provider[\"registry.terraform.io/hashicorp/aws\"]";
    json!({"mode": "managed", "type": type_name, "name": name, "provider": provider, "instances": instances})
}

fn one(type_name: &str, name: &str, attributes: Json) -> Json {
    resource(type_name, name, json!([{"attributes": attributes}]))
}

fn write_state(world: &World, resources: &[Json]) {
    world.write("terraform.tfstate", json!({"version": 4, "outputs": {}, "resources": resources}).to_string());
}

fn log_group(world: &World, name: &str) -> Json {
    world.cloud.put(LOG_GROUP, json!({"LogGroupName": name}));
    json!({"id": name, "arn": format!("arn:aws:logs:{HERE}:log-group:{name}")})
}

/// Puts into the sandbox what tests/terraform/main.tf made in moto.
fn mirror(world: &World, state: &Json) {
    let all = |type_name: &str| -> Vec<Json> {
        let resource = state["resources"].as_array().unwrap().iter().find(|it| it["type"] == type_name).unwrap();
        resource["instances"].as_array().unwrap().iter().map(|it| it["attributes"].clone()).collect()
    };
    let of = |type_name: &str, attribute: &str| text(&all(type_name)[0][attribute]);
    let document = |type_name: &str, name: &str| serde_json::from_str::<Json>(&of(type_name, name)).unwrap();
    let put = |type_name: &str, id: &str, model| world.cloud.put_as(&format!("AWS::{type_name}"), id, model);
    let [vpc, gateway, table, group, queue, policy] =
        ["vpc", "internet_gateway", "route_table", "security_group", "sqs_queue", "iam_policy"]
            .map(|kind| of(&format!("aws_{kind}"), "id"));
    put("EC2::VPC", &vpc, json!({"VpcId": vpc, "CidrBlock": "10.1.0.0/16"}));
    for it in all("aws_subnet") {
        put(
            "EC2::Subnet",
            &text(&it["id"]),
            json!({"SubnetId": it["id"], "VpcId": vpc, "CidrBlock": it["cidr_block"]}),
        );
    }
    put("EC2::InternetGateway", &gateway, json!({"InternetGatewayId": gateway}));
    put("EC2::VPCGatewayAttachment", &format!("IGW|{vpc}"), json!({"VpcId": vpc, "InternetGatewayId": gateway}));
    put("EC2::RouteTable", &table, json!({"RouteTableId": table, "VpcId": vpc}));
    let route = json!({"RouteTableId": table, "DestinationCidrBlock": "0.0.0.0/0", "GatewayId": gateway});
    put("EC2::Route", &format!("{table}|0.0.0.0/0"), route);
    put("EC2::EIP", &format!("{}|{}", of("aws_eip", "public_ip"), of("aws_eip", "id")), json!({}));
    let mut rule = json!({"IpProtocol": "tcp", "FromPort": 443, "ToPort": 443, "CidrIp": "0.0.0.0/0"});
    let model = json!({"Id": group, "GroupDescription": "web", "VpcId": vpc, "SecurityGroupIngress": [rule]});
    put("EC2::SecurityGroup", &group, model);
    rule["GroupId"] = group.into();
    put("EC2::SecurityGroupIngress", &of("aws_security_group_rule", "security_group_rule_id"), rule);

    let bucket = json!({"BucketName": "shop-assets", "VersioningConfiguration": {"Status": "Enabled"}});
    put("S3::Bucket", "shop-assets", bucket);
    let (trust, inline) = (document("aws_iam_role", "assume_role_policy"), document("aws_iam_role_policy", "policy"));
    let role = json!({"RoleName": "worker", "AssumeRolePolicyDocument": trust, "ManagedPolicyArns": [policy]});
    put("IAM::Role", "worker", role);
    put(
        "IAM::RolePolicy",
        "jobs|worker",
        json!({"PolicyName": "jobs", "RoleName": "worker", "PolicyDocument": inline}),
    );
    let managed = document("aws_iam_policy", "policy");
    let managed = json!({"ManagedPolicyName": "read-assets", "PolicyDocument": managed, "Roles": ["worker"]});
    put("IAM::ManagedPolicy", &policy, managed);
    let arn = of("aws_sqs_queue", "arn");
    put("SQS::Queue", &queue, json!({"QueueUrl": queue, "QueueName": "jobs", "Arn": arn, "VisibilityTimeout": 120}));
    put("SNS::Topic", &of("aws_sns_topic", "arn"), json!({"TopicName": "alerts"}));
    let rule = json!({"Name": "nightly", "ScheduleExpression": "rate(1 day)", "Targets": [{"Id": "jobs", "Arn": arn}]});
    put("Events::Rule", &of("aws_cloudwatch_event_rule", "arn"), rule);
    for name in ["/shop/0", "/shop/1"] {
        put("Logs::LogGroup", name, json!({"LogGroupName": name, "RetentionInDays": 14}));
    }
    put("ECS::Cluster", "shop", json!({"ClusterName": "shop"}));
    put("SSM::Parameter", "/shop/stage", json!({"Name": "/shop/stage", "Type": "String", "Value": "production"}));
    let database = json!({"DBInstanceIdentifier": "orders", "Engine": "mysql", "DBInstanceClass": "db.t3.micro"});
    put("RDS::DBInstance", "orders", database);
}

#[test]
fn state_that_opentofu_wrote_becomes_a_spec_that_plans_nothing() {
    let world = World::empty();
    let state = std::fs::read_to_string(checkout().join("tests/terraform/terraform.tfstate")).unwrap();
    world.write("terraform.tfstate", &state);
    mirror(&world, &serde_json::from_str(&state).unwrap());
    let password = "--parameter OrdersDBInstanceMasterUserPassword";
    world.ok(&format!("{IMPORT} -vv")).says("22 resources to import.").says(password).never_says("canary");

    let spec = world.read(SPEC_FILE);
    for line in [
        "  NetworkBluePrivateASubnet:",
        "  AppLogGroup1:",
        "VpcId: !Ref NetworkBlueVPC",
        "RouteTableId: !Ref NetworkBluePublicRouteTable",
        "RoleName: !Ref WorkerRole",
        "- !Ref ReadAssetsManagedPolicy",
        "Resource: !GetAtt JobsQueue.Arn",
        "Resource: !Sub \"${AssetsBucket.Arn}/*\"",
        "Value: production",
    ] {
        assert!(spec.contains(line), "no {line} in\n{spec}");
    }
    assert_eq!(spec.matches("FromPort").count(), 1, "the rule is declared twice:\n{spec}");
    assert!(!spec.contains("Roles:") && !spec.contains("vpc-"), "{spec}");
    let removed = world.read("cloudrec.removed.tf.txt");
    assert_eq!(removed.matches("destroy = false").count(), 22, "{removed}");
    assert!(removed.contains("from = module.network.aws_subnet.private\n"), "{removed}");
    assert_eq!(world.files().values().filter(|text| text.contains("canary")).count(), 1);

    world.ok(&format!("plan --detailed-exitcode {password}=canary-from-tofu"));
    world.cloud.expect_writes("");
    world.ok(&format!("apply --yes {password}=second-password"));
    world.cloud.expect_writes("Update DBInstance");
}

#[test]
fn what_cannot_be_taken_is_listed_and_stays_out_of_the_steps_for_letting_go() {
    let world = World::applied(LOGS);
    let [kept, replaced] = ["kept", "replaced"].map(|name| log_group(&world, name));
    let instances = json!([
        {"index_key": "kept", "attributes": kept},
        {"index_key": "kept", "deposed": "00000001", "attributes": replaced},
        {"index_key": "gone", "attributes": {"id": "gone"}},
        {"index_key": "far", "attributes": {"id": "kept", "arn": "arn:aws:logs:eu-west-1:123456789012:log-group:kept"}},
        {"index_key": "neighbour", "attributes": {"id": "app"}},
    ]);
    let mut data = one("aws_vpc", "shared", json!({"id": "vpc-1"}));
    data["mode"] = "data".into();
    let versioning = one("aws_s3_bucket_versioning", "alone", json!({"bucket": "theirs"}));
    let others = [one("cloudflare_record", "www", json!({})), one("aws_novelty", "new", json!({"id": "x"}))];
    write_state(
        &world,
        &[&[resource("aws_cloudwatch_log_group", "app", instances), data, versioning], &others[..]].concat(),
    );

    let said = world.exits(1, &format!("{IMPORT} -f new.yaml"));
    for reason in [
        "app[\"kept\"] (deposed): a replacement left it",
        "app[\"gone\"]: there is no AWS::Logs::LogGroup",
        "app[\"far\"]: it is in eu-west-1",
        "app[\"neighbour\"]: app is already managed by the stack cloudrec, as Logs",
        "alone: it is a part of AWS::S3::Bucket theirs",
        "cloudflare_record.www: it belongs to a provider other",
        "aws_novelty.new: cloudrec knows no Cloud Control type",
    ] {
        said.says(reason);
    }
    said.says("terraform state rm 'aws_cloudwatch_log_group.app[\"kept\"]'\n   If skipped:").never_says("shared");
    assert!(!world.path("new.removed.tf.txt").exists());
    world.ok("plan -f new.yaml --detailed-exitcode");
    world.cloud.expect_writes("");
}

#[test]
fn an_object_without_an_arn_is_where_the_others_of_its_provider_are() {
    let world = World::empty();
    world.cloud.put("AWS::IAM::RolePolicy", json!({"PolicyName": "jobs", "RoleName": "worker"}));
    let role = one("aws_iam_role", "worker", json!({"id": "worker", "arn": "arn:aws:iam::999999999999:role/worker"}));
    write_state(&world, &[role, one("aws_iam_role_policy", "jobs", json!({"name": "jobs", "role": "worker"}))]);
    world.exits(1, IMPORT).says("aws_iam_role_policy.jobs: it is in the account 999999999999").says("nothing can be");
}

#[test]
fn awscc_and_unlisted_types_are_matched_by_name_and_a_guess_is_checked_against_the_arn() {
    let world = World::empty();
    world.cloud.put(DATABASE, json!({"DBInstanceIdentifier": "orders", "Engine": "mysql"}));
    let destination = |name: &str, known_as: &str| {
        let model = json!({"DestinationName": name, "RoleArn": "r", "TargetArn": "t"});
        let arn = |name| format!("arn:aws:logs:{HERE}:destination:{name}");
        world.cloud.put("AWS::Logs::Destination", model);
        let edit = json!({"type": "AWS::Logs::Destination", "identifier": name, "path": "/Arn", "value": arn(name)});
        world.cloud.control("edit", edit);
        one("aws_cloudwatch_log_destination", name, json!({"id": name, "arn": arn(known_as)}))
    };
    let database =
        one("awscc_rds_db_instance", "main", json!({"id": "orders", "master_user_password": "canary-awscc"}));
    write_state(&world, &[database, destination("audit", "audit"), destination("other", "namesake")]);
    world.exits(1, IMPORT).says("AuditDestination").says("other exists, but it is not arn:").never_says("canary");
    world.ok("plan --detailed-exitcode --parameter MainDBInstanceMasterUserPassword=canary-awscc");
}

#[test]
fn a_sensitive_value_that_a_read_gives_back_becomes_a_parameter_however_short() {
    let world = World::empty();
    let variables = json!({"PIN": "91x7", "DSN": "host=db;key=canary-generated", "LEVEL": "info"});
    let role = "arn:aws:iam::123456789012:role/worker";
    world.cloud.put(FUNCTION, json!({"FunctionName": "f", "Role": role, "Environment": {"Variables": variables}}));
    let step = |value: Json| json!({"type": "index", "value": {"value": value}});
    let path = [json!({"value": "environment"}), step(json!(0)), json!({"value": "variables"}), step(json!("PIN"))];
    let attributes = json!({"function_name": "f", "environment": [{"variables": variables}]});
    let function =
        resource("aws_lambda_function", "f", json!([{"attributes": attributes, "sensitive_attributes": [path]}]));
    write_state(&world, &[function, one("random_password", "key", json!({"result": "canary-generated"}))]);
    world.exits(1, IMPORT).never_says("canary").never_says("91x7");
    let spec = world.read(SPEC_FILE);
    assert!(spec.contains("LEVEL: info") && spec.contains("PIN: !Ref FFunctionPin"), "{spec}");
    assert!(spec.contains("# Code cannot be read back"), "{spec}");
    assert_eq!(world.files().values().filter(|text| text.contains("canary") || text.contains("91x7")).count(), 1);
    world.ok(
        "plan --detailed-exitcode --parameter FFunctionPin=91x7 --parameter FFunctionDsn=host=db;key=canary-generated",
    );
}

#[test]
fn a_file_that_is_no_state_is_named_for_what_it_is_with_none_of_its_text() {
    let world = World::empty();
    for (content, cause) in [
        (&br#"{"version": 4, "resources": [{"password": "canary"#[..], "is truncated"),
        (br#"{"version": 4, "password": canary}"#, "is not valid JSON"),
        (br#"{"meta": {}, "encrypted_data": "canary", "encryption_version": "v0"}"#, "is encrypted"),
        (b"\x1f\x8b\x08canary\xff", "is not text"),
        (br#"{"version": 3, "modules": [{"password": "canary"}]}"#, "format 3, which is older"),
        (br#"{"version": 5, "resources": []}"#, "format 5, which is newer"),
        (br#"{"version": 3, "backend": {"secret_key": "canary"}}"#, "only says where the state is kept"),
        (br#"{"format_version": "1.0", "values": {}}"#, "terraform show -json"),
        (br#"{"version": 4, "resources": ["canary"]}"#, "is damaged: resources[0]"),
        (br#""canary""#, "is not Terraform's state"),
        (b"\n", "is empty"),
    ] {
        world.write("terraform.tfstate", content);
        world.exits(1, IMPORT).says(cause).says("terraform state pull").never_says("canary");
    }
    world.cloud.expect_no_request();
    assert_eq!(world.files().len(), 1);
}

#[test]
fn state_that_powershell_redirected_is_read() {
    let world = World::empty();
    write_state(&world, &[one("aws_cloudwatch_log_group", "app", log_group(&world, "app"))]);
    let units = format!("\u{feff}{}\r\n", world.read("terraform.tfstate"));
    world.write("terraform.tfstate", units.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    world.ok(IMPORT).says("AppLogGroup");
}

#[test]
fn the_values_in_a_document_that_is_sensitive_as_a_whole_become_parameters() {
    let world = World::empty();
    let container =
        json!({"Name": "web", "Image": "nginx", "Environment": [{"Value": "canary-inner", "Name": "SALT"}]});
    let arn =
        world.cloud.put("AWS::ECS::TaskDefinition", json!({"Family": "web", "ContainerDefinitions": [container]}));
    let attributes = json!({"arn": arn, "container_definitions": json!([container]).to_string()});
    let instance = json!({"attributes": attributes, "sensitive_attributes": [[{"value": "container_definitions"}]]});
    write_state(&world, &[resource("aws_ecs_task_definition", "web", json!([instance]))]);
    world.ok(IMPORT).never_says("canary");
    let spec = world.read(SPEC_FILE);
    assert!(spec.contains("Image: nginx") && spec.contains("- Name: SALT"), "{spec}");
    assert_eq!(world.files().values().filter(|text| text.contains("canary")).count(), 1);
    world.ok("plan --detailed-exitcode --parameter WebTaskDefinitionSalt=canary-inner");
}

#[test]
fn an_entry_that_the_spec_would_refuse_does_not_keep_the_others_out() {
    let world = World::empty();
    let url = world.cloud.put(QUEUE, json!({"QueueName": "jobs-canary-generated"}));
    world.cloud.put("AWS::SQS::QueueInlinePolicy", json!({"Queue": url, "PolicyDocument": {"Statement": []}}));
    let resources = [
        one("aws_sqs_queue", "jobs", json!({"id": url, "policy": "{}"})),
        one("aws_cloudwatch_log_group", "app", log_group(&world, "app")),
        one("random_password", "suffix", json!({"result": "canary-generated"})),
    ];
    write_state(&world, &resources);
    world.exits(1, IMPORT).says("cannot come from a secret").says("1 resource to import").never_says("canary");
    assert!(!world.read("cloudrec.removed.tf.txt").contains("aws_sqs_queue"));
    world.expect_settled();
}
