//! What every workflow runs with: its context, its state, its events and its errors.

mod context;
mod error;
mod events;
mod source;
mod state_handle;
mod stop;
mod suggestion;

pub use self::context::{Context, ProjectStores, Run, StackLocation, hint, live, now, schema_of, timestamp};
pub use self::error::{RunError, advised, failed_reads, in_full};
pub use self::events::{Console, Event, View};
pub use self::source::{Claims, LazyClaims, Membership, Provenance, Source};
pub use self::state_handle::StateHandle;
pub use self::stop::Stop;
pub use self::suggestion::{adopt_command, shell_word};
