//! The gate and the disposals, as named scenarios: what state has, what the spec says now, and what the plan decides.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use super::*;
use crate::record::{Creation, Disposal, Entries, Entry, Lifecycle, Record};
use crate::schema::Registry;
use crate::spec::{self, Spec, Stack};
use crate::value::{Identifier, Salt, Vault};

static REGISTRY: LazyLock<Registry> = LazyLock::new(Registry::bundled);

const VPC: &str = "Vpc: {Type: 'AWS::EC2::VPC', Properties: {CidrBlock: 10.0.0.0/16}}";
const SUBNET: &str = "Subnet: {Type: 'AWS::EC2::Subnet', Properties: {VpcId: !Ref Vpc, CidrBlock: 10.0.1.0/24}}";
const QUEUE: &str = "Queue: {Type: 'AWS::SQS::Queue', Properties: {QueueName: jobs}}";
const DATABASE: &str = "Db: {Type: 'AWS::RDS::DBInstance', Properties: {Engine: postgres}}";
const PROTECT: &str = "Metadata: {cloudrec: {Protect: true}}";

fn with(entry: &str, attribute: &str) -> String {
    entry.replacen("{Type:", &format!("{{{attribute}, Type:"), 1)
}

fn widened(vpc: &str) -> String {
    vpc.replace("/16", "/15")
}

fn bind(entries: &[&str]) -> Stack {
    let text = format!("Resources:\n  {}\n", entries.join("\n  "));
    let spec = Arc::new(Spec::parse("spec.yaml", text.as_bytes()).unwrap());
    let (attributes, answers) = (HashMap::new(), Answers::default());
    Stack::bind(&spec, &REGISTRY, &spec::Inputs::default(), &Known::new(None, &attributes, &answers)).unwrap()
}

fn named(name: &str) -> Consent {
    Consent::Named([name.into()].into())
}

#[derive(Default)]
struct Scenario {
    entries: Entries,
    options: Options,
    neighbours: Neighbours,
}

impl Scenario {
    /// State after an apply of these entries. Each resource's identifier is its name in lower case.
    fn applied(entries: &[&str]) -> Self {
        let (stack, answers, mut state) = (bind(entries), Answers::default(), Entries::new());
        for (name, resource) in &stack.resources {
            let attributes = Attributes::all_remembered(&state, &REGISTRY);
            let desired =
                stack.evaluate(resource, &Known::new(Some(&stack), &attributes, &answers)).unwrap().properties;
            let creation = Creation {
                type_name: resource.schema.type_name.clone(),
                desired: desired.clone(),
                lifecycle: Lifecycle::of(resource),
                identifier: None,
                claimable: true,
                replaced: Disposal::Delete,
            };
            let record =
                Record { baseline: Some(desired), ..Record::created(&creation, Identifier(name.to_lowercase())) };
            state.insert(name.clone(), Arc::new(Entry { current: Some(record), ..Entry::default() }));
        }
        Self { entries: state, ..Self::default() }
    }

    /// Gives an entry a deposed resource: a copy of its current one, after `edit`.
    fn deposing(mut self, name: &str, edit: impl FnOnce(&mut Record)) -> Self {
        let entry = Arc::make_mut(self.entries.get_mut(name).unwrap());
        let mut old = Record { identifier: Identifier("old".to_owned()), ..entry.current.clone().unwrap() };
        edit(&mut old);
        entry.deposed.push(old);
        self
    }

    fn plan(&self, entries: &[&str]) -> Plan {
        let vault = &Vault::new(Salt::random());
        let inputs = Inputs {
            prefix: "",
            joint: &Default::default(),
            stack: Some(&bind(entries)),
            entries: &self.entries,
            observed: None,
            answers: &Answers::default(),
            registry: &REGISTRY,
            vault,
            account: None,
            ignore_tags: &[],
            neighbours: &self.neighbours,
            replacing: &Default::default(),
            options: &self.options,
        };
        let mut draft = draft(inputs);
        review(&mut draft, &[inputs]);
        draft.finish(Findings::default(), &|_, text| text.to_owned())
    }

    /// Checks each step that has work, written as `action Name: disposal of the old, deposed disposals, blocks`.
    #[track_caller]
    fn decides(&self, entries: &[&str], expected: &[&str]) {
        let plan = self.plan(entries);
        assert!(plan.problems.is_empty(), "{:?}", plan.problems);
        let describe = |step: &Step| {
            let old = step.removal().map(|removal| format!("{:?}", removal.disposal));
            let deposed = step.deposed.iter().map(|it| format!("deposed {:?}", it.removal.disposal));
            let blocks = step.blocks.iter().map(|block| format!("{block:?}").split(' ').take(1).collect());
            let parts: Vec<String> = old.into_iter().chain(deposed).chain(blocks).collect();
            format!("{} {}: {}", step.action(), step.name, parts.join(", "))
        };
        assert_eq!(plan.steps.iter().filter(|step| step.writes()).map(describe).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_replacement_waits_for_consent_which_takes_in_its_cascade() {
    let (mut scenario, spec) = (Scenario::applied(&[VPC, SUBNET]), [&widened(VPC), SUBNET]);
    scenario.decides(&spec, &["replace Vpc: Delete, ReplaceUnconsented", "replace Subnet: Delete, ReplaceUnconsented"]);
    let plan = scenario.plan(&spec);
    assert_eq!(plan.steps.iter().map(|step| step.unconsented_replace().is_some()).collect::<Vec<_>>(), [true, false]);
    scenario.options.allow_replace = named("Vpc");
    scenario.decides(&spec, &["replace Vpc: Delete", "replace Subnet: Delete"]);
}

#[test]
fn consent_to_a_cascade_stops_at_a_resource_that_holds_data() {
    let logs = "Logs: {Type: 'AWS::Logs::LogGroup', Properties: {LogGroupName: !Ref Vpc}}";
    let mut scenario = Scenario::applied(&[VPC, logs]);
    scenario.options.allow_replace = named("Vpc");
    scenario.decides(&[&widened(VPC), logs], &["replace Vpc: Delete", "replace Logs: Delete, ReplaceUnconsented"]);
}

#[test]
fn only_a_delete_of_data_needs_consent_and_a_destroy_gives_it() {
    let mut scenario = Scenario::applied(&[VPC, SUBNET, QUEUE]);
    scenario.decides(&[VPC], &["delete Queue: Delete, DeleteUnconsented", "delete Subnet: Delete"]);
    scenario.options.purpose = Purpose::Destroy;
    scenario.decides(&[VPC], &["delete Queue: Delete", "delete Subnet: Delete", "delete Vpc: Delete"]);
}

#[test]
fn no_flag_gets_past_protection_whether_state_or_the_spec_has_it() {
    let protected = with(VPC, PROTECT);
    for (applied, now) in [(protected.as_str(), VPC), (VPC, &protected)] {
        let mut scenario = Scenario::applied(&[applied]);
        scenario.options.allow_replace = Consent::Everybody;
        scenario.decides(&[&widened(now)], &["replace Vpc: Delete, Protected"]);
    }
}

#[test]
fn the_more_careful_deletion_policy_wins() {
    let [retain, delete] = ["Retain", "Delete"].map(|policy| with(QUEUE, &format!("DeletionPolicy: {policy}")));
    for (applied, now) in [(&retain, &delete), (&delete, &retain)] {
        let mut scenario = Scenario::applied(&[applied]);
        scenario.options.purpose = Purpose::Destroy;
        scenario.decides(&[now], &["forget Queue: Forget"]);
    }
}

#[test]
fn a_snapshot_is_taken_where_the_type_can_and_blocks_where_it_cannot() {
    let [database, queue] = [DATABASE, QUEUE].map(|entry| with(entry, "DeletionPolicy: Snapshot"));
    let mut scenario = Scenario::applied(&[&database, &queue]);
    scenario.options.purpose = Purpose::Destroy;
    scenario.decides(&[VPC], &["delete Db: Snapshot", "delete Queue: Snapshot, SnapshotUnsupported"]);
}

#[test]
fn a_replaced_resource_is_retained_unless_the_new_one_needs_its_name() {
    let logs = "Logs: {Type: 'AWS::Logs::LogGroup', UpdateReplacePolicy: Retain, Properties: {LogGroupName: app}}";
    let mut scenario = Scenario::applied(&[logs]);
    scenario.options.replace = vec!["Logs".into()];
    scenario.decides(&[&logs.replace("app", "web")], &["replace Logs: Forget"]);
    scenario.decides(&[logs], &["replace Logs: Forget, RetainedNameClash"]);
}

#[test]
fn a_deposed_resource_is_saved_by_a_later_retain_unless_it_never_worked() {
    let retaining = with(QUEUE, "UpdateReplacePolicy: Retain");
    let scenario = Scenario::applied(&[QUEUE]).deposing("Queue", |_| {});
    scenario.decides(&[QUEUE], &["none Queue: deposed Delete, DeleteUnconsented"]);
    scenario.decides(&[&retaining], &["none Queue: deposed Forget"]);
    let scenario = Scenario::applied(&[QUEUE]).deposing("Queue", |old| old.failure = Some("it failed".to_owned()));
    scenario.decides(&[&retaining], &["none Queue: deposed Delete, DeleteUnconsented"]);
}

#[test]
fn what_another_stack_tracks_is_not_deleted() {
    let mut scenario = Scenario::applied(&[VPC, SUBNET]);
    scenario.neighbours.add("payments", &Scenario::applied(&[VPC, SUBNET]).entries, None, None, &REGISTRY);
    scenario.decides(&[VPC], &["delete Subnet: Delete, OwnedElsewhere"]);
}

#[test]
fn a_resource_is_not_deleted_first_from_under_a_dependent_that_is_out_of_scope() {
    let role = "Role: {Type: 'AWS::IAM::Role', Properties: {RoleName: app, AssumeRolePolicyDocument: {}}}";
    let user = with(QUEUE, "DependsOn: Role");
    let mut scenario = Scenario::applied(&[role, &user]);
    (scenario.options.targets, scenario.options.replace) = (vec!["Role".into()], vec!["Role".into()]);
    scenario.decides(&[role, &user], &["replace Role: Delete, InUse"]);
}

#[test]
fn the_schedule_hands_the_executor_each_disposal() {
    let vpc = with(VPC, "UpdateReplacePolicy: Retain");
    let (scenario, spec) = (Scenario::applied(&[&vpc, SUBNET]), [&widened(&vpc), SUBNET]);
    let plan = scenario.plan(&spec);
    let tasks = schedule::schedule(&plan, Some(&bind(&spec)));
    let tasks: Vec<_> = tasks.iter().map(|task| format!("{} {}", task.action, plan.steps[task.step].name)).collect();
    assert_eq!(tasks, ["create Vpc", "forget Vpc", "create Subnet", "delete Subnet"]);
}
