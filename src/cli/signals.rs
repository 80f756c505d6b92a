//! Ctrl-C and SIGTERM, as a request to stop.

use std::sync::Arc;

use super::terminal::Terminal;
use super::trace_file::TraceFile;
use crate::render::table::Tone;
use crate::runtime::Stop;

/// The first signal asks the work to stop, and the second, or a deadline, ends the process. The journal makes either safe.
pub fn stop_on_signals(terminal: Arc<Terminal>, trace_file: Option<Arc<TraceFile>>) -> Stop {
    let stop = Stop::default();
    let mut signals = Signals::listen();
    let asked = stop.clone();
    tokio::spawn(async move {
        signals.next().await;
        terminal.say("\nStopping: nothing new is started. Interrupt again to exit at once.", Tone::Changed);
        asked.request();
        let is_overdue = tokio::time::timeout(Stop::EXIT_DEADLINE, signals.next()).await.is_err();
        if let Some(file) = trace_file {
            // A run that hangs is one that a trace is wanted of.
            let terminal = Arc::clone(&terminal);
            let written = tokio::task::spawn_blocking(move || file.finish(Some(super::Exit::Error), &terminal));
            drop(tokio::time::timeout(Stop::EXIT_DEADLINE, written).await);
        }
        if is_overdue {
            // A pipe that nobody reads must not hold up the exit.
            let last_words = tokio::task::spawn_blocking(move || terminal.finish(Err(Stop::overdue())));
            drop(tokio::time::timeout(std::time::Duration::from_millis(500), last_words).await);
        }
        std::process::exit(super::Exit::Error as i32);
    });
    stop
}

/// Ctrl-C and SIGTERM.
pub struct Signals(#[cfg(unix)] Vec<tokio::signal::unix::Signal>);

impl Signals {
    #[cfg(unix)]
    pub fn listen() -> Self {
        use tokio::signal::unix::{SignalKind, signal};
        Self(
            [SignalKind::interrupt(), SignalKind::terminate()]
                .into_iter()
                .filter_map(|kind| signal(kind).ok())
                .collect(),
        )
    }

    #[cfg(unix)]
    pub async fn next(&mut self) {
        use std::task::Poll;
        std::future::poll_fn(|task| {
            if self.0.iter_mut().any(|signal| signal.poll_recv(task).is_ready()) {
                Poll::Ready(())
            } else {
                Poll::Pending
            }
        })
        .await;
    }

    #[cfg(not(unix))]
    pub fn listen() -> Self {
        Self()
    }

    #[cfg(not(unix))]
    pub async fn next(&mut self) {
        if tokio::signal::ctrl_c().await.is_err() {
            std::future::pending().await
        }
    }
}
