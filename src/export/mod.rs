//! The way back: a plain template, and the list with which CloudFormation imports its resources. Only the spec and state
//! are read.

mod names;
mod properties;
mod references;
mod secrets;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use indexmap::IndexMap;

use self::names::Names;
use self::properties::Writer;
use self::references::{Markers, Stored};
use self::secrets::Parameters;
use crate::address::Address;
use crate::path::Path;
use crate::plan::{Action, Attributes, Known, Options};
use crate::record::{Entries, Entry, Record};
use crate::refresh::{Refresh, SpecRequirement};
use crate::runtime::{Context, Event, RunError, Source};
use crate::schema::Schema;
use crate::spec::{self, Problem, Resource, Stack};
use crate::value::{Account, Identifier, Json, Value};

/// CloudFormation's limits on one import, and on one template.
const MAX_RESOURCES: usize = 200;
const MAX_PARAMETERS: usize = 200;
const MAX_DYNAMIC_REFERENCES: usize = 60;

pub struct Exported {
    pub name: Address,
    pub logical_id: String,
    pub type_name: String,
    pub identifier: Identifier,
    /// Its row in the list of resources to import.
    pub row: Json,
    entry: Value,
}

pub struct LeftOut {
    pub name: Address,
    pub type_name: String,
    pub reason: String,
}

#[derive(Default)]
pub struct Export {
    pub account: Option<Account>,
    pub resources: Vec<Exported>,
    pub left_out: Vec<LeftOut>,
    /// Each NoEcho parameter, and where its value is.
    pub parameters: IndexMap<String, String>,
}

fn map<const N: usize>(entries: [(&str, Value); N]) -> Value {
    let present = entries.into_iter().filter(|(_, value)| !value.is_empty());
    Value::Map(present.map(|(key, value)| (key.to_owned(), value)).collect())
}

impl Export {
    pub fn template(&self) -> String {
        let parameter = |(name, origin): (&String, &String)| {
            let description = format!("Give it {origin}").into();
            (
                name.clone(),
                map([("Type", "String".into()), ("NoEcho", Value::Bool(true)), ("Description", description)]),
            )
        };
        let entries = self.resources.iter().map(|it| (it.logical_id.clone(), it.entry.clone()));
        spec::yaml_text(&map([
            ("AWSTemplateFormatVersion", "2010-09-09".into()),
            ("Parameters", Value::Map(self.parameters.iter().map(parameter).collect())),
            ("Resources", Value::Map(entries.collect())),
        ]))
    }

    pub fn resources_to_import(&self) -> String {
        format!("{:#}\n", Json::from_iter(self.resources.iter().map(|it| it.row.clone())))
    }
}

pub async fn cloudformation(context: &Context, source: &Source) -> Result<Export, RunError> {
    let state = context.load_state().await?;
    if state.entries.is_empty() {
        let message = format!("the state in {} tracks nothing", context.store.describe());
        return Err(RunError::new(
            message,
            "Only what cloudrec manages can be exported. Check -f, --stack and --state.",
        ));
    }
    let mut refresh = Refresh::open(context, source, state.header.as_ref(), SpecRequirement::State)?;
    refresh.expect_own_spec(&state.entries, "export cloudformation").await?;
    let plan = refresh.plan(&state.entries, &Options::default())?;
    let Some(stack) = refresh.stack.as_ref().filter(|stack| stack.is_complete()) else {
        let help = "Run `cloudrec apply`, after which state has them.";
        return Err(RunError::new("the spec has nested templates or loops that state cannot fill in", help));
    };
    let unapplied = plan.steps.iter().filter(|step| matches!(step.action(), Action::Update | Action::Replace));
    let warning = |name: &Address| {
        let problem = Problem::error(format!("{name} has changes that are not applied, and the template holds them"));
        problem.with_help("An import takes its template to be true. Apply them, and export again.").into_warning()
    };
    context.console.event(Event::Warnings(&Vec::from_iter(unapplied.map(|step| warning(&step.name)))));
    let attributes = attributes(stack, &plan.entries);
    let stored = Stored(Known::new(Some(stack), &attributes, &refresh.answers));
    Ok(Export { account: refresh.header.account.clone(), ..write(stack, &plan.entries, &attributes, &stored) })
}

/// The last read counts as fresh, since nothing is read again.
fn attributes(stack: &Stack, entries: &Entries) -> HashMap<Address, Attributes> {
    let of = |resource: &Resource| {
        let record = entries.get(&resource.name)?.current.as_ref()?;
        let declared =
            if record.adopted { record.baseline.as_ref().unwrap_or(&record.applied) } else { &record.applied };
        let (schema, identifier) = (Arc::clone(&resource.schema), Some(record.identifier.clone()));
        Some((resource.name.clone(), Attributes::read(schema, identifier, declared.clone(), record.baseline.clone())))
    };
    stack.resources.values().filter_map(of).collect()
}

/// The resource that `entry` tracks, or why CloudFormation cannot import it.
fn importable<'e>(schema: &Schema, entry: Option<&'e Entry>) -> Result<&'e Record, &'static str> {
    match entry {
        _ if schema.type_name.starts_with("GCP::") => Err("CloudFormation has no such type"),
        _ if schema.is_custom() => Err("CloudFormation cannot import a custom resource"),
        _ if schema.is_own() => Err("CloudFormation cannot import this type"),
        Some(Entry { operation: Some(_), .. }) => Err("a request for it is unfinished; apply first"),
        Some(Entry { current: Some(record), .. }) if record.failure.is_some() => Err("its create failed; apply first"),
        Some(Entry { current: Some(record), .. }) if record.type_name == schema.type_name => Ok(record),
        _ => Err("it has not been created"),
    }
}

fn row(schema: &Schema, logical_id: &str, identifier: &Identifier) -> Option<Json> {
    let own = schema.quirks.scope.as_ref().map_or(identifier.as_str(), |scope| scope.own_part(identifier.as_str()));
    let mut values = own.splitn(schema.primary_identifier.len(), '|');
    let parts = schema.primary_identifier.iter().map(|path| Some((path.last()?, values.next()?)));
    let parts: Json = parts.collect::<Option<_>>()?;
    Some(
        serde_json::json!({"ResourceType": schema.type_name, "LogicalResourceId": logical_id, "ResourceIdentifier": parts}),
    )
}

/// The template so far.
struct Draft<'a> {
    stack: &'a Stack,
    attributes: &'a HashMap<Address, Attributes>,
    stored: &'a Stored<'a>,
    logical_ids: HashMap<Address, String>,
    parameters: Parameters,
    dynamic_references: usize,
}

impl Draft<'_> {
    fn add(&mut self, resource: &Resource, record: &Record) -> Result<Exported, String> {
        if self.logical_ids.len() == MAX_RESOURCES {
            return Err(format!("one import takes at most {MAX_RESOURCES} resources"));
        }
        let markers = Markers::new(self.stored, self.attributes, &self.logical_ids);
        let marked = self.stack.evaluate_leniently(resource, &markers);
        let (parameters, used) = (&mut self.parameters, HashSet::new());
        let mut writer =
            Writer { resource, record, markers: &markers, marked: &marked, parameters, used, dynamic_references: 0 };
        let properties = writer.write(&Path::root(), &self.stack.evaluate_leniently(resource, self.stored))?;
        let Writer { used, dynamic_references, .. } = writer;
        if self.dynamic_references + dynamic_references > MAX_DYNAMIC_REFERENCES {
            return Err(format!("one template takes at most {MAX_DYNAMIC_REFERENCES} dynamic references"));
        }
        if self.parameters.by_origin.len() > MAX_PARAMETERS {
            return Err(format!("one template takes at most {MAX_PARAMETERS} parameters"));
        }
        let dependencies = resource.depends_on.iter().filter_map(|name| self.logical_ids.get(name));
        let unspoken = dependencies.filter(|id| !used.contains(*id)).map(|id| id.as_str().into());
        let Resource { name, schema, .. } = resource;
        let entry = map([
            ("Type", schema.type_name.as_str().into()),
            ("DependsOn", Value::List(unspoken.collect())),
            ("DeletionPolicy", "Retain".into()),
            ("UpdateReplacePolicy", "Retain".into()),
            ("Properties", properties),
        ]);
        let (logical_id, identifier) = (self.parameters.names.of_resource(name.local()), record.identifier.clone());
        let row = row(schema, &logical_id, &identifier).ok_or("its identifier lacks a part that an import needs")?;
        self.dynamic_references += dynamic_references;
        self.logical_ids.insert(name.clone(), logical_id.clone());
        Ok(Exported { name: name.clone(), logical_id, type_name: schema.type_name.clone(), identifier, row, entry })
    }
}

/// Dependencies come first, so a resource refers only to what the template has. Any other value is written out.
fn write(stack: &Stack, entries: &Entries, attributes: &HashMap<Address, Attributes>, stored: &Stored) -> Export {
    let names = Names::reserving(stack.resources.keys().map(Address::local));
    let parameters = Parameters { names, by_origin: IndexMap::new() };
    let mut draft = Draft { stack, attributes, stored, logical_ids: HashMap::new(), parameters, dynamic_references: 0 };
    let mut export = Export::default();
    let mut leave_out = |name: &Address, type_name: &str, reason: String| {
        export.left_out.push(LeftOut { name: name.clone(), type_name: type_name.to_owned(), reason });
    };
    for (name, resource) in &stack.resources {
        let entry = entries.get(name).map(|entry| &**entry);
        if entry.is_none() && resource.undecided {
            continue;
        }
        let parameters = draft.parameters.by_origin.len();
        match importable(&resource.schema, entry).map_err(String::from).and_then(|record| draft.add(resource, record)) {
            Ok(exported) => export.resources.push(exported),
            Err(reason) => {
                draft.parameters.by_origin.truncate(parameters);
                leave_out(name, &resource.schema.type_name, reason);
            }
        }
    }
    for (name, entry) in entries {
        if !stack.resources.contains_key(name) {
            leave_out(name, entry.type_name(), "the spec no longer declares it".to_owned());
        }
        for Record { type_name, identifier, .. } in &entry.deposed {
            leave_out(name, type_name, format!("its earlier resource {identifier} is yet to be deleted; apply first"));
        }
    }
    export.parameters = draft.parameters.by_origin.into_iter().map(|(origin, name)| (name, origin)).collect();
    export
}
