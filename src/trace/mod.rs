//! The requests and replies of a run, for a bug report.
//!
//! A run may learn that a value is secret long after the reply that held it. So exchanges stay in memory as they
//! were, and are masked when the run ends. Nothing is shown by default: `exchange` says which bodies are kept at all,
//! and `masking` which values in them may be seen.

mod body;
mod exchange;
mod masking;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use serde_json::json;

pub use self::exchange::{Exchange, Kept};
use self::masking::Masking;
use crate::value::{Json, Witness};

/// Past this the oldest exchanges are dropped, so that `watch` can be traced too.
const MAX_BYTES: usize = 64 << 20;
/// What an exchange takes besides its bodies, roughly.
const OVERHEAD: usize = 512;

/// It has no `Debug`, as it holds secrets.
pub struct Trace {
    pub witness: Arc<Witness>,
    began: Instant,
    log: Mutex<Log>,
}

#[derive(Default)]
struct Log {
    exchanges: VecDeque<Entry>,
    dropped: usize,
    bytes: usize,
}

struct Entry {
    exchange: Exchange,
    /// Milliseconds into the run.
    sent: u128,
    ended: Option<u128>,
}

/// Names an exchange whose reply is still to come.
#[derive(Clone, Copy)]
pub struct Ticket(usize);

fn size(exchange: &Exchange) -> usize {
    OVERHEAD + exchange.request.len() + exchange.reply.len()
}

impl Log {
    fn trim(&mut self) {
        while self.bytes > MAX_BYTES
            && let Some(oldest) = self.exchanges.pop_front()
        {
            self.bytes -= size(&oldest.exchange);
            self.dropped += 1;
        }
    }
}

impl Trace {
    pub fn start() -> Arc<Self> {
        Arc::new(Self { witness: Arc::default(), began: Instant::now(), log: Mutex::default() })
    }

    fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn open(&self, exchange: Exchange) -> Ticket {
        let mut log = self.log();
        let ticket = Ticket(log.dropped + log.exchanges.len());
        log.bytes += size(&exchange);
        log.exchanges.push_back(Entry { exchange, sent: self.began.elapsed().as_millis(), ended: None });
        log.trim();
        ticket
    }

    /// Adds what has come of a request.
    pub fn amend(&self, ticket: Ticket, change: impl FnOnce(&mut Exchange)) {
        let log = &mut *self.log();
        let Some(entry) = ticket.0.checked_sub(log.dropped).and_then(|index| log.exchanges.get_mut(index)) else {
            return;
        };
        log.bytes -= size(&entry.exchange);
        change(&mut entry.exchange);
        log.bytes += size(&entry.exchange);
        entry.ended = Some(self.began.elapsed().as_millis());
        log.trim();
    }

    /// Gives `write` each exchange, masked with all that the run knows by now. Returns how many were dropped.
    pub fn for_each_masked(&self, write: &mut dyn FnMut(Json)) -> usize {
        let sightings = self.witness.sightings().clone();
        let log = self.log();
        let masking = Masking::new(sightings, &log.exchanges.iter().map(|entry| &entry.exchange).collect::<Vec<_>>());
        for (index, Entry { exchange, sent, ended }) in log.exchanges.iter().enumerate() {
            let text = |text: &Option<String>| text.as_deref().map(|text| masking.prose(text));
            let mut line = json!({
                "number": log.dropped + index + 1,
                "at_ms": *sent as u64,
                "took_ms": ended.map(|ended| (ended - sent) as u64),
                "service": exchange.service,
                "operation": exchange.operation,
                "url": text(&exchange.url),
                "request": masking.body(&exchange.request, exchange.keeps_request().then_some(exchange.kept)),
                "status": exchange.status,
                "request_id": text(&exchange.request_id),
                "error": text(&exchange.error),
                "reply": masking.body(&exchange.reply, exchange.keeps_reply().then_some(exchange.kept)),
            });
            line.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, field| !field.is_null()));
            write(line);
        }
        log.dropped
    }
}
