//! Tables that fit the terminal, with a rule between one resource and the next.

use comfy_table::{Attribute, Cell, Color, ContentArrangement, Table, presets};
use textwrap::core::{Word, display_width};
use textwrap::{WordSeparator, WordSplitter, WrapAlgorithm};

use super::{Style, harmless};

/// Stands in a row of its own until the table is laid out. No cell can hold it, since it is a control character.
const RULE: &str = "\u{1}";
/// Narrower than this, nothing could be read anyway.
const NARROWEST: u16 = 40;
/// The borders and padding of three columns.
const FRAME: usize = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Faint,
    Added,
    Changed,
    Removed,
    Alarm,
}

#[derive(Clone, Debug, Default)]
pub struct Text(pub String, pub Tone);

impl<T: Into<String>> From<T> for Text {
    fn from(text: T) -> Self {
        Self(text.into(), Tone::Plain)
    }
}

/// The rows of one resource. Its title runs down the first column.
#[derive(Default)]
pub struct Group {
    pub title: Vec<Text>,
    pub rows: Vec<[Text; 2]>,
}

impl Group {
    pub fn note(&mut self, label: &str, text: impl Into<String>, tone: Tone) {
        self.rows.push([
            Text(label.to_owned(), if tone == Tone::Plain { Tone::Faint } else { tone }),
            Text(text.into(), tone),
        ]);
    }
}

fn cell(Text(text, tone): &Text) -> Cell {
    let cell = Cell::new(harmless(text));
    match tone {
        Tone::Plain => cell,
        Tone::Faint => cell.add_attribute(Attribute::Dim),
        Tone::Added => cell.fg(Color::Green),
        Tone::Changed => cell.fg(Color::Yellow),
        Tone::Removed => cell.fg(Color::Red),
        Tone::Alarm => cell.fg(Color::Red).add_attribute(Attribute::Bold),
    }
}

fn empty(style: &Style, header: &[&str]) -> Table {
    let mut table = Table::new();
    table.load_style(presets::UTF8_FULL_CONDENSED).force_no_tty().set_width(style.width.max(NARROWEST));
    table.set_content_arrangement(ContentArrangement::Dynamic);
    table.set_header(header.iter().map(|title| Cell::new(title).add_attribute(Attribute::Bold)));
    if style.colour {
        table.enforce_styling();
    }
    table
}

fn draw(table: &Table) -> String {
    let (mut text, mut rule) = (String::new(), None);
    for line in table.lines() {
        let rule = rule.get_or_insert_with(|| line.replace('┌', "├").replace('┬', "┼").replace('┐', "┤"));
        text.push_str(&if line.contains(RULE) { rule.clone() } else { line.replace('┆', "│") });
        text.push('\n');
    }
    text
}

pub fn plain(style: &Style, header: &[&str], rows: impl IntoIterator<Item = Vec<Text>>) -> String {
    let mut table = empty(style, header);
    table.add_rows(rows.into_iter().map(|row| row.iter().map(cell).collect::<Vec<_>>()));
    draw(&table)
}

/// A path has no spaces, and reads best when it breaks before a step.
fn steps(path: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    let starts: Vec<_> = path.match_indices(['/', '[']).map(|(at, _)| at).filter(|at| *at > 0).collect();
    let ends = starts.clone().into_iter().chain([path.len()]);
    Box::new(std::iter::once(0).chain(starts).zip(ends).map(|(start, end)| Word::from(&path[start..end])))
}

fn wrapped(Text(text, tone): &Text, width: usize) -> Vec<Text> {
    let separator = if text.starts_with('/') { WordSeparator::Custom(steps) } else { WordSeparator::AsciiSpace };
    let options = textwrap::Options::new(width).word_separator(separator).word_splitter(WordSplitter::NoHyphenation);
    let options = options.wrap_algorithm(WrapAlgorithm::FirstFit).subsequent_indent("  ");
    textwrap::wrap(&harmless(text), options).into_iter().map(|line| Text(line.into_owned(), *tone)).collect()
}

/// Values matter most, so a long name or path wraps before they are squeezed below a third of the room.
fn widths(style: &Style, header: [&str; 3], groups: &[Group]) -> [usize; 3] {
    let mut wanted = header.map(display_width);
    for group in groups {
        let cells = group.rows.iter().flat_map(|[label, value]| [(1, label), (2, value)]);
        for (column, Text(text, _)) in group.title.iter().map(|title| (0, title)).chain(cells) {
            wanted[column] = harmless(text).lines().map(display_width).fold(wanted[column], usize::max);
        }
    }
    let room = usize::from(style.width.max(NARROWEST)) - FRAME;
    let left = room - wanted[2].min(room / 3);
    let title = wanted[0].min(left - wanted[1].min(left / 2));
    let label = wanted[1].min(left - title);
    [title, label, room - title - label]
}

/// Each line is a row of its own, so that a title's lines stay together whatever wraps beside them.
pub fn grouped(style: &Style, header: [&str; 3], groups: &[Group]) -> String {
    let (widths, mut table) = (widths(style, header, groups), empty(style, &header));
    let wrap_header = |(title, width): (&str, usize)| textwrap::fill(title, width);
    table.set_header(
        header.into_iter().zip(widths).map(|part| Cell::new(wrap_header(part)).add_attribute(Attribute::Bold)),
    );
    table.set_content_arrangement(ContentArrangement::Disabled);
    let terse = |group: &Group| group.title.len() <= 1 && group.rows.len() <= 1;
    for (index, group) in groups.iter().enumerate() {
        if index > 0 && !(terse(group) && terse(&groups[index - 1])) {
            table.add_row([RULE]);
        }
        let mut columns =
            [group.title.iter().flat_map(|title| wrapped(title, widths[0])).collect(), Vec::new(), Vec::new()];
        for [label, value] in &group.rows {
            // A path that wraps may run on beside the further lines of its own value.
            if !label.0.is_empty() {
                let height = columns[1].len().max(columns[2].len());
                columns[1..].iter_mut().for_each(|column| column.resize(height, Text::default()));
                columns[1].extend(wrapped(label, widths[1]));
            }
            columns[2].extend(wrapped(value, widths[2]));
        }
        for line in 0..columns.iter().map(Vec::len).max().unwrap_or(0) {
            table.add_row(columns.each_ref().map(|column| column.get(line).map_or_else(|| Cell::new(""), cell)));
        }
    }
    draw(&table)
}

/// A line outside any table. It is never wrapped, so that a command in it can be copied.
pub fn line(style: &Style, text: &str, tone: Tone) -> String {
    let styled = console::style(harmless(text)).force_styling(style.colour);
    let styled = match tone {
        Tone::Plain => styled,
        Tone::Faint => styled.dim(),
        Tone::Added => styled.green(),
        Tone::Changed => styled.yellow(),
        Tone::Removed => styled.red(),
        Tone::Alarm => styled.red().bold(),
    };
    format!("{styled}\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_fits_any_width_and_loses_no_text() {
        let path = "/SourceParameters/SelfManagedKafkaParameters/MaximumBatchingWindowInSeconds";
        let title = vec!["~ update Pipe".into(), "AWS::ElasticLoadBalancingV2::LoadBalancer".into()];
        let groups = [Group { title, rows: vec![[path.into(), "数字 \u{1b}[2J → 20".into()]] }];
        for width in [40, 60, 80, 160] {
            let text =
                grouped(&Style { width, ..Style::default() }, ["Resource", "createOnly path", "Change"], &groups);
            assert!(
                text.lines().all(|line| display_width(line) <= usize::from(width)) && !text.contains('\u{1b}'),
                "{text}"
            );
            let column: String = text.lines().filter_map(|line| line.split('│').nth(2)).map(str::trim).collect();
            assert!(column.ends_with(path), "{text}");
        }
    }
}
