# An EventBridge pipe from a self-managed Kafka cluster to a queue.
#
#   cloudrec apply specs/pipe-kafka.yaml --sandbox --yes
#
# SourceParameters is writeOnly, and parts of it are createOnly. Three edits take three routes:
#
#   Enrichment   one Cloud Control update, which leaves the source's settings alone
#   BatchSize    the Pipes API's UpdatePipe, since no Cloud Control patch can carry it
#   TopicName    a createOnly violation, found before any request
Resources:
  Orders:
    Type: AWS::SQS::Queue
    Properties:
      QueueName: orders

  PipeRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: pipes.amazonaws.com}
            Action: sts:AssumeRole
      Policies:
        - PolicyName: deliver
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: sqs:SendMessage
                Resource: !GetAtt Orders.Arn
              - Effect: Allow
                Action: lambda:InvokeFunction
                Resource: !Sub arn:${AWS::Partition}:lambda:${AWS::Region}:${AWS::AccountId}:function:enrich-*

  Pipe:
    Type: AWS::Pipes::Pipe
    Properties:
      Name: orders
      RoleArn: !GetAtt PipeRole.Arn
      Source: smk://kafka-1.example.com:9092
      SourceParameters:
        SelfManagedKafkaParameters:
          TopicName: orders
          StartingPosition: LATEST
          BatchSize: 10
      Enrichment: !Sub arn:${AWS::Partition}:lambda:${AWS::Region}:${AWS::AccountId}:function:enrich-v1
      Target: !GetAtt Orders.Arn

Outputs:
  PipeArn:
    Value: !GetAtt Pipe.Arn
