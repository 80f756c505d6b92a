# The subnet has no route out, so on a real account the tasks need one, or VPC endpoints, to pull their image.

Metadata:
  cloudrec:
    AllowReplace: [AWS::ECS::TaskDefinition]   # every new image makes a new revision

Parameters:
  VpcId:
    Type: AWS::EC2::VPC::Id
  SubnetId:
    Type: AWS::EC2::Subnet::Id
  OrdersName:
    Type: String
  OrdersArn:
    Type: String
  Image:
    Type: String
    Default: public.ecr.aws/nginx/nginx:1.28
  Replicas:
    Type: Number
    Default: 1

Resources:
  Cluster:
    Type: AWS::ECS::Cluster
    Properties:
      ClusterName: !Ref AWS::StackName
  Firewall:
    Type: AWS::EC2::SecurityGroup
    Properties:
      GroupDescription: The tasks of the shop
      VpcId: !Ref VpcId
  Role:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: ecs-tasks.amazonaws.com}
            Action: sts:AssumeRole
      Policies:
        - PolicyName: orders
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [dynamodb:GetItem, dynamodb:PutItem]
                Resource: !Ref OrdersArn
  Task:
    Type: AWS::ECS::TaskDefinition
    Properties:
      Family: !Ref AWS::StackName
      RequiresCompatibilities: [FARGATE]
      NetworkMode: awsvpc
      Cpu: "256"
      Memory: "512"
      TaskRoleArn: !GetAtt Role.Arn
      ContainerDefinitions:
        - Name: web
          Image: !Ref Image
          Environment:
            - {Name: ORDERS_TABLE, Value: !Ref OrdersName}
  Web:
    Type: AWS::ECS::Service
    Properties:
      ServiceName: web
      Cluster: !Ref Cluster
      TaskDefinition: !Ref Task
      DesiredCount: !Ref Replicas
      LaunchType: FARGATE
      NetworkConfiguration:
        AwsvpcConfiguration:
          Subnets: [!Ref SubnetId]
          SecurityGroups: [!GetAtt Firewall.GroupId]
