//! Secrets, their fingerprints, and the masking of text that may echo one.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use secrecy::{ExposeSecret, SecretString};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::witness::Witness;
use super::{Json, Value, spellings};
use crate::path::{Path, Patterns};

/// Shorter secrets are not masked: they occur in ordinary words, and the gaps would reveal them.
const MIN_MASKED: usize = 4;
/// The shortest secret that marks a read value as secret. A shorter one, such as a NoEcho user name, can occur by
/// chance in an ARN or a name.
const MIN_ECHO: usize = 8;

/// A scalar that must not be shown or stored. It has no `Display`, and no `Serialize`.
#[derive(Clone)]
pub struct Secret {
    reference: Arc<str>,
    /// Absent in a secret that was read from state.
    plain: Option<Arc<SecretString>>,
    fingerprint: Option<Fingerprint>,
    bare: bool,
}

/// An Argon2id hash of a secret under the stack's salt.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Fingerprint(Arc<str>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Salt(String);

impl Salt {
    pub fn random() -> Self {
        Self(uuid::Uuid::new_v4().simple().to_string())
    }
}

impl Secret {
    /// `reference` says where the value came from, and is itself safe to show and store.
    pub fn new(plain: impl Into<String>, reference: impl Into<Arc<str>>) -> Self {
        let plain = Some(Arc::new(SecretString::from(plain.into())));
        Self { reference: reference.into(), plain, fingerprint: None, bare: false }
    }

    pub(super) fn sealed(reference: String, fingerprint: Option<Fingerprint>, bare: bool) -> Self {
        Self { reference: reference.into(), plain: None, fingerprint, bare }
    }

    /// Marks a secret that the schema wants as a number or boolean, and that is sent without quotes.
    pub fn bare(self, bare: bool) -> Self {
        Self { bare, ..self }
    }

    pub fn is_bare(&self) -> bool {
        self.bare
    }

    pub fn reference(&self) -> &str {
        &self.reference
    }

    pub fn fingerprint(&self) -> Option<&Fingerprint> {
        self.fingerprint.as_ref()
    }

    pub fn expose(&self) -> Option<&str> {
        self.plain.as_ref().map(|plain| plain.expose_secret())
    }

    pub(super) fn expose_json(&self) -> Json {
        let text = self.expose().unwrap_or_default();
        let unquoted = self.bare.then(|| serde_json::from_str::<Json>(text).ok()).flatten();
        unquoted.filter(|json| json.is_number() || json.is_boolean()).unwrap_or_else(|| text.into())
    }
}

/// Secrets are equal when their values are, whatever their references.
impl PartialEq for Secret {
    fn eq(&self, other: &Self) -> bool {
        match (self.expose(), other.expose()) {
            (Some(ours), Some(theirs)) => ours == theirs,
            _ => self.fingerprint.is_some() && self.fingerprint == other.fingerprint,
        }
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Secret({})", self.reference)
    }
}

/// The secrets that one run has met. It fingerprints each once, and masks them in text.
pub struct Vault {
    salt: Salt,
    known: Mutex<HashMap<[u8; 32], Arc<Known>>>,
    /// The slow hash of every text that was asked about, secret or not.
    hashes: Mutex<HashMap<[u8; 32], Fingerprint>>,
    witness: Option<Arc<Witness>>,
}

struct Known {
    /// The secret first, then the ways in which a service may echo it.
    spellings: Vec<SecretString>,
    /// Masked only in messages: rarer spellings, and the fields of a JSON object, some of which are public.
    parts: Vec<SecretString>,
    fingerprint: OnceLock<Fingerprint>,
}

impl Vault {
    pub fn new(salt: Salt) -> Self {
        Self { salt, known: Mutex::default(), hashes: Mutex::default(), witness: None }
    }

    pub fn witnessed_by(self, witness: Option<Arc<Witness>>) -> Self {
        Self { witness, ..self }
    }

    /// Lets a trace show the plain scalars of `model`, but for the `write_only` ones. Its secrets must all be marked.
    pub fn vouch_for(&self, model: &Value, write_only: &Patterns) {
        let Some(mut sightings) = self.witness.as_deref().map(Witness::sightings) else { return };
        for (path, leaf) in model.leaves() {
            let texts = if write_only.covers(&path) { &mut sightings.write_only } else { &mut sightings.plain };
            texts.extend(leaf.text());
        }
    }

    fn entry(&self, plain: &str) -> Arc<Known> {
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = known.entry(Sha256::digest(plain).into()).or_insert_with(|| {
            self.witness.iter().for_each(|witness| witness.saw_secret(plain));
            let mut spellings = Vec::from(spellings::in_values(plain));
            // Services trim what they are given, and a secret from a file or a variable often ends in a newline.
            let trimmed = [plain.trim_end(), plain.trim_start(), plain.trim()].into_iter();
            let trimmed = trimmed.filter(|text| (MIN_MASKED..plain.len()).contains(&text.len()));
            spellings.extend(trimmed.flat_map(spellings::in_values));
            spellings.dedup();
            let fields = serde_json::from_str(plain).map(Value::plain).ok().filter(|value| value.as_map().is_some());
            let parts = fields.iter().flat_map(Value::leaves).filter_map(|(_, leaf)| leaf.as_str());
            // The credential in `Bearer …` or `--password=…`.
            let parts = parts.chain(plain.trim().split_once([' ', '=']).map(|(_, rest)| rest));
            let parts = parts.map(String::from).chain(spellings::in_messages(plain.trim()));
            Arc::new(Known {
                parts: parts.filter(|part| part.len() >= MIN_ECHO).map(SecretString::from).collect(),
                spellings: spellings.into_iter().map(SecretString::from).collect(),
                fingerprint: OnceLock::new(),
            })
        });
        Arc::clone(entry)
    }

    fn all(&self) -> Vec<Arc<Known>> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner).values().cloned().collect()
    }

    /// Remembers the secrets in `value`, so that they are masked from now on.
    pub fn learn(&self, value: &Value) {
        value.any(&|leaf| {
            if let Value::Secret(secret) = leaf {
                secret.expose().map(|plain| self.entry(plain));
            }
            false
        });
    }

    fn hash(&self, plain: &str) -> Fingerprint {
        let (key, hashes) =
            (Sha256::digest(plain).into(), || self.hashes.lock().unwrap_or_else(PoisonError::into_inner));
        let cached = hashes().get(&key).cloned();
        // The lock is not held meanwhile, so that `warm` hashes side by side.
        let fingerprint = cached.unwrap_or_else(|| self.slow_hash(plain));
        hashes().entry(key).or_insert(fingerprint).clone()
    }

    fn slow_hash(&self, plain: &str) -> Fingerprint {
        let mut hash = [0; 32];
        let salt = Sha256::digest(&self.salt.0);
        // The lengths are fixed and valid, so only an input of over 4 GiB can fail; that matches nothing.
        let hashed = argon2::Argon2::default().hash_password_into(plain.as_bytes(), &salt, &mut hash);
        Fingerprint(hashed.map_or_else(|_| Salt::random().0, |()| hex::encode(hash)).into())
    }

    pub fn fingerprint(&self, plain: &str) -> Fingerprint {
        self.entry(plain).fingerprint.get_or_init(|| self.hash(plain)).clone()
    }

    /// Whether a stored secret is the fingerprint of `text`. Asking does not register `text` as a secret.
    pub fn stands_for(&self, secret: &Secret, text: &str) -> bool {
        secret.fingerprint.as_ref().is_some_and(|fingerprint| *fingerprint == self.hash(text))
    }

    /// Whether a stored value and a present one are the same, though only one of them may hold a scalar as a secret.
    /// Unknown values are alike once stored.
    pub fn is_same(&self, one: &Value, other: &Value) -> bool {
        match (one, other) {
            (Value::Map(one), Value::Map(other)) => {
                one.len() == other.len()
                    && one.iter().all(|(key, one)| other.get(key).is_some_and(|other| self.is_same(one, other)))
            }
            (Value::List(one), Value::List(other)) => {
                one.len() == other.len() && one.iter().zip(other).all(|(one, other)| self.is_same(one, other))
            }
            (Value::Unknown(_), Value::Unknown(_)) => true,
            (Value::Secret(one), Value::Secret(other)) => one.fingerprint == other.fingerprint,
            (Value::Secret(secret), plain) | (plain, Value::Secret(secret)) => plain.text().is_some_and(|text| {
                secret.expose().map_or_else(|| self.stands_for(secret, &text), |exposed| exposed == text)
            }),
            _ => one == other,
        }
    }

    /// Fingerprints every known secret in parallel, so that later calls hit the cache.
    pub fn warm(&self) {
        let mut cold = self.all();
        cold.retain(|known| known.fingerprint.get().is_none());
        if cold.len() < 2 {
            return;
        }
        let cores = std::thread::available_parallelism().map_or(1, usize::from).min(8);
        std::thread::scope(|scope| {
            for share in cold.chunks(cold.len().div_ceil(cores)) {
                scope.spawn(|| {
                    share.iter().for_each(|known| drop(self.fingerprint(known.spellings[0].expose_secret())))
                });
            }
        });
    }

    /// Gives each secret in `value` its fingerprint. Only a stamped secret can equal one from state.
    pub fn stamp(&self, value: &mut Value) {
        if !value.is_sensitive() {
            return;
        }
        value.visit_scalars(&Path::root(), &mut |_, leaf| {
            if let Value::Secret(secret) = leaf
                && let Some(plain) = secret.expose()
            {
                secret.fingerprint = Some(self.fingerprint(plain));
            }
        });
    }

    /// Whether every secret in a stored value is one that this run has met, and so masks.
    pub fn masks_all_of(&self, stored: &Value) -> bool {
        let known = self.all();
        let is_known = |secret: &Secret| {
            let mut fingerprints = known.iter().map(|known| self.fingerprint(known.spellings[0].expose_secret()));
            fingerprints.any(|fingerprint| secret.fingerprint.as_ref() == Some(&fingerprint))
        };
        !stored.any(&|leaf| matches!(leaf, Value::Secret(secret) if !is_known(secret)))
    }

    /// Whether `text` holds a known secret that is too long to be there by chance.
    pub fn is_echoed_in(&self, text: &str) -> bool {
        let known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let mut spellings = known.values().flat_map(|known| &known.spellings).map(ExposeSecret::expose_secret);
        text.len() >= MIN_ECHO && spellings.any(|spelling| spelling.len() >= MIN_ECHO && text.contains(spelling))
    }

    /// `text` with every known secret replaced.
    pub fn mask(&self, text: &str) -> String {
        let known = self.all();
        let long_enough = known.iter().filter(|known| known.spellings[0].expose_secret().len() >= MIN_MASKED);
        let mut found: Vec<&str> = long_enough
            .flat_map(|known| known.spellings.iter().chain(&known.parts))
            .map(ExposeSecret::expose_secret)
            .collect();
        found.retain(|spelling| text.contains(spelling));
        // A secret may hold a shorter one; masking that first would leave the rest of the longer in view.
        found.sort_by_key(|spelling| std::cmp::Reverse(spelling.len()));
        found.iter().fold(text.to_owned(), |text, spelling| text.replace(spelling, "(secret)"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn echoes_are_masked_in_each_spelling() {
        let vault = Vault::new(Salt::random());
        vault.learn(&Value::Secret(Secret::new("pa\"ss word", "a")));
        vault.learn(&Value::Secret(Secret::new("pa\"ss", "b")));
        let echo = r#"pa"ss word, pa\"ss word, cGEic3Mgd29yZA==, pa%22ss+word"#;
        assert_eq!(vault.mask(echo), "(secret), (secret), (secret), (secret)");
    }

    #[test]
    fn a_message_is_masked_in_the_spellings_of_other_languages_too() {
        let vault = Vault::new(Salt::random());
        vault.learn(&Value::Secret(Secret::new("ca nary&Pw<é>", "a")));
        let escaped = [
            "ca%20nary%26Pw%3C%C3%A9%3E",
            r"ca nary\u0026Pw\u003cé\u003e",
            r"ca nary&Pw<\u00e9>",
            "ca nary&amp;Pw&lt;é&gt;",
        ];
        escaped.iter().for_each(|echo| assert_eq!(vault.mask(echo), "(secret)"));
        for user in ["u:", "me:", "you:"] {
            use base64::prelude::{BASE64_STANDARD, Engine};
            let masked = vault.mask(&BASE64_STANDARD.encode(format!("{user}ca nary&Pw<é>!")));
            assert!(masked.contains("(secret)") && masked.len() <= "(secret)".len() + 12, "{masked}");
        }
    }

    #[test]
    fn a_secret_is_masked_when_the_service_has_trimmed_it() {
        let vault = Vault::new(Salt::random());
        for plain in [" padded-canary\n", "Bearer header-canary", "  a \n"] {
            vault.learn(&Value::Secret(Secret::new(plain, "a")));
        }
        assert_eq!(vault.mask("a bad 'padded-canary', header-canary"), "a bad '(secret)', (secret)");
        assert!(vault.is_echoed_in("padded-canary"));
    }

    #[test]
    fn a_field_of_a_json_secret_is_masked_in_a_message_and_taints_no_read() {
        let vault = Vault::new(Salt::random());
        vault.learn(&Value::Secret(Secret::new(r#"{"user": "bob", "password": "inner-canary"}"#, "a")));
        assert_eq!(vault.mask("bob has inner-canary"), "bob has (secret)");
        assert!(!vault.is_echoed_in("inner-canary"));
    }

    #[test]
    fn a_text_is_hashed_once_however_it_is_asked_about() {
        let vault = Vault::new(Salt::random());
        let stored = Secret::sealed(String::new(), Some(vault.slow_hash("echoed-canary")), false);
        assert!(vault.stands_for(&stored, "echoed-canary") && !vault.is_echoed_in("echoed-canary"));
        let [first, second] = [vault.hash("echoed-canary"), vault.fingerprint("echoed-canary")];
        assert!(Arc::ptr_eq(&first.0, &second.0));
    }

    #[test]
    fn fingerprints_depend_on_the_salt() {
        let salt = Salt::random();
        let print = |salt: &Salt| Vault::new(salt.clone()).fingerprint("hunter2");
        assert_eq!(print(&salt), print(&salt));
        assert_ne!(print(&salt), print(&Salt::random()));
    }
}
