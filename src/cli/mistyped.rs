//! A mistyped command line, refused without repeating any word that may be a secret.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{ArgMatches, Command};

use crate::runtime::RunError;

const ONE_EACH: &str = "Each parameter takes a flag of its own, and quotes if it has a space: --parameter KEY=VALUE.";
/// Flags that take the name of a file or a resource, and whose errors repeat it.
const NAMING_FLAGS: [&str; 9] =
    ["env", "trace", "file", "parameters_file", "plan", "targets", "excludes", "replace", "region"];

/// What other tools call a command. These outrank a likeness in spelling.
const SYNONYMS: [(&str, &[&str]); 4] = [
    ("apply", &["deploy", "up", "sync"]),
    ("plan", &["diff", "preview"]),
    ("validate", &["lint", "check"]),
    ("drift", &["refresh"]),
];

/// A suggestion gets pasted, so it never names a command that deletes or lets go of anything.
pub fn with_safe_suggestions(mut error: clap::Error, arguments: &[OsString]) -> clap::Error {
    let mut similar = match error.remove(ContextKind::SuggestedSubcommand) {
        Some(ContextValue::Strings(names)) => names,
        Some(ContextValue::String(name)) => vec![name],
        _ => Vec::new(),
    };
    similar.retain(|name| !["destroy", "rm"].contains(&name.as_str()));
    if let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidSubcommand)
        && arguments.get(1).is_some_and(|first| first == word.as_str())
        && let Some((name, _)) = SYNONYMS.iter().find(|(_, words)| words.contains(&word.as_str()))
    {
        similar = vec![(*name).to_owned()];
    }
    if !similar.is_empty() {
        error.insert(ContextKind::SuggestedSubcommand, ContextValue::Strings(similar));
    }
    error
}

/// The key of `KEY=VALUE`. Base64 ends in `=` too, and then the whole word is the secret.
fn key_of(word: &str) -> Option<&str> {
    let (key, value) = word.split_once('=')?;
    let is_name = key.starts_with(|c: char| c.is_ascii_alphabetic()) && key.chars().all(|c| c.is_ascii_alphanumeric());
    (is_name && !value.trim_matches('=').is_empty()).then_some(key)
}

fn unexpected(word: &str, arguments: &[OsString]) -> RunError {
    let position = arguments.iter().skip(1).position(|argument| argument.to_string_lossy().ends_with(word));
    let subject = match (key_of(word), position) {
        (Some(key), _) => format!("`{key}=…`"),
        (None, Some(index)) => format!("number {}", index + 1),
        (None, None) => "on the command line".to_owned(),
    };
    let message = format!("unexpected argument {subject}; it is not repeated, since it may hold a secret");
    RunError::new(message, format!("{ONE_EACH} --help lists the flags and operands."))
}

fn is_named_like_a_spec(file: &Path) -> bool {
    let ending = file.extension().and_then(OsStr::to_str).unwrap_or_default();
    ["yaml", "yml", "json", "template"].iter().any(|known| ending.eq_ignore_ascii_case(known))
}

/// What a message calls a spec that does not exist. Any stray word is taken for one.
pub fn missing_spec(file: &Path) -> String {
    if is_named_like_a_spec(file) { file.display().to_string() } else { "the path that was given".to_owned() }
}

/// What to say in the place of clap's message, if that would repeat a value.
pub fn in_place_of(error: &clap::Error, arguments: &[OsString]) -> Option<RunError> {
    let context = |kind| match error.get(kind) {
        Some(ContextValue::String(word)) => Some(word.as_str()),
        _ => None,
    };
    let (word, is_harmless) = match error.kind() {
        ErrorKind::UnknownArgument => {
            let word = context(ContextKind::InvalidArg)?;
            (
                word,
                word.starts_with('-') && (word.len() == 2 || word.chars().all(|c| c.is_ascii_lowercase() || c == '-')),
            )
        }
        ErrorKind::InvalidSubcommand => {
            let word = context(ContextKind::InvalidSubcommand)?;
            let mut earlier = arguments.iter().take_while(|argument| *argument != word);
            let follows_parameter = earlier.any(|argument| argument.to_string_lossy().starts_with("--parameter"));
            (word, !follows_parameter && word.chars().all(|c| c.is_ascii_alphabetic() || c == '-'))
        }
        ErrorKind::TooManyValues => (context(ContextKind::InvalidValue)?, false),
        _ => context(ContextKind::InvalidValue).map(|word| (word, !word.contains('=')))?,
    };
    (!is_harmless).then(|| unexpected(word, arguments))
}

/// Refuses a line that parsed only because a parameter, or a part of one, was taken for something else.
pub fn check(command: &Command, matches: &ArgMatches, arguments: &[OsString]) -> Result<(), RunError> {
    if let Some((name, inner)) = matches.subcommand()
        && let Some(subcommand) = command.find_subcommand(name)
    {
        return check(subcommand, inner, arguments);
    }
    let values = |id: &str| matches.try_get_raw(id).ok().flatten().into_iter().flatten();
    if values("parameters").any(|pair| !pair.to_string_lossy().contains('=')) {
        return Err(RunError::new("a --parameter has no `=`", "Write it as --parameter KEY=VALUE."));
    }
    let has_parameters = values("parameters").next().is_some();
    let operands = command.get_positionals().map(|operand| operand.get_id().as_str());
    for id in operands.chain(NAMING_FLAGS) {
        for value in values(id).filter(|value| !Path::new(value).exists()) {
            let word = value.to_string_lossy();
            let is_stray = match id {
                "spec" | "file" if is_named_like_a_spec(Path::new(value)) && key_of(&word).is_none() => false,
                "spec" => has_parameters || word.contains('='),
                // Some identifiers do hold an `=`.
                "identifier" => key_of(&word).is_some() && follows_a_parameter(value, arguments),
                _ => key_of(&word).is_some(),
            };
            if is_stray {
                return Err(unexpected(&word, arguments));
            }
        }
    }
    Ok(())
}

fn follows_a_parameter(word: &OsStr, arguments: &[OsString]) -> bool {
    let joined = |pair: &[OsString]| pair[0].to_string_lossy().starts_with("--parameter=") && pair[1] == word;
    arguments.windows(2).any(joined) || arguments.windows(3).any(|words| words[0] == "--parameter" && words[2] == word)
}
