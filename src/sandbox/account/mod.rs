//! The account's data, and the rules that hold whichever API changes it. Nothing here calls a service.

pub mod attributes;
pub mod call_log;
pub mod caller;
pub mod cloud;
pub mod faults;
mod inventory;
pub mod lags;
mod log;
pub mod passwords;
pub mod provider_script;
pub mod rejected_defaults;
pub mod resource;
pub mod schedules;
pub mod store;
pub mod throttle;
