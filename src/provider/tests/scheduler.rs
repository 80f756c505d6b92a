use std::sync::Mutex;

use super::*;

/// Denies Scheduler's own calls, and is a Cloud Control that, unlike the sandbox's, finds a schedule in `batch`.
fn answer(operation: &str) -> (http::StatusCode, String) {
    let model = json!({"Name": "nightly", "GroupName": "batch"}).to_string();
    let reply = match operation {
        "" => return (http::StatusCode::FORBIDDEN, json!({"__type": "AccessDeniedException"}).to_string()),
        "GetResource" => json!({"ResourceDescription": {"Identifier": "nightly", "Properties": model}}),
        _ => json!({"ProgressEvent": {"Identifier": "nightly", "OperationStatus": "SUCCESS"}}),
    };
    (http::StatusCode::OK, reply.to_string())
}

#[tokio::test]
async fn cloud_control_stands_in_only_for_the_schedule_that_it_finds() {
    let writes = Arc::new(Mutex::new(Vec::new()));
    let seen = Arc::clone(&writes);
    let serve = move |headers: http::HeaderMap, body: String| {
        let target = headers.get("x-amz-target").map_or("", |target| target.to_str().unwrap());
        let operation = target.trim_start_matches("CloudApiService.");
        if ["UpdateResource", "DeleteResource"].contains(&operation) {
            seen.lock().unwrap().push(format!("{operation} {}", yaml(&body)["Identifier"].as_str().unwrap()));
        }
        std::future::ready(answer(operation))
    };
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let provider = Bench::connect(&format!("http://{}", listener.local_addr().unwrap()));
    tokio::spawn(axum::serve(listener, axum::Router::new().fallback(serve)).into_future());

    let (schema, model) = (&*bundled("AWS::Scheduler::Schedule"), &json!({}));
    let update = Update { patch: &json!([]), live: model, model, previous: model, native: false };
    for (identifier, classify) in [("batch|nightly", None), ("reports|nightly", Some(ErrorKind::Denied))] {
        let target = Target { schema, identifier: &Identifier(identifier.to_owned()), hint: None };
        let faults = [
            provider.read(target).await.map(Option::unwrap).err(),
            provider.update(target, update, &token()).await.err(),
            provider.delete(target, &token()).await.err(),
        ];
        assert_eq!(faults.map(|fault| fault.map(|fault| fault.kind)), [classify; 3]);
    }
    assert_eq!(*writes.lock().unwrap(), ["UpdateResource nightly", "DeleteResource nightly"]);
}
