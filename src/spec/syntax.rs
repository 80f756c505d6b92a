//! The tree of a YAML or JSON file, in which every scalar keeps its spelling and every node its place.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::problem::{Problem, Problems};
use super::source::{Source, SourceMap, Span};

/// The limit on nesting. Code that walks a tree recurses, and this keeps it within the stack.
pub const MAX_LEVELS: usize = 150;
/// What aliases, or loops, may add to a file: this many values, and two more for each byte of it.
const FREE_EXPANSION: usize = 500_000;
/// The limit on values in a file: fifty for each resource of the largest spec allowed. Keys do not count.
pub const MAX_VALUES: usize = 5_000_000;
/// The limit on items in one list, which is more than a request can carry.
const MAX_ITEMS: usize = 100_000;

/// One value in a file. Cloning is cheap, so an alias shares the content of its anchor.
#[derive(Clone, Default)]
pub struct Node {
    pub content: Content,
    /// Where the node is used. For an alias, that is the `*name`.
    pub span: Span,
    /// Where its content is written.
    pub origin: Span,
    /// Whether it is laid out by indentation, as against brackets and quotes.
    pub block: bool,
    /// Whether it has an anchor or is an alias.
    pub shared: bool,
}

#[derive(Clone, Default)]
pub enum Content {
    #[default]
    Null,
    Scalar(Arc<str>, Style),
    List(Arc<[Node]>),
    /// `!Ref X` is the map `{Ref: X}`.
    Map(Arc<[Entry]>),
    /// Stands for the items of a loop whose collection is not known.
    Unknown,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Quoted, or otherwise certain to be text.
    Text,
    /// Unquoted YAML, which may be text, a number or a boolean.
    Plain,
    /// A number or boolean of JSON.
    Literal,
}

#[derive(Clone)]
pub struct Entry {
    pub key: Arc<str>,
    pub at: Span,
    pub value: Node,
    /// Whether the entry comes from a `<<` merge key or from a snippet.
    pub merged: bool,
}

impl Node {
    pub fn new(content: Content, span: Span) -> Self {
        Self { content, span, origin: span, block: false, shared: false }
    }

    pub fn with(&self, content: Content) -> Self {
        Self { content, ..*self }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.content, Content::Null)
    }

    pub fn text(&self) -> Option<&str> {
        if let Content::Scalar(text, _) = &self.content { Some(text) } else { None }
    }

    pub fn list(&self) -> Option<&[Self]> {
        if let Content::List(items) = &self.content { Some(items) } else { None }
    }

    /// A list's items, or a lone value as a list of one.
    pub fn one_or_many(&self) -> &[Self] {
        self.list().unwrap_or(if self.is_null() { &[] } else { std::slice::from_ref(self) })
    }

    pub fn map(&self) -> Option<&[Entry]> {
        if let Content::Map(entries) = &self.content { Some(entries) } else { None }
    }

    pub fn entries(&self) -> &[Entry] {
        self.map().unwrap_or_default()
    }

    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.entries().iter().find(|entry| &*entry.key == key)
    }

    /// Null counts as absent.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entry(key).map(|entry| &entry.value).filter(|value| !value.is_null())
    }

    /// The entries of the map under `key`.
    pub fn section(&self, key: &str) -> &[Entry] {
        self.get(key).map(Self::entries).unwrap_or_default()
    }

    pub fn children(&self) -> impl Iterator<Item = &Self> {
        self.list().unwrap_or_default().iter().chain(self.entries().iter().map(|entry| &entry.value))
    }

    /// The name and argument of an intrinsic function.
    pub fn call(&self) -> Option<(&str, &Self)> {
        match self.entries() {
            [only] if is_function(&only.key) => Some((&only.key, &only.value)),
            _ => None,
        }
    }

    /// Whether `test` holds for this node or any below it.
    pub fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.children().any(|child| child.any(test))
    }

    /// The node's cost against the expansion budget, without its children.
    pub fn weight(&self) -> usize {
        1 + (self.text().map_or(0, str::len) + self.entries().iter().map(|entry| entry.key.len()).sum::<usize>()) / 64
    }
}

pub fn is_loop(key: &str) -> bool {
    key.starts_with("Fn::ForEach::")
}

pub fn is_function(key: &str) -> bool {
    key == "Ref" || (key.starts_with("Fn::") && !is_loop(key))
}

pub fn expansion_budget(source: &Source) -> usize {
    (FREE_EXPANSION + 2 * source.text.len()).min(MAX_VALUES)
}

/// The tree and its duplicate keys. Those are reported later, once it is known which values a snippet must hide.
pub type Parsed = (Node, Vec<(Span, String)>);

pub fn too_many_values(source: &Source, span: Span) -> Problem {
    let problem = source.problem(span, format!("the file is over the limit of {MAX_VALUES} values"));
    problem.with_help("split it into several stacks, or keep large content in S3")
}

pub fn report_duplicates(sources: &SourceMap, duplicates: Vec<(Span, String)>, problems: &mut Problems) {
    for (at, message) in duplicates.into_iter().take(1000) {
        problems.push(sources.key_problem(at, message).with_help("remove or rename one of the two"));
    }
}

/// The anchor and the tag that may precede a node in YAML.
#[derive(Default)]
pub struct Annotations {
    /// The parser's id of the anchor, or zero for none.
    pub anchor: usize,
    /// The long name of the function that its tag stands for.
    pub function: Option<(String, Span)>,
}

/// A node's size with its aliases expanded.
#[derive(Clone, Copy, Default)]
struct Extent {
    weight: usize,
    levels: usize,
}

struct Open {
    is_map: bool,
    block: bool,
    start: usize,
    annotations: Annotations,
    children: Vec<Node>,
    extent: Extent,
}

/// Builds a tree from a parser's events, without recursion and within the limits.
pub struct Builder<'a> {
    source: &'a Source,
    open: Vec<Open>,
    anchors: HashMap<usize, (Node, Extent)>,
    budget: usize,
    values: usize,
    parsed: Parsed,
}

impl<'a> Builder<'a> {
    pub fn new(source: &'a Source) -> Self {
        let budget = expansion_budget(source);
        Self { source, open: Vec::new(), anchors: HashMap::new(), budget, values: 0, parsed: Parsed::default() }
    }

    pub fn finish(self) -> Parsed {
        self.parsed
    }

    pub fn is_in_brackets(&self) -> bool {
        self.open.last().is_some_and(|open| !open.block)
    }

    pub fn open(&mut self, is_map: bool, block: bool, start: usize, annotations: Annotations) -> Result<(), Problem> {
        self.open.push(Open { is_map, block, start, annotations, children: Vec::new(), extent: Extent::default() });
        self.check_depth(0, self.source.span(start, start + 1))
    }

    /// `end` is just past the closing bracket, if there is one.
    pub fn close(&mut self, end: Option<usize>) -> Result<(), Problem> {
        let Some(Open { is_map, block, start, annotations, children, extent }) = self.open.pop() else { return Ok(()) };
        let end = end.or(children.last().map(|last| last.span.end())).unwrap_or(start);
        let content = if is_map { Content::Map(self.pair(children)?.into()) } else { Content::List(children.into()) };
        let node = Node { block, ..Node::new(content, self.source.span(start, end)) };
        self.add(node, annotations, Extent { levels: extent.levels + 1, ..extent })
    }

    pub fn scalar(&mut self, mut node: Node, annotations: Annotations) -> Result<(), Problem> {
        // A value that is left out is placed just after the colon of its key.
        if let Some(key) = self.open.last().filter(|open| open.is_map).and_then(|open| open.children.last())
            && node.span.start() == node.span.end()
        {
            let after = self.source.rest(key.span.end());
            let colon = after.trim_start_matches(' ').strip_prefix(':').map_or(0, |rest| after.len() - rest.len());
            node.span = self.source.span(key.span.end() + colon, 0);
        }
        self.add(node, annotations, Extent::default())
    }

    pub fn alias(&mut self, anchor: usize, span: Span) -> Result<(), Problem> {
        let Some((node, extent)) = self.anchors.get(&anchor).cloned() else {
            return Err(self.source.problem(span, "this alias is inside the value that it stands for"));
        };
        self.budget = self.budget.checked_sub(extent.weight).ok_or_else(|| {
            let limit = expansion_budget(self.source);
            self.source
                .problem(span, format!("aliases expand this file beyond its limit of {limit} values"))
                .with_help("nest fewer aliases inside one another")
        })?;
        self.add(Node { span, block: false, ..node }, Annotations::default(), extent)
    }

    fn add(&mut self, mut node: Node, annotations: Annotations, mut extent: Extent) -> Result<(), Problem> {
        extent.weight += node.weight();
        if let Some((key, at)) = annotations.function {
            let call = Entry { key: key.into(), at, value: node.clone(), merged: false };
            node = node.with(Content::Map([call].into()));
            extent.levels += 1;
        }
        self.check_depth(extent.levels, node.span)?;
        if annotations.anchor != 0 {
            node.shared = true;
            self.anchors.insert(annotations.anchor, (node.clone(), extent));
        }
        match self.open.last_mut() {
            Some(parent) if !parent.is_map && parent.children.len() == MAX_ITEMS => {
                let message = format!("this list is over the limit of {MAX_ITEMS} items");
                let problem = self.source.problem(self.source.span(parent.start, parent.start + 1), message);
                return Err(problem.with_help("no request can carry that much: keep large content in S3"));
            }
            Some(_) if self.values == MAX_VALUES => return Err(too_many_values(self.source, node.span)),
            Some(parent) => {
                self.values += usize::from(!parent.is_map || parent.children.len() % 2 == 1);
                parent.extent.weight += extent.weight;
                parent.extent.levels = parent.extent.levels.max(extent.levels);
                parent.children.push(node);
            }
            None => self.parsed.0 = node,
        }
        Ok(())
    }

    fn check_depth(&self, below: usize, span: Span) -> Result<(), Problem> {
        if self.open.len() + below <= MAX_LEVELS { Ok(()) } else { Err(too_deep(self.source, span)) }
    }

    fn pair(&mut self, children: Vec<Node>) -> Result<Vec<Entry>, Problem> {
        let mut entries = Vec::with_capacity(children.len() / 2);
        let mut merges = Vec::new();
        let mut seen = HashMap::new();
        let mut children = children.into_iter();
        while let (Some(key), Some(value)) = (children.next(), children.next()) {
            let name = match key.content {
                Content::Scalar(name, Style::Plain) if &*name == "<<" => {
                    merges.push(value);
                    continue;
                }
                Content::Scalar(name, _) => name,
                Content::Null => self.source.slice(key.span.start()..key.span.end()).into(),
                _ => {
                    let problem = self.source.problem(key.span, "a key must be text");
                    return Err(problem.with_help("put a value that starts with {{ in quotes: \"{{resolve:…}}\""));
                }
            };
            if let Some(first) = seen.insert(Arc::clone(&name), key.span) {
                let line = self.source.line_number(first.start());
                self.parsed.1.push((key.span, format!("duplicate key `{name}`: it is also on line {line}")));
            }
            entries.push(Entry { key: name, at: key.span, value, merged: false });
        }
        let mut taken: HashSet<_> = if merges.is_empty() { HashSet::new() } else { seen.into_keys().collect() };
        for merge in merges.iter().flat_map(Node::one_or_many) {
            let not_a_map = || self.source.problem(merge.span, "`<<` takes a map, or a list of maps");
            let new = merge.map().ok_or_else(not_a_map)?.iter().filter(|entry| taken.insert(Arc::clone(&entry.key)));
            entries.extend(new.map(|entry| Entry { merged: true, ..entry.clone() }));
        }
        Ok(entries)
    }
}

pub fn too_deep(source: &Source, span: Span) -> Problem {
    source.problem(span, format!("this is nested deeper than the limit of {MAX_LEVELS} levels"))
}

/// The length of the quoted scalar that `text` starts with.
pub fn quoted_length(text: &str) -> Option<usize> {
    let mut bytes = text.bytes().enumerate().peekable();
    let (_, quote) = bytes.next()?;
    while let Some((at, byte)) = bytes.next() {
        let doubled = byte == b'\'' && bytes.peek().is_some_and(|(_, next)| *next == b'\'');
        if if quote == b'"' { byte == b'\\' } else { doubled } {
            bytes.next();
        } else if byte == quote {
            return Some(at + 1);
        }
    }
    None
}
