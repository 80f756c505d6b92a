//! The HTTP client that every AWS client shares.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use aws_smithy_http_client::proxy::ProxyConfig;
use aws_smithy_http_client::{Connector, tls};
use aws_smithy_runtime_api::client::http::{
    HttpClient, HttpConnector, HttpConnectorFuture, HttpConnectorSettings, SharedHttpConnector,
};
use aws_smithy_runtime_api::client::orchestrator::HttpRequest;
use aws_smithy_runtime_api::client::runtime_components::RuntimeComponents;

use super::tap::{Tap, Tapped};
use crate::trace::Trace;

/// To connect, and to read.
type Timeouts = (Option<Duration>, Option<Duration>);

/// Unlike the SDK's default client, it loads the system's certificates only when a request needs them.
#[derive(Clone, Debug)]
pub struct Transport {
    proxied: bool,
    tap: Option<Tap>,
    pools: Arc<Mutex<HashMap<Timeouts, SharedHttpConnector>>>,
}

impl Transport {
    /// `proxied` says whether the proxy variables of the environment apply.
    pub(super) fn new(proxied: bool, trace: Option<Arc<Trace>>) -> Self {
        Self { proxied, tap: trace.map(Tap), pools: Arc::default() }
    }

    pub fn connector(&self, settings: &HttpConnectorSettings) -> SharedHttpConnector {
        let open = || {
            let (plain, secure) = Default::default();
            let connector =
                SharedHttpConnector::new(Pool { settings: settings.clone(), proxied: self.proxied, plain, secure });
            match self.tap.clone() {
                Some(tap) => SharedHttpConnector::new(Tapped { tap, connector }),
                None => connector,
            }
        };
        let mut pools = self.pools.lock().unwrap_or_else(PoisonError::into_inner);
        pools.entry((settings.connect_timeout(), settings.read_timeout())).or_insert_with(open).clone()
    }
}

impl HttpClient for Transport {
    fn http_connector(&self, settings: &HttpConnectorSettings, _: &RuntimeComponents) -> SharedHttpConnector {
        self.connector(settings)
    }
}

#[derive(Debug)]
struct Pool {
    settings: HttpConnectorSettings,
    proxied: bool,
    plain: OnceLock<Connector>,
    secure: OnceLock<Connector>,
}

impl HttpConnector for Pool {
    fn call(&self, request: HttpRequest) -> HttpConnectorFuture {
        let builder = || {
            let proxy = if self.proxied { ProxyConfig::from_env() } else { ProxyConfig::disabled() };
            Connector::builder().connector_settings(self.settings.clone()).enable_tcp_nodelay(true).proxy_config(proxy)
        };
        let connector = if request.uri().starts_with("http://") {
            self.plain.get_or_init(|| builder().build_http())
        } else {
            let rustls = tls::Provider::Rustls(tls::rustls_provider::CryptoMode::AwsLc);
            self.secure.get_or_init(|| builder().tls_provider(rustls).build())
        };
        connector.call(request)
    }
}
