//! AWS's Query protocol: a form in the request, and XML in the reply.

use aws_config::SdkConfig;
use aws_smithy_xml::decode::{Document, ScopedDecoder, try_data};

use super::{AttemptError, Call, CallError, Service, Session, SignedApi, SignedRequest};

pub const CLOUDFORMATION: QueryApi = QueryApi {
    api: SignedApi {
        service: Service::CloudFormation,
        id: "CloudFormation",
        name: "cloudformation",
        content_type: "application/x-www-form-urlencoded",
        is_fips_in_gov_cloud: true,
    },
    version: "2010-05-15",
};

#[derive(Clone, Copy)]
pub struct QueryApi {
    api: SignedApi,
    version: &'static str,
}

impl QueryApi {
    /// A request for the operation that `call` names.
    pub fn query<'a>(self, call: Call<'a>, parameters: &'a [(&'a str, &'a str)]) -> Query<'a> {
        Query { api: self, call, parameters }
    }
}

#[derive(Clone, Copy)]
pub struct Query<'a> {
    api: QueryApi,
    call: Call<'a>,
    parameters: &'a [(&'a str, &'a str)],
}

/// The texts of the wanted fields of one list item.
type Item<const N: usize> = [Option<String>; N];

#[derive(Debug, Default, PartialEq)]
struct Page<const N: usize> {
    items: Vec<Item<N>>,
    next_token: Option<String>,
}

impl Query<'_> {
    /// The text of one field of the result.
    pub async fn field(self, session: &Session, name: &str) -> Result<Option<String>, CallError> {
        let config = session.aws().await?;
        let read = |result: &mut ScopedDecoder<'_, '_>| fields(result, [name]).map(|[text]| text);
        session.call(self.call, || self.attempt(session, config, None, read)).await
    }

    /// The fields `names` of each item of the result's list `list`, through all pages.
    pub async fn list<const N: usize>(
        self,
        session: &Session,
        list: &str,
        names: [&str; N],
    ) -> Result<Vec<Item<N>>, CallError> {
        let config = session.aws().await?;
        let read = |result: &mut ScopedDecoder<'_, '_>| page(result, list, names);
        let attempt = |token| self.attempt(session, config, token, read);
        let pages = session.pages(self.call, attempt, |page| page.next_token.as_deref()).await?;
        Ok(pages.into_iter().flat_map(|page| page.items).collect())
    }

    async fn attempt<T>(
        self,
        session: &Session,
        config: &SdkConfig,
        next_token: Option<String>,
        read: impl Fn(&mut ScopedDecoder<'_, '_>) -> Option<T>,
    ) -> Result<T, AttemptError> {
        let body = form_urlencoded::Serializer::new(String::new())
            .extend_pairs([("Action", self.call.operation), ("Version", self.api.version)])
            .extend_pairs(self.parameters)
            .extend_pairs(next_token.map(|token| ("NextToken", token)))
            .finish();
        let reply = session.send_once(config, &SignedRequest::post(self.api.api, &body)).await?;
        read_result(&reply, self.call.operation, read).ok_or_else(AttemptError::unreadable)
    }
}

/// `None` if `xml` is not a reply to `operation`, so that a proxy's page is not taken for an empty result.
fn read_result<T>(xml: &str, operation: &str, read: impl Fn(&mut ScopedDecoder<'_, '_>) -> Option<T>) -> Option<T> {
    let mut document = Document::new(xml);
    let mut root = document.root_element().ok()?;
    if !root.start_el().matches(&format!("{operation}Response")) {
        return None;
    }
    let mut result = root.next_tag().filter(|tag| tag.start_el().matches(&format!("{operation}Result")))?;
    read(&mut result)
}

fn fields<const N: usize>(parent: &mut ScopedDecoder<'_, '_>, names: [&str; N]) -> Option<Item<N>> {
    let mut texts = [const { None }; N];
    while let Some(mut tag) = parent.next_tag() {
        if let Some(index) = names.iter().position(|name| tag.start_el().matches(name)) {
            texts[index] = Some(try_data(&mut tag).ok()?.into_owned());
        }
    }
    Some(texts)
}

fn page<const N: usize>(result: &mut ScopedDecoder<'_, '_>, list: &str, names: [&str; N]) -> Option<Page<N>> {
    let mut page = Page::default();
    while let Some(mut tag) = result.next_tag() {
        if tag.start_el().matches("NextToken") {
            page.next_token = Some(try_data(&mut tag).ok()?.into_owned());
        } else if tag.start_el().matches(list) {
            while let Some(mut member) = tag.next_tag() {
                page.items.push(fields(&mut member, names)?);
            }
        }
    }
    Some(page)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn exports(xml: &str) -> Option<Page<2>> {
        read_result(xml, "ListExports", |result| page(result, "Exports", ["Name", "Value"]))
    }

    #[test]
    fn a_field_that_one_item_lacks_is_not_taken_from_the_next() {
        let page = exports(
            r#"<?xml version="1.0"?>
            <ListExportsResponse xmlns="http://cloudformation.amazonaws.com/doc/2010-05-15/">
              <ListExportsResult>
                <Exports>
                  <member><Name>a</Name><Other><Value>nested</Value></Other></member>
                  <member><Value> &lt;&amp;&#62; </Value><Name>b</Name></member>
                  <member><Name>c</Name><Value/></member>
                </Exports>
                <NextToken>a+b=</NextToken>
              </ListExportsResult>
            </ListExportsResponse>"#,
        );
        let items = [[Some("a"), None], [Some("b"), Some(" <&> ")], [Some("c"), Some("")]];
        let items = items.map(|item| item.map(|text| text.map(str::to_owned))).into();
        assert_eq!(page, Some(Page { items, next_token: Some("a+b=".into()) }));
    }

    #[test]
    fn only_the_operations_own_reply_is_read() {
        assert_eq!(exports("<ListExportsResponse><ListExportsResult/></ListExportsResponse>"), Some(Page::default()));
        for other in ["", "{}", "<html><body>Sign in</body></html>", "<ListExportsResponse/>", "<ListExportsResp"] {
            assert_eq!(exports(other), None, "{other}");
        }
    }
}
