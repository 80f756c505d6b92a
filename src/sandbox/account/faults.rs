//! What a test injects and observes: faults, the rate limit and the list of calls.

use std::collections::VecDeque;
use std::time::Instant;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::resource::Failure;
use super::wire::{Call, Refusal, Reply};

/// Enough for any one test's calls, and a bound on a server that runs for days.
const MOST_CALL_BYTES: usize = 32 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    /// An error reply; nothing happens.
    Refuse,
    /// The request is accepted, and its operation fails.
    Fail,
    /// The request takes effect, and the connection closes.
    Drop,
    /// The request takes effect, and no reply comes.
    Hang,
    /// An update or a delete reports success and changes nothing.
    Ignore,
    /// A read does not find a resource that exists.
    NotFound,
    /// The request takes effect, and the reply is plain text without an error's name, as from a proxy.
    Garble,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fault {
    pub effect: Effect,
    operation: Option<String>,
    #[serde(rename = "type")]
    type_name: Option<String>,
    identifier: Option<String>,
    #[serde(default)]
    skip: u64,
    #[serde(default = "once")]
    times: u64,
    code: Option<String>,
    message: Option<String>,
    status: Option<u16>,
    /// A failed create leaves its resource.
    #[serde(default)]
    pub remnant: bool,
    /// A write that reports failure has worked all the same.
    #[serde(default)]
    pub took_effect: bool,
}

fn once() -> u64 {
    1
}

impl Fault {
    fn concerns(&self, call: &Call) -> bool {
        let fits = |wanted: &Option<String>, actual: Option<&str>| wanted.is_none() || wanted.as_deref() == actual;
        fits(&self.operation, Some(&call.operation))
            && fits(&self.type_name, call.type_name.as_deref())
            && fits(&self.identifier, call.identifier.as_deref())
    }

    fn message(&self) -> &str {
        self.message.as_deref().unwrap_or("A fault was injected into the sandbox")
    }

    pub fn refusal(&self) -> Refusal {
        let code = self.code.as_deref().unwrap_or("GeneralServiceException");
        Refusal::new(self.status.unwrap_or(400), code, self.message())
    }

    pub fn garbled(&self) -> Reply {
        let reply = Reply { body: self.message().into(), ..Reply::empty(self.status.unwrap_or(502)) };
        reply.with("content-type", "text/plain")
    }

    /// What the caller hears of a write that this fault kept from happening.
    pub fn outcome(&self) -> Result<(), Failure> {
        if self.effect == Effect::Ignore { Ok(()) } else { Err(self.failure()) }
    }

    pub fn failure(&self) -> Failure {
        Failure::new(self.code.as_deref().unwrap_or("GeneralServiceException"), self.message())
    }
}

#[derive(Default)]
pub struct Faults(pub Vec<Fault>);

impl Faults {
    /// Every fault that fits counts the call, and the oldest that is due strikes.
    fn take(&mut self, call: &Call, effects: &[Effect]) -> Option<Fault> {
        let mut struck = None;
        for fault in self.0.iter_mut().filter(|fault| effects.contains(&fault.effect) && fault.concerns(call)) {
            if fault.skip > 0 {
                fault.skip -= 1;
            } else if fault.times > 0 && struck.is_none() {
                fault.times -= 1;
                struck = Some(fault.clone());
            }
        }
        self.0.retain(|fault| fault.times > 0);
        struck
    }

    pub fn on_the_wire(&mut self, call: &Call) -> Option<Fault> {
        self.take(call, &[Effect::Refuse, Effect::Drop, Effect::Hang, Effect::Garble])
    }

    /// For a read that has found its resource.
    pub fn hides(&mut self, call: &Call) -> bool {
        self.take(call, &[Effect::NotFound]).is_some()
    }

    /// For a write that has been accepted: neither refused nor a replay.
    pub fn in_the_handler(&mut self, call: &Call) -> Option<Fault> {
        let can_ignore = ["Update", "Delete"].iter().any(|verb| call.operation.starts_with(verb));
        self.take(call, if can_ignore { &[Effect::Fail, Effect::Ignore] } else { &[Effect::Fail] })
    }
}

/// A token bucket that holds one second's worth, and starts full.
#[derive(Default)]
pub struct Throttle(Option<(Instant, f64)>);

impl Throttle {
    pub fn admits(&mut self, rate: f64) -> bool {
        if rate <= 0.0 {
            return true;
        }
        let (now, burst) = (Instant::now(), rate.max(1.0));
        let tokens = self.0.map_or(burst, |(then, left)| burst.min(left + (now - then).as_secs_f64() * rate));
        let admitted = tokens >= 1.0;
        self.0 = Some((now, if admitted { tokens - 1.0 } else { tokens }));
        admitted
    }
}

#[derive(Default)]
pub struct Calls {
    /// The latest calls, as JSON text.
    recent: VecDeque<String>,
    bytes: usize,
    total: u64,
    /// Those that met a ThrottlingException.
    refused: u64,
}

impl Calls {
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
        while self.bytes > MOST_CALL_BYTES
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
