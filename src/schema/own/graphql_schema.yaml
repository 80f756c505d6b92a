additionalProperties: false
properties:
  Id: {type: string}
  ApiId: {type: string, minLength: 1}
  Definition: {type: string}
  DefinitionS3Location: {type: string}
  # It is not readOnly, so that a change of it is drift.
  SchemaHash: {type: string}
required: [ApiId]
oneOf: [{required: [Definition]}, {required: [DefinitionS3Location]}]
primaryIdentifier: [/properties/ApiId]
createOnlyProperties: [/properties/ApiId]
readOnlyProperties: [/properties/Id]
writeOnlyProperties: [/properties/Definition, /properties/DefinitionS3Location]
tagging: {taggable: false}
handlers:
  read: {permissions: [appsync:GetSchemaCreationStatus, appsync:GetIntrospectionSchema]}
  create: &write {permissions: [appsync:StartSchemaCreation, s3:GetObject]}
  update: *write
  delete: {}
