//! `{{resolve:k8s:…}}`, against a stand-in for the API server and against a real one.

use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use base64::Engine;
use http::{HeaderMap, Method, StatusCode, Uri};
use serde_json::{Value as Json, json};
use tokio::runtime::Runtime;

use crate::harness::*;

const SPEC: &str = "
Resources:
  Db:
    Type: AWS::RDS::DBInstance
    Properties:
      DBInstanceIdentifier: shop
      Engine: mysql
      DBInstanceClass: db.t4g.micro
      MasterUsername: '{{resolve:k8s:shop/db.creds:user}}'
      MasterUserPassword: '{{resolve:k8s:shop/db.creds:password}}'
";
const PATH: &str = "/api/v1/namespaces/shop/secrets/db.creds";

fn encoded(bytes: impl AsRef<[u8]>) -> String {
    base64::engine::general_purpose::STANDARD.encode(bytes)
}

pub fn secret(password: &str) -> Json {
    let data = json!({"user": encoded("app"), "password": encoded(password)});
    json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "db.creds"}, "data": data})
}

fn configure(world: &World, cluster: Json, user: Json) {
    let config = json!({
        "current-context": "prod",
        "contexts": [{"name": "prod", "context": {"cluster": "main", "user": "deployer"}}],
        "clusters": [{"name": "main", "cluster": cluster}],
        "users": [{"name": "deployer", "user": user}],
    });
    world.write(".kube/config", serde_yaml::to_string(&config).unwrap());
}

#[track_caller]
fn expect_rotation(world: &World, password: &str) {
    assert_eq!(world.plan().paths("Db"), ["/MasterUserPassword"]);
    world.ok("apply --yes -vv").says(PATH).never_says(password).never_says(&encoded(password));
    assert_eq!(world.cloud.model(DATABASE)["MasterUserPassword"], password);
    assert!(!world.read(STATE_FILE).contains(password));
    world.expect_settled();
}

/// Gives one reply to whoever has the token `canary-token`, and keeps the paths that were asked for.
pub struct StandIn {
    url: String,
    reply: Arc<Mutex<(u16, Json)>>,
    asked: Arc<Mutex<Vec<String>>>,
    _runtime: Runtime,
}

impl StandIn {
    pub fn start(world: &World) -> Self {
        let runtime = Runtime::new().unwrap();
        let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let (reply, asked) = (Arc::new(Mutex::new((200, secret("first-password")))), Arc::<Mutex<Vec<_>>>::default());
        let shared = (Arc::clone(&reply), Arc::clone(&asked));
        let answer = move |uri: Uri, headers: HeaderMap| {
            shared.1.lock().unwrap().push(uri.to_string());
            let is_known = headers.get("authorization").is_some_and(|it| it == "Bearer canary-token");
            let (status, body) = if is_known { shared.0.lock().unwrap().clone() } else { (401, json!({})) };
            async move { (StatusCode::from_u16(status).unwrap(), body.to_string()) }
        };
        runtime.spawn(axum::serve(listener, axum::Router::new().fallback(answer)).into_future());
        configure(world, json!({"server": url}), json!({"token": "canary-token"}));
        Self { url, reply, asked, _runtime: runtime }
    }

    pub fn answer(&self, status: u16, body: Json) {
        *self.reply.lock().unwrap() = (status, body);
    }
}

#[test]
fn a_trace_has_the_request_and_nothing_of_the_secret() {
    let world = World::new(SPEC);
    let _cluster = StandIn::start(&world);
    world.ok("apply --yes --trace trace.jsonl");
    let trace = world.read("trace.jsonl");
    assert!(trace.contains(r#""service":"Kubernetes""#), "{trace}");
    for secret in ["first-password", &encoded("first-password"), "canary-token", r#""MasterUsername":"app""#] {
        assert!(!trace.contains(secret), "{secret} is in {trace}");
    }
}

#[test]
fn the_keys_of_a_secret_share_a_request_and_a_new_value_is_an_update() {
    let world = World::new(SPEC);
    let cluster = StandIn::start(&world);
    world.ok("validate");
    world.ok("apply --yes -vv").never_says("canary-token");
    assert_eq!(*cluster.asked.lock().unwrap(), [PATH]);
    cluster.answer(200, secret("second-password"));
    expect_rotation(&world, "second-password");
}

#[test]
fn a_denied_or_missing_secret_is_named_at_its_line_before_any_write() {
    let world = World::new(SPEC);
    let cluster = StandIn::start(&world);
    let status = |message: &str| json!({"kind": "Status", "message": message});
    for (code, body, cause) in [
        (401, status("Unauthorized"), "does not accept the credentials"),
        (403, status("User \"ci\" cannot get resource"), "denies reading the Secret: User \"ci\" cannot get"),
        (404, status("not found"), "has no Secret db.creds in the namespace shop"),
        (200, json!({"kind": "Secret", "data": {"user": "YXBw"}}), "the Secret has no key \"password\""),
    ] {
        cluster.answer(code, body);
        world.exits(1, "apply --yes").says(cause).says("cloudrec.yaml:10");
    }
    std::fs::remove_file(world.path(".kube/config")).unwrap();
    world.exits(1, "apply --yes").says("there is no kubeconfig");
    world.cloud.expect_writes("");
}

#[test]
fn a_credential_plugin_supplies_the_token() {
    let world = World::new(SPEC);
    let cluster = StandIn::start(&world);
    world.write(".kube/token.sh", "#!/bin/sh\necho '{\"status\": {\"token\": \"'$1-$REST'\"}}'\nexit $2\n");
    std::fs::set_permissions(world.path(".kube/token.sh"), PermissionsExt::from_mode(0o755)).unwrap();
    let use_plugin = |status: &str| {
        let env = [json!({"name": "REST", "value": "token"})];
        let exec = json!({"command": "./token.sh", "args": ["canary", status], "env": env});
        configure(&world, json!({"server": format!("{}/clusters/7/", cluster.url)}), json!({"exec": exec}));
    };
    use_plugin("3");
    world.exits(1, "plan").says("credential plugin `./token.sh` failed").never_says("canary-token");
    use_plugin("0");
    world.ok("plan");
    assert_eq!(*cluster.asked.lock().unwrap(), [format!("/clusters/7{PATH}")]);
}

#[test]
fn a_rehearsal_asks_no_cluster() {
    let world = World::new(SPEC);
    let cluster = StandIn::start(&world);
    world.ok("apply --yes --sandbox");
    world.ok("plan --sandbox --detailed-exitcode");
    assert!(cluster.asked.lock().unwrap().is_empty());
}

#[test]
fn a_reference_that_names_no_secret_is_a_mistake_in_the_spec() {
    for reference in ["db.creds:password", "shop/db.creds", "shop/..:password", "shop/a/b:password", "Shop/db:password"]
    {
        let world = World::new(&SPEC.replace("shop/db.creds:password", reference));
        world.exits(1, "validate").says("{{resolve:k8s:NAMESPACE/NAME:KEY}}");
    }
}

#[test]
#[ignore = "needs kube-apiserver and etcd, which .ci/with-kubernetes starts"]
fn a_real_api_server_over_tls() {
    let folder = PathBuf::from(std::env::var_os("CLOUDREC_TEST_KUBERNETES").expect("CLOUDREC_TEST_KUBERNETES is set"));
    let file = |name: &str| std::fs::read_to_string(folder.join(name)).unwrap();
    let (server, runtime) = (file("url").trim().to_owned(), Runtime::new().unwrap());
    let authority = reqwest::Certificate::from_pem(file("ca.crt").as_bytes()).unwrap();
    let admin = reqwest::Client::builder().no_proxy().tls_certs_only([authority]).build().unwrap();
    let send = |method: Method, path: &str, body: Json| {
        let request = admin.request(method, format!("{server}{path}")).bearer_auth("admin-token");
        let request = request.header("content-type", "application/json").body(body.to_string());
        runtime.block_on(async { request.send().await.unwrap().error_for_status().map(drop).unwrap() });
    };
    let world = World::new(SPEC);
    let trusted = json!({"server": server, "certificate-authority-data": encoded(file("ca.crt"))});
    let reader = json!({"token": "reader-token"});

    configure(&world, json!({"server": server, "certificate-authority": folder.join("other-ca.crt")}), reader.clone());
    world.exits(1, "apply --yes").says("invalid peer certificate");
    configure(&world, trusted.clone(), json!({"token": "expired"}));
    world.exits(1, "apply --yes").says("does not accept the credentials");
    configure(&world, trusted.clone(), json!({"token": "admin-token", "as": "intern"}));
    world.exits(1, "apply --yes").says("User \"intern\" cannot get");
    configure(&world, trusted, reader);
    world.exits(1, "apply --yes").says("User \"reader\" cannot get").says("--resource-name=db.creds");

    // The role that the message suggests is enough.
    let (rbac, named) = ("/apis/rbac.authorization.k8s.io/v1/namespaces/shop", json!({"name": "cloudrec"}));
    let rule = json!({"apiGroups": [""], "verbs": ["get"], "resources": ["secrets"], "resourceNames": ["db.creds"]});
    let (role, subjects) = (json!({"kind": "Role", "name": "cloudrec"}), [json!({"kind": "User", "name": "reader"})]);
    send(Method::POST, "/api/v1/namespaces", json!({"metadata": {"name": "shop"}}));
    send(Method::POST, &format!("{rbac}/roles"), json!({"metadata": named, "rules": [rule]}));
    send(
        Method::POST,
        &format!("{rbac}/rolebindings"),
        json!({"metadata": named, "roleRef": role, "subjects": subjects}),
    );
    eventually("the role holds", || !world.run("apply --yes").to_string().contains("cannot get"));
    world.exits(1, "apply --yes").says("has no Secret db.creds in the namespace shop");
    world.cloud.expect_writes("");

    send(Method::POST, "/api/v1/namespaces/shop/secrets", secret("first-password"));
    world.prepare();
    send(Method::PUT, PATH, secret("second-password"));
    let by_name =
        json!({"server": server, "certificate-authority": folder.join("ca.crt"), "tls-server-name": "api.localhost"});
    let pair = json!({"client-certificate": folder.join("reader.crt"), "client-key-data": encoded(file("reader.key"))});
    configure(&world, by_name, pair);
    expect_rotation(&world, "second-password");
}
