//! Importing a CloudFormation stack. Its own template becomes the spec, changed as little as can be.

mod expression;
mod identifiers;
mod left_out;
mod letting_go;
mod live_values;
mod parameters;
mod question_marks;
mod secrets;
mod survey;
mod tree;

use std::collections::{BTreeMap, HashSet};

use async_trait::async_trait;
use futures::future::join_all;

use self::expression::mentions;
use self::identifiers::{PhysicalIds, identify};
use self::left_out::LeftOut;
use self::letting_go::Handover;
use self::live_values::LiveValues;
use self::parameters::Secrets;
use self::survey::{Survey, survey};
use self::tree::{Layout, Member};
use super::importer::Importer;
use super::inventory::{File, Found, Inventory, LettingGo, NewSpec, Selection, Skipped};
use crate::address::Address;
use crate::path::Path;
use crate::provider::stacks::{StackResource, importers};
use crate::refresh::Refresh;
use crate::runtime::{RunError, shell_word};
use crate::spec::{Change, NESTED_STACK, Template, escape};
use crate::value::{Identifier, Secret, Vault};

/// Types that make nothing in the account, and that a spec accepts.
const NO_RESOURCE: [&str; 2] = [NESTED_STACK, "AWS::CDK::Metadata"];

#[derive(Default)]
pub struct CloudFormationStack {
    name: String,
    /// For the AWS CLI, in the steps that let go.
    profile: Option<String>,
    members: Vec<Member>,
    secrets: Secrets,
    /// As in [`Survey`].
    refused: Vec<BTreeMap<Path, String>>,
    /// Each export that other stacks use, with those.
    imported: Vec<(String, String)>,
    retaining: Vec<File>,
    notes: Vec<String>,
}

/// The resources of a stack, its nested stacks aside.
fn resources(member: &Member) -> impl Iterator<Item = (&String, &StackResource)> {
    member.stack.resources.iter().filter(|(_, resource)| !NO_RESOURCE.contains(&resource.type_name.as_str()))
}

impl CloudFormationStack {
    pub fn new(name: String, profile: Option<String>) -> Self {
        Self { name, profile, ..Self::default() }
    }

    fn parameter_values(&self) -> BTreeMap<String, String> {
        let deployed = self.members.iter().take(1).flat_map(|root| &root.stack.parameters);
        deployed.chain(&self.secrets.added).map(|(name, value)| (name.clone(), value.clone())).collect()
    }

    async fn find_importers(&mut self, refresh: &Refresh<'_>) {
        let exports: Vec<_> = self.members.iter().flat_map(|member| &member.stack.exports).collect();
        let answers = join_all(exports.iter().map(|export| importers(&refresh.context.session, export))).await;
        for (export, answer) in exports.into_iter().zip(answers) {
            let mut users = answer.unwrap_or_else(|fault| vec![format!("any stack that uses it ({})", fault.message)]);
            users.retain(|user| !self.members.iter().any(|member| member.stack.name == *user));
            if !users.is_empty() {
                self.imported.push((export.clone(), users.join(", ")));
            }
        }
    }

    async fn list(&self, refresh: &Refresh<'_>, survey: &Survey) -> Result<Inventory, RunError> {
        let mut physical_ids = PhysicalIds::new();
        for member in &self.members {
            let made =
                resources(member).filter_map(|(name, it)| Some((member.address.child(name), it.physical_id.clone()?)));
            physical_ids.extend(made);
        }
        let (mut identified, mut inventory) = (identify(refresh, survey, &physical_ids).await?, Inventory::default());
        for (member, refused) in self.members.iter().zip(&survey.refused) {
            for (logical_id, StackResource { type_name, physical_id }) in resources(member) {
                let name = member.address.child(logical_id);
                let identifiers =
                    match (refused.get(&Path::of(["Resources", logical_id])), physical_id, identified.remove(&name)) {
                        (Some(reason), ..) => Err(reason.clone()),
                        (_, None, _) => Err("CloudFormation has not made it".to_owned()),
                        (.., Some(identifiers)) => identifiers,
                        _ if member.entry(logical_id).is_none() => {
                            Err("the stack's template no longer declares it".to_owned())
                        }
                        (_, Some(id), None) => Ok(vec![Identifier(id.clone())]),
                    };
                let (origin, type_name) = (name.to_string(), type_name.clone());
                match identifiers {
                    Ok(identifiers) => {
                        inventory.found.push(Found { origin, name, type_name, identifiers, ..Found::default() })
                    }
                    Err(reason) => inventory.skipped.push(Skipped { origin, reason }),
                }
            }
        }
        inventory.secrets =
            self.secrets.known.iter().map(|text| Secret::new(text.as_str(), "{{secret:literal}}")).collect();
        Ok(inventory)
    }

    /// A member's template without the entries that are not taken. Those that must follow them are skipped too.
    fn kept(
        &self,
        index: usize,
        live: &LiveValues,
        vault: &Vault,
        selection: &mut Selection,
    ) -> Result<Template, RunError> {
        let (member, refused) = (&self.members[index], &self.refused[index]);
        let taken: HashSet<&Address> = selection.taken.iter().map(|it| &it.found.name).collect();
        let untaken = resources(member)
            .map(|(name, _)| name.as_str())
            .filter(|name| !taken.contains(&member.address.child(name)));
        let invalid = refused.keys().filter(|at| at.parent() == Some(Path::of(["Resources"]))).filter_map(Path::last);
        let gone = untaken.chain(invalid).map(String::from).collect();
        let children = self.members.iter().filter(|it| it.parent == Some(index)).collect();
        let (mut changes, followers) = LeftOut { member, children, live, vault, gone }.changes(refused)?;
        for (logical_id, reason) in followers.into_iter().filter(|(name, _)| member.physical_id(name).is_some()) {
            let name = member.address.child(&logical_id);
            selection.taken.retain(|it| it.found.name != name);
            selection.skipped.push(Skipped::new(name.as_str(), reason));
        }
        // A nested stack has the root's tags, and those of its entry, from the spec already.
        for (key, value) in member.stack.tags.iter().filter(|(key, _)| index == 0 && !key.starts_with("aws:")) {
            changes.push((Path::of(["Metadata", "cloudrec", "DefaultTags", key]), Change::Set(escape(value).into())));
        }
        Ok(member.template.changed(&changes)?)
    }
}

#[async_trait(?Send)]
impl Importer for CloudFormationStack {
    fn describe(&self) -> String {
        format!("the CloudFormation stack {}", self.name)
    }

    async fn inventory(&mut self, refresh: &Refresh<'_>) -> Result<Inventory, RunError> {
        let given = refresh.source.parameters.texts();
        self.members = tree::read(&refresh.context.session, &self.name).await?;
        let root = &mut self.members[0];
        parameters::expect_no_echo_values(root, &given)?;
        // The asterisks give way to the real values, which are given again to each later run.
        let hidden: Vec<_> = given.iter().filter(|(name, _)| root.is_no_echo(name)).collect();
        root.stack.parameters.extend(hidden.into_iter().map(|(name, value)| (name.clone(), value.clone())));
        self.secrets = parameters::move_secrets(&mut self.members, &refresh.context.registry, &given)?;
        let survey = survey(refresh, &self.members, self.parameter_values()).await?;
        let inventory = self.list(refresh, &survey).await?;
        let is_missing = |name: &&Address| {
            let member = self.members.iter().find(|member| member.address == name.parent());
            member.is_none_or(|member| !member.stack.resources.contains_key(name.logical_id()))
        };
        let missing = survey.stack.resources.keys().filter(is_missing);
        self.notes = missing
            .map(|name| format!("{name} is in the template and not in the stack, so an apply may create it."))
            .collect();
        self.refused = survey.refused;
        self.find_importers(refresh).await;
        Ok(inventory)
    }

    async fn spec(&mut self, refresh: &Refresh<'_>, selection: &mut Selection) -> Result<NewSpec, RunError> {
        let live = LiveValues::of(&selection.taken, &refresh.vault);
        let (doubts, mut notes) = (question_marks::restore(&mut self.members, &live)?, std::mem::take(&mut self.notes));
        if !doubts.is_empty() {
            notes.push(format!(
                "CloudFormation reports each character beyond ASCII as ?, and no read confirms the ? in: {}. Check those in \
                 the spec, and in the template that lets go.",
                doubts.join(", ")
            ));
        }
        let names: Vec<_> = self.secrets.added.keys().chain(&self.secrets.concealed).map(String::as_str).collect();
        if !names.is_empty() {
            notes.push(format!(
                "The stack has secrets in the clear, which are now NoEcho parameters: {}.",
                names.join(", ")
            ));
        }
        self.retaining = letting_go::templates(&self.members)?;
        let mut kept: Vec<_> = (0..self.members.len())
            .map(|index| self.kept(index, &live, &refresh.vault, selection))
            .collect::<Result<_, _>>()?;
        // A new parameter that only a left-out entry used would be asked of every run, to no purpose.
        let used: HashSet<_> = mentions(&kept[0].value, &Path::root()).into_iter().map(|it| it.name).collect();
        let unused: Vec<_> = self.secrets.added.keys().filter(|name| !used.contains(name.as_str())).cloned().collect();
        kept[0] = kept[0]
            .changed(&Vec::from_iter(unused.iter().map(|it| (Path::of(["Parameters", it]), Change::CommentOut))))?;
        let folder = format!("{}-nested", self.members[0].stack.name);
        let linked = Layout { folder: &folder, from_root: &format!("{folder}/"), shares_files: true }
            .link(&self.members, &kept)?;
        let (mut parameters, stack_ids) = (self.parameter_values(), tree::stack_ids(&self.members));
        parameters.retain(|name, _| !unused.contains(name));
        Ok(NewSpec { text: linked.root, files: linked.files, parameters, stack_ids, notes })
    }

    fn letting_go(&self, refresh: &Refresh<'_>, selection: &Selection) -> LettingGo {
        let Some(root) = self.members.first() else { return LettingGo::default() };
        let region = refresh.header.account.iter().map(|account| format!(" --region {}", account.region));
        let profile = self.profile.iter().map(|profile| format!(" --profile {}", shell_word(profile)));
        Handover {
            root,
            files: &self.retaining,
            folder: &refresh.source.folder,
            flags: region.chain(profile).collect(),
            added: self.secrets.added.keys().map(String::as_str).collect(),
            imported: &self.imported,
            has_exports: self.members.iter().any(|member| !member.stack.exports.is_empty()),
            is_rehearsal: refresh.context.session.is_sandbox(),
            has_left_out: !selection.skipped.is_empty(),
        }
        .letting_go()
    }
}
