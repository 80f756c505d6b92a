//! How a workflow speaks and asks. It never prints.

use std::time::Duration;

use futures::future::LocalBoxFuture;

use crate::address::Address;
use crate::diff::Explanation;
use crate::plan::{Action, Plan, Specs};
use crate::spec::{LocalPath, Problem};
use crate::value::{Account, Identifier, S3Object};

/// Every text in an event is already masked.
pub trait Console: Send + Sync {
    fn event(&self, event: Event<'_>);
    /// Whether a question could be answered yes: there is a terminal, or `--yes`.
    fn may_confirm(&self) -> bool;
    fn confirm(&self, question: String) -> LocalBoxFuture<'_, bool>;
}

/// A plan, with what it takes to show it.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub plan: &'a Plan,
    pub stack: Option<&'a dyn Specs>,
    pub account: Option<&'a Account>,
    pub offline: bool,
}

pub enum Event<'a> {
    Warnings(&'a [Problem]),
    Reading {
        done: usize,
        total: usize,
    },
    /// CloudTrail is being read, and has been back to the time `reached`.
    Searching {
        region: &'a str,
        events: usize,
        reached: u64,
    },
    /// The spec against state, before any request, where that shows a violation.
    Gate(View<'a>),
    Planned(View<'a>),
    /// `size` is that of the files, before they are zipped.
    Uploading {
        source: &'a LocalPath,
        size: u64,
    },
    /// Of all uploads together, in bytes of their files.
    UploadProgress {
        done: u64,
        total: u64,
    },
    Uploaded {
        source: &'a LocalPath,
        object: &'a S3Object,
        size: u64,
        took: Duration,
    },
    UploadsEnded,
    Applying {
        operations: usize,
    },
    Started {
        name: &'a Address,
        action: Action,
    },
    Finished {
        name: &'a Address,
        action: Action,
        identifier: Option<&'a Identifier>,
        took: Duration,
    },
    Failed {
        name: &'a Address,
        action: Action,
        unfinished: bool,
    },
    Skipped {
        name: &'a Address,
        action: Action,
        reason: &'a str,
    },
    Notice {
        name: &'a str,
        text: &'a str,
    },
    Unverified {
        name: &'a Address,
        differences: &'a [Explanation],
    },
}
