//! Tasks that no edge of the graph orders, and of which one may yet clear the way for the other.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::graph;
use crate::operation::{OperationError, Retry};
use crate::plan::schedule::{Task, Work};
use crate::plan::{Action, Plan, Specs, Step};
use crate::schema::quirks;

/// Of the resources that a step stands on, this many of the nearest count. A long chain must not cost its square.
const NEAREST_BASES: usize = 32;

pub(super) struct Siblings<'a> {
    plan: &'a Plan,
    stack: Option<&'a dyn Specs>,
    /// For each step, the names and identifiers that can relate it to another. They are worked out on a refusal only.
    ties: Vec<OnceCell<HashSet<&'a str>>>,
}

impl<'a> Siblings<'a> {
    pub fn new(plan: &'a Plan, stack: Option<&'a dyn Specs>) -> Self {
        Self { plan, stack, ties: vec![OnceCell::new(); plan.steps.len()] }
    }

    /// Whether two tasks are of one service, stand on one resource, or spell out the same identifier.
    pub fn are_related(&self, one: &Task, other: &Task) -> bool {
        !self.ties_of(one.step).is_disjoint(self.ties_of(other.step))
    }

    fn ties_of(&self, index: usize) -> &HashSet<&'a str> {
        let (plan, stack) = (self.plan, self.stack);
        let records = |name: &str| plan.entries.get(name).into_iter().flat_map(|entry| entry.records());
        self.ties[index].get_or_init(|| {
            let step = &plan.steps[index];
            let needs = |name: &str| {
                let declared = stack.and_then(|stack| stack.resource(name)).into_iter();
                declared.flat_map(|it| &it.depends_on).chain(records(name).flat_map(|it| &it.lifecycle.depends_on))
            };
            let bases = graph::reachable(&step.name, needs).take(NEAREST_BASES);
            let models = step.desired().into_iter().chain(records(&step.name).map(|record| &record.applied));
            let texts = models.flat_map(|model| model.leaves()).filter_map(|(_, leaf)| leaf.as_str());
            let identifiers = texts.filter(|text| quirks::general().set_members.is_match(text));
            let service = step.type_name.rsplit_once("::").map(|(service, _)| service);
            bases.chain(identifiers).chain(service).collect()
        })
    }
}

/// Whether a refusal reads as if something else holds the place.
pub(super) fn is_about_a_place(error: &OperationError) -> bool {
    static WORDS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("(?i)already|in use|conflict|duplicate|overlap|limit|unique").unwrap());
    error.retry == Retry::Taken || (error.retry == Retry::Refused && WORDS.is_match(&error.message))
}

/// Why no order could have helped a refused task. `refused` are the others that ended so, and `waiting` those that
/// can run only after it.
pub(super) fn deadlock(
    plan: &Plan,
    task: &Task,
    error: &OperationError,
    refused: &[&Task],
    waiting: &[&Task],
    how_to_delete_first: impl Fn(&str) -> String,
) -> Option<String> {
    let step = &plan.steps[task.step];
    if !matches!(task.work, Work::Create | Work::Update) || !is_about_a_place(error) {
        return None;
    }
    let peer = |task: &&Task| Some(&plan.steps[task.step]).filter(|other| other.type_name == step.type_name);
    let holds_what_it_needs = |other: &Step| {
        let mut pairs =
            step.diff.changes.iter().flat_map(|ours| other.diff.changes.iter().map(move |theirs| (ours, theirs)));
        let (ours, _) = pairs.find(|(a, b)| a.path == b.path && a.after.is_some() && a.after == b.before)?;
        Some(format!(
            "{} still has the value that {} needs at {}, and its own update was refused too. No order of these updates \
             works: move one of them to a free value in an apply of its own.",
            other.name, step.name, ours.label
        ))
    };
    let deletes = waiting.iter().filter(|task| matches!(task.work, Work::Dispose(_))).filter_map(peer);
    let in_the_way = deletes.filter(|other| other.action() != Action::Forget).map(|other| {
        let old = if other.name == step.name { "The old resource" } else { &other.name };
        format!(
            "{old} may be in its way, and is deleted only once this one exists. If so, {}",
            how_to_delete_first(&other.name)
        )
    });
    refused.iter().filter_map(peer).filter_map(holds_what_it_needs).chain(in_the_way).next()
}
