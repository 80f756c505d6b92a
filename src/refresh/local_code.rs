//! Hashing a spec's local code, each path once a run, and naming the objects that it goes to.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use super::{Refresh, SpecRequirement};
use crate::address::Address;
use crate::assets::{Listing, Package, Upload};
use crate::plan::{Action, Draft, Plan, Step};
use crate::runtime::{RunError, Source};
use crate::schema::Packaging;
use crate::spec::{Assembly, LocalPath, Problem, Resource, Stack};

/// The code that this run has hashed.
pub(super) struct Packages {
    hashed: HashMap<(PathBuf, Packaging), Package>,
    /// Code that cannot be packed is a fault only of a step that makes a resource from it.
    is_optional: bool,
    faults: HashMap<PathBuf, Problem>,
}

impl Packages {
    pub fn new(is_optional: bool) -> Self {
        Self { hashed: HashMap::new(), is_optional, faults: HashMap::new() }
    }

    fn get(&self, path: &LocalPath) -> Option<&Package> {
        self.hashed.get(&(path.path.clone(), path.packaging))
    }

    fn add(&mut self, path: &LocalPath, source: &Source) -> Result<(), Problem> {
        if self.get(path).is_none() {
            match Package::hash(path, &state_folders(source)) {
                Ok(package) => drop(self.hashed.insert((path.path.clone(), path.packaging), package)),
                Err(fault) if self.is_optional => drop(self.faults.insert(path.path.clone(), fault)),
                Err(fault) => return Err(fault),
            }
        }
        Ok(())
    }
}

/// The second is for state that lies in the very folder of the code.
fn state_folders(source: &Source) -> Vec<PathBuf> {
    let folder = &source.provenance.file.state_folder;
    if folder.is_absolute() { vec![folder.clone(), folder.join(&source.stack)] } else { Vec::new() }
}

fn paths_of(resource: &Resource) -> impl Iterator<Item = &LocalPath> {
    resource.local_code.iter().map(|code| &code.source)
}

fn assembly_paths(source: &Source) -> impl Iterator<Item = &LocalPath> {
    source.assembly().into_iter().flat_map(|assembly| &assembly.assets.files).map(|file| &file.source)
}

/// Runs `visit` on every path. Code whose condition is not decided yet may never be needed, so its faults can wait.
fn visit_all(
    source: &Source,
    stack: &Stack,
    mut visit: impl FnMut(&LocalPath) -> Result<(), Problem>,
) -> Result<(), RunError> {
    let mut problems = source.assembly().map(|assembly| assembly.refusals.clone()).unwrap_or_default();
    problems.extend(assembly_paths(source).filter_map(|path| visit(path).err()));
    for resource in stack.resources.values() {
        let faults: Vec<_> = paths_of(resource).filter_map(|path| visit(path).err()).collect();
        if !resource.undecided {
            problems.extend(faults);
        }
    }
    if problems.is_empty() { Ok(()) } else { Err(problems.into()) }
}

/// Finds what would keep the code from being packed, without hashing it.
pub fn check_local_code(source: &Source, stack: &Stack) -> Result<(), RunError> {
    visit_all(source, stack, |path| Listing::of(path, &state_folders(source)).map(drop))
}

fn sends_properties(step: &Step) -> bool {
    matches!(step.action(), Action::Create | Action::Update | Action::Replace)
}

impl<'a> Refresh<'a> {
    /// Completes a stack that has just been bound. A command for which state is enough needs no code to be there.
    pub(super) fn resolve_local_code(&mut self) -> Result<(), RunError> {
        if let (Some(stack), SpecRequirement::Spec) = (&self.stack, self.need) {
            visit_all(self.source, stack, |path| self.packages.add(path, self.source))?;
        }
        self.name_objects()
    }

    /// Adds the faults of the optional code that the draft's creates turn out to need.
    pub(super) fn expect_code(&self, draft: &mut Draft) {
        for step in draft.steps.iter_mut().filter(|step| step.create().is_some()) {
            let resource = self.stack.as_ref().and_then(|stack| stack.resources.get(&step.name));
            let paths = resource.into_iter().flat_map(paths_of);
            for fault in paths.filter_map(|path| self.packages.faults.get(&path.path)) {
                draft.problems.push(fault.clone());
                step.has_problem = true;
            }
        }
    }

    /// Hashes one resource's code, in a command for which state is otherwise enough.
    pub fn resolve_local_code_of(&mut self, name: &Address) -> Result<(), RunError> {
        for path in self.stack.iter().filter_map(|stack| stack.resources.get(name)).flat_map(paths_of) {
            self.packages.add(path, self.source)?;
        }
        self.name_objects()
    }

    fn name_objects(&mut self) -> Result<(), RunError> {
        for resource in self.stack.iter_mut().flat_map(|stack| stack.resources.values_mut()) {
            for code in resource.local_code.clone() {
                let Some(package) = self.packages.get(&code.source) else { continue };
                match self.context.assets.location() {
                    Some(location) => resource.point_to(&code, &location.object(&package.key())),
                    None if resource.undecided => {}
                    None => return Err(nowhere_to_upload(&code.source).into()),
                }
            }
        }
        Ok(())
    }

    /// The assembly, if the plan sends anything that may refer to its assets.
    pub fn assembly_in_use(&self, plan: &Plan) -> Option<&'a Assembly> {
        if plan.steps.iter().any(sends_properties) { self.source.assembly() } else { None }
    }

    /// The code of the plan's steps that `is_wanted` picks, each piece under the name by which a saved plan pins it.
    fn code_in(&self, plan: &Plan, is_wanted: impl Fn(&Step) -> bool) -> BTreeMap<String, Upload> {
        let mut found = BTreeMap::new();
        let steps = plan.steps.iter().filter(|step| is_wanted(step));
        for resource in steps.filter_map(|step| self.stack.as_ref()?.resources.get(&step.name)) {
            found.extend(resource.local_code.iter().filter_map(|code| {
                let package = self.packages.get(&code.source)?.clone();
                let object = self.context.assets.location()?.object(&package.key());
                Some((
                    format!("{}{}", resource.name, code.property.path),
                    Upload { package, object, bucket_owner: None },
                ))
            }));
        }
        let Some((assembly, account)) = self.assembly_in_use(plan).zip(self.header.account.as_ref()) else {
            return found;
        };
        found.extend(assembly.assets.files.iter().filter_map(|file| {
            let (package, object) = (self.packages.get(&file.source)?.clone(), file.object(account));
            let bucket_owner = object.bucket.contains(&account.id).then(|| account.id.clone());
            Some((object.to_string(), Upload { package, object, bucket_owner }))
        }));
        found
    }

    /// The objects that must be in S3 before the plan is carried out, each once. Unchanged code is among them, since
    /// an update may send it again, and its object may have expired or never have been uploaded.
    pub fn uploads(&self, plan: &Plan) -> Vec<Upload> {
        let mut uploads: Vec<_> = self.code_in(plan, sends_properties).into_values().collect();
        uploads.sort_by(|one, other| one.object.cmp(&other.object));
        uploads.dedup_by(|one, other| one.object == other.object);
        uploads
    }

    /// The object of each piece of local code, whether or not this run sends it, by its resource and property.
    pub fn code_objects(&self) -> BTreeMap<String, crate::value::S3Object> {
        let resources = self.stack.iter().flat_map(|stack| stack.resources.values());
        let all = resources.flat_map(|resource| resource.local_code.iter().map(move |code| (&resource.name, code)));
        all.filter_map(|(name, code)| {
            let object = self.context.assets.location()?.object(&self.packages.get(&code.source)?.key());
            Some((format!("{name}{}", code.property.path), object))
        })
        .collect()
    }

    /// The code of every resource in the plan's scope, as a saved plan pins it.
    pub fn pinned_code(&self, plan: &Plan) -> BTreeMap<String, Package> {
        self.code_in(plan, |_| true).into_iter().map(|(name, upload)| (name, upload.package)).collect()
    }
}

fn nowhere_to_upload(path: &LocalPath) -> Problem {
    path.problem(
        format!("{} must go to S3, and no place for it is named", path.path.display()),
        "pass --assets s3://BUCKET/PREFIX, or set Assets in the top-level Metadata.cloudrec",
    )
}
