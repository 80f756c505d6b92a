//! Which resources a policy grants the handlers' actions on.
//!
//! An action is granted by name only if every resource that needs it has a name that the spec fixes, and `access.yaml`
//! lists the action for its type. Otherwise it is granted on `*`.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::plan::{Answers, Known};
use crate::render::{count, listed};
use crate::spec::{Facts, Resource, Stack};

/// The most names in one remark.
const MAX_LISTED: usize = 8;

type Names = BTreeSet<String>;

#[derive(Default)]
pub struct Grants {
    /// The ARNs of each action that some resource can have by name.
    named: BTreeMap<String, Names>,
    /// The actions that some resource needs on `*`, each with the types that do.
    broad: BTreeMap<String, Names>,
    /// The resources that could be named, had the spec fixed their names.
    unnamed: Names,
    /// The types of which `access.yaml` knows nothing.
    unknown_types: Names,
}

fn some_of(names: &Names) -> String {
    let more = names.len().saturating_sub(MAX_LISTED);
    listed(names.iter().take(MAX_LISTED)) + &if more > 0 { format!(" and {more} more") } else { String::new() }
}

/// The ARNs that a resource's actions are on: by its own name, or by that of the resource which it is attached to.
fn arns(stack: &Stack, resource: &Resource, facts: &dyn Facts) -> Option<Vec<String>> {
    let access = resource.schema.access()?;
    let of_target = || {
        let target = stack.referred_to_by(resource, &access.name, facts)?;
        let its = target.schema.access()?;
        let is_attached = its.has_arns_of(access) && target.schema.type_name != resource.schema.type_name;
        is_attached.then(|| stack.name_pattern(target, &its.name, facts))?
    };
    Some(access.arns(&stack.name_pattern(resource, &access.name, facts).or_else(of_target)?))
}

impl Grants {
    /// `needs` has the actions of each type in use. An entry of such a type counts even if its condition is false,
    /// since the next apply may have to delete it.
    pub fn add(&mut self, stack: &Stack, needs: &BTreeMap<&str, Names>, may_narrow: bool) {
        let (nothing, answers) = (HashMap::new(), Answers::default());
        let facts = Known::new(None, &nothing, &answers);
        for resource in stack.all_declared() {
            let type_name = &resource.schema.type_name;
            let access = if may_narrow { resource.schema.access() } else { None };
            let Some(actions) = needs.get(type_name.as_str()).filter(|actions| !actions.is_empty()) else { continue };
            let arns = arns(stack, resource, &facts);
            for action in actions {
                let is_listed = access.is_some_and(|access| access.covers(action));
                if let (Some(arns), true) = (&arns, is_listed) {
                    self.named.entry(action.clone()).or_default().extend(arns.iter().cloned());
                    continue;
                }
                self.broad.entry(action.clone()).or_default().insert(type_name.clone());
                self.unnamed.extend(is_listed.then(|| resource.name.to_string()));
            }
            self.unknown_types.extend(access.is_none().then(|| type_name.clone()));
        }
    }

    pub fn on_everything(&self) -> impl Iterator<Item = &String> {
        self.broad.keys()
    }

    /// The id, actions and resources of each statement that grants by name.
    pub fn by_name(&self) -> Vec<(String, Vec<&String>, &Names)> {
        let mut sharing = indexmap::IndexMap::<_, Vec<_>>::new();
        for (action, arns) in self.named.iter().filter(|(action, _)| !self.broad.contains_key(*action)) {
            sharing.entry(arns).or_default().push(action);
        }
        let numbered = sharing.into_iter().zip(1..);
        numbered.map(|((arns, actions), number)| (format!("NamedResources{number}"), actions, arns)).collect()
    }

    /// What is granted on `*`, and why.
    pub fn remarks(&self) -> Vec<String> {
        if self.broad.is_empty() {
            return Vec::new();
        }
        let widened = self.broad.iter().filter(|(action, _)| self.named.contains_key(*action));
        let widened: Names = widened.map(|(action, _)| action.clone()).collect();
        let passing = self.broad.get("iam:PassRole").cloned().unwrap_or_default();
        let reasons = [
            (&self.unnamed, "the actions of resources whose names the spec does not fix"),
            (&self.unknown_types, "every action of types whose ARNs cloudrec does not know"),
            (&widened, "actions that another resource needs there too"),
            (&passing, "iam:PassRole, with which any role can be given to these types"),
        ];
        let mut lines = vec![
            format!("Granted on *: Cloud Control's own actions, and {}. Those are:", count(self.broad.len(), "other")),
            "  reads of configuration, and what handlers may do to other resources".to_owned(),
        ];
        let reasons = reasons.into_iter().filter(|(names, _)| !names.is_empty());
        lines.extend(reasons.map(|(names, why)| format!("  {why}: {}", some_of(names))));
        if !self.by_name().is_empty() {
            lines.push("The rest is granted by name, so pass the stack's parameters. An apply that deletes or".into());
            lines.push("renames a resource needs the earlier policy too, or one made with --broad.".into());
        }
        lines
    }
}
