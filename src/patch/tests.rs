use super::*;
use crate::diff::{self, Setting, Versions};
use crate::path::Patterns;
use crate::schema::bundled;
use crate::value::Secret;

/// The patch from `applied` to `desired`, for a resource whose read gives `live`.
fn patch(kind: &str, applied: &Value, desired: &Value, live: &str) -> Result<Patch, PatchError> {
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

fn edit(kind: &str, applied: &str, (old, new): (&str, &str), live: &str) -> Result<Patch, PatchError> {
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
    assert_eq!(illegal, PatchError::Unsendable(Path::of(["DomainIdentifier"])));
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
    assert_eq!(operations(&patch), ["replace /Environment/Variables/A", "replace /Tags"]);
}

#[test]
fn an_unsendable_value_that_is_one_of_several_alternatives_leaves_no_patch() {
    let live = "{Name: n, InstanceType: t, Description: old}";
    let illegal =
        edit("AppStream::ImageBuilder", &live.replace("{", "{ImageName: i, "), ("old", "new"), live).unwrap_err();
    assert_eq!(illegal, PatchError::Unsendable(Path::of(["ImageName"])));
}

#[test]
fn code_goes_whole_when_a_part_of_it_changes_or_the_architecture_does() {
    let applied = "{Role: r, Code: {S3Bucket: b, S3Key: one}, Architectures: [x86_64]}";
    let sent = |change| {
        let live = "{Role: r, Code: {}, Architectures: [x86_64]}";
        operations(&edit("Lambda::Function", applied, change, live).unwrap())
    };
    assert_eq!(sent(("one", "two")), ["add /Code/S3Bucket", "add /Code/S3Key"]);
    assert_eq!(sent(("x86_64", "arm64")), ["add /Code/S3Bucket", "add /Code/S3Key", "replace /Architectures"]);
}

fn omitted(kind: &str, desired: &str, model: &str) -> Vec<String> {
    let (schema, [desired, model]) = (bundled(&format!("AWS::{kind}")), [desired, model].map(Value::yaml));
    omissions(&schema, &desired, &model, &Patterns::default()).iter().map(Path::to_string).collect()
}

#[test]
fn iops_are_left_out_only_where_the_storage_is_too_small_to_take_them() {
    let of = |engine: &str, size: u32, iops: u32| {
        let read = format!("{{Engine: {engine}, StorageType: gp3, AllocatedStorage: '{size}', Iops: {iops}}}");
        omitted("RDS::DBInstance", "{}", &read)
    };
    assert_eq!([of("postgres", 399, 3000), of("oracle-ee", 199, 3000)], [["/Iops"], ["/Iops"]]);
    assert!(
        [of("postgres", 400, 12000), of("oracle-ee", 200, 12000), of("sqlserver-se", 20, 3000)].concat().is_empty()
    );
}

#[test]
fn a_declared_value_is_never_left_out() {
    let read = "{Engine: mysql, StorageType: gp3, AllocatedStorage: '20', Iops: 3000}";
    assert_eq!(omitted("RDS::DBInstance", "{Iops: 3000}", read), [""; 0]);
}

#[test]
fn of_an_exclusive_pair_the_declared_half_stays() {
    let read = "{LaunchTemplate: {LaunchTemplateId: lt-1, LaunchTemplateName: web, Version: '1'}}";
    let of = |desired| omitted("AutoScaling::AutoScalingGroup", desired, read);
    assert_eq!(of("{LaunchTemplate: {LaunchTemplateName: web}}"), ["/LaunchTemplate/LaunchTemplateId"]);
    assert_eq!(of("{LaunchTemplate: {LaunchTemplateId: lt-1}}"), ["/LaunchTemplate/LaunchTemplateName"]);
    assert_eq!(of("{}"), ["/LaunchTemplate/LaunchTemplateName"]);
}

#[test]
fn an_undeclared_element_is_told_from_the_declared_ones_by_its_key() {
    let read =
        "{Features: [{Name: EKS_RUNTIME_MONITORING, Status: DISABLED}, {Name: RUNTIME_MONITORING, Status: ENABLED}]}";
    let desired = "{Features: [{Name: RUNTIME_MONITORING, Status: ENABLED}]}";
    assert_eq!(omitted("GuardDuty::Detector", desired, read), ["/Features/0"]);
}

#[test]
fn a_refusal_names_a_property_however_it_spells_it() {
    let (desired, model) =
        ("{AllocatedStorage: '20'}", "{AllocatedStorage: '20', Iops: 1, StorageThroughput: 1, Port: '1'}");
    let named = |message| {
        let found = named_in(message, &bundled("AWS::RDS::DBInstance"), &Value::yaml(desired), &Value::yaml(model));
        found.iter().map(Path::to_string).collect::<Vec<_>>()
    };
    assert_eq!(named("You can't specify IOPS or storage-throughput."), ["/Iops", "/StorageThroughput"]);
    assert_eq!(named("Allocated storage is not supported in this report"), [""; 0]);
    assert_eq!(named("No. (Service: Port, Status Code: 400)"), [""; 0]);
}

#[test]
fn an_object_that_holds_a_safeguard_is_one() {
    let model = Value::yaml("{Logging: {Level: a}, Storage: {KmsKeyId: k}, BackupPlan: {Hour: 1}}");
    let is = |path: &str| is_safeguard(&model, &path.parse().unwrap());
    assert_eq!([is("/Logging"), is("/Storage"), is("/BackupPlan/Hour")], [false, true, true]);
}
