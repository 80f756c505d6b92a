additionalProperties: false
properties:
  Id: {type: string}
  PolicyDocument: {type: [object, string], format: json}
  Topics: {type: array, insertionOrder: false, minItems: 1, items: {type: string, minLength: 1}}
required: [PolicyDocument, Topics]
primaryIdentifier: [/properties/Id]
readOnlyProperties: [/properties/Id]
tagging: {taggable: false}
handlers:
  read: {permissions: [sns:GetTopicAttributes]}
  create: &write {permissions: [sns:SetTopicAttributes]}
  update: *write
  delete: *write
