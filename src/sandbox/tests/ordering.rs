//! Errors that last until another resource is created or deleted.

use super::*;

const SUBNET: &str = "AWS::EC2::Subnet";
const NAT: &str = "AWS::EC2::NatGateway";
const ROUTE: &str = "AWS::EC2::Route";
const ATTACHMENT: &str = "AWS::EC2::VPCGatewayAttachment";

/// `second` is refused for as long as `first` exists.
async fn assert_clash(bench: &Bench, type_name: &str, first: Json, second: Json, words: &str) {
    let id = bench.create(type_name, first).await.unwrap();
    assert_says(bench.create(type_name, second.clone()).await, words);
    bench.delete(type_name, &id).await.unwrap();
    bench.create(type_name, second).await.unwrap();
}

#[tokio::test]
async fn a_nat_gateway_holds_the_attachment_of_its_own_vpc() {
    let bench = Bench::new();
    let attach = async |vpc| bench.create(ATTACHMENT, json!({"VpcId": vpc, "InternetGatewayId": "g"})).await.unwrap();
    let (own, other) = (attach("a").await, attach("b").await);
    let subnet = bench.create(SUBNET, json!({"VpcId": "a"})).await.unwrap();
    let nat = bench.create(NAT, json!({"SubnetId": subnet, "AllocationId": "e"})).await.unwrap();
    bench.create(NAT, json!({"SubnetId": subnet, "ConnectivityType": "private"})).await.unwrap();
    bench.delete(ATTACHMENT, &other).await.unwrap();
    assert_says(bench.delete(ATTACHMENT, &own).await, "has some mapped public address(es)");
    assert_says(bench.update(ATTACHMENT, &own, json!([add("/InternetGatewayId", "h")])).await, "mapped public");
    bench.delete(NAT, &nat).await.unwrap();
    bench.delete(ATTACHMENT, &own).await.unwrap();
}

#[tokio::test]
async fn a_route_needs_its_gateway_attached() {
    let bench = Bench::new();
    let gateway = bench.create("AWS::EC2::InternetGateway", json!({})).await.unwrap();
    let table = bench.create("AWS::EC2::RouteTable", json!({"VpcId": "own"})).await.unwrap();
    let route = json!({"RouteTableId": table, "DestinationCidrBlock": "0.0.0.0/0", "GatewayId": gateway});
    for vpc in ["other", "own"] {
        assert_says(bench.create(ROUTE, route.clone()).await, "belong to different networks");
        bench.create(ATTACHMENT, json!({"VpcId": vpc, "InternetGatewayId": gateway})).await.unwrap();
    }
    let words = "AlreadyExists: The route identified by 0.0.0.0/0 already exists";
    assert_clash(&bench, ROUTE, route.clone(), route, words).await;
}

#[tokio::test]
async fn subnets_of_one_vpc_do_not_overlap() {
    let bench = Bench::new();
    let subnet = |vpc, block| json!({"VpcId": vpc, "CidrBlock": block});
    bench.create(SUBNET, subnet("b", "10.0.0.0/24")).await.unwrap();
    bench.create(SUBNET, subnet("a", "10.0.2.0/24")).await.unwrap();
    let words = "AlreadyExists: The CIDR '10.0.0.0/23' conflicts with another subnet";
    assert_clash(&bench, SUBNET, subnet("a", "10.0.1.0/24"), subnet("a", "10.0.0.0/23"), words).await;
    assert_says(bench.create(SUBNET, subnet("a", "10.0.0.16/28")).await, "conflicts with another subnet");
}

#[tokio::test]
async fn a_priority_is_taken_for_creates_and_updates() {
    let bench = Bench::new();
    let rule = json!({"ListenerArn": "l", "Actions": [], "Conditions": []});
    let firewall = json!({"VpcId": "v", "FirewallRuleGroupId": "g"});
    for (type_name, mut model, words) in [
        ("AWS::ElasticLoadBalancingV2::ListenerRule", rule, "Priority '200' is currently in use"),
        ("AWS::Route53Resolver::FirewallRuleGroupAssociation", firewall, "at priority 200"),
    ] {
        model["Priority"] = json!(200);
        let holder = bench.create(type_name, model.clone()).await.unwrap();
        assert_says(bench.create(type_name, model.clone()).await, words);
        model["Priority"] = json!(300);
        let mover = bench.create(type_name, model).await.unwrap();
        let set = async |id, priority| bench.update(type_name, id, json!([add("/Priority", priority)])).await;
        assert_says(set(&mover, 200).await, words);
        for (id, priority) in [(&holder, 200), (&holder, 400), (&mover, 200)] {
            set(id, priority).await.unwrap();
        }
    }
}

#[tokio::test]
async fn an_elastic_ip_serves_one_nat_gateway() {
    let nat = |subnet| json!({"SubnetId": subnet, "AllocationId": "e"});
    assert_clash(&Bench::new(), NAT, nat("a"), nat("b"), "[e] is already associated").await;
}

#[tokio::test]
async fn a_parent_has_one_path_variable() {
    let (bench, resource) = (Bench::new(), "AWS::ApiGateway::Resource");
    let part = |part| json!({"RestApiId": "a", "ParentId": "p", "PathPart": part});
    bench.create(resource, part("fixed")).await.unwrap();
    assert_clash(&bench, resource, part("{a}"), part("{b}"), "already has a variable path part").await;
}

#[tokio::test]
async fn a_user_pool_has_one_domain() {
    let [a, b] = ["a", "b"].map(|domain| json!({"UserPoolId": "p", "Domain": domain}));
    assert_clash(&Bench::new(), "AWS::Cognito::UserPoolDomain", a, b, "already has a domain configured").await;
}

#[tokio::test]
async fn a_log_group_has_two_subscription_filters() {
    let (bench, filter) = (Bench::new(), "AWS::Logs::SubscriptionFilter");
    let model = json!({"LogGroupName": "g", "FilterPattern": "", "DestinationArn": "d"});
    bench.create(filter, model.clone()).await.unwrap();
    assert_clash(&bench, filter, model.clone(), model, "ServiceLimitExceeded: Resource limit exceeded").await;
}

#[tokio::test]
async fn a_web_acl_displaces_the_last_and_the_old_delete_removes_the_new() {
    let (bench, association) = (Bench::new(), "AWS::WAFv2::WebACLAssociation");
    let old = bench.create(association, json!({"ResourceArn": "r", "WebACLArn": "old"})).await.unwrap();
    let new = bench.create(association, json!({"ResourceArn": "r", "WebACLArn": "new"})).await.unwrap();
    assert_eq!(bench.model(association)["WebACLArn"], "new");
    bench.delete(association, &old).await.unwrap();
    assert_says(bench.read(association, &new).await, "NotFound");
    assert_says(bench.delete(association, &new).await, "NotFound");
}
