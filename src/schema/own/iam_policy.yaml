additionalProperties: false
properties:
  Id: {type: string}
  PolicyName: {type: string, minLength: 1, maxLength: 128, pattern: '^[\w+=,.@-]+$'}
  PolicyDocument: {type: [object, string], format: json}
  Roles: &names {type: array, insertionOrder: false, items: {type: string, minLength: 1}}
  Users: *names
  Groups: *names
required: [PolicyName, PolicyDocument]
anyOf: [{required: [Roles]}, {required: [Users]}, {required: [Groups]}]
primaryIdentifier: [/properties/Id]
readOnlyProperties: [/properties/Id]
tagging: {taggable: false}
handlers:
  read: {permissions: [iam:GetRolePolicy, iam:GetUserPolicy, iam:GetGroupPolicy]}
  create: {permissions: [iam:PutRolePolicy, iam:PutUserPolicy, iam:PutGroupPolicy]}
  update:
    permissions: [iam:PutRolePolicy, iam:PutUserPolicy, iam:PutGroupPolicy, iam:DeleteRolePolicy, iam:DeleteUserPolicy,
      iam:DeleteGroupPolicy]
  delete: {permissions: [iam:DeleteRolePolicy, iam:DeleteUserPolicy, iam:DeleteGroupPolicy]}
