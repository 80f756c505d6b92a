//! What handlers fill in, refuse and keep.

use super::*;

const INSTANCE: &str = "AWS::RDS::DBInstance";
const FUNCTION: &str = "AWS::Lambda::Function";
const VPC: &str = "AWS::EC2::VPC";
const SUBNET: &str = "AWS::EC2::Subnet";

/// An update that leaves any of `filled` in the model is refused. One that removes them passes, and they come back.
async fn assert_filled_then_refused(bench: &Bench, type_name: &str, model: Json, filled: &[&str], words: &str) -> Json {
    let id = bench.create(type_name, model).await.unwrap();
    let before = bench.read(type_name, &id).await.unwrap();
    for left in filled {
        let patch = filled.iter().filter(|path| *path != left).map(|path| remove(path)).collect();
        assert_says(bench.update(type_name, &id, patch).await, words);
    }
    bench.update(type_name, &id, filled.iter().map(|path| remove(path)).collect()).await.unwrap();
    assert_eq!(bench.read(type_name, &id).await.unwrap(), before);
    before
}

fn gp3(engine: &str, size: u32) -> Json {
    json!({"Engine": engine, "StorageType": "gp3", "AllocatedStorage": size.to_string()})
}

#[tokio::test]
async fn small_gp3_storage_refuses_its_own_baseline() {
    let bench = Bench::new();
    for (engine, size, words) in [("postgres", 399, "less than 400"), ("oracle-ee", 199, "less than 200")] {
        let live = assert_filled_then_refused(&bench, INSTANCE, gp3(engine, size), &["/Iops"], words).await;
        assert_eq!((&live["Iops"], &live["StorageThroughput"]), (&json!(3000), &json!(125)));
        let faster = json!([remove("/Iops"), add("/StorageThroughput", 250)]);
        assert_says(bench.update(INSTANCE, live["DBInstanceIdentifier"].as_str().unwrap(), faster).await, words);
    }
}

#[tokio::test]
async fn large_gp3_storage_needs_its_iops() {
    let bench = Bench::new();
    for (engine, size) in [("postgres", 400), ("oracle-ee", 200)] {
        let id = bench.create(INSTANCE, gp3(engine, size)).await.unwrap();
        assert_eq!(bench.read(INSTANCE, &id).await.unwrap()["Iops"], 12000);
        assert_says(bench.update(INSTANCE, &id, json!([remove("/Iops")])).await, "must specify both");
        bench.update(INSTANCE, &id, json!([add("/MasterUserPassword", "long-enough")])).await.unwrap();
    }
}

#[tokio::test]
async fn aurora_refuses_its_allocated_storage() {
    let (bench, model) = (Bench::new(), json!({"Engine": "aurora-mysql"}));
    assert_filled_then_refused(&bench, "AWS::RDS::DBCluster", model, &["/AllocatedStorage"], "isn't supported").await;
}

#[tokio::test]
async fn a_group_reads_both_keys_of_its_launch_template_and_takes_one() {
    let (bench, group) = (Bench::new(), "AWS::AutoScaling::AutoScalingGroup");
    let template = json!({"LaunchTemplateName": "app", "LaunchTemplateData": {}});
    let id = bench.create("AWS::EC2::LaunchTemplate", template).await.unwrap();
    let both = json!({"LaunchTemplateId": id, "LaunchTemplateName": "app", "Version": "1"});
    for (given, filled) in [("LaunchTemplateId", "LaunchTemplateName"), ("LaunchTemplateName", "LaunchTemplateId")] {
        let model = json!({"MinSize": "0", "MaxSize": "1", "LaunchTemplate": {given: both[given], "Version": "1"}});
        let filled = format!("/LaunchTemplate/{filled}");
        let live = assert_filled_then_refused(&bench, group, model, &[&filled], "--launch-template-id").await;
        assert_eq!(live["LaunchTemplate"], both);
    }
}

#[tokio::test]
async fn the_default_certificate_refuses_its_ssl_support_method() {
    let behavior = json!({"TargetOriginId": "o", "ViewerProtocolPolicy": "allow-all"});
    let origins = json!([{"Id": "o", "DomainName": "example.com"}]);
    let model = json!({"DistributionConfig": {"Enabled": true, "DefaultCacheBehavior": behavior, "Origins": origins}});
    let filled = ["/DistributionConfig/ViewerCertificate/SslSupportMethod"];
    assert_filled_then_refused(&Bench::new(), "AWS::CloudFront::Distribution", model, &filled, "vice-versa").await;
}

#[tokio::test]
async fn a_stage_that_deploys_itself_refuses_its_deployment() {
    let (bench, model) = (Bench::new(), json!({"ApiId": "a", "StageName": "s", "AutoDeploy": true}));
    assert_filled_then_refused(&bench, "AWS::ApiGatewayV2::Stage", model, &["/DeploymentId"], "Deployment ID").await;
}

#[tokio::test]
async fn a_stream_mapping_refuses_its_empty_destination() {
    let model = json!({"FunctionName": "f", "EventSourceArn": "arn:aws:dynamodb:us-east-1:1:table/t/stream/1"});
    let (mapping, filled) = ("AWS::Lambda::EventSourceMapping", ["/DestinationConfig/OnFailure"]);
    assert_filled_then_refused(&Bench::new(), mapping, model, &filled, "Destination field is required").await;
}

#[tokio::test]
async fn glue_capacities_follow_the_workers_and_are_refused() {
    let (bench, job) = (Bench::new(), "AWS::Glue::Job");
    let model = json!({"Name": "j", "Role": "r", "Command": {}, "WorkerType": "G.2X", "NumberOfWorkers": 3});
    let filled = ["/MaxCapacity", "/AllocatedCapacity"];
    assert_eq!(assert_filled_then_refused(&bench, job, model, &filled, " Capacity if").await["MaxCapacity"], 6);
    bench.update(job, "j", json!([remove(filled[0]), remove(filled[1]), add("/NumberOfWorkers", 5)])).await.unwrap();
    assert_eq!(bench.model(job)["AllocatedCapacity"], 10);
}

#[tokio::test]
async fn a_detector_refuses_the_old_forms_of_its_features() {
    let model = json!({"Enable": true, "Features": [{"Name": "RUNTIME_MONITORING", "Status": "ENABLED"}]});
    let (detector, filled) = ("AWS::GuardDuty::Detector", ["/DataSources", "/Features/1"]);
    let live = assert_filled_then_refused(&Bench::new(), detector, model, &filled, "provided").await;
    assert_eq!(live["Features"][1]["Name"], "EKS_RUNTIME_MONITORING");
}

#[tokio::test]
async fn a_command_makes_any_type_fill_in_and_refuse() {
    let (bench, topic) = (Bench::new(), "AWS::SNS::Topic");
    let command = |path| json!({"do": "fill_and_refuse", "type": topic, "path": path, "value": "x", "message": "No."});
    assert_says(bench.sandbox.control(command("/Nothing")), "has no property");
    bench.control(command("/TracingConfig"));
    let live = assert_filled_then_refused(&bench, topic, json!({}), &["/TracingConfig"], "InvalidRequest: No.").await;
    assert_eq!(live["TracingConfig"], "x");
}

#[tokio::test]
async fn empty_code_keeps_what_runs_and_real_code_is_deployed() {
    let bench = Bench::new();
    let [ours, theirs] = ["ours", "theirs"].map(|key| json!({"S3Bucket": "b", "S3Key": key}));
    bench.create(FUNCTION, json!({"FunctionName": "f", "Role": "r", "Code": ours})).await.unwrap();
    bench.control(json!({"do": "edit", "type": FUNCTION, "identifier": "f", "path": "/Code", "value": theirs}));
    assert_eq!(bench.read(FUNCTION, "f").await.unwrap()["Code"], json!({}));
    bench.update(FUNCTION, "f", json!([add("/MemorySize", 256)])).await.unwrap();
    assert_eq!(bench.model(FUNCTION)["Code"], theirs);
    bench.update(FUNCTION, "f", json!([add("/Code", ours.clone())])).await.unwrap();
    assert_eq!(bench.model(FUNCTION)["Code"], ours);
}

#[tokio::test]
async fn a_dropped_value_stays_until_another_is_given() {
    let bench = Bench::new();
    let url = json!({"TargetFunctionArn": "f", "AuthType": "NONE"});
    for (type_name, mut model, name, first, second) in [
        ("AWS::ECR::Repository", json!({}), "ImageTagMutability", json!("IMMUTABLE"), json!("MUTABLE")),
        ("AWS::SQS::Queue", json!({}), "MaximumMessageSize", json!(4096), json!(1_048_576)),
        ("AWS::Lambda::Url", url, "InvokeMode", json!("RESPONSE_STREAM"), json!("BUFFERED")),
        ("AWS::ApiGatewayV2::Api", json!({}), "DisableExecuteApiEndpoint", json!(true), json!(false)),
        ("AWS::ApiGatewayV2::Api", json!({}), "Description", json!("a"), json!("b")),
        (INSTANCE, json!({}), "MultiAZ", json!(true), json!(false)),
        (INSTANCE, json!({}), "PreferredBackupWindow", json!("01:00-02:00"), json!("03:00-04:00")),
    ] {
        model[name] = first.clone();
        let (id, path) = (bench.create(type_name, model).await.unwrap(), format!("/{name}"));
        for (operation, expected) in [(remove(&path), first), (add(&path, second.clone()), second)] {
            bench.update(type_name, &id, json!([operation])).await.unwrap();
            assert_eq!(bench.read(type_name, &id).await.unwrap()[name], expected, "{name}");
        }
    }
}

#[tokio::test]
async fn the_blocks_of_a_vpc_follow_their_resources() {
    let (bench, block) = (Bench::new(), "AWS::EC2::VPCCidrBlock");
    let vpc = bench.create(VPC, json!({"CidrBlock": "10.0.0.0/16"})).await.unwrap();
    let before = bench.read(VPC, &vpc).await.unwrap();
    let v6 = bench.create(block, json!({"VpcId": vpc, "AmazonProvidedIpv6CidrBlock": true})).await.unwrap();
    let given = bench.model(block)["Ipv6CidrBlock"].clone();
    let network: ipnet::Ipv6Net = given.as_str().unwrap().parse().unwrap();
    assert_eq!((network.prefix_len(), json!(network.trunc().to_string())), (56, given.clone()));
    let v4 = bench.create(block, json!({"VpcId": vpc, "CidrBlock": "10.1.0.0/16"})).await.unwrap();
    bench.update(VPC, &vpc, json!([add("/EnableDnsSupport", true)])).await.unwrap();
    let live = bench.read(VPC, &vpc).await.unwrap();
    assert_eq!(live["Ipv6CidrBlocks"], json!([given]));
    assert_eq!(live["CidrBlockAssociations"].as_array().unwrap().len(), 2);
    bench.delete(block, &v6).await.unwrap();
    bench.delete(block, &v4).await.unwrap();
    assert_eq!(bench.read(VPC, &vpc).await.unwrap(), before);
}

#[tokio::test]
async fn a_subnet_lists_the_block_that_it_has_or_is_given() {
    let (bench, block) = (Bench::new(), "AWS::EC2::SubnetCidrBlock");
    let id = bench.create(SUBNET, json!({"VpcId": "v", "Ipv6CidrBlock": "2001:db8::/64"})).await.unwrap();
    assert_eq!(bench.model(SUBNET)["Ipv6CidrBlocks"], json!(["2001:db8::/64"]));
    bench.update(SUBNET, &id, json!([remove("/Ipv6CidrBlock")])).await.unwrap();
    bench.create(block, json!({"SubnetId": id, "Ipv6CidrBlock": "2001:db8:1::/64"})).await.unwrap();
    assert_eq!(bench.model(SUBNET)["Ipv6CidrBlocks"], json!(["2001:db8:1::/64"]));
}

#[tokio::test]
async fn config_takes_only_text_as_parameters() {
    let (bench, rule) = (Bench::new(), "AWS::Config::ConfigRule");
    let model = |parameters| json!({"Source": {"Owner": "AWS"}, "InputParameters": parameters});
    assert_says(bench.create(rule, model(json!({"days": 1}))).await, "input parameter");
    assert_says(bench.create(rule, model(json!(r#"{"on": true}"#))).await, "input parameter");
    let id = bench.create(rule, model(json!({"days": "1"}))).await.unwrap();
    assert_says(bench.update(rule, &id, json!([add("/InputParameters/days", 2)])).await, "input parameter");
}

#[test]
fn shifts_and_mail_actions_keep_their_order() {
    let bench = Bench::new();
    let view = |type_name, model| bench.control(json!({"do": "put", "type": type_name, "model": model}))["view"].take();
    let contacts = json!(["b", "a", "c"]);
    assert_eq!(view("AWS::SSMContacts::Rotation", json!({"ContactIds": contacts}))["ContactIds"], contacts);
    let rules = json!([{"Actions": [{"AddHeader": {}}, {"Drop": {}}, {"Archive": {}}]}]);
    assert_eq!(view("AWS::SES::MailManagerRuleSet", json!({"Rules": rules}))["Rules"], rules);
}
