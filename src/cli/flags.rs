//! Flags that several commands take.

use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgAction, Args, ValueEnum};

use crate::address::Address;
use crate::assets::AssetLocation;
use crate::plan::{Consent, Options, Reads, Selector};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Table,
    Json,
    Markdown,
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Common options")]
pub struct Common {
    /// The spec: a template, or the folder that `cdk synth` writes [default: cloudrec.yaml]
    #[arg(short, long, global = true, value_name = "FILE")]
    pub file: Option<PathBuf>,
    /// An environment of cloudrec-project.yaml, whose stacks become one plan
    #[arg(long, global = true, value_name = "NAME")]
    pub env: Option<String>,
    /// The stack's name, which also chooses among those of a CDK app [default: the spec's file stem]; with --env, the stacks to cover [default: all]
    #[arg(long = "stack", global = true, value_name = "NAME")]
    pub stacks: Vec<String>,
    /// Where state is kept: a folder or s3://bucket/prefix (not with --sandbox) [default: the spec's State, or .cloudrec beside it]
    #[arg(long, global = true, value_name = "LOCATION")]
    pub state: Option<String>,
    /// Where local code is uploaded, and custom resources answer: s3://bucket/prefix [default: beside a state in S3]
    #[arg(long, global = true, value_name = "LOCATION")]
    pub assets: Option<AssetLocation>,
    /// Go on though the stack was last applied from another file, and this one declares few of its entries
    #[arg(long, global = true)]
    pub allow_other_spec: bool,
    /// A parameter's value; apply remembers it, unless it is NoEcho
    #[arg(long = "parameter", global = true, value_name = "KEY=VALUE")]
    pub parameters: Vec<String>,
    /// Parameter values from a YAML or JSON file
    #[arg(long, global = true, value_name = "FILE")]
    pub parameters_file: Option<PathBuf>,
    /// Go back to a parameter's default; apply forgets the remembered value
    #[arg(long = "reset-parameter", global = true, value_name = "KEY", value_delimiter = ',')]
    pub reset_parameters: Vec<String>,
    /// Go ahead without asking
    #[arg(short, long, global = true)]
    pub yes: bool,
    /// The form of the result
    #[arg(long, global = true, value_enum, default_value_t, value_name = "FORMAT")]
    pub output: Format,
    /// Show a plan or drift as one row for each resource, without values
    #[arg(long, global = true)]
    pub compact: bool,
    /// The AWS region
    #[arg(long, global = true)]
    pub region: Option<String>,
    /// The AWS profile, whose credentials outrank those in the environment
    #[arg(long, global = true)]
    pub profile: Option<String>,
    /// A role for Cloud Control to act as
    #[arg(long, global = true, value_name = "ARN")]
    pub role_arn: Option<String>,
    /// Run against a simulated account, with state of its own
    #[arg(long, global = true)]
    pub sandbox: bool,
    /// The most requests in flight [default: adapts to throttling]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    pub parallelism: Option<u16>,
    /// How long to wait for a held lock, such as 90s or 5m
    #[arg(long, global = true, value_name = "DURATION", value_parser = duration)]
    pub lock_timeout: Option<Duration>,
    /// Record the run's requests and replies in this file, with secrets masked, for a bug report
    #[arg(long, global = true, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Say why differences are not changes; twice, log each request
    #[arg(short, long, global = true, action = ArgAction::Count)]
    pub verbose: u8,
}

impl Common {
    /// The name of a lone stack.
    pub fn stack(&self) -> Option<&str> {
        self.stacks.first().map(String::as_str)
    }
}

/// A bare number is seconds.
pub fn duration(text: &str) -> Result<Duration, String> {
    const MAX_LENGTH: Duration = Duration::from_secs(366 * 24 * 60 * 60);
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let parsed = seconds.or_else(|| humantime::parse_duration(text).ok()).filter(|duration| *duration <= MAX_LENGTH);
    parsed.ok_or_else(|| "write it as 30s, 5m or 1h, up to a year".to_owned())
}

#[derive(Args, Clone, Default)]
pub struct SpecOperand {
    /// The spec, as with --file
    #[arg(value_name = "FILE", conflicts_with = "file")]
    pub spec: Option<PathBuf>,
}

#[derive(Args, Clone, Default)]
pub struct Scope {
    /// Only this resource, and what must be done before it
    #[arg(long = "target", value_name = "NAME", value_delimiter = ',')]
    pub targets: Vec<Address>,
    /// Not this resource, nor what must be done after it
    #[arg(long = "exclude", value_name = "NAME", value_delimiter = ',')]
    pub excludes: Vec<Address>,
}

#[derive(Args, Clone, Default)]
pub struct Consents {
    /// Consent to replacing these resources, or any
    #[arg(long, value_name = "NAME", num_args = 0.., require_equals = true, value_delimiter = ',')]
    allow_replace: Option<Vec<Address>>,
    /// Consent to deleting these resources that hold data, or any
    #[arg(long, value_name = "NAME", num_args = 0.., require_equals = true, value_delimiter = ',')]
    allow_delete: Option<Vec<Address>>,
}

#[derive(Args, Clone, Default)]
pub struct Planning {
    #[command(flatten)]
    scope: Scope,
    #[command(flatten)]
    consents: Consents,
    /// Replace this resource even if nothing asks for it
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    replace: Vec<Address>,
    /// Send an unchanged writeOnly value again, such as Db/MasterUserPassword; a custom resource's NAME sends it an Update
    #[arg(long, value_name = "NAME/PATH")]
    resend: Vec<Selector>,
    /// Which resources to read
    #[arg(long, value_enum, default_value_t, value_name = "WHICH")]
    refresh: RefreshChoice,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum RefreshChoice {
    /// Every one
    #[default]
    All,
    /// Those that the edit touches, and those that a changed value comes from
    Changed,
}

impl Scope {
    pub fn options(self) -> Options {
        Options { targets: self.targets, excludes: self.excludes, ..Options::default() }
    }
}

impl Consents {
    pub fn added_to(self, options: Options) -> Options {
        let consent = |names: Option<Vec<Address>>| match names {
            None => Consent::Nobody,
            Some(names) if names.is_empty() => Consent::Everybody,
            Some(names) => Consent::Named(names.into_iter().collect()),
        };
        Options { allow_replace: consent(self.allow_replace), allow_delete: consent(self.allow_delete), ..options }
    }
}

impl Planning {
    pub fn options(self) -> Options {
        let reads = match self.refresh {
            RefreshChoice::All => Reads::All,
            RefreshChoice::Changed => Reads::Changed,
        };
        self.consents.added_to(Options { replace: self.replace, resend: self.resend, reads, ..self.scope.options() })
    }
}
