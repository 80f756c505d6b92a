//! The text of a spec's files: their encoding, their lines, and the parts that must not be shown.

use std::io::Read;
use std::ops::Range;

use super::problem::{Place, Problem, Snippet, escaped};
use super::unparsed::visible_length;

const MAX_BYTES: usize = 64 << 20;
/// How much of a long line is shown on each side of a mistake.
const CONTEXT_BYTES: usize = 70;
/// Characters are counted ahead in blocks of this many bytes, so that a column in a long line is quick to find.
const BLOCK_BYTES: usize = 1024;
const MASK: &str = "(hidden)";
/// Stands for text that is left out only because it is not known to be harmless.
const ELLIPSIS: &str = "…";

/// A file's number in its [`SourceMap`]. The default is the root file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct FileId(u16);

/// A range of bytes in the decoded text of one file. Only [`Source::span`] makes one, so its file is always right.
///
/// It is packed into ten bytes, so that the file's number takes only what would be padding in a node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(Rust, packed(2))]
pub struct Span {
    file: FileId,
    start: u32,
    end: u32,
}

impl Span {
    fn file(self) -> FileId {
        self.file
    }

    pub fn is_in_file_of(self, other: Self) -> bool {
        self.file == other.file
    }

    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }
}

#[derive(Clone, Copy, Default)]
pub enum Encoding {
    #[default]
    Utf8,
    Utf8Marked,
    Utf16 {
        big_endian: bool,
        marked: bool,
    },
}

impl Encoding {
    fn of(bytes: &[u8]) -> Self {
        match bytes {
            [0xef, 0xbb, 0xbf, ..] => Self::Utf8Marked,
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Self::Utf16 { big_endian: bytes[0] == 0xfe, marked: true },
            [1..=255, 0, 1..=255, 0, ..] | [0, 1..=255, 0, 1..=255, ..] => {
                Self::Utf16 { big_endian: bytes[0] == 0, marked: false }
            }
            _ => Self::Utf8,
        }
    }

    /// The text, or as much of it as is valid.
    fn decode(self, bytes: &[u8]) -> Result<String, String> {
        let (text, whole) = if let Self::Utf16 { big_endian, .. } = self {
            let (pairs, odd) = bytes.as_chunks();
            let unit = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
            let text: String = char::decode_utf16(pairs.iter().copied().map(unit)).map_while(Result::ok).collect();
            let whole = odd.is_empty() && text.encode_utf16().count() == pairs.len();
            (text, whole)
        } else {
            let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
            (valid.to_owned(), valid.len() == bytes.len())
        };
        let text = text.strip_prefix('\u{feff}').map(String::from).unwrap_or(text);
        if whole { Ok(text) } else { Err(text) }
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Utf8 => text.into(),
            Self::Utf8Marked => format!("\u{feff}{text}").into(),
            Self::Utf16 { big_endian, marked } => {
                let units = marked.then_some(0xfeff).into_iter().chain(text.encode_utf16());
                units.flat_map(if big_endian { u16::to_be_bytes } else { u16::to_le_bytes }).collect()
            }
        }
    }
}

/// The text of a file in UTF-8 or UTF-16, with or without a byte-order mark.
pub fn decoded(bytes: &[u8]) -> Option<String> {
    Encoding::of(bytes).decode(bytes).ok()
}

fn too_large(file: &str) -> Problem {
    Problem::error(format!("{file} is over the limit of {} MiB", MAX_BYTES >> 20))
        .with_help("split it into several stacks")
}

pub fn read(path: &std::path::Path) -> Result<Vec<u8>, Problem> {
    let name = path.display().to_string();
    let failed = |error| Problem::error(format!("cannot read {name}: {error}"));
    let file = std::fs::File::open(path).map_err(failed)?;
    if file.metadata().is_ok_and(|metadata| metadata.len() > MAX_BYTES as u64) {
        return Err(too_large(&name));
    }
    // A pipe or a device has no length to check beforehand.
    let mut bytes = Vec::new();
    file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(failed)?;
    Ok(bytes)
}

/// The text of a file that is no spec, in any encoding that a spec may have. No error shows any of it.
pub fn read_text(path: &std::path::Path) -> Result<String, Problem> {
    let (bytes, name) = (read(path)?, path.display().to_string());
    if bytes.len() > MAX_BYTES {
        return Err(too_large(&name));
    }
    let not_text = |_| Problem::error(format!("{name} is not text: it may be encrypted or compressed"));
    Encoding::of(&bytes).decode(&bytes).map_err(not_text)
}

/// The files that one tree of nodes was read from. It resolves any span of that tree against the span's own file.
#[derive(Clone)]
pub struct SourceMap {
    root: Source,
    /// The file numbered `n` is at `n - 1`.
    included: Vec<Source>,
    /// Whether any of the files may hold a secret, as against values that are only withheld.
    may_hold_secret: bool,
}

impl SourceMap {
    pub fn new(file: &str, bytes: &[u8]) -> Result<Self, Problem> {
        Ok(Self { root: Source::decode(FileId::default(), file, bytes)?, included: Vec::new(), may_hold_secret: true })
    }

    /// Adds a file, whose nodes may then be placed in the root file's tree.
    pub fn include(&mut self, file: &str, bytes: &[u8]) -> Result<&Source, Problem> {
        let index = self.included.len();
        let too_many = |_| Problem::error(format!("{file} is over the limit of {} included files", u16::MAX));
        let id = FileId(u16::try_from(index + 1).map_err(too_many)?);
        self.included.push(Source::decode(id, file, bytes)?);
        Ok(&self.included[index])
    }

    pub fn root(&self) -> &Source {
        &self.root
    }

    pub fn all(&self) -> impl Iterator<Item = &Source> {
        std::iter::once(&self.root).chain(&self.included)
    }

    /// The file that `span` lies in. `None` only for a span of another map.
    fn source_of(&self, span: Span) -> Option<&Source> {
        self.all().nth(usize::from(span.file().0))
    }

    pub fn place(&self, span: Span) -> Option<Place> {
        Some(self.source_of(span)?.place(span))
    }

    pub fn problem(&self, span: Span, message: impl Into<String>) -> Problem {
        match self.source_of(span) {
            Some(source) => source.problem(span, message),
            None => Problem::error(message),
        }
    }

    /// A problem with a key that is not understood. Its value may be a secret, so the snippet leaves that out.
    pub fn key_problem(&self, key: Span, message: impl Into<String>) -> Problem {
        match self.source_of(key) {
            Some(source) => source.key_problem(key, message),
            None => Problem::error(message),
        }
    }

    /// Where `${name}` is written in the text at `within`. A very long text is not searched.
    pub fn find_variable(&self, within: Span, name: &str) -> Option<Span> {
        let source = self.source_of(within)?;
        let text = Some(source.slice(within.start()..within.end())).filter(|text| text.len() < 20_000)?;
        let start = within.start() + text.find(&format!("${{{name}}}"))?;
        Some(source.span(start, start + name.len() + "${}".len()))
    }

    /// Marks `spans` as the only secrets in these files. Snippets show every other value that is not `withheld`.
    pub fn hide_only(&mut self, mut spans: Vec<Span>, withheld: Vec<Span>) {
        self.may_hold_secret = !spans.is_empty();
        spans.extend(withheld);
        spans.sort_unstable();
        spans.dedup();
        for source in std::iter::once(&mut self.root).chain(&mut self.included) {
            source.hidden = Some(spans.iter().copied().filter(|span| span.file() == source.id).collect());
        }
    }

    pub fn may_hold_secret(&self) -> bool {
        self.may_hold_secret
    }

    /// The name of the file that `span` lies in.
    pub fn file_of(&self, span: Span) -> &str {
        self.source_of(span).map_or("", |source| &source.file)
    }

    pub fn hides(&self, span: Span) -> bool {
        let hidden = self.source_of(span).and_then(|source| source.hidden.as_ref());
        hidden.is_none_or(|spans| spans.binary_search(&span).is_ok())
    }
}

/// One file. A parser works with this; code that holds nodes asks the [`SourceMap`].
#[derive(Clone)]
pub struct Source {
    id: FileId,
    pub file: String,
    pub text: String,
    pub encoding: Encoding,
    line_starts: Vec<u32>,
    /// The characters before each block. Empty for ASCII text, which needs no counting.
    block_starts: Vec<usize>,
    /// The spans of secrets, sorted and disjoint. `None` until the file has parsed: see `unparsed.rs`.
    hidden: Option<Vec<Span>>,
}

impl Source {
    fn decode(id: FileId, file: &str, bytes: &[u8]) -> Result<Self, Problem> {
        if bytes.len() > MAX_BYTES {
            return Err(too_large(file));
        }
        let encoding = Encoding::of(bytes);
        encoding.decode(bytes).map(|text| Self::new(id, file, text, encoding)).map_err(|valid| {
            let source = Self::new(id, file, valid, encoding);
            let end = source.span(source.text.len(), source.text.len());
            source.problem(end, "the file is neither UTF-8 nor UTF-16 text").with_help("save it as UTF-8")
        })
    }

    fn new(id: FileId, file: &str, text: String, encoding: Encoding) -> Self {
        let bytes = text.as_bytes();
        let ends_line = |at: &usize| !bytes[*at..].starts_with(b"\r\n");
        let line_ends = memchr::memchr2_iter(b'\n', b'\r', bytes).filter(ends_line);
        let line_starts = [0].into_iter().chain(line_ends.map(|at| at as u32 + 1)).collect();
        let mut block_starts = Vec::new();
        if !text.is_ascii() {
            let mut count = 0;
            block_starts.push(count);
            for block in bytes.chunks(BLOCK_BYTES) {
                count += characters(block);
                block_starts.push(count);
            }
        }
        Self { id, file: file.to_owned(), block_starts, text, encoding, line_starts, hidden: None }
    }

    pub fn is_ascii(&self) -> bool {
        self.block_starts.is_empty()
    }

    pub fn span(&self, start: usize, end: usize) -> Span {
        let narrow = |offset| u32::try_from(offset).unwrap_or(u32::MAX);
        Span { file: self.id, start: narrow(start), end: narrow(end.max(start)) }
    }

    pub fn slice(&self, range: Range<usize>) -> &str {
        self.text.get(range).unwrap_or_default()
    }

    pub fn rest(&self, start: usize) -> &str {
        self.text.get(start..).unwrap_or_default()
    }

    /// Where a line starts, counting lines from 1.
    pub fn line_start(&self, line: usize) -> usize {
        self.line_starts.get(line.wrapping_sub(1)).map_or(self.text.len(), |start| *start as usize)
    }

    pub fn line_number(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|start| *start as usize <= offset)
    }

    /// The line that holds `offset`, without its line end.
    pub fn line(&self, offset: usize) -> Range<usize> {
        let number = self.line_number(offset);
        let start = self.line_start(number);
        start..start + self.slice(start..self.line_start(number + 1)).trim_end_matches(['\r', '\n']).len()
    }

    fn place(&self, span: Span) -> Place {
        let line = self.line_number(span.start());
        let column =
            1 + self.characters_before(span.start()).saturating_sub(self.characters_before(self.line_start(line)));
        Place { file: self.file.clone(), line, column }
    }

    fn characters_before(&self, offset: usize) -> usize {
        let offset = offset.min(self.text.len());
        let block = offset / BLOCK_BYTES;
        let rest = &self.text.as_bytes()[block * BLOCK_BYTES..offset];
        self.block_starts.get(block).map_or(offset, |before| before + characters(rest))
    }

    pub fn problem(&self, span: Span, message: impl Into<String>) -> Problem {
        let line = self.line(span.start());
        let hidden = match &self.hidden {
            Some(spans) => {
                let from = spans.partition_point(|hidden| hidden.end() <= line.start);
                let on_line = &spans[from..][..spans[from..].partition_point(|hidden| hidden.start() < line.end)];
                // A comment beside a secret is hidden too: it often describes the secret, or holds its previous value.
                let comment = on_line.last().and_then(|last| {
                    let start = last.end().max(span.start());
                    let end = self.text.floor_char_boundary(line.end.min(start + 3 * CONTEXT_BYTES));
                    Some(self.span(start + self.slice(start..end).find(" #")? + 1, line.end))
                });
                // One line may be the whole file, so only the secrets near enough to appear in the snippet are passed
                // on.
                let (here, reach) = (on_line.partition_point(|hidden| hidden.end() <= span.start()), 3 * CONTEXT_BYTES);
                let near = &on_line[here.saturating_sub(reach)..on_line.len().min(here + reach)];
                near.iter().copied().chain(comment).collect()
            }
            None => {
                let visible = visible_length(self.slice(0..line.start), self.slice(line.clone()));
                vec![self.span(line.start + visible, line.end)]
            }
        };
        Problem::error(message).showing(self.snippet(
            span,
            &hidden,
            if self.hidden.is_some() { MASK } else { ELLIPSIS },
        ))
    }

    fn key_problem(&self, key: Span, message: impl Into<String>) -> Problem {
        let line = self.line(key.start());
        let before = self.slice(line.start..key.start());
        let indent = before.len() - before.trim_start_matches([' ', '\t', '-']).len();
        let hidden = [self.span(line.start + indent, key.start()), self.span(key.end(), line.end)];
        let mut snippet = self.snippet(key, &hidden, ELLIPSIS);
        snippet.line.truncate(snippet.marked.offset() + snippet.marked.len());
        snippet.line.push_str(": …");
        Problem::error(message).showing(snippet)
    }

    fn snippet(&self, span: Span, hidden: &[Span], mask: &str) -> Snippet {
        let line = self.line(span.start());
        let boundary = |offset: usize| self.text.floor_char_boundary(offset.clamp(line.start, line.end));
        let mut start = boundary(span.start());
        let mut end = boundary(span.end().min(start + CONTEXT_BYTES));
        for secret in hidden.iter().filter(|secret| secret.start < secret.end) {
            start = if (secret.start()..secret.end()).contains(&start) { boundary(secret.start()) } else { start };
            end = if secret.start() < end && end < secret.end() { boundary(secret.end()) } else { end };
        }
        let (first, last) = (boundary(start.saturating_sub(CONTEXT_BYTES)), boundary(end + CONTEXT_BYTES));
        let mut shown = String::from(if first > line.start { "…" } else { "" });
        shown += &self.masked(first..start, hidden, mask);
        let marked_from = shown.len();
        shown += &self.masked(start..end, hidden, mask);
        let marked = (marked_from..shown.len()).into();
        shown += &self.masked(end..last, hidden, mask);
        shown += if last < line.end { "…" } else { " " };
        Snippet { place: self.place(span), line: shown, marked }
    }

    fn masked(&self, range: Range<usize>, hidden: &[Span], mask: &str) -> String {
        let mut shown = String::new();
        let mut next = range.start;
        for secret in hidden.iter().filter(|secret| secret.start().max(range.start) < secret.end().min(range.end)) {
            shown = shown + self.slice(next..secret.start()) + mask;
            next = next.max(secret.end());
        }
        escaped(&(shown + self.slice(next..range.end)))
    }
}

/// The characters that start in these bytes of UTF-8.
fn characters(bytes: &[u8]) -> usize {
    bytes.iter().filter(|byte| !(0x80..0xc0).contains(*byte)).count()
}
