//! Fixtures for the scenarios beside this file.

mod contract;
mod folder;
mod format;
mod moto;
mod moving;
mod relay;
mod s3;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use tempfile::TempDir;

use self::relay::{Verdict, relay};
use super::s3::S3Backend;
use super::store::BackendStore;
use super::{Edit, Journal, Location, State, StateError, Store, open};
use crate::record::{Entry, Header};
use crate::sandbox::{Options, Sandbox};
use crate::session::{Session, Settings};
use crate::value::Value;

const NOW: Duration = Duration::ZERO;
const PATIENTLY: Duration = Duration::from_secs(60);
const NOWHERE: &str = "http://127.0.0.1:9";
const STACK: &str = "app";

fn entry(applied: Value) -> Arc<Entry> {
    let json = r#"{"current": {"type": "AWS::Logs::LogGroup", "identifier": "a", "applied": null, "baseline": null}}"#;
    let mut entry: Entry = serde_json::from_str(json).unwrap();
    entry.current.as_mut().unwrap().applied = applied;
    Arc::new(entry)
}

fn put(name: &str) -> Edit {
    Edit::Put(name.into(), entry(Value::String(name.to_owned())))
}

/// An edit that is too large to be kept in an S3 head.
fn put_large(name: &str) -> Edit {
    Edit::Put(name.into(), entry(Value::String("x".repeat(40_000))))
}

fn header() -> Edit {
    Edit::Header(Box::new(Header::fresh()))
}

fn names(state: &State) -> Vec<&str> {
    state.entries.keys().map(|name| name.as_str()).collect()
}

async fn lock(store: &dyn Store) -> Arc<dyn Journal> {
    store.lock("apply", PATIENTLY).await.unwrap().1
}

/// One whole run that commits one batch.
async fn run(store: &dyn Store, edits: Vec<Edit>) -> State {
    let journal = lock(store).await;
    journal.commit(edits).await.unwrap();
    journal.close().await.unwrap();
    journal.state()
}

/// The message and the advice of a call that must fail.
#[track_caller]
fn error_text<T>(outcome: Result<T, StateError>) -> String {
    let error = outcome.err().expect("it should have been refused");
    format!("{}\n{}", error.message, error.advice.unwrap_or_default())
}

/// The source and the destination of the copy that an error advises.
#[track_caller]
fn advised_copy(error_text: &str) -> (String, String) {
    let found =
        regex::Regex::new(r"copy the backup (\S+) to (\S+\.json)").unwrap().captures(error_text).expect(error_text);
    (found[1].to_owned(), found[2].to_owned())
}

fn session(endpoint: &str) -> Arc<Session> {
    Session::new(Settings { sandbox: Some(endpoint.to_owned()), ..Settings::default() })
}

struct Local(TempDir);

impl Local {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn root(&self) -> PathBuf {
        self.0.path().join(".cloudrec")
    }

    fn file(&self, name: &str) -> PathBuf {
        self.root().join(STACK).join(name)
    }

    fn store(&self) -> Arc<dyn Store> {
        open(&Location::Folder(self.root()), STACK, session(NOWHERE)).unwrap()
    }
}

/// A new bucket on an S3 server.
struct Remote {
    endpoint: String,
    bucket: String,
    client: aws_sdk_s3::Client,
    _sandbox: Option<Sandbox>,
}

impl Remote {
    /// One on the sandbox, and one on moto when `moto::the_stores_work_against_moto` runs the test.
    async fn all() -> Vec<Self> {
        let sandbox = Sandbox::start(Options::default()).unwrap();
        let mut all = vec![Self::at(sandbox.url().to_owned(), Some(sandbox)).await];
        if let Ok(moto) = std::env::var(moto::SECOND_SERVER) {
            // moto checks a condition and writes in two steps, so it is sent one request at a time.
            all.push(Self::at(relay(&moto, |_, _| Verdict::Pass), None).await);
        }
        all
    }

    async fn at(endpoint: String, sandbox: Option<Sandbox>) -> Self {
        let client = aws_sdk_s3::Client::new(session(&endpoint).aws().await.unwrap());
        let bucket = format!("state-{}", uuid::Uuid::new_v4());
        client.create_bucket().bucket(&bucket).send().await.unwrap();
        Self { endpoint, bucket, client, _sandbox: sandbox }
    }

    fn store(&self) -> Arc<dyn Store> {
        self.store_via(&self.endpoint, 30)
    }

    fn store_via(&self, endpoint: &str, lease_seconds: u64) -> Arc<dyn Store> {
        Arc::new(BackendStore::new(S3Backend::new(session(endpoint), &self.bucket, "team", STACK, lease_seconds)))
    }

    async fn keys(&self, folder: &str) -> Vec<String> {
        let request = self.client.list_objects_v2().bucket(&self.bucket).prefix(format!("team/{STACK}/{folder}"));
        request.send().await.unwrap().contents().iter().map(|object| object.key().unwrap().to_owned()).collect()
    }

    async fn get(&self, key: &str) -> Vec<u8> {
        let object = self.client.get_object().bucket(&self.bucket).key(key).send().await.unwrap();
        object.body.collect().await.unwrap().to_vec()
    }

    async fn put(&self, key: &str, bytes: Vec<u8>) {
        self.client.put_object().bucket(&self.bucket).key(key).body(bytes.into()).send().await.unwrap();
    }
}
