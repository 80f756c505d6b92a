//! The services' native APIs, and the service-specific steps that Cloud Control's handlers call.

pub mod cloudformation;
pub mod custom_resources;
pub mod ec2;
pub mod ecr;
pub mod google;
pub mod pipes;
pub mod rds;
pub mod s3;
pub mod scheduler;
pub mod secrets;
pub mod ssm;
pub mod sts;
