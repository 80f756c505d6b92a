//! Taking what exists as it is: adopting resources, finding them, and accepting drift. None of it writes to a cloud.

mod acceptance;
mod discovery;
mod entry;
mod history;

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

pub use self::acceptance::{Acceptance, accept};
pub use self::discovery::{Discovery, Stray, discover};
use crate::address::Address;
use crate::operation::{self};
use crate::path::{Path, Pattern};
use crate::plan::{self, Action, Attributes, Contributions, Live, Look, Options, Plan, Step};
use crate::provider::Target;
use crate::record::{self, Doubt, Entries, Entry, Record, Terms};
use crate::refresh::{Need, Survey, candidates};
use crate::runtime::{Context, Failure, Ledger, Source, live};
use crate::schema::Schema;
use crate::spec::{self, Problem, Spec};
use crate::value::{Account, Identifier, Value};

/// Replaces the spec's file with these bytes.
pub type WriteSpec<'a> = &'a dyn Fn(&[u8]) -> Result<(), Failure>;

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

pub struct Adopted {
    pub name: Address,
    pub record: Record,
    /// writeOnly paths that the spec declares, and that are taken on trust.
    pub assumed: Vec<Path>,
    /// Paths that a written entry lacks, because they cannot be read or are secret.
    pub unread: Vec<Pattern>,
    pub cloudformation_stack: Option<String>,
}

/// What an adoption will do, shown before the question.
#[derive(Default)]
pub struct Adoption {
    pub account: Option<Account>,
    pub adopted: Vec<Adopted>,
    pub doubts: Vec<(Address, Doubt)>,
    /// The entry to be written into the spec.
    pub entry: Option<Value>,
    /// The adopted resources' steps in a plan made afterwards.
    pub steps: Vec<Step>,
}

impl Adoption {
    pub fn is_empty(&self) -> bool {
        self.adopted.is_empty() && self.doubts.is_empty()
    }
}

fn take(survey: &Survey<'_>, entries: &Entries, step: &Step, identifier: Identifier, live: &Live) -> Option<Adopted> {
    let resource = survey.stack.as_ref()?.resources.get(&step.name)?;
    let (schema, desired) = (&resource.schema, step.desired()?);
    let mut record = Record::adopted(schema, identifier, desired, Value::empty_map(), Terms::of(resource));
    let contributions = Contributions::of(entries, &survey.context.registry);
    let (_, read) = survey.assessor(&contributions).conceal(schema, &record, desired, live);
    let cloudformation_stack = plan::cloudformation_stack(schema, &read);
    record.baseline = Some(read);
    let assumed = schema.write_only.iter().flat_map(|pattern| desired.select(pattern)).map(|(path, _)| path).collect();
    Some(Adopted { name: step.name.clone(), record, assumed, unread: Vec::new(), cloudformation_stack })
}

fn owned_elsewhere(identifier: &Identifier, owner: &Address) -> Problem {
    let (stack, name) = (owner.stack(), owner.local());
    let help = format!(
        "One resource has one owner. To move it here, release it there first: cloudrec state rm {name} --stack {}",
        crate::runtime::shell_word(stack)
    );
    Problem::error(format!("{identifier} is already managed by the stack {stack}, as {name}")).with_help(help)
}

/// Reads the resource that the user named, and makes sure that no stack tracks it yet.
async fn find(
    survey: &Survey<'_>,
    entries: &Entries,
    schema: &Schema,
    given: &Identifier,
) -> Result<(Identifier, Live), Failure> {
    let (context, type_name) = (survey.context, &schema.type_name);
    let form: Vec<_> = schema.primary_identifier.iter().map(Path::property).collect();
    let help = format!(
        "Its identifier has the form {}. `cloudrec discover --type {type_name}` lists what exists.",
        form.join("|")
    );
    let reading = match context.provider.read(Target { schema, identifier: given, hint: None }).await {
        Ok(Some(reading)) => reading,
        Ok(None) => return Err(Failure::new(format!("there is no {type_name} with the identifier {given}"), help)),
        Err(fault) => {
            return Err(Failure::new(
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
        Some(owner) => Err(Failure::new(
            format!("{identifier} is already managed, as {owner}"),
            "To rename it, use MovedFrom or `cloudrec state mv`.",
        )),
        None => {
            let neighbours = survey.neighbours().await?;
            let owner =
                [&identifier, given].into_iter().chain(&canonical).find_map(|it| neighbours.owner(type_name, it));
            match owner {
                Some(owner) => Err(owned_elsewhere(&identifier, owner).into()),
                None => Ok((identifier, live)),
            }
        }
    }
}

/// State without its doubts, which would keep the planner from looking.
fn undoubted(entries: &Entries) -> Entries {
    let cleared = |entry: &Arc<Entry>| Arc::new(Entry { doubt: None, ..Entry::clone(entry) });
    entries.iter().map(|(name, entry)| (name.clone(), cleared(entry))).filter(|(_, entry)| !entry.is_empty()).collect()
}

/// Shows the adoption, asks, and records it.
async fn conclude(
    survey: &mut Survey<'_>,
    ledger: &Ledger,
    mut adoption: Adoption,
    show: &dyn Fn(&Adoption),
    write: impl Fn() -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut entries = ledger.entries();
    entries.retain(|_, entry| entry.doubt.is_none() || adoption.doubts.is_empty() || entry.current.is_some());
    for adopted in &adoption.adopted {
        let mut entry = Entry::clone(&ledger.entry(&adopted.name));
        entry.retired.extend(entry.current.replace(adopted.record.clone()));
        entries.insert(adopted.name.clone(), Arc::new(Entry { doubt: None, ..entry }));
    }
    for (name, doubt) in &adoption.doubts {
        entries
            .insert(name.clone(), Arc::new(Entry { doubt: Some(doubt.clone()), ..Entry::clone(&ledger.entry(name)) }));
    }
    if !adoption.adopted.is_empty() {
        let adopted: HashSet<_> = adoption.adopted.iter().map(|adopted| adopted.name.clone()).collect();
        adoption.steps = history::begin(survey, &mut entries, &adopted).await?;
    }
    adoption.account.clone_from(&survey.header.account);
    show(&adoption);
    if adoption.is_empty() {
        return Ok(());
    }
    survey.context.confirm("Record this? Nothing in the cloud changes.".to_owned()).await?;
    // The spec goes first. Cut off in between, this leaves a conflict to adopt, and not a resource to delete.
    write()?;
    if survey.header.spec.is_none() {
        survey.claim_stack();
    }
    survey.parameters.remember_new(&mut survey.header);
    Ok(ledger.store(&survey.header, &entries).await?)
}

pub async fn adopt(
    context: &Context,
    source: &Source,
    file: &str,
    claim: &Claim,
    show: &dyn Fn(&Adoption),
    write: WriteSpec<'_>,
) -> Result<(), Failure> {
    let work = async |ledger: &Ledger| {
        let name = &claim.name;
        let mut survey = Survey::open(context, source, ledger.header().as_ref(), Need::State)?;
        survey.expect_own_spec(&ledger.entries(), &claim.command()).await?;
        operation::recover(&mut survey, ledger).await?;
        let entry = ledger.entry(name);
        if let (Some(Record { identifier, .. }), None) = (&entry.current, &entry.doubt) {
            return Err(Failure::new(
                format!("{name} already manages {identifier}"),
                format!("To let go of that one first: cloudrec state rm {name}"),
            ));
        }
        if entry.operation.is_some() {
            return Err(Failure::new(
                format!("a request for {name} is unfinished"),
                "Run `cloudrec apply` to settle it.",
            ));
        }
        let declared = survey
            .stack
            .as_ref()
            .and_then(|stack| stack.resources.get(name))
            .map(|resource| Arc::clone(&resource.schema));
        match (declared, &claim.type_name, &claim.identifier) {
            (Some(schema), Some(given), _) if *given != schema.type_name => Err(Failure::new(
                format!("the spec declares {name} as {}, not as {given}", schema.type_name),
                "Drop --type, or choose another name.",
            )),
            (Some(schema), ..) => {
                let adopted = adopt_declared(&mut survey, ledger, &schema, claim).await?;
                conclude(&mut survey, ledger, Adoption { adopted, ..Adoption::default() }, show, || Ok(())).await
            }
            (None, Some(type_name), Some(identifier)) => {
                let schema = context.schema(type_name)?;
                let entries = ledger.entries();
                survey.connect(&entries, false).await?;
                survey.learn_secrets(&entries).await?;
                let (found, live) = find(&survey, &entries, &schema, identifier).await?;
                // What another entry writes into the resource is that entry's to declare.
                let record = Record::adopted(&schema, found, &Value::Null, live.model.clone(), Terms::default());
                let contributions = Contributions::of(&entries, &context.registry);
                let draft = entry::draft(
                    &schema,
                    &survey.assessor(&contributions).for_baseline(&record, live.model),
                    &survey,
                    &Attributes::all_remembered(&entries, &context.registry),
                );
                let bytes = spec::edit::add_resource(source.spec.as_deref(), name, &draft.entry)?;
                let source = Source { spec: Some(Arc::new(Spec::parse(file, &bytes)?)), ..source.clone() };
                let mut survey = Survey::open(context, &source, Some(&survey.header), Need::State)
                    .map_err(|failure| draft.refusal(name, identifier, failure))?;
                let mut adopted = adopt_declared(&mut survey, ledger, &schema, claim).await?;
                adopted.iter_mut().for_each(|adopted| adopted.unread.clone_from(&draft.unread));
                conclude(
                    &mut survey,
                    ledger,
                    Adoption { adopted, entry: Some(draft.entry), ..Adoption::default() },
                    show,
                    || write(&bytes),
                )
                .await
            }
            (None, ..) => {
                let mut problem =
                    plan::unknown_name(name, survey.stack.iter().flat_map(|stack| stack.resources.keys()));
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
    Ledger::with_lock(context, "adopt", work).await
}

async fn adopt_declared(
    survey: &mut Survey<'_>,
    ledger: &Ledger,
    schema: &Schema,
    claim: &Claim,
) -> Result<Vec<Adopted>, Failure> {
    let (name, entries) = (&claim.name, ledger.entries());
    let mut without = undoubted(&entries);
    without.remove(name);
    let plan = survey.plan_online(&without, &Options { targets: vec![name.clone()], ..Options::default() }).await?;
    survey.learn_secrets(&entries).await?;
    let step = plan.step(name).filter(|step| step.desired().is_some()).ok_or_else(|| Failure(plan.problems.clone()))?;
    let given = match (&claim.identifier, survey.observed.looks.get(name)) {
        (Some(identifier), _) | (None, Some(Look::Present(identifier, _))) => identifier.clone(),
        (None, Some(Look::Failed(message))) => {
            return Err(Failure::new(format!("{name} cannot be read: {message}"), "Nothing was changed."));
        }
        (None, Some(Look::Absent)) => {
            return Err(Failure::new(
                format!("{name} does not exist, so there is nothing to adopt"),
                "`cloudrec apply` creates it.",
            ));
        }
        (None, _) => {
            let found =
                candidates::rank(survey, &entries, schema, &step.desired().into_iter().collect::<Vec<_>>()).await?;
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
            return Err(Failure::new(
                format!("the identifier of {name} does not follow from the spec, so it must be given"),
                help,
            ));
        }
    };
    let (identifier, live) = find(survey, &entries, schema, &given).await?;
    Ok(take(survey, &entries, step, identifier, &live).into_iter().collect())
}

/// Adopts every entry whose identifier follows from the spec, and puts the others in doubt.
pub async fn adopt_all(context: &Context, source: &Source, show: &dyn Fn(&Adoption)) -> Result<(), Failure> {
    let work = async |ledger: &Ledger| {
        let mut survey = Survey::open(context, source, ledger.header().as_ref(), Need::Spec)?;
        survey.expect_own_spec(&ledger.entries(), "adopt --all").await?;
        operation::recover(&mut survey, ledger).await?;
        let entries = undoubted(&ledger.entries());
        let plan = survey.plan_online(&entries, &Options::default()).await?;
        let mut adoption = sort_out(&survey, &entries, &plan).await?;
        let mut refused = Vec::new();
        adoption.adopted.retain(|Adopted { record, .. }| {
            let owner = survey.neighbours_at_hand().owner(&record.type_name, &record.identifier);
            refused.extend(owner.map(|owner| owned_elsewhere(&record.identifier, owner)));
            owner.is_none()
        });
        conclude(&mut survey, ledger, adoption, show, || Ok(())).await?;
        if refused.is_empty() { Ok(()) } else { Err(refused.into()) }
    };
    Ledger::with_lock(context, "adopt --all", work).await
}

async fn sort_out(survey: &Survey<'_>, entries: &Entries, plan: &Plan) -> Result<Adoption, Failure> {
    let mut adoption = Adoption::default();
    let mut unnamed: BTreeMap<&str, Vec<(&Step, &Value)>> = BTreeMap::new();
    for step in plan.steps.iter().filter(|step| !plan.entries.contains_key(&step.name)) {
        match (survey.observed.looks.get(&step.name), step.desired()) {
            (Some(Look::Present(identifier, live)), _) if step.action() == Action::Conflict => {
                adoption.adopted.extend(take(survey, entries, step, identifier.clone(), live));
            }
            (Some(Look::Absent | Look::Present(..)), _) => {}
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
            (survey.context.schema(type_name)?, steps.iter().map(|(_, desired)| *desired).collect::<Vec<_>>());
        let found = candidates::rank(survey, &tracked, &schema, &declared).await?;
        for ((step, _), candidates) in
            steps.iter().zip(found.ranked.clone()).filter(|(_, candidates)| !candidates.is_empty() || !found.complete)
        {
            let caution = found.caution(&candidates);
            let reason = format!("its identifier does not follow from the spec, and it may exist untracked{caution}");
            adoption.doubts.push((step.name.clone(), Doubt { type_name: type_name.to_owned(), reason, candidates }));
        }
    }
    Ok(adoption)
}
