//! Copies what passes through the AWS clients' transport into a trace, and changes none of it.

use std::fmt;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use aws_smithy_runtime_api::client::http::{HttpConnector, HttpConnectorFuture, SharedHttpConnector};
use aws_smithy_runtime_api::client::orchestrator::HttpRequest;
use aws_smithy_types::body::SdkBody;
use bytes::Bytes;
use http_body::{Body, Frame, SizeHint};

use super::attempt_error::root_cause;
use crate::trace::{Exchange, Kept, Ticket, Trace};

#[derive(Clone)]
pub struct Tap(pub Arc<Trace>);

impl fmt::Debug for Tap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Tap")
    }
}

#[derive(Debug)]
pub struct Tapped {
    pub tap: Tap,
    pub connector: SharedHttpConnector,
}

/// No header is copied. A request without a signature is one for credentials, as to SSO or a container's agent.
fn describe(request: &HttpRequest) -> Exchange {
    let (headers, body) = (request.headers(), request.body().bytes().unwrap_or_default());
    let scope = headers.get("authorization").and_then(|header| header.split_once("/aws4_request"));
    let service = scope.and_then(|(scope, _)| scope.rsplit('/').next()).unwrap_or("credentials");
    let target = headers.get("x-amz-target").and_then(|target| target.rsplit('.').next()).map(String::from);
    let is_form = headers.get("content-type") == Some("application/x-www-form-urlencoded");
    let mut form = form_urlencoded::parse(if is_form { body } else { &[] });
    let action = form.find(|(name, _)| name == "Action").map(|(_, action)| action.into_owned());
    let operation = target.or(action).unwrap_or_else(|| request.method().to_owned());
    let kept = Kept::of(service, &operation);
    let url = request.uri().parse::<http::Uri>().ok().map(|uri| {
        let host = uri.authority().and_then(|authority| authority.as_str().rsplit('@').next()).unwrap_or_default();
        let path = percent_encoding::percent_decode_str(if kept == Kept::Outcome { "" } else { uri.path() });
        format!("{}://{host}{}", uri.scheme_str().unwrap_or_default(), path.decode_utf8_lossy())
    });
    let exchange = Exchange { service: service.to_owned(), operation, kept, url, ..Exchange::default() };
    Exchange { request: if exchange.keeps_request() { body.to_vec() } else { Vec::new() }, ..exchange }
}

impl HttpConnector for Tapped {
    fn call(&self, request: HttpRequest) -> HttpConnectorFuture {
        let trace = Arc::clone(&self.tap.0);
        request.headers().get("x-amz-security-token").inspect(|token| trace.witness.saw_secret(token));
        let ticket = trace.open(describe(&request));
        let pending = self.connector.call(request);
        HttpConnectorFuture::new(async move {
            let mut reply = match pending.await {
                Ok(reply) => reply,
                Err(error) => {
                    trace.amend(ticket, |exchange| exchange.error = Some(root_cause(&error)));
                    return Err(error);
                }
            };
            let mut is_kept = false;
            trace.amend(ticket, |exchange| {
                let header = |name: &str| reply.headers().get(name).map(String::from);
                exchange.status = Some(reply.status().as_u16());
                exchange.request_id = header("x-amzn-requestid").or_else(|| header("x-amz-request-id"));
                exchange.error = header("x-amzn-errortype");
                is_kept = exchange.keeps_reply();
            });
            if is_kept {
                let body = Box::pin(reply.take_body());
                *reply.body_mut() = SdkBody::from_body_1_x(Copied { body, trace, ticket });
            }
            Ok(reply)
        })
    }
}

/// A reply is copied as its client reads it, so one that breaks off fails as it would without a trace.
struct Copied {
    body: Pin<Box<SdkBody>>,
    trace: Arc<Trace>,
    ticket: Ticket,
}

impl Body for Copied {
    type Data = Bytes;
    type Error = <SdkBody as Body>::Error;

    fn poll_frame(mut self: Pin<&mut Self>, task: &mut Context<'_>) -> Poll<Option<Result<Frame<Bytes>, Self::Error>>> {
        let frame = ready!(Body::poll_frame(self.body.as_mut(), task));
        if let Some(data) = frame.as_ref().and_then(|frame| frame.as_ref().ok()?.data_ref()) {
            self.trace.amend(self.ticket, |exchange| exchange.reply.extend_from_slice(data));
        }
        Poll::Ready(frame)
    }

    fn size_hint(&self) -> SizeHint {
        Body::size_hint(&*self.body)
    }
}
