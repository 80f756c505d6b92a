//! Users install cloudrec from source, so what it depends on decides how long they wait.

use std::fs;

use crate::harness::checkout;

/// A generated client takes from ten seconds to several minutes to build, however few of its calls are used.
/// For a handful of calls to another AWS service, use `Session::send`.
const CLIENTS: [&str; 9] = ["cloudcontrol", "pipes", "rds", "s3", "secretsmanager", "signin", "sso", "ssooidc", "sts"];
/// For all platforms together. Raise it only after measuring the new crates with `cargo build --release --timings`.
const MAX_PACKAGES: usize = 475;

fn read(file: &str) -> String {
    fs::read_to_string(checkout().join(file)).unwrap()
}

fn packages() -> Vec<String> {
    let lock = read("Cargo.lock");
    lock.lines().filter_map(|line| line.strip_prefix("name = ")).map(|name| name.trim_matches('"').into()).collect()
}

#[test]
fn no_client_or_large_tree_of_crates_is_added_unnoticed() {
    let packages = packages();
    assert_eq!(Vec::from_iter(packages.iter().filter_map(|name| name.strip_prefix("aws-sdk-"))), CLIENTS);
    assert!(packages.len() <= MAX_PACKAGES, "Cargo.lock has {} packages", packages.len());
}

#[test]
fn a_release_optimises_no_generated_client_but_cloud_controls() {
    let manifest = read("Cargo.toml");
    let overrides = manifest.split_once("[profile.release.package]").unwrap().1;
    for name in packages().iter().filter(|name| name.starts_with("aws-sdk-") || name.starts_with("google-cloud-")) {
        let line = overrides.lines().find(|line| line.split(['.', ' ']).next() == Some(name));
        let is_unoptimised = line.is_some_and(|line| line.contains("opt-level = 0"));
        assert_eq!(is_unoptimised, name != "aws-sdk-cloudcontrol", "see {name} under [profile.release.package]");
    }
}

#[test]
fn tests_reuse_the_dependencies_that_a_build_made() {
    let manifest = read("Cargo.toml");
    let lines = manifest.lines().skip_while(|line| *line != "[dev-dependencies]").skip(1);
    for line in lines.take_while(|line| !line.starts_with('[')) {
        assert!(!line.contains(" features"), "a feature for tests alone rebuilds each crate that uses it: {line}");
    }
}
