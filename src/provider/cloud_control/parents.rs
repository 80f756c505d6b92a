//! Where to find the values that a list handler needs, such as the API whose routes are wanted.

use std::sync::Arc;

use super::text;
use crate::schema::{Handler, Registry, Schema};
use crate::value::Json;

/// The endings by which a property's name says which attribute of its parent it holds.
const SUFFIXES: [&str; 7] = ["Identifier", "Id", "ID", "Arn", "ARN", "Name", ""];

pub enum Source {
    /// The schema lists every value.
    Choices(Vec<String>),
    Account,
    /// For each of these types, that attribute of each of its resources.
    Parents(Vec<(Arc<Schema>, String)>),
}

/// The properties without which the type cannot be listed.
pub fn required(schema: &Schema) -> Vec<String> {
    let input = &schema.handler(Handler::List)["handlerSchema"];
    let places = [input, &input["oneOf"][0], &input["anyOf"][0]];
    let names = places.into_iter().filter_map(|place| place["required"].as_array()).flatten();
    names.filter_map(text).collect::<indexmap::IndexSet<_>>().into_iter().collect()
}

/// Some handlers say what they need only when they are called without it.
pub fn required_by_error(message: &str) -> Vec<String> {
    let list = message.split_once("Required property: [").and_then(|(_, rest)| rest.split_once(']'));
    list.into_iter().flat_map(|(names, _)| names.split(',')).map(|name| name.trim().to_owned()).collect()
}

pub fn source(registry: &Registry, schema: &Schema, property: &str) -> Option<Source> {
    let known = |(parent, name): (&str, &str)| Some((registry.get(parent)?, name.to_owned()));
    let parents: Vec<_> = schema.parents(property).into_iter().filter_map(known).collect();
    if !parents.is_empty() {
        return Some(Source::Parents(parents));
    }
    let node = schema.root().property(property);
    let choices: Vec<String> = node.choices().into_iter().filter_map(text).collect();
    if !choices.is_empty() {
        return Some(Source::Choices(choices));
    }
    // A Glue catalog's id is the id of its account.
    if property.ends_with("AccountId") || (property == "CatalogId" && schema.type_name.starts_with("AWS::Glue::")) {
        return Some(Source::Account);
    }
    let stated = node.keyword("relationshipRef").and_then(|reference| stated_parent(registry, reference));
    stated.or_else(|| likeliest_parent(registry, schema, property)).map(|parent| Source::Parents(vec![parent]))
}

fn stated_parent(registry: &Registry, reference: &Json) -> Option<(Arc<Schema>, String)> {
    let parent = registry.get(reference["typeName"].as_str()?).filter(|parent| parent.has(Handler::List))?;
    Some((parent, reference["propertyPath"].as_str()?.strip_prefix("/properties/")?.to_owned()))
}

fn likeliest_parent(registry: &Registry, child: &Schema, property: &str) -> Option<(Arc<Schema>, String)> {
    let service = child.type_name.trim_end_matches(|c| c != ':');
    let siblings = registry.names().into_iter().filter(|name| name.starts_with(service) && *name != child.type_name);
    let candidates = siblings.filter_map(|name| registry.get(&name)).filter_map(|parent| {
        let (match_score, attribute) = match_score(&parent, parent.type_name.strip_prefix(service)?, property)?;
        Some((match_score, parent, attribute))
    });
    let best =
        candidates.max_by_key(|(match_score, parent, _)| (*match_score, std::cmp::Reverse(parent.type_name.len())));
    best.map(|(_, parent, attribute)| (parent, attribute))
}

/// How likely it is that `property` refers to a `parent`, and to which of its attributes.
fn match_score(parent: &Schema, noun: &str, property: &str) -> Option<(u8, String)> {
    if !parent.has(Handler::List) || required(parent).iter().any(|needed| needed == property) {
        return None;
    }
    let (stem, suffix) = SUFFIXES.iter().find_map(|suffix| Some((property.strip_suffix(suffix)?, *suffix)))?;
    let (lower_stem, lower_noun) = (stem.to_lowercase(), noun.to_lowercase());
    let by_name = match () {
        () if lower_noun == lower_stem || noun == property => 4,
        () if !stem.is_empty() && (lower_noun.ends_with(&lower_stem) || lower_stem.ends_with(&lower_noun)) => 2,
        () => 0,
    };
    let own_key = match parent.primary_identifier.as_slice() {
        [only] => Some(only),
        parts => parts.iter().find(|part| parent.read_only.covers(part)),
    };
    // A type that takes the same value as its key, such as a policy, is a sibling and not the parent.
    let generates_it = own_key.is_some_and(|key| key.property() == property && parent.read_only.covers(key));
    let match_score = by_name + if generates_it { 3 } else { 0 };
    let names = parent.root().property_names();
    let spellings = [property.to_owned(), format!("{noun}{suffix}"), suffix.to_owned()];
    let named = spellings.iter().find_map(|wanted| names.iter().find(|name| name.eq_ignore_ascii_case(wanted)));
    let attribute = named.copied().or(own_key.map(|key| key.property()))?;
    (match_score > 0).then(|| (match_score, attribute.to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parents_are_found_by_the_names_of_their_keys() {
        let registry = Registry::bundled();
        for (child, property, parent) in [
            ("AWS::ApiGatewayV2::Route", "ApiId", "AWS::ApiGatewayV2::Api.ApiId"),
            ("AWS::ApiGateway::Stage", "RestApiId", "AWS::ApiGateway::RestApi.RestApiId"),
            ("AWS::Logs::SubscriptionFilter", "LogGroupName", "AWS::Logs::LogGroup.LogGroupName"),
            ("AWS::ApiGateway::BasePathMapping", "DomainName", "AWS::ApiGateway::DomainName.DomainName"),
            ("AWS::EKS::Nodegroup", "ClusterName", "AWS::EKS::Cluster.Name"),
            ("AWS::Lambda::Permission", "FunctionName", "AWS::Lambda::Function.FunctionName"),
            ("AWS::Cognito::UserPoolClient", "UserPoolId", "AWS::Cognito::UserPool.UserPoolId"),
            ("AWS::Athena::PreparedStatement", "WorkGroup", "AWS::Athena::WorkGroup.Name"),
            ("AWS::Connect::Queue", "InstanceArn", "AWS::Connect::Instance.Arn"),
            ("AWS::EMR::Step", "JobFlowId", "AWS::EMR::Cluster.Id"),
        ] {
            let Some(Source::Parents(found)) = source(&registry, &registry.get(child).unwrap(), property) else {
                panic!("{child} has no parent");
            };
            assert_eq!(format!("{}.{}", found[0].0.type_name, found[0].1), parent);
        }
    }

    #[test]
    fn a_refusal_names_what_the_handler_needs() {
        assert_eq!(
            required_by_error("Missing Or Invalid ResourceModel. Required property: [ApiId, Stage]"),
            ["ApiId", "Stage"]
        );
        assert!(required_by_error("Rate exceeded").is_empty());
    }
}
