//! The HTTP server, which serves every service and the control commands on one port.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex, mpsc};
use std::thread::JoinHandle;
use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::extract::{Request, State};
use axum::response::Response;
use axum::serve::ListenerExt;
use futures::TryStreamExt;
use http::{HeaderValue, Method, StatusCode};
use serde_json::json;
use tokio::net::{TcpListener, TcpSocket};
use tokio::sync::oneshot;

use super::account::cloud::Cloud;
use super::account::faults::Effect;
use super::wire::{Call, Reply};
use super::{control, dispatch, transaction};

const BACKLOG: u32 = 4096;
const MAX_BODY: usize = 512 << 20;
/// A rehearsal keeps a larger object empty. Only code is that large, and the sandbox runs none.
const MAX_REHEARSED_OBJECT: u64 = 2 << 20;
/// Room to walk the deepest model that is accepted, in an unoptimised build.
const STACK_BYTES: usize = 16 << 20;

pub struct Server {
    pub url: String,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

fn listen(port: u16) -> io::Result<TcpListener> {
    let socket = TcpSocket::new_v4()?;
    // On Windows the same option would let two servers share the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(SocketAddr::from((Ipv4Addr::LOCALHOST, port)))?;
    socket.listen(BACKLOG)
}

impl Server {
    pub fn start(port: u16, cloud: Arc<Mutex<Cloud>>) -> io::Result<Self> {
        let (stop, stopped) = oneshot::channel();
        let (report, started) = mpsc::channel();
        // One thread is enough: requests are serialised by the account's mutex.
        let serve = move || -> io::Result<()> {
            tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
                let listener = listen(port)?;
                let _ = report.send(listener.local_addr()?);
                let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
                tokio::select! {
                    ended = axum::serve(listener, axum::Router::new().fallback(handle).with_state(cloud)) => ended,
                    _ = stopped => Ok(()),
                }
            })
        };
        let (fail, failed) = mpsc::channel();
        let builder = std::thread::Builder::new().name("sandbox".to_owned()).stack_size(STACK_BYTES);
        let thread = builder.spawn(move || drop(serve().map_err(|error| fail.send(error))))?;
        match started.recv() {
            Ok(address) => Ok(Self { url: format!("http://{address}"), running: Some((stop, thread)) }),
            Err(hung_up) => Err(failed.recv().unwrap_or_else(|_| io::Error::other(hung_up))),
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

fn command(cloud: &mut Cloud, content: &[u8]) -> Reply {
    let command = serde_json::from_slice(content).map_err(|error| error.to_string());
    match command.and_then(|command| control::run(cloud, command)) {
        Ok(result) => Reply::json(&result),
        Err(error) => Reply { status: 400, ..Reply::json(&json!({"error": error})) },
    }
}

async fn handle(State(cloud): State<Arc<Mutex<Cloud>>>, request: Request) -> Response {
    let (mut head, mut body) = request.into_parts();
    // Only browsers send these headers. Rejecting them keeps web pages from reaching the account.
    if head.headers.contains_key("origin") || head.headers.contains_key("sec-fetch-site") {
        return respond(Reply::empty(403));
    }
    let is_large_object = head.method == Method::PUT && body.size_hint().lower() > MAX_REHEARSED_OBJECT;
    if is_large_object && transaction::lock(&cloud).process.is_rehearsal {
        if std::mem::take(&mut body).into_data_stream().try_for_each(|_| std::future::ready(Ok(()))).await.is_err() {
            return respond(Reply::empty(400));
        }
        head.headers.remove("content-md5");
    }
    let Ok(content) = axum::body::to_bytes(body, MAX_BODY).await else { return respond(Reply::empty(413)) };
    if head.method == Method::POST && head.uri.path() == "/_sandbox" {
        return respond(command(&mut transaction::lock(&cloud), &content));
    }
    let arrival = tokio::time::Instant::now();
    let ((reply, lost), latency_ms) = {
        let mut cloud = transaction::lock(&cloud);
        (dispatch::serve(&mut cloud, Call::new(head, content)), cloud.process.settings.latency_ms)
    };
    if latency_ms > 0 {
        tokio::time::sleep_until(arrival + Duration::from_millis(latency_ms.into())).await;
    }
    match lost {
        None => respond(reply),
        Some(Effect::Hang) => std::future::pending().await,
        // A body that fails makes the server close the connection.
        Some(_) => Response::new(Body::from_stream(futures::stream::iter([Err::<Vec<u8>, _>("dropped")]))),
    }
}

fn respond(reply: Reply) -> Response {
    let mut response = Response::new(Body::from(reply.body));
    *response.status_mut() = StatusCode::from_u16(reply.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
    let headers =
        reply.headers.into_iter().filter_map(|(name, value)| Some((name, HeaderValue::try_from(value).ok()?)));
    for (name, value) in headers {
        response.headers_mut().insert(name, value);
    }
    response
}
