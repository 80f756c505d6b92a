//! The account's storage: typed tables of rows under sorted keys, optionally backed by a log.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::marker::PhantomData;
use std::ops::Bound;
use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::caller::Caller;
use super::log::{Change, Log};
use crate::schema::quirks;

const SEPARATOR: char = '\0';

pub struct Table<Row> {
    name: &'static str,
    is_shared: bool,
    row: PhantomData<Row>,
}

impl<Row> Table<Row> {
    /// Each account and region has its own. Rows that are keyed by a global type are the whole account's.
    pub const fn named(name: &'static str) -> Self {
        Self { name, is_shared: false, row: PhantomData }
    }

    /// Every account and region sees the same rows.
    pub const fn shared(name: &'static str) -> Self {
        Self { name, is_shared: true, row: PhantomData }
    }
}

/// Rows are kept as JSON text, which takes a tenth of the memory of a tree.
#[derive(Default)]
pub struct Store {
    rows: BTreeMap<String, String>,
    log: Option<Log>,
    unwritten: Vec<Change>,
    /// Whose rows this transaction sees. What is absent is the first account and its first region, whose keys are bare.
    pub scope: Caller,
}

fn parse<Row: DeserializeOwned>(text: &str) -> Option<Row> {
    // A row wraps a model, whose depth was limited on its way in.
    let mut reader = serde_json::Deserializer::from_str(text);
    reader.disable_recursion_limit();
    Row::deserialize(&mut reader).ok()
}

impl Store {
    pub fn open(folder: Option<PathBuf>) -> io::Result<Self> {
        Ok(Self { log: folder.map(Log::open).transpose()?, ..Self::default() })
    }

    fn key<Row>(&self, table: &Table<Row>, parts: &[&str]) -> String {
        let is_global = || parts.first().is_some_and(|first| quirks::general().global_types.is_match(first));
        let owner = match (&self.scope.account, &self.scope.region) {
            _ if table.is_shared => String::new(),
            (account, Some(region)) if !is_global() => format!("{}/{region}/", account.as_deref().unwrap_or_default()),
            (Some(account), _) => format!("{account}/"),
            (None, _) => String::new(),
        };
        parts.iter().fold(owner + table.name, |key, part| format!("{key}{SEPARATOR}{part}"))
    }

    /// Starts a transaction. The returned file is its lock, which the caller must keep until after `commit`.
    pub fn begin(&mut self) -> io::Result<Option<File>> {
        let Some(log) = &mut self.log else { return Ok(None) };
        let lock = log.lock()?;
        let tail = log.catch_up()?;
        if tail.from_scratch {
            self.rows.clear();
        }
        tail.changes.into_iter().for_each(|change| self.apply(change));
        Ok(Some(lock))
    }

    pub fn commit(&mut self) -> io::Result<()> {
        let Some(log) = &mut self.log else { return Ok(()) };
        let changes = std::mem::take(&mut self.unwritten);
        if changes.is_empty() { Ok(()) } else { log.append(&changes) }
    }

    /// Shrinks the log to the present rows. Only inside a transaction.
    pub fn compact(&mut self) -> io::Result<()> {
        let Some(log) = &mut self.log else { return Ok(()) };
        log.rewrite(self.rows.iter().map(|(key, row)| (key.clone(), Some(row.clone()))))?;
        self.unwritten.clear();
        Ok(())
    }

    fn apply(&mut self, (key, row): Change) {
        match row {
            Some(row) => self.rows.insert(key, row),
            None => self.rows.remove(&key),
        };
    }

    fn change(&mut self, key: String, row: Option<String>) {
        if self.rows.get(&key) == row.as_ref() {
            return;
        }
        if self.log.is_some() {
            self.unwritten.push((key.clone(), row.clone()));
        }
        self.apply((key, row));
    }

    pub fn get<Row: DeserializeOwned>(&self, table: &Table<Row>, key: &[&str]) -> Option<Row> {
        parse(self.rows.get(&self.key(table, key))?)
    }

    pub fn put<Row: Serialize>(&mut self, table: &Table<Row>, key: &[&str], row: &Row) {
        self.change(self.key(table, key), serde_json::to_string(row).ok());
    }

    pub fn remove<Row>(&mut self, table: &Table<Row>, key: &[&str]) {
        self.change(self.key(table, key), None);
    }

    /// The rows whose keys start with the parts `under`, in key order, skipping those whose next part is before `from`.
    pub fn scan<'a, Row: DeserializeOwned>(
        &'a self,
        table: &Table<Row>,
        under: &[&str],
        from: &str,
    ) -> impl Iterator<Item = Row> + use<'a, Row> {
        let prefix = format!("{}{SEPARATOR}", self.key(table, under));
        let rows = self.rows.range((Bound::Included(format!("{prefix}{from}")), Bound::Unbounded));
        rows.take_while(move |(key, _)| key.starts_with(&prefix)).filter_map(|(_, row)| parse(row))
    }

    pub fn retain<Row: DeserializeOwned>(&mut self, table: &Table<Row>, keep: impl Fn(&Row) -> bool) {
        let prefix = self.key(table, &[""]);
        let rows = self.rows.range(prefix.clone()..).take_while(|(key, _)| key.starts_with(&prefix));
        let doomed = rows.filter(|(_, row)| !parse(row).is_some_and(|row| keep(&row)));
        for key in doomed.map(|(key, _)| key.clone()).collect::<Vec<_>>() {
            self.change(key, None);
        }
    }

    pub fn clear(&mut self) {
        for key in self.rows.keys().cloned().collect::<Vec<_>>() {
            self.change(key, None);
        }
    }
}
