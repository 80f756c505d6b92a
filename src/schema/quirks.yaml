# What schemas do not say about values and names. Every fact carries its reason; quirks.rs gives the form of each.
# What handlers refuse, keep and wait for is in behaviour/, and which types hold data is in data.yaml.

# Conventions across types. `matching` is a regular expression in which white space is ignored.
general:
  secret_names:
    matching: >-
      (?i)(passwords?|passphrase|secret|secret(string|binary|value|key|token|accesskey)|privatekey|presharedkey|keytab
      |credentials?|apikey(value)?|hostkeybody|activationkey|basicauthconfig|^accesskey|^token
      |(auth|access|refresh|bearer|session|api|security)token)$
    because: These names hold credentials in every service that uses them.
  secret_keys:
    matching: >-
      (password|passwd|passphrase|secret|token|credentials?|authorization|basic_?auth|origin_?verify|requirepass
      |(^|_)(pass|pwd|pw|pat|psk|cookie)
      |(api|secret|private|access|licen[sc]e|encryption|signing|master|subscription|app|auth|hmac|shared|ssh|deploy)_?key)
      (_?[0-9]+|_(v[0-9]+|prod|production|staging|dev|test|old|new|previous|value|string|json|b64|base64|base))*_*$
    because: A variable, header or setting with such a name, written in snake case, holds the credential itself.
  public_keys:
    matching: ^_*(max|min|num)_|(idempotency|next|page|continuation|task)_?token$|(proxy|first|second|two|single|multi)_pass$
    because: These end like a credential's name, and are amounts, cursors or settings.
  public_values:
    matching: >-
      (?i)^(true|false|yes|no|on|off|0|1|none|null|enabled|disabled|required|optional)$
      |^(arn:|alias/|projects/[!-~]+/secrets/|(method|integration)\.(request|response)\.|context\.|stageVariables\.)
      |^\$(\$|input|context|request|util|states|stageVariables)?[.\[]
      |^([$\#]\{[\ -|~]*\}|\{\{[\ -|~]*\}\}|\{%[\ -~]*%\}|\$\(\w+\)|<[a-z_.-]+>)$
    because: Under a credential's key, these are a switch, the place where it is kept, or a placeholder for it.
  pair_names: [Name, Key, ParameterName, ParameterKey, OptionName, HeaderName, HttpHeaderName, Header, Variable,
    VariableName, AttributeName, PropertyName, PropertyKey, SettingName, Id]
  pair_values:
    matching: (?i)^(parameter|option|header|attribute|variable|property|setting|string|default)?values?$
    because: Beside one of pair_names, such a field holds the value that the name is for.
  indirect_types:
    matching: ^(PARAMETER_STORE|SECRETS_MANAGER)$
    because: A variable of such a type holds the name of a secret, which the service looks up.
  label_names:
    matching: >-
      (?i)(tag(s|list|set|map)|labels|dimensions|filters?|EventPattern|FilterPolicy|AttributeMapping|InputPathsMap
      |RuntimeEnvironmentSecrets)$
    because: These label, select or point at things, so a key such as "token" in them comes with no credential.
  untyped_names:
    matching: ^(RedrivePolicy|RedriveAllowPolicy|DeliveryPolicy|ArchivePolicy|Parameters|Tags)$
    because: These free-form values take a number or its text alike.
  public_names:
    matching: (?i)(arn|ids?|name|type|mode|source|ur[li]|version|region|format|status|storage|characters|template|^generate[a-z]*|stringkey)$
    because: Beside a credential, these describe or locate it and are not secret themselves.
  key_fields: [[Key], [TagKey], [Namespace, OptionName], [Name], [name], [Id], [key], [ParameterName], [PolicyName],
    [IndexName], [AttributeName], [Sid], [Region], [DeviceName], [Cidr], [ContainerPort], [SourceContainer]]
  key_names:
    matching: (Name|Id|Identifier|Arn|ARN|Key)$
    because: Where no field above tells the elements of a list apart, a field with such a name does.
  rank_names:
    matching: ^(Priority|RulePriority|Order|RuleNumber|Precedence)$
    because: Elements that carry their own rank mean the same in any order.
  always_ordered_names:
    matching: (?i)^(command|args|arguments|entrypoint|layers|cachebehaviors)$
    because: These are sequences even where a schema says `insertionOrder` is false.
  ordered_names:
    matching: >-
      (?i)(commands?|args|arguments|entrypoint|layers|behaviou?rs|steps|^stages|order|keyschema|columns|keycolumns|partitionkeys
      |nameservers|dnsservers|ntpservers|searchdomains|processors|transformerconfig|components|functions|priorit(y|ies)
      |preferences?|precedence|sequence|chain|activities|strategies|placementstrategy|^rules|customrules|^overrides|^members
      |coordinates|classifiers|sqls|azs|dnsips|environmentfiles|policystatements|^header(list)?|formats|nodegroupconfiguration
      |transformations|transforms|terminationpolicies)$
    because: Position is meaning in these, even when their elements are ids, enum values or named objects.
  unordered_names:
    matching: >-
      (Ids|IDs|Arns|ARNs|Identifiers|Names|Groups|Subnets|Zones|Regions|Types|Methods|Headers|Origins|Scopes|Flows|Events
      |Values|Includes|Excludes|Attributes|Aliases|Domains|URLs|Urls|Principals|Permissions|Actions|Resources|Roles|Users
      |Accounts|Conditions|Filters|Ingress|Egress|Mappings|Protocols|Ports|Addresses|Cidrs|Ranges|Links|Exports|Capabilities
      |Compatibilities|Dimensions|Listeners|BootstrapServers|Providers|Locations|Fields|Records|Cookies|Tags|Topics|Metrics
      |Targets|Configurations?|Configs?|Specifications|Responses|Associations|Categories|Policies|Patterns|Paths|Prefixes
      |Blocks|Entries|Parameters|Variables|Secrets|Alarms|Subscribers|Selectors|Constraints|Registries|Balancers|Hooks|List
      |Items|Codes|Strings|Words|Keywords|Audience|Instances|Exclusions|Tables|Signers|CNAMEs|TagKeys|CacheKeys|Mfas|Mediums
      |Equals|Statistics|Products|Units|Options|Features|Statements|Details|Modes|Gids|Triggers|Stores|Interfaces|Settings
      |Requirements|Labels|Models|Allowed|ProviderStrategy|Connections|Hosts|Servers|Certificates|Grants|Volumes|Limits
      |IdentitySource|EventFilter|PortOverrides|TypesScope|PatchRules|FieldKeys|SecurityGroup|Datatype|Expressions|Matches
      |^Eq|^Neq|^AnyOf|^Include|^Exclude|^Push|^PullRequest)$
    because: Services keep these as sets, and return them in an order of their own.
  set_members:
    matching: ^([a-z]+(-[a-z]+)*-[0-9a-f]{8,17}|arn:aws[a-z-]*:[!-~]+|[0-9a-fA-F:.]+/[0-9]{1,3}|[0-9]{12}|([a-z]{2}|eusc)(-[a-z]+)+-[0-9][a-z]?)$
    because: A list of resource ids, ARNs, address blocks, accounts, regions or zones is a set.
  attribute_list_names:
    matching: (LoadBalancer|TargetGroup|Listener)Attributes$|^(OptionSettings|ClusterSettings)$
    because: A read lists every setting with its default, not only those that were sent.
  caseless_names:
    matching: (?i)(protocol|headers|headername|maintenancewindow|^engine|domainname|dnsname|hostname)$
    because: Protocols, HTTP header names, DNS names and weekday windows are case-insensitive by definition.
  caseless_services:
    matching: "^AWS::(RDS|DocDB|Neptune|Redshift|ElastiCache|MemoryDB|DMS|DAX)::"
    because: These services store identifiers and group names in lower case.
  caseless_service_names:
    matching: (Identifiers?|GroupName|GroupId|ClusterName|ProxyName|CacheName|Family|ACLName)$
    because: The names that those services fold. Database and user names keep their case.
  reference_names:
    matching: (Arns?|ARNs?|Names?|Ids?|Identifiers?|Roles?|Profile|Cluster|Function|Definition|Queue|Topic|Bucket|KmsKey|Layers)$
    because: These refer to another resource, by its name or by its ARN. In a free value the two differ.
  domain_names:
    matching: (DomainName|DNSName|DnsName|HostedZoneName|Domains)$
    because: DNS names come back fully qualified, with a final dot.
  version_names:
    matching: (Engine|Kafka|Kubernetes|Platform|Cluster)Version$
    because: A version given in part comes back in full.
  moving_attributes:
    matching: (?i)(version(number|id|arn)?|revision(id)?|etag|generation|hash|sha256|(modified|updated?)(at|time|date|timestamp)?)$
    because: An update changes these attributes, so their values are not known until it is done.
  global_types:
    matching: "^(GCP::|AWS::(IAM|CloudFront|Route53|Organizations|GlobalAccelerator|NetworkManager)::|AWS::S3::Bucket(Policy)?$)"
    because: An identifier of these types means the same resource in every region.
  system_tags:
    matching: "^aws:"
    because: The prefix is reserved; such a tag can be neither set nor removed.
  read_actions:
    matching: >-
      (?i)[:.](Admin|Batch|Gateway)?(Get|List|Describe|Search|Select|Scan|Query|View|Validate)[a-z0-9*]*$
      |^(kms:Decrypt|kafka-cluster:Connect|s3:DoesObjectExist|sdb:DomainMetadata)$
    because: >-
      These IAM actions change nothing. Some schemas list others for their read and list handlers, `iam:PassRole`
      among them, which a policy for plans must not grant. Reads are inferred to work without those.
  credential_actions:
    matching: (?i)^sts:Get[a-z]*Token$
    because: These are named like reads, and issue credentials.

types:
  # Databases
  AWS::RDS::DBInstance:
    self_moving:
      - &minor-upgrade {path: /EngineVersion, switch: /AutoMinorVersionUpgrade, because: RDS upgrades the minor version.}
      - {path: /AllocatedStorage, switch: /MaxAllocatedStorage, because: RDS grows the storage up to that limit.}
    immediately:
      paths: [/ApplyImmediately]
      because: When it is false, most changes wait for the maintenance window.
    never_resend:
      paths: [/MasterUserPassword, /TdeCredentialPassword]
      because: The handler resets a password whenever it gets one.
    restore_source:
      paths: [/DBSnapshotIdentifier, /RestoreTime, /UseLatestRestorableTime, /SourceDbiResourceId,
        /SourceDBInstanceAutomatedBackupsArn, /SourceDBInstanceIdentifier]
      because: The handler takes a restore source that it did not read as new, and fails with "Resource is immutable".
    password:
      path: /MasterUserPassword
      managed_by: /ManageMasterUserPassword
      engine: /Engine
      shortest: 8
      forbidden: /"@
      engines:
        - {prefix: mysql, longest: 41}
        - {prefix: mariadb, longest: 41}
        - {prefix: oracle, longest: 30, forbidden: "&'"}
        - {prefix: custom-oracle, longest: 30, forbidden: "&'"}
        - {prefix: postgres, longest: 128}
        - {prefix: sqlserver, longest: 128}
        - {prefix: custom-sqlserver, longest: 128}
        - {prefix: "", longest: 255}
      because: The API reference gives these limits, and the schema has none. 255 is Db2's, and the longest of all.
    final_snapshot:
      unless: [/DBClusterIdentifier, /SourceDBInstanceIdentifier]
      because: The delete handler takes a final snapshot, except of a cluster's member or a replica.
    native:
      read_permissions: [rds:DescribeDBInstances]
      because: Only RDS itself shows the changes that wait for a maintenance window.
  AWS::RDS::DBCluster:
    self_moving: [*minor-upgrade]
    never_resend:
      paths: [/MasterUserPassword]
      because: The handler resets a password whenever it gets one.
    password:
      path: /MasterUserPassword
      managed_by: /ManageMasterUserPassword
      engine: /Engine
      shortest: 8
      forbidden: /"@
      engines: [{prefix: "", longest: 41}]
      because: The API reference gives these limits, and the schema has none.
    final_snapshot:
      because: The delete handler takes a final snapshot.
    native:
      read_permissions: [rds:DescribeDBClusters]
      because: Only RDS itself shows the changes that wait for a maintenance window.
  AWS::RDS::DBProxyTargetGroup:
    native:
      api: rds:ModifyDBProxyTargetGroup
      paths: [""]
      read_permissions: [rds:DescribeDBProxies, rds:DescribeDBProxyTargetGroups, rds:DescribeDBProxyTargets, rds:ListTagsForResource]
      write_permissions: [rds:ModifyDBProxyTargetGroup, rds:RegisterDBProxyTargets, rds:DeregisterDBProxyTargets,
        rds:AddTagsToResource, rds:RemoveTagsFromResource]
      because: Its Cloud Control read, update and delete fail with "Value null at 'dBProxyName'".
    unique:
      paths: [/DBProxyName]
      because: A proxy has one target group.
  AWS::Redshift::Cluster:
    restore_source:
      paths: [/SnapshotIdentifier]
      because: A snapshot is of use only to a create.
  AWS::DynamoDB::Table:
    unordered: &index-lists
      paths: [/AttributeDefinitions, /GlobalSecondaryIndexes, /LocalSecondaryIndexes,
        /GlobalSecondaryIndexes/*/Projection/NonKeyAttributes, /LocalSecondaryIndexes/*/Projection/NonKeyAttributes]
      because: DynamoDB keeps attributes and indexes by name.
  AWS::DynamoDB::GlobalTable: {unordered: *index-lists}
  AWS::Neptune::DBCluster:
    unordered:
      paths: [/AssociatedRoles, /AvailabilityZones, /EnableCloudwatchLogsExports, /VpcSecurityGroupIds]
      because: These are sets, as they are in RDS, though the schema calls them ordered.
  AWS::S3Tables::Table:
    ordered:
      paths: [/IcebergMetadata/IcebergPartitionSpec/Fields]
      because: Partition fields nest in this order.

  # Secrets
  AWS::SecretsManager::Secret:
    in_identifier: {paths: [/Name], because: &in-arn The identifier is an ARN that holds it.}
    never_resend:
      paths: [/SecretString, /GenerateSecretString]
      because: Sending either makes a new version, which would undo a rotation.
    provides:
      sources: [secretsmanager]
      name: /Name
      paths: [/SecretString, /GenerateSecretString]
      because: A dynamic reference reads the value that this resource sets.
  AWS::ApiGateway::ApiKey:
    secret: {paths: [/Value], because: It is the key itself.}
  AWS::ApiGateway::Authorizer:
    public: {paths: [/AuthorizerCredentials], because: &role-arn It is the ARN of a role.}
  AWS::ApiGateway::Method:
    public: {paths: [/Integration/Credentials], because: *role-arn}
  AWS::CodeBuild::Project:
    public: {paths: [/Environment/RegistryCredential/Credential], because: It is the name or ARN of a secret.}
  AWS::Cognito::UserPoolIdentityProvider:
    secret: {paths: [/ProviderDetails/client_secret, /ProviderDetails/private_key], because: The map holds the provider's credentials.}
  AWS::SSM::Parameter:
    secret_when: {path: /Value, switch: /Type, is: SecureString, because: Such a parameter holds a secret.}
    provides:
      sources: [ssm, ssm-secure]
      name: /Name
      paths: [/Value]
      because: A dynamic reference reads the value that this resource sets.

  # Events and messages
  AWS::Pipes::Pipe:
    native:
      api: pipes:UpdatePipe
      paths: [/SourceParameters]
      write_permissions: [pipes:DescribePipe, pipes:UpdatePipe, pipes:TagResource, pipes:UntagResource]
      because: SourceParameters is writeOnly and holds required createOnly values, so no patch can change its other ones.
  AWS::Scheduler::Schedule:
    scope:
      path: /GroupName
      default: default
      because: A name is unique only within its group, and no call moves a schedule to another (Scheduler's API model).
    unique:
      paths: [/GroupName, /Name]
      because: A name is unique only within its group.
    ordered:
      paths: [/Target/EcsParameters/PlacementStrategy]
      because: Strategies are applied in turn.
    native:
      read_permissions: [scheduler:GetSchedule, scheduler:ListSchedules]
      write_permissions: [scheduler:UpdateSchedule, scheduler:DeleteSchedule, iam:PassRole]
      because: Cloud Control's read, update and delete search only the `default` group (go-to-k/cdkd#961).
  AWS::Events::Rule:
    unordered:
      paths: [/Targets/*/EcsParameters/NetworkConfiguration/AwsVpcConfiguration/Subnets,
        /Targets/*/EcsParameters/NetworkConfiguration/AwsVpcConfiguration/SecurityGroups]
      because: These are sets, as they are in ECS, though the schema calls them ordered.
  AWS::SQS::Queue:
    identifier:
      form: https://sqs.${AWS::Region}.${AWS::URLSuffix}/${AWS::AccountId}/${QueueName}
      because: A queue's URL follows from its name.
  AWS::SQS::QueuePolicy:
    composite:
      targets: [{list: Queues, through: {type: AWS::SQS::QueueInlinePolicy, target: Queue}}]
      document: PolicyDocument
      because: Each queue holds the document as an attribute of its own.
    changes_on_update: &lists-parts {paths: [/Id], because: It lists the targets.}
  AWS::SQS::QueueInlinePolicy:
    part_of: {type: AWS::SQS::QueuePolicy, identifier: [target], because: Both set the queue's one policy.}
  AWS::SNS::TopicInlinePolicy:
    part_of: {type: AWS::SNS::TopicPolicy, identifier: [target], because: Both set the topic's one policy.}
  AWS::SNS::TopicPolicy:
    composite:
      targets: [{list: Topics, through: {type: AWS::SNS::TopicInlinePolicy, target: TopicArn}}]
      document: PolicyDocument
      because: Each topic holds the document as an attribute of its own.
    changes_on_update: *lists-parts
  AWS::SNS::Topic:
    identifier:
      form: arn:${AWS::Partition}:sns:${AWS::Region}:${AWS::AccountId}:${TopicName}
      because: A topic's ARN follows from its name.
  AWS::SNS::Subscription:
    writes_into:
      - {type: AWS::SNS::Topic, parent: /TopicArn, path: /Subscription, fields: {Endpoint: /Endpoint, Protocol: /Protocol},
        because: A topic's read lists every subscription.}
  AWS::StepFunctions::StateMachine:
    identifier:
      form: arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:stateMachine:${StateMachineName}
      because: A state machine's ARN follows from its name.

  # IAM
  AWS::IAM::Policy:
    composite:
      name: [PolicyName]
      targets:
        - {list: Roles, prefix: role/, through: {type: AWS::IAM::RolePolicy, target: RoleName}}
        - {list: Users, prefix: user/, through: {type: AWS::IAM::UserPolicy, target: UserName}}
        - {list: Groups, prefix: group/, through: {type: AWS::IAM::GroupPolicy, target: GroupName}}
      document: PolicyDocument
      caseless: true
      because: IAM keeps an inline policy in each role, user and group, and nothing that joins them. Its names have no case.
    changes_on_update: *lists-parts
    unique:
      paths: [/Id]
      because: Policies of different targets can share a name.
    writes_into:
      - {type: AWS::IAM::Role, parent: /Roles, path: /Policies, fields: {PolicyName: /PolicyName},
        because: &inline Its read lists every inline policy.}
      - {type: AWS::IAM::User, parent: /Users, path: /Policies, fields: {PolicyName: /PolicyName}, because: *inline}
      - {type: AWS::IAM::Group, parent: /Groups, path: /Policies, fields: {PolicyName: /PolicyName}, because: *inline}
  AWS::IAM::UserToGroupAddition:
    composite:
      name: [GroupName]
      targets: [{list: Users}]
      caseless: true
      because: IAM keeps each membership, and nothing that joins them. Its names have no case.
    changes_on_update: *lists-parts
    writes_into:
      - {type: AWS::IAM::User, parent: /Users, path: /Groups, element: /GroupName, because: Its read lists its groups.}
  AWS::IAM::AccessKey:
    no_client_token: {because: Each CreateAccessKey makes another key.}
    keeps_secret: {because: Only the reply to CreateAccessKey has the secret.}
    secret: {paths: [/SecretAccessKey], because: It is a credential.}
  AWS::IAM::RolePolicy:
    part_of: {type: AWS::IAM::Policy, prefix: role/, identifier: [name, target], because: &same-policy Both put the same inline policy.}
    writes_into:
      - {type: AWS::IAM::Role, parent: /RoleName, path: /Policies, fields: {PolicyName: /PolicyName},
        because: A role's read lists every inline policy.}
  AWS::IAM::UserPolicy:
    part_of: {type: AWS::IAM::Policy, prefix: user/, identifier: [name, target], because: *same-policy}
    writes_into:
      - {type: AWS::IAM::User, parent: /UserName, path: /Policies, fields: {PolicyName: /PolicyName},
        because: A user's read lists every inline policy.}
  AWS::IAM::GroupPolicy:
    part_of: {type: AWS::IAM::Policy, prefix: group/, identifier: [name, target], because: *same-policy}
    writes_into:
      - {type: AWS::IAM::Group, parent: /GroupName, path: /Policies, fields: {PolicyName: /PolicyName},
        because: A group's read lists every inline policy.}
  AWS::IAM::ManagedPolicy:
    identifier:
      form: arn:${AWS::Partition}:iam::${AWS::AccountId}:policy${Path=/}${ManagedPolicyName}
      because: A policy's ARN follows from its path and name.
    writes_into:
      - {type: AWS::IAM::Role, parent: /Roles, path: /ManagedPolicyArns, element: /PolicyArn, because: &attached An attachment shows at both ends.}
      - {type: AWS::IAM::User, parent: /Users, path: /ManagedPolicyArns, element: /PolicyArn, because: *attached}
      - {type: AWS::IAM::Group, parent: /Groups, path: /ManagedPolicyArns, element: /PolicyArn, because: *attached}
  AWS::IAM::Role:
    writes_into:
      - {type: AWS::IAM::ManagedPolicy, parent: /ManagedPolicyArns, path: /Roles, element: /RoleName, because: *attached}
  AWS::IAM::User:
    writes_into:
      - {type: AWS::IAM::ManagedPolicy, parent: /ManagedPolicyArns, path: /Users, element: /UserName, because: *attached}
  AWS::IAM::Group:
    writes_into:
      - {type: AWS::IAM::ManagedPolicy, parent: /ManagedPolicyArns, path: /Groups, element: /GroupName, because: *attached}

  # Networks
  AWS::EC2::Subnet:
    unique:
      paths: [/VpcId, /CidrBlock]
      because: Two subnets of one VPC cannot have the same block.
  AWS::EC2::SecurityGroup:
    unique:
      paths: [/VpcId, /GroupName]
      because: A group's name is unique within its VPC only.
  AWS::EC2::SecurityGroupIngress:
    writes_into:
      - type: AWS::EC2::SecurityGroup
        parent: /GroupId
        path: /SecurityGroupIngress
        fields: {IpProtocol: /IpProtocol, FromPort: /FromPort, ToPort: /ToPort, CidrIp: /CidrIp, CidrIpv6: /CidrIpv6,
          SourceSecurityGroupId: /SourceSecurityGroupId, SourcePrefixListId: /SourcePrefixListId}
        because: A group's read lists every rule.
  AWS::EC2::SecurityGroupEgress:
    writes_into:
      - type: AWS::EC2::SecurityGroup
        parent: /GroupId
        path: /SecurityGroupEgress
        fields: {IpProtocol: /IpProtocol, FromPort: /FromPort, ToPort: /ToPort, CidrIp: /CidrIp, CidrIpv6: /CidrIpv6,
          DestinationSecurityGroupId: /DestinationSecurityGroupId, DestinationPrefixListId: /DestinationPrefixListId}
        because: A group's read lists every rule.
  AWS::EC2::NetworkAclEntry:
    identifier:
      form: ${NetworkAclId}|${RuleNumber}|${Egress=false}
      because: An ACL has one rule of each number in each direction.
    no_client_token: &refused-again {because: "A second create is refused, as anyone else's would be."}
  AWS::EC2::SubnetCidrBlock:
    writes_into:
      - {type: AWS::EC2::Subnet, parent: /SubnetId, path: /Ipv6CidrBlock, because: A subnet's read shows its IPv6 block.}
  AWS::EC2::VolumeAttachment:
    writes_into:
      - {type: AWS::EC2::Instance, parent: /InstanceId, path: /Volumes, fields: {VolumeId: /VolumeId},
        because: An instance's read lists every attached volume.}
  AWS::EC2::EIPAssociation:
    writes_into:
      - {type: AWS::EC2::EIP, parent: /AllocationId, path: /InstanceId, because: An address's read shows what it is associated with.}
  AWS::EC2::VPNConnection:
    attribute_list:
      paths: [/VpnTunnelOptionsSpecifications]
      because: A connection always has two tunnels, however many are declared.
  AWS::Route53::HostedZone:
    domain: &dns-name
      paths: [/Name]
      because: Route 53 returns names fully qualified and in lower case.
    unique:
      paths: [/Id]
      because: Zones can share a name.
  AWS::Route53::RecordSet:
    part_of: {type: AWS::Route53::RecordSetGroup, identifier: [target, name, target, target],
      because: "A zone has one record set of each name, type and set identifier."}
    domain: *dns-name
    unordered:
      paths: [/ResourceRecords]
      because: The records of one name and type are a set.
  AWS::Route53::RecordSetGroup:
    composite:
      name: [HostedZoneId, HostedZoneName]
      resolved_name: ResolvedHostedZoneId
      targets: [{list: RecordSets, fields: [Name, Type, SetIdentifier]}]
      because: Route 53 keeps each record set, and nothing that joins them.
    changes_on_update: *lists-parts
    no_client_token: *refused-again
    domain:
      paths: [/RecordSets/*/Name]
      because: Route 53 returns names fully qualified and in lower case.
  AWS::ElasticLoadBalancingV2::Listener:
    unique:
      paths: [/LoadBalancerArn, /Port]
      because: A load balancer has one listener on a port.
  AWS::ElasticLoadBalancingV2::ListenerRule:
    unique:
      paths: [/ListenerArn, /Priority]
      because: A listener has one rule at each priority.
  AWS::ElasticLoadBalancingV2::TargetGroup:
    volatile:
      paths: [/Targets]
      because: Auto Scaling and ECS register and deregister targets as they go.
  AWS::CloudFront::Distribution:
    ordered:
      paths: [/DistributionConfig/OriginGroups/Items/*/Members/Items]
      because: The first member is the primary origin, and the second the fallback.
  AWS::WAFv2::WebACL: &waf
    caseless:
      paths: [/Rules/*/Statement/*/FieldToMatch/SingleHeader/Name, /Rules/*/Statement/*/FieldToMatch/SingleQueryArgument/Name,
        /Rules/*/Statement/*/Statements/*/*/FieldToMatch/SingleHeader/Name, /Rules/*/Statement/*/*/*/FieldToMatch/SingleHeader/Name]
      because: WAF stores the names of headers and query arguments in lower case.
  AWS::WAFv2::RuleGroup: *waf

  AWS::S3::Bucket:
    unordered:
      paths: [/CorsConfiguration/CorsRules/*/AllowedHeaders, /CorsConfiguration/CorsRules/*/AllowedMethods,
        /CorsConfiguration/CorsRules/*/AllowedOrigins, /CorsConfiguration/CorsRules/*/ExposedHeaders, /AnalyticsConfigurations,
        /IntelligentTieringConfigurations, /InventoryConfigurations, /InventoryConfigurations/*/OptionalFields,
        /MetricsConfigurations, /LifecycleConfiguration/Rules, /LifecycleConfiguration/Rules/*/Transitions,
        /LifecycleConfiguration/Rules/*/NoncurrentVersionTransitions, /LifecycleConfiguration/Rules/*/TagFilters,
        /IntelligentTieringConfigurations/*/Tierings, /NotificationConfiguration/LambdaConfigurations,
        /NotificationConfiguration/QueueConfigurations, /NotificationConfiguration/TopicConfigurations]
      because: S3 applies all of these whatever their position, though the schema calls them ordered.
  AWS::Backup::BackupPlan:
    unordered:
      paths: [/BackupPlan/BackupPlanRule, /BackupPlan/BackupPlanRule/*/CopyActions]
      because: Each rule and each copy runs on its own, though the schema calls the lists ordered.
  AWS::ServiceDiscovery::Service:
    unordered:
      paths: [/DnsConfig/DnsRecords]
      because: There is one record of each type, though the schema calls the list ordered.

  AWS::Config::ConfigRule:
    text_only:
      paths: [/InputParameters]
      because: Config refuses numbers and booleans here, and CloudFormation sends them as text.

  # Compute
  AWS::EC2::LaunchTemplate:
    changes_on_update:
      paths: [/LatestVersionNumber]
      because: An update makes a new version.
  AWS::Batch::JobDefinition:
    ordered:
      paths: [/EksProperties/PodProperties/InitContainers]
      because: Each must finish before the next starts.
    changes_on_update:
      paths: [/JobDefinitionArn]
      because: An update makes a new revision, whose number ends the ARN.
  AWS::SageMaker::Model:
    ordered:
      paths: [/Containers]
      because: They form an inference pipeline.
  AWS::Lambda::EventSourceMapping:
    unique:
      paths: [/Topics, /FunctionName, /EventSourceArn]
      because: A function has one mapping for each source and topic.
  AWS::Lambda::Url:
    unique:
      paths: [/Qualifier, /TargetFunctionArn]
      because: A function or an alias has one URL.
    unordered:
      paths: [/Cors/AllowHeaders, /Cors/AllowMethods, /Cors/AllowOrigins, /Cors/ExposeHeaders]
      because: CORS lists are sets, though the schema calls them ordered.
  AWS::AutoScaling::AutoScalingGroup:
    unordered:
      paths: [/LoadBalancerNames, /MetricsCollection, /NotificationConfigurations]
      because: Each element is attached by a call of its own, though the schema calls the lists ordered.
    volatile:
      paths: [/DesiredCapacity]
      because: Scaling moves it.
  AWS::AutoScaling::LifecycleHook:
    writes_into:
      - {type: AWS::AutoScaling::AutoScalingGroup, parent: /AutoScalingGroupName, path: /LifecycleHookSpecificationList,
        fields: {LifecycleHookName: /LifecycleHookName}, because: A group's read lists every hook.}
  AWS::ECS::ClusterCapacityProviderAssociations:
    writes_into:
      - {type: AWS::ECS::Cluster, parent: /Cluster, path: /CapacityProviders, because: &providers A cluster's read shows its capacity providers.}
      - {type: AWS::ECS::Cluster, parent: /Cluster, path: /DefaultCapacityProviderStrategy, because: *providers}
  AWS::ECS::Service:
    self_moving:
      - {path: /DesiredCount, because: Application Auto Scaling moves it.}
    floating: &fargate
      - {path: /PlatformVersion, value: LATEST, because: A read gives the version that LATEST stood for.}
  AWS::ECS::TaskDefinition:
    ordered:
      paths: [/ContainerDefinitions/*/DnsServers, /ContainerDefinitions/*/DnsSearchDomains]
      because: A resolver tries them in turn.
    in_identifier: {paths: [/Family], because: *in-arn}
  AWS::ECS::TaskSet: {floating: *fargate}
  AWS::EKS::Nodegroup:
    volatile:
      paths: [/ScalingConfig/DesiredSize]
      because: The cluster's autoscaler moves it.
  AWS::Cognito::UserPool:
    attribute_list:
      paths: [/Schema]
      because: A read lists the standard attributes beside the declared ones.
  AWS::Cognito::UserPoolUser:
    attribute_list:
      paths: [/UserAttributes]
      because: Cognito adds `sub`.

  # Lists whose order means something, though their schemas deny it or are silent
  AWS::SSMContacts::Rotation:
    ordered:
      paths: [/ContactIds]
      because: Contacts take their shifts in this order.
  AWS::SSMContacts::Plan:
    ordered:
      paths: [/Stages]
      because: Stages are engaged one after another.
  AWS::SES::MailManagerRuleSet:
    ordered:
      paths: [/Rules, /Rules/*/Actions]
      because: Rules, and each rule's actions, run in turn.
  AWS::AppSync::Resolver:
    ordered:
      paths: [/PipelineConfig/Functions]
      because: The functions form a pipeline.
  AWS::Logs::Transformer:
    ordered:
      paths: [/TransformerConfig, /TransformerConfig/*/Csv/Columns]
      because: Processors run in turn, and columns are named by position.
  AWS::Logs::Delivery:
    ordered:
      paths: [/RecordFields]
      because: Fields are written in this order.
  AWS::Glue::Table:
    ordered:
      paths: [/TableInput/StorageDescriptor/Columns, /TableInput/PartitionKeys,
        /TableInput/StorageDescriptor/SortColumns, /TableInput/StorageDescriptor/BucketColumns,
        /OpenTableFormatInput/IcebergInput/IcebergTableInput/PartitionSpec/Fields]
      because: Columns are read, partitioned and sorted by position.
  AWS::Kinesis::Channel:
    ordered:
      paths: [/S3TablesDestinationConfiguration/S3TablesConfigurationList/*/PartitionSpec/PartitionFields]
      because: Partition fields nest in this order.
  AWS::SCN::DataIntegrationFlow:
    ordered:
      paths: [/Sources/*/DatasetSource/Options/DedupeStrategy/FieldPriority/Fields]
      because: A later field only breaks the ties of an earlier one.
  AWS::Cassandra::Type:
    ordered:
      paths: [/Fields]
      because: A type's fields are stored by position.
  AWS::BackupExternal::Appliance:
    ordered:
      paths: [/NetworkConfiguration/DnsServers, /NetworkConfiguration/SearchDomains]
      because: A resolver tries them in turn.
  AWS::EMR::Cluster:
    ordered:
      paths: [/BootstrapActions]
      because: They run in turn.
  AWS::SageMaker::ProcessingJob:
    ordered:
      paths: [/AppSpecification/ContainerArguments, /AppSpecification/ContainerEntrypoint]
      because: They are a command line.
  AWS::EntityResolution::MatchingWorkflow:
    ordered:
      paths: [/ResolutionTechniques/RuleBasedProperties/Rules]
      because: An earlier rule takes priority.
  AWS::EntityResolution::IdMappingWorkflow:
    ordered:
      paths: [/IdMappingTechniques/RuleBasedProperties/Rules]
      because: An earlier rule takes priority.
  AWS::Cases::Layout:
    ordered:
      paths: [/Content/Basic/MoreInfo/Sections/*/FieldGroup/Fields,
        /Content/Basic/TopPanel/Sections/*/FieldGroup/Fields]
      because: Fields are shown in this order.
  AWS::Connect::TaskTemplate:
    ordered:
      paths: [/Fields]
      because: Fields are shown in this order.

  # Cloud Run
  GCP::Run::Job:
    public:
      paths: [/template/template/containers/*/env/*/valueSource/secretKeyRef/secret, /template/template/volumes/*/secret/secret]
      because: &secret-name It is the name of a secret in Secret Manager.
    identifier:
      form: projects/${project}/locations/${location}/jobs/${name}
      because: This is the full resource name.
    quantity:
      paths: [/template/template/containers/*/resources/limits]
      because: Limits are Kubernetes quantities.
    volatile: &run-client
      paths: [/client, /clientVersion, /launchStage, /template/client, /template/clientVersion]
      because: Each tool stamps its own name, and the service works out the launch stage anew.
  GCP::Run::Service:
    public:
      paths: [/template/containers/*/env/*/valueSource/secretKeyRef/secret, /template/volumes/*/secret/secret]
      because: *secret-name
    identifier:
      form: projects/${project}/locations/${location}/services/${name}
      because: This is the full resource name.
    quantity:
      paths: [/template/containers/*/resources/limits]
      because: Limits are Kubernetes quantities.
    volatile: *run-client
