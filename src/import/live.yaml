# What `import live` looks for without --type: types that people make by hand, and that are listed with no parent.
usual_types: [AWS::EC2::VPC, AWS::EC2::Subnet, AWS::EC2::InternetGateway, AWS::EC2::RouteTable, AWS::EC2::NatGateway,
  AWS::EC2::EIP, AWS::EC2::SecurityGroup, AWS::EC2::VPCEndpoint, AWS::EC2::Instance,
  AWS::ElasticLoadBalancingV2::LoadBalancer, AWS::ElasticLoadBalancingV2::TargetGroup, AWS::Route53::HostedZone,
  AWS::CloudFront::Distribution, AWS::S3::Bucket, AWS::EFS::FileSystem, AWS::ECR::Repository, AWS::RDS::DBInstance,
  AWS::RDS::DBCluster, AWS::RDS::DBSubnetGroup, AWS::RDS::DBParameterGroup, AWS::DynamoDB::Table, AWS::SQS::Queue,
  AWS::SNS::Topic, AWS::Events::Rule, AWS::Kinesis::Stream, AWS::Lambda::Function, AWS::StepFunctions::StateMachine,
  AWS::ECS::Cluster, AWS::EKS::Cluster, AWS::ApiGateway::RestApi, AWS::ApiGatewayV2::Api, AWS::Logs::LogGroup,
  AWS::CloudWatch::Alarm, AWS::IAM::Role, AWS::IAM::ManagedPolicy, AWS::SecretsManager::Secret, AWS::SSM::Parameter,
  AWS::Cognito::UserPool]

# Identifiers that a listing gives, of what AWS owns and a user cannot change.
owned_by_aws:
  AWS::IAM::ManagedPolicy: {matching: "^arn:[a-z-]+:iam::aws:", because: These are AWS's policies.}
  AWS::IAM::Role: {matching: ^(AWSServiceRoleFor|AWSReservedSSO_), because: Their services own these roles.}
  AWS::KMS::Alias: {matching: ^alias/aws/, because: The prefix is reserved.}
  AWS::Events::EventBus: {matching: ^default$, because: Every account has it.}
  AWS::RDS::DBParameterGroup: &engine {matching: "^default[.:]", because: These are the engines' own.}
  AWS::RDS::DBClusterParameterGroup: *engine
  AWS::RDS::OptionGroup: *engine
  AWS::ElastiCache::ParameterGroup: *engine
  AWS::SecretsManager::Secret: {matching: ":secret:[a-z]+!", because: A service made it for a resource of its own.}
  AWS::SSM::Document: {matching: ^(AWS|Amazon), because: The prefixes are reserved.}
