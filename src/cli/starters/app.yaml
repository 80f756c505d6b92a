# yaml-language-server: $schema=./cloudrec.schema.json
Parameters:
  VpcId:
    Type: AWS::EC2::VPC::Id
  LogDays:
    Type: Number
    Default: 14

Resources:
  Firewall:
    Type: AWS::EC2::SecurityGroup
    Properties:
      GroupDescription: The app
      VpcId: !Ref VpcId
  Logs:
    Type: AWS::Logs::LogGroup
    Properties:
      LogGroupName: !Sub /${AWS::StackName}
      RetentionInDays: !Ref LogDays
