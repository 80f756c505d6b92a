// An ordinary CDK app, which tests/cli/cloud_assembly.rs synthesises and applies.

import * as lambda from "aws-cdk-lib/aws-lambda";
import * as s3 from "aws-cdk-lib/aws-s3";
import * as sqs from "aws-cdk-lib/aws-sqs";
import * as cdk from "aws-cdk-lib/core";
import type { Construct } from "constructs";

function python(scope: Construct, id: string, environment: Record<string, string>): lambda.Function {
  return new lambda.Function(scope, id, {
    runtime: lambda.Runtime.PYTHON_3_13,
    handler: "orders.run",
    code: lambda.Code.fromAsset("handler"),
    environment,
  });
}

const app: cdk.App = new cdk.App();
const shop: cdk.Stack = new cdk.Stack(app, "Shop", { tags: { team: "web" } });

const receipts: s3.Bucket = new s3.Bucket(shop, "Receipts", { removalPolicy: cdk.RemovalPolicy.DESTROY });
const orders: sqs.Queue = new sqs.Queue(shop, "Orders");
const checkout: lambda.Function = python(shop, "Checkout", { ORDERS: orders.queueUrl });
orders.grantSendMessages(checkout);

// It takes the bucket from its parent, and gives its function's name back.
const billing: cdk.NestedStack = new cdk.NestedStack(shop, "Billing");
const invoice: lambda.Function = python(billing, "Invoice", { RECEIPTS: receipts.bucketName });
receipts.grantWrite(invoice);
new cdk.CfnOutput(shop, "InvoiceFunction", { value: invoice.functionName });
