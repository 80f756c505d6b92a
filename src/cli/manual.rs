//! Keeps the files that follow from the command line current. `CLOUDREC_BLESS=1 cargo test manual` rewrites them.

use clap::{Arg, Command, CommandFactory};
use clap_complete::Shell;
use roff::{Roff, bold, roman};

use super::{Cli, completions};

fn assert_current(file: &str, expected: &str) {
    let file = std::env::current_dir().unwrap().join(file);
    if std::env::var_os("CLOUDREC_BLESS").is_some() {
        std::fs::write(&file, expected).unwrap();
    }
    let found = std::fs::read_to_string(&file).unwrap_or_default();
    assert!(found == expected, "{} is out of date: run `CLOUDREC_BLESS=1 cargo test manual`", file.display());
}

/// Every command, with the words that lead to it.
fn commands(words: &str, command: &Command) -> Vec<(String, Command)> {
    let below = command.get_subcommands().flat_map(|sub| commands(&format!("{words} {}", sub.get_name()), sub));
    std::iter::once((words.to_owned(), command.clone())).chain(below).collect()
}

/// How an argument is written, and what it means.
fn describe(argument: &Arg) -> (String, String) {
    let value = argument
        .get_value_names()
        .map_or_else(|| argument.get_id().as_str().to_uppercase(), |names| names[0].to_string());
    let short = argument.get_short().map(|short| format!("-{short}, ")).unwrap_or_default();
    let form = match argument.get_long() {
        None => value,
        Some(long) if argument.is_require_equals_set() => format!("--{long}[={value},…]"),
        Some(long) if argument.get_action().takes_values() => format!("{short}--{long} {value}"),
        Some(long) => format!("{short}--{long}"),
    };
    let choices: Vec<_> = argument.get_possible_values().iter().map(|choice| choice.get_name().to_owned()).collect();
    let choices = if choices.len() > 2 { format!(": {}", choices.join(", ")) } else { String::new() };
    let default = if argument.is_hide_default_value_set() { None } else { argument.get_default_values().first() };
    let default = default.map(|default| format!(" [default: {}]", default.display())).unwrap_or_default();
    (form, format!("{}{choices}{default}", argument.get_help().unwrap()))
}

fn row(argument: &Arg) -> String {
    let (form, meaning) = describe(argument);
    format!("| `{form}` | {} |\n", meaning.replace('|', "`\\|`"))
}

fn examples(command: &Command) -> Vec<String> {
    let text = command.get_after_help().unwrap().to_string();
    text.lines().filter_map(|line| line.strip_prefix("  ")).map(String::from).collect()
}

#[test]
fn the_man_page_is_current() {
    let (root, mut page) = (Cli::command(), Roff::new());
    let about = |command: &Command| command.get_long_about().or(command.get_about()).unwrap().to_string();
    page.control("TH", ["CLOUDREC", "1"]);
    page.control("SH", ["NAME"]).text([roman(format!("cloudrec - {}", about(&root)))]);
    page.control("SH", ["SYNOPSIS"]).text([bold("cloudrec"), roman(" COMMAND [OPTIONS]")]);
    for (words, command) in commands("cloudrec", &root) {
        let is_root = words == "cloudrec";
        if is_root {
            page.control("SH", ["OPTIONS"]).text([roman("Every command takes these.")]);
        } else {
            page.control("SS", [words.as_str()]).text([roman(about(&command))]);
        }
        for (form, meaning) in command.get_arguments().map(describe) {
            page.control("TP", []).text([bold(form.replace('…', "..."))]).text([roman(meaning)]);
        }
        page.control("PP", []).control("EX", []).text([roman(examples(&command).join("\n"))]).control("EE", []);
        if is_root {
            page.control("SH", ["COMMANDS"]);
        }
    }
    let after = root.get_after_help().unwrap().to_string();
    page.control("SH", ["EXIT STATUS"]).text([roman(after.split_once("Exit status: ").unwrap().1)]);
    assert_current("man/cloudrec.1", &page.render());
}

#[test]
fn the_command_reference_is_current() {
    let mut page = String::from(
        "# Commands\n\nGenerated from `--help`. Exit codes and JSON are in [compatibility](compatibility.md).\n",
    );
    for (words, command) in commands("cloudrec", &Cli::command()) {
        let about = command.get_long_about().or(command.get_about()).unwrap();
        page += &format!("\n## {words}\n\n{about}\n");
        let rows: String = command.get_arguments().map(row).collect();
        if !rows.is_empty() {
            page += &format!(
                "\n| {} | Meaning |\n|---|---|\n{rows}",
                if words == "cloudrec" { "For every command" } else { "Argument" }
            );
        }
        let examples = examples(&command);
        assert!(examples.iter().any(|example| example.contains(&words)), "`{words} --help` has no example");
        page += &format!("\n```sh\n{}\n```\n", examples.join("\n"));
    }
    assert_current("docs/commands.md", &page);
}

#[test]
fn the_completion_scripts_are_current() {
    Cli::command().debug_assert();
    for (shell, file) in [
        (Shell::Bash, "cloudrec.bash"),
        (Shell::Zsh, "_cloudrec"),
        (Shell::Fish, "cloudrec.fish"),
        (Shell::PowerShell, "_cloudrec.ps1"),
    ] {
        assert_current(&format!("completions/{file}"), &completions::script(shell));
    }
}
