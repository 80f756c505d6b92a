# Pulumi's tokens, as MODULE:CLASS. Most are spelt as Terraform's or Cloud Control's kind is, and are not here.
# The tokens are those of pulumi-aws 7.51.1 and pulumi-aws-native 1.84.0.

# For `aws`, what Terraform has in the place of a module, where the usual spelling has no rule.
modules: {ec2: "", rds: db, s3: s3_bucket, sqs: sqs_queue, cfg: config_config}

aws:
  alb:LoadBalancer: alb
  lb:LoadBalancer: lb
  elb:LoadBalancer: elb
  cloudcontrol:Resource: cloudcontrolapi_resource
  cloudtrail:Trail: cloudtrail
  codepipeline:Pipeline: codepipeline
  ec2transitgateway:TransitGateway: ec2_transit_gateway
  s3:BucketReplicationConfig: s3_bucket_replication_configuration

# These replace the start of a token.
aws-native:
  "configuration:": "config:"
  mediaconnect:BridgeOutputResource: mediaconnect:BridgeOutput
  mediaconnect:RouterOutputResource: mediaconnect:RouterOutput
