//! The names of Google's types and resources.

pub const JOB: &str = "GCP::Run::Job";
pub const SERVICE: &str = "GCP::Run::Service";

/// The last segment of a full resource name.
pub fn short_name(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}
