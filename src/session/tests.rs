//! Pacing and verdicts, against simulated services on a paused clock.

use std::cell::{Cell, RefCell};

use futures::future::join_all;
use futures::{StreamExt, stream};
use tokio::time::{Instant, sleep};

use super::*;

const LATENCY: Duration = Duration::from_millis(50);

fn read() -> Call<'static> {
    Call::read(Service::CloudControl, "GetResource", "A::B::C")
}

fn write() -> Call<'static> {
    Call::write(Service::CloudControl, "CreateResource", "A::B::C")
}

fn error(code: &str) -> AttemptError {
    AttemptError::answer(Some(code), Some("said the service"), 400)
}

/// Makes `count` reads under a token bucket. Returns the seconds taken and the requests refused.
async fn under_quota(session: &Session, count: usize, rate: f64, burst: f64) -> (f64, usize) {
    let began = Instant::now();
    let (bucket, refused) = (Cell::new((burst, began)), Cell::new(0));
    let attempt = || async {
        sleep(LATENCY).await;
        let tokens = burst.min(bucket.get().0 + bucket.get().1.elapsed().as_secs_f64() * rate);
        bucket.set((if tokens < 1.0 { tokens } else { tokens - 1.0 }, Instant::now()));
        refused.set(refused.get() + usize::from(tokens < 1.0));
        if tokens < 1.0 { Err(error("ThrottlingException")) } else { Ok(()) }
    };
    let calls = stream::iter(0..count).map(|_| session.call(read(), attempt)).buffer_unordered(300);
    calls.for_each(|outcome| async { outcome.unwrap() }).await;
    (began.elapsed().as_secs_f64(), refused.get())
}

#[tokio::test(start_paused = true)]
async fn the_pace_finds_a_quota_of_any_shape() {
    for (count, rate, burst) in [(600, 30.0, 30.0), (600, 10.0, 100.0), (3000, 100.0, 20.0), (300, 5.0, 5.0)] {
        let (seconds, refused) = under_quota(&Session::new(Settings::default()), count, rate, burst).await;
        let ratio = seconds / ((count as f64 - burst) / rate);
        assert!(ratio <= 1.25 && refused * 4 <= count, "{rate}/s, burst {burst}: {ratio:.2}x, {refused} refused");
    }
}

#[tokio::test(start_paused = true)]
async fn the_pace_recovers_once_throttling_ends() {
    let session = Session::new(Settings::default());
    under_quota(&session, 100, 5.0, 5.0).await;
    sleep(Duration::from_secs(31)).await;
    let (seconds, _) = under_quota(&session, 1000, 1e6, 1e6).await;
    assert!(seconds < 1.0, "{seconds} s");
}

#[tokio::test(start_paused = true)]
async fn parallelism_is_shared_by_all_services_and_fully_used() {
    let session = Session::new(Settings { parallelism: Some(8), ..Settings::default() });
    let (began, in_flight) = (Instant::now(), Cell::new(0));
    let attempt = || async {
        assert!(in_flight.replace(in_flight.get() + 1) < 8);
        sleep(LATENCY).await;
        in_flight.set(in_flight.get() - 1);
        Ok::<_, AttemptError>(())
    };
    let calls = [read(), Call::read(Service::Rds, "DescribeDBProxies", "")].repeat(40);
    join_all(calls.into_iter().map(|call| session.call(call, attempt))).await;
    assert_eq!(began.elapsed(), LATENCY * 10);
}

/// The verdict on a call whose attempts meet `setbacks` in turn, and then `last` for ever.
async fn final_kind(call: Call<'_>, setbacks: Vec<AttemptError>, last: fn() -> AttemptError) -> ErrorKind {
    let setbacks = RefCell::new(setbacks.into_iter());
    let attempt = || async { Err::<(), _>(setbacks.borrow_mut().next().unwrap_or_else(last)) };
    ProviderError::from(Session::new(Settings::default()).call(call, attempt).await.unwrap_err()).kind
}

#[tokio::test(start_paused = true)]
async fn a_write_that_may_have_arrived_stays_unanswered_whatever_follows() {
    let lost = || vec![AttemptError::Lost("reset".into())];
    let unreachable = || AttemptError::Unreachable("refused".into());
    assert_eq!(final_kind(write(), lost(), || error("AccessDeniedException")).await, ErrorKind::Unanswered);
    assert_eq!(final_kind(write(), lost(), || error("ExpiredTokenException")).await, ErrorKind::Unanswered);
    assert_eq!(final_kind(write(), lost(), unreachable).await, ErrorKind::Unanswered);
    assert_eq!(final_kind(write(), vec![], || error("InternalFailure")).await, ErrorKind::Unanswered);
    assert_eq!(final_kind(write(), vec![], unreachable).await, ErrorKind::Setup);
    assert_eq!(final_kind(write(), vec![], || error("ThrottlingException")).await, ErrorKind::Transient);
    assert_eq!(final_kind(read(), lost(), || error("AccessDeniedException")).await, ErrorKind::Denied);
}

#[tokio::test(start_paused = true)]
async fn after_a_setup_fault_the_queue_fails_at_once_and_a_later_call_works() {
    let (session, began, sent) = (Session::new(Settings::default()), Instant::now(), Cell::new(0));
    let expired = || async {
        sent.set(sent.get() + 1);
        sleep(LATENCY).await;
        Err::<(), _>(error("ExpiredTokenException"))
    };
    for outcome in join_all((0..2000).map(|_| session.call(write(), expired))).await {
        let fault = ProviderError::from(outcome.unwrap_err());
        assert!(fault.kind == ErrorKind::Setup && fault.advice.is_some());
    }
    assert!(sent.get() <= 64 && began.elapsed() < Duration::from_secs(1), "{} were sent", sent.get());
    sleep(Duration::from_secs(5)).await;
    session.call(read(), || async { Ok::<_, AttemptError>(()) }).await.unwrap();
}

#[tokio::test(start_paused = true)]
async fn a_listing_that_goes_in_circles_ends() {
    let session = Session::new(Settings::default());
    let pages = session.pages(read(), |_| async { Ok::<_, AttemptError>("again") }, |token| Some(token)).await;
    assert!(pages.unwrap_err().fault.message.contains("same page"));
}

#[test]
fn a_signature_error_is_not_quoted() {
    let attempt_error =
        AttemptError::answer(Some("InvalidSignatureException"), Some("x-amz-security-token:canary"), 400);
    assert!(matches!(attempt_error, AttemptError::Setup(fault) if !fault.message.contains("canary")));
}

#[tokio::test]
async fn an_endpoint_that_accepts_no_connection_is_a_setup_fault() {
    // Bound but not listening, so the port is ours and refuses.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let fault = Session::at(&format!("http://{}", socket.local_addr().unwrap())).account().await.unwrap_err();
    assert_eq!(fault.kind, ErrorKind::Setup);
    assert!(fault.message.starts_with("STS cannot be reached") && fault.advice.is_some(), "{fault}");
}
