//! Several Cloud Control requests, one for each part of a policy, followed as one.

use std::time::Instant;

use futures::future::try_join_all;
use serde::{Deserialize, Serialize};

use super::copy::PolicyCopy;
use crate::provider::cloud_control::CloudControl;
use crate::provider::{ErrorKind, Poller, Progress, ProviderError, Status, composite};
use crate::schema::composite::{Part, Parts, identifier_of};
use crate::schema::{Handler, Schema};
use crate::value::Identifier;

/// What the journal keeps as the request, so it holds no document and no message.
#[derive(Serialize, Deserialize)]
pub struct Batch {
    /// The parts that the resource has if every request succeeds.
    wanted: Identifier,
    /// The parts that it had, and may still have otherwise.
    held: Identifier,
    requests: Vec<Request>,
    /// What came of the requests that were over at once. They cannot be asked about again.
    #[serde(skip)]
    failures: Vec<Failure>,
}

#[derive(Serialize, Deserialize)]
struct Request {
    part: Identifier,
    token: String,
    deletes: bool,
}

#[derive(Clone)]
struct Failure {
    part: Part,
    fault: ProviderError,
    /// The request was turned down before it began.
    is_refusal: bool,
}

impl Batch {
    pub fn new(wanted: &Parts, held: &Parts) -> Self {
        Self { wanted: identifier_of(wanted), held: identifier_of(held), requests: Vec::new(), failures: Vec::new() }
    }

    pub fn parse(request: &str) -> Result<Self, ProviderError> {
        serde_json::from_str(request).map_err(|_| ProviderError::new(ErrorKind::NotFound, "the request is not known"))
    }

    /// Takes in the answer to one part's request. `Err` where none came, which leaves the whole batch in doubt.
    pub fn add(
        &mut self,
        part: &Part,
        deletes: bool,
        answer: Result<Progress, ProviderError>,
    ) -> Result<(), ProviderError> {
        let (fault, is_refusal) = match answer {
            Err(fault) if fault.kind == ErrorKind::Unanswered => return Err(fault),
            Err(fault) => (fault.clone(), fault.kind != ErrorKind::Inconclusive),
            Ok(Progress { status: Status::Succeeded, .. }) => return Ok(()),
            Ok(Progress { status: Status::Failed(fault), .. }) => (fault, false),
            Ok(Progress { request, .. }) => {
                self.requests.extend(request.map(|token| Request { part: part.identifier(), token, deletes }));
                return Ok(());
            }
        };
        if !(deletes && fault.kind == ErrorKind::NotFound) {
            self.failures.push(Failure { part: part.clone(), fault, is_refusal });
        }
        Ok(())
    }

    /// How it stands just after its requests were sent.
    pub async fn started(self, cloud_control: &CloudControl, schema: &Schema) -> Result<Progress, ProviderError> {
        if self.failures.is_empty() && !self.requests.is_empty() {
            return Ok(self.running());
        }
        self.wait(cloud_control, schema).await
    }

    fn running(&self) -> Progress {
        Progress::running(serde_json::json!(self).to_string(), None)
    }

    /// Follows every request to its end.
    pub async fn wait(mut self, cloud_control: &CloudControl, schema: &Schema) -> Result<Progress, ProviderError> {
        let (began, poller, mut polls) = (Instant::now(), Poller::default(), 0);
        loop {
            let progress = self.poll(cloud_control, schema).await;
            let progress = progress.map_err(|fault| ProviderError { kind: ErrorKind::Unanswered, ..fault })?;
            let Status::Running { retry_after } = progress.status else { return Ok(progress) };
            if began.elapsed() > schema.timeout(Handler::Update) {
                return Err(ProviderError::new(
                    ErrorKind::Unanswered,
                    "the requests for its targets are still running",
                ));
            }
            let pause = poller.pause(&schema.type_name, Handler::Update, began.elapsed(), polls, retry_after);
            tokio::time::sleep(pause).await;
            polls += 1;
        }
    }

    /// Asks once about each request that has not succeeded yet.
    pub async fn poll(&mut self, cloud_control: &CloudControl, schema: &Schema) -> Result<Progress, ProviderError> {
        let composite = composite::of(schema)?;
        let asked = self.requests.iter().map(|request| async {
            let part = composite.parse(&request.part).pop_first();
            let part = part.ok_or_else(|| ProviderError::new(ErrorKind::NotFound, "the request names no target"))?;
            let progress = PolicyCopy::of(cloud_control, schema, &part)?.poll(&request.token).await?;
            Ok::<_, ProviderError>((part, progress.status))
        });
        let answers = try_join_all(asked.collect::<Vec<_>>()).await?;
        let (mut failures, mut running) = (self.failures.clone(), Vec::new());
        for (request, (part, status)) in std::mem::take(&mut self.requests).into_iter().zip(answers) {
            match status {
                Status::Succeeded => continue,
                Status::Failed(fault) if request.deletes && fault.kind == ErrorKind::NotFound => continue,
                Status::Failed(fault) => failures.push(Failure { part, fault, is_refusal: false }),
                Status::Running { retry_after } => running.push(retry_after),
            }
            self.requests.push(request);
        }
        Ok(match running.into_iter().max() {
            Some(retry_after) => Progress { status: Status::Running { retry_after }, ..self.running() },
            None => ending(&composite.parse(&self.wanted), &composite.parse(&self.held), &failures),
        })
    }
}

/// A part stays tracked after a failure, unless it is certain not to be the resource's own.
fn ending(wanted: &Parts, held: &Parts, failures: &[Failure]) -> Progress {
    let Some(first) = failures.first() else { return Progress::finished(&identifier_of(wanted), Ok(())) };
    let is_taken = |failure: &&Failure| failure.fault.kind == ErrorKind::AlreadyExists;
    let taken: Parts = failures.iter().filter(is_taken).map(|failure| failure.part.clone()).collect();
    let refused: Parts = failures.iter().filter(|it| it.is_refusal).map(|failure| failure.part.clone()).collect();
    let own = &(&(wanted - &taken) - &refused) | held;
    let messages: Vec<_> = failures.iter().map(|it| format!("{}: {}", it.part.target, it.fault.message)).collect();
    let fault = ProviderError { message: messages.join("; "), ..first.fault.clone() };
    if taken.is_empty() {
        Progress::finished(&identifier_of(&own), Err(fault))
    } else if own.is_empty() {
        Progress::finished(&identifier_of(&taken), Err(ProviderError { kind: ErrorKind::AlreadyExists, ..fault }))
    } else {
        // `AlreadyExists` would say that the request has made nothing.
        let fault = ProviderError::new(ErrorKind::Refused, fault.message).made_final();
        let fault = fault.advise("What was there already is left alone. `cloudrec plan` says how to adopt it.");
        Progress::finished(&identifier_of(&own), Err(fault))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn part(target: &str) -> Part {
        Part { name: String::new(), target: target.to_owned() }
    }

    /// The identifier and the kind of error after a create of `a`, `b` and `c`.
    fn after(failures: &[(&str, ErrorKind, bool)]) -> (String, ErrorKind) {
        let failure = |&(target, kind, is_refusal): &(&str, ErrorKind, bool)| Failure {
            part: part(target),
            fault: ProviderError::new(kind, "no"),
            is_refusal,
        };
        let failures: Vec<_> = failures.iter().map(failure).collect();
        let progress = ending(&["a", "b", "c"].map(part).into(), &Parts::new(), &failures);
        let Status::Failed(fault) = progress.status else { panic!("it did not fail") };
        (progress.identifier.unwrap().0, fault.kind)
    }

    #[test]
    fn a_part_whose_request_failed_stays_tracked_and_one_that_was_refused_does_not() {
        let failures = [("a", ErrorKind::Transient, false), ("b", ErrorKind::Denied, true)];
        assert_eq!(after(&failures), ("a|c".to_owned(), ErrorKind::Transient));
    }

    #[test]
    fn a_part_that_was_there_already_is_never_claimed() {
        let taken = |target| (target, ErrorKind::AlreadyExists, false);
        assert_eq!(after(&[taken("b")]), ("a|c".to_owned(), ErrorKind::Refused));
        let failures = [("a", ErrorKind::Denied, true), taken("b"), taken("c")];
        assert_eq!(after(&failures), ("b|c".to_owned(), ErrorKind::AlreadyExists));
    }
}
