use serde_json::json;

use super::*;
use crate::sandbox::{Options, Sandbox};

fn managed(id: &str, key: Option<&str>, stage: Option<&str>) -> Lookup {
    Lookup::SecretsManager { id: id.into(), key: key.map(Into::into), stage: stage.map(Into::into), version: None }
}

fn arranged(commands: Json) -> Sandbox {
    let sandbox = Sandbox::start(Options::default()).unwrap();
    commands.as_array().unwrap().iter().for_each(|command| drop(sandbox.control(command.clone()).unwrap()));
    sandbox
}

async fn fetched(url: &str, lookups: &[Lookup]) -> Vec<Result<Value, ProviderError>> {
    fetch(
        &Session::at(url),
        &crate::assets::Assets::new(Session::at(url), None),
        Path::new("."),
        &BTreeMap::new(),
        lookups,
    )
    .await
    .into_iter()
    .map(|(_, value)| value)
    .collect()
}

fn secret(value: &Result<Value, ProviderError>) -> &str {
    let Ok(Value::Secret(secret)) = value else { panic!("{value:?} is no secret") };
    secret.expose().unwrap()
}

#[tokio::test]
async fn the_keys_of_one_secret_share_a_request() {
    let sandbox = arranged(json!([{"do": "secret", "name": "db", "value": r#"{"password": "canary", "port": 5432}"#}]));
    let lookups = ["password", "port", "Password"].map(|key| managed("db", Some(key), None));
    let values = fetched(sandbox.url(), &lookups).await;
    assert_eq!((secret(&values[0]), secret(&values[1])), ("canary", "5432"));
    let missing = values[2].as_ref().unwrap_err();
    assert_eq!(missing.kind, ErrorKind::NotFound);
    assert!(missing.message.starts_with(&lookups[2].to_string()) && !missing.message.contains("canary"));
    assert_eq!(sandbox.control(json!({"do": "calls"})).unwrap()["total"], 1);
}

#[tokio::test]
async fn a_stage_picks_its_version() {
    let version = |value| json!({"do": "secret", "name": "db", "value": value});
    let sandbox = arranged(json!([version("old"), version("new")]));
    let values = fetched(sandbox.url(), &[managed("db", None, Some("AWSPREVIOUS")), managed("db", None, None)]).await;
    assert_eq!((secret(&values[0]), secret(&values[1])), ("old", "new"));
}

#[tokio::test]
async fn a_secure_string_is_secret_behind_any_reference() {
    let parameter = |name, kind| json!({"do": "parameter", "name": name, "value": "text", "type": kind});
    let sandbox = arranged(json!([parameter("/open", "String"), parameter("/closed", "SecureString")]));
    let lookups = [("/open", false), ("/open", true), ("/closed", false)];
    let lookups = lookups.map(|(name, secure)| Lookup::Parameter { name: name.into(), secure });
    let values = fetched(sandbox.url(), &lookups).await;
    assert_eq!(values[0].as_ref().unwrap(), &Value::from("text"));
    assert_eq!((secret(&values[1]), secret(&values[2])), ("text", "text"));
}

#[tokio::test]
async fn what_is_missing_is_not_found_and_does_not_hide_the_rest() {
    let sandbox = arranged(json!([{"do": "export", "name": "vpc", "value": "vpc-1"}]));
    let lookups = [
        Lookup::Export("vpc".into()),
        Lookup::Export("subnet".into()),
        managed("db", None, None),
        Lookup::Parameter { name: "/db".into(), secure: true },
        Lookup::File("no such file".into()),
    ];
    let values = fetched(sandbox.url(), &lookups).await;
    assert_eq!(values[0].as_ref().unwrap(), &Value::from("vpc-1"));
    assert!(values[1..].iter().all(|value| value.as_ref().is_err_and(|fault| fault.kind == ErrorKind::NotFound)));
}

/// Answers like EC2 to a request signed for it in eu-west-1, and denies any other.
async fn ec2(headers: http::HeaderMap, body: String) -> (http::StatusCode, &'static str) {
    let signed = headers["authorization"].to_str().unwrap().contains("/eu-west-1/ec2/aws4_request");
    if !signed || !body.starts_with("Action=DescribeAvailabilityZones&") {
        let denial = "<Response><Errors><Error><Code>UnauthorizedOperation</Code></Error></Errors></Response>";
        return (http::StatusCode::FORBIDDEN, denial);
    }
    let zones = r#"<DescribeAvailabilityZonesResponse xmlns="http://ec2.amazonaws.com/doc/2016-11-15/">
        <availabilityZoneInfo><item><zoneName>eu-west-1c</zoneName><messageSet/></item>
        <item><zoneName>eu-west-1a</zoneName></item></availabilityZoneInfo></DescribeAvailabilityZonesResponse>"#;
    (http::StatusCode::OK, zones)
}

#[tokio::test]
async fn a_stack_whose_zones_an_earlier_version_left_unsettled_keeps_that_versions_rule() {
    let subnet = json!({"AvailabilityZone": "us-east-1b", "DefaultForAz": true});
    let sandbox = arranged(json!([{"do": "put", "type": "AWS::EC2::Subnet", "model": subnet}]));
    let zones = zones::of_stack(&Session::at(sandbox.url()), "us-east-1", Some(&Value::Null)).await;
    assert_eq!(zones.unwrap(), Value::yaml("[us-east-1a, us-east-1b, us-east-1c]"));
}

#[tokio::test]
async fn zones_are_the_accounts_own_and_never_guessed() {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, axum::Router::new().fallback(ec2)).into_future());
    let values = fetched(&url, &["eu-west-1", "", "not/a/region"].map(|region| Lookup::Zones(region.into()))).await;
    assert_eq!(values[0].as_ref().unwrap(), &Value::yaml("[eu-west-1a, eu-west-1c]"));
    assert_eq!(values[1].as_ref().unwrap_err().kind, ErrorKind::Denied);
    assert_eq!(values[2].as_ref().unwrap_err().kind, ErrorKind::Refused);
}
