//! The intrinsic functions that compute a value. A result is secret or unknown if any argument is.

use base64::Engine;
use ipnet::IpNet;

use super::evaluator::{CallError, CallResult, Evaluator};
use super::names::suggestion;
use super::source::Span;
use super::syntax::{Content, Node};
use super::term::Term;
use super::text::{Piece, missing, redacted_reference, reveal};
use super::{Lookup, conditions, refusals};
use crate::path::Path;
use crate::value::{Secret, Unknown, Value};

/// The limit on a computed text, far above what a request can carry. Without it, nested calls could double a text a
/// hundred times.
const MAX_TEXT_LENGTH: usize = 1 << 20;
const MAX_SUBNETS: usize = 256;

/// Each function, with how it is written.
const USAGES: [(&str, &str); 21] = [
    ("Ref", "!Ref Name"),
    ("Fn::GetAtt", "!GetAtt Resource.Attribute"),
    ("Fn::Sub", "!Sub 'text ${Name}', or !Sub ['text ${Name}', {Name: value}]"),
    ("Fn::Join", "!Join [separator, [first, second]]"),
    ("Fn::Split", "!Split [separator, text]"),
    ("Fn::Select", "!Select [index, list]"),
    ("Fn::FindInMap", "!FindInMap [Mapping, key, second key], with {DefaultValue: value} as an optional fourth"),
    ("Fn::Base64", "!Base64 text"),
    ("Fn::Cidr", "!Cidr [address block, count of 1 to 256, host bits]"),
    ("Fn::GetAZs", "!GetAZs region, or !GetAZs ''"),
    ("Fn::ImportValue", "!ImportValue name"),
    ("Fn::ToJsonString", "Fn::ToJsonString: map or list"),
    ("Fn::Length", "Fn::Length: list"),
    ("Fn::If", "!If [Condition, if true, if false]"),
    ("Fn::Equals", "!Equals [one, other]"),
    ("Fn::And", "!And [condition, condition]"),
    ("Fn::Or", "!Or [condition, condition]"),
    ("Fn::Not", "!Not [condition]"),
    ("Fn::Contains", "Fn::Contains: [list, text]"),
    ("Fn::EachMemberEquals", "Fn::EachMemberEquals: [list, text]"),
    ("Fn::EachMemberIn", "Fn::EachMemberIn: [list, list]"),
];

fn invalid_value<T>(message: &str) -> Result<T, CallError> {
    Err(CallError::InvalidValue(message.to_owned()))
}

impl Evaluator<'_> {
    pub fn call(&mut self, function: &str, arguments: &Node, span: Span) -> Term {
        if let Some(refusal) = refusals::rain_directive(function) {
            return self.refuse(refusal, span);
        }
        let outcome = match (function, arguments.list()) {
            ("Ref", _) => self.call_ref(arguments, span),
            ("Fn::GetAtt", _) => self.get_att(arguments, span),
            ("Fn::Sub", _) => self.sub(arguments, span),
            ("Fn::Join", Some([separator, list])) => self.join(separator, list),
            ("Fn::Split", Some([separator, text])) => self.split(separator, text),
            ("Fn::Select", Some([index, list])) => self.select(index, list),
            ("Fn::FindInMap", Some(keys)) => self.find_in_map(keys, span),
            ("Fn::Base64", None) => self.base64(arguments),
            ("Fn::Cidr", Some([block, count, bits])) => self.cidr([block, count, bits]),
            ("Fn::GetAZs", None) => self.zones(arguments),
            ("Fn::ImportValue", None) => self.import(arguments),
            ("Fn::ToJsonString", _) => self.json_string(arguments),
            ("Fn::Length", _) => self.length(arguments),
            _ => conditions::call(self, function, arguments),
        };
        outcome.unwrap_or_else(|error| self.report_call_error(error, function, span))
    }

    fn report_call_error(&mut self, error: CallError, function: &str, span: Span) -> Term {
        let form = USAGES.iter().find(|(name, _)| *name == function).map(|(_, form)| format!("write {form}"));
        match (error, form) {
            (CallError::Unknown(unknown), _) => Term::unknown(unknown),
            (CallError::InvalidValue(message), form) => {
                self.invalid_value(span, &format!("{function} {message}"), form.unwrap_or_default())
            }
            (CallError::BadArguments, Some(form)) => {
                self.error(span, &format!("{function} has the wrong arguments"), form)
            }
            (CallError::BadArguments, None) if function == "Fn::Transform" => {
                self.refuse(refusals::feature(function), span)
            }
            (CallError::BadArguments, None) => {
                let short = |name: &'static str| name.trim_start_matches("Fn::");
                let help = suggestion(function.trim_start_matches("Fn::"), USAGES.map(|(name, _)| short(name)));
                // An unquoted password that starts with `!` reads as a function.
                let is_secret = self.scope.spec.sources.hides(span);
                let name = if is_secret { "of this name" } else { function };
                self.error(span, &format!("there is no function {name}"), help)
            }
        }
    }

    /// The texts of scalar arguments, and whether any is secret.
    fn texts<const N: usize>(&mut self, nodes: [&Node; N]) -> Result<([String; N], bool), CallError> {
        let values = Value::List(nodes.iter().map(|node| self.operand(node)).collect());
        if let Some(unknown) = missing(&values) {
            return Err(CallError::Unknown(unknown));
        }
        let text = |value: &Value| if matches!(value, Value::Null) { Some(String::new()) } else { reveal(value) };
        let texts: Vec<_> = values.as_list().into_iter().flatten().filter_map(text).collect();
        Ok((
            texts.try_into().or_else(|_| invalid_value("needs text, and was given a list or map"))?,
            values.is_sensitive(),
        ))
    }

    fn items(&mut self, list: &Node) -> Result<Vec<Term>, CallError> {
        match self.argument(list) {
            Term::List(items) => Ok(items),
            Term::Data(Value::Unknown(unknown)) => Err(CallError::Unknown(unknown)),
            _ => invalid_value("needs a list"),
        }
    }

    fn call_ref(&mut self, name: &Node, span: Span) -> CallResult {
        let name = self.name(name, "a resource or parameter").ok_or(CallError::Unknown(Unknown::UNFETCHED))?;
        Ok(self.reference(&name, span))
    }

    fn get_att(&mut self, arguments: &Node, span: Span) -> CallResult {
        let parts = arguments.one_or_many().iter().map(|part| self.name(part, "a resource or attribute"));
        let whole = parts.collect::<Option<Vec<_>>>().ok_or(CallError::Unknown(Unknown::UNFETCHED))?.join(".");
        let (resource, attribute) = whole.split_once('.').ok_or(CallError::BadArguments)?;
        Ok(self.attribute(resource, attribute, span))
    }

    fn sub(&mut self, arguments: &Node, span: Span) -> CallResult {
        let (template, variables) = match arguments.one_or_many() {
            [template] => (template, &[][..]),
            [template, variables] if variables.is_null() || variables.map().is_some() => {
                (template, variables.entries())
            }
            _ => return Err(CallError::BadArguments),
        };
        let variables: Vec<_> = variables.iter().map(|entry| (&*entry.key, self.argument(&entry.value))).collect();
        let text = match template.text() {
            Some(text) => text.to_owned(),
            None => self.name(template, "the text to fill in").ok_or(CallError::Unknown(Unknown::UNFETCHED))?,
        };
        let mut result = Text::default();
        let mut rest = text.as_str();
        while let Some((before, (name, after))) =
            rest.split_once("${").and_then(|(before, open)| Some((before, open.split_once('}')?)))
        {
            result.add(Term::written(before))?;
            if name.starts_with('!') {
                result.add(Term::written("${"))?;
                rest = &rest[before.len() + "${!".len()..];
                continue;
            }
            let name = name.trim();
            let is_declared = || variables.iter().any(|(key, _)| *key == name) || self.scope.declares(name);
            if self.scope.spec.sources.hides(template.origin) && !is_declared() {
                return invalid_value("finds a `${…}` in this secret that names nothing; `${!` stands for `${` itself");
            }
            let at = self.scope.spec.sources.find_variable(template.origin, name).unwrap_or(span);
            let term = match (variables.iter().find(|(key, _)| *key == name), name.split_once('.')) {
                (Some((_, term)), _) => term.clone(),
                (None, Some((resource, attribute))) => self.attribute(resource, attribute, at),
                (None, None) => self.reference(name, at),
            };
            result.add(term)?;
            rest = after;
        }
        result.add(Term::written(rest))?;
        Ok(Term::Text(result.pieces))
    }

    fn join(&mut self, separator: &Node, list: &Node) -> CallResult {
        let separator = self.argument(separator);
        let mut result = Text::default();
        for (index, item) in self.items(list)?.into_iter().filter(|item| !item.is_absent()).enumerate() {
            if index > 0 {
                result.add(separator.clone())?;
            }
            result.add(item)?;
        }
        Ok(Term::Text(result.pieces))
    }

    fn split(&mut self, separator: &Node, text: &Node) -> CallResult {
        let ([separator, text], is_secret) = self.texts([separator, text])?;
        if separator.is_empty() {
            return invalid_value("needs a separator that is not empty");
        }
        Ok(derived(Value::List(text.split(&separator).map(Value::from).collect()), is_secret, "Fn::Split"))
    }

    fn select(&mut self, index: &Node, list: &Node) -> CallResult {
        let (index, items) = (self.texts([index]), self.items(list));
        let (([index], is_secret), mut items) = match (index, items) {
            (Err(CallError::Unknown(unknown)), Ok(items)) => {
                let sensitive =
                    unknown.sensitive || self.resolve(Term::List(items), list.span).into_value().is_sensitive();
                return Err(CallError::Unknown(Unknown { sensitive, ..unknown }));
            }
            (index, items) => (index?, items?),
        };
        let Some(index) = index.trim().parse().ok().filter(|index: &usize| *index < items.len()) else {
            return invalid_value(&format!("has an index that is not in its list of {}; the first is 0", items.len()));
        };
        Ok(self.chosen(items.swap_remove(index), is_secret, list.span))
    }

    /// The item that a look-up selected. If the key was secret the item is too, since it would reveal the key.
    fn chosen(&mut self, term: Term, by_secret: bool, span: Span) -> Term {
        if by_secret { derived(self.resolve(term, span).into_text_value(), true, "a secret key") } else { term }
    }

    fn find_in_map(&mut self, arguments: &[Node], span: Span) -> CallResult {
        let (keys, default) = match arguments {
            [name, first, second] => ([name, first, second], None),
            [name, first, second, options] => {
                ([name, first, second], Some(options.entry("DefaultValue").ok_or(CallError::BadArguments)?))
            }
            _ => return Err(CallError::BadArguments),
        };
        let none = Node::default();
        let mut node = self.scope.spec.root.get("Mappings").unwrap_or(&none);
        let is_complete = self.scope.is_complete;
        if let Some(name) = keys[0].text().filter(|name| is_complete && node.get(name).is_none()) {
            let help = suggestion(name, node.entries().iter().map(|entry| &*entry.key));
            return Ok(self.error(span, &format!("there is no mapping named `{name}`"), help));
        }
        let (keys, is_secret) = self.texts(keys).inspect_err(|_| {
            self.note_lookup_in_map(node, &keys);
            default.inspect(|default| self.note_lookup_in_text(&default.value));
        })?;
        for key in &keys {
            node = match (node.entry(key), default) {
                (Some(entry), _) => &entry.value,
                (None, _) if !is_complete => return Err(CallError::Unknown(Unknown::UNFETCHED)),
                (None, Some(default)) => return Ok(self.argument(&default.value)),
                (None, None) if is_secret => return invalid_value("finds nothing under the secret that it was given"),
                (None, None) => {
                    let help = suggestion(key, node.entries().iter().map(|entry| &*entry.key));
                    return Ok(self.invalid_value(
                        span,
                        &format!("the mapping {} has no key `{key}` there", keys[0]),
                        help,
                    ));
                }
            };
        }
        if node.any(&|part| part.call().is_some()) {
            return Ok(self.error(node.span, "a mapping's value cannot use a function", "call it around !FindInMap"));
        }
        let found = self.mapped(node, span);
        Ok(self.chosen(found, is_secret, span))
    }

    /// A mapping's value, each part of which may come from another snippet.
    fn mapped(&mut self, node: &Node, user: Span) -> Term {
        match &node.content {
            Content::List(items) => Term::List(items.iter().map(|item| self.mapped(item, user)).collect()),
            Content::Map(entries) => {
                Term::Map(entries.iter().map(|entry| (entry.key.clone(), self.mapped(&entry.value, user))).collect())
            }
            _ => self.fetched_from(Term::literal(node), node.span, user),
        }
    }

    fn base64(&mut self, text: &Node) -> CallResult {
        let ([text], is_secret) = self.texts([text])?;
        within_limit(text.len())?;
        Ok(derived(base64::engine::general_purpose::STANDARD.encode(text).into(), is_secret, "Fn::Base64"))
    }

    fn cidr(&mut self, arguments: [&Node; 3]) -> CallResult {
        let ([block, count, bits], is_secret) = self.texts(arguments)?;
        let block: IpNet = block.parse().or_else(|_| invalid_value("needs an address block, such as 10.0.0.0/16"))?;
        let count = count.parse().ok().filter(|count| (1..=MAX_SUBNETS).contains(count));
        let prefix = bits.parse().ok().and_then(|bits| block.max_prefix_len().checked_sub(bits));
        let (Some(count), Some(prefix)) = (count, prefix) else {
            return invalid_value("has a count or size out of range");
        };
        let subnets = block.subnets(prefix).into_iter().flatten().take(count);
        let subnets: Vec<_> = subnets.map(|subnet| Value::String(subnet.to_string())).collect();
        if subnets.len() < count {
            return invalid_value(&format!("cannot fit {count} blocks of /{prefix} into a /{}", block.prefix_len()));
        }
        Ok(derived(Value::List(subnets), is_secret, "Fn::Cidr"))
    }

    fn public_name(&mut self, name: &Node) -> Result<String, CallError> {
        match self.texts([name])? {
            ([name], false) => Ok(name),
            _ => invalid_value("shows the name that it is given, so that cannot come from a secret"),
        }
    }

    fn zones(&mut self, region: &Node) -> CallResult {
        self.note_lookup(Lookup::Zones(Lookup::ANY.to_owned()));
        let named = Some(self.public_name(region)?).filter(|region| !region.is_empty());
        let region = named.or_else(|| Some(self.scope.account.as_ref()?.region.clone()));
        Ok(self.look_up(Lookup::Zones(region.ok_or(CallError::Unknown(Unknown::UNFETCHED))?)).into())
    }

    fn import(&mut self, name: &Node) -> CallResult {
        self.note_lookup(Lookup::Export(Lookup::ANY.to_owned()));
        let (span, name) = (name.span, self.public_name(name)?);
        Ok(self.nested_export(&name, span).unwrap_or_else(|| self.look_up(Lookup::Export(name)).into()))
    }

    fn json_string(&mut self, content: &Node) -> CallResult {
        let term = self.argument(content);
        let text = json_text(&self.resolve(term, content.span).into_value());
        within_limit(reveal(&text).map_or(0, |text| text.len()))?;
        Ok(Term::Data(text))
    }

    fn length(&mut self, list: &Node) -> CallResult {
        Ok(Term::Data(Value::Number(self.items(list)?.iter().filter(|item| !item.is_absent()).count().into())))
    }
}

#[derive(Default)]
struct Text {
    pieces: Vec<Piece>,
    size: usize,
}

impl Text {
    fn add(&mut self, term: Term) -> Result<(), CallError> {
        let Some(pieces) = term.into_pieces() else {
            return invalid_value("was given a list or map where it needs text");
        };
        self.size += pieces.iter().map(Piece::size).sum::<usize>();
        self.pieces.extend(pieces);
        within_limit(self.size)
    }
}

fn within_limit(size: usize) -> Result<(), CallError> {
    if size <= MAX_TEXT_LENGTH { Ok(()) } else { invalid_value("makes a text that is over the limit of 1 MiB") }
}

fn derived(mut value: Value, is_secret: bool, origin: &str) -> Term {
    if is_secret {
        value.visit_scalars(&Path::root(), &mut |_, scalar| {
            if let Some(text) = scalar.text() {
                *scalar = Value::Secret(Secret::new(text, redacted_reference(origin)));
            }
        });
    }
    value.into()
}

pub fn json_text(value: &Value) -> Value {
    match value.expose() {
        Ok(json) => derived(json.to_string().into(), value.is_sensitive(), "Fn::ToJsonString").into_value(),
        Err(_) => Value::Unknown(missing(value).unwrap_or(Unknown::UNFETCHED)),
    }
}
