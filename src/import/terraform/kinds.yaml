# The `aws` provider's resource types. ../rule.rs gives the form of a rule. `awscc` types need none, and a type
# that is not here is matched by its name and its ARN.
#
# Attributes are those of provider 6.46.0, and identifiers follow each schema's `primaryIdentifier`. None was tried
# against a live account.

# Networks
aws_vpc: {type: AWS::EC2::VPC}
aws_default_vpc: {type: AWS::EC2::VPC}
aws_vpc_ipv4_cidr_block_association: {type: AWS::EC2::VPCCidrBlock, id: ["${id}|${vpc_id}"]}
aws_vpc_dhcp_options: {type: AWS::EC2::DHCPOptions}
aws_vpc_dhcp_options_association: {type: AWS::EC2::VPCDHCPOptionsAssociation, id: ["${dhcp_options_id}|${vpc_id}"]}
aws_subnet: {type: AWS::EC2::Subnet}
aws_default_subnet: {type: AWS::EC2::Subnet}
aws_internet_gateway:
  type: AWS::EC2::InternetGateway
  also: [&attachment {type: AWS::EC2::VPCGatewayAttachment, id: ["IGW|${vpc_id}"]}]
aws_internet_gateway_attachment: *attachment
aws_egress_only_internet_gateway: {type: AWS::EC2::EgressOnlyInternetGateway}
aws_vpn_gateway:
  type: AWS::EC2::VPNGateway
  also: [{type: AWS::EC2::VPCGatewayAttachment, id: ["VGW|${vpc_id}"]}]
aws_customer_gateway: {type: AWS::EC2::CustomerGateway}
aws_vpn_connection: {type: AWS::EC2::VPNConnection}
aws_route_table: &route-table
  type: AWS::EC2::RouteTable
  also:
    - type: AWS::EC2::Route
      each: route
      unless: {each.gateway_id: [local]}
      id: ["${id}|${each.cidr_block}", "${id}|${each.ipv6_cidr_block}", "${id}|${each.destination_prefix_list_id}"]
aws_default_route_table: *route-table
aws_route:
  type: AWS::EC2::Route
  id: ["${route_table_id}|${destination_cidr_block}", "${route_table_id}|${destination_ipv6_cidr_block}",
    "${route_table_id}|${destination_prefix_list_id}"]
aws_route_table_association:
  when: {gateway_id: [""]}
  type: AWS::EC2::SubnetRouteTableAssociation
  otherwise: {type: AWS::EC2::GatewayRouteTableAssociation, id: ["${gateway_id}"]}
aws_nat_gateway: {type: AWS::EC2::NatGateway}
aws_eip: {type: AWS::EC2::EIP, id: ["${public_ip}|${allocation_id}", "${public_ip}|${id}"]}
aws_eip_association: {type: AWS::EC2::EIPAssociation}
aws_network_acl: &network-acl
  type: AWS::EC2::NetworkAcl
  also:
    - {type: AWS::EC2::NetworkAclEntry, each: ingress, id: ["${id}|${each.rule_no}|false"]}
    - {type: AWS::EC2::NetworkAclEntry, each: egress, id: ["${id}|${each.rule_no}|true"]}
aws_default_network_acl: *network-acl
aws_network_acl_rule: {type: AWS::EC2::NetworkAclEntry, id: ["${network_acl_id}|${rule_number}|${egress=false}"]}
aws_network_acl_association: {type: AWS::EC2::SubnetNetworkAclAssociation}
aws_network_interface: {type: AWS::EC2::NetworkInterface}
aws_security_group: {type: AWS::EC2::SecurityGroup}
aws_default_security_group: {type: AWS::EC2::SecurityGroup}
# One with several address blocks is several rules, and has no id of its own.
aws_security_group_rule:
  when: {security_group_rule_id: [""]}
  part_of: AWS::EC2::SecurityGroup
  id: ["${security_group_id}"]
  otherwise:
    when: {type: [ingress]}
    type: AWS::EC2::SecurityGroupIngress
    id: ["${security_group_rule_id}"]
    otherwise: {type: AWS::EC2::SecurityGroupEgress, id: ["${security_group_rule_id}"]}
aws_vpc_security_group_ingress_rule: {type: AWS::EC2::SecurityGroupIngress}
aws_vpc_security_group_egress_rule: {type: AWS::EC2::SecurityGroupEgress}
aws_vpc_endpoint: {type: AWS::EC2::VPCEndpoint}
aws_vpc_endpoint_route_table_association: {part_of: AWS::EC2::VPCEndpoint, id: ["${vpc_endpoint_id}"]}
aws_vpc_endpoint_service: {type: AWS::EC2::VPCEndpointService}
aws_vpc_peering_connection: {type: AWS::EC2::VPCPeeringConnection}
aws_flow_log: {type: AWS::EC2::FlowLog}
aws_ec2_managed_prefix_list: {type: AWS::EC2::PrefixList}
aws_ec2_transit_gateway: {type: AWS::EC2::TransitGateway}
aws_ec2_transit_gateway_vpc_attachment: {type: AWS::EC2::TransitGatewayVpcAttachment}
aws_ec2_transit_gateway_route_table: {type: AWS::EC2::TransitGatewayRouteTable}
aws_ec2_transit_gateway_route:
  type: AWS::EC2::TransitGatewayRoute
  id: ["${transit_gateway_route_table_id}|${destination_cidr_block}"]

# Load balancers, DNS and the edge
aws_lb: &load-balancer {type: AWS::ElasticLoadBalancingV2::LoadBalancer}
aws_alb: *load-balancer
aws_lb_target_group: &target-group {type: AWS::ElasticLoadBalancingV2::TargetGroup}
aws_alb_target_group: *target-group
aws_lb_listener: &listener {type: AWS::ElasticLoadBalancingV2::Listener}
aws_alb_listener: *listener
aws_lb_listener_rule: &listener-rule {type: AWS::ElasticLoadBalancingV2::ListenerRule}
aws_alb_listener_rule: *listener-rule
aws_lb_target_group_attachment: &target
  cannot: a target group's targets come and go, so a generated entry declares none; add it to Targets by hand
aws_alb_target_group_attachment: *target
aws_elb: {type: AWS::ElasticLoadBalancing::LoadBalancer}
aws_route53_zone: {type: AWS::Route53::HostedZone}
aws_route53_record:
  type: AWS::Route53::RecordSet
  id: ["${fqdn}|${zone_id}|${type}|${set_identifier=}", "${fqdn}.|${zone_id}|${type}|${set_identifier=}"]
aws_route53_health_check: {type: AWS::Route53::HealthCheck}
aws_acm_certificate: {type: AWS::CertificateManager::Certificate, id: ["${arn}"]}
aws_acm_certificate_validation: {part_of: AWS::CertificateManager::Certificate, id: ["${certificate_arn}"]}
aws_cloudfront_distribution: {type: AWS::CloudFront::Distribution}
aws_cloudfront_origin_access_control: {type: AWS::CloudFront::OriginAccessControl}
aws_cloudfront_origin_access_identity: {type: AWS::CloudFront::CloudFrontOriginAccessIdentity}
aws_cloudfront_cache_policy: {type: AWS::CloudFront::CachePolicy}
aws_cloudfront_function: {type: AWS::CloudFront::Function, id: ["${arn}"]}
aws_wafv2_web_acl: {type: AWS::WAFv2::WebACL, id: ["${name}|${id}|${scope}"]}
aws_wafv2_ip_set: {type: AWS::WAFv2::IPSet, id: ["${name}|${id}|${scope}"]}
aws_wafv2_web_acl_association: {type: AWS::WAFv2::WebACLAssociation, id: ["${resource_arn}|${web_acl_arn}"]}
aws_service_discovery_private_dns_namespace: {type: AWS::ServiceDiscovery::PrivateDnsNamespace}
aws_service_discovery_service: {type: AWS::ServiceDiscovery::Service}

# Compute
aws_instance: {type: AWS::EC2::Instance}
aws_key_pair: {type: AWS::EC2::KeyPair}
aws_launch_template: {type: AWS::EC2::LaunchTemplate}
aws_placement_group: {type: AWS::EC2::PlacementGroup}
aws_ebs_volume: {type: AWS::EC2::Volume}
aws_volume_attachment: {type: AWS::EC2::VolumeAttachment, id: ["${volume_id}|${instance_id}"]}
aws_launch_configuration: {type: AWS::AutoScaling::LaunchConfiguration}
aws_autoscaling_group: {type: AWS::AutoScaling::AutoScalingGroup}
aws_autoscaling_attachment: {part_of: AWS::AutoScaling::AutoScalingGroup, id: ["${autoscaling_group_name}"]}
aws_autoscaling_policy: {type: AWS::AutoScaling::ScalingPolicy, id: ["${arn}"]}
aws_autoscaling_lifecycle_hook: {type: AWS::AutoScaling::LifecycleHook, id: ["${autoscaling_group_name}|${name}"]}
aws_autoscaling_schedule:
  type: AWS::AutoScaling::ScheduledAction
  id: ["${scheduled_action_name}|${autoscaling_group_name}"]
aws_appautoscaling_target:
  type: AWS::ApplicationAutoScaling::ScalableTarget
  id: ["${resource_id}|${scalable_dimension}|${service_namespace}"]
aws_appautoscaling_policy: {type: AWS::ApplicationAutoScaling::ScalingPolicy, id: ["${arn}|${scalable_dimension}"]}
aws_ecs_cluster: {type: AWS::ECS::Cluster, id: ["${name}"]}
aws_ecs_cluster_capacity_providers: {type: AWS::ECS::ClusterCapacityProviderAssociations, id: ["${cluster_name}"]}
aws_ecs_capacity_provider: {type: AWS::ECS::CapacityProvider, id: ["${name}"]}
aws_ecs_task_definition: {type: AWS::ECS::TaskDefinition, id: ["${arn}"]}
aws_ecs_service: {type: AWS::ECS::Service, id: ["${id}|${cluster:name}", "${id}|${cluster}"]}
aws_ecr_repository: {type: AWS::ECR::Repository}
aws_ecr_lifecycle_policy: {part_of: AWS::ECR::Repository, id: ["${repository}"]}
aws_ecr_repository_policy: {part_of: AWS::ECR::Repository, id: ["${repository}"]}
aws_eks_cluster: {type: AWS::EKS::Cluster}
aws_eks_node_group: {type: AWS::EKS::Nodegroup, id: ["${cluster_name}/${node_group_name}"]}
aws_eks_addon: {type: AWS::EKS::Addon, id: ["${cluster_name}|${addon_name}"]}
aws_eks_fargate_profile: {type: AWS::EKS::FargateProfile, id: ["${cluster_name}|${fargate_profile_name}"]}
aws_eks_access_entry: {type: AWS::EKS::AccessEntry, id: ["${principal_arn}|${cluster_name}"]}
aws_eks_access_policy_association: {part_of: AWS::EKS::AccessEntry, id: ["${principal_arn}|${cluster_name}"]}
aws_eks_pod_identity_association: {type: AWS::EKS::PodIdentityAssociation, id: ["${association_arn}"]}
aws_lambda_function:
  type: AWS::Lambda::Function
  id: ["${function_name}"]
  inputs: {/Code/S3Bucket: s3_bucket, /Code/S3Key: s3_key, /Code/S3ObjectVersion: s3_object_version,
    /Code/ImageUri: image_uri}
aws_lambda_permission:
  type: AWS::Lambda::Permission
  id: ["${function_name}:${qualifier}|${statement_id}", "${function_name}|${statement_id}"]
aws_lambda_alias: {type: AWS::Lambda::Alias, id: ["${arn}"]}
aws_lambda_event_source_mapping: {type: AWS::Lambda::EventSourceMapping}
aws_lambda_function_url: {type: AWS::Lambda::Url, id: ["${function_arn}"]}
aws_lambda_function_event_invoke_config:
  type: AWS::Lambda::EventInvokeConfig
  id: ["${function_name}|${qualifier=$LATEST}"]
aws_lambda_layer_version:
  type: AWS::Lambda::LayerVersion
  id: ["${arn}"]
  inputs: {/Content/S3Bucket: s3_bucket, /Content/S3Key: s3_key, /Content/S3ObjectVersion: s3_object_version}
aws_sfn_state_machine: {type: AWS::StepFunctions::StateMachine}

# APIs
aws_api_gateway_rest_api: {type: AWS::ApiGateway::RestApi}
aws_api_gateway_resource: {type: AWS::ApiGateway::Resource, id: ["${rest_api_id}|${id}"]}
aws_api_gateway_method: {type: AWS::ApiGateway::Method, id: &method ["${rest_api_id}|${resource_id}|${http_method}"]}
aws_api_gateway_integration: {part_of: AWS::ApiGateway::Method, id: *method}
aws_api_gateway_method_response: {part_of: AWS::ApiGateway::Method, id: *method}
aws_api_gateway_integration_response: {part_of: AWS::ApiGateway::Method, id: *method}
aws_api_gateway_deployment: {type: AWS::ApiGateway::Deployment, id: ["${id}|${rest_api_id}"]}
aws_api_gateway_stage: {type: AWS::ApiGateway::Stage, id: &stage ["${rest_api_id}|${stage_name}"]}
aws_api_gateway_method_settings: {part_of: AWS::ApiGateway::Stage, id: *stage}
aws_api_gateway_authorizer: {type: AWS::ApiGateway::Authorizer, id: ["${rest_api_id}|${id}"]}
aws_api_gateway_api_key: {type: AWS::ApiGateway::ApiKey}
aws_api_gateway_usage_plan: {type: AWS::ApiGateway::UsagePlan}
aws_api_gateway_domain_name: {type: AWS::ApiGateway::DomainName, id: ["${domain_name}"]}
aws_api_gateway_base_path_mapping: {type: AWS::ApiGateway::BasePathMapping, id: ["${domain_name}|${base_path=(none)}"]}
aws_apigatewayv2_api: {type: AWS::ApiGatewayV2::Api}
aws_apigatewayv2_stage: {type: AWS::ApiGatewayV2::Stage, id: ["${api_id}|${name}"]}
aws_apigatewayv2_route: {type: AWS::ApiGatewayV2::Route, id: ["${api_id}|${id}"]}
aws_apigatewayv2_integration: {type: AWS::ApiGatewayV2::Integration, id: ["${api_id}|${id}"]}
aws_apigatewayv2_authorizer: {type: AWS::ApiGatewayV2::Authorizer, id: ["${id}|${api_id}"]}
aws_apigatewayv2_domain_name: {type: AWS::ApiGatewayV2::DomainName}
aws_apigatewayv2_api_mapping: {type: AWS::ApiGatewayV2::ApiMapping, id: ["${id}|${domain_name}"]}

# Storage
aws_s3_bucket: {type: AWS::S3::Bucket}
aws_s3_bucket_policy: {type: AWS::S3::BucketPolicy, id: ["${bucket}"]}
aws_s3_bucket_versioning: &of-bucket {part_of: AWS::S3::Bucket, id: ["${bucket}"]}
aws_s3_bucket_accelerate_configuration: *of-bucket
aws_s3_bucket_analytics_configuration: *of-bucket
aws_s3_bucket_cors_configuration: *of-bucket
aws_s3_bucket_intelligent_tiering_configuration: *of-bucket
aws_s3_bucket_inventory: *of-bucket
aws_s3_bucket_lifecycle_configuration: *of-bucket
aws_s3_bucket_logging: *of-bucket
aws_s3_bucket_metric: *of-bucket
aws_s3_bucket_notification: *of-bucket
aws_s3_bucket_object_lock_configuration: *of-bucket
aws_s3_bucket_ownership_controls: *of-bucket
aws_s3_bucket_public_access_block: *of-bucket
aws_s3_bucket_replication_configuration: *of-bucket
aws_s3_bucket_server_side_encryption_configuration: *of-bucket
aws_s3_bucket_website_configuration: *of-bucket
aws_s3_bucket_acl: *of-bucket
aws_s3_object: &object {cannot: "an object in a bucket is data, and no Cloud Control type stands for it"}
aws_s3_bucket_object: *object
aws_efs_file_system: {type: AWS::EFS::FileSystem}
aws_efs_file_system_policy: {part_of: AWS::EFS::FileSystem, id: ["${file_system_id}"]}
aws_efs_backup_policy: {part_of: AWS::EFS::FileSystem, id: ["${file_system_id}"]}
aws_efs_mount_target: {type: AWS::EFS::MountTarget}
aws_efs_access_point: {type: AWS::EFS::AccessPoint}
aws_backup_vault: {type: AWS::Backup::BackupVault}
aws_backup_plan: {type: AWS::Backup::BackupPlan}

# Databases
aws_db_instance: {type: AWS::RDS::DBInstance, id: ["${identifier}"], inputs: {/MasterUserPassword: password}}
aws_rds_cluster:
  type: AWS::RDS::DBCluster
  id: ["${cluster_identifier}"]
  inputs: {/MasterUserPassword: master_password}
aws_rds_cluster_instance: {type: AWS::RDS::DBInstance, id: ["${identifier}"]}
aws_rds_cluster_parameter_group: {type: AWS::RDS::DBClusterParameterGroup}
aws_rds_global_cluster: {type: AWS::RDS::GlobalCluster}
aws_db_subnet_group: {type: AWS::RDS::DBSubnetGroup}
aws_db_parameter_group: {type: AWS::RDS::DBParameterGroup}
aws_db_option_group: {type: AWS::RDS::OptionGroup}
aws_db_event_subscription: {type: AWS::RDS::EventSubscription}
aws_db_proxy: {type: AWS::RDS::DBProxy}
aws_db_proxy_default_target_group: {type: AWS::RDS::DBProxyTargetGroup, id: ["${arn}"]}
aws_db_proxy_target: {part_of: AWS::RDS::DBProxy, id: ["${db_proxy_name}"]}
aws_dynamodb_table: {type: AWS::DynamoDB::Table}
aws_elasticache_cluster: {type: AWS::ElastiCache::CacheCluster}
aws_elasticache_replication_group:
  type: AWS::ElastiCache::ReplicationGroup
  inputs: {/AuthToken: auth_token, /CacheParameterGroupName: parameter_group_name,
    /CacheSubnetGroupName: subnet_group_name, /SecurityGroupIds: security_group_ids, /KmsKeyId: kms_key_id}
aws_elasticache_subnet_group: {type: AWS::ElastiCache::SubnetGroup}
aws_elasticache_parameter_group: {type: AWS::ElastiCache::ParameterGroup}
aws_redshift_cluster: {type: AWS::Redshift::Cluster, inputs: {/MasterUserPassword: master_password}}
aws_opensearch_domain: &search {type: AWS::OpenSearchService::Domain, id: ["${domain_name}"]}
aws_elasticsearch_domain: *search
aws_glue_catalog_database: {type: AWS::Glue::Database, id: ["${name}"]}
aws_glue_catalog_table: {type: AWS::Glue::Table, id: ["${catalog_id}|${database_name}|${name}"]}
aws_glue_crawler: {type: AWS::Glue::Crawler}
aws_glue_job: {type: AWS::Glue::Job}
aws_athena_workgroup: {type: AWS::Athena::WorkGroup}

# Messages and events
aws_sqs_queue:
  type: AWS::SQS::Queue
  also: [{type: AWS::SQS::QueueInlinePolicy, unless: {policy: [""]}}]
aws_sqs_queue_policy: {type: AWS::SQS::QueueInlinePolicy, id: ["${queue_url}"]}
aws_sqs_queue_redrive_policy: {part_of: AWS::SQS::Queue, id: ["${queue_url}"]}
aws_sqs_queue_redrive_allow_policy: {part_of: AWS::SQS::Queue, id: ["${queue_url}"]}
aws_sns_topic: {type: AWS::SNS::Topic}
aws_sns_topic_policy: {type: AWS::SNS::TopicInlinePolicy, id: ["${arn}"]}
aws_sns_topic_subscription: {type: AWS::SNS::Subscription}
aws_cloudwatch_event_bus: {type: AWS::Events::EventBus}
aws_cloudwatch_event_rule: {type: AWS::Events::Rule, id: ["${arn}"]}
aws_cloudwatch_event_target:
  when: {event_bus_name: [default, ""]}
  part_of: AWS::Events::Rule
  id: ["arn:${AWS::Partition}:events:${AWS::Region}:${AWS::AccountId}:rule/${rule}"]
  otherwise:
    part_of: AWS::Events::Rule
    id: ["arn:${AWS::Partition}:events:${AWS::Region}:${AWS::AccountId}:rule/${event_bus_name:name}/${rule}"]
aws_scheduler_schedule:
  when: {group_name: [default, ""]}
  type: AWS::Scheduler::Schedule
  id: ["${name}"]
  otherwise: {type: AWS::Scheduler::Schedule, id: ["${group_name}|${name}"]}
aws_scheduler_schedule_group: {type: AWS::Scheduler::ScheduleGroup}
aws_pipes_pipe: {type: AWS::Pipes::Pipe}
aws_kinesis_stream: {type: AWS::Kinesis::Stream, id: ["${name}"]}
aws_kinesis_firehose_delivery_stream: {type: AWS::KinesisFirehose::DeliveryStream, id: ["${name}"]}

# Monitoring
aws_cloudwatch_log_group: {type: AWS::Logs::LogGroup}
aws_cloudwatch_log_stream: {type: AWS::Logs::LogStream, id: ["${log_group_name}|${name}"]}
aws_cloudwatch_log_metric_filter: {type: AWS::Logs::MetricFilter, id: ["${log_group_name}|${name}"]}
aws_cloudwatch_log_subscription_filter: {type: AWS::Logs::SubscriptionFilter, id: ["${name}|${log_group_name}"]}
aws_cloudwatch_log_resource_policy: {type: AWS::Logs::ResourcePolicy, id: ["${policy_name}"]}
aws_cloudwatch_metric_alarm: {type: AWS::CloudWatch::Alarm}
aws_cloudwatch_composite_alarm: {type: AWS::CloudWatch::CompositeAlarm}
aws_cloudwatch_dashboard: {type: AWS::CloudWatch::Dashboard}
aws_cloudtrail: {type: AWS::CloudTrail::Trail, id: ["${name}"]}
aws_config_config_rule: {type: AWS::Config::ConfigRule}
aws_guardduty_detector: {type: AWS::GuardDuty::Detector}

# Identity and secrets
aws_iam_role: {type: AWS::IAM::Role}
aws_iam_user: {type: AWS::IAM::User}
aws_iam_group: {type: AWS::IAM::Group}
aws_iam_policy: {type: AWS::IAM::ManagedPolicy}
aws_iam_role_policy: {type: AWS::IAM::RolePolicy, id: ["${name}|${role}"]}
aws_iam_user_policy: {type: AWS::IAM::UserPolicy, id: ["${name}|${user}"]}
aws_iam_group_policy: {type: AWS::IAM::GroupPolicy, id: ["${name}|${group}"]}
aws_iam_role_policy_attachment: {part_of: AWS::IAM::Role, id: ["${role}"]}
aws_iam_user_policy_attachment: {part_of: AWS::IAM::User, id: ["${user}"]}
aws_iam_group_policy_attachment: {part_of: AWS::IAM::Group, id: ["${group}"]}
aws_iam_policy_attachment:
  unless: {roles.0: [""]}
  part_of: AWS::IAM::Role
  id: ["${roles.0}"]
  otherwise:
    unless: {users.0: [""]}
    part_of: AWS::IAM::User
    id: ["${users.0}"]
    otherwise: {part_of: AWS::IAM::Group, id: ["${groups.0}"]}
aws_iam_user_group_membership: {part_of: AWS::IAM::User, id: ["${user}"]}
aws_iam_group_membership: {part_of: AWS::IAM::User, id: ["${users.0}"]}
aws_iam_instance_profile: {type: AWS::IAM::InstanceProfile}
aws_iam_openid_connect_provider: {type: AWS::IAM::OIDCProvider}
aws_iam_saml_provider: {type: AWS::IAM::SAMLProvider}
aws_iam_service_linked_role: {type: AWS::IAM::ServiceLinkedRole, id: ["${name}"]}
aws_iam_access_key: {cannot: "its secret cannot be read again, so make a new key with cloudrec and retire this one"}
aws_kms_key: {type: AWS::KMS::Key}
aws_kms_key_policy: {part_of: AWS::KMS::Key, id: ["${key_id:name}"]}
aws_kms_alias: {type: AWS::KMS::Alias}
aws_secretsmanager_secret: {type: AWS::SecretsManager::Secret}
# The value stays in the secret. An entry that declared it could undo a rotation.
aws_secretsmanager_secret_version: {part_of: AWS::SecretsManager::Secret, id: ["${arn}", "${secret_id}"]}
aws_secretsmanager_secret_policy: {type: AWS::SecretsManager::ResourcePolicy, id: ["${secret_arn}"]}
aws_secretsmanager_secret_rotation: {type: AWS::SecretsManager::RotationSchedule}
aws_ssm_parameter:
  when: {type: [SecureString]}
  cannot: Cloud Control cannot manage a SecureString; a spec can read it with {{resolve:ssm-secure:NAME}}
  otherwise:
    type: AWS::SSM::Parameter
    id: ["${name}"]
    inputs: {/Description: description, /AllowedPattern: allowed_pattern, /Tier: tier}
    public: [value]
aws_ssm_document: {type: AWS::SSM::Document}
aws_cognito_user_pool: {type: AWS::Cognito::UserPool}
aws_cognito_user_pool_client: {type: AWS::Cognito::UserPoolClient, id: ["${user_pool_id}|${id}"]}
aws_cognito_user_pool_domain: {type: AWS::Cognito::UserPoolDomain, id: ["${user_pool_id}|${domain}"]}
aws_cognito_identity_pool: {type: AWS::Cognito::IdentityPool}

# Delivery
aws_codebuild_project: {type: AWS::CodeBuild::Project, id: ["${name}"]}
aws_codepipeline: {type: AWS::CodePipeline::Pipeline}
aws_cloudcontrolapi_resource: {type: "${type_name}"}
aws_cloudformation_stack: {cannot: "it is a CloudFormation stack; take it with `cloudrec import cloudformation`"}
