//! The look-ups that a run with other inputs could make. A generated IAM policy must allow exactly these.

use super::Lookup;
use super::evaluator::Evaluator;
use super::scope::Mode;
use super::syntax::Node;
use super::text::{self, Piece};
use crate::value::{Unknown, Value};

impl Evaluator<'_> {
    /// Whether a run with some inputs would use the expression being evaluated.
    pub fn is_reachable(&self) -> bool {
        self.mode != Mode::Disabled || self.in_undecided_branch
    }

    pub fn note_lookup(&self, lookup: Lookup) {
        if self.is_reachable() {
            self.facts.note_lookup(lookup);
        }
    }

    /// For `Fn::FindInMap` with keys that are not known: the references in every value that it may find.
    pub fn note_lookup_in_map(&self, mappings: &Node, keys: &[&Node]) {
        let Some((key, rest)) = keys.split_first() else { return self.note_lookup_in_text(mappings) };
        for entry in mappings.entries().iter().filter(|entry| key.text().is_none_or(|key| *entry.key == *key)) {
            self.note_lookup_in_map(&entry.value, rest);
        }
    }

    pub fn note_lookup_in_text(&self, node: &Node) {
        if let Some(text) = node.text().filter(|text| text.contains("{{resolve:")) {
            let mut ask = |lookup: &mut Lookup| {
                self.note_lookup(lookup.clone());
                Ok(Value::Unknown(Unknown::UNFETCHED))
            };
            // A mistake in it is reported by the run that picks this value.
            let _ = text::resolve(vec![Piece::Written(text.to_owned())], &mut ask, &mut Vec::new());
        }
        node.children().for_each(|child| self.note_lookup_in_text(child));
    }
}
