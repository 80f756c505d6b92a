use std::io::{Read, Write};

use super::*;

fn post(path: &str, header: &str, body: &str) -> String {
    let sandbox = Sandbox::start(Options::default()).unwrap();
    let mut stream = std::net::TcpStream::connect(sandbox.url().trim_start_matches("http://")).unwrap();
    let head = format!("POST {path} HTTP/1.0\r\n{header}Content-Length: {}\r\n\r\n", body.len());
    stream.write_all((head + body).as_bytes()).unwrap();
    let mut reply = String::new();
    stream.read_to_string(&mut reply).unwrap();
    reply
}

#[test]
fn commands_arrive_over_http_but_not_from_a_browser() {
    assert!(post("/_sandbox", "", r#"{"do": "settings", "rate": 7}"#).contains(r#""rate":7"#));
    assert!(post("/_sandbox", "", r#"{"do": "settings", "rat": 7}"#).contains("unknown field `rat`"));
    assert!(post("/_sandbox", "Origin: null\r\n", "").contains("403 Forbidden"));
}

#[test]
fn zones_are_those_of_the_signed_region() {
    let signature = "Authorization: AWS4-HMAC-SHA256 Credential=a/20260101/eu-west-1/ec2/aws4_request, Signature=0\r\n";
    let reply = post("/", signature, "Action=DescribeAvailabilityZones&Version=2016-11-15");
    assert!(reply.contains("<zoneName>eu-west-1b</zoneName>"));
}

#[test]
fn a_port_that_is_taken_is_an_error_until_its_sandbox_is_dropped() {
    let first = Sandbox::start(Options::default()).unwrap();
    let options = Options { port: first.url().rsplit(':').next().unwrap().parse().unwrap(), folder: None };
    assert_eq!(Sandbox::start(options.clone()).err().unwrap().kind(), std::io::ErrorKind::AddrInUse);
    drop(first);
    Sandbox::start(options).unwrap();
}
