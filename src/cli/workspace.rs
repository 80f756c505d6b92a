//! From flags to a stack: its spec, its state and the cloud that it is in.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, Once};

use super::Invocation;
use super::flags::Common;
use super::mistaken_files::not_a_spec;
use super::mistyped::missing_spec;
use super::signals::stop_on_signals;
use crate::apply::Member;
use crate::assets::AssetLocation;
use crate::plan::parameters::Origin;
use crate::plan::saved::SavedStack;
use crate::render::Heading;
use crate::render::table::Tone;
use crate::runtime::{Console, Context, Event, Provenance, Run, RunError, Source, StackLocation, shell_word};
use crate::sandbox::{self, Sandbox};
use crate::schema::Registry;
use crate::session::{Session, Settings, url_component};
use crate::spec::{Problem, Spec, Stacks};
use crate::state::{self, Location, SpecFile};

pub const DEFAULT_SPEC: &str = "cloudrec.yaml";
pub const STATE_FOLDER: &str = ".cloudrec";
pub const SANDBOX_FOLDER: &str = "sandbox";
/// Beside the stacks of a state location in S3, under a name that no spec's stem is likely to be.
const ASSETS_FOLDER: &str = ".assets";
const SANDBOX_ASSETS_BUCKET: &str = "cloudrec-sandbox-assets";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SpecUse {
    Required,
    /// The command can work from state alone, so the file may be missing.
    Optional,
    /// It is required, and state that was lost is made again from it.
    ToRebuild,
}

pub struct Workspace {
    pub file: PathBuf,
    pub source: Source,
    pub context: Context,
    pub sandbox: Option<Rc<Sandbox>>,
}

pub fn registry() -> Registry {
    let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let general = variable("XDG_CACHE_HOME")
        .or_else(|| Some(variable("HOME")?.join(".cache")))
        .or_else(|| variable("LOCALAPPDATA"));
    let folder = variable("CLOUDREC_CACHE").or_else(|| Some(general?.join("cloudrec")));
    folder.map_or_else(Registry::bundled, |folder| Registry::with_cache(folder.join("schemas")))
}

pub fn spec_file(common: &Common, operand: Option<PathBuf>) -> PathBuf {
    operand.or_else(|| common.file.clone()).unwrap_or_else(|| DEFAULT_SPEC.into())
}

/// `stack` chooses among the stacks of a cloud assembly.
pub fn read_spec(file: &Path, stack: Option<&str>, spec_use: SpecUse) -> Result<Option<Arc<Spec>>, RunError> {
    // The built-in facts take some milliseconds to load, so that is done while the spec is parsed.
    static PRELOAD: Once = Once::new();
    PRELOAD.call_once(|| drop(std::thread::Builder::new().spawn(Registry::preload)));
    match (file.try_exists(), spec_use) {
        (Ok(false), SpecUse::Optional) => Ok(None),
        (Ok(false), _) => Err(RunError::new(
            format!("there is no spec at {}", missing_spec(file)),
            "Name one with -f FILE, or write a starter with `cloudrec init`.",
        )),
        _ if file.is_dir() => {
            let stacks = Stacks::read(file)?;
            // A stack that has left the app can still be listed and destroyed.
            if spec_use == SpecUse::Optional && stack.is_some_and(|name| !stacks.has(name)) {
                return Ok(None);
            }
            Ok(Some(Arc::new(Spec::of_assembly(stacks.choose(stack)?)?)))
        }
        _ => Ok(Some(Arc::new(Spec::read(file).map_err(|problems| not_a_spec(file).unwrap_or(problems.into()))?))),
    }
}

/// The spec as a saved plan has it, if that has a copy.
pub fn saved_spec(saved: &SavedStack, file: &Path) -> Option<Result<Arc<Spec>, RunError>> {
    let copies = saved.files.iter().filter_map(|(key, file)| Some((key.as_str(), file.text()?)));
    let spec = Spec::with_copies(&file.display().to_string(), saved.spec.text()?.as_bytes(), copies);
    Some(spec.map(Arc::new).map_err(RunError::from))
}

/// The folder that holds a spec. An assembly is itself a folder, which may be given as `.`.
pub fn folder_of(file: &Path) -> PathBuf {
    match file.file_name() {
        Some(_) => file.parent().map(Path::to_path_buf).unwrap_or_default(),
        None => file.join(".."),
    }
}

/// That of a lone stack.
pub fn source(common: &Common, file: &Path, spec: Option<Arc<Spec>>) -> Result<Source, RunError> {
    if common.env.is_some() {
        let help = "Run it for the stack by itself, and then list that in the project file.";
        return Err(RunError::new("this command does not take --env", help));
    }
    let mut parameters = super::parameters::supplied(common)?;
    let assembly = spec.as_ref().and_then(|spec| spec.assembly.as_ref());
    for (name, value) in assembly.iter().flat_map(|assembly| &assembly.parameters) {
        if !parameters.reset.contains(name) {
            parameters.values.entry(name.clone()).or_insert_with(|| (value.clone(), Origin::File));
        }
    }
    let stem = file.file_stem().map_or_else(|| "cloudrec".to_owned(), |stem| stem.to_string_lossy().into_owned());
    let stack = assembly.map(|assembly| &*assembly.stack_name).or(common.stack()).map_or(stem, String::from);
    let mut source =
        Source { spec, folder: folder_of(file), stack, provenance: Provenance::default(), parameters, project: None };
    source.provenance = provenance(common, file, &source)?;
    Ok(source)
}

pub fn provenance(common: &Common, file: &Path, source: &Source) -> Result<Provenance, RunError> {
    Ok(Provenance {
        file: SpecFile::locate(file, &location_in_use(common, source)?),
        is_stack_named: common.stack().is_some() || source.project.is_some(),
        allows_other_spec: common.allow_other_spec,
        flags: flags(common, source.project.is_none().then_some(file)),
    })
}

pub fn parse_location(text: &str) -> Result<Location, RunError> {
    text.parse()
        .map_err(|error| RunError::new(format!("{error}"), "State is kept in a folder, or in s3://bucket/prefix."))
}

/// Where real state is kept.
pub fn location(common: &Common, source: &Source) -> Result<Location, RunError> {
    if let Some(project) = &source.project {
        return Ok(project.state.clone());
    }
    if let Some(given) = &common.state {
        return parse_location(given);
    }
    let declared = source.spec.as_ref().and_then(|spec| spec.settings().state.as_deref());
    Ok(parse_location(declared.unwrap_or(STATE_FOLDER))?.relative_to(&source.folder))
}

/// Where assets are kept, if anything says so. A rehearsal needs no place to be named.
pub fn assets_location(common: &Common, source: &Source) -> Result<Option<AssetLocation>, RunError> {
    let declared = source.spec.as_ref().and_then(|spec| spec.settings().assets.as_ref());
    let of_project = source.project.as_ref().and_then(|project| project.assets.as_ref());
    let beside = |bucket, prefix| {
        let folder = AssetLocation { bucket, prefix }.object(ASSETS_FOLDER);
        AssetLocation { bucket: folder.bucket, prefix: folder.key }
    };
    Ok(match (common.assets.as_ref().or(of_project).or(declared), location(common, source)?) {
        (Some(given), _) => Some(given.clone()),
        (None, Location::S3 { bucket, prefix }) => Some(beside(bucket, prefix)),
        (None, Location::Folder(_)) => common.sandbox.then(|| beside(SANDBOX_ASSETS_BUCKET.to_owned(), String::new())),
    })
}

/// A rehearsal must never touch real state, wherever that is kept.
pub fn location_in_use(common: &Common, source: &Source) -> Result<Location, RunError> {
    match (&source.project, common.sandbox) {
        (_, false) => location(common, source),
        (None, true) => Ok(Location::Folder(lone_sandbox_folder(source).join("state"))),
        (Some(project), true) => Ok(rehearsal_location(&project.folder, &project.environment)),
    }
}

/// `folder` is the project's.
pub fn rehearsal_location(folder: &Path, environment: &str) -> Location {
    Location::Folder(sandbox_folder(folder).join("environments").join(environment))
}

pub fn start_sandbox(common: &Common, sandbox_folder: &Path) -> Result<Option<Rc<Sandbox>>, RunError> {
    let account = sandbox::Options { port: 0, folder: Some(sandbox_folder.join("account")) };
    let started = common.sandbox.then(|| Sandbox::start(account)).transpose();
    let sandbox = started.map_err(|error| Problem::error(format!("the sandbox cannot start: {error}")))?;
    Ok(sandbox.inspect(Sandbox::rehearse).map(Rc::new))
}

pub fn settings(invocation: &Invocation, sandbox: Option<&Sandbox>) -> Settings {
    let (common, terminal) = (&invocation.common, Arc::clone(&invocation.terminal));
    let log: Arc<dyn Fn(&str) + Send + Sync> = Arc::new(move |line| terminal.say(line, Tone::Faint));
    let console = Arc::clone(&invocation.terminal);
    Settings {
        notify: Some(Arc::new(move |name, text| console.event(Event::Notice { name, text }))),
        region: common.region.clone(),
        profile: common.profile.clone(),
        role_arn: common.role_arn.clone(),
        parallelism: common.parallelism.map(usize::from),
        sandbox: sandbox.map(|sandbox| sandbox.url().to_owned()),
        log: (common.verbose > 1).then_some(log),
        trace: invocation.trace_file.as_ref().map(|file| Arc::clone(&file.trace)),
        ..Settings::default()
    }
}

/// What all the stacks of a command share.
pub fn run(invocation: &Invocation) -> Run {
    let common = &invocation.common;
    Run {
        registry: Arc::new(registry()),
        console: invocation.terminal.clone(),
        stop: invocation
            .stop
            .get_or_init(|| stop_on_signals(Arc::clone(&invocation.terminal), invocation.trace_file.clone()))
            .clone(),
        lock_timeout: common.lock_timeout.unwrap_or_default(),
        parallelism: common.parallelism.map(usize::from),
        pace: 1.0,
    }
}

fn open_lone_stack(
    invocation: &Invocation,
    source: &Source,
    sandbox: Option<&Sandbox>,
    spec_use: SpecUse,
) -> Result<Context, RunError> {
    let common = &invocation.common;
    let region = common.region.clone().or_else(|| source.assembly()?.region.clone());
    let session = Session::new(Settings { region, ..settings(invocation, sandbox) });
    run(invocation).open_stack(StackLocation {
        name: &source.stack,
        state: &location_in_use(common, source)?,
        state_session: Arc::clone(&session),
        session,
        assets: assets_location(common, source)?,
        to_rebuild: spec_use == SpecUse::ToRebuild,
    })
}

/// `folder` is that of the spec, or of the project.
pub fn sandbox_folder(folder: &Path) -> PathBuf {
    folder.join(STATE_FOLDER).join(SANDBOX_FOLDER)
}

fn lone_sandbox_folder(source: &Source) -> PathBuf {
    let folder = sandbox_folder(&source.folder);
    match source.assembly().and_then(|assembly| assembly.path_among_namesakes.as_ref()) {
        Some(path) => folder.join("namesakes").join(url_component(path)),
        None => folder,
    }
}

/// The flags that a suggested command needs to reach the same stacks. A project has no `file`.
pub fn flags(common: &Common, file: Option<&Path>) -> String {
    let file = file.filter(|file| *file != Path::new(DEFAULT_SPEC)).map(|file| file.display().to_string());
    let valued = [
        ("-f", &file),
        ("--env", &common.env),
        ("--stack", &(!common.stacks.is_empty()).then(|| common.stacks.join(","))),
        ("--state", &common.state),
        ("--assets", &common.assets.as_ref().map(ToString::to_string)),
        ("--region", &common.region),
        ("--profile", &common.profile),
        ("--role-arn", &common.role_arn),
    ];
    let given = valued.into_iter().filter_map(|(flag, value)| Some(format!(" {flag} {}", shell_word(value.as_ref()?))));
    given.chain(common.sandbox.then(|| " --sandbox".to_owned())).collect()
}

/// Replaces a file whole or not at all. One that exists keeps its mode, and a link to it stays a link.
pub fn replace_file(file: &Path, bytes: &[u8]) -> Result<(), RunError> {
    let write = || {
        let file = file.canonicalize().unwrap_or_else(|_| file.to_owned());
        let existing = file.metadata().ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return std::fs::write(file, bytes);
        }
        let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(bytes)?;
        existing.map(|existing| draft.as_file().set_permissions(existing.permissions())).transpose()?;
        draft.as_file().sync_all()?;
        draft.persist(&file).map(drop).map_err(|failed| failed.error)
    };
    write().map_err(|error| Problem::error(format!("cannot write {}: {error}", file.display())).into())
}

impl Workspace {
    /// Opens a lone stack.
    pub async fn of(
        invocation: &Invocation,
        file: PathBuf,
        source: Source,
        spec_use: SpecUse,
    ) -> Result<Self, RunError> {
        let common = &invocation.common;
        let sandbox = start_sandbox(common, &lone_sandbox_folder(&source))?;
        let context = open_lone_stack(invocation, &source, sandbox.as_deref(), spec_use)?;
        let heading = Heading {
            stack: source.stack.clone(),
            state: context.store.describe(),
            sandbox: common.sandbox,
            ..Heading::default()
        };
        invocation.terminal.set_stack(heading, flags(common, Some(&file)));
        let workspace = Self { file, source, context, sandbox };
        workspace.expect_no_state_left_behind(invocation).await?;
        super::assembly::expect_own_state(&workspace.context, &workspace.source).await?;
        Ok(workspace)
    }

    /// A context that reads credentials and schemas anew.
    pub fn reconnect(&self, invocation: &Invocation) -> Result<Context, RunError> {
        open_lone_stack(invocation, &self.source, self.sandbox.as_deref(), SpecUse::Required)
    }

    pub fn as_member(&self) -> Member<'_> {
        Member { context: &self.context, source: &self.source }
    }

    /// `State` may have been set before the state was moved there, and an empty stack would make everything twice.
    /// Where `--state` is given, or both places are in use, two stacks may be meant, so that is only a warning.
    async fn expect_no_state_left_behind(&self, invocation: &Invocation) -> Result<(), RunError> {
        let (common, folder) = (&invocation.common, self.source.folder.join(STATE_FOLDER));
        let default = Location::Folder(folder.clone());
        let is_default =
            || SpecFile::locate(&self.file, &default).state_folder == self.source.provenance.file.state_folder;
        if common.sandbox || !folder.join(&self.source.stack).exists() || is_default() {
            return Ok(());
        }
        let beside = state::open(&default, &self.source.stack, Arc::clone(&self.context.session))?;
        // The marker of a move does not load.
        if !beside.load().await.is_ok_and(|state| !state.entries.is_empty()) {
            return Ok(());
        }
        let (here, there) = (self.context.store.describe(), beside.describe());
        let [from, to] =
            [folder.display().to_string(), location(common, &self.source)?.to_string()].map(|it| shell_word(&it));
        let flags = flags(&Common { state: None, ..common.clone() }, Some(&self.file));
        let problem = match self.context.store.load().await {
            Ok(state) if state.header.is_none() => {
                let problem = Problem::error(format!("there is no state in {here}, but {there} has this stack's"))
                    .with_help(format!("Move it first: cloudrec state move --state {from} --to {to}{flags}"));
                if common.state.is_none() {
                    return Err(problem.into());
                }
                problem
            }
            Ok(_) if common.state.is_none() => {
                Problem::error(format!("this run uses the state in {here}, but {there} tracks resources too"))
                    .with_help(format!("To see them: cloudrec state list --state {from}{flags}"))
            }
            _ => return Ok(()),
        };
        self.context.console.event(Event::Warnings(&[problem.into_warning()]));
        Ok(())
    }

    /// Writes an edited spec, unless someone saved the file since it was read.
    pub fn write_spec(&self, bytes: &[u8]) -> Result<(), RunError> {
        if std::fs::read(&self.file).ok().as_deref() != self.source.spec.as_ref().map(|spec| spec.bytes()) {
            return Err(RunError::new(
                format!("{} has changed since it was read", self.file.display()),
                "Nothing was written. Run the command again.",
            ));
        }
        if self.source.spec.is_none() {
            // A new spec gets the mode that the user's umask gives.
            std::fs::File::create_new(&self.file)
                .map_err(|error| Problem::error(format!("cannot write {}: {error}", self.file.display())))?;
        }
        replace_file(&self.file, bytes)
    }
}
