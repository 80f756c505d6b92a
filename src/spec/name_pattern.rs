//! What a spec fixes of a resource's name, with no account and no state.

use super::{Facts, Resource, Stack};
use crate::path::Path;
use crate::value::Value;

/// A pattern with fewer letters and digits than this would match too much to be called a name.
const MIN_FIXED: usize = 3;

/// Whether an IAM policy takes the text literally, with no wildcard or variable in it. A colon could make it an ARN.
fn is_literal(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_alphanumeric() || "_-./+=,@# ".contains(c))
}

impl Stack {
    /// The resource whose `Ref` or attribute is the whole value of a property.
    pub fn referred_to_by(&self, resource: &Resource, property: &str, facts: &dyn Facts) -> Option<&Resource> {
        let ("Ref" | "Fn::GetAtt", _) = resource.properties.get(property)?.call()? else { return None };
        let (references, path) = (self.evaluate(resource, facts).ok()?.references, Path::of([property]));
        let names: Vec<_> = references.iter().filter(|(at, _)| *at == path).map(|(_, name)| name).collect();
        // A nested stack's parameter or output may stand for any expression.
        let [name] = names[..] else { return None };
        self.resources.get(name).filter(|other| other.scope == resource.scope)
    }

    /// The text of a property, with `*` for each variable of an `Fn::Sub` that is not known here. `None` if the spec
    /// does not fix that much.
    pub fn name_pattern(&self, resource: &Resource, property: &str, facts: &dyn Facts) -> Option<String> {
        let evaluated = self.evaluate(resource, facts).ok();
        match evaluated.as_ref().and_then(|it| it.properties.child(property)) {
            Some(Value::String(name)) => return (!name.is_empty() && is_literal(name)).then(|| name.clone()),
            Some(secret) if secret.is_sensitive() => return None,
            _ => {}
        }
        let ("Fn::Sub", template) = resource.properties.get(property)?.call()? else { return None };
        let scope = self.scope_of(resource);
        let known = |variable: &str| match scope.parameters.get(variable) {
            Some(parameter) if !parameter.no_echo && !parameter.is_stored => parameter.text.as_deref(),
            _ => None,
        };
        let mut pieces = template.text()?.split("${");
        let mut pattern = pieces.next().filter(|text| is_literal(text))?.to_owned();
        for piece in pieces {
            let (variable, rest) = piece.split_once('}').filter(|(_, rest)| is_literal(rest))?;
            pattern.extend([known(variable).filter(|text| is_literal(text)).unwrap_or("*"), rest]);
        }
        (pattern.chars().filter(char::is_ascii_alphanumeric).count() >= MIN_FIXED).then_some(pattern)
    }
}
