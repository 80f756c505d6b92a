//! The TCP startup probe that Cloud Run gives a service's container.

use serde_json::{Value as Json, json};

use crate::sandbox::model;

const DEFAULT_PORT: u16 = 8080;

fn default_on(port: &Json) -> Json {
    json!({"timeoutSeconds": 240, "periodSeconds": 240, "failureThreshold": 1, "tcpSocket": {"port": port}})
}

/// The port of the container that takes requests. Other containers have none.
fn port_of(container: &Json) -> Option<Json> {
    Some(container["ports"].get(0)?.get("containerPort").cloned().unwrap_or(json!(DEFAULT_PORT)))
}

pub fn fill(container: &mut Json) {
    let Some(port) = port_of(container) else { return };
    if container.get("startupProbe").is_none() {
        container["startupProbe"] = default_on(&port);
    } else if let Some(Json::Object(socket)) = container.pointer_mut("/startupProbe/tcpSocket") {
        socket.entry("port").or_insert(port);
    }
}

/// Why a revision cannot start, if it has the default probe for a port that its container no longer uses. Any other
/// probe may be meant for a second port, and passes.
pub fn failure(service: &Json) -> Option<String> {
    model::items(&service["template"]["containers"]).iter().find_map(|container| {
        let probe = &container["startupProbe"];
        let probed = &probe["tcpSocket"]["port"];
        let is_stale = *probe == default_on(probed) && *probed != port_of(container)?;
        is_stale.then(|| format!("STARTUP TCP probe failed 1 time consecutively on port {probed}."))
    })
}
