//! What a stack offers to other stacks: its outputs, and its exports.

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::evaluator::Evaluator;
use super::names::suggestion;
use super::problem::{Problem, Problems};
use super::scope::{Mode, Output, ROOT, Scope};
use super::text::redacted_reference;
use super::{Facts, Offer, Stack};
use crate::address::Address;
use crate::path::Path;
use crate::value::{Secret, Unknown, Value};

/// An offer with its value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offered {
    #[serde(flatten)]
    pub offer: Offer,
    pub value: Value,
    /// The resources that the value comes from. Whatever uses it depends on them.
    pub sources: Vec<Address>,
}

impl Offered {
    pub fn unknown(offer: Offer) -> Self {
        Self { offer, value: Value::Unknown(Unknown::UNFETCHED), sources: Vec::new() }
    }
}

/// A secret leaves its fingerprint and its reference behind. Both mean something only in the stack that has it.
fn detached(mut value: Value, offer: &Offer) -> Value {
    value.visit_scalars(&Path::root(), &mut |_, leaf| {
        if let Value::Secret(secret) = leaf {
            *leaf = match secret.expose() {
                Some(plain) => Value::Secret(Secret::new(plain, redacted_reference(&offer.to_string()))),
                None => Value::Unknown(Unknown { sensitive: true, ..Unknown::UNFETCHED }),
            };
        }
    });
    value
}

impl Stack {
    fn behind(&self, offer: &Offer) -> Option<(&Scope, &Output)> {
        let found = match offer {
            Offer::Output(name) => self.scopes[ROOT].outputs.get(name).map(|output| (&self.scopes[ROOT], output)),
            Offer::Export(name) => self.scopes.iter().find_map(|it| Some((it, it.outputs.get(it.exports.get(name)?)?))),
        };
        found.filter(|(_, output)| output.mode != Mode::Disabled)
    }

    /// The names that it exports, those of its nested stacks included.
    pub fn exports(&self) -> impl Iterator<Item = &str> {
        self.scopes.iter().flat_map(|scope| scope.exports.keys()).map(String::as_str)
    }

    pub fn offers(&self) -> impl Iterator<Item = Offer> {
        let outputs = self.each_output().map(|(name, _)| Offer::Output(name.to_owned()));
        outputs.chain(self.exports().map(|name| Offer::Export(name.to_owned())))
    }

    /// Whether it is certain not to have this offer, as against one whose name is not known yet.
    pub fn lacks(&self, offer: &Offer) -> bool {
        let is_whole = |scope: &Scope| match offer {
            Offer::Output(_) => scope.id != ROOT || scope.has_all_outputs,
            Offer::Export(_) => scope.has_all_outputs && scope.has_all_exports,
        };
        self.behind(offer).is_none() && self.is_complete() && self.scopes.iter().all(is_whole)
    }

    /// What to tell whoever asks for an output that it lacks.
    pub fn suggest_output(&self, name: &str) -> String {
        match self.scopes[ROOT].outputs.contains_key(name) {
            true => "its condition is false in this environment".to_owned(),
            false => suggestion(name, self.each_output().map(|(name, _)| name)),
        }
    }

    /// A problem at the line of an offer.
    pub fn offer_problem(&self, offer: &Offer, message: String) -> Problem {
        match self.behind(offer) {
            Some((scope, output)) => scope.spec.sources.problem(output.value.span, message),
            None => Problem::error(message),
        }
    }

    /// Unknown if the stack has no such offer.
    pub fn evaluate_offer(&self, offer: &Offer, facts: &dyn Facts) -> Result<Offered, Vec<Problem>> {
        let Some((scope, output)) = self.behind(offer) else { return Ok(Offered::unknown(offer.clone())) };
        let (subject, mut problems) = (offer.to_string(), Problems::default());
        let mut evaluator = Evaluator::new(&self.scopes, scope.id, facts, &subject, &mut problems);
        evaluator.mode = output.mode;
        let value = detached(evaluator.evaluate(&output.value).into_text_value(), offer);
        let providers = evaluator.lookups.iter().filter_map(|lookup| self.provider_of(lookup)).map(Address::from);
        let sources: IndexSet<_> =
            evaluator.references.iter().map(|(_, source)| source.clone()).chain(providers).collect();
        problems.finish().map(|_| Offered { offer: offer.clone(), value, sources: sources.into_iter().collect() })
    }
}
