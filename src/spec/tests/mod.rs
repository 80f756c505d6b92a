//! Scenarios for the spec layer as a whole.

mod edits;
mod files;
mod functions;
mod limits;
mod mistakes;
mod nested;
mod refusals;
mod secrets;
mod spans;

use std::sync::{Arc, LazyLock};

use miette::{GraphicalReportHandler, GraphicalTheme};

use super::*;
use crate::path::Path;
use crate::schema::Registry;
use crate::value::{Account, Secret, Unknown, Value};

static REGISTRY: LazyLock<Registry> = LazyLock::new(Registry::bundled);

/// Every resource exists but `Pending`, and every secret is `canary`.
struct World;

impl Facts for World {
    fn reference(&self, resource: &str) -> Value {
        if resource == "Pending" { Value::Unknown(Unknown::AFTER_APPLY) } else { format!("id-{resource}").into() }
    }

    fn attribute(&self, resource: &str, path: &Path) -> Option<Value> {
        match path.last()? {
            "KmsKeyId" => None,
            "LogGroupName" => Some("{{resolve:env:HOME}}".into()),
            _ => Some(format!("{resource}{path}").into()),
        }
    }

    fn lookup(&self, lookup: &Lookup) -> Value {
        match lookup {
            Lookup::Zones(region) => Value::yaml(&format!("[{region}a, {region}b]")),
            secret if secret.is_secret() => Value::Secret(Secret::new("canary", secret.to_string())),
            _ => "one,two".into(),
        }
    }
}

fn inputs(parameters: &[(&str, &str)]) -> Inputs {
    let account = Account { id: "123456789012".into(), region: "eu-west-1".into(), partition: "aws".into() };
    let parameters = parameters.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect();
    Inputs { stack: "app".into(), account: Some(account), parameters, ..Inputs::default() }
}

fn offline() -> Inputs {
    Inputs { lenient: true, ..Inputs::default() }
}

fn bind_with(text: impl AsRef<[u8]>, inputs: &Inputs) -> Result<Stack, Vec<Problem>> {
    Stack::bind(&Arc::new(Spec::parse("app.yaml", text.as_ref())?), &REGISTRY, inputs, &World)
}

#[track_caller]
fn bind(text: impl AsRef<[u8]>) -> Stack {
    bind_with(text, &inputs(&[])).map_err(|problems| render(&problems)).unwrap()
}

fn render(problems: &[Problem]) -> String {
    let handler = GraphicalReportHandler::new_themed(GraphicalTheme::unicode_nocolor()).with_wrap_lines(false);
    let mut shown = String::new();
    problems.iter().for_each(|problem| handler.render_report(&mut shown, problem).unwrap());
    shown
}

/// What a user sees of a spec that is refused, which must hold each of `words`.
#[track_caller]
fn refused(text: impl AsRef<[u8]>, words: &[&str]) -> String {
    let shown = render(&bind_with(text, &inputs(&[])).err().expect("the spec is refused"));
    assert!(words.iter().all(|word| shown.contains(word)), "{words:?} should be in:\n{shown}");
    shown
}

#[track_caller]
fn properties(stack: &Stack, name: &str) -> Value {
    stack.evaluate(&stack.resources[name], &World).unwrap().properties
}

/// A spec whose resource `It`, on line 2, has these properties.
fn one(type_name: &str, properties: &str) -> String {
    format!("Resources:\n  It:\n    Type: {type_name}\n    Properties: {properties}\n")
}

const SURROUNDINGS: &str = "
Parameters:
  Stage: {Type: String, Default: dev}
  Names: {Type: CommaDelimitedList, Default: 'a, b'}
  Hush: {Type: String, NoEcho: true, Default: canary}
  Stored: {Type: 'AWS::SSM::Parameter::Value<List<String>>', Default: /names}
Mappings:
  Sizes: {dev: {Version: 8.10, Zones: [x, y]}}
Conditions:
  IsProd: !Not [!Condition IsDev]
  IsDev: !Equals [!Ref Stage, dev]
Resources:
  Logs: {Type: AWS::Logs::LogGroup}
  Pending: {Type: AWS::Logs::LogGroup}
  ProdOnly: {Type: AWS::Logs::LogGroup, Condition: IsProd}
  Db: {Type: AWS::RDS::DBInstance}
";

fn with_output(expression: &str) -> String {
    format!("{SURROUNDINGS}Outputs:\n  It:\n    Value: {expression}\n")
}

#[track_caller]
fn value_of(expression: &str) -> Value {
    bind(with_output(expression)).outputs(&World).unwrap().swap_remove("It").unwrap_or_default()
}
