//! Moving state between places.

use super::*;
use crate::state::memory::MemoryBackend;
use crate::state::{lock_mutex, memory, transfer};

#[tokio::test]
async fn state_moves_to_s3_and_back_and_the_place_it_left_points_the_way() {
    for remote in Remote::all().await {
        let local = Local::new();
        let (here, there) = (local.store(), remote.store());
        lock(&*here).await.commit(vec![header(), put("A"), put("B")]).await.unwrap();
        let state = here.load().await.unwrap();

        assert_eq!(transfer(&*here, &*there, NOW).await.unwrap(), 2);
        assert_eq!(there.load().await.unwrap(), state);
        let way = format!("--state s3://{}/team", remote.bucket);
        assert!(
            error_text(here.load().await).contains(&way) && error_text(here.lock("apply", NOW).await).contains(&way)
        );
        assert_eq!(std::fs::read_dir(local.file("backups")).unwrap().count(), 2);

        let state = run(&*there, vec![put("C")]).await;
        assert_eq!(transfer(&*there, &*here, NOW).await.unwrap(), 3);
        assert_eq!(here.load().await.unwrap(), state);
        assert!(error_text(there.load().await).contains(".cloudrec"));
    }
}

#[tokio::test]
async fn a_move_that_stops_at_any_write_never_leaves_two_live_copies_and_can_be_run_again() {
    for (source_writes, target_writes) in [(0, 9), (9, 0), (1, 9), (9, 1), (9, 9)] {
        let (from, to) = (BackendStore::new(MemoryBackend::default()), BackendStore::new(MemoryBackend::default()));
        let mut state = run(&from, vec![header(), put("A")]).await;
        let allow = |store: &BackendStore<MemoryBackend>, writes| lock_mutex(&store.backend.0).writes_left = writes;
        allow(&from, Some(source_writes));
        allow(&to, Some(target_writes));
        assert_eq!(transfer(&from, &to, NOW).await.is_ok(), (source_writes, target_writes) == (9, 9));
        allow(&from, None);
        allow(&to, None);
        if from.load().await.is_ok() {
            assert_ne!(to.load().await.ok(), Some(state));
            state = run(&from, vec![put("Meanwhile")]).await;
        }
        assert_eq!(transfer(&from, &to, NOW).await.unwrap(), state.entries.len());
        assert_eq!(to.load().await.unwrap(), state);
        assert!(error_text(from.load().await).contains("has moved"));
    }
}

#[tokio::test]
async fn a_copy_from_an_abandoned_move_is_never_brought_to_life() {
    let (from, abandoned, chosen) = (BackendStore::new(MemoryBackend::default()), memory(), memory());
    run(&from, vec![header(), put("A")]).await;
    lock_mutex(&from.backend.0).writes_left = Some(1);
    transfer(&from, &*abandoned, NOW).await.unwrap_err();
    lock_mutex(&from.backend.0).writes_left = None;
    transfer(&from, &*chosen, NOW).await.unwrap();
    assert!(error_text(transfer(&from, &*abandoned, NOW).await).contains(&chosen.describe()));
    assert!(error_text(abandoned.load().await).contains("interrupted"));
}

#[tokio::test]
async fn a_move_to_another_spelling_of_the_same_folder_says_so() {
    let local = Local::new();
    run(&*local.store(), vec![put("A")]).await;
    let same = open(&Location::Folder(local.root().join("../.cloudrec")), STACK, session(NOWHERE)).unwrap();
    assert!(error_text(transfer(&*local.store(), &*same, PATIENTLY).await).contains("already in"));
}

#[tokio::test]
async fn a_move_that_would_lose_state_is_refused() {
    let (from, other, empty) = (memory(), memory(), memory());
    let states = [run(&*from, vec![header(), put("A")]).await, run(&*other, vec![header(), put("B")]).await];
    assert!(error_text(transfer(&*from, &*other, NOW).await).contains("already holds other state"));
    assert!(error_text(transfer(&*empty, &*from, NOW).await).contains("no state"));
    let _busy = lock(&*empty).await;
    assert!(error_text(transfer(&*from, &*empty, NOW).await).contains("lock"));
    assert_eq!([from.lock("apply", NOW).await.unwrap().0, other.lock("apply", NOW).await.unwrap().0], states);
}
