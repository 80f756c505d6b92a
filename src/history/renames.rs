//! Following a resource through the renames of later runs.

use std::collections::BTreeMap;

use super::run::RunRecord;
use crate::address::Address;

/// The name that each resource of an earlier run has by now, by its name of then. One whose name was taken by a
/// rename had been deleted before, and is absent.
pub(super) struct Names(BTreeMap<Address, Address>);

impl Names {
    pub fn of(names: &[Address]) -> Self {
        Self(names.iter().map(|name| (name.clone(), name.clone())).collect())
    }

    /// A killed run may have recorded a rename that the next run then made, so making one twice changes nothing.
    pub fn follow(&mut self, run: &RunRecord) {
        let moved: Vec<_> = self.0.values().filter_map(|now| run.moves.get(now)).collect();
        let is_repeated = |then: &Address, now: &Address| then != now && !moved.contains(&now);
        self.0.retain(|then, now| {
            let is_taken = !run.moves.contains_key(now) && run.moves.values().any(|new| new == now);
            !is_taken || is_repeated(then, now)
        });
        for now in self.0.values_mut() {
            if let Some(new) = run.moves.get(now) {
                now.clone_from(new);
            }
        }
    }

    /// Each name of then, with the present one.
    pub fn pairs(&self) -> impl Iterator<Item = (&Address, &Address)> {
        self.0.iter()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn followed(names: &[&str], moves: &[(&str, &str)]) -> String {
        let mut names = Names::of(&names.iter().map(|name| Address::from(*name)).collect::<Vec<_>>());
        for (old, new) in moves {
            names.follow(&RunRecord { moves: [((*old).into(), (*new).into())].into(), ..RunRecord::default() });
        }
        names.pairs().map(|(then, now)| format!("{then}={now}")).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn renames_compose_and_cancel_and_a_repeated_one_counts_once() {
        assert_eq!(followed(&["A", "Z"], &[("A", "B"), ("B", "C")]), "A=C Z=Z");
        assert_eq!(followed(&["A"], &[("A", "B"), ("B", "A")]), "A=A");
        assert_eq!(followed(&["A"], &[("A", "B"), ("A", "B")]), "A=B");
    }

    #[test]
    fn a_name_that_a_rename_took_no_longer_leads_to_its_first_resource() {
        assert_eq!(followed(&["A", "B"], &[("A", "B")]), "A=B");
    }
}
