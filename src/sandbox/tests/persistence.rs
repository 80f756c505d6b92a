use std::io::Write;

use tempfile::TempDir;

use super::*;
use crate::sandbox::transaction;

const LOGS: &str = "AWS::Logs::LogGroup";

fn options(folder: &TempDir) -> Options {
    Options { port: 0, folder: Some(folder.path().to_owned()) }
}

fn place(sandbox: &Sandbox, name: &str) {
    sandbox.control(json!({"do": "put", "type": LOGS, "identifier": name, "model": {}})).unwrap();
}

fn count(sandbox: &Sandbox) -> usize {
    sandbox.control(json!({"do": "resources"})).unwrap().as_array().unwrap().len()
}

fn append(folder: &TempDir, text: &str) {
    let mut log = std::fs::OpenOptions::new().append(true).open(folder.path().join("account.log")).unwrap();
    log.write_all(text.as_bytes()).unwrap();
}

#[tokio::test]
async fn resources_and_client_tokens_outlast_a_torn_line_and_a_restart() {
    let folder = TempDir::new().unwrap();
    let create = async |bench: Bench| {
        let request = bench.api.create_resource().type_name(LOGS).client_token("t").desired_state("{}");
        (bench.finish(request.send().await.unwrap().progress_event).await.unwrap(), count(&bench.sandbox))
    };
    let first = create(Bench::with(options(&folder))).await;
    append(&folder, "pKTd");
    assert_eq!(create(Bench::with(options(&folder))).await, first);
}

#[test]
fn a_panic_in_a_transaction_frees_the_folder() {
    let folder = TempDir::new().unwrap();
    let mut cloud = transaction::open(options(&folder).folder).unwrap();
    let panics = std::panic::AssertUnwindSafe(|| transaction::run(&mut cloud, Default::default(), |_| panic!("a bug")));
    assert!(std::panic::catch_unwind(panics).is_err());
    std::fs::File::open(folder.path().join("account.lock")).unwrap().try_lock().unwrap();
}

#[test]
fn a_damaged_log_is_refused_and_kept() {
    let folder = TempDir::new().unwrap();
    place(&Sandbox::start(options(&folder)).unwrap(), "a");
    append(&folder, "rubbish\n");
    assert!(Sandbox::start(options(&folder)).err().unwrap().to_string().contains("is damaged"));
    assert!(std::fs::read_to_string(folder.path().join("account.log")).unwrap().ends_with("rubbish\n"));
}

#[test]
fn sandboxes_that_share_a_folder_lose_none_of_each_others_changes() {
    let folder = TempDir::new().unwrap();
    let watcher = Sandbox::start(options(&folder)).unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| (0..50).for_each(|index| place(&watcher, &format!("a{index}"))));
        // Each start compacts the log under the other.
        (0..10).for_each(|index| place(&Sandbox::start(options(&folder)).unwrap(), &format!("b{index}")));
    });
    assert_eq!(count(&watcher), 60);
}

#[tokio::test]
async fn the_folder_holds_no_password_and_no_searchable_secret() {
    let folder = TempDir::new().unwrap();
    let bench = Bench::with(options(&folder));
    bench.control(json!({"do": "secret", "name": "db", "value": "canary-secret"}));
    let model = json!({"Engine": "mysql", "MasterUserPassword": "canary-password"});
    bench.create("AWS::RDS::DBInstance", model).await.unwrap();
    for file in std::fs::read_dir(&folder).unwrap().map(Result::unwrap) {
        assert!(!std::fs::read_to_string(file.path()).unwrap().contains("canary"));
        #[cfg(unix)]
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o777, 0o600);
    }
    assert!(Bench::with(options(&folder)).model("AWS::RDS::DBInstance")["MasterUserPassword"]["sha256"].is_string());
}
