//! Where schemas come from: the embedded bundle, and a cache of fetched ones that outranks it.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use super::{Schema, bundle, custom, keyed, own};
use crate::value::Value;

/// Loads each schema on first use.
#[derive(Default)]
pub struct Registry {
    cache: Option<PathBuf>,
    loaded: Mutex<HashMap<String, Option<Arc<Schema>>>>,
}

impl Registry {
    /// A registry of the bundled schemas, with no cache.
    pub fn bundled() -> Self {
        Self::default()
    }

    pub fn with_cache(folder: PathBuf) -> Self {
        Self { cache: Some(folder), ..Self::default() }
    }

    pub fn get(&self, type_name: &str) -> Option<Arc<Schema>> {
        let mut loaded = self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(schema) = loaded.get(type_name) {
            return schema.clone();
        }
        let parse = |text: String| Schema::parse(type_name, &text);
        let cached = || self.cache_file(type_name).and_then(|file| std::fs::read_to_string(file).ok());
        // A handler of cloudrec's own works by its own schema, whatever AWS has published since.
        let schema = own::text(type_name)
            .or_else(|| custom::is_custom(type_name).then(|| custom::document(type_name).to_string()))
            .or_else(cached)
            .and_then(parse)
            .or_else(|| bundle::text(type_name).and_then(parse))
            .map(Arc::new);
        loaded.insert(type_name.to_owned(), schema.clone());
        schema
    }

    /// Loads what all types share, which is otherwise done on first use. Any small type will do for that.
    pub fn preload() {
        let _ = (keyed::is_secret_key(""), keyed::is_secret_name(""), keyed::is_pair_value(""));
        if let Some(schema) = Self::bundled().get("AWS::Logs::LogStream") {
            let _ = (schema.reference(), schema.violations(&Value::empty_map()));
        }
    }

    /// Every type that can be managed, sorted.
    pub fn names(&self) -> Vec<String> {
        let mut names: BTreeSet<_> = bundle::type_names().collect();
        let files = self.cache.iter().filter_map(|folder| std::fs::read_dir(folder).ok()).flatten().flatten();
        names.extend(
            files.filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".json")?.replace('-', "::"))),
        );
        names.into_iter().filter(|name| name.contains("::")).collect()
    }

    /// Whether the type exists, but lacks a handler that Cloud Control needs.
    pub fn is_unmanageable(&self, type_name: &str) -> bool {
        bundle::text("unmanageable").is_some_and(|names| names.lines().any(|name| name == type_name))
    }

    /// Keeps a fetched schema for later runs, and returns its file.
    pub fn store(&self, schema: &Schema) -> io::Result<PathBuf> {
        let (Some(folder), Some(file)) = (&self.cache, self.cache_file(&schema.type_name)) else {
            return Err(io::Error::other("there is no cache folder; set CLOUDREC_CACHE"));
        };
        std::fs::create_dir_all(folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(schema.document.to_string().as_bytes())?;
        draft.persist(&file)?;
        Ok(file)
    }

    /// The cache file of a type. The name comes from a spec, so one that could escape the folder gives `None`.
    fn cache_file(&self, type_name: &str) -> Option<PathBuf> {
        if !type_name.chars().all(|c| c.is_ascii_alphanumeric() || c == ':') {
            return None;
        }
        Some(self.cache.as_ref()?.join(format!("{}.json", type_name.replace("::", "-"))))
    }
}
