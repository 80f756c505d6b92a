# The actions that `iam-policy` can grant on a resource's own name. access.rs gives the form of each entry.
#
# An action is listed only if the handlers use it on the resource itself. Those that they may use on another, such as
# iam:PassRole, stay on `*`. So do reads of configuration, since `discover` makes them of resources that no spec names.

- because: The ARN formats of AWS's Service Authorization Reference, as cfn-lint keeps it in Policies.json.
  types:
    AWS::CloudWatch::Alarm:
      name: AlarmName
      service: cloudwatch
      arns: ["*:*:alarm:NAME"]
      actions: DeleteAlarms TagResource UntagResource
    AWS::DynamoDB::Table:
      name: TableName
      service: dynamodb
      arns: ["*:*:table/NAME", "*:*:table/NAME/*"]
      actions: AssociateTableReplica BatchWriteItem CreateTable CreateTableReplica DeleteItem DeleteResourcePolicy
        DeleteTable DisableKinesisStreamingDestination EnableKinesisStreamingDestination GetItem ImportTable PutItem
        PutResourcePolicy Query Scan TagResource UntagResource UpdateContinuousBackups UpdateContributorInsights
        UpdateItem UpdateKinesisStreamingDestination UpdateTable UpdateTimeToLive
    AWS::ECR::Repository:
      name: RepositoryName
      service: ecr
      arns: ["*:*:repository/NAME"]
      actions: CreateRepository DeleteLifecyclePolicy DeleteRepository DeleteRepositoryPolicy
        PutImageScanningConfiguration PutImageTagMutability PutLifecyclePolicy SetRepositoryPolicy TagResource
        UntagResource
    AWS::ECS::Cluster:
      name: ClusterName
      service: ecs
      arns: ["*:*:cluster/NAME"]
      actions: DeleteCluster PutClusterCapacityProviders UpdateCluster UpdateClusterSettings
    AWS::EKS::Cluster:
      name: Name
      service: eks
      arns: ["*:*:cluster/NAME"]
      actions: DeleteCluster UpdateClusterConfig UpdateClusterVersion
    AWS::Events::Rule:
      name: Name
      service: events
      arns: ["*:*:rule/NAME", "*:*:rule/*/NAME"]
      actions: DeleteRule PutRule PutTargets RemoveTargets TagResource UntagResource
    AWS::Kinesis::Stream:
      name: Name
      service: kinesis
      arns: ["*:*:stream/NAME"]
      actions: AddTagsToStream CreateStream DecreaseStreamRetentionPeriod DeleteStream IncreaseStreamRetentionPeriod
        RemoveTagsFromStream TagResource UntagResource UpdateMaxRecordSize UpdateStreamWarmThroughput
    AWS::Lambda::Function:
      name: FunctionName
      service: lambda
      arns: &function ["*:*:function:NAME", "*:*:function:NAME:*"]
      actions: CreateFunction DeleteFunction DeleteFunctionCodeSigningConfig DeleteFunctionConcurrency PublishVersion
        PutFunctionConcurrency PutFunctionRecursionConfig PutFunctionScalingConfig PutRuntimeManagementConfig
        TagResource UntagResource UpdateFunctionCode UpdateFunctionConfiguration
    AWS::Lambda::Permission:
      {name: FunctionName, service: lambda, arns: *function, actions: AddPermission RemovePermission}
    AWS::Logs::LogGroup:
      name: LogGroupName
      service: logs
      arns: ["*:*:log-group:NAME", "*:*:log-group:NAME:*"]
      actions: AssociateKmsKey CreateLogGroup DeleteDataProtectionPolicy DeleteLogGroup DeleteRetentionPolicy
        DisassociateKmsKey PutBearerTokenAuthentication PutDataProtectionPolicy PutLogGroupDeletionProtection
        PutRetentionPolicy TagResource UntagResource
    AWS::Pipes::Pipe:
      name: Name
      service: pipes
      arns: ["*:*:pipe/NAME"]
      actions: CreatePipe DeletePipe TagResource UntagResource UpdatePipe
    AWS::S3::Bucket:
      name: BucketName
      service: s3
      arns: &bucket ["::NAME", "::NAME/*"]
      actions: CreateBucket CreateBucketMetadataTableConfiguration DeleteBucket DeleteBucketAnalyticsConfiguration
        DeleteBucketCors DeleteBucketEncryption DeleteBucketLifecycle DeleteBucketMetadataTableConfiguration
        DeleteBucketMetricsConfiguration DeleteBucketReplication DeleteBucketWebsite DeleteObject
        PutAccelerateConfiguration PutAnalyticsConfiguration PutBucketAbac PutBucketAcl PutBucketCORS
        PutBucketDefaultStorageClass PutBucketLogging PutBucketNotification PutBucketObjectLockConfiguration
        PutBucketOwnershipControls PutBucketPublicAccessBlock PutBucketReplication PutBucketTagging
        PutBucketVersioning PutBucketWebsite PutEncryptionConfiguration PutIntelligentTieringConfiguration
        PutInventoryConfiguration PutLifecycleConfiguration PutMetricsConfiguration PutObjectLockConfiguration
        PutReplicationConfiguration TagResource UntagResource UpdateBucketMetadataAnnotationTableConfiguration
        UpdateBucketMetadataInventoryTableConfiguration UpdateBucketMetadataJournalTableConfiguration
    AWS::S3::BucketPolicy: {name: Bucket, service: s3, arns: *bucket, actions: DeleteBucketPolicy PutBucketPolicy}
    AWS::SecretsManager::Secret:
      name: Name
      service: secretsmanager
      arns: ["*:*:secret:NAME", "*:*:secret:NAME-??????"]
      actions: CreateSecret DeleteSecret RemoveRegionsFromReplication ReplicateSecretToRegions TagResource
        UntagResource UpdateSecret
    AWS::SNS::Topic:
      name: TopicName
      service: sns
      arns: ["*:*:NAME"]
      actions: CreateTopic DeleteTopic PutDataProtectionPolicy SetTopicAttributes Subscribe TagResource UntagResource
    AWS::SQS::Queue:
      name: QueueName
      service: sqs
      arns: ["*:*:NAME"]
      actions: CreateQueue DeleteQueue SetQueueAttributes TagQueue UntagQueue
    AWS::SSM::Parameter:
      name: Name
      service: ssm
      arns: ["*:*:parameter/NAME"]
      actions: AddTagsToResource DeleteParameter PutParameter RemoveTagsFromResource
    AWS::StepFunctions::StateMachine:
      name: StateMachineName
      service: states
      arns: ["*:*:stateMachine:NAME"]
      actions: CreateStateMachine DeleteStateMachine TagResource UntagResource UpdateStateMachine

- because: The same reference. An IAM ARN has the resource's path before its name.
  types:
    AWS::IAM::Group:
      name: GroupName
      service: iam
      arns: [":*:group/NAME", ":*:group/*/NAME"]
      actions: AttachGroupPolicy CreateGroup DeleteGroup DeleteGroupPolicy DetachGroupPolicy PutGroupPolicy UpdateGroup
    AWS::IAM::InstanceProfile:
      name: InstanceProfileName
      service: iam
      arns: [":*:instance-profile/NAME", ":*:instance-profile/*/NAME"]
      actions: AddRoleToInstanceProfile CreateInstanceProfile DeleteInstanceProfile RemoveRoleFromInstanceProfile
    AWS::IAM::ManagedPolicy:
      name: ManagedPolicyName
      service: iam
      arns: [":*:policy/NAME", ":*:policy/*/NAME"]
      actions: CreatePolicy CreatePolicyVersion DeletePolicy DeletePolicyVersion
    AWS::IAM::Role:
      name: RoleName
      service: iam
      arns: &role [":*:role/NAME", ":*:role/*/NAME"]
      actions: AttachRolePolicy CreateRole DeleteRole DeleteRolePermissionsBoundary DeleteRolePolicy DetachRolePolicy
        PutRolePermissionsBoundary PutRolePolicy TagRole UntagRole UpdateAssumeRolePolicy UpdateRole
        UpdateRoleDescription
    AWS::IAM::RolePolicy: {name: RoleName, service: iam, arns: *role, actions: DeleteRolePolicy PutRolePolicy}
    AWS::IAM::User:
      name: UserName
      service: iam
      arns: [":*:user/NAME", ":*:user/*/NAME"]
      actions: AttachUserPolicy CreateLoginProfile CreateUser DeleteAccessKey DeleteLoginProfile DeleteUser
        DeleteUserPermissionsBoundary DeleteUserPolicy DetachUserPolicy PutUserPermissionsBoundary PutUserPolicy TagUser
        UntagUser UpdateLoginProfile UpdateUser

- because: >-
    The same reference. RDS also authorises a call against the groups and snapshots that it mentions, so those are
    open. Each of these actions needs the database's own ARN besides.
  types:
    AWS::RDS::DBCluster:
      name: DBClusterIdentifier
      service: rds
      lowers: true
      arns: ["*:*:cluster:NAME", "*:*:cluster-pg:*", "*:*:cluster-snapshot:*", "*:*:og:*", "*:*:pg:*", "*:*:subgrp:*"]
      actions: AddRoleToDBCluster DeleteDBCluster DisableHttpEndpoint EnableHttpEndpoint ModifyDBCluster
        RemoveRoleFromDBCluster
    AWS::RDS::DBInstance:
      name: DBInstanceIdentifier
      service: rds
      lowers: true
      arns: ["*:*:db:NAME", "*:*:cluster:*", "*:*:db-capacity-reservation:*", "*:*:og:*", "*:*:pg:*", "*:*:secgrp:*",
        "*:*:snapshot:*", "*:*:subgrp:*"]
      actions: AddRoleToDBInstance DeleteDBInstance ModifyDBInstance PromoteReadReplica RebootDBInstance
        RemoveRoleFromDBInstance
    AWS::RDS::DBSubnetGroup:
      name: DBSubnetGroupName
      service: rds
      lowers: true
      arns: ["*:*:subgrp:NAME"]
      actions: CreateDBSubnetGroup DeleteDBSubnetGroup ModifyDBSubnetGroup
