use std::path::PathBuf;

use serde_json::json;

use super::workspace::{self, SpecUse, Workspace};
use super::{Exit, Invocation};
use crate::import::{
    self, AckManifests, CloudFormationStack, Import, Importer, LiveAccount, PulumiStack, Request, TerraformState,
};
use crate::render;
use crate::runtime::RunError;

/// Write a new spec and its state from what another tool manages; nothing in the cloud changes
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cloudrec import terraform terraform.tfstate\n  cloudrec import live --type AWS::SQS::Queue --tag team=shop --dry-run"
)]
pub struct Arguments {
    #[command(subcommand)]
    source: Source,
    /// Show what would be imported, and write nothing; with -v, the spec too
    #[arg(long, global = true)]
    dry_run: bool,
}

#[derive(clap::Subcommand)]
enum Source {
    /// From a CloudFormation stack and its nested stacks; its template becomes the spec
    #[command(after_help = "Examples:\n  cloudrec import cloudformation shop --parameter DbPassword=\"$PASSWORD\"")]
    Cloudformation {
        /// The stack's name or id
        #[arg(value_name = "STACK")]
        name: String,
    },
    /// From Terraform's or OpenTofu's state, with aws and awscc resources
    #[command(after_help = "Examples:\n  cloudrec import terraform <(terraform state pull)")]
    Terraform {
        /// The state, in format 4
        #[arg(value_name = "FILE")]
        state_file: PathBuf,
    },
    /// From a Pulumi stack, with aws and aws-native resources
    #[command(after_help = "Examples:\n  cloudrec import pulumi <(pulumi stack export --show-secrets)")]
    Pulumi {
        /// What `pulumi stack export` prints
        #[arg(value_name = "FILE")]
        export: PathBuf,
    },
    /// From the objects of AWS Controllers for Kubernetes
    #[command(after_help = "Examples:\n  cloudrec import ack <(kubectl get dbinstances --all-namespaces -o yaml)")]
    Ack {
        /// What `kubectl get -o yaml` prints
        #[arg(value_name = "FILE", required = true)]
        manifests: Vec<PathBuf>,
    },
    /// From the account itself, by type and tag
    #[command(after_help = "Examples:\n  cloudrec import live --tag team=shop --tag stage=prod")]
    Live {
        /// A type to import [default: the common ones]
        #[arg(long = "type", value_name = "TYPE", value_delimiter = ',')]
        types: Vec<String>,
        /// Only what has this tag; with several, all of them
        #[arg(long = "tag", value_name = "KEY=VALUE", value_parser = tag)]
        tags: Vec<(String, String)>,
    },
}

fn tag(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').filter(|(key, _)| !key.is_empty()).ok_or("write it as KEY=VALUE")?;
    Ok((key.to_owned(), value.to_owned()))
}

/// Files are read here, so that a mistake in one ends the run before any request.
fn importer(source: Source, profile: Option<String>) -> Result<Box<dyn Importer>, RunError> {
    Ok(match source {
        Source::Cloudformation { name } => Box::new(CloudFormationStack::new(name, profile)),
        Source::Terraform { state_file } => Box::new(TerraformState::read(&state_file)?),
        Source::Pulumi { export } => Box::new(PulumiStack::read(&export)?),
        Source::Ack { manifests } => Box::new(AckManifests::read(&manifests)?),
        Source::Live { types, tags } => Box::new(LiveAccount { types, tags }),
    })
}

pub async fn run(Arguments { source, dry_run }: Arguments, invocation: &Invocation) -> Result<Exit, RunError> {
    let (common, terminal) = (&invocation.common, &invocation.terminal);
    let file = workspace::spec_file(common, None);
    import::expect_absent(&file)?;
    let mut importer = importer(source, common.profile.clone())?;
    let source = workspace::source(common, &file, None)?;
    let workspace = Workspace::of(invocation, file, source, SpecUse::Optional).await?;
    let show = |import: &Import| {
        let heading = terminal.heading().with(import.adoption.account.as_ref());
        terminal.show(
            |style| heading.lines(style) + &render::import::selection(style, import),
            |_| render::import::document(import),
        );
    };
    let request = Request { source: &workspace.source, file: &workspace.file, dry_run };
    let import = import::import(&workspace.context, request, &mut *importer, &show).await?;
    terminal.show(|style| render::import::outcome(style, &import, dry_run), |_| json!({"written": !dry_run}));
    Ok(if import.skipped.is_empty() { Exit::Done } else { Exit::Error })
}
