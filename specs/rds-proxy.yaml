# A MySQL instance behind an RDS Proxy, with the network, secret and role that they need.
#
#   cloudrec apply specs/rds-proxy.yaml --sandbox --yes
#
# Cloud Control can create a DBProxyTargetGroup, but its read, update and delete fail.
# cloudrec uses the RDS API for those, so the target group stays tracked like any other resource.
Resources:
  Vpc:
    Type: AWS::EC2::VPC
    Properties:
      CidrBlock: 10.1.0.0/16

  SubnetA:
    Type: AWS::EC2::Subnet
    Properties:
      VpcId: !Ref Vpc
      CidrBlock: 10.1.1.0/24
      AvailabilityZone: !Select [0, !GetAZs ""]

  SubnetB:
    Type: AWS::EC2::Subnet
    Properties:
      VpcId: !Ref Vpc
      CidrBlock: 10.1.2.0/24
      AvailabilityZone: !Select [1, !GetAZs ""]

  Subnets:
    Type: AWS::RDS::DBSubnetGroup
    Properties:
      DBSubnetGroupDescription: The shop's database
      SubnetIds: [!Ref SubnetA, !Ref SubnetB]

  Access:
    Type: AWS::EC2::SecurityGroup
    Properties:
      GroupDescription: MySQL from inside the VPC
      VpcId: !Ref Vpc
      SecurityGroupIngress:
        - {IpProtocol: tcp, FromPort: 3306, ToPort: 3306, CidrIp: 10.1.0.0/16}

  Login:
    Type: AWS::SecretsManager::Secret
    Properties:
      GenerateSecretString:
        SecretStringTemplate: '{"username": "admin"}'
        GenerateStringKey: password
        PasswordLength: 32
        ExcludePunctuation: true

  Database:
    Type: AWS::RDS::DBInstance
    # Deleting or replacing the instance takes a final snapshot first.
    DeletionPolicy: Snapshot
    UpdateReplacePolicy: Snapshot
    Properties:
      DBInstanceIdentifier: shop
      Engine: mysql
      DBInstanceClass: db.t4g.micro
      AllocatedStorage: "20"
      DBSubnetGroupName: !Ref Subnets
      VPCSecurityGroups: [!GetAtt Access.GroupId]
      PubliclyAccessible: false
      MasterUsername: admin
      MasterUserPassword: !Sub "{{resolve:secretsmanager:${Login}:SecretString:password}}"

  ProxyRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: rds.amazonaws.com}
            Action: sts:AssumeRole
      Policies:
        - PolicyName: read-login
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: secretsmanager:GetSecretValue
                Resource: !Ref Login

  Proxy:
    Type: AWS::RDS::DBProxy
    Properties:
      DBProxyName: shop
      EngineFamily: MYSQL
      RoleArn: !GetAtt ProxyRole.Arn
      VpcSubnetIds: [!Ref SubnetA, !Ref SubnetB]
      VpcSecurityGroupIds: [!GetAtt Access.GroupId]
      Auth:
        - {AuthScheme: SECRETS, SecretArn: !Ref Login, IAMAuth: DISABLED}

  Targets:
    Type: AWS::RDS::DBProxyTargetGroup
    Properties:
      DBProxyName: !Ref Proxy
      TargetGroupName: default
      DBInstanceIdentifiers: [!Ref Database]
      ConnectionPoolConfigurationInfo:
        MaxConnectionsPercent: 90

Outputs:
  ProxyEndpoint:
    Value: !GetAtt Proxy.Endpoint
