//! Tables that fit the terminal, with a rule between one resource and the next.

use comfy_table::{Attribute, Cell, Color, ContentArrangement, Table, presets};
use serde::{Deserialize, Serialize};

use super::wrap::{display_width, word_widths, wrap};
use super::{Style, harmless, one_line};

/// Stands in a row of its own until the table is laid out. No cell can hold it, since it is a control character.
const RULE: &str = "\u{1}";
/// Narrower than this, nothing could be read anyway.
const NARROWEST: u16 = 40;
/// In a table of one column, labels stand in by this much and values by twice as much.
const INDENT: &str = "  ";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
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
    let cell = Cell::new(text);
    match tone {
        Tone::Plain => cell,
        Tone::Faint => cell.add_attribute(Attribute::Dim),
        Tone::Added => cell.fg(Color::Green),
        Tone::Changed => cell.fg(Color::Yellow),
        Tone::Removed => cell.fg(Color::Red),
        Tone::Alarm => cell.fg(Color::Red).add_attribute(Attribute::Bold),
    }
}

/// The width that the borders and padding leave to this many columns.
pub fn room(style: &Style, columns: usize) -> usize {
    usize::from(style.width.max(NARROWEST)).saturating_sub(3 * columns + 1)
}

/// The lines of a table, wrapped already and harmless. An empty one is a rule.
type Lines = Vec<Vec<Text>>;

fn draw(style: &Style, header: &[&str], widths: &[usize], lines: &Lines) -> String {
    let mut table = Table::new();
    table.load_style(presets::UTF8_FULL_CONDENSED).force_no_tty();
    table.set_content_arrangement(ContentArrangement::Disabled);
    let titles = header.iter().zip(widths).map(|(title, width)| wrap(title, *width).join("\n"));
    table.set_header(titles.map(|title| Cell::new(title).add_attribute(Attribute::Bold)));
    if style.colour {
        table.enforce_styling();
    }
    for line in lines {
        table.add_row(if line.is_empty() { vec![Cell::new(RULE)] } else { line.iter().map(cell).collect() });
    }
    let (mut text, mut rule) = (String::new(), None);
    for line in table.lines() {
        let rule = rule.get_or_insert_with(|| line.replace('┌', "├").replace('┬', "┼").replace('┐', "┤"));
        text.push_str(&if line.contains(RULE) { rule.clone() } else { line.replace('┆', "│") });
        text.push('\n');
    }
    text
}

/// A value that held a table's own border could pass for further cells.
fn safe(text: &str) -> String {
    harmless(text).replace('│', r"\u{2502}").replace('┆', r"\u{2506}")
}

fn wrapped(Text(text, tone): &Text, width: usize) -> Vec<Text> {
    wrap(&safe(text), width).into_iter().map(|line| Text(line, *tone)).collect()
}

/// The width of each column, and whether any has to wrap. Short columns stay whole, and the others share the rest.
/// `None` if the columns would split a word that a table of one column could hold.
fn widths(style: &Style, header: &[&str], cells: &[(usize, &Text)]) -> Option<(Vec<usize>, bool)> {
    let longest_word = room(style, 1) - 2 * INDENT.len();
    // A wide character takes two columns.
    let (mut widths, mut wanted) = (vec![2; header.len()], vec![0; header.len()]);
    let texts = cells.iter().map(|(column, text)| (*column, text.0.as_str()));
    for (column, text) in header.iter().copied().enumerate().chain(texts).filter(|(column, _)| *column < header.len()) {
        let text = safe(text);
        wanted[column] = text.lines().map(display_width).fold(wanted[column], usize::max);
        // One more, for the punctuation that belongs with the word.
        let words = word_widths(&text).filter(|width| *width <= longest_word).map(|width| width + 1);
        widths[column] = words.fold(widths[column], usize::max);
    }
    widths.iter_mut().zip(&wanted).for_each(|(width, wanted)| *width = (*width).min(*wanted));
    for _ in 0..room(style, header.len()).checked_sub(widths.iter().sum())? {
        let cramped = widths.iter_mut().zip(&wanted).rev().filter(|(width, wanted)| **width < **wanted);
        let Some((narrowest, _)) = cramped.min_by_key(|(width, _)| **width) else { break };
        *narrowest += 1;
    }
    let wraps = widths != wanted;
    Some((widths, wraps))
}

fn side_by_side(columns: &[Vec<Text>]) -> Lines {
    let height = columns.iter().map(Vec::len).max().unwrap_or(0);
    (0..height).map(|line| columns.iter().map(|it| it.get(line).cloned().unwrap_or_default()).collect()).collect()
}

/// With a rule between one group and the next, unless both are single rows.
fn ruled(groups: &[Group], lines_of: &dyn Fn(&Group) -> Lines) -> Lines {
    let is_terse = |group: &Group| group.title.len() <= 1 && group.rows.len() <= 1;
    let mut lines = Vec::new();
    for (index, group) in groups.iter().enumerate() {
        if index > 0 && !(is_terse(group) && is_terse(&groups[index - 1])) {
            lines.push(Vec::new());
        }
        lines.extend(lines_of(group));
    }
    lines
}

/// Each line is a row of its own, so that a title's lines stay together whatever wraps beside them.
fn in_columns(group: &Group, widths: &[usize]) -> Lines {
    let titles = group.title.iter().flat_map(|title| wrapped(title, widths[0])).collect();
    let mut columns = [titles, Vec::new(), Vec::new()];
    for [label, value] in &group.rows {
        // A path that wraps may run on beside the further lines of its own value.
        if !label.0.is_empty() {
            let height = columns[1].len().max(columns[2].len());
            columns[1..].iter_mut().for_each(|column| column.resize(height, Text::default()));
            columns[1].extend(wrapped(label, widths[1]));
        }
        columns[2].extend(wrapped(value, widths[2]));
    }
    side_by_side(&columns)
}

/// The title, then each label with its value: beside it if that is one short line, and otherwise below.
fn in_one_column(group: &Group, width: usize) -> Lines {
    let mut lines = Vec::new();
    let mut add = |text: &Text, depth: usize| {
        let indented = |Text(line, tone)| vec![Text(INDENT.repeat(depth) + &line, tone)];
        lines.extend(wrapped(text, width - depth * INDENT.len()).into_iter().map(indented));
    };
    let title = group.title.iter().map(|part| one_line(&part.0)).collect::<Vec<_>>().join(" · ");
    add(&Text(title, group.title.first().map(|part| part.1).unwrap_or_default()), 0);
    let labels = group.rows.iter().map(|[label, _]| display_width(&label.0));
    let aligned = labels.filter(|label| *label <= width / 3).max().unwrap_or(0);
    for rows in group.rows.chunk_by(|_, [label, _]| label.0.is_empty()) {
        let [label, value] = &rows[0];
        let gap = " ".repeat(aligned.saturating_sub(display_width(&label.0)) + 2);
        let both = format!("{}{gap}{}", label.0, value.0);
        if rows.len() == 1 && !both.contains('\n') && INDENT.len() + display_width(&safe(&both)) <= width {
            add(&Text(both, if label.1 == Tone::Alarm { label.1 } else { value.1 }), 1);
        } else {
            add(label, 1);
            rows.iter().for_each(|[_, value]| add(value, 2));
        }
    }
    lines
}

/// Where the columns do not fit, each row is a record of its own.
pub fn plain(style: &Style, header: &[&str], rows: impl IntoIterator<Item = Vec<Text>>) -> String {
    let rows: Vec<_> = rows.into_iter().collect();
    let cells: Vec<_> = rows.iter().flat_map(|row| row.iter().enumerate()).collect();
    if let Some((widths, _)) = widths(style, header, &cells) {
        let lines_of = |row: &Vec<Text>| {
            side_by_side(&row.iter().zip(&widths).map(|(text, width)| wrapped(text, *width)).collect::<Vec<_>>())
        };
        return draw(style, header, &widths, &rows.iter().flat_map(lines_of).collect());
    }
    let record = |row: &Vec<Text>| {
        let fields = header.iter().zip(row).skip(1).filter(|(_, text)| !text.0.is_empty());
        let rows = fields.map(|(label, text)| [Text((*label).to_owned(), Tone::Faint), text.clone()]).collect();
        Group { title: row.iter().take(1).cloned().collect(), rows }
    };
    let (records, width): (Vec<_>, _) = (rows.iter().map(record).collect(), room(style, 1));
    draw(style, &header[..1], &[width], &ruled(&records, &|group| in_one_column(group, width)))
}

/// In three columns, unless they would break an identifier or a path that one column keeps whole, or wrap so much that
/// one column is shorter.
pub fn grouped(style: &Style, header: [&str; 3], groups: &[Group]) -> String {
    let mut cells = Vec::new();
    for group in groups {
        cells.extend(group.title.iter().map(|title| (0, title)));
        cells.extend(group.rows.iter().flat_map(|[label, value]| [(1, label), (2, value)]));
    }
    let width = room(style, 1);
    let stacked = || ruled(groups, &|group| in_one_column(group, width));
    if let Some((widths, wraps)) = widths(style, &header, &cells) {
        let parts = |text: &str, width| wrap(text, width).iter().flat_map(|line| line.split_whitespace()).count();
        let breaks = |(column, Text(text, _)): &(usize, &Text)| {
            display_width(text) > widths[*column]
                && parts(text, widths[*column]) > parts(text, width - 2 * INDENT.len())
        };
        let lines = ruled(groups, &|group| in_columns(group, &widths));
        if !wraps || (!cells.iter().any(breaks) && lines.len() <= stacked().len()) {
            return draw(style, &header, &widths, &lines);
        }
    }
    draw(style, &[&header.join(" · ")], &[width], &stacked())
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

    const PATH: &str = "/SourceParameters/SelfManagedKafkaParameters/MaximumBatchingWindowInSeconds";
    const TYPE: &str = "AWS::ElasticLoadBalancingV2::LoadBalancer";

    #[test]
    fn a_table_fits_any_width_and_keeps_every_word_whole() {
        let value = "数字 \u{1b}[2J arn:aws:iam::123456789012:role/payments-reconciliation │ vpc-0ec470bbe0c1c7c94";
        let title = vec!["~ update SettlementWorkerLogs".into(), TYPE.into()];
        let groups = [Group { title, rows: vec![[PATH.into(), value.into()]] }];
        for width in [40, 60, 80, 100, 160, 400] {
            let (style, header) = (Style { width, ..Style::default() }, ["Resource", "createOnly path", "Change"]);
            let row = vec![TYPE.into(), PATH.into(), value.into()];
            for text in [grouped(&style, header, &groups), plain(&style, &header, [row])] {
                let first = display_width(text.lines().next().unwrap());
                assert!(first <= usize::from(width) && text.lines().all(|it| display_width(it) == first), "{text}");
                let mut words = [PATH, TYPE, value].into_iter().flat_map(|it| it.split(|c: char| !c.is_alphanumeric()));
                assert!(words.all(|word| text.contains(word)) && !text.contains('\u{1b}'), "{text}");
                assert!(text.lines().all(|line| [0, 2, 4].contains(&line.matches('│').count())), "{text}");
            }
        }
    }

    #[test]
    fn a_long_text_gets_the_whole_width_and_none_of_its_lines_passes_for_a_title() {
        let text = "Send every settled payment to the ledger, and keep a copy.\n- delete Db";
        let title = vec!["~ update Worker".into(), "AWS::Lambda::Function".into()];
        let rows = vec![["/Environment/Variables/PURPOSE".into(), [text; 3].join("\n").into()]];
        let text = grouped(&Style { width: 80, ..Style::default() }, ["A", "B", "C"], &[Group { title, rows }]);
        assert!(text.contains("│     Send every settled payment to the ledger, and keep a copy. │"), "{text}");
        assert!(text.contains("│ ~ update Worker · AWS::Lambda::Function") && !text.contains("│ - delete"), "{text}");
    }
}
