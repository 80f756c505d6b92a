# What Ref returns where that is not a simple identifier: a property's path, text with ${Property},
# or `identifier` for a composite identifier as it stands. A composite one that is not listed is given whole too, with a
# warning: that is the registry's rule, from which the types that are older than the registry depart.

- because: Cloud Control's identifier also names the parent; Ref gives the resource's own id alone.
  types:
    AWS::ApiGateway::Authorizer: /AuthorizerId
    AWS::ApiGateway::Deployment: /DeploymentId
    AWS::ApiGateway::DocumentationPart: /DocumentationPartId
    AWS::ApiGateway::RequestValidator: /RequestValidatorId
    AWS::ApiGateway::Resource: /ResourceId
    AWS::ApiGatewayV2::ApiMapping: /ApiMappingId
    AWS::ApiGatewayV2::Authorizer: /AuthorizerId
    AWS::ApiGatewayV2::Deployment: /DeploymentId
    AWS::ApiGatewayV2::Integration: /IntegrationId
    AWS::ApiGatewayV2::IntegrationResponse: /IntegrationResponseId
    AWS::ApiGatewayV2::Model: /ModelId
    AWS::ApiGatewayV2::Route: /RouteId
    AWS::ApiGatewayV2::RouteResponse: /RouteResponseId
    AWS::AppConfig::ConfigurationProfile: /ConfigurationProfileId
    AWS::AppConfig::Deployment: /DeploymentNumber
    AWS::AppConfig::Environment: /EnvironmentId
    AWS::AppConfig::HostedConfigurationVersion: /VersionNumber
    AWS::Cognito::UserPoolClient: /ClientId
    AWS::EC2::ClientVpnTargetNetworkAssociation: /AssociationId
    AWS::EC2::VPCCidrBlock: /Id
    AWS::EMR::InstanceFleetConfig: /InstanceFleetId
    AWS::EMR::InstanceGroupConfig: /InstanceGroupId
    AWS::GuardDuty::IPSet: /Id
    AWS::GuardDuty::Master: /MasterId
    AWS::GuardDuty::Member: /MemberId
    AWS::GuardDuty::PublishingDestination: /Id
    AWS::GuardDuty::ThreatIntelSet: /Id
    AWS::Lambda::Permission: /Id
    AWS::SES::ConfigurationSetEventDestination: /Id
    AWS::SSM::MaintenanceWindowTarget: /WindowTargetId
    AWS::SSM::MaintenanceWindowTask: /WindowTaskId
    AWS::ServiceDiscovery::Instance: /InstanceId

- because: cloudrec's identifier also names the group; Ref gives the name alone.
  types:
    AWS::Scheduler::Schedule: /Name

- because: Cloud Control's identifier also names the parent; Ref gives the resource's own name alone.
  types:
    AWS::ApiGateway::Model: /Name
    AWS::ApiGateway::Stage: /StageName
    AWS::ApiGatewayV2::Stage: /StageName
    AWS::AutoScaling::LifecycleHook: /LifecycleHookName
    AWS::AutoScaling::ScheduledAction: /ScheduledActionName
    AWS::CodeDeploy::DeploymentGroup: /DeploymentGroupName
    AWS::Cognito::UserPoolDomain: /Domain
    AWS::Cognito::UserPoolGroup: /GroupName
    AWS::Cognito::UserPoolIdentityProvider: /ProviderName
    AWS::Cognito::UserPoolResourceServer: /Identifier
    AWS::Cognito::UserPoolUser: /Username
    AWS::ElasticBeanstalk::ApplicationVersion: /Id
    AWS::ElasticBeanstalk::ConfigurationTemplate: /TemplateName
    AWS::Glue::Connection: /Name
    AWS::Glue::Table: /Name
    AWS::GuardDuty::Filter: /Name
    AWS::Logs::LogStream: /LogStreamName
    AWS::Logs::MetricFilter: /FilterName
    AWS::Logs::SubscriptionFilter: /FilterName
    AWS::Route53::RecordSet: /Name
    AWS::SES::ReceiptRule: /RuleName

- because: The identifier is composite, and Ref gives the ARN.
  types:
    AWS::AppSync::ApiKey: /Arn
    AWS::ApplicationAutoScaling::ScalingPolicy: /Arn
    AWS::Config::AggregationAuthorization: /AggregationAuthorizationArn
    AWS::ECS::Service: /ServiceArn

- because: The identifier is an id or a name, and Ref gives the ARN.
  types:
    AWS::AppSync::GraphQLApi: /Arn
    AWS::Batch::JobDefinition: /JobDefinitionArn

- because: The identifier is an id, and Ref gives the name.
  types:
    AWS::CodePipeline::Webhook: /Name
    AWS::IoT::Policy: /PolicyName

- because: The identifier is the ARN, and Ref gives the name, as `bus|name` on any bus but the default one.
  types:
    AWS::Events::Rule: /Name
  qualifier: {property: EventBusName, unless: default, arn_prefix: ":event-bus/"}

- because: A group that names no VPC is referred to by its name, as groups were before there were VPCs.
  types:
    AWS::EC2::SecurityGroup: /GroupName
  only_without: VpcId

- because: Ref gives the address, without the allocation id.
  types:
    AWS::EC2::EIP: /PublicIp

- because: Ref gives these parts in this order.
  types:
    AWS::ApplicationAutoScaling::ScalableTarget: ${ResourceId}|${ScalableDimension}|${ServiceNamespace}

- because: >-
    CloudFormation makes up a name for these. A policy has one of its own, and the others give their identifier, by a
    property since an update may change it.
  types:
    AWS::AppSync::GraphQLSchema: /Id
    AWS::IAM::Policy: /PolicyName
    AWS::IAM::UserToGroupAddition: /Id
    AWS::Route53::RecordSetGroup: /Id
    AWS::SNS::TopicPolicy: /Id
    AWS::SQS::QueuePolicy: /Id

- because: Ref gives the whole composite identifier.
  types:
    AWS::ApiGateway::BasePathMapping: identifier
    AWS::EC2::NetworkAclEntry: identifier
    AWS::ApiGateway::DocumentationVersion: identifier
    AWS::ApiGateway::Method: identifier
    AWS::Bedrock::AgentAlias: identifier
    AWS::Bedrock::DataSource: identifier
    AWS::Bedrock::GuardrailVersion: identifier
    AWS::Cassandra::Table: identifier
    AWS::Cognito::UserPoolUICustomizationAttachment: identifier
    AWS::EC2::Route: identifier
    AWS::EC2::TransitGatewayRoute: identifier
    AWS::EC2::TransitGatewayRouteTableAssociation: identifier
    AWS::EC2::TransitGatewayRouteTablePropagation: identifier
    AWS::EC2::VPCDHCPOptionsAssociation: identifier
    AWS::EC2::VPCGatewayAttachment: identifier
    AWS::EC2::VPNConnectionRoute: identifier
    AWS::EC2::VolumeAttachment: identifier
    AWS::ECS::TaskSet: identifier
    AWS::EKS::AccessEntry: identifier
    AWS::EKS::Addon: identifier
    AWS::EKS::FargateProfile: identifier
    AWS::ElasticLoadBalancingV2::TrustStoreRevocation: identifier
    AWS::Events::EventBusPolicy: identifier
    AWS::GuardDuty::ThreatEntitySet: identifier
    AWS::GuardDuty::TrustedEntitySet: identifier
    AWS::IAM::GroupPolicy: identifier
    AWS::IAM::RolePolicy: identifier
    AWS::IAM::UserPolicy: identifier
    AWS::Kendra::DataSource: identifier
    AWS::Kendra::Faq: identifier
    AWS::LakeFormation::PrincipalPermissions: identifier
    AWS::Lambda::EventInvokeConfig: identifier
    AWS::Lex::BotAlias: identifier
    AWS::NetworkManager::Device: identifier
    AWS::NetworkManager::Link: identifier
    AWS::NetworkManager::Site: identifier
    AWS::OpenSearchServerless::AccessPolicy: identifier
    AWS::OpenSearchServerless::LifecyclePolicy: identifier
    AWS::OpenSearchServerless::SecurityPolicy: identifier
    AWS::SSO::PermissionSet: identifier
    AWS::SageMaker::App: identifier
    AWS::SageMaker::Space: identifier
    AWS::SageMaker::UserProfile: identifier
    AWS::ServiceCatalog::PortfolioProductAssociation: identifier
    AWS::ServiceCatalogAppRegistry::AttributeGroupAssociation: identifier
    AWS::Timestream::Table: identifier
    AWS::VerifiedPermissions::Policy: identifier
    AWS::WAFv2::IPSet: identifier
    AWS::WAFv2::RegexPatternSet: identifier
    AWS::WAFv2::RuleGroup: identifier
    AWS::WAFv2::WebACL: identifier
    AWS::WAFv2::WebACLAssociation: identifier
