//! A stack's spec, and what the user gave with it.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use crate::address::Address;
use crate::plan::links::{Home, Member};
use crate::plan::parameters::{Origin, Supplied};
use crate::record::Access;
use crate::spec::{Assembly, Inputs, Lookup, Problem, Spec, Stack};
use crate::state::{Location, SpecFile};
use crate::value::AssetLocation;

#[derive(Clone)]
pub struct Source {
    pub spec: Option<Arc<Spec>>,
    /// What `{{resolve:file:…}}` is relative to.
    pub folder: PathBuf,
    pub stack: String,
    pub provenance: Provenance,
    pub parameters: Supplied,
    pub project: Option<Membership>,
}

/// What the project file says of a stack.
#[derive(Clone)]
pub struct Membership {
    pub environment: String,
    /// The project file's.
    pub folder: PathBuf,
    /// Where real state is kept, with the environment's name.
    pub state: Location,
    pub assets: Option<AssetLocation>,
    /// `AWS::StackName`.
    pub stack_name: String,
    pub home: Home,
    pub access: Access,
    /// The parameters that take another stack's output, each with its line.
    pub links: BTreeMap<String, (Lookup, Problem)>,
    /// Every stack that the environment has.
    pub enabled: Arc<BTreeSet<String>>,
    /// Worked out only when something leaves a spec, since that binds every other one.
    pub claims: LazyClaims,
}

pub type LazyClaims = Rc<LazyCell<Claims, Box<dyn FnOnce() -> Claims>>>;

/// The `MovedFrom` of the stacks outside the run, from old address to new, or why they cannot be read.
pub type Claims = Result<BTreeMap<Address, Address>, Vec<Problem>>;

impl Source {
    /// What binding takes from the source. It has no account, and nothing of state's.
    pub fn inputs(&self) -> Inputs {
        let links = self.project.iter().flat_map(|project| &project.links);
        Inputs {
            stack: self.project.as_ref().map_or(&self.stack, |project| &project.stack_name).clone(),
            root: if self.project.is_some() { Address::default().in_stack(&self.stack) } else { Address::default() },
            links: links.map(|(name, (lookup, _))| (name.clone(), lookup.clone())).collect(),
            parameters: self.parameters.texts(),
            ..Inputs::default()
        }
    }

    /// Puts a value from the command line, or else the default, in the place of what the project file gives.
    pub fn give(&mut self, parameter: &str, text: Option<String>) {
        self.project.iter_mut().for_each(|project| drop(project.links.remove(parameter)));
        self.parameters.values.remove(parameter);
        self.parameters.values.extend(text.map(|text| (parameter.to_owned(), (text, Origin::CommandLine))));
    }

    /// Where the project file says that the stack is.
    pub fn home(&self) -> Home {
        self.project.as_ref().map(|project| project.home.clone()).unwrap_or_default()
    }

    pub fn as_member<'a>(&'a self, stack: Option<&'a Stack>, home: Home) -> Member<'a> {
        let links = self.project.iter().flat_map(|project| project.links.values());
        Member { name: &self.stack, stack, home, origins: links.map(|(lookup, origin)| (lookup, origin)).collect() }
    }

    pub fn assembly(&self) -> Option<&Assembly> {
        self.spec.as_ref()?.assembly.as_deref()
    }
}

/// How a command came to its spec and its stack.
#[derive(Clone, Default)]
pub struct Provenance {
    pub file: SpecFile,
    /// The stack is the one that `--stack` names, and not the file's stem.
    pub is_stack_named: bool,
    pub allows_other_spec: bool,
    /// The flags that say which stack this is, each with a space before it, for a suggested command.
    pub flags: String,
}
