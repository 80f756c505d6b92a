//! An error or warning about a spec, with its location, its remedy and its source line.

use std::fmt;

use miette::{
    Diagnostic, LabeledSpan, MietteError, MietteSpanContents, Severity, SourceCode, SourceSpan, SpanContents,
};
use serde::Serialize;

/// Messages are cut at this many bytes, because they quote names from the spec, which can be of any length.
const MAX_MESSAGE_LENGTH: usize = 2000;

/// Lines and columns count from 1, columns in characters.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Place {
    pub file: String,
    pub line: usize,
    pub column: usize,
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub warning: bool,
    /// A guard has stopped the run before any write, which has an exit status of its own.
    pub is_block: bool,
    pub message: String,
    pub help: Option<String>,
    pub place: Option<Place>,
    snippet: Option<Box<Snippet>>,
}

/// One line of a spec, already safe to show.
#[derive(Clone, Debug)]
pub(super) struct Snippet {
    pub place: Place,
    pub line: String,
    pub marked: SourceSpan,
}

impl Problem {
    pub fn error(message: impl Into<String>) -> Self {
        Self {
            warning: false,
            is_block: false,
            message: truncated(&message.into()),
            help: None,
            place: None,
            snippet: None,
        }
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into().lines().map(truncated).collect::<Vec<_>>().join("\n")), ..self }
    }

    pub fn into_block(self) -> Self {
        Self { is_block: true, ..self }
    }

    pub fn into_warning(self) -> Self {
        Self { warning: true, ..self }
    }

    /// At the place of `other`, and showing its line.
    pub fn placed_with(self, other: &Self) -> Self {
        Self { place: other.place.clone(), snippet: other.snippet.clone(), ..self }
    }

    pub(super) fn showing(self, mut snippet: Snippet) -> Self {
        let place = Some(snippet.place.clone());
        snippet.place.file = escaped(&snippet.place.file);
        Self { place, snippet: Some(Box::new(snippet)), ..self }
    }
}

/// `text` with its control characters escaped.
pub(super) fn escaped(text: &str) -> String {
    crate::value::printable(text, '\t').into_owned()
}

fn truncated(text: &str) -> String {
    let kept = &text[..text.floor_char_boundary(MAX_MESSAGE_LENGTH)];
    escaped(kept) + if kept.len() < text.len() { "…" } else { "" }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", escaped(&self.file), self.line, self.column)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Problem {}

impl Diagnostic for Problem {
    fn severity(&self) -> Option<Severity> {
        Some(if self.warning { Severity::Warning } else { Severity::Error })
    }

    fn help(&self) -> Option<Box<dyn fmt::Display + '_>> {
        Some(Box::new(self.help.as_ref()?))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self.snippet.as_deref()?)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(std::iter::once(LabeledSpan::underline(self.snippet.as_ref()?.marked))))
    }
}

impl SourceCode for Snippet {
    fn read_span(&self, _: &SourceSpan, _: usize, _: usize) -> Result<Box<dyn SpanContents<'_> + '_>, MietteError> {
        let Place { file, line, column } = self.place.clone();
        let whole = SourceSpan::from(0..self.line.len());
        Ok(Box::new(MietteSpanContents::new_named(file, self.line.as_bytes(), whole, line - 1, column - 1, 1)))
    }
}

/// The problems found so far, without duplicates and up to a limit.
#[derive(Default)]
pub(super) struct Problems {
    errors: Vec<Problem>,
    warnings: Vec<Problem>,
}

impl Problems {
    const MAX_COUNT: usize = 100;

    pub fn push(&mut self, problem: Problem) {
        let kept = if problem.warning { &mut self.warnings } else { &mut self.errors };
        let same = |other: &Problem| other.place == problem.place && other.message == problem.message;
        if kept.len() < Self::MAX_COUNT && !kept.iter().any(same) {
            kept.push(problem);
        }
    }

    pub fn error_count(&self) -> usize {
        self.errors.len()
    }

    /// Whether the limit on errors is reached, so that checking can stop.
    pub fn is_full(&self) -> bool {
        self.errors.len() >= Self::MAX_COUNT
    }

    /// The warnings, or the errors if there are any, sorted by file, line and column.
    pub fn finish(mut self) -> Result<Vec<Problem>, Vec<Problem>> {
        for kept in [&mut self.errors, &mut self.warnings] {
            kept.sort_by(|one, other| one.place.cmp(&other.place));
        }
        if self.is_full() {
            self.errors.push(Problem::error(format!("stopped after {} errors", Self::MAX_COUNT)));
        }
        if self.errors.is_empty() { Ok(self.warnings) } else { Err(self.errors) }
    }
}
