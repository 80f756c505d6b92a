# What schemas do not say. Every fact carries its reason; quirks.rs gives the form of each.

# Conventions across types. `matching` is a regular expression in which white space is ignored.
general:
  secret_names:
    matching: >-
      (?i)(passwords?|passphrase|secret|secret(string|binary|value|key|token|accesskey)|privatekey|presharedkey|keytab
      |credentials?|apikey(value)?|hostkeybody|activationkey|basicauthconfig|^accesskey|^token
      |(auth|access|refresh|bearer|session|api|security)token)$
    because: These names hold credentials in every service that uses them.
  public_names:
    matching: (?i)(arn|ids?|name|type|mode|source|ur[li]|version|region|format|status|storage|characters|template|^generate[a-z]*|stringkey)$
    because: Beside a credential, these describe or locate it and are not secret themselves.
  key_fields: [[Key], [TagKey], [Namespace, OptionName], [Name], [name], [Id], [key], [ParameterName], [PolicyName],
    [IndexName], [AttributeName], [Sid], [Region], [DeviceName], [Cidr], [ContainerPort], [SourceContainer], [Type]]
  key_names:
    matching: (Name|Id|Identifier|Arn|ARN|Key)$
    because: Where no field above tells the elements of a list apart, a field with such a name does.
  rank_names:
    matching: ^(Priority|RulePriority|Order|RuleNumber|Precedence)$
    because: Elements that carry their own rank mean the same in any order.
  ordered_names:
    matching: >-
      (?i)(commands?|args|arguments|entrypoint|layers|behaviou?rs|steps|stages|order|keyschema|columns|keycolumns|partitionkeys
      |nameservers|dnsservers|ntpservers|searchdomains|processors|transformerconfig|components|functions|priorit(y|ies)
      |preferences?|precedence|sequence|chain|activities|strategies|^rules|^overrides|^members|^coordinates)$
    because: Position is meaning in these, even when their elements are ids, enum values or named objects.
  unordered_names:
    matching: >-
      (Ids|IDs|Arns|ARNs|Identifiers|Names|Groups|Subnets|Zones|Regions|Types|Methods|Headers|Origins|Scopes|Flows|Events
      |Values|Includes|Excludes|Attributes|Aliases|Domains|URLs|Urls|Principals|Permissions|Actions|Resources|Roles|Users
      |Accounts|Conditions|Filters|Ingress|Egress|Mappings|Protocols|Ports|Addresses|Cidrs|Ranges|Links|Exports|Capabilities
      |Compatibilities|Dimensions|Listeners|BootstrapServers|Providers|Locations|Fields|Records|Cookies|Tags|Topics|Metrics)$
    because: Services keep these as sets, and return them in an order of their own.
  set_members:
    matching: ^([a-z]+(-[a-z]+)*-[0-9a-f]{8,17}|arn:aws[a-z-]*:[!-~]+|[0-9a-fA-F:.]+/[0-9]{1,3}|[0-9]{12}|[a-z]{2}(-[a-z]+)+-[0-9][a-z]?)$
    because: A list of resource ids, ARNs, address blocks, accounts, regions or zones is a set.
  attribute_list_names:
    matching: (LoadBalancer|TargetGroup|Listener)Attributes$|^(OptionSettings|ClusterSettings)$
    because: A read lists every setting with its default, not only those that were sent.
  caseless_names:
    matching: (?i)(protocol|headers|headername|maintenancewindow|^engine|domainname|dnsname|hostname)$
    because: Protocols, HTTP header names, DNS names and weekday windows are case-insensitive by definition.
  caseless_services:
    matching: "^AWS::(RDS|DocDB|Neptune|Redshift|ElastiCache|MemoryDB|DMS|DAX)::"
    because: These services store identifiers and group names in lower case.
  caseless_service_names:
    matching: (Identifiers?|GroupName|GroupId|ClusterName|ProxyName|CacheName|Family|ACLName)$
    because: The names that those services fold. Database and user names keep their case.
  reference_names:
    matching: (Arns?|ARNs?|Names?|Ids?|Identifiers?|Roles?|Profile|Cluster|Function|Definition|Queue|Topic|Bucket|KmsKey|Layers)$
    because: These refer to another resource, by its name or by its ARN. In a free value the two differ.
  domain_names:
    matching: (DomainName|DNSName|DnsName|HostedZoneName|Domains)$
    because: DNS names come back fully qualified, with a final dot.
  version_names:
    matching: (Engine|Kafka|Kubernetes|Platform|Cluster)Version$
    because: A version given in part comes back in full.
  moving_attributes:
    matching: (?i)(version(number|id|arn)?|revision(id)?|etag|generation|hash|sha256|(modified|updated?)(at|time|date|timestamp)?)$
    because: An update changes these attributes, so their values are not known until it is done.
  system_tags:
    matching: "^aws:"
    because: The prefix is reserved; such a tag can be neither set nor removed.

types: {}
