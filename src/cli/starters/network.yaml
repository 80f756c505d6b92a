# yaml-language-server: $schema=./cloudrec.schema.json
Resources:
  Vpc:
    Type: AWS::EC2::VPC
    Properties:
      CidrBlock: 10.0.0.0/16    # createOnly: change it, and the plan shows what that does to the app

Outputs:
  VpcId:
    Value: !Ref Vpc
