//! Parses a file as JSON if it is valid JSON, and otherwise as YAML.

use super::problem::Problem;
use super::source::Source;
use super::syntax::{MAX_VALUES, Parsed, too_many_values};
use super::{json, yaml};

pub fn parse(source: &Source) -> Result<Parsed, Problem> {
    if json::is_valid(&source.text) {
        return json::parse(source);
    }
    // The YAML parser can hold a whole bracketed list in memory before it gives the first item.
    match source.text.match_indices(',').nth(MAX_VALUES) {
        Some((at, _)) => Err(too_many_values(source, source.span(at, at + 1))),
        None => yaml::parse(source),
    }
}
