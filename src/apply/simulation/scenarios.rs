//! Fixed stories: sweeps over every crash point, and one for each fault that was found.

use super::design::{Design, Kind, Node};
use super::tap::Mishap;
use super::world::{Report, Rig, Run, World};

impl World<'_> {
    async fn must_run(&mut self, design: &Design, run: Run) -> Report {
        self.run(design, &run).await.unwrap_or_else(|flaw| panic!("{}", self.tell(&flaw)))
    }

    async fn must_converge(&mut self, design: &Design) -> Report {
        self.converge(design, false).await.unwrap_or_else(|flaw| panic!("{}", self.tell(&flaw)))
    }
}

/// Crashes the change from `old` to `new` at each of its requests and journal writes in turn.
async fn sweep(old: &Design, new: &Design, replace: &[&str], writes: usize) {
    let rig = Rig::new();
    for turn in 0.. {
        let mut world = World::new(&rig, 0);
        world.must_run(old, Run::default()).await;
        let replace = replace.iter().map(|name| (*name).to_owned()).collect();
        let report = world.must_run(new, Run { replace, ..Run::with(turn, Mishap::Crash) }).await;
        world.must_converge(new).await;
        if report.log.struck.is_empty() {
            return assert_eq!((report.log.turns, report.log.writes.len()), (turn, writes));
        }
    }
}

#[tokio::test]
async fn a_crash_at_every_point_of_a_change_on_aws_is_recovered() {
    let [vpc, role, logs, queue] =
        [(0, Kind::Vpc), (1, Kind::Role), (2, Kind::Logs), (3, Kind::Queue)].map(|(key, kind)| Node::new(key, kind));
    let logs = Node { link: Some(0), ..logs };
    let old = Design::of([vpc.clone(), role.clone(), logs.clone(), queue]);
    let subnet = Node { base: Some(0), ..Node::new(4, Kind::Subnet) };
    let new = Design::of([Node { shape: 1, ..vpc }, Node { shape: 1, ..role }, logs, subnet]);
    sweep(&old, &new, &[], 7).await;
}

#[tokio::test]
async fn a_crash_at_every_point_of_a_change_on_cloud_run_is_recovered() {
    let job = |key| Node::new(key, Kind::Job);
    let old = Design::of([job(0), job(1), job(2), job(3)]);
    let new = Design::of([Node { alias: 1, ..job(0) }, job(1), Node { level: 1, ..job(2) }, job(4)]);
    sweep(&old, &new, &["R1"], 7).await;
}
