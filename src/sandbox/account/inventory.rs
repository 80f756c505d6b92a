//! The resources of the account, whichever API made them, and the indexes over them.

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::cloud::Cloud;
use super::facts::ErrorText;
use super::store::Table;
use super::wire::Refusal;
use super::{facts, model, shape};
use crate::schema::Schema;

/// By type and identifier.
const RESOURCES: Table<Resource> = Table::named("resources");
/// Identifiers, by type and unique name.
const NAMES: Table<String> = Table::named("names");
const HOLDERS: Index = Table::named("holders");
const GUESTS: Index = Table::named("guests");
/// Its targets are the scopes of the type's exclusive rules.
const SIBLINGS: Index = Table::named("siblings");

/// The type and identifier of a referrer, by those of its target and then its own.
type Index = Table<(String, String)>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Resource {
    pub type_name: String,
    pub identifier: String,
    /// Always an object. It includes the writeOnly values.
    pub model: Json,
    /// What its service remembers besides, such as a secret's versions.
    #[serde(default, skip_serializing_if = "Json::is_null")]
    pub hidden: Json,
}

/// How an accepted operation fails: one of Cloud Control's handler error codes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Failure {
    pub code: String,
    pub message: String,
}

impl Failure {
    pub fn new(code: &str, message: impl Into<String>) -> Self {
        Self { code: code.to_owned(), message: message.into() }
    }

    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new("InvalidRequest", message)
    }

    /// The failure that a fact gives for this model.
    pub fn stated(error: &ErrorText, model: &Json) -> Self {
        let message = model::fields(model).fold(error.message.clone(), |message, (name, value)| {
            message.replace(&format!("{{{name}}}"), &model::text(value))
        });
        Self::new(error.code.as_deref().unwrap_or("InvalidRequest"), message)
    }

    pub fn not_found(type_name: &str, identifier: &str) -> Self {
        Self::new("NotFound", format!("Resource of type '{type_name}' with identifier '{identifier}' was not found."))
    }
}

/// A handler passes on the refusal of the API that it calls.
impl From<Refusal> for Failure {
    fn from(Refusal { status, code, message }: Refusal) -> Self {
        let kind = if status == 404 { "NotFound" } else { "GeneralServiceException" };
        Self::new(kind, format!("{message} (Status Code: {status}; Error Code: {code})"))
    }
}

impl Resource {
    /// A string property; empty if there is none.
    pub fn text(&self, property: &str) -> &str {
        self.model[property].as_str().unwrap_or_default()
    }

    pub fn has(&self, property: &str) -> bool {
        self.model.get(property).is_some()
    }

    pub fn unique_name(&self) -> Option<String> {
        let parts = facts::of(&self.type_name).unique.iter().map(|path| model::get(&self.model, path).map(model::text));
        parts.collect::<Option<Vec<_>>>().filter(|parts| !parts.is_empty()).map(|parts| parts.join("|"))
    }

    /// The index rows that point at this resource: their table, and their target's type and identifier.
    fn links(&self) -> Vec<(&'static Index, &str, String)> {
        let facts = facts::of(&self.type_name);
        let mut links = Vec::new();
        for (pattern, target) in &facts.holds {
            let held = model::find(&self.model, pattern).into_iter().map(|(_, value)| model::text(value));
            links.extend(held.filter(|held| *held != self.identifier).map(|held| (&HOLDERS, target.as_str(), held)));
        }
        links.extend(facts.shows_in.iter().map(|host| (&GUESTS, host.type_name.as_str(), self.text(&host.by).into())));
        let scopes = facts.exclusive.iter().filter_map(|rule| rule.scope(&self.model));
        links.extend(scopes.map(|scope| (&SIBLINGS, self.type_name.as_str(), scope)));
        links
    }

    /// The list of its host in which this resource shows, and the element that it is there.
    pub fn as_element(&self, host: &Schema) -> Option<(&'static str, Json)> {
        let list = &facts::of(&self.type_name).shows_in.as_ref()?.list;
        let element = host.root().property(list).items();
        let shown = model::fields(&self.model).filter(|(key, _)| element.declares(key));
        Some((list, Json::Object(shown.map(|(key, value)| (key.clone(), value.clone())).collect())))
    }
}

impl Cloud {
    pub fn resource(&self, type_name: &str, identifier: &str) -> Option<Resource> {
        self.store.get(&RESOURCES, &[type_name, identifier])
    }

    pub fn resource_named(&self, type_name: &str, name: &str) -> Option<Resource> {
        self.resource(type_name, &self.store.get(&NAMES, &[type_name, name])?)
    }

    /// The resources of one type, from an identifier on.
    pub fn resources(&self, type_name: &str, from: &str) -> impl Iterator<Item = Resource> + use<'_> {
        self.store.scan(&RESOURCES, &[type_name], from)
    }

    pub fn all_resources(&self) -> impl Iterator<Item = Resource> {
        self.store.scan(&RESOURCES, &[], "")
    }

    /// The identifier of something that keeps this resource from being deleted.
    pub fn holder(&self, resource: &Resource) -> Option<String> {
        let mut holders = self.store.scan(&HOLDERS, &[&resource.type_name, &resource.identifier], "");
        holders.next().map(|(_, identifier)| identifier)
    }

    /// The resources that show in this one's model.
    pub fn guests(&self, host: &Resource) -> Vec<Resource> {
        let guests = self.store.scan(&GUESTS, &[&host.type_name, &host.identifier], "");
        guests.filter_map(|(type_name, identifier)| self.resource(&type_name, &identifier)).collect()
    }

    /// The resources of a type that compete in one scope.
    pub fn siblings(&self, type_name: &str, scope: &str) -> Vec<Resource> {
        let siblings = self.store.scan(&SIBLINGS, &[type_name, scope], "");
        siblings.filter_map(|(_, identifier)| self.resource(type_name, &identifier)).collect()
    }

    /// Applies `change` to each list of another resource in which this one has a value.
    fn relist(&mut self, resource: &Resource, change: fn(&mut Vec<Json>, &Json)) {
        for listed in facts::of(&resource.type_name).listed_in.iter().filter(|it| it.when.holds(&resource.model)) {
            if let Some(value) = resource.model.get(&listed.value)
                && let Some(mut parent) = self.resource(&listed.type_name, resource.text(&listed.by))
                && let Some(Json::Array(list)) = parent.model.get_mut(&listed.list)
            {
                change(list, value);
                self.store.put(&RESOURCES, &[&parent.type_name, &parent.identifier], &parent);
            }
        }
    }

    /// Takes away the traces that a stored version of a resource has left outside its own row.
    fn unindex(&mut self, old: &Resource) {
        let Resource { type_name, identifier, .. } = old;
        self.relist(old, |list, value| list.retain(|other| other != value));
        if let Some(name) = old.unique_name() {
            self.store.remove(&NAMES, &[type_name, &name]);
        }
        for (table, target_type, target) in old.links() {
            self.store.remove(table, &[target_type, &target, type_name, identifier]);
        }
    }

    pub fn save(&mut self, resource: &Resource) {
        let mut resource = resource.clone();
        self.session.passwords.hash(&mut resource);
        let Resource { type_name, identifier, .. } = &resource;
        let old = self.resource(type_name, identifier);
        // The row comes first, since a resource may be listed in itself.
        self.store.put(&RESOURCES, &[type_name, identifier], &resource);
        old.inspect(|old| self.unindex(old));
        self.relist(&resource, |list, value| {
            if !list.contains(value) {
                list.push(value.clone());
            }
        });
        if let Some(name) = resource.unique_name() {
            self.store.put(&NAMES, &[type_name, &name], identifier);
        }
        for (table, target_type, target) in resource.links() {
            let row = (type_name.clone(), identifier.clone());
            self.store.put(table, &[target_type, &target, type_name, identifier], &row);
        }
    }

    pub fn discard(&mut self, resource: &Resource) {
        self.guests(resource).iter().for_each(|guest| self.discard(guest));
        self.resource(&resource.type_name, &resource.identifier).inspect(|stored| self.unindex(stored));
        self.store.remove(&RESOURCES, &[&resource.type_name, &resource.identifier]);
    }

    /// What a read returns.
    pub fn view(&self, schema: &Schema, resource: &Resource) -> Json {
        let mut view = resource.model.clone();
        for (list, element) in self.guests(resource).iter().filter_map(|guest| guest.as_element(schema)) {
            match view[list].as_array_mut() {
                Some(elements) => elements.push(element),
                None => view[list] = json!([element]),
            }
        }
        schema.write_only.iter().for_each(|pattern| model::remove_all(&mut view, pattern));
        shape::reorder(&schema.root(), &mut view);
        for path in &facts::of(&resource.type_name).ordered {
            if let Some(list) = model::get(&resource.model, path) {
                model::set(&mut view, path, list.clone());
            }
        }
        view
    }
}
