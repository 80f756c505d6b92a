# yaml-language-server: $schema=./cloudrec.schema.json
#
# A cloudrec spec is a CloudFormation template, so AWS's reference pages apply.
#
#   cloudrec apply --sandbox                 try it in a simulated account
#   cloudrec plan                            compare it with your real one
#   cloudrec schema show AWS::SQS::Queue     look up a type's properties
#
# For completion in an editor, run this beside the file:
#
#   cloudrec schema json --all > cloudrec.schema.json
#   cloudrec schema json --editor-settings   prints the setting that makes it accept !Ref

# Metadata:
#   cloudrec:
#     State: s3://my-bucket/cloudrec      # share state with a team; by default it is in .cloudrec/
#     AllowedAccounts: ["123456789012"]   # refuse to run with the wrong profile
#     DefaultTags: {team: platform}

Parameters:
  Stage:                                  # --parameter Stage=prod; state remembers it
    Type: String
    Default: dev

Resources:
  Logs:
    Type: AWS::Logs::LogGroup
    # DeletionPolicy: Retain              # keep it when this entry goes
    # Metadata:
    #   cloudrec: {Protect: true}         # never delete or replace it
    Properties:
      LogGroupName: !Sub /app/${Stage}    # createOnly: change it, and apply stops before any request
      RetentionInDays: 14                 # updated in place

Outputs:
  LogsArn:
    Value: !GetAtt Logs.Arn
