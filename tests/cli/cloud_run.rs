//! Cloud Run jobs and services.

use serde_json::json;

use crate::harness::*;

const JOB: &str = "GCP::Run::Job";
const SERVICE: &str = "GCP::Run::Service";

const WEB: &str = "
Resources:
  Web:
    Type: GCP::Run::Service
    Properties:
      project: example-project
      location: europe-west1
      name: web
      ingress: INGRESS_TRAFFIC_ALL
      template:
        containers:
          - image: web:1
            resources: {limits: {cpu: '1'}}
";

fn job() -> World {
    let mut world = World::new(&example("cloud-run-job.yaml"));
    world.sign_out_of_aws();
    world
}

#[test]
fn a_job_that_cannot_read_its_secret_stays_tracked_fails_truthfully_and_is_repaired_in_place() {
    let world = job();
    world.cloud.control("deny_secret", json!({"name": "db-password"}));
    world.exits(1, "apply --yes").says("roles/secretmanager.secretAccessor").says("report@example-project");
    world.tracked().lists("failed Report");
    world.exits(2, "drift");
    world.exits(1, "apply --yes").says("roles/secretmanager.secretAccessor").never_says("already exists");
    world.cloud.control("grant_secret", json!({"name": "db-password"}));
    world.ok("apply --yes");
    world.cloud.expect_writes("CreateJob, UpdateJob, UpdateJob");
    world.tracked().lists("ready Report");
    world.expect_settled();
}

#[test]
fn a_doubtful_secret_is_a_warning_and_a_denied_look_is_not_an_error() {
    let world = job();
    world.ok("plan").says("secrets/db-password does not grant").never_says("literal");
    assert_eq!(world.cloud.requests("ValidateJob").len(), 1);
    world.cloud.control("deny_secret", json!({"name": "db-password", "missing": true}));
    world.ok("plan").says("does not exist");
    let member = "serviceAccount:report@example-project.iam.gserviceaccount.com";
    world.cloud.control("grant_secret", json!({"name": "db-password", "member": member}));
    world.ok("plan").never_says("does not");
    world
        .cloud
        .fault(json!({"effect": "refuse", "operation": "GetIamPolicy", "code": "PERMISSION_DENIED", "status": 403}));
    world.ok("apply --yes");
    world.cloud.expect_writes("CreateJob");
}

#[test]
fn a_job_that_google_would_refuse_is_caught_by_the_plan() {
    let world = job();
    world.cloud.refuse("ValidateJob", "INVALID_ARGUMENT", "Total memory is too small");
    world.exits(1, "apply --yes").says("Total memory is too small");
    world.cloud.expect_writes("");
}

#[test]
fn an_update_carries_over_what_the_spec_does_not_declare() {
    let world = job();
    world.prepare();
    world.cloud.edit(JOB, "/template/parallelism", json!(4));
    world.edit("job:latest", "job:v2");
    assert_eq!(world.plan().paths("Report"), ["/template/template/containers/0/image"]);
    world.ok("apply --yes");
    assert_eq!(world.cloud.model(JOB)["template"]["parallelism"], 4);
    assert_eq!(world.json(2, "drift").paths("Report"), ["/template/parallelism"]);
}

#[test]
fn a_kill_at_any_point_of_a_create_leaves_one_tracked_job() {
    for operation in ["CreateJob", "GetOperation"] {
        let world = job();
        world.cloud.slow_operations(300);
        world.kill_apply_at(operation, "");
        world.ok("apply --yes");
        assert_eq!(world.tracked().lists("ready Report").resource("Report")["identifier"], world.cloud.identifier(JOB));
        world.expect_settled();
    }
}

#[test]
fn a_job_that_was_there_before_is_never_claimed_and_can_be_discovered() {
    let world = job();
    world.prepare();
    world.lose_state();
    world.json(3, "apply --yes").lists("conflict Report");
    world.ok("discover").says("projects/example-project/locations/europe-west1/jobs/nightly-report");
    world.ok("adopt --all --yes");
    world.expect_settled();
    world.cloud.expect_writes("");
}

#[test]
fn a_service_is_updated_reverted_replaced_and_destroyed() {
    let world = World::applied(WEB);
    world.edit("cpu: '1'", "cpu: 1000m");
    world.expect_settled();
    world.edit("web:1", "web:2");
    world.ok("apply --yes");
    world.cloud.edit(SERVICE, "/ingress", json!("INGRESS_TRAFFIC_INTERNAL_ONLY"));
    world.exits(2, "drift").says("INGRESS_TRAFFIC_ALL → INGRESS_TRAFFIC_INTERNAL_ONLY");
    world.ok("drift --revert --yes");
    world.cloud.expect_writes("UpdateService, UpdateService");

    world.edit("europe-west1", "us-central1");
    world.exits(3, "apply --yes").says("/location");
    world.cloud.expect_no_request();
    world.ok("apply --yes --allow-replace");
    world.ok("destroy --yes");
    world.cloud.expect_writes("CreateService, DeleteService, DeleteService");
}

#[test]
fn an_adopted_service_gets_an_entry_that_plans_empty() {
    let world = World::applied(WEB);
    let name = world.cloud.identifier(SERVICE);
    world.lose_state();
    world.ok(&format!("adopt Web {name} --type {SERVICE} -f copy.yaml --yes"));
    let spec = world.read("copy.yaml");
    assert!(spec.contains("name: web\n") && !spec.contains("etag") && !spec.contains("uid"), "{spec}");
    world.ok("plan copy.yaml --detailed-exitcode");
}

#[test]
fn a_misspelt_field_is_an_error_with_its_line() {
    World::new(&WEB.replace("image:", "imgae:")).exits(1, "validate").says("cloudrec.yaml:12").says("image");
}

#[test]
fn one_spec_mixes_both_clouds_with_references_each_way() {
    let world = World::new(WEB);
    world.append(
        "            env: [{name: QUEUE, value: !Ref Jobs}]
  Jobs: {Type: AWS::SQS::Queue}
  Address: {Type: AWS::SSM::Parameter, Properties: {Type: String, Value: !GetAtt Web.uri}}
",
    );
    world.ok("apply --yes");
    world.cloud.expect_writes("Create Queue, CreateService, Create Parameter");
    let service = world.cloud.model(SERVICE);
    assert_eq!(service["template"]["containers"][0]["env"][0]["value"], world.cloud.identifier(QUEUE));
    assert_eq!(world.cloud.model("AWS::SSM::Parameter")["Value"], text(&service["uri"]));
    world.expect_settled();
    world.ok("destroy --yes");
    world.cloud.expect_writes("Delete Parameter, DeleteService, Delete Queue");
}

#[test]
fn a_google_stack_is_bound_to_an_aws_account_once_it_gains_an_aws_resource() {
    let world = World::applied(WEB);
    world.append("  Jobs: {Type: AWS::SQS::Queue}\n");
    world.ok("apply --yes");
    world.cloud.control("settings", json!({"account": "210987654321"}));
    world.exits(1, "plan").says("123456789012");
}

#[test]
fn a_failed_update_is_never_shown_as_in_sync() {
    let world = job();
    world.prepare();
    world.cloud.control("deny_secret", json!({"name": "other-password"}));
    world.edit("db-password", "other-password");
    world.exits(1, "apply --yes");
    world.plan().lists("update Report");
    world.exits(2, "drift");
    world.edit("other-password", "db-password");
    world.ok("apply --yes");
    world.expect_settled();
    world.ok("drift");
}

#[test]
fn a_lost_reply_to_a_create_does_not_turn_into_a_conflict() {
    let world = job();
    world.cloud.fault(json!({"effect": "drop", "operation": "CreateJob"}));
    world.run("apply --yes").never_says("adopt");
    world.ok("apply --yes");
    world.tracked().lists("ready Report");
}

#[test]
fn dropping_a_line_that_holds_a_server_default_is_no_failure() {
    let job = ("Job", "{taskCount: 1, template: {maxRetries: 3, containers: [{image: i, LIMITS}]}}");
    let service = ("Service", "{timeout: 300s, containers: [{image: i, LIMITS}]}, ingress: INGRESS_TRAFFIC_ALL");
    let limits = "resources: {limits: {cpu: '1', memory: 512Mi}}";
    for (kind, template) in [job, service] {
        let properties = format!("project: p, location: l, name: it, template: {}", template.replace("LIMITS", limits));
        let spec = format!("Resources:\n  It: {{Type: GCP::Run::{kind}, Properties: {{{properties}}}}}\n");
        let world = World::applied(&spec);
        let lines = ["taskCount: 1, ", "maxRetries: 3, ", "timeout: 300s, ", ", ingress: INGRESS_TRAFFIC_ALL", limits];
        world.write(SPEC_FILE, lines.iter().fold(spec, |spec, line| spec.replace(line, "")));
        world.ok("apply --yes");
        world.expect_settled();
    }
}
