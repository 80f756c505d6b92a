//! What one check found.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Check {
    Credentials,
    Account,
    Region,
    State,
    Types,
    Schemas,
    Permissions,
    Google,
}

impl Check {
    pub fn name(self) -> &'static str {
        match self {
            Self::Credentials => "credentials",
            Self::Account => "account",
            Self::Region => "region",
            Self::State => "state",
            Self::Types => "types",
            Self::Schemas => "schemas",
            Self::Permissions => "permissions",
            Self::Google => "google",
        }
    }

    pub(super) fn ok(self, message: impl Into<String>) -> Finding {
        self.found(Status::Ok, message, None)
    }

    pub(super) fn advises(self, status: Status, message: impl Into<String>, help: impl Into<String>) -> Finding {
        self.found(status, message, Some(help.into()))
    }

    pub(super) fn found(self, status: Status, message: impl Into<String>, help: Option<String>) -> Finding {
        Finding { check: self, status, message: message.into(), help }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Ok,
    /// A run may work all the same.
    Warning,
    /// A run would fail.
    Failed,
    /// The check could not be made, which says nothing about a run.
    Unchecked,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub check: Check,
    pub status: Status,
    pub message: String,
    /// The next step.
    pub help: Option<String>,
}
