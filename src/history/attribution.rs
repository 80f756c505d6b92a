//! Which of CloudTrail's events are someone's write to a given resource.

use std::collections::{BTreeMap, BTreeSet};

use super::run::{Outcome, RunRecord};
use super::trail::TrailEvent;
use crate::address::Address;
use crate::record::Record;
use crate::schema::{Handler, Schema};
use crate::value::{Json, Value};

/// What CloudTrail gives as the invoker of a call that a resource handler makes.
const HANDLER: &str = "cloudformation.amazonaws.com";
const CLOUD_CONTROL: &str = "cloudcontrolapi";
/// The services whose events have another source than their actions' prefix.
const SOURCES: [(&str, &str); 2] = [("cloudwatch", "monitoring"), ("elasticsearch", "es")];
/// For how long an interrupted run's handlers are taken to have worked on.
const UNATTENDED_SECONDS: u64 = 3600;

/// A resource, by all that an event may call it.
pub(super) struct Subject {
    type_name: String,
    identifier: String,
    pub arns: Vec<String>,
    /// Each is a set of names that stand for it together, such as the parts of its identifier.
    pub names: Vec<Vec<String>>,
    /// What a parameter that ends in `Name` may be about, in lower case.
    nouns: String,
    /// It is a part of other resources, whose type and ARNs are not its own.
    is_composite: bool,
    pub services: BTreeSet<String>,
    /// The operations that its handlers call.
    operations: BTreeSet<String>,
}

impl TrailEvent {
    pub fn text(&self, field: &str) -> &str {
        self.record[field].as_str().unwrap_or_default()
    }

    /// An ARN, or for a call that a service made by itself, that service.
    pub fn principal(&self) -> &str {
        let identity = &self.record["userIdentity"];
        ["arn", "invokedBy", "principalId"].iter().find_map(|field| identity[field].as_str()).unwrap_or("unknown")
    }

    fn service(&self) -> &str {
        self.text("eventSource").split('.').next().unwrap_or_default()
    }

    pub fn is_accepted_write(&self) -> bool {
        let is_read = self.record["readOnly"] == true || self.record["readOnly"] == "true";
        self.record.is_object() && !is_read && self.text("errorCode").is_empty()
    }

    /// Whether a recorded run, or a handler on its behalf, made the call. The same person's own edit has another agent.
    pub fn is_of_a_run(&self, runs: &[RunRecord]) -> bool {
        let agent = self.text("userAgent").trim_start_matches('[');
        let by_handler = self.record["userIdentity"]["invokedBy"] == HANDLER || self.text("sourceIPAddress") == HANDLER;
        let made = |run: &RunRecord| {
            // The requests of an interrupted run go on without it, and the next run settles them before it starts.
            let next = runs.iter().filter(|it| it.number > run.number).map(|it| it.started).min().unwrap_or(u64::MAX);
            let last_seen = run.ended.unwrap_or(run.started);
            let end = match run.outcome {
                Outcome::Interrupted => next.min(last_seen.saturating_add(UNATTENDED_SECONDS)),
                Outcome::Succeeded | Outcome::Failed => last_seen,
            };
            let role = run.role.as_ref().and_then(|arn| arn.rsplit('/').next());
            let is_role =
                by_handler && role.is_some_and(|it| self.principal().contains(&format!(":assumed-role/{it}/")));
            (run.started..=end).contains(&self.time) && (is_role || run.caller.as_deref() == Some(self.principal()))
        };
        (by_handler || agent.is_empty() || agent.starts_with("aws-sdk-rust")) && runs.iter().any(made)
    }
}

/// The last time at which a resource is known to have had no drift. `runs` are newest first.
pub(super) fn last_in_sync(name: &Address, record: &Record, runs: &[RunRecord]) -> Option<u64> {
    let mut name = name;
    let run = runs.iter().find(|run| {
        let is_in_sync = run.outcome == Outcome::Succeeded && run.in_sync.covers(name);
        name = run.moves.iter().find(|(_, new)| *new == name).map_or(name, |(old, _)| old);
        is_in_sync
    });
    run.map(|run| run.opened).max(record.created)
}

/// Each text in a request's parameters with its key in lower case, but for tags, which can say anything.
fn parameters<'j>(key: &str, json: &'j Json, found: &mut Vec<(String, &'j str)>) {
    match json {
        _ if key.starts_with("tag") || key.ends_with("tags") || key == "value" || key == "description" => {}
        Json::String(text) => found.push((key.to_owned(), text)),
        Json::Array(items) => items.iter().for_each(|item| parameters(key, item, found)),
        Json::Object(fields) => fields.iter().for_each(|(key, item)| parameters(&key.to_lowercase(), item, found)),
        _ => {}
    }
}

impl Subject {
    pub fn of(schema: &Schema, record: &Record) -> Self {
        let (model, identifier) = (record.baseline.as_ref().unwrap_or(&record.applied), record.identifier.as_str());
        let text_at = |path| model.get(&path).and_then(Value::as_str).map(String::from);
        let attributes = schema.read_only.exact_paths().filter(|path| path.steps().len() == 1).filter_map(text_at);
        let arns = attributes.chain([identifier.to_owned()]).filter(|it| it.starts_with("arn:") && !it.contains('|'));
        let arns: BTreeSet<_> = arns.map(|arn| arn.trim_end_matches(":*").to_owned()).collect();
        let bare = |target: &str| {
            target.split_once('/').filter(|_| !target.contains(':')).map_or(target, |it| it.1).to_owned()
        };
        let mut names: Vec<_> = record.parts().iter().map(|part| vec![bare(&part.target)]).collect();
        if names.is_empty() {
            let parts: Vec<_> = identifier.split('|').map(String::from).collect();
            let own = schema.name_property().and_then(text_at).filter(|name| parts.len() == 1 && name != identifier);
            names = [parts].into_iter().chain(own.map(|name| vec![name])).collect();
        }

        let handlers = [Handler::Create, Handler::Update, Handler::Delete].map(|handler| schema.handler(handler));
        let actions = handlers.iter().filter_map(|handler| handler["permissions"].as_array()).flatten();
        let actions: Vec<_> = actions.filter_map(|action| action.as_str()?.split_once(':')).collect();
        let mut uses = BTreeMap::<_, usize>::new();
        actions.iter().for_each(|(service, _)| *uses.entry(*service).or_default() += 1);
        let namespace = schema.type_name.split("::").nth(1).unwrap_or_default().to_lowercase();
        // Handlers also call IAM, KMS and EC2 for what a resource uses, so only its own service counts.
        let busiest = uses.iter().max_by_key(|(_, count)| **count).filter(|_| !uses.contains_key(namespace.as_str()));
        let of_arns = arns.iter().filter_map(|arn| arn.split(':').nth(2));
        let services = of_arns.chain(busiest.map(|(service, _)| *service)).chain([namespace.as_str()]);
        let source = |service| SOURCES.iter().find(|(it, _)| *it == service).map_or(service, |(_, source)| *source);
        let keys = schema.primary_identifier.iter().map(ToString::to_string);
        Self {
            type_name: schema.type_name.clone(),
            identifier: identifier.to_owned(),
            services: services.map(source).map(String::from).collect(),
            arns: arns.iter().cloned().collect(),
            names,
            nouns: keys.chain([format!("{} resource", schema.type_name)]).collect::<String>().to_lowercase(),
            is_composite: schema.composite().is_some(),
            operations: actions.iter().map(|(_, operation)| (*operation).to_owned()).collect(),
        }
    }

    fn has_arn(&self, text: &str) -> bool {
        let text = text.trim_end_matches(":*");
        let ends_in_identifier = || {
            let head = text.strip_suffix(self.identifier.trim_start_matches('/')).unwrap_or_default();
            // Only the kind of resource may stand between the account and the name.
            head.starts_with("arn:") && head.ends_with(['/', ':']) && !head[..head.len() - 1].contains('/')
        };
        self.arns.iter().any(|arn| arn == text) || (self.arns.is_empty() && ends_in_identifier())
    }

    fn is_among(&self, texts: &[&str]) -> bool {
        let is_named = |names: &Vec<String>| names.iter().all(|name| texts.contains(&name.as_str()));
        texts.iter().any(|text| self.has_arn(text)) || self.names.iter().any(is_named)
    }

    pub fn is_written_by(&self, event: &TrailEvent) -> bool {
        let (operation, request) = (event.text("eventName"), &event.record["requestParameters"]);
        let of_type = event.resources.iter().filter(|it| it.resource_type.as_ref() == Some(&self.type_name));
        let of_type: Vec<_> = of_type.filter_map(|it| it.resource_name.as_deref()).collect();
        if of_type.contains(&self.identifier.as_str()) && event.service() == CLOUD_CONTROL {
            return true;
        }
        if event.service() == CLOUD_CONTROL {
            return request["typeName"] == *self.type_name && request["identifier"] == *self.identifier;
        }
        // Such as a log stream in a log group, or an instance in a subnet.
        let makes_another = ["Create", "Run"].iter().any(|verb| operation.starts_with(verb))
            && !operation.contains("Tag")
            && !self.operations.iter().any(|own| operation.starts_with(own.as_str()));
        if makes_another || !self.services.contains(event.service()) {
            return false;
        }
        if of_type.contains(&self.identifier.as_str()) || self.is_among(&of_type) {
            return true;
        }
        let listed = || event.resources.iter().filter_map(|it| Some((&it.resource_type, it.resource_name.as_deref()?)));
        let mut texts: Vec<_> =
            listed().filter(|(kind, it)| kind.is_none() || self.has_arn(it)).map(|it| it.1).collect();
        let has_parts = self.names.iter().any(|names| names.len() > 1);
        if has_parts {
            // A request may use short names for the parts, as for an ECS service. Its reply has the ARN.
            let mut replied = Vec::new();
            parameters("", &event.record["responseElements"], &mut replied);
            texts.extend(replied.into_iter().map(|(_, text)| text).filter(|text| self.has_arn(text)));
        }
        if of_type.is_empty() || has_parts {
            let mut found = Vec::new();
            parameters("", request, &mut found);
            // A user may be called as a role is, and `userName` then names no role.
            let fits = |key: &str| {
                let noun = key.trim_end_matches('s').strip_suffix("name");
                self.is_composite || noun.is_none_or(|noun| self.nouns.contains(noun))
            };
            texts.extend(found.iter().filter(|(key, text)| text.starts_with("arn:") || fits(key)).map(|it| it.1));
        }
        self.is_among(&texts)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::history::run::InSync;
    use crate::history::trail::Mention;
    use crate::schema::bundled;
    use crate::value::Identifier;

    fn record(type_name: &str, identifier: &str, baseline: &str) -> Record {
        let record = Record::untracked(&bundled(type_name), Identifier(identifier.into()));
        Record { baseline: Some(Value::yaml(baseline)), ..record }
    }

    fn writes(record: &Record, action: &str, request: Json, listed: &[(&str, &str)]) -> bool {
        let (service, name) = action.split_once(':').unwrap();
        let mention = |(kind, name): &(&str, &str)| Mention {
            resource_type: Some((*kind).to_owned()),
            resource_name: Some((*name).to_owned()),
        };
        let event = TrailEvent {
            resources: listed.iter().map(mention).collect(),
            record: json!({"eventSource": format!("{service}.amazonaws.com"), "eventName": name, "requestParameters": request}),
            ..TrailEvent::default()
        };
        Subject::of(&bundled(&record.type_name), record).is_written_by(&event)
    }

    #[test]
    fn an_event_is_found_under_the_name_under_the_arn_or_under_nothing() {
        let (kind, arn) = ("AWS::Logs::LogGroup", "arn:aws:logs:us-east-1:1:log-group:app");
        let logs = record(kind, "app", &format!("{{Arn: '{arn}:*'}}"));
        assert!(writes(&logs, "logs:PutRetentionPolicy", Json::Null, &[(kind, "app")]));
        assert!(writes(&logs, "logs:TagResource", Json::Null, &[(kind, arn)]));
        assert!(writes(&logs, "logs:TagResource", json!({"resourceArn": arn}), &[]));
        assert!(writes(&logs, "logs:DeleteLogGroup", json!({"logGroupName": "app"}), &[]));
        assert!(writes(&logs, "cloudcontrolapi:UpdateResource", json!({"typeName": kind, "identifier": "app"}), &[]));
        let alarm = record("AWS::CloudWatch::Alarm", "cpu", "{}");
        assert!(writes(&alarm, "monitoring:DeleteAlarms", json!({"alarmNames": ["disk", "cpu"]}), &[]));
        let queue = record("AWS::SQS::Queue", "https://sqs/1/jobs", "{QueueName: jobs}");
        assert!(writes(&queue, "sqs:SetQueueAttributes", json!({"queueUrl": "https://sqs/1/jobs"}), &[]));
    }

    #[test]
    fn a_resource_whose_identifier_has_parts_is_found_by_the_arn_in_the_reply() {
        let arn = "arn:aws:ecs:us-east-1:1:service/main/web";
        let service = record("AWS::ECS::Service", &format!("{arn}|main"), &format!("{{ServiceArn: '{arn}'}}"));
        let is_written = |arn: &str| {
            let reply = json!({"service": {"serviceArn": arn}});
            let record =
                json!({"eventSource": "ecs.amazonaws.com", "eventName": "UpdateService", "responseElements": reply});
            Subject::of(&bundled(&service.type_name), &service)
                .is_written_by(&TrailEvent { record, ..TrailEvent::default() })
        };
        assert!(is_written(arn) && !is_written(&format!("{arn}-staging")));
    }

    #[test]
    fn a_namesake_a_tag_or_a_mere_use_is_no_write() {
        let logs = record("AWS::Logs::LogGroup", "app", "{}");
        assert!(!writes(&logs, "ecr:DeleteRepository", json!({"name": "app"}), &[("AWS::ECR::Repository", "app")]));
        assert!(!writes(&logs, "logs:TagLogGroup", json!({"logGroupName": "other", "tags": {"team": "app"}}), &[]));
        assert!(!writes(&logs, "logs:CreateLogStream", json!({"logGroupName": "app"}), &[]));
        let role = record("AWS::IAM::Role", "worker", "{Arn: 'arn:aws:iam::1:role/worker'}");
        assert!(!writes(&role, "iam:DeleteUser", json!({"userName": "worker"}), &[("AWS::IAM::User", "worker")]));
        assert!(!writes(
            &role,
            "lambda:UpdateFunctionConfiguration",
            json!({"role": "arn:aws:iam::1:role/worker"}),
            &[]
        ));
    }

    #[test]
    fn only_what_a_run_or_its_handlers_did_during_it_is_left_out() {
        let (caller, role) = (Some("me".to_owned()), Some("arn:aws:iam::1:role/path/deploy".to_owned()));
        let stopped = RunRecord { number: 1, started: 1, ended: Some(2), caller, role, ..RunRecord::default() };
        let next = RunRecord { number: 2, started: 10, ended: Some(20), outcome: Outcome::Failed, ..stopped.clone() };
        let runs = [next, stopped];
        let is_own = |time, arn: &str, agent: &str| {
            let record = json!({"userIdentity": {"arn": arn}, "userAgent": agent, "sourceIPAddress": agent});
            TrailEvent { time, record, ..TrailEvent::default() }.is_of_a_run(&runs)
        };
        assert!(is_own(20, "me", HANDLER) && is_own(10, "me", "aws-sdk-rust/1"));
        assert!(is_own(5, "me", HANDLER) && !is_own(0, "me", HANDLER));
        assert!(is_own(15, "arn:aws:sts::1:assumed-role/deploy/session", HANDLER));
        assert!(!is_own(21, "me", HANDLER) && !is_own(15, "me", "aws-cli/2") && !is_own(15, "you", HANDLER));
    }

    #[test]
    fn a_resource_was_last_in_sync_at_the_last_success_that_left_it_so_under_any_name() {
        let run = |opened, outcome, drifted: &[&str]| {
            let in_sync = InSync::AllBut(drifted.iter().map(|name| (*name).into()).collect());
            RunRecord { opened, outcome, in_sync, ..RunRecord::default() }
        };
        let renaming =
            RunRecord { moves: [("Old".into(), "New".into())].into(), ..run(40, Outcome::Succeeded, &["New"]) };
        let runs = [
            run(50, Outcome::Failed, &[]),
            renaming,
            run(30, Outcome::Succeeded, &["Old"]),
            run(20, Outcome::Succeeded, &[]),
        ];
        let logs = record("AWS::Logs::LogGroup", "app", "{}");
        assert_eq!(last_in_sync(&"New".into(), &logs, &runs), Some(20));
        assert_eq!(last_in_sync(&"New".into(), &Record { created: Some(25), ..logs }, &runs), Some(25));
    }
}
