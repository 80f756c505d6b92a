Resources:
  Worker:
    Type: AWS::Lambda::Function
    Properties:
      FunctionName: worker
      Role: arn:aws:iam::123456789012:role/r
      Code: {ImageUri: i}
      Environment:
        Variables: {SECRET: old-canary, MODE: fast}
  Web:
    Type: AWS::ECS::TaskDefinition
    Properties:
      Family: web
      ContainerDefinitions:
        - Name: web
          Image: web:1
          Environment: [{Name: LOG_LEVEL, Value: verbose}, {Name: DB_PASSWORD, Value: fixed-canary}]
