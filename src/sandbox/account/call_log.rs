//! The recent calls, which the `calls` command reports.

use std::collections::VecDeque;

use serde_json::{Value as Json, json};

use crate::sandbox::wire::Call;

/// Enough for any one test's calls, and a bound on a server that runs for days.
const MAX_CALL_BYTES: usize = 32 << 20;

#[derive(Default)]
pub struct CallLog {
    /// The latest calls, as JSON text.
    recent: VecDeque<String>,
    bytes: usize,
    total: u64,
    /// How many calls got a ThrottlingException.
    refused: u64,
}

impl CallLog {
    pub fn record(&mut self, call: &Call, status: u16, throttled: bool) {
        let entry = json!({
            "operation": call.operation,
            "type": call.type_name,
            "identifier": call.identifier,
            "write": call.is_write(),
            "status": status,
            "body": call.input,
        })
        .to_string();
        self.total += 1;
        self.refused += u64::from(throttled);
        self.bytes += entry.len();
        self.recent.push_back(entry);
        while self.bytes > MAX_CALL_BYTES
            && let Some(oldest) = self.recent.pop_front()
        {
            self.bytes -= oldest.len();
        }
    }

    pub fn report(&self) -> Json {
        let calls: Vec<Json> = self.recent.iter().filter_map(|entry| serde_json::from_str(entry).ok()).collect();
        json!({"calls": calls, "total": self.total, "refused": self.refused})
    }
}
