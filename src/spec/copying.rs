//! Making the copy of a bound spec that a run's record keeps, and binding such a copy.

use std::collections::BTreeMap;

use sha2::{Digest, Sha256};

use super::redaction::{Redaction, comments_on_secret, normalised};
use super::replay::{Replay, SpecCopy, mentions_key};
use super::scope::ROOT;
use super::text::holds_only_references;
use super::{Facts, Resource, Stack};
use crate::schema::Registry;
use crate::value::{Account, S3Object};

/// Whether a text only says where a secret is, or that there is none.
fn is_pointer(text: &str) -> bool {
    text.is_empty() || text.starts_with("arn:") || holds_only_references(text)
}

impl SpecCopy {
    /// The copy as it is compared with another: comments and layout make no difference.
    pub fn normalised(&self) -> Self {
        let mut copy = self.clone();
        for text in copy.files.values_mut().chain([&mut copy.text]) {
            *text = normalised(text).unwrap_or_else(|| std::mem::take(text));
        }
        copy
    }

    pub fn digest(&self) -> String {
        hex::encode(&Sha256::digest(serde_json::to_vec(&self.normalised()).unwrap_or_default())[..16])
    }
}

impl Stack {
    pub fn replay(&self) -> Option<&Replay> {
        self.scopes[ROOT].spec.replay.as_deref()
    }

    /// All of the copy but the places of local code. `sensitive` names the parameters that a plan does not show.
    /// `None` if the secrets could not be taken out.
    pub fn copy(
        &self,
        registry: &Registry,
        facts: &dyn Facts,
        sensitive: &[&str],
        account: Option<&Account>,
    ) -> Option<SpecCopy> {
        let (root, spec) = (&self.scopes[ROOT], &self.scopes[ROOT].spec);
        let redaction =
            (self.holds_literal_secret() || !sensitive.is_empty()).then(|| Redaction::of(self, registry, facts));
        let mut copy = SpecCopy { resources: self.resources.keys().cloned().collect(), ..SpecCopy::default() };
        let sources = self.scopes.iter().flat_map(|scope| scope.spec.sources.all()).skip(1);
        let sources: BTreeMap<_, _> = sources.map(|source| (Some(spec.files.key(&source.file)), source)).collect();
        for (key, source) in sources.into_iter().chain([(None, spec.sources.root())]) {
            let redacted = redaction.as_ref().map_or(Ok(None), |redaction| redaction.applied_to(source)).ok()?;
            copy.is_redacted |= redacted.is_some();
            let text = match redacted {
                Some(text) => text,
                None if comments_on_secret(&source.text) => normalised(&source.text)?,
                None => source.text.clone(),
            };
            match key {
                Some(key) => drop(copy.files.insert(key, text)),
                None => copy.text = text,
            }
        }
        for parameter in root.parameters.values().filter(|parameter| !parameter.no_echo) {
            let Some(text) = &parameter.text else { continue };
            let is_public = || is_pointer(text) || redaction.as_ref().is_some_and(|it| it.is_public(text));
            if !sensitive.contains(&parameter.name.as_str()) || is_public() {
                copy.parameters.insert(parameter.name.clone(), text.clone());
            }
        }
        let Some(assembly) = &spec.assembly else { return Some(copy) };
        copy.tags.clone_from(&assembly.tags);
        for asset in &assembly.assets.files {
            let file = spec.files.key(&asset.source.path.display().to_string());
            match copy.files.contains_key(&file) {
                true => drop(copy.templates.insert(asset.key.pattern(), file)),
                false => copy.assets.extend(account.map(|account| asset.object(account))),
            }
        }
        Some(copy)
    }

    /// Has a replay's resources name the code that was uploaded for them, and move back to their old names.
    pub(super) fn restore_from_replay(&mut self) {
        let Some(replay) = self.scopes[ROOT].spec.replay.clone() else { return };
        for resource in self.resources.values_mut() {
            // The copy's own `MovedFrom` has been carried out, and its old name may have gone to another resource.
            resource.moved_from = replay.renamed.get(&resource.name).cloned();
            for code in std::mem::take(&mut resource.local_code) {
                match replay.copy.code.get(&format!("{}{}", resource.name, code.property.path)) {
                    Some(object) => resource.point_to(&code, object),
                    // Today's folder must not pass for the code of that run.
                    None => code.redact(&mut resource.properties),
                }
            }
        }
    }

    /// The objects that an earlier run uploaded, and that a replay of this resource relies on.
    pub fn replayed_objects(&self, resource: &Resource) -> Vec<&S3Object> {
        let objects = self.replay().into_iter().flat_map(|it| it.copy.code.values().chain(&it.copy.assets));
        objects.filter(|object| mentions_key(&resource.properties, &object.key)).collect()
    }
}
