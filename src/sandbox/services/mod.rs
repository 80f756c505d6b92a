//! The services' native APIs, and the service-specific steps that Cloud Control's handlers call.

pub mod appsync;
pub mod cloudformation;
pub mod cloudtrail;
pub mod custom_resources;
pub mod ec2;
pub mod ecr;
pub mod google;
pub mod iam;
pub mod pipes;
pub mod rds;
pub mod route53;
pub mod s3;
pub mod scheduler;
pub mod secrets;
pub mod ssm;
pub mod stacks;
pub mod sts;
