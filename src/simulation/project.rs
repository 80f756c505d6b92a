//! Two stacks as one plan, spoilt at every request and journal write of a create, a replacement, a move and a destroy.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use serde_json::json;

use super::checks::{self, Verdict};
use super::design::Design;
use super::tap::{Mishap, Tap};
use super::world::{Rig, Run, World};
use crate::apply::{self, Member, Outcome, Request};
use crate::plan::Options;
use crate::record::{Entries, readdressed};
use crate::runtime::{Context, Membership, ProjectStores, Source};
use crate::spec::{Lookup, Problem, Spec};
use crate::state::{self, Location, Store};
use crate::value::Json;

const STACKS: [&str; 2] = ["app", "network"];
const TOPIC: &str = "AWS::SNS::Topic";

#[derive(Clone, Copy)]
struct Specs {
    block: &'static str,
    has_moved_topic: bool,
}

const FIRST: Specs = Specs { block: "10.0.0.0/16", has_moved_topic: false };

impl Specs {
    /// The app takes the VPC as an output for its subnet, and as an export for its security group.
    fn of(self, stack: &str) -> Json {
        let mut spec = match stack {
            "network" => json!({
                "Resources": {"Vpc": {"Type": "AWS::EC2::VPC", "Properties": {"CidrBlock": self.block}}},
                "Outputs": {"VpcId": {"Value": {"Ref": "Vpc"}, "Export": {"Name": "vpc"}}},
            }),
            _ => json!({
                "Parameters": {"VpcId": {"Type": "String"}},
                "Resources": {
                    "Subnet": {"Type": "AWS::EC2::Subnet", "Properties": {"VpcId": {"Ref": "VpcId"}, "CidrBlock": "10.0.1.0/24"}},
                    "Group": {"Type": "AWS::EC2::SecurityGroup", "Properties": {"VpcId": {"Fn::ImportValue": "vpc"}, "GroupDescription": "app"}},
                },
            }),
        };
        match (stack, self.has_moved_topic) {
            ("network", false) => spec["Resources"]["Topic"] = json!({"Type": TOPIC}),
            ("app", true) => {
                spec["Resources"]["Alerts"] =
                    json!({"Type": TOPIC, "Metadata": {"cloudrec": {"MovedFrom": "network:Topic"}}})
            }
            _ => {}
        }
        spec
    }
}

struct Environment<'r> {
    world: World<'r>,
    stores: Arc<[(String, Arc<dyn Store>)]>,
}

impl Environment<'_> {
    fn open(&self, specs: Specs, run: &Run) -> (Tap, Vec<(Context, Source)>, Options) {
        let (tap, shared, _, options) = self.world.prepare(&Design::default(), run);
        let open = |(name, store): &(String, Arc<dyn Store>)| {
            let (_, alone, source, _) = self.world.prepare(&Design::default(), run);
            let stores = ProjectStores {
                own: name.clone(),
                stores: Arc::clone(&self.stores),
                location: state::memory(),
                session: Arc::clone(&alone.session),
            };
            let (provider, store) = (Arc::new(tap.clone()), Arc::new(tap.with_store(Arc::clone(store))));
            let context = Context { run: shared.run.clone(), provider, store, project: Some(stores), ..alone };
            let vpc = (Lookup::Output { stack: "network".into(), name: "VpcId".into() }, Problem::error(""));
            let project = Membership {
                environment: "dev".into(),
                folder: Default::default(),
                state: Location::Folder(Default::default()),
                assets: None,
                stack_name: name.clone(),
                home: Default::default(),
                access: Default::default(),
                links: (name == "app").then(|| ("VpcId".to_owned(), vpc)).into_iter().collect(),
                enabled: Arc::new(STACKS.map(String::from).into()),
                claims: Rc::new(LazyCell::new(Box::new(|| Ok(BTreeMap::new())))),
            };
            let spec = Spec::parse(name, specs.of(name).to_string().as_bytes()).unwrap();
            (context, Source { spec: Some(Arc::new(spec)), stack: name.clone(), project: Some(project), ..source })
        };
        let stacks = self.stores.iter().map(open).collect();
        (tap, stacks, options)
    }

    /// Whether the run succeeded, and whether its mishap struck.
    async fn run(&mut self, specs: Specs, run: &Run) -> (bool, bool) {
        let (tap, stacks, options) = self.open(specs, run);
        let members: Vec<_> = stacks.iter().map(|(context, source)| Member { context, source }).collect();
        let request = Request { stacks: &members, options: &options, saved: None, hold: None };
        let ending = tokio::select! {
            biased;
            () = tap.crashed.notified() => None,
            ending = Box::pin(apply::reconcile("apply", request)) => Some(ending),
        };
        let log = std::mem::take(&mut *tap.log());
        self.world.story.extend([format!("{run:?}")].into_iter().chain(log.story));
        let problems = match &ending {
            Some(Ok(Outcome::Done { summary, .. })) => &summary.failures[..],
            Some(Err(failure)) => &failure.0,
            _ => &[],
        };
        self.world.story.extend(problems.iter().map(|problem| format!("error: {}", problem.message)));
        (matches!(ending, Some(Ok(Outcome::Done { summary, .. })) if summary.is_success()), !log.struck.is_empty())
    }

    async fn entries(&self) -> Entries {
        let mut all = Entries::new();
        for (name, store) in self.stores.iter() {
            all.extend(readdressed(&store.load().await.unwrap().entries, &|it| it.qualified(name)));
        }
        all
    }

    /// Spoils one run from `before` to `after`, and has the next put it right. False if the run was over by `turn`.
    async fn survives(&mut self, (before, after): (Option<Specs>, Specs), spoilt: &Run) -> Verdict<bool> {
        if let Some(before) = before {
            checks::require(self.run(before, &Run::default()).await.0, || "the first apply failed".to_owned())?;
        }
        let topic = |world: &World<'_>| world.live().into_iter().find(|it| it.type_name == TOPIC);
        let (old_topic, (_, has_struck)) = (topic(&self.world), self.run(after, spoilt).await);
        // In the middle of a move, both stacks may have the resource.
        let mut entries = self.entries().await;
        if entries.contains_key("app:Alerts") {
            entries.remove("network:Topic");
        }
        checks::all_are_tracked_once(&self.world.live(), &entries)?;

        let clean = Run { destroy: spoilt.destroy, ..Run::default() };
        checks::require(self.run(after, &clean).await.0, || "a clean run did not succeed".to_owned())?;
        let (live, entries) = (self.world.live(), self.entries().await);
        checks::all_are_tracked_once(&live, &entries)?;
        let (records, wanted) =
            (entries.values().flat_map(|it| it.records()).count(), if spoilt.destroy { 0 } else { 4 });
        checks::require((live.len(), records) == (wanted, wanted), || {
            format!("{} exist, and {records} are tracked", live.len())
        })?;
        let vpcs: Vec<_> = live.iter().filter_map(|it| it.model.get("VpcId")).collect();
        checks::require(vpcs.iter().all(|id| *id == vpcs[0]), || format!("the app is not in the VPC: {vpcs:?}"))?;
        let is_kept = spoilt.destroy || old_topic.is_none() || old_topic == topic(&self.world);
        checks::require(is_kept, || "the topic was made anew".to_owned())?;
        let (_, stacks, options) = self.open(after, &clean);
        let members: Vec<_> = stacks.iter().map(|(context, source)| Member { context, source }).collect();
        let plan =
            Box::pin(apply::preview(&members, &options, false, false)).await.map_err(|it| format!("{it:?}"))?.plan;
        checks::require(!plan.has_work() && !plan.is_blocked(), || "the next plan is not empty".to_owned())
            .map(|()| has_struck)
    }
}

async fn at_every_turn(specs: (Option<Specs>, Specs), destroy: bool) {
    let rig = Rig::new();
    for mishap in [Mishap::Crash, Mishap::FullDisk { stored: true }] {
        for turn in 0.. {
            let stores = STACKS.map(|name| (name.to_owned(), state::memory())).into();
            let mut environment = Environment { world: World::new(&rig, turn as u64), stores };
            match environment.survives(specs, &Run { destroy, ..Run::with(turn, mishap) }).await {
                Ok(true) => {}
                Ok(false) if turn > 3 => break,
                Ok(false) => panic!("the run was over after {turn} turns"),
                Err(flaw) => panic!("{}", environment.world.tell(&flaw)),
            }
        }
    }
}

#[tokio::test]
async fn a_first_apply() {
    at_every_turn((None, FIRST), false).await;
}

#[tokio::test]
async fn a_replacement_across_stacks() {
    at_every_turn((Some(FIRST), Specs { block: "10.0.0.0/20", ..FIRST }), false).await;
}

#[tokio::test]
async fn a_move_between_stacks() {
    at_every_turn((Some(FIRST), Specs { has_moved_topic: true, ..FIRST }), false).await;
}

#[tokio::test]
async fn a_destroy() {
    at_every_turn((Some(FIRST), FIRST), true).await;
}
