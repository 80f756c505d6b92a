//! The full names of jobs and services.

use std::fmt;

use crate::provider::{ErrorKind, ProviderError};
use crate::value::{Identifier, Json};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Job,
    Service,
}

#[derive(Clone, Debug)]
pub struct Name {
    pub kind: Kind,
    pub project: String,
    pub location: String,
    pub short: String,
}

/// Whether `text` can stand in a URL as one segment, and as nothing more.
pub fn is_segment(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphanumeric())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_.:".contains(c))
}

impl Kind {
    fn collection(self) -> &'static str {
        match self {
            Self::Job => "jobs",
            Self::Service => "services",
        }
    }

    /// Where a model keeps its containers, volumes and service account.
    pub fn workload(self, model: &Json) -> &Json {
        match self {
            Self::Job => &model["template"]["template"],
            Self::Service => &model["template"],
        }
    }

    /// `None` while a part of it is not known.
    pub fn identifier(self, model: &Json) -> Option<Identifier> {
        let [project, location, short] = ["project", "location", "name"].map(|part| model[part].as_str());
        Some(Identifier(format!("projects/{}/locations/{}/{}/{}", project?, location?, self.collection(), short?)))
    }

    pub fn name_in(self, model: &Json) -> Result<Name, ProviderError> {
        let lacking =
            || ProviderError::new(ErrorKind::Refused, "a Cloud Run resource needs a project, a location and a name");
        self.parse(self.identifier(model).ok_or_else(lacking)?.as_str())
    }

    pub fn parse(self, text: &str) -> Result<Name, ProviderError> {
        match text.split('/').collect::<Vec<_>>()[..] {
            ["projects", project, "locations", location, collection, short]
                if collection == self.collection() && [project, location, short].into_iter().all(is_segment) =>
            {
                Ok(Name { kind: self, project: project.into(), location: location.into(), short: short.into() })
            }
            _ => Err(ProviderError::new(
                ErrorKind::Refused,
                format!("{text:?} is not the full name of a Cloud Run resource"),
            )
            .advise(format!("The form is projects/PROJECT/locations/LOCATION/{}/NAME.", self.collection()))),
        }
    }
}

impl Name {
    pub fn parent(&self) -> String {
        format!("projects/{}/locations/{}", self.project, self.location)
    }

    pub fn identifier(&self) -> Identifier {
        Identifier(self.to_string())
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}/{}", self.parent(), self.kind.collection(), self.short)
    }
}
