//! The handlers of DB instances and clusters. An instance's `service_data` holds its pending modifications.

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::engine::{self, Engine};
use super::proxy;
use super::types::{CLUSTER, INSTANCE};
use crate::path::Path;
use crate::sandbox::account::cloud::Cloud;
use crate::sandbox::account::resource::Resource;
use crate::sandbox::account::store::Table;
use crate::sandbox::error::HandlerError;
use crate::sandbox::ids::{random_hex, uuid};
use crate::sandbox::model::{self, fields};
use crate::sandbox::services::secrets;

const PASSWORD: &str = "MasterUserPassword";
const MANAGED: &str = "ManageMasterUserPassword";
const REPLICA_SOURCE: &str = "SourceDBInstanceIdentifier";

/// Properties that make a database from existing data, and cannot be given to one that exists.
const SOURCES: [&str; 9] = [
    "DBSnapshotIdentifier",
    "DBClusterSnapshotIdentifier",
    "SnapshotIdentifier",
    "RestoreTime",
    "UseLatestRestorableTime",
    "SourceDbiResourceId",
    "SourceDBInstanceAutomatedBackupsArn",
    "SourceDBClusterIdentifier",
    REPLICA_SOURCE,
];

/// Properties whose changes wait for the maintenance window unless they are applied immediately.
const DEFERRABLE: [&str; 12] = [
    "DBInstanceClass",
    "AllocatedStorage",
    "BackupRetentionPeriod",
    "MultiAZ",
    "EngineVersion",
    "LicenseModel",
    "Iops",
    "StorageThroughput",
    "StorageType",
    "CACertificateIdentifier",
    "DedicatedLogVolume",
    "EnableIAMDatabaseAuthentication",
];

/// Keyed by snapshot identifier.
pub const SNAPSHOTS: Table<Snapshot> = Table::named("snapshots");

#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    r#type: String,
    source: String,
    identifier: String,
    engine: String,
}

fn is_copy(database: &Resource) -> bool {
    SOURCES.iter().any(|source| database.has(source))
}

fn is_member(database: &Resource) -> bool {
    database.type_name == INSTANCE && database.has("DBClusterIdentifier")
}

/// The engine that a database inherits from its snapshot, source or cluster. An unknown source counts as MySQL.
fn inherited_engine(cloud: &Cloud, database: &Resource) -> Option<String> {
    let snapshot = SOURCES.iter().find_map(|source| cloud.store.get(&SNAPSHOTS, &[database.text(source)]));
    let parent = (cloud.resource(INSTANCE, database.text(REPLICA_SOURCE)))
        .or_else(|| cloud.resource(CLUSTER, database.text("DBClusterIdentifier")));
    let known = snapshot.map(|snapshot| snapshot.engine).or(parent.map(|parent| parent.text("Engine").to_owned()));
    if known.is_none() && is_copy(database) { Some("mysql".to_owned()) } else { known }
}

fn apply_engine_defaults(database: &mut Resource) {
    if !database.has("Engine") {
        return;
    }
    let engine = Engine::named(database.text("Engine"));
    database.model["EngineVersion"] = json!(engine.full_version(database.text("EngineVersion")));
    if !database.has("Port") {
        let port = if database.type_name == CLUSTER { json!(engine.port) } else { json!(engine.port.to_string()) };
        database.model["Port"] = port;
    }
    let port = model::text(&database.model["Port"]);
    model::set(&mut database.model, &Path::of(["Endpoint", "Port"]), json!(port));
}

/// Checks a password that is being set. One that was set earlier is a hash, not a string.
fn check_password(database: &Resource) -> Result<(), HandlerError> {
    let Some(password) = database.model[PASSWORD].as_str() else { return Ok(()) };
    if database.model[MANAGED] == true {
        return Err(HandlerError::invalid("MasterUserPassword and ManageMasterUserPassword are mutually exclusive."));
    }
    Engine::named(database.text("Engine")).check_password(password, database.type_name == CLUSTER)
}

fn managed_secret(cloud: &Cloud, database: &Resource) -> Option<Resource> {
    cloud.resource(secrets::SECRET, database.model["MasterUserSecret"]["SecretArn"].as_str()?)
}

/// A managed password lives in a secret that RDS makes and deletes.
fn manage_password(cloud: &mut Cloud, database: &mut Resource, existing: Option<Resource>) -> Result<(), HandlerError> {
    if database.model[MANAGED] != true {
        if let Some(secret) = existing {
            cloud.discard(&secret);
        }
        return Ok(());
    }
    let arn = match existing {
        Some(secret) => secret.identifier,
        None => {
            let login = json!({"username": database.text("MasterUsername"), "password": random_hex(28)});
            secrets::rotate(cloud, &format!("rds!db-{}", uuid()), &login.to_string())?
        }
    };
    model::remove(&mut database.model, &Path::of([PASSWORD]));
    model::set(&mut database.model, &Path::of(["MasterUserSecret", "SecretArn"]), json!(arn));
    Ok(())
}

pub fn create(cloud: &mut Cloud, database: &mut Resource) -> Result<(), HandlerError> {
    if !database.has("Engine")
        && let Some(engine) = inherited_engine(cloud, database)
    {
        database.model["Engine"] = json!(engine);
    }
    apply_engine_defaults(database);
    let checked = check_password(database);
    // RDS restores first and sets the password second, so an invalid password leaves the database behind.
    if checked.is_err() && is_copy(database) {
        model::remove(&mut database.model, &Path::of([PASSWORD]));
        cloud.save(database);
    }
    checked.and_then(|()| manage_password(cloud, database, None))
}

/// Whether the handler rejects an update as needing replacement. It compares with the model from a read, so a writeOnly
/// source always looks changed.
fn needs_replacing(read: &Json, desired: &Json, is_cluster: bool) -> bool {
    let changes = |name: &str| desired.get(name).is_some_and(|value| *value != read[name]);
    let alters = |name: &str| read.get(name).is_some() && changes(name);
    let engine = |model: &Json| model::text(&model["Engine"]).to_lowercase();
    let (old, new) = (engine(read), engine(desired));
    let converts = !alters("Engine") || old == new || engine::converts(&old, &new);
    let frees_zone = desired.get("AvailabilityZone").is_none() && desired["MultiAZ"] == true;
    let moves = read["AvailabilityZone"] != desired["AvailabilityZone"] && !frees_zone;
    !converts
        || moves
        || alters("PerformanceInsightsKMSKeyId")
        || SOURCES.iter().any(|source| changes(source))
        || (is_cluster && alters("MasterUsername"))
}

pub fn update(
    cloud: &mut Cloud,
    old: &Resource,
    read: &Json,
    desired: &Json,
    new: &mut Resource,
) -> Result<(), HandlerError> {
    if needs_replacing(read, desired, new.type_name == CLUSTER) {
        return Err(HandlerError::new("NotUpdatable", "Resource is immutable"));
    }
    check_password(new)?;
    if old.model[MANAGED] == true && new.model[MANAGED] != true && desired.get(PASSWORD).is_none() {
        return Err(HandlerError::invalid(
            "MasterUserPassword must be given when ManageMasterUserPassword is turned off.",
        ));
    }
    manage_password(cloud, new, managed_secret(cloud, old))?;
    apply_engine_defaults(new);

    for name in DEFERRABLE {
        if let Some(value) = new.model.get(name).filter(|value| **value != old.model[name]) {
            new.service_data[name] = value.clone();
            match old.model.get(name) {
                Some(value) => new.model[name] = value.clone(),
                None => drop(model::remove(&mut new.model, &Path::of([name]))),
            }
        }
    }
    // An immediate update also applies whatever was waiting.
    if desired["ApplyImmediately"] != false {
        apply_deferred(new);
    }
    Ok(())
}

fn apply_deferred(database: &mut Resource) {
    for (name, value) in fields(&database.service_data.take()) {
        database.model[name] = value.clone();
    }
}

pub fn run_maintenance(cloud: &mut Cloud) {
    for mut instance in cloud.resources(INSTANCE, "").collect::<Vec<_>>() {
        apply_deferred(&mut instance);
        cloud.save(&instance);
    }
}

pub fn delete(cloud: &mut Cloud, database: &Resource) -> Result<(), HandlerError> {
    if database.model["DeletionProtection"] == true {
        let (code, kind) =
            if database.type_name == CLUSTER { ("NotUpdatable", "Cluster") } else { ("InvalidRequest", "DB Instance") };
        let message = format!("Cannot delete protected {kind}, please disable deletion protection and try again.");
        return Err(HandlerError::new(code, message));
    }
    if !is_member(database) && !database.has(REPLICA_SOURCE) {
        let snapshot = Snapshot {
            r#type: database.type_name.clone(),
            source: database.identifier.clone(),
            identifier: format!("snapshot-{}-{}", database.identifier, random_hex(12)),
            engine: database.text("Engine").to_owned(),
        };
        cloud.store.put(&SNAPSHOTS, &[&snapshot.identifier], &snapshot);
    }
    if let Some(secret) = managed_secret(cloud, database) {
        cloud.discard(&secret);
    }
    proxy::forget_target(cloud, database);
    Ok(())
}

/// An entry of DescribeDBInstances or DescribeDBClusters.
pub fn summary(database: &Resource) -> Json {
    let shared = ["DBInstanceIdentifier", "DBInstanceArn", "DBClusterIdentifier", "DBClusterArn", "Engine"];
    let mut summary = model::pick(&database.model, &[&shared[..], &DEFERRABLE, &["MasterUsername"]].concat());
    summary[if database.type_name == CLUSTER { "Status" } else { "DBInstanceStatus" }] = json!("available");
    summary["PendingModifiedValues"] = json!({});
    for (name, value) in fields(&database.service_data) {
        let native = if name == "EnableIAMDatabaseAuthentication" { "IAMDatabaseAuthenticationEnabled" } else { name };
        summary["PendingModifiedValues"][native] = value.clone();
    }
    summary
}
