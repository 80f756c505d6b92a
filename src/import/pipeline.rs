//! From a source's inventory to a spec and its state.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::importer::Importer;
use super::inventory::{File, LettingGo, NewSpec, Selection, Skipped};
use super::select::{drop_stray_insides, select, skip_invalid, skip_stray_parts};
use super::staging::{Staging, expect_absent, staged_name};
use crate::address::Address;
use crate::adopt::{self, Adoption};
use crate::history::{Edit, edit_state};
use crate::plan::parameters::Origin;
use crate::record::{Entries, Header};
use crate::refresh::{Refresh, SpecRequirement};
use crate::runtime::{Context, RunError, Source, StateHandle, shell_word};
use crate::spec::{Problem, Spec};
use crate::value::Value;

pub struct Request<'a> {
    /// The stack, with no spec.
    pub source: &'a Source,
    /// Where the spec goes.
    pub file: &'a Path,
    pub dry_run: bool,
}

/// What an import will do, shown before the question.
#[derive(Default)]
pub struct Import {
    /// In the order of the spec.
    pub adoption: Adoption,
    /// What the old tool calls each entry.
    pub origins: HashMap<Address, String>,
    /// The origins that come with another resource.
    pub parts: Vec<String>,
    pub skipped: Vec<Skipped>,
    /// Each file and its text, the spec last.
    pub files: Vec<(PathBuf, String)>,
    /// The parameters that every later run must be given.
    pub no_echo: BTreeSet<String>,
    pub notes: Vec<String>,
    pub letting_go: LettingGo,
}

fn expect_new_stack(context: &Context, request: &Request<'_>, entries: &Entries) -> Result<(), RunError> {
    if entries.is_empty() {
        return Ok(());
    }
    let (stack, staged) = (&request.source.stack, staged_name(request.file));
    let help = if staged.exists() {
        let [from, to] = [staged.as_path(), request.file].map(|file| shell_word(&file.display().to_string()));
        format!(
            "An import was cut off after it stored that state. To finish it, rename each *.importing: mv {from} {to}"
        )
    } else {
        "Import makes a new stack: give it another -f or --stack. `cloudrec state list` shows this one.".to_owned()
    };
    Err(RunError::new(format!("the stack {stack} has state already, in {}", context.store.describe()), help))
}

/// The stack with its new spec.
fn with_spec(request: &Request<'_>, new: &NewSpec) -> Result<Source, RunError> {
    let copies = new.files.iter().map(|File { path, text }| (path.as_str(), text.as_str()));
    let spec = Spec::with_copies(&request.file.display().to_string(), new.text.as_bytes(), copies)?;
    let mut source = Source { spec: Some(Arc::new(spec)), ..request.source.clone() };
    for (name, value) in &new.parameters {
        source.parameters.values.entry(name.clone()).or_insert_with(|| (value.clone(), Origin::File));
    }
    Ok(source)
}

/// Makes the state that goes with the new spec from the reads at hand.
async fn track(mut refresh: Refresh<'_>, selection: Selection) -> Result<(Header, Entries, Adoption), RunError> {
    let reads = selection.taken.into_iter().map(|taken| (taken.found.name, (taken.identifier, taken.live)));
    let (entries, adoption) = adopt::adopt_reads(&mut refresh, reads.collect()).await?;
    refresh.claim_stack();
    refresh.parameters.remember_new(&mut refresh.header);
    Ok((refresh.header, entries, adoption))
}

/// What there is to say before a spec is written.
fn findings(refresh: &Refresh<'_>, selection: &mut Selection) -> Import {
    skip_stray_parts(selection);
    let mask = |text: &String| refresh.vault.mask(text);
    Import {
        adoption: Adoption { account: refresh.header.account.clone(), ..Adoption::default() },
        origins: selection.taken.iter().map(|it| (it.found.name.clone(), it.found.origin.clone())).collect(),
        parts: selection.parts.iter().map(|part| part.origin.clone()).collect(),
        skipped: selection.skipped.iter().map(|it| Skipped::new(mask(&it.origin), mask(&it.reason))).collect(),
        notes: selection.notes.iter().map(mask).collect(),
        ..Import::default()
    }
}

/// All that an import would write.
async fn prepare(
    context: &Context,
    request: &Request<'_>,
    importer: &mut dyn Importer,
    show: &dyn Fn(&Import),
) -> Result<(Header, Entries, Import), RunError> {
    let mut refresh = Refresh::open(context, request.source, None, SpecRequirement::State)?;
    refresh.header.account = Some(context.unless_stopped(async { Ok(context.session.account().await?) }).await?);
    let inventory = context.unless_stopped(importer.inventory(&refresh)).await?;
    inventory.secrets.iter().for_each(|secret| refresh.vault.learn(&Value::Secret(secret.clone())));
    let mut selection = select(&refresh, inventory).await?;
    selection.taken.retain(|taken| importer.wants(taken));
    // Each further round has fewer resources, since one entry that cannot stand must not keep the rest out.
    while !selection.taken.is_empty() {
        let new = context.unless_stopped(importer.spec(&refresh, &mut selection)).await?;
        if drop_stray_insides(&mut selection) || selection.taken.is_empty() {
            continue;
        }
        refresh.header.stack_ids.clone_from(&new.stack_ids);
        let source = with_spec(request, &new)?;
        let mut bound = match Refresh::open(context, &source, Some(&refresh.header), SpecRequirement::Spec) {
            Ok(bound) => bound,
            Err(failure) if skip_invalid(&mut selection, &failure) => continue,
            Err(failure) => return Err(failure),
        };
        let mut import = findings(&refresh, &mut selection);
        import.letting_go = importer.letting_go(&refresh, &selection);
        let beside = new.files.iter().chain(&import.letting_go.files);
        import.files = beside.map(|file| (request.source.folder.join(&file.path), file.text.clone())).collect();
        import.files.push((request.file.to_owned(), new.text));
        import.files.iter().try_for_each(|(file, _)| expect_absent(file))?;
        import.notes.extend(new.notes);

        bound.inherit(refresh);
        let (header, entries, adoption) = track(bound, selection).await?;
        (import.adoption, import.no_echo) = (adoption, header.no_echo.clone());
        return Ok((header, entries, import));
    }
    show(&findings(&refresh, &mut selection));
    Err(Problem::error(format!("nothing can be imported from {}, so nothing was written", importer.describe())).into())
}

async fn commit(state: &StateHandle, header: &Header, entries: &Entries, import: &Import) -> Result<(), RunError> {
    let mut staging = Staging::default();
    import.files.iter().try_for_each(|(file, text)| staging.add(file, text))?;
    state.store(header, entries).await?;
    let published = staging.publish();
    if published.is_err() {
        state.store(&Header::fresh(), &Entries::new()).await?;
    }
    published
}

/// Writes a spec and its state, both or neither. It sends no write to a cloud.
pub async fn import(
    context: &Context,
    request: Request<'_>,
    importer: &mut dyn Importer,
    show: &dyn Fn(&Import),
) -> Result<Import, RunError> {
    let mut work = async |state: &StateHandle| {
        expect_new_stack(context, &request, &state.entries())?;
        let (header, entries, import) = Box::pin(prepare(context, &request, importer, show)).await?;
        show(&import);
        if !request.dry_run {
            context.confirm("Write the spec and its state? Nothing in the cloud changes.".to_owned()).await?;
            commit(state, &header, &entries, &import).await?;
        }
        Ok(import)
    };
    if request.dry_run {
        return work(&StateHandle::read(context).await?).await;
    }
    edit_state(context, request.source, "import", Edit::Baselines, work).await
}
