//! Breaking text into lines: at spaces where that is enough, then at punctuation, and within a word only if no line
//! could hold it.

pub use textwrap::core::display_width;

/// Where a line may end, from the best place to the worst.
const BREAKS: [fn(char, char) -> bool; 5] = [
    |before, after| before == ' ' && after != ' ',
    // A path reads best when it breaks before a step.
    |before, after| matches!(after, '/' | '[') && !matches!(before, '/' | ':'),
    |before, after| !is_in_word(before) && is_in_word(after),
    |before, after| !is_in_word(before) || !is_in_word(after),
    |_, _| true,
];
/// After this many kinds of break, each piece is one word.
const BETWEEN_WORDS: usize = 4;

/// East Asian scripts have no spaces, and may break anywhere.
fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() && c < '\u{2e80}'
}

/// The width of each word of `text`.
pub fn word_widths(text: &str) -> impl Iterator<Item = usize> {
    text.split(|c| !is_in_word(c)).map(display_width)
}

fn pieces(text: &str, may_break: fn(char, char) -> bool) -> Vec<&str> {
    let pairs = text.chars().zip(text.char_indices().skip(1));
    let ends = pairs.filter(|(before, (_, after))| may_break(*before, *after)).map(|(_, (at, _))| at);
    let mut start = 0;
    ends.chain([text.len()]).map(|end| &text[std::mem::replace(&mut start, end)..end]).collect()
}

struct Lines {
    width: usize,
    /// Of every line but the first.
    indent: usize,
    ended: Vec<String>,
    current: String,
    used: usize,
}

impl Lines {
    /// `tried` counts the kinds of break that have made this piece.
    fn place(&mut self, piece: &str, tried: usize) {
        let needed = display_width(piece.trim_end_matches(' '));
        if self.used + needed > self.width {
            let room = if tried < BETWEEN_WORDS { self.width - self.indent } else { self.width };
            if let Some(may_break) = BREAKS.get(tried)
                && (needed > room || tried == 0)
            {
                return pieces(piece, *may_break).into_iter().for_each(|part| self.place(part, tried + 1));
            }
            if !self.current.trim().is_empty() {
                self.ended.push(self.current.trim_end().to_owned());
            }
            self.used = self.indent.min(self.width.saturating_sub(needed));
            self.current = " ".repeat(self.used);
        }
        self.current += piece;
        self.used += display_width(piece);
    }
}

/// A line that runs on is indented further than it began, past the sign of a diff or a list.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut ended = Vec::new();
    for line in text.split('\n') {
        let margin = line.len() - line.trim_start_matches([' ', '+', '-']).len();
        let indent = (margin + 2).min(width / 3);
        let mut lines = Lines { width, indent, ended, current: String::new(), used: 0 };
        lines.place(line, 0);
        ended = lines.ended;
        ended.push(lines.current.trim_end().to_owned());
    }
    ended
}

/// As many whole words of `text` as fit, and `…` if that is not all of it.
pub fn shortened(text: &str, width: usize) -> String {
    if display_width(text) <= width {
        return text.to_owned();
    }
    let mut used = 0;
    let fits = |piece: &&str| {
        used += display_width(piece);
        used < width
    };
    pieces(text, BREAKS[BETWEEN_WORDS - 1]).into_iter().take_while(fits).chain(["…"]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_ends_at_the_best_break_that_is_enough() {
        let cases: [(&str, usize, &[&str]); 7] = [
            ("vpc-0ec470bb → vpc-1fd581cc", 20, &["vpc-0ec470bb →", "  vpc-1fd581cc"]),
            ("/Source/Kafka[main]/Window", 16, &["/Source/Kafka", "  [main]/Window"]),
            ("AWS::ElasticLoadBalancingV2::Listener", 26, &["AWS::", "  ElasticLoadBalancingV2::", "  Listener"]),
            ("acme-warehouse-archive", 16, &["acme-warehouse-", "  archive"]),
            ("/a/VersioningConfiguration", 23, &["/a/", "VersioningConfiguration"]),
            ("+   - one two three four five six", 24, &["+   - one two three four", "        five six"]),
            ("0123456789abcdef", 10, &["0123456789", "  abcdef"]),
        ];
        for (text, width, expected) in cases {
            assert_eq!(wrap(text, width), expected);
        }
    }

    #[test]
    fn a_shortened_text_ends_with_a_whole_word() {
        assert_eq!(shortened("acme-warehouse-archive", 18), "acme-warehouse-…");
        assert_eq!(shortened("acme", 4), "acme");
    }
}
