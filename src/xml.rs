//! Reading XML, as the older AWS protocols write it.

use aws_smithy_xml::decode::{Document, ScopedDecoder, try_data};

/// Deeper than any reply that is read.
const MAX_DEPTH: usize = 32;

/// An element has either text or children.
#[derive(Debug, Default)]
pub struct Element {
    pub name: String,
    pub text: String,
    pub children: Vec<Self>,
}

impl Element {
    /// `None` unless `xml` is a whole `root`, so that a proxy's page is not taken for an empty result.
    pub fn parse(xml: &str, root: &str) -> Option<Self> {
        let element = Self::read(xml)?;
        let is_whole = element.children.is_empty() || xml.trim_end().ends_with(&format!("</{root}>"));
        (element.name == root && is_whole).then_some(element)
    }

    /// Whatever its root, and as much of it as there is.
    pub fn read(xml: &str) -> Option<Self> {
        // The decoder gives an element's text or its children, and cannot be asked which it has. So it reads twice.
        let mut element = Self::outline(&mut Document::new(xml).root_element().ok()?, MAX_DEPTH)?;
        element.read_texts(&mut Document::new(xml).root_element().ok()?)?;
        Some(element)
    }

    fn outline(decoder: &mut ScopedDecoder<'_, '_>, levels: usize) -> Option<Self> {
        let mut element = Self { name: decoder.start_el().local().to_owned(), ..Self::default() };
        while let Some(mut tag) = decoder.next_tag() {
            element.children.push(Self::outline(&mut tag, levels.checked_sub(1)?)?);
        }
        Some(element)
    }

    fn read_texts(&mut self, decoder: &mut ScopedDecoder<'_, '_>) -> Option<()> {
        if self.children.is_empty() {
            self.text = try_data(decoder).ok()?.into_owned();
        }
        self.children.iter_mut().try_for_each(|child| child.read_texts(&mut decoder.next_tag()?))
    }

    /// The element that `path`, with `/` between names, leads to.
    pub fn at(&self, path: &str) -> Option<&Self> {
        path.split('/').try_fold(self, |parent, name| parent.children.iter().find(|child| child.name == name))
    }

    pub fn text_at(&self, path: &str) -> Option<&str> {
        Some(&self.at(path)?.text)
    }

    /// The items of the list at `path`.
    pub fn items(&self, path: &str) -> &[Self] {
        self.at(path).map_or(&[], |list| &list.children)
    }
}

/// The text of every element named `tag`, at any depth.
pub fn xml_texts(xml: &str, tag: &str) -> Vec<String> {
    let (mut document, mut found) = (Document::new(xml), Vec::new());
    while let Some(element) = document.next_start_element() {
        if element.matches(tag) {
            found.extend(try_data(&mut document.scoped_to(element)).ok().map(String::from));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_field_that_one_item_lacks_is_not_taken_from_the_next() {
        let xml = r#"<?xml version="1.0"?>
            <Reply xmlns="http://cloudformation.amazonaws.com/doc/2010-05-15/">
              <Exports>
                <member><Name>a</Name><Other><Value>nested</Value></Other></member>
                <member><Value> &lt;&amp;&#62; </Value><Name>b</Name></member>
                <member><Name>c</Name><Value/></member>
              </Exports>
            </Reply>"#;
        let reply = Element::parse(xml, "Reply").unwrap();
        let values: Vec<_> = reply.items("Exports").iter().map(|item| item.text_at("Value")).collect();
        assert_eq!(values, [None, Some(" <&> "), Some("")]);
        assert_eq!(reply.text_at("Exports/member/Other/Value"), Some("nested"));
    }

    #[test]
    fn only_the_whole_of_the_expected_reply_is_read() {
        assert!(Element::parse("<Reply/>", "Reply").is_some());
        let deep = format!("<Reply>{}</Reply>", "<a>".repeat(100_000));
        for other in ["", "{}", "<html><body>Sign in</body></html>", "<Repl", "<Reply><List><a>1</a>", &deep] {
            assert!(Element::parse(other, "Reply").is_none(), "{other:.30}");
        }
    }
}
