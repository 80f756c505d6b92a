//! The promise of no orphans, tried on seeded random stacks through the real providers and the sandbox.
//!
//! `CLOUDREC_SIMULATION_CASES` sets the number of cases, and `CLOUDREC_SIMULATION_SEED` the first seed.

mod case;
mod checks;
mod design;
mod neighbour;
mod policy;
mod project;
mod scenarios;
mod stored;
mod tap;
mod world;

use std::time::Instant;

use self::tap::Mishap;
use self::world::{Rig, World};

const DEFAULT_CASES: u64 = 300;
const CASES_A_REPORT: u64 = 100;

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|text| text.parse().unwrap_or_else(|_| panic!("{name} must be a number")))
}

#[tokio::test]
async fn random_stacks_survive_crashes_faults_and_outside_changes() {
    let first = setting("CLOUDREC_SIMULATION_SEED");
    let cases = setting("CLOUDREC_SIMULATION_CASES").unwrap_or(if first.is_some() { 1 } else { DEFAULT_CASES });
    let (rig, began) = (Rig::new(), Instant::now());
    let (mut runs, mut crashes, mut others, mut failed) = (0, 0, 0, Vec::new());
    for (done, seed) in (1..=cases).zip(first.unwrap_or(0)..) {
        let mut world = World::new(&rig, seed);
        if let Err(flaw) = case::play(&mut world, seed).await {
            println!("CLOUDREC_SIMULATION_SEED={seed}: {}", world.tell(&flaw));
            failed.push(seed);
        }
        let crashed = world.struck.iter().filter(|mishap| **mishap == Mishap::Crash).count();
        (runs, crashes, others) = (runs + world.runs, crashes + crashed, others + world.struck.len() - crashed);
        if done % CASES_A_REPORT == 0 || done == cases {
            let (failed, seconds) = (failed.len(), began.elapsed().as_secs());
            println!(
                "{done} cases, {runs} runs, {crashes} crashes, {others} other mishaps, {failed} failed, {seconds} s"
            );
        }
    }
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
}
