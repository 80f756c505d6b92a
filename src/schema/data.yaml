# Whether deleting a resource of each bundled type loses something that applying the template again cannot bring back.
# The exceptions are model-labelled, and a model wrote the rules; neither has been checked against the services.
#
# `name` is a regular expression on the whole type name, in which white space is ignored. No rule catches everything, so
# an unfamiliar type in a new bundle fails a test until it is classified. A type outside the bundle always holds data.

# Tried in order after the exceptions. The first that matches decides.
rules:
  - holds_data: true
    schema_keyword: holdsData
    because: cfn-lint lists it as stateful.
  - holds_data: true
    name: >-
      (Snapshot|Datastore|Store|Bucket|FileSystem|Database|Archive|Backup|Vault|Volume|Repository|VmCluster
      |DBCluster)$
    because: A type with such a name is a store of data.
  - holds_data: false
    name: >-
      (Policy|PolicyStatement|Permissions?|Grant|Role|Authorizer|Authorization|Entitlement|Assignment|Membership
      |Member|Admin|Constraint|Share|Provider|Certificate|Access|ACL)$
    because: It says who may do what, or how they are recognised.
  - holds_data: false
    name: >-
      (Associations?|Attachment|Mapping|Link|Alias|Subscription|Subscriber|Integration|Connector|Connection|Peer
      |Peering|Target|Destination|Source|Webhook)$
    because: It joins things that outlive it.
  - holds_data: false
    name: >-
      (Config|Configuration|Settings?|Options|Preferences?|Template|Definition|Profile|Plan|Recipe|Blueprint|Schema
      |Type|Version|Group|Limit|Customization)$
    because: It is settings, a definition or a grouping, which the template holds in full.
  - holds_data: false
    name: >-
      (Rule|RuleSet|Ruleset|Filter|Alarm|Monitor|Detector|Dashboard|View|Query|Schedule|Trigger|Action|Notification
      |Hook|Control|Metric|Scope|List|Set)$
    because: It watches, selects or reacts, and keeps nothing itself.
  - holds_data: false
    name: >-
      (Endpoint|Gateway|AccessPoint|MountTarget|Listener|LoadBalancer|Proxy|Route|RouteTable|Interface|Network
      |DomainName)$
    because: Traffic only passes through it.
  - holds_data: false
    name: >-
      (Function|Job|Task|Pipeline|Workflow|Flow|Deployment|Service|Fleet|Agent|Campaign)$
    because: It runs work whose data is kept elsewhere.
  - holds_data: false
    name: >-
      ^AWS::(ApiGateway|ApiGatewayV2|APIPortal|AppSync|IAM|WAFv2|ElasticLoadBalancingV2|GlobalAccelerator|VpcLattice
      |NetworkFirewall|NetworkManager|Route53(Resolver|GlobalResolver|RecoveryControl|RecoveryReadiness)|DataSync
      |MediaConnect|MediaLive|MediaTailor|Shield|ECS|Lambda)::
    because: These services only route, permit, move or compute.
  - holds_data: false
    name: >-
      ^AWS::EC2::(VPC|VPN|Subnet|SecurityGroup|TransitGateway|Network|Route|IPAM|TrafficMirror|VerifiedAccess)
    because: It is part of a network.

# They outrank the rules.
exceptions:
  - holds_data: true
    because: It holds records, or the tables and indexes that do.
    types: [AWS::APS::Workspace, AWS::Athena::SystemTables, AWS::Bedrock::DataAutomationLibrary,
      AWS::Bedrock::KnowledgeBase, AWS::Bedrock::Session, AWS::BedrockAgentCore::BrowserProfile,
      AWS::BedrockAgentCore::Dataset, AWS::BedrockAgentCore::Memory, AWS::Cassandra::Keyspace, AWS::Cassandra::Table,
      AWS::CleanRooms::IdMappingTable, AWS::CleanRooms::IntermediateTable, AWS::Connect::DataTable, AWS::DSQL::Cluster,
      AWS::DataExchange::DataSet, AWS::DocDBElastic::Cluster, AWS::EKS::Cluster, AWS::EMR::WALWorkspace,
      AWS::ElastiCache::ServerlessCache, AWS::FinSpace::Environment, AWS::Forecast::Dataset, AWS::Glue::Catalog,
      AWS::HealthAgent::Domain, AWS::IoTAnalytics::Channel, AWS::IoTAnalytics::Dataset, AWS::IoTSiteWise::Asset,
      AWS::IoTSiteWise::Dataset, AWS::IoTSiteWise::Workspace, AWS::IoTTwinMaker::Workspace, AWS::Kendra::Index,
      AWS::Location::GeofenceCollection, AWS::Location::Tracker, AWS::MemoryDB::Cluster,
      AWS::MemoryDB::MultiRegionCluster, AWS::NeptuneGraph::Graph, AWS::ODB::CloudExadataInfrastructure,
      AWS::OpenSearchMemory::Space, AWS::OpenSearchServerless::Collection, AWS::OpenSearchServerless::CollectionIndex,
      AWS::OpenSearchServerless::Index, AWS::Personalize::Dataset, AWS::QBusiness::Application, AWS::QBusiness::Index,
      AWS::QuickSight::KnowledgeBase, AWS::RDS::DBShardGroup, AWS::RDS::Deployment, AWS::RedshiftServerless::Namespace,
      AWS::Rekognition::Collection, AWS::Rekognition::Dataset, AWS::S3Tables::Table, AWS::S3Vectors::Index,
      AWS::SCN::Dataset, AWS::SCN::Instance, AWS::SageMaker::FeatureGroup, AWS::SecurityLake::DataLake,
      AWS::Timestream::InfluxDBInstance, AWS::Timestream::Table, AWS::Wisdom::Content, AWS::Wisdom::KnowledgeBase]
  - holds_data: true
    because: It has disks or files of its own.
    types: [AWS::AppStream::ImageBuilder, AWS::AppStream::Stack, AWS::BackupExternal::Appliance,
      AWS::Cloud9::EnvironmentEC2, AWS::DeviceFarm::Upload, AWS::EC2::Instance, AWS::EVS::Environment,
      AWS::FSx::FileCache, AWS::FSx::StorageVirtualMachine, AWS::Lightsail::Disk, AWS::Lightsail::Instance,
      AWS::NimbleStudio::Studio, AWS::Outposts::Outpost, AWS::QuickSight::Space, AWS::SageMaker::Cluster,
      AWS::SageMaker::Domain, AWS::SageMaker::NotebookInstance, AWS::SageMaker::Space, AWS::SageMaker::UserProfile,
      AWS::StorageGateway::Tape, AWS::WorkSpaces::Workspace, AWS::WorkspacesInstances::WorkspaceInstance]
  - holds_data: true
    because: It holds messages, events or recordings.
    types: [AWS::AmazonMQ::Broker, AWS::Chime::AppInstance, AWS::Chime::Channel, AWS::CloudWatch::Space,
      AWS::EventsV2::EventBus, AWS::FraudDetector::EventType, AWS::Kinesis::Queue, AWS::KinesisVideo::Stream,
      AWS::Logs::LogStream, AWS::MSK::Cluster, AWS::MSK::ServerlessCluster, AWS::MSK::Topic, AWS::RUM::AppMonitor,
      AWS::Wickr::Network]
  - holds_data: true
    because: It holds images, packages or versions that were published to it.
    types: [AWS::AgentRegistry::Registry, AWS::CodeArtifact::Domain, AWS::EC2::FpgaImage, AWS::GameLift::Build,
      AWS::Glue::Registry, AWS::Glue::Schema, AWS::IoT::SoftwarePackage, AWS::Lightsail::Container,
      AWS::Panorama::Package, AWS::Panorama::PackageVersion, AWS::RDS::CustomDBEngineVersion, AWS::SageMaker::Hub,
      AWS::ServerlessRepo::Application]
  - holds_data: true
    because: It holds key material, which cannot be made again.
    types: [AWS::ACMPCA::CertificateAuthority, AWS::CloudHSM::Cluster, AWS::EC2::KeyPair,
      AWS::EKS::CertificateAuthority, AWS::IAM::VirtualMFADevice, AWS::IoTManagedIntegrations::CredentialLocker,
      AWS::KMS::ReplicaKey, AWS::Lightsail::KeyPair, AWS::PaymentCryptography::Key]
  - holds_data: true
    because: It is an account, a directory of people, or a person in one.
    types: [AWS::AWSExternalAnthropic::Workspace, AWS::AppStream::User, AWS::Chime::AppInstanceUser,
      AWS::Cognito::IdentityPool, AWS::Cognito::UserPoolReplica, AWS::Cognito::UserPoolUser, AWS::Connect::Instance,
      AWS::Connect::User, AWS::ControlTower::LandingZone, AWS::CustomerProfiles::Domain,
      AWS::CustomerProfiles::DomainObjectType, AWS::CustomerProfiles::ObjectType, AWS::DirectoryService::MicrosoftAD,
      AWS::DirectoryService::SimpleAD, AWS::IdentityStore::User, AWS::Organizations::Organization,
      AWS::QuickSight::Account, AWS::SES::ContactList, AWS::SES::MailManagerAddressList, AWS::SMSVOICE::OptOutList,
      AWS::SSO::Instance, AWS::VoiceID::Domain]
  - holds_data: true
    because: It is, or holds, a trained model.
    types: [AWS::Comprehend::DocumentClassifier, AWS::Comprehend::EntityRecognizer, AWS::Comprehend::Flywheel,
      AWS::CustomerProfiles::Recommender, AWS::Glue::MLTransform, AWS::Personalize::Recommender,
      AWS::Personalize::Solution, AWS::Rekognition::Project, AWS::SageMaker::ModelPackage,
      AWS::SageMaker::ModelPackageGroup, AWS::Textract::Adapter]
  - holds_data: true
    because: It is a domain, a number or a registration, and a new one would be another.
    types: [AWS::CloudFront::AnycastIpList, AWS::Connect::PhoneNumber, AWS::DirectConnect::Connection,
      AWS::DirectConnect::Lag, AWS::Lightsail::Domain, AWS::Route53::DelegationSet, AWS::Route53::HostedZone,
      AWS::SES::DedicatedIpPool, AWS::SMSVOICE::PhoneNumber, AWS::SMSVOICE::RcsAgent, AWS::SMSVOICE::Registration,
      AWS::SMSVOICE::SenderId]
  - holds_data: true
    because: It keeps the findings, history or work that gathered in it.
    types: [AWS::AIOps::InvestigationGroup, AWS::Assurance::Environment, AWS::AuditManager::Assessment,
      AWS::Cases::Case, AWS::Cases::Domain, AWS::Cases::RelatedItem, AWS::CodeBuild::ReportGroup, AWS::DataZone::Domain,
      AWS::DataZone::Environment, AWS::DataZone::Project, AWS::Detective::Graph, AWS::DevOpsAgent::AgentSpace,
      AWS::DeviceFarm::Project, AWS::Evidently::Project, AWS::Grafana::Workspace, AWS::GuardDuty::Detector,
      AWS::KinesisAnalyticsV2::Application, AWS::MWAA::Environment, AWS::Macie::Session, AWS::Omics::RunCache,
      AWS::OpenSearchService::Application, AWS::SSMIncidents::ReplicationSet, AWS::SageMaker::Experiment,
      AWS::SageMaker::MlflowApp, AWS::SageMaker::MlflowTrackingServer, AWS::SageMaker::PartnerApp,
      AWS::SageMaker::TrialComponent, AWS::SecurityAgent::AgentSpace, AWS::SecurityAgent::Pentest,
      AWS::SecurityHub::Hub, AWS::SecurityHub::HubV2, AWS::WellArchitected::Workload]
  - holds_data: true
    because: Deleting it deletes whatever it provisioned, or frees what it preserved.
    types: [AWS::Backup::LegalHold, AWS::CloudFormation::StackSet, AWS::LaunchWizard::Deployment,
      AWS::ServiceCatalog::CloudFormationProvisionedProduct]
  - holds_data: false
    because: Despite its name, it holds only what the template gives it, or points to a store elsewhere.
    types: [AWS::CloudFront::TrustStore, AWS::ElasticLoadBalancingV2::TrustStore, AWS::NetworkManager::ContextStore,
      AWS::SageMaker::CodeRepository, AWS::WorkSpacesWeb::TrustStore]
  - holds_data: false
    because: Data passes through it or is cached in it, and is kept elsewhere.
    types: [AWS::CloudFront::Distribution, AWS::CloudTrail::Channel, AWS::CloudTrail::Trail,
      AWS::CloudWatch::MetricStream, AWS::CustomerProfiles::EventStream, AWS::DAX::Cluster,
      AWS::DMS::ReplicationInstance, AWS::DSQL::Stream, AWS::EC2::FlowLog, AWS::Events::EventBus, AWS::IVS::Channel,
      AWS::Kinesis::Channel, AWS::KinesisFirehose::DeliveryStream, AWS::Lightsail::Distribution, AWS::MSK::Channel,
      AWS::MSK::Replicator, AWS::MediaPackage::Channel, AWS::MediaPackageV2::Channel, AWS::Pipes::Pipe,
      AWS::QLDB::Stream, AWS::SNS::Topic]
  - holds_data: false
    because: It is configuration, capacity or a description of data elsewhere, which the template can make again.
    types: [AWS::ACMPCA::CertificateAuthorityActivation, AWS::APS::RuleGroupsNamespace, AWS::APS::Scraper,
      AWS::ARCZonalShift::AutoshiftObserverNotificationStatus, AWS::AccessAnalyzer::Analyzer,
      AWS::AccountAccess::Application, AWS::AgentRegistry::Publisher, AWS::AgentRegistry::RegistryRecord,
      AWS::Amplify::App, AWS::Amplify::Branch, AWS::Amplify::Domain, AWS::AmplifyGen3::App,
      AWS::AmplifyGen3::Environment, AWS::AmplifyUIBuilder::Component, AWS::AmplifyUIBuilder::Form,
      AWS::AmplifyUIBuilder::Theme, AWS::AppConfig::Application, AWS::AppConfig::DeploymentStrategy,
      AWS::AppConfig::Environment, AWS::AppConfig::ExperimentRun, AWS::AppConfig::Extension, AWS::AppFabric::AppBundle,
      AWS::AppFabric::Ingestion, AWS::AppIntegrations::Application, AWS::AppStream::AppBlock,
      AWS::AppStream::AppBlockBuilder, AWS::AppStream::Application, AWS::AppTest::TestCase,
      AWS::ApplicationInsights::Application, AWS::ApplicationSignals::Discovery,
      AWS::ApplicationSignals::ServiceLevelObjective, AWS::Athena::CapacityReservation, AWS::Athena::DataCatalog,
      AWS::Athena::PreparedStatement, AWS::AuditManager::AssessmentFramework, AWS::AutoScaling::WarmPool,
      AWS::B2BI::Capability, AWS::B2BI::Partnership, AWS::B2BI::Transformer, AWS::BCM::ScheduledReport,
      AWS::BCMDataExports::Export, AWS::Backup::BackupSelection, AWS::Backup::Framework,
      AWS::Backup::RestoreTestingSelection, AWS::BackupExternal::ApplianceNode, AWS::BackupGateway::Hypervisor,
      AWS::Batch::ComputeEnvironment, AWS::Batch::ConsumableResource, AWS::Batch::JobQueue,
      AWS::Batch::ServiceEnvironment, AWS::BcmPricingCalculator::BillEstimate, AWS::BcmPricingCalculator::BillScenario,
      AWS::BcmPricingCalculator::WorkloadEstimate, AWS::Bedrock::DataAutomationProject, AWS::Bedrock::Guardrail,
      AWS::Bedrock::IntelligentPromptRouter, AWS::Bedrock::Prompt, AWS::Bedrock::RetrievalInstruction,
      AWS::BedrockAgentCore::BrowserCustom, AWS::BedrockAgentCore::CodeInterpreterCustom,
      AWS::BedrockAgentCore::ConfigurationBundle, AWS::BedrockAgentCore::ConsentPortal,
      AWS::BedrockAgentCore::Evaluator, AWS::BedrockAgentCore::Harness, AWS::BedrockAgentCore::PaymentManager,
      AWS::BedrockAgentCore::PolicyEngine, AWS::BedrockAgentCore::Runtime, AWS::BedrockAgentCore::WorkloadIdentity,
      AWS::BedrockMantle::Project, AWS::BillingConductor::CustomLineItem, AWS::Budgets::Budget, AWS::CE::CostCategory,
      AWS::Cases::Field, AWS::Cases::Layout, AWS::CertificateManager::Account,
      AWS::CertificateManager::AcmeDomainValidation, AWS::CertificateManager::AcmeExternalAccountBinding,
      AWS::Chime::AppInstanceBot, AWS::Chime::MediaPipelineKinesisVideoStreamPool, AWS::Chime::SipMediaApplication,
      AWS::CleanRooms::Collaboration, AWS::CleanRooms::ConfiguredTable, AWS::CleanRoomsML::ConfiguredModelAlgorithm,
      AWS::CleanRoomsML::TrainingDataset, AWS::CloudExtensions::ProfileEntry, AWS::CloudFormation::Publisher,
      AWS::CloudFormation::TypeActivation, AWS::CloudFront::CloudFrontOriginAccessIdentity,
      AWS::CloudFront::DistributionTenant, AWS::CloudFront::PublicKey, AWS::CloudFront::VpcOrigin,
      AWS::CloudWatch::Alert, AWS::CloudWatch::Domain, AWS::CloudWatch::DomainAccessGrantForOrganization,
      AWS::CloudWatch::DomainForOrganization, AWS::CloudWatch::Experiment, AWS::CloudWatch::OTelEnrichment,
      AWS::CodeBuild::Project, AWS::CodeBuild::SourceCredential, AWS::CodeConnections::Host,
      AWS::CodeDeploy::Application, AWS::Cognito::IdentityPoolPrincipalTag, AWS::Cognito::ManagedLoginBranding,
      AWS::Cognito::Terms, AWS::Cognito::UserPoolClient, AWS::Cognito::UserPoolDomain,
      AWS::Cognito::UserPoolResourceServer, AWS::Config::ConfigurationAggregator, AWS::Config::ConfigurationRecorder,
      AWS::Config::ConformancePack, AWS::Config::DeliveryChannel, AWS::Config::OrganizationConformancePack,
      AWS::Connect::AgentStatus, AWS::Connect::ApprovedOrigin, AWS::Connect::ContactFlowModule,
      AWS::Connect::DataTableAttribute, AWS::Connect::DataTableRecord, AWS::Connect::EmailAddress,
      AWS::Connect::EvaluationForm, AWS::Connect::HoursOfOperation, AWS::Connect::PredefinedAttribute,
      AWS::Connect::Prompt, AWS::Connect::Queue, AWS::Connect::QuickConnect, AWS::Connect::SecurityKey,
      AWS::Connect::TestCase, AWS::Connect::UseCase, AWS::Connect::UserHierarchyStructure, AWS::Connect::Vocabulary,
      AWS::Connect::Workspace, AWS::ConnectCampaignsV2::InstanceOnboarding, AWS::ControlTower::EnabledBaseline,
      AWS::CredentialBroker::CredentialProviderPool, AWS::DMS::DataMigration, AWS::DMS::MigrationProject,
      AWS::DataBrew::Dataset, AWS::DataBrew::Project, AWS::DataZone::DomainUnit, AWS::DataZone::EnvironmentActions,
      AWS::DataZone::Owner, AWS::Deadline::Budget, AWS::Deadline::Farm, AWS::Deadline::MeteredProduct,
      AWS::Deadline::Queue, AWS::Deadline::QueueEnvironment, AWS::Deadline::Worker, AWS::Detective::MemberInvitation,
      AWS::DevOpsAgent::Asset, AWS::DevOpsGuru::NotificationChannel, AWS::DevOpsGuru::ResourceCollection,
      AWS::DeviceFarm::DevicePool, AWS::DeviceFarm::TestGridProject, AWS::DocDB::GlobalCluster,
      AWS::EC2::ApplicationStatusCheck, AWS::EC2::CapacityManagerDataExport, AWS::EC2::CapacityReservation,
      AWS::EC2::EIP, AWS::EC2::Host, AWS::EC2::IPv4Pool, AWS::EC2::InstanceEventWindow,
      AWS::EC2::IpamExternalResourceVerificationToken, AWS::EC2::SqlHaStandbyDetectedInstance,
      AWS::ECR::PullTimeUpdateExclusion, AWS::EKS::AccessEntry, AWS::EKS::Addon, AWS::EKS::Capability,
      AWS::EKS::Nodegroup, AWS::EMR::Step, AWS::EMR::Studio, AWS::EMRContainers::VirtualCluster,
      AWS::EMRServerless::Application, AWS::ElastiCache::User, AWS::ElasticBeanstalk::Application,
      AWS::ElasticBeanstalk::Environment, AWS::ElementalInference::Dictionary, AWS::ElementalInference::Feed,
      AWS::EntityResolution::IdNamespace, AWS::EventSchemas::Discoverer, AWS::EventSchemas::Registry,
      AWS::Evidently::Experiment, AWS::Evidently::Feature, AWS::Evidently::Launch, AWS::Evidently::Segment,
      AWS::FMS::NotificationChannel, AWS::FSx::SnapmirrorRelationship, AWS::FraudDetector::Label,
      AWS::FraudDetector::Outcome, AWS::FraudDetector::Variable, AWS::GameLift::GameSessionQueue,
      AWS::GameLift::Location, AWS::GameLift::Script, AWS::GameLiftStreams::Application, AWS::Glue::Classifier,
      AWS::Glue::Crawler, AWS::Glue::IntegrationResourceProperty, AWS::Glue::Partition,
      AWS::Glue::SchemaVersionMetadata, AWS::Glue::Session, AWS::Glue::Table, AWS::Glue::TableOptimizer,
      AWS::GroundStation::DataflowEndpointGroupV2, AWS::GuardDuty::Master, AWS::IVS::PlaybackKeyPair,
      AWS::IVS::PublicKey, AWS::IVS::Stage, AWS::IVS::StreamKey, AWS::IVSChat::Room, AWS::ImageBuilder::Component,
      AWS::ImageBuilder::Image, AWS::Invoicing::InvoiceUnit, AWS::IoT::Command, AWS::IoT::Dimension, AWS::IoT::Logging,
      AWS::IoT::OTAUpdate, AWS::IoT::ResourceSpecificLogging, AWS::IoT::ScheduledAudit, AWS::IoT::Stream,
      AWS::IoT::Thing, AWS::IoTFleetWise::DecoderManifest, AWS::IoTFleetWise::ModelManifest,
      AWS::IoTFleetWise::SignalCatalog, AWS::IoTFleetWise::Vehicle, AWS::IoTManagedIntegrations::ManagedThing,
      AWS::IoTSecureTunneling::Tunnel, AWS::IoTSiteWise::Application, AWS::IoTSiteWise::AssetModel,
      AWS::IoTSiteWise::ComputationModel, AWS::IoTSiteWise::Portal, AWS::IoTSiteWise::Project,
      AWS::IoTTwinMaker::Entity, AWS::IoTTwinMaker::Scene, AWS::IoTWireless::PartnerAccount,
      AWS::IoTWireless::WirelessDevice, AWS::KafkaConnect::CustomPlugin, AWS::Kendra::Faq, AWS::Kendra::Thesaurus,
      AWS::Kinesis::StreamConsumer, AWS::KinesisVideo::SignalingChannel, AWS::LakeFormation::Resource,
      AWS::LakeFormation::Tag, AWS::Lex::Bot, AWS::LicenseManager::License, AWS::LicenseManager::ReportGenerator,
      AWS::Lightsail::ContactMethod, AWS::Lightsail::StaticIp, AWS::Location::APIKey, AWS::Location::Map,
      AWS::Location::PlaceIndex, AWS::Location::RouteCalculator, AWS::Location::TrackerConsumer, AWS::Logs::Delivery,
      AWS::Logs::Transformer, AWS::LookoutEquipment::InferenceScheduler, AWS::M2::Application, AWS::M2::Environment,
      AWS::MGN::Application, AWS::MGN::Wave, AWS::MPA::ApprovalTeam, AWS::MSK::BatchScramSecret,
      AWS::Macie::CustomDataIdentifier, AWS::ManagedBlockchain::Accessor, AWS::MediaConvert::Preset,
      AWS::MediaConvert::Queue, AWS::MediaPackage::Asset, AWS::MemoryDB::User, AWS::Neptune::GlobalCluster,
      AWS::NetworkMonitor::Probe, AWS::Notifications::NotificationHub, AWS::NotificationsContacts::EmailContact,
      AWS::Oam::Sink, AWS::ObservabilityAdmin::TelemetryEnrichment, AWS::ObservabilityAdmin::TelemetryPipelines,
      AWS::Organizations::OrganizationalUnit, AWS::Outposts::Site, AWS::PCAConnectorAD::DirectoryRegistration,
      AWS::PCAConnectorAD::ServicePrincipalName, AWS::PCAConnectorAD::TemplateGroupAccessControlEntry,
      AWS::PCAConnectorSCEP::Challenge, AWS::PCS::Cluster, AWS::PCS::Queue, AWS::PI::PerfReports,
      AWS::Panorama::ApplicationInstance, AWS::Personalize::EventTracker, AWS::Personalize::MetricAttribution,
      AWS::Polly::Lexicon, AWS::QBusiness::DataAccessor, AWS::QBusiness::Plugin, AWS::QBusiness::Retriever,
      AWS::QBusiness::WebExperience, AWS::QuickSight::Analysis, AWS::QuickSight::Brand, AWS::QuickSight::Folder,
      AWS::QuickSight::OAuthClientApplication, AWS::QuickSight::Theme, AWS::QuickSight::Topic, AWS::QuickSight::TopicV2,
      AWS::RDS::GlobalCluster, AWS::Redshift::QEV2IdcApplication, AWS::Redshift::RedshiftIdcApplication,
      AWS::RedshiftServerless::Workgroup, AWS::RefactorSpaces::Application, AWS::RefactorSpaces::Environment,
      AWS::Rekognition::StreamProcessor, AWS::ResilienceHub::App, AWS::ResilienceHubV2::System,
      AWS::ResilienceHubV2::UserJourney, AWS::ResourceExplorer2::Index, AWS::RoboMaker::Robot,
      AWS::RoboMaker::RobotApplication, AWS::RoboMaker::SimulationApplication, AWS::RolesAnywhere::CRL,
      AWS::RolesAnywhere::TrustAnchor, AWS::Route53::CidrCollection, AWS::Route53::DNSSEC, AWS::Route53::HealthCheck,
      AWS::Route53::KeySigningKey, AWS::Route53::RecordSetProtection, AWS::Route53::TrafficPolicyInstance,
      AWS::S3::AccessGrantsInstance, AWS::S3::AccessGrantsLocation, AWS::S3::StorageLens, AWS::S3Tables::Namespace,
      AWS::S3Tables::StorageLens, AWS::SCN::Namespace, AWS::SES::EmailIdentity, AWS::SES::MailManagerAddonInstance,
      AWS::SES::MailManagerIngressPoint, AWS::SES::MailManagerRelay, AWS::SES::Tenant, AWS::SES::VdmAttributes,
      AWS::SMSVOICE::Pool, AWS::SMSVOICE::VerifiedDestinationNumber, AWS::SSM::Document, AWS::SSM::MaintenanceWindow,
      AWS::SSM::OpsItem, AWS::SSM::Parameter, AWS::SSM::PatchBaseline, AWS::SSM::ResourceDataSync,
      AWS::SSMContacts::Contact, AWS::SSMContacts::ContactChannel, AWS::SSMContacts::Rotation,
      AWS::SSMQuickSetup::ConfigurationManager, AWS::SSMQuickSetup::LifecycleAutomation, AWS::SSO::Application,
      AWS::SSO::TrustedTokenIssuer, AWS::SageMaker::Algorithm, AWS::SageMaker::App, AWS::SageMaker::Artifact,
      AWS::SageMaker::ComputeQuota, AWS::SageMaker::Context, AWS::SageMaker::Device, AWS::SageMaker::Extension,
      AWS::SageMaker::HumanTaskUi, AWS::SageMaker::Image, AWS::SageMaker::InferenceComponent,
      AWS::SageMaker::InferenceExperiment, AWS::SageMaker::InferenceRouter, AWS::SageMaker::Model,
      AWS::SageMaker::ModelCard, AWS::SageMaker::Project, AWS::SageMaker::Workforce, AWS::SageMaker::Workteam,
      AWS::SecurityAgent::Application, AWS::SecurityAgent::Artifact, AWS::SecurityAgent::SecurityRequirementPack,
      AWS::SecurityAgent::TargetDomain, AWS::SecurityHub::AggregatorV2, AWS::SecurityHub::AutomationRuleV2,
      AWS::SecurityHub::ConnectorV2, AWS::SecurityHub::FindingAggregator, AWS::SecurityHub::Insight,
      AWS::SecurityHub::Standard, AWS::ServiceCatalog::CloudFormationProduct, AWS::ServiceCatalog::Portfolio,
      AWS::ServiceCatalog::TagOption, AWS::ServiceCatalogAppRegistry::Application, AWS::ServiceDiscovery::HttpNamespace,
      AWS::ServiceDiscovery::Instance, AWS::ServiceDiscovery::PrivateDnsNamespace,
      AWS::ServiceDiscovery::PublicDnsNamespace, AWS::SimSpaceWeaver::Simulation, AWS::StepFunctions::Activity,
      AWS::StepFunctions::StateMachine, AWS::StorageGateway::TapePool, AWS::SupportAuthZ::SupportPermit,
      AWS::Synthetics::Canary, AWS::SystemsManagerSAP::Application, AWS::Transcribe::CallAnalyticsCategory,
      AWS::Transcribe::MedicalVocabulary, AWS::Transcribe::Vocabulary, AWS::Transfer::Agreement, AWS::Transfer::HostKey,
      AWS::Transfer::Server, AWS::Transfer::User, AWS::Transfer::WebApp, AWS::Translate::ParallelData,
      AWS::Translate::Terminology, AWS::WellArchitected::AgentContext, AWS::WellArchitected::AgentGoal,
      AWS::WellArchitected::Lens, AWS::Wisdom::AIGuardrail, AWS::Wisdom::AIPrompt, AWS::Wisdom::Assistant,
      AWS::Wisdom::QuickResponse, AWS::WorkSpaces::Directory, AWS::WorkSpaces::WorkspacesPool,
      AWS::WorkSpacesThinClient::Environment, AWS::WorkSpacesWeb::Portal, AWS::WorkSpacesWeb::SessionLogger]
