use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use super::flags::SpecOperand;
use super::{Exit, Invocation, validate, workspace};
use crate::observe::Failure;
use crate::render::table::Tone;
use crate::render::{json, listed};
use crate::schema::{Handler, Schema};
use crate::spec::{Lookup, Stack};
use crate::state::Location;
use crate::value::Json;

/// IAM counts a managed policy's characters without white space.
const MANAGED_POLICY_LIMIT: usize = 6144;

/// Print the IAM policy that the spec needs
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cloudrec iam-policy > apply.json\n  cloudrec iam-policy --read-only > plan.json")]
pub struct Arguments {
    #[command(flatten)]
    operand: SpecOperand,
    /// Only what plan, drift and discover need
    #[arg(long)]
    read_only: bool,
}

fn statement<A: ToString, R: ToString>(
    sid: &str,
    actions: impl IntoIterator<Item = A>,
    resources: impl IntoIterator<Item = R>,
) -> Option<Json> {
    let actions: BTreeSet<_> = actions.into_iter().map(|action| action.to_string()).collect();
    let resources: BTreeSet<_> = resources.into_iter().map(|resource| resource.to_string()).collect();
    (!actions.is_empty() && !resources.is_empty())
        .then(|| json!({"Sid": sid, "Effect": "Allow", "Action": actions, "Resource": resources}))
}

/// What the type's handlers and native calls need.
fn permissions(schema: &Schema, read_only: bool) -> Vec<String> {
    let writes = [Handler::Create, Handler::Update, Handler::Delete].into_iter().filter(|_| !read_only);
    let of = |handler| {
        schema.handler(handler)["permissions"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(Json::as_str)
            .map(String::from)
    };
    let native = schema.quirks.native.iter().flat_map(|native| {
        native.read_permissions.iter().chain(native.write_permissions.iter().filter(|_| !read_only))
    });
    [Handler::Read, Handler::List].into_iter().chain(writes).flat_map(of).chain(native.cloned()).collect()
}

/// For each action that the look-ups need, the resources. A name that is not known yet could be any.
fn lookups(stack: &Stack, text: &str) -> BTreeMap<&'static str, BTreeSet<String>> {
    let (secret, parameter) = ("secretsmanager:GetSecretValue", "ssm:GetParameter");
    let mut needs = BTreeMap::<_, BTreeSet<_>>::new();
    let mut named = BTreeSet::new();
    for lookup in stack.lookups() {
        let (action, name, arn) = match lookup {
            Lookup::SecretsManager { id, .. } if id.starts_with("arn:") => (secret, id, format!("{id}*")),
            Lookup::SecretsManager { id, .. } => (secret, id, format!("arn:*:secretsmanager:*:*:secret:{id}-??????")),
            Lookup::Parameter { name, .. } if name.starts_with("arn:") => {
                (parameter, name, name.splitn(7, ':').take(6).collect::<Vec<_>>().join(":"))
            }
            Lookup::Parameter { name, .. } => (
                parameter,
                name,
                format!(
                    "arn:*:ssm:*:*:parameter/{}",
                    name.split(':').next().unwrap_or_default().trim_start_matches('/')
                ),
            ),
            _ => continue,
        };
        named.insert(name.as_str());
        needs.entry(action).or_default().insert(arn);
    }
    for (source, action) in [("secretsmanager", secret), ("ssm", parameter), ("ssm-secure", parameter)] {
        let opening = format!("{{{{resolve:{source}:");
        let is_named =
            |rest: &str| named.iter().filter_map(|name| rest.strip_prefix(name)).any(|end| end.starts_with([':', '}']));
        if !text.split(&opening).skip(1).all(is_named) {
            needs.insert(action, ["*".to_owned()].into());
        }
    }
    let mentions = [
        ("AWS::SSM::Parameter::Value<", parameter),
        ("ImportValue", "cloudformation:ListExports"),
        ("GetAZs", "ec2:DescribeAvailabilityZones"),
    ];
    for (_, action) in mentions.into_iter().filter(|(word, _)| text.contains(word)) {
        needs.insert(action, ["*".to_owned()].into());
    }
    needs
}

pub fn run(arguments: Arguments, invocation: &Invocation) -> Result<Exit, Failure> {
    let (read_only, terminal) = (arguments.read_only, &invocation.terminal);
    let (source, stack) = validate::bind(invocation, arguments.operand)?;
    let schemas: BTreeMap<_, _> =
        stack.resources.values().map(|resource| (&resource.schema.type_name, &resource.schema)).collect();
    let needed: BTreeSet<_> = schemas.values().flat_map(|schema| permissions(schema, read_only)).collect();
    // Some schemas list names that are not IAM actions, and IAM refuses a policy that has one.
    let (aws, google): (Vec<_>, Vec<_>) =
        needed.iter().filter(|name| name.contains(':') != name.contains('.')).partition(|name| name.contains(':'));
    let reads = ["GetResource", "GetResourceRequestStatus", "ListResourceRequests", "ListResources", "DescribeType"];
    let writes = ["CreateResource", "UpdateResource", "DeleteResource"].into_iter().filter(|_| !read_only);
    let control =
        reads.into_iter().chain(writes).filter(|_| !aws.is_empty()).map(|action| format!("cloudformation:{action}"));
    let mut statements = vec![statement("CloudControl", control, ["*"]), statement("Resources", &aws, ["*"])];
    statements.push(statement("ActAsRole", ["iam:PassRole"], &invocation.common.role_arn));

    let text = source.spec.as_ref().map_or("", |spec| spec.text());
    for (action, resources) in lookups(&stack, text) {
        statements.push(statement(action.rsplit(':').next().unwrap_or_default(), [action], resources));
    }
    let encrypted =
        [("resolve:secretsmanager:", "secretsmanager.*.amazonaws.com"), ("resolve:ssm-secure:", "ssm.*.amazonaws.com")];
    let services: Vec<_> =
        encrypted.into_iter().filter(|(word, _)| text.contains(word)).map(|(_, service)| service).collect();
    statements.push(statement("DecryptSecrets", ["kms:Decrypt"], ["*"]).filter(|_| !services.is_empty()).map(
        |mut statement| {
            statement["Condition"] = json!({"StringLike": {"kms:ViaService": services}});
            statement
        },
    ));
    if let Location::S3 { bucket, prefix } = workspace::location(&invocation.common, &source)? {
        let objects = [bucket.as_str(), prefix.trim_matches('/'), &source.stack, "*"]
            .into_iter()
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>();
        let actions =
            ["s3:GetObject", "s3:PutObject", "s3:DeleteObject"].into_iter().take(if read_only { 1 } else { 3 });
        statements.push(statement("StateBucket", ["s3:ListBucket"], [format!("arn:*:s3:::{bucket}")]));
        statements.push(statement("State", actions, [format!("arn:*:s3:::{}", objects.join("/"))]));
    }
    let policy = json!({"Version": "2012-10-17", "Statement": statements.into_iter().flatten().collect::<Json>()});
    terminal.answer(&json::text(&policy, true));
    if !google.is_empty() {
        terminal.say(&format!("In Google Cloud the caller also needs: {}, run.operations.get, and iam.serviceAccounts.actAs to write.", listed(google)), Tone::Changed);
    }
    let declared = source.spec.iter().flat_map(|spec| spec.types());
    let left_out = listed(declared.filter(|type_name| !schemas.contains_key(type_name)));
    if !left_out.is_empty() {
        let cure = "State is not read here, so pass the stack's parameters.";
        terminal.say(&format!("Left out, since their conditions are false: {left_out}. {cure}"), Tone::Changed);
    }
    if policy.to_string().len() > MANAGED_POLICY_LIMIT {
        terminal.say(&format!("This is over the {MANAGED_POLICY_LIMIT} characters of one managed policy: split the Resources statement."), Tone::Changed);
    }
    Ok(Exit::Done)
}
