//! Opening the stacks that a command covers: a lone spec's, or those of an environment.

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use super::Invocation;
use super::flags::Common;
use super::joining::expect_no_lone_state;
use super::project::{Environment, bind_alone, expect_not_listed};
use super::workspace::{self, SpecUse, Workspace};
use crate::address::Address;
use crate::apply::Member;
use crate::graph;
use crate::plan::links::{self, Home};
use crate::plan::saved::SavedPlan;
use crate::plan::{Consent, Options};
use crate::render::{Heading, ProjectHeading, listed};
use crate::runtime::{Context, ProjectStores, RunError, Source, StackLocation};
use crate::sandbox::Sandbox;
use crate::session::{Session, Settings};
use crate::spec::{ProjectSettings, Stack};
use crate::state::{self, Location};

/// The stacks of one account and region share a session, and so its pace.
struct Sessions<'a> {
    invocation: &'a Invocation,
    sandbox: Option<&'a Sandbox>,
    open: HashMap<[Option<String>; 4], Arc<Session>>,
}

impl Sessions<'_> {
    fn get(&mut self, home: Home, profile: Option<String>, assume_role: Option<String>) -> Arc<Session> {
        let (region, sandbox_account) = (home.region, self.sandbox.and(home.account));
        let key = [&region, &profile, &assume_role, &sandbox_account].map(Option::clone);
        let settings = || Settings {
            region,
            profile,
            assume_role,
            sandbox_account,
            ..workspace::settings(self.invocation, self.sandbox)
        };
        Arc::clone(self.open.entry(key).or_insert_with(|| Session::new(settings())))
    }

    fn for_state(&mut self, environment: &Environment) -> Arc<Session> {
        let ProjectSettings { account, region, profile, assume_role, .. } = environment.settings.clone();
        self.get(Home { account, region }, profile, assume_role)
    }
}

/// Where this run keeps the state of a stack with these settings.
fn location_in_use(
    common: &Common,
    environment: &Environment,
    settings: &ProjectSettings,
) -> Result<Location, RunError> {
    match common.sandbox {
        true => Ok(workspace::rehearsal_location(&environment.folder, &environment.name)),
        false => environment.location(settings),
    }
}

fn contexts(
    sessions: &mut Sessions<'_>,
    environment: &Environment,
    sources: &[&Source],
    spec_use: SpecUse,
) -> Result<Vec<Context>, RunError> {
    let (common, state_session) = (&sessions.invocation.common, sessions.for_state(environment));
    let store = |name: &str, settings: &ProjectSettings| {
        Ok::<_, RunError>(state::open(
            &location_in_use(common, environment, settings)?,
            name,
            Arc::clone(&state_session),
        )?)
    };
    let stores = environment.stacks.iter().map(|stack| Ok((stack.key.clone(), store(&stack.key, &stack.settings)?)));
    let stores: Arc<[_]> = stores.collect::<Result<_, RunError>>()?;
    let (run, mut contexts) = (workspace::run(sessions.invocation), Vec::new());
    for source in sources {
        let access = source.project.as_ref().map(|project| project.access.clone()).unwrap_or_default();
        let mut context = run.open_stack(StackLocation {
            name: &source.stack,
            state: &workspace::location_in_use(common, source)?,
            session: sessions.get(source.home(), access.profile, access.assume_role),
            state_session: Arc::clone(&state_session),
            assets: workspace::assets_location(common, source)?,
            to_rebuild: spec_use == SpecUse::ToRebuild,
        })?;
        let (own, location) = (source.stack.clone(), store(&source.stack, &environment.settings)?);
        context.project =
            Some(ProjectStores { own, stores: Arc::clone(&stores), location, session: Arc::clone(&state_session) });
        contexts.push(context);
    }
    Ok(contexts)
}

/// The specs that a command covers, with no state and no cloud.
pub fn sources(common: &Common, operand: Option<PathBuf>) -> Result<Vec<Source>, RunError> {
    let Some(environment) = Environment::read(common, operand.as_ref())? else {
        let file = workspace::spec_file(common, operand);
        if !file.exists() {
            expect_not_listed(common, &file)?;
        }
        let spec = workspace::read_spec(&file, common.stack(), SpecUse::Required)?;
        return Ok(vec![workspace::source(common, &file, spec)?]);
    };
    let (chosen, unlisted) = environment.choose(&common.stacks, SpecUse::Required)?;
    environment.expect_enabled(&chosen, &unlisted)?;
    environment.sources(&chosen, SpecUse::Required, None)
}

/// Binds each spec on its own, and checks the links between them. Returns an order in which each comes after those that it needs.
pub fn bind_all(sources: &[&Source]) -> Result<(Vec<Stack>, Vec<usize>), RunError> {
    let (mut stacks, mut problems) = (Vec::new(), Vec::new());
    for source in sources {
        match bind_alone(source) {
            Ok(Some(stack)) if !stack.declares_nothing() => stacks.push(stack),
            Ok(_) => {
                let file = source.spec.as_ref().map_or("", |spec| spec.file());
                problems.extend(RunError::new(format!("{file} declares no resources"), "Add one under Resources.").0);
            }
            Err(found) => problems.extend(found),
        }
    }
    if !problems.is_empty() {
        return Err(problems.into());
    }
    let members: Vec<_> =
        sources.iter().zip(&stacks).map(|(source, stack)| source.as_member(Some(stack), source.home())).collect();
    links::check(&members)?;
    let needs = |asker| links::needs(&members, asker).into_iter().map(|(_, index, _)| index).collect();
    let order = graph::order(&(0..members.len()).map(needs).collect::<Vec<_>>()).unwrap_or_default();
    Ok((stacks, order))
}

/// At least one stack.
pub struct Workspaces {
    pub all: Vec<Workspace>,
    environment: Option<Rc<Environment>>,
}

impl From<Workspace> for Workspaces {
    fn from(workspace: Workspace) -> Self {
        Self { all: vec![workspace], environment: None }
    }
}

impl Workspace {
    /// For a command that works on one stack.
    pub async fn open(invocation: &Invocation, operand: Option<PathBuf>, spec_use: SpecUse) -> Result<Self, RunError> {
        let mut all = Workspaces::open(invocation, operand, spec_use).await?.all;
        let help = format!("Choose one with --stack: {}", listed(all.iter().map(|it| &it.source.stack)));
        if all.len() == 1 { Ok(all.remove(0)) } else { Err(RunError::new("this command works on one stack", help)) }
    }
}

impl Workspaces {
    pub async fn open(invocation: &Invocation, operand: Option<PathBuf>, spec_use: SpecUse) -> Result<Self, RunError> {
        let common = &invocation.common;
        if let Some(environment) = Environment::read(common, operand.as_ref())? {
            return Box::pin(Self::of(invocation, environment, &common.stacks, spec_use, None)).await;
        }
        let file = workspace::spec_file(common, operand);
        expect_not_listed(common, &file)?;
        let source = workspace::source(common, &file, workspace::read_spec(&file, common.stack(), spec_use)?)?;
        Ok(Workspace::of(invocation, file, source, spec_use).await?.into())
    }

    /// The stacks with these `names`, or else all of the environment.
    pub async fn of(
        invocation: &Invocation,
        environment: Rc<Environment>,
        names: &[String],
        spec_use: SpecUse,
        saved: Option<&SavedPlan>,
    ) -> Result<Self, RunError> {
        let (common, (mut chosen, unlisted)) = (&invocation.common, environment.choose(names, spec_use)?);
        let sandbox = workspace::start_sandbox(common, &workspace::sandbox_folder(&environment.folder))?;
        let mut sessions = Sessions { invocation, sandbox: sandbox.as_deref(), open: HashMap::new() };
        let (location, mut departed) = (location_in_use(common, &environment, &environment.settings)?, Vec::new());
        for name in unlisted {
            let header = state::open(&location, &name, sessions.for_state(&environment))?.load().await?.header;
            let header = header.ok_or_else(|| environment.no_such_stack(&name))?;
            departed.push(environment.departed(name, &header));
        }
        chosen.extend(&departed);
        let sources = environment.sources(&chosen, spec_use, saved)?;
        let contexts = contexts(&mut sessions, &environment, &sources.iter().collect::<Vec<_>>(), spec_use)?;
        let opened = chosen.iter().zip(sources).zip(contexts);
        let all = opened.map(|((stack, source), context)| Workspace {
            file: stack.file.clone(),
            source,
            context,
            sandbox: sandbox.clone(),
        });
        let workspaces = Self { all: all.collect(), environment: Some(Rc::clone(&environment)) };
        workspaces.announce(invocation, &workspaces.all)?;
        if spec_use != SpecUse::Optional {
            expect_no_lone_state(common, &workspaces.all, &environment.location(&environment.settings)?).await?;
        }
        Ok(workspaces)
    }

    /// Has reports and suggested commands speak of `some` stacks of the environment.
    fn announce(&self, invocation: &Invocation, some: &[Workspace]) -> Result<(), RunError> {
        let (Some(environment), common) = (&self.environment, &invocation.common) else { return Ok(()) };
        let places = some.iter().map(|it| Ok(workspace::location_in_use(common, &it.source)?.to_string()));
        let places = places.collect::<Result<indexmap::IndexSet<_>, RunError>>()?;
        let stacks = some.iter().map(|it| (it.source.stack.clone(), it.source.home())).collect();
        let (stack, stacks_named) = match some {
            [one] => (one.source.stack.clone(), vec![one.source.stack.clone()]),
            _ => (String::new(), common.stacks.clone()),
        };
        let project = Some(ProjectHeading { environment: environment.name.clone(), stacks });
        let heading = Heading { stack, state: listed(places), sandbox: common.sandbox, account: None, project };
        invocation
            .terminal
            .set_stack(heading, workspace::flags(&Common { stacks: stacks_named, ..common.clone() }, None));
        Ok(())
    }

    pub fn is_project(&self) -> bool {
        self.all.iter().any(|workspace| workspace.source.project.is_some())
    }

    pub fn members(&self) -> Vec<Member<'_>> {
        self.all.iter().map(Workspace::as_member).collect()
    }

    /// Contexts that read credentials and schemas anew.
    pub fn reconnect(&self, invocation: &Invocation) -> Result<Vec<Context>, RunError> {
        let Some(environment) = &self.environment else {
            return self.all.iter().map(|it| it.reconnect(invocation)).collect();
        };
        let mut sessions = Sessions { invocation, sandbox: self.all[0].sandbox.as_deref(), open: HashMap::new() };
        contexts(
            &mut sessions,
            environment,
            &self.all.iter().map(|it| &it.source).collect::<Vec<_>>(),
            SpecUse::Required,
        )
    }

    /// Does `work` for one stack after the other, each under its own heading, and whatever became of those before.
    /// Their JSON becomes one document.
    pub async fn each(
        &self,
        invocation: &Invocation,
        order: impl IntoIterator<Item = usize>,
        mut work: impl AsyncFnMut(&Workspace) -> Result<(), RunError>,
    ) -> Result<(), RunError> {
        let mut problems = Vec::new();
        for index in order {
            self.announce(invocation, &self.all[index..=index])?;
            problems.extend(work(&self.all[index]).await.err().into_iter().flat_map(|failure| failure.0));
            if self.all.len() > 1 {
                invocation.terminal.end_part();
            }
            if self.all[index].context.stop.is_requested() {
                break;
            }
        }
        self.announce(invocation, &self.all)?;
        if problems.is_empty() { Ok(()) } else { Err(problems.into()) }
    }

    /// Makes `name` the address of this run, and says which stack it is in. With one stack, a bare name will do.
    pub fn locate(&self, name: &mut Address) -> Result<usize, RunError> {
        if let [only] = &self.all[..] {
            *name = name.qualified(only.context.prefix());
        }
        let found = self.all.iter().position(|it| !self.is_project() || it.source.stack == name.stack());
        found.ok_or_else(|| {
            let stacks = listed(self.all.iter().map(|it| &it.source.stack));
            match name.stack() {
                "" => RunError::new(
                    format!("{name} does not say which stack it is in"),
                    format!("Write STACK:{name}. The stacks of this run are: {stacks}."),
                ),
                stack => RunError::new(
                    format!("{name} is in the stack {stack}, which is not in this run"),
                    format!("Check --stack. The stacks of this run are: {stacks}."),
                ),
            }
        })
    }

    /// The options with the addresses of this run.
    pub fn qualify(&self, mut options: Options) -> Result<Options, RunError> {
        options.names_mut().try_for_each(|name| self.locate(name).map(drop))?;
        for consent in [&mut options.allow_replace, &mut options.allow_delete] {
            if let Consent::Named(names) = consent {
                let located = std::mem::take(names).into_iter().map(|mut name| self.locate(&mut name).map(|_| name));
                *names = located.collect::<Result<_, _>>()?;
            }
        }
        Ok(options)
    }
}
