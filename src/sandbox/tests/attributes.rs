//! Generated names and attributes have the forms that specs take apart.

use regex::Regex;

use super::*;

#[test]
fn generated_values_have_their_services_form() {
    let function = "arn:aws:lambda:us-east-1:123456789012:function:api";
    let bus = "arn:aws:events:us-east-1:123456789012:event-bus/orders";
    let cases = [
        ("Lambda::Alias", json!({"FunctionName": function, "Name": "live"}), "/AliasArn", r":\d+:function:api:live$"),
        ("Lambda::Version", json!({"FunctionName": "api"}), "/FunctionArn", r":function:api:\d+$"),
        ("Events::Rule", json!({"Name": "on", "EventBusName": bus}), "/Arn", ":rule/orders/on$"),
        ("Events::Rule", json!({"Name": "on", "EventBusName": "default"}), "/Arn", ":rule/on$"),
        ("Events::Rule", json!({"Name": "off"}), "/Arn", ":rule/off$"),
        ("Glue::Database", json!({"DatabaseInput": {"Name": "sales"}}), "/DatabaseName", "^sales$"),
        ("SageMaker::Model", json!({}), "/ModelName", "^model-"),
        ("ElastiCache::CacheCluster", json!({}), "/RedisEndpoint/Port", r"^\d+$"),
        ("ElastiCache::CacheCluster", json!({}), "/RedisEndpoint/Address", r"\.amazonaws\.com$"),
        ("DirectoryService::SimpleAD", json!({}), "/DnsIpAddresses/1", r"^10\.0\.\d+\.\d+$"),
        ("EC2::VPCEndpoint", json!({}), "/DnsEntries/1", r"^Z\w+:vpce-"),
        ("SecretsManager::SecretTargetAttachment", json!({"SecretId": "db"}), "/Id", "^db$"),
    ];
    let bench = Bench::new();
    for (kind, model, path, form) in cases {
        let made = bench.control(json!({"do": "put", "type": format!("AWS::{kind}"), "model": model}));
        let value = made["view"].pointer(path).and_then(Json::as_str).unwrap_or_default();
        assert!(Regex::new(form).unwrap().is_match(value), "{kind}{path} is `{value}`");
    }
}
