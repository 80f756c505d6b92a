use aws_sdk_s3::primitives::ByteStream;

use super::*;

async fn client_with_bucket(bench: &Bench) -> aws_sdk_s3::Client {
    let client = aws_sdk_s3::Client::new(&bench.config);
    client.create_bucket().bucket("state").send().await.unwrap();
    client
}

#[tokio::test]
async fn conditions_guard_writes_and_deletes() {
    let bench = Bench::new();
    let s3 = client_with_bucket(&bench).await;
    let put = |text: &'static str| s3.put_object().bucket("state").key("a b/é").body(text.as_bytes().to_vec().into());
    assert_says(put("0").if_match("\"x\"").send().await.map_err(said), "NoSuchKey");
    let first = put("1").if_none_match("*").send().await.unwrap().e_tag.unwrap();
    assert_says(put("2").if_none_match("*").send().await.map_err(said), "PreconditionFailed");
    let second = put("22").if_match(&first).send().await.unwrap().e_tag.unwrap();
    assert_says(put("3").if_match(&first).send().await.map_err(said), "PreconditionFailed");
    let head = s3.head_object().bucket("state").key("a b/é").send().await.unwrap();
    assert_eq!((head.content_length, head.last_modified.is_some()), (Some(2), true));
    assert_says(bench.delete("AWS::S3::Bucket", "state").await, "not empty");
    let delete = s3.delete_object().bucket("state").key("a b/é");
    assert_says(delete.clone().if_match(first).send().await.map_err(said), "PreconditionFailed");
    delete.if_match(second).send().await.unwrap();
    assert_says(s3.get_object().bucket("state").key("a b/é").send().await.map_err(said), "NoSuchKey");
    assert_says(s3.get_object().bucket("other").key("a").send().await.map_err(said), "NoSuchBucket");
}

#[tokio::test]
async fn a_streamed_body_arrives_without_its_chunk_framing() {
    let bench = Bench::new();
    let s3 = client_with_bucket(&bench).await;
    let (file, content) = (tempfile::NamedTempFile::new().unwrap(), "line\r\n".repeat(30_000));
    std::fs::write(&file, &content).unwrap();
    let body = ByteStream::from_path(&file).await.unwrap();
    s3.put_object().bucket("state").key("big").body(body).send().await.unwrap();
    let body = s3.get_object().bucket("state").key("big").send().await.unwrap().body;
    assert!(body.collect().await.unwrap().to_vec() == content.as_bytes());
    let corrupt = s3.put_object().bucket("state").key("big").checksum_crc32("AAAAAQ==");
    assert_says(corrupt.send().await.map_err(said), "BadDigest");
}

#[tokio::test]
async fn a_default_retention_demands_a_checksum_and_checks_it() {
    let bench = Bench::new();
    let lock = json!({"Rule": {"DefaultRetention": {"Days": 1}}});
    let bucket = json!({"BucketName": "state", "ObjectLockConfiguration": lock});
    bench.sandbox.control(json!({"do": "put", "type": "AWS::S3::Bucket", "model": bucket})).unwrap();
    let config = aws_sdk_s3::config::Builder::from(&bench.config);
    let config = config.request_checksum_calculation(aws_sdk_s3::config::RequestChecksumCalculation::WhenRequired);
    let s3 = aws_sdk_s3::Client::from_conf(config.build());
    let put = || s3.put_object().bucket("state").key("empty");
    assert_says(put().send().await.map_err(said), "Object Lock");
    assert_says(put().content_md5("AAAAAAAAAAAAAAAAAAAAAA==").send().await.map_err(said), "BadDigest");
    put().content_md5("1B2M2Y8AsgTpgAmY7PhCfg==").send().await.unwrap();
}

#[tokio::test]
async fn a_listing_pages_and_folds_folders() {
    let bench = Bench::new();
    let s3 = client_with_bucket(&bench).await;
    for key in ["p/a", "p/b/1", "p/b/2", "p/c&d", "q"] {
        s3.put_object().bucket("state").key(key).send().await.unwrap();
    }
    let listing = s3.list_objects_v2().bucket("state").prefix("p/").delimiter("/").max_keys(1);
    let pages = listing.into_paginator().send().try_collect().await.unwrap();
    let keys = pages.iter().flat_map(|page| page.contents()).filter_map(|object| object.key());
    let folders = pages.iter().flat_map(|page| page.common_prefixes()).filter_map(|folder| folder.prefix());
    assert_eq!(keys.chain(folders).collect::<Vec<_>>(), ["p/a", "p/c&d", "p/b/"]);
}
