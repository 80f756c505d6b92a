use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Subcommand;
use indexmap::IndexMap;

use super::workspace::{SpecUse, Workspace};
use super::{Exit, Invocation};
use crate::export::{self, LeftOut};
use crate::render::export::Destination;
use crate::render::{self, listed};
use crate::runtime::RunError;
use crate::spec::Problem;

/// Write what another tool needs to take the stack over; nothing in the cloud or in state changes
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cloudrec export cloudformation --to back")]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Write a plain template, and the list of resources for an IMPORT change set
    #[command(after_help = "Examples:\n  cloudrec export cloudformation --to back")]
    Cloudformation {
        /// The folder for template.yaml and resources-to-import.json
        #[arg(long, value_name = "DIR")]
        to: PathBuf,
    },
}

/// Writes all or none, and never over a file: `template.yaml` may well be the user's own.
fn write_new(folder: &Path, files: [(&Path, &str); 2]) -> Result<(), RunError> {
    for (index, (file, text)) in files.into_iter().enumerate() {
        let created = std::fs::create_dir_all(folder).and_then(|()| std::fs::File::create_new(file));
        let made = index + usize::from(created.is_ok());
        if let Err(error) = created.and_then(|mut new| new.write_all(text.as_bytes())) {
            files[..made].iter().for_each(|(file, _)| drop(std::fs::remove_file(file)));
            let message = format!("cannot write {}: {error}", file.display());
            return Err(RunError::new(message, "An export replaces no file. Give --to a new folder."));
        }
    }
    Ok(())
}

/// One problem for each reason.
fn problems(left_out: &[LeftOut]) -> Vec<Problem> {
    let mut reasons = IndexMap::<_, Vec<_>>::new();
    left_out
        .iter()
        .for_each(|it| reasons.entry(&it.reason).or_default().push(format!("{} ({})", it.name, it.type_name)));
    let help = "What is left out stays with cloudrec. Where the template needs one of its values, that is written out.";
    let problem = |(reason, names)| Problem::error(format!("not exported, as {reason}: {}", listed::<String>(names)));
    reasons.into_iter().map(|group| problem(group).with_help(help)).collect()
}

pub async fn run(arguments: Arguments, invocation: &Invocation) -> Result<Exit, RunError> {
    let Command::Cloudformation { to } = arguments.command;
    let Workspace { context, source, .. } = &Workspace::open(invocation, None, SpecUse::Required).await?;
    let export = export::cloudformation(context, source).await?;
    let (template, list, text) = (to.join("template.yaml"), to.join("resources-to-import.json"), export.template());
    if !export.resources.is_empty() {
        write_new(&to, [(&template, &text), (&list, &export.resources_to_import())])?;
    }
    let destination = Destination {
        stack: source.stack.clone(),
        template: template.display().to_string(),
        template_bytes: text.len(),
        list: list.display().to_string(),
        profile: invocation.common.profile.clone(),
    };
    let terminal = &invocation.terminal;
    let (heading, flags) = (terminal.heading().with(export.account.as_ref()), terminal.style().flags);
    terminal.show(
        |style| heading.lines(style) + &render::export::export(style, &export, &destination),
        |_| render::export::document(&export, &destination, &flags),
    );
    if export.left_out.is_empty() { Ok(Exit::Done) } else { Err(problems(&export.left_out).into()) }
}
