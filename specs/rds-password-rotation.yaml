# A MySQL instance, restored from a snapshot, whose master password follows a secret.
#
#   cloudrec apply specs/rds-password-rotation.yaml --sandbox --yes
#
# Give the secret a new value, and the next plan shows "secret changed" for MasterUserPassword, with no value.
# `cloudrec watch --yes` applies each rotation as it happens. An unchanged password is never sent again.
Parameters:
  Snapshot:
    Type: String
    Default: orders-nightly
    Description: The snapshot to restore. The sandbox accepts any name.

Resources:
  Password:
    Type: AWS::SecretsManager::Secret
    Properties:
      Name: orders/master
      GenerateSecretString:
        SecretStringTemplate: '{"username": "admin"}'
        GenerateStringKey: password
        # MySQL takes 8 to 41 characters, and no slash, quote, @ or space. cloudrec checks that as it plans.
        PasswordLength: 32
        ExcludePunctuation: true

  Database:
    Type: AWS::RDS::DBInstance
    DeletionPolicy: Snapshot
    UpdateReplacePolicy: Snapshot
    Properties:
      DBInstanceIdentifier: orders
      DBSnapshotIdentifier: !Ref Snapshot
      Engine: mysql
      DBInstanceClass: db.t4g.micro
      # A read of so small a gp3 volume shows Iops, which RDS refuses in an update. cloudrec leaves them out.
      StorageType: gp3
      AllocatedStorage: 20
      PubliclyAccessible: false
      MasterUserPassword: !Sub "{{resolve:secretsmanager:${Password}:SecretString:password}}"

Outputs:
  Address:
    Value: !GetAtt Database.Endpoint.Address
