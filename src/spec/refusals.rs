//! What a template can say and cloudrec cannot do, each with what to do instead.

use super::names::closest;
use super::problem::Problem;
use super::source::{SourceMap, Span};
use super::syntax::Node;
use crate::schema::Registry;

/// Types that Cloud Control cannot manage, and what does the same job.
const ALTERNATIVES: [(&str, &str); 10] = [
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
    pub fn new(message: impl Into<String>, help: &str) -> Self {
        Self { message: message.into(), help: help.to_owned() }
    }

    fn needs_the_service(what: &str, help: &str) -> Self {
        Self::new(format!("{what} needs the CloudFormation service, which cloudrec does not use"), help)
    }

    pub fn of(self, resource: &str) -> Self {
        Self { message: format!("{resource}: {}", self.message), ..self }
    }

    pub fn if_condition_holds(self) -> Self {
        Self { message: format!("{}, so it is refused if its condition is true", self.message), ..self }
    }

    pub fn at(self, sources: &SourceMap, span: Span) -> Problem {
        sources.problem(span, self.message).with_help(self.help)
    }
}

const EXPAND: &str = "use the processed template: `aws cloudformation get-template --template-stage Processed`";

/// The transform changes nothing but SAM's own resources, so it is they that are refused.
pub const SAM_TRANSFORM: &str = "AWS::Serverless-2016-10-31";

/// Whether an entry makes nothing. The CDK's metadata only tells AWS which constructs an app uses.
pub fn is_ignored(entry: &Node) -> bool {
    entry.get("Type").and_then(Node::text) == Some("AWS::CDK::Metadata")
}

pub fn is_sam(entry: &Node) -> bool {
    entry.get("Type").and_then(Node::text).is_some_and(|name| name.starts_with("AWS::Serverless::"))
}

pub fn transform_name(transform: &Node) -> &str {
    transform.text().or_else(|| transform.get("Name")?.text()).unwrap_or_default()
}

pub fn has_sam_transform(root: &Node) -> bool {
    root.get("Transform").is_some_and(|all| all.one_or_many().iter().any(|one| transform_name(one) == SAM_TRANSFORM))
}

pub fn transform(name: &str) -> Refusal {
    let kind = if name.starts_with("AWS::Serverless") { "SAM" } else { "a macro" };
    Refusal::needs_the_service(&format!("the transform `{name}` ({kind})"), EXPAND)
}

/// A directive of the `rain` tool, by the key that it has as a tag or in JSON.
pub fn rain_directive(key: &str) -> Option<Refusal> {
    let name = key.trim_start_matches("Fn::").strip_prefix("Rain::")?;
    Some(needs_rain(&format!("!Rain::{name}")))
}

fn needs_rain(what: &str) -> Refusal {
    let message = format!("{what} needs the rain tool, which cloudrec does not run");
    Refusal { message, help: "apply what `rain pkg` makes of this file".to_owned() }
}

pub fn feature(name: &str) -> Refusal {
    let (what, help) = match name {
        "CreationPolicy" => (name, "remove it; cloudrec waits until the resource's own handler reports success"),
        "AWS::CloudFormation::Init" => ("AWS::CloudFormation::Init (cfn-init)", "do the set-up in UserData"),
        "Globals" => ("Globals (SAM)", EXPAND),
        "Connectors" => ("Connectors (SAM)", EXPAND),
        "Rain" => return needs_rain("the section Rain"),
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
        "AWS::CloudFormation::Macro" => ("a macro", "remove it"),
        _ if name.starts_with("AWS::CloudFormation::WaitCondition") => ("a wait condition", "use DependsOn"),
        _ => return None,
    };
    Some(Refusal::needs_the_service(&format!("{name} ({kind})"), help))
}

/// Whether a type without a schema is one that no account can have, as against a third party's.
pub fn is_misspelt(name: &str, registry: &Registry) -> bool {
    let is_third_party = name.split("::").count() == 3 && !name.starts_with("AWS::") && !name.starts_with("GCP::");
    let is_near = || closest(name, registry.names().iter().map(String::as_str)).is_some();
    !registry.is_unmanageable(name) && (!is_third_party || is_near())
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
