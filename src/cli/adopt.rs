use serde_json::json;

use super::stacks::{self, Workspaces};
use super::workspace::{SpecUse, Workspace};
use super::{Exit, Invocation};
use crate::address::Address;
use crate::adopt::{self, Adoption, Claim};
use crate::render::table::Tone;
use crate::render::{self, json};
use crate::runtime::RunError;
use crate::value::{Identifier, Json};

/// Take over resources that exist already; nothing in the cloud changes
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cloudrec adopt Logs\n  cloudrec adopt Legacy vpc-0abc --type AWS::EC2::VPC\n  cloudrec adopt --all"
)]
pub struct Arguments {
    /// The entry in the spec
    #[arg(required_unless_present = "all")]
    name: Option<Address>,
    /// The resource's identifier, where the spec does not fix it; join the parts of a composite one with |
    identifier: Option<String>,
    /// The resource's type, to write an entry that the spec does not have
    #[arg(long = "type", value_name = "TYPE")]
    type_name: Option<String>,
    /// Adopt every entry whose identifier follows from the spec, and list candidates for the others
    #[arg(long, conflicts_with_all = ["name", "type_name"])]
    all: bool,
}

fn document(adoption: &Adoption) -> Json {
    let possible_orphan = |(name, possible_orphan): &(Address, crate::record::PossibleOrphan)| json!({"name": name, "type": possible_orphan.type_name, "identifier": null, "action": "conflict", "changes": [], "candidates": possible_orphan.candidates});
    json!({"resources": adoption.steps.iter().map(json::step).chain(adoption.possible_orphans.iter().map(possible_orphan)).collect::<Json>()})
}

pub async fn run(arguments: Arguments, invocation: &Invocation) -> Result<Exit, RunError> {
    let spec_use = match arguments {
        Arguments { all: true, .. } => SpecUse::ToRebuild,
        Arguments { type_name: Some(_), .. } => SpecUse::Optional,
        _ => SpecUse::Required,
    };
    let (workspaces, terminal) = (Workspaces::open(invocation, None, spec_use).await?, &invocation.terminal);
    let has_work = std::cell::Cell::new(false);
    let show = |adoption: &Adoption| {
        has_work.set(has_work.get() || !adoption.is_empty());
        let heading = terminal.heading().with(adoption.account.as_ref());
        terminal
            .show(|style| heading.lines(style) + &render::adoption::adoption(style, adoption), |_| document(adoption));
    };
    match arguments.name {
        Some(mut name) => {
            let index = workspaces.locate(&mut name)?;
            let claim =
                Claim { name, identifier: arguments.identifier.map(Identifier), type_name: arguments.type_name };
            let adopt = async |it: &Workspace| {
                let file = it.file.display().to_string();
                Box::pin(adopt::adopt(&it.context, &it.source, &file, &claim, &show, &|bytes| it.write_spec(bytes)))
                    .await
            };
            workspaces.each(invocation, [index], adopt).await?;
        }
        None => {
            // A stack's names may follow from the outputs of those before it.
            let sources: Vec<_> = workspaces.all.iter().map(|it| &it.source).collect();
            let order = if sources.len() > 1 { stacks::bind_all(&sources)?.1 } else { vec![0] };
            let adopt = async |it: &Workspace| Box::pin(adopt::adopt_all(&it.context, &it.source, &show)).await;
            workspaces.each(invocation, order, adopt).await?;
        }
    }
    if has_work.get() {
        terminal.say("Recorded.", Tone::Added);
    }
    Ok(Exit::Done)
}
