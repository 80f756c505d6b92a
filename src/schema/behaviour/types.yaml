# What each type's handlers refuse, keep, fill in and hold. mod.rs gives the form of each fact, and condition.rs that
# of `when`. A type's section is parsed on its own when it is needed, so anchors cannot cross from one to another.
#
# None of this was tried against a live account. `source` names a public page, report or file; `remembered` marks a
# fact that a model wrote down from its knowledge of the service, with no source at hand.

# Networks
AWS::EC2::VPC:
  defaults:
    - values: {/EnableDnsSupport: true}
      because: The handler keeps the old value when it is left out.
      source: go-to-k/cdk-real-drift#1366
    - values: {/EnableDnsHostnames: false, /InstanceTenancy: default}
      because: These are the API's defaults.
      source: remembered
  filled_in:
    - paths: [/Ipv6CidrBlocks]
      by: AWS::EC2::VPCCidrBlock
      when: [{path: /CidrBlock, set: false}, {path: /Ipv4IpamPoolId, set: false}]
      because: The list is empty until the block exists.
      source: pulumi/pulumi-aws-native#1798
    - paths: [/CidrBlockAssociations]
      by: AWS::EC2::VPCCidrBlock
      when:
        - {path: /AmazonProvidedIpv6CidrBlock, is_not: [true]}
        - {path: /Ipv6Pool, set: false}
        - {path: /Ipv6IpamPoolId, set: false}
        - {path: /Ipv6CidrBlock, set: false}
      because: Each IPv4 block adds its association to the list.
      source: remembered
AWS::EC2::VPCCidrBlock:
  exclusive:
    - what: address range
      same: [/VpcId]
      overlapping: /CidrBlock
      because: The blocks of a VPC cannot overlap.
      source: remembered
    - what: IPv6 address range
      same: [/VpcId]
      overlapping: /Ipv6CidrBlock
      because: The blocks of a VPC cannot overlap.
      source: remembered
AWS::EC2::Subnet:
  defaults:
    - values: {/MapPublicIpOnLaunch: false}
      because: This is the API's default.
      source: remembered
    - values: {/EnableDns64: false}
      because: The handler keeps the old value when it is left out.
      source: go-to-k/cdk-real-drift src/revert/plan.ts
    - values: {/AssignIpv6AddressOnCreation: false, /PrivateDnsNameOptionsOnLaunch: {HostnameType: ip-name,
        EnableResourceNameDnsARecord: false, EnableResourceNameDnsAAAARecord: false},
        /PrivateDnsNameOptionsOnLaunch/HostnameType: ip-name,
        /PrivateDnsNameOptionsOnLaunch/EnableResourceNameDnsARecord: false,
        /PrivateDnsNameOptionsOnLaunch/EnableResourceNameDnsAAAARecord: false}
      when: [{path: /Ipv6Native, is_not: [true]}]
      because: The handler keeps these when they are left out. An IPv6-only subnet has other defaults.
      source: go-to-k/cdk-real-drift src/revert/plan.ts
  filled_in:
    - paths: [/Ipv6CidrBlocks]
      by: AWS::EC2::SubnetCidrBlock
      because: The list is empty until the block exists.
      source: remembered
    - paths: [/NetworkAclAssociationId]
      by: AWS::EC2::SubnetNetworkAclAssociation
      because: A change of ACL gives the association a new id.
      source: remembered
  exclusive:
    - what: address range
      same: [/VpcId]
      overlapping: /CidrBlock
      because: A subnet conflicts with any other of its VPC that it overlaps.
      source: aws-samples/aws-genai-llm-chatbot#153
    - what: IPv6 address range
      same: [/VpcId]
      overlapping: /Ipv6CidrBlock
      because: IPv6 ranges cannot overlap either.
      source: remembered
AWS::EC2::SubnetCidrBlock:
  exclusive:
    - what: subnet
      same: [/SubnetId]
      because: A subnet has one IPv6 block.
      source: botocore 1.43.11, ec2 AssociateSubnetCidrBlock
    - what: IPv6 address range
      same: [/Ipv6CidrBlock]
      because: A block belongs to one subnet.
      source: remembered
AWS::EC2::IPAMPoolCidr:
  exclusive:
    - what: address range
      same: [/IpamPoolId]
      overlapping: /Cidr
      because: The blocks of a pool cannot overlap.
      source: remembered
AWS::EC2::RouteTable:
  plain:
    because: Only its tags can change.
    source: remembered
AWS::EC2::Route:
  either:
    - paths: [/NetworkInterfaceId, /InstanceId, /VpcEndpointId, /GatewayId, /NatGatewayId, /TransitGatewayId,
        /VpcPeeringConnectionId, /EgressOnlyInternetGatewayId, /CarrierGatewayId, /LocalGatewayId, /CoreNetworkArn,
        /OdbNetworkArn]
      because: A route takes one target, and a read gives an instance together with its interface.
      source: hashicorp/terraform-provider-aws#684
  exclusive:
    - what: destination
      same: [/DestinationCidrBlock, /RouteTableId]
      because: A table has one route to each destination.
      source: pulumi/pulumi-aws#1372
    - what: destination
      same: [/DestinationIpv6CidrBlock, /RouteTableId]
      because: A table has one route to each IPv6 destination.
      source: remembered
    - what: destination
      same: [/DestinationPrefixListId, /RouteTableId]
      because: A table has one route to each prefix list.
      source: remembered
AWS::EC2::SubnetRouteTableAssociation:
  exclusive:
    - what: subnet
      same: [/SubnetId]
      because: A subnet has one route table.
      source: remembered
AWS::EC2::GatewayRouteTableAssociation:
  exclusive:
    - what: gateway
      same: [/GatewayId]
      because: A gateway has one route table.
      source: remembered
AWS::EC2::NetworkAcl:
  plain:
    because: Only its tags can change.
    source: remembered
AWS::EC2::SubnetNetworkAclAssociation:
  exclusive:
    - what: subnet
      same: [/SubnetId]
      displaces: true
      because: A create takes over the subnet's one association, and a delete goes back to the default ACL.
      source: remembered
AWS::EC2::DHCPOptions:
  plain:
    because: Only its tags can change.
    source: remembered
AWS::EC2::VPCDHCPOptionsAssociation:
  exclusive:
    - what: VPC
      same: [/VpcId]
      displaces: true
      because: A create replaces the VPC's options, and a delete leaves it with none.
      source: remembered
AWS::EC2::InternetGateway:
  plain:
    because: Only its tags can change.
    source: remembered
AWS::EC2::EgressOnlyInternetGateway:
  exclusive:
    - what: VPC
      same: [/VpcId]
      because: A VPC has one egress-only gateway.
      source: remembered
AWS::EC2::VPCGatewayAttachment:
  exclusive:
    - what: VPC
      same: [/VpcId]
      when: [{path: /InternetGatewayId, set: true}]
      because: A VPC has one internet gateway.
      source: remembered
    - what: VPC
      same: [/VpcId]
      when: [{path: /VpnGatewayId, set: true}]
      because: A VPC has one virtual private gateway.
      source: remembered
    - what: internet gateway
      same: [/InternetGatewayId]
      because: A gateway is attached to one VPC.
      source: remembered
    - what: virtual private gateway
      same: [/VpnGatewayId]
      because: A gateway is attached to one VPC.
      source: remembered
AWS::EC2::NatGateway:
  either:
    - paths: [/SecondaryPrivateIpAddresses, /SecondaryPrivateIpAddressCount]
      because: Secondary addresses are given as a list or as a count, not as both.
      source: remembered
  exclusive:
    - what: Elastic IP
      same: [/AllocationId]
      because: An Elastic IP serves one NAT gateway.
      source: pulumi/pulumi-aws#1483
    - what: private address
      same: [/PrivateIpAddress, /SubnetId]
      because: An address of a subnet belongs to one interface.
      source: remembered
AWS::EC2::EIP:
  plain:
    because: An update only moves the address to another instance, or changes its tags.
    source: remembered
AWS::EC2::EIPAssociation:
  exclusive:
    - what: Elastic IP
      same: [/AllocationId]
      displaces: true
      because: Associating an address takes it from whatever had it.
      source: botocore 1.43.11, ec2 AssociateAddress
    - what: Elastic IP
      same: [/EIP]
      displaces: true
      because: The same holds where the address itself is given.
      source: botocore 1.43.11, ec2 AssociateAddress
    - what: instance
      same: [/InstanceId, /NetworkInterfaceId, /PrivateIpAddress]
      displaces: true
      because: A new address pushes out the one that the instance had.
      source: botocore 1.43.11, ec2 AssociateAddress
    - what: network interface
      same: [/NetworkInterfaceId, /PrivateIpAddress]
      displaces: true
      because: A private address has one Elastic IP.
      source: remembered
AWS::EC2::SecurityGroup:
  plain:
    because: An update adds and revokes the rules that differ, and nothing else but tags can change.
    source: remembered
AWS::EC2::SecurityGroupIngress:
  exclusive:
    - what: rule
      same: [/IpProtocol, /GroupId, /GroupName, /FromPort, /ToPort, /CidrIp, /CidrIpv6, /SourcePrefixListId,
        /SourceSecurityGroupId, /SourceSecurityGroupName]
      because: A group refuses a second rule that differs only in its description.
      source: remembered
AWS::EC2::SecurityGroupEgress:
  exclusive:
    - what: rule
      same: [/IpProtocol, /GroupId, /FromPort, /ToPort, /CidrIp, /CidrIpv6, /DestinationPrefixListId,
        /DestinationSecurityGroupId]
      because: A group refuses a second rule that differs only in its description.
      source: remembered
AWS::EC2::VPCEndpoint:
  defaults:
    - values: {/PrivateDnsEnabled: false}
      when: [{path: /VpcEndpointType, is: [Interface]}]
      because: This is CloudFormation's default.
      source: remembered
  exclusive:
    - what: private DNS name
      same: [/ServiceName, /VpcId, /ServiceRegion, /VpcEndpointType]
      when: [{path: /PrivateDnsEnabled, is: [true]}]
      because: One endpoint of a VPC can answer to a service's name.
      source: remembered
    - what: route to the service
      same: [/RouteTableIds, /ServiceName]
      when: [{path: /RouteTableIds, set: true}]
      because: A route table has one gateway endpoint for each service.
      source: remembered
AWS::EC2::VPCEndpointService:
  exclusive:
    - what: load balancer
      same: [/NetworkLoadBalancerArns]
      when: [{path: /NetworkLoadBalancerArns, set: true}]
      because: A network load balancer backs one endpoint service.
      source: remembered
AWS::EC2::VPCPeeringConnection:
  exclusive:
    - what: pair of VPCs
      same: [/PeerVpcId, /VpcId]
      because: Two VPCs have one peering connection.
      source: remembered
AWS::EC2::FlowLog:
  exclusive:
    - what: log destination
      same: [/ResourceId, /TrafficType, /LogDestination, /LogGroupName]
      because: A second log of the same traffic to the same place is refused, whatever its format.
      source: remembered

# Instances, disks and interfaces
AWS::EC2::Instance:
  defaults:
    - values: {/SourceDestCheck: true}
      because: The handler keeps the old value when it is left out.
      source: go-to-k/cdk-real-drift#1366
    - values: {/InstanceInitiatedShutdownBehavior: stop}
      when: [{path: /LaunchTemplate, set: false}]
      because: The handler keeps the old value when it is left out. A launch template may set another.
      source: go-to-k/cdk-real-drift#1366
    - values: {/DisableApiTermination: false, /Monitoring: false}
      when: [{path: /LaunchTemplate, set: false}]
      because: These are the API's defaults, where no launch template sets others.
      source: remembered
    - values: {/MetadataOptions/HttpPutResponseHopLimit: null}
      because: The schema says 1, but the image or the account may make it 2, which containers need.
      source: remembered
  filled_in:
    - paths: [/PublicIp, /PublicDnsName]
      by: AWS::EC2::EIP
      when: [{path: /InstanceId, set: true}]
      because: An Elastic IP replaces the instance's public address.
      source: remembered
    - paths: [/PublicIp, /PublicDnsName]
      by: AWS::EC2::EIPAssociation
      when: [{path: /InstanceId, set: true}]
      because: An Elastic IP replaces the instance's public address.
      source: remembered
  exclusive:
    - what: private address
      same: [/PrivateIpAddress, /SubnetId]
      because: An address of a subnet belongs to one interface.
      source: remembered
    - what: private address
      same: [/NetworkInterfaces/0/PrivateIpAddress, /NetworkInterfaces/0/SubnetId]
      because: An address of a subnet belongs to one interface.
      source: remembered
    - what: network interface
      same: [/NetworkInterfaces/0/NetworkInterfaceId]
      because: An interface is attached to one instance.
      source: remembered
AWS::EC2::LaunchTemplate:
  plain:
    because: A read gives none of its data, and each update makes a whole new version.
    source: remembered
AWS::EC2::Volume:
  omit:
    - paths: [/Iops]
      when: [{path: /VolumeType, is: [gp2, st1, sc1, standard]}]
      because: A read gives a gp2 volume's baseline, and only gp3, io1 and io2 take a rate.
      source: botocore 1.43.11, ec2 ModifyVolume
    - paths: [/Iops]
      when: [{path: /VolumeType, is: [gp3]}, {path: /Iops, below: 3000}]
      because: The baseline of a small gp2 volume is under the least that gp3 takes.
      source: botocore 1.43.11, ec2 ModifyVolume
    - paths: [/Throughput]
      when: [{path: /VolumeType, is: [gp2, io1, io2, st1, sc1, standard]}]
      because: Only gp3 takes a throughput.
      source: botocore 1.43.11, ec2 ModifyVolume
  defaults:
    - values: {/Iops: 3000, /Throughput: 125}
      when: [{path: /VolumeType, is: [gp3]}]
      because: A modification keeps the old rates when they are left out.
      source: botocore 1.43.11, ec2 ModifyVolume
    - values: {/AutoEnableIO: false}
      because: This is the API's default.
      source: remembered
AWS::EC2::VolumeAttachment:
  exclusive:
    - what: device name
      same: [/Device, /InstanceId]
      because: An instance has one volume at each device name.
      source: remembered
    - what: volume
      same: [/VolumeId]
      because: Without Multi-Attach, which is rare, a volume is attached to one instance.
      source: remembered
AWS::EC2::NetworkInterface:
  omit:
    - paths: [/Ipv6AddressCount]
      when: [{path: /Ipv6Addresses, declared: true}]
      because: A count cannot be given beside the list.
      source: remembered
    - paths: [/Ipv4PrefixCount]
      when: [{path: /Ipv4Prefixes, declared: true}]
      because: A count cannot be given beside the list.
      source: remembered
    - paths: [/Ipv6PrefixCount]
      when: [{path: /Ipv6Prefixes, declared: true}]
      because: A count cannot be given beside the list.
      source: remembered
  defaults:
    - values: {/SourceDestCheck: true}
      because: The handler keeps the old value when it is left out.
      source: go-to-k/cdk-real-drift#1366
  exclusive:
    - what: private address
      same: [/PrivateIpAddress, /SubnetId]
      because: An address of a subnet belongs to one interface.
      source: remembered
    - what: private address
      same: [/PrivateIpAddresses/0/PrivateIpAddress, /SubnetId]
      because: An address of a subnet belongs to one interface.
      source: remembered
AWS::EC2::NetworkInterfaceAttachment:
  exclusive:
    - what: device index
      same: [/DeviceIndex, /InstanceId]
      because: An instance has one interface at each index.
      source: remembered
    - what: network interface
      same: [/NetworkInterfaceId]
      because: An interface is attached to one instance.
      source: remembered

# Transit gateways and VPNs
AWS::EC2::TransitGateway:
  defaults:
    - values: {/AutoAcceptSharedAttachments: disable, /DnsSupport: enable, /VpnEcmpSupport: enable,
        /SecurityGroupReferencingSupport: disable}
      because: These are the API's defaults.
      source: remembered
AWS::EC2::TransitGatewayAttachment:
  defaults:
    - values: {/Options/DnsSupport: enable, /Options/Ipv6Support: disable, /Options/ApplianceModeSupport: disable}
      because: These are the API's defaults.
      source: remembered
  exclusive:
    - what: VPC
      same: [/VpcId, /TransitGatewayId]
      because: A transit gateway has one attachment to each VPC.
      source: remembered
AWS::EC2::TransitGatewayVpcAttachment:
  defaults:
    - values: {/Options/DnsSupport: enable, /Options/Ipv6Support: disable, /Options/ApplianceModeSupport: disable}
      because: These are the API's defaults.
      source: remembered
  triggers:
    - path: /AddSubnetIds
      because: It is an order to add subnets, which is refused once they are there.
      source: remembered
    - path: /RemoveSubnetIds
      because: It is an order to remove subnets, which is refused once they have gone.
      source: remembered
  exclusive:
    - what: VPC
      same: [/VpcId, /TransitGatewayId]
      because: A transit gateway has one attachment to each VPC.
      source: remembered
AWS::EC2::TransitGatewayRoute:
  exclusive:
    - what: destination
      same: [/DestinationCidrBlock, /TransitGatewayRouteTableId]
      because: A table has one static route to each destination.
      source: remembered
AWS::EC2::TransitGatewayRouteTableAssociation:
  exclusive:
    - what: attachment
      same: [/TransitGatewayAttachmentId]
      because: An attachment has one route table.
      source: botocore 1.43.11, ec2 AssociateTransitGatewayRouteTable
AWS::EC2::TransitGatewayRouteTablePropagation:
  plain:
    because: It has no update, and an attachment can propagate to many tables.
    source: remembered
AWS::EC2::TransitGatewayPolicyTableAssociation:
  exclusive:
    - what: attachment
      same: [/TransitGatewayAttachmentId]
      because: An attachment has one policy table.
      source: remembered
AWS::EC2::LocalGatewayRoute:
  exclusive:
    - what: destination
      same: [/DestinationCidrBlock, /LocalGatewayRouteTableId]
      because: A table has one static route to each destination.
      source: remembered
AWS::EC2::LocalGatewayRouteTableVPCAssociation:
  exclusive:
    - what: VPC
      same: [/VpcId, /LocalGatewayRouteTableId]
      because: A VPC is associated with a table once.
      source: remembered
AWS::EC2::VPNConnectionRoute:
  exclusive:
    - what: destination
      same: [/DestinationCidrBlock, /VpnConnectionId]
      because: A connection has one route to each destination.
      source: remembered
AWS::EC2::ClientVpnEndpoint:
  defaults:
    - values: {/VpnPort: 443, /SplitTunnel: false}
      because: A modification keeps the old values when they are left out.
      source: go-to-k/cdk-real-drift src/revert/plan.ts
AWS::EC2::ClientVpnRoute:
  exclusive:
    - what: destination
      same: [/DestinationCidrBlock, /ClientVpnEndpointId, /TargetVpcSubnetId]
      because: An endpoint has one route to a destination through each subnet.
      source: remembered
AWS::EC2::ClientVpnAuthorizationRule:
  exclusive:
    - what: rule
      same: [/TargetNetworkCidr, /ClientVpnEndpointId, /AccessGroupId]
      because: An endpoint has one rule for each network and group.
      source: remembered
AWS::EC2::ClientVpnTargetNetworkAssociation:
  exclusive:
    - what: subnet
      same: [/SubnetId, /ClientVpnEndpointId]
      because: An endpoint takes one subnet in each zone.
      source: botocore 1.43.11, ec2 AssociateClientVpnTargetNetwork

# IAM
AWS::IAM::Role:
  defaults:
    - values: {/MaxSessionDuration: 3600, /Description: ""}
      because: The handler keeps the old values when they are left out.
      source: go-to-k/cdk-real-drift src/revert/plan.ts
AWS::IAM::User:
  defaults:
    - values: {/Path: /}
      because: This is the API's default.
      source: remembered
AWS::IAM::Group:
  defaults:
    - values: {/Path: /}
      because: This is the API's default.
      source: remembered
AWS::IAM::ManagedPolicy:
  plain:
    because: An update makes a new default version and attaches or detaches what differs.
    source: remembered
AWS::IAM::RolePolicy:
  plain:
    because: An update puts the whole document.
    source: remembered
AWS::IAM::UserPolicy:
  plain:
    because: An update puts the whole document.
    source: remembered
AWS::IAM::GroupPolicy:
  plain:
    because: An update puts the whole document.
    source: remembered
AWS::IAM::InstanceProfile:
  plain:
    because: Only its role can change, and that is required.
    source: remembered
AWS::IAM::OIDCProvider:
  exclusive:
    - what: issuer
      same: [/Url]
      because: An account has one provider for each URL.
      source: remembered
AWS::IAM::ServiceLinkedRole:
  exclusive:
    - what: service
      same: [/AWSServiceName, /CustomSuffix]
      because: The role's name follows from the service and the suffix.
      source: remembered

# Load balancers
AWS::ElasticLoadBalancingV2::LoadBalancer:
  either:
    - paths: [/SubnetMappings, /Subnets]
      because: A read gives both, and the service takes one.
      source: botocore 1.43.11, elbv2 SetSubnets
  defaults:
    - values: {/IpAddressType: ipv4}
      because: This is the API's default.
      source: remembered
    - values: {/EnforceSecurityGroupInboundRulesOnPrivateLinkTraffic: "on"}
      when: [{path: /Type, is: [network]}, {path: /SecurityGroups, set: true}]
      because: This is the default, and only a network load balancer with a security group takes it.
      source: botocore 1.43.11, elbv2 SetSecurityGroups
    - values: {/EnablePrefixForIpv6SourceNat: "off"}
      when: [{path: /Type, is: [network]}, {path: /IpAddressType, is: [dualstack]}]
      because: This is the default, and only a dual-stack network load balancer takes it.
      source: botocore 1.43.11, elbv2 SetSubnets
  exclusive:
    - what: Elastic IP
      same: [/SubnetMappings/0/AllocationId]
      because: An Elastic IP serves one load balancer.
      source: remembered
    - what: private address
      same: [/SubnetMappings/0/PrivateIPv4Address, /SubnetMappings/0/SubnetId]
      because: An address of a subnet belongs to one interface.
      source: remembered
AWS::ElasticLoadBalancingV2::Listener:
  omit:
    - paths: [/SslPolicy, /MutualAuthentication]
      when: [{path: /Protocol, is: [HTTP, TCP, UDP, TCP_UDP]}]
      because: A listener that gives up TLS is refused with the TLS settings that it had.
      source: remembered
  either:
    - paths: [/DefaultActions/*/ForwardConfig, /DefaultActions/*/TargetGroupArn]
      because: A read gives both. Sent back, the undeclared one names the old group, or a weight that is refused.
      source: hashicorp/terraform-provider-aws#35671, crossplane-contrib/provider-upjet-aws#1771
  defaults:
    - values: {/MutualAuthentication: {Mode: "off"}}
      when: [{path: /Protocol, is: [HTTPS]}]
      because: This is the API's default.
      source: remembered
  exclusive:
    - what: port
      same: [/LoadBalancerArn, /Port]
      because: A load balancer has one listener on a port.
      source: remembered
AWS::ElasticLoadBalancingV2::ListenerRule:
  either:
    - paths: [/Conditions/*/HostHeaderConfig, /Conditions/*/PathPatternConfig, /Conditions/*/Values]
      because: A read gives the hosts or paths in both forms, and a condition takes one.
      source: aws-controllers-k8s/community#2759
    - paths: [/Actions/*/ForwardConfig, /Actions/*/TargetGroupArn]
      because: A read gives both. Sent back, the undeclared one names the old group, or a weight that is refused.
      source: hashicorp/terraform-provider-aws#35671, crossplane-contrib/provider-upjet-aws#1771
  exclusive:
    - what: priority
      same: [/Priority, /ListenerArn]
      because: A listener has one rule at each priority.
      source: pulumi/pulumi-aws#175
AWS::ElasticLoadBalancingV2::TargetGroup:
  omit:
    - paths: [/HealthCheckPath, /Matcher]
      when: [{path: /HealthCheckProtocol, is: [TCP]}]
      because: A TCP check is refused with the path and codes of the HTTP check that it replaces.
      source: remembered
  defaults:
    - values: {/HealthCheckEnabled: false, /HealthCheckIntervalSeconds: 35, /HealthCheckTimeoutSeconds: 30}
      when: [{path: /TargetType, is: [lambda]}]
      because: Functions have defaults of their own.
      source: botocore 1.43.11, elbv2 CreateTargetGroup
    - values: {/HealthCheckPath: /, /Matcher: {HttpCode: "200"}}
      when: [{path: /TargetType, is: [lambda]}, {path: /HealthCheckEnabled, is: [true]}]
      because: A function that is checked gets a request for the root.
      source: remembered
    - values: {/HealthCheckProtocol: TCP, /HealthCheckPort: "80", /HealthCheckIntervalSeconds: 10,
        /HealthCheckTimeoutSeconds: 5}
      when: [{path: /Protocol, is: [GENEVE]}]
      because: Gateway load balancers have defaults of their own.
      source: botocore 1.43.11, elbv2 CreateTargetGroup
    - values: {/HealthCheckEnabled: true, /HealthCheckPort: traffic-port, /HealthCheckIntervalSeconds: 30,
        /UnhealthyThresholdCount: 2}
      when: [{path: /TargetType, is_not: [lambda]}]
      because: These hold for all other targets.
      source: botocore 1.43.11, elbv2 CreateTargetGroup
    - values: {/HealthyThresholdCount: 5}
      because: This holds for every kind of target.
      source: botocore 1.43.11, elbv2 CreateTargetGroup
    - values: {/HealthCheckProtocol: HTTP}
      when: [{path: /Protocol, is: [HTTP]}]
      because: An HTTP group is checked over HTTP.
      source: botocore 1.43.11, elbv2 CreateTargetGroup
    - values: {/HealthCheckPath: /AWS.ALB/healthcheck, /Matcher: {GrpcCode: "12"}}
      when: [{path: /ProtocolVersion, is: [GRPC]}]
      because: A gRPC check calls a method that is expected to be unimplemented.
      source: remembered
    - values: {/HealthCheckPath: /, /HealthCheckTimeoutSeconds: 5, /Matcher: {HttpCode: "200"}}
      when: [{path: /Protocol, is: [HTTP, HTTPS]}]
      because: These are the defaults behind an application load balancer.
      source: remembered
    - values: {/HealthCheckProtocol: TCP}
      when: [{path: /Protocol, is: [TCP, TLS, UDP, TCP_UDP, QUIC, TCP_QUIC]}, {path: /TargetType, is_not: [alb]}]
      because: A network load balancer checks over TCP, unless its target is another load balancer.
      source: botocore 1.43.11, elbv2 CreateTargetGroup
    - values: {/HealthCheckPath: /, /Matcher: {HttpCode: "200-399"}}
      when: [{path: /HealthCheckProtocol, is: [HTTP, HTTPS]}, {path: /TargetType, is_not: [lambda]}]
      because: These are the defaults of an HTTP check by any other load balancer.
      source: remembered
    - values: {/HealthCheckTimeoutSeconds: 6}
      when:
        - {path: /Protocol, is: [TCP, TLS, UDP, TCP_UDP, QUIC, TCP_QUIC]}
        - {path: /HealthCheckProtocol, is: [HTTP]}
      because: A network load balancer gives an HTTP check six seconds.
      source: remembered
    - values: {/HealthCheckTimeoutSeconds: 10}
      when:
        - {path: /Protocol, is: [TCP, TLS, UDP, TCP_UDP, QUIC, TCP_QUIC]}
        - {path: /HealthCheckProtocol, is: [null, TCP, HTTPS]}
        - {path: /TargetType, is_not: [alb]}
      because: It gives other checks ten.
      source: remembered
  filled_in:
    - paths: [/LoadBalancerArns]
      by: AWS::ElasticLoadBalancingV2::Listener
      because: A group has no load balancer until something forwards to it.
      source: remembered
    - paths: [/LoadBalancerArns]
      by: AWS::ElasticLoadBalancingV2::ListenerRule
      because: A group has no load balancer until something forwards to it.
      source: remembered
AWS::ElasticLoadBalancingV2::TrustStore:
  plain:
    because: Its bundle is required, so every update names it.
    source: remembered
AWS::ElasticLoadBalancingV2::TrustStoreRevocation:
  plain:
    because: It has no update, and a store can have many.
    source: remembered

# API Gateway
AWS::ApiGateway::Account:
  delete_resets:
    because: The settings are the account's own, and a read always finds them.
    source: remembered
AWS::ApiGateway::RestApi:
  defaults:
    - values: {/ApiKeySourceType: HEADER, /DisableExecuteApiEndpoint: false}
      when: [{path: /Body, set: false}, {path: /BodyS3Location, set: false}]
      because: These are the API's defaults, where no OpenAPI document sets others.
      source: remembered
AWS::ApiGateway::Resource:
  exclusive:
    - what: place for a path variable
      same: [/ParentId, /RestApiId]
      when: [{path: /PathPart, matching: '^\{'}]
      because: Only one child of a resource can have a variable path part.
      source: serverless/serverless#5917
    - what: path
      same: [/PathPart, /ParentId, /RestApiId]
      because: The children of a resource have different path parts.
      source: remembered
AWS::ApiGateway::Method:
  defaults:
    - values: {/ApiKeyRequired: false, /AuthorizationType: NONE, /Integration/TimeoutInMillis: 29000,
        /Integration/PassthroughBehavior: WHEN_NO_MATCH}
      because: These are the API's defaults.
      source: remembered
    - values: {/Integration/ConnectionType: INTERNET}
      when: [{path: /Integration/Type, is: [HTTP, HTTP_PROXY]}]
      because: Only an HTTP integration has a connection type.
      source: remembered
AWS::ApiGateway::Stage:
  defaults:
    - values: {/TracingEnabled: false, /CacheClusterEnabled: false, /MethodSettings/*/MetricsEnabled: false,
        /MethodSettings/*/DataTraceEnabled: false, /MethodSettings/*/CacheTtlInSeconds: 300}
      because: These are the API's defaults.
      source: remembered
AWS::ApiGateway::Authorizer:
  defaults:
    - values: {/AuthorizerResultTtlInSeconds: 300}
      when: [{path: /Type, is: [TOKEN, REQUEST]}, {path: /IdentitySource, set: true}]
      because: This is the default, and caching needs an identity source.
      source: botocore 1.43.11, apigateway CreateAuthorizer
  exclusive:
    - what: name
      same: [/Name, /RestApiId]
      because: The authorizers of an API have different names.
      source: remembered
AWS::ApiGateway::RequestValidator:
  defaults:
    - values: {/ValidateRequestBody: false, /ValidateRequestParameters: false}
      because: These are the API's defaults.
      source: remembered
AWS::ApiGateway::Model:
  plain:
    because: Only its schema and description can change, and its name is in its identifier.
    source: remembered
AWS::ApiGateway::GatewayResponse:
  exclusive:
    - what: response type
      same: [/ResponseType, /RestApiId]
      displaces: true
      because: A create overwrites the API's response of that type, and a delete resets it.
      source: remembered
  delete_resets:
    because: An API always has a response of each type, and a delete brings the standard one back.
    source: remembered
AWS::ApiGateway::ApiKey:
  exclusive:
    - what: key value
      same: [/Value]
      because: Two keys cannot have one value.
      source: remembered
AWS::ApiGateway::UsagePlan:
  plain:
    because: An update patches the stages, quota and throttle that differ.
    source: remembered
AWS::ApiGateway::UsagePlanKey:
  exclusive:
    - what: key
      same: [/KeyId, /UsagePlanId]
      because: A key is in a plan once.
      source: remembered
AWS::ApiGateway::BasePathMapping:
  exclusive:
    - what: base path
      same: [/DomainName, /BasePath]
      because: A domain has one mapping for each base path, the empty one included.
      source: remembered
AWS::ApiGateway::BasePathMappingV2:
  exclusive:
    - what: base path
      same: [/DomainNameArn, /BasePath]
      because: A domain has one mapping for each base path, the empty one included.
      source: remembered
AWS::ApiGateway::VpcLink:
  exclusive:
    - what: load balancer
      same: [/TargetArns]
      because: A link makes an endpoint service, and a load balancer backs only one.
      source: remembered
AWS::ApiGatewayV2::Api:
  defaults:
    - values: {/DisableExecuteApiEndpoint: false}
      when: [{path: /Body, set: false}, {path: /BodyS3Location, set: false}]
      because: The handler keeps the old value when it is left out. An OpenAPI document may set another.
      source: go-to-k/cdk-real-drift#1585
    - values: {/IpAddressType: ipv4}
      when: [{path: /Body, set: false}, {path: /BodyS3Location, set: false}]
      because: This is the API's default.
      source: remembered
AWS::ApiGatewayV2::Stage:
  omit:
    - paths: [/DeploymentId]
      when: [{path: /AutoDeploy, is: [true]}]
      because: A stage that deploys itself refuses the id of its own deployment.
      source: go-to-k/cdk-real-drift#667
  defaults:
    - values: {/AutoDeploy: false, /DefaultRouteSettings/DetailedMetricsEnabled: false}
      because: These are the API's defaults.
      source: remembered
AWS::ApiGatewayV2::Route:
  defaults:
    - values: {/AuthorizationType: NONE}
      because: The handler keeps the old value when it is left out.
      source: go-to-k/cdk-real-drift#1585
    - values: {/ApiKeyRequired: false}
      because: This is the API's default.
      source: remembered
  exclusive:
    - what: route key
      same: [/RouteKey, /ApiId]
      because: An API has one route for each key.
      source: remembered
AWS::ApiGatewayV2::Integration:
  defaults:
    - values: {/ConnectionType: INTERNET}
      because: This is the API's default.
      source: botocore 1.43.11, apigatewayv2 CreateIntegration
    - values: {/TimeoutInMillis: 30000}
      when: [{path: /PayloadFormatVersion, is: ["2.0"]}]
      because: This is the default of an HTTP API, and only those have this payload format.
      source: botocore 1.43.11, apigatewayv2 CreateIntegration
    - values: {/TimeoutInMillis: 29000, /PassthroughBehavior: WHEN_NO_MATCH}
      when: [{path: /IntegrationType, is: [AWS, HTTP, MOCK]}]
      because: These are the defaults of a WebSocket API, and only those have such integrations.
      source: remembered
AWS::ApiGatewayV2::Authorizer:
  exclusive:
    - what: name
      same: [/Name, /ApiId]
      because: The authorizers of an API have different names.
      source: remembered
AWS::ApiGatewayV2::IntegrationResponse:
  exclusive:
    - what: response key
      same: [/IntegrationResponseKey, /IntegrationId, /ApiId]
      because: An integration has one response for each key.
      source: remembered
AWS::ApiGatewayV2::RouteResponse:
  exclusive:
    - what: response key
      same: [/RouteResponseKey, /RouteId, /ApiId]
      because: A route has one response for each key.
      source: remembered
AWS::ApiGatewayV2::ApiMapping:
  exclusive:
    - what: base path
      same: [/DomainName, /ApiMappingKey]
      because: A domain has one mapping for each base path, the empty one included.
      source: remembered
AWS::ApiGatewayV2::RoutingRule:
  exclusive:
    - what: priority
      same: [/Priority, /DomainNameArn]
      because: A domain has one rule at each priority.
      source: remembered
AWS::ApiGatewayV2::VpcLink:
  plain:
    because: Only its name and tags can change.
    source: remembered

# CloudFront
AWS::CloudFront::Distribution:
  omit:
    - paths: [/DistributionConfig/ViewerCertificate/SslSupportMethod]
      when:
        - {path: /DistributionConfig/ViewerCertificate/AcmCertificateArn, set: false}
        - {path: /DistributionConfig/ViewerCertificate/IamCertificateId, set: false}
      because: A read gives it with the default certificate, and an update takes it only with another.
      source: go-to-k/cdk-real-drift at c00ed98, src/revert
    - paths: [/DistributionConfig/ViewerCertificate/CloudFrontDefaultCertificate]
      when: [{path: /DistributionConfig/ViewerCertificate/AcmCertificateArn, set: true}]
      because: A distribution names exactly one certificate.
      source: remembered
    - paths: [/DistributionConfig/ViewerCertificate/CloudFrontDefaultCertificate]
      when: [{path: /DistributionConfig/ViewerCertificate/IamCertificateId, set: true}]
      because: A distribution names exactly one certificate.
      source: remembered
  defaults:
    - values: {/DistributionConfig/DefaultCacheBehavior/MinTTL: null,
        /DistributionConfig/DefaultCacheBehavior/DefaultTTL: null,
        /DistributionConfig/DefaultCacheBehavior/MaxTTL: null}
      when: [{path: /DistributionConfig/DefaultCacheBehavior/CachePolicyId, set: true}]
      because: A cache policy sets these, so the schema's defaults do not apply.
      source: remembered
    - values: {/DistributionConfig/CacheBehaviors/*/MinTTL: null,
        /DistributionConfig/CacheBehaviors/*/DefaultTTL: null, /DistributionConfig/CacheBehaviors/*/MaxTTL: null}
      when: [{path: /DistributionConfig/CacheBehaviors/*/CachePolicyId, set: true}]
      because: A cache policy sets these, so the schema's defaults do not apply.
      source: remembered
    - values: {/DistributionConfig/Origins/*/ConnectionAttempts: 3,
        /DistributionConfig/Origins/*/ConnectionTimeout: 10}
      because: These are the API's defaults.
      source: remembered
  exclusive:
    - what: domain names
      same: [/DistributionConfig/Aliases]
      when: [{path: /DistributionConfig/Aliases, set: true}]
      because: A domain name belongs to one distribution.
      source: remembered
AWS::CloudFront::CachePolicy:
  exclusive:
    - what: name
      same: [/CachePolicyConfig/Name]
      because: Its name is unique within the account.
      source: remembered
AWS::CloudFront::OriginRequestPolicy:
  exclusive:
    - what: name
      same: [/OriginRequestPolicyConfig/Name]
      because: Its name is unique within the account.
      source: remembered
AWS::CloudFront::ResponseHeadersPolicy:
  exclusive:
    - what: name
      same: [/ResponseHeadersPolicyConfig/Name]
      because: Its name is unique within the account.
      source: remembered
AWS::CloudFront::OriginAccessControl:
  exclusive:
    - what: name
      same: [/OriginAccessControlConfig/Name]
      because: Its name is unique within the account.
      source: remembered
AWS::CloudFront::KeyGroup:
  exclusive:
    - what: name
      same: [/KeyGroupConfig/Name]
      because: Its name is unique within the account.
      source: remembered
AWS::CloudFront::CloudFrontOriginAccessIdentity:
  plain:
    because: It has only a comment, which is required.
    source: remembered

# Cognito
AWS::Cognito::UserPool:
  either:
    - paths: [/Policies/PasswordPolicy/TemporaryPasswordValidityDays,
        /AdminCreateUserConfig/UnusedAccountValidityDays]
      because: A read gives the old setting beside the new, and an update is refused with both.
      source: pulumi/pulumi-aws-native#1256
    - paths: [/VerificationMessageTemplate/EmailMessage, /EmailVerificationMessage]
      because: A read gives one text in both places, and the old copy would contradict a change.
      source: remembered
    - paths: [/VerificationMessageTemplate/EmailSubject, /EmailVerificationSubject]
      because: A read gives one text in both places, and the old copy would contradict a change.
      source: remembered
    - paths: [/VerificationMessageTemplate/SmsMessage, /SmsVerificationMessage]
      because: A read gives one text in both places, and the old copy would contradict a change.
      source: remembered
    - paths: [/LambdaConfig/PreTokenGenerationConfig, /LambdaConfig/PreTokenGeneration]
      because: A read gives the function in both places, and an update is refused if they differ.
      source: remembered
  defaults:
    - values: {/Policies/PasswordPolicy/RequireLowercase: false, /Policies/PasswordPolicy/RequireUppercase: false,
        /Policies/PasswordPolicy/RequireNumbers: false, /Policies/PasswordPolicy/RequireSymbols: false,
        /Policies/PasswordPolicy/TemporaryPasswordValidityDays: 7}
      when: [{path: /Policies/PasswordPolicy, set: true}]
      because: A password policy requires only what it lists.
      source: remembered
    - values: {/Policies: {PasswordPolicy: {MinimumLength: 8, RequireLowercase: true, RequireUppercase: true,
        RequireNumbers: true, RequireSymbols: true, TemporaryPasswordValidityDays: 7}},
        /Policies/PasswordPolicy: {MinimumLength: 8, RequireLowercase: true, RequireUppercase: true,
        RequireNumbers: true, RequireSymbols: true, TemporaryPasswordValidityDays: 7}}
      when:
        - {path: /Policies/PasswordPolicy, set: false}
        - {path: /AdminCreateUserConfig/UnusedAccountValidityDays, set: false}
      because: The handler keeps the old policy when it is left out.
      source: go-to-k/cdk-real-drift src/revert/plan.ts
    - values: {/DeletionProtection: INACTIVE}
      because: The handler keeps the old value when it is left out.
      source: go-to-k/cdk-real-drift src/revert/plan.ts
    - values: {/MfaConfiguration: "OFF"}
      when: [{path: /EnabledMfas, set: false}]
      because: The handler keeps the old value when it is left out. It cannot be off while a factor is on.
      source: go-to-k/cdk-real-drift src/revert/plan.ts
    - values: {/UserPoolTier: ESSENTIALS}
      when: [{path: /UserPoolAddOns/AdvancedSecurityMode, is: [null, "OFF"]}]
      because: The handler keeps the old value when it is left out. Threat protection needs a higher tier.
      source: go-to-k/cdk-real-drift src/revert/plan.ts
    - values: {/AdminCreateUserConfig/AllowAdminCreateUserOnly: false,
        /VerificationMessageTemplate/DefaultEmailOption: CONFIRM_WITH_CODE}
      because: These are the API's defaults.
      source: remembered
AWS::Cognito::UserPoolClient:
  defaults:
    - values: {/EnableTokenRevocation: true, /PreventUserExistenceErrors: LEGACY}
      because: These are the API's defaults.
      source: botocore 1.43.11, cognito-idp CreateUserPoolClient
    - values: {/AuthSessionValidity: 3, /AllowedOAuthFlowsUserPoolClient: false,
        /EnablePropagateAdditionalUserContextData: false}
      because: These are the API's defaults.
      source: remembered
    - values: {/RefreshTokenValidity: 30}
      when: [{path: /TokenValidityUnits/RefreshToken, is: [null, days]}]
      because: The default is thirty days, and the number is read in the unit given.
      source: botocore 1.43.11, cognito-idp CreateUserPoolClient
    - values: {/AccessTokenValidity: 60}
      when: [{path: /TokenValidityUnits/AccessToken, is: [minutes]}]
      because: The default is an hour, and the number is read in the unit given.
      source: botocore 1.43.11, cognito-idp CreateUserPoolClient
    - values: {/AccessTokenValidity: 1}
      when: [{path: /TokenValidityUnits/AccessToken, is: [hours]}]
      because: The default is an hour, and the number is read in the unit given.
      source: botocore 1.43.11, cognito-idp CreateUserPoolClient
    - values: {/IdTokenValidity: 60}
      when: [{path: /TokenValidityUnits/IdToken, is: [minutes]}]
      because: The default is an hour, and the number is read in the unit given.
      source: botocore 1.43.11, cognito-idp CreateUserPoolClient
    - values: {/IdTokenValidity: 1}
      when: [{path: /TokenValidityUnits/IdToken, is: [hours]}]
      because: The default is an hour, and the number is read in the unit given.
      source: botocore 1.43.11, cognito-idp CreateUserPoolClient
AWS::Cognito::UserPoolDomain:
  exclusive:
    - what: user pool
      same: [/UserPoolId]
      when: [{path: /CustomDomainConfig, set: false}]
      because: A pool has one prefix domain.
      source: aws/aws-cdk#10062
    - what: user pool
      same: [/UserPoolId]
      when: [{path: /CustomDomainConfig, set: true}]
      because: Beside that, it has one custom domain.
      source: remembered
    - what: domain
      same: [/Domain]
      because: A domain belongs to one pool.
      source: remembered
AWS::Cognito::UserPoolResourceServer:
  plain:
    because: An update puts its name and all of its scopes.
    source: remembered
AWS::Cognito::ManagedLoginBranding:
  exclusive:
    - what: app client
      same: [/ClientId, /UserPoolId]
      because: A client has one style.
      source: remembered
AWS::Cognito::LogDeliveryConfiguration:
  exclusive:
    - what: user pool
      same: [/UserPoolId]
      displaces: true
      because: A create overwrites the pool's one configuration, and a delete empties it.
      source: remembered
  delete_resets:
    because: A delete sets an empty configuration.
    source: remembered
AWS::Cognito::UserPoolUICustomizationAttachment:
  delete_resets:
    because: A delete sets an empty customization.
    source: remembered
AWS::Cognito::UserPoolRiskConfigurationAttachment:
  delete_resets:
    because: A delete sets an empty configuration.
    source: remembered
AWS::Cognito::IdentityPool:
  defaults:
    - values: {/AllowClassicFlow: false}
      because: The handler keeps the old value when it is left out.
      source: go-to-k/cdk-real-drift src/revert/plan.ts
AWS::Cognito::IdentityPoolRoleAttachment:
  exclusive:
    - what: identity pool
      same: [/IdentityPoolId]
      displaces: true
      because: A pool has one set of roles, and a delete empties it.
      source: remembered
  delete_resets:
    because: A delete sets an empty set of roles.
    source: remembered

# WAF. Statements nest, so the pair of search strings is listed for each depth.
AWS::WAFv2::WebACL:
  omit:
    - paths: [/Description]
      when: [{path: /Description, set: false}]
      because: A read gives an empty description, and WAF refuses one.
      source: KensioSoftware/yulin#1058
  either:
    - paths: [/Rules/*/Statement/ByteMatchStatement/SearchString,
        /Rules/*/Statement/ByteMatchStatement/SearchStringBase64]
      because: A read gives both, and an update takes one.
      source: aws-cloudformation/cloudformation-coverage-roadmap#2537
    - paths: [/Rules/*/Statement/*/*/ByteMatchStatement/SearchString,
        /Rules/*/Statement/*/*/ByteMatchStatement/SearchStringBase64]
      because: A read gives both, and an update takes one.
      source: aws-cloudformation/cloudformation-coverage-roadmap#2537
    - paths: [/Rules/*/Statement/*/*/*/ByteMatchStatement/SearchString,
        /Rules/*/Statement/*/*/*/ByteMatchStatement/SearchStringBase64]
      because: A read gives both, and an update takes one.
      source: aws-cloudformation/cloudformation-coverage-roadmap#2537
    - paths: [/Rules/*/Statement/*/*/*/*/ByteMatchStatement/SearchString,
        /Rules/*/Statement/*/*/*/*/ByteMatchStatement/SearchStringBase64]
      because: A read gives both, and an update takes one.
      source: aws-cloudformation/cloudformation-coverage-roadmap#2537
    - paths: [/Rules/*/Statement/*/*/*/*/*/ByteMatchStatement/SearchString,
        /Rules/*/Statement/*/*/*/*/*/ByteMatchStatement/SearchStringBase64]
      because: A read gives both, and an update takes one.
      source: aws-cloudformation/cloudformation-coverage-roadmap#2537
    - paths: [/Rules/*/Statement/*/*/*/*/*/*/ByteMatchStatement/SearchString,
        /Rules/*/Statement/*/*/*/*/*/*/ByteMatchStatement/SearchStringBase64]
      because: A read gives both, and an update takes one.
      source: aws-cloudformation/cloudformation-coverage-roadmap#2537
    - paths: [/Rules/*/Statement/*/*/*/*/*/*/*/ByteMatchStatement/SearchString,
        /Rules/*/Statement/*/*/*/*/*/*/*/ByteMatchStatement/SearchStringBase64]
      because: A read gives both, and an update takes one.
      source: aws-cloudformation/cloudformation-coverage-roadmap#2537
    - paths: [/Rules/*/Statement/*/*/*/*/*/*/*/*/ByteMatchStatement/SearchString,
        /Rules/*/Statement/*/*/*/*/*/*/*/*/ByteMatchStatement/SearchStringBase64]
      because: A read gives both, and an update takes one.
      source: aws-cloudformation/cloudformation-coverage-roadmap#2537
AWS::WAFv2::RuleGroup:
  omit:
    - paths: [/Description]
      when: [{path: /Description, set: false}]
      because: A read gives an empty description, and WAF refuses one.
      source: KensioSoftware/yulin#1058
  either:
    - paths: [/Rules/*/Statement/ByteMatchStatement/SearchString,
        /Rules/*/Statement/ByteMatchStatement/SearchStringBase64]
      because: A read gives both, and an update takes one.
      source: aws-cloudformation/cloudformation-coverage-roadmap#2537
    - paths: [/Rules/*/Statement/*/*/ByteMatchStatement/SearchString,
        /Rules/*/Statement/*/*/ByteMatchStatement/SearchStringBase64]
      because: A read gives both, and an update takes one.
      source: aws-cloudformation/cloudformation-coverage-roadmap#2537
    - paths: [/Rules/*/Statement/*/*/*/ByteMatchStatement/SearchString,
        /Rules/*/Statement/*/*/*/ByteMatchStatement/SearchStringBase64]
      because: A read gives both, and an update takes one.
      source: aws-cloudformation/cloudformation-coverage-roadmap#2537
    - paths: [/Rules/*/Statement/*/*/*/*/ByteMatchStatement/SearchString,
        /Rules/*/Statement/*/*/*/*/ByteMatchStatement/SearchStringBase64]
      because: A read gives both, and an update takes one.
      source: aws-cloudformation/cloudformation-coverage-roadmap#2537
    - paths: [/Rules/*/Statement/*/*/*/*/*/ByteMatchStatement/SearchString,
        /Rules/*/Statement/*/*/*/*/*/ByteMatchStatement/SearchStringBase64]
      because: A read gives both, and an update takes one.
      source: aws-cloudformation/cloudformation-coverage-roadmap#2537
    - paths: [/Rules/*/Statement/*/*/*/*/*/*/ByteMatchStatement/SearchString,
        /Rules/*/Statement/*/*/*/*/*/*/ByteMatchStatement/SearchStringBase64]
      because: A read gives both, and an update takes one.
      source: aws-cloudformation/cloudformation-coverage-roadmap#2537
    - paths: [/Rules/*/Statement/*/*/*/*/*/*/*/ByteMatchStatement/SearchString,
        /Rules/*/Statement/*/*/*/*/*/*/*/ByteMatchStatement/SearchStringBase64]
      because: A read gives both, and an update takes one.
      source: aws-cloudformation/cloudformation-coverage-roadmap#2537
    - paths: [/Rules/*/Statement/*/*/*/*/*/*/*/*/ByteMatchStatement/SearchString,
        /Rules/*/Statement/*/*/*/*/*/*/*/*/ByteMatchStatement/SearchStringBase64]
      because: A read gives both, and an update takes one.
      source: aws-cloudformation/cloudformation-coverage-roadmap#2537
AWS::WAFv2::IPSet:
  omit:
    - paths: [/Description]
      when: [{path: /Description, set: false}]
      because: A read gives an empty description, and WAF refuses one.
      source: KensioSoftware/yulin#1058
AWS::WAFv2::RegexPatternSet:
  omit:
    - paths: [/Description]
      when: [{path: /Description, set: false}]
      because: A read gives an empty description, and WAF refuses one.
      source: KensioSoftware/yulin#1058
AWS::WAFv2::WebACLAssociation:
  exclusive:
    - what: protected resource
      same: [/ResourceArn]
      displaces: true
      because: Associating a web ACL displaces the one before, and deleting the old association removes the new.
      source: pulumi/pulumi-aws#4782
AWS::WAFv2::LoggingConfiguration:
  plain:
    because: An update puts the whole configuration, and its web ACL is its identifier.
    source: remembered

# DNS and certificates
AWS::Route53::HostedZone:
  exclusive:
    - what: domain name in a VPC
      same: [/VPCs, /Name]
      when: [{path: /VPCs, set: true}]
      because: A VPC has one private zone of each name.
      source: remembered
AWS::Route53::RecordSet:
  plain:
    because: An update puts the whole record, and its zone, name and type are its identifier.
    source: remembered
AWS::Route53::HealthCheck:
  defaults:
    - values: {/HealthCheckConfig/Inverted: false}
      when: [{path: /HealthCheckConfig/Type, is_not: [RECOVERY_CONTROL]}]
      because: This is the API's default.
      source: remembered
    - values: {/HealthCheckConfig/FailureThreshold: 3}
      when: [{path: /HealthCheckConfig/Type, matching: "^(HTTP|TCP)"}]
      because: This is the default, and only a check of an endpoint takes it.
      source: botocore 1.43.11, route53 UpdateHealthCheck
    - values: {/HealthCheckConfig/InsufficientDataHealthStatus: LastKnownStatus}
      when: [{path: /HealthCheckConfig/Type, is: [CLOUDWATCH_METRIC]}]
      because: This is the default, and only a check of an alarm takes it.
      source: botocore 1.43.11, route53 UpdateHealthCheck
AWS::Route53::QueryLoggingConfig:
  exclusive:
    - what: hosted zone
      same: [/HostedZoneId]
      because: A zone has one query log.
      source: remembered
AWS::Route53Resolver::FirewallRuleGroupAssociation:
  defaults:
    - values: {/MutationProtection: DISABLED}
      because: This is the API's default.
      source: botocore 1.43.11, route53resolver AssociateFirewallRuleGroup
  exclusive:
    - what: priority
      same: [/Priority, /VpcId]
      because: A VPC has one rule group at each priority.
      source: botocore 1.43.11, route53resolver AssociateFirewallRuleGroup
    - what: rule group
      same: [/FirewallRuleGroupId, /VpcId]
      because: A rule group is associated with a VPC once.
      source: remembered
AWS::Route53Resolver::FirewallConfig:
  exclusive:
    - what: VPC
      same: [/ResourceId]
      displaces: true
      because: A create overwrites the VPC's one setting, and a delete resets it.
      source: remembered
  delete_resets:
    because: Every VPC has this setting, and a delete only updates it.
    source: remembered
AWS::Route53Resolver::ResolverConfig:
  delete_resets:
    because: Every VPC has this setting, and a delete only updates it.
    source: remembered
AWS::Route53Resolver::ResolverDNSSECConfig:
  exclusive:
    - what: VPC
      same: [/ResourceId]
      displaces: true
      because: A VPC has one such setting, and a delete switches it off.
      source: remembered
AWS::Route53Resolver::ResolverEndpoint:
  defaults:
    - values: {/Protocols: [Do53]}
      because: This is the API's default.
      source: remembered
AWS::Route53Resolver::ResolverRuleAssociation:
  exclusive:
    - what: rule
      same: [/ResolverRuleId, /VPCId]
      because: A rule is associated with a VPC once.
      source: remembered
AWS::Route53Resolver::ResolverQueryLoggingConfigAssociation:
  exclusive:
    - what: VPC
      same: [/ResourceId, /ResolverQueryLogConfigId]
      because: A VPC is associated with a configuration once.
      source: remembered
AWS::CertificateManager::Certificate:
  defaults:
    - values: {/CertificateTransparencyLoggingPreference: ENABLED}
      when: [{path: /CertificateAuthorityArn, set: false}]
      because: This is the default, and a private certificate has no such setting.
      source: remembered
AWS::CertificateManager::Account:
  delete_resets:
    because: The settings are the account's own, and a delete puts the defaults.
    source: remembered

# AppSync
AWS::AppSync::GraphQLApi:
  defaults:
    - values: {/IntrospectionConfig: ENABLED, /QueryDepthLimit: 0, /ResolverCountLimit: 0}
      because: These are the API's defaults.
      source: botocore 1.43.11, appsync CreateGraphqlApi
    - values: {/XrayEnabled: false}
      because: This is the API's default.
      source: remembered
AWS::AppSync::GraphQLSchema:
  delete_resets:
    because: AppSync has no call that deletes a schema, so it stays until its API goes.
    source: remembered
AWS::AppSync::Resolver:
  omit:
    - paths: [/Code]
      when: [{path: /CodeS3Location, set: true}]
      because: A read gives the text that was fetched from S3, which would compete with the location.
      source: remembered
    - paths: [/RequestMappingTemplate]
      when: [{path: /RequestMappingTemplateS3Location, set: true}]
      because: A read gives the text that was fetched from S3, which would compete with the location.
      source: remembered
    - paths: [/ResponseMappingTemplate]
      when: [{path: /ResponseMappingTemplateS3Location, set: true}]
      because: A read gives the text that was fetched from S3, which would compete with the location.
      source: remembered
  defaults:
    - values: {/Kind: UNIT}
      when: [{path: /PipelineConfig, set: false}]
      because: This is the API's default.
      source: remembered
  exclusive:
    - what: field
      same: [/FieldName, /TypeName, /ApiId]
      because: A field has one resolver.
      source: remembered
AWS::AppSync::FunctionConfiguration:
  omit:
    - paths: [/Code]
      when: [{path: /CodeS3Location, set: true}]
      because: A read gives the text that was fetched from S3, which would compete with the location.
      source: remembered
    - paths: [/RequestMappingTemplate]
      when: [{path: /RequestMappingTemplateS3Location, set: true}]
      because: A read gives the text that was fetched from S3, which would compete with the location.
      source: remembered
    - paths: [/ResponseMappingTemplate]
      when: [{path: /ResponseMappingTemplateS3Location, set: true}]
      because: A read gives the text that was fetched from S3, which would compete with the location.
      source: remembered
AWS::AppSync::DataSource:
  exclusive:
    - what: name
      same: [/Name, /ApiId]
      because: The data sources of an API have different names.
      source: remembered
AWS::AppSync::ApiCache:
  exclusive:
    - what: API
      same: [/ApiId]
      because: An API has one cache.
      source: remembered
AWS::AppSync::DomainNameApiAssociation:
  exclusive:
    - what: domain
      same: [/DomainName]
      because: A domain leads to one API.
      source: remembered
AWS::AppSync::SourceApiAssociation:
  exclusive:
    - what: source API
      same: [/SourceApiIdentifier, /MergedApiIdentifier]
      because: A source is merged into an API once.
      source: remembered

# Other services, where a parent has only one and the identifier does not say so
AWS::AppConfig::ExtensionAssociation:
  exclusive:
    - what: extension
      same: [/ExtensionIdentifier, /ResourceIdentifier]
      because: An extension is associated with a resource once.
      source: remembered
AWS::Chatbot::SlackChannelConfiguration:
  exclusive:
    - what: channel
      same: [/SlackChannelId, /SlackWorkspaceId]
      because: An account has one configuration for each channel.
      source: remembered
AWS::Connect::InstanceStorageConfig:
  exclusive:
    - what: kind of storage
      same: [/ResourceType, /InstanceArn]
      because: An instance has one storage configuration of each kind.
      source: remembered
AWS::DirectConnect::DirectConnectGatewayAssociation:
  exclusive:
    - what: gateway
      same: [/AssociatedGatewayId, /DirectConnectGatewayId]
      because: Two gateways are associated once.
      source: remembered
AWS::EKS::IdentityProviderConfig:
  exclusive:
    - what: cluster
      same: [/ClusterName]
      because: A cluster has one OIDC identity provider.
      source: remembered
AWS::FSx::DataRepositoryAssociation:
  exclusive:
    - what: path
      same: [/FileSystemPath, /FileSystemId]
      because: A path of a file system is linked to one repository.
      source: botocore 1.43.11, fsx CreateDataRepositoryAssociation
AWS::GlobalAccelerator::Listener:
  exclusive:
    - what: ports
      same: [/PortRanges, /AcceleratorArn, /Protocol]
      because: The ports of an accelerator's listeners cannot overlap.
      source: remembered
AWS::GlobalAccelerator::EndpointGroup:
  exclusive:
    - what: region
      same: [/EndpointGroupRegion, /ListenerArn]
      because: A listener has one endpoint group in each region.
      source: remembered
AWS::Lex::ResourcePolicy:
  exclusive:
    - what: bot or alias
      same: [/ResourceArn]
      because: A bot or an alias has one policy.
      source: remembered
AWS::Logs::AccountPolicy:
  exclusive:
    - what: kind of policy
      same: [/PolicyType]
      when: [{path: /PolicyType, is: [DATA_PROTECTION_POLICY, SUBSCRIPTION_FILTER_POLICY]}]
      because: An account has one policy of each of these kinds.
      source: remembered
AWS::NetworkManager::VpcAttachment:
  exclusive:
    - what: VPC
      same: [/VpcArn, /CoreNetworkId]
      because: A core network has one attachment to each VPC.
      source: remembered
AWS::NetworkManager::SiteToSiteVpnAttachment:
  exclusive:
    - what: VPN connection
      same: [/VpnConnectionArn]
      because: A connection has one attachment.
      source: remembered
AWS::Oam::Link:
  exclusive:
    - what: sink
      same: [/SinkIdentifier]
      because: An account has one link to each sink.
      source: remembered
AWS::PCAConnectorAD::DirectoryRegistration:
  exclusive:
    - what: directory
      same: [/DirectoryId]
      because: A directory is registered once.
      source: remembered
AWS::SecurityHub::PolicyAssociation:
  exclusive:
    - what: target
      same: [/TargetId]
      displaces: true
      because: A target has one configuration policy, and a delete leaves it to inherit one.
      source: remembered
AWS::SecurityHub::ProductSubscription:
  exclusive:
    - what: product
      same: [/ProductArn]
      because: An account subscribes to a product once.
      source: remembered
AWS::Shield::Protection:
  exclusive:
    - what: protected resource
      same: [/ResourceArn]
      because: A resource has one protection.
      source: remembered
AWS::VpcLattice::Listener:
  exclusive:
    - what: port
      same: [/Port, /ServiceIdentifier]
      because: A service has one listener on a port.
      source: remembered
AWS::VpcLattice::Rule:
  omit:
    - paths: [/Match/HttpMatch/HeaderMatches]
      when: [{path: /Match/HttpMatch/HeaderMatches, set: false}]
      because: A read gives an empty list, and an update needs at least one element.
      source: go-to-k/cdk-real-drift src/revert/plan.ts
  exclusive:
    - what: priority
      same: [/Priority, /ListenerIdentifier]
      because: A listener has one rule at each priority.
      source: botocore 1.43.11, vpc-lattice CreateRule
AWS::VpcLattice::ServiceNetworkVpcAssociation:
  exclusive:
    - what: VPC
      same: [/VpcIdentifier]
      because: A VPC is associated with one service network.
      source: remembered
AWS::VpcLattice::ServiceNetworkServiceAssociation:
  exclusive:
    - what: service
      same: [/ServiceIdentifier, /ServiceNetworkIdentifier]
      because: A service is associated with a network once.
      source: remembered
AWS::WorkspacesInstances::VolumeAssociation:
  exclusive:
    - what: device name
      same: [/Device, /WorkspaceInstanceId]
      because: An instance has one volume at each device name.
      source: remembered

# Databases
AWS::RDS::DBInstance:
  omit:
    - paths: [/Iops, /StorageThroughput]
      when:
        - {path: /StorageType, is: [gp3]}
        - {path: /AllocatedStorage, below: 400}
        - {path: /Engine, matching: "^(mysql|mariadb|postgres|db2)"}
      because: Under 400 GB, gp3 has a fixed baseline that a read shows and a modification refuses.
      source: pulumi/pulumi-aws-native#968, cloudtools/troposphere#2153
    - paths: [/Iops, /StorageThroughput]
      when:
        - {path: /StorageType, is: [gp3]}
        - {path: /AllocatedStorage, below: 200}
        - {path: /Engine, matching: oracle}
      because: For Oracle the threshold is 200 GB.
      source: pulumi/pulumi-aws-native#968
    - paths: [/Iops, /StorageThroughput]
      when:
        - {path: /StorageType, is: [gp3]}
        - {path: /AllocatedStorage, at_least: 400}
        - {path: /Iops, below: 12000}
        - {path: /Engine, matching: "^(mysql|mariadb|postgres|db2)"}
      because: A volume that grows past the threshold is refused the baseline of the small one.
      source: remembered
    - paths: [/Iops, /StorageThroughput]
      when:
        - {path: /StorageType, is: [gp3]}
        - {path: /AllocatedStorage, at_least: 200}
        - {path: /Iops, below: 12000}
        - {path: /Engine, matching: oracle}
      because: The same holds for Oracle, from 200 GB.
      source: remembered
    - paths: [/Iops, /StorageThroughput]
      when: [{path: /StorageType, is: [gp2, standard]}]
      because: These storage types take neither, and a read made before the change of type still has them.
      source: remembered
    - paths: [/StorageThroughput]
      when: [{path: /StorageType, is: [io1, io2]}, {path: /StorageThroughput, at_least: 1}]
      because: Only gp3 takes a throughput.
      source: remembered
    - paths: [/MonitoringRoleArn]
      when: [{path: /MonitoringInterval, is: [0]}]
      because: A monitoring role is refused while monitoring is off.
      source: remembered
  defaults:
    - values: {/BackupRetentionPeriod: null}
      when: [{path: /SourceDBInstanceIdentifier, set: true}]
      because: A replica starts without backups, not with one day of them.
      source: remembered
    - values: {/AutoMinorVersionUpgrade: null}
      when: [{path: /Engine, matching: "^custom-"}]
      because: RDS Custom refuses automatic upgrades.
      source: remembered
    - values: {/MultiAZ: false}
      when: [{path: /DBClusterIdentifier, set: false}]
      because: The handler keeps the old value, and a member of a cluster has no such setting.
      source: go-to-k/cdk-real-drift at c00ed98, src/revert
    - values: {/BackupRetentionPeriod: 1}
      when: [{path: /DBClusterIdentifier, set: false}]
      because: The handler keeps the old value, and a member of a cluster has no such setting.
      source: go-to-k/cdk-real-drift#1541
    - values: {/DeletionProtection: false, /EnableIAMDatabaseAuthentication: false}
      when: [{path: /DBClusterIdentifier, set: false}]
      because: These are the API's defaults, and a cluster sets them for its members.
      source: botocore 1.45.8, rds
    - values: {/AutoMinorVersionUpgrade: true, /CopyTagsToSnapshot: false}
      because: These are the API's defaults.
      source: botocore 1.45.8, rds
    - values: {/MonitoringInterval: 0}
      when: [{path: /MonitoringRoleArn, set: false}]
      because: This is the default, and it cannot go with a monitoring role.
      source: remembered
    - values: {/PromotionTier: 1}
      when: [{path: /DBClusterIdentifier, set: true}]
      because: This is the default for a member of a cluster.
      source: botocore 1.45.8, rds
    - values: {/PerformanceInsightsRetentionPeriod: 7}
      when: [{path: /EnablePerformanceInsights, is: [true]}, {path: /DatabaseInsightsMode, is_not: [advanced]}]
      because: This is the default, which advanced Database Insights does not allow.
      source: remembered
    - values: {/EnablePerformanceInsights: false}
      when:
        - {path: /DBClusterIdentifier, set: false}
        - {path: /DatabaseInsightsMode, is_not: [advanced]}
        - {path: /PerformanceInsightsRetentionPeriod, set: false}
        - {path: /PerformanceInsightsKMSKeyId, set: false}
      because: It is off by default, unless a cluster or another setting needs it.
      source: remembered
    - values: {/PubliclyAccessible: false}
      when: [{path: /DBSubnetGroupName, set: true}, {path: /DBSubnetGroupName, is_not: [default]}]
      because: An instance in a subnet group of its own is private by default.
      source: botocore 1.45.8, rds
    - values: {/NetworkType: IPV4, /DedicatedLogVolume: false}
      when: [{path: /DBClusterIdentifier, set: false}]
      because: These are the API's defaults.
      source: remembered
AWS::RDS::DBCluster:
  omit:
    - paths: [/AllocatedStorage]
      when: [{path: /Engine, matching: "^aurora"}]
      because: Aurora reads as 1 GB, and refuses any size.
      source: aws-controllers-k8s/rds-controller#295
    - paths: [/Iops]
      when: [{path: /StorageType, is: [gp3]}, {path: /AllocatedStorage, below: 400}]
      because: A small gp3 volume has a fixed baseline, as it has for an instance.
      source: remembered
    - paths: [/ServerlessV2ScalingConfiguration/SecondsUntilAutoPause]
      when: [{path: /ServerlessV2ScalingConfiguration/MinCapacity, at_least: 0.5}]
      because: Only a cluster that can scale to zero takes a pause delay.
      source: remembered
    - paths: [/MonitoringRoleArn]
      when: [{path: /MonitoringInterval, is: [0]}]
      because: A monitoring role is refused while monitoring is off.
      source: remembered
  defaults:
    - values:
        /BackupRetentionPeriod: 1
        /DeletionProtection: false
        /CopyTagsToSnapshot: false
        /AutoMinorVersionUpgrade: true
        /EnableIAMDatabaseAuthentication: false
      because: These are the API's defaults.
      source: botocore 1.45.8, rds
    - values: {/EnableHttpEndpoint: false, /EnableLocalWriteForwarding: false}
      when: [{path: /Engine, matching: "^aurora"}]
      because: These are the API's defaults, for Aurora only.
      source: botocore 1.45.8, rds
    - values: {/BacktrackWindow: 0}
      when: [{path: /Engine, is: [aurora, aurora-mysql]}]
      because: This turns backtracking off, which only Aurora MySQL has.
      source: botocore 1.45.8, rds
    - values: {/MonitoringInterval: 0}
      when: [{path: /MonitoringRoleArn, set: false}]
      because: This is the default, and it cannot go with a monitoring role.
      source: remembered
    - values: {/PerformanceInsightsRetentionPeriod: 7}
      when: [{path: /PerformanceInsightsEnabled, is: [true]}, {path: /DatabaseInsightsMode, is_not: [advanced]}]
      because: This is the default, which advanced Database Insights does not allow.
      source: remembered
    - values: {/ServerlessV2ScalingConfiguration/SecondsUntilAutoPause: 300}
      when: [{path: /ServerlessV2ScalingConfiguration/MinCapacity, below: 0.5}]
      because: This is the default for a cluster that can scale to zero.
      source: remembered
    - values: {/NetworkType: IPV4}
      because: This is the API's default.
      source: remembered
AWS::RDS::GlobalCluster:
  defaults:
    - values: {/DeletionProtection: false}
      because: This is the API's default.
      source: remembered
AWS::RDS::DBSubnetGroup:
  plain:
    because: Everything that can change, tags aside, is required.
    source: remembered
AWS::RDS::DBParameterGroup:
  plain:
    because: The handler itself resets a parameter that is no longer given.
    source: remembered
AWS::RDS::DBClusterParameterGroup:
  plain:
    because: The handler itself resets a parameter that is no longer given.
    source: remembered
AWS::RDS::DBProxy:
  defaults:
    - values: {/DebugLogging: false, /IdleClientTimeout: 1800, /RequireTLS: false}
      because: These are the API's defaults.
      source: remembered
AWS::RDS::DBProxyTargetGroup:
  defaults:
    - values: {/ConnectionPoolConfigurationInfo/ConnectionBorrowTimeout: 120}
      because: This is the API's default; those of the percentages depend on the proxy's engine.
      source: botocore 1.45.8, rds
  exclusive:
    - what: proxy
      same: [/DBProxyName]
      because: A proxy has one target group, which a create only configures.
      source: aws-cloudformation/aws-cloudformation-resource-providers-rds-proxy
  delete_resets:
    because: The delete only deregisters the targets, and the group stays.
    source: aws-cloudformation/aws-cloudformation-resource-providers-rds-proxy
AWS::Neptune::DBCluster:
  defaults:
    - values:
        /DeletionProtection: false
        /CopyTagsToSnapshot: false
        /IamAuthEnabled: false
        /BackupRetentionPeriod: 1
      because: These are the API's defaults.
      source: remembered
AWS::Neptune::DBInstance:
  defaults:
    - values: {/PubliclyAccessible: false}
      because: This is the API's default.
      source: remembered
AWS::DocDB::DBCluster:
  defaults:
    - values: {/DeletionProtection: false, /BackupRetentionPeriod: 1}
      because: A modification keeps what it is not given.
      source: go-to-k/cdk-real-drift src/revert/plan.ts
    - values: {/CopyTagsToSnapshot: false}
      because: This is the API's default.
      source: remembered
  triggers:
    - path: /RotateMasterUserPassword
      because: It makes a new password each time.
      source: remembered
AWS::DocDB::DBInstance:
  defaults:
    - values: {/EnablePerformanceInsights: false}
      because: This is the API's default.
      source: remembered
AWS::Redshift::Cluster:
  defaults:
    - values:
        /AllowVersionUpgrade: true
        /AutomatedSnapshotRetentionPeriod: 1
        /PubliclyAccessible: false
        /EnhancedVpcRouting: false
      because: These are the API's defaults.
      source: botocore 1.45.8, redshift
    - values: {/ManualSnapshotRetentionPeriod: -1, /MaintenanceTrackName: current}
      because: These are the API's defaults.
      source: remembered
  triggers:
    - path: /RotateEncryptionKey
      because: It rotates the keys each time.
      source: remembered
    - path: /ResourceAction
      because: It pauses, resumes or fails over the cluster.
      source: remembered
AWS::DynamoDB::Table:
  omit:
    - paths: [/ProvisionedThroughput, /GlobalSecondaryIndexes/*/ProvisionedThroughput]
      when: [{path: /BillingMode, is: [PAY_PER_REQUEST]}]
      because: An on-demand table and its indexes take no capacity.
      source: remembered
    - paths: [/OnDemandThroughput, /GlobalSecondaryIndexes/*/OnDemandThroughput]
      when: [{path: /BillingMode, is: [PROVISIONED]}]
      because: A provisioned table takes no on-demand limits.
      source: remembered
  defaults:
    - values: {/BillingMode: PROVISIONED}
      when: [{path: /ProvisionedThroughput, set: true}]
      because: This is the default, and it needs a capacity.
      source: remembered
    - values:
        /DeletionProtectionEnabled: false
        /TableClass: STANDARD
        /PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: false}
      because: These are the API's defaults.
      source: remembered
    - values: {/PointInTimeRecoverySpecification/RecoveryPeriodInDays: 35}
      when: [{path: /PointInTimeRecoverySpecification/PointInTimeRecoveryEnabled, is: [true]}]
      because: This is the default while recovery is on.
      source: remembered
AWS::DynamoDB::GlobalTable:
  defaults:
    - values: {/Replicas/*/DeletionProtectionEnabled: false, /Replicas/*/TableClass: STANDARD}
      because: These are the API's defaults.
      source: remembered
AWS::ElastiCache::ReplicationGroup:
  omit:
    - paths: [/NumCacheClusters]
      when: [{path: /NumNodeGroups, declared: true}]
      because: A count of clusters is refused beside a count of shards.
      source: remembered
    - paths: [/NumCacheClusters]
      when: [{path: /NodeGroupConfiguration, declared: true}]
      because: It is refused beside a list of shards too.
      source: remembered
  either:
    - paths: [/NumCacheClusters, /ReplicasPerNodeGroup]
      because: These give the size in two ways, and a request takes one.
      source: remembered
  defaults:
    - values: {/NumNodeGroups: null, /TransitEncryptionEnabled: null}
      because: The schema's defaults would reshard the group, or end its encryption in one step, which is refused.
      source: remembered
    - values: {/AutomaticFailoverEnabled: null}
      when: [{path: /MultiAZEnabled, is: [true]}]
      because: Multi-AZ needs failover.
      source: remembered
    - values: {/AutomaticFailoverEnabled: null}
      when: [{path: /ClusterMode, is: [enabled, compatible]}]
      because: Cluster mode needs failover.
      source: remembered
    - values: {/AutomaticFailoverEnabled: null}
      when: [{path: /NumNodeGroups, at_least: 2}]
      because: Several shards need failover.
      source: remembered
    - values: {/SnapshotRetentionLimit: 0, /AutomaticFailoverEnabled: false}
      because: These are the API's defaults.
      source: botocore 1.45.8, elasticache
    - values: {/MultiAZEnabled: false, /AutoMinorVersionUpgrade: true}
      because: These are the API's defaults.
      source: remembered
AWS::ElastiCache::CacheCluster:
  defaults:
    - values: {/AutoMinorVersionUpgrade: true}
      because: A modification keeps what it is not given.
      source: go-to-k/cdkd#1256
    - values: {/SnapshotRetentionLimit: 0}
      when: [{path: /Engine, is_not: [memcached]}]
      because: This turns backups off, which Memcached does not have.
      source: go-to-k/cdkd#1256
AWS::ElastiCache::ServerlessCache:
  defaults:
    - values: {/SnapshotRetentionLimit: 0}
      because: This is the API's default.
      source: remembered
AWS::ElastiCache::SubnetGroup:
  plain:
    because: Everything that can change, tags aside, is required.
    source: remembered

# Lambda
AWS::Lambda::Function:
  omit:
    - paths: [/LoggingConfig/ApplicationLogLevel, /LoggingConfig/SystemLogLevel]
      when: [{path: /LoggingConfig/LogFormat, is: [Text]}]
      because: Log levels are filled in for JSON logs, and refused for plain text.
      source: remembered
    - paths: [/RuntimeManagementConfig/RuntimeVersionArn]
      when: [{path: /RuntimeManagementConfig/UpdateRuntimeOn, is: [Auto, FunctionUpdate]}]
      because: Only manual runtime updates take a version.
      source: remembered
  defaults:
    - values: {/MemorySize: null, /LoggingConfig/LogFormat: null}
      when: [{path: /CapacityProviderConfig, set: true}]
      because: A function on managed instances needs more memory, and logs only JSON.
      source: remembered
    - values:
        /Timeout: 3
        /MemorySize: 128
        /Architectures: [x86_64]
        /EphemeralStorage: {Size: 512}
        /TracingConfig: {Mode: PassThrough}
        /TracingConfig/Mode: PassThrough
        /RecursiveLoop: Terminate
        /Description: ""
        /VpcConfig/Ipv6AllowedForDualStack: false
      because: These are the API's defaults.
      source: remembered
    - values: {/RuntimeManagementConfig: {UpdateRuntimeOn: Auto}}
      when: [{path: /PackageType, is_not: [Image]}]
      because: This is the default, and an image has no managed runtime.
      source: remembered
    - values: {/LoggingConfig/LogFormat: Text}
      when:
        - {path: /LoggingConfig/ApplicationLogLevel, set: false}
        - {path: /LoggingConfig/SystemLogLevel, set: false}
      because: This is the default, and it cannot go with log levels.
      source: remembered
    - values: {/LoggingConfig/ApplicationLogLevel: INFO, /LoggingConfig/SystemLogLevel: INFO}
      when: [{path: /LoggingConfig/LogFormat, is: [JSON]}]
      because: These are the defaults for JSON logs.
      source: remembered
  triggers:
    - path: /Code
      needed_by: [/Architectures]
      because: "A read gives `Code: {}`, which keeps the running code. Any real code is deployed again."
      source: go-to-k/cdk-real-drift at c00ed98, src/revert
AWS::Lambda::Permission:
  plain:
    because: It has no update, and old and new can exist side by side.
    source: remembered
AWS::Lambda::LayerVersion:
  plain:
    because: It has no update, and old and new can exist side by side.
    source: remembered
AWS::Lambda::Version:
  plain:
    because: A published version is fixed but for its scaling limits.
    source: remembered
AWS::Lambda::Alias:
  defaults:
    - values: {/Description: ""}
      because: The handler keeps the old value when it is left out.
      source: go-to-k/cdk-real-drift src/revert/plan.ts
AWS::Lambda::Url:
  defaults:
    - values: {/InvokeMode: BUFFERED}
      because: The handler keeps the old value when it is left out.
      source: go-to-k/cdk-real-drift#1583
  exclusive:
    - what: function or alias
      same: [/TargetFunctionArn, /Qualifier]
      because: A function or an alias has one URL.
      source: remembered
AWS::Lambda::EventSourceMapping:
  omit:
    - paths: [/DestinationConfig/OnFailure]
      when: [{path: /DestinationConfig/OnFailure/Destination, set: false}]
      because: A read gives an empty object where there is no destination, and an update refuses it.
      source: go-to-k/cdk-real-drift#1611
  defaults:
    - values: {/Enabled: true}
      because: This is the API's default.
      source: botocore 1.45.8, lambda
    - values: {/FunctionResponseTypes: []}
      because: An empty list turns partial batch responses off.
      source: remembered
    - values: {/MaximumBatchingWindowInSeconds: null}
      when: [{path: /EventSourceArn, matching: ":sqs:"}, {path: /BatchSize, at_least: 11}]
      because: A batch of more than ten messages needs a batching window.
      source: remembered
    - values: {/BatchSize: 10}
      when: [{path: /EventSourceArn, matching: ":sqs:"}]
      because: This is the default for a queue.
      source: botocore 1.45.8, lambda
    - values: {/BatchSize: 100}
      when: [{path: /EventSourceArn, matching: ":(kinesis|dynamodb|kafka|mq|rds):"}]
      because: This is the default for the other sources.
      source: botocore 1.45.8, lambda
    - values: {/BatchSize: 100}
      when: [{path: /SelfManagedEventSource, set: true}]
      because: It is the default for self-managed Kafka too.
      source: botocore 1.45.8, lambda
    - values: {/MaximumBatchingWindowInSeconds: 0}
      when: [{path: /EventSourceArn, matching: ":(sqs|kinesis|dynamodb):"}]
      because: Only these sources start at zero; the half second of the others cannot be sent.
      source: botocore 1.45.8, lambda
    - values:
        /ParallelizationFactor: 1
        /TumblingWindowInSeconds: 0
        /MaximumRetryAttempts: -1
        /MaximumRecordAgeInSeconds: -1
        /BisectBatchOnFunctionError: false
      when: [{path: /EventSourceArn, matching: ":(kinesis|dynamodb):"}]
      because: These are the defaults for a stream, and a queue refuses them.
      source: botocore 1.45.8, lambda; go-to-k/cdk-real-drift#1614
  exclusive:
    - what: event source and function
      same:
        - /EventSourceArn
        - /FunctionName
        - /Topics
        - /Queues
        - /DocumentDBEventSourceConfig
        - /AmazonManagedKafkaEventSourceConfig
      because: A function has one mapping for each source.
      source: remembered
AWS::Lambda::EventInvokeConfig:
  omit:
    - paths: [/DestinationConfig/OnFailure]
      when: [{path: /DestinationConfig/OnFailure/Destination, set: false}]
      because: A read gives an empty object where there is no destination, and an update refuses it.
      source: go-to-k/cdk-real-drift src/revert/plan.ts
    - paths: [/DestinationConfig/OnSuccess]
      when: [{path: /DestinationConfig/OnSuccess/Destination, set: false}]
      because: A read gives an empty object where there is no destination, and an update refuses it.
      source: go-to-k/cdk-real-drift src/revert/plan.ts
  defaults:
    - values: {/MaximumRetryAttempts: 2, /MaximumEventAgeInSeconds: 21600}
      because: These are the API's defaults.
      source: remembered
  exclusive:
    - what: function and qualifier
      same: [/FunctionName, /Qualifier]
      because: A version or an alias has one such configuration.
      source: remembered

# Containers
AWS::ECS::Cluster:
  defaults:
    - values: {/ClusterSettings: [{Name: containerInsights, Value: disabled}]}
      because: The handler keeps the old value when it is left out.
      source: go-to-k/cdk-real-drift#1619
AWS::ECS::ClusterCapacityProviderAssociations:
  exclusive:
    - what: cluster
      same: [/Cluster]
      because: A cluster has one set of capacity providers.
      source: remembered
  delete_resets:
    because: The delete empties the cluster's list of providers.
    source: remembered
AWS::ECS::Service:
  omit:
    - paths: [/DesiredCount]
      when: [{path: /SchedulingStrategy, is: [DAEMON]}]
      because: A daemon reads with the count that ECS worked out, and refuses any.
      source: go-to-k/cdk-real-drift#1740
  defaults:
    - values: {/AvailabilityZoneRebalancing: null}
      because: The schema's default is refused for a daemon, and for some deployment and placement settings.
      source: remembered
    - values: {/PlatformVersion: null}
      when: [{path: /LaunchType, is: [EC2, EXTERNAL]}]
      because: Only Fargate has platform versions.
      source: remembered
    - values: {/HealthCheckGracePeriodSeconds: 0, /EnableECSManagedTags: false, /EnableExecuteCommand: false}
      because: An update keeps what it is not given.
      source: go-to-k/cdkd#1164
    - values: {/PlacementConstraints: [], /PlacementStrategies: []}
      because: Only an empty list clears these.
      source: go-to-k/cdkd#1160
    - values: {/LoadBalancers: [], /ServiceRegistries: []}
      when: [{path: /DeploymentController/Type, is_not: [CODE_DEPLOY, EXTERNAL]}]
      because: Only an empty list clears these, which another controller does not allow.
      source: remembered
    - values: {/DeploymentConfiguration/MaximumPercent: 100, /DeploymentConfiguration/MinimumHealthyPercent: 0}
      when: [{path: /SchedulingStrategy, is: [DAEMON]}]
      because: These are the defaults for a daemon.
      source: go-to-k/cdk-real-drift#1740
    - values: {/DeploymentConfiguration/MaximumPercent: 200, /DeploymentConfiguration/MinimumHealthyPercent: 100}
      because: These are the defaults for replicas.
      source: go-to-k/cdk-real-drift#1740
    - values: {/DeploymentConfiguration/DeploymentCircuitBreaker: {Enable: false, Rollback: false}}
      when: [{path: /DeploymentController/Type, is_not: [CODE_DEPLOY, EXTERNAL]}]
      because: This turns the circuit breaker off.
      source: remembered
    - values: {/DeploymentConfiguration/Alarms: {AlarmNames: [], Enable: false, Rollback: false}}
      when: [{path: /DeploymentController/Type, is_not: [CODE_DEPLOY, EXTERNAL]}]
      because: Deployment alarms stay on until they are turned off in so many words.
      source: aws/copilot-cli#4782
    - values: {/NetworkConfiguration/AwsvpcConfiguration/AssignPublicIp: DISABLED}
      because: This is the API's default.
      source: go-to-k/cdk-real-drift#1614
  triggers:
    - path: /ForceNewDeployment
      because: A read never shows the nonce, so the handler takes each one as new and restarts the tasks.
      source: remembered
AWS::ECS::TaskDefinition:
  plain:
    because: A change makes a new revision, which can exist beside the old.
    source: remembered
AWS::ECR::Repository:
  defaults:
    - values: {/ImageTagMutability: MUTABLE}
      when: [{path: /ImageTagMutabilityExclusionFilters, set: false}]
      because: The handler keeps the old value, and this one cannot go with exclusion filters.
      source: go-to-k/cdk-real-drift#1580
    - values: {/ImageScanningConfiguration: {ScanOnPush: false}, /ImageScanningConfiguration/ScanOnPush: false}
      because: The handler keeps the old value when it is left out.
      source: go-to-k/cdk-real-drift#1603
AWS::EKS::Cluster:
  defaults:
    - values:
        /DeletionProtection: false
        /UpgradePolicy: {SupportType: EXTENDED}
        /ZonalShiftConfig: {Enabled: false}
      because: These are the API's defaults.
      source: remembered
    - values: {/ResourcesVpcConfig/EndpointPrivateAccess: false}
      when: [{path: /ResourcesVpcConfig/EndpointPublicAccess, is_not: [false]}]
      because: This is the default, and one of the two endpoints must stay on.
      source: botocore 1.45.8, eks
AWS::EKS::Nodegroup:
  omit:
    - paths: [/Version, /ReleaseVersion]
      when: [{path: /AmiType, is: [CUSTOM]}]
      because: A group with its own image reads with both, and an update refuses them.
      source: aws-cloudformation/cloudformation-coverage-roadmap#2151, pulumi/pulumi-aws-native#1747
  either:
    - paths: [/LaunchTemplate/Id, /LaunchTemplate/Name]
      because: A read gives both, and an update takes one.
      source: pulumi/pulumi-aws-native#2260
    - paths: [/UpdateConfig/MaxUnavailable, /UpdateConfig/MaxUnavailablePercentage]
      because: EKS fills in the count, and refuses it beside a percentage.
      source: remembered
  defaults:
    - values: {/UpdateConfig: {MaxUnavailable: 1}, /NodeRepairConfig: {Enabled: false}}
      because: These are the API's defaults.
      source: remembered
AWS::EKS::Addon:
  exclusive:
    - what: add-on
      same: [/ClusterName, /AddonName]
      because: A cluster has each add-on once.
      source: remembered
AWS::EKS::AccessEntry:
  exclusive:
    - what: principal
      same: [/ClusterName, /PrincipalArn]
      because: A cluster has one entry for each principal.
      source: remembered
AWS::EKS::PodIdentityAssociation:
  defaults:
    - values: {/DisableSessionTags: false}
      because: This is the API's default.
      source: remembered
  exclusive:
    - what: service account
      same: [/ClusterName, /Namespace, /ServiceAccount]
      because: A service account has one association.
      source: remembered

# Scaling
AWS::AutoScaling::AutoScalingGroup:
  either:
    - paths: [/LaunchTemplate/LaunchTemplateId, /LaunchTemplate/LaunchTemplateName]
      because: A read gives both, and an update takes one.
      source: aws-cloudformation/cloudformation-coverage-roadmap#2089, hashicorp/terraform-provider-awscc#2980
    - paths:
        - /MixedInstancesPolicy/LaunchTemplate/LaunchTemplateSpecification/LaunchTemplateId
        - /MixedInstancesPolicy/LaunchTemplate/LaunchTemplateSpecification/LaunchTemplateName
      because: The same holds in a mixed instances policy.
      source: remembered
    - paths:
        - /MixedInstancesPolicy/LaunchTemplate/Overrides/*/LaunchTemplateSpecification/LaunchTemplateId
        - /MixedInstancesPolicy/LaunchTemplate/Overrides/*/LaunchTemplateSpecification/LaunchTemplateName
      because: The same holds in each override.
      source: remembered
    - paths: [/AvailabilityZones, /AvailabilityZoneIds]
      because: A request names zones in one way only.
      source: botocore 1.45.8, autoscaling
  defaults:
    - values:
        /Cooldown: "300"
        /HealthCheckType: EC2
        /HealthCheckGracePeriod: 0
        /TerminationPolicies: [Default]
        /NewInstancesProtectedFromScaleIn: false
        /CapacityRebalance: false
      because: An update keeps what it is not given.
      source: go-to-k/cdkd#1224
AWS::AutoScaling::ScalingPolicy:
  defaults:
    - values: {/TargetTrackingConfiguration/DisableScaleIn: false}
      because: This is the API's default.
      source: remembered
  drives:
    - type: AWS::AutoScaling::AutoScalingGroup
      paths: [/DesiredCapacity]
      between: [/MinSize, /MaxSize]
      target: /AutoScalingGroupName
      form: ${AutoScalingGroupName}
      because: A policy sets its group's capacity.
      source: remembered
    - type: AWS::AutoScaling::AutoScalingGroup
      paths: [/MaxSize]
      target: /AutoScalingGroupName
      form: ${AutoScalingGroupName}
      when: [{path: /PredictiveScalingConfiguration/MaxCapacityBreachBehavior, is: [IncreaseMaxCapacity]}]
      because: Such a forecast may raise the maximum.
      source: remembered
  exclusive:
    - what: tracked metric
      same: [/TargetTrackingConfiguration/PredefinedMetricSpecification, /AutoScalingGroupName]
      because: A group has one target tracking policy for each metric.
      source: remembered
AWS::AutoScaling::ScheduledAction:
  drives:
    - type: AWS::AutoScaling::AutoScalingGroup
      paths: [/DesiredCapacity]
      between: [/MinSize, /MaxSize]
      target: /AutoScalingGroupName
      form: ${AutoScalingGroupName}
      because: An action sets the capacity, or moves it by moving a bound.
      source: remembered
    - type: AWS::AutoScaling::AutoScalingGroup
      paths: [/MinSize]
      target: /AutoScalingGroupName
      form: ${AutoScalingGroupName}
      when: [{path: /MinSize, set: true}]
      because: The action sets this bound on its schedule.
      source: remembered
    - type: AWS::AutoScaling::AutoScalingGroup
      paths: [/MaxSize]
      target: /AutoScalingGroupName
      form: ${AutoScalingGroupName}
      when: [{path: /MaxSize, set: true}]
      because: The action sets this bound on its schedule.
      source: remembered
AWS::AutoScaling::LifecycleHook:
  defaults:
    - values: {/DefaultResult: ABANDON, /HeartbeatTimeout: 3600}
      because: These are the API's defaults.
      source: remembered
AWS::AutoScaling::WarmPool:
  defaults:
    - values: {/MinSize: 0, /PoolState: Stopped}
      because: These are the API's defaults.
      source: remembered
  exclusive:
    - what: group
      same: [/AutoScalingGroupName]
      because: A group has one warm pool.
      source: remembered
AWS::ApplicationAutoScaling::ScalableTarget:
  defaults:
    - values:
        /SuspendedState: {DynamicScalingInSuspended: false, DynamicScalingOutSuspended: false,
          ScheduledScalingSuspended: false}
        /SuspendedState/DynamicScalingInSuspended: false
        /SuspendedState/DynamicScalingOutSuspended: false
        /SuspendedState/ScheduledScalingSuspended: false
      because: Registering a target again keeps what is not given.
      source: remembered
  drives:
    - type: AWS::ECS::Service
      paths: [/DesiredCount]
      target: /ResourceId
      form: service/${Cluster=default}/${ServiceName|Name}
      when: [{path: /ScalableDimension, is: ["ecs:service:DesiredCount"]}]
      because: ResourceId and ScalableDimension say which value it drives.
      source: botocore 1.45.8, application-autoscaling
    - type: AWS::DynamoDB::Table
      paths: [/ProvisionedThroughput/ReadCapacityUnits]
      target: /ResourceId
      form: table/${TableName}
      when: [{path: /ScalableDimension, is: ["dynamodb:table:ReadCapacityUnits"]}]
      because: ResourceId and ScalableDimension say which value it drives.
      source: botocore 1.45.8, application-autoscaling
    - type: AWS::DynamoDB::Table
      paths: [/GlobalSecondaryIndexes/*/ProvisionedThroughput/ReadCapacityUnits]
      target: /ResourceId
      form: table/${TableName}/index/${IndexName}
      when: [{path: /ScalableDimension, is: ["dynamodb:index:ReadCapacityUnits"]}]
      because: ResourceId and ScalableDimension say which value it drives.
      source: botocore 1.45.8, application-autoscaling
    - type: AWS::Cassandra::Table
      paths: [/BillingMode/ProvisionedThroughput/ReadCapacityUnits]
      target: /ResourceId
      form: keyspace/${KeyspaceName}/table/${TableName}
      when: [{path: /ScalableDimension, is: ["cassandra:table:ReadCapacityUnits"]}]
      because: ResourceId and ScalableDimension say which value it drives.
      source: botocore 1.45.8, application-autoscaling
    - type: AWS::DynamoDB::Table
      paths: [/ProvisionedThroughput/WriteCapacityUnits]
      target: /ResourceId
      form: table/${TableName}
      when: [{path: /ScalableDimension, is: ["dynamodb:table:WriteCapacityUnits"]}]
      because: ResourceId and ScalableDimension say which value it drives.
      source: botocore 1.45.8, application-autoscaling
    - type: AWS::DynamoDB::Table
      paths: [/GlobalSecondaryIndexes/*/ProvisionedThroughput/WriteCapacityUnits]
      target: /ResourceId
      form: table/${TableName}/index/${IndexName}
      when: [{path: /ScalableDimension, is: ["dynamodb:index:WriteCapacityUnits"]}]
      because: ResourceId and ScalableDimension say which value it drives.
      source: botocore 1.45.8, application-autoscaling
    - type: AWS::Cassandra::Table
      paths: [/BillingMode/ProvisionedThroughput/WriteCapacityUnits]
      target: /ResourceId
      form: keyspace/${KeyspaceName}/table/${TableName}
      when: [{path: /ScalableDimension, is: ["cassandra:table:WriteCapacityUnits"]}]
      because: ResourceId and ScalableDimension say which value it drives.
      source: botocore 1.45.8, application-autoscaling
    - type: AWS::Lambda::Alias
      paths: [/ProvisionedConcurrencyConfig/ProvisionedConcurrentExecutions]
      target: /ResourceId
      form: function:${FunctionName}:${Name}
      when: [{path: /ScalableDimension, is: ["lambda:function:ProvisionedConcurrency"]}]
      because: ResourceId and ScalableDimension say which value it drives.
      source: botocore 1.45.8, application-autoscaling
    - type: AWS::Lambda::Version
      paths: [/ProvisionedConcurrencyConfig/ProvisionedConcurrentExecutions]
      target: /ResourceId
      form: function:${FunctionName}:${Version}
      when: [{path: /ScalableDimension, is: ["lambda:function:ProvisionedConcurrency"]}]
      because: ResourceId and ScalableDimension say which value it drives.
      source: botocore 1.45.8, application-autoscaling
    - type: AWS::ElastiCache::ReplicationGroup
      paths: [/NumNodeGroups, /NumCacheClusters]
      target: /ResourceId
      form: replication-group/${ReplicationGroupId}
      when: [{path: /ScalableDimension, is: ["elasticache:replication-group:NodeGroups"]}]
      because: ResourceId and ScalableDimension say which value it drives.
      source: botocore 1.45.8, application-autoscaling
    - type: AWS::ElastiCache::ReplicationGroup
      paths: [/ReplicasPerNodeGroup, /NumCacheClusters]
      target: /ResourceId
      form: replication-group/${ReplicationGroupId}
      when: [{path: /ScalableDimension, is: ["elasticache:replication-group:Replicas"]}]
      because: ResourceId and ScalableDimension say which value it drives.
      source: botocore 1.45.8, application-autoscaling
    - type: AWS::ElastiCache::CacheCluster
      paths: [/NumCacheNodes]
      target: /ResourceId
      form: cache-cluster/${ClusterName}
      when: [{path: /ScalableDimension, is: ["elasticache:cache-cluster:Nodes"]}]
      because: ResourceId and ScalableDimension say which value it drives.
      source: botocore 1.45.8, application-autoscaling
    - type: AWS::EC2::SpotFleet
      paths: [/SpotFleetRequestConfigData/TargetCapacity]
      target: /ResourceId
      form: spot-fleet-request/${Id}
      when: [{path: /ScalableDimension, is: ["ec2:spot-fleet-request:TargetCapacity"]}]
      because: ResourceId and ScalableDimension say which value it drives.
      source: botocore 1.45.8, application-autoscaling
    - type: AWS::EMR::InstanceGroupConfig
      paths: [/InstanceCount]
      target: /ResourceId
      form: instancegroup/${JobFlowId}/${InstanceGroupId}
      when: [{path: /ScalableDimension, is: ["elasticmapreduce:instancegroup:InstanceCount"]}]
      because: ResourceId and ScalableDimension say which value it drives.
      source: botocore 1.45.8, application-autoscaling
    - type: AWS::AppStream::Fleet
      paths: [/ComputeCapacity/DesiredInstances, /ComputeCapacity/DesiredSessions]
      target: /ResourceId
      form: fleet/${Name}
      when: [{path: /ScalableDimension, is: ["appstream:fleet:DesiredCapacity"]}]
      because: ResourceId and ScalableDimension say which value it drives.
      source: botocore 1.45.8, application-autoscaling
    - type: AWS::SageMaker::InferenceComponent
      paths: [/RuntimeConfig/CopyCount]
      target: /ResourceId
      form: inference-component/${InferenceComponentName}
      when: [{path: /ScalableDimension, is: ["sagemaker:inference-component:DesiredCopyCount"]}]
      because: ResourceId and ScalableDimension say which value it drives.
      source: botocore 1.45.8, application-autoscaling
    - type: AWS::WorkSpaces::WorkspacesPool
      paths: [/Capacity/DesiredUserSessions]
      target: /ResourceId
      form: workspacespool/${PoolId}
      when: [{path: /ScalableDimension, is: ["workspaces:workspacespool:DesiredUserSessions"]}]
      because: ResourceId and ScalableDimension say which value it drives.
      source: botocore 1.45.8, application-autoscaling
    - type: AWS::MSK::Cluster
      paths: [/BrokerNodeGroupInfo/StorageInfo/EBSStorageInfo/VolumeSize]
      target: /ResourceId
      form: ${Arn}
      when: [{path: /ScalableDimension, is: ["kafka:broker-storage:VolumeSize"]}]
      because: ResourceId and ScalableDimension say which value it drives.
      source: botocore 1.45.8, application-autoscaling
    - type: AWS::Comprehend::DocumentClassifierEndpoint
      paths: [/DesiredInferenceUnits]
      target: /ResourceId
      form: ${Arn}
      when: [{path: /ScalableDimension, is: ["comprehend:document-classifier-endpoint:DesiredInferenceUnits"]}]
      because: ResourceId and ScalableDimension say which value it drives.
      source: botocore 1.45.8, application-autoscaling
    - type: AWS::Comprehend::EntityRecognizerEndpoint
      paths: [/DesiredInferenceUnits]
      target: /ResourceId
      form: ${Arn}
      when: [{path: /ScalableDimension, is: ["comprehend:entity-recognizer-endpoint:DesiredInferenceUnits"]}]
      because: ResourceId and ScalableDimension say which value it drives.
      source: botocore 1.45.8, application-autoscaling
  exclusive:
    - what: scaled value
      same: [/ResourceId, /ScalableDimension]
      because: A value has one scalable target.
      source: remembered
AWS::ApplicationAutoScaling::ScalingPolicy:
  defaults:
    - values: {/TargetTrackingScalingPolicyConfiguration/DisableScaleIn: false}
      because: This is the API's default.
      source: remembered
  exclusive:
    - what: tracked metric
      same:
        - /TargetTrackingScalingPolicyConfiguration/PredefinedMetricSpecification
        - /ScalingTargetId
        - /ResourceId
        - /ScalableDimension
      because: A target has one target tracking policy for each metric.
      source: remembered

# Storage
AWS::S3::Bucket:
  omit:
    - paths: [/IntelligentTieringConfigurations/*/TagFilters]
      when: [{path: /IntelligentTieringConfigurations/*/TagFilters/*/Key, set: false}]
      because: A configuration with only a prefix reads with `[null]` here, which fails every update.
      source: go-to-k/cdk-real-drift#641
    - paths: [/MetricsConfigurations/*/TagFilters]
      when: [{path: /MetricsConfigurations/*/TagFilters/*/Key, set: false}]
      because: A configuration with only a prefix reads with `[null]` here, which fails every update.
      source: go-to-k/cdk-real-drift#641
  defaults:
    - values: {/VersioningConfiguration: {Status: Suspended}}
      because: Versioning cannot be undone, only suspended.
      source: go-to-k/cdk-real-drift#1603
    - values: {/AccelerateConfiguration: {AccelerationStatus: Suspended}}
      because: Acceleration cannot be undone, only suspended.
      source: remembered
    - values:
        /PublicAccessBlockConfiguration: {BlockPublicAcls: true, BlockPublicPolicy: true, IgnorePublicAcls: true,
          RestrictPublicBuckets: true}
        /LifecycleConfiguration/TransitionDefaultMinimumObjectSize: all_storage_classes_128K
        /AbacStatus: Disabled
      because: A new bucket has these.
      source: remembered
AWS::S3::BucketPolicy:
  exclusive:
    - what: bucket
      same: [/Bucket]
      because: A bucket has one policy, and a delete removes it whoever put it there.
      source: remembered
AWS::EFS::FileSystem:
  omit:
    - paths: [/ProvisionedThroughputInMibps]
      when: [{path: /ThroughputMode, is: [bursting, elastic]}]
      because: Only the provisioned mode takes a throughput.
      source: remembered
  defaults:
    - values: {/ThroughputMode: bursting}
      when: [{path: /ProvisionedThroughputInMibps, set: false}]
      because: This is the default, and it cannot go with a throughput.
      source: remembered
    - values: {/BackupPolicy: {Status: DISABLED}}
      when: [{path: /AvailabilityZoneName, set: false}]
      because: Backups start off, except in a single zone.
      source: remembered
AWS::EFS::MountTarget:
  exclusive:
    - what: subnet
      same: [/FileSystemId, /SubnetId]
      because: A file system has one mount target in each zone.
      source: remembered
    - what: address
      same: [/IpAddress, /SubnetId]
      because: An address serves one network interface.
      source: remembered

# Events and messages
AWS::SQS::Queue:
  omit:
    - paths: [/SqsManagedSseEnabled]
      when: [{path: /KmsMasterKeyId, set: true}, {path: /SqsManagedSseEnabled, is: [true]}]
      because: A queue takes one kind of encryption, and the key replaces SQS's own.
      source: remembered
  defaults:
    - values:
        /VisibilityTimeout: 30
        /DelaySeconds: 0
        /MessageRetentionPeriod: 345600
        /ReceiveMessageWaitTimeSeconds: 0
      because: These are the API's defaults.
      source: go-to-k/cdk-real-drift#1583
    - values: {/MaximumMessageSize: 1048576}
      because: The handler keeps the old value when it is left out.
      source: go-to-k/cdk-real-drift#1583
    - values: {/SqsManagedSseEnabled: true}
      when: [{path: /KmsMasterKeyId, set: false}]
      because: The handler keeps the old value, and this one cannot go with a key.
      source: go-to-k/cdk-real-drift#1613
    - values: {/KmsDataKeyReusePeriodSeconds: 300}
      when: [{path: /KmsMasterKeyId, set: true}]
      because: This is the default for a queue with a key.
      source: remembered
    - values: {/ContentBasedDeduplication: false, /FifoThroughputLimit: perQueue}
      when: [{path: /FifoQueue, is: [true]}]
      because: These are the defaults, which only a FIFO queue takes.
      source: remembered
    - values: {/DeduplicationScope: queue}
      when: [{path: /FifoQueue, is: [true]}, {path: /FifoThroughputLimit, is_not: [perMessageGroupId]}]
      because: This is the default, and it cannot go with a limit for each group.
      source: remembered
AWS::SQS::QueueInlinePolicy:
  exclusive:
    - what: queue
      same: [/Queue]
      because: A queue has one policy.
      source: remembered
AWS::SNS::Topic:
  defaults:
    - values: {/DisplayName: "", /TracingConfig: PassThrough}
      because: These are the API's defaults.
      source: remembered
    - values: {/SignatureVersion: "1"}
      when: [{path: /FifoTopic, is_not: [true]}]
      because: This is the default, and a FIFO topic does not sign.
      source: remembered
    - values: {/ContentBasedDeduplication: false}
      when: [{path: /FifoTopic, is: [true]}]
      because: This is the default, which only a FIFO topic takes.
      source: remembered
AWS::SNS::TopicInlinePolicy:
  exclusive:
    - what: topic
      same: [/TopicArn]
      because: A topic has one policy.
      source: remembered
  delete_resets:
    because: The delete puts the topic's default policy back.
    source: remembered
AWS::SNS::TopicPolicy:
  delete_resets:
    because: The delete puts each topic's default policy back, which may be the very one that was declared.
    source: remembered
AWS::SNS::Subscription:
  defaults:
    - values: {/FilterPolicyScope: MessageAttributes}
      because: An update that leaves it out is refused.
      source: go-to-k/cdk-real-drift src/revert/plan.ts
    - values: {/RawMessageDelivery: false}
      when: [{path: /Protocol, is: [sqs, http, https, firehose]}]
      because: This is the default, for the protocols that have the setting.
      source: remembered
  exclusive:
    - what: topic and endpoint
      same: [/TopicArn, /Protocol, /Endpoint]
      because: An endpoint is subscribed to a topic once.
      source: remembered
AWS::Kinesis::Stream:
  omit:
    - paths: [/ShardCount]
      when: [{path: /StreamModeDetails/StreamMode, is: [ON_DEMAND]}]
      because: An on-demand stream takes no count of shards.
      source: remembered
  defaults:
    - values: {/RetentionPeriodHours: 24}
      because: The handler keeps the old value when it is left out.
      source: go-to-k/cdk-real-drift#1571
    - values: {/MaxRecordSizeInKiB: 1024}
      because: This is the API's default.
      source: remembered
AWS::Scheduler::Schedule:
  defaults:
    - values: {/GroupName: default, /State: ENABLED, /ScheduleExpressionTimezone: UTC}
      because: These are the API's defaults.
      source: remembered
AWS::Events::Rule:
  defaults:
    - values: {/State: ENABLED}
      because: This is the API's default.
      source: remembered
AWS::Events::EventBus:
  plain:
    because: The handler itself resets the logging that is no longer given.
    source: go-to-k/cdk-real-drift#1603
AWS::Events::Archive:
  defaults:
    - values: {/RetentionDays: 0}
      because: This is the default, and keeps events for ever.
      source: remembered
AWS::Events::ApiDestination:
  defaults:
    - values: {/InvocationRateLimitPerSecond: 300}
      because: The handler keeps the old value when it is left out.
      source: go-to-k/cdk-real-drift src/revert/plan.ts
AWS::StepFunctions::StateMachine:
  omit:
    - paths: [/DefinitionString]
      when: [{path: /Definition, declared: true}]
      because: A read gives the definition as text, and an update takes it in one form only.
      source: aws-cloudformation/aws-cloudformation-resource-providers-stepfunctions DefinitionProcessor.java
    - paths: [/DefinitionString]
      when: [{path: /DefinitionS3Location, declared: true}]
      because: The same holds for a definition in S3.
      source: aws-cloudformation/aws-cloudformation-resource-providers-stepfunctions DefinitionProcessor.java
  defaults:
    - values: {/LoggingConfiguration: {Level: "OFF", IncludeExecutionData: false}}
      because: The handler keeps the old value when it is left out.
      source: go-to-k/cdk-real-drift#1613
    - values:
        /LoggingConfiguration/IncludeExecutionData: false
        /TracingConfiguration: {Enabled: false}
        /TracingConfiguration/Enabled: false
        /EncryptionConfiguration: {Type: AWS_OWNED_KEY}
      because: These are the API's defaults.
      source: remembered

# Logs and alarms
AWS::Logs::LogGroup:
  defaults:
    - values: {/LogGroupClass: null}
      because: A group's class cannot change, so the schema's default would be refused.
      source: remembered
AWS::Logs::MetricFilter:
  defaults:
    - values: {/ApplyOnTransformedLogs: false}
      because: This is the API's default.
      source: remembered
AWS::Logs::SubscriptionFilter:
  defaults:
    - values: {/ApplyOnTransformedLogs: false}
      because: This is the API's default.
      source: remembered
    - values: {/Distribution: ByLogStream}
      when: [{path: /DestinationArn, matching: ":kinesis:"}]
      because: This is the default, which matters only for a stream.
      source: remembered
AWS::CloudWatch::Alarm:
  defaults:
    - values: {/ActionsEnabled: true}
      because: This is the API's default.
      source: remembered
    - values: {/TreatMissingData: missing}
      when: [{path: /EvaluationCriteria, set: false}]
      because: This is the default for an alarm on metrics.
      source: remembered
AWS::CloudWatch::CompositeAlarm:
  defaults:
    - values: {/ActionsEnabled: true}
      because: This is the API's default.
      source: go-to-k/cdk-real-drift#1619

# Keys, secrets and parameters
AWS::KMS::Key:
  defaults:
    - values: {/KeyPolicy: null}
      because: The schema's default is a sample with placeholders in it.
      source: remembered
    - values: {/KeySpec: null, /KeyUsage: null, /Origin: null, /MultiRegion: null}
      because: These cannot change, so the schema's defaults would be refused.
      source: remembered
    - values: {/RotationPeriodInDays: null}
      when: [{path: /EnableKeyRotation, is_not: [true]}]
      because: A period is refused while rotation is off.
      source: remembered
    - values: {/Enabled: true, /Description: ""}
      because: These are the API's defaults.
      source: remembered
    - values: {/EnableKeyRotation: false}
      when: [{path: /Enabled, is_not: [false]}]
      because: This is the default, and a disabled key refuses a change of it.
      source: aws-cloudformation/aws-cloudformation-resource-providers-kms key UpdateHandler.java
AWS::KMS::ReplicaKey:
  defaults:
    - values: {/Enabled: true, /Description: ""}
      because: These are the API's defaults.
      source: remembered
  exclusive:
    - what: primary key
      same: [/PrimaryKeyArn]
      because: A key has one replica in each region.
      source: remembered
AWS::KMS::Alias:
  plain:
    because: It has only a name and a target, and both are required.
    source: remembered
AWS::SecretsManager::Secret:
  defaults:
    - values: {/Description: ""}
      because: An empty text clears it.
      source: remembered
AWS::SecretsManager::RotationSchedule:
  either:
    - paths: [/RotationRules/ScheduleExpression, /RotationRules/AutomaticallyAfterDays]
      because: The service works the days out from the expression, and a request takes one.
      source: remembered
  exclusive:
    - what: secret
      same: [/SecretId]
      displaces: true
      because: A secret has one rotation schedule.
      source: remembered
AWS::SecretsManager::ResourcePolicy:
  exclusive:
    - what: secret
      same: [/SecretId]
      displaces: true
      because: A secret has one policy.
      source: remembered
AWS::SecretsManager::SecretTargetAttachment:
  exclusive:
    - what: secret
      same: [/SecretId]
      displaces: true
      because: A secret is attached to one database.
      source: remembered
AWS::SSM::Parameter:
  defaults:
    - values: {/DataType: text}
      because: This is the API's default. Tier has none to send, as an advanced parameter cannot go back.
      source: remembered

# Glue and GuardDuty
AWS::Glue::Job:
  omit:
    - paths: [/MaxCapacity, /AllocatedCapacity]
      when: [{path: /WorkerType, set: true}]
      because: Glue works both out from the workers, and refuses them beside a worker type.
      source: go-to-k/cdk-real-drift#266, go-to-k/cdk-real-drift#1568
    - paths: [/WorkerType, /NumberOfWorkers]
      when: [{path: /MaxCapacity, declared: true}]
      because: Where the spec gives a capacity, the workers are the half that was filled in.
      source: go-to-k/cdk-real-drift#1568
    - paths: [/WorkerType, /NumberOfWorkers]
      when: [{path: /AllocatedCapacity, declared: true}]
      because: Where the spec gives a capacity, the workers are the half that was filled in.
      source: go-to-k/cdk-real-drift#1568
  either:
    - paths: [/MaxCapacity, /AllocatedCapacity]
      because: A read gives both, and an update takes one.
      source: go-to-k/cdk-real-drift#1568
  defaults:
    - values:
        /MaxRetries: 0
        /ExecutionProperty: {MaxConcurrentRuns: 1}
        /JobRunQueuingEnabled: false
        /JobMode: SCRIPT
      because: These are the API's defaults.
      source: remembered
AWS::GuardDuty::Detector:
  omit:
    - paths: [/DataSources]
      when: [{path: /Features, set: true}]
      because: A read gives the old form beside Features, and an update takes one.
      source: go-to-k/cdk-real-drift#1752
    - paths: [/Features]
      when: [{path: /DataSources, declared: true}, {path: /Features, declared: false}]
      because: Where the spec uses the old form, the new one has to go.
      source: go-to-k/cdk-real-drift#1752
    - paths: [/Features/*]
      when:
        - {path: /Features/*/Name, is: [EKS_RUNTIME_MONITORING]}
        - {path: /Features/*/Name, anywhere: true, is: [RUNTIME_MONITORING]}
      because: A read lists this feature beside its successor, and an update refuses the pair.
      source: go-to-k/cdk-real-drift#1752
  defaults:
    - values: {/FindingPublishingFrequency: SIX_HOURS}
      because: This is the API's default.
      source: go-to-k/cdk-real-drift#879
  exclusive:
    - what: region
      same: [/Enable]
      because: An account has one detector in each region, and Enable is the one property that all have.
      source: remembered

# Cloud Run
GCP::Run::Job:
  defaults:
    - values:
        /launchStage: GA
        /template/taskCount: 1
        /template/template/maxRetries: 3
        /template/template/timeout: 600s
      because: These are the API's defaults.
      source: google-api-python-client 2.204.1, run.v2.json
    - values:
        /template/template/executionEnvironment: EXECUTION_ENVIRONMENT_GEN2
        /template/template/containers/*/resources: {limits: {cpu: 1000m, memory: 512Mi}}
      because: Cloud Run fills these in.
      source: GoogleCloudPlatform/k8s-config-connector runjob HTTP fixtures
  triggers:
    - path: /startExecutionToken
      because: A new token starts an execution, and a used one is refused.
      source: GoogleCloudPlatform/magic-modules#19060
    - path: /runExecutionToken
      because: A new token starts an execution, and the job is ready only when that ends.
      source: google-api-python-client 2.204.1, run.v2.json
GCP::Run::Service:
  omit:
    - paths: [/template/containers/*/startupProbe]
      when:
        - {path: /template/containers/*/startupProbe/tcpSocket, set: true}
        - {path: /template/containers/*/startupProbe/timeoutSeconds, is: [240]}
        - {path: /template/containers/*/startupProbe/periodSeconds, is: [240]}
        - {path: /template/containers/*/startupProbe/failureThreshold, is: [1]}
      because: This is the probe that Cloud Run fills in, and sent back it pins the container's old port.
      source: remembered
    - paths: [/template/containers/*/startupProbe/tcpSocket/port]
      when: [{path: /template/containers/*/startupProbe, declared: true}]
      because: A probe without a port gets the container's, and sent back that pins the old one.
      source: remembered
    - paths: [/template/revision]
      because: A revision name that another tool set is refused with a changed template.
      source: remembered
  defaults:
    - values: {/template/containers/*/ports: null}
      when: [{path: /template/containers/1, set: true}]
      because: Only one of several containers may have a port.
      source: remembered
    - values: {/template/maxInstanceRequestConcurrency: null}
      when:
        - {path: /template/containers/*/resources/limits/cpu, anywhere: true, matching: '^(0?\.[0-9]+|[0-9]{1,3}m)$'}
      because: With less than one CPU, an instance takes one request at a time.
      source: remembered
    - values:
        /launchStage: GA
        /ingress: INGRESS_TRAFFIC_ALL
        /traffic: [{type: TRAFFIC_TARGET_ALLOCATION_TYPE_LATEST, percent: 100}]
        /template/timeout: 300s
        /template/maxInstanceRequestConcurrency: 80
        /template/containers/*/ports: [{name: http1, containerPort: 8080}]
      because: Cloud Run fills these in.
      source: remembered
    - values: {/template/containers/*/resources: {limits: {cpu: 1000m, memory: 512Mi}, cpuIdle: true}}
      because: These are the defaults, and limits sent without cpuIdle would bill the CPU between requests.
      source: remembered

# Settings that a delete only puts back, or leaves as they are
AWS::ARCZonalShift::AutoshiftObserverNotificationStatus:
  delete_resets:
    because: The account always has this setting, so a delete can only put its default back.
    source: remembered
AWS::DevOpsGuru::LogAnomalyDetectionIntegration:
  delete_resets:
    because: The account always has this setting, so a delete can only put its default back.
    source: remembered
AWS::EC2::SnapshotBlockPublicAccess:
  delete_resets:
    because: The account always has this setting, so a delete can only put its default back.
    source: remembered
AWS::EC2::VPCBlockPublicAccessOptions:
  delete_resets:
    because: The account always has this setting, so a delete can only put its default back.
    source: remembered
AWS::ECR::RegistryScanningConfiguration:
  delete_resets:
    because: The account always has this setting, so a delete can only put its default back.
    source: remembered
AWS::ECR::ReplicationConfiguration:
  delete_resets:
    because: The account always has this setting, so a delete can only put its default back.
    source: remembered
AWS::Glue::DataCatalogEncryptionSettings:
  delete_resets:
    because: The account always has this setting, so a delete can only put its default back.
    source: remembered
AWS::IoT::AccountAuditConfiguration:
  delete_resets:
    because: The account always has this setting, so a delete can only put its default back.
    source: remembered
AWS::IoT::EncryptionConfiguration:
  delete_resets:
    because: The account always has this setting, so a delete can only put its default back.
    source: remembered
AWS::IoT::Logging:
  delete_resets:
    because: The account always has this setting, so a delete can only put its default back.
    source: remembered
AWS::LakeFormation::DataLakeSettings:
  delete_resets:
    because: The account always has this setting, so a delete can only put its default back.
    source: remembered
AWS::Logs::StorageTierPolicy:
  delete_resets:
    because: The account always has this setting, so a delete can only put its default back.
    source: remembered
AWS::SES::VdmAttributes:
  delete_resets:
    because: The account always has this setting, so a delete can only put its default back.
    source: remembered
AWS::SSM::DefaultHostManagementConfiguration:
  delete_resets:
    because: The account always has this setting, so a delete can only put its default back.
    source: remembered
AWS::SSM::ServiceSetting:
  delete_resets:
    because: The account always has this setting, so a delete can only put its default back.
    source: remembered
AWS::SecurityHub::OrganizationConfiguration:
  delete_resets:
    because: The account always has this setting, so a delete can only put its default back.
    source: remembered
AWS::SecurityHub::SecurityControl:
  delete_resets:
    because: The account always has this setting, so a delete can only put its default back.
    source: remembered
AWS::Shield::ProactiveEngagement:
  delete_resets:
    because: The account always has this setting, so a delete can only put its default back.
    source: remembered
AWS::UXC::AccountCustomization:
  delete_resets:
    because: The account always has this setting, so a delete can only put its default back.
    source: remembered
AWS::XRay::TransactionSearchConfig:
  delete_resets:
    because: The account always has this setting, so a delete can only put its default back.
    source: remembered
AWS::ACMPCA::CertificateAuthorityActivation:
  delete_resets:
    because: It is a setting of its parent, and the delete only writes to that.
    source: remembered
AWS::APIPortal::ProductDisplayOrder:
  delete_resets:
    because: It is a setting of its parent, and the delete only writes to that.
    source: remembered
AWS::Cognito::IdentityPoolPrincipalTag:
  delete_resets:
    because: It is a setting of its parent, and the delete only writes to that.
    source: remembered
AWS::Connect::UserHierarchyStructure:
  delete_resets:
    because: It is a setting of its parent, and the delete only writes to that.
    source: remembered
AWS::RedshiftServerless::ExpressConfiguration:
  delete_resets:
    because: It is a setting of its parent, and the delete only writes to that.
    source: remembered
AWS::S3::MultiRegionAccessPointPolicy:
  delete_resets:
    because: It is a setting of its parent, and the delete only writes to that.
    source: remembered
AWS::SSMContacts::Plan:
  delete_resets:
    because: It is a setting of its parent, and the delete only writes to that.
    source: remembered
AWS::CloudFormation::HookTypeConfig:
  delete_resets:
    because: It is a setting of its parent, and the delete only writes to that.
    source: remembered
AWS::ACMPCA::Certificate:
  delete_resets:
    because: The delete handler makes no call that removes it.
    source: remembered
AWS::ApplicationSignals::Discovery:
  delete_resets:
    because: The delete handler makes no call that removes it.
    source: remembered
AWS::CloudFormation::HookDefaultVersion:
  delete_resets:
    because: The delete handler makes no call that removes it.
    source: remembered
AWS::CloudFormation::ModuleDefaultVersion:
  delete_resets:
    because: The delete handler makes no call that removes it.
    source: remembered
AWS::CloudFormation::ResourceDefaultVersion:
  delete_resets:
    because: The delete handler makes no call that removes it.
    source: remembered
AWS::CloudFormation::PublicTypeVersion:
  delete_resets:
    because: The delete handler makes no call that removes it.
    source: remembered
AWS::CloudFormation::Publisher:
  delete_resets:
    because: The delete handler makes no call that removes it.
    source: remembered
AWS::Connect::AgentStatus:
  delete_resets:
    because: The delete handler makes no call that removes it.
    source: remembered
AWS::ECS::PrimaryTaskSet:
  delete_resets:
    because: The delete handler makes no call that removes it.
    source: remembered
AWS::EMR::Step:
  delete_resets:
    because: The delete handler makes no call that removes it.
    source: remembered
AWS::Inspector::ResourceGroup:
  delete_resets:
    because: The delete handler makes no call that removes it.
    source: remembered
AWS::EMR::InstanceFleetConfig:
  delete_resets:
    because: The delete only scales it to zero.
    source: remembered
AWS::EMR::InstanceGroupConfig:
  delete_resets:
    because: The delete only scales it to zero.
    source: remembered
