Parameters:
  Stage: {Type: String, Default: dev}
Resources:
  Logs:
    Type: AWS::Logs::LogGroup
    Properties: {LogGroupName: !Sub "new-${Stage}", RetentionInDays: 7}
  Token:
    Type: AWS::SSM::Parameter
    Properties: {Name: token, Type: String, Value: "{{resolve:env:TOKEN}}"}
  Adopted:
    Type: AWS::SSM::Parameter
    Metadata: {cloudrec: {Protect: true}}
    Properties: {Name: adopted, Type: String, Value: theirs, Description: by hand}
  Broken:
    Type: AWS::SNS::Topic
    Properties: {TopicName: broken, DisplayName: Broken}
  Vpc:
    Type: AWS::EC2::VPC
    Properties: {CidrBlock: 10.0.0.0/16}
Outputs:
  Group: {Value: !Ref Logs}
