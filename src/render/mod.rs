//! Turning results into text: tables, Markdown and JSON. Nothing here prints.

pub mod adoption;
pub mod drift;
pub mod history;
pub mod import;
pub mod json;
pub mod markdown;
mod outside_writes;
pub mod parameters;
pub mod plan;
pub mod problem;
pub mod schema;
pub mod table;
pub mod value;

use std::borrow::Cow;

#[derive(Clone, Debug, Default)]
pub struct Style {
    pub width: u16,
    pub colour: bool,
    pub verbose: bool,
    /// The flags that a suggested command needs to reach the same stack, each with a space before it.
    pub flags: String,
}

/// What every report is headed by.
#[derive(Clone, Debug, Default)]
pub struct Heading {
    pub stack: String,
    pub state: String,
    pub sandbox: bool,
    pub account: Option<crate::value::Account>,
}

impl Heading {
    pub fn with(&self, account: Option<&crate::value::Account>) -> Self {
        Self { account: account.cloned(), ..self.clone() }
    }

    /// On two lines where one would not fit.
    pub fn lines(&self, style: &Style) -> String {
        let line = self.line();
        let fits = line.chars().count() <= usize::from(style.width);
        table::line(style, &if fits { line } else { line.replacen(" · state ", "\nstate ", 1) }, table::Tone::Faint)
    }

    pub fn line(&self) -> String {
        let sandbox = if self.sandbox { "SANDBOX (simulated) · " } else { "" };
        let account = self.account.as_ref().map(|account| format!(" · account {} · {}", account.id, account.region));
        harmless(&format!("{sandbox}stack {}{} · state {}", self.stack, account.unwrap_or_default(), self.state))
            .into_owned()
    }
}

/// Text from a spec or a service, with its line breaks and no other control character.
pub fn harmless(text: &str) -> Cow<'_, str> {
    crate::value::printable(text, '\n')
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub fn listed<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
