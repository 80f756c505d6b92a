# A network, a data and an app stack in two accounts, and in prod a fourth in another region. From this folder:
#
#   cloudrec apply --env dev --sandbox
#   cloudrec apply --env prod --sandbox
#   cloudrec apply --env dev --sandbox --parameter Image=public.ecr.aws/nginx/nginx:1.29   # needs no consent
#   cloudrec plan --env dev --sandbox --parameter Block=10.1.0.0/16                        # replaces across stacks

Environments:
  dev:
    Account: "111111111111"
    Region: us-east-1
  prod:
    Account: "222222222222"
    Region: eu-west-1
    AssumeRole: arn:aws:iam::222222222222:role/deploy

Stacks:
  network:
    Spec: network.yaml
  data:
    Spec: data.yaml
  app:
    Spec: app.yaml
    Parameters:
      VpcId: !Output network.VpcId
      SubnetId: !Output network.SubnetId
      OrdersName: !Output data.OrdersName
      OrdersArn: !Output data.OrdersArn
    Environments:
      prod:
        Parameters: {Replicas: 3}
  billing:
    Spec: billing.yaml
    Region: us-east-1       # AWS publishes billing metrics there alone
    Environments:
      dev: {Enabled: false}
