//! Where a signed request goes, and for which region it is signed.

use aws_config::SdkConfig;
use aws_types::service_config::ServiceConfigKey;

use super::Service;
use crate::value::Partition;

/// How a service is addressed.
#[derive(Clone, Copy)]
pub struct SignedApi {
    pub service: Service,
    /// The service id, as in `AWS_ENDPOINT_URL_<ID>`.
    pub id: &'static str,
    /// The name in signatures and host names.
    pub name: &'static str,
    pub content_type: &'static str,
    /// Whether its usual GovCloud endpoints meet FIPS, so that it has no others there.
    pub is_fips_in_gov_cloud: bool,
}

/// A service that has one endpoint for a whole partition.
struct Global {
    service: Service,
    partition: &'static str,
    region: &'static str,
    /// What stands in the host name in the place of a region, with and without dual stack.
    labels: [&'static str; 2],
}

const fn global(service: Service, partition: &'static str, region: &'static str, labels: [&'static str; 2]) -> Global {
    Global { service, partition, region, labels }
}

/// Taken from the AWS SDK's endpoint rules. IAM's hosts in the other partitions are regional in form.
const GLOBAL: [Global; 14] = [
    global(Service::Iam, "aws", "us-east-1", ["", "global."]),
    global(Service::Iam, "aws-cn", "cn-north-1", ["cn-north-1.", "global."]),
    global(Service::Iam, "aws-us-gov", "us-gov-west-1", ["us-gov."; 2]),
    global(Service::Iam, "aws-iso", "us-iso-east-1", ["us-iso-east-1."; 2]),
    global(Service::Iam, "aws-iso-b", "us-isob-east-1", ["us-isob-east-1."; 2]),
    global(Service::Iam, "aws-iso-f", "us-isof-south-1", ["us-isof-south-1."; 2]),
    global(Service::Route53, "aws", "us-east-1", ["", "global."]),
    global(Service::Route53, "aws-cn", "cn-northwest-1", ["", "global."]),
    global(Service::Route53, "aws-us-gov", "us-gov-west-1", ["us-gov."; 2]),
    global(Service::Route53, "aws-iso", "us-iso-east-1", [""; 2]),
    global(Service::Route53, "aws-iso-b", "us-isob-east-1", [""; 2]),
    global(Service::Route53, "aws-iso-e", "eu-isoe-west-1", [""; 2]),
    global(Service::Route53, "aws-iso-f", "us-isof-south-1", [""; 2]),
    global(Service::Route53, "aws-eusc", "eusc-de-east-1", [""; 2]),
];

impl SignedApi {
    /// The URL, and the region to sign for.
    pub(super) fn endpoint<'r>(self, config: &SdkConfig, region: &'r str) -> (String, &'r str) {
        let (partition, dual_stack) = (Partition::of_region(region), config.use_dual_stack() == Some(true));
        let global = GLOBAL.iter().find(|it| it.service == self.service && it.partition == partition.name);
        let (label, region) = match global {
            Some(global) => (global.labels[usize::from(dual_stack)].to_owned(), global.region),
            None => (format!("{region}."), region),
        };
        let key = ServiceConfigKey::builder().service_id(self.id).env("AWS_ENDPOINT_URL").profile("endpoint_url");
        let own = config.service_config().zip(key.build().ok()).and_then(|(settings, key)| settings.load_config(key));
        if let Some(configured) = own.or_else(|| config.endpoint_url().map(str::to_owned)) {
            return (configured, region);
        }
        let is_fips_anyway = self.is_fips_in_gov_cloud && partition.is_gov_cloud() && (!dual_stack || global.is_some());
        let variant = if config.use_fips() == Some(true) && !is_fips_anyway { "-fips" } else { "" };
        let domain = if dual_stack { partition.dual_stack_domain } else { partition.domain };
        (format!("https://{}{variant}.{label}{domain}", self.name), region)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn endpoint(service: Service, name: &'static str, region: &str, fips: bool, dual_stack: bool) -> String {
        let api = SignedApi { service, id: name, name, content_type: "", is_fips_in_gov_cloud: true };
        let (url, region) =
            api.endpoint(&SdkConfig::builder().use_fips(fips).use_dual_stack(dual_stack).build(), region);
        format!("{} {region}", url.trim_start_matches("https://"))
    }

    #[test]
    fn an_endpoint_follows_the_partition_and_the_fips_and_dual_stack_settings() {
        for (region, fips, dual_stack, host) in [
            ("eu-west-1", false, false, "ec2.eu-west-1.amazonaws.com"),
            ("us-east-1", true, false, "ec2-fips.us-east-1.amazonaws.com"),
            ("us-east-1", true, true, "ec2-fips.us-east-1.api.aws"),
            ("us-gov-west-1", true, false, "ec2.us-gov-west-1.amazonaws.com"),
            ("cn-north-1", false, false, "ec2.cn-north-1.amazonaws.com.cn"),
            ("cn-north-1", false, true, "ec2.cn-north-1.api.amazonwebservices.com.cn"),
            ("us-isob-east-1", false, false, "ec2.us-isob-east-1.sc2s.sgov.gov"),
            ("eusc-de-east-1", false, false, "ec2.eusc-de-east-1.amazonaws.eu"),
        ] {
            assert_eq!(endpoint(Service::Ec2, "ec2", region, fips, dual_stack), format!("{host} {region}"));
        }
    }

    #[test]
    fn a_global_service_has_one_endpoint_in_each_partition() {
        let iam = |region, fips| endpoint(Service::Iam, "iam", region, fips, false);
        assert_eq!(iam("eu-west-1", false), "iam.amazonaws.com us-east-1");
        assert_eq!(iam("us-west-2", true), "iam-fips.amazonaws.com us-east-1");
        assert_eq!(iam("us-gov-east-1", true), "iam.us-gov.amazonaws.com us-gov-west-1");
        let route53 = endpoint(Service::Route53, "route53", "cn-north-1", false, false);
        assert_eq!(route53, "route53.amazonaws.com.cn cn-northwest-1");
    }
}
