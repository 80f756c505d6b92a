//! YAML files, from saphyr's events.

use std::borrow::Cow;
use std::collections::BTreeSet;

use saphyr_parser::{Event, Marker, Parser, ScalarStyle, ScanError, Tag};

use super::problem::Problem;
use super::source::{Source, Span};
use super::syntax::{Annotations, Builder, Content, Node, Parsed, Style, quoted_length, too_deep};

/// The spaces added to an under-indented line, more than any real block is indented.
const PADDING: usize = 200;
/// How many bytes may be parsed again for the sake of padding.
const MAX_REPARSED: usize = 32 << 20;

enum ReadError {
    Syntax(ScanError, usize),
    Refused(Problem),
}

impl From<Problem> for ReadError {
    fn from(problem: Problem) -> Self {
        Self::Refused(problem)
    }
}

/// CloudFormation lets a line inside quotes or brackets start at any column, and YAML 1.2 does not. Indentation means
/// nothing there, so such lines are padded and the file is parsed again.
pub fn parse(source: &Source) -> Result<Parsed, Problem> {
    let mut padded = BTreeSet::new();
    let mut first = None;
    let mut reparsed = 0;
    loop {
        let reader = Reader { source, padded: &padded, builder: Builder::new(source), cursor: (0, 0, 0) };
        let (error, offset) = match reader.read() {
            Ok(parsed) => return Ok(parsed),
            Err(ReadError::Refused(problem)) => return Err(problem),
            Err(ReadError::Syntax(error, offset)) => (error, offset),
        };
        let line = source.line_number(offset);
        let before = padded.len();
        if error.info() == "invalid indentation in quoted scalar" {
            let end = offset + quoted_length(source.rest(offset)).unwrap_or(0);
            padded.extend(line + 1..=source.line_number(end));
        } else if error.info().starts_with("invalid indentation") {
            padded.insert(line);
        }
        // After padding, an error is most likely the echo of a quote or bracket that was never closed.
        let problem = first.take().unwrap_or_else(|| explain(source, &error, offset));
        reparsed += source.text.len() + padded.len() * PADDING;
        if padded.len() == before || reparsed > MAX_REPARSED {
            return Err(problem);
        }
        first = Some(problem);
    }
}

fn explain(source: &Source, error: &ScanError, offset: usize) -> Problem {
    let at = source.span(offset, offset + 1);
    let tab_in = |number: usize| {
        let line = source.slice(source.line(source.line_start(number)));
        let content = line.trim_start_matches([' ', '\t']);
        if content.is_empty() {
            return None;
        }
        let tab = line[..line.len() - content.len()].find('\t');
        tab.map(|column| source.line_start(number) + column)
    };
    // The scanner may blame the scalar before the tab.
    let line = source.line_number(offset);
    let reach = if error.info().contains("tab") { 100 } else { 1 };
    let is_json = source.text.trim_start().starts_with('{');
    if !is_json && let Some(tab) = (line..line + reach).find_map(tab_in) {
        let problem = source.problem(source.span(tab, tab + 1), "this line is indented with a tab, which YAML forbids");
        return problem.with_help("indent with spaces");
    }
    // A key that is followed by such a space reads as text, and the scanner stumbles over a later line.
    if let Some(problem) = (line.saturating_sub(5).max(1)..=line).find_map(|number| unicode_space(source, number)) {
        return problem;
    }
    let blamed = source.slice(source.line(offset)).trim_start();
    let help = match error.info() {
        info if info.contains("recursion limit") => return too_deep(source, at),
        _ if blamed.starts_with("<<<<<<<") => "finish the merge that left this marker",
        _ if blamed.starts_with("```") => "remove the lines that start with ```, which belong to Markdown",
        info if info.contains("unknown anchor") => "define `&name` before `*name`, or quote text that starts with *",
        info if info.contains("escape") => {
            "in double quotes a backslash is written \\\\; single quotes need no escapes"
        }
        info if info.contains("quoted scalar") => "look for a missing or stray quote, here or above",
        info if info.contains("flow") || is_json => "look for a missing comma or bracket, here or above",
        _ => "check the indentation here and above, and quote text that holds `: ` or starts with punctuation",
    };
    let language = if is_json { "JSON or YAML" } else { "YAML" };
    source.problem(at, format!("this is not valid {language}: {}", error.info())).with_help(help)
}

/// Reports a non-ASCII space in the indentation of a line or after its key, as text copied from a web page often has.
fn unicode_space(source: &Source, number: usize) -> Option<Problem> {
    let line = source.line(source.line_start(number));
    // Only its start is read, because this is asked for each scalar of a line that may be the whole file.
    let end = source.text.floor_char_boundary(line.end.min(line.start + 2 * PADDING));
    let content = source.slice(line.start..end).trim_start_matches([' ', '-']);
    let after_key = content.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "_-:".contains(c));
    let rest = if content[..content.len() - after_key.len()].ends_with(':') { after_key } else { content };
    let space = rest.chars().next().filter(|c| c.is_whitespace() && !c.is_ascii())?;
    let start = end - rest.len();
    let message = format!("this looks like a space but is U+{:04X}, which YAML reads as text", u32::from(space));
    let problem = source.problem(source.span(start, start + space.len_utf8()), message);
    Some(problem.with_help("replace each such character in the file with an ordinary space"))
}

struct Reader<'a> {
    source: &'a Source,
    padded: &'a BTreeSet<usize>,
    builder: Builder<'a>,
    /// The line, column and offset last asked for, so that a long line is walked once.
    cursor: (usize, usize, usize),
}

impl Reader<'_> {
    fn read(mut self) -> Result<Parsed, ReadError> {
        let source = self.source;
        let mut text = Cow::Borrowed(source.text.as_str());
        if !self.padded.is_empty() {
            let cuts = self.padded.iter().map(|line| source.line_start(*line));
            let cuts: Vec<_> = [0].into_iter().chain(cuts).chain([source.text.len()]).collect();
            let parts: Vec<_> = cuts.windows(2).map(|cut| source.slice(cut[0]..cut[1])).collect();
            text = parts.join(&" ".repeat(PADDING)).into();
        }
        let mut documents = 0;
        let mut second = None;
        for event in Parser::new_from_str(&text) {
            let (event, span) = event.map_err(|error| {
                let offset = self.offset(*error.marker());
                ReadError::Syntax(error, offset)
            })?;
            let span = source.span(self.offset(span.start), self.offset(span.end));
            match (event, second) {
                (Event::DocumentStart(_), _) => {
                    documents += 1;
                    second = (documents > 1).then_some(span);
                }
                (Event::StreamEnd, _) => break,
                (Event::DocumentEnd, _) => {}
                // A final `---` with nothing after it is harmless.
                (Event::Scalar(text, ScalarStyle::Plain, ..), Some(_)) if text.is_empty() || text == "~" => {}
                (_, Some(start)) => {
                    let problem = source.problem(start, "a second YAML document starts here, and a spec is only one");
                    return Err(problem.with_help("remove this `---`, or move the rest to a file of its own").into());
                }
                (event, None) => self.take(event, span)?,
            }
        }
        Ok(self.builder.finish())
    }

    fn offset(&mut self, marker: Marker) -> usize {
        let line = marker.line();
        let column = marker.col().saturating_sub(if self.padded.contains(&line) { PADDING } else { 0 });
        if self.source.is_ascii() {
            return self.source.line_start(line).saturating_add(column).min(self.source.text.len());
        }
        let (known_column, known) =
            if self.cursor.0 == line { (self.cursor.1, self.cursor.2) } else { (0, self.source.line_start(line)) };
        let width = |characters: &mut dyn Iterator<Item = char>| -> usize {
            characters.take(column.abs_diff(known_column)).map(char::len_utf8).sum()
        };
        let offset = if column >= known_column {
            known + width(&mut self.source.rest(known).chars())
        } else {
            known - width(&mut self.source.slice(0..known).chars().rev())
        };
        self.cursor = (line, column, offset);
        offset
    }

    fn take(&mut self, event: Event, span: Span) -> Result<(), Problem> {
        let is_map = matches!(event, Event::MappingStart(..));
        match event {
            Event::Alias(anchor) => self.builder.alias(anchor, span),
            Event::Scalar(text, style, anchor, tag) => {
                if style == ScalarStyle::Plain && !text.is_ascii() {
                    unicode_space(self.source, self.source.line_number(span.start())).map_or(Ok(()), Err)?;
                }
                let annotations = self.annotations(anchor, tag.as_deref(), span)?;
                let node =
                    self.scalar(&text, style, tag.as_deref(), self.content_start(span, &annotations, &tag), span);
                self.builder.scalar(node, annotations)
            }
            Event::SequenceStart(anchor, tag) | Event::MappingStart(anchor, tag) => {
                let annotations = self.annotations(anchor, tag.as_deref(), span)?;
                let content = self.content_start(span, &annotations, &tag);
                let bracket = content < span.end() && self.source.rest(content).starts_with(['[', '{']);
                self.builder.open(is_map, !bracket && !self.builder.is_in_brackets(), span.start(), annotations)
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let bracket = self.builder.is_in_brackets() && self.source.rest(span.start()).starts_with([']', '}']);
                self.builder.close(bracket.then_some(span.start() + 1))
            }
            _ => Ok(()),
        }
    }

    fn annotations(&self, anchor: usize, tag: Option<&Tag>, span: Span) -> Result<Annotations, Problem> {
        let function = match tag.filter(|tag| !tag.is_yaml_core_schema() && tag.suffix != "!") {
            None => None,
            Some(tag) if tag.handle != "!" || tag.suffix.chars().any(|c| !c.is_ascii_alphanumeric() && c != ':') => {
                let problem = self.source.problem(span, "this value starts with `!`, but not with a function's name");
                return Err(problem.with_help("put text that starts with ! in quotes"));
            }
            Some(tag) => {
                let prefix = if matches!(tag.suffix.as_str(), "Ref" | "Condition") { "" } else { "Fn::" };
                Some((format!("{prefix}{}", tag.suffix), span))
            }
        };
        Ok(Annotations { anchor, function })
    }

    /// Where a node starts once its tag and anchor are passed.
    fn content_start(&self, span: Span, annotations: &Annotations, tag: &Option<Cow<Tag>>) -> usize {
        let mut rest = self.source.rest(span.start());
        while (annotations.anchor != 0 || tag.is_some()) && rest.starts_with(['!', '&', '#']) {
            let ends: &[char] = if rest.starts_with('#') { &['\r', '\n'] } else { &[' ', '\t', '\r', '\n', ',', ']'] };
            rest = rest.trim_start_matches(|c| !ends.contains(&c)).trim_start();
        }
        self.source.text.len() - rest.len()
    }

    /// Builds a scalar node. The parser's span includes trailing white space and comments, so it is trimmed.
    fn scalar(&self, text: &str, style: ScalarStyle, tag: Option<&Tag>, content: usize, span: Span) -> Node {
        let is_quoted = matches!(style, ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted);
        let written = self.source.slice(span.start()..span.end());
        let is_left_out = style == ScalarStyle::Plain && (text.is_empty() || (text == "~" && !written.ends_with('~')));
        let end = match quoted_length(if is_quoted { self.source.rest(content) } else { "" }) {
            Some(length) => content + length,
            None if is_left_out && content == span.start() => span.start(),
            None => span.start() + written.trim_end_matches([' ', '\t', '\r', '\n']).len(),
        };
        let stated = tag.filter(|tag| tag.is_yaml_core_schema()).map(|tag| tag.suffix.as_str());
        let content = match (stated, style) {
            (Some("int" | "float" | "bool"), _) => Content::Scalar(text.into(), Style::Literal),
            (None | Some("null"), ScalarStyle::Plain) if matches!(text, "" | "~" | "null" | "Null" | "NULL") => {
                Content::Null
            }
            (None, ScalarStyle::Plain) => Content::Scalar(text.into(), Style::Plain),
            _ => Content::Scalar(text.into(), Style::Text),
        };
        let block = matches!(style, ScalarStyle::Literal | ScalarStyle::Folded);
        Node { block, ..Node::new(content, self.source.span(span.start(), end)) }
    }
}
