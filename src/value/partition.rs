//! AWS's partitions, and the domains in which their endpoints and URLs lie.

pub struct Partition {
    pub name: &'static str,
    /// How the names of its regions begin.
    region_prefix: &'static str,
    pub domain: &'static str,
    pub dual_stack_domain: &'static str,
}

const fn partition(name: &'static str, region_prefix: &'static str, domains: [&'static str; 2]) -> Partition {
    Partition { name, region_prefix, domain: domains[0], dual_stack_domain: domains[1] }
}

static COMMERCIAL: Partition = partition("aws", "", ["amazonaws.com", "api.aws"]);
/// The other partitions, taken from the AWS SDK's endpoint rules.
static OTHERS: [Partition; 7] = [
    partition("aws-cn", "cn-", ["amazonaws.com.cn", "api.amazonwebservices.com.cn"]),
    partition("aws-eusc", "eusc-", ["amazonaws.eu", "api.amazonwebservices.eu"]),
    partition("aws-iso", "us-iso-", ["c2s.ic.gov", "api.aws.ic.gov"]),
    partition("aws-iso-b", "us-isob-", ["sc2s.sgov.gov", "api.aws.scloud"]),
    partition("aws-iso-e", "eu-isoe-", ["cloud.adc-e.uk", "api.cloud-aws.adc-e.uk"]),
    partition("aws-iso-f", "us-isof-", ["csp.hci.ic.gov", "api.aws.hci.ic.gov"]),
    partition("aws-us-gov", "us-gov-", ["amazonaws.com", "api.aws"]),
];

impl Partition {
    pub fn of_region(region: &str) -> &'static Self {
        OTHERS.iter().find(|partition| region.starts_with(partition.region_prefix)).unwrap_or(&COMMERCIAL)
    }

    /// Finds a partition by its name in ARNs, or else by the region, because an emulator's STS says `aws` everywhere.
    pub fn find(name: &str, region: &str) -> &'static Self {
        OTHERS.iter().find(|partition| partition.name == name).unwrap_or_else(|| Self::of_region(region))
    }

    /// What stands before the domain in a host name of any partition.
    pub fn without_domain(host: &str) -> Option<&str> {
        OTHERS.iter().chain([&COMMERCIAL]).find_map(|partition| host.strip_suffix(partition.domain)?.strip_suffix('.'))
    }

    pub fn is_gov_cloud(&self) -> bool {
        self.name == "aws-us-gov"
    }
}
