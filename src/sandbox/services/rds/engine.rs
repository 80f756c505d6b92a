//! What differs between database engines.

use crate::sandbox::error::HandlerError;

pub struct Engine {
    /// A substring of the name of every engine in the family.
    family: &'static str,
    pub port: u16,
    longest_password: usize,
    banned: &'static str,
    /// One full version for each major one, the default first.
    versions: &'static [&'static str],
}

const CLUSTER_LONGEST_PASSWORD: usize = 41;
const MYSQL: Engine = Engine {
    family: "mysql",
    port: 3306,
    longest_password: 41,
    banned: "/\"@",
    versions: &["8.0.42", "8.4.5", "5.7.44"],
};
const ENGINES: [Engine; 6] = [
    Engine { family: "aurora-mysql", versions: &["8.0.mysql_aurora.3.08.2", "5.7.mysql_aurora.2.12.5"], ..MYSQL },
    Engine { family: "mariadb", versions: &["11.4.7", "10.11.13", "10.6.22"], ..MYSQL },
    Engine {
        family: "postgres",
        port: 5432,
        longest_password: 128,
        versions: &["17.5", "16.9", "15.13", "14.18"],
        ..MYSQL
    },
    Engine {
        family: "sqlserver",
        port: 1433,
        longest_password: 128,
        versions: &["16.00.4195.2.v1", "15.00.4430.1.v1"],
        ..MYSQL
    },
    Engine { family: "db2", port: 50000, longest_password: 255, versions: &["11.5.9.0"], ..MYSQL },
    Engine {
        family: "oracle",
        port: 1521,
        longest_password: 30,
        banned: "/\"@&'",
        versions: &["19.0.0.0.ru-2025-04.rur-2025-04.r1"],
    },
];

impl Engine {
    pub fn named(name: &str) -> &'static Self {
        ENGINES.iter().find(|engine| name.contains(engine.family)).unwrap_or(&MYSQL)
    }

    /// Expands a major version such as `8.0`, or an empty one, to the full version that RDS chooses.
    pub fn full_version<'a>(&self, given: &'a str) -> &'a str {
        let extends = |full: &&&str| given.is_empty() || full.starts_with(&format!("{given}."));
        self.versions.iter().find(extends).map_or(given, |full| full)
    }

    pub fn check_password(&self, password: &str, of_cluster: bool) -> Result<(), HandlerError> {
        let longest = if of_cluster { CLUSTER_LONGEST_PASSWORD } else { self.longest_password };
        let reason = if password.chars().any(|c| !(' '..='~').contains(&c) || self.banned.contains(c)) {
            let banned: Vec<String> = self.banned.chars().map(|c| format!("'{c}'")).collect();
            format!(". Only printable ASCII characters besides {} may be used.", banned.join(", "))
        } else if password.len() < 8 {
            " because it is shorter than 8 characters.".to_owned()
        } else if password.len() > longest {
            format!(" because it is longer than {longest} characters.")
        } else {
            return Ok(());
        };
        Err(HandlerError::invalid(format!("The parameter MasterUserPassword is not a valid password{reason}")))
    }
}

/// Whether RDS can change the engine in place.
pub fn converts(old: &str, new: &str) -> bool {
    matches!((old, new), ("aurora", "aurora-mysql") | ("oracle-se" | "oracle-se1", "oracle-se2"))
        || (old.starts_with("oracle") && new.strip_suffix("-cdb") == Some(old))
}
