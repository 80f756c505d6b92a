//! The order of a plan's work: which task waits for which.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};

use petgraph::algo::{has_path_connecting, kosaraju_scc};
use petgraph::graph::{DiGraph, NodeIndex};

use super::handover::handovers;
use super::{Action, Decision, Draft, Plan, Removal, Specs, Step, Vacancy, exclusive, identity};
use crate::record::{Disposal, Entry, Record};
use crate::spec::Resource;
use crate::value::{Identifier, Value};

#[derive(Clone, Debug, PartialEq)]
pub enum Work {
    /// Only holds a place in the order, between the step's dependencies and its dependents.
    Wait,
    Create,
    Update,
    /// Deletes what stands in the way of the step's create.
    Clear(Vec<Outgoing>),
    /// Deletes or forgets what nothing needs any more.
    Dispose(Vec<Outgoing>),
}

/// One resource that a task deletes or forgets.
#[derive(Clone, Debug, PartialEq)]
pub struct Outgoing {
    pub which: Which,
    pub disposal: Disposal,
}

/// Where an entry has a resource when the task runs. A create-first replacement has deposed its old one by then.
#[derive(Clone, Debug, PartialEq)]
pub enum Which {
    Current,
    Deposed { type_name: String, identifier: Identifier },
}

impl Which {
    pub fn find<'e>(&self, entry: &'e Entry) -> Option<&'e Record> {
        match self {
            Self::Current => entry.current.as_ref(),
            Self::Deposed { type_name, identifier } => {
                entry.deposed.iter().find(|record| record.type_name == *type_name && record.identifier == *identifier)
            }
        }
    }
}

#[derive(Clone, Debug)]
pub struct Task {
    /// An index into the plan's steps.
    pub step: usize,
    pub work: Work,
    /// What the work is called in events and in the tally.
    pub action: Action,
    /// Indices of the tasks that must succeed first.
    pub after: Vec<usize>,
}

/// How firmly one task waits for another. A cycle is broken at its weakest edges.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum EdgeKind {
    /// Only keeps two writes to one model apart, or puts off downtime.
    Preference,
    /// An entry lets go of a thing once the entry that takes it over has it.
    Handover,
    /// A create waits for the delete that frees its place.
    Vacancy,
    /// A dependent lets go before its dependency is deleted.
    Detach,
    /// Follows what state remembers, which may be of several generations of the spec.
    Remembered,
    /// A create waits for a delete that would undo it.
    Displacement,
    Required,
}

#[derive(Clone, Copy, Default)]
struct Tasks {
    clear: Option<NodeIndex>,
    put: Option<NodeIndex>,
    dispose: Option<NodeIndex>,
}

fn holds_name(old: &Record, new: &Resource, desired: &Value) -> bool {
    let (whole, models) = (old.identifier.as_str(), old.baseline.iter().chain([&old.applied]).collect::<Vec<_>>());
    let names_it = |text: &str| text == whole || Some(text) == whole.rsplit(['|', '/', ':']).next();
    old.type_name == new.schema.type_name
        && (identity::clash(&new.schema, desired, &models).is_some()
            || exclusive::clash(&new.schema, desired, old).is_some()
            || desired.leaves().into_iter().filter_map(|(_, leaf)| leaf.as_str()).any(names_it))
}

/// A step's work before its create or update, that itself, and its work afterwards.
fn work_of(plan: &Draft, step: &Step, resource: Option<&Resource>, left_in_use: bool) -> [Option<Work>; 3] {
    let entry = plan.entries.get(&step.name);
    let deposed_as = |type_name: &String, identifier: &Identifier, removal: Removal| Outgoing {
        which: Which::Deposed { type_name: type_name.clone(), identifier: identifier.clone() },
        disposal: removal.disposal,
    };
    // The remnant of a failed replacement has no dependents. A deposed resource may also hold the name that is needed.
    let is_in_the_way = |outgoing: &Outgoing| {
        let (Some(record), Some(create)) = (entry.and_then(|it| outgoing.which.find(it)), step.create()) else {
            return false;
        };
        record.failure.is_some()
            || step.deletes_first()
            || resource.is_some_and(|new| holds_name(record, new, &create.desired))
    };
    let deposed = step.deposed.iter().map(|it| deposed_as(&it.type_name, &it.identifier, it.removal));
    let (mut clear, mut dispose): (Vec<_>, Vec<_>) = deposed.partition(is_in_the_way);
    let current = |removal: Removal| Outgoing { which: Which::Current, disposal: removal.disposal };
    match (&step.decision, entry.and_then(|entry| entry.current.as_ref())) {
        (Decision::Remove(removal), _) => dispose.push(current(*removal)),
        (Decision::Replace(replace), _) if step.deletes_first() => clear.push(current(replace.old)),
        (Decision::Replace(replace), Some(old)) if !left_in_use => {
            dispose.push(deposed_as(&old.type_name, &old.identifier, replace.old));
        }
        (Decision::Update(update), Some(old))
            if !left_in_use && update.may_replace.is_some_and(|it| it.deletes_now) =>
        {
            let removal = Removal { disposal: Disposal::Delete, deletes_data: true };
            dispose.push(deposed_as(&old.type_name, &old.identifier, removal));
        }
        _ => {}
    }
    let put = match step.decision {
        Decision::Create(_) | Decision::Replace(_) => Some(Work::Create),
        Decision::Update(_) => Some(Work::Update),
        _ => resource.map(|_| Work::Wait),
    };
    [(!clear.is_empty()).then_some(Work::Clear(clear)), put, (!dispose.is_empty()).then_some(Work::Dispose(dispose))]
}

fn action_of(work: &Work) -> Action {
    match work {
        Work::Wait => Action::None,
        Work::Create => Action::Create,
        Work::Update => Action::Update,
        Work::Clear(all) | Work::Dispose(all) if all.iter().any(|it| it.disposal.deletes()) => Action::Delete,
        Work::Clear(_) | Work::Dispose(_) => Action::Forget,
    }
}

/// Drops only the edges that would close a cycle of firmer ones. The required edges have no cycle.
fn break_cycles<N>(graph: &mut DiGraph<N, EdgeKind>) {
    let components = kosaraju_scc(&*graph).into_iter().enumerate();
    let component_of: HashMap<_, _> =
        components.flat_map(|(n, members)| members.into_iter().map(move |task| (task, n))).collect();
    let mut suspects = Vec::new();
    graph.retain_edges(|graph, edge| {
        let within = graph.edge_endpoints(edge).filter(|(task, on)| component_of.get(task) == component_of.get(on));
        let suspect = if graph[edge] < EdgeKind::Required { within } else { None };
        suspects.extend(suspect.map(|(task, on)| (Reverse(graph[edge]), task, on)));
        suspect.is_none()
    });
    suspects.sort_unstable();
    for (Reverse(kind), task, on) in suspects {
        if !has_path_connecting(&*graph, on, task, None) {
            graph.add_edge(task, on, kind);
        }
    }
}

/// `stack` is `None` for a destroy.
pub fn schedule(plan: &Plan, stack: Option<&dyn Specs>) -> Vec<Task> {
    let (graph, _) = task_graph(plan, stack);
    let task = |node: NodeIndex| {
        let (step, work) = graph[node].clone();
        Task { step, action: action_of(&work), work, after: graph.neighbors(node).map(NodeIndex::index).collect() }
    };
    graph.node_indices().map(task).collect()
}

/// The places that cannot be freed before the creates that need them, each with the index of its step.
pub(super) fn late_vacancies(plan: &Draft, stack: Option<&dyn Specs>) -> Vec<(usize, Vacancy)> {
    let (graph, waits) = task_graph(plan, stack);
    let broken = waits.into_iter().filter(|(create, delete, _)| !graph.contains_edge(*create, *delete));
    broken.map(|(create, _, vacancy)| (graph[create].0, vacancy.clone())).collect()
}

/// An edge points from the task that waits to the one that it waits for.
type TaskGraph = DiGraph<(usize, Work), EdgeKind>;

/// The graph without cycles, and each create with the delete that frees a place for it.
fn task_graph<'p>(plan: &'p Draft, stack: Option<&dyn Specs>) -> (TaskGraph, Vec<(NodeIndex, NodeIndex, &'p Vacancy)>) {
    let in_scope: HashSet<_> = plan.steps.iter().map(|step| step.name.as_str()).collect();
    let used_by =
        |name: &str| plan.entries.get(name).into_iter().flat_map(|e| e.records()).flat_map(|r| &r.lifecycle.depends_on);
    let outside = plan.entries.keys().filter(|name| !in_scope.contains(name.as_str()));
    let left_in_use: HashSet<_> = outside.flat_map(|name| used_by(name)).collect();
    let resource = |name: &str| stack.and_then(|stack| stack.resource(name));

    let (mut graph, mut vacancies) = (TaskGraph::new(), Vec::new());
    let mut tasks = HashMap::new();
    for (index, step) in plan.steps.iter().enumerate() {
        let work = work_of(plan, step, resource(&step.name), left_in_use.contains(&step.name));
        let [clear, put, dispose] = work.map(|work| work.map(|work| graph.add_node((index, work))));
        tasks.insert(step.name.as_str(), (Tasks { clear, put, dispose }, step.action()));
    }
    let mut wait = |task: Option<NodeIndex>, on: Option<NodeIndex>, kind| {
        task.zip(on).map(|(task, on)| graph.add_edge(task, on, kind))
    };
    // For each step that deletes first, or that waits for one: the work that it needs and that can come before any
    // such delete. If that work fails, the old resource is still there.
    let mut groundwork: HashMap<&str, BTreeSet<NodeIndex>> = HashMap::new();
    for step in &plan.steps {
        let of = |name: &str| tasks.get(name).copied().unwrap_or_default();
        let (own, _) = of(&step.name);
        let needs = resource(&step.name).map_or(&[][..], |resource| &resource.depends_on);
        let mut first = BTreeSet::new();
        if step.deletes_first() || needs.iter().any(|name| groundwork.contains_key(name.as_str())) {
            for name in needs {
                match groundwork.get(name.as_str()) {
                    Some(theirs) => first.extend(theirs),
                    None => first.extend(of(name).0.put),
                }
            }
            groundwork.insert(&step.name, first.clone());
        }
        if !step.deletes_first() {
            first.clear();
        }
        for put in &first {
            wait(own.clear, Some(*put), EdgeKind::Preference);
        }
        wait(own.put, own.clear, EdgeKind::Required);
        wait(own.dispose, own.put, EdgeKind::Required);
        for name in needs {
            wait(own.put, of(name).0.put, EdgeKind::Required);
        }
        // A resource may lose its place to a value that another stack is yet to give.
        if let (Action::Delete, Some(stack)) = (step.action(), stack.and_then(|specs| specs.stack_of(&step.name))) {
            let deciders = stack.declared(&step.name).into_iter().flat_map(|_| stack.deciders());
            for name in deciders.filter(|name| name.stack() != step.name.stack()) {
                wait(own.dispose, of(name).0.put, EdgeKind::Detach);
            }
        }
        for vacancy in step.vacancies() {
            let (holder, _) = of(&vacancy.holder);
            let delete =
                if vacancy.is_current { holder.clear.or(holder.dispose) } else { holder.dispose.or(holder.clear) };
            wait(own.put, delete, if vacancy.displaces { EdgeKind::Displacement } else { EdgeKind::Vacancy });
            vacancies.extend(own.put.zip(delete).map(|(create, delete)| (create, delete, vacancy)));
        }
        // An update of a target that is given up could write back the part which this one takes out of it.
        if resource(&step.name).is_some_and(|resource| resource.schema.composite().is_some()) {
            for (target, _) in used_by(&step.name).filter(|name| !needs.contains(name)).map(|name| of(name)) {
                wait(target.put, own.put, EdgeKind::Preference);
            }
        }
        for (used, action) in used_by(&step.name).map(|name| of(name)) {
            let leaves = if own.put.is_none() { own.dispose } else { None };
            wait(
                used.dispose,
                own.put,
                if step.action() == Action::None { EdgeKind::Preference } else { EdgeKind::Detach },
            );
            wait(used.dispose, own.dispose, EdgeKind::Remembered);
            wait(used.dispose, own.clear, EdgeKind::Remembered);
            wait(used.clear, own.clear, EdgeKind::Remembered);
            wait(
                used.clear,
                leaves.or(own.dispose),
                if leaves.is_some() { EdgeKind::Remembered } else { EdgeKind::Preference },
            );
            let update = used.put.filter(|put| action == Action::Update && !first.contains(put));
            wait(update, leaves.or(own.clear), EdgeKind::Preference);
        }
    }
    for (giver, taker) in handovers(plan) {
        let [(own, action), (theirs, _)] = [giver, taker].map(|step| tasks[step.name.as_str()]);
        wait(if action == Action::Update { own.put } else { own.dispose }, theirs.put, EdgeKind::Handover);
    }
    break_cycles(&mut graph);
    (graph, vacancies)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn breaking_a_cycle_keeps_the_weak_edges_that_it_can() {
        let edges = [
            (0, 1, EdgeKind::Detach),
            (1, 0, EdgeKind::Detach),
            (1, 2, EdgeKind::Preference),
            (2, 1, EdgeKind::Required),
        ];
        let mut graph = DiGraph::<(), EdgeKind>::from_edges(edges);
        break_cycles(&mut graph);
        let edges: BTreeSet<_> =
            graph.raw_edges().iter().map(|it| (it.source().index(), it.target().index())).collect();
        assert_eq!(edges, [(0, 1), (2, 1)].into());
    }
}
