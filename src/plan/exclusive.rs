//! Places that one resource holds at a time: an address range, a priority, a route. The old must go before the new.

use ipnet::IpNet;

use crate::path::Path;
use crate::record::Record;
use crate::schema::behaviour::Exclusive;
use crate::schema::{Schema, condition};
use crate::value::Value;

/// The place that a model holds under one fact.
pub(super) struct Place {
    /// The values at the fact's `same` paths. An absent value is empty.
    pub key: Vec<String>,
    range: Option<IpNet>,
}

/// The name in an ARN, and any other text whole, since a parent may be given either way.
fn name_in(text: &str) -> &str {
    let parts: Vec<_> = text.splitn(6, ':').collect();
    let ["arn", _, service, _, _, resource] = parts[..] else { return text };
    let name = resource.split_once([':', '/']).map_or(resource, |(_, name)| name);
    match service {
        "iam" => name.rsplit('/').next().unwrap_or(name),
        // A secret's ARN ends in a hyphen and six random characters.
        "secretsmanager" => name.rsplit_once('-').filter(|(_, tail)| tail.len() == 6).map_or(name, |(name, _)| name),
        _ => name.trim_end_matches(":*"),
    }
}

impl Place {
    /// `None` also where a part is not known yet: that belongs to a resource that is made anew, and so differs.
    pub fn of(fact: &Exclusive, model: &Value) -> Option<Self> {
        model.get(fact.same.first()?)?;
        let part = |path: &Path| match model.get(path) {
            None => Some(String::new()),
            Some(value) if value.unknown().is_some() => None,
            Some(value) => {
                value.text().map(|text| name_in(&text).to_owned()).or_else(|| serde_json::to_string(value).ok())
            }
        };
        let key = fact.same.iter().map(part).collect::<Option<_>>()?;
        let range = match &fact.overlapping {
            Some(path) => Some(model.get(path)?.as_str()?.parse().ok()?),
            None => None,
        };
        condition::hold(&fact.when, &Path::root(), model, model).then_some(Self { key, range })
    }

    /// A read may respell a value or fill one in, and what was adopted was never applied. So both models count.
    pub fn held_by<'r>(fact: &'r Exclusive, record: &'r Record) -> impl Iterator<Item = Self> + 'r {
        [&record.applied].into_iter().chain(&record.baseline).filter_map(|model| Self::of(fact, model))
    }

    pub fn clashes_with(&self, other: &Self) -> bool {
        let overlap = |(one, other): (IpNet, IpNet)| one.contains(&other) || other.contains(&one);
        self.key == other.key && self.range.zip(other.range).is_none_or(overlap)
    }
}

/// The fact by which a new resource with the properties `desired` cannot stand beside `old`.
pub(super) fn clash(schema: &Schema, desired: &Value, old: &Record) -> Option<&'static Exclusive> {
    if old.type_name != schema.type_name {
        return None;
    }
    let clashes = |fact: &&Exclusive| {
        Place::of(fact, desired).is_some_and(|new| Place::held_by(fact, old).any(|old| old.clashes_with(&new)))
    };
    schema.behaviour.exclusive.iter().map(|fact| &**fact).find(clashes)
}

#[cfg(test)]
mod tests {
    use super::name_in;

    #[test]
    fn an_arn_stands_for_the_name_in_it() {
        for (text, name) in [
            ("login", "login"),
            ("arn:aws:secretsmanager:us-east-1:1:secret:app/login-AbCdEf", "app/login"),
            ("arn:aws:iam::1:role/team/app", "app"),
            ("arn:aws:lambda:us-east-1:1:function:app:live", "app:live"),
            ("arn:aws:logs:us-east-1:1:log-group:/app:*", "/app"),
            ("arn:aws:s3:::assets", "assets"),
        ] {
            assert_eq!(name_in(text), name);
        }
    }
}
