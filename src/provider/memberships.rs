//! `AWS::IAM::UserToGroupAddition`: some of a group's members. Each is one part.

use std::sync::Arc;

use async_trait::async_trait;

use super::cloud_control::CloudControl;
use super::handler::TypeHandler;
use super::{ErrorKind, Progress, ProviderError, Reading, Target, Update, composite};
use crate::schema::Schema;
use crate::schema::composite::{Part, Parts, identifier_of};
use crate::session::{Call, CallError, IAM, Service, Session};
use crate::value::Json;

pub const ADDITION: &str = "AWS::IAM::UserToGroupAddition";
const NOT_FOUND: &str = "NoSuchEntity";

pub struct Memberships(pub Arc<Session>);

impl Memberships {
    async fn members(&self, group: &str) -> Result<Vec<String>, CallError> {
        let (call, parameters) = (Call::read(Service::Iam, "GetGroup", ADDITION), [("GroupName", group)]);
        match IAM.query(call, &parameters).list(&self.0, "Users").await {
            Err(failure) if failure.is(NOT_FOUND) => Ok(Vec::new()),
            users => Ok(users?.iter().filter_map(|user| user.text_at("UserName")).map(String::from).collect()),
        }
    }

    async fn send(&self, operation: &'static str, Part { name, target }: &Part) -> Result<(), CallError> {
        let parameters = [("GroupName", name.as_str()), ("UserName", target)];
        IAM.query(Call::write(Service::Iam, operation, ADDITION), &parameters).send(&self.0).await.map(drop)
    }

    /// Adds the new members before it removes the old. Both calls are safe to repeat.
    async fn change(&self, held: &Parts, wanted: &Parts) -> Result<Progress, ProviderError> {
        let mut own = held.clone();
        let changes = async {
            for part in wanted {
                self.send("AddUserToGroup", part).await?;
                own.insert(part.clone());
            }
            for part in held.difference(wanted) {
                match self.send("RemoveUserFromGroup", part).await {
                    Err(failure) if !failure.is(NOT_FOUND) => return Err(failure),
                    _ => {}
                }
            }
            Ok(())
        };
        match changes.await.map_err(ProviderError::from) {
            Ok(()) => Ok(Progress::finished(&identifier_of(wanted), Ok(()))),
            Err(fault) if own.is_empty() || fault.kind == ErrorKind::Unanswered => Err(fault),
            Err(fault) => Ok(Progress::finished(&identifier_of(&own), Err(fault))),
        }
    }
}

#[async_trait]
impl TypeHandler for Memberships {
    async fn read(&self, _: &CloudControl, target: Target<'_>) -> Result<Option<Reading>, ProviderError> {
        let parts = Vec::from_iter(composite::parts_of(target.schema, target.identifier)?);
        let mut found = Parts::new();
        for group in parts.chunk_by(|one, next| one.name == next.name) {
            let members = self.members(&group[0].name).await?;
            // IAM takes a name in any case.
            let is_member = |part: &&Part| members.iter().any(|member| member.eq_ignore_ascii_case(&part.target));
            found.extend(group.iter().filter(is_member).cloned());
        }
        Ok(composite::reading(composite::of(target.schema)?, &found))
    }

    async fn create(
        &self,
        _: &CloudControl,
        schema: &Schema,
        desired: &Json,
        _: &str,
    ) -> Result<Progress, ProviderError> {
        self.change(&Parts::new(), &composite::wanted(schema, desired)?).await
    }

    async fn update(
        &self,
        _: &CloudControl,
        target: Target<'_>,
        update: Update<'_>,
        _: &str,
    ) -> Result<Progress, ProviderError> {
        let held = composite::parts_of(target.schema, target.identifier)?;
        self.change(&held, &composite::wanted(target.schema, update.model)?).await
    }

    async fn delete(&self, _: &CloudControl, target: Target<'_>, _: &str) -> Result<Progress, ProviderError> {
        self.change(&composite::parts_of(target.schema, target.identifier)?, &Parts::new()).await
    }
}
