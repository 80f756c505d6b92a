//! The schemas of the types that Cloud Control lacks and cloudrec serves itself.

use crate::value::Json;

/// Each is a registry schema, written as YAML. Its handlers list the permissions that cloudrec's own calls need.
const SCHEMAS: &[(&str, &str)] = &[
    ("AWS::AppSync::GraphQLSchema", include_str!("own/graphql_schema.yaml")),
    ("AWS::EC2::NetworkAclEntry", include_str!("own/network_acl_entry.yaml")),
    ("AWS::IAM::AccessKey", include_str!("own/access_key.yaml")),
    ("AWS::IAM::Policy", include_str!("own/iam_policy.yaml")),
    ("AWS::IAM::UserToGroupAddition", include_str!("own/user_to_group_addition.yaml")),
    ("AWS::Route53::RecordSetGroup", include_str!("own/record_set_group.yaml")),
    ("AWS::SNS::TopicPolicy", include_str!("own/topic_policy.yaml")),
    ("AWS::SQS::QueuePolicy", include_str!("own/queue_policy.yaml")),
];

pub fn type_names() -> impl Iterator<Item = &'static str> {
    SCHEMAS.iter().map(|(name, _)| *name)
}

/// The schema as JSON.
pub fn text(type_name: &str) -> Option<String> {
    let (_, yaml) = SCHEMAS.iter().find(|(name, _)| *name == type_name)?;
    let mut schema: Json = serde_yaml::from_str(yaml).ok()?;
    schema["typeName"] = type_name.into();
    Some(schema.to_string())
}
