//! Where requests go and what they carry: proxies, and Google's application default credentials.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::mpsc::{self, Receiver};

use serde_json::json;

use crate::harness::*;

/// A server on loopback that answers each request as `answer` says, and hands over its text.
fn serve(answer: fn(&str) -> (u16, &'static str)) -> (String, Receiver<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (url, (sender, requests)) = (format!("http://{}", listener.local_addr().unwrap()), mpsc::channel());
    std::thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let (mut reader, mut request) = (BufReader::new(&stream), String::new());
            while !request.ends_with("\r\n\r\n") && reader.read_line(&mut request).is_ok_and(|length| length > 0) {}
            let length =
                request.to_lowercase().lines().find_map(|it| it.strip_prefix("content-length: ")?.parse().ok());
            let _ = reader.take(length.unwrap_or(0)).read_to_string(&mut request);
            let (status, body) = answer(&request);
            let _ = sender.send(request);
            let headers =
                format!("Content-Type: application/json\r\nContent-Length: {}\r\nConnection: close", body.len());
            let _ = write!(&stream, "HTTP/1.1 {status} Answer\r\n{headers}\r\n\r\n{body}");
        }
    });
    (url, requests)
}

const BOTH_CLOUDS: &str = "
Resources:
  Zone:
    Type: AWS::SSM::Parameter
    Properties: {Type: String, Value: !Select [0, !GetAZs '']}
  Job:
    Type: GCP::Run::Job
    Properties:
      project: example-project
      location: europe-west1
      name: job
      template: {template: {containers: [{image: a}]}}
";

#[test]
fn the_sandbox_is_reached_past_any_proxy() {
    let (proxy, requests) = serve(|_| (403, ""));
    for variable in ["HTTP_PROXY", "http_proxy", "ALL_PROXY", "all_proxy"] {
        let mut world = World::new(BOTH_CLOUDS);
        world.set(variable, &proxy);
        world.set("no_proxy", "intranet.example");
        world.ok("apply --yes --sandbox").says("2 created");
        world.edit("image: a", "image: b");
        world.exits(2, "plan --sandbox --detailed-exitcode");
        assert_eq!(requests.try_recv().ok(), None, "{variable}");
    }
}

#[test]
fn without_the_sandbox_both_clouds_use_the_proxy() {
    for spec in [LOGS.to_owned(), example("cloud-run-job.yaml")] {
        let ((proxy, requests), mut world) = (serve(|_| (403, "")), World::new(&spec));
        world.set("HTTP_PROXY", &proxy);
        world.run("plan");
        assert!(requests.try_recv().unwrap().contains(&world.cloud.url));
        world.cloud.expect_no_request();
    }
}

/// Issues a token for the right refresh token, and is a Cloud Run that has nothing.
fn google(request: &str) -> (u16, &'static str) {
    match (request.starts_with("POST /token "), request.contains("good-refresh-token")) {
        (true, true) => (200, r#"{"access_token": "issued-token", "token_type": "Bearer", "expires_in": 3600}"#),
        (true, false) => (400, r#"{"error": "invalid_grant", "error_description": "Token has been revoked."}"#),
        (false, _) => (200, "{}"),
    }
}

/// With the file named outright, Google's client never turns to a metadata server.
fn signed_in_with(refresh_token: &str) -> (World, Receiver<String>) {
    let ((url, requests), mut world) = (serve(google), World::new(&example("cloud-run-job.yaml")));
    let credentials = json!({
        "type": "authorized_user", "client_id": "id", "client_secret": "canary", "refresh_token": refresh_token,
        "quota_project_id": "billed-project", "token_uri": format!("{url}/token"),
    });
    world.write("google.json", credentials.to_string());
    world.sign_out_of_aws();
    world.set("GOOGLE_OAUTH_ACCESS_TOKEN", "");
    world.set("GOOGLE_APPLICATION_CREDENTIALS", "google.json");
    world.set("GCE_METADATA_HOST", url.trim_start_matches("http://"));
    world.set("CLOUDSDK_API_ENDPOINT_OVERRIDES_RUN", &url);
    (world, requests)
}

#[test]
fn application_default_credentials_are_exchanged_for_the_token_that_requests_carry() {
    let (world, requests) = signed_in_with("good-refresh-token");
    world.ok("discover -vv").never_says("issued-token").never_says("canary");
    let (exchanges, calls): (Vec<_>, Vec<_>) = requests.try_iter().partition(|it| it.starts_with("POST /token "));
    assert_eq!((exchanges.len(), calls.is_empty()), (1, false));
    for call in calls {
        assert!(call.starts_with("GET /v2/projects/example-project/"), "{call}");
        assert!(call.contains("Bearer issued-token") && call.contains("billed-project"), "{call}");
    }
}

#[test]
fn revoked_or_damaged_google_credentials_say_how_to_sign_in() {
    let (world, requests) = signed_in_with("revoked-refresh-token");
    world.exits(1, "plan").says("gcloud auth application-default login").never_says("canary");
    world.write("google.json", "{");
    world.exits(1, "plan").says("gcloud auth application-default login");
    assert!(requests.try_iter().all(|request| request.starts_with("POST /token ")));
}

#[test]
fn a_token_in_the_environment_outranks_the_credentials_file() {
    let (mut world, requests) = signed_in_with("good-refresh-token");
    world.set("GOOGLE_OAUTH_ACCESS_TOKEN", "given-token");
    world.ok("discover");
    let requests: Vec<_> = requests.try_iter().collect();
    assert!(!requests.is_empty() && requests.iter().all(|request| request.contains("Bearer given-token")));
}

#[test]
fn a_low_default_limit_on_open_files_does_not_fail_reads() {
    let groups = (0..100).map(|number| format!("  G{number}: {{Type: {LOG_GROUP}}}\n"));
    let world = World::applied(&format!("Resources:\n{}", groups.collect::<String>()));
    world.cloud.control("settings", json!({"latency_ms": 500}));
    world.run_after("ulimit -Sn 24", "plan --detailed-exitcode -vv").exited(0).never_says("open files");
}
