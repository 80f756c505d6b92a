//! The reasons for which apply will not write.

use crate::address::Address;
use crate::value::Identifier;

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    ReplaceUnconsented,
    DeleteUnconsented,
    Protected,
    /// The resource is protected, and reads no longer find it.
    ProtectedAndGone,
    /// Another stack tracks a resource that would be deleted.
    OwnedElsewhere {
        identifier: Identifier,
        owner: Address,
    },
    /// The resource exists untracked, or may. `candidates` are the live resources that could be it.
    NeedsAdoption {
        reason: String,
        candidates: Vec<Identifier>,
    },
    /// Another name already stands for the resource that this one would create.
    SameIdentifier {
        other: Address,
    },
    SnapshotUnsupported,
    /// The old resource is to be retained, and the new one needs its name.
    RetainedNameClash,
    /// The create needs a place that `holder` can give up only once `user` has moved to the new resource.
    PlaceInUse {
        holder: Address,
        user: Address,
        what: &'static str,
    },
    /// The old resource must be deleted first, which the service refuses until `user` has moved to the new one.
    HeldInPlace {
        user: Address,
    },
    /// A resource outside the plan's scope depends on one that would be deleted.
    InUse {
        by: Address,
    },
}
