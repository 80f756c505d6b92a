//! The stores' tests against an S3 server that shares no code with cloudrec.

use std::env;
use std::process::Command;

/// The variable that gives `Remote::all` the URL of a server to use besides the sandbox.
pub const SECOND_SERVER: &str = "CLOUDREC_TEST_SECOND_S3";

/// Runs the sibling modules' tests again in a child process, which leaves out this one because it is ignored.
#[test]
#[ignore = "needs moto: set CLOUDREC_TEST_MOTO to its URL, as .ci/run does"]
fn the_stores_work_against_moto() {
    let url = env::var("CLOUDREC_TEST_MOTO").expect("CLOUDREC_TEST_MOTO holds the URL of a moto server");
    let siblings = module_path!().trim_start_matches("cloudrec::").trim_end_matches("moto");
    let run = Command::new(env::current_exe().unwrap()).arg(siblings).env(SECOND_SERVER, url).output().unwrap();
    let report = String::from_utf8_lossy(&run.stdout);
    assert!(run.status.success() && !report.contains(" 0 passed"), "{report}");
}
