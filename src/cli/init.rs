use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

use serde_json::json;

use super::flags::SpecOperand;
use super::workspace::{self, DEFAULT_SPEC, STATE_FOLDER};
use super::{Exit, Invocation};
use crate::render::{harmless, listed};
use crate::runtime::{RunError, shell_word};
use crate::spec::{PROJECT_FILE, Problem};

/// Write a starter spec, and keep state and saved plans out of git
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cloudrec init\n  cloudrec init infra/prod.yaml\n  cloudrec init --project")]
pub struct Arguments {
    #[command(flatten)]
    operand: SpecOperand,
    /// Write a project, with two stacks and two environments, into this folder
    #[arg(long, conflicts_with_all = ["spec", "file"])]
    project: bool,
}

const STARTER_PROJECT: [(&str, &str); 3] = [
    (PROJECT_FILE, include_str!("starters/project.yaml")),
    ("network.yaml", include_str!("starters/network.yaml")),
    ("app.yaml", include_str!("starters/app.yaml")),
];

fn write_project(invocation: &Invocation) -> Result<Exit, RunError> {
    let mut names = STARTER_PROJECT.map(|(name, _)| name).to_vec();
    if let Some(name) = names.iter().find(|name| Path::new(name).exists()) {
        let help =
            format!("Nothing was written. Run this in an empty folder, and copy its {PROJECT_FILE} if you have specs.");
        return Err(RunError::new(format!("{name} exists already"), help));
    }
    let written =
        STARTER_PROJECT.iter().try_for_each(|(name, text)| File::create_new(name)?.write_all(text.as_bytes()));
    let written = written.and_then(|()| ignore_state(Path::new(".gitignore")));
    written.map_err(|error| Problem::error(format!("cannot write the project: {error}")))?;
    names.push(".gitignore");
    let text = format!("Wrote {}. To try it: cloudrec apply --env dev --sandbox\n", listed(&names));
    invocation.terminal.show(|_| text, |_| json!({"files": names}));
    Ok(Exit::Done)
}

/// Adds what is missing, and leaves every other line alone.
fn ignore_state(file: &Path) -> io::Result<()> {
    let present = String::from_utf8_lossy(&std::fs::read(file).unwrap_or_default()).into_owned();
    let wanted = [format!("{STATE_FOLDER}/"), "*.plan".to_owned()];
    let missing: String = wanted
        .iter()
        .filter(|entry| !present.lines().any(|line| line.trim() == *entry))
        .map(|entry| format!("{entry}\n"))
        .collect();
    let unended = !missing.is_empty() && !present.is_empty() && !present.ends_with('\n');
    OpenOptions::new()
        .create(true)
        .append(true)
        .open(file)?
        .write_all(format!("{}{missing}", if unended { "\n" } else { "" }).as_bytes())
}

pub fn run(arguments: Arguments, invocation: &Invocation) -> Result<Exit, RunError> {
    if arguments.project {
        return write_project(invocation);
    }
    let file = workspace::spec_file(&invocation.common, arguments.operand.spec);
    let (name, ignore) = (file.display().to_string(), file.with_file_name(".gitignore"));
    if file.exists() {
        return Err(RunError::new(
            format!("{name} exists already"),
            "Nothing was written. Name another file: cloudrec init FILE",
        ));
    }
    if file.extension().is_some_and(|extension| extension == "json") {
        let help =
            format!("It has comments, so name a YAML file: cloudrec init {}", file.with_extension("yaml").display());
        return Err(RunError::new("the starter spec is not JSON", help));
    }
    let write = || {
        file.parent().map(std::fs::create_dir_all).transpose()?;
        File::create_new(&file)?.write_all(include_bytes!("starter.yaml"))?;
        ignore_state(&ignore)
    };
    write().map_err(|error| Problem::error(format!("cannot write {name} and its .gitignore: {error}")))?;
    let operand = if name == DEFAULT_SPEC { String::new() } else { format!(" {}", shell_word(&name)) };
    let text = format!("Wrote {name} and {}. To try it: cloudrec apply{operand} --sandbox\n", ignore.display());
    invocation
        .terminal
        .show(|_| harmless(&text).into_owned(), |_| json!({"files": [name, ignore.display().to_string()]}));
    Ok(Exit::Done)
}
