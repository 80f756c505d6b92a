"""The stacks that are measured, and the two tools that run them."""

import json
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from process import Usage, measure
from server import Sandbox, Traffic

Resources = Mapping[str, Mapping[str, object]]

LOG_GROUP = "AWS::Logs::LogGroup"
PARAMETER = "AWS::SSM::Parameter"


def log_groups(count: int) -> Resources:
    tags = [{"Key": "purpose", "Value": "benchmark"}]
    return {f"Group{n}": {"LogGroupName": f"/bench/{n}", "RetentionInDays": 14, "Tags": tags} for n in range(count)}


def parameter_chains(count: int, length: int) -> Resources:
    """Each parameter but a chain's first holds the name of the one before, and so must wait for it."""
    return {
        f"Chain{chain}Link{link}": {
            "Name": f"/bench/{chain}/{link}",
            "Type": "String",
            "Value": {"Ref": f"Chain{chain}Link{link - 1}"} if link else "first",
        }
        for chain in range(count)
        for link in range(length)
    }


def rules(count: int, first_port: int) -> Resources:
    ports = [first_port, *range(1001, 1000 + count)]
    ingress = [
        {"IpProtocol": "tcp", "FromPort": port, "ToPort": port, "CidrIp": block(n)} for n, port in enumerate(ports)
    ]
    return {"Group": {"GroupDescription": "web", "SecurityGroupIngress": ingress}}


def addresses(count: int, first: int) -> Resources:
    blocks = [f"192.168.{first}.0/24", *map(block, range(1, count))]
    return {"Set": {"Name": "callers", "Scope": "REGIONAL", "IPAddressVersion": "IPV4", "Addresses": blocks}}


def block(number: int) -> str:
    return f"10.{number // 250}.{number % 250}.0/24"


def terraform_state(groups: Resources) -> str:
    """What Terraform would hold of these log groups, as far as an import reads it."""
    instances = [{"index_key": name, "attributes": {"id": group["LogGroupName"]}} for name, group in groups.items()]
    resource = {"mode": "managed", "type": "aws_cloudwatch_log_group", "name": "this", "instances": instances}
    return json.dumps({"version": 4, "resources": [resource]})


@dataclass(frozen=True)
class Stack:
    """One tool's description of some resources, in a sandbox's folder."""

    sandbox: Sandbox
    program: Path
    environment: Mapping[str, str]
    apply_command: tuple[str, ...]
    plan_command: tuple[str, ...]
    """Exits 0 only if there is nothing to change."""
    type_name: str
    count: int

    def run(self, *arguments: str) -> Usage:
        return measure([self.program, *arguments], self.sandbox.folder, self.environment)

    def edit(self, file: str, old: str, new: str) -> None:
        """Replaces the first occurrence of a text."""
        path = self.sandbox.folder / file
        path.write_text(path.read_text().replace(old, new, 1))

    def apply(self) -> tuple[Usage, Traffic]:
        self.sandbox.expect_resources(self.type_name, 0)
        usage = self.run(*self.apply_command)
        self.sandbox.expect_resources(self.type_name, self.count)
        return usage, self.sandbox.take_traffic()

    def plan(self, *arguments: str) -> tuple[Usage, Traffic]:
        self.sandbox.take_traffic()
        return self.run(*self.plan_command, *arguments), self.sandbox.expect_read(self.count)

    def import_anew(self, *source: str) -> Usage:
        """Imports into a folder of its own, where no other stack tracks the resources."""
        with tempfile.TemporaryDirectory(dir=self.sandbox.folder) as folder:
            spec = ("-f", str(Path(folder, "cloudrec.yaml")))
            self.sandbox.take_traffic()
            usage = self.run("import", *source, *spec, "--yes")
            self.sandbox.expect_read(self.count)
            self.plan(*spec)
            return usage


def write_spec(file: Path, type_name: str, resources: Resources) -> None:
    lines = ["Resources:"]
    for name, properties in resources.items():
        lines += [f"  {name}:", f"    Type: {type_name}", "    Properties:"]
        lines += [f"      {key}: {json.dumps(value)}" for key, value in properties.items()]
    file.write_text("\n".join(lines) + "\n")


def project(binary: Path, sandbox: Sandbox, stacks: int, groups: Resources) -> Stack:
    """The log groups, shared out among so many stacks."""
    for n in range(stacks):
        write_spec(sandbox.folder / f"s{n}.yaml", LOG_GROUP, dict(list(groups.items())[n::stacks]))
    listed = {"Environments": {"dev": {}}, "Stacks": {f"s{n}": {"Spec": f"s{n}.yaml"} for n in range(stacks)}}
    (sandbox.folder / "cloudrec-project.yaml").write_text(json.dumps(listed))
    apply, plan = ("apply", "--yes", "--env", "dev"), ("plan", "--detailed-exitcode", "--env", "dev")
    return Stack(sandbox, binary, sandbox.environment(), apply, plan, LOG_GROUP, len(groups))


def cloudrec(binary: Path, sandbox: Sandbox, type_name: str, resources: Resources) -> Stack:
    write_spec(sandbox.folder / "cloudrec.yaml", type_name, resources)
    apply, plan = ("apply", "--yes"), ("plan", "--detailed-exitcode")
    return Stack(sandbox, binary, sandbox.environment(), apply, plan, type_name, len(resources))


TOFU_HEAD = """\
terraform {
  required_providers {
    aws = { source = "registry.terraform.io/hashicorp/aws" }
  }
}

provider "aws" {
  skip_metadata_api_check    = true
  skip_requesting_account_id = true
}
"""

TOFU_RESOURCE = """
resource "aws_cloudcontrolapi_resource" "{name}" {{
  type_name     = "{type_name}"
  desired_state = jsonencode({properties})
}}
"""


def opentofu(prefix: Path, sandbox: Sandbox, type_name: str, resources: Resources) -> Stack:
    """Writes a block for each resource, as the spec has an entry for each, and runs `tofu init` untimed."""
    blocks = (
        TOFU_RESOURCE.format(name=name, type_name=type_name, properties=json.dumps(properties))
        for name, properties in resources.items()
    )
    (sandbox.folder / "main.tf").write_text(TOFU_HEAD + "".join(blocks))
    settings = sandbox.folder / "tofurc"
    mirror = json.dumps(str(prefix / "plugins"))
    settings.write_text(f"provider_installation {{\n  filesystem_mirror {{ path = {mirror} }}\n}}\n")
    environment = sandbox.environment() | {"TF_CLI_CONFIG_FILE": str(settings), "CHECKPOINT_DISABLE": "1"}
    apply, plan = ("apply", "-auto-approve"), ("plan", "-detailed-exitcode")
    stack = Stack(sandbox, prefix / "bin/tofu", environment, apply, plan, type_name, len(resources))
    stack.run("init")
    return stack
