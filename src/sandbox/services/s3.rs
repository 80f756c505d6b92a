//! S3, path-style: enough for a state store, conditional writes included.

use aws_sdk_s3::primitives::{DateTime, DateTimeFormat};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use md5::{Digest, Md5};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use crate::sandbox::account::attributes;
use crate::sandbox::account::cloud::Cloud;
use crate::sandbox::account::resource::Resource;
use crate::sandbox::account::store::Table;
use crate::sandbox::error::{ApiError, HandlerError};
use crate::sandbox::ids::digest;
use crate::sandbox::model;
use crate::sandbox::wire::{ApiResult, Call, Protocol, Reply, page_token};

pub const BUCKET: &str = "AWS::S3::Bucket";
const CHECKSUM: &str = "x-amz-checksum-crc32";

/// Both tables are keyed by bucket and key. Contents, in Base64, are kept apart so that a listing does not read them.
const OBJECTS: Table<Object> = Table::shared("objects");
const CONTENTS: Table<String> = Table::shared("contents");

#[derive(Serialize, Deserialize)]
struct Object {
    key: String,
    etag: String,
    checksum: String,
    size: usize,
    modified: String,
}

fn bucket_and_key(call: &Call) -> (String, String) {
    let path = call.path();
    let path = path.strip_prefix('/').unwrap_or(&path);
    let (bucket, key) = path.split_once('/').unwrap_or((path, ""));
    (bucket.to_owned(), key.to_owned())
}

pub fn parse_call(call: &mut Call) {
    let (bucket, key) = bucket_and_key(call);
    // Any other parameter or a copy source selects another operation, such as an ACL or a part of an upload.
    // Those of a presigned URL start with `X-Amz-`.
    let is_plain = model::fields(&call.input).all(|(name, _)| name == "x-id" || name.starts_with("X-Amz-"))
        && call.header("x-amz-copy-source").is_none();
    let operation = match (call.head.method.as_str(), key.is_empty()) {
        ("GET", true) if call.text("list-type") == Some("2") => "ListObjectsV2",
        _ if !is_plain || bucket.is_empty() => "",
        ("PUT", true) => "CreateBucket",
        ("HEAD", true) => "HeadBucket",
        ("PUT", false) => "PutObject",
        ("GET", false) => "GetObject",
        ("HEAD", false) => "HeadObject",
        ("DELETE", false) => "DeleteObject",
        _ => "",
    };
    call.operation = if operation.is_empty() { call.request_line() } else { operation.into() };
    call.protocol = Protocol::S3;
    call.identifier = Some(format!("{bucket}/{key}"));
    for header in ["if-match", "if-none-match", "x-amz-server-side-encryption"] {
        if let Some(value) = call.header(header) {
            call.input[header] = json!(value);
        }
    }
}

pub fn serve(cloud: &mut Cloud, call: &Call) -> ApiResult {
    let (bucket, key) = bucket_and_key(call);
    let operation: fn(&mut Cloud, &Call, [&str; 2]) -> ApiResult = match call.operation.as_str() {
        "CreateBucket" => return create_bucket(cloud, &bucket).map(|()| Reply::empty(200)),
        "HeadBucket" => |_, _, _| Ok(Reply::empty(200)),
        "ListObjectsV2" => list,
        "PutObject" => put,
        "GetObject" | "HeadObject" => get,
        "DeleteObject" => delete,
        _ => return Err(call.unknown()),
    };
    if !cloud.process.is_rehearsal && cloud.resource(BUCKET, &bucket).is_none() {
        return Err(ApiError::new(404, "NoSuchBucket", "The specified bucket does not exist"));
    }
    operation(cloud, call, [&bucket, &key])
}

/// As in us-east-1, making a bucket that one already owns succeeds.
pub fn create_bucket(cloud: &mut Cloud, name: &str) -> Result<(), ApiError> {
    let is_allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || ".-".contains(c);
    if !(3..=63).contains(&name.len()) || !name.chars().all(is_allowed) {
        return Err(ApiError::new(400, "InvalidBucketName", "The specified bucket is not valid."));
    }
    if cloud.resource(BUCKET, name).is_none() {
        let bucket = attributes::new_resource(cloud, BUCKET, json!({"BucketName": name}))?;
        cloud.save(&bucket);
    }
    Ok(())
}

pub fn check_empty(cloud: &Cloud, bucket: &str) -> Result<(), HandlerError> {
    match cloud.store.scan(&OBJECTS, &[bucket], "").next() {
        Some(_) => Err(HandlerError::new("GeneralServiceException", "The bucket you tried to delete is not empty")),
        None => Ok(()),
    }
}

fn no_such_key() -> ApiError {
    ApiError::new(404, "NoSuchKey", "The specified key does not exist.")
}

fn precondition_failed() -> ApiError {
    ApiError::new(412, "PreconditionFailed", "At least one of the pre-conditions you specified did not hold")
}

impl Object {
    fn matches(&self, condition: &str) -> bool {
        condition == "*" || condition.trim_matches('"') == self.etag.trim_matches('"')
    }
}

fn check_match(call: &Call, object: Option<&Object>) -> Result<(), ApiError> {
    match call.header("if-match") {
        Some(condition) if !object.ok_or_else(no_such_key)?.matches(condition) => Err(precondition_failed()),
        _ => Ok(()),
    }
}

/// Decodes an `aws-chunked` body into its content and the checksum in its trailers.
fn unchunk(mut rest: &[u8]) -> Option<(Vec<u8>, Option<String>)> {
    let mut content = Vec::new();
    loop {
        let (line, tail) = rest.split_at_checked(rest.windows(2).position(|pair| pair == b"\r\n")? + 2)?;
        let size = usize::from_str_radix(str::from_utf8(line).ok()?.split(';').next()?.trim(), 16).ok()?;
        if size == 0 {
            let mut trailers = str::from_utf8(tail).ok()?.lines().filter_map(|line| line.split_once(':'));
            return Some((content, trailers.find(|(name, _)| *name == CHECKSUM).map(|(_, sum)| sum.trim().to_owned())));
        }
        let (chunk, tail) = tail.split_at_checked(size)?;
        content.extend_from_slice(chunk);
        rest = tail.strip_prefix(b"\r\n")?;
    }
}

/// Checks Content-MD5. A bucket whose Object Lock has a default retention demands that, or another checksum.
fn check_integrity(cloud: &Cloud, call: &Call, bucket: &str, content: &[u8]) -> Result<(), ApiError> {
    if call.header("content-md5").is_some_and(|claimed| claimed != STANDARD.encode(Md5::digest(content))) {
        return Err(ApiError::new(400, "BadDigest", "The Content-MD5 you specified did not match what we received."));
    }
    let names = call.head.headers.keys().map(http::HeaderName::as_str);
    let mut names = names.chain(call.header("x-amz-trailer"));
    let has_checksum = names.any(|name| name == "content-md5" || name.starts_with("x-amz-checksum-"));
    let retains = |bucket: Resource| bucket.model.pointer("/ObjectLockConfiguration/Rule/DefaultRetention").is_some();
    if !has_checksum && cloud.resource(BUCKET, bucket).is_some_and(retains) {
        let message = "Content-MD5 OR x-amz-checksum- HTTP header is required for Put Object requests with \
                       Object Lock parameters";
        return Err(ApiError::new(400, "InvalidRequest", message));
    }
    Ok(())
}

fn put(cloud: &mut Cloud, call: &Call, place: [&str; 2]) -> ApiResult {
    let (content, claimed) = if call.header("x-amz-decoded-content-length").is_some() {
        unchunk(&call.content).ok_or_else(|| ApiError::new(400, "IncompleteBody", "The chunked body is malformed"))?
    } else {
        (call.content.to_vec(), None)
    };
    check_integrity(cloud, call, place[0], &content)?;
    if claimed.as_deref().or(call.header(CHECKSUM)).is_some_and(|claimed| claimed != checksum_of(&content)) {
        return Err(ApiError::new(400, "BadDigest", "The CRC32 you specified did not match the calculated checksum."));
    }
    let old = cloud.store.get(&OBJECTS, &place);
    check_match(call, old.as_ref())?;
    match call.header("if-none-match") {
        Some("*") if old.is_some() => return Err(precondition_failed()),
        Some("*") | None => {}
        Some(_) => return Err(ApiError::new(501, "NotImplemented", "If-None-Match accepts only * on a write")),
    }
    let object = store(cloud, place, &content);
    Ok(Reply::empty(200).with("etag", object.etag).with(CHECKSUM, object.checksum))
}

/// Puts an object there from outside, with its bucket.
pub fn plant(cloud: &mut Cloud, bucket: &str, key: &str, content: &[u8]) -> Result<(), ApiError> {
    create_bucket(cloud, bucket).map(|()| drop(store(cloud, [bucket, key], content)))
}

fn checksum_of(content: &[u8]) -> String {
    STANDARD.encode(crc32fast::hash(content).to_be_bytes())
}

fn store(cloud: &mut Cloud, place: [&str; 2], content: &[u8]) -> Object {
    // As in S3, equal contents have equal ETags, so an unchanged ETag does not prove that nobody wrote.
    let (etag, checksum) = (format!("\"{:.32}\"", digest(content)), checksum_of(content));
    let object = Object { key: place[1].to_owned(), etag, checksum, size: content.len(), modified: cloud.timestamp() };
    cloud.store.put(&OBJECTS, &place, &object);
    cloud.store.put(&CONTENTS, &place, &STANDARD.encode(content));
    object
}

fn get(cloud: &mut Cloud, call: &Call, place: [&str; 2]) -> ApiResult {
    let object = cloud.store.get(&OBJECTS, &place).ok_or_else(no_such_key)?;
    check_match(call, Some(&object))?;
    if call.header("if-none-match").is_some_and(|condition| object.matches(condition)) {
        return Ok(Reply::empty(304).with("etag", object.etag));
    }
    let body = cloud.store.get(&CONTENTS, &place).and_then(|text| STANDARD.decode(text).ok()).unwrap_or_default();
    let modified = DateTime::from_str(&object.modified, DateTimeFormat::DateTime).ok();
    let modified = modified.and_then(|time| DateTime::from_secs(time.secs()).fmt(DateTimeFormat::HttpDate).ok());
    let reply = Reply { body, ..Reply::empty(200) }.with("etag", object.etag).with(CHECKSUM, object.checksum);
    Ok(reply.with("last-modified", modified.unwrap_or_default()))
}

fn delete(cloud: &mut Cloud, call: &Call, place: [&str; 2]) -> ApiResult {
    check_match(call, cloud.store.get(&OBJECTS, &place).as_ref())?;
    cloud.store.remove(&OBJECTS, &place);
    cloud.store.remove(&CONTENTS, &place);
    Ok(Reply::empty(204))
}

fn list(cloud: &mut Cloud, call: &Call, [bucket, _]: [&str; 2]) -> ApiResult {
    let parameter = |name| call.text(name).unwrap_or_default();
    let (prefix, delimiter) = (parameter("prefix"), parameter("delimiter"));
    let folder_of = |object: &Object| {
        if delimiter.is_empty() {
            return None;
        }
        let (name, _) = object.key.strip_prefix(prefix)?.split_once(delimiter)?;
        Some(format!("{prefix}{name}{delimiter}"))
    };
    let from = call.cursor("continuation-token")?.max(prefix.to_owned());
    let mut last_folder = None;
    let entries = (cloud.store.scan(&OBJECTS, &[bucket], &from))
        .take_while(|object| object.key.starts_with(prefix))
        .filter(|object| object.key.as_str() > parameter("start-after"))
        .filter(|object| folder_of(object).is_none_or(|folder| last_folder.replace(folder.clone()) != Some(folder)));
    let (page, next) = cloud.page(entries, call.number("max-keys"));
    let describe = |it: &Object| json!({"Key": it.key, "ETag": it.etag, "Size": it.size, "LastModified": it.modified});
    let listing = json!({
        "Name": bucket,
        "Prefix": prefix,
        "KeyCount": page.len(),
        "IsTruncated": next.is_some(),
        "NextContinuationToken": next.map(|next| page_token(next.key)),
        "Contents": page.iter().filter(|object| folder_of(object).is_none()).map(describe).collect::<Json>(),
        "CommonPrefixes": page.iter().filter_map(folder_of).map(|folder| json!({"Prefix": folder})).collect::<Json>(),
    });
    Ok(Reply::xml("ListBucketResult", &listing))
}
