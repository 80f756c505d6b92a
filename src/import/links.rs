//! References between generated entries, with no cycle among them.

use std::collections::{HashMap, HashSet};

use super::inventory::Taken;
use crate::adopt::{References, single};
use crate::graph;
use crate::path::Path;
use crate::spec;
use crate::value::Value;

struct Link {
    from: usize,
    to: usize,
    path: Path,
    function: Value,
    /// The entry could not be made before what it refers to, so in a cycle this link is the one to keep.
    is_fixed: bool,
}

fn links_of(taken: &[Taken], drafts: &[Value], references: &References) -> Vec<Link> {
    let index: HashMap<_, _> = taken.iter().enumerate().map(|(index, it)| (&it.found.name, index)).collect();
    let mut links = Vec::new();
    for (from, (Taken { schema, .. }, properties)) in taken.iter().zip(drafts).enumerate() {
        for (path, leaf) in properties.leaves() {
            let Some(text) = leaf.as_str() else { continue };
            let whole = references.find(schema, &path, text).map(|referent| (referent, referent.function()));
            let in_pattern = || {
                let (referent, rest) = references.find_prefix(text)?;
                let form = format!("${{{}}}{}", referent.variable(), spec::escape(rest).replace("${", "${!"));
                Some((referent, single("Fn::Sub", form.into())))
            };
            let Some((referent, function)) = whole.or_else(in_pattern) else { continue };
            let is_fixed = schema.create_only.covers(&path) || path.steps().len() == 1;
            links.extend(index.get(&referent.name).map(|to| Link { from, to: *to, path, function, is_fixed }));
        }
    }
    links
}

fn reaches(needs: &[Vec<usize>], start: usize, goal: usize) -> bool {
    let (mut open, mut seen) = (vec![start], HashSet::from([start]));
    while let Some(node) = open.pop() {
        open.extend(needs[node].iter().filter(|next| seen.insert(**next)));
    }
    seen.contains(&goal)
}

/// Replaces each text that stands for another entry with a reference, and escapes all other text. A link that would
/// close a cycle stays text. Returns the order to write the entries in.
pub(super) fn link(taken: &[Taken], drafts: &mut [Value], references: &References) -> Vec<usize> {
    let mut links = links_of(taken, drafts, references);
    links.sort_by_key(|link| !link.is_fixed);
    for properties in drafts.iter_mut() {
        properties.visit_scalars(&Path::root(), &mut |_, leaf| {
            if let Value::String(text) = leaf {
                *text = spec::escape(text);
            }
        });
    }
    let mut needs = vec![Vec::new(); taken.len()];
    for Link { from, to, path, function, .. } in links {
        if !needs[from].contains(&to) {
            if reaches(&needs, to, from) {
                continue;
            }
            needs[from].push(to);
        }
        drafts[from].set(&path, function);
    }
    graph::order(&needs).unwrap_or_else(|_| (0..taken.len()).collect())
}
