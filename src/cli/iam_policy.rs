use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use super::flags::SpecOperand;
use super::iam_resources::Grants;
use super::{Exit, Invocation, validate, workspace};
use crate::assets::{AssetLocation, CODE_FOLDER, RESPONSES, SECRETS};
use crate::doctor::{Necessity, Need};
use crate::render::table::Tone;
use crate::render::{json, listed};
use crate::runtime::{Console, Event, RunError, Source};
use crate::schema::{Handler, Schema, quirks};
use crate::spec::{Lookup, Stack};
use crate::state::Location;
use crate::value::Json;

/// IAM counts a managed policy's characters without white space.
const MANAGED_POLICY_LIMIT: usize = 6144;

/// Print the IAM policy that the spec needs
#[derive(clap::Args, Default)]
#[command(after_help = "Examples:\n  cloudrec iam-policy > apply.json\n  cloudrec iam-policy --read-only > plan.json")]
pub struct Arguments {
    #[command(flatten)]
    operand: SpecOperand,
    /// Only what plan, drift and discover need
    #[arg(long)]
    read_only: bool,
    /// Also what `drift --who` needs, which is to read every event of the account
    #[arg(long)]
    who: bool,
    /// Grant the handlers' actions on every resource, and not by the names in the spec
    #[arg(long)]
    broad: bool,
}

struct Statement {
    sid: String,
    actions: BTreeSet<String>,
    resources: BTreeSet<String>,
    condition: Option<Json>,
    necessity: Necessity,
}

impl Statement {
    fn json(&self) -> Json {
        let mut json = json!({"Sid": self.sid, "Effect": "Allow", "Action": self.actions, "Resource": self.resources});
        if let Some(condition) = &self.condition {
            json["Condition"] = condition.clone();
        }
        json
    }
}

/// `None` if it would grant nothing.
fn statement<A: ToString, R: ToString>(
    sid: &str,
    actions: impl IntoIterator<Item = A>,
    resources: impl IntoIterator<Item = R>,
) -> Option<Statement> {
    let mut statement = Statement {
        sid: sid.to_owned(),
        actions: BTreeSet::new(),
        resources: BTreeSet::new(),
        condition: None,
        necessity: Necessity::Usually,
    };
    statement.actions.extend(actions.into_iter().map(|action| action.to_string()));
    statement.resources.extend(resources.into_iter().map(|resource| resource.to_string()));
    (!statement.actions.is_empty() && !statement.resources.is_empty()).then_some(statement)
}

fn is_read(action: &str) -> bool {
    let general = quirks::general();
    general.read_actions.is_match(action) && !general.credential_actions.is_match(action)
}

/// What the type's handlers and native calls need.
fn permissions(schema: &Schema, read_only: bool) -> Vec<String> {
    let writes: &[_] = if read_only { &[] } else { &[Handler::Create, Handler::Update, Handler::Delete] };
    let of = |handler: &Handler| {
        schema.handler(*handler)["permissions"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(Json::as_str)
            .map(String::from)
    };
    let native = schema.quirks.native.iter().flat_map(|native| {
        native.read_permissions.iter().chain(if read_only { &[][..] } else { &native.write_permissions })
    });
    let listed = [Handler::Read, Handler::List].iter().chain(writes).flat_map(of).chain(native.cloned());
    listed.filter(|action| !read_only || is_read(action)).collect()
}

/// The actions that a look-up needs, and the resource that it needs them on.
fn grant(lookup: &Lookup) -> (&'static [&'static str], String) {
    let any = || "*".to_owned();
    match lookup {
        Lookup::SecretsManager { id, .. } => {
            let resource = match id.as_str() {
                Lookup::ANY => any(),
                arn if arn.starts_with("arn:") => format!("{arn}*"),
                name => format!("arn:*:secretsmanager:*:*:secret:{name}-??????"),
            };
            (&["secretsmanager:GetSecretValue"], resource)
        }
        Lookup::Parameter { name, .. } => {
            let resource = match name.split(':').next().unwrap_or_default() {
                Lookup::ANY => any(),
                "arn" => name.splitn(7, ':').take(6).collect::<Vec<_>>().join(":"),
                name => format!("arn:*:ssm:*:*:parameter/{}", name.trim_start_matches('/')),
            };
            (&["ssm:GetParameter"], resource)
        }
        Lookup::Export(_) => (&["cloudformation:ListExports"], any()),
        Lookup::Zones(_) => (&["ec2:DescribeAvailabilityZones", "ec2:DescribeSubnets"], any()),
        Lookup::Template(object) => {
            let actions: &[_] = if object.version.is_some() { &["s3:GetObjectVersion"] } else { &["s3:GetObject"] };
            // Every object of every bucket is too much to grant for a place that is not known here.
            (
                if object.bucket == Lookup::ANY { &[] } else { actions },
                format!("arn:*:s3:::{}/{}", object.bucket, object.key),
            )
        }
        Lookup::Env(_) | Lookup::File(_) | Lookup::Output { .. } | Lookup::Kubernetes { .. } | Lookup::Kept { .. } => {
            (&[], any())
        }
    }
}

/// The `kms:ViaService` through which a look-up decrypts. These names end in amazonaws.com in every partition.
fn decrypts_via(lookup: &Lookup) -> Option<&'static str> {
    match lookup {
        Lookup::SecretsManager { .. } => Some("secretsmanager.*.amazonaws.com"),
        Lookup::Parameter { secure: true, .. } => Some("ssm.*.amazonaws.com"),
        _ => None,
    }
}

fn lookup_statements(lookups: &[Lookup]) -> Vec<Option<Statement>> {
    let mut needs = BTreeMap::<_, BTreeSet<_>>::new();
    for (actions, resource) in lookups.iter().map(grant) {
        for action in actions {
            needs.entry(*action).or_default().insert(resource.clone());
        }
    }
    let mut statements = Vec::new();
    for (action, mut resources) in needs {
        if resources.contains("*") {
            resources.retain(|resource| resource == "*");
        }
        statements.push(statement(action.rsplit(':').next().unwrap_or_default(), [action], resources));
    }
    let services: BTreeSet<_> = lookups.iter().filter_map(decrypts_via).collect();
    if !services.is_empty() {
        let condition = Some(json!({"StringLike": {"kms:ViaService": services}}));
        statements.push(statement("DecryptSecrets", ["kms:Decrypt"], ["*"]).map(|it| Statement { condition, ..it }));
    }
    statements
}

/// Without s3:ListBucket, an answer that is not there yet reads as a denial.
fn custom_resource_statements(assets: &AssetLocation, read_only: bool) -> [Option<Statement>; 3] {
    let folder = |sid, folder: &str| {
        let actions =
            ["s3:GetObject", "s3:PutObject", "s3:DeleteObject"].into_iter().take(if read_only { 1 } else { 3 });
        statement(sid, actions, [format!("arn:*:s3:::{}/{}/*", assets.bucket, assets.object(folder).key)])
    };
    let list = statement("AnswersBucket", ["s3:ListBucket"], [format!("arn:*:s3:::{}", assets.bucket)]);
    [list, folder("ProviderAnswers", RESPONSES), folder("KeptSecrets", SECRETS)]
}

/// What an apply needs to upload code, and the services to fetch it as the caller. A plan only hashes it.
fn code_statements(
    invocation: &Invocation,
    source: &Source,
    stack: &Stack,
) -> Result<[Option<Statement>; 2], RunError> {
    let (mut objects, mut repositories) = (Vec::new(), Vec::new());
    if stack.resources.values().any(|resource| !resource.local_code.is_empty()) {
        match workspace::assets_location(&invocation.common, source)?.map(|it| it.object(CODE_FOLDER)) {
            Some(folder) => objects.push(format!("arn:*:s3:::{}/{}/*", folder.bucket, folder.key)),
            None => invocation.terminal.say("Left out: the upload of local code. Pass --assets.", Tone::Changed),
        }
    }
    if let Some(assets) = source.assembly().map(|assembly| &assembly.assets) {
        // The keys change with every edit to the app.
        objects.extend(assets.files.iter().map(|file| format!("arn:*:s3:::{}/*", file.bucket.pattern())));
        repositories
            .extend(assets.images.iter().map(|it| format!("arn:*:ecr:*:*:repository/{}", it.repository.pattern())));
    }
    Ok([
        statement("LocalCode", ["s3:GetObject", "s3:PutObject"], objects),
        statement("PublishedImages", ["ecr:DescribeImages"], repositories),
    ])
}

/// What a stack needs of its assets and its state.
fn storage_statements(
    invocation: &Invocation,
    source: &Source,
    stack: &Stack,
    read_only: bool,
) -> Result<Vec<Option<Statement>>, RunError> {
    let mut statements = Vec::new();
    if stack.resources.values().any(|it| it.schema.is_custom() || it.schema.quirks.keeps_secret.is_some()) {
        match workspace::assets_location(&invocation.common, source)? {
            Some(assets) => statements.extend(custom_resource_statements(&assets, read_only)),
            None => invocation
                .terminal
                .say("Left out: the answers and secrets under the assets location. Pass --assets.", Tone::Changed),
        }
    }
    if !read_only {
        statements.extend(code_statements(invocation, source, stack)?);
    }
    if let Location::S3 { bucket, prefix } = workspace::location(&invocation.common, source)? {
        let root = format!("arn:*:s3:::{bucket}/{prefix}");
        let root = root.trim_end_matches('/');
        statements.push(statement("StateBucket", ["s3:ListBucket"], [format!("arn:*:s3:::{bucket}")]));
        let actions =
            ["s3:GetObject", "s3:PutObject", "s3:DeleteObject"].into_iter().take(if read_only { 1 } else { 3 });
        statements.push(statement("State", actions, [format!("{root}/{}/*", source.stack)]));
        // The stacks of one location see each other, so that none deletes what another tracks.
        let of_others = ["state.json", "snapshots/*", "journal/*"].map(|objects| format!("{root}/*/{objects}"));
        statements.push(statement("NeighbouringStacks", ["s3:GetObject"], of_others));
    }
    Ok(statements)
}

/// IAM takes each `Sid` once. Those that several stacks have differ only in their resources.
fn merged(statements: Vec<Option<Statement>>) -> Vec<Statement> {
    let mut merged = Vec::<Statement>::new();
    for statement in statements.into_iter().flatten() {
        match merged.iter_mut().find(|first| first.sid == statement.sid) {
            Some(first) => first.resources.extend(statement.resources),
            None => merged.push(statement),
        }
    }
    merged
}

struct Policy {
    statements: Vec<Statement>,
    grants: Grants,
    google: BTreeSet<String>,
}

/// What one stack needs. A statement with a condition is left out: it is for a request that a service makes.
pub fn needs(invocation: &Invocation, source: &Source, stack: &Stack, read_only: bool) -> Result<Vec<Need>, RunError> {
    let policy = policy(invocation, &[(source, stack)], &Arguments { read_only, ..Arguments::default() })?;
    let need = |Statement { actions, resources, necessity, .. }| Need {
        actions: Vec::from_iter(actions),
        resources: Vec::from_iter(resources),
        necessity,
    };
    Ok(policy.statements.into_iter().filter(|statement| statement.condition.is_none()).map(need).collect())
}

fn policy(invocation: &Invocation, bound: &[(&Source, &Stack)], arguments: &Arguments) -> Result<Policy, RunError> {
    let (read_only, stacks) = (arguments.read_only, || bound.iter().map(|(_, stack)| *stack));
    let schemas: BTreeMap<_, _> = stacks()
        .flat_map(|stack| stack.resources.values())
        .map(|resource| (&resource.schema.type_name, &resource.schema))
        .collect();
    let (mut needs, mut google, mut grants) = (BTreeMap::new(), BTreeSet::new(), Grants::default());
    for (type_name, schema) in &schemas {
        // Some schemas list names that are not IAM actions, and IAM refuses a policy that has one.
        let actions = permissions(schema, read_only).into_iter().filter(|it| it.contains(':') != it.contains('.'));
        let (aws, others): (BTreeSet<_>, _) = actions.partition(|name| name.contains(':'));
        needs.insert(type_name.as_str(), aws);
        google.extend(others);
    }
    stacks().for_each(|stack| grants.add(stack, &needs, !arguments.broad));
    let reads = ["GetResource", "GetResourceRequestStatus", "ListResourceRequests", "ListResources", "DescribeType"];
    let writes: &[_] = if read_only { &[] } else { &["CreateResource", "UpdateResource", "DeleteResource"] };
    let always = |statement| Statement { necessity: Necessity::Always, ..statement };
    let for_handlers = |statement| Statement { necessity: Necessity::ForHandlers, ..statement };
    let mut statements = Vec::new();
    if schemas.keys().any(|type_name| !type_name.starts_with("GCP::")) {
        let control = reads.iter().chain(writes).map(|action| format!("cloudformation:{action}"));
        statements.push(statement("CloudControl", control, ["*"]).map(always));
        statements.push(statement("Resources", grants.on_everything(), ["*"]).map(for_handlers));
        let named = grants.by_name().into_iter();
        statements.extend(named.map(|(sid, actions, arns)| statement(&sid, actions, arns).map(for_handlers)));
    }
    statements.push(statement("ActAsRole", ["iam:PassRole"], &invocation.common.role_arn).map(always));
    statements.push(statement("WhoChangedIt", arguments.who.then_some("cloudtrail:LookupEvents"), ["*"]));
    statements.extend(lookup_statements(&stacks().flat_map(Stack::lookups).cloned().collect::<Vec<_>>()));
    for (source, stack) in bound {
        statements.extend(storage_statements(invocation, source, stack, read_only)?);
    }
    Ok(Policy { statements: merged(statements), grants, google })
}

pub fn run(arguments: Arguments, invocation: &Invocation) -> Result<Exit, RunError> {
    let (read_only, terminal) = (arguments.read_only, &invocation.terminal);
    let bound = validate::bind(invocation, arguments.operand.clone())?;
    let stacks = || bound.iter().map(|(_, stack)| stack);
    let pairs: Vec<_> = bound.iter().map(|(source, stack)| (source, stack)).collect();
    let Policy { statements, grants, google } = policy(invocation, &pairs, &arguments)?;
    let in_use: BTreeSet<_> = stacks().flat_map(|it| it.resources.values()).map(|it| &it.schema.type_name).collect();
    let policy = json!({"Version": "2012-10-17", "Statement": Json::from_iter(statements.iter().map(Statement::json))});
    terminal.answer(&json::text(&policy, true));
    if !read_only && !arguments.broad {
        grants.remarks().iter().for_each(|remark| terminal.say(remark, Tone::Faint));
    }
    if !google.is_empty() {
        terminal.say(&format!("In Google Cloud the caller also needs: {}, run.operations.get, and iam.serviceAccounts.actAs to write.", listed(google)), Tone::Changed);
    }
    terminal
        .event(Event::Warnings(&stacks().flat_map(Stack::unread).map(|unread| unread.warning()).collect::<Vec<_>>()));
    let left_out = listed(
        stacks()
            .flat_map(Stack::types)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .filter(|type_name| !in_use.contains(type_name)),
    );
    if !left_out.is_empty() {
        let cure = "State is not read here, so pass the stack's parameters.";
        terminal.say(&format!("Left out, since their conditions are false: {left_out}. {cure}"), Tone::Changed);
    }
    if policy.to_string().len() > MANAGED_POLICY_LIMIT {
        terminal.say(
            &format!(
                "This is over the {MANAGED_POLICY_LIMIT} characters of one managed policy: split it into several."
            ),
            Tone::Changed,
        );
    }
    Ok(Exit::Done)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schema::{Registry, bundled};

    #[test]
    fn no_bundled_type_gets_a_write_in_a_read_only_policy() {
        let verbs = "Add|Allocate|APIAccess|Associate|Assume|Attach|Cancel|Create|Delete|Deregister|Detach|Disable|\
                     Disassociate|Enable|Encrypt|Generate|Invoke|Modify|Pass|PATCH|POST|Put|ReEncrypt|Register|Remove|\
                     Retire|Revoke|Run|Schedule|Send|Set|Start|Stop|Tag|Untag|Update|Write|GetWebIdentityToken";
        let write = regex::Regex::new(&format!(r"(?i)[:.](Admin|Batch|Gateway)?(\*|{verbs})")).unwrap();
        let registry = Registry::bundled();
        for schema in registry.names().iter().filter_map(|type_name| registry.get(type_name)) {
            let (name, granted) = (&schema.type_name, permissions(&schema, true));
            let listed = [Handler::Read, Handler::List].map(|handler| schema.handler(handler)["permissions"].clone());
            let listed = listed.iter().filter_map(Json::as_array).flatten().filter_map(Json::as_str);
            // Each action is one or the other, so a new bundle cannot bring a verb that nobody has looked at.
            for action in listed.filter(|action| action.contains([':', '.'])) {
                assert_ne!(granted.iter().any(|it| it == action), write.is_match(action), "{name}: {action}");
            }
            assert_eq!(granted.iter().find(|action| write.is_match(action)), None, "{name}");
        }
    }

    #[test]
    fn reads_with_unusual_names_are_kept() {
        for (type_name, action) in
            [("ApiGatewayV2::VpcLink", "apigateway:GET"), ("Cassandra::Table", "cassandra:Select")]
        {
            assert!(permissions(&bundled(&format!("AWS::{type_name}")), true).iter().any(|it| it == action));
        }
    }
}
