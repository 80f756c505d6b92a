use std::io::Read;
use std::path::{Path, PathBuf};

use super::flags::Format;
use super::{Exit, Invocation, workspace};
use crate::plan::saved::SavedPlan;
use crate::render::saved::Shown;
use crate::render::table::{Tone, line};
use crate::render::{Style, markdown, parameters};
use crate::runtime::RunError;

/// A plan holds up to 64 MiB of spec, as much of nested templates, and their values before and after.
const MAX_BYTES: u64 = 512 << 20;

/// Print a saved plan, with no spec, state or credentials
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cloudrec show reviewed.plan\n  cloudrec show reviewed.plan --output markdown")]
pub struct Arguments {
    /// A file that `plan --out` wrote
    #[arg(value_name = "FILE")]
    plan: PathBuf,
}

fn read(file: &Path) -> Result<SavedPlan, String> {
    let too_large = || format!("it is over the limit of {} MiB", MAX_BYTES >> 20);
    let (file, mut bytes) = (std::fs::File::open(file).map_err(|error| error.to_string())?, Vec::new());
    if file.metadata().is_ok_and(|metadata| metadata.len() > MAX_BYTES) {
        return Err(too_large());
    }
    // A pipe has no length to check beforehand.
    let length = file.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    if length as u64 > MAX_BYTES { Err(too_large()) } else { SavedPlan::parse(&bytes) }
}

pub fn run(arguments: Arguments, invocation: &Invocation) -> Result<Exit, RunError> {
    let saved = read(&arguments.plan).map_err(|why| {
        let help = "Make one with `cloudrec plan --out FILE`. For a tracked resource, use `cloudrec state show NAME`.";
        RunError::new(format!("{} cannot be shown: {why}", arguments.plan.display()), help)
    })?;
    let (terminal, shown) = (&invocation.terminal, Shown::of(&saved, &workspace::registry()));
    let mut review = shown.review();
    if saved.is_used {
        review.remarks.push("This plan has been applied.".to_owned());
    }
    let text = |style: &Style| match terminal.format {
        Format::Markdown => markdown::of_review(style, &shown.heading, &review, shown.parameters(), Vec::new()),
        _ => {
            let origin = line(style, "saved plan: neither state nor the cloud has been read for it now", Tone::Faint);
            shown.heading.lines(style) + &origin + &parameters::lines(style, shown.parameters()) + &review.text(style)
        }
    };
    terminal.show(text, |_| shown.json());
    Ok(Exit::Done)
}
