# The parts of the editors' JSON Schemas that do not follow from a resource type. json_schema.rs adds those that do.
#
# An editor sees `!Ref Name` as a text and `!If [a, b, c]` as a list, so no `type` is stated where a function may stand.

# yaml-language-server takes tags only from its settings: each with the kinds of node that it may stand on.
tags:
  scalar: [Ref, GetAtt, Sub, Base64, GetAZs, ImportValue, Condition, Output]
  sequence: [GetAtt, Sub, Join, Split, Select, FindInMap, Cidr, If, Equals, And, Or, Not, Contains, EachMemberEquals,
    EachMemberIn, Length, ToJsonString]
  mapping: [Base64, GetAZs, ImportValue, Length, ToJsonString, Transform]

shared:
  state: &state {type: string, description: "Where state is kept: a folder, or s3://bucket/prefix"}
  assets: &assets
    {type: string, pattern: "^s3://", description: "Where local code is uploaded and custom resources answer"}
  # A snippet or a loop may stand among any map's entries.
  calls: &calls {"^Fn::": {}}

spec:
  $schema: http://json-schema.org/draft-07/schema#
  title: cloudrec spec
  type: object
  # Other sections may hold anchors.
  properties:
    AWSTemplateFormatVersion: {examples: ["2010-09-09"]}
    Description: {type: string}
    Transform: {examples: ["AWS::LanguageExtensions"]}
    Metadata:
      properties:
        cloudrec:
          description: cloudrec's settings for the stack
          type: [object, "null"]
          additionalProperties: false
          properties:
            State: *state
            Assets: *assets
            AllowedAccounts: {description: The only accounts in which the stack may run, items: {type: [string, integer]}}
            DefaultTags: {type: object, description: Tags for every resource that can change its tags in place}
            IgnoreTags: {description: "Tag keys that are never compared. A final * matches any ending", items: {}}
            AllowReplace:
              description: Types that may be replaced without --allow-replace, unless data would be lost
              items: {$ref: "#/definitions/Type"}
    Parameters: {patternProperties: *calls, additionalProperties: {$ref: "#/definitions/Parameter"}}
    Mappings: {type: [object, "null"]}
    Conditions: {type: [object, "null"]}
    Rules:
      patternProperties: *calls
      additionalProperties:
        additionalProperties: false
        properties: {RuleCondition: {}, Assertions: {items: {properties: {Assert: {}, AssertDescription: {}}}}}
    Resources: {patternProperties: *calls, additionalProperties: {$ref: "#/definitions/Resource"}}
    Outputs: {patternProperties: *calls, additionalProperties: {$ref: "#/definitions/Output"}}
  definitions:
    # A map that stands for a value: a function, a snippet, or the last argument of Fn::FindInMap.
    Call: {not: {propertyNames: {not: {pattern: "^(Ref|Fn::.+|DefaultValue)$"}}}}
    Type:
      # The server completes from `examples`, and with `anyOf` its message would list every type.
      type: string
      examples: [AWS::CloudFormation::Stack, AWS::CloudFormation::CustomResource, AWS::CDK::Metadata]
      if: {pattern: "^(AWS::|GCP::|[^:]*$)"}
      then:
        errorMessage: This is not a type that cloudrec knows. If it is new, run `cloudrec schema update TYPE`
    Policy: {examples: [Delete, Retain, Snapshot, RetainExceptOnCreate]}
    Parameter:
      required: [Type]
      additionalProperties: false
      patternProperties: *calls
      properties:
        Type: {examples: [String, Number, CommaDelimitedList, List<Number>, "AWS::SSM::Parameter::Value<String>"]}
        Default: {}
        Description: {}
        NoEcho: {description: "The value is a secret: never shown or stored", examples: [true, false]}
        AllowedValues: {items: {}}
        AllowedPattern: {}
        ConstraintDescription: {}
        MinLength: {}
        MaxLength: {}
        MinValue: {}
        MaxValue: {}
    Output:
      additionalProperties: false
      patternProperties: *calls
      properties: {Value: {}, Description: {}, Condition: {}, Export: {properties: {Name: {}}}}
    Resource:
      type: object
      if: {$ref: "#/definitions/Call"}
      else: {required: [Type]}
      additionalProperties: false
      patternProperties: *calls
      properties:
        Type: {$ref: "#/definitions/Type"}
        Properties: {properties: {}}
        DependsOn: {description: Resources that must exist first}
        Condition: {description: The resource exists only while this condition holds}
        DeletionPolicy: {$ref: "#/definitions/Policy"}
        UpdateReplacePolicy: {$ref: "#/definitions/Policy"}
        UpdatePolicy: {doNotSuggest: true}
        Description: {doNotSuggest: true}
        Version: {doNotSuggest: true}
        Metadata:
          properties:
            cloudrec:
              description: cloudrec's settings for the resource
              type: [object, "null"]
              additionalProperties: false
              properties:
                Protect: {description: Never delete or replace it. State remembers this, examples: [true, false]}
                AllowReplace:
                  description: It may be replaced without --allow-replace, unless data would be lost
                  examples: [true, false]
                Ignore: {description: "JSON pointers that are never compared. * matches any one step", items: {}}
                Omit: {description: JSON pointers of undeclared values that an update leaves out, items: {}}
                MovedFrom: {type: string, description: "The entry's previous name; stack:Name if it was in another stack"}
      allOf:
        - if: {required: [Type], properties: {Type: {const: AWS::CloudFormation::Stack}}}
          then:
            properties:
              Properties:
                additionalProperties: false
                patternProperties: *calls
                properties:
                  TemplateURL: {description: A path from this file, or an object in S3}
                  Parameters: {properties: {}}
                  Tags: {items: {}}
                  NotificationARNs: {items: {}}
                  TimeoutInMinutes: {}
        - if: {required: [Type], properties: {Type: {pattern: "^(Custom::|AWS::CloudFormation::CustomResource$)"}}}
          then: {properties: {Properties: {properties: {ServiceToken: {}, ServiceTimeout: {}}}}}

# The settings that any level of a project file can have.
project_settings:
  Account: {type: [string, integer], description: The account that the credentials must be for}
  Region: {type: string, description: The AWS region}
  Profile: {type: string, description: The AWS profile}
  AssumeRole: {type: string, pattern: "^arn:", description: A role to assume first}
  State: {type: string, description: "A folder, or s3://bucket/prefix. A stack's state is in STATE/ENV/STACK"}
  Assets: *assets
  Parameters: {type: [object, "null"], description: "Parameter values. !Output STACK.NAME gives another stack's output"}
  Enabled: {type: [boolean, string], description: Whether the stack exists here}

# Each of its definitions gets the settings above.
project:
  $schema: http://json-schema.org/draft-07/schema#
  title: cloudrec project
  allOf: [{$ref: "#/definitions/Project"}]
  definitions:
    Project:
      type: object
      required: [Environments, Stacks]
      # They hold anchors.
      patternProperties: {"^x-": {}}
      additionalProperties: false
      properties:
        Environments:
          type: object
          description: The places that --env chooses from
          additionalProperties: {$ref: "#/definitions/Environment"}
        Stacks: {type: object, additionalProperties: {$ref: "#/definitions/Stack"}}
    Environment: {type: [object, "null"], additionalProperties: false, properties: {}}
    Stack:
      type: object
      required: [Spec]
      additionalProperties: false
      properties:
        Spec: &spec {type: string, description: "A template, or the folder that `cdk synth` writes, from this file"}
        Name: &name {type: string, description: "AWS::StackName. By default it is ENV-STACK"}
        Environments:
          type: [object, "null"]
          description: Settings for this stack in one environment
          additionalProperties: {$ref: "#/definitions/StackEnvironment"}
    StackEnvironment:
      type: [object, "null"]
      additionalProperties: false
      properties: {Spec: *spec, Name: *name}
