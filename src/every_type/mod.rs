//! A seeded property test over every bundled type, through the real SDK clients and the sandbox.
//!
//! `CLOUDREC_SEED=7 cargo test every_type -- --nocapture` tries other models, and prints what was reached.

mod model;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::json;

use self::model::Generator;
use crate::apply::{Member, Outcome, Request, preview, reconcile};
use crate::patch::omissions;
use crate::path::Path;
use crate::plan::{Action, Cause, Options, Plan, check_password};
use crate::runtime::{Context, Source};
use crate::sandbox::{self, Sandbox};
use crate::schema::{Handler, Registry, Schema};
use crate::spec::Spec;
use crate::value::{Json, Value};

const TRIES: usize = 40;
const TYPES_IN_A_STACK: usize = 100;

#[derive(Default)]
struct Report {
    counts: BTreeMap<&'static str, usize>,
    faults: Vec<String>,
}

impl Report {
    fn count(&mut self, outcome: &'static str) {
        *self.counts.entry(outcome).or_default() += 1;
    }
}

struct Case {
    schema: Arc<Schema>,
    model: Value,
    edited: Option<Value>,
    violating: Option<Value>,
}

fn fixed_values<'v>(schema: &Schema, model: &'v Value) -> Vec<(Path, &'v Value)> {
    schema
        .create_only
        .iter()
        .chain(schema.conditional_create_only.iter())
        .flat_map(|pattern| model.select(pattern))
        .collect()
}

fn case(schema: Arc<Schema>, seed: u64) -> Option<Case> {
    let mut generator = Generator { schema: &schema, rng: fastrand::Rng::with_seed(seed) };
    let is_valid = |model: &Value| {
        let leaves = model.leaves();
        let unsettable = |(path, leaf): &(Path, &Value)| schema.read_only.covers(path) || **leaf == Value::Null;
        let secret_name =
            schema.primary_identifier.iter().any(|path| schema.holds_secret(path) && model.get(path).is_some());
        let refused = schema.violations(model).iter().any(|violation| violation.is_sure)
            || sandbox::validate(&schema, &model.masked()).is_err();
        // A handler refuses these beside the other values, though the schema allows them.
        let is_contradictory = !omissions(&schema, &Value::empty_map(), model, &Default::default()).is_empty();
        !refused
            && !is_contradictory
            && !secret_name
            && !leaves.iter().any(unsettable)
            && check_password(&schema, model, None, None).is_empty()
    };
    let model = (0..TRIES).map(|_| generator.model()).find(is_valid)?;
    let is_update = |edited: &Value| {
        let same_identity = schema.primary_identifier.iter().all(|path| edited.get(path) == model.get(path));
        *edited != model
            && same_identity
            && fixed_values(&schema, edited) == fixed_values(&schema, &model)
            && is_valid(edited)
    };
    let edited =
        if schema.has(Handler::Update) { (0..TRIES).map(|_| generator.edit(&model)).find(is_update) } else { None };
    let violating = (0..TRIES).filter_map(|_| generator.violate(&model)).find(is_valid);
    Some(Case { schema, model, edited, violating })
}

fn source(cases: &BTreeMap<String, Case>, version: impl Fn(&Case) -> Option<&Value>) -> Source {
    let entry = |case: &Case| json!({"Type": case.schema.type_name, "Properties": version(case).unwrap_or(&case.model).masked()});
    let resources: serde_json::Map<_, _> = cases.iter().map(|(name, case)| (name.clone(), entry(case))).collect();
    let spec = Spec::parse("every.json", format!("{:#}", json!({"Resources": resources})).as_bytes()).unwrap();
    Source {
        spec: Some(Arc::new(spec)),
        folder: Default::default(),
        stack: "every".to_owned(),
        provenance: Default::default(),
        parameters: Default::default(),
        project: None,
    }
}

async fn plan(context: &Context, source: &Source, offline: bool) -> Plan {
    preview(&[Member { context, source }], &Options::default(), offline, false).await.unwrap().plan
}

/// Returns the failures' messages.
async fn apply(context: &Context, source: &Source) -> Vec<String> {
    match reconcile(
        "test",
        Request { stacks: &[Member { context, source }], options: &Options::default(), saved: None, hold: None },
    )
    .await
    .unwrap()
    {
        Outcome::Done { summary, .. } => summary.failures.into_iter().map(|problem| problem.message).collect(),
        Outcome::Blocked => vec!["blocked".to_owned()],
    }
}

fn unsettled(plan: &Plan, when: &str) -> Vec<String> {
    let open = plan.steps.iter().filter(|step| step.action() != Action::None);
    let open =
        open.map(|step| format!("{} plans {} {when}: {:?}", step.name, step.action(), step.diff.changes.first()));
    let unverified = plan.steps.iter().flat_map(|step| step.unverified().map(move |difference| (step, difference)));
    // Only history explains such a difference, so it may be an update that was lost. None is expected.
    open.chain(unverified.map(|(step, it)| format!("{} is unverified {when}: {it:?}", step.type_name))).collect()
}

/// What the sandbox holds and was sent, against the edited model.
fn inspect(sandbox: &Sandbox, case: &Case, edited: &Value, calls: &[Json]) -> Vec<String> {
    let (schema, name) = (&case.schema, &case.schema.type_name);
    let mut faults = Vec::new();
    for call in calls.iter().filter(|call| call["type"] == *name && call["operation"] == "UpdateResource") {
        let operations: Vec<Json> = serde_json::from_str(call["body"]["PatchDocument"].as_str().unwrap()).unwrap();
        let paths = operations.iter().map(|operation| operation["path"].as_str().unwrap().parse::<Path>().unwrap());
        let fixed = paths.filter(|path| schema.create_only.covers(path) || schema.read_only.covers(path));
        faults.extend(fixed.map(|path| format!("{name}: the patch touches {path}")));
    }
    let stored = Value::plain(sandbox.control(json!({"do": "resources", "type": name})).unwrap()[0]["model"].take());
    for (path, leaf) in edited.leaves().into_iter().filter(|(_, leaf)| leaf.text().is_some()) {
        // The sandbox keeps a password only as a hash, and drops the writeOnly values that are rightly not sent again.
        let is_sent_once = schema.write_only.covers(&path) || schema.is_trigger(&path);
        let unseen = schema.holds_secret(&path) || (is_sent_once && case.model.get(&path) == Some(leaf));
        let holds = |(_, found): &(Path, &Value)| {
            found.text().zip(leaf.text()).is_some_and(|(a, b)| a.to_lowercase().starts_with(&b.to_lowercase()))
        };
        if !unseen && !stored.select(&path.shape()).iter().any(holds) {
            faults.push(format!("{name}: {path} is not {leaf:?} afterwards"));
        }
    }
    for (path, leaf) in
        case.model.leaves().into_iter().filter(|(_, leaf)| leaf.as_str().is_some_and(|text| text.starts_with("text")))
    {
        let holds = |model: &Value| model.select(&path.shape()).iter().any(|(_, found)| *found == leaf);
        if holds(&stored) && !holds(edited) && !schema.write_only.covers(&path) {
            faults.push(format!("{name}: {path} is still {leaf:?} afterwards"));
        }
    }
    faults
}

async fn run_stack(registry: &Arc<Registry>, mut cases: BTreeMap<String, Case>, report: &mut Report) {
    let sandbox = Sandbox::start(Default::default()).unwrap();
    sandbox.control(json!({"do": "settings", "lag_ms": 0})).unwrap();
    let context = &Context::for_tests(&sandbox, Arc::clone(registry));
    report.faults.extend(apply(context, &source(&cases, |_| None)).await);
    report.faults.extend(unsettled(&plan(context, &source(&cases, |_| None), false).await, "after its create"));

    for step in &plan(context, &source(&cases, |case| case.violating.as_ref()), true).await.steps {
        match (&cases[step.name.as_str()].violating, step.action()) {
            (None, _) => {}
            (Some(_), Action::Replace) if !step.blocks.is_empty() => report.count("a createOnly edit caught offline"),
            (Some(_), _) => report.faults.push(format!(
                "{}: a createOnly edit was not caught: {:?}",
                step.name,
                step.diff.explained.first()
            )),
        }
    }
    let mut needless = Vec::new();
    for step in &plan(context, &source(&cases, |case| case.edited.as_ref()), false).await.steps {
        let case = cases.get_mut(step.name.as_str()).unwrap();
        let outcome = match (step.action(), step.replace().map(|replace| &replace.cause)) {
            _ if !case.schema.has(Handler::Update) => "not updated: it has no update handler",
            _ if case.edited.is_none() => "not updated: the model has nothing that can be",
            (Action::Update, _) => continue,
            (Action::None, _) => {
                // It is inspected like the others, so a missed edit still shows.
                needless.push(step.name.to_string());
                continue;
            }
            (Action::Replace, Some(Cause::NoLegalPatch(_))) => "not updated: no legal patch, as the plan says",
            (action, _) => {
                report.faults.push(format!(
                    "{}: an update plans as {action}: {:?} -> {:?}",
                    step.name,
                    case.model.masked().to_string(),
                    case.edited.as_ref().map(|e| e.masked().to_string())
                ));
                "not updated: a fault"
            }
        };
        report.count(outcome);
        case.edited = None;
    }
    let edited = source(&cases, |case| case.edited.as_ref());
    report.faults.extend(apply(context, &edited).await);
    report.faults.extend(unsettled(&plan(context, &edited, false).await, "after its update"));
    let calls = sandbox.control(json!({"do": "calls"})).unwrap();
    for (name, case) in &cases {
        let Some(edited) = &case.edited else { continue };
        report.count(if needless.contains(name) {
            "not updated: the edit says what is live already"
        } else {
            "updated, and settled"
        });
        report.faults.extend(inspect(&sandbox, case, edited, calls["calls"].as_array().unwrap()));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn an_edit_of_any_type_is_patched_legally_and_settles() {
    let seed = std::env::var("CLOUDREC_SEED").map_or(1, |seed| seed.parse().unwrap());
    let (registry, mut report) = (Arc::new(Registry::bundled()), Report::default());
    let names = registry.names();
    for (number, chunk) in names.chunks(TYPES_IN_A_STACK).enumerate() {
        let mut cases = BTreeMap::new();
        for (index, schema) in chunk.iter().map(|name| registry.get(name).unwrap()).enumerate() {
            let name = schema.type_name.replace("::", "");
            // These have rules beyond their schemas, and tests of their own.
            if name.starts_with("GCP")
                || schema.is_own()
                || schema.quirks.native.as_ref().is_some_and(|native| native.paths.matches(&Path::root()))
            {
                report.count("skipped: it does not go through Cloud Control");
            } else if name == "AWSCloudFormationStack" {
                report.count("skipped: a spec may not declare it");
            } else if let Some(case) = case(schema, seed * 10_000 + (number * TYPES_IN_A_STACK + index) as u64) {
                report.count("created, and settled");
                cases.insert(name, case);
            } else {
                report.count("skipped: no valid model was generated");
            }
        }
        run_stack(&registry, cases, &mut report).await;
    }
    println!("{} types: {:#?}", names.len(), report.counts);
    assert!(report.faults.is_empty(), "seed {seed}:\n{}", report.faults.join("\n"));
    assert!(report.counts["updated, and settled"] > names.len() * 3 / 4);
}
