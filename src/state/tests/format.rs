//! Decoding state that a crash, a disk or a user has corrupted.

use futures::future::join_all;

use super::*;
use crate::state::format::{Corruption, batch, line, read, snapshot};
use crate::state::lock_mutex;
use crate::state::memory::MemoryBackend;

/// The lines of a journal, and the state before and after each.
fn history() -> (Vec<String>, Vec<State>) {
    let (mut lines, mut states) = (Vec::new(), vec![State::default()]);
    for group in [vec![vec![header(), put("A")]], vec![vec![put("é")], vec![put("C")]], vec![vec![put("D")]]] {
        let mut state = states.last().unwrap().clone();
        let batches: Vec<String> = group.iter().map(|edits| batch(edits).unwrap()).collect();
        lines.push(line(state.serial, &batches.iter().map(String::as_str).collect::<Vec<_>>()));
        group.iter().for_each(|edits| state.apply(edits));
        states.push(state);
    }
    (lines, states)
}

#[test]
fn a_journal_cut_at_any_byte_gives_its_whole_lines() {
    let (lines, states) = history();
    let journal = lines.concat().into_bytes();
    for length in 0..journal.len() {
        // A line that lacks only its newline is whole.
        let whole = journal[..=length].iter().filter(|byte| **byte == b'\n').count();
        assert_eq!(read(None, &journal[..length]).unwrap().state, states[whole], "cut at {length}");
    }
}

#[test]
fn a_last_line_with_a_page_of_zeros_is_torn() {
    let (lines, states) = history();
    let mut journal = lines.concat().into_bytes();
    let start = journal.len() - 40;
    journal[start..start + 20].fill(0);
    assert_eq!(read(None, &journal).unwrap().state, states[2]);
}

#[test]
fn a_lone_journal_of_rubbish_is_not_a_new_stack() {
    assert!(matches!(read(None, b"{ not a journal"), Err(Corruption::Journal(_))));
}

#[test]
fn a_changed_byte_anywhere_is_refused() {
    let (lines, states) = history();
    let changed = |bytes: &[u8], at: usize| [&bytes[..at], &[bytes[at] ^ 1], &bytes[at + 1..]].concat();
    let journal = lines.concat().into_bytes();
    for at in 0..journal.len() - 1 {
        assert!(matches!(read(None, &changed(&journal, at)), Err(Corruption::Journal(_))), "journal byte {at}");
    }
    let bytes = snapshot(&states[3], None).unwrap();
    for at in 0..bytes.len() - 1 {
        assert!(read(Some(&changed(&bytes, at)), b"").is_err(), "snapshot byte {at}");
        assert!(read(Some(&bytes[..at]), b"").is_err(), "snapshot cut at {at}");
    }
}

#[test]
fn lines_that_are_missing_or_repeated_are_refused() {
    let (lines, states) = history();
    let journal = |picked: &[usize]| picked.iter().map(|index| lines[*index].as_str()).collect::<String>().into_bytes();
    assert!(matches!(read(None, &journal(&[0, 2])), Err(Corruption::Journal(reason)) if reason.contains("gap")));
    assert!(matches!(read(None, &journal(&[0, 1, 1])), Err(Corruption::Journal(_))));
    assert!(matches!(read(None, &journal(&[1, 2])), Err(Corruption::Snapshot(reason)) if reason.contains("missing")));
    assert!(matches!(read(Some(&snapshot(&states[1], None).unwrap()), &journal(&[2])), Err(Corruption::Snapshot(_))));
}

#[test]
fn a_crash_between_writing_the_snapshot_and_removing_the_journal_replays_nothing_twice() {
    let (lines, states) = history();
    for state in &states {
        let stored = read(Some(&snapshot(state, None).unwrap()), lines.concat().as_bytes()).unwrap();
        assert_eq!(stored.state, states[3]);
    }
}

#[test]
fn a_snapshot_may_be_edited_by_hand_once_its_checksum_is_removed() {
    let mut json: serde_json::Value = serde_json::from_slice(&snapshot(&history().1[3], None).unwrap()).unwrap();
    json["entries"].as_object_mut().unwrap().remove("A");
    assert!(read(Some(json.to_string().as_bytes()), b"").is_err());
    json.as_object_mut().unwrap().remove("checksum");
    assert_eq!(names(&read(Some(json.to_string().as_bytes()), b"").unwrap().state), ["C", "D", "é"]);
}

#[test]
fn hostile_lines_with_good_checksums_are_refused() {
    let bottomless =
        format!(r#"[{{"put":["A",{{"current":{{"applied":{}{}}}}}]}}]"#, "[".repeat(99_999), "]".repeat(99_999));
    for batch in [&bottomless, "[]", "7", r#"[{"explode":1}]"#] {
        assert!(matches!(read(None, line(0, &[batch]).as_bytes()), Err(Corruption::Journal(_))));
    }
    let last = snapshot(&State { serial: u64::MAX, ..State::default() }, None).unwrap();
    assert!(read(Some(&last), line(u64::MAX, &[r#"[{"remove":"A"}]"#]).as_bytes()).is_err());
}

/// Set CLOUDREC_FUZZ_SECONDS to go on for longer, from a new seed.
#[test]
fn fuzzed_state_is_refused_or_reads_back_the_same() {
    let seconds = std::env::var("CLOUDREC_FUZZ_SECONDS").ok().map(|text| text.parse().unwrap());
    let seed = seconds.map_or(1, |_| fastrand::u64(..));
    let (mut random, started) = (fastrand::Rng::with_seed(seed), std::time::Instant::now());
    let mut mangle = |text: &[u8]| {
        let pieces = ["[", "]", "{", "}", "\"", "\\", ",", "\n", "\0", "null", "-1", "1e999", r#"{"$secret":1}"#];
        let mut bytes = text.to_vec();
        for _ in 0..random.usize(..3) {
            let at = random.usize(..=bytes.len());
            let end = bytes.len().min(at + random.usize(..12));
            let piece = match random.u8(..3) {
                0 => vec![random.u8(..)],
                1 => text.iter().skip(random.usize(..text.len())).take(random.usize(..60)).copied().collect(),
                _ => random.choice(pieces).unwrap().into(),
            };
            bytes.splice(at..end, piece);
        }
        bytes
    };
    let (lines, states) = history();
    let (journal, edits) = (lines.concat(), batch(&[header(), put("A"), Edit::Remove("C".into())]).unwrap());
    let unsealed = String::from_utf8(snapshot(&states[1], None).unwrap()).unwrap();
    let unsealed = format!("{}}}", unsealed.rsplit_once(',').unwrap().0);
    let mut rounds = 0;
    while rounds < 500 || started.elapsed().as_secs() < seconds.unwrap_or(0) {
        rounds += 1;
        if let Ok(stored) = read(None, &mangle(journal.as_bytes())) {
            assert!(states.contains(&stored.state), "seed {seed}, round {rounds}");
        }
        // Damage under a good checksum reaches the parser.
        let vouched = line(1, &[&String::from_utf8_lossy(&mangle(edits.as_bytes()))]);
        if let Ok(stored) = read(Some(&mangle(unsealed.as_bytes())), vouched.as_bytes()) {
            let again = read(Some(&snapshot(&stored.state, None).unwrap()), b"").unwrap();
            assert_eq!(again.state, stored.state, "seed {seed}, round {rounds}");
        }
    }
    println!("{rounds} rounds");
}

#[tokio::test]
async fn commits_that_arrive_together_share_one_write() {
    let memory = MemoryBackend::default();
    let journal = lock(&BackendStore::new(memory.clone())).await;
    lock_mutex(&memory.0).writes_left = Some(1);
    let outcomes = join_all((0..20).map(|index| journal.commit(vec![put(&format!("R{index}"))]))).await;
    assert!(outcomes.iter().all(Result::is_ok));
    assert_eq!(journal.state().serial, 20);
}

#[tokio::test]
async fn nothing_is_written_after_a_half_written_line() {
    let memory = MemoryBackend::default();
    let store = BackendStore::new(memory.clone());
    let journal = lock(&store).await;
    journal.commit(vec![put("A")]).await.unwrap();
    lock_mutex(&memory.0).writes_left = Some(0);
    assert!(error_text(journal.commit(vec![put("B")]).await).contains("full"));
    lock_mutex(&memory.0).writes_left = None;
    assert!(error_text(journal.commit(vec![put("C")]).await).contains("full"));
    assert_eq!(names(&journal.state()), ["A"]);
    assert!(journal.close().await.is_err());
    assert_eq!(names(&run(&store, vec![put("D")]).await), ["A", "D"]);
}
