//! A run's parameters: the value of each, where it came from, and what state would remember of it.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use serde::{Deserialize, Serialize};

use crate::record::Header;
use crate::schema::Registry;
use crate::spec::{self, Problem, Spec, Stack};
use crate::value::Vault;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    CommandLine,
    File,
    Remembered,
    Default,
    /// A saved plan that does not record where its values came from.
    SavedPlan,
    /// The record of the run that a rollback goes back to.
    Rollback,
}

/// The change that a confirmed apply makes to a remembered parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    /// Of a NoEcho parameter, only that it was supplied.
    Remember,
    Forget,
}

/// The parameters that the user gave. No name is both set and reset.
#[derive(Clone, Default)]
pub struct Supplied {
    pub values: BTreeMap<String, (String, Origin)>,
    pub reset: BTreeSet<String>,
    /// An earlier round of this run knew the names to reset, and may have made state forget them.
    pub is_repeated: bool,
}

/// The parameters that a saved plan was given. Their values are in its header.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SavedParameters {
    origins: BTreeMap<String, Origin>,
    reset: BTreeSet<String>,
}

/// A parameter as a plan shows it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Parameter {
    pub name: String,
    /// The value as shown. Absent if it is sensitive, or unknown in this run.
    pub value: Option<String>,
    pub sensitive: bool,
    pub origin: Option<Origin>,
    pub change: Option<Change>,
}

#[derive(Default)]
pub struct Parameters {
    /// The parameters that do not take their default.
    values: BTreeMap<String, (String, Origin)>,
    changes: BTreeMap<String, Change>,
    no_echo: BTreeSet<String>,
    secret: HashSet<String>,
}

fn texts(values: &BTreeMap<String, (String, Origin)>) -> BTreeMap<String, String> {
    values.iter().map(|(name, (text, _))| (name.clone(), text.clone())).collect()
}

fn knows(header: &Header, name: &str) -> bool {
    header.parameters.contains_key(name) || header.no_echo.contains(name)
}

impl Supplied {
    pub fn texts(&self) -> BTreeMap<String, String> {
        texts(&self.values)
    }

    pub fn saved(&self) -> SavedParameters {
        let origins = self.values.iter().map(|(name, (_, origin))| (name.clone(), *origin)).collect();
        SavedParameters { origins, reset: self.reset.clone() }
    }

    /// Adds what a saved plan was given. `None` if this run was given something else.
    pub fn with_saved(mut self, spec: &Spec, header: &Header, saved: Option<&SavedParameters>) -> Option<Self> {
        self.reset.extend(saved.iter().flat_map(|saved| saved.reset.clone()));
        let contradicts = |(name, (text, _)): (&String, &(String, Origin))| {
            let is_kept = spec.declares_parameter(name) && !spec.is_no_echo(name) && !header.no_echo.contains(name);
            self.reset.contains(name) || (is_kept && header.parameters.get(name) != Some(text))
        };
        if self.values.iter().any(contradicts) || self.reset.iter().any(|name| knows(header, name)) {
            return None;
        }
        for (name, text) in &header.parameters {
            if let Some(origin) = saved.map_or(Some(Origin::SavedPlan), |saved| saved.origins.get(name).copied()) {
                self.values.insert(name.clone(), (text.clone(), origin));
            }
        }
        Some(self)
    }

    /// State cannot supply a NoEcho value that was given before, and its default must not silently replace it.
    pub fn expect_no_echo(&self, spec: &Spec, header: &Header) -> Result<(), Problem> {
        let is_lost = |name: &&str| {
            let was_hidden = header.no_echo.contains(*name) || (spec.is_no_echo(name) && knows(header, name));
            was_hidden && !self.values.contains_key(*name) && !self.reset.contains(*name)
        };
        let Some(name) = spec.parameter_names().find(is_lost) else { return Ok(()) };
        let message = format!("parameter {name} has no value: it was given before, and state keeps no NoEcho value");
        let help = format!("pass `--parameter {name}=VALUE`, or go back to its Default: `--reset-parameter {name}`");
        Err(Problem::error(message).with_help(help))
    }

    fn expect_known_resets(&self, spec: Option<&Spec>, header: &Header) -> Result<(), Problem> {
        let stored = header.parameters.keys().chain(&header.no_echo).map(String::as_str);
        let known: BTreeSet<_> = spec.into_iter().flat_map(Spec::parameter_names).chain(stored).collect();
        match self.reset.iter().find(|name| !known.contains(name.as_str())) {
            Some(name) if !self.is_repeated => {
                let message = format!("there is no parameter `{name}` to reset, in the spec or in state");
                Err(Problem::error(message).with_help(spec::suggestion(name, known)))
            }
            _ => Ok(()),
        }
    }
}

impl Parameters {
    /// A remembered parameter that the spec does not declare is neither used nor changed, unless it is reset.
    pub fn resolve(
        spec: Option<&Spec>,
        registry: &Registry,
        supplied: &Supplied,
        header: &Header,
    ) -> Result<Self, Problem> {
        supplied.expect_known_resets(spec, header)?;
        let Some(spec) = spec else { return Ok(Self::default()) };
        let mut no_echo: BTreeSet<_> =
            spec.parameter_names().filter(|name| spec.is_no_echo(name)).map(String::from).collect();
        let mut values = supplied.values.clone();
        for (name, text) in &header.parameters {
            if spec.declares_parameter(name) && !supplied.reset.contains(name) {
                values.entry(name.clone()).or_insert_with(|| (text.clone(), Origin::Remembered));
            }
        }
        // A password that state already has stays there, since the runs that rely on that do not pass it.
        let passwords = spec::password_parameters(spec, registry, &texts(&values));
        let is_new = |name: &&str| values.get(*name).map(|(text, _)| text) != header.parameters.get(*name);
        no_echo.extend(passwords.into_iter().filter(is_new).map(String::from));
        let mut changes = BTreeMap::new();
        for (name, (text, _)) in &supplied.values {
            let is_note = no_echo.contains(name);
            let wanted = (if is_note { None } else { Some(text) }, is_note);
            if wanted != (header.parameters.get(name), header.no_echo.contains(name)) {
                changes.insert(name.clone(), Change::Remember);
            }
        }
        let forgotten = supplied.reset.iter().filter(|name| knows(header, name));
        changes.extend(forgotten.map(|name| (name.clone(), Change::Forget)));
        Ok(Self { values, changes, no_echo, secret: spec::secret_parameters(spec, registry) })
    }

    /// Takes in what binding found: which parameters the nested stacks use as secrets. As with a password, a value
    /// that state already has stays there.
    pub fn conceal_nested(&mut self, stack: &Stack, header: &Header) {
        for (name, is_no_echo) in stack.parameters_feeding_secrets() {
            self.secret.insert(name.to_owned());
            let text = self.values.get(name).map(|(text, _)| text);
            if is_no_echo && text != header.parameters.get(name) && text.is_some_and(|it| spec::is_password(it)) {
                self.no_echo.insert(name.to_owned());
                if header.no_echo.contains(name) {
                    self.changes.remove(name);
                }
            }
        }
    }

    pub fn texts(&self) -> BTreeMap<String, String> {
        texts(&self.values)
    }

    /// The fewest remembered values without which the spec binds. `None` if it does not bind without them all.
    pub fn misfits(&self, binds_without: impl Fn(&BTreeSet<String>) -> bool) -> Option<BTreeSet<String>> {
        let remembered = self.values.iter().filter(|(_, (_, origin))| *origin == Origin::Remembered);
        let mut misfits: BTreeSet<_> = remembered.map(|(name, _)| name.clone()).collect();
        if misfits.is_empty() || !binds_without(&misfits) {
            return None;
        }
        for name in misfits.clone() {
            misfits.remove(&name);
            if !binds_without(&misfits) {
                misfits.insert(name);
            }
        }
        Some(misfits)
    }

    /// A value that has become NoEcho leaves state at any write, and only the note that it was supplied stays.
    pub fn drop_no_echo_values(&self, header: &mut Header) {
        for name in &self.no_echo {
            if header.parameters.remove(name).is_some() {
                header.no_echo.insert(name.clone());
            }
        }
    }

    /// In a project the files are the whole truth, so no value is remembered, and none is work.
    pub fn remember_nothing(&mut self) {
        self.changes.clear();
    }

    /// Stores this run's values in the header. Only a confirmed apply may do that.
    pub fn remember(&self, header: &mut Header) {
        self.changes.keys().for_each(|name| self.record(name, header));
    }

    /// Stores only the values that state lacks: an adoption must not change what the stack was applied with.
    pub fn remember_new(&self, header: &mut Header) {
        for name in self.changes.keys() {
            if !knows(header, name) {
                self.record(name, header);
            }
        }
    }

    fn record(&self, name: &String, header: &mut Header) {
        header.parameters.remove(name);
        header.no_echo.remove(name);
        match self.values.get(name) {
            Some(_) if self.no_echo.contains(name) => drop(header.no_echo.insert(name.clone())),
            Some((text, _)) => drop(header.parameters.insert(name.clone(), text.clone())),
            None => {}
        }
    }

    /// The spec's parameters in its order, then those that only state has and is to forget.
    pub fn shown(&self, stack: &Stack, vault: &Vault, records: bool) -> Vec<Parameter> {
        let mut changes = if records { self.changes.clone() } else { BTreeMap::new() };
        let mut shown = Vec::new();
        for (name, text) in stack.parameters() {
            let sensitive = self.secret.contains(name) || text.is_some_and(|text| vault.is_echoed_in(text));
            shown.push(Parameter {
                name: name.to_owned(),
                value: if sensitive { None } else { text.map(String::from) },
                sensitive,
                origin: self.values.get(name).map(|(_, origin)| *origin).or(text.and(Some(Origin::Default))),
                change: changes.remove(name),
            });
        }
        let undeclared =
            |(name, change)| Parameter { name, value: None, sensitive: false, origin: None, change: Some(change) };
        shown.extend(changes.into_iter().map(undeclared));
        shown
    }
}
