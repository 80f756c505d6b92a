//! The steps after which Terraform has forgotten what was imported.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::super::inventory::{File, LettingGo, LettingGoStep};
use super::state::Instance;
use crate::runtime::{Source, shell_word};

fn removed_block(block: &str) -> String {
    format!("\nremoved {{\n  from = {block}\n  lifecycle {{\n    destroy = false\n  }}\n}}\n")
}

pub(super) fn steps(instances: &[Instance], imported: &HashSet<&str>, source: &Source) -> LettingGo {
    // For each block, the addresses that were imported, and whether any stays.
    let mut blocks = IndexMap::<_, (Vec<_>, bool)>::new();
    for instance in instances.iter().filter(|instance| instance.is_managed && !instance.is_deposed) {
        let ((taken, stays), address) = (blocks.entry(instance.block()).or_default(), instance.address());
        if imported.contains(address.as_str()) { taken.push(address) } else { *stays = true }
    }
    let whole: Vec<_> = blocks.iter().filter(|(_, (_, stays))| !stays).map(|(block, _)| block.as_str()).collect();
    let partial: Vec<_> = blocks.values().filter(|(_, stays)| *stays).flat_map(|(taken, _)| taken).collect();

    let is_opentofu = instances.iter().any(|instance| instance.provider.contains("registry.opentofu.org/"));
    let (tool, program) = if is_opentofu { ("OpenTofu", "tofu") } else { ("Terraform", "terraform") };
    let mut letting_go = LettingGo { tool, ..LettingGo::default() };
    let mut step = |action: &str, commands, if_skipped: &str| {
        letting_go.steps.push(LettingGoStep::new(action, commands, if_skipped));
    };
    if !whole.is_empty() {
        // Terraform reads every `.tf` in its folder, which may be this one, so the file gets that ending only now.
        let path = format!("{}.removed.tf.txt", source.stack);
        let file = shell_word(&source.folder.join(&path).display().to_string());
        step(
            "Put the `removed` blocks into the root module. They need Terraform 1.7 or OpenTofu 1.10.",
            vec![format!("cp {file} removed-for-cloudrec.tf")],
            "the next apply destroys each resource whose block you delete, with its data.",
        );
        step(
            "Delete the resource blocks that those name, and replace each reference to them with its value:",
            whole.iter().map(|block| format!("# {block}")).collect(),
            "it refuses to plan.",
        );
        let blocks: String = whole.iter().map(|block| removed_block(block)).collect();
        let text = format!("# cloudrec manages these now. Terraform is to forget them, and destroy nothing.\n{blocks}");
        letting_go.files.push(File { path, text });
    }
    if !partial.is_empty() {
        step(
            "These share a block with instances that stay, and a `removed` block takes no key. Forget them:",
            partial.iter().map(|address| format!("{program} state rm {}", shell_word(address))).collect(),
            "the next apply destroys each instance whose key you take out.",
        );
        step(
            "Take their keys out of `for_each`. With `count`, give the instances that shift a `moved` block.",
            Vec::new(),
            "the next apply makes each of them a second time.",
        );
    }
    step(
        "Check that the plan says `0 to add, 0 to change, 0 to destroy`, and apply that plan.",
        vec![format!("{program} plan -out=let-go.tfplan"), format!("{program} apply let-go.tfplan")],
        "they stay in its state, where a `destroy` still reaches them.",
    );
    if blocks.iter().any(|(block, (_, stays))| *stays && block.starts_with("module.")) {
        let warning = "Some modules keep resources that were not imported. Deleting a module's call destroys those.";
        letting_go.warnings.push(warning.to_owned());
    }
    letting_go
}
