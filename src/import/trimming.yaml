# What a generated entry leaves out, beyond the defaults in schema/behaviour and in the schemas. trimming.rs gives the
# form of each fact. Leaving a value out changes nothing in the resource, and `drift` still watches it.
#
# A model wrote these down from its knowledge of the services. None was tried against a live account.

AWS::EC2::Subnet:
  - {paths: [/AvailabilityZoneId], beside: /AvailabilityZone, because: &one-of "A read gives both, and a create takes one."}
  - {values: {/Ipv6Native: false}, because: &default These are the API's defaults.}
AWS::EC2::SecurityGroup:
  - {values: {/SecurityGroupEgress: [{CidrIp: 0.0.0.0/0, IpProtocol: "-1", FromPort: -1, ToPort: -1}]}, because: &egress A new group has this rule.}
  - {values: {/SecurityGroupEgress: [{CidrIp: 0.0.0.0/0, IpProtocol: "-1"}]}, because: *egress}
AWS::EC2::SecurityGroupIngress:
  - {paths: [/GroupName], beside: /GroupId, because: *one-of}
  - {paths: [/SourceSecurityGroupName], beside: /SourceSecurityGroupId, because: *one-of}
AWS::EC2::Route:
  - {paths: [/VpcEndpointId], matching: ^(igw|vgw)-, because: &target A read gives a gateway or an endpoint under both names.}
  - {paths: [/GatewayId], matching: ^vpce-, beside: /VpcEndpointId, because: *target}
AWS::EC2::EIP:
  - {values: {/PublicIpv4Pool: amazon}, because: *default}
  - {paths: [/NetworkBorderGroup], matching: "^[a-z]+(-[a-z]+)+-[0-9]$", because: It is the region unless one is chosen.}
AWS::EC2::NatGateway:
  - {values: {/ConnectivityType: public, /AvailabilityMode: zonal, /SecondaryPrivateIpAddressCount: 0}, because: *default}
  - {paths: [/VpcId], beside: /SubnetId, because: *one-of}
AWS::EC2::Instance:
  - values: {/Tenancy: default, /SourceDestCheck: true, /DisableApiTermination: false, /Monitoring: false,
      /EbsOptimized: false, /InstanceInitiatedShutdownBehavior: stop, /EnclaveOptions: {Enabled: false},
      /HibernationOptions: {Configured: false}, /PrivateDnsNameOptions: {HostnameType: ip-name,
        EnableResourceNameDnsARecord: false, EnableResourceNameDnsAAAARecord: false}}
    because: *default
  - {paths: [/SecurityGroups], beside: /SecurityGroupIds, because: *one-of}
  - {paths: [/AvailabilityZone], beside: /SubnetId, because: The subnet decides the zone.}
AWS::ElasticLoadBalancingV2::LoadBalancer:
  - {paths: [/SubnetMappings], beside: /Subnets, matching: '^\[(\{"SubnetId":"[^"]+"\},?)+\]$', because: *one-of}
  - values: {/Type: application, /IpAddressType: ipv4, /EnablePrefixForIpv6SourceNat: "off"}
    attributes:
      /LoadBalancerAttributes:
        access_logs.s3.enabled: "false"
        connection_logs.s3.enabled: "false"
        health_check_logs.s3.enabled: "false"
        client_keep_alive.seconds: "3600"
        deletion_protection.enabled: "false"
        idle_timeout.timeout_seconds: "60"
        ipv6.deny_all_igw_traffic: "false"
        routing.http.desync_mitigation_mode: defensive
        routing.http.drop_invalid_header_fields.enabled: "false"
        routing.http.preserve_host_header.enabled: "false"
        routing.http.x_amzn_tls_version_and_cipher_suite.enabled: "false"
        routing.http.xff_client_port.enabled: "false"
        routing.http.xff_header_processing.mode: append
        routing.http2.enabled: "true"
        waf.fail_open.enabled: "false"
        zonal_shift.config.enabled: "false"
    because: *default
AWS::ElasticLoadBalancingV2::TargetGroup:
  - values: {/IpAddressType: ipv4, /ProtocolVersion: HTTP1, /HealthCheckEnabled: true, /HealthCheckPort: traffic-port}
    attributes:
      /TargetGroupAttributes:
        deregistration_delay.timeout_seconds: "300"
        load_balancing.algorithm.anomaly_mitigation: "off"
        load_balancing.algorithm.type: round_robin
        load_balancing.cross_zone.enabled: use_load_balancer_configuration
        slow_start.duration_seconds: "0"
        stickiness.app_cookie.duration_seconds: "86400"
        stickiness.enabled: "false"
        stickiness.lb_cookie.duration_seconds: "86400"
        stickiness.type: lb_cookie
        target_group_health.dns_failover.minimum_healthy_targets.count: "1"
        target_group_health.dns_failover.minimum_healthy_targets.percentage: "off"
        target_group_health.unhealthy_state_routing.minimum_healthy_targets.count: "1"
        target_group_health.unhealthy_state_routing.minimum_healthy_targets.percentage: "off"
    because: *default
AWS::ElasticLoadBalancingV2::Listener:
  - {attributes: {/ListenerAttributes: {routing.http.response.server.enabled: "true"}}, because: *default}
AWS::AutoScaling::AutoScalingGroup:
  - values: {/Cooldown: "300", /HealthCheckType: EC2, /NewInstancesProtectedFromScaleIn: false,
      /TerminationPolicies: [Default], /AvailabilityZoneDistribution: {CapacityDistributionStrategy: balanced-best-effort},
      /CapacityReservationSpecification: {CapacityReservationPreference: default}}
    because: *default
  - {paths: [/AvailabilityZones, /AvailabilityZoneIds], beside: /VPCZoneIdentifier, because: The subnets decide the zones.}
  - {paths: [/ServiceLinkedRoleARN], matching: /AWSServiceRoleForAutoScaling$, because: *default}

AWS::IAM::Role:
  - {values: {/Path: /, /MaxSessionDuration: 3600}, because: *default}
AWS::IAM::User: &path [{values: {/Path: /}, because: *default}]
AWS::IAM::Group: *path
AWS::IAM::InstanceProfile: *path
AWS::IAM::ManagedPolicy:
  - paths: [/Roles, /Users, /Groups]
    because: An attachment shows at both ends, and is declared by the role, user or group, which may be someone else's.
AWS::KMS::Key:
  - values: {/Enabled: true, /EnableKeyRotation: false, /MultiRegion: false, /KeySpec: SYMMETRIC_DEFAULT,
      /KeyUsage: ENCRYPT_DECRYPT, /Origin: AWS_KMS}
    because: *default
AWS::Cognito::UserPool:
  - elements: [/Schema]
    matching: >-
      (?x)"Name":"(sub|identities)"|"Mutable":true,"Name":"((given_|family_|middle_|nick)?name|preferred_username|profile
      |picture|website|(email|phone_number)(_verified)?|gender|birthdate|zoneinfo|locale|address|updated_at)".*"Required":false
    because: Every pool has the standard attributes.
AWS::SSM::Parameter:
  - {values: {/DataType: text, /Tier: Standard}, because: *default}

AWS::S3::Bucket:
  - values:
      /AbacStatus: Disabled
      /PublicAccessBlockConfiguration:
        {BlockPublicAcls: true, BlockPublicPolicy: true, IgnorePublicAcls: true, RestrictPublicBuckets: true}
      /OwnershipControls: {Rules: [{ObjectOwnership: BucketOwnerEnforced}]}
      /BucketEncryption:
        ServerSideEncryptionConfiguration: [{BucketKeyEnabled: false, ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}}]
    because: A new bucket has these.
  - values:
      /BucketEncryption:
        ServerSideEncryptionConfiguration: [{BucketKeyEnabled: false, ServerSideEncryptionByDefault: {SSEAlgorithm: AES256},
          BlockedEncryptionTypes: {EncryptionType: [SSE-C]}}]
    because: Newer buckets also refuse keys that a caller brings.
AWS::ECR::Repository:
  - values: {/ImageTagMutability: MUTABLE, /ImageScanningConfiguration: {ScanOnPush: false},
      /EncryptionConfiguration: {EncryptionType: AES256}}
    because: *default
AWS::DynamoDB::Table:
  - values: {/DeletionProtectionEnabled: false, /TableClass: STANDARD, /SSESpecification: {SSEEnabled: false},
      /TimeToLiveSpecification: {Enabled: false}, /ContributorInsightsSpecification: {Enabled: false},
      /PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: false},
      /WarmThroughput: {ReadUnitsPerSecond: 12000, WriteUnitsPerSecond: 4000}}
    because: *default
AWS::RDS::DBInstance:
  - values: {/MultiAZ: false, /DeletionProtection: false, /CopyTagsToSnapshot: false, /AutoMinorVersionUpgrade: true,
      /EnableIAMDatabaseAuthentication: false, /EnablePerformanceInsights: false, /ManageMasterUserPassword: false,
      /MonitoringInterval: 0, /NetworkType: IPV4, /DedicatedLogVolume: false, /StorageThroughput: 0, /BackupTarget: region,
      /StorageEncrypted: false, /DatabaseInsightsMode: standard, /PromotionTier: 1,
      /EngineLifecycleSupport: open-source-rds-extended-support, /DBSubnetGroupName: default, /MasterUserSecret: {}}
    because: *default
  - {paths: [/DBParameterGroupName, /OptionGroupName], matching: "^default[.:]", because: &engines It is the engine's own.}
  - {paths: [/LicenseModel], matching: ^(general-public|postgresql)-license$, because: *engines}
  - paths: [/CACertificateIdentifier]
    matching: ^rds-ca-rsa2048-g1$
    because: RDS chooses it, and replaces it when it expires.
  - paths: [/AllocatedStorage, /BackupRetentionPeriod, /DBName, /EngineVersion, /KmsKeyId, /MasterUsername, /Port,
      /PreferredBackupWindow, /StorageEncrypted, /StorageType, /VPCSecurityGroups, /EnableCloudwatchLogsExports,
      /EnableIAMDatabaseAuthentication, /DeletionProtection]
    beside: /DBClusterIdentifier
    because: A member's read repeats these from its cluster, which alone can change them.
  - {paths: [/AvailabilityZone], because: "RDS chooses it, and a failover moves it."}
AWS::RDS::DBCluster:
  - values: {/DeletionProtection: false, /CopyTagsToSnapshot: false, /AutoMinorVersionUpgrade: true, /EngineMode: provisioned,
      /EnableIAMDatabaseAuthentication: false, /EnableHttpEndpoint: false, /ManageMasterUserPassword: false,
      /EnableGlobalWriteForwarding: false, /EnableLocalWriteForwarding: false, /NetworkType: IPV4, /StorageType: aurora,
      /AllocatedStorage: 1, /DatabaseInsightsMode: standard, /EngineLifecycleSupport: open-source-rds-extended-support,
      /StorageEncrypted: false, /DBSubnetGroupName: default, /MasterUserSecret: {}}
    because: *default
  - {paths: [/DBClusterParameterGroupName], matching: "^default[.:]", because: *engines}
  - {paths: [/AvailabilityZones], because: "RDS makes them up to three, whatever was asked for."}

AWS::SQS::Queue:
  - values: {/DelaySeconds: 0, /MessageRetentionPeriod: 345600, /ReceiveMessageWaitTimeSeconds: 0, /VisibilityTimeout: 30,
      /MaximumMessageSize: 1048576, /SqsManagedSseEnabled: true, /KmsDataKeyReusePeriodSeconds: 300,
      /ContentBasedDeduplication: false, /DeduplicationScope: queue, /FifoThroughputLimit: perQueue}
    because: *default
AWS::SNS::Topic:
  - {values: {/FifoTopic: false, /ContentBasedDeduplication: false}, because: *default}
AWS::SNS::Subscription:
  - {values: {/RawMessageDelivery: false, /FilterPolicyScope: MessageAttributes}, because: *default}
AWS::Events::Rule:
  - {values: {/EventBusName: default}, because: *default}
AWS::Logs::LogGroup:
  - {values: {/DeletionProtectionEnabled: false, /BearerTokenAuthenticationEnabled: false}, because: *default}
AWS::CloudWatch::Alarm:
  - {values: {/ActionsEnabled: true, /TreatMissingData: missing}, because: *default}
AWS::Lambda::Function:
  - values: {/MemorySize: 128, /Timeout: 3, /PackageType: Zip, /Architectures: [x86_64], /EphemeralStorage: {Size: 512},
      /TracingConfig: {Mode: PassThrough}, /RecursiveLoop: Terminate, /RuntimeManagementConfig: {UpdateRuntimeOn: Auto}}
    because: *default
  - paths: [/LoggingConfig]
    matching: '^\{"LogFormat":"Text","LogGroup":"/aws/lambda/[^"/]+"\}$'
    because: A function logs to the group of its own name.
AWS::ECS::Cluster:
  - {values: {/ClusterSettings: [{Name: containerInsights, Value: disabled}]}, because: *default}
AWS::ECS::Service:
  - values: {/EnableECSManagedTags: false, /EnableExecuteCommand: false, /PropagateTags: NONE, /SchedulingStrategy: REPLICA,
      /HealthCheckGracePeriodSeconds: 0, /DeploymentController: {Type: ECS}}
    because: *default
  - {paths: [/Role], matching: /AWSServiceRoleForECS$, because: "ECS uses this role by itself, and a create refuses it."}
AWS::ApiGateway::RestApi:
  - {values: {/ApiKeySourceType: HEADER, /DisableExecuteApiEndpoint: false}, because: *default}
AWS::ApiGatewayV2::Api:
  - {values: {/DisableExecuteApiEndpoint: false, /IpAddressType: ipv4}, because: *default}
