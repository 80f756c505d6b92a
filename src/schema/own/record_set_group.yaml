additionalProperties: false
properties:
  Id: {type: string}
  Comment: &text {type: string}
  HostedZoneId: *text
  HostedZoneName: {type: string, pattern: '\.'}
  ResolvedHostedZoneId: *text
  RecordSets: {type: array, insertionOrder: false, minItems: 1, items: {$ref: '#/definitions/RecordSet'}}
definitions:
  RecordSet:
    type: object
    additionalProperties: false
    required: [Name, Type]
    properties:
      Name: *text
      Type: *text
      SetIdentifier: *text
      TTL: *text
      ResourceRecords: {type: array, insertionOrder: false, items: *text}
      Weight: {type: integer}
      Region: *text
      Failover: {type: string, enum: [PRIMARY, SECONDARY]}
      MultiValueAnswer: {type: boolean}
      HealthCheckId: *text
      Comment: *text
      HostedZoneId: *text
      HostedZoneName: *text
      AliasTarget:
        type: object
        additionalProperties: false
        required: [HostedZoneId, DNSName]
        properties: {HostedZoneId: *text, DNSName: *text, EvaluateTargetHealth: {type: boolean, default: false}}
      GeoLocation:
        type: object
        additionalProperties: false
        properties: {ContinentCode: *text, CountryCode: *text, SubdivisionCode: *text}
      CidrRoutingConfig:
        type: object
        additionalProperties: false
        required: [CollectionId, LocationName]
        properties: {CollectionId: *text, LocationName: *text}
      GeoProximityLocation:
        type: object
        additionalProperties: false
        properties:
          AWSRegion: *text
          LocalZoneGroup: *text
          Bias: {type: integer}
          Coordinates: {type: object, additionalProperties: false, properties: {Latitude: *text, Longitude: *text}}
required: [RecordSets]
oneOf: [{required: [HostedZoneId]}, {required: [HostedZoneName]}]
primaryIdentifier: [/properties/Id]
readOnlyProperties: [/properties/Id, /properties/ResolvedHostedZoneId]
createOnlyProperties: [/properties/HostedZoneId, /properties/HostedZoneName]
writeOnlyProperties: [/properties/Comment, /properties/RecordSets/*/Comment, /properties/RecordSets/*/HostedZoneId,
  /properties/RecordSets/*/HostedZoneName]
tagging: {taggable: false}
handlers:
  read: {permissions: [route53:ListHostedZonesByName, route53:ListResourceRecordSets, route53:GetChange]}
  create: &write {permissions: [route53:ChangeResourceRecordSets]}
  update: *write
  delete: *write
