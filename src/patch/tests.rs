use super::*;
use crate::diff::{self, Setting, Versions};
use crate::path::Patterns;
use crate::schema::bundled;
use crate::value::Secret;

/// The patch from `applied` to `desired`, for a resource whose read gives `live`.
fn patch(kind: &str, applied: &Value, desired: &Value, live: &str) -> Result<Patch, Illegal> {
    let (schema, live) = (bundled(&format!("AWS::{kind}")), Value::yaml(live));
    let setting = Setting {
        schema: &schema,
        ignore: &Patterns::default(),
        ignore_tags: &[],
        contributions: &[],
        driven: &[],
        account: None,
    };
    let comparison = diff::compare(
        setting,
        Versions { desired, applied, assumed: &Value::empty_map(), baseline: Some(&live), live: &live, adopted: false },
    );
    build(&Request {
        schema: &schema,
        published: None,
        desired,
        live: &live,
        comparison: &comparison,
        omit: &Patterns::default(),
    })
}

fn edit(kind: &str, applied: &str, (old, new): (&str, &str), live: &str) -> Result<Patch, Illegal> {
    patch(kind, &Value::yaml(applied), &Value::yaml(&applied.replace(old, new)), live)
}

fn operations(patch: &Patch) -> Vec<String> {
    let document = patch.expose().unwrap();
    document.as_array().unwrap().iter().map(|op| format!("{} {}", op["op"], op["path"]).replace('"', "")).collect()
}

const PIPE: &str = "{RoleArn: r, Source: s, Target: t, Enrichment: one, TargetParameters: {InputTemplate: x},
    SourceParameters: {SelfManagedKafkaParameters: {TopicName: orders, BatchSize: 10}}}";
const PIPE_READ: &str = "{RoleArn: r, Source: s, Target: t, Enrichment: one}";

#[test]
fn a_parent_that_holds_a_create_only_leaf_is_not_sent_again() {
    let patch = edit("Pipes::Pipe", PIPE, ("one", "two"), PIPE_READ).unwrap();
    assert_eq!(operations(&patch), ["replace /Enrichment", "add /TargetParameters"]);
    assert_eq!((patch.native, patch.resent), (None, vec![Path::of(["TargetParameters"])]));
}

#[test]
fn a_change_beside_that_leaf_takes_the_native_call() {
    assert_eq!(edit("Pipes::Pipe", PIPE, ("10", "50"), PIPE_READ).unwrap().native, Some("pipes:UpdatePipe"));
}

#[test]
fn passwords_and_restore_sources_stay_behind_but_apply_immediately_goes() {
    let mut applied = Value::yaml("{DBInstanceClass: small, DBSnapshotIdentifier: nightly, ApplyImmediately: false}");
    applied.set(&Path::of(["MasterUserPassword"]), Value::Secret(Secret::new("long-enough", "env")));
    let desired = applied.overlaid(&Value::yaml("{DBInstanceClass: large}"));
    let patch = patch("RDS::DBInstance", &applied, &desired, "{DBInstanceClass: small}").unwrap();
    assert_eq!(operations(&patch), ["replace /DBInstanceClass", "add /ApplyImmediately"]);
}

#[test]
fn a_required_value_that_can_be_neither_read_nor_sent_leaves_no_patch() {
    let applied = "{Name: n, DomainIdentifier: d, Description: old}";
    let illegal = edit("DataZone::Project", applied, ("old", "new"), "{Name: n, Description: old}").unwrap_err();
    assert_eq!(illegal, Illegal::Unsendable(Path::of(["DomainIdentifier"])));
}

#[test]
fn a_read_that_breaks_its_schema_is_mended_on_the_way() {
    let live = "{QueueName: q, DelaySeconds: 1, VisibilityTimeout: '30', Bogus: true, KmsMasterKeyId: null}";
    let patch = edit("SQS::Queue", "{QueueName: q, DelaySeconds: 1}", ("1", "2"), live).unwrap();
    assert_eq!(
        operations(&patch),
        ["remove /Bogus", "remove /KmsMasterKeyId", "replace /DelaySeconds", "replace /VisibilityTimeout"]
    );
    assert!(patch.dropped.contains(&Path::of(["Bogus"])));
}

#[test]
fn objects_change_narrowly_and_arrays_whole() {
    let applied = "{Role: r, Code: {ZipFile: z}, Environment: {Variables: {A: one}}, Tags: [{Key: k, Value: one}]}";
    let live = "{Role: r, Code: {}, Environment: {Variables: {A: one, B: theirs}}, Tags: [{Key: k, Value: one}]}";
    let patch = edit("Lambda::Function", applied, ("one", "two"), live).unwrap();
    assert_eq!(operations(&patch), ["add /Code/ZipFile", "replace /Environment/Variables/A", "replace /Tags"]);
}

#[test]
fn an_unsendable_value_that_is_one_of_several_alternatives_leaves_no_patch() {
    let live = "{Name: n, InstanceType: t, Description: old}";
    let illegal =
        edit("AppStream::ImageBuilder", &live.replace("{", "{ImageName: i, "), ("old", "new"), live).unwrap_err();
    assert_eq!(illegal, Illegal::Unsendable(Path::of(["ImageName"])));
}
