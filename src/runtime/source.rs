//! A stack's spec, and what the user gave with it.

use std::path::PathBuf;
use std::sync::Arc;

use crate::plan::parameters::Supplied;
use crate::spec::{Assembly, Spec};
use crate::state::SpecFile;

#[derive(Clone)]
pub struct Source {
    pub spec: Option<Arc<Spec>>,
    /// What `{{resolve:file:…}}` is relative to.
    pub folder: PathBuf,
    pub stack: String,
    pub provenance: Provenance,
    pub parameters: Supplied,
}

impl Source {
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
