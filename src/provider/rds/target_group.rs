//! A proxy's target group. Cloud Control can create one, but its other handlers lose the proxy's name and fail.

use std::sync::Arc;

use async_trait::async_trait;
use aws_sdk_rds::Client;
use aws_sdk_rds::types::{DbProxy, DbProxyTargetGroup, Tag};
use futures::future::join_all;

use super::group_model::{self, MAX_CONNECTIONS, POOL, Targets};
use crate::provider::cloud_control::CloudControl;
use crate::provider::handler::TypeHandler;
use crate::provider::tags::TagChanges;
use crate::provider::{ErrorKind, Listing, Located, Progress, ProviderError, Reading, Search, Target, Update};
use crate::schema::Schema;
use crate::session::{Call, CallError, LazyClient, Service, Session};
use crate::value::{Identifier, Json};

pub const TARGET_GROUP: &str = "AWS::RDS::DBProxyTargetGroup";
const ONLY_GROUP: &str = "default";

fn read(operation: &'static str) -> Call<'static> {
    Call::read(Service::Rds, operation, TARGET_GROUP)
}

fn write(operation: &'static str) -> Call<'static> {
    Call::write(Service::Rds, operation, TARGET_GROUP)
}

/// For a read: a proxy that does not exist has nothing to list.
fn empty_if_not_found<T>(pages: Result<Vec<T>, CallError>) -> Result<Vec<T>, ProviderError> {
    match pages {
        Err(failure) if failure.is("DBProxyNotFoundFault") || failure.is("DBProxyTargetGroupNotFoundFault") => {
            Ok(Vec::new())
        }
        pages => pages.map_err(classify),
    }
}

fn classify(failure: CallError) -> ProviderError {
    match failure.code.as_str() {
        "InvalidDBProxyStateFault" | "InvalidDBInstanceState" | "InvalidDBClusterStateFault" => {
            failure.into_provider_error(ErrorKind::Transient)
        }
        _ => failure.into(),
    }
}

fn not_found(target: Target<'_>) -> Progress {
    let fault = ProviderError::new(ErrorKind::NotFound, format!("no proxy has the target group {}", target.identifier));
    Progress::finished(target.identifier, Err(fault))
}

fn identifier(group: &DbProxyTargetGroup) -> Option<Identifier> {
    group.target_group_arn.clone().map(Identifier)
}

pub struct TargetGroups {
    session: Arc<Session>,
    client: LazyClient<Client>,
}

#[async_trait]
impl TypeHandler for TargetGroups {
    async fn read(&self, _: &CloudControl, target: Target<'_>) -> Result<Option<Reading>, ProviderError> {
        let Some(group) = self.find(target).await? else { return Ok(None) };
        let targets = self.targets(&group).await?;
        let mut reading = self.reading(&group, &targets).await?;
        // If listing the tags was refused, the last known tags stand in, so that they do not look removed.
        if !reading.notices.is_empty()
            && let Some(tags) = target.hint.and_then(|hint| hint.get("Tags"))
        {
            reading.model["Tags"] = tags.clone();
        }
        Ok(Some(reading))
    }

    /// RDS creates the group with its proxy, so only a group that has targets counts as a collision.
    async fn locate(
        &self,
        _: &CloudControl,
        _: &Schema,
        desired: &Json,
        _predicted: Option<&Identifier>,
    ) -> Result<Located, ProviderError> {
        let Some(proxy) = desired["DBProxyName"].as_str() else { return Ok(Located::Unnamed) };
        let name = desired["TargetGroupName"].as_str().unwrap_or(ONLY_GROUP);
        let Some(group) = self.group(proxy, name).await? else { return Ok(Located::Absent) };
        let targets = self.targets(&group).await?;
        Ok(match identifier(&group) {
            Some(identifier) if !targets.is_empty() => {
                Located::Present(identifier, self.reading(&group, &targets).await?)
            }
            _ => Located::Absent,
        })
    }

    async fn list(&self, _: &CloudControl, _: &Schema, _: Search<'_>) -> Result<Listing, ProviderError> {
        let proxies = self.proxies(None).await?;
        let names: Vec<&str> = proxies.iter().filter_map(DbProxy::db_proxy_name).collect();
        let looks: Vec<_> = names.iter().map(|proxy| self.groups_in_use(proxy)).collect();
        let mut listing = Listing::default();
        for (proxy, found) in names.iter().zip(join_all(looks).await) {
            match found {
                Ok(identifiers) => listing.identifiers.extend(identifiers),
                Err(fault) => listing.gaps.push(format!("could not look under {proxy}: {fault}")),
            }
        }
        Ok(listing)
    }

    /// Each step starts from what is there now, so an update that was cut short can simply be made again.
    async fn update(
        &self,
        _: &CloudControl,
        target: Target<'_>,
        update: Update<'_>,
        _token: &str,
    ) -> Result<Progress, ProviderError> {
        let Some(group) = self.find(target).await? else { return Ok(not_found(target)) };
        let (registered, wanted) = (self.targets(&group).await?, Targets::declared(update.model));
        if update.model[POOL] != update.live[POOL] {
            self.configure(&group, &update.model[POOL], &update.live[POOL]).await?;
        }
        // A group takes one target at a time.
        self.deregister(&group, registered.without(&wanted)).await?;
        self.register(&group, wanted.without(&registered)).await?;
        self.retag(&group, TagChanges::of(update)).await?;
        Ok(Progress::finished(target.identifier, Ok(())))
    }

    /// Deregisters the targets. The group itself, with its pool settings, lasts as long as its proxy.
    async fn delete(&self, _: &CloudControl, target: Target<'_>, _token: &str) -> Result<Progress, ProviderError> {
        let Some(group) = self.find(target).await? else { return Ok(not_found(target)) };
        self.deregister(&group, self.targets(&group).await?).await?;
        Ok(Progress::finished(target.identifier, Ok(())))
    }
}

impl TargetGroups {
    pub fn new(session: Arc<Session>) -> Self {
        Self { session, client: LazyClient::new(Service::Rds, Client::new) }
    }

    async fn client(&self) -> Result<&Client, ProviderError> {
        self.client.get(&self.session).await
    }

    /// The ARN does not name its proxy, so without a hint that fits, every proxy is asked.
    async fn find(&self, target: Target<'_>) -> Result<Option<DbProxyTargetGroup>, ProviderError> {
        let arn = target.identifier.as_str();
        if !arn.starts_with("arn:") {
            let (proxy, name) = arn.split_once('|').unwrap_or((arn, ONLY_GROUP));
            return self.group(proxy, name).await;
        }
        let is_it = |group: &DbProxyTargetGroup| group.target_group_arn() == Some(arn);
        let hinted = target.hint.and_then(|hint| hint["DBProxyName"].as_str());
        if let Some(proxy) = hinted
            && let Some(group) = self.groups(proxy).await?.into_iter().find(is_it)
        {
            return Ok(Some(group));
        }
        for proxy in self.proxies(None).await?.iter().filter_map(DbProxy::db_proxy_name) {
            if Some(proxy) != hinted
                && let Some(group) = self.groups(proxy).await?.into_iter().find(is_it)
            {
                return Ok(Some(group));
            }
        }
        Ok(None)
    }

    async fn reading(&self, group: &DbProxyTargetGroup, targets: &Targets) -> Result<Reading, ProviderError> {
        let request = self.client().await?.list_tags_for_resource().set_resource_name(group.target_group_arn.clone());
        let (tags, notices) = match self.session.call(read("ListTagsForResource"), || request.clone().send()).await {
            Ok(reply) => (reply.tag_list.unwrap_or_default(), Vec::new()),
            Err(CallError { fault, .. }) if matches!(fault.kind, ErrorKind::Denied | ErrorKind::Refused) => {
                (Vec::new(), vec![format!("rds:ListTagsForResource was refused, so tags cannot be seen: {fault}")])
            }
            Err(failure) => return Err(failure.into()),
        };
        let model = group_model::model(group, targets, &tags);
        Ok(Reading { identifier: identifier(group), model, notices, ..Reading::default() })
    }

    async fn proxies(&self, name: Option<String>) -> Result<Vec<DbProxy>, ProviderError> {
        let request = self.client().await?.describe_db_proxies().set_db_proxy_name(name);
        let page = |marker| request.clone().set_marker(marker).send();
        let pages = self.session.pages(read("DescribeDBProxies"), page, |page| page.marker()).await;
        Ok(empty_if_not_found(pages)?.into_iter().flat_map(|page| page.db_proxies.unwrap_or_default()).collect())
    }

    async fn groups(&self, proxy: &str) -> Result<Vec<DbProxyTargetGroup>, ProviderError> {
        let request = self.client().await?.describe_db_proxy_target_groups().db_proxy_name(proxy);
        let page = |marker| request.clone().set_marker(marker).send();
        let pages = self.session.pages(read("DescribeDBProxyTargetGroups"), page, |page| page.marker()).await;
        Ok(empty_if_not_found(pages)?.into_iter().flat_map(|page| page.target_groups.unwrap_or_default()).collect())
    }

    async fn group(&self, proxy: &str, name: &str) -> Result<Option<DbProxyTargetGroup>, ProviderError> {
        let mut groups = self.groups(proxy).await?.into_iter();
        Ok(groups.find(|group| group.target_group_name().is_some_and(|found| found.eq_ignore_ascii_case(name))))
    }

    async fn groups_in_use(&self, proxy: &str) -> Result<Vec<Identifier>, ProviderError> {
        let mut in_use = Vec::new();
        for group in self.groups(proxy).await? {
            if !self.targets(&group).await?.is_empty() {
                in_use.extend(identifier(&group));
            }
        }
        Ok(in_use)
    }

    async fn targets(&self, group: &DbProxyTargetGroup) -> Result<Targets, ProviderError> {
        let request = self.client().await?.describe_db_proxy_targets().set_db_proxy_name(group.db_proxy_name.clone());
        let request = request.set_target_group_name(group.target_group_name.clone());
        let page = |marker| request.clone().set_marker(marker).send();
        let pages = match self.session.pages(read("DescribeDBProxyTargets"), page, |page| page.marker()).await {
            Err(failure) if failure.is("DBProxyTargetNotFoundFault") => Vec::new(),
            pages => empty_if_not_found(pages)?,
        };
        let listed: Vec<_> = pages.into_iter().flat_map(|page| page.targets.unwrap_or_default()).collect();
        Ok(Targets::registered(&listed))
    }

    async fn configure(&self, group: &DbProxyTargetGroup, wanted: &Json, live: &Json) -> Result<(), ProviderError> {
        let mut default_connections = 100;
        if wanted[MAX_CONNECTIONS].is_null() {
            let proxies = self.proxies(group.db_proxy_name.clone()).await?;
            if proxies.iter().any(|proxy| proxy.engine_family() == Some("SQLSERVER")) {
                default_connections = 10;
            }
        }
        let request = (self.client().await?.modify_db_proxy_target_group())
            .set_db_proxy_name(group.db_proxy_name.clone())
            .set_target_group_name(group.target_group_name.clone())
            .connection_pool_config(group_model::pool(wanted, live, default_connections));
        self.session.call(write("ModifyDBProxyTargetGroup"), || request.clone().send()).await.map_err(classify)?;
        Ok(())
    }

    async fn deregister(&self, group: &DbProxyTargetGroup, targets: Targets) -> Result<(), ProviderError> {
        if targets.is_empty() {
            return Ok(());
        }
        let request = (self.client().await?.deregister_db_proxy_targets())
            .set_db_proxy_name(group.db_proxy_name.clone())
            .set_target_group_name(group.target_group_name.clone())
            .set_db_instance_identifiers(listed(&targets.instances))
            .set_db_cluster_identifiers(listed(&targets.clusters));
        match self.session.call(write("DeregisterDBProxyTargets"), || request.clone().send()).await {
            Err(failure) if !failure.is("DBProxyTargetNotFoundFault") => Err(classify(failure)),
            _ => Ok(()),
        }
    }

    async fn register(&self, group: &DbProxyTargetGroup, targets: Targets) -> Result<(), ProviderError> {
        if targets.is_empty() {
            return Ok(());
        }
        let request = (self.client().await?.register_db_proxy_targets())
            .set_db_proxy_name(group.db_proxy_name.clone())
            .set_target_group_name(group.target_group_name.clone())
            .set_db_instance_identifiers(listed(&targets.instances))
            .set_db_cluster_identifiers(listed(&targets.clusters));
        match self.session.call(write("RegisterDBProxyTargets"), || request.clone().send()).await {
            Ok(_) => Ok(()),
            // Either an attempt whose reply was lost did the work, or the old target is still on its way out.
            Err(failure) if failure.is("DBProxyTargetAlreadyRegisteredFault") => match self.targets(group).await {
                Ok(registered) if targets.without(&registered).is_empty() => Ok(()),
                _ => Err(failure.into_provider_error(ErrorKind::Transient)),
            },
            Err(failure) => Err(classify(failure)),
        }
    }

    async fn retag(&self, group: &DbProxyTargetGroup, change: TagChanges) -> Result<(), ProviderError> {
        let (client, arn) = (self.client().await?, &group.target_group_arn);
        if !change.remove.is_empty() {
            let request = client.remove_tags_from_resource().set_resource_name(arn.clone());
            let request = request.set_tag_keys(Some(change.remove));
            self.session.call(write("RemoveTagsFromResource"), || request.clone().send()).await.map_err(classify)?;
        }
        if !change.set.is_empty() {
            let tags = change.set.into_iter().map(|(key, value)| Tag::builder().key(key).value(value).build());
            let request = client.add_tags_to_resource().set_resource_name(arn.clone()).set_tags(Some(tags.collect()));
            self.session.call(write("AddTagsToResource"), || request.clone().send()).await.map_err(classify)?;
        }
        Ok(())
    }
}

/// `None` for an empty list, which the SDK would otherwise send as an empty parameter.
fn listed(names: &[String]) -> Option<Vec<String>> {
    (!names.is_empty()).then(|| names.to_vec())
}
