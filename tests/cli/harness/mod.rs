//! A folder, an account and an environment that belong to one test.

mod cloud;
mod process;

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde_json::{Value as Json, json};
use tempfile::TempDir;

use self::cloud::Cloud;
pub use self::process::{Outcome, Running, eventually, sorted, text};

pub const DATABASE: &str = "AWS::RDS::DBInstance";
pub const FUNCTION: &str = "AWS::Lambda::Function";
pub const LOG_GROUP: &str = "AWS::Logs::LogGroup";
pub const QUEUE: &str = "AWS::SQS::Queue";
pub const ROLE: &str = "AWS::IAM::Role";
pub const SUBNET: &str = "AWS::EC2::Subnet";
pub const TOPIC: &str = "AWS::SNS::Topic";
pub const VPC: &str = "AWS::EC2::VPC";

pub const SPEC_FILE: &str = "cloudrec.yaml";
pub const STATE_FILE: &str = ".cloudrec/cloudrec/state.json";

/// The least stack that has a value to update and a name that is createOnly.
pub const LOGS: &str = "\
Resources:
  Logs:
    Type: AWS::Logs::LogGroup
    Properties:
      LogGroupName: app
      RetentionInDays: 7
";

/// Two resources with generated identifiers, of which one depends on the other.
pub const NETWORK: &str = "\
Resources:
  Vpc:
    Type: AWS::EC2::VPC
    Properties:
      CidrBlock: 10.0.0.0/16
  Subnet:
    Type: AWS::EC2::Subnet
    Properties:
      VpcId: !Ref Vpc
      CidrBlock: 10.0.1.0/24
";

/// Cargo runs tests from the package's root.
pub fn checkout() -> &'static Path {
    static ROOT: LazyLock<PathBuf> = LazyLock::new(|| std::env::current_dir().unwrap());
    &ROOT
}

/// The text of a file in specs/.
pub fn example(name: &str) -> String {
    fs::read_to_string(checkout().join("specs").join(name)).unwrap()
}

pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> =
        entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect();
    files.sort();
    files
}

/// Each file of a zip in its order, as `MODE NAME CONTENT`.
pub fn unzipped(zip: &[u8]) -> Vec<String> {
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(zip)).unwrap();
    let count = archive.len();
    let describe = |index| {
        let (mut file, mut content) = (archive.by_index(index).unwrap(), Vec::new());
        std::io::copy(&mut file, &mut content).unwrap();
        let [name, content] = [file.name_raw(), &content].map(String::from_utf8_lossy);
        format!("{:o} {name} {content}", file.unix_mode().unwrap() & 0o777)
    };
    (0..count).map(describe).collect()
}

fn binary() -> PathBuf {
    std::env::var_os("CLOUDREC").map_or_else(|| env!("CARGO_BIN_EXE_cloudrec").into(), PathBuf::from)
}

/// Nothing of this machine's settings gets in, and no client asks a metadata service for credentials.
fn isolated(program: impl AsRef<OsStr>, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.env_clear().env("HOME", folder).env("USER", "ada").current_dir(folder);
    command.env("AWS_EC2_METADATA_DISABLED", "true").env("GOOGLE_OAUTH_ACCESS_TOKEN", "test");
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub struct World {
    pub cloud: Cloud,
    folder: TempDir,
    variables: BTreeMap<String, String>,
}

impl World {
    pub fn empty() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let cloud = Cloud::start(isolated(binary(), folder.path()));
        let variables = [
            ("AWS_ENDPOINT_URL", cloud.url.as_str()),
            ("CLOUDSDK_API_ENDPOINT_OVERRIDES_RUN", &cloud.url),
            ("CLOUDSDK_API_ENDPOINT_OVERRIDES_SECRETMANAGER", &cloud.url),
            ("AWS_REGION", "us-east-1"),
            ("AWS_ACCESS_KEY_ID", "test"),
            ("AWS_SECRET_ACCESS_KEY", "test"),
            // Wide enough that no table wraps what a test looks for.
            ("COLUMNS", "400"),
        ];
        let variables = variables.map(|(name, value)| (name.to_owned(), value.to_owned())).into();
        Self { cloud, folder, variables }
    }

    pub fn new(spec: &str) -> Self {
        let world = Self::empty();
        world.write(SPEC_FILE, spec);
        world
    }

    /// With the spec applied, and the calls which that took forgotten.
    #[track_caller]
    pub fn applied(spec: &str) -> Self {
        let world = Self::new(spec);
        world.prepare();
        world
    }

    /// Applies the spec as a test's starting point, and forgets the calls.
    #[track_caller]
    pub fn prepare(&self) {
        self.ok("apply --yes");
        self.cloud.forget_calls();
    }

    pub fn set(&mut self, variable: &str, value: &str) {
        self.variables.insert(variable.to_owned(), value.to_owned());
    }

    pub fn unset(&mut self, variables: &[&str]) {
        self.variables.retain(|name, _| !variables.contains(&name.as_str()));
    }

    pub fn sign_out_of_aws(&mut self) {
        self.unset(&["AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_REGION"]);
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// All at once, since `watch` may be reading.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path("draft"), content).unwrap();
        fs::rename(self.path("draft"), self.path(name)).unwrap();
    }

    /// Copies the files of a folder in the checkout, but for what a run there has left.
    pub fn copy(&self, folder: &str) {
        let folder = checkout().join(folder);
        for file in files_under(&folder) {
            let name = file.strip_prefix(&folder).unwrap();
            if ![".cloudrec", "node_modules", "cdk.out"].iter().any(|left| name.starts_with(left)) {
                self.write(name.to_str().unwrap(), fs::read(&file).unwrap());
            }
        }
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Every file in the folder, with its content.
    pub fn files(&self) -> BTreeMap<PathBuf, String> {
        let read = |file: PathBuf| (file.clone(), String::from_utf8_lossy(&fs::read(file).unwrap()).into_owned());
        files_under(self.folder.path()).into_iter().map(read).collect()
    }

    pub fn lose_state(&self) {
        fs::remove_dir_all(self.path(".cloudrec")).unwrap();
    }

    /// Replaces a text wherever the spec has it.
    #[track_caller]
    pub fn edit(&self, old: &str, new: &str) {
        self.edit_file(SPEC_FILE, old, new);
    }

    #[track_caller]
    pub fn edit_file(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{name} has no {old:?}:\n{text}");
        self.write(name, text.replace(old, new));
    }

    pub fn append(&self, lines: &str) {
        self.write(SPEC_FILE, self.read(SPEC_FILE) + lines);
    }

    /// A relative `path` is in this world's folder.
    pub fn program(&self, path: impl AsRef<Path>) -> Command {
        let mut command = isolated(self.folder.path().join(path), self.folder.path());
        command.envs(&self.variables);
        command
    }

    pub fn command(&self, words: &str) -> Command {
        let mut command = isolated(binary(), self.folder.path());
        command.envs(&self.variables).args(words.split_whitespace());
        command
    }

    /// Runs the binary from a shell, after `setup`.
    pub fn run_after(&self, setup: &str, words: &str) -> Outcome {
        let mut shell = isolated("/bin/sh", self.folder.path());
        shell.envs(&self.variables).arg("-c").arg(format!("{setup}; exec \"$0\" {words}")).arg(binary());
        Running::start(&mut shell).finish()
    }

    pub fn start(&self, words: &str) -> Running {
        Running::start(&mut self.command(words))
    }

    #[track_caller]
    pub fn run(&self, words: &str) -> Outcome {
        self.start(words).finish()
    }

    #[track_caller]
    pub fn exits(&self, status: i32, words: &str) -> Outcome {
        self.run(words).exited(status)
    }

    #[track_caller]
    pub fn ok(&self, words: &str) -> Outcome {
        self.exits(0, words)
    }

    /// Runs a command with `--output json`.
    #[track_caller]
    pub fn json(&self, status: i32, words: &str) -> Outcome {
        self.exits(status, &format!("{words} --output json"))
    }

    #[track_caller]
    pub fn plan(&self) -> Outcome {
        self.json(0, "plan")
    }

    #[track_caller]
    pub fn tracked(&self) -> Outcome {
        self.json(0, "state list")
    }

    #[track_caller]
    pub fn expect_settled(&self) {
        self.ok("plan --detailed-exitcode");
    }

    /// Starts a command, and returns once the call that `choice` picks has taken effect. That call gets no reply.
    #[track_caller]
    pub fn stall(&self, words: &str, mut choice: Json) -> Running {
        choice["effect"] = json!("hang");
        self.cloud.forget_calls();
        self.cloud.fault(choice);
        let mut running = self.start(words);
        eventually("the call is made", || self.cloud.has_unanswered_call() || running.has_ended());
        self.cloud.mend();
        running
    }

    /// Kills an apply between its first such write and the reply.
    #[track_caller]
    pub fn kill_apply_at(&self, operation: &str, flags: &str) {
        let killed = self.stall(&format!("apply --yes {flags}"), json!({"operation": operation})).kill();
        assert!(killed.status.is_none(), "it ended before any {operation}{killed}");
        self.cloud.forget_calls();
    }
}
