use google_cloud_auth::credentials::anonymous;
use google_cloud_longrunning::model::Operation;
use google_cloud_run_v2::client::{Jobs, Services};
use google_cloud_run_v2::model::{Job, Service, condition};
use google_cloud_secretmanager_v1::client::SecretManagerService;

use super::*;

const PARENT: &str = "projects/p/locations/l";

fn status(error: google_cloud_gax::error::Error) -> String {
    error.status().map_or_else(|| error.to_string(), |status| format!("{}: {}", status.code.name(), status.message))
}

async fn jobs(bench: &Bench) -> Jobs {
    let builder = Jobs::builder().with_endpoint(bench.sandbox.url());
    builder.with_credentials(anonymous::Builder::new().build()).build().await.unwrap()
}

fn job() -> Job {
    let variable = json!({"name": "KEY", "valueSource": {"secretKeyRef": {"secret": "key"}}});
    let task = json!({"containers": [{"image": "i", "env": [variable]}]});
    serde_json::from_value(json!({"launchStage": "BETA", "template": {"template": task}})).unwrap()
}

async fn error_of(jobs: &Jobs, started: Operation) -> Option<String> {
    let ended = jobs.get_operation().set_name(started.name).send().await.unwrap();
    assert!(ended.done && !started.done);
    ended.error().map(|error| error.message.clone())
}

#[tokio::test]
async fn a_denied_secret_fails_the_create_and_leaves_a_job_that_can_be_repaired() {
    let bench = Bench::new();
    let jobs = jobs(&bench).await;
    bench.control(json!({"do": "deny_secret", "name": "key"}));
    let create = jobs.create_job().set_parent(PARENT).set_job_id("j").set_job(job());
    assert!(create.clone().set_validate_only(true).send().await.unwrap().error().is_none());
    let error = error_of(&jobs, create.clone().send().await.unwrap()).await.unwrap();
    assert!(error.contains("Permission denied on secret: projects/p/secrets/key"));
    assert_says(create.send().await.map_err(status), "ALREADY_EXISTS: Resource 'j' already exists.");
    assert_eq!(bench.model("GCP::Run::Job")["launchStage"], "BETA");

    let get = jobs.get_job().set_name(format!("{PARENT}/jobs/j"));
    let failed = get.clone().send().await.unwrap();
    assert_eq!(failed.terminal_condition.as_ref().unwrap().state, condition::State::ConditionFailed);
    bench.control(json!({"do": "grant_secret", "name": "key"}));
    let update = jobs.update_job().set_job(failed);
    assert_eq!(error_of(&jobs, update.clone().send().await.unwrap()).await, None);
    assert_says(update.send().await.map_err(status), "ABORTED");
    let repaired = get.clone().send().await.unwrap();
    assert_eq!((repaired.generation, repaired.template.unwrap().task_count), (2, 1));

    assert_eq!(jobs.list_jobs().set_parent(PARENT).send().await.unwrap().jobs.len(), 1);
    jobs.delete_job().set_name(repaired.name).set_etag(repaired.etag).send().await.unwrap();
    assert_says(get.send().await.map_err(status), "NOT_FOUND");
}

#[tokio::test]
async fn reserved_labels_and_bad_names_are_refused() {
    let bench = Bench::new();
    let create = jobs(&bench).await.create_job().set_parent(PARENT);
    assert_says(create.clone().set_job_id("J_").set_job(job()).send().await.map_err(status), "INVALID_ARGUMENT");
    let labelled = job().set_labels([("run.googleapis.com/x", "y")]);
    assert_says(create.set_job_id("j").set_job(labelled).send().await.map_err(status), "run.googleapis.com/x");
}

#[tokio::test]
async fn a_mask_limits_a_service_update() {
    let (bench, name) = (Bench::new(), format!("{PARENT}/services/s"));
    let model = json!({"description": "d", "template": {"containers": [{"image": "i"}]}});
    bench.control(json!({"do": "put", "type": "GCP::Run::Service", "identifier": name, "model": model}));
    let builder = Services::builder().with_endpoint(bench.sandbox.url());
    let services = builder.with_credentials(anonymous::Builder::new().build()).build().await.unwrap();
    let request =
        json!({"service": Service::new().set_name(&name).set_client_version("2"), "updateMask": "clientVersion"});
    let request: google_cloud_run_v2::model::UpdateServiceRequest = serde_json::from_value(request).unwrap();
    services.update_service().with_request(request).send().await.unwrap();
    let service = services.get_service().set_name(name).send().await.unwrap();
    assert_eq!((service.description.as_str(), service.client_version.as_str()), ("d", "2"));
    assert!(service.uri.ends_with(".run.app"));
}

#[tokio::test]
async fn a_secret_shows_its_grants_or_is_missing() {
    let bench = Bench::new();
    let builder = SecretManagerService::builder().with_endpoint(bench.sandbox.url());
    let client = builder.with_credentials(anonymous::Builder::new().build()).build().await.unwrap();
    bench.control(json!({"do": "grant_secret", "name": "a", "member": "serviceAccount:x"}));
    bench.control(json!({"do": "deny_secret", "name": "b", "missing": true}));
    let policy = client.get_iam_policy().set_resource("projects/p/secrets/a").send().await.unwrap();
    assert_eq!(policy.bindings[0].members, ["serviceAccount:x"]);
    assert_says(client.get_secret().set_name("projects/p/secrets/b").send().await.map_err(status), "NOT_FOUND");
}

#[tokio::test]
async fn the_default_probe_stays_on_its_port_if_it_is_sent_back() {
    let (bench, name) = (Bench::new(), format!("{PARENT}/services/s"));
    let builder = Services::builder().with_endpoint(bench.sandbox.url());
    let services = builder.with_credentials(anonymous::Builder::new().build()).build().await.unwrap();
    let deploy = async |container: &Json| {
        let service: Service =
            serde_json::from_value(json!({"name": name, "template": {"containers": [container]}})).unwrap();
        let started = services.update_service().set_service(service).set_allow_missing(true).send().await.unwrap();
        error_of(&jobs(&bench).await, started).await
    };
    let live = || bench.model("GCP::Run::Service")["template"]["containers"][0].take();
    assert_eq!(deploy(&json!({"image": "i"})).await, None);
    let mut container = live();
    container["ports"][0]["containerPort"] = json!(9000);
    assert!(deploy(&container).await.unwrap().contains("on port 8080"));
    container.as_object_mut().unwrap().remove("startupProbe");
    assert_eq!(deploy(&container).await, None);
    assert_eq!(live()["startupProbe"]["tcpSocket"]["port"], 9000);
}

#[tokio::test]
async fn a_token_fires_once_and_another_run_clears_it() {
    let (bench, name) = (Bench::new(), format!("{PARENT}/jobs/j"));
    let jobs = jobs(&bench).await;
    let send = async |job: Job| {
        jobs.update_job().set_job(job.set_name(&name)).set_allow_missing(true).send().await.map_err(status)
    };
    let run = || bench.control(json!({"do": "run_job", "identifier": name}));
    let tokens = || -> Json {
        bench.control(json!({"do": "executions"})).as_array().unwrap().iter().map(|it| it["token"].clone()).collect()
    };
    for _ in 0..2 {
        send(job().set_start_execution_token("a")).await.unwrap();
    }
    run();
    assert_eq!(bench.model("GCP::Run::Job").get("startExecutionToken"), None);
    assert_says(send(job().set_start_execution_token("a")).await, "'j-a' already exists");
    send(job().set_run_execution_token("b")).await.unwrap();
    run();
    send(job().set_run_execution_token("b")).await.unwrap();
    assert_eq!(tokens(), json!(["a", null, "b", null, "b"]));
    jobs.delete_job().set_name(&name).send().await.unwrap();
    assert_eq!(tokens(), json!([]));
}

#[tokio::test]
async fn a_job_meets_the_faults_that_misreport() {
    let bench = Bench::new();
    let (jobs, name) = (jobs(&bench).await, format!("{PARENT}/jobs/j"));
    jobs.create_job().set_parent(PARENT).set_job_id("j").set_job(job()).send().await.unwrap();
    let delete = async || error_of(&jobs, jobs.delete_job().set_name(&name).send().await.unwrap()).await;
    let get = async || jobs.get_job().set_name(&name).send().await.map_err(status);
    bench.control(json!({"do": "fault", "effect": "not_found"}));
    assert_says(get().await, "NOT_FOUND");
    bench.control(json!({"do": "fault", "effect": "ignore"}));
    assert_eq!(delete().await, None);
    get().await.unwrap();
    bench.control(json!({"do": "fault", "effect": "fail", "took_effect": true}));
    assert!(delete().await.is_some());
    assert_says(get().await, "NOT_FOUND");
}
