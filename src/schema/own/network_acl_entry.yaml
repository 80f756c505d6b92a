additionalProperties: false
properties:
  Id: {type: string}
  NetworkAclId: {type: string}
  RuleNumber: {type: integer, minimum: 1, maximum: 32766}
  Egress: {type: boolean, default: false}
  Protocol: {type: integer}
  RuleAction: {type: string}
  CidrBlock: {type: string}
  Ipv6CidrBlock: {type: string}
  PortRange: {type: object, additionalProperties: false, properties: {From: {type: integer}, To: {type: integer}}}
  Icmp: {type: object, additionalProperties: false, properties: {Type: {type: integer}, Code: {type: integer}}}
required: [NetworkAclId, RuleNumber, Protocol, RuleAction]
propertyTransform: {/properties/RuleAction: $lowercase(RuleAction)}
primaryIdentifier: &key [/properties/NetworkAclId, /properties/RuleNumber, /properties/Egress]
createOnlyProperties: *key
readOnlyProperties: [/properties/Id]
tagging: {taggable: false}
handlers:
  read: &read {permissions: [ec2:DescribeNetworkAcls]}
  list: *read
  create: {permissions: [ec2:CreateNetworkAclEntry]}
  update: {permissions: [ec2:ReplaceNetworkAclEntry]}
  delete: {permissions: [ec2:DeleteNetworkAclEntry]}
