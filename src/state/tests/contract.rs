//! The contract that every backend must meet.

use futures::future::join_all;

use super::*;
use crate::state::memory;

async fn on_every_store(scenario: impl AsyncFn(&dyn Store)) {
    let (local, remotes) = (Local::new(), Remote::all().await);
    for store in [memory(), local.store()].into_iter().chain(remotes.iter().map(Remote::store)) {
        println!("on {}", store.describe());
        scenario(&*store).await;
    }
}

#[tokio::test]
async fn a_batch_can_be_loaded_as_soon_as_it_is_committed() {
    on_every_store(async |store| {
        assert_eq!(store.load().await.unwrap(), State::default());
        let journal = lock(store).await;
        journal.commit(vec![header(), put("A"), put("B")]).await.unwrap();
        journal.commit(vec![]).await.unwrap();
        journal.commit(vec![Edit::Remove("A".into()), put_large("C")]).await.unwrap();
        journal.commit(vec![put("D")]).await.unwrap();
        let state = store.load().await.unwrap();
        assert_eq!((names(&state), state.serial), (vec!["B", "C", "D"], 3));
        assert_eq!(journal.state(), state);
        journal.close().await.unwrap();
        assert_eq!(store.lock("apply", NOW).await.unwrap().0, state);
    })
    .await;
}

#[tokio::test]
async fn a_held_lock_says_who_holds_it_and_since_when() {
    on_every_store(async |store| {
        let (_, journal) = store.lock("destroy", NOW).await.unwrap();
        let holder = store.holder().await.unwrap().unwrap();
        assert_eq!((holder.pid, holder.command.as_str()), (std::process::id(), "destroy"));
        for wait in [NOW, Duration::from_millis(30)] {
            let text = error_text(store.lock("apply", wait).await);
            for part in ["lock", &holder.user, &holder.host, &holder.pid.to_string(), "destroy", &holder.since] {
                assert!(text.contains(part), "{part} is not in {text}");
            }
        }
        journal.close().await.unwrap();
        assert_eq!(store.holder().await.unwrap(), None);
        assert_eq!(store.unlock().await.unwrap(), None);
    })
    .await;
}

#[tokio::test]
async fn a_closed_journal_cannot_write_or_release_its_successor() {
    on_every_store(async |store| {
        let old = lock(store).await;
        old.close().await.unwrap();
        let _new = lock(store).await;
        assert!(old.commit(vec![put("A")]).await.is_err() && old.backup().await.is_err());
        old.close().await.unwrap();
        drop(old);
        assert!(store.holder().await.unwrap().is_some());
        assert_eq!(store.load().await.unwrap(), State::default());
    })
    .await;
}

#[tokio::test]
async fn the_next_run_goes_on_from_where_a_crashed_one_stopped() {
    on_every_store(async |store| {
        for edit in [put("A"), put_large("B"), put("C")] {
            lock(store).await.commit(vec![edit]).await.unwrap();
            store.unlock().await.unwrap();
        }
        let state = store.load().await.unwrap();
        assert_eq!((names(&state), state.serial), (vec!["A", "B", "C"], 3));
    })
    .await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn hundreds_of_tasks_commit_at_once() {
    on_every_store(async |store| {
        let journal = lock(store).await;
        let tasks = (0..300).map(|task| {
            let journal = Arc::clone(&journal);
            tokio::spawn(async move {
                let name = format!("R{task}");
                journal.commit(vec![put(&name), put("Last")]).await.unwrap();
                journal.commit(vec![Edit::Put("Last".into(), entry(Value::String(name)))]).await.unwrap();
            })
        });
        join_all(tasks).await.into_iter().for_each(Result::unwrap);
        let state = store.load().await.unwrap();
        assert_eq!((state.entries.len(), state.serial), (301, 600));
        assert_eq!(journal.state(), state);
    })
    .await;
}

#[tokio::test]
async fn racing_writers_take_turns_and_a_reader_sees_only_whole_states() {
    on_every_store(async |store| {
        let writer = async || {
            for _ in 0..2 {
                let (state, journal) = store.lock("apply", PATIENTLY).await.unwrap();
                journal.commit(vec![put_large(&format!("R{}", state.serial))]).await.unwrap();
                journal.close().await.unwrap();
            }
        };
        let reader = async {
            let mut seen = 0;
            while seen < 8 {
                let state = store.load().await.unwrap();
                assert!(state.serial >= seen && state.entries.len() as u64 == state.serial);
                seen = state.serial;
                tokio::time::sleep(Duration::from_millis(2)).await;
            }
        };
        let race = async { tokio::join!(join_all((0..4).map(|_| writer())), reader) };
        tokio::time::timeout(PATIENTLY, race).await.unwrap();
        assert_eq!(store.load().await.unwrap().entries.len(), 8);
    })
    .await;
}

#[tokio::test]
async fn a_caller_that_gives_up_does_not_spoil_the_others_commit() {
    on_every_store(async |store| {
        let journal = lock(store).await;
        assert!(futures::FutureExt::now_or_never(journal.commit(vec![put("A")])).is_none());
        journal.commit(vec![put("B")]).await.unwrap();
        assert_eq!(names(&store.load().await.unwrap()), ["A", "B"]);
    })
    .await;
}

#[tokio::test]
async fn key_order_numbers_and_the_deepest_values_survive() {
    let text = r#"{"z":1,"a":1.0,"m":[18446744073709551615,-9223372036854775808,-0.0,5e-324,0.30000000000000004,
        2.638344616030823e-256,9007199254740993],"é\n\"[":"\\\u0000{"}"#;
    let plain = Value::plain(serde_json::from_str(text).unwrap());
    let deep = (0..128).fold(Value::Null, |inner, _| Value::Map(FromIterator::from_iter([("$map".to_owned(), inner)])));
    let too_deep = (0..400).fold(Value::Null, |inner, _| Value::List(vec![inner]));
    let spelling = |state: &State| format!("{state:?}");
    on_every_store(async |store| {
        let journal = lock(store).await;
        let commit = |name: &str, value: &Value| journal.commit(vec![Edit::Put(name.into(), entry(value.clone()))]);
        assert!(error_text(commit("TooDeep", &too_deep).await).contains("nested too deeply"));
        commit("Plain", &plain).await.unwrap();
        commit("Deep", &deep).await.unwrap();
        assert_eq!(spelling(&store.load().await.unwrap()), spelling(&journal.state()));
        journal.close().await.unwrap();
        assert_eq!(spelling(&store.load().await.unwrap()), spelling(&journal.state()));
    })
    .await;
}

#[test]
fn a_location_is_a_folder_or_a_well_formed_s3_url() {
    for (text, shown) in [("s3://b/p/q/", "s3://b/p/q"), ("s3://b", "s3://b"), ("s3://b/", "s3://b"), ("a/b", "a/b")] {
        assert_eq!(text.parse::<Location>().unwrap().to_string(), shown);
    }
    for text in ["", "s3://", "s3:/b/p", "S3://b", "gs://b/p", "s3://b/../p", "s3://b/p//q", "s3://a b/p"] {
        assert!(error_text(text.parse::<Location>()).contains("s3://BUCKET/PREFIX"), "{text}");
    }
}

#[test]
fn a_stack_name_cannot_leave_its_folder() {
    let open = |name| open(&Location::Folder("state".into()), name, session(NOWHERE));
    let long = "x".repeat(300);
    for name in ["", ".", "..", "../other", "/etc", "a\\b", "C:", "a\nb", &long] {
        assert!(error_text(open(name)).contains("--stack"), "{name}");
    }
    assert!(open("café v1.2").unwrap().describe().ends_with("café v1.2"));
}
