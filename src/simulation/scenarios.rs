//! Fixed stories: sweeps over every crash point, and one for each fault that was found.

use serde_json::json;

use super::design::{Design, Kind, Node};
use super::tap::Mishap;
use super::world::{Report, Rig, Run, World};
use crate::plan::Action;
use crate::value::Json;

impl World<'_> {
    async fn must_run(&mut self, design: &Design, run: Run) -> Report {
        self.run(design, &run).await.unwrap_or_else(|flaw| panic!("{}", self.tell(&flaw)))
    }

    async fn must_converge(&mut self, design: &Design) -> Report {
        self.converge(design, false).await.unwrap_or_else(|flaw| panic!("{}", self.tell(&flaw)))
    }
}

/// Crashes the change from `old` to `new` at each of its requests and journal writes in turn, and then lets `sequel`
/// go on. Returns the number of writes that the whole change takes.
async fn sweep(old: &Design, new: &Design, replace: &[&str], sequel: impl AsyncFn(&mut World<'_>)) -> usize {
    let (rig, mut turn) = (Rig::new(), 0);
    loop {
        let mut world = World::new(&rig, 0);
        if !old.nodes.is_empty() {
            world.must_run(old, Run::default()).await;
        }
        let replace = replace.iter().map(|name| (*name).to_owned()).collect();
        let report = world.must_run(new, Run { replace, ..Run::with(turn, Mishap::Crash) }).await;
        sequel(&mut world).await;
        if report.log.struck.is_empty() {
            return report.log.writes.len();
        }
        turn += 1;
    }
}

/// A run in which the first `times` writes of this kind meet `fault`.
fn faulty(operation: &str, times: u8, mut fault: Json) -> Run {
    (fault["do"], fault["operation"], fault["times"]) = (json!("fault"), json!(operation), json!(times));
    Run { faults: vec![fault], ..Run::default() }
}

fn failing_create(remnant: bool) -> Run {
    faulty("CreateResource", 1, json!({"effect": "fail", "code": "NotStabilized", "remnant": remnant}))
}

fn alter_all(world: &mut World<'_>) {
    world.live().iter().for_each(|resource| drop(world.meddle(resource.alteration("theirs"))));
}

#[tokio::test]
async fn a_crash_at_every_point_of_a_change_on_aws_is_recovered() {
    let [vpc, role, logs, queue] =
        [(0, Kind::Vpc), (1, Kind::Role), (2, Kind::Logs), (3, Kind::Queue)].map(|(key, kind)| Node::new(key, kind));
    let logs = Node { link: Some(0), ..logs };
    let old = Design::of([vpc.clone(), role.clone(), logs.clone(), queue]);
    let subnet = Node { base: Some(0), ..Node::new(4, Kind::Subnet) };
    let new = Design::of([Node { shape: 1, ..vpc }, Node { shape: 1, ..role }, logs, subnet]);
    assert_eq!(sweep(&old, &new, &[], async |world| drop(world.must_converge(&new).await)).await, 7);
}

#[tokio::test]
async fn a_crash_at_every_point_of_a_change_of_a_policy_is_recovered_forwards_and_back() {
    let (role, policy) = (Node::new(0, Kind::Role), Node { link: Some(0), ..Node::new(1, Kind::Policy) });
    let old = Design::of([role.clone(), policy.clone()]);
    let new = Design::of([Node { shape: 1, ..role }, Node { alias: 1, shape: 1, level: 1, ..policy }]);
    for sequel in [&new, &old] {
        assert_eq!(sweep(&old, &new, &[], async |world| drop(world.must_converge(sequel).await)).await, 3);
    }
}

#[tokio::test]
async fn a_crash_at_every_point_of_a_change_on_cloud_run_is_recovered() {
    let job = |key| Node::new(key, Kind::Job);
    let old = Design::of([job(0), job(1), job(2), job(3)]);
    let new = Design::of([Node { alias: 1, ..job(0) }, job(1), Node { level: 1, ..job(2) }, job(4)]);
    assert_eq!(sweep(&old, &new, &["R1"], async |world| drop(world.must_converge(&new).await)).await, 7);
}

#[tokio::test]
async fn a_crash_at_every_point_of_a_change_to_custom_resources_is_recovered() {
    let thing = |key| Node::new(key, Kind::Custom);
    let user = Node { link: Some(0), ..Node::new(5, Kind::Role) };
    let old = Design::of([thing(0), thing(1), thing(2), thing(3), user.clone()]);
    let changed = [Node { alias: 1, ..thing(0) }, Node { shape: 1, ..thing(1) }, Node { level: 1, ..thing(2) }];
    let new = Design::of(changed.into_iter().chain([thing(4), user]));
    assert_eq!(sweep(&old, &new, &[], async |world| drop(world.must_converge(&new).await)).await, 8);
}

#[tokio::test]
async fn an_outside_change_after_a_crash_is_not_taken_for_the_services_answer() {
    let logs = Node::new(0, Kind::Logs);
    let (old, new) = (Design::of([logs.clone()]), Design::of([Node { level: 1, ..logs }]));
    for old in [Design::default(), old] {
        let sequel = async |world: &mut World<'_>| {
            alter_all(world);
            world.must_converge(&new).await;
        };
        assert_eq!(sweep(&old, &new, &[], sequel).await, 1);
    }
}

#[tokio::test]
async fn a_tag_that_a_crashed_update_added_is_removed_though_its_list_was_changed_outside() {
    let (role, logs) = (Node::new(0, Kind::Role), Node::new(1, Kind::Logs));
    let (old, new) = (Design::of([role.clone(), logs.clone()]), Design::of([role, Node { link: Some(0), ..logs }]));
    let sequel = async |world: &mut World<'_>| {
        alter_all(world);
        world.must_converge(&old).await;
    };
    assert_eq!(sweep(&old, &new, &[], sequel).await, 1);
}

#[tokio::test]
async fn a_refused_replay_does_not_lose_what_the_first_request_made() {
    let (rig, design) = (Rig::new(), Design::of([Node::new(0, Kind::Vpc)]));
    let unanswered = Run::with(2, Mishap::Silence { arrived: true });
    let refusing = |times| faulty("CreateResource", times, json!({"effect": "refuse"}));

    let mut world = World::new(&rig, 0);
    world.must_run(&design, unanswered.clone()).await;
    let made = world.live();
    world.must_run(&design, refusing(1)).await;
    assert_eq!((made.len(), world.live()), (1, made));

    let mut world = World::new(&rig, 0);
    world.must_run(&design, unanswered).await;
    world.must_run(&design, refusing(100)).await;
    assert_eq!(
        world.entries().await["R0"].possible_orphan.as_ref().unwrap().candidates,
        [world.live()[0].identifier.clone()]
    );
}

#[tokio::test]
async fn a_create_that_is_always_refused_is_not_left_unfinished() {
    let (rig, design) = (Rig::new(), Design::of([Node::new(0, Kind::Vpc)]));
    let mut world = World::new(&rig, 0);
    world.must_run(&design, Run::with(2, Mishap::Silence { arrived: false })).await;
    assert!(world.entries().await["R0"].creation().is_some());
    world.must_run(&design, faulty("CreateResource", 100, json!({"effect": "refuse"}))).await;
    assert!(world.entries().await.is_empty());
}

#[tokio::test]
async fn a_repair_removes_what_has_left_the_spec_since_the_create_failed() {
    let (rig, role, logs) = (Rig::new(), Node::new(0, Kind::Role), Node::new(1, Kind::Logs));
    let mut world = World::new(&rig, 0);
    world.must_run(&Design::of([role.clone()]), Run::default()).await;
    world.must_run(&Design::of([role.clone(), Node { link: Some(0), ..logs.clone() }]), failing_create(true)).await;
    assert_eq!(world.entries().await["R1"].status(), "failed");
    world.must_converge(&Design::of([role, logs])).await;
}

#[tokio::test]
async fn one_failed_look_does_not_cost_a_failed_create_its_remnant() {
    let (rig, design) = (Rig::new(), Design::of([Node::new(0, Kind::Role)]));
    let mut world = World::new(&rig, 0);
    let mishaps = vec![(0, Mishap::Throttled), (3, Mishap::Throttled)];
    world.must_run(&design, Run { mishaps, ..failing_create(true) }).await;
    assert_eq!(world.entries().await["R0"].status(), "failed");
}

#[tokio::test]
async fn a_vanished_leftover_is_not_mistaken_for_another_type_with_its_identifier() {
    let (rig, logs) = (Rig::new(), Design::of([Node::new(0, Kind::Logs)]));
    let mut world = World::new(&rig, 0);
    world.must_run(&Design::of([Node::new(0, Kind::Role)]), Run::default()).await;
    world.must_run(&logs, failing_create(true)).await;
    let remnant = world.live().into_iter().find(|it| it.type_name == Kind::Logs.type_name()).unwrap();
    world.remove(&remnant);
    world.must_converge(&logs).await;
    assert_eq!(world.live().len(), 1);
}

#[tokio::test]
async fn nothing_is_deleted_first_until_what_its_replacement_needs_exists() {
    let (rig, role) = (Rig::new(), Node::new(0, Kind::Role));
    let mut world = World::new(&rig, 0);
    let upper = Node { base: Some(0), ..Node::new(1, Kind::Role) };
    world.must_run(&Design::of([role.clone(), upper.clone()]), Run::default()).await;
    let before = world.live();
    let new = Design::of([Node { base: Some(2), ..role }, upper, Node::new(2, Kind::Queue)]);
    let report = world.must_run(&new, failing_create(false)).await;
    assert_eq!((report.log.writes.len(), world.live()), (1, before));
    world.must_converge(&new).await;
}

#[tokio::test]
async fn a_job_is_not_deleted_first_for_a_create_that_would_be_refused() {
    let (rig, design) = (Rig::new(), Design::of([Node::new(0, Kind::Job)]));
    let mut world = World::new(&rig, 0);
    world.must_run(&design, Run::default()).await;
    let run = Run {
        replace: vec!["R0".to_owned()],
        ..faulty("ValidateJob", 99, json!({"effect": "refuse", "code": "INVALID_ARGUMENT"}))
    };
    let report = world.must_run(&design, run).await;
    assert_eq!((report.log.writes.len(), world.live().len()), (0, 1));
}

#[tokio::test]
async fn an_update_that_turns_out_needless_is_not_counted_as_one() {
    let (rig, role) = (Rig::new(), Node::new(0, Kind::Role));
    let mut world = World::new(&rig, 0);
    world.must_run(&Design::of([role.clone()]), Run::default()).await;
    let run = Run { meanwhile: Some(world.live()[0].alteration("1")), ..Run::default() };
    let report = world.must_run(&Design::of([Node { level: 1, ..role }]), run).await;
    assert_eq!(report.log.shown.unwrap()[0].action(), Action::Update);
    assert!(report.summary.is_some_and(|summary| summary.is_success() && summary.done.is_empty()));
}

#[tokio::test]
async fn a_name_that_someone_takes_after_a_crash_is_not_claimed() {
    for node in [Kind::Role, Kind::NamedGroup, Kind::Job].map(|kind| Node::new(0, kind)) {
        let design = Design::of([node.clone()]);
        let sequel = async |world: &mut World<'_>| {
            if world.live().is_empty() {
                world.plant(&node);
                world.must_run(&design, Run::default()).await;
                assert!(world.entries().await.is_empty());
            }
        };
        assert_eq!(sweep(&Design::default(), &design, &[], sequel).await, 1);
    }
}

#[tokio::test]
async fn a_rename_that_is_taken_back_clears_the_leftover_that_still_has_the_name() {
    let (rig, group) = (Rig::new(), Node::new(0, Kind::NamedGroup));
    let (mut world, old) = (World::new(&rig, 0), Design::of([group.clone()]));
    world.must_run(&old, Run::default()).await;
    let stuck = faulty("DeleteResource", 1, json!({"effect": "fail"}));
    world.must_run(&Design::of([Node { alias: 1, ..group }]), stuck).await;
    assert_eq!(world.live().len(), 2);
    world.must_converge(&old).await;
}

#[tokio::test]
async fn a_repair_keeps_an_outside_change_out_of_the_baseline() {
    let (rig, design) = (Rig::new(), Design::of([Node::new(0, Kind::Vpc)]));
    let mut world = World::new(&rig, 0);
    world.must_run(&design, failing_create(true)).await;
    world.must_run(&design, Run { meanwhile: Some(world.live()[0].alteration("theirs")), ..Run::default() }).await;
    assert_eq!(world.entries().await["R0"].status(), "ready");
    world.must_converge(&design).await;
}

#[tokio::test]
async fn a_secret_that_rotates_before_a_replay_and_then_back_is_sent_again() {
    let rig = Rig::new();
    let design = |version| Design { password: Some(version), ..Design::of([Node::new(0, Kind::Secret)]) };
    let mut world = World::new(&rig, 0);
    world.must_run(&design(0), Run::with(2, Mishap::Silence { arrived: false })).await;
    let report = world.must_run(&design(1), faulty("UpdateResource", 1, json!({"effect": "refuse"}))).await;
    assert!(!report.log.writes[0].after_plan);
    world.must_converge(&design(0)).await;
}
