//! A second stack in the same state location, which shares a resource with the first or writes a rule into one.

use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use serde_json::json;

use super::checks::{self, Verdict};
use super::design::{Design, Kind};
use super::stored::Stored;
use super::tap::Log;
use super::world::{Run, World};
use crate::apply::{self, Member, Request};
use crate::plan::{Options, Purpose};
use crate::record::Entry;
use crate::schema::Handler;
use crate::spec::Spec;
use crate::state::{self, Edit};

pub const RULE: &str = "AWS::EC2::SecurityGroupIngress";

/// What the second stack has in a resource of the first.
pub enum Stake {
    Shares(Stored),
    HasRuleIn(Stored),
}

impl World<'_> {
    /// Makes the second stack, if the first has a settled resource for it.
    pub async fn let_a_neighbour_in(&mut self, rng: &mut Rng) -> Option<Stake> {
        let (state, live) = (self.state().await, self.live());
        // A request that is under way was planned before the second stack came.
        let settled = state.entries.values().filter(|entry| entry.operation.is_none());
        // A provider's id does not say that two custom resources are one.
        let records: Vec<_> = settled.flat_map(|entry| entry.records()).filter(|it| it.custom.is_none()).collect();
        let record = rng.choice(records)?.clone();
        let resource = live.into_iter().find(|it| checks::stands_for(&record, it))?;
        let store = state::memory();
        self.neighbour = Some(Arc::clone(&store));
        if resource.type_name == Kind::Group.type_name() && rng.u8(..4) > 0 {
            self.story.push(format!("a neighbour adds a rule to {}", resource.identifier));
            self.run_the_neighbour(&resource, Purpose::Converge).await;
            return Some(Stake::HasRuleIn(resource));
        }
        self.story.push(format!("a neighbour tracks {} too", resource.identifier));
        let entry = Entry { current: Some(record), ..Entry::default() };
        let (_, journal) = store.lock("adopt", Duration::ZERO).await.unwrap();
        journal
            .commit(vec![Edit::Header(state.header?.into()), Edit::Put("Theirs".into(), entry.into())])
            .await
            .unwrap();
        journal.close().await.unwrap();
        Some(Stake::Shares(resource))
    }

    async fn run_the_neighbour(&self, group: &Stored, purpose: Purpose) {
        let (_, mut context, mut source, _) = self.prepare(&Design::default(), &Run::default());
        context.store = Arc::clone(self.neighbour.as_ref().unwrap());
        let rule = json!({"GroupId": group.identifier, "IpProtocol": "udp", "FromPort": 53, "ToPort": 53, "CidrIp": "10.0.0.0/8"});
        let spec = json!({"Resources": {"Rule": {"Type": RULE, "Properties": rule}}}).to_string();
        source.spec = Some(Arc::new(Spec::parse("theirs.json", spec.as_bytes()).unwrap()));
        let options = &Options { purpose, ..Options::default() };
        let request =
            Request { stacks: &[Member { context: &context, source: &source }], options, saved: None, hold: None };
        Box::pin(apply::reconcile("apply", request)).await.unwrap();
    }

    /// Checks that the first stack's run left the second's stake alone, and takes the second away again.
    pub async fn see_the_neighbour_off(&mut self, stake: Stake, log: &Log) -> Verdict {
        match &stake {
            Stake::Shares(shared) => {
                let mut deletes = log.writes.iter().filter(|write| write.handler == Handler::Delete);
                if deletes
                    .any(|it| it.type_name == shared.type_name && it.identifier.as_ref() == Some(&shared.identifier))
                {
                    return Err(format!("a resource that the neighbour tracks was deleted: {}", shared.identifier));
                }
            }
            Stake::HasRuleIn(group) => {
                let has_rule = self.everything().iter().any(|it| it.type_name == RULE);
                if !has_rule && self.live().iter().any(|it| it.identifier == group.identifier) {
                    return Err(format!("the neighbour's rule was removed from {}", group.identifier));
                }
                self.run_the_neighbour(group, Purpose::Destroy).await;
            }
        }
        self.neighbour = None;
        Ok(())
    }
}
