# Where the values that listing a type needs come from, when the names in its schema do not say. Each is TYPE.Attribute.
# A type with no list handler is here if a parent has at most one of it, and its identifier is the parent's.

- because: The parent belongs to another service.
  types:
    AWS::ConnectCampaignsV2::Campaign: &connect {ConnectInstanceId: [AWS::Connect::Instance.Id]}
    AWS::ConnectCampaignsV2::InstanceIntegration: *connect
    AWS::ConnectCampaignsV2::InstanceOnboarding: *connect
    AWS::EC2::EnclaveCertificateIamRoleAssociation: {CertificateArn: [AWS::CertificateManager::Certificate.CertificateArn]}
    AWS::IdentityStore::Group: &store {IdentityStoreId: [AWS::SSO::Instance.IdentityStoreId]}
    AWS::IdentityStore::GroupMembership: *store
    AWS::IdentityStore::User: *store
    AWS::S3Outposts::Bucket: {OutpostId: [AWS::Outposts::Outpost.OutpostId]}
- because: The property calls its parent by another name.
  types:
    AWS::EMR::InstanceGroupConfig: &cluster {JobFlowId: [AWS::EMR::Cluster.Id]}
    AWS::EMR::Step: *cluster
    AWS::OpenSearchServerless::Index: {CollectionEndpoint: [AWS::OpenSearchServerless::Collection.CollectionEndpoint]}
    AWS::Route53GlobalResolver::HostedZoneAssociation: {ResourceArn: [AWS::Route53GlobalResolver::DnsView.Arn]}
- because: The parent can be of several types.
  types:
    AWS::Connect::PhoneNumber:
      TargetArn: [AWS::Connect::Instance.Arn, AWS::Connect::TrafficDistributionGroup.TrafficDistributionGroupArn]
    AWS::EntityResolution::PolicyStatement:
      Arn: [AWS::EntityResolution::IdNamespace.IdNamespaceArn, AWS::EntityResolution::IdMappingWorkflow.WorkflowArn,
        AWS::EntityResolution::MatchingWorkflow.WorkflowArn, AWS::EntityResolution::SchemaMapping.SchemaArn]
    AWS::Lex::ResourcePolicy: {ResourceArn: [AWS::Lex::Bot.Arn, AWS::Lex::BotAlias.Arn]}
    AWS::VpcLattice::AccessLogSubscription:
      ResourceIdentifier: [AWS::VpcLattice::Service.Id, AWS::VpcLattice::ServiceNetwork.Id,
        AWS::VpcLattice::ResourceConfiguration.Id]
- because: They form a tree, and a listing gives one level of it.
  types:
    AWS::Organizations::OrganizationalUnit:
      ParentId: [AWS::Organizations::Organization.RootId, AWS::Organizations::OrganizationalUnit.Id]
- because: The type has no list handler, and its identifier is its parent's.
  types:
    AWS::ACMPCA::CertificateAuthorityActivation: {CertificateAuthorityArn: [AWS::ACMPCA::CertificateAuthority.Arn]}
    AWS::Bedrock::KnowledgeBasePolicy: {KnowledgeBaseId: [AWS::Bedrock::KnowledgeBase.KnowledgeBaseId]}
    AWS::CloudFront::MonitoringSubscription: {DistributionId: [AWS::CloudFront::Distribution.Id]}
    AWS::EC2::GatewayRouteTableAssociation:
      GatewayId: [AWS::EC2::InternetGateway.InternetGatewayId, AWS::EC2::VPNGateway.VPNGatewayId]
    AWS::Kinesis::ResourcePolicy: {ResourceArn: [AWS::Kinesis::Stream.Arn, AWS::Kinesis::StreamConsumer.ConsumerARN]}
    AWS::MediaTailor::ChannelPolicy: {ChannelName: [AWS::MediaTailor::Channel.ChannelName]}
    AWS::NetworkFirewall::LoggingConfiguration: {FirewallArn: [AWS::NetworkFirewall::Firewall.FirewallArn]}
    AWS::S3ObjectLambda::AccessPointPolicy: {ObjectLambdaAccessPoint: [AWS::S3ObjectLambda::AccessPoint.Name]}
    AWS::SNS::TopicInlinePolicy: {TopicArn: [AWS::SNS::Topic.TopicArn]}
    AWS::SQS::QueueInlinePolicy: {Queue: [AWS::SQS::Queue.QueueUrl]}
    AWS::VpcLattice::AuthPolicy: {ResourceIdentifier: &lattice [AWS::VpcLattice::Service.Arn, AWS::VpcLattice::ServiceNetwork.Arn]}
    AWS::VpcLattice::ResourcePolicy: {ResourceArn: *lattice}
