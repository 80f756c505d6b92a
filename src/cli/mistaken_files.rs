//! Files that are easily given in the place of a spec.

use std::path::Path;

use crate::plan::saved::SavedPlan;
use crate::runtime::{RunError, shell_word};
use crate::spec::{Stacks, read_file};

/// What to say of a file that did not read as a spec, if it is something else that cloudrec knows.
pub fn not_a_spec(file: &Path) -> Option<RunError> {
    let name = file.display().to_string();
    if file.is_file() && read_file(file).is_ok_and(|bytes| SavedPlan::parse(&bytes).is_ok()) {
        let help = format!("To carry it out: cloudrec apply --plan {}", shell_word(&name));
        return Some(RunError::new(format!("{name} is a saved plan, not a spec"), help));
    }
    let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    (file.ends_with(Stacks::MANIFEST) && Stacks::read(folder).is_ok_and(|stacks| !stacks.is_empty())).then(|| {
        let help = format!("Name its folder: -f {}", shell_word(&folder.display().to_string()));
        RunError::new(format!("{name} is the manifest of a cloud assembly, not a spec"), help)
    })
}
