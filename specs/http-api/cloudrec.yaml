# A function from a folder, behind an HTTP API that has a file of its own.
#
#   cloudrec apply specs/http-api/cloudrec.yaml --sandbox
#   cloudrec apply specs/http-api/cloudrec.yaml --assets s3://YOUR-BUCKET/hello     # in a real account
#
# Then edit hello/hello.py and apply again: only the function changes.

Metadata:
  # W3002 says that a local path needs `aws cloudformation package`, whose job cloudrec does.
  cfn-lint: {config: {ignore_checks: [W3002]}}

Parameters:
  Greeting: {Type: String, Default: Hello}

Resources:
  Logs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: 14

  Role:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: lambda.amazonaws.com}
            Action: sts:AssumeRole
      Policies:
        - PolicyName: write-logs
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt Logs.Arn

  Hello:
    Type: AWS::Lambda::Function
    Properties:
      Code: hello # a folder beside this file
      Handler: hello.handle
      Runtime: python3.13
      Role: !GetAtt Role.Arn
      LoggingConfig:
        LogGroup: !Ref Logs
      Environment:
        Variables:
          GREETING: !Ref Greeting

  # Its resources join this stack, as Web.Api, Web.Route and so on.
  Web:
    Type: AWS::CloudFormation::Stack
    Properties:
      TemplateURL: api.yaml
      Parameters:
        FunctionArn: !GetAtt Hello.Arn
        Path: /hello

Outputs:
  Url:
    Value: !GetAtt Web.Outputs.Url
