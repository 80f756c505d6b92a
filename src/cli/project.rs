//! From the project file and the flags to the stacks of one environment, each with its spec and its parameters.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::flags::Common;
use super::parameters;
use super::workspace::{self, DEFAULT_SPEC, STATE_FOLDER, SpecUse};
use crate::plan::links::Home;
use crate::plan::parameters::{Origin, Supplied};
use crate::plan::saved::SavedPlan;
use crate::plan::{Answers, Known};
use crate::record::{Access, Header};
use crate::render::listed;
use crate::runtime::{Claims, LazyClaims, Membership, Provenance, RunError, Source};
use crate::spec::{
    Argument, ArgumentValue, Inputs, PROJECT_FILE, Problem, Project, ProjectSettings, ProjectStack, Spec, Stack,
    Stacks, suggestion,
};
use crate::state::Location;

/// The project file in `folder` or above it, by a path that starts with `folder`.
fn find_from(folder: &Path) -> Option<PathBuf> {
    let depth = folder.join(".").canonicalize().ok()?.components().count();
    let above = std::iter::successors(Some(folder.to_owned()), |folder| Some(folder.join("..")));
    above.take(depth).map(|folder| folder.join(PROJECT_FILE)).find(|file| file.is_file())
}

/// A run of a project's spec by itself would find no state, and make everything a second time.
pub fn expect_not_listed(common: &Common, file: &Path) -> Result<(), RunError> {
    if common.state.is_some() {
        return Ok(());
    }
    let places = [Path::new(""), file.parent().unwrap_or(Path::new(""))];
    let found: BTreeSet<_> = places.into_iter().filter_map(find_from).collect();
    for project in &found {
        let (project, whole) = (Project::read(project)?, file.canonicalize().ok());
        let (name, environments) = (project.file.display(), listed(project.environment_names()));
        let listing = project.specs().find(|(_, spec)| whole.is_some() && spec.canonicalize().ok() == whole);
        if let Some((key, _)) = listing {
            return Err(RunError::new(
                format!("{} is the stack {key} of {name}, and no environment is named", file.display()),
                format!(
                    "Pass --env NAME --stack {key}; the environments are: {environments}. For a stack outside the project, pass --state."
                ),
            ));
        }
        if whole.is_none() && file == Path::new(DEFAULT_SPEC) {
            let help = format!("Pass --env NAME; the environments are: {environments}.");
            return Err(RunError::new(format!("{name} is a project, and no environment is named"), help));
        }
    }
    Ok(())
}

/// A spec on its own: no account, no state, and parameters without a value unknown.
pub fn bind_alone(source: &Source) -> Result<Option<Stack>, Vec<Problem>> {
    let (nothing, answers, inputs) = (HashMap::new(), Answers::default(), Inputs { lenient: true, ..source.inputs() });
    let known = Known::new(None, &nothing, &answers);
    source.spec.as_ref().map(|spec| Stack::bind(spec, &workspace::registry(), &inputs, &known)).transpose()
}

/// One environment of the project, with the flags laid over it.
pub struct Environment {
    pub name: String,
    pub file: PathBuf,
    pub folder: PathBuf,
    pub settings: ProjectSettings,
    pub stacks: Vec<ProjectStack>,
    enabled: Arc<BTreeSet<String>>,
    common: Common,
}

fn lay_flags_over(settings: &mut ProjectSettings, common: &Common) {
    settings.region = common.region.clone().or(settings.region.take());
    settings.profile = common.profile.clone().or(settings.profile.take());
    settings.assets = common.assets.clone().or(settings.assets.take());
}

impl Environment {
    /// `None` without `--env`.
    pub fn read(common: &Common, operand: Option<&PathBuf>) -> Result<Option<Rc<Self>>, RunError> {
        let Some(name) = &common.env else { return Ok(None) };
        if operand.or(common.file.as_ref()).is_some() {
            return Err(RunError::new(
                "with --env, the project file names the specs",
                "Drop the file, and choose with --stack.",
            ));
        }
        let missing = || {
            let message = format!("--env needs a {PROJECT_FILE}, and there is none in this folder or above it");
            RunError::new(message, "Write a starter with `cloudrec init --project`.")
        };
        let project = Project::read(&find_from(Path::new("")).ok_or_else(missing)?)?;
        let (mut settings, mut stacks) = project.environment(name)?;
        stacks
            .iter_mut()
            .map(|stack| &mut stack.settings)
            .chain([&mut settings])
            .for_each(|it| lay_flags_over(it, common));
        let enabled = Arc::new(stacks.iter().filter(|it| it.is_enabled).map(|it| it.key.clone()).collect());
        let (name, folder, common) = (name.clone(), project.folder().to_owned(), common.clone());
        Ok(Some(Rc::new(Self { name, file: project.file, folder, settings, stacks, enabled, common })))
    }

    /// The folder or prefix that holds the state of a stack with these settings, beside that of its neighbours.
    pub fn location(&self, settings: &ProjectSettings) -> Result<Location, RunError> {
        let root = match (&self.common.state, &settings.state) {
            (Some(given), _) => workspace::parse_location(given)?,
            // That folder is the rehearsals', which users delete to start afresh.
            (None, None) if self.name.eq_ignore_ascii_case(workspace::SANDBOX_FOLDER) => {
                let message = format!("the environment {} cannot keep its state in {STATE_FOLDER}", self.name);
                return Err(RunError::new(message, format!("Set State in {}.", self.file.display())));
            }
            (None, declared) => {
                workspace::parse_location(declared.as_deref().unwrap_or(STATE_FOLDER))?.relative_to(&self.folder)
            }
        };
        Ok(root.child(&self.name))
    }

    /// The listed stacks that the run covers, and the names given with `--stack` that the file does not list.
    pub fn choose(&self, names: &[String], spec_use: SpecUse) -> Result<(Vec<&ProjectStack>, Vec<String>), RunError> {
        let names: BTreeSet<_> = names.iter().flat_map(|names| names.split(',')).map(str::trim).collect();
        let is_chosen =
            |stack: &&ProjectStack| if names.is_empty() { stack.is_enabled } else { names.contains(&*stack.key) };
        let chosen: Vec<_> = self.stacks.iter().filter(is_chosen).collect();
        let unlisted = names.iter().filter(|name| chosen.iter().all(|stack| stack.key != **name));
        let unlisted: Vec<_> = unlisted.map(ToString::to_string).collect();
        if chosen.is_empty() && unlisted.is_empty() {
            let help = format!("Check Enabled in {}.", self.file.display());
            return Err(RunError::new(format!("no stack is enabled in {}", self.name), help));
        }
        // Beside one that is enabled, a stack that has left can hand resources over.
        if spec_use != SpecUse::Optional && !chosen.iter().any(|stack| stack.is_enabled) {
            self.expect_enabled(&chosen, &unlisted)?;
        }
        Ok((chosen, unlisted))
    }

    pub fn expect_enabled(&self, chosen: &[&ProjectStack], unlisted: &[String]) -> Result<(), RunError> {
        if let Some(ProjectStack { key, origin, .. }) = chosen.iter().find(|stack| !stack.is_enabled) {
            let problem =
                Problem::error(format!("the stack {key} is not enabled in {}", self.name)).placed_with(origin);
            return Err(problem.with_help("enable it there; `destroy` and `state` take it as it is").into());
        }
        unlisted.first().map_or(Ok(()), |name| Err(self.no_such_stack(name)))
    }

    pub fn no_such_stack(&self, name: &str) -> RunError {
        let help = suggestion(name, self.stacks.iter().map(|stack| stack.key.as_str()));
        RunError::new(format!("{} has no stack {name}", self.file.display()), help)
    }

    /// A stack that has left the file, where its state says that it is.
    pub fn departed(&self, key: String, header: &Header) -> ProjectStack {
        let (mut settings, account) = (self.settings.clone(), header.account.as_ref());
        (settings.account, settings.region) = (account.map(|it| it.id.clone()), account.map(|it| it.region.clone()));
        if let Some(access) = header.access.clone() {
            (settings.profile, settings.assume_role) = (access.profile, access.assume_role);
        }
        lay_flags_over(&mut settings, &self.common);
        ProjectStack { file: self.folder.join(&key), key, is_enabled: false, settings, origin: Problem::error("") }
    }

    fn read_spec(&self, stack: &ProjectStack, spec_use: SpecUse) -> Result<Option<Arc<Spec>>, RunError> {
        let ProjectStack { key, file, settings, origin, .. } = stack;
        let at_its_entry =
            |problem: Problem| if problem.place.is_some() { problem } else { problem.placed_with(origin) };
        if settings.spec.is_none() || (spec_use == SpecUse::Optional && !file.exists()) {
            return Ok(None);
        }
        if !file.exists() {
            let problem = Problem::error(format!("there is no spec at {}, for the stack {key}", file.display()));
            return Err(at_its_entry(problem.with_help("a Spec is relative to the project file")).into());
        }
        if !file.is_dir() {
            return Ok(Some(Arc::new(Spec::read(file)?)));
        }
        let app = Stacks::read(file).map_err(at_its_entry)?;
        let by_key = [format!("{}-{key}", self.name), key.clone()].into_iter().find(|name| app.has(name));
        let assembly = app.choose(settings.name.as_deref().or(by_key.as_deref())).map_err(|problem| {
            let help = problem.help.clone().unwrap_or_default().replace("--stack", "the stack's Name");
            at_its_entry(problem.with_help(help))
        });
        Ok(Some(Arc::new(Spec::of_assembly(assembly?)?)))
    }

    /// A source for each of `chosen`. `saved` has the specs as they were reviewed.
    pub fn sources(
        self: &Rc<Self>,
        chosen: &[&ProjectStack],
        spec_use: SpecUse,
        saved: Option<&SavedPlan>,
    ) -> Result<Vec<Source>, RunError> {
        let in_run: BTreeSet<_> = chosen.iter().map(|stack| stack.key.clone()).collect();
        let environment = Rc::clone(self);
        let claims: LazyClaims = Rc::new(LazyCell::new(Box::new(move || environment.claims(&in_run))));
        let (mut sources, mut problems) = (Vec::new(), Vec::new());
        for stack in chosen {
            let copy = saved.and_then(|saved| workspace::saved_spec(saved.stack(&stack.key)?, &stack.file));
            let spec = match copy {
                _ if !stack.is_enabled && spec_use != SpecUse::Optional => Ok(None),
                Some(copy) => copy.map(Some),
                None => self.read_spec(stack, spec_use),
            };
            match spec.and_then(|spec| self.source(stack, spec, spec_use, Rc::clone(&claims))) {
                Ok(source) => sources.push(source),
                Err(RunError(found)) => problems.extend(found),
            }
        }
        if problems.is_empty() && spec_use != SpecUse::Optional {
            problems.extend(self.undeclared(&sources));
        }
        if !problems.is_empty() {
            return Err(problems.into());
        }
        parameters::distribute(parameters::supplied(&self.common)?, &mut sources)?;
        Ok(sources)
    }

    fn source(
        &self,
        stack: &ProjectStack,
        spec: Option<Arc<Spec>>,
        spec_use: SpecUse,
        claims: LazyClaims,
    ) -> Result<Source, RunError> {
        let ProjectStack { key, file, settings, .. } = stack;
        let assembly = spec.as_ref().and_then(|spec| spec.assembly.as_ref());
        let of_the_app = assembly.iter().flat_map(|assembly| &assembly.parameters);
        let mut values: BTreeMap<_, _> =
            of_the_app.map(|(name, text)| (name.clone(), (text.clone(), Origin::File))).collect();
        let (mut links, mut problems) = (BTreeMap::new(), Vec::new());
        for (name, argument) in &settings.parameters {
            let Some(spec) = &spec else { break };
            let refusal =
                |message: String, help: String| Problem::error(message).with_help(help).placed_with(&argument.origin);
            match &argument.value {
                _ if !spec.declares_parameter(name) && argument.is_shared => {}
                _ if !spec.declares_parameter(name) => problems.push(refusal(
                    format!("the stack {key} has no parameter {name}"),
                    suggestion(name, spec.parameter_names()),
                )),
                ArgumentValue::Text(text) => drop(values.insert(name.clone(), (text.clone(), Origin::File))),
                ArgumentValue::Output(lookup) => {
                    if let Some(giver) = lookup.stack().filter(|giver| !self.enabled.contains(*giver)) {
                        problems.push(refusal(
                            format!(
                                "{key} takes an output of the stack {giver}, which is not enabled in {}",
                                self.name
                            ),
                            format!("give {name} another value under the stack's Environments"),
                        ));
                    }
                    values.remove(name);
                    links.insert(name.clone(), (lookup.clone(), argument.origin.clone()));
                }
            }
        }
        if !problems.is_empty() && spec_use != SpecUse::Optional {
            return Err(problems.into());
        }
        let named = assembly.map(|assembly| &assembly.stack_name).or(settings.name.as_ref());
        let region = settings.region.clone().or_else(|| assembly?.region.clone());
        let project = Some(Membership {
            environment: self.name.clone(),
            folder: self.folder.clone(),
            state: self.location(settings)?,
            assets: settings.assets.clone(),
            stack_name: named.cloned().unwrap_or_else(|| format!("{}-{key}", self.name)),
            home: Home { account: settings.account.clone(), region },
            access: Access { profile: settings.profile.clone(), assume_role: settings.assume_role.clone() },
            links,
            enabled: Arc::clone(&self.enabled),
            claims,
        });
        let (folder, parameters) = (workspace::folder_of(file), Supplied { values, ..Supplied::default() });
        let mut source =
            Source { spec, folder, stack: key.clone(), provenance: Provenance::default(), parameters, project };
        source.provenance = workspace::provenance(&self.common, file, &source)?;
        Ok(source)
    }

    /// The environment's parameters that no stack declares. The other specs are read only if those of the run lack one.
    fn undeclared(&self, sources: &[Source]) -> Vec<Problem> {
        let mut specs: Vec<_> = sources.iter().filter_map(|source| source.spec.clone()).collect();
        let is_declared = |specs: &[Arc<Spec>], name: &str| specs.iter().any(|spec| spec.declares_parameter(name));
        if self.settings.parameters.keys().all(|name| is_declared(&specs, name)) {
            return Vec::new();
        }
        for stack in
            self.stacks.iter().filter(|stack| sources.iter().all(|it| it.stack != stack.key || it.spec.is_none()))
        {
            let Ok(Some(spec)) = self.read_spec(stack, SpecUse::Required) else { return Vec::new() };
            specs.push(spec);
        }
        let declared: BTreeSet<_> = specs.iter().flat_map(|spec| spec.parameter_names()).collect();
        let undeclared = self.settings.parameters.iter().filter(|(name, _)| !declared.contains(name.as_str()));
        let problem = |(name, argument): (&String, &Argument)| {
            let problem =
                Problem::error(format!("no stack declares the parameter {name}")).placed_with(&argument.origin);
            problem.with_help(suggestion(name, declared.iter().copied()))
        };
        undeclared.map(problem).collect()
    }

    fn claims(&self, in_run: &BTreeSet<String>) -> Claims {
        let mut claims = BTreeMap::new();
        for stack in self.stacks.iter().filter(|stack| stack.is_enabled && !in_run.contains(&stack.key)) {
            let none: LazyClaims = Rc::new(LazyCell::new(Box::new(|| Ok(BTreeMap::new()))));
            let source = self
                .read_spec(stack, SpecUse::Required)
                .and_then(|spec| self.source(stack, spec, SpecUse::Optional, none));
            let Some(bound) = bind_alone(&source.map_err(|RunError(problems)| problems)?)? else { continue };
            claims.extend(bound.resources.values().filter_map(|it| Some((it.moved_from.clone()?, it.name.clone()))));
        }
        Ok(claims)
    }
}
