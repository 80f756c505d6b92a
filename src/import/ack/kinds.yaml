# ACK's kinds, as SERVICE/KIND. ../rule.rs gives the form of a rule. An attribute is a field of the object's `spec`
# or `status`, or `arn`. A kind that is not here is matched by its name and its ARN.
#
# Fields are those of the controllers in github.com/aws-controllers-k8s. None was tried against a live account.

rds/DBInstance: {type: AWS::RDS::DBInstance, id: ["${dbInstanceIdentifier}"]}
rds/DBCluster: {type: AWS::RDS::DBCluster, id: ["${dbClusterIdentifier}"]}
rds/DBSubnetGroup: {type: AWS::RDS::DBSubnetGroup, id: &name ["${name}"]}
rds/DBParameterGroup: {type: AWS::RDS::DBParameterGroup, id: *name}
rds/DBClusterParameterGroup: {type: AWS::RDS::DBClusterParameterGroup, id: *name}
rds/DBProxy: {type: AWS::RDS::DBProxy, id: ["${name}"]}
rds/GlobalCluster: {type: AWS::RDS::GlobalCluster, id: ["${globalClusterIdentifier}"]}
rds/DBClusterEndpoint: {type: AWS::RDS::DBClusterEndpoint, id: &arn ["${arn}"]}
rds/DBSnapshot: {type: AWS::RDS::DBSnapshot, id: *arn}
rds/DBClusterSnapshot: {type: AWS::RDS::ClusterSnapshot, id: *arn}

s3/Bucket:
  type: AWS::S3::Bucket
  id: *name
  also: [{type: AWS::S3::BucketPolicy, id: *name, unless: {policy: [""]}}]

sqs/Queue:
  type: AWS::SQS::Queue
  id: &url ["${queueURL}"]
  also: [{type: AWS::SQS::QueueInlinePolicy, id: *url, unless: {policy: [""]}}]

sns/Topic:
  type: AWS::SNS::Topic
  id: *arn
  also: [{type: AWS::SNS::TopicInlinePolicy, id: *arn, unless: {policy: [""]}}]
sns/Subscription: {type: AWS::SNS::Subscription, id: *arn}

iam/Role: {type: AWS::IAM::Role, id: *name}
iam/User: {type: AWS::IAM::User, id: *name}
iam/Group: {type: AWS::IAM::Group, id: *name}
iam/Policy: {type: AWS::IAM::ManagedPolicy, id: *arn}
iam/InstanceProfile: {type: AWS::IAM::InstanceProfile, id: *name}
iam/OpenIDConnectProvider: {type: AWS::IAM::OIDCProvider, id: *arn}
iam/ServiceLinkedRole: {type: AWS::IAM::ServiceLinkedRole, id: ["${roleName}"]}

ec2/VPC: {type: AWS::EC2::VPC, id: ["${vpcID}"]}
ec2/Subnet: {type: AWS::EC2::Subnet, id: ["${subnetID}"]}
ec2/SecurityGroup: {type: AWS::EC2::SecurityGroup}
ec2/InternetGateway:
  type: AWS::EC2::InternetGateway
  id: ["${internetGatewayID}"]
  also: [{type: AWS::EC2::VPCGatewayAttachment, each: attachments, id: ["IGW|${each.vpcID}"]}]
ec2/EgressOnlyInternetGateway: {type: AWS::EC2::EgressOnlyInternetGateway}
ec2/RouteTable:
  type: AWS::EC2::RouteTable
  id: ["${routeTableID}"]
  also:
    - type: AWS::EC2::Route
      each: routes
      unless: {each.gatewayID: [local]}
      id: ["${routeTableID}|${each.destinationCIDRBlock}", "${routeTableID}|${each.destinationIPv6CIDRBlock}",
        "${routeTableID}|${each.destinationPrefixListID}"]
    - type: AWS::EC2::SubnetRouteTableAssociation
      each: associations
      unless: {each.subnetID: [""]}
      id: ["${each.routeTableAssociationID}"]
ec2/NATGateway: {type: AWS::EC2::NatGateway, id: ["${natGatewayID}"]}
ec2/ElasticIPAddress: {type: AWS::EC2::EIP, id: ["${publicIP}|${allocationID}"]}
ec2/NetworkACL:
  type: AWS::EC2::NetworkAcl
  also:
    # 32767 is the rule that denies the rest, which every ACL has and nobody can change.
    - type: AWS::EC2::NetworkAclEntry
      each: entries
      unless: {each.ruleNumber: ["32767"]}
      id: ["${id}|${each.ruleNumber}|${each.egress=false}"]
ec2/DHCPOptions: {type: AWS::EC2::DHCPOptions, id: ["${dhcpOptionsID}"]}
ec2/FlowLog: {type: AWS::EC2::FlowLog, id: ["${flowLogID}"]}
ec2/Instance: {type: AWS::EC2::Instance, id: ["${instanceID}"]}
ec2/LaunchTemplate: {type: AWS::EC2::LaunchTemplate}
ec2/CapacityReservation: {type: AWS::EC2::CapacityReservation, id: ["${capacityReservationID}"]}
ec2/ManagedPrefixList: {type: AWS::EC2::PrefixList}
ec2/TransitGateway: {type: AWS::EC2::TransitGateway, id: ["${transitGatewayID}"]}
ec2/TransitGatewayVPCAttachment: {type: AWS::EC2::TransitGatewayVpcAttachment}
ec2/VPCEndpoint: {type: AWS::EC2::VPCEndpoint, id: ["${vpcEndpointID}"]}
ec2/VPCEndpointServiceConfiguration: {type: AWS::EC2::VPCEndpointService, id: ["${serviceID}"]}
ec2/VPCPeeringConnection: {type: AWS::EC2::VPCPeeringConnection, id: ["${vpcPeeringConnectionID}"]}

dynamodb/Table: {type: AWS::DynamoDB::Table, id: ["${tableName}"]}
dynamodb/GlobalTable:
  cannot: it joins tables in the manner of 2017, and AWS::DynamoDB::GlobalTable is that of 2019; import its tables

ecr/Repository: {type: AWS::ECR::Repository, id: ["${name}"]}
ecr/PullThroughCacheRule: {type: AWS::ECR::PullThroughCacheRule, id: ["${ecrRepositoryPrefix}"]}
ecr/RepositoryCreationTemplate: {type: AWS::ECR::RepositoryCreationTemplate, id: ["${prefix}"]}

lambda/Function:
  type: AWS::Lambda::Function
  id: *name
  inputs: {/Code/S3Bucket: code.s3Bucket, /Code/S3Key: code.s3Key, /Code/S3ObjectVersion: code.s3ObjectVersion,
    /Code/ImageUri: code.imageURI}
lambda/Alias: {type: AWS::Lambda::Alias, id: *arn}
lambda/Version: {type: AWS::Lambda::Version, id: *arn}
lambda/CodeSigningConfig: {type: AWS::Lambda::CodeSigningConfig, id: *arn}
lambda/EventSourceMapping: {type: AWS::Lambda::EventSourceMapping, id: ["${uuid}"]}
lambda/FunctionURLConfig: {type: AWS::Lambda::Url, id: ["${functionARN}"]}
lambda/LayerVersion:
  type: AWS::Lambda::LayerVersion
  id: *arn
  inputs: {/Content/S3Bucket: content.s3Bucket, /Content/S3Key: content.s3Key,
    /Content/S3ObjectVersion: content.s3ObjectVersion}

cloudwatchlogs/LogGroup: {type: AWS::Logs::LogGroup, id: ["${name}"]}
