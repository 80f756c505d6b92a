# What the sandbox knows of particular types; facts.rs describes the keys.
#
# In a template, {Name} is a property, {A|B} the first of them that is set, {hex17} that many random digits, {word} six
# random letters, {serial} a random number, and {uuid}, {account} and {region} what they say.
# {arn} is arn:aws:SERVICE:REGION:ACCOUNT.
# A template that names an absent property fills nothing.

# EC2 refuses to delete what is still in use (DependencyViolation), which is what tests the order of deletes.
AWS::EC2::VPC:
  fills:
    /VpcId: vpc-0{hex16}
    /DefaultNetworkAcl: acl-0{hex16}
    /DefaultSecurityGroup: sg-0{hex16}
    /CidrBlockAssociations: ["vpc-cidr-assoc-0{hex16}"]
    /Ipv6CidrBlocks: []
    /EnableDnsSupport: true
    /EnableDnsHostnames: false
    /InstanceTenancy: default
AWS::EC2::Subnet:
  fills:
    /SubnetId: subnet-0{hex16}
    /NetworkAclAssociationId: aclassoc-0{hex16}
    /AvailabilityZone: "{region}a"
    /MapPublicIpOnLaunch: false
    /Ipv6CidrBlocks: []
  holds: {/VpcId: AWS::EC2::VPC}
AWS::EC2::SecurityGroup:
  fills: {/Id: "sg-0{hex16}", /GroupId: "{Id}", /GroupName: "group-{hex12}", /VpcId: vpc-00000000000000001}
  unique: [/VpcId, /GroupName]
  holds:
    /VpcId: AWS::EC2::VPC
    /SecurityGroupIngress/*/SourceSecurityGroupId: AWS::EC2::SecurityGroup
    /SecurityGroupEgress/*/DestinationSecurityGroupId: AWS::EC2::SecurityGroup
# A group's read returns all of its rules, whoever made them.
AWS::EC2::SecurityGroupIngress:
  fills: {/Id: "sgr-0{hex16}"}
  shows_in: {type: AWS::EC2::SecurityGroup, by: GroupId, list: SecurityGroupIngress}
AWS::EC2::SecurityGroupEgress:
  fills: {/Id: "sgr-0{hex16}"}
  shows_in: {type: AWS::EC2::SecurityGroup, by: GroupId, list: SecurityGroupEgress}
AWS::EC2::InternetGateway:
  fills: {/InternetGatewayId: "igw-0{hex16}"}
AWS::EC2::VPCGatewayAttachment:
  fills: {/AttachmentType: IGW}
  holds: {/VpcId: AWS::EC2::VPC, /InternetGatewayId: AWS::EC2::InternetGateway}
AWS::EC2::RouteTable:
  fills: {/RouteTableId: "rtb-0{hex16}"}
  holds: {/VpcId: AWS::EC2::VPC}
# A table has one route for a destination, so the destination is its identity.
AWS::EC2::Route:
  fills: {/CidrBlock: "{DestinationCidrBlock|DestinationIpv6CidrBlock|DestinationPrefixListId}"}
AWS::EC2::SubnetRouteTableAssociation:
  fills: {/Id: "rtbassoc-0{hex16}"}
  holds: {/RouteTableId: AWS::EC2::RouteTable}
AWS::EC2::EIP:
  fills: {/AllocationId: "eipalloc-0{hex16}", /PublicIp: 203.0.113.10}
AWS::EC2::NatGateway:
  fills: {/NatGatewayId: "nat-0{hex16}"}
  holds: {/SubnetId: AWS::EC2::Subnet}
AWS::EC2::Instance:
  fills: {/InstanceId: "i-0{hex16}", /PrivateIp: 10.0.0.10, /PublicIp: 203.0.113.20}
  holds: {/SubnetId: AWS::EC2::Subnet, /SecurityGroupIds/*: AWS::EC2::SecurityGroup}
# An update adds a version.
AWS::EC2::LaunchTemplate:
  fills:
    /LaunchTemplateId: lt-0{hex16}
    /LaunchTemplateName: template-{hex12}
    /LatestVersionNumber: "1"
    /DefaultVersionNumber: "1"
  unique: [/LaunchTemplateName]
  grows: [/LatestVersionNumber]

# IAM is global, so its ARNs have no region.
AWS::IAM::Role:
  fills:
    /RoleName: role-{hex12}
    /Path: /
    /Arn: arn:aws:iam::{account}:role{Path}{RoleName}
    /RoleId: AROA{hex17}
    /MaxSessionDuration: 3600
# A role's read returns all of its inline policies.
AWS::IAM::RolePolicy:
  shows_in: {type: AWS::IAM::Role, by: RoleName, list: Policies}
AWS::IAM::ManagedPolicy:
  fills:
    /ManagedPolicyName: policy-{hex12}
    /Path: /
    /PolicyArn: arn:aws:iam::{account}:policy{Path}{ManagedPolicyName}
AWS::IAM::User:
  fills: {/UserName: "user-{hex12}", /Path: /, /Arn: "arn:aws:iam::{account}:user{Path}{UserName}"}
AWS::IAM::InstanceProfile:
  fills:
    /InstanceProfileName: profile-{hex12}
    /Path: /
    /Arn: arn:aws:iam::{account}:instance-profile{Path}{InstanceProfileName}

# These identifiers follow from a name, so a second resource of that name already exists.
AWS::SQS::Queue:
  fills:
    /QueueName: queue-{hex12}
    /QueueUrl: https://sqs.{region}.amazonaws.com/{account}/{QueueName}
    /Arn: "{arn}:{QueueName}"
    /DelaySeconds: 0
    /MessageRetentionPeriod: 345600
    /ReceiveMessageWaitTimeSeconds: 0
    /VisibilityTimeout: 30
AWS::SNS::Topic:
  fills: {/TopicName: "topic-{hex12}", /TopicArn: "{arn}:{TopicName}"}
AWS::Events::Rule:
  fills: {/Name: "rule-{hex12}", /RuleName: "{Name}", /Arn: "{arn}:rule/{Name}"}
AWS::Scheduler::Schedule:
  fills:
    /Name: schedule-{hex12}
    /GroupName: default
    /State: ENABLED
    /ScheduleExpressionTimezone: UTC
    /Arn: "{arn}:schedule/{GroupName}/{Name}"
AWS::StepFunctions::StateMachine:
  fills:
    /StateMachineName: machine-{hex12}
    /Name: "{StateMachineName}"
    /Arn: arn:aws:states:{region}:{account}:stateMachine:{StateMachineName}
# The suffix is random, but the name is still taken. An update without a value leaves the value alone.
AWS::SecretsManager::Secret:
  fills: {/Name: "secret-{hex12}", /Id: "{arn}:secret:{Name}-{word}"}
  unique: [/Name]

# Attributes that specs commonly pass on, in the form that their consumers check.
AWS::S3::Bucket:
  fills:
    /BucketName: bucket-{hex12}
    /Arn: arn:aws:s3:::{BucketName}
    /DomainName: "{BucketName}.s3.amazonaws.com"
    /DualStackDomainName: "{BucketName}.s3.dualstack.{region}.amazonaws.com"
    /RegionalDomainName: "{BucketName}.s3.{region}.amazonaws.com"
    /WebsiteURL: http://{BucketName}.s3-website-{region}.amazonaws.com
AWS::Logs::LogGroup:
  fills:
    /LogGroupName: log-group-{hex12}
    /LogGroupArn: "{arn}:log-group:{LogGroupName}"
    /Arn: "{LogGroupArn}:*"
AWS::Lambda::Function:
  fills:
    /FunctionName: function-{hex12}
    /Arn: "{arn}:function:{FunctionName}"
    /MemorySize: 128
    /Timeout: 3
AWS::DynamoDB::Table:
  fills:
    /TableName: table-{hex12}
    /Arn: "{arn}:table/{TableName}"
    /StreamArn: "{Arn}/stream/2026-01-01T00:00:00.000"
AWS::KMS::Key:
  fills: {/KeyId: "{uuid}", /Arn: "{arn}:key/{KeyId}"}
AWS::SNS::Subscription:
  fills: {/Arn: "{TopicArn}:{uuid}"}
AWS::ECS::TaskDefinition:
  fills: {/Family: "family-{hex12}", /TaskDefinitionArn: "{arn}:task-definition/{Family}:{serial}"}
AWS::ECS::Service:
  fills:
    /Cluster: default
    /ServiceName: service-{hex12}
    /Name: "{ServiceName}"
    /ServiceArn: "{arn}:service/{ServiceName}"
AWS::ElasticLoadBalancingV2::LoadBalancer:
  fills:
    /Name: balancer-{hex12}
    /LoadBalancerArn: arn:aws:elasticloadbalancing:{region}:{account}:loadbalancer/app/{Name}/{hex16}
    /DNSName: "{Name}-{hex8}.{region}.elb.amazonaws.com"
  unique: [/Name]
  holds: {/Subnets/*: AWS::EC2::Subnet, /SecurityGroups/*: AWS::EC2::SecurityGroup}
AWS::ElasticLoadBalancingV2::TargetGroup:
  fills:
    /Name: targets-{hex12}
    /TargetGroupArn: arn:aws:elasticloadbalancing:{region}:{account}:targetgroup/{Name}/{hex16}
  unique: [/Name]

# UpdatePipe leaves alone what it is not given.
AWS::Pipes::Pipe:
  fills:
    /Name: pipe-{hex12}
    /Arn: "{arn}:pipe/{Name}"
    /DesiredState: RUNNING
    /CurrentState: RUNNING
    /StateReason: USER_INITIATED
  keeps: [/SourceParameters]

# RDS stores names in lower case, returns many settings that nobody gave, and changes a password only when given one.
AWS::RDS::DBInstance:
  lower_case: [/DBInstanceIdentifier, /DBClusterIdentifier, /DBSubnetGroupName, /DBParameterGroupName,
    /OptionGroupName, /Engine, /PreferredMaintenanceWindow]
  fills:
    /DBInstanceIdentifier: database-{hex12}
    /DBInstanceArn: "{arn}:db:{DBInstanceIdentifier}"
    /DbiResourceId: db-{hex26}
    /DBInstanceStatus: available
    /Endpoint/Address: "{DBInstanceIdentifier}.{hex12}.{region}.rds.amazonaws.com"
    /Endpoint/HostedZoneId: Z2R2ITUGPM61AM
    /ReadReplicaDBClusterIdentifiers: []
    /ReadReplicaDBInstanceIdentifiers: []
    /StatusInfos: []
    /AutoMinorVersionUpgrade: true
    /BackupRetentionPeriod: 1
    /CACertificateIdentifier: rds-ca-rsa2048-g1
    /CopyTagsToSnapshot: false
    /DeletionProtection: false
    /EnableIAMDatabaseAuthentication: false
    /MonitoringInterval: 0
    /MultiAZ: false
    /NetworkType: IPV4
    /PreferredBackupWindow: 07:10-07:40
    /PreferredMaintenanceWindow: sun:05:00-sun:05:30
    /PubliclyAccessible: false
    /StorageEncrypted: false
    /StorageType: gp2
  keeps: [/MasterUserPassword, /SourceDBInstanceIdentifier]
  hashed: [/MasterUserPassword, /TdeCredentialPassword]
  holds:
    /DBSubnetGroupName: AWS::RDS::DBSubnetGroup
    /DBParameterGroupName: AWS::RDS::DBParameterGroup
    /DBClusterIdentifier: AWS::RDS::DBCluster
    /VPCSecurityGroups/*: AWS::EC2::SecurityGroup
AWS::RDS::DBCluster:
  lower_case: [/DBClusterIdentifier, /DBSubnetGroupName, /DBClusterParameterGroupName, /Engine,
    /PreferredMaintenanceWindow]
  fills:
    /DBClusterIdentifier: cluster-{hex12}
    /DBClusterArn: "{arn}:cluster:{DBClusterIdentifier}"
    /DBClusterResourceId: cluster-{hex26}
    /Endpoint/Address: "{DBClusterIdentifier}.cluster-{hex12}.{region}.rds.amazonaws.com"
    /ReadEndpoint/Address: "{DBClusterIdentifier}.cluster-ro-{hex12}.{region}.rds.amazonaws.com"
    /CopyTagsToSnapshot: false
    /DeletionProtection: false
    /PreferredBackupWindow: 07:10-07:40
    /PreferredMaintenanceWindow: sun:05:00-sun:05:30
    /StorageEncrypted: false
  keeps: [/MasterUserPassword]
  hashed: [/MasterUserPassword]
  holds:
    /DBSubnetGroupName: AWS::RDS::DBSubnetGroup
    /DBClusterParameterGroupName: AWS::RDS::DBClusterParameterGroup
    /VpcSecurityGroupIds/*: AWS::EC2::SecurityGroup
AWS::RDS::DBSubnetGroup:
  lower_case: [/DBSubnetGroupName]
  fills: {/DBSubnetGroupName: "subnets-{hex12}", /DBSubnetGroupArn: "{arn}:subgrp:{DBSubnetGroupName}"}
AWS::RDS::DBParameterGroup:
  lower_case: [/DBParameterGroupName]
AWS::RDS::DBClusterParameterGroup:
  lower_case: [/DBClusterParameterGroupName]
AWS::RDS::DBProxy:
  lower_case: [/DBProxyName]
  fills:
    /DBProxyArn: "{arn}:db-proxy:prx-0{hex16}"
    /Endpoint: "{DBProxyName}.proxy-{hex12}.{region}.rds.amazonaws.com"
    /VpcId: vpc-0{hex16}
    /DebugLogging: false
    /IdleClientTimeout: 1800
    /RequireTLS: false
  holds: {/VpcSubnetIds/*: AWS::EC2::Subnet, /VpcSecurityGroupIds/*: AWS::EC2::SecurityGroup}
# A proxy has exactly one group, and the list handler cannot work without the proxy's name.
AWS::RDS::DBProxyTargetGroup:
  lower_case: [/DBProxyName]
  fills: {/TargetGroupArn: "{arn}:target-group:prx-tg-0{hex16}"}
  unique: [/DBProxyName]
  list_needs: [DBProxyName]
