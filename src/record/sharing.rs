//! What state remembers of the values that pass between stacks.

use serde::{Deserialize, Serialize};

use super::Header;
use crate::spec::{Offer, Offered};
use crate::value::Value;

/// An output or an export of another stack that this one uses, and that must therefore stay.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Use {
    pub stack: String,
    #[serde(flatten)]
    pub offer: Offer,
    /// The value that every resource was applied with. Absent while some may have another, and for a secret.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub value: Option<Value>,
}

/// How the project file said to reach a stack's account. It is needed once the stack has left that file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Access {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub profile: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub assume_role: Option<String>,
}

impl Header {
    /// An offer as the last apply left it. An output from before the stack joined its project has no sources.
    pub fn offered(&self, offer: &Offer) -> Option<Offered> {
        self.offers.iter().find(|it| it.offer == *offer).cloned().or_else(|| {
            let Offer::Output(name) = offer else { return None };
            Some(Offered { value: self.outputs.get(name)?.clone(), ..Offered::unknown(offer.clone()) })
        })
    }

    /// Adds the uses that an apply is about to make. The old ones stay until it has succeeded.
    pub fn note_uses(&mut self, uses: Vec<Use>) {
        for new in uses {
            match self.uses.iter_mut().find(|old| old.stack == new.stack && old.offer == new.offer) {
                Some(old) if old.value == new.value => {}
                Some(old) => old.value = None,
                None => self.uses.push(Use { value: None, ..new }),
            }
        }
    }
}
