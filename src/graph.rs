//! Dependency order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use petgraph::Direction::{Incoming, Outgoing};
use petgraph::graph::{DiGraph, NodeIndex};

/// Orders `0..dependencies.len()` so that each comes after those it depends on, and otherwise as early as it can.
///
/// The error is one whole cycle, from its lowest member: each depends on the next, and the last on the first.
/// An index out of range is no dependency.
pub fn order(dependencies: &[Vec<usize>]) -> Result<Vec<usize>, Vec<usize>> {
    let mut graph = DiGraph::<(), (), usize>::default();
    let nodes: Vec<_> = dependencies.iter().map(|_| graph.add_node(())).collect();
    for (node, needs) in nodes.iter().zip(dependencies) {
        graph.extend_with_edges(needs.iter().filter_map(|need| Some((*node, *nodes.get(*need)?))));
    }
    let mut waiting: Vec<usize> = nodes.iter().map(|node| graph.neighbors_directed(*node, Outgoing).count()).collect();
    let mut ready: BinaryHeap<_> = (0..nodes.len()).filter(|index| waiting[*index] == 0).map(Reverse).collect();
    let mut ordered = Vec::with_capacity(nodes.len());
    while let Some(Reverse(index)) = ready.pop() {
        ordered.push(index);
        for dependent in graph.neighbors_directed(nodes[index], Incoming).map(NodeIndex::index) {
            waiting[dependent] -= 1;
            if waiting[dependent] == 0 {
                ready.push(Reverse(dependent));
            }
        }
    }
    if ordered.len() == nodes.len() { Ok(ordered) } else { Err(cycle(dependencies, &waiting)) }
}

/// `start` and every name reachable from it through `next`, breadth first.
pub fn reachable<'a, N: IntoIterator<Item = &'a String>>(
    start: &'a str,
    next: impl Fn(&str) -> N,
) -> impl Iterator<Item = &'a str> {
    let mut found = indexmap::IndexSet::from([start]);
    (0..).map_while(move |visited| {
        let name = *found.get_index(visited)?;
        found.extend(next(name).into_iter().map(String::as_str));
        Some(name)
    })
}

/// Finds a cycle among the unordered nodes. Each of them depends on another, so following dependencies must repeat one.
fn cycle(dependencies: &[Vec<usize>], waiting: &[usize]) -> Vec<usize> {
    let waits = |index: &usize| waiting.get(*index).is_some_and(|count| *count > 0);
    let mut trail = indexmap::IndexSet::new();
    let mut next = (0..waiting.len()).find(waits);
    while let Some(index) = next.filter(|index| trail.insert(*index)) {
        next = dependencies[index].iter().copied().find(waits);
    }
    let mut cycle: Vec<usize> = trail.into_iter().skip_while(|index| Some(*index) != next).collect();
    let lowest = (0..cycle.len()).min_by_key(|position| cycle[*position]).unwrap_or(0);
    cycle.rotate_left(lowest);
    cycle
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dependencies_come_first_and_the_rest_keep_their_order() {
        assert_eq!(order(&[vec![2, 2], vec![], vec![], vec![]]), Ok(vec![1, 2, 0, 3]));
    }

    #[test]
    fn a_cycle_is_given_without_what_merely_leads_to_it() {
        assert_eq!(order(&[vec![3], vec![2], vec![4, 3], vec![1], vec![]]), Err(vec![1, 2, 3]));
        assert_eq!(order(&[vec![0]]), Err(vec![0]));
    }

    #[test]
    fn long_chains_and_rings_need_no_stack() {
        let mut chain: Vec<_> = (1..=50_000).map(|next| vec![next]).collect();
        assert_eq!(order(&chain).unwrap()[0], 49_999);
        chain[49_999] = vec![0];
        assert_eq!(order(&chain).unwrap_err().len(), 50_000);
    }
}
