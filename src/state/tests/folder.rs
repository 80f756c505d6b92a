//! Behaviour specific to the folder backend.

use std::fs;

use super::*;
use crate::state::backup::KEPT;

/// Two runs, so that there is a backup, and then one that crashes after two commits.
async fn crashed() -> Local {
    let local = Local::new();
    run(&*local.store(), vec![header(), put("A")]).await;
    run(&*local.store(), vec![put("B")]).await;
    let journal = lock(&*local.store()).await;
    journal.commit(vec![put("C")]).await.unwrap();
    journal.commit(vec![put("D")]).await.unwrap();
    local
}

/// Asserts that every operation on the store fails and changes nothing.
async fn refused(local: &Local) -> String {
    let files = || ["state.json", "journal"].map(|name| fs::read(local.file(name)).ok());
    let before = files();
    let text = error_text(local.store().load().await);
    assert_eq!(error_text(local.store().lock("apply", NOW).await), text);
    assert_eq!(error_text(local.store().unlock().await), text);
    assert_eq!(files(), before);
    text
}

#[tokio::test]
async fn looking_and_locking_leave_nothing_behind() {
    let local = Local::new();
    let store = local.store();
    store.load().await.unwrap();
    store.holder().await.unwrap();
    store.unlock().await.unwrap();
    lock(&*store).await.close().await.unwrap();
    assert!(!local.root().exists());
}

#[cfg(unix)]
#[tokio::test]
async fn every_file_is_private() {
    use std::os::unix::fs::PermissionsExt;
    let local = crashed().await;
    let journal = lock(&*local.store()).await;
    let mode = |path: PathBuf| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    assert_eq!(mode(journal.backup().await.unwrap().into()), 0o600);
    assert_eq!(["state.json", "journal", "lock"].map(|name| mode(local.file(name))), [0o600; 3]);
    assert_eq!([local.root(), local.file(""), local.file("backups")].map(mode), [0o700; 3]);
}

#[tokio::test]
async fn a_commit_leaves_the_snapshot_alone_and_closing_folds_the_journal() {
    let local = Local::new();
    run(&*local.store(), vec![put("A")]).await;
    let before = fs::read(local.file("state.json")).unwrap();
    let journal = lock(&*local.store()).await;
    journal.commit(vec![put("B")]).await.unwrap();
    assert_eq!(fs::read(local.file("state.json")).unwrap(), before);
    journal.close().await.unwrap();
    assert!(!local.file("journal").exists());
    let backup = fs::read_dir(local.file("backups")).unwrap().next().unwrap().unwrap();
    assert_eq!(fs::read(backup.path()).unwrap(), before);
}

#[tokio::test]
async fn the_next_writer_drops_a_torn_line() {
    let local = crashed().await;
    let bytes = fs::read(local.file("journal")).unwrap();
    fs::write(local.file("journal"), &bytes[..bytes.len() - 9]).unwrap();
    lock(&*local.store()).await.commit(vec![put("E")]).await.unwrap();
    assert_eq!(names(&local.store().load().await.unwrap()), ["A", "B", "C", "E"]);
}

#[tokio::test]
async fn the_advice_on_a_damaged_or_missing_snapshot_works() {
    for content in [Some("{ half"), Some(""), None] {
        let local = crashed().await;
        match content {
            Some(content) => fs::write(local.file("state.json"), content).unwrap(),
            None => fs::remove_file(local.file("state.json")).unwrap(),
        }
        fs::write(local.file("backups/000009-spoilt.json"), "{").unwrap();
        let text = refused(&local).await;
        assert!(text.contains("cloudrec adopt --all") && text.contains("journal elsewhere"), "{text}");
        let (from, to) = advised_copy(&text);
        fs::copy(from, to).unwrap();
        fs::remove_file(local.file("journal")).unwrap();
        assert_eq!(names(&local.store().load().await.unwrap()), ["A"]);
    }
}

#[tokio::test]
async fn a_damaged_journal_is_refused_with_its_line() {
    let local = crashed().await;
    let text = fs::read_to_string(local.file("journal")).unwrap();
    fs::write(local.file("journal"), text.replacen("\"C\"", "\"X\"", 1)).unwrap();
    let text = refused(&local).await;
    assert!(text.contains("line 1") && text.contains(&format!("move {}", local.file("journal").display())), "{text}");
}

#[tokio::test]
async fn a_newer_format_asks_for_an_upgrade() {
    let local = crashed().await;
    fs::write(local.file("state.json"), r#"{"format_version": 99, "entries": 7}"#).unwrap();
    assert!(refused(&local).await.contains("Upgrade cloudrec"));
}

#[tokio::test]
async fn a_disk_that_fails_at_compaction_loses_nothing() {
    let local = Local::new();
    let journal = lock(&*local.store()).await;
    journal.commit(vec![put("A")]).await.unwrap();
    fs::create_dir(local.file("draft")).unwrap();
    assert!(error_text(journal.close().await).contains("cannot write"));
    assert_eq!(names(&local.store().lock("apply", NOW).await.unwrap().0), ["A"]);
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_full_disk_fails_the_commit_and_says_what_to_do() {
    let local = Local::new();
    run(&*local.store(), vec![put("A")]).await;
    let journal = lock(&*local.store()).await;
    std::os::unix::fs::symlink("/dev/full", local.file("journal")).unwrap();
    assert!(error_text(journal.commit(vec![put("B")]).await).contains("Free some space"));
    fs::remove_file(local.file("journal")).unwrap();
    assert!(journal.commit(vec![put("C")]).await.is_err());
    assert_eq!(names(&local.store().load().await.unwrap()), ["A"]);
}

#[tokio::test]
async fn only_the_newest_backups_are_kept() {
    let local = crashed().await;
    fs::write(local.file("backups/mine.json"), "").unwrap();
    let (journal, mut made) = (lock(&*local.store()).await, Vec::new());
    for _ in 0..KEPT + 2 {
        made.push(PathBuf::from(journal.backup().await.unwrap()));
    }
    assert!(made[2..].iter().all(|path| path.exists()) && local.file("backups/mine.json").exists());
    assert_eq!(fs::read_dir(local.file("backups")).unwrap().count(), KEPT + 1);
}

#[tokio::test]
async fn unlock_refuses_a_live_process_and_reports_a_dead_one() {
    let local = crashed().await;
    let store = local.store();
    let journal = lock(&*store).await;
    let (holder, left_by_a_kill) = (store.holder().await.unwrap(), fs::read(local.file("lock")).unwrap());
    assert!(error_text(store.unlock().await).contains(&format!("Stop pid {}", std::process::id())));
    drop(journal);
    fs::write(local.file("lock"), left_by_a_kill).unwrap();
    assert_eq!(store.holder().await.unwrap(), None);
    assert_eq!(store.unlock().await.unwrap(), holder);
    assert_eq!(fs::read_dir(local.file("backups")).unwrap().count(), 3);
}

#[tokio::test]
async fn a_run_whose_lock_file_was_deleted_stops_writing() {
    let local = Local::new();
    let first = lock(&*local.store()).await;
    fs::remove_file(local.file("lock")).unwrap();
    let second = lock(&*local.store()).await;
    assert!(error_text(first.commit(vec![put("A")]).await).contains("lock"));
    drop(first);
    second.commit(vec![put("B")]).await.unwrap();
}

#[tokio::test]
async fn a_lock_that_changes_hands_quickly_never_has_two_holders() {
    let local = Local::new();
    let inside = tokio::sync::Mutex::new(());
    let contender = async || {
        for _ in 0..100 {
            match local.store().lock("apply", NOW).await {
                Ok((_, journal)) => {
                    let _alone = inside.try_lock().unwrap();
                    assert!(local.store().holder().await.unwrap().is_some());
                    journal.close().await.unwrap();
                }
                Err(error) => assert!(error.message.contains("is held by"), "{error}"),
            }
        }
    };
    futures::future::join_all((0..4).map(|_| contender())).await;
}
