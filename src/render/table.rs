//! Tables that fit the terminal, with a rule between one resource and the next.

use comfy_table::{Attribute, Cell, Color, ColumnConstraint, ContentArrangement, Table, Width, presets};

use super::{Style, harmless};

/// Stands in a row of its own until the table is laid out. No cell can hold it, since it is a control character.
const RULE: &str = "\u{1}";
/// Narrower than this, nothing could be read anyway.
const NARROWEST: u16 = 40;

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

pub fn grouped(style: &Style, header: [&str; 3], groups: &[Group]) -> String {
    let mut table = empty(style, &header);
    let (blank, terse) = (Text::default(), |group: &Group| group.title.len() <= 1 && group.rows.len() <= 1);
    for (index, group) in groups.iter().enumerate() {
        if index > 0 && !(terse(group) && terse(&groups[index - 1])) {
            table.add_row([RULE]);
        }
        for line in 0..group.title.len().max(group.rows.len()) {
            let [label, value] = group.rows.get(line).map_or([&blank; 2], <[Text; 2]>::each_ref);
            table.add_row([group.title.get(line).unwrap_or(&blank), label, value].map(cell));
        }
    }
    // Values matter most, so a long name or path wraps before they are squeezed.
    let share = |percent| ColumnConstraint::UpperBoundary(Width::Percentage(percent));
    table.set_constraints([share(33), share(31)]);
    // A path has no spaces, and reads best when it breaks between its steps.
    table.column_mut(1).map(|column| column.set_delimiter('/'));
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
