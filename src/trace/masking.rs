//! Which values a trace shows.
//!
//! A value is shown if the protocol owns its field, or if the run handled the same text in the clear. So a secret
//! that the run never recognised, as in a read that it did not get to, is withheld like any other stranger.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;

use super::body::{self, MODELS};
use crate::value::{Json, Salt, Secret, Sightings, Value, Vault};

const SECRET: &str = "(secret)";
const WITHHELD: &str = "(withheld)";
/// A word that shares this many bytes with a secret counts as an echo, however the rest was escaped or cut.
const FRAGMENT: usize = 8;

/// The fields that hold no property's value, by the field that they are in. The first row is for the top of a body.
const PROTOCOL: [(&str, &str); 11] = [
    (
        "",
        "Action Version TypeName Identifier ClientToken RequestToken RoleArn MaxResults __type Code Message message \
         RequestId CurrentState StateReason PolicySourceArn",
    ),
    ("ProgressEvent", PROGRESS),
    ("ResourceRequestStatusSummaries", PROGRESS),
    ("ResourceDescription", "Identifier"),
    ("ResourceDescriptions", "Identifier"),
    ("Error", "Type Code Message"),
    ("Messages", "Message"),
    ("ResponseMetadata", "RequestId"),
    ("GetCallerIdentityResult", "Account Arn"),
    ("member", "EvalActionName EvalDecision"),
    ("DBInstance", "DBInstanceStatus"),
];
const PROGRESS: &str =
    "TypeName Identifier RequestToken Operation OperationStatus EventTime StatusMessage ErrorCode RetryAfter";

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
}

pub struct Masking {
    sightings: Sightings,
    write_only: HashSet<String>,
    vault: Vault,
    fragments: HashSet<[u8; FRAGMENT]>,
    /// Most texts recur, and each is compared with every secret.
    masked: RefCell<HashMap<String, String>>,
}

impl Masking {
    pub fn new(sightings: Sightings, write_only: HashSet<String>) -> Self {
        let vault = Vault::new(Salt::random());
        for text in sightings.secrets.iter().chain(write_only.iter().filter(|text| text.len() >= FRAGMENT)) {
            vault.learn(&Value::Secret(Secret::new(text.as_str(), "")));
        }
        let windows = sightings.secrets.iter().flat_map(|secret| secret.as_bytes().windows(FRAGMENT));
        let fragments = windows.filter_map(|window| window.try_into().ok()).collect();
        Self { sightings, write_only, vault, fragments, masked: RefCell::default() }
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
        for (at, window) in text.as_bytes().windows(FRAGMENT).enumerate() {
            if self.fragments.contains(window) {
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

    pub fn body(&self, bytes: &[u8], is_kept: bool) -> Json {
        match body::parse(bytes) {
            Some(tree) if is_kept => self.field(&tree, "", Place::Envelope("")),
            None if is_kept && bytes.is_empty() => Json::Null,
            _ => WITHHELD.into(),
        }
    }

    /// The content of the field `name`, which is in `place`.
    fn field(&self, content: &Json, name: &str, place: Place<'_>) -> Json {
        let is_listed = |parent: &str| {
            PROTOCOL.iter().any(|(above, names)| *above == parent && names.split(' ').any(|listed| listed == name))
        };
        let (is_protocol, below) = match place {
            Place::Envelope(parent) => (is_listed(parent), Place::Envelope(name)),
            Place::Patch if name == "PatchDocument" => (false, Place::Patch),
            Place::Patch => (["op", "path", "from"].contains(&name), Place::Model),
            Place::Model => (false, Place::Model),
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
                let masked = |(key, child): (&String, &Json)| {
                    // An empty name stands for the top of the body, and no key may pass for that.
                    let place = if key.is_empty() { Place::Model } else { below };
                    (self.without_secrets(key), self.field(child, key, place))
                };
                fields.iter().map(masked).collect()
            }
            Json::String(text) if is_protocol => self.prose(text).into(),
            Json::String(text) => self.hidden(text).map_or_else(|| self.without_secrets(text), String::from).into(),
            Json::Number(number) if !is_protocol => {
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
            (self.write_only.contains(text) || !self.sightings.plain.contains(text)).then_some(WITHHELD)
        }
    }
}
