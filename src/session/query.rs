//! AWS's Query protocol: a form in the request, and XML in the reply.

use super::{AttemptError, Call, CallError, Service, Session, SignedApi, SignedRequest};
use crate::xml::Element;

pub const CLOUDFORMATION: QueryApi =
    QueryApi::new(Service::CloudFormation, "CloudFormation", "cloudformation", "2010-05-15");
pub const EC2: QueryApi = QueryApi::new(Service::Ec2, "EC2", "ec2", "2016-11-15");
pub const IAM: QueryApi = QueryApi::new(Service::Iam, "IAM", "iam", "2010-05-08");
pub const SNS: QueryApi = QueryApi::new(Service::Sns, "SNS", "sns", "2010-03-31");

#[derive(Clone, Copy)]
pub struct QueryApi {
    api: SignedApi,
    version: &'static str,
}

impl QueryApi {
    const fn new(service: Service, id: &'static str, name: &'static str, version: &'static str) -> Self {
        let content_type = "application/x-www-form-urlencoded";
        Self { api: SignedApi { service, id, name, content_type, is_fips_in_gov_cloud: true }, version }
    }

    /// A request for the operation that `call` names.
    pub fn query<'a>(self, call: Call<'a>, parameters: &'a [(&'a str, &'a str)]) -> Query<'a> {
        Query { api: self, call, parameters, region: None }
    }
}

#[derive(Clone, Copy)]
pub struct Query<'a> {
    api: QueryApi,
    call: Call<'a>,
    parameters: &'a [(&'a str, &'a str)],
    region: Option<&'a str>,
}

impl<'a> Query<'a> {
    pub fn in_region(self, region: &'a str) -> Self {
        Self { region: Some(region), ..self }
    }

    /// The operation's result.
    pub async fn send(self, session: &Session) -> Result<Element, CallError> {
        session.aws().await?;
        session.call(self.call, || self.attempt(session, None)).await
    }

    /// The items of the result's list `list`, through all pages.
    pub async fn list(self, session: &Session, list: &str) -> Result<Vec<Element>, CallError> {
        session.aws().await?;
        let attempt = |token| self.attempt(session, token);
        let pages = session.pages(self.call, attempt, |page| page.text_at(self.page_token())).await?;
        let lists = pages.into_iter().flat_map(|page| page.children).filter(|child| child.name == list);
        Ok(lists.flat_map(|list| list.children).collect())
    }

    fn page_token(self) -> &'static str {
        if self.api.api.service == Service::Iam { "Marker" } else { "NextToken" }
    }

    async fn attempt(self, session: &Session, page: Option<String>) -> Result<Element, AttemptError> {
        let operation = self.call.operation;
        let body = form_urlencoded::Serializer::new(String::new())
            .extend_pairs([("Action", operation), ("Version", self.api.version)])
            .extend_pairs(self.parameters)
            .extend_pairs(page.map(|token| (self.page_token(), token)))
            .finish();
        let request = SignedRequest { region: self.region, ..SignedRequest::post(self.api.api, &body) };
        let reply = session.send_once(session.aws().await.map_err(AttemptError::Setup)?, &request).await?;
        let mut root = Element::parse(&reply, &format!("{operation}Response")).ok_or_else(AttemptError::unreadable)?;
        match root.children.iter().position(|child| child.name == format!("{operation}Result")) {
            Some(index) => Ok(root.children.swap_remove(index)),
            // EC2 does not wrap its results, and a write may have none.
            None if self.api.api.service == Service::Ec2 || self.call.writes => Ok(root),
            None => Err(AttemptError::unreadable()),
        }
    }
}
