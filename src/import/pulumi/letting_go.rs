//! The steps after which Pulumi has forgotten what was imported.

use std::collections::HashSet;

use super::super::inventory::{LettingGo, LettingGoStep};
use super::deployment::Resource;
use crate::runtime::shell_word;

pub(super) fn steps(resources: &[Resource], imported: &HashSet<&str>) -> LettingGo {
    // `pulumi state delete` refuses a resource that another needs, so dependents go first, and one that stays holds
    // back all that it needs.
    let (mut needed, mut held, mut commands) = (HashSet::new(), Vec::new(), Vec::new());
    for resource in resources.iter().rev().filter(|resource| !resource.awaits_deletion) {
        let is_imported = imported.contains(resource.urn.as_str());
        if is_imported && !needed.contains(&resource.urn) {
            let force = if resource.is_protected { " --force" } else { "" };
            commands.push(format!("pulumi state delete --yes{force} {}", shell_word(&resource.urn)));
            continue;
        }
        needed.extend(&resource.needs);
        if is_imported {
            held.push(format!("# {}", resource.urn));
        }
    }
    let mut steps = Vec::new();
    if !held.is_empty() {
        steps.push(LettingGoStep::new(
            "Resources that stay depend on these. Give each the options `retainOnDelete: true` and `protect: false`:",
            held.into_iter().chain(["pulumi up".to_owned()]).collect(),
            "the last step destroys them, with their data.",
        ));
    }
    if !commands.is_empty() {
        steps.push(LettingGoStep::new(
            "With that stack selected, take these out of its state. This deletes nothing in the cloud.",
            commands,
            "the last step destroys them, with their data.",
        ));
    }
    steps.push(LettingGoStep::new(
        "Delete all that was imported from the program, and replace each reference to it with its value.",
        Vec::new(),
        "the next `pulumi up` makes a second copy of what left the state.",
    ));
    steps.push(LettingGoStep::new(
        "Check that the preview creates nothing, and deletes only what it marks [retain]. Then update.",
        vec!["pulumi preview".to_owned(), "pulumi up".to_owned()],
        "a mistake in the steps above shows only once an update has destroyed something.",
    ));
    LettingGo { tool: "Pulumi", steps, ..LettingGo::default() }
}
