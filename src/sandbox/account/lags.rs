//! Eventual consistency: for a while after a create or a delete, other requests are refused as if it had not happened.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::cloud::Cloud;
use super::resource::Resource;
use super::store::Table;
use crate::sandbox::error::HandlerError;
use crate::sandbox::facts::{self, Action, LagWait};
use crate::sandbox::model;

/// How long a lag's row is kept: longer than any useful `lag_ms`.
const LAG_LIFE_MS: u64 = 24 * 3_600_000;

/// Keyed by the lag's name and the value that it delays.
const LAGS: Table<Lag> = Table::named("lags");

/// A lag in progress. Its length is not stored: it comes from the settings of the process that checks it.
#[derive(Serialize, Deserialize)]
struct Lag {
    started: u64,
    refusals: u32,
}

/// Starts the lag that follows `action` on this resource, if one does.
pub fn start(cloud: &mut Cloud, action: Action, resource: &Resource) {
    let settings = &cloud.process.settings;
    if settings.lag_ms == 0 && settings.lag_refusals == 0 {
        return;
    }
    for lag in facts::of(&resource.type_name).starts_lag.iter().filter(|lag| lag.after == action) {
        for value in model::values(&resource.model, &lag.about) {
            cloud.store.put(&LAGS, &[&lag.name, &model::text(value)], &Lag { started: cloud.now, refusals: 0 });
        }
    }
}

/// Refuses an action that names something whose lag has not ended.
pub fn check(cloud: &mut Cloud, action: Action, type_name: &str, model: &Json) -> Result<(), HandlerError> {
    for awaited in facts::of(type_name).awaits.iter().filter(|awaited| awaited.during.contains(&action)) {
        let mut is_refused = false;
        for value in awaited_values(awaited, model) {
            is_refused |= is_lagging(cloud, &[&awaited.lag, &value]);
        }
        if is_refused {
            return Err(HandlerError::from_template(&awaited.error, model));
        }
    }
    Ok(())
}

/// Whether the lag still lasts. If so, this counts one more refusal; if not, it removes the lag.
fn is_lagging(cloud: &mut Cloud, key: &[&str]) -> bool {
    let Some(lag) = cloud.store.get(&LAGS, key) else { return false };
    let settings = &cloud.process.settings;
    let lasts = match settings.lag_refusals {
        0 => cloud.now.saturating_sub(lag.started) < u64::from(settings.lag_ms),
        most => lag.refusals < most,
    };
    if lasts {
        cloud.store.put(&LAGS, key, &Lag { refusals: lag.refusals.saturating_add(1), ..lag });
    } else {
        cloud.store.remove(&LAGS, key);
    }
    lasts
}

/// The values in `model` that the rule waits for, without duplicates, so that one request counts as one refusal.
fn awaited_values(awaited: &LagWait, model: &Json) -> Vec<String> {
    let values = model::values(model, &awaited.at).into_iter();
    let mut values: Vec<String> = if awaited.principals {
        values.flat_map(|policy| principals(&model::document(policy))).collect()
    } else {
        values.map(model::text).collect()
    };
    values.sort();
    values.dedup();
    values
}

fn principals(policy: &Json) -> Vec<String> {
    fn one_or_many(value: &Json) -> &[Json] {
        value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
    }
    let statements = one_or_many(&policy["Statement"]).iter();
    let principals = statements.flat_map(|statement| one_or_many(&statement["Principal"]["AWS"]));
    principals.filter_map(Json::as_str).map(str::to_owned).collect()
}

pub fn prune(cloud: &mut Cloud) {
    let now = cloud.now;
    cloud.store.retain(&LAGS, |lag| now.saturating_sub(lag.started) < LAG_LIFE_MS);
}
