//! How CloudFormation is made to give up its resources: an update that retains each of them, and only then a delete.

use super::tree::{Layout, Member};
use crate::import::inventory::{File, LettingGo, LettingGoStep};
use crate::path::Path;
use crate::runtime::shell_word;
use crate::spec::{Change, Changes, NESTED_STACK, Problem};
use crate::value::Value;

/// The limit on a template that is sent in the request, in bytes.
const MAX_TEMPLATE_BODY: usize = 51_200;
const POLICIES: [&str; 2] = ["DeletionPolicy", "UpdateReplacePolicy"];

/// A nested stack's own entry is not retained, or that stack would survive and go on managing its resources.
fn retain(entries: &Value, at: &Path, changes: &mut Changes) {
    for (name, entry) in entries.children() {
        let at = at.join(name);
        match (entry.as_list(), entry.child("Type").and_then(Value::as_str)) {
            (Some([_, _, looped]), _) => retain(looped, &at.child(2), changes),
            (_, Some(NESTED_STACK)) => changes.push((at.child(POLICIES[0]), Change::Remove)),
            (_, Some(_)) => changes.extend(POLICIES.map(|policy| (at.child(policy), Change::Set("Retain".into())))),
            _ => {}
        }
    }
}

/// The templates that retain everything, the root's first.
pub fn templates(members: &[Member]) -> Result<Vec<File>, Problem> {
    let retaining = |member: &Member| {
        let (at, mut changes) = (Path::of(["Resources"]), Changes::new());
        member.template.value.get(&at).inspect(|entries| retain(entries, &at, &mut changes));
        member.template.changed(&changes)
    };
    let Some(root) = members.first() else { return Ok(Vec::new()) };
    let folder = format!("{}-let-go", root.stack.name);
    let layout = Layout { folder: &format!("{folder}/nested"), from_root: "nested/", shares_files: true };
    let linked = layout.link(members, &members.iter().map(retaining).collect::<Result<Vec<_>, _>>()?)?;
    let path = format!("{folder}/template.{}", if root.template.is_json() { "json" } else { "yaml" });
    Ok([File { path, text: linked.root }].into_iter().chain(linked.files).collect())
}

pub struct Handover<'a> {
    pub root: &'a Member,
    pub files: &'a [File],
    /// What the files' paths are relative to.
    pub folder: &'a std::path::Path,
    /// The AWS CLI's flags for the account and region.
    pub flags: String,
    /// The parameters that stand for secrets which the stack's own template spells out.
    pub added: Vec<&'a str>,
    /// Each export that other stacks use, with those.
    pub imported: &'a [(String, String)],
    pub has_exports: bool,
    pub has_left_out: bool,
    pub is_rehearsal: bool,
}

impl Handover<'_> {
    fn aws(&self, words: &str) -> String {
        format!("aws cloudformation {words} --stack-name {}{}", shell_word(&self.root.stack.name), self.flags)
    }

    /// The commands that put the templates in S3 if they must be there, and the flag that then names the root's.
    fn upload(&self) -> (Vec<String>, String) {
        let Some(root) = self.files.first() else { return Default::default() };
        let (mut file, flags) = (self.folder.join(&root.path), &self.flags);
        let word = |file: &std::path::Path| shell_word(&file.display().to_string());
        let mut commands = Vec::new();
        if self.files.len() > 1 {
            let packaged = file.with_file_name("packaged.yaml");
            let (from, to) = (word(&file), word(&packaged));
            commands.push(format!(
                "aws cloudformation package --template-file {from} --output-template-file {to} --s3-bucket \"${{BUCKET:?}}\"{flags}"
            ));
            file = packaged;
        } else if root.text.len() <= MAX_TEMPLATE_BODY {
            return (commands, format!("--template-body {}", shell_word(&format!("file://{}", file.display()))));
        }
        let key = format!("{}-let-go.template", self.root.stack.name);
        commands.push(format!("aws s3 cp {} \"s3://${{BUCKET:?}}/{key}\"{flags}", word(&file)));
        (commands, format!("--template-url \"https://${{BUCKET:?}}.s3.amazonaws.com/{key}\""))
    }

    /// The shell refuses a variable that is not set, where it would pass a placeholder on as the new password.
    fn arguments(&self) -> String {
        let previous = self
            .root
            .stack
            .parameters
            .keys()
            .map(|name| shell_word(&format!("ParameterKey={name},UsePreviousValue=true")));
        let added = self.added.iter().map(|name| format!("\"ParameterKey={name},ParameterValue=${{{name}:?}}\""));
        let capabilities = self.root.stack.capabilities.iter().map(|it| shell_word(it));
        let lists =
            [("--parameters", previous.chain(added).collect::<Vec<_>>()), ("--capabilities", capabilities.collect())];
        lists
            .iter()
            .filter(|(_, words)| !words.is_empty())
            .map(|(flag, words)| format!(" {flag} {}", words.join(" ")))
            .collect()
    }

    fn steps(&self) -> Vec<LettingGoStep> {
        let ((upload, template), arguments) = (self.upload(), self.arguments());
        let mut steps = vec![LettingGoStep::new(
            "Stop every pipeline that deploys the stack, and check that cloudrec's plan is empty.",
            Vec::new(),
            "a deploy between these steps takes Retain off again, and the last step then destroys the resources.",
        )];
        if !upload.is_empty() {
            let action =
                "Set $BUCKET to a bucket of yours in this region, and upload the templates that retain everything.";
            steps.push(LettingGoStep::new(
                action,
                upload,
                "the update fails, and the last step would destroy every resource.",
            ));
        }
        let secrets: String = self
            .added
            .iter()
            .map(|name| format!(" Set ${name} to the secret that the stack's own template has in its place."))
            .collect();
        let nested = if self.files.len() > 1 { " --include-nested-stacks" } else { "" };
        let change_set = |words: &str| self.aws(&format!("{words} --change-set-name let-go"));
        steps.push(LettingGoStep::new(
            &format!("Preview the update. Go on only if it changes no resource's properties, or finds no change at all.{secrets}"),
            vec![
                format!("{} {template}{arguments}{nested}", change_set("create-change-set")),
                change_set("wait change-set-create-complete"),
                change_set("describe-change-set"),
            ],
            "a mistyped secret, a lost character or a newer value in Parameter Store could change or replace a resource.",
        ));
        steps.push(LettingGoStep::new(
            "Put Retain on every resource. Go on only if both commands succeed.",
            vec![format!("{} {template}{arguments}", self.aws("update-stack")), self.aws("wait stack-update-complete")],
            "the last step destroys every resource of the stack, with its data.",
        ));
        if !self.imported.is_empty() {
            let uses: Vec<_> = self.imported.iter().map(|(export, users)| format!("{export} in {users}")).collect();
            let action =
                format!("Write out the exports that other stacks import, and deploy those: {}.", uses.join("; "));
            steps.push(LettingGoStep::new(
                &action,
                Vec::new(),
                "CloudFormation cancels the delete. Nothing is destroyed.",
            ));
        }
        if self.root.stack.has_termination_protection {
            let command = self.aws("update-termination-protection --no-enable-termination-protection");
            steps.push(LettingGoStep::new(
                "Turn termination protection off.",
                vec![command],
                "CloudFormation refuses the delete. Nothing is destroyed.",
            ));
        }
        steps.push(LettingGoStep::new(
            "Delete the stack, which now leaves its resources as they are.",
            vec![self.aws("delete-stack"), self.aws("wait stack-delete-complete")],
            "both tools manage the resources, and a later deploy or delete of the stack can undo or destroy cloudrec's work.",
        ));
        steps
    }

    pub fn letting_go(&self) -> LettingGo {
        let warnings = [
            (self.is_rehearsal, "This was a rehearsal. Do not run these commands: they would reach the real account."),
            (self.has_left_out, "What is not imported is retained too. Once the stack is deleted, no tool manages it."),
            (
                self.has_exports,
                "The stack's exports end with it, so no CloudFormation stack can import them afterwards.",
            ),
        ];
        let warnings = warnings.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text.to_owned()).collect();
        LettingGo { tool: "CloudFormation", steps: self.steps(), files: self.files.to_vec(), warnings }
    }
}
