//! What a template can say and cloudrec cannot do, each with what to do instead.

use super::names::closest;
use super::problem::Problem;
use super::source::{SourceMap, Span};
use crate::schema::Registry;

/// Types that Cloud Control cannot manage, and what does the same job.
const ALTERNATIVES: [(&str, &str); 15] = [
    ("AWS::IAM::Policy", "AWS::IAM::RolePolicy, AWS::IAM::UserPolicy or AWS::IAM::GroupPolicy"),
    ("AWS::IAM::UserToGroupAddition", "the Groups property of AWS::IAM::User"),
    ("AWS::SQS::QueuePolicy", "AWS::SQS::QueueInlinePolicy"),
    ("AWS::SNS::TopicPolicy", "AWS::SNS::TopicInlinePolicy"),
    ("AWS::Route53::RecordSetGroup", "one AWS::Route53::RecordSet for each record"),
    ("AWS::ElasticLoadBalancingV2::ListenerCertificate", "the Certificates of AWS::ElasticLoadBalancingV2::Listener"),
    ("AWS::Elasticsearch::Domain", "AWS::OpenSearchService::Domain"),
    ("AWS::RDS::DBSecurityGroup", "AWS::EC2::SecurityGroup"),
    ("AWS::ElastiCache::SecurityGroup", "AWS::EC2::SecurityGroup"),
    ("AWS::Redshift::ClusterSecurityGroup", "AWS::EC2::SecurityGroup"),
    ("AWS::WAF::", "the AWS::WAFv2 types"),
    ("AWS::WAFRegional::", "the AWS::WAFv2 types"),
    ("AWS::KinesisAnalytics::", "AWS::KinesisAnalyticsV2::Application"),
    ("AWS::Greengrass::", "the AWS::GreengrassV2 types"),
    ("AWS::Inspector::", "the AWS::InspectorV2 types"),
];

pub struct Refusal {
    message: String,
    help: String,
}

impl Refusal {
    fn needs_the_service(what: &str, help: &str) -> Self {
        let message = format!("{what} needs the CloudFormation service, which cloudrec does not use");
        Self { message, help: help.to_owned() }
    }

    pub fn of(self, resource: &str) -> Self {
        Self { message: format!("{resource}: {}", self.message), ..self }
    }

    pub fn at(self, sources: &SourceMap, span: Span) -> Problem {
        sources.problem(span, self.message).with_help(self.help)
    }
}

const EXPAND: &str = "use the processed template: `aws cloudformation get-template --template-stage Processed`";

pub fn transform(name: &str) -> Refusal {
    let kind = if name.starts_with("AWS::Serverless") { "SAM" } else { "a macro" };
    Refusal::needs_the_service(&format!("the transform `{name}` ({kind})"), EXPAND)
}

pub fn feature(name: &str) -> Refusal {
    let (what, help) = match name {
        "CreationPolicy" => (name, "remove it; cloudrec waits until the resource's own handler reports success"),
        "AWS::CloudFormation::Init" => ("AWS::CloudFormation::Init (cfn-init)", "do the set-up in UserData"),
        "Globals" => ("Globals (SAM)", EXPAND),
        "Fn::Transform" => ("Fn::Transform (a macro)", EXPAND),
        _ => (name, "remove it"),
    };
    Refusal::needs_the_service(what, help)
}

/// Types that work only inside a CloudFormation stack, whether or not they have a schema.
pub fn service_type(name: &str) -> Option<Refusal> {
    let (kind, help) = match name {
        _ if name.starts_with("AWS::Serverless::") => ("SAM", EXPAND),
        _ if name.ends_with("::MODULE") => ("a module", EXPAND),
        _ if name.starts_with("Custom::") || name == "AWS::CloudFormation::CustomResource" => {
            ("a custom resource", "do its work outside the spec, and pass the result in as a parameter")
        }
        "AWS::CloudFormation::Stack" => {
            ("a nested stack", "move its resources here, or apply it as a stack of its own")
        }
        "AWS::CloudFormation::Macro" => ("a macro", "remove it"),
        _ if name.starts_with("AWS::CloudFormation::WaitCondition") => ("a wait condition", "use DependsOn"),
        _ => return None,
    };
    Some(Refusal::needs_the_service(&format!("{name} ({kind})"), help))
}

/// Why there is no schema for a type.
pub fn missing_type(name: &str, registry: &Registry) -> Refusal {
    let update = format!("run `cloudrec schema update {name}`");
    if registry.is_unmanageable(name) {
        let help = match ALTERNATIVES.iter().find(|(prefix, _)| name.starts_with(prefix)) {
            Some((_, alternative)) => format!("use {alternative}"),
            None => format!("manage it with another tool; if AWS has added support since, {update}"),
        };
        return Refusal { message: format!("Cloud Control cannot manage {name}"), help };
    }
    let help = match closest(name, registry.names().iter().map(String::as_str)) {
        Some(meant) => format!("did you mean `{meant}`? (if the type is new or private, {update})"),
        None => format!("`cloudrec schema list` searches the types; if this one is new or private, {update}"),
    };
    Refusal { message: format!("unknown type `{name}`"), help }
}
