//! The order of a plan's work: which task waits for which.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};

use petgraph::algo::{has_path_connecting, kosaraju_scc};
use petgraph::graph::{DiGraph, NodeIndex};

use super::{Action, Plan, Step, Vacancy, exclusive, identity};
use crate::record::Record;
use crate::spec::{Resource, Stack};
use crate::value::{Identifier, Value};

#[derive(Clone, Debug, PartialEq)]
pub enum Work {
    /// Delete what stands in the way of a create: the old resource if it must go first, and these leftovers.
    Clear { current: bool, leftovers: Vec<Identifier> },
    /// Create or update, or do nothing but hold a place in the order.
    Put,
    /// Delete or forget the resource, or just what it replaced, once nothing needs it.
    Dispose { current: bool },
}

#[derive(Clone, Debug)]
pub struct Task {
    /// An index into the plan's steps.
    pub step: usize,
    pub work: Work,
    /// Indices of the tasks that must succeed first.
    pub after: Vec<usize>,
}

/// How firmly one task waits for another. A cycle is broken at its weakest edges.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Bond {
    /// Only keeps two writes to one model apart, or puts off downtime.
    Courtesy,
    /// A create waits for the delete that frees its place.
    Vacancy,
    /// A dependent lets go before its dependency is deleted.
    LetGo,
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

fn work_of(plan: &Plan, step: &Step, resource: Option<&Resource>, left_in_use: bool) -> [Option<Work>; 3] {
    let retired = plan.entries.get(&step.name).into_iter().flat_map(|entry| &entry.retired);
    let planned =
        retired.filter(|record| step.leftovers.iter().any(|(identifier, _)| *identifier == record.identifier));
    let creates = matches!(step.action, Action::Create | Action::Replace);
    // What a failed replacement left has no dependents. A leftover may also hold the name that is needed now.
    let in_the_way = planned.filter(|record| {
        let needs_name =
            || resource.zip(step.desired.as_ref()).is_some_and(|(new, desired)| holds_name(record, new, desired));
        creates && (record.failure.is_some() || step.deletes_first() || needs_name())
    });
    let leftovers: Vec<_> = in_the_way.map(|record| record.identifier.clone()).collect();
    let current = matches!(step.action, Action::Delete | Action::Forget);
    let retires = step.action == Action::Replace && !step.deletes_first() && !left_in_use;
    let disposes = current || retires || step.leftovers.len() > leftovers.len();
    let clears = step.deletes_first() || !leftovers.is_empty();
    [
        clears.then(|| Work::Clear { current: step.deletes_first(), leftovers }),
        resource.map(|_| Work::Put),
        disposes.then_some(Work::Dispose { current }),
    ]
}

/// Drops only the edges that would close a cycle of firmer ones. The required edges have no cycle.
fn break_cycles<N>(graph: &mut DiGraph<N, Bond>) {
    let components = kosaraju_scc(&*graph).into_iter().enumerate();
    let component_of: HashMap<_, _> =
        components.flat_map(|(n, members)| members.into_iter().map(move |task| (task, n))).collect();
    let mut suspects = Vec::new();
    graph.retain_edges(|graph, edge| {
        let within = graph.edge_endpoints(edge).filter(|(task, on)| component_of.get(task) == component_of.get(on));
        let suspect = within.filter(|_| graph[edge] < Bond::Required);
        suspects.extend(suspect.map(|(task, on)| (Reverse(graph[edge]), task, on)));
        suspect.is_none()
    });
    suspects.sort_unstable();
    for (Reverse(bond), task, on) in suspects {
        if !has_path_connecting(&*graph, on, task, None) {
            graph.add_edge(task, on, bond);
        }
    }
}

/// `stack` is `None` for a destroy.
pub fn schedule(plan: &Plan, stack: Option<&Stack>) -> Vec<Task> {
    let (graph, _) = task_graph(plan, stack);
    let task = |node: NodeIndex| {
        let (step, work) = graph[node].clone();
        Task { step, work, after: graph.neighbors(node).map(NodeIndex::index).collect() }
    };
    graph.node_indices().map(task).collect()
}

/// The places that cannot be freed before the creates that need them, each with the index of its step.
pub(super) fn late_vacancies(plan: &Plan, stack: Option<&Stack>) -> Vec<(usize, Vacancy)> {
    let (graph, waits) = task_graph(plan, stack);
    let broken = waits.into_iter().filter(|(create, delete, _)| !graph.contains_edge(*create, *delete));
    broken.map(|(create, _, vacancy)| (graph[create].0, vacancy.clone())).collect()
}

/// An edge points from the task that waits to the one that it waits for.
type TaskGraph = DiGraph<(usize, Work), Bond>;

/// Also returns each create with the delete that frees a place for it.
fn task_graph<'p>(plan: &'p Plan, stack: Option<&Stack>) -> (TaskGraph, Vec<(NodeIndex, NodeIndex, &'p Vacancy)>) {
    let in_scope: HashSet<_> = plan.steps.iter().map(|step| step.name.as_str()).collect();
    let used_by =
        |name: &str| plan.entries.get(name).into_iter().flat_map(|e| e.records()).flat_map(|r| &r.terms.depends_on);
    let outside = plan.entries.keys().filter(|name| !in_scope.contains(name.as_str()));
    let left_in_use: HashSet<_> = outside.flat_map(|name| used_by(name)).collect();
    let resource = |name: &str| stack.and_then(|stack| stack.resources.get(name));

    let (mut graph, mut vacancies) = (TaskGraph::new(), Vec::new());
    let mut tasks = HashMap::new();
    for (index, step) in plan.steps.iter().enumerate() {
        let work = work_of(plan, step, resource(&step.name), left_in_use.contains(&step.name));
        let [clear, put, dispose] = work.map(|work| work.map(|work| graph.add_node((index, work))));
        tasks.insert(step.name.as_str(), (Tasks { clear, put, dispose }, step.action));
    }
    let mut wait = |task: Option<NodeIndex>, on: Option<NodeIndex>, bond| {
        task.zip(on).map(|(task, on)| graph.add_edge(task, on, bond))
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
        first.retain(|_| step.deletes_first());
        for put in &first {
            wait(own.clear, Some(*put), Bond::Courtesy);
        }
        wait(own.put, own.clear, Bond::Required);
        wait(own.dispose, own.put, Bond::Required);
        for name in needs {
            wait(own.put, of(name).0.put, Bond::Required);
        }
        for vacancy in &step.vacancies {
            let (holder, _) = of(&vacancy.holder);
            let delete =
                if vacancy.is_current { holder.clear.or(holder.dispose) } else { holder.dispose.or(holder.clear) };
            wait(own.put, delete, if vacancy.displaces { Bond::Displacement } else { Bond::Vacancy });
            vacancies.extend(own.put.zip(delete).map(|(create, delete)| (create, delete, vacancy)));
        }
        for (used, action) in used_by(&step.name).map(|name| of(name)) {
            let leaves = own.dispose.filter(|_| own.put.is_none());
            wait(used.dispose, own.put, if step.action == Action::None { Bond::Courtesy } else { Bond::LetGo });
            wait(used.dispose, own.dispose, Bond::Remembered);
            wait(used.dispose, own.clear, Bond::Remembered);
            wait(used.clear, own.clear, Bond::Remembered);
            wait(used.clear, leaves.or(own.dispose), if leaves.is_some() { Bond::Remembered } else { Bond::Courtesy });
            let update = used.put.filter(|put| action == Action::Update && !first.contains(put));
            wait(update, leaves.or(own.clear), Bond::Courtesy);
        }
    }
    break_cycles(&mut graph);
    (graph, vacancies)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn breaking_a_cycle_keeps_the_weak_edges_that_it_can() {
        let edges = [(0, 1, Bond::LetGo), (1, 0, Bond::LetGo), (1, 2, Bond::Courtesy), (2, 1, Bond::Required)];
        let mut graph = DiGraph::<(), Bond>::from_edges(edges);
        break_cycles(&mut graph);
        let edges: BTreeSet<_> =
            graph.raw_edges().iter().map(|it| (it.source().index(), it.target().index())).collect();
        assert_eq!(edges, [(0, 1), (2, 1)].into());
    }
}
