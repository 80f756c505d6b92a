//! The HTTP server: one port, on which a request's form says which service it is for.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex, mpsc};
use std::thread::JoinHandle;
use std::time::Duration;

use axum::body::Body;
use axum::extract::{Request, State};
use axum::response::Response;
use axum::serve::ListenerExt;
use http::{HeaderValue, Method, StatusCode};
use serde_json::json;
use tokio::net::{TcpListener, TcpSocket};
use tokio::sync::oneshot;

use super::cloud::{self, Cloud};
use super::faults::Effect;
use super::wire::{Answer, Call, Protocol, Refusal, Reply, form};
use super::{
    cloudcontrol, cloudformation, control, google, identity, parameters, pipes, rds, s3, scheduler, secrets, zones,
};

const BACKLOG: u32 = 4096;
const LARGEST_BODY: usize = 512 << 20;
/// Room to walk the deepest model that is accepted, in an unoptimised build.
const STACK_BYTES: usize = 16 << 20;

type Service = fn(&mut Cloud, &Call) -> Answer;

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
        // Requests take turns at the account anyway, so more threads would only take time from the client.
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

/// Fills in what the call asks for, and picks the service.
fn route(call: &mut Call) -> Service {
    let target = call.header("x-amz-target").and_then(|target| target.split_once('.'));
    if let Some((service, operation)) = target.map(|(service, operation)| (service.to_owned(), operation.to_owned())) {
        call.operation = operation;
        call.input = serde_json::from_slice(&call.content).unwrap_or_default();
        call.type_name = call.text("TypeName").map(str::to_owned);
        call.identifier = ["Identifier", "SecretId", "Name"].iter().find_map(|name| call.text(name)).map(str::to_owned);
        return match service.as_str() {
            "CloudApiService" => cloudcontrol::serve,
            "secretsmanager" => secrets::serve,
            "AmazonSSM" => parameters::serve,
            _ => |_, call| Err(call.unknown()),
        };
    }
    if call.head.method == Method::POST && call.head.uri.path() == "/" {
        call.protocol = Protocol::Query;
        call.input = form(&call.content);
        call.operation = call.text("Action").unwrap_or_default().to_owned();
        call.type_name = call.text("TypeName").map(str::to_owned);
        return match call.text("Version") {
            Some("2011-06-15") => identity::serve,
            Some("2016-11-15") => zones::serve,
            Some("2010-05-15") => cloudformation::serve,
            Some("2014-10-31") => {
                rds::describe(call);
                rds::serve
            }
            _ => |_, call| Err(call.unknown()),
        };
    }
    // A bucket's name is never as short as a version.
    let (describe, serve): (fn(&mut Call), Service) = match call.path().split('/').collect::<Vec<_>>()[..] {
        _ if scheduler::is_addressed(call) => (scheduler::describe, scheduler::serve),
        _ if pipes::name_in(&call.path()).is_some() => (pipes::describe, pipes::serve),
        [_, "v1" | "v2", "projects", ..] => (google::describe, google::serve),
        _ => (s3::describe, s3::serve),
    };
    describe(call);
    serve
}

/// The reply, and the fault that keeps it from the client, if any.
fn answer(cloud: &mut Cloud, mut call: Call) -> (Reply, Option<Effect>) {
    let service = route(&mut call);
    let fault = cloud.session.faults.on_the_wire(&call);
    let answer = match &fault {
        Some(fault) if fault.effect == Effect::Refuse => Err(fault.refusal()),
        _ => {
            let unwritable = |error| Err(Refusal::new(500, "InternalFailure", format!("sandbox account: {error}")));
            cloud.transact(|cloud| service(cloud, &call)).unwrap_or_else(unwritable)
        }
    };
    let throttled = answer.as_ref().is_err_and(|refusal| refusal.code == "ThrottlingException");
    let reply = match &fault {
        Some(fault) if fault.effect == Effect::Garble => fault.garbled(),
        _ => answer.unwrap_or_else(|refusal| refusal.reply(call.protocol)),
    };
    let lost = fault.map(|fault| fault.effect).filter(|effect| matches!(effect, Effect::Drop | Effect::Hang));
    cloud.session.calls.record(&call, if lost.is_some() { 0 } else { reply.status }, throttled);
    (reply, lost)
}

fn command(cloud: &mut Cloud, content: &[u8]) -> Reply {
    let command = serde_json::from_slice(content).map_err(|error| error.to_string());
    match command.and_then(|command| control::run(cloud, command)) {
        Ok(result) => Reply::json(&result),
        Err(error) => Reply { status: 400, ..Reply::json(&json!({"error": error})) },
    }
}

async fn handle(State(cloud): State<Arc<Mutex<Cloud>>>, request: Request) -> Response {
    let (head, body) = request.into_parts();
    // Only browsers send these, and a web page has no business with the account.
    if head.headers.contains_key("origin") || head.headers.contains_key("sec-fetch-site") {
        return respond(Reply::empty(403));
    }
    let Ok(content) = axum::body::to_bytes(body, LARGEST_BODY).await else { return respond(Reply::empty(413)) };
    if head.method == Method::POST && head.uri.path() == "/_sandbox" {
        return respond(command(&mut cloud::lock(&cloud), &content));
    }
    let arrival = tokio::time::Instant::now();
    let ((reply, lost), latency_ms) = {
        let mut cloud = cloud::lock(&cloud);
        (answer(&mut cloud, Call::new(head, content)), cloud.session.settings.latency_ms)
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
