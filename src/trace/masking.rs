//! Which values a trace shows.
//!
//! A value is shown if the protocol owns its field, or if the run handled the same text in the clear. So a secret
//! that the run never recognised, as in a read that it did not get to, is withheld like any other stranger.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;

use super::body::{self, MODELS};
use super::{Exchange, Kept};
use crate::value::{Json, Salt, Secret, Sightings, Value, Vault};

const SECRET: &str = "(secret)";
const WITHHELD: &str = "(withheld)";
/// A word that shares this many bytes with a secret counts as an echo, however the rest was escaped or cut.
const FRAGMENT: usize = 8;

/// What the protocol puts in a field that holds no property's value.
enum Content {
    /// A word of its own vocabulary, such as a type's name or a status.
    Term,
    /// A text that a service or a user composed.
    Prose,
}

/// What the field `name` in the field `parent` holds, unless that may be a property. The top of a body has no name.
fn protocol(parent: &str, name: &str) -> Option<Content> {
    let is_progress = matches!(parent, "ProgressEvent" | "ResourceRequestStatusSummaries");
    Some(match (parent, name) {
        ("", "Action" | "Version" | "TypeName" | "MaxResults" | "__type" | "Code" | "CurrentState")
        | ("Error", "Type" | "Code")
        | ("ResourceRequestStatusFilter", "Operations" | "OperationStatuses")
        | ("DBInstance", "DBInstanceStatus") => Content::Term,
        (_, "TypeName" | "Operation" | "OperationStatus" | "EventTime" | "ErrorCode" | "RetryAfter") if is_progress => {
            Content::Term
        }
        ("", "Identifier" | "ClientToken" | "RequestToken" | "RoleArn" | "RequestId")
        | ("", "Message" | "message" | "StateReason")
        | ("ResourceDescription" | "ResourceDescriptions", "Identifier")
        | ("Error" | "Messages", "Message")
        | ("ResponseMetadata", "RequestId")
        | ("GetCallerIdentityResult", "Account" | "Arn") => Content::Prose,
        (_, "Identifier" | "RequestToken" | "StatusMessage") if is_progress => Content::Prose,
        _ => return None,
    })
}

/// A signed URL, or one with a login; a signature; and the id of an access key.
static CREDENTIALS: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r"\S*((?i:signature|credential|security-token)(=|%3D)|://[^/\s]*@)\S*|A[KS]IA[A-Z0-9]{12,}").ok()
});

/// The errors whose messages quote the signed request.
static QUOTES_SIGNATURE: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"(?i)canonical ?(string|request)|string-?to-?sign|authorization header").ok());

#[derive(Clone, Copy)]
enum Place<'a> {
    /// Below the field of this name, outside any model.
    Envelope(&'a str),
    /// The steps of a JSON Patch.
    Patch,
    Model,
    /// Anywhere in a body that holds no property.
    Public,
}

pub struct Masking {
    sightings: Sightings,
    /// The tokens of the requests that this run started.
    started: HashSet<String>,
    vault: Vault,
    fragments: HashSet<[u8; FRAGMENT]>,
    /// Most texts recur, and each is compared with every secret.
    masked: RefCell<HashMap<String, String>>,
}

fn fragments(text: &str) -> impl Iterator<Item = [u8; FRAGMENT]> {
    text.as_bytes().array_windows().copied()
}

/// The keys of a secret that is a JSON object are common words.
fn hidden_parts(secret: &str) -> Vec<String> {
    match serde_json::from_str(secret).ok().filter(Json::is_object).map(Value::plain) {
        Some(fields) => fields.leaves().into_iter().filter_map(|(_, leaf)| leaf.text()).collect(),
        None => vec![secret.to_owned()],
    }
}

impl Masking {
    pub fn new(sightings: Sightings, exchanges: &[&Exchange]) -> Self {
        let vault = Vault::new(Salt::random());
        let write_only = sightings.write_only.difference(&sightings.plain).filter(|text| text.len() >= FRAGMENT);
        let mut telling = HashSet::new();
        for text in sightings.secrets.iter().chain(write_only) {
            vault.learn(&Value::Secret(Secret::new(text.as_str(), "")));
            hidden_parts(text).iter().for_each(|part| telling.extend(fragments(part)));
        }
        // What a secret shares with a text that is shown anyway, such as a region's name, tells nothing of it.
        let hosts: HashSet<_> =
            exchanges.iter().filter_map(|it| it.url.as_ref()?.split_inclusive('/').nth(2)).collect();
        for text in sightings.plain.iter().map(String::as_str).chain(hosts) {
            if fragments(text).any(|fragment| telling.contains(&fragment)) && vault.mask(text) == text {
                fragments(text).for_each(|fragment| _ = telling.remove(&fragment));
            }
        }
        let started = exchanges.iter().filter_map(|exchange| body::started_request(exchange)).collect();
        Self { sightings, started, vault, fragments: telling, masked: RefCell::default() }
    }

    /// `text` without the secrets and credentials that it holds whole.
    fn without_secrets(&self, text: &str) -> String {
        let mask = || match &*CREDENTIALS {
            Some(credentials) => self.vault.mask(&credentials.replace_all(text, SECRET)),
            None => WITHHELD.to_owned(),
        };
        self.masked.borrow_mut().entry(text.to_owned()).or_insert_with(mask).clone()
    }

    /// A text that a service composed, and that may echo a secret in any form.
    pub fn prose(&self, text: &str) -> String {
        if self.sightings.secrets.contains(text) && !text.is_empty() {
            return SECRET.to_owned();
        }
        if QUOTES_SIGNATURE.as_ref().is_none_or(|quote| quote.is_match(text)) {
            return WITHHELD.to_owned();
        }
        let text = self.without_secrets(text);
        let mut is_echo = vec![false; text.len()];
        for (at, window) in fragments(&text).enumerate() {
            if self.fragments.contains(&window) {
                is_echo[at..at + FRAGMENT].fill(true);
            }
        }
        let mut end = 0;
        let words = text.split(' ').map(|word| {
            let start = end;
            end += word.len() + 1;
            if is_echo[start..start + word.len()].contains(&true) { SECRET } else { word }
        });
        words.collect::<Vec<_>>().join(" ")
    }

    /// `kept` is `None` for a body that is not kept.
    pub fn body(&self, bytes: &[u8], kept: Option<Kept>) -> Json {
        match (body::parse(bytes), kept) {
            (Some(tree), Some(Kept::PublicBodies)) => self.field(&tree, "", Place::Public),
            (Some(tree), Some(_)) => self.field(&tree, "", Place::Envelope("")),
            (None, Some(_)) if bytes.is_empty() => Json::Null,
            _ => WITHHELD.into(),
        }
    }

    /// The content of the field `name`, which is in `place`.
    fn field(&self, content: &Json, name: &str, place: Place<'_>) -> Json {
        let (protocol, below) = match place {
            Place::Envelope(parent) => (protocol(parent, name), Place::Envelope(name)),
            Place::Patch if name == "PatchDocument" => (None, Place::Patch),
            Place::Patch => (["op", "path", "from"].contains(&name).then_some(Content::Term), Place::Model),
            Place::Model => (None, Place::Model),
            Place::Public => (Some(if name == "Message" { Content::Prose } else { Content::Term }), Place::Public),
        };
        if matches!(place, Place::Envelope(_))
            && MODELS.contains(&name)
            && let Some(model) = body::model(content)
        {
            return self.field(&model, name, if name == "PatchDocument" { Place::Patch } else { Place::Model });
        }
        match content {
            Json::Array(items) => items.iter().map(|item| self.field(item, name, place)).collect(),
            Json::Object(fields) => {
                // Another run's request may have held secrets of which this one knows nothing.
                let is_ours = content["RequestToken"].as_str().is_some_and(|token| self.started.contains(token));
                let masked = |(key, child): (&String, &Json)| {
                    // An empty name stands for the top of the body, and no key may pass for that.
                    let is_suspect = key.is_empty() || (key == "StatusMessage" && !is_ours);
                    let place = if is_suspect { Place::Model } else { below };
                    (self.without_secrets(key), self.field(child, key, place))
                };
                fields.iter().map(masked).collect()
            }
            Json::String(text) => Json::String(match protocol {
                Some(Content::Prose) => self.prose(text),
                Some(Content::Term) => self.without_secrets(text),
                None => self.hidden(text).map_or_else(|| self.without_secrets(text), String::from),
            }),
            Json::Number(number) if protocol.is_none() => {
                self.hidden(&number.to_string()).map_or_else(|| content.clone(), Json::from)
            }
            Json::Bool(flag) if self.sightings.secrets.contains(&flag.to_string()) => SECRET.into(),
            _ => content.clone(),
        }
    }

    /// What stands in the place of a property's value, unless it may be shown.
    fn hidden(&self, text: &str) -> Option<&'static str> {
        if text.is_empty() {
            None
        } else if self.sightings.secrets.contains(text) {
            Some(SECRET)
        } else {
            (!self.sightings.plain.contains(text)).then_some(WITHHELD)
        }
    }
}
