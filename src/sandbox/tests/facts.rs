//! Checks facts.yaml against the schemas, since a misspelled fact would silently do nothing.

use crate::path::{Path, Pattern};
use crate::sandbox::facts::{self, Facts};
use crate::schema::Registry;

/// Every path of the type's own model that its facts name.
fn paths(facts: &Facts) -> Vec<Pattern> {
    let Facts { lower_case, unique, grows, keeps, keeps_if_empty, ordered, hashed, .. } = facts;
    let lists = [lower_case, unique, grows, keeps, keeps_if_empty, ordered, hashed];
    let mut paths: Vec<&Path> = lists.into_iter().flatten().chain(facts.fills.keys()).collect();
    paths.extend(facts.computes.iter().flat_map(|it| it.fills.keys().chain(it.appends.keys()).chain(&it.per)));
    paths.extend(facts.exclusive.iter().flat_map(|rule| rule.same.iter().chain(&rule.range)));
    let conditions = (facts.unreadable.iter())
        .chain(facts.computes.iter().map(|computed| &computed.when))
        .chain(facts.refuses.iter().flat_map(|rule| [&rule.when, &rule.was]))
        .chain(facts.exclusive.iter().map(|rule| &rule.when))
        .chain(facts.listed_in.iter().map(|listed| &listed.when));
    let patterns = (conditions.flat_map(|condition| condition.patterns()))
        .chain(facts.holds.keys())
        .chain(facts.starts_lag.iter().map(|lag| &lag.about))
        .chain(facts.awaits.iter().map(|awaited| &awaited.at));
    let properties = facts.listed_in.iter().flat_map(|listed| [Path::of([&listed.by]), Path::of([&listed.value])]);
    paths.into_iter().cloned().chain(properties).map(Pattern::from).chain(patterns.cloned()).collect()
}

#[test]
fn every_fact_is_about_a_real_property() {
    let registry = Registry::bundled();
    for (name, facts) in facts::all() {
        let schema = registry.get(name).unwrap();
        for path in paths(facts) {
            assert!(schema.root().at_pattern(&path).is_described(), "{name} has no {path}");
        }
        assert!(facts.holds.values().all(|target| registry.get(target).is_some()), "{name}");
        for listed in &facts.listed_in {
            assert!(registry.get(&listed.type_name).unwrap().root().declares(&listed.list), "{name}");
        }
        assert!(!facts.displaces || facts.unique == schema.primary_identifier[..1], "{name}");
    }
}

#[test]
fn every_awaited_lag_is_started_by_something() {
    let started: Vec<&String> = facts::all().values().flat_map(|it| &it.starts_lag).map(|lag| &lag.name).collect();
    for awaited in facts::all().values().flat_map(|facts| &facts.awaits) {
        assert!(started.contains(&&awaited.lag), "nothing starts `{}`", awaited.lag);
    }
}
