//! The story that a seed stands for: edits, outside changes and spoilt runs, and then one clean run.

use fastrand::Rng;
use serde_json::json;

use super::checks::Verdict;
use super::design::{Author, Design, JOB_SECRET, Kind, Node, key_in};
use super::stored::Stored;
use super::tap::Mishap;
use super::world::{Run, World};
use crate::record::Entries;
use crate::value::Json;

/// About what one resource's change takes, in requests and journal writes.
const TURNS_A_NODE: usize = 7;

fn mishap(rng: &mut Rng, design: &Design) -> (usize, Mishap) {
    let mishap = match rng.u8(..12) {
        0 => Mishap::Interrupt,
        1 | 2 => Mishap::FullDisk { stored: rng.bool() },
        3 => Mishap::Throttled,
        4 | 5 => Mishap::Silence { arrived: rng.bool() },
        _ => Mishap::Crash,
    };
    // Mostly early, since most runs are short, but late enough for a run that replaces everything.
    let span = design.nodes.len() * TURNS_A_NODE * if rng.u8(..5) == 0 { 2 } else { 1 };
    (rng.usize(..span + 3), mishap)
}

fn fault(rng: &mut Rng, design: &Design) -> Json {
    let kind = design.nodes[rng.usize(..design.nodes.len())].kind;
    let noun = if kind == Kind::Job { "Job" } else { "Resource" };
    let verb = ["Create", "Create", "Update", "Delete"][rng.usize(..4)];
    let mut fault = match rng.u8(..16) {
        14 | 15 => json!({"effect": "garble", "status": ([400, 404, 408, 429][rng.usize(..4)]), "message": "<html>"}),
        12 if verb == "Delete" => json!({"effect": "fail", "code": "InvalidRequest", "took_effect": true}),
        12 | 13 => json!({"effect": "fail", "code": "InvalidRequest", "remnant": rng.bool(), "times": rng.u8(1..=3)}),
        0 => json!({"effect": "drop"}),
        1 => json!({"effect": "refuse"}),
        2 => json!({"effect": "ignore"}),
        3..=6 => json!({"effect": "fail", "code": "Throttling", "remnant": rng.bool(), "times": rng.u8(1..=2)}),
        _ => json!({"effect": "fail", "code": "NotStabilized", "remnant": rng.bool()}),
    };
    let operation = if kind == Kind::Custom { "Invoke".to_owned() } else { format!("{verb}{noun}") };
    (fault["do"], fault["operation"]) = (json!("fault"), json!(operation));
    fault["skip"] = json!(rng.u8(..3) / 2);
    fault
}

fn spoilt_run(rng: &mut Rng, design: &Design) -> Run {
    let forced = rng.choice(&design.nodes).filter(|_| rng.u8(..12) == 0);
    Run {
        destroy: rng.u8(..14) == 0,
        replace: forced.map(Node::name).into_iter().collect(),
        mishaps: (0..[0, 1, 1, 1, 1, 2][rng.usize(..6)]).map(|_| mishap(rng, design)).collect(),
        faults: (0..[0, 0, 0, 1, 1, 2][rng.usize(..6)]).map(|_| fault(rng, design)).collect(),
        meanwhile: None,
    }
}

/// The command by which someone changes or deletes one of the stack's resources.
fn interference(rng: &mut Rng, world: &World<'_>) -> Option<Json> {
    let mut ours: Vec<Stored> = world.live().into_iter().filter(|it| !world.foreign.contains(it)).collect();
    ours.retain(|it| it.type_name != Kind::Custom.type_name());
    ours.sort_by_key(|it| key_in(&it.model));
    let resource = rng.choice(&ours)?;
    Some(if rng.bool() { resource.removal() } else { resource.alteration("theirs") })
}

/// Whether someone else can take the node's name and be told apart. Nothing can tell their resource from one that is
/// recorded under the same identifier, or from the remnant of a create that the service accepted and then failed.
fn is_vacant(node: &Node, live: &[Stored], entries: &Entries) -> bool {
    let mut entries = entries.iter().filter(|(name, _)| name.ends_with(&node.key.to_string()));
    node.kind != Kind::Custom
        && live.iter().all(|it| key_in(&it.model) != Some(node.key))
        && entries.all(|(_, entry)| entry.records().next().is_none() && entry.operation.is_none())
}

pub async fn play(world: &mut World<'_>, seed: u64) -> Verdict {
    let rng = &mut Rng::with_seed(seed);
    let mut author = Author::new(rng);
    if rng.u8(..4) == 0 && author.design.nodes[0].kind != Kind::Custom {
        world.plant(&Node::new(u8::MAX, author.design.nodes[0].kind));
    }
    if rng.u8(..3) == 0 {
        world.meddle(json!({"do": "deny_secret", "name": JOB_SECRET}));
    }
    for generation in 0..[1, 2, 2, 2, 3, 3, 4][rng.usize(..7)] {
        let design = &author.design;
        let mut run = spoilt_run(rng, design);
        if generation == 0 && rng.bool() {
            run = Run::default();
        }
        let (node, live, entries) =
            (&design.nodes[rng.usize(..design.nodes.len())], world.live(), world.entries().await);
        if rng.u8(..12) == 0 {
            run.meanwhile = interference(rng, world);
        }
        let squats = rng.u8(..10) == 0 && is_vacant(node, &live, &entries);
        if squats {
            world.plant(node);
        }
        // One read confirms a delete and one precedes a create, so a lag must not meet a second lie or a namesake.
        if run.faults.is_empty() && !squats && rng.u8(..5) == 0 {
            run.faults.push(json!({"do": "fault", "effect": "not_found", "skip": rng.u8(..4), "times": rng.u8(1..=2)}));
        }
        let stake = if rng.u8(..5) == 0 { world.let_a_neighbour_in(rng).await } else { None };
        let report = world.run(design, &run).await?;
        if let Some(stake) = stake {
            world.see_the_neighbour_off(stake, &report.log).await?;
        }
        if squats && let Some(squatter) = world.foreign.last().cloned() {
            world.remove(&squatter);
        }
        if rng.u8(..5) == 0
            && let Some(command) = interference(rng, world)
        {
            world.meddle(command);
        }
        if rng.u8(..4) > 0 {
            author.edit(rng);
        }
    }
    world.converge(&author.design, rng.u8(..8) == 0).await.map(drop)
}
