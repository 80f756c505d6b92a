use std::sync::Arc;

use super::*;
use crate::runtime::{Run, StackLocation};
use crate::sandbox::{self, Sandbox};
use crate::session::Settings;
use crate::spec::Spec;
use crate::state::Location;

#[tokio::test]
async fn one_run_applies_two_stacks_side_by_side() {
    let sandbox = Sandbox::start(sandbox::Options { port: 0, folder: None }).unwrap();
    let (run, folder) = (Run::for_tests(), tempfile::tempdir().unwrap());
    let apply = async |name: &str| {
        let session = Settings { sandbox: Some(sandbox.url().to_owned()), ..Settings::default() };
        let state = &Location::Folder(folder.path().to_owned());
        let context = run.open_stack(StackLocation { name, state, session, assets: None, to_rebuild: false }).unwrap();
        let text =
            "Resources: {Logs: {Type: 'AWS::Logs::LogGroup', Properties: {LogGroupName: !Ref 'AWS::StackName'}}}";
        let source = Source {
            spec: Some(Arc::new(Spec::parse("spec.yaml", text.as_bytes()).unwrap())),
            folder: folder.path().to_owned(),
            stack: name.to_owned(),
            provenance: Default::default(),
            parameters: Default::default(),
        };
        let request = Request { source: &source, options: &Options::default(), saved: None, hold: None };
        Box::pin(reconcile(&context, "apply", request)).await.unwrap();
        context.load_state().await.unwrap().entries["Logs"].identifier().unwrap().to_string()
    };
    assert_eq!(tokio::join!(apply("network"), apply("shop")), ("network".to_owned(), "shop".to_owned()));
}
