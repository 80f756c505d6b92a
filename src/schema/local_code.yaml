# The properties that may name a local file or folder. local_code.rs gives the form of each.

- because: "`aws cloudformation package` takes a path here (awscli, artifact_exporter.py)."
  types:
    AWS::Lambda::Function:
      - {path: /Code, packaging: zip, fields: {bucket: S3Bucket, key: S3Key, version: S3ObjectVersion}}
    AWS::Lambda::LayerVersion:
      - {path: /Content, packaging: zip, fields: {bucket: S3Bucket, key: S3Key, version: S3ObjectVersion}}
    AWS::CodeCommit::Repository:
      - {path: /Code/S3, packaging: zip, fields: {bucket: Bucket, key: Key, version: ObjectVersion}}
    AWS::ElasticBeanstalk::ApplicationVersion:
      - {path: /SourceBundle, fields: {bucket: S3Bucket, key: S3Key}}
    AWS::ApiGateway::RestApi:
      - {path: /BodyS3Location, fields: {bucket: Bucket, key: Key, version: Version}}
    AWS::StepFunctions::StateMachine:
      - {path: /DefinitionS3Location, fields: {bucket: Bucket, key: Key, version: Version}}
    AWS::AppSync::GraphQLSchema:
      - {path: /DefinitionS3Location}
    AWS::AppSync::Resolver:
      - {path: /RequestMappingTemplateS3Location}
      - {path: /ResponseMappingTemplateS3Location}
    AWS::AppSync::FunctionConfiguration:
      - {path: /RequestMappingTemplateS3Location}
      - {path: /ResponseMappingTemplateS3Location}
    AWS::Glue::Job:
      - {path: /Command/ScriptLocation}

- because: Each does the job of a property above, and the service would refuse a path in it.
  types:
    AWS::ApiGatewayV2::Api:
      - {path: /BodyS3Location, fields: {bucket: Bucket, key: Key, version: Version}}
    AWS::AppSync::Resolver:
      - {path: /CodeS3Location}
    AWS::AppSync::FunctionConfiguration:
      - {path: /CodeS3Location}
