//! Every example in specs/: a file, or a folder with a cloudrec.yaml. `projects` has the one that is a project.

use std::path::PathBuf;
use std::process::Command;

use crate::harness::*;

fn examples() -> Vec<PathBuf> {
    let entries = std::fs::read_dir(checkout().join("specs")).unwrap().map(|entry| entry.unwrap().path());
    let examples: Vec<_> = entries.filter(|path| path.is_file() || path.join(SPEC_FILE).is_file()).collect();
    assert!(examples.iter().any(|path| path.is_file()) && examples.iter().any(|path| path.is_dir()));
    examples
}

#[test]
fn each_example_applies_settles_and_is_destroyed_with_no_set_up() {
    for example in examples() {
        let mut world = World::empty();
        match example.is_dir() {
            true => world.copy(example.to_str().unwrap()),
            false => world.write(SPEC_FILE, std::fs::read(example).unwrap()),
        }
        world.sign_out_of_aws();
        world.ok("validate").never_says("warning");
        world.ok("apply --sandbox --yes").says("created").never_says("unverified");
        world.ok("plan --sandbox --detailed-exitcode");
        world.ok("drift --sandbox");
        world.ok("destroy --sandbox --yes");
        world.json(0, "state list --sandbox").lists("");
        world.cloud.expect_no_request();
    }
}

#[test]
#[ignore = "needs cfn-lint: set CLOUDREC_TEST_CFN_LINT to its path, as .ci/run does"]
fn cfn_lint_accepts_the_aws_only_examples() {
    let cfn_lint = std::env::var_os("CLOUDREC_TEST_CFN_LINT").expect("CLOUDREC_TEST_CFN_LINT names cfn-lint");
    let files = files_under(&checkout().join("specs")).into_iter();
    let templates = files.filter(|file| {
        file.extension().is_some_and(|extension| extension == "yaml") && !file.ends_with("cloudrec-project.yaml")
    });
    let aws_only = templates.filter(|file| !std::fs::read_to_string(file).unwrap().contains("GCP::"));
    let linted = Command::new(cfn_lint).args(aws_only).output().unwrap();
    assert!(linted.status.success(), "{}", String::from_utf8_lossy(&linted.stdout));
}
