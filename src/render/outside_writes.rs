//! Who wrote to a drifted resource.

use serde_json::json;

use super::count;
use super::table::{Group, Tone};
use crate::drift::OutsideWrite;
use crate::runtime::timestamp;
use crate::value::{Json, printable};

const MAX_WRITES_SHOWN: usize = 5;

/// Adds who wrote to a drifted resource to its rows.
pub fn rows(group: &mut Group, writes: &[OutsideWrite]) {
    for OutsideWrite { time, principal, event, source_ip } in writes.iter().take(MAX_WRITES_SHOWN) {
        let [principal, event, source_ip] = [principal, event, source_ip].map(|text| printable(text, ' '));
        group.note("written by", principal, Tone::Changed);
        group.note("", format!("{event} at {} from {source_ip}", timestamp(*time)), Tone::Plain);
    }
    if let earlier @ 1.. = writes.len().saturating_sub(MAX_WRITES_SHOWN) {
        group.note("", format!("and {}, which --output json lists", count(earlier, "earlier write")), Tone::Faint);
    }
}

pub fn json(writes: &[OutsideWrite]) -> Json {
    let entry = |OutsideWrite { time, principal, event, source_ip }: &OutsideWrite| json!({"time": timestamp(*time), "principal": principal, "event": event, "source_ip": source_ip});
    writes.iter().map(entry).collect()
}
