#!/usr/bin/env python3
"""Rebuilds bundle.zip from two wheels on PyPI: cfn-lint (AWS) and google-api-python-client (Cloud Run).

The output is the same, byte for byte, for the same versions.
"""

import argparse
import functools
import json
import operator
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Any

Schema = dict[str, Any]

PROSE = {"description", "title", "examples", "$comment", "$schema", "sourceUrl", "documentationUrl", "resourceLink"}
NAMED_CHILDREN = {"properties", "definitions", "patternProperties", "handlers"}
CHILDREN = {"items", "additionalProperties", "if", "then", "else", "not", "contains", "handlerSchema"}
LISTED_CHILDREN = {"allOf", "anyOf", "oneOf", "prefixItems"}
FIRST_REGIONS = ["us-east-1", "us-west-2"]
RUN_VERBS = {
    "create": ["create", "get"],
    "read": ["get"],
    "update": ["update", "get"],
    "delete": ["delete"],
    "list": ["list"],
}
# cfn-lint's schemas serve a linter. Where that makes one wrong for Cloud Control: the type, the place, and its value.
CORRECTIONS: list[tuple[str, list[str], Any]] = [
    # The catalog is selected by an empty map, not by text.
    ("AWS::LakeFormation::TagAssociation", ["definitions", "CatalogResource"], {"type": "object"}),
]


def download(requirement: str, folder: Path) -> zipfile.ZipFile:
    subprocess.run([sys.executable, "-m", "pip", "download", "-q", "--no-deps", "-d", folder, requirement], check=True)
    return zipfile.ZipFile(next(folder.glob("*.whl")))


def without_prose(node: Any) -> Any:
    if not isinstance(node, dict):
        return node
    kept: Schema = {}
    for key, value in node.items():
        if key in NAMED_CHILDREN:
            kept[key] = {name: without_prose(child) for name, child in value.items()}
        elif key in LISTED_CHILDREN:
            kept[key] = [without_prose(child) for child in value]
        elif key in CHILDREN:
            kept[key] = without_prose(value)
        elif key not in PROSE:
            kept[key] = value
    return kept


def aws_schemas(wheel: zipfile.ZipFile) -> dict[str, Schema]:
    """Every type of every region, as the first region that has it describes it."""
    root = "cfnlint/data/"
    regions = sorted(n for n in wheel.namelist() if n.startswith(root + "schemas/providers/") and n.endswith(".json"))
    digests: dict[str, str] = {}
    for region in [f"{root}schemas/providers/{name}.json" for name in FIRST_REGIONS] + regions:
        digests = json.loads(wheel.read(region)) | digests
    stateful = json.loads(wheel.read(root + "AdditionalSpecs/StatefulResources.json"))["ResourceTypes"]
    schemas = {}
    for name, digest in digests.items():
        if name.count("::") == 2:
            schema = without_prose(json.loads(wheel.read(f"{root}schemas/resources/{digest}.json")))
            schemas[name] = schema | ({"holdsData": True} if name in stateful else {})
    for name, (*parents, key), value in CORRECTIONS:
        functools.reduce(operator.getitem, parents, schemas[name])[key] = value
    return schemas


def run_schema(kind: str, models: dict[str, Schema]) -> Schema:
    """A Cloud Run resource of the discovery document, in the form of a registry schema."""
    definitions: dict[str, Schema] = {}
    read_only = ["/properties/id", "/properties/etag"]

    def convert(node: Schema, pointer: str, output: bool) -> Schema:
        if not output and (node.get("readOnly") or node.get("description", "").startswith("Output only")):
            read_only.append(pointer)
            output = True
        if "$ref" in node:
            name = node["$ref"].removeprefix("GoogleCloudRunV2")
            definitions[name] = convert(models[node["$ref"]], pointer, output)
            return {"$ref": f"#/definitions/{name}"}
        if "properties" in node:
            fields = {k: convert(v, f"{pointer}/{k}", output) for k, v in sorted(node["properties"].items())}
            return {"type": "object", "additionalProperties": False, "properties": fields}
        if "additionalProperties" in node:
            values = convert(node["additionalProperties"], f"{pointer}/*", output)
            return {"type": "object", "additionalProperties": False, "patternProperties": {".*": values}}
        if "items" in node:
            return {"type": "array", "items": convert(node["items"], f"{pointer}/*", output)}
        return {key: node[key] for key in ("type", "enum", "format") if key in node and node[key] != "any"}

    schema = convert(models[f"GoogleCloudRunV2{kind}"], "/properties", False)
    text = {"type": "string", "minLength": 1}
    name = {"type": "string", "pattern": "^[a-z]([-a-z0-9]*[a-z0-9])?$", "maxLength": 49 if kind == "Service" else 63}
    # `name` is the short name that a user chooses; `id` is the full resource name.
    placing = {"project": text, "location": text, "name": name}
    fields = {key: value for key, value in schema["properties"].items() if key != "name"}
    return schema | {
        "typeName": f"GCP::Run::{kind}",
        "properties": placing | fields | {"id": {"type": "string"}},
        "definitions": definitions,
        "required": [*placing, "template"],
        "primaryIdentifier": ["/properties/id"],
        "createOnlyProperties": [f"/properties/{key}" for key in placing],
        "readOnlyProperties": read_only,
        "tagging": {"taggable": False},
        "handlers": {
            handler: {"permissions": [f"run.{kind.lower()}s.{verb}" for verb in verbs], "timeoutInMinutes": 20}
            for handler, verbs in RUN_VERBS.items()
        },
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cfn-lint", default="1.64.0", metavar="VERSION")
    parser.add_argument("--google-client", default="2.204.1", metavar="VERSION")
    versions = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        schemas = aws_schemas(download(f"cfn-lint=={versions.cfn_lint}", Path(scratch, "aws")))
        google = download(f"google-api-python-client=={versions.google_client}", Path(scratch, "google"))
        models = json.loads(google.read("googleapiclient/discovery_cache/documents/run.v2.json"))["schemas"]
    schemas |= {f"GCP::Run::{kind}": run_schema(kind, models) for kind in ("Job", "Service")}

    managed = {n: s for n, s in schemas.items() if {"create", "read", "delete"} <= set(s.get("handlers", {}))}
    entries = {name: json.dumps(schema, separators=(",", ":")) for name, schema in managed.items()}
    entries["unmanageable"] = "\n".join(sorted(set(schemas) - set(managed)))
    with zipfile.ZipFile(Path(__file__).with_name("bundle.zip"), "w") as bundle:
        for name, text in sorted(entries.items()):
            bundle.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED, 9)
    print(f"{len(managed)} types")


if __name__ == "__main__":
    main()
