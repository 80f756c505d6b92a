use std::collections::BTreeSet;

use clap::Subcommand;
use futures::{StreamExt, stream};
use serde_json::json;

use super::project::bind_alone;
use super::{Exit, Invocation, stacks, workspace};
use crate::assets::Assets;
use crate::path::{PathStep, Pattern};
use crate::provider::{self, ErrorKind};
use crate::render::table::Tone;
use crate::render::{self, count, harmless, json_schema, listed};
use crate::runtime::{RunError, in_full};
use crate::schema::Schema;
use crate::session::Session;
use crate::spec::Problem;

/// DescribeType has a low quota of its own.
const FETCHES_AT_ONCE: usize = 4;

/// Look up resource types, or fetch newer schemas
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cloudrec schema list rds\n  cloudrec schema show AWS::Logs::LogGroup")]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// List the types whose names hold all these words
    #[command(after_help = "Examples:\n  cloudrec schema list rds proxy")]
    List {
        /// Words to look for, in any case
        words: Vec<String>,
    },
    /// Show a type's properties, and which are required, createOnly, writeOnly or readOnly
    #[command(
        after_help = "Examples:\n  cloudrec schema show AWS::Pipes::Pipe /SourceParameters/SelfManagedKafkaParameters"
    )]
    Show {
        /// The type
        #[arg(value_name = "TYPE")]
        type_name: String,
        /// A property to look into
        path: Option<String>,
    },
    /// Print a JSON Schema of the spec, with which an editor completes and checks it
    #[command(after_help = "Examples:\n  cloudrec schema json --all > cloudrec.schema.json\n  \
                            cloudrec schema json --project > cloudrec-project.schema.json")]
    Json {
        /// With the properties of every type, and not only of those in the spec
        #[arg(long, group = "subject")]
        all: bool,
        /// Of the project file instead
        #[arg(long, group = "subject")]
        project: bool,
        /// Print the editor's setting that accepts !Ref and the other short forms instead
        #[arg(long, group = "subject")]
        editor_settings: bool,
    },
    /// Fetch newer, regional or private schemas into a cache that outranks the built-in ones
    #[command(after_help = "Examples:\n  cloudrec schema update\n  cloudrec schema update MyOrg::Net::Peering")]
    Update {
        /// The types [default: those in the spec]
        #[arg(value_name = "TYPE")]
        types: Vec<String>,
        /// Every type that the account can provision
        #[arg(long, conflicts_with = "types")]
        all: bool,
    },
}

pub async fn run(arguments: Arguments, invocation: &Invocation) -> Result<Exit, RunError> {
    let (registry, terminal) = (workspace::registry(), &invocation.terminal);
    match arguments.command {
        Command::List { words } => {
            let mut names = registry.names();
            names.retain(|name| words.iter().all(|word| name.to_lowercase().contains(&word.to_lowercase())));
            if names.is_empty() {
                return Err(RunError::new(
                    "no type has such a name",
                    "A newer or private type can be fetched with `cloudrec schema update TYPE`.",
                ));
            }
            terminal.show(|_| harmless(&names.join("\n")).into_owned() + "\n", |_| json!({"types": names}));
        }
        Command::Show { type_name, path } => {
            let schema = crate::runtime::schema_of(&registry, &type_name)?;
            let path = locate(&schema, &path.unwrap_or_default())?;
            terminal
                .show(|style| render::schema::table(style, &schema, &path), |_| render::schema::json(&schema, &path));
        }
        Command::Json { all, project, editor_settings } => {
            let document = match (project, editor_settings) {
                (true, _) => json_schema::of_project(),
                (_, true) => json_schema::editor_settings(),
                _ => json_schema::of_spec(&registry, &if all { registry.names() } else { types_in_spec(invocation)? }),
            };
            // Indentation would triple the megabytes that an editor reads.
            terminal.answer(&render::json::text(&document, !all));
        }
        Command::Update { types, all } => {
            workspace::run(invocation).stop.interrupting(update(invocation, types, all)).await?
        }
    }
    Ok(Exit::Done)
}

/// Takes `/A/B`, `A/B` or `A.B`, and steps into lists by itself.
fn locate(schema: &Schema, given: &str) -> Result<Pattern, RunError> {
    let mut path = Pattern::default();
    for step in given.split(['/', '.']).filter(|step| !step.is_empty() && PathStep::from(*step).is_name()) {
        if schema.root().at_pattern(&path).items().is_described() {
            path = path.any_child();
        }
        let node = schema.root().at_pattern(&path);
        if !node.property(step).is_described() {
            let help = format!(
                "There it has: {}. If the property is new: cloudrec schema update {}",
                listed(node.property_names()),
                schema.type_name
            );
            return Err(RunError::new(format!("{} has no property {}", schema.type_name, path.child(step)), help));
        }
        path = path.child(step);
    }
    Ok(path)
}

/// Each once, sorted.
fn types_in_spec(invocation: &Invocation) -> Result<Vec<String>, RunError> {
    let sources = stacks::sources(&invocation.common, None)?;
    let mut types: BTreeSet<_> = sources.iter().flat_map(|source| &source.spec).flat_map(|spec| spec.types()).collect();
    // A spec with a type that has no schema yet does not bind, and then only its root template is searched.
    types.extend(sources.iter().filter_map(|source| bind_alone(source).ok()?).flat_map(|it| it.types()));
    Ok(types.into_iter().collect())
}

async fn update(invocation: &Invocation, mut types: Vec<String>, all: bool) -> Result<(), RunError> {
    if invocation.common.sandbox {
        return Err(RunError::new("the sandbox has only the built-in schemas", "Run this without --sandbox."));
    }
    let session = Session::new(workspace::settings(invocation, None));
    if all {
        types = provider::published_types(&session).await?;
    } else if types.is_empty() {
        types = types_in_spec(invocation)?;
    }
    types.sort();
    types.dedup();
    let registry = std::sync::Arc::new(workspace::registry());
    let provider = provider::connect(session.clone(), registry.clone(), &Assets::new(session, None));
    let fetch = async |type_name: &String| (type_name.clone(), provider.describe(type_name).await);
    let mut answers = stream::iter(&types).map(fetch).buffered(FETCHES_AT_ONCE);
    let (mut stored, mut problems) = (Vec::new(), Vec::new());
    while let Some((type_name, answer)) = answers.next().await {
        let kept = match answer.map(|text| text.map(|text| Schema::parse(&type_name, &text))) {
            Err(fault) if fault.kind == ErrorKind::Setup => return Err(fault.into()),
            Err(fault) => Err(in_full(&fault)),
            Ok(Some(Some(schema))) => registry.store(&schema).map_err(|error| error.to_string()),
            Ok(Some(None)) if all => continue,
            Ok(Some(None)) => {
                Err("Cloud Control cannot manage it, as it lacks a create, read or delete handler".to_owned())
            }
            Ok(None) if registry.get(&type_name).is_some() => continue,
            Ok(None) => Err("the registry has no such type in this region".to_owned()),
        };
        match kept {
            Ok(file) => {
                invocation.terminal.say(&format!("{type_name}: {}", file.display()), Tone::Faint);
                stored.push(type_name);
            }
            Err(why) => problems.push(Problem::error(format!("{type_name}: {why}"))),
        }
    }
    invocation.terminal.show(|_| format!("Fetched {}.\n", count(stored.len(), "schema")), |_| json!({"types": stored}));
    if problems.is_empty() { Ok(()) } else { Err(problems.into()) }
}
