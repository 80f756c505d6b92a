# What a refusal means, for any type: which values may never be left out because of one, and which refusals pass.
# mod.rs gives the form. The first wait that matches counts. Sources are as in types.yaml; the limits are estimates.

never_omitted:
  matching: >-
    (?i)(protect|encrypt|kms|sse(specification|algorithm|type|enabled)|backup|snapshot|retention|recovery|versioning
    |objectlock|publicaccess|termination|multiaz|tls|sslpolicy|securitypolicy|securitygroup|boundary|authoriz|authentic)
  because: Leaving out a protection, an encryption or a backup setting may switch it off.

waits:
  - message: (cannot|could not) be assumed|(unable|not authorized) to assume|(cannot|could not) assume|execution role does not have permissions|invalid iam instance profile|invalid principal in policy|iam role arn value is invalid
    on: [create, update]
    after: made
    by: ["AWS::IAM::"]
    seconds: 120
    waiting_for: IAM to show a new role or policy to other services
    because: IAM is eventually consistent.
    source: remembered
  - message: one or more invalid principals
    on: [create, update]
    after: made
    by: ["AWS::IAM::"]
    seconds: 120
    waiting_for: IAM to show a new role to KMS
    because: KMS checks each principal of a key policy.
    source: hashicorp/terraform-provider-aws#245
  - message: invalid value for the parameter policy
    types: ["AWS::SQS::"]
    on: [create, update]
    after: made
    by: ["AWS::IAM::"]
    seconds: 120
    waiting_for: IAM to show a new role to SQS
    because: SQS checks each principal of a queue policy.
    source: go-to-k/cdkd#839
  - message: couldn.t retrieve the resource that you requested
    on: [create, update]
    after: made
    seconds: 600
    waiting_for: WAF to publish a new web ACL
    because: That sometimes takes over five minutes.
    source: hashicorp/terraform-provider-aws#17527, hashicorp/terraform-provider-aws#29080
  - message: must wait 60 seconds after deleting a queue
    on: [create]
    seconds: 100
    waiting_for: SQS to free the name of a deleted queue
    because: SQS overruns its minute.
    source: hashicorp/terraform-provider-aws#3148, pulumi/pulumi-aws-native#1984
  - message: already scheduled for deletion
    on: [create]
    after: freed
    seconds: 120
    waiting_for: Secrets Manager to free the name of a deleted secret
    because: A forced delete takes up to two minutes. Any other takes 7 to 30 days.
    source: hashicorp/terraform-provider-aws#10259
  - message: has some mapped public address|exceeded attempts to wait
    types: [AWS::EC2::VPCGatewayAttachment]
    on: [delete]
    after: released
    seconds: 600
    waiting_for: the VPC's public addresses to be released
    because: A gateway cannot be detached until the NAT gateways and load balancers have gone.
    source: go-to-k/cdkd#817, carina-rs/carina#1449
  - message: has a dependent object
    types: [AWS::EC2::SecurityGroup]
    on: [delete]
    after: released
    by: &interface_owners [
      AWS::ElasticLoadBalancing::LoadBalancer, AWS::ElasticLoadBalancingV2::LoadBalancer, AWS::Lambda::Function,
      AWS::EC2::Instance, AWS::EC2::NetworkInterface, AWS::EC2::NatGateway, AWS::EC2::VPCEndpoint, AWS::EC2::ClientVpn,
      AWS::EC2::TransitGatewayAttachment, AWS::EC2::TransitGatewayVpcAttachment, AWS::ECS::Service, AWS::EKS::Cluster,
      AWS::EKS::Nodegroup, AWS::AutoScaling::AutoScalingGroup, AWS::RDS::DBInstance, AWS::RDS::DBCluster, AWS::RDS::DBProxy,
      AWS::DocDB::DBCluster, AWS::DocDB::DBInstance, AWS::Neptune::DBCluster, AWS::Neptune::DBInstance,
      AWS::ElastiCache::CacheCluster, AWS::ElastiCache::ReplicationGroup, AWS::ElastiCache::ServerlessCache,
      AWS::MemoryDB::Cluster, AWS::Redshift::Cluster, AWS::RedshiftServerless::Workgroup, AWS::OpenSearchService::Domain,
      AWS::MSK::Cluster, AWS::MSK::ServerlessCluster, AWS::AmazonMQ::Broker, AWS::EFS::MountTarget, AWS::FSx::FileSystem,
      AWS::ApiGatewayV2::VpcLink, AWS::AppRunner::VpcConnector, AWS::Batch::ComputeEnvironment, AWS::MWAA::Environment,
      AWS::NetworkFirewall::Firewall, AWS::Route53Resolver::ResolverEndpoint, AWS::SageMaker::Domain,
      AWS::SageMaker::NotebookInstance, AWS::Transfer::Server, AWS::DMS::ReplicationInstance]
    seconds: 1200
    waiting_for: the network interfaces of a deleted resource to go
    because: A load balancer's interfaces outlive it by minutes.
    source: hashicorp/terraform-provider-aws#40
  - message: rate exceeded|conflicting conditional operation is currently in progress
    on: [create, update, delete]
    seconds: 60
    waiting_for: the service to stop throttling
    because: The service behind the handler is throttled or busy.
    source: remembered
  - message: authorized to assume the provided role|not authorized to access the log destination
    types: ["AWS::StepFunctions::"]
    on: [create, update]
    after: made
    by: ["AWS::IAM::"]
    seconds: 120
    waiting_for: IAM to show a new role or policy to Step Functions
    because: It tries the role, and then the role's access to the logs.
    source: go-to-k/cdkd src/deployment/retryable-errors.ts
  - message: "cannot access stream|please ensure the role can perform\
      |received exception while reading from provided stream|kms key is invalid for creategrant\
      |operator role is invalid"
    types: ["AWS::Lambda::"]
    on: [create, update]
    after: made
    by: ["AWS::IAM::"]
    seconds: 120
    waiting_for: IAM to show a new role or policy to Lambda
    because: Lambda tries the source or the key with the function's role.
    source: go-to-k/cdkd src/deployment/retryable-errors.ts
  - message: "policy error: principalnotfound|is not a valid role to allow sns"
    types: ["AWS::SNS::"]
    on: [create, update]
    after: made
    by: ["AWS::IAM::"]
    seconds: 120
    waiting_for: IAM to show a new role or policy to SNS
    because: SNS checks the principals of a policy, and its logging roles.
    source: go-to-k/cdkd src/deployment/retryable-errors.ts
  - message: "permissions required to assume the role|role has adequate trust relationships\
      |does not have a trust relationship allowing|caught serviceaccessdeniedexception|invalid instanceprofile\
      |failed to authorize instance profile"
    on: [create, update]
    after: made
    by: ["AWS::IAM::"]
    seconds: 120
    waiting_for: IAM to show a new role or policy to other services
    because: CodeDeploy, CloudTrail, Cognito, ECS and EMR each word it differently.
    source: go-to-k/cdkd src/deployment/retryable-errors.ts
  - message: security token included in the request is invalid
    types: ["AWS::Glue::"]
    on: [create, update]
    after: made
    by: ["AWS::IAM::"]
    seconds: 120
    waiting_for: IAM to show a new role or policy to Glue
    because: Glue assumes a new role before its sessions are valid everywhere.
    source: go-to-k/cdkd src/deployment/retryable-errors.ts
  - message: could not deliver test message|could not execute the lambda function
    types: ["AWS::Logs::"]
    on: [create, update]
    after: made
    seconds: 120
    waiting_for: a new destination or permission to take effect
    because: CloudWatch Logs tries the destination of a subscription first.
    source: go-to-k/cdkd src/deployment/retryable-errors.ts
  - message: unable to validate the following destination configurations
    types: [AWS::S3::Bucket]
    on: [create, update]
    after: made
    seconds: 60
    waiting_for: a new permission on the notification's destination to take effect
    because: S3 tries each destination first.
    source: remembered
  - message: unsupported principal|invalid parameter at .policytext
    types: ["AWS::SecretsManager::", "AWS::ECR::"]
    on: [create, update]
    after: made
    by: ["AWS::IAM::"]
    seconds: 120
    waiting_for: IAM to show a new role or policy to the service
    because: It checks each principal of a resource policy.
    source: remembered
  - message: "concurrent update operation|an update is in progress for resource\
      |currently in the following state: .?pending"
    types: ["AWS::Lambda::"]
    on: [create, update, delete]
    seconds: 300
    waiting_for: Lambda to finish another change to the function
    because: A function takes one change at a time.
    source: go-to-k/cdkd src/deployment/retryable-errors.ts
  - message: event source mapping because it is in use
    types: [AWS::Lambda::EventSourceMapping]
    on: [update, delete]
    seconds: 180
    waiting_for: the mapping to finish changing state
    because: A mapping is locked while it is being enabled, updated or disabled.
    source: go-to-k/cdkd src/deployment/retryable-errors.ts
  - message: event source mapping with .* already exists|update or delete the existing mapping
    types: [AWS::Lambda::EventSourceMapping]
    on: [create]
    after: freed
    seconds: 120
    waiting_for: Lambda to finish deleting the old mapping
    because: A mapping holds its source until it has gone.
    source: remembered
  - message: state machine is being deleted|statemachinedeleting
    types: ["AWS::StepFunctions::"]
    on: [create]
    seconds: 300
    waiting_for: Step Functions to free the name of a deleted state machine
    because: The delete finishes in the background.
    source: go-to-k/cdkd src/deployment/retryable-errors.ts
  - message: already exists
    types: [AWS::Kinesis::Stream, "AWS::KinesisFirehose::"]
    on: [create]
    after: freed
    seconds: 180
    waiting_for: the name of a deleted stream to be freed
    because: A stream that is being deleted is refused in the same words as a live one.
    source: go-to-k/cdkd src/deployment/retryable-errors.ts
  - message: table is being (created|deleted|updated)|backups are being enabled
    types: ["AWS::DynamoDB::"]
    on: [create, update, delete]
    seconds: 300
    waiting_for: DynamoDB to finish another change to the table
    because: A table takes one change at a time.
    source: remembered
  - message: is not (currently )?in (the |an? )?available state
    types: ["AWS::RDS::", "AWS::DocDB::", "AWS::Neptune::", "AWS::ElastiCache::"]
    on: [create, update]
    after: made
    seconds: 600
    waiting_for: the database to finish another change
    because: It refuses changes while it is busy, but in the same words when it is stopped.
    source: go-to-k/cdk-real-drift src/revert/transient.ts
  - message: there is an operation running on the cluster
    types: ["AWS::Redshift::"]
    on: [update, delete]
    seconds: 600
    waiting_for: Redshift to finish another operation
    because: A cluster stays busy for a while after it shows as available.
    source: go-to-k/cdkd src/deployment/retryable-errors.ts
  - message: "is still using it|are still members of|because it is (currently )?in use|currently in use by\
      |still (associated|in use)"
    types:
      - AWS::RDS::DBSubnetGroup
      - AWS::RDS::DBParameterGroup
      - AWS::RDS::DBClusterParameterGroup
      - AWS::RDS::OptionGroup
      - AWS::ElastiCache::SubnetGroup
      - AWS::ElastiCache::ParameterGroup
      - "AWS::DocDB::"
      - "AWS::Neptune::"
    on: [delete]
    after: released
    seconds: 300
    waiting_for: a database to let go of the group
    because: A group stays in use for a while after its last user has left.
    source: remembered
  - message: cluster cannot be deleted while (services|tasks|container instances) are active|capacity provider is in use
    types: ["AWS::ECS::"]
    on: [delete]
    after: released
    seconds: 600
    waiting_for: ECS to drain what was deleted
    because: Tasks and instances outlive their service or group by minutes.
    source: remembered
  - message: creation of service was not idempotent|service that is still draining
    types: [AWS::ECS::Service]
    on: [create]
    after: freed
    seconds: 600
    waiting_for: ECS to drain the old service
    because: A service holds its name until its tasks have stopped.
    source: remembered
  - message: cluster is in a busy state|updateinprogressexception
    types: ["AWS::ECS::"]
    on: [create, update, delete]
    seconds: 300
    waiting_for: ECS to finish another change to the cluster
    because: A cluster takes one change of its capacity providers at a time.
    source: remembered
  - message: currently has (an )?update .*in progress
    types: ["AWS::EKS::"]
    on: [create, update, delete]
    seconds: 1200
    waiting_for: EKS to finish another update of the cluster
    because: A cluster takes one update at a time.
    source: remembered
  - message: scaling activit(y|ies) .*in progress
    types: ["AWS::AutoScaling::"]
    on: [delete]
    seconds: 600
    waiting_for: the group to finish scaling
    because: A group cannot be deleted while it scales.
    source: remembered
  - message: already have a pending update
    types: ["AWS::ApplicationAutoScaling::"]
    on: [create, update, delete]
    seconds: 120
    waiting_for: another change to the scalable target to finish
    because: A target takes one change at a time.
    source: remembered
  - message: has mount targets
    types: [AWS::EFS::FileSystem]
    on: [delete]
    after: released
    seconds: 180
    waiting_for: the mount targets to go
    because: They are deleted in the background.
    source: remembered
  - message: toomanyupdates
    types: [AWS::SSM::Parameter]
    on: [create, update, delete]
    seconds: 60
    waiting_for: another write to the parameter to finish
    because: A parameter takes one write at a time.
    source: remembered
  - message: 'invalid[a-z]+\.notfound|the [a-z ]+ (id )?.[a-z-]+-[0-9a-f]{8,17}. does not exist'
    types: ["AWS::EC2::", "AWS::ElasticLoadBalancingV2::"]
    on: [create, update]
    after: made
    seconds: 60
    waiting_for: EC2 to show a new resource
    because: EC2 is eventually consistent.
    source: remembered
  - message: 'the (user|role|group) with name \S+ cannot be found'
    types: ["AWS::IAM::"]
    on: [create, update]
    after: made
    by: ["AWS::IAM::"]
    seconds: 60
    waiting_for: IAM to show a new user, role or group
    because: IAM can miss what it has itself just made.
    source: go-to-k/cdkd src/deployment/retryable-errors.ts
  - message: 'role arn does not have required permissions'
    types: ["AWS::ApiGateway::Account"]
    on: [create, update]
    after: made
    by: ["AWS::IAM::"]
    seconds: 120
    waiting_for: IAM to show a new role to API Gateway
    because: API Gateway tries the logging role out.
    source: remembered
  - message: 'role does not have a trust relationship|role does not have permission to publish'
    types: ["AWS::Cognito::"]
    on: [create, update]
    after: made
    by: ["AWS::IAM::"]
    seconds: 120
    waiting_for: IAM to show a new role to Cognito
    because: Cognito tries the role for text messages out.
    source: remembered
  - message: 'certificate \S+ not found|certificatenotfound'
    types: ["AWS::ElasticLoadBalancingV2::Listener"]
    on: [create, update]
    after: made
    seconds: 120
    waiting_for: the load balancer to see a new certificate
    because: A new certificate takes a while to reach other services.
    source: remembered
  - message: 'access denied for bucket'
    types: ["AWS::ElasticLoadBalancingV2::LoadBalancer"]
    on: [create, update]
    after: made
    seconds: 60
    waiting_for: a new bucket's policy to take effect
    because: Turning logs on writes a test object.
    source: remembered
  - message: 'tgw-\S+ is in invalid state'
    types: ["AWS::EC2::"]
    on: [create, update]
    after: made
    seconds: 300
    waiting_for: a transit gateway or its attachment to become available
    because: It takes no routes or attachments while it is pending or being modified.
    source: remembered
  - message: 'elastic ip address \S+ is already associated'
    types: ["AWS::EC2::NatGateway"]
    on: [create]
    after: freed
    seconds: 300
    waiting_for: a deleted NAT gateway to give up its Elastic IP
    because: The address stays associated until the gateway has gone.
    source: remembered
  - message: 'address \S+ is in use|specified address is already in use'
    types: ["AWS::EC2::Instance", "AWS::EC2::NetworkInterface"]
    on: [create]
    after: freed
    seconds: 120
    waiting_for: a private address to be freed
    because: An interface can outlive its instance for a moment.
    source: remembered
  - message: 'cannot be associated with more than one load balancer'
    types: ["AWS::ElasticLoadBalancingV2::Listener"]
    on: [create, update]
    after: freed
    seconds: 60
    waiting_for: a target group to be freed by its old load balancer
    because: A target group serves one load balancer at a time.
    source: aws-cloudformation/cloudformation-coverage-roadmap#780
  - message: 'cnames you provided are already associated|cnamealreadyexists'
    types: ["AWS::CloudFront::Distribution", "AWS::Cognito::UserPoolDomain", "AWS::ApiGateway::DomainName"]
    on: [create]
    after: freed
    seconds: 900
    waiting_for: CloudFront to free a domain name
    because: The distribution behind a deleted domain takes minutes to go.
    source: remembered
  - message: 'domain already (exists|associated with another user pool)'
    types: ["AWS::Cognito::UserPoolDomain"]
    on: [create]
    after: freed
    seconds: 120
    waiting_for: Cognito to free a domain
    because: A domain is deleted in the background.
    source: remembered
  - message: 'conflicting dns domain'
    types: ["AWS::EC2::VPCEndpoint"]
    on: [create, update]
    after: freed
    seconds: 300
    waiting_for: a deleted endpoint's private DNS name to be freed
    because: Its hosted zone goes some time after the endpoint.
    source: remembered
  - message: 'has dependencies and cannot be deleted'
    types: ["AWS::EC2::Subnet"]
    on: [delete]
    after: released
    by: *interface_owners
    seconds: 1200
    waiting_for: the network interfaces of a deleted resource to go
    because: A function's interfaces can outlive it by twenty minutes, and a load balancer's by a few.
    source: remembered
  - message: 'has dependencies and cannot be deleted'
    types: ["AWS::EC2::"]
    on: [delete]
    after: released
    seconds: 300
    waiting_for: what was deleted from it to go
    because: EC2 still counts a dependent for a while after its delete.
    source: go-to-k/cdkd src/deployment/retryable-errors.ts
  - message: 'invalidipaddress\.inuse|address \S+ is in use'
    types: ["AWS::EC2::EIP"]
    on: [delete]
    after: released
    seconds: 300
    waiting_for: the Elastic IP to be given up
    because: A NAT gateway or a load balancer holds its address until its interface has gone.
    source: remembered
  - message: 'is currently in use|is currently attached|volumeinuse'
    types: ["AWS::EC2::NetworkInterface", "AWS::EC2::Volume"]
    on: [delete]
    after: released
    seconds: 300
    waiting_for: it to be detached
    because: Detaching goes on in the background.
    source: remembered
  - message: 'has non-deleted .*attachments'
    types: ["AWS::EC2::TransitGateway"]
    on: [delete]
    after: released
    seconds: 600
    waiting_for: the transit gateway's attachments to go
    because: An attachment counts for as long as it is being deleted.
    source: remembered
  - message: 'currently in use by a listener or a rule'
    types: ["AWS::ElasticLoadBalancingV2::TargetGroup"]
    on: [delete]
    after: released
    seconds: 120
    waiting_for: the load balancer to let go of the target group
    because: Listeners go a little after their load balancer.
    source: remembered
  - message: 'currently associated with another service'
    types: ["AWS::ElasticLoadBalancingV2::LoadBalancer"]
    on: [delete]
    after: released
    seconds: 300
    waiting_for: a VPC link or an endpoint service to let go of the load balancer
    because: Both are deleted in the background.
    source: remembered
  - message: 'is in use|is currently in use'
    types: ["AWS::CertificateManager::Certificate", "AWS::IAM::ServerCertificate"]
    on: [delete]
    after: released
    seconds: 900
    waiting_for: the last user of the certificate to let go of it
    because: Load balancers, distributions and API domains stay listed as its users for minutes.
    source: remembered
  - message: 'in use|inuse|(currently|still) associated|is (being )?(used by|attached to)'
    types: ["AWS::CloudFront::"]
    on: [delete]
    after: released
    seconds: 600
    waiting_for: CloudFront to deploy a distribution that no longer uses it
    because: Policies, functions and origin controls are held until the change is deployed.
    source: remembered
  - message: 'being used by another resource|wafassociateditem'
    types: ["AWS::WAFv2::"]
    on: [delete]
    after: released
    seconds: 300
    waiting_for: WAF to see that it is no longer used
    because: A removed association or reference takes time to spread.
    source: remembered
  - message: 'due to concurrent modification|too many requests'
    types: ["AWS::ApiGateway"]
    on: [create, update, delete]
    seconds: 120
    waiting_for: API Gateway to finish another change
    because: It takes one change to an API at a time, and few calls a minute.
    source: go-to-k/cdkd src/deployment/retryable-errors.ts
  - message: 'schema is currently being altered'
    types: ["AWS::AppSync::"]
    on: [create, update, delete]
    seconds: 120
    waiting_for: AppSync to finish a change of the schema
    because: A schema is applied in the background.
    source: go-to-k/cdkd src/deployment/retryable-errors.ts
  - message: 'rslvr-00705|because it.s currently updating'
    types: ["AWS::Route53Resolver::"]
    on: [update, delete]
    seconds: 600
    waiting_for: the resolver to finish its last update
    because: A rule takes minutes to reach its endpoints.
    source: go-to-k/cdk-real-drift src/revert/transient.ts
  - message: 'priorrequestnotcomplete|still processing a prior request'
    types: ["AWS::Route53::"]
    on: [create, update, delete]
    seconds: 120
    waiting_for: Route 53 to finish another change
    because: It takes one change to a zone at a time.
    source: remembered
  - message: 'is marked disabled for mutation'
    types: ["AWS::Route53::"]
    on: [create, update, delete]
    seconds: 600
    waiting_for: Route 53 to unlock the zone
    because: A zone is locked while accelerated recovery is switched on or off.
    source: go-to-k/cdkd src/deployment/retryable-errors.ts
