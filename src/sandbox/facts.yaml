# What the sandbox knows of particular types; facts.rs describes the keys.
#
# In a template, {Name} is a property, {A.B} one inside another, {A|B} the first of them that is set, and {tail:A} the
# name at the end of what may be an ARN. {hex17} is that many random digits, {word} six random letters, {serial} a random
# number, {octet} one for an IP address, and {uuid}, {account} and {region} what they say.
# {arn} is arn:aws:SERVICE:REGION:ACCOUNT.
# A template that names an absent property fills nothing. condition.rs describes the tests under `when` and `was`.
#
# Refusals and lags follow public bug reports, unless a comment says "from memory". The reports seldom give an error
# code, so most codes are guesses, as are the words around a message's key phrase.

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
    /AvailabilityZoneId: use1-az1
    /MapPublicIpOnLaunch: false
    /Ipv6CidrBlocks: []
  holds: {/VpcId: AWS::EC2::VPC}
  listed_in: [{type: AWS::EC2::Subnet, by: SubnetId, list: Ipv6CidrBlocks, value: Ipv6CidrBlock}]
  # No address is in two subnets of a VPC.
  exclusive:
    - same: [/VpcId]
      range: /CidrBlock
      error: {code: AlreadyExists, message: "The CIDR '{CidrBlock}' conflicts with another subnet"}
    - same: [/VpcId]
      range: /Ipv6CidrBlock
      error: {code: AlreadyExists, message: "The IPv6 CIDR '{Ipv6CidrBlock}' conflicts with another subnet"}
# A block shows in its parent's attributes only once it exists. CidrBlockAssociations has the IPv4 ones.
AWS::EC2::VPCCidrBlock:
  fills: {/Id: "vpc-cidr-assoc-0{hex16}"}
  computes:
    - when: {/AmazonProvidedIpv6CidrBlock: {matches: "true"}}
      fills: {/Ipv6CidrBlock: "2600:1f1{hex1}:1{hex3}:1{hex1}00::/56"}
  listed_in:
    - {type: AWS::EC2::VPC, by: VpcId, list: Ipv6CidrBlocks, value: Ipv6CidrBlock}
    - {when: {/Ipv6CidrBlock: absent}, type: AWS::EC2::VPC, by: VpcId, list: CidrBlockAssociations, value: Id}
AWS::EC2::SubnetCidrBlock:
  fills: {/Id: "subnet-cidr-assoc-0{hex16}"}
  listed_in: [{type: AWS::EC2::Subnet, by: SubnetId, list: Ipv6CidrBlocks, value: Ipv6CidrBlock}]
AWS::EC2::SecurityGroup:
  fills: {/Id: "sg-0{hex16}", /GroupId: "{Id}", /GroupName: "group-{hex12}", /VpcId: vpc-00000000000000001}
  unique: [/VpcId, /GroupName]
  holds:
    /VpcId: AWS::EC2::VPC
    /SecurityGroupIngress/*/SourceSecurityGroupId: AWS::EC2::SecurityGroup
    /SecurityGroupEgress/*/DestinationSecurityGroupId: AWS::EC2::SecurityGroup
  awaits:
    - {lag: lingering interfaces, during: [delete], at: /Id, error: {message: "resource {Id} has a dependent object"}}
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
  already_exists: {code: AlreadyExists, message: "The route identified by {CidrBlock} already exists."}
AWS::EC2::SubnetRouteTableAssociation:
  fills: {/Id: "rtbassoc-0{hex16}"}
  holds: {/RouteTableId: AWS::EC2::RouteTable}
AWS::EC2::EIP:
  fills: {/AllocationId: "eipalloc-0{hex16}", /PublicIp: "198.18.{octet}.{octet}"}
AWS::EC2::NatGateway:
  fills: {/NatGatewayId: "nat-0{hex16}"}
  holds: {/SubnetId: AWS::EC2::Subnet}
  # An Elastic IP serves one gateway.
  exclusive:
    - same: [/AllocationId]
      error: {code: GeneralServiceException, message: "Elastic IP address [{AllocationId}] is already associated"}
AWS::EC2::Instance:
  fills:
    /InstanceId: i-0{hex16}
    /PrivateIp: 10.0.0.10
    /PublicIp: 203.0.113.20
    /AvailabilityZone: "{region}a"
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
  # Other services learn of a role some seconds after IAM has made it.
  starts_lag: {name: new role, after: create, about: /Arn}
# A role's read returns all of its inline policies.
AWS::IAM::RolePolicy:
  shows_in: {type: AWS::IAM::Role, by: RoleName, list: Policies}
AWS::IAM::UserPolicy:
  shows_in: {type: AWS::IAM::User, by: UserName, list: Policies}
AWS::IAM::GroupPolicy:
  shows_in: {type: AWS::IAM::Group, by: GroupName, list: Policies}
AWS::IAM::ManagedPolicy:
  fills:
    /ManagedPolicyName: policy-{hex12}
    /Path: /
    /PolicyArn: arn:aws:iam::{account}:policy{Path}{ManagedPolicyName}
AWS::IAM::AccessKey:
  shows_in: {type: AWS::IAM::User, by: UserName}
AWS::IAM::User:
  fills: {/UserName: "user-{hex12}", /Path: /, /Arn: "arn:aws:iam::{account}:user{Path}{UserName}"}
AWS::IAM::Group:
  fills: {/GroupName: "group-{hex12}", /Path: /, /Arn: "arn:aws:iam::{account}:group{Path}{GroupName}"}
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
    /MaximumMessageSize: 1048576
  # SetQueueAttributes changes only what it is given.
  keeps: [/MaximumMessageSize]
  starts_lag: {name: deleted queue, after: delete, about: /QueueName}
  awaits:
    - lag: deleted queue
      during: [create]
      at: /QueueName
      error:
        code: Throttling
        message: You must wait 60 seconds after deleting a queue before you can create another with the same name.
AWS::SNS::Topic:
  fills: {/TopicName: "topic-{hex12}", /TopicArn: "{arn}:{TopicName}"}
AWS::Events::Rule:
  fills: {/Name: "rule-{hex12}", /RuleName: "{Name}"}
  computes:
    - when: {/EventBusName: {not: {matches: "(^|/)default$"}}}
      fills: {/Arn: "{arn}:rule/{tail:EventBusName}/{Name}"}
    - {when: {}, fills: {/Arn: "{arn}:rule/{Name}"}}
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
  # Even a forced delete frees the name only after a while.
  starts_lag: {name: deleted secret, after: delete, about: /Name}
  awaits:
    - lag: deleted secret
      during: [create]
      at: /Name
      error:
        message: You can't create this secret because a secret with this name is already scheduled for deletion.

# An attachment stands for its secret, so that a reference through it waits until the secret names its database.
AWS::SecretsManager::SecretTargetAttachment:
  fills: {/Id: "{SecretId}"}
AWS::SecretsManager::RotationSchedule:
  fills: {/Id: "{SecretId}"}

# Attributes that specs commonly pass on or take apart, in the form that their consumers check.
AWS::ApiGateway::RestApi:
  fills: {/RestApiId: "{hex10}", /RootResourceId: "{hex10}"}
AWS::EC2::NetworkAclEntry:
  shows_in: {type: AWS::EC2::NetworkAcl, by: NetworkAclId}
AWS::AppSync::GraphQLApi:
  fills:
    /ApiId: "{hex26}"
    /Arn: "{arn}:apis/{ApiId}"
    /GraphQLDns: "{hex26}.appsync-api.{region}.amazonaws.com"
    /GraphQLUrl: https://{GraphQLDns}/graphql
AWS::Batch::JobDefinition:
  fills: {/JobDefinitionName: "job-{hex12}", /JobDefinitionArn: "{arn}:job-definition/{JobDefinitionName}:1"}
AWS::Cloud9::EnvironmentEC2:
  fills: {/Name: "environment-{hex12}"}
AWS::Cognito::UserPool:
  fills:
    /UserPoolId: "{region}_{hex9}"
    /Arn: arn:aws:cognito-idp:{region}:{account}:userpool/{UserPoolId}
    /ProviderName: cognito-idp.{region}.amazonaws.com/{UserPoolId}
    /ProviderURL: https://{ProviderName}
AWS::DocDB::DBCluster:
  fills: {/Port: 27017, /PortAsString: "{Port}"}
AWS::DynamoDB::GlobalTable:
  fills: &table
    /TableName: table-{hex12}
    /Arn: "{arn}:table/{TableName}"
    /StreamArn: "{Arn}/stream/2026-01-01T00:00:00.000"
# Each entry is a hosted zone and a name.
AWS::EC2::VPCEndpoint:
  fills:
    /Id: vpce-0{hex16}
    /DnsEntries: [&dns_entry "Z7HUB22UULQXV:{Id}-{hex8}.{region}.vpce.amazonaws.com", *dns_entry, *dns_entry]
    /NetworkInterfaceIds: [&interface "eni-0{hex16}", *interface, *interface]
AWS::EFS::MountTarget:
  fills: {/Id: "fsmt-0{hex16}", /IpAddress: "10.0.0.{octet}"}
AWS::EKS::Cluster:
  fills:
    /Endpoint: https://{hex32}.gr7.{region}.eks.amazonaws.com
    /OpenIdConnectIssuerUrl: https://oidc.eks.{region}.amazonaws.com/id/{hex32}
    /ClusterSecurityGroupId: sg-0{hex16}
AWS::Events::EventBus:
  fills: {/Arn: "{arn}:event-bus/{Name}"}
AWS::Glue::Database:
  fills: {/DatabaseName: "{DatabaseInput.Name}"}
AWS::Glue::Table:
  fills: {/Name: "{TableInput.Name}"}
AWS::Lambda::Alias:
  fills: {/AliasArn: "{arn}:function:{tail:FunctionName}:{Name}"}
AWS::Lambda::LayerVersion:
  fills: {/LayerName: "layer-{hex12}", /LayerVersionArn: "{arn}:layer:{tail:LayerName}:{serial}"}
AWS::Lambda::Version:
  fills: {/Version: "{serial}", /FunctionArn: "{arn}:function:{tail:FunctionName}:{Version}"}
AWS::MSK::Cluster:
  fills: &kafka {/Arn: "arn:aws:kafka:{region}:{account}:cluster/{ClusterName}/{uuid}-1"}
AWS::MSK::ServerlessCluster:
  fills: *kafka
AWS::Neptune::DBCluster:
  fills: {/Port: "{DBPort}"}
AWS::ServiceDiscovery::Service:
  fills: {/Id: "srv-{hex16}", /Name: "service-{hex12}"}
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
  # The model's Code is the code that runs. The handler deploys any Code but an empty one.
  keeps_if_empty: [/Code]
  awaits:
    - lag: new role
      during: [create, update]
      at: /Role
      error: {message: The role defined for the function cannot be assumed by Lambda.}
AWS::DynamoDB::Table:
  fills: *table
AWS::KMS::Key:
  fills: {/KeyId: "{uuid}", /Arn: "{arn}:key/{KeyId}"}
  awaits:
    - lag: new role
      during: [create, update]
      at: /KeyPolicy
      principals: true
      error: {message: Policy contains a statement with one or more invalid principals.}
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
    /LoadBalancerName: "{Name}"
    /LoadBalancerFullName: app/{Name}/{hex16}
    /LoadBalancerArn: arn:aws:elasticloadbalancing:{region}:{account}:loadbalancer/{LoadBalancerFullName}
    /DNSName: "{Name}-{hex8}.{region}.elb.amazonaws.com"
  unique: [/Name]
  holds: {/Subnets/*: AWS::EC2::Subnet, /SecurityGroups/*: AWS::EC2::SecurityGroup}
  # Its network interfaces outlive it, and hold its groups.
  starts_lag: {name: lingering interfaces, after: delete, about: /SecurityGroups/*}
AWS::ElasticLoadBalancingV2::TargetGroup:
  fills:
    /Name: targets-{hex12}
    /TargetGroupName: "{Name}"
    /TargetGroupFullName: targetgroup/{Name}/{hex16}
    /TargetGroupArn: arn:aws:elasticloadbalancing:{region}:{account}:{TargetGroupFullName}
  unique: [/Name]
AWS::ElasticLoadBalancingV2::Listener:
  fills: {/ListenerArn: "arn:aws:elasticloadbalancing:{region}:{account}:listener/app/balancer/{tail:LoadBalancerArn}/{hex16}"}

# These read back a value that their own update refuses.
# A read names the launch template by both keys; account/attributes.rs looks up the other one.
AWS::AutoScaling::AutoScalingGroup:
  refuses:
    - during: [update]
      when: {/LaunchTemplate/LaunchTemplateId: present, /LaunchTemplate/LaunchTemplateName: present}
      error:
        message: >-
          You must use a valid fully-formed launch template. Specify '--launch-template-id' or
          '--launch-template-name', but not both.
AWS::CloudFront::Distribution:
  fills: {/DomainName: "d{hex13}.cloudfront.net"}
  computes:
    - when:
        /DistributionConfig/ViewerCertificate/AcmCertificateArn: absent
        /DistributionConfig/ViewerCertificate/IamCertificateId: absent
      fills:
        /DistributionConfig/ViewerCertificate/CloudFrontDefaultCertificate: true
        /DistributionConfig/ViewerCertificate/SslSupportMethod: vip
        /DistributionConfig/ViewerCertificate/MinimumProtocolVersion: TLSv1
  refuses:
    - during: [update]
      when:
        /DistributionConfig/ViewerCertificate/AcmCertificateArn: absent
        /DistributionConfig/ViewerCertificate/IamCertificateId: absent
        /DistributionConfig/ViewerCertificate/SslSupportMethod: present
      error:
        message: >-
          Invalid request provided: IamCertificateId or AcmCertificateArn can be specified only if SslSupportMethod
          must also be specified and vice-versa.
# The deployment is a constant, since a change to the stage makes no new one.
AWS::ApiGatewayV2::Stage:
  computes: [{when: {/AutoDeploy: {matches: "true"}}, fills: {/DeploymentId: auto01}}]
  refuses:
    - during: [update]
      when: {/AutoDeploy: {matches: "true"}, /DeploymentId: present}
      error: {message: Deployment ID cannot be set on this stage because AutoDeploy is enabled.}
# From memory, only a stream's mapping has destinations.
AWS::Lambda::EventSourceMapping:
  computes:
    - when: {/EventSourceArn: {matches: ":(kinesis|dynamodb|kafka):"}}
      fills: {/DestinationConfig/OnFailure: {}}
  refuses:
    - during: [update]
      when: {/DestinationConfig/OnFailure: present, /DestinationConfig/OnFailure/Destination: absent}
      error: {message: The Destination field is required for an OnFailure configuration.}
# The capacities follow the workers. Each worker type's share is from memory.
AWS::Glue::Job:
  computes:
    - when: {/WorkerType: {matches: 025X}}
      per: /NumberOfWorkers
      fills: {/MaxCapacity: 0.25, /AllocatedCapacity: 0}
    - {when: {/WorkerType: {matches: '\.2X'}}, per: /NumberOfWorkers, fills: {/MaxCapacity: 2, /AllocatedCapacity: 2}}
    - {when: {/WorkerType: {matches: '\.4X'}}, per: /NumberOfWorkers, fills: {/MaxCapacity: 4, /AllocatedCapacity: 4}}
    - {when: {/WorkerType: {matches: '\.8X'}}, per: /NumberOfWorkers, fills: {/MaxCapacity: 8, /AllocatedCapacity: 8}}
    - {when: {/WorkerType: present}, per: /NumberOfWorkers, fills: {/MaxCapacity: 1, /AllocatedCapacity: 1}}
  refuses:
    - during: [update]
      when: {/WorkerType: present, /MaxCapacity: present}
      error: {message: Please do not set Max Capacity if using Worker Type and Number of Workers.}
    - during: [update]
      when: {/WorkerType: present, /AllocatedCapacity: present}
      error: {message: Please do not set Allocated Capacity if using Worker Type and Number of Workers.}
# A read describes the detector in the old terms as well as the new.
AWS::GuardDuty::Detector:
  computes:
    - when: {/Features: present}
      fills: {/DataSources: {S3Logs: {Enable: true}}}
    - when: {/Features/*/Name: {all: [{matches: ^RUNTIME_MONITORING}, {not: {matches: ^EKS_RUNTIME_MONITORING}}]}}
      appends: {/Features: {Name: EKS_RUNTIME_MONITORING, Status: DISABLED}}
  refuses:
    - during: [update]
      when: {/Features: present, /DataSources: present}
      error:
        message: The request failed because both data sources and features were provided. You can provide only one.
    - during: [update]
      when: {/Features/*/Name: {all: [{matches: ^RUNTIME_MONITORING}, {matches: ^EKS_RUNTIME_MONITORING}]}}
      error: {message: EKS_RUNTIME_MONITORING and RUNTIME_MONITORING cannot be provided in the same request.}

# These updates keep a value that they are not given, and take the default when it is spelled out.
AWS::ECR::Repository:
  fills:
    /RepositoryName: repository-{hex12}
    /RepositoryUri: "{account}.dkr.ecr.{region}.amazonaws.com/{RepositoryName}"
    /ImageTagMutability: MUTABLE
  keeps: [/ImageTagMutability]
AWS::Lambda::Url:
  fills: {/InvokeMode: BUFFERED, /FunctionUrl: "https://{hex32}.lambda-url.{region}.on.aws/"}
  keeps: [/InvokeMode]
# The description is from memory, and has no default.
AWS::ApiGatewayV2::Api:
  fills:
    /ApiId: "{hex10}"
    /ApiEndpoint: https://{ApiId}.execute-api.{region}.amazonaws.com
    /DisableExecuteApiEndpoint: false
  keeps: [/DisableExecuteApiEndpoint, /Description]

# CloudFormation turns these parameters into text. Cloud Control does not, and Config's answer misleads.
AWS::Config::ConfigRule:
  refuses:
    - during: [create, update]
      when: {/InputParameters: has_non_text}
      error: {message: Blank spaces are not acceptable for input parameter.}
# The contacts take their shifts in this order.
AWS::SSMContacts::Rotation:
  ordered: [/ContactIds]
# Stages are engaged, and processors run, one after another.
AWS::SSMContacts::Plan:
  ordered: [/Stages]
AWS::Logs::Transformer:
  ordered: [/TransformerConfig]
# Rules are tried in turn.
AWS::EntityResolution::IdMappingWorkflow:
  ordered: [/IdMappingTechniques/RuleBasedProperties/Rules]

# A policy is an attribute of its topic or queue.
AWS::SNS::TopicInlinePolicy:
  shows_in: {type: AWS::SNS::Topic, by: TopicArn}
# SQS does not say that a principal is what it dislikes.
AWS::SQS::QueueInlinePolicy:
  shows_in: {type: AWS::SQS::Queue, by: Queue}
  awaits:
    - lag: new role
      during: [create, update]
      at: /PolicyDocument
      principals: true
      error: {message: Invalid value for the parameter Policy.}
AWS::WAFv2::WebACL:
  starts_lag: {name: new web ACL, after: create, about: /Arn}
# A resource has one web ACL, and the call that takes it away does not name the ACL.
AWS::WAFv2::WebACLAssociation:
  unique: [/ResourceArn]
  displaces: true
  awaits:
    - lag: new web ACL
      during: [create]
      at: /WebACLArn
      error:
        code: GeneralServiceException
        message: AWS WAF couldn’t retrieve the resource that you requested. Retry your request.

# Types of which a parent can have only one or two.
AWS::ElasticLoadBalancingV2::ListenerRule:
  exclusive:
    - same: [/ListenerArn, /Priority]
      error: {code: AlreadyExists, message: "Priority '{Priority}' is currently in use"}
AWS::Route53Resolver::FirewallRuleGroupAssociation:
  exclusive:
    - same: [/VpcId, /Priority]
      error: {message: "Another rule group is associated with {VpcId} at priority {Priority}."}
AWS::ApiGateway::Resource:
  exclusive:
    - when: {/PathPart: {matches: '^\{'}}
      same: [/RestApiId, /ParentId]
      error: {message: A sibling of this resource already has a variable path part -- only one is allowed}
AWS::Cognito::UserPoolDomain:
  exclusive: [{same: [/UserPoolId], error: {message: User pool already has a domain configured.}}]
AWS::Logs::SubscriptionFilter:
  exclusive: [{same: [/LogGroupName], most: 2, error: {code: ServiceLimitExceeded, message: Resource limit exceeded.}}]

# Handlers whose reports cannot be trusted.
# The read handler never finds a DynamoDB table's policy, whichever way the policy names its target.
AWS::ApplicationAutoScaling::ScalingPolicy:
  unreadable:
    - &table_dimension {/ScalableDimension: {matches: "^dynamodb:"}}
    - &table_target {/ScalingTargetId: {matches: "dynamodb:"}}
  exclusive:
    - when: *table_dimension
      same: [/ResourceId, /ScalableDimension, /PolicyName]
      error: &policy_exists {code: AlreadyExists, message: "Scaling policy {PolicyName} already exists."}
    - {when: *table_target, same: [/ScalingTargetId, /PolicyName], error: *policy_exists}
AWS::Lightsail::Database:
  delete_reports: {message: "The request to delete {RelationalDatabaseName} is not valid."}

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
  # gp3 has a fixed baseline under 400 GB (Oracle: 200), and a higher one above. From memory: the figures, and that
  # SQL Server has one baseline and can provision at any size.
  computes:
    - when: &large_gp3
        {/StorageType: &gp3 {matches: gp3}, /Engine: &usual_engine {not: {matches: (?i)oracle|sqlserver}},
         /AllocatedStorage: {at_least: 400}}
      fills: &striped {/Iops: 12000, /StorageThroughput: 500}
    - when: &large_oracle_gp3
        {/StorageType: *gp3, /Engine: &oracle {matches: (?i)oracle}, /AllocatedStorage: {at_least: 200}}
      fills: *striped
    - when: {/StorageType: *gp3}
      fills: {/Iops: 3000, /StorageThroughput: 125}
  # The handler forwards Iops with every update, a new password included, and StorageThroughput only when it changes.
  refuses:
    - during: [create, update]
      when: {/StorageType: *gp3, /Engine: *usual_engine, /AllocatedStorage: {below: 400}, /Iops: present}
      error: &under_400
        message: You can't specify IOPS or storage throughput for engine {Engine} and a storage size less than 400.
    - during: [create, update]
      when: {/StorageType: *gp3, /Engine: *usual_engine, /AllocatedStorage: {below: 400},
        /StorageThroughput: &provisioned {all: [present, {not: {matches: ^125$}}]}}
      error: *under_400
    - during: [create, update]
      when: {/StorageType: *gp3, /Engine: *oracle, /AllocatedStorage: {below: 200}, /Iops: present}
      error: &under_200
        message: You can't specify IOPS or storage throughput for engine {Engine} and a storage size less than 200.
    - during: [create, update]
      when: {/StorageType: *gp3, /Engine: *oracle, /AllocatedStorage: {below: 200}, /StorageThroughput: *provisioned}
      error: *under_200
    - during: [update]
      was: *large_gp3
      when: {/StorageType: *gp3, /Iops: absent}
      error: &needs_iops
        message: You must specify both the storage size and iops when modifying a DB instance that has iops.
    - {during: [update], was: *large_oracle_gp3, when: {/StorageType: *gp3, /Iops: absent}, error: *needs_iops}
    - {during: [update], was: {/Iops: present}, when: {/StorageType: {matches: ^io}, /Iops: absent}, error: *needs_iops}
  # ModifyDBInstance changes only what it is given. The windows, from memory, have no default to go back to.
  keeps: [/MasterUserPassword, /SourceDBInstanceIdentifier, /MultiAZ, /PreferredBackupWindow,
    /PreferredMaintenanceWindow]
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
  # Aurora's storage grows by itself, and reads as 1.
  computes: [{when: {/Engine: &aurora {matches: (?i)^aurora}}, fills: {/AllocatedStorage: 1}}]
  refuses:
    - during: [update]
      when: {/Engine: *aurora, /AllocatedStorage: present}
      error: {message: "The parameter AllocatedStorage isn't supported for DB engine {Engine}."}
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
