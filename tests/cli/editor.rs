//! The JSON Schemas for editors, on their own and in the real yaml-language-server.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value as Json, json};

use crate::harness::*;

const PROJECT: &str = "\
x-common: &common {Stage: dev}
State: s3://acme-state/cloudrec
Environments:
  dev: {Account: 111111111111, Region: us-east-1, Parameters: *common}
  test:
Stacks:
  network: {Spec: network.yaml, Environments: {test: {Enabled: false}}}
  app: {Spec: app.yaml, Name: shop, Parameters: {VpcId: !Output network.VpcId}}
";

const SETTINGS: &str = "\
Metadata:
  cloudrec: {State: state, AllowReplace: [AWS::ECS::TaskDefinition], AllowedAccounts: ['123456789012']}
Resources:
  Logs:
    Type: AWS::Logs::LogGroup
    Metadata:
      cloudrec: {AllowReplace: true, Protect: false, MovedFrom: 'network:Logs', Ignore: [/Tags]}
    Properties:
      Tags: [{Key: a, Value: b}, {Fn::If: [A, {Key: c, Value: d}, {Ref: AWS::NoValue}]}]
";

fn accepts(schema: &Json, text: &str) -> bool {
    jsonschema::is_valid(schema, &serde_yaml::from_str(text).unwrap())
}

#[test]
fn the_specs_schema_has_its_types_and_settings_and_refuses_a_misspelt_name() {
    let mut world = World::new(LOGS);
    world.sign_out_of_aws();
    let printed = world.ok("schema json");
    let schema = printed.says("AWS::RDS::DBInstance").never_says("MasterUserPassword").json();
    assert!(accepts(&schema, SETTINGS));
    let slips = [("Tags:", "Tag:"), ("Key: a, ", ""), ("Protect", "Protected"), ("LogGroup", "Group"), ("State", "S")];
    for (right, wrong) in slips {
        assert!(!accepts(&schema, &SETTINGS.replacen(right, wrong, 1)), "{wrong}");
    }
    world.cloud.expect_no_request();
}

#[test]
fn the_projects_schema_has_the_keys_of_each_level() {
    let (schema, project) = (World::empty().ok("schema json --project").json(), PROJECT.replace("!Output ", ""));
    assert!(accepts(&schema, &project));
    for (right, wrong) in [("x-common", "common"), ("Name:", "Stack:"), ("Region", "Name"), ("Spec: app.yaml, ", "")] {
        assert!(!accepts(&schema, &project.replacen(right, wrong, 1)), "{wrong}");
    }
}

/// A client of yaml-language-server.
struct Editor {
    server: Child,
    input: ChildStdin,
    messages: Receiver<Json>,
    settings: Json,
    folder: String,
}

fn next_message(output: &mut impl BufRead) -> Option<Json> {
    let header: Vec<_> = output.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let length = header.iter().find_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok())?;
    serde_json::from_reader(output.take(length)).ok()
}

impl Editor {
    fn start(world: &World) -> Self {
        let packages = std::env::var("CLOUDREC_TEST_EDITOR").expect("CLOUDREC_TEST_EDITOR names a node_modules");
        let mut program = world.program(format!("{packages}/.bin/yaml-language-server"));
        program.arg("--stdio").env("PATH", std::env::var_os("PATH").unwrap());
        let mut server = program.stdin(Stdio::piped()).stderr(Stdio::inherit()).spawn().unwrap();
        let (input, mut output) = (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()));
        let (sender, messages) = channel();
        std::thread::spawn(move || std::iter::from_fn(|| next_message(&mut output)).any(|it| sender.send(it).is_err()));
        // With either store on, the server would fetch a catalogue from the internet.
        let settings = json!({
            "customTags": world.ok("schema json --editor-settings").json()["yaml.customTags"],
            "schemaStore": {"enable": false},
            "kubernetesCRDStore": {"enable": false},
        });
        let folder = format!("file://{}", world.path("").display());
        let mut editor = Self { server, input, messages, settings, folder };
        editor.ask(
            "initialize",
            json!({"rootUri": editor.folder, "capabilities": {"workspace": {"configuration": true}}}),
        );
        editor.send(json!({"method": "initialized", "params": {}}));
        editor.wait_for(&|message| message["method"] == "workspace/configuration");
        editor
    }

    fn send(&mut self, mut message: Json) {
        message["jsonrpc"] = json!("2.0");
        let body = message.to_string();
        write!(self.input, "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }

    /// Answers the server's own requests meanwhile.
    fn wait_for(&mut self, is_wanted: &dyn Fn(&Json) -> bool) -> Json {
        loop {
            let message = self.messages.recv_timeout(Duration::from_secs(180)).expect("the server answers");
            if message["method"] == "workspace/configuration" {
                self.send(json!({"id": message["id"], "result": [self.settings, {}, {}, {}]}));
            }
            if is_wanted(&message) {
                return message;
            }
        }
    }

    fn ask(&mut self, method: &str, params: Json) -> Json {
        self.send(json!({"id": method, "method": method, "params": params}));
        self.wait_for(&|message| message["id"] == method)["result"].take()
    }

    /// Opens a new file, and gives its address and what is marked in it.
    fn open(&mut self, content: &str) -> (String, Vec<String>) {
        let uri = format!("{}{}.yaml", self.folder, uuid::Uuid::new_v4());
        let document = json!({"uri": uri, "languageId": "yaml", "version": 1, "text": content});
        self.send(json!({"method": "textDocument/didOpen", "params": {"textDocument": document}}));
        let report = self.wait_for(&|message| message["params"]["uri"] == uri);
        (uri, report["params"]["diagnostics"].as_array().unwrap().iter().map(|it| text(&it["message"])).collect())
    }

    /// What is offered at the end of the text.
    fn offers(&mut self, content: &str) -> Vec<String> {
        let end = json!({"line": content.lines().count() - 1, "character": content.lines().last().unwrap().len()});
        let uri = self.open(content).0;
        let offered = self.ask("textDocument/completion", json!({"textDocument": {"uri": uri}, "position": end}));
        offered["items"].as_array().unwrap().iter().map(|item| text(&item["label"])).collect()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

#[test]
#[ignore = "needs Node and the packages of tests/editor: set CLOUDREC_TEST_EDITOR to their node_modules, as .ci/run does"]
fn the_language_server_accepts_the_examples_marks_slips_and_completes() {
    let world = World::empty();
    world.ok("init");
    world.ok("init --project");
    world.write("cloudrec.schema.json", world.ok("schema json --all").stdout);
    world.write("cloudrec-project.schema.json", world.ok("schema json --project").stdout);
    let starter = world.read(SPEC_FILE);
    let spec = |body: &str| format!("{}\n{body}", starter.lines().next().unwrap());
    let project_starter = world.read("cloudrec-project.yaml");
    let project = |body: &str| format!("{}\n{body}", project_starter.lines().next().unwrap());
    let mut editor = Editor::start(&world);

    let mut sound = vec![starter.clone(), spec(SETTINGS), project(PROJECT)];
    sound.extend(["cloudrec-project.yaml", "network.yaml", "app.yaml"].map(|name| world.read(name)));
    for file in files_under(&checkout().join("specs")).iter().filter(|it| it.extension() == Some("yaml".as_ref())) {
        let body = std::fs::read_to_string(file).unwrap();
        sound.push(if file.ends_with("cloudrec-project.yaml") { project(&body) } else { spec(&body) });
    }
    for content in &sound {
        assert_eq!(editor.open(content).1, [""; 0], "{content}");
    }
    let slips = [
        (starter.replace("RetentionInDays", "Retention"), "Retention"),
        (starter.replace("!Sub", "!Subst"), "!Subst"),
        (starter.replace("Logs::LogGroup", "Logs::Group"), "schema update"),
        (project(&PROJECT.replace("Region", "Regoin")), "Regoin"),
    ];
    for (content, word) in slips {
        let marked = editor.open(&content).1;
        assert!(marked.iter().any(|message| message.contains(word)), "{word}: {marked:?}");
    }
    let entry = "Resources:\n  A:\n    Type: AWS::Logs::LogGroup\n";
    let completions = [
        (spec("Resources:\n  A:\n    Type: AWS::SQ"), QUEUE),
        (spec(&format!("{entry}    Properties:\n      Ret")), "RetentionInDays"),
        (spec(&format!("{entry}    Properties:\n      LogGroupClass: ")), "STANDARD"),
        (spec(&format!("{entry}    Metadata:\n      cloudrec:\n        ")), "MovedFrom"),
        (spec("Metadata:\n  cloudrec:\n    "), "AllowReplace"),
        (project("Environments:\n  dev:\n    "), "AssumeRole"),
    ];
    for (content, word) in completions {
        let offered = editor.offers(&content);
        assert!(offered.iter().any(|label| label == word), "{word}: {offered:?}");
    }
}
