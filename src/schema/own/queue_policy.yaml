additionalProperties: false
properties:
  Id: {type: string}
  PolicyDocument: {type: [object, string], format: json}
  Queues: {type: array, insertionOrder: false, minItems: 1, items: {type: string, minLength: 1}}
required: [PolicyDocument, Queues]
primaryIdentifier: [/properties/Id]
readOnlyProperties: [/properties/Id]
tagging: {taggable: false}
handlers:
  read: {permissions: [sqs:GetQueueAttributes, sqs:GetQueueUrl]}
  create: &write {permissions: [sqs:SetQueueAttributes]}
  update: *write
  delete: *write
