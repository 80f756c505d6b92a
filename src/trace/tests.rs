use serde_json::json;

use super::*;

fn cloud_control(request: &Json, reply: &Json) -> Exchange {
    let [request, reply] = [request, reply].map(|body| body.to_string().into_bytes());
    Exchange { kept: Kept::Bodies, request, reply, status: Some(200), ..Exchange::default() }
}

/// The run learns of its values only after the exchange.
fn masked(exchange: Exchange, secrets: &[&str], plain: &[&str]) -> Json {
    let (trace, mut lines) = (Trace::start(), Vec::new());
    trace.open(exchange);
    secrets.iter().for_each(|secret| trace.witness.saw_secret(secret));
    trace.witness.sightings().plain.extend(plain.iter().map(|text| text.to_string()));
    trace.for_each_masked(&mut |line| lines.push(line));
    lines.remove(0)
}

fn message(text: &str, secret: &str) -> Json {
    masked(cloud_control(&json!({}), &json!({"Message": text})), &[secret], &[])["reply"]["Message"].take()
}

#[test]
fn a_value_is_shown_only_if_the_run_handled_it_in_the_clear() {
    let model = json!({"A": "plain", "B": "stranger", "C": "ab", "D": 4711, "E": 7, "Message": "x", "op": "x"});
    let reply = json!({"ResourceDescription": {"Identifier": "app", "Properties": model.to_string()}});
    let line = masked(cloud_control(&json!({}), &reply), &["ab", "4711"], &["plain", "ab", "7"]);
    let shown = json!({
        "A": "plain", "B": "(withheld)", "C": "(secret)", "D": "(secret)", "E": 7,
        "Message": "(withheld)", "op": "(withheld)",
    });
    assert_eq!(line["reply"]["ResourceDescription"], json!({"Identifier": "app", "Properties": shown}));
}

#[test]
fn a_patch_shows_its_steps_and_no_value_that_passes_for_one() {
    let patch = json!([{"op": "add", "path": "/Code", "value": {"op": "x"}}]);
    let line = masked(cloud_control(&json!({"PatchDocument": patch.to_string()}), &json!({})), &[], &[]);
    assert_eq!(
        line["request"]["PatchDocument"],
        json!([{"op": "add", "path": "/Code", "value": {"op": "(withheld)"}}])
    );
}

#[test]
fn what_a_secret_shares_with_public_texts_is_not_masked() {
    let secret =
        r#"{"dbInstanceIdentifier": "shop", "dsn": "pg://a:inner-canary@db.us-east-1.rds.amazonaws.com/inventory"}"#;
    let said = "no identifier in arn:aws:sqs:us-east-1:1:inventory-queue for inner-canary";
    let exchange = Exchange {
        url: Some("https://cloudcontrolapi.us-east-1.amazonaws.com/".into()),
        ..cloud_control(&json!({"TypeName": "AWS::RDS::DBInstance"}), &json!({"Message": said}))
    };
    let line = masked(exchange, &[secret], &["inventory-queue", secret]);
    assert_eq!(line["url"], "https://cloudcontrolapi.us-east-1.amazonaws.com/");
    assert_eq!(line["request"]["TypeName"], "AWS::RDS::DBInstance");
    assert_eq!(line["reply"]["Message"], said.replace("inner-canary", "(secret)"));
}

#[test]
fn an_echo_is_masked_however_it_was_escaped_or_cut() {
    let secret = "wintergreen\"é\\canary-41";
    let once = json!({"p": secret}).to_string();
    let twice = json!(once).to_string();
    for echo in [secret, &once, &twice, "wintergreen&quot;\\u00e9", "wintergre..."] {
        let shown = message(&format!("refused {echo} here"), secret).to_string();
        assert!(!shown.contains("winter") && !shown.contains("canary") && shown.contains("refused"), "{shown}");
    }
}

#[test]
fn no_message_keeps_a_signed_url_a_login_or_a_signed_request() {
    assert_eq!(message("PUT https://b.s3/k?X-Amz-Signature=abc failed", ""), "PUT (secret) failed");
    assert_eq!(message("no db://me:pw@host/x for AKIAIOSFODNN7EXAMPLE", ""), "no (secret) for (secret)");
    assert_eq!(message("The Canonical String for this request should have been\n'POST", ""), "(withheld)");
}

#[test]
fn forms_and_xml_are_masked_by_the_same_rule_and_any_other_body_is_withheld() {
    let request = b"Action=ModifyDBProxy&Password=p%26ss&Name=main".to_vec();
    let reply = b"<R><Error><Code>Bad</Code><Token>t</Token><Token>u</Token></Error></R>".to_vec();
    let line = masked(Exchange { kept: Kept::Bodies, request, reply, ..Exchange::default() }, &["p&ss"], &["main"]);
    assert_eq!(line["request"], json!({"Action": "ModifyDBProxy", "Password": "(secret)", "Name": "main"}));
    assert_eq!(line["reply"], json!({"Error": {"Code": "Bad", "Token": ["(withheld)", "(withheld)"]}}));
    for other in ["canary", "\"canary\"", "{\"cut\": \"canary", "<p>canary</p>"] {
        let exchange = Exchange { kept: Kept::Bodies, reply: other.into(), ..Exchange::default() };
        assert_eq!(masked(exchange, &[], &[])["reply"], "(withheld)");
    }
}

#[test]
fn the_oldest_exchanges_make_room() {
    let (trace, mut numbers) = (Trace::start(), Vec::new());
    let first = trace.open(Exchange { reply: vec![0; MAX_BYTES - OVERHEAD], ..Exchange::default() });
    trace.open(Exchange::default());
    trace.amend(first, |_| unreachable!());
    let dropped = trace.for_each_masked(&mut |line| numbers.push(line["number"].clone()));
    assert_eq!((dropped, numbers), (1, vec![json!(2)]));
}
