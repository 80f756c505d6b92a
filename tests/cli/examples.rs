//! Every file in specs/.

use std::path::PathBuf;
use std::process::Command;

use crate::harness::*;

fn examples() -> Vec<PathBuf> {
    let entries = std::fs::read_dir(checkout().join("specs")).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = entries.filter(|path| path.is_file()).collect();
    assert!(!files.is_empty());
    files
}

#[test]
fn each_example_applies_settles_and_is_destroyed_with_no_set_up() {
    for file in examples() {
        let mut world = World::new(&std::fs::read_to_string(&file).unwrap());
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
    let aws_only = examples().into_iter().filter(|file| !std::fs::read_to_string(file).unwrap().contains("GCP::"));
    let linted = Command::new(cfn_lint).args(aws_only).output().unwrap();
    assert!(linted.status.success(), "{}", String::from_utf8_lossy(&linted.stdout));
}
