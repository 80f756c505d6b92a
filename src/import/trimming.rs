//! What a generated entry leaves out of a read, beyond what `adopt` does.

use crate::schema::Schema;
use crate::value::Value;

pub(super) fn trim(schema: &Schema, mut model: Value) -> Value {
    let is_default = |(path, leaf): &(_, &Value)| schema.default_at(path, &model) == Some(&leaf.masked());
    let defaults: Vec<_> = model.leaves().into_iter().filter(is_default).map(|(path, _)| path).collect();
    let required = schema.root().required();
    for path in defaults.iter().filter(|path| path.steps().len() == 1 && !required.contains(&path.property())) {
        model.remove(path);
    }
    model
}
