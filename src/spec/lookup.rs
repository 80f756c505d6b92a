//! Values that a spec takes from outside itself.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Lookup {
    SecretsManager {
        id: String,
        key: Option<String>,
        stage: Option<String>,
        version: Option<String>,
    },
    /// `name` may end in `:version`, as Parameter Store takes it.
    Parameter {
        name: String,
        secure: bool,
    },
    Env(String),
    /// Relative to the spec.
    File(String),
    /// `Fn::ImportValue`: an export of a CloudFormation stack.
    Export(String),
    /// `Fn::GetAZs` of a region.
    Zones(String),
}

impl Lookup {
    pub fn is_secret(&self) -> bool {
        matches!(
            self,
            Self::SecretsManager { .. } | Self::Parameter { secure: true, .. } | Self::Env(_) | Self::File(_)
        )
    }

    pub fn needs_aws(&self) -> bool {
        !matches!(self, Self::Env(_) | Self::File(_))
    }
}

/// The reference as a spec would write it.
impl fmt::Display for Lookup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SecretsManager { id, key, stage, version } => {
                let parts = [key, stage, version].map(|part| part.as_deref().unwrap_or_default()).join(":");
                let tail = format!(":SecretString:{parts}");
                let tail = if parts == "::" { "" } else { tail.trim_end_matches(':') };
                write!(f, "{{{{resolve:secretsmanager:{id}{tail}}}}}")
            }
            Self::Parameter { name, secure: true } => write!(f, "{{{{resolve:ssm-secure:{name}}}}}"),
            Self::Parameter { name, secure: false } => write!(f, "{{{{resolve:ssm:{name}}}}}"),
            Self::Env(name) => write!(f, "{{{{resolve:env:{name}}}}}"),
            Self::File(path) => write!(f, "{{{{resolve:file:{path}}}}}"),
            Self::Export(name) => write!(f, "!ImportValue {name}"),
            Self::Zones(region) => write!(f, "!GetAZs {region}"),
        }
    }
}
