# A small stack: a private network, a job queue and a log group.
#
#   cloudrec apply specs/quickstart.yaml --sandbox --yes
#
# Then change the VPC's CidrBlock to 10.0.0.0/20 and run `cloudrec plan specs/quickstart.yaml --sandbox`.
# That property is createOnly, so the plan stops and shows everything that a new VPC would take with it.
Parameters:
  Stage:
    Type: String
    Default: dev
    AllowedValues: [dev, prod]

Conditions:
  IsProd: !Equals [!Ref Stage, prod]

Metadata:
  cloudrec:
    DefaultTags:
      stage: !Ref Stage

Resources:
  Vpc:
    Type: AWS::EC2::VPC
    Properties:
      CidrBlock: 10.0.0.0/16
      EnableDnsHostnames: true

  Subnet:
    Type: AWS::EC2::Subnet
    Properties:
      VpcId: !Ref Vpc
      CidrBlock: 10.0.1.0/24

  Workers:
    Type: AWS::EC2::SecurityGroup
    Properties:
      GroupDescription: Queue workers
      VpcId: !Ref Vpc

  DeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      QueueName: !Sub ${Stage}-jobs-dead
      MessageRetentionPeriod: 1209600

  Jobs:
    Type: AWS::SQS::Queue
    Properties:
      QueueName: !Sub ${Stage}-jobs
      VisibilityTimeout: 60
      RedrivePolicy:
        deadLetterTargetArn: !GetAtt DeadLetters.Arn
        maxReceiveCount: 5

  Logs:
    Type: AWS::Logs::LogGroup
    Properties:
      LogGroupName: !Sub /workers/${Stage}
      RetentionInDays: !If [IsProd, 365, 7]

Outputs:
  QueueUrl:
    Value: !Ref Jobs
  SubnetId:
    Value: !Ref Subnet
  SecurityGroupId:
    Value: !GetAtt Workers.GroupId
