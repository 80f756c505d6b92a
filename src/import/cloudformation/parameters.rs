//! Gives the root its parameters' values, and moves each secret out of the templates into a NoEcho parameter.
//!
//! The secret of a nested template becomes a parameter of each template above it too, since only the root's are given.

use std::collections::{BTreeMap, HashSet};

use indexmap::IndexMap;

use super::expression::{SUB, call, is_sub_text, map_segments, reference_to};
use super::secrets::{Literals, mapped_value, mapping_key};
use super::tree::Member;
use crate::adopt::{pascal_case, single};
use crate::path::Path;
use crate::runtime::RunError;
use crate::schema::Registry;
use crate::spec::{Change, Changes, Template, is_password};
use crate::value::{Map, Value};

const HIDDEN: &str = "(hidden)";
/// A shorter secret could be part of any other text by chance.
const MIN_DISTINCTIVE: usize = 8;

#[derive(Default)]
pub struct Secrets {
    /// The root's new parameters, with their values.
    pub added: IndexMap<String, String>,
    /// The root's own parameters that are secrets, and have been given `NoEcho`.
    pub concealed: Vec<String>,
    /// Every secret that was met.
    pub known: Vec<String>,
}

/// Only the user knows a NoEcho value, and whether it is the default.
pub fn expect_no_echo_values(root: &Member, given: &BTreeMap<String, String>) -> Result<(), RunError> {
    let names = root.template.section("Parameters").map(|(name, _)| name.as_str());
    let missing: Vec<_> = names.filter(|name| root.is_no_echo(name) && !given.contains_key(*name)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let flags: String = missing.iter().map(|name| format!(" --parameter {name}=VALUE")).collect();
    Err(RunError::new(
        format!("CloudFormation does not give the NoEcho parameters of {}: {}", root.stack.name, missing.join(", ")),
        format!("Pass what the stack was deployed with, here or in a --parameters-file:{flags}"),
    ))
}

/// The changes to one template.
struct Rewrite<'a> {
    member: &'a Member,
    changes: Changes,
    /// The new parameters, with their values.
    added: IndexMap<String, String>,
}

impl Rewrite<'_> {
    /// The parameter that stands for `secret`.
    fn parameter(&mut self, secret: &str, label: &str) -> String {
        if let Some((name, _)) = self.added.iter().find(|(_, value)| *value == secret) {
            return name.clone();
        }
        let word = |word: &str| {
            pascal_case(&if word.contains(char::is_lowercase) { word.to_owned() } else { word.to_lowercase() })
        };
        let stem: String = label.split(' ').map(word).collect();
        let stem: String = stem.chars().filter(char::is_ascii_alphanumeric).take(200).collect();
        let is_taken = |name: &str| {
            self.member.declaration(name).or(self.member.entry(name)).is_some() || self.added.contains_key(name)
        };
        let mut names = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}{number}")));
        let name = names.find(|name| !is_taken(name)).unwrap_or_default();
        let declaration =
            Map::from_iter([("Type".to_owned(), "String".into()), ("NoEcho".to_owned(), Value::Bool(true))]);
        self.changes.push((Path::of(["Parameters", &name]), Change::Set(Value::Map(declaration))));
        self.added.insert(name.clone(), secret.to_owned());
        name
    }

    /// Literal `text` as that of an `Fn::Sub`, with a parameter for each secret in it.
    fn substituted(&mut self, text: &str, secrets: &[&(String, String)]) -> String {
        let found = secrets.iter().find_map(|(secret, label)| Some((text.split_once(secret.as_str())?, secret, label)));
        let Some(((before, after), secret, label)) = found else { return text.replace("${", "${!") };
        let name = self.parameter(secret, label);
        format!("{}${{{name}}}{}", self.substituted(before, secrets), self.substituted(after, secrets))
    }

    /// `echoed` are secrets wherever they stand.
    fn scalar(&mut self, at: &Path, text: &str, own: &[(String, String)], echoed: &[(String, String)]) {
        let secrets: Vec<_> =
            own.iter().chain(echoed.iter().filter(|(secret, _)| text.contains(secret.as_str()))).collect();
        let new = match secrets.iter().find(|(secret, _)| secret == text) {
            _ if secrets.is_empty() => return,
            _ if is_sub_text(at) => {
                map_segments(text, |part| self.substituted(&part.replace("${!", "${"), &secrets), |_| None).into()
            }
            Some((secret, label)) => reference_to(&self.parameter(secret, label)),
            None => single(SUB, self.substituted(text, &secrets).into()),
        };
        self.changes.push((at.clone(), Change::Set(new)));
    }

    fn expression(
        &mut self,
        value: &Value,
        at: &Path,
        literals: &Literals,
        echoed: &[(String, String)],
    ) -> Result<(), RunError> {
        match (call(value), value.text()) {
            (Some(("Fn::FindInMap", arguments)), _) => {
                let Some((mapping, key)) = mapping_key(arguments).filter(|it| literals.mapped.contains(it)) else {
                    return Ok(());
                };
                let Some(secret) = mapped_value(self.member, arguments).and_then(Value::text) else {
                    let message = format!(
                        "{} takes a secret from the mapping {mapping} at {at}, by a key that is computed",
                        self.member.file()
                    );
                    return Err(RunError::new(
                        message,
                        "No file may hold it. Make it a NoEcho parameter of the stack first.",
                    ));
                };
                let name = self.parameter(&secret, &format!("{mapping} {key}"));
                self.changes.push((at.clone(), Change::Set(reference_to(&name))));
            }
            (Some(("Ref" | "Fn::GetAtt", _)), _) => {}
            (_, Some(text)) => self.scalar(at, &text, literals.texts.get(at).map_or(&[], Vec::as_slice), echoed),
            _ => {
                for (step, child) in value.children() {
                    self.expression(child, &at.join(step), literals, echoed)?;
                }
            }
        }
        Ok(())
    }

    fn template(&mut self, literals: &Literals, echoed: &[(String, String)]) -> Result<(), RunError> {
        let member = self.member;
        for (section, part) in [("Resources", "Properties"), ("Resources", "Metadata"), ("Outputs", "Value")] {
            for (name, entry) in member.template.section(section) {
                if let Some(value) = entry.child(part) {
                    self.expression(value, &Path::of([section, name, part]), literals, echoed)?;
                }
            }
        }
        for (mapping, key) in &literals.mapped {
            let at = Path::of(["Mappings", mapping]);
            let rows = member.template.value.get(&at).map(Value::children).unwrap_or_default();
            let places =
                rows.into_iter().filter(|(_, row)| row.child(key).is_some()).map(|(row, _)| at.join(row).child(key));
            self.changes.extend(places.map(|at| (at, Change::Set(HIDDEN.into()))));
        }
        for name in &literals.parameters {
            self.changes.push((Path::of(["Parameters", name, "NoEcho"]), Change::Set(Value::Bool(true))));
        }
        let defaults = secret_defaults(member, literals).map(|(name, _)| Path::of(["Parameters", name, "Default"]));
        self.changes.extend(defaults.map(|at| (at, Change::Remove)));
        Ok(())
    }
}

fn is_secret_parameter(member: &Member, literals: &Literals, name: &str) -> bool {
    member.is_no_echo(name) || literals.parameters.contains(name)
}

/// The default of a parameter that names a value in Parameter Store is only that name.
fn secret_defaults<'m>(member: &'m Member, literals: &'m Literals) -> impl Iterator<Item = (&'m str, String)> {
    member.template.section("Parameters").filter_map(move |(name, declaration)| {
        let is_stored = declaration.child("Type")?.as_str()?.starts_with("AWS::SSM::");
        let default = declaration.child("Default")?.text()?;
        (is_secret_parameter(member, literals, name) && !is_stored && is_password(&default))
            .then_some((name.as_str(), default))
    })
}

/// Children come first, as what is secret in a child is secret where its parent passes it.
fn literals_of(members: &[Member], registry: &Registry) -> Vec<Literals> {
    let (mut all, mut passed) = (Vec::new(), vec![Vec::new(); members.len()]);
    for (index, member) in members.iter().enumerate().rev() {
        let literals = Literals::of(member, registry, &passed[index]);
        let names = member.template.section("Parameters").map(|(name, _)| name);
        let secret = names.filter(|name| is_secret_parameter(member, &literals, name));
        if let Some(parent) = member.parent {
            passed[parent].extend(secret.map(|name| (member.address.logical_id().to_owned(), name.clone())));
        }
        all.push(literals);
    }
    all.reverse();
    all
}

/// The values of a template's secrets, each with a name for its parameter.
fn values_of(member: &Member, literals: &Literals) -> Vec<(String, String)> {
    let exposed =
        literals.parameters.iter().filter_map(|name| Some((member.stack.parameters.get(name)?.clone(), name.clone())));
    let defaults = secret_defaults(member, literals).map(|(name, default)| (default, name.to_owned()));
    literals.texts.values().flatten().cloned().chain(exposed).chain(defaults).collect()
}

/// What is left of a secret by now is in a comment, or in a place that can take no parameter.
fn scrubbed(member: &Member, template: Template, echoed: &[(String, String)]) -> Result<Template, RunError> {
    let is_left = |text: &str| echoed.iter().any(|(secret, _)| text.contains(secret.as_str()));
    if !is_left(&template.text) {
        return Ok(template);
    }
    let is_in_use =
        |(at, leaf): &(Path, &Value)| at.last() != Some("Description") && leaf.as_str().is_some_and(is_left);
    if let Some((at, _)) = template.value.leaves().into_iter().find(is_in_use) {
        let message = format!("{} repeats a secret at {at}, where no parameter can stand", member.file());
        return Err(RunError::new(message, "No file may hold it. Take it out of the stack's template first."));
    }
    let text = echoed.iter().fold(template.text, |text, (secret, _)| text.replace(secret, HIDDEN));
    Ok(Template::parse(&member.file(), &text)?)
}

/// `given` holds the values of the root's NoEcho parameters.
pub fn move_secrets(
    members: &mut [Member],
    registry: &Registry,
    given: &BTreeMap<String, String>,
) -> Result<Secrets, RunError> {
    let literals = literals_of(members, registry);
    let mut values: Vec<_> =
        members.iter().zip(&literals).flat_map(|(member, literals)| values_of(member, literals)).collect();
    let hidden = given.iter().filter(|(name, _)| members.first().is_some_and(|root| root.is_no_echo(name)));
    values.extend(hidden.map(|(name, value)| (value.clone(), name.clone())));
    let resources = members.iter().flat_map(|member| member.stack.resources.values());
    let public: HashSet<_> = resources.filter_map(|resource| resource.physical_id.clone()).collect();
    let is_distinctive = |(secret, _): &&(String, String)| {
        secret.len() >= MIN_DISTINCTIVE
            && secret.contains(|c: char| c.is_ascii_digit())
            && secret.contains(char::is_alphabetic)
            && !public.iter().any(|id| id.contains(secret.as_str()))
    };
    let echoed: Vec<_> = values.iter().filter(is_distinctive).cloned().collect();
    let mut secrets =
        Secrets { known: echoed.iter().map(|(secret, _)| secret.clone()).collect(), ..Secrets::default() };

    // For each template, what it must newly pass: the entry, the parameter and its value.
    let mut owed = vec![Vec::<(String, String, String)>::new(); members.len()];
    for (index, literals) in literals.iter().enumerate().rev() {
        let member = &members[index];
        let mut rewrite = Rewrite { member, changes: Vec::new(), added: IndexMap::new() };
        rewrite.template(literals, &echoed)?;
        for (entry, name, secret) in std::mem::take(&mut owed[index]) {
            let own = reference_to(&rewrite.parameter(&secret, &format!("{entry} {name}")));
            rewrite
                .changes
                .push((Path::of(["Resources", &entry, "Properties", "Parameters", &name]), Change::Set(own)));
        }
        let (Rewrite { changes, added, .. }, entry) = (rewrite, member.address.logical_id());
        match member.parent {
            Some(parent) => {
                let passed = members[parent].entry(entry).and_then(|it| it.child("Properties")?.child("Parameters"));
                let in_use = secret_defaults(member, literals)
                    .filter(|(name, _)| passed.is_none_or(|it| it.child(name).is_none()));
                let all = in_use.map(|(name, default)| (name.to_owned(), default)).chain(added);
                owed[parent].extend(all.map(|(name, secret)| (entry.to_owned(), name, secret)));
            }
            None => (secrets.added, secrets.concealed) = (added, literals.parameters.iter().cloned().collect()),
        }
        members[index].template = scrubbed(member, member.template.changed(&changes)?, &echoed)?;
    }
    Ok(secrets)
}
