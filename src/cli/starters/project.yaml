# yaml-language-server: $schema=./cloudrec-project.schema.json
#
# Which stacks exist, and where. Paths are relative to this file.
#
#   cloudrec apply --env dev --sandbox       try it in a simulated account
#   cloudrec plan --env prod                 compare every stack with your real one
#   cloudrec apply --env dev --stack app     work on one stack
#
# For completion in an editor, run this beside the file:
#
#   cloudrec schema json --project > cloudrec-project.schema.json
#   cloudrec schema json --all > cloudrec.schema.json
#   cloudrec schema json --editor-settings   prints the setting that makes it accept !Ref and !Output

# State: s3://my-bucket/cloudrec             # share state with a team; by default it is in .cloudrec/

Environments:
  dev:
    Region: us-east-1
    # Account: "111111111111"                # refuse to run in any other
    # Profile: dev
  prod:
    Region: us-east-1
    # Account: "222222222222"
    # AssumeRole: arn:aws:iam::222222222222:role/deploy

Stacks:
  network:
    Spec: network.yaml
  app:
    Spec: app.yaml
    Parameters:
      VpcId: !Output network.VpcId           # the app follows the network, in one plan
    Environments:
      prod:
        Parameters: {LogDays: 90}
