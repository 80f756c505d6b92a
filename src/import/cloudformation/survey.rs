//! Binds the deployed templates, to learn what each entry evaluates to and which entries cloudrec refuses.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::tree::{self, Layout, Member};
use crate::path::Path;
use crate::plan::{Answers, Known};
use crate::refresh::Refresh;
use crate::runtime::RunError;
use crate::spec::{Inputs, Lookup, Problem, Spec, Stack, Template};

pub struct Survey {
    pub stack: Stack,
    pub answers: Answers,
    /// For each member, the resources and outputs with an error, and what it is.
    pub refused: Vec<BTreeMap<Path, String>>,
}

/// The member and the entry that an error is in, unless that is a nested stack's or no resource or output at all.
fn culprit(
    problem: &Problem,
    members: &[Member],
    templates: &HashMap<String, (usize, Template)>,
) -> Option<(usize, Path)> {
    let place = problem.place.as_ref()?;
    let (index, template) = templates.get(&place.file)?;
    let entry = template.entry_at(place)?;
    let can_go = match entry.steps().first()?.as_str() {
        "Resources" => !members[*index].is_nested_stack(entry.last()?),
        section => section == "Outputs",
    };
    can_go.then(|| (*index, entry.clone()))
}

pub async fn survey(
    refresh: &Refresh<'_>,
    members: &[Member],
    parameters: BTreeMap<String, String>,
) -> Result<Survey, RunError> {
    let layout = Layout { folder: "nested", from_root: "nested/", shares_files: false };
    let linked = layout.link(members, &members.iter().map(|member| member.template.clone()).collect::<Vec<_>>())?;
    let root = members.first().map(Member::file).unwrap_or_default();
    let copies = linked.files.iter().map(|file| (file.path.as_str(), file.text.as_str()));
    let spec = Arc::new(Spec::with_copies(&root, linked.root.as_bytes(), copies.clone())?);
    let inputs = Inputs {
        account: refresh.header.account.clone(),
        stack_ids: tree::stack_ids(members),
        parameters,
        ..Inputs::default()
    };
    let (nothing, mut answers) = (HashMap::new(), Answers::default());
    let (stack, errors) = loop {
        let known = Known::new(None, &nothing, &answers);
        let bound = Stack::bind_in_part(&spec, &refresh.context.registry, &inputs, &known);
        let is_due = |it: &Lookup| !it.is_secret() && !it.is_template() && !answers.fetched.contains_key(it);
        let due: Vec<_> = known.unanswered().into_iter().filter(is_due).collect();
        if due.is_empty() {
            break bound;
        }
        answers.fetched.extend(refresh.look_up(&due).await?);
    };

    let mut templates = HashMap::new();
    if !errors.is_empty() {
        for (file, text) in copies.chain([(root.as_str(), linked.root.as_str())]) {
            let index = members.iter().position(|member| layout.path_of(member) == file).unwrap_or(0);
            templates.insert(file.to_owned(), (index, Template::parse(file, text)?));
        }
    }
    let (mut refused, mut fatal) = (vec![BTreeMap::new(); members.len()], Vec::new());
    for problem in errors {
        match culprit(&problem, members, &templates) {
            Some((index, entry)) => {
                let prefixes = [
                    &*members[index].address.child(entry.last().unwrap_or_default()),
                    entry.last().unwrap_or_default(),
                ]
                .map(|name| format!("{name}: "));
                let reason =
                    prefixes.iter().find_map(|prefix| problem.message.strip_prefix(prefix)).unwrap_or(&problem.message);
                refused[index].entry(entry).or_insert_with(|| reason.to_owned());
            }
            None => fatal.push(problem),
        }
    }
    if fatal.is_empty() { Ok(Survey { stack, answers, refused }) } else { Err(fatal.into()) }
}
