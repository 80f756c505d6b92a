//! Routes a call to its service, and applies the injected faults that act on the connection.

use http::Method;

use super::account::caller::Caller;
use super::account::cloud::Cloud;
use super::account::faults::Effect;
use super::error::ApiError;
use super::services::{
    appsync, cloudformation, cloudtrail, custom_resources, ec2, ecr, google, iam, pipes, rds, route53, s3, scheduler,
    secrets, ssm, sts,
};
use super::wire::{ApiResult, Call, Protocol, Reply, form};
use super::{cloudcontrol, transaction};

type Service = fn(&mut Cloud, &Call) -> ApiResult;

/// Parses the call's operation and input, and picks the service that it is for.
fn route(call: &mut Call) -> Service {
    let target = call.header("x-amz-target").and_then(|target| target.rsplit_once('.'));
    if let Some((service, operation)) = target.map(|(service, operation)| (service.to_owned(), operation.to_owned())) {
        call.operation = operation;
        call.input = serde_json::from_slice(&call.content).unwrap_or_default();
        call.type_name = call.text("TypeName").map(str::to_owned);
        call.identifier = ["Identifier", "SecretId", "Name"].iter().find_map(|name| call.text(name)).map(str::to_owned);
        return match service.as_str() {
            "CloudApiService" => cloudcontrol::serve,
            "secretsmanager" => secrets::serve,
            trail if trail.ends_with("CloudTrail_20131101") => cloudtrail::serve,
            "AmazonSSM" => ssm::serve,
            "AmazonEC2ContainerRegistry_V20150921" => ecr::serve,
            _ => |_, call| Err(call.unknown()),
        };
    }
    if call.head.method == Method::POST && call.head.uri.path() == "/" {
        call.protocol = Protocol::Query;
        call.input = form(&call.content);
        call.operation = call.text("Action").unwrap_or_default().to_owned();
        call.type_name = call.text("TypeName").map(str::to_owned);
        return match call.text("Version") {
            Some("2011-06-15") => sts::serve,
            Some("2016-11-15") => ec2::serve,
            Some("2010-05-15") => cloudformation::serve,
            Some("2010-05-08") => iam::serve,
            Some("2010-03-31") => custom_resources::publish,
            Some("2014-10-31") => {
                rds::parse_call(call);
                rds::serve
            }
            _ => |_, call| Err(call.unknown()),
        };
    }
    // `v1` and `v2` are too short to be bucket names, so Google's paths cannot be S3's.
    let (parse_call, service): (fn(&mut Call), Service) = match call.path().split('/').collect::<Vec<_>>()[..] {
        _ if call.is_signed_for("appsync") => (appsync::parse_call, appsync::serve),
        _ if call.is_signed_for("route53") => (route53::parse_call, route53::serve),
        _ if call.is_signed_for("scheduler") => (scheduler::parse_call, scheduler::serve),
        _ if custom_resources::function_in(&call.path()).is_some() => {
            (custom_resources::parse_invoke, custom_resources::invoke)
        }
        _ if pipes::name_in(&call.path()).is_some() => (pipes::parse_call, pipes::serve),
        [_, "v1" | "v2", "projects", ..] => (google::parse_call, google::serve),
        _ => (s3::parse_call, s3::serve),
    };
    parse_call(call);
    service
}

/// Serves one call. Returns the reply, and the injected effect that keeps it from the client, if any.
pub fn serve(cloud: &mut Cloud, mut call: Call) -> (Reply, Option<Effect>) {
    let service = route(&mut call);
    let fault = cloud.process.faults.take_transport_fault(&call);
    let answer = match &fault {
        Some(fault) if fault.effect == Effect::Refuse => Err(fault.api_error()),
        _ => {
            let unwritable = |error| Err(ApiError::new(500, "InternalFailure", format!("sandbox account: {error}")));
            let serve = |cloud: &mut Cloud| service(cloud, &call).inspect(|_| cloudtrail::record(cloud, &call));
            transaction::run(cloud, Caller::of(call.header("authorization")), serve).unwrap_or_else(unwritable)
        }
    };
    let throttled = answer.as_ref().is_err_and(|error| error.code == "ThrottlingException");
    let reply = match &fault {
        Some(fault) if fault.effect == Effect::Garble => fault.garbled(),
        _ => answer.unwrap_or_else(|error| Reply::error(&error, call.protocol)),
    };
    let lost = fault.map(|fault| fault.effect).filter(|effect| matches!(effect, Effect::Drop | Effect::Hang));
    cloud.process.calls.record(&call, if lost.is_some() { 0 } else { reply.status }, throttled);
    (reply, lost)
}
