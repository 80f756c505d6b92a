//! The values that a template came to, as reads show them.

use std::collections::HashMap;

use super::expression::call;
use crate::address::Address;
use crate::import::inventory::Taken;
use crate::path::Path;
use crate::record::conceal;
use crate::schema::keyed::pair_name;
use crate::value::{Value, Vault};

/// Each resource's read, with its secrets concealed so that none can be copied into a file.
pub struct LiveValues(pub HashMap<Address, Value>);

fn name_of(pair: &Value) -> Option<&str> {
    pair_name(pair.as_map()?.iter().filter_map(|(key, value)| Some((key.as_str(), value.as_str()?))))
}

impl LiveValues {
    pub fn of(taken: &[Taken], vault: &Vault) -> Self {
        let concealed = |it: &Taken| {
            let mut model = it.live.model.clone();
            conceal(&it.schema, vault, &[], &mut model);
            (it.found.name.clone(), model)
        };
        Self(taken.iter().map(concealed).collect())
    }

    /// What a read has for the expression in which `path` of the `written` properties lies. A read may order a list in
    /// its own way, so an item is found only by its name, or as the only one.
    pub fn counterpart(&self, resource: &Address, mut written: &Value, path: &Path) -> Option<&Value> {
        let mut live = self.0.get(resource)?;
        for step in path.steps() {
            if call(written).is_some() {
                break;
            }
            let item = written.at_step(step)?;
            live = match (written.as_list(), live.as_list(), name_of(item)) {
                (Some(_), Some(items), Some(name)) => items.iter().find(|it| name_of(it) == Some(name))?,
                (Some([_]), Some([only]), None) => only,
                (Some(_), ..) => return None,
                (None, ..) => live.child(step.as_str())?,
            };
            written = item;
        }
        Some(live)
    }
}
