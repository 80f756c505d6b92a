additionalProperties: false
properties:
  Id: {type: string}
  GroupName: {type: string, minLength: 1}
  Users: {type: array, insertionOrder: false, minItems: 1, items: {type: string, minLength: 1}}
required: [GroupName, Users]
primaryIdentifier: [/properties/Id]
readOnlyProperties: [/properties/Id]
tagging: {taggable: false}
handlers:
  read: {permissions: [iam:GetGroup]}
  create: {permissions: [iam:AddUserToGroup]}
  update: {permissions: [iam:AddUserToGroup, iam:RemoveUserFromGroup]}
  delete: {permissions: [iam:RemoveUserFromGroup]}
