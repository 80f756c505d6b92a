//! The account's table of resources, whichever API created them, and the indexes over it.

use serde_json::{Value as Json, json};

use super::cloud::Cloud;
use super::resource::Resource;
use super::store::Table;
use crate::sandbox::{facts, model, shape};
use crate::schema::Schema;

/// Keyed by type and identifier.
const RESOURCES: Table<Resource> = Table::named("resources");
/// Identifiers, keyed by type and unique name.
const NAMES: Table<String> = Table::named("names");
/// Resources that keep their target from being deleted.
const DEPENDENTS: Index = Table::named("holders");
/// Resources that appear inline in their target's model.
const INLINE_CHILDREN: Index = Table::named("guests");
/// Resources that an `exclusive` rule limits. The rule's scope takes the place of the target's identifier.
const SIBLINGS: Index = Table::named("siblings");

/// Rows are a referrer's type and identifier. Keys are the target's type and identifier, then the referrer's.
type Index = Table<(String, String)>;

/// The index rows that a resource adds: their table, and their target's type and identifier.
fn index_rows(resource: &Resource) -> Vec<(&'static Index, &str, String)> {
    let facts = facts::of(&resource.type_name);
    let mut rows = Vec::new();
    for (pattern, target) in &facts.holds {
        let held = model::find(&resource.model, pattern).into_iter().map(|(_, value)| model::text(value));
        rows.extend(held.filter(|held| *held != resource.identifier).map(|held| (&DEPENDENTS, target.as_str(), held)));
    }
    if let Some(parent) = &facts.shows_in {
        rows.push((&INLINE_CHILDREN, parent.type_name.as_str(), resource.text(&parent.by).into()));
    }
    let scopes = facts.exclusive.iter().filter_map(|rule| rule.scope(&resource.model));
    rows.extend(scopes.map(|scope| (&SIBLINGS, resource.type_name.as_str(), scope)));
    rows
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

    /// The identifier of one resource that keeps this one from being deleted.
    pub fn first_dependent(&self, resource: &Resource) -> Option<String> {
        let mut dependents = self.store.scan(&DEPENDENTS, &[&resource.type_name, &resource.identifier], "");
        dependents.next().map(|(_, identifier)| identifier)
    }

    /// The resources that also appear inline in this one's model, such as a role's policies.
    pub fn inline_children(&self, parent: &Resource) -> Vec<Resource> {
        let children = self.store.scan(&INLINE_CHILDREN, &[&parent.type_name, &parent.identifier], "");
        children.filter_map(|(type_name, identifier)| self.resource(&type_name, &identifier)).collect()
    }

    /// The resources of a type that share the scope of an `exclusive` rule.
    pub fn siblings(&self, type_name: &str, scope: &str) -> Vec<Resource> {
        let siblings = self.store.scan(&SIBLINGS, &[type_name, scope], "");
        siblings.filter_map(|(_, identifier)| self.resource(type_name, &identifier)).collect()
    }

    /// Applies `change` to each parent's list in which this resource is `listed_in`.
    fn update_parent_lists(&mut self, resource: &Resource, change: fn(&mut Vec<Json>, &Json)) {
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

    /// Removes a stored version of a resource from the indexes and from its parents' lists.
    fn unindex(&mut self, old: &Resource) {
        let Resource { type_name, identifier, .. } = old;
        self.update_parent_lists(old, |list, value| list.retain(|other| other != value));
        if let Some(name) = old.unique_name() {
            self.store.remove(&NAMES, &[type_name, &name]);
        }
        for (table, target_type, target) in index_rows(old) {
            self.store.remove(table, &[target_type, &target, type_name, identifier]);
        }
    }

    pub fn save(&mut self, resource: &Resource) {
        let mut resource = resource.clone();
        self.process.passwords.hash(&mut resource);
        let Resource { type_name, identifier, .. } = &resource;
        let old = self.resource(type_name, identifier);
        // The row comes first, since a resource may be listed in itself.
        self.store.put(&RESOURCES, &[type_name, identifier], &resource);
        if let Some(old) = old {
            self.unindex(&old);
        }
        self.update_parent_lists(&resource, |list, value| {
            if !list.contains(value) {
                list.push(value.clone());
            }
        });
        if let Some(name) = resource.unique_name() {
            self.store.put(&NAMES, &[type_name, &name], identifier);
        }
        for (table, target_type, target) in index_rows(&resource) {
            let row = (type_name.clone(), identifier.clone());
            self.store.put(table, &[target_type, &target, type_name, identifier], &row);
        }
    }

    pub fn discard(&mut self, resource: &Resource) {
        self.inline_children(resource).iter().for_each(|child| self.discard(child));
        if let Some(stored) = self.resource(&resource.type_name, &resource.identifier) {
            self.unindex(&stored);
        }
        self.store.remove(&RESOURCES, &[&resource.type_name, &resource.identifier]);
    }

    /// The model as a read returns it: with inline children, without writeOnly values, and with unordered lists
    /// reordered.
    pub fn view(&self, schema: &Schema, resource: &Resource) -> Json {
        let mut view = resource.model.clone();
        for (list, element) in self.inline_children(resource).iter().filter_map(|child| child.as_element(schema)) {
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
