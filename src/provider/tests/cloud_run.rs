use super::*;

const JOB: &str = "GCP::Run::Job";

fn job() -> Json {
    let container = "{image: app, env: [{name: T, valueSource: {secretKeyRef: {secret: token, version: latest}}}]}";
    let template = format!("{{template: {{maxRetries: 0, serviceAccount: app@demo, containers: [{container}]}}}}");
    yaml(&format!("{{project: demo, location: europe-west1, name: export, template: {template}}}"))
}

#[tokio::test]
async fn a_job_that_fails_its_secret_check_exists_and_is_repaired_in_place() {
    let bench = Bench::new(JOB);
    bench.control("{do: deny_secret, name: token}");
    let (id, outcome) = bench.attempt(&job(), &token()).await;
    let (id, fault) = (id.unwrap(), outcome.unwrap_err());
    assert!(fault.message.contains("Permission denied on secret"));
    assert!(fault.advice.unwrap().contains("roles/secretmanager.secretAccessor on the secret to app@demo"));
    let broken = bench.read(&id).await;
    assert!(broken.failure.is_some());
    assert!(bench.change(&id, &broken.model, "{}").await.unwrap_err().message.contains("Permission denied"));
    bench.control("{do: grant_secret, name: token}");
    bench.change(&id, &bench.read(&id).await.model, "{}").await.unwrap();
    let mended = bench.read(&id).await;
    assert_eq!((mended.failure, &mended.model["uid"]), (None, &broken.model["uid"]));
    assert_eq!(mended.model["template"], broken.model["template"]);
}

#[tokio::test]
async fn a_create_knows_its_own_job_from_anyone_elses_even_after_an_update() {
    let (bench, ours) = (Bench::new(JOB), token());
    bench.control("{do: settings, operation_ms: 50}");
    bench.control("{do: fault, effect: drop, operation: CreateJob}");
    let (id, outcome) = bench.attempt(&job(), &ours).await;
    outcome.unwrap();
    let id = id.unwrap();
    bench.control("{do: fault, effect: drop, operation: UpdateJob}");
    bench.change(&id, &bench.read(&id).await.model, "labels: {team: web}").await.unwrap();
    bench.attempt(&job(), &ours).await.1.unwrap();
    assert_eq!(bench.attempt(&job(), &token()).await.1.unwrap_err().kind, ErrorKind::AlreadyExists);
    let model = bench.read(&id).await.model;
    assert_eq!((model.get("annotations"), &model["labels"]["team"]), (None, &json!("web")));
}

#[tokio::test]
async fn an_update_does_not_overwrite_an_edit_that_the_plan_never_saw() {
    let bench = Bench::new(JOB);
    let id = bench.create(&job()).await;
    let stale = bench.read(&id).await.model;
    bench.change(&id, &stale, "labels: {owner: data}").await.unwrap();
    assert_eq!(bench.change(&id, &stale, "template: {taskCount: 2}").await.unwrap_err().kind, ErrorKind::Transient);
}

#[tokio::test]
async fn preflight_warns_of_secrets_but_not_of_being_denied_the_look() {
    let bench = Bench::new(JOB);
    let warnings = async || bench.provider.preflight(&bench.schema, &job()).await.unwrap().join("\n");
    bench.control("{do: deny_secret, name: token, missing: true}");
    assert_eq!(warnings().await, "the secret projects/demo/secrets/token does not exist");
    bench.control("{do: deny_secret, name: token}");
    assert!(warnings().await.contains("does not grant"));
    bench.control("{do: fault, effect: refuse, operation: GetIamPolicy, code: PERMISSION_DENIED, status: 403}");
    assert_eq!(warnings().await, "");
    bench.control("{do: grant_secret, name: token, member: 'serviceAccount:app@demo'}");
    assert_eq!(warnings().await, "");
    let mut reserved = job();
    reserved["labels"] = json!({"run.googleapis.com/mine": "x"});
    assert_eq!(bench.provider.preflight(&bench.schema, &reserved).await.unwrap_err().kind, ErrorKind::Refused);
    assert!(bench.stored().is_empty());
}

#[tokio::test]
async fn a_service_is_found_listed_changed_and_deleted() {
    let bench = Bench::new("GCP::Run::Service");
    bench.control("{do: settings, page_size: 1}");
    let mut service = yaml(
        "{project: demo, location: us-central1, name: api, ingress: INGRESS_TRAFFIC_INTERNAL_ONLY,
          template: {containers: [{image: app}]}}",
    );
    bench.create(&service).await;
    service["name"] = json!("web");
    assert!(matches!(bench.locate(&service).await, Located::Absent));
    let id = bench.create(&service).await;
    assert_eq!(id.as_str(), "projects/demo/locations/us-central1/services/web");
    bench.change(&id, &bench.read(&id).await.model, "template: {timeout: 30s}").await.unwrap();
    let model = bench.read(&id).await.model;
    assert_eq!((&model["ingress"], &model["template"]["timeout"]), (&service["ingress"], &json!("30s")));
    assert_eq!((bench.list(&[service]).await.identifiers.len(), bench.list(&[]).await.gaps.len()), (2, 1));
    bench.delete(&id).await.unwrap();
    assert!(bench.provider.read(bench.target(&id)).await.unwrap().is_none());
    assert_eq!(bench.delete(&id).await.unwrap_err().kind, ErrorKind::NotFound);
}

#[tokio::test]
async fn a_name_that_is_not_a_full_one_is_explained_without_a_request() {
    let bench = Bench::new(JOB);
    for name in ["export", "projects/demo/locations/../jobs/export", "projects/demo/locations/l/services/export"] {
        let fault = bench.provider.read(bench.target(&Identifier(name.into()))).await.err().unwrap();
        assert!(fault.advice.unwrap().contains("projects/PROJECT/locations/LOCATION/jobs/NAME"));
    }
    assert_eq!(bench.control("do: calls")["total"], 0);
}
