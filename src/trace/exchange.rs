//! One request and its reply, and how much of them a trace keeps.

/// It has no `Debug`, as it may hold secrets.
#[derive(Default)]
pub struct Exchange {
    /// For AWS, the name in its signatures.
    pub service: String,
    pub operation: String,
    pub kept: Kept,
    /// With no login and no query.
    pub url: Option<String>,
    /// Empty unless it is kept.
    pub request: Vec<u8>,
    pub status: Option<u16>,
    pub request_id: Option<String>,
    /// The name of the service's error, or why no reply came.
    pub error: Option<String>,
    /// Empty unless it is kept.
    pub reply: Vec<u8>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kept {
    /// Only that the request was made, and its status.
    #[default]
    Outcome,
    /// Also its path, and the reply if that is an error.
    Errors,
    Bodies,
    /// Both bodies, which hold no property of any resource.
    PublicBodies,
}

impl Kept {
    /// A service that is not named here keeps the least, as do the secret stores and the sources of credentials.
    pub fn of(service: &str, operation: &str) -> Self {
        match (service, operation) {
            ("iam", "CreateAccessKey") => Self::Outcome,
            ("iam", "SimulatePrincipalPolicy") | ("cloudformation", "DescribeType" | "ListTypes") => Self::PublicBodies,
            ("cloudcontrolapi" | "ec2" | "ecr" | "iam" | "pipes" | "rds" | "route53" | "scheduler", _)
            | ("sts", "GetCallerIdentity") => Self::Bodies,
            // These carry state, code, templates, other people's requests, and a custom resource's presigned URL.
            ("appsync" | "cloudformation" | "cloudtrail" | "lambda" | "s3" | "sns", _) => Self::Errors,
            _ => Self::Outcome,
        }
    }
}

impl Exchange {
    pub fn keeps_request(&self) -> bool {
        matches!(self.kept, Kept::Bodies | Kept::PublicBodies)
    }

    pub fn keeps_reply(&self) -> bool {
        match self.kept {
            Kept::Outcome => false,
            Kept::Errors => self.status.is_some_and(|status| status >= 300),
            Kept::Bodies | Kept::PublicBodies => true,
        }
    }
}
