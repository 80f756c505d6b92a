//! Trees whose nodes come from more than one file.

use super::*;
use crate::spec::masking::secret_spans;
use crate::spec::parse::parse;
use crate::spec::syntax::{Content, Entry, Node};

/// The spec `app.yaml`, with the resources of `part.yaml` placed before its own.
fn with_included(app: &str, part: &str) -> Spec {
    let mut spec = Spec::parse("app.yaml", app.as_bytes()).unwrap();
    let (part, _) = parse(spec.sources.include("part.yaml", part.as_bytes()).unwrap()).unwrap();
    let section = spec.root.entry("Resources").unwrap().clone();
    let resources = part.section("Resources").iter().chain(section.value.entries()).cloned().collect();
    let section = Entry { value: section.value.with(Content::Map(resources)), ..section };
    spec.root = spec.root.with(Content::Map([section].into()));
    spec.sources.hide_only(secret_spans(&spec.root), Vec::new());
    spec
}

#[test]
fn each_problem_names_and_quotes_the_file_of_its_own_node() {
    let app = "Resources:\n  A:\n    Type: AWS::Logs::LogGroup\n    Properties: {LogGroupName: !Ref Absent}\n";
    let part = "Resources:\n  B: {Type: AWS::Logs::LogGroup, Properties: {LogGroupName: !Sub 'x-${Missing}'}}\n";
    let problems = Stack::bind(&Arc::new(with_included(app, part)), &REGISTRY, &inputs(&[]), &World).err().unwrap();
    let places: Vec<_> = problems.iter().map(|problem| problem.place.as_ref().unwrap()).collect();
    let lines: Vec<_> = places.iter().map(|place| (place.file.as_str(), place.line)).collect();
    assert_eq!(lines, [("app.yaml", 4), ("part.yaml", 2)]);
    assert!(render(&problems[..1]).contains("!Ref Absent") && render(&problems[1..]).contains("'x-${Missing}'"));
}

#[test]
fn a_secret_is_hidden_in_its_own_file_and_not_at_the_same_offsets_in_another() {
    let [app, part] = [("A", "DBInstanceClass   ", "public"), ("B", "MasterUserPassword", "canary")]
        .map(|(name, key, value)| format!("Resources:\n  {name}:\n    Properties:\n      {key}: {value}\n"));
    let spec = with_included(&app, &part);
    let [secret, public] = [0, 1].map(|index| {
        let span = spec.root.section("Resources")[index].value.section("Properties")[0].value.span;
        (span.start(), render(&[spec.sources.problem(span, "here")]))
    });
    assert_eq!(secret.0, public.0);
    assert!(secret.1.contains("part.yaml") && !secret.1.contains("canary"), "{}", secret.1);
    assert!(public.1.contains("app.yaml") && public.1.contains("public"), "{}", public.1);
}

#[test]
fn a_node_stays_small() {
    assert!(size_of::<Node>() <= 48 && size_of::<Entry>() <= 80);
}
