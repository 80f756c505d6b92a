additionalProperties: false
properties:
  Id: {type: string}
  UserName: {type: string, minLength: 1}
  Status: {type: string, enum: [Active, Inactive], default: Active}
  Serial: {type: integer}
  SecretAccessKey: {type: string}
  KeptIn: {type: string}
required: [UserName]
primaryIdentifier: [/properties/Id]
readOnlyProperties: [/properties/Id, /properties/SecretAccessKey, /properties/KeptIn]
createOnlyProperties: [/properties/UserName, /properties/Serial]
writeOnlyProperties: [/properties/Serial]
tagging: {taggable: false}
handlers:
  read: {permissions: [iam:ListAccessKeys, iam:GetAccessKeyLastUsed]}
  list: {permissions: [iam:ListAccessKeys]}
  create: {permissions: [iam:CreateAccessKey, iam:UpdateAccessKey, iam:DeleteAccessKey]}
  update: {permissions: [iam:UpdateAccessKey]}
  delete: {permissions: [iam:DeleteAccessKey]}
