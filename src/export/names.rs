//! Logical ids as CloudFormation takes them: letters and digits, and none twice.

use std::collections::HashSet;

/// Leaves room for a number, within CloudFormation's limit of 255.
const MAX_STEM: usize = 245;

pub struct Names(HashSet<String>);

fn is_valid(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

impl Names {
    /// A name among `written` that is valid stays as it is, so no other is given its spelling.
    pub fn reserving<'n>(written: impl Iterator<Item = &'n str>) -> Self {
        Self(written.filter(|name| is_valid(name)).map(String::from).collect())
    }

    pub fn of_resource(&mut self, name: &str) -> String {
        if is_valid(name) { name.to_owned() } else { self.fresh(name) }
    }

    /// `app-logs` and `APP_LOGS` both give `AppLogs`.
    pub fn fresh(&mut self, words: &str) -> String {
        let capitalised = |word: &str| {
            let (first, rest) = word.split_at(word.len().min(1));
            let is_shouted = !rest.contains(|c: char| c.is_ascii_lowercase());
            first.to_uppercase() + &if is_shouted { rest.to_lowercase() } else { rest.to_owned() }
        };
        let mut stem: String = words.split(|c: char| !c.is_ascii_alphanumeric()).map(capitalised).collect();
        stem.truncate(MAX_STEM);
        let numbered = (2..).map(|number| format!("{stem}{number}"));
        let mut spellings = [stem.clone()].into_iter().chain(numbered);
        spellings.find(|name| !name.is_empty() && self.0.insert(name.clone())).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_valid_name_is_kept_even_where_an_earlier_one_would_take_its_spelling() {
        let written = ["app-logs", "AppLogs", "App.Logs", "db", "-"];
        let mut names = Names::reserving(written.into_iter());
        assert_eq!(written.map(|name| names.of_resource(name)), ["AppLogs2", "AppLogs", "AppLogs3", "db", "2"]);
        assert_eq!(names.fresh("DB_PASSWORD"), "DbPassword");
    }
}
