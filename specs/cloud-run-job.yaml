# A Cloud Run job that reads its database password from Secret Manager. It needs no AWS settings.
#
#   cloudrec apply specs/cloud-run-job.yaml --sandbox --yes
#
# If the service account cannot read the secret, Google stores the job and then fails the operation.
# cloudrec tracks the job as failed, names the role to grant, and repairs it in place on the next apply.
Parameters:
  Project:
    Type: String
    Default: example-project

Resources:
  Report:
    Type: GCP::Run::Job
    Properties:
      project: !Ref Project
      location: europe-west1
      name: nightly-report
      labels:
        team: billing
      template:
        taskCount: 1
        template:
          serviceAccount: !Sub report@${Project}.iam.gserviceaccount.com
          maxRetries: 2
          timeout: 900s
          containers:
            - image: us-docker.pkg.dev/cloudrun/container/job:latest
              resources:
                limits: {cpu: "1", memory: 512Mi}
              env:
                - name: REPORT
                  value: invoices
                - name: DB_PASSWORD
                  valueSource:
                    secretKeyRef: {secret: db-password, version: latest}

Outputs:
  JobName:
    Value: !Ref Report
