//! Conditions and Rules, in a logic of true, false and not yet known.

use std::collections::HashMap;

use super::evaluator::{CallError, CallResult, Evaluator};
use super::names::{check_keys, suggestion};
use super::problem::Problems;
use super::scope::{LateCondition, Scope, ScopeId, Truth};
use super::syntax::{Entry, Node};
use super::term::{Term, boolean};
use super::text::{missing, reveal};
use super::{Facts, Inputs};
use crate::graph;
use crate::value::{Unknown, Until, Value};

/// Three-valued OR: true if any is true, even if others are unknown.
fn any(truths: impl IntoIterator<Item = Truth>) -> Truth {
    let either = |one, other| match (one, other) {
        (Ok(true), _) | (_, Ok(true)) => Ok(true),
        (Err(one), Err(other)) => Err(Unknown::and(one, other)),
        (Ok(false), other) | (other, Ok(false)) => other,
    };
    truths.into_iter().reduce(either).unwrap_or(Ok(false))
}

fn not(truth: Truth) -> Truth {
    truth.map(|truth| !truth)
}

fn all(truths: impl IntoIterator<Item = Truth>) -> Truth {
    not(any(truths.into_iter().map(not)))
}

fn equal(one: &Value, other: &Value) -> Truth {
    if let Some(unknown) = [one, other].into_iter().filter_map(missing).reduce(Unknown::and) {
        return Err(Unknown { sensitive: false, ..unknown });
    }
    let text = |value: &Value| if matches!(value, Value::Null) { Some(String::new()) } else { reveal(value) };
    match (one, other) {
        (Value::List(ours), Value::List(theirs)) if ours.len() == theirs.len() => {
            all(ours.iter().zip(theirs).map(|(one, other)| equal(one, other)))
        }
        _ => Ok(text(one).zip(text(other)).map_or(one == other, |(one, other)| one == other)),
    }
}

fn members(list: &Value) -> &[Value] {
    list.as_list().unwrap_or(std::slice::from_ref(list))
}

fn contains(list: &Value, wanted: &Value) -> Truth {
    any(members(list).iter().map(|member| equal(member, wanted)))
}

pub fn call(evaluator: &mut Evaluator, function: &str, arguments: &Node) -> CallResult {
    let mut pair = |one: &Node, other: &Node| (evaluator.comparand(one), evaluator.comparand(other));
    let truth = match (function, arguments.one_or_many()) {
        ("Fn::Equals", [one, other]) => {
            let (one, other) = pair(one, other);
            match equal(&one, &other) {
                Err(unknown) if unknown.until == Until::Applied && evaluator.assumes_new_values_differ => Ok(false),
                truth => truth,
            }
        }
        ("Fn::Contains", [list, wanted]) => {
            let (list, wanted) = pair(list, wanted);
            contains(&list, &wanted)
        }
        ("Fn::EachMemberEquals" | "Fn::EachMemberIn", [list, allowed]) => {
            let (list, allowed) = pair(list, allowed);
            all(members(&list).iter().map(|member| contains(&allowed, member)))
        }
        ("Fn::Not", [only]) => not(evaluator.truth(only)),
        ("Fn::And", parts @ [_, ..]) => all(parts.iter().map(|part| evaluator.truth(part))),
        ("Fn::Or", parts @ [_, ..]) => any(parts.iter().map(|part| evaluator.truth(part))),
        (function, _) if evaluator.in_condition && queries_account(function) => Err(Unknown::UNFETCHED),
        _ => return Err(CallError::BadArguments),
    };
    Ok(Term::truth(truth))
}

/// The rule functions that describe resources in the account.
fn queries_account(function: &str) -> bool {
    matches!(function, "Fn::RefAll" | "Fn::ValueOf" | "Fn::ValueOfAll")
}

impl Evaluator<'_> {
    /// An unquoted `True` is the boolean, and so equals the text `true`.
    fn comparand(&mut self, node: &Node) -> Value {
        if node.text().is_some()
            && let Value::Bool(flag) = Term::literal(node).into_value()
        {
            return flag.to_string().into();
        }
        self.operand(node)
    }

    pub fn truth(&mut self, node: &Node) -> Truth {
        let value = self.operand(node);
        if let Some(unknown) = missing(&value) {
            return Err(unknown);
        }
        reveal(&value).as_deref().and_then(boolean).ok_or_else(|| {
            self.error(node.span, "this is not a condition", "use !Equals, !And, !Or, !Not or !Condition Name");
            Unknown::UNFETCHED
        })
    }

    pub fn named_condition(&mut self, node: &Node) -> Truth {
        let node = node.get("Condition").unwrap_or(node);
        if self.in_condition && node.call().is_some_and(|(function, _)| function != "Fn::Sub") {
            return self.truth(node);
        }
        let name = self.name(node, "a condition").ok_or(Unknown::UNFETCHED)?;
        let conditions = &self.scope.conditions;
        conditions.get(&name).copied().unwrap_or_else(|| {
            if self.scope.is_complete {
                let help = suggestion(&name, conditions.keys().map(String::as_str));
                self.error(node.span, &format!("there is no condition named `{name}`"), help);
            }
            Err(Unknown::UNFETCHED)
        })
    }
}

impl<'a> Evaluator<'a> {
    pub fn of_condition(
        scopes: &'a [Scope],
        scope: ScopeId,
        facts: &'a dyn Facts,
        subject: &'a str,
        problems: &'a mut Problems,
    ) -> Self {
        let mut evaluator = Self::new(scopes, scope, facts, subject, problems);
        (evaluator.forbids_resources, evaluator.in_condition) = (true, true);
        evaluator
    }
}

/// The conditions that `node` names.
fn mentioned<'a>(node: &'a Node, names: &mut Vec<&'a str>) {
    let chosen_by = node.get("Fn::If").and_then(|arguments| arguments.list()?.first());
    let name = node.get("Condition").or(chosen_by);
    names.extend(name.and_then(|name| name.get("Fn::Sub").unwrap_or(name).text()));
    node.children().for_each(|child| mentioned(child, names));
}

/// Decides each condition after those that it names, so that a long chain needs no recursion.
pub fn decide(
    scopes: &mut [Scope],
    id: ScopeId,
    conditions: &[Entry],
    inputs: &Inputs,
    facts: &dyn Facts,
    problems: &mut Problems,
) {
    scopes[id].conditions = conditions.iter().map(|entry| (entry.key.to_string(), Err(Unknown::UNFETCHED))).collect();
    let indexes: HashMap<_, _> = conditions.iter().enumerate().map(|(index, entry)| (&*entry.key, index)).collect();
    let needs = |entry: &Entry| {
        let mut names = Vec::new();
        mentioned(&entry.value, &mut names);
        names.iter().filter_map(|name| indexes.get(name).copied()).collect()
    };
    match graph::order(&conditions.iter().map(needs).collect::<Vec<_>>()) {
        Ok(order) => {
            for Entry { key, value, at, .. } in order.into_iter().map(|index| &conditions[index]) {
                let address = scopes[id].address.child(key);
                let subject = format!("condition {address}");
                let mut evaluator = Evaluator::of_condition(scopes, id, facts, &subject, problems);
                let mut truth = evaluator.truth(value);
                let deciders: Vec<_> = evaluator.references.iter().map(|(_, source)| source.clone()).collect();
                if truth.is_err() && !deciders.is_empty() {
                    let seen = inputs.conditions.get(&address).copied();
                    evaluator.assumes_new_values_differ = !inputs.lenient;
                    truth = seen.map_or_else(|| evaluator.truth(value), Ok);
                    let (name, expression, is_assumed) = (key.to_string(), value.clone(), seen.is_none());
                    scopes[id].late_conditions.push(LateCondition { name, at: *at, expression, is_assumed });
                }
                scopes[id].conditions.insert(key.to_string(), truth);
                scopes[id].deciders.extend(deciders);
            }
        }
        Err(cycle) => {
            let names: Vec<_> = cycle.iter().chain(cycle.first()).map(|index| &*conditions[*index].key).collect();
            let at = cycle.first().map(|index| conditions[*index].at).unwrap_or_default();
            let message = format!("conditions form a cycle: {}", names.join(" -> "));
            problems.push(scopes[id].spec.sources.problem(at, message));
        }
    }
}

/// With `only_warn`, the parameters are not those of any real run, so a broken rule is no error.
pub fn check_rules(scopes: &[Scope], id: ScopeId, facts: &dyn Facts, only_warn: bool, problems: &mut Problems) {
    let scope = &scopes[id];
    let sources = &scope.spec.sources;
    for Entry { key: name, value: rule, at, .. } in scope.spec.root.section("Rules") {
        let subject = format!("rule {}", scope.address.child(name));
        check_keys(sources, rule, &subject, &["Assertions", "RuleCondition"], problems);
        if rule.any(&|node| node.call().is_some_and(|(function, _)| queries_account(function))) {
            let message = format!("{subject} is not checked where it uses Fn::RefAll, Fn::ValueOf or Fn::ValueOfAll");
            problems.push(sources.problem(*at, message).into_warning());
        }
        let applies = rule
            .get("RuleCondition")
            .map(|node| Evaluator::of_condition(scopes, id, facts, &subject, problems).truth(node));
        if applies.is_some_and(|applies| applies != Ok(true)) {
            continue;
        }
        for assertion in rule.get("Assertions").map(Node::one_or_many).unwrap_or_default() {
            let Some(claim) = assertion.get("Assert") else {
                problems.push(sources.problem(assertion.span, format!("{subject}: an assertion needs `Assert`")));
                continue;
            };
            if Evaluator::of_condition(scopes, id, facts, &subject, problems).truth(claim) == Ok(false) {
                let description = assertion.get("AssertDescription").and_then(Node::text);
                let message = format!("{subject} is broken: {}", description.unwrap_or("this assertion is false"));
                let problem = sources.problem(claim.span, message).with_help("pass other values with `--parameter`");
                problems.push(if only_warn { problem.into_warning() } else { problem });
            }
        }
    }
}
