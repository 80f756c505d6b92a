"""A private `cloudrec sandbox serve`, with a working folder and an environment that leads only to it."""

import http.client
import json
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from process import InvalidRun


@dataclass(frozen=True)
class Traffic:
    total: int
    refused: int
    read: int
    """How many different resources were read successfully."""


@dataclass(frozen=True)
class Sandbox:
    url: str
    folder: Path

    def environment(self) -> dict[str, str]:
        return {
            "HOME": str(self.folder),
            "AWS_ENDPOINT_URL": self.url,
            "AWS_REGION": "us-east-1",
            "AWS_ACCESS_KEY_ID": "benchmark",
            "AWS_SECRET_ACCESS_KEY": "benchmark",
            "AWS_EC2_METADATA_DISABLED": "true",
        }

    def control(self, command: str, **fields: object) -> Any:
        with closing(http.client.HTTPConnection(self.url.removeprefix("http://"), timeout=120)) as connection:
            connection.request("POST", "/_sandbox", json.dumps({"do": command, **fields}).encode())
            reply = connection.getresponse()
            if reply.status != 200:
                raise InvalidRun(f"the sandbox refused `{command}`\n{reply.read().decode()}")
            return json.load(reply)

    def take_traffic(self) -> Traffic:
        """The requests since this was last called."""
        log = self.control("calls", clear=True)
        reads = (call for call in log["calls"] if call["operation"] == "GetResource" and call["status"] == 200)
        return Traffic(log["total"], log["refused"], len({call["identifier"] for call in reads}))

    def expect_resources(self, type_name: str, count: int) -> None:
        found = len(self.control("resources", type=type_name))
        if found != count:
            raise InvalidRun(f"the account holds {found} of {type_name}, not {count}")

    def expect_read(self, count: int) -> Traffic:
        traffic = self.take_traffic()
        if traffic.read != count:
            raise InvalidRun(f"{traffic.read} resources were read, not {count}")
        return traffic


@contextmanager
def serve(binary: Path, **settings: int) -> Iterator[Sandbox]:
    with (
        tempfile.TemporaryDirectory(prefix="cloudrec-bench-") as folder,
        tempfile.TemporaryFile("w+") as messages,
        subprocess.Popen(
            [binary, "sandbox", "serve"], cwd=folder, env={}, stdout=subprocess.PIPE, stderr=messages, text=True
        ) as server,
    ):
        try:
            url = server.stdout.readline().strip() if server.stdout else ""
            if not url.startswith("http://127.0.0.1:"):
                messages.seek(0)
                raise InvalidRun(f"`sandbox serve` printed {url!r}, not a loopback URL\n{messages.read()}")
            sandbox = Sandbox(url, Path(folder))
            sandbox.control("settings", **settings)
            yield sandbox
        finally:
            server.kill()
