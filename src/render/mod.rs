//! Turning results into text: tables, Markdown and JSON. Nothing here prints.

pub mod adoption;
pub mod doctor;
pub mod drift;
pub mod export;
pub mod history;
pub mod import;
pub mod json;
pub mod json_schema;
pub mod markdown;
mod outside_writes;
pub mod overview;
pub mod parameters;
pub mod plan;
pub mod problem;
pub mod review;
pub mod saved;
pub mod schema;
pub mod table;
pub mod value;
mod wrap;

use std::borrow::Cow;

#[derive(Clone, Debug, Default)]
pub struct Style {
    pub width: u16,
    pub colour: bool,
    pub verbose: bool,
    /// One row for each resource, and no values.
    pub compact: bool,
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
    pub project: Option<ProjectHeading>,
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct ProjectHeading {
    pub environment: String,
    pub stacks: Vec<(String, crate::plan::links::Home)>,
}

impl ProjectHeading {
    const MAX_NAMED: usize = 6;

    /// With `are_apart`, the stacks are grouped by account and region.
    fn stacks(&self, are_apart: bool) -> String {
        let mut groups = indexmap::IndexMap::<_, Vec<_>>::new();
        for (name, home) in &self.stacks {
            let place = if are_apart { listed(home.account.iter().chain(&home.region)) } else { String::new() };
            groups.entry(place).or_default().push(name);
        }
        let group = |(place, names): (String, Vec<&String>)| {
            let names = match names.len() {
                1 => format!("stack {}", names[0]),
                2..=Self::MAX_NAMED => format!("stacks {}", listed(names)),
                many => count(many, "stack"),
            };
            if place.is_empty() { names } else { format!("{names} ({place})") }
        };
        format!("env {} · {}", self.environment, groups.into_iter().map(group).collect::<Vec<_>>().join(" · "))
    }
}

impl Heading {
    pub fn with(&self, account: Option<&crate::value::Account>) -> Self {
        Self { account: account.cloned(), ..self.clone() }
    }

    /// Where one line would not fit, the state gets its own, and the rest breaks between its parts.
    pub fn lines(&self, style: &Style) -> String {
        let (whole, fits) = (self.line(), |text: &str| text.chars().count() <= usize::from(style.width));
        let mut lines: Vec<String> = Vec::new();
        for part in whole.split(" · ") {
            match lines.last_mut() {
                Some(last) if fits(&whole) || (!part.starts_with("state ") && fits(&format!("{last} · {part}"))) => {
                    *last += &format!(" · {part}");
                }
                _ => lines.push(part.to_owned()),
            }
        }
        table::line(style, &lines.join("\n"), table::Tone::Faint)
    }

    pub fn line(&self) -> String {
        let sandbox = if self.sandbox { "SANDBOX (simulated) · " } else { "" };
        let account = self.account.as_ref().map(|account| format!(" · account {} · {}", account.id, account.region));
        let subject =
            self.project.as_ref().map_or_else(|| format!("stack {}", self.stack), |it| it.stacks(account.is_none()));
        let state = if self.state.is_empty() { String::new() } else { format!(" · state {}", self.state) };
        one_line(&format!("{sandbox}{subject}{}{state}", account.unwrap_or_default())).into_owned()
    }
}

/// Text from a spec or a service, with its line breaks and no other control character.
pub fn harmless(text: &str) -> Cow<'_, str> {
    crate::value::printable(text, '\n')
}

/// Such text within a line of cloudrec's own. A line break would let the rest of it pass for another.
pub fn one_line(text: &str) -> Cow<'_, str> {
    crate::value::printable(text, ' ')
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub fn listed<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
