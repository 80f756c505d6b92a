//! A stack with its nested stacks, and the files that hold their templates.

use std::collections::{BTreeMap, HashMap};

use futures::future::try_join_all;
use regex::{Captures, Regex};

use crate::address::Address;
use crate::import::inventory::File;
use crate::path::Path;
use crate::provider::stacks::{DeployedStack, read_stack};
use crate::runtime::{RunError, shell_word};
use crate::session::Session;
use crate::spec::{Change, NESTED_STACK, Problem, Template};
use crate::value::Value;

/// CloudFormation's limit on the resources of all nested stacks together.
const MAX_STACKS: usize = 2500;
/// In these, the template says what exists, and the stack can take the update that lets go.
const SETTLED: [&str; 5] =
    ["CREATE_COMPLETE", "UPDATE_COMPLETE", "UPDATE_ROLLBACK_COMPLETE", "IMPORT_COMPLETE", "IMPORT_ROLLBACK_COMPLETE"];

/// One stack of the tree. In a list of them the root is first, and a parent comes before its children.
pub struct Member {
    /// That of its entry. The root's is empty.
    pub address: Address,
    pub parent: Option<usize>,
    pub stack: DeployedStack,
    /// With the changes that the spec and the template for letting go have in common.
    pub template: Template,
}

impl Member {
    /// What messages call its template.
    pub fn file(&self) -> String {
        label(&self.stack)
    }

    pub fn entry(&self, logical_id: &str) -> Option<&Value> {
        self.template.value.child("Resources")?.child(logical_id)
    }

    pub fn declaration(&self, parameter: &str) -> Option<&Value> {
        self.template.value.child("Parameters")?.child(parameter)
    }

    /// Any value but an explicit false counts, as in a spec.
    pub fn is_no_echo(&self, parameter: &str) -> bool {
        let flag = self.declaration(parameter).and_then(|it| it.child("NoEcho")?.text());
        flag.is_some_and(|flag| !flag.eq_ignore_ascii_case("false"))
    }

    pub fn physical_id(&self, logical_id: &str) -> Option<&str> {
        self.stack.resources.get(logical_id)?.physical_id.as_deref()
    }

    pub fn is_nested_stack(&self, logical_id: &str) -> bool {
        self.stack.resources.get(logical_id).is_some_and(|it| it.type_name == NESTED_STACK && it.physical_id.is_some())
    }
}

fn label(stack: &DeployedStack) -> String {
    format!("the template of {}", stack.name)
}

fn expect_settled(DeployedStack { name, status, .. }: &DeployedStack) -> Result<(), RunError> {
    match status.as_str() {
        settled if SETTLED.contains(&settled) => Ok(()),
        busy if busy.ends_with("_IN_PROGRESS") => Err(RunError::new(
            format!(
                "the stack {name} is in the middle of an operation ({status}), so its template may not say what exists"
            ),
            "Nothing was imported. Wait until the operation has ended, and import again.",
        )),
        _ => Err(RunError::new(
            format!("the stack {name} is in {status}, where it cannot take the update that would make it let go"),
            "Nothing was imported. Repair the stack first, or take what it has left with `cloudrec import live`.",
        )),
    }
}

/// YAML reads a value that starts with a lone `?`, as one that started with an emoji now does, as a key.
fn with_question_marks_quoted(text: &str) -> Option<String> {
    let pattern = Regex::new(r"(?mR)^([ -]*(?:[\w:.-]+:|-) +)(\?(?: .*)?)$").ok()?;
    Some(pattern.replace_all(text, |it: &Captures| format!("{}'{}'", &it[1], it[2].replace('\'', "''"))).into_owned())
}

async fn read_member(
    session: &Session,
    name: &str,
    address: Address,
    parent: Option<usize>,
) -> Result<Member, RunError> {
    let Some(stack) = read_stack(session, name).await? else {
        let account = session.account().await?;
        let message = format!("there is no stack {name} in account {}, {}", account.id, account.region);
        return Err(RunError::new(message, "Check the name, --region and --profile."));
    };
    if let (Some(root), None) = (&stack.root_id, parent) {
        let help =
            format!("Import the root, which brings it along: cloudrec import cloudformation {}", shell_word(root));
        return Err(RunError::new(format!("{name} is a nested stack, and only its root can let go of it"), help));
    }
    expect_settled(&stack)?;
    let template = Template::parse(&label(&stack), &stack.template).or_else(|problem| {
        with_question_marks_quoted(&stack.template).and_then(|text| Template::parse("", &text).ok()).ok_or(problem)
    })?;
    Ok(Member { address, parent, stack, template })
}

/// A child is read by its id, since the object at its `TemplateURL` may have changed or expired.
pub async fn read(session: &Session, name: &str) -> Result<Vec<Member>, RunError> {
    let (mut members, mut done) = (vec![read_member(session, name, Address::default(), None).await?], 0);
    while done < members.len() {
        let mut reads = Vec::new();
        for (index, member) in members.iter().enumerate().skip(done) {
            for logical_id in member.stack.resources.keys().filter(|it| member.is_nested_stack(it)) {
                // Its file is named after it.
                if member.entry(logical_id).is_none() || !logical_id.chars().all(|c| c.is_ascii_alphanumeric()) {
                    let message = format!("{} has no entry for its nested stack {logical_id}", member.file());
                    return Err(RunError::new(message, "Nothing was imported. Deploy the stack again first."));
                }
                let id = member.physical_id(logical_id).unwrap_or_default();
                reads.push(read_member(session, id, member.address.child(logical_id), Some(index)));
            }
        }
        if members.len() + reads.len() > MAX_STACKS {
            return Err(Problem::error(format!("{name} is over the limit of {MAX_STACKS} nested stacks")).into());
        }
        let children = try_join_all(reads).await?;
        done = members.len();
        members.extend(children);
    }
    Ok(members)
}

pub fn stack_ids(members: &[Member]) -> BTreeMap<Address, String> {
    members.iter().map(|member| (member.address.clone(), member.stack.id.clone())).collect()
}

/// The templates of a tree, each pointing to the local copies of its children.
pub struct Linked {
    pub root: String,
    pub files: Vec<File>,
}

/// Where the copies go.
pub struct Layout<'a> {
    pub folder: &'a str,
    /// The way from the root template to that folder.
    pub from_root: &'a str,
    /// Whether children with the same text have one file.
    pub shares_files: bool,
}

impl Layout<'_> {
    fn name_of(member: &Member) -> String {
        format!("{}.{}", member.address, if member.template.is_json() { "json" } else { "yaml" })
    }

    pub fn path_of(&self, member: &Member) -> String {
        format!("{}/{}", self.folder, Self::name_of(member))
    }

    /// `templates` has one for each member.
    pub fn link(&self, members: &[Member], templates: &[Template]) -> Result<Linked, Problem> {
        let (mut linked, mut names) = (Linked { root: String::new(), files: Vec::new() }, HashMap::new());
        let mut changes: Vec<_> = members.iter().map(|_| Vec::new()).collect();
        for (index, member) in members.iter().enumerate().rev() {
            let text = templates[index].changed(&changes[index])?.text;
            let Some(parent) = member.parent else {
                linked.root = text;
                break;
            };
            if !self.shares_files {
                names.clear();
            }
            let name: &String = names.entry(text).or_insert_with_key(|text| {
                linked.files.insert(0, File { path: self.path_of(member), text: text.clone() });
                Self::name_of(member)
            });
            let url = if parent == 0 { format!("{}{name}", self.from_root) } else { name.clone() };
            let at = Path::of(["Resources", member.address.logical_id(), "Properties", "TemplateURL"]);
            changes[parent].push((at, Change::Set(url.into())));
        }
        Ok(linked)
    }
}
