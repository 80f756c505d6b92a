//! Values that a spec takes from outside itself.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::value::{S3Object, Value};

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
    /// One key of a Kubernetes Secret.
    Kubernetes {
        namespace: String,
        name: String,
        key: String,
    },
    /// `Fn::ImportValue`: an export of another stack, or of CloudFormation's.
    Export(String),
    /// `!Output` in the project file.
    Output {
        stack: String,
        name: String,
    },
    /// `Fn::GetAZs` of a region.
    Zones(String),
    /// The text of a nested template or a snippet.
    Template(S3Object),
    /// A secret that cannot be read again where it came from, and that cloudrec keeps under the assets location.
    Kept {
        object: S3Object,
        key: String,
    },
}

/// What one stack can ask of another.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Offer {
    Output(String),
    Export(String),
}

impl fmt::Display for Offer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Output(name) => write!(f, "output {name}"),
            Self::Export(name) => write!(f, "export {name}"),
        }
    }
}

impl Lookup {
    /// Stands for a name that is not known yet.
    pub const ANY: &str = "*";

    /// How the text of a [`Self::Template`] begins.
    pub const TEMPLATE_PREFIX: &str = "template ";

    /// A template whose place is not known yet.
    pub(super) fn any_template() -> Self {
        Self::Template(S3Object::new(Self::ANY, Self::ANY))
    }

    pub fn is_template(&self) -> bool {
        matches!(self, Self::Template(_))
    }

    /// Reads what stands between `{{resolve:` and `}}`. The error is the form that it should have had.
    pub(super) fn parse(reference: &str) -> Result<Self, &'static str> {
        let (source, name) = reference.split_once(':').unwrap_or((reference, ""));
        let named = |form| if name.is_empty() { Err(form) } else { Ok(name.to_owned()) };
        match source {
            "secretsmanager" => Self::secret(name)
                .ok_or("{{resolve:secretsmanager:ID:SecretString:KEY:STAGE:VERSION}}, with STAGE or VERSION, not both"),
            "ssm" => Ok(Self::Parameter { name: named("{{resolve:ssm:NAME}}")?, secure: false }),
            "ssm-secure" => Ok(Self::Parameter { name: named("{{resolve:ssm-secure:NAME}}")?, secure: true }),
            "env" => named("{{resolve:env:NAME}}").map(Self::Env),
            "file" => named("{{resolve:file:PATH}}").map(Self::File),
            "k8s" => Self::kubernetes(name).ok_or("{{resolve:k8s:NAMESPACE/NAME:KEY}}, with names in lower case"),
            "kept" if let Some(kept) = Self::kept(name) => Ok(kept),
            _ => Err("{{resolve:SOURCE:NAME}}, where SOURCE is secretsmanager, ssm, ssm-secure, env, file or k8s"),
        }
    }

    /// The names become part of a URL, so they are held to Kubernetes' own rules.
    fn kubernetes(text: &str) -> Option<Self> {
        let (namespace, (name, key)) = text.split_once('/').and_then(|(a, b)| Some((a, b.split_once(':')?)))?;
        let is_name = |name: &str| {
            let is_allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-.".contains(c);
            name.starts_with(|c: char| c.is_ascii_alphanumeric()) && name.chars().all(is_allowed)
        };
        let is_key = !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
        let is_valid = is_name(namespace) && is_name(name) && is_key;
        is_valid.then(|| Self::Kubernetes { namespace: namespace.into(), name: name.into(), key: key.into() })
    }

    fn kept(text: &str) -> Option<Self> {
        let (object, key) = text.rsplit_once('#')?;
        Some(Self::Kept { object: S3Object::parse(object)?, key: key.to_owned() })
    }

    /// Where `value` is kept, if it is such a secret and nothing more.
    pub fn of_kept(value: &Value) -> Option<Self> {
        let Value::Secret(secret) = value else { return None };
        let text = secret.reference().strip_prefix("{{resolve:kept:")?.strip_suffix("}}")?;
        if text.contains("}}") { None } else { Self::kept(text) }
    }

    fn secret(text: &str) -> Option<Self> {
        let mut parts = text.split(':');
        let id = parts.by_ref().take(if text.starts_with("arn:") { 7 } else { 1 }).collect::<Vec<_>>().join(":");
        let [field, key, stage, version] = [(); 4].map(|()| parts.next().filter(|p| !p.is_empty()).map(String::from));
        let valid = !id.is_empty()
            && field.is_none_or(|field| field == "SecretString")
            && (stage.is_none() || version.is_none())
            && parts.all(str::is_empty);
        valid.then_some(Self::SecretsManager { id, key, stage, version })
    }

    /// The stack that it names.
    pub fn stack(&self) -> Option<&str> {
        if let Self::Output { stack, .. } = self { Some(stack) } else { None }
    }

    /// What it asks of another stack, if it may.
    pub fn offer(&self) -> Option<Offer> {
        match self {
            Self::Output { name, .. } => Some(Offer::Output(name.clone())),
            Self::Export(name) => Some(Offer::Export(name.clone())),
            _ => None,
        }
    }

    /// The source as `{{resolve:…}}` names it, and the names under which a resource may have made the value.
    pub(super) fn origins(&self) -> Option<(&'static str, Vec<&str>)> {
        match self {
            Self::SecretsManager { id, .. } => {
                // An ARN may end in six characters that the service added to the name.
                let names = id.split_once(":secret:").map_or(vec![id.as_str()], |(_, name)| {
                    let stem = name.rsplit_once('-').filter(|(_, suffix)| suffix.len() == 6).map(|(stem, _)| stem);
                    stem.into_iter().chain([name]).collect()
                });
                Some(("secretsmanager", names))
            }
            Self::Parameter { name, secure } => {
                let in_arn = name.split_once(":parameter").map(|(_, name)| name);
                let name = in_arn.unwrap_or(name).split(':').next()?;
                let names = [name].into_iter().chain(in_arn.and(name.strip_prefix('/'))).collect();
                Some((if *secure { "ssm-secure" } else { "ssm" }, names))
            }
            _ => None,
        }
    }

    pub fn is_secret(&self) -> bool {
        matches!(
            self,
            Self::SecretsManager { .. }
                | Self::Parameter { secure: true, .. }
                | Self::Env(_)
                | Self::File(_)
                | Self::Kubernetes { .. }
                | Self::Kept { .. }
        )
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
            Self::Kubernetes { namespace, name, key } => write!(f, "{{{{resolve:k8s:{namespace}/{name}:{key}}}}}"),
            Self::Output { stack, name } => write!(f, "!Output {stack}.{name}"),
            Self::Export(name) => write!(f, "!ImportValue {name}"),
            Self::Zones(region) => write!(f, "!GetAZs {region}"),
            Self::Template(object) => write!(f, "{}{object}", Self::TEMPLATE_PREFIX),
            Self::Kept { object, key } => write!(f, "{{{{resolve:kept:{object}#{key}}}}}"),
        }
    }
}
