//! Behaviour specific to the S3 backend.

use std::sync::Mutex;

use super::*;
use crate::state::backup::KEPT;

const HEAD: &str = "team/app/state.json";

#[tokio::test]
async fn locking_and_committing_nothing_leaves_no_object() {
    for remote in Remote::all().await {
        lock(&*remote.store()).await.close().await.unwrap();
        assert_eq!(remote.keys("").await, [""; 0]);
    }
}

#[tokio::test]
async fn a_holder_whose_lease_was_broken_can_write_no_more() {
    for remote in Remote::all().await {
        let zombie = lock(&*remote.store()).await;
        zombie.commit(vec![put("Before")]).await.unwrap();
        assert_eq!(remote.store().unlock().await.unwrap().unwrap().command, "apply");
        assert_eq!(remote.keys("snapshots/").await.len(), 1);
        let (_, successor) = remote.store().lock("destroy", NOW).await.unwrap();
        successor.commit(vec![put_large("After")]).await.unwrap();

        let text = error_text(zombie.commit(vec![put_large("Zombie")]).await);
        assert!(text.contains("lock") && text.contains("destroy"), "{text}");
        assert!(zombie.backup().await.is_err() && zombie.close().await.is_err());
        successor.commit(vec![put("Later")]).await.unwrap();
        assert_eq!(names(&remote.store().load().await.unwrap()), ["After", "Before", "Later"]);
    }
}

#[tokio::test]
async fn a_zombie_that_compacts_deletes_nothing_of_its_successors() {
    for remote in Remote::all().await {
        let zombie = lock(&*remote.store()).await;
        zombie.commit(vec![put("Before")]).await.unwrap();
        remote.store().unlock().await.unwrap();
        lock(&*remote.store()).await.commit(vec![put_large("After")]).await.unwrap();
        assert!(error_text(zombie.close().await).contains("was lost"));
        assert_eq!(names(&remote.store().load().await.unwrap()), ["After", "Before"]);
    }
}

#[tokio::test]
async fn a_lease_lasts_while_its_holder_lives_and_lapses_by_the_servers_clock() {
    for remote in Remote::all().await {
        let journal = lock(&*remote.store_via(&remote.endpoint, 2)).await;
        journal.commit(vec![put("A")]).await.unwrap();
        assert!(error_text(remote.store().lock("apply", Duration::from_millis(3100)).await).contains("is held by"));
        drop(journal);
        tokio::time::sleep(Duration::from_millis(3500)).await;
        assert_eq!(remote.store().holder().await.unwrap(), None);
        assert_eq!(names(&remote.store().lock("apply", NOW).await.unwrap().0), ["A"]);
    }
}

#[tokio::test]
async fn without_the_servers_clock_a_lease_lapses_once_it_is_seen_to_stand_still() {
    for remote in Remote::all().await {
        lock(&*remote.store_via(&remote.endpoint, 1)).await.commit(vec![put("A")]).await.unwrap();
        let store = remote.store_via(&relay(&remote.endpoint, |_, _| Verdict::Undated), 30);
        assert!(store.lock("apply", NOW).await.is_err());
        assert_eq!(names(&lock(&*store).await.state()), ["A"]);
    }
}

#[tokio::test]
async fn every_write_takes_effect_once_through_lost_replies_conflicts_and_throttling() {
    for remote in Remote::all().await {
        for trouble in [
            (|| Verdict::LoseReply) as fn() -> Verdict,
            || Verdict::Answer("409 Conflict"),
            || Verdict::Answer("503 Slow Down"),
        ] {
            let mut is_first_try = false;
            let url = relay(&remote.endpoint, move |head, _| {
                assert!(!head.starts_with("PUT") || head.contains("if-match") || head.contains("if-none-match"));
                is_first_try = !is_first_try && !head.starts_with("GET");
                if is_first_try { trouble() } else { Verdict::Pass }
            });
            let (before, journal) = remote.store_via(&url, 30).lock("apply", NOW).await.unwrap();
            journal.commit(vec![put_large("A")]).await.unwrap();
            journal.commit(vec![put("B")]).await.unwrap();
            assert_eq!(remote.store().load().await.unwrap().serial, before.serial + 2);
            journal.close().await.unwrap();
            assert_eq!(remote.store().load().await.unwrap(), journal.state());
            assert_eq!(remote.store().holder().await.unwrap(), None);
        }
    }
}

#[tokio::test]
async fn a_commit_to_a_large_stack_is_one_small_request() {
    for remote in Remote::all().await {
        run(&*remote.store(), (0..500).map(|index| put(&format!("R{index}"))).collect()).await;
        let sizes = Arc::new(Mutex::new(Vec::new()));
        let seen = Arc::clone(&sizes);
        let url = relay(&remote.endpoint, move |_, size| {
            seen.lock().unwrap().push(size);
            Verdict::Pass
        });
        let journal = lock(&*remote.store_via(&url, 3600)).await;
        sizes.lock().unwrap().clear();
        journal.commit(vec![put("A")]).await.unwrap();
        assert!(matches!(sizes.lock().unwrap()[..], [size] if size < 2000));
    }
}

#[tokio::test]
async fn old_segments_and_backups_are_deleted_but_never_the_snapshot_in_use() {
    for remote in Remote::all().await {
        let state = run(&*remote.store(), vec![put_large("A")]).await;
        assert_eq!(remote.keys("journal/").await, [""; 0]);
        let journal = lock(&*remote.store()).await;
        for _ in 0..KEPT + 2 {
            journal.backup().await.unwrap();
        }
        assert_eq!(remote.keys("snapshots/").await.len(), KEPT + 1);
        assert_eq!(remote.store().load().await.unwrap(), state);
    }
}

#[tokio::test]
async fn the_advice_on_any_damaged_object_works() {
    for (folder, survivors) in [("state.json", 2), ("snapshots/", 1), ("journal/", 2)] {
        for remote in Remote::all().await {
            let store = remote.store();
            run(&*store, vec![header(), put("A")]).await;
            run(&*store, vec![put("B")]).await;
            let journal = lock(&*store).await;
            journal.commit(vec![put_large("C")]).await.unwrap();
            let key = remote.keys(folder).await.pop().unwrap();
            let half = remote.get(&key).await[..100].to_vec();
            remote.put(&key, half.clone()).await;

            let text = error_text(store.load().await);
            assert!(store.unlock().await.is_err() && store.lock("apply", NOW).await.is_err());
            assert_eq!(remote.get(&key).await, half);
            let (from, to) = advised_copy(&text);
            let key = |url: &str| url.strip_prefix(&format!("s3://{}/", remote.bucket)).unwrap().to_owned();
            remote.put(&key(&to), remote.get(&key(&from)).await).await;
            assert_eq!(store.load().await.unwrap().entries.len(), survivors);
            run(&*store, vec![put("D")]).await;
            assert_eq!(store.load().await.unwrap().entries.len(), survivors + 1);
        }
    }
}

#[tokio::test]
async fn a_deleted_or_newer_head_is_not_written_over() {
    for remote in Remote::all().await {
        let journal = lock(&*remote.store()).await;
        remote.client.delete_object().bucket(&remote.bucket).key(HEAD).send().await.unwrap();
        assert!(error_text(journal.commit(vec![put("A")]).await).contains("was lost"));
        remote.put(HEAD, br#"{"format_version": 99}"#.to_vec()).await;
        assert!(error_text(remote.store().unlock().await).contains("Upgrade cloudrec"));
    }
}

#[tokio::test]
async fn a_bucket_in_another_region_is_followed() {
    for remote in Remote::all().await {
        let url = relay(&remote.endpoint, |head, _| match head.contains("/eu-west-1/s3/") {
            true => Verdict::Pass,
            false => Verdict::Answer("301 Moved Permanently\r\nx-amz-bucket-region: eu-west-1"),
        });
        run(&*remote.store_via(&url, 30), vec![put("A")]).await;
        assert_eq!(names(&remote.store().load().await.unwrap()), ["A"]);
    }
}

#[tokio::test]
async fn a_missing_bucket_or_denied_access_is_not_an_empty_stack() {
    for mut remote in Remote::all().await {
        let url = relay(&remote.endpoint, |_, _| Verdict::Answer("403 Forbidden"));
        assert!(error_text(remote.store_via(&url, 30).load().await).contains("Allow s3:GetObject"));
        remote.bucket = "no-such-bucket".into();
        assert!(error_text(remote.store().load().await).contains("aws s3 mb s3://no-such-bucket"));
    }
}
