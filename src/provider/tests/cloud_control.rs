use super::*;

const LOGS: &str = "AWS::Logs::LogGroup";

#[tokio::test]
async fn a_resource_is_made_patched_and_deleted() {
    let bench = Bench::new(LOGS);
    let id = bench.create(&yaml("LogGroupName: app")).await;
    let (live, patch) = (bench.read(&id).await.model, yaml("[{op: add, path: /RetentionInDays, value: 7}]"));
    let update = Update { patch: &patch, live: &live, model: &live, previous: &live, native: false };
    bench.settle(bench.provider.update(bench.target(&id), update, &token()).await).await.1.unwrap();
    assert_eq!(bench.read(&id).await.model["RetentionInDays"], 7);
    let (theirs, again) = bench.attempt(&yaml("LogGroupName: app"), &token()).await;
    assert_eq!((theirs.as_ref(), again.unwrap_err().kind), (Some(&id), ErrorKind::AlreadyExists));
    bench.delete(&id).await.unwrap();
    assert!(bench.provider.read(bench.target(&id)).await.unwrap().is_none());
    assert_eq!(bench.delete(&id).await.unwrap_err().kind, ErrorKind::NotFound);
    assert_eq!(bench.provider.poll(&bench.schema, "forgotten").await.unwrap_err().kind, ErrorKind::NotFound);
}

#[tokio::test]
async fn neither_a_lost_reply_nor_a_changed_body_makes_a_second_resource() {
    let (bench, token) = (Bench::new("AWS::EC2::VPC"), token());
    bench.control("{do: fault, effect: drop, operation: CreateResource, times: 2}");
    let (first, _) = bench.attempt(&yaml("CidrBlock: 10.0.0.0/16"), &token).await;
    let (second, outcome) = bench.attempt(&yaml("CidrBlock: 10.1.0.0/16"), &token).await;
    assert!(outcome.is_ok() && first.is_some() && first == second);
    assert_eq!(bench.stored().len(), 1);
}

#[tokio::test]
async fn a_refusal_after_a_lost_reply_leaves_the_create_unanswered() {
    let bench = Bench::new(LOGS);
    bench.control("{do: fault, effect: drop}");
    bench.control("{do: fault, effect: refuse, code: AccessDeniedException, skip: 1}");
    let fault = bench.provider.create(&bench.schema, &yaml("LogGroupName: app"), &token()).await.unwrap_err();
    assert_eq!((fault.kind, bench.calls("CreateResource").len()), (ErrorKind::Unanswered, 2));
}

#[tokio::test]
async fn a_failed_read_is_not_a_missing_resource_whatever_its_status() {
    let bench = Bench::new(LOGS);
    bench.control("{do: fault, effect: refuse, code: TypeNotFoundException, status: 404}");
    let id = Identifier("app".into());
    assert_eq!(bench.provider.read(bench.target(&id)).await.err().unwrap().kind, ErrorKind::Refused);
    bench.control("{do: fault, effect: refuse, message: 'No. (HandlerErrorCode: AccessDenied, RequestToken: r)'}");
    let fault = bench.provider.read(bench.target(&id)).await.err().unwrap();
    assert!(fault.kind == ErrorKind::Denied && fault.advice.unwrap().contains("iam-policy"));
}

#[tokio::test]
async fn a_delete_waits_for_the_operation_before_it() {
    let bench = Bench::new(LOGS);
    bench.control("{do: settings, operation_ms: 200}");
    bench.provider.create(&bench.schema, &yaml("LogGroupName: app"), &token()).await.unwrap();
    bench.delete(&Identifier("app".into())).await.unwrap();
    assert!(bench.stored().is_empty());
}

#[tokio::test]
async fn children_are_listed_under_every_parent_and_gaps_are_reported() {
    let bench = Bench::new("AWS::ApiGatewayV2::Route");
    bench.control("{do: settings, page_size: 1}");
    for api in ["a", "b", "c"] {
        bench.control(&format!("{{do: put, type: 'AWS::ApiGatewayV2::Api', identifier: {api}, model: {{}}}}"));
        bench.create(&json!({"ApiId": api, "RouteKey": "GET /"})).await;
    }
    let listing = bench.list(&[]).await;
    assert_eq!((listing.identifiers.len(), listing.gaps), (3, vec![]));
    bench.control("{do: fault, effect: refuse, type: 'AWS::ApiGatewayV2::Api', code: AccessDeniedException}");
    let listing = bench.list(&[yaml("ApiId: b")]).await;
    assert_eq!((listing.identifiers.len(), listing.gaps.len()), (1, 1));
}

#[tokio::test]
async fn the_role_is_passed_on_and_the_trace_holds_no_body() {
    let (bench, lines) = (Bench::new(LOGS), Arc::new(std::sync::Mutex::new(Vec::new())));
    let (role, traced) = ("arn:aws:iam::123456789012:role/deploy", lines.clone());
    let session = Session::new(crate::session::Settings {
        sandbox: Some(bench.url.clone()),
        role_arn: Some(role.into()),
        log: Some(Arc::new(move |line| traced.lock().unwrap().push(line.to_owned()))),
        ..Default::default()
    });
    let provider = connect(session.clone(), Arc::default(), &Assets::new(session, None));
    provider.create(&bench.schema, &yaml("LogGroupName: canary"), &token()).await.unwrap();
    assert_eq!(bench.calls("CreateResource")[0]["RoleArn"], role);
    let trace = lines.lock().unwrap().join("\n");
    assert!(trace.starts_with("Cloud Control CreateResource AWS::Logs::LogGroup: ok in ") && !trace.contains("canary"));
}

#[tokio::test]
async fn the_account_is_asked_for_once_and_not_at_all_for_google() {
    let bench = Bench::new(LOGS);
    assert_eq!(bench.provider.account("GCP::Run::Job").await.unwrap(), None);
    assert!(bench.calls("GetCallerIdentity").is_empty());
    let accounts = futures::future::join_all([LOGS; 3].map(|name| bench.provider.account(name))).await;
    assert_eq!(accounts[2].clone().unwrap().unwrap().id, crate::sandbox::ACCOUNT);
    assert_eq!(bench.calls("GetCallerIdentity").len(), 1);
}

#[tokio::test]
async fn a_published_schema_is_fetched_and_an_unknown_type_has_none() {
    let bench = Bench::new(LOGS);
    assert!(Schema::parse(LOGS, &bench.provider.describe(LOGS).await.unwrap().unwrap()).is_some());
    assert_eq!(bench.provider.describe("AWS::No::Such").await.unwrap(), None);
}
