//! The rules of a network ACL, through EC2's own calls.

use std::sync::Arc;

use async_trait::async_trait;
use serde_json::json;

use super::cloud_control::CloudControl;
use super::handler::TypeHandler;
use super::{ErrorKind, Listing, Progress, ProviderError, Reading, Search, Target, Update};
use crate::path::Path;
use crate::schema::Schema;
use crate::session::{Call, CallError, EC2, Service, Session};
use crate::value::{Identifier, Json, Value};
use crate::xml::Element;

pub const ENTRY: &str = "AWS::EC2::NetworkAclEntry";
/// Above it are the rules that every ACL has, and that cannot be changed.
const MAX_RULE_NUMBER: u16 = 32766;
/// Each property besides the key: its path in the model, its parameter, and its path in a reply.
const FIELDS: [(&[&str], &str, &str); 8] = [
    (&["Protocol"], "Protocol", "protocol"),
    (&["RuleAction"], "RuleAction", "ruleAction"),
    (&["CidrBlock"], "CidrBlock", "cidrBlock"),
    (&["Ipv6CidrBlock"], "Ipv6CidrBlock", "ipv6CidrBlock"),
    (&["PortRange", "From"], "PortRange.From", "portRange/from"),
    (&["PortRange", "To"], "PortRange.To", "portRange/to"),
    (&["Icmp", "Type"], "Icmp.Type", "icmpTypeCode/type"),
    (&["Icmp", "Code"], "Icmp.Code", "icmpTypeCode/code"),
];

#[derive(PartialEq)]
struct Key {
    acl: String,
    number: u16,
    is_egress: bool,
}

impl Key {
    fn parse(identifier: &Identifier) -> Result<Self, ProviderError> {
        let key = match identifier.as_str().split('|').collect::<Vec<_>>()[..] {
            [acl, number, egress] => Self::of(acl, number, egress),
            _ => None,
        };
        let form = "an entry's identifier is ACL|NUMBER|EGRESS, such as acl-0a1b|100|false";
        key.ok_or_else(|| ProviderError::new(ErrorKind::Refused, form).made_final())
    }

    fn of(acl: &str, number: &str, egress: &str) -> Option<Self> {
        Some(Self { acl: acl.to_owned(), number: number.parse().ok()?, is_egress: egress.parse().ok()? })
    }

    fn in_reply(acl: &Element, entry: &Element) -> Option<Self> {
        Self::of(acl.text_at("networkAclId")?, entry.text_at("ruleNumber")?, entry.text_at("egress")?)
    }

    fn identifier(&self) -> Identifier {
        Identifier(format!("{}|{}|{}", self.acl, self.number, self.is_egress))
    }

    fn model(&self, entry: &Element) -> Json {
        let mut model = json!({"NetworkAclId": self.acl, "RuleNumber": self.number, "Egress": self.is_egress});
        for (path, _, field) in FIELDS {
            if let Some(text) = entry.text_at(field).filter(|text| !text.is_empty()) {
                *path.iter().fold(&mut model, |parent, key| &mut parent[key]) =
                    text.parse::<i64>().map_or_else(|_| json!(text), Json::from);
            }
        }
        model["Id"] = self.identifier().0.into();
        model
    }
}

pub struct NetworkAclEntries(pub Arc<Session>);

impl NetworkAclEntries {
    async fn describe(&self, parameters: &[(&str, &str)]) -> Result<Vec<(Key, Json)>, CallError> {
        let reply = EC2.query(Call::read(Service::Ec2, "DescribeNetworkAcls", ENTRY), parameters).send(&self.0).await?;
        let entries = reply.items("networkAclSet").iter().flat_map(|acl| {
            let read = |entry| Key::in_reply(acl, entry).map(|key| (key.model(entry), key));
            acl.items("entrySet").iter().filter_map(read)
        });
        Ok(entries.map(|(model, key)| (key, model)).collect())
    }

    async fn send(&self, call: Call<'static>, key: &Key, model: &Json) -> Result<Progress, ProviderError> {
        let (model, number, is_egress) =
            (Value::plain(model.clone()), key.number.to_string(), key.is_egress.to_string());
        let given = FIELDS.map(|(path, parameter, _)| Some((parameter, model.get(&Path::of(path))?.text()?)));
        let mut parameters = vec![("NetworkAclId", &*key.acl), ("RuleNumber", &number), ("Egress", &is_egress)];
        parameters.extend(given.iter().flatten().map(|(name, text)| (*name, text.as_str())));
        match EC2.query(call, &parameters).send(&self.0).await {
            Ok(_) => Ok(Progress::finished(&key.identifier(), Ok(()))),
            Err(failure) if failure.code.ends_with("AlreadyExists") => {
                Err(failure.into_provider_error(ErrorKind::AlreadyExists))
            }
            Err(failure) if is_missing(&failure) => Err(failure.into_provider_error(ErrorKind::NotFound)),
            Err(failure) => Err(failure.into()),
        }
    }
}

fn is_missing(failure: &CallError) -> bool {
    failure.code.ends_with(".NotFound")
}

#[async_trait]
impl TypeHandler for NetworkAclEntries {
    async fn read(&self, _: &CloudControl, target: Target<'_>) -> Result<Option<Reading>, ProviderError> {
        let key = Key::parse(target.identifier)?;
        let entries = match self.describe(&[("NetworkAclId.1", &key.acl)]).await {
            Err(failure) if is_missing(&failure) => Vec::new(),
            entries => entries?,
        };
        let found = entries.into_iter().find(|(other, _)| *other == key);
        Ok(found.map(|(_, model)| Reading { identifier: Some(key.identifier()), model, ..Reading::default() }))
    }

    async fn create(&self, _: &CloudControl, _: &Schema, desired: &Json, _: &str) -> Result<Progress, ProviderError> {
        let (acl, is_egress) = (desired["NetworkAclId"].as_str().unwrap_or_default(), desired["Egress"] == true);
        let key = Key::parse(&Identifier(format!("{acl}|{}|{is_egress}", desired["RuleNumber"])))?;
        self.send(Call::write_once(Service::Ec2, "CreateNetworkAclEntry", ENTRY), &key, desired).await
    }

    async fn update(
        &self,
        _: &CloudControl,
        target: Target<'_>,
        update: Update<'_>,
        _: &str,
    ) -> Result<Progress, ProviderError> {
        self.send(
            Call::write(Service::Ec2, "ReplaceNetworkAclEntry", ENTRY),
            &Key::parse(target.identifier)?,
            update.model,
        )
        .await
    }

    async fn delete(&self, _: &CloudControl, target: Target<'_>, _: &str) -> Result<Progress, ProviderError> {
        self.send(
            Call::write(Service::Ec2, "DeleteNetworkAclEntry", ENTRY),
            &Key::parse(target.identifier)?,
            &Json::Null,
        )
        .await
    }

    /// Without `MaxResults`, EC2 gives every ACL on one page.
    async fn list(&self, _: &CloudControl, _: &Schema, _: Search<'_>) -> Result<Listing, ProviderError> {
        let keys =
            self.describe(&[]).await?.into_iter().map(|(key, _)| key).filter(|key| key.number <= MAX_RULE_NUMBER);
        Ok(Listing { identifiers: keys.map(|key| key.identifier()).collect(), gaps: Vec::new() })
    }
}
