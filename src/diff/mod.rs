//! Deciding what changed, from four versions of a resource. `docs/changes.md` states the rules.

mod classify;
mod comparison;
mod contribution;
mod copies;
mod cursor;
mod document;
mod elements;
mod equivalence;
mod list;
mod options;
mod scalar;
#[cfg(test)]
mod scenarios;
mod transform;
mod walk;
mod walker;

pub use self::comparison::{Change, Comparison, Explanation, Rule};
pub use self::contribution::{Contribution, contributions, without_contributions};
pub use self::copies::{differing_copies, has_differing_copies, is_same_document, merge_copies};
use self::cursor::{Cursor, Sides};
pub use self::options::{Setting, is_system_tag};
use self::walker::{Mode, Walker};
use crate::value::Value;

#[derive(Clone, Copy)]
pub struct Versions<'a> {
    pub desired: &'a Value,
    pub applied: &'a Value,
    pub assumed: &'a Value,
    pub baseline: Option<&'a Value>,
    pub live: &'a Value,
    /// cloudrec did not create the resource.
    pub adopted: bool,
}

/// What must change for `live` to be as `desired` says.
pub fn compare(options: Setting<'_>, versions: Versions<'_>) -> Comparison {
    let sides = Sides {
        desired: Some(versions.desired),
        applied: Some(versions.applied),
        assumed: Some(versions.assumed),
        baseline: versions.baseline,
        live: Some(versions.live),
    };
    let walker = Walker {
        options,
        mode: Mode::Declared,
        desired: versions.desired,
        adopted: versions.adopted,
        skips_volatile: false,
    };
    walker.run(Cursor::root(options.schema, versions.baseline.is_some()), sides)
}

/// What must change for one read of a resource to be as an earlier one was, undeclared values included.
pub fn compare_reads(options: Setting<'_>, earlier: &Value, live: &Value) -> Comparison {
    let walker = Walker { options, mode: Mode::Reads, desired: earlier, adopted: false, skips_volatile: true };
    walker.run(Cursor::root(options.schema, false), Sides::pair(Some(earlier), Some(live)))
}
