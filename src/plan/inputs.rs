//! All that a plan is made from.

use std::collections::BTreeSet;

use super::links::Joint;
use super::{Answers, Neighbours, Observed, Options};
use crate::address::Address;
use crate::record::Entries;
use crate::schema::Registry;
use crate::spec::{Resource, Stack};
use crate::value::{Account, Vault};

#[derive(Clone, Copy)]
pub struct Inputs<'a> {
    /// What its addresses have before their colon. Empty outside a project.
    pub prefix: &'a str,
    pub joint: &'a Joint,
    /// The bound spec. Only `destroy` runs without one.
    pub stack: Option<&'a Stack>,
    pub entries: &'a Entries,
    /// `None` plans offline, with each baseline in the place of a read.
    pub observed: Option<&'a Observed>,
    pub answers: &'a Answers,
    pub registry: &'a Registry,
    pub vault: &'a Vault,
    pub account: Option<&'a Account>,
    pub ignore_tags: &'a [String],
    pub neighbours: &'a Neighbours,
    /// The names that `--replace` gave to an earlier run, which did not come to its end.
    pub replacing: &'a BTreeSet<Address>,
    pub options: &'a Options,
}

impl<'a> Inputs<'a> {
    /// Those of the stack that the resource `name` is in.
    pub(super) fn of(all: &[Self], name: &str) -> Option<Self> {
        let stack = Address::stack_in(name);
        all.iter().find(|inputs| inputs.prefix == stack).copied()
    }

    /// The spec's entry for a name. Its policies hold even if its condition is false.
    pub(super) fn declared(&self, name: &str) -> Option<&'a Resource> {
        self.stack?.declared(name)
    }
}
