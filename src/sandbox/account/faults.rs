//! Fault injection: the errors and lost replies that a test asks for with the `fault` command.

use serde::Deserialize;

use crate::sandbox::error::{ApiError, HandlerError};
use crate::sandbox::wire::{Call, Reply};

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
pub struct InjectedFault {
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
    #[serde(default, rename = "remnant")]
    pub leaves_resource: bool,
    /// A write that reports failure has worked all the same.
    #[serde(default)]
    pub took_effect: bool,
    /// A failed Cloud Control create gives no identifier for the resource that it leaves.
    #[serde(default)]
    pub unnamed: bool,
}

fn once() -> u64 {
    1
}

impl InjectedFault {
    fn matches(&self, call: &Call) -> bool {
        let fits = |wanted: &Option<String>, actual: Option<&str>| wanted.is_none() || wanted.as_deref() == actual;
        fits(&self.operation, Some(&call.operation))
            && fits(&self.type_name, call.type_name.as_deref())
            && fits(&self.identifier, call.identifier.as_deref())
    }

    fn message(&self) -> &str {
        self.message.as_deref().unwrap_or("A fault was injected into the sandbox")
    }

    pub fn api_error(&self) -> ApiError {
        let code = self.code.as_deref().unwrap_or("GeneralServiceException");
        ApiError::new(self.status.unwrap_or(400), code, self.message())
    }

    pub fn garbled(&self) -> Reply {
        let reply = Reply { body: self.message().into(), ..Reply::empty(self.status.unwrap_or(502)) };
        reply.with("content-type", "text/plain")
    }

    /// The result that is reported for a write that this fault prevented.
    pub fn handler_result(&self) -> Result<(), HandlerError> {
        if self.effect == Effect::Ignore { Ok(()) } else { Err(self.handler_error()) }
    }

    pub fn handler_error(&self) -> HandlerError {
        HandlerError::new(self.code.as_deref().unwrap_or("GeneralServiceException"), self.message())
    }
}

#[derive(Default)]
pub struct FaultInjector(pub Vec<InjectedFault>);

impl FaultInjector {
    /// Returns the oldest matching fault that is due. Every matching fault counts the call towards its `skip`.
    fn take(&mut self, call: &Call, effects: &[Effect]) -> Option<InjectedFault> {
        let mut triggered = None;
        for fault in self.0.iter_mut().filter(|fault| effects.contains(&fault.effect) && fault.matches(call)) {
            if fault.skip > 0 {
                fault.skip -= 1;
            } else if fault.times > 0 && triggered.is_none() {
                fault.times -= 1;
                triggered = Some(fault.clone());
            }
        }
        self.0.retain(|fault| fault.times > 0);
        triggered
    }

    /// The fault that rejects a call or spoils its reply, whichever service it is for.
    pub fn take_transport_fault(&mut self, call: &Call) -> Option<InjectedFault> {
        self.take(call, &[Effect::Refuse, Effect::Drop, Effect::Hang, Effect::Garble])
    }

    /// Whether a read must report "not found". Call it only once the resource has been found.
    pub fn take_not_found(&mut self, call: &Call) -> bool {
        self.take(call, &[Effect::NotFound]).is_some()
    }

    /// The fault for a write's handler. Call it only once the write is accepted: neither rejected nor a replay.
    pub fn take_handler_fault(&mut self, call: &Call) -> Option<InjectedFault> {
        let can_ignore = ["Update", "Delete"].iter().any(|verb| call.operation.starts_with(verb));
        self.take(call, if can_ignore { &[Effect::Fail, Effect::Ignore] } else { &[Effect::Fail] })
    }
}
