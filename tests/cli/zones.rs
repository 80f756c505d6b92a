//! `Fn::GetAZs`, and partitions other than the commercial one.

use serde_json::json;

use crate::harness::*;

const PARAMETER: &str = "AWS::SSM::Parameter";

const ZONES: &str = "
Resources:
  Zones:
    Type: AWS::SSM::Parameter
    Properties: {Type: String, Value: !Join [' ', !GetAZs '']}
";

fn add_default_subnet(world: &World, zone: &str) {
    world.cloud.put(SUBNET, json!({"AvailabilityZone": zone, "DefaultForAz": true}));
}

#[test]
fn zones_are_those_with_a_default_subnet() {
    let world = World::new(ZONES);
    world.cloud.put(SUBNET, json!({"AvailabilityZone": "us-east-1a"}));
    ["us-east-1c", "us-east-1b", "us-east-1-bos-1a"].into_iter().for_each(|zone| add_default_subnet(&world, zone));
    world.prepare();
    assert_eq!(world.cloud.model(PARAMETER)["Value"], "us-east-1b us-east-1c");
}

#[test]
fn only_a_denial_to_list_subnets_gives_every_zone() {
    let world = World::new(ZONES);
    add_default_subnet(&world, "us-east-1b");
    world.cloud.refuse("DescribeSubnets", "InvalidParameterValue", "the filter is bad");
    world.exits(1, "plan").says("the filter is bad");
    world.cloud.mend();
    world.cloud.refuse("DescribeSubnets", "UnauthorizedOperation", "not authorized");
    world.prepare();
    assert_eq!(world.cloud.model(PARAMETER)["Value"], "us-east-1a us-east-1b us-east-1c");
}

#[test]
fn a_stack_keeps_its_zones_until_it_is_destroyed() {
    let world = World::applied(ZONES);
    add_default_subnet(&world, "us-east-1b");
    world.expect_settled();
    world.ok("apply --yes");
    assert!(!world.cloud.calls().iter().any(|call| text(&call["operation"]).starts_with("Describe")));
    world.ok("destroy --yes");
    world.prepare();
    assert_eq!(world.cloud.model(PARAMETER)["Value"], "us-east-1b");
    world.ok("plan --offline --detailed-exitcode");
}

#[test]
fn a_queue_is_looked_for_under_the_domain_of_its_partition() {
    let partitions = [
        ("cn-north-1", "amazonaws.com.cn"),
        ("us-gov-west-1", "amazonaws.com"),
        ("us-iso-east-1", "c2s.ic.gov"),
        ("eusc-de-east-1", "amazonaws.eu"),
    ];
    for (region, domain) in partitions {
        let mut world = World::new("Resources: {Work: {Type: AWS::SQS::Queue, Properties: {QueueName: work}}}");
        world.set("AWS_REGION", region);
        let url = format!("https://sqs.{region}.{domain}/123456789012/work");
        world.cloud.put(QUEUE, json!({"QueueName": "work", "QueueUrl": url}));
        world.ok("adopt Work --yes");
        assert_eq!(world.tracked().resource("Work")["identifier"], url);
    }
}
