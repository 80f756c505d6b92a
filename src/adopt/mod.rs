//! Taking what exists as it is: adopting resources, finding them, and accepting drift. None of it writes to a cloud.

mod acceptance;
mod discovery;
mod entry;
mod history;
mod names;
mod reads;
mod references;
mod taking;

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

pub use self::acceptance::{Acceptance, accept};
pub use self::discovery::{Discovery, Unmanaged, discover};
pub use self::entry::{Secrets, declarable, retained_entry};
pub use self::names::{Names, name_from_label, name_from_read, pascal_case};
pub use self::reads::adopt_reads;
pub use self::references::{References, is_generated_id, single};
use self::taking::take;
pub use self::taking::{Adopted, Adoption};
use crate::address::Address;
use crate::diff;
use crate::history::{Edit, edit_state};
use crate::operation;
use crate::path::Path;
use crate::plan::{self, Action, Attributes, Contributions, ExistenceCheck, Live, Options, Plan, Step};
use crate::provider::Target;
use crate::record::{self, Entries, Entry, Lifecycle, PossibleOrphan, Record};
use crate::refresh::{Refresh, SpecRequirement, candidates};
use crate::runtime::{Context, RunError, Source, StateHandle, live};
use crate::schema::Schema;
use crate::schema::composite::identifier_of;
use crate::spec::{self, Problem, Spec};
use crate::value::{Identifier, Value};

/// Replaces the spec's file with these bytes.
pub type WriteSpec<'a> = &'a dyn Fn(&[u8]) -> Result<(), RunError>;

pub struct Claim {
    pub name: Address,
    pub identifier: Option<Identifier>,
    pub type_name: Option<String>,
}

impl Claim {
    fn command(&self) -> String {
        let identifier = self.identifier.iter().map(|it| format!(" {}", crate::runtime::shell_word(it.as_str())));
        let typed = self.type_name.iter().map(|type_name| format!(" --type {type_name}"));
        format!("adopt {}{}", self.name, identifier.chain(typed).collect::<String>())
    }
}

fn take_step(
    refresh: &Refresh<'_>,
    contributions: &Contributions,
    step: &Step,
    identifier: Identifier,
    live: &Live,
) -> Option<Adopted> {
    let resource = refresh.stack.as_ref()?.resources.get(&step.name)?;
    Some(take(refresh, contributions, resource, step.desired()?, identifier, live))
}

fn owned_elsewhere(identifier: &Identifier, owner: &Address) -> Problem {
    let (stack, name) = (owner.stack(), owner.local());
    let help = format!(
        "One resource has one owner. To move it here, release it there first: cloudrec state rm {name} --stack {}",
        crate::runtime::shell_word(stack)
    );
    Problem::error(format!("{identifier} is already managed by the stack {stack}, as {name}")).with_help(help)
}

fn expect_adoptable(schema: &Schema, name: &Address) -> Result<(), RunError> {
    if !schema.is_custom() {
        return Ok(());
    }
    Err(RunError::new(
        format!("{name} is a custom resource, which cannot be read, and so cannot be adopted"),
        "`cloudrec apply` sends its provider a Create. Check first that the provider can take one for what exists.",
    ))
}

/// Reads the resource that the user named, and makes sure that no stack tracks it yet.
async fn find(
    refresh: &Refresh<'_>,
    entries: &Entries,
    schema: &Schema,
    given: &Identifier,
) -> Result<(Identifier, Live), RunError> {
    let (context, type_name) = (refresh.context, &schema.type_name);
    let form: Vec<_> = schema.primary_identifier.iter().map(Path::property).collect();
    let help = format!(
        "Its identifier has the form {}. `cloudrec discover --type {type_name}` lists what exists.",
        form.join("|")
    );
    let reading = match context.provider.read(Target { schema, identifier: given, hint: None }).await {
        Ok(Some(reading)) => reading,
        Ok(None) => return Err(RunError::new(format!("there is no {type_name} with the identifier {given}"), help)),
        Err(fault) => {
            return Err(RunError::new(
                format!("{type_name} {given} cannot be read: {}", fault.message),
                fault.advice.unwrap_or(help),
            ));
        }
    };
    let spelt = reading.identifier.clone().unwrap_or_else(|| given.clone());
    let live = live(reading);
    // One resource can go by several names, and state must know it by one.
    let canonical = plan::from_model(schema, &live.model);
    let is_alias = |canonical: &Identifier| {
        spelt.as_str().starts_with('{') || canonical.as_str().eq_ignore_ascii_case(spelt.as_str())
    };
    let identifier = canonical.clone().filter(is_alias).unwrap_or_else(|| spelt.clone());
    let same_model = |record: &Record| {
        canonical.is_some() && record.baseline.as_ref().and_then(|b| plan::from_model(schema, b)) == canonical
    };
    let by_model =
        || entries.iter().find(|(_, entry)| entry.records().any(|r| r.type_name == *type_name && same_model(r)));
    match record::owner(entries, type_name, &identifier).or_else(|| by_model().map(|(name, _)| name.as_str())) {
        Some(owner) => Err(RunError::new(
            format!("{identifier} is already managed, as {owner}"),
            "To rename it, use MovedFrom or `cloudrec state mv`.",
        )),
        None => {
            let neighbours = refresh.neighbours().await?;
            let owner = [&identifier, given]
                .into_iter()
                .chain(&canonical)
                .find_map(|it| neighbours.owner_as_read(type_name, it, Some(&live.model)));
            match owner {
                Some(owner) => Err(owned_elsewhere(&identifier, owner).into()),
                None => Ok((identifier, live)),
            }
        }
    }
}

/// State without its possible orphans, which would keep the planner from looking.
fn without_possible_orphans(entries: &Entries) -> Entries {
    let cleared = |entry: &Arc<Entry>| Arc::new(Entry { possible_orphan: None, ..Entry::clone(entry) });
    entries.iter().map(|(name, entry)| (name.clone(), cleared(entry))).filter(|(_, entry)| !entry.is_empty()).collect()
}

/// Shows the adoption, asks, and records it.
async fn conclude(
    refresh: &mut Refresh<'_>,
    state: &StateHandle,
    mut adoption: Adoption,
    show: &dyn Fn(&Adoption),
    write: impl Fn() -> Result<(), RunError>,
) -> Result<(), RunError> {
    let mut entries = state.entries();
    entries.retain(|_, entry| {
        entry.possible_orphan.is_none() || adoption.possible_orphans.is_empty() || entry.current.is_some()
    });
    for adopted in &adoption.adopted {
        let mut entry = Entry::clone(&state.entry(&adopted.name));
        match entry.current.as_mut().filter(|it| it.type_name == adopted.record.type_name && it.composite().is_some()) {
            Some(composite) => composite.identifier = identifier_of(&(&composite.parts() | &adopted.record.parts())),
            None => entry.deposed.extend(entry.current.replace(adopted.record.clone())),
        }
        entries.insert(adopted.name.clone(), Arc::new(Entry { possible_orphan: None, ..entry }));
    }
    for (name, possible_orphan) in &adoption.possible_orphans {
        entries.insert(
            name.clone(),
            Arc::new(Entry { possible_orphan: Some(possible_orphan.clone()), ..Entry::clone(&state.entry(name)) }),
        );
    }
    if !adoption.adopted.is_empty() {
        let adopted: HashSet<_> = adoption.adopted.iter().map(|adopted| adopted.name.clone()).collect();
        adoption.steps = history::begin(refresh, &mut entries, &adopted).await?;
    }
    adoption.account.clone_from(&refresh.header.account);
    show(&adoption);
    if adoption.is_empty() {
        return Ok(());
    }
    refresh.context.confirm("Record this? Nothing in the cloud changes.".to_owned()).await?;
    // The spec goes first. Cut off in between, this leaves a conflict to adopt, and not a resource to delete.
    write()?;
    if refresh.header.spec.is_none() {
        refresh.claim_stack();
    }
    refresh.parameters.remember_new(&mut refresh.header);
    refresh.note_sharing(&entries);
    Ok(state.store(&refresh.header, &entries).await?)
}

pub async fn adopt(
    context: &Context,
    source: &Source,
    file: &str,
    claim: &Claim,
    show: &dyn Fn(&Adoption),
    write: WriteSpec<'_>,
) -> Result<(), RunError> {
    let work = async |state: &StateHandle| {
        let name = &claim.name;
        let mut refresh = Refresh::open(context, source, state.header().as_ref(), SpecRequirement::State)?;
        refresh.expect_own_spec(&state.entries(), &claim.command()).await?;
        operation::recover(&mut refresh, state).await?;
        let entry = state.entry(name);
        // A composite resource can take over further parts.
        let declared_type = refresh.stack.as_ref().and_then(|it| Some(&it.resources.get(name)?.schema.type_name));
        let can_grow = |(record, by): (&Record, _)| record.can_grow_by(by) && declared_type == Some(&record.type_name);
        let grows = entry.current.as_ref().zip(claim.identifier.as_ref()).is_some_and(can_grow);
        if let (Some(Record { identifier, .. }), None, false) = (&entry.current, &entry.possible_orphan, grows) {
            return Err(RunError::new(
                format!("{name} already manages {identifier}"),
                format!("To let go of that one first: cloudrec state rm {name}"),
            ));
        }
        if entry.operation.is_some() {
            return Err(RunError::new(
                format!("a request for {name} is unfinished"),
                "Run `cloudrec apply` to settle it.",
            ));
        }
        if refresh.stack.as_ref().is_some_and(|stack| !stack.unread().is_empty()) {
            refresh.connect(&state.entries(), false).await?;
        }
        let declared = refresh
            .stack
            .as_ref()
            .and_then(|stack| stack.resources.get(name))
            .map(|resource| Arc::clone(&resource.schema));
        match (declared, &claim.type_name, &claim.identifier) {
            (Some(schema), Some(given), _) if *given != schema.type_name => Err(RunError::new(
                format!("the spec declares {name} as {}, not as {given}", schema.type_name),
                "Drop --type, or choose another name.",
            )),
            (Some(schema), ..) => {
                let adopted = adopt_declared(&mut refresh, state, &schema, claim).await?;
                conclude(&mut refresh, state, Adoption { adopted, ..Adoption::default() }, show, || Ok(())).await
            }
            (None, Some(type_name), Some(identifier)) => {
                let schema = context.schema(type_name)?;
                expect_adoptable(&schema, name)?;
                let entries = state.entries();
                refresh.connect(&entries, false).await?;
                refresh.learn_secrets(&entries).await?;
                let (found, live) = find(&refresh, &entries, &schema, identifier).await?;
                if diff::has_differing_copies(&schema, &live.model) {
                    return Err(RunError::new(
                        format!("the targets of {found} hold different documents, and an entry declares only one"),
                        "Adopt each of them under a name of its own.",
                    ));
                }
                // What another entry writes into the resource is that entry's to declare.
                let record = Record::adopted(&schema, found, &Value::Null, live.model.clone(), Lifecycle::default());
                let contributions = Contributions::of(&entries, &context.registry);
                let draft = entry::draft(
                    &schema,
                    &refresh.differ(&contributions).for_baseline(&record, live.model),
                    &refresh,
                    &Attributes::all_remembered(&entries, &context.registry),
                );
                let bytes = spec::edit::add_resource(source.spec.as_deref(), name.local(), &draft.entry)?;
                let source = Source { spec: Some(Arc::new(Spec::parse(file, &bytes)?)), ..source.clone() };
                let mut refresh = Refresh::open(context, &source, Some(&refresh.header), SpecRequirement::State)
                    .map_err(|failure| draft.refusal(name, identifier, failure))?;
                let mut adopted = adopt_declared(&mut refresh, state, &schema, claim).await?;
                adopted.iter_mut().for_each(|adopted| adopted.unread.clone_from(&draft.unread));
                conclude(
                    &mut refresh,
                    state,
                    Adoption { adopted, entry: Some(draft.entry), ..Adoption::default() },
                    show,
                    || write(&bytes),
                )
                .await
            }
            (None, ..) => {
                let mut problem =
                    plan::unknown_name(name, refresh.stack.iter().flat_map(|stack| stack.resources.keys()));
                let write_one = format!("To write an entry for it: cloudrec adopt {name} IDENTIFIER --type TYPE");
                problem.help = Some(
                    problem
                        .help
                        .filter(|help| help.starts_with("did"))
                        .map_or(write_one.clone(), |help| format!("{help} {write_one}")),
                );
                Err(problem.into())
            }
        }
    };
    edit_state(context, source, "adopt", Edit::Baselines, work).await
}

async fn adopt_declared(
    refresh: &mut Refresh<'_>,
    state: &StateHandle,
    schema: &Schema,
    claim: &Claim,
) -> Result<Vec<Adopted>, RunError> {
    expect_adoptable(schema, &claim.name)?;
    let (name, entries) = (&claim.name, state.entries());
    refresh.resolve_local_code_of(name)?;
    let mut without = without_possible_orphans(&entries);
    without.remove(name);
    let plan = refresh.plan_online(&without, &Options { targets: vec![name.clone()], ..Options::default() }).await?;
    refresh.learn_secrets(&entries).await?;
    let step =
        plan.step(name).filter(|step| step.desired().is_some()).ok_or_else(|| RunError(plan.problems.clone()))?;
    let given = match (&claim.identifier, refresh.observed.existence_checks.get(name)) {
        (Some(identifier), _) | (None, Some(ExistenceCheck::Present(identifier, _))) => identifier.clone(),
        (None, Some(ExistenceCheck::Failed(message))) => {
            return Err(RunError::new(format!("{name} cannot be read: {message}"), "Nothing was changed."));
        }
        (None, Some(ExistenceCheck::Absent)) => {
            return Err(RunError::new(
                format!("{name} does not exist, so there is nothing to adopt"),
                "`cloudrec apply` creates it.",
            ));
        }
        (None, _) => {
            let found =
                candidates::rank(refresh, &entries, schema, &step.desired().into_iter().collect::<Vec<_>>()).await?;
            let commands: Vec<_> = found
                .ranked
                .iter()
                .flatten()
                .map(|identifier| crate::runtime::adopt_command(name, identifier))
                .collect();
            let help = if commands.is_empty() {
                "No unmanaged resource of its type was found.".to_owned()
            } else {
                let offered: Vec<_> = found.ranked.iter().flatten().cloned().collect();
                format!("Best match first{}:\n{}", found.caution(&offered), commands.join("\n"))
            };
            return Err(RunError::new(
                format!("the identifier of {name} does not follow from the spec, so it must be given"),
                help,
            ));
        }
    };
    let (identifier, live) = find(refresh, &entries, schema, &given).await?;
    let contributions = Contributions::of(&entries, &refresh.context.registry);
    Ok(take_step(refresh, &contributions, step, identifier, &live).into_iter().collect())
}

/// Adopts every entry whose identifier follows from the spec, and puts the others in doubt.
pub async fn adopt_all(context: &Context, source: &Source, show: &dyn Fn(&Adoption)) -> Result<(), RunError> {
    let work = async |state: &StateHandle| {
        let mut refresh = Refresh::open(context, source, state.header().as_ref(), SpecRequirement::Spec)?;
        refresh.expect_own_spec(&state.entries(), "adopt --all").await?;
        operation::recover(&mut refresh, state).await?;
        let entries = without_possible_orphans(&state.entries());
        let plan = refresh.plan_online(&entries, &Options::default()).await?;
        let mut adoption = classify(&refresh, &entries, &plan).await?;
        let mut refused = Vec::new();
        adoption.adopted.retain(|Adopted { record, .. }| {
            let owner = refresh.neighbours_at_hand().owner_of(record);
            refused.extend(owner.map(|owner| owned_elsewhere(&record.identifier, owner)));
            owner.is_none()
        });
        conclude(&mut refresh, state, adoption, show, || Ok(())).await?;
        if refused.is_empty() { Ok(()) } else { Err(refused.into()) }
    };
    edit_state(context, source, "adopt --all", Edit::Baselines, work).await
}

async fn classify(refresh: &Refresh<'_>, entries: &Entries, plan: &Plan) -> Result<Adoption, RunError> {
    let mut adoption = Adoption::default();
    let contributions = Contributions::of(entries, &refresh.context.registry);
    let mut unnamed: BTreeMap<&str, Vec<(&Step, &Value)>> = BTreeMap::new();
    for step in plan.steps.iter().filter(|step| !plan.entries.contains_key(&step.name)) {
        match (refresh.observed.existence_checks.get(&step.name), step.desired()) {
            (Some(ExistenceCheck::Present(identifier, live)), _) if step.action() == Action::Conflict => {
                adoption.adopted.extend(take_step(refresh, &contributions, step, identifier.clone(), live));
            }
            (Some(ExistenceCheck::Absent | ExistenceCheck::Present(..)), _) => {}
            (_, Some(desired)) => unnamed.entry(&step.type_name).or_default().push((step, desired)),
            (_, None) => return Err(plan.problems.clone().into()),
        }
    }
    let mut tracked = entries.clone();
    tracked.extend(
        adoption
            .adopted
            .iter()
            .map(|a| (a.name.clone(), Arc::new(Entry { current: Some(a.record.clone()), ..Entry::default() }))),
    );
    for (type_name, steps) in unnamed {
        let (schema, declared) =
            (refresh.context.schema(type_name)?, steps.iter().map(|(_, desired)| *desired).collect::<Vec<_>>());
        let found = candidates::rank(refresh, &tracked, &schema, &declared).await?;
        for ((step, _), candidates) in
            steps.iter().zip(found.ranked.clone()).filter(|(_, candidates)| !candidates.is_empty() || !found.complete)
        {
            let caution = found.caution(&candidates);
            let reason = format!("its identifier does not follow from the spec, and it may exist untracked{caution}");
            adoption
                .possible_orphans
                .push((step.name.clone(), PossibleOrphan { type_name: type_name.to_owned(), reason, candidates }));
        }
    }
    Ok(adoption)
}
