"""Runs a command, and measures its wall time and memory. Needs Linux's /proc."""

import os
import resource
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path

LONGEST_SECONDS = 3600


class InvalidRun(Exception):
    """A command failed, or did not do the work that it was timed for."""


@dataclass(frozen=True)
class Usage:
    seconds: float
    peak_mib: float
    resident: Sequence[tuple[float, float]]
    """Seconds since the start, and the MiB resident then."""


def _statuses(pid: int) -> Iterator[dict[str, str]]:
    """The status of a process and of each descendant, less those that end meanwhile."""
    try:
        lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    except OSError:
        return
    status = {key: value for key, _, value in (line.partition(":") for line in lines)}
    if "VmRSS" in status:
        yield status
    children: list[str] = []
    try:
        for thread in Path(f"/proc/{pid}/task").iterdir():
            children += (thread / "children").read_text().split()
    except OSError:
        pass
    for child in children:
        yield from _statuses(int(child))


def _memory(pid: int) -> tuple[float, float]:
    """The MiB resident in a process tree, and the highest that any one member has reached."""
    # A program counts once, since its processes share pages.
    programs: dict[str, int] = {}
    highest = 0
    for status in _statuses(pid):
        programs[status["Name"]] = max(programs.get(status["Name"], 0), int(status["VmRSS"].split()[0]))
        highest = max(highest, int(status["VmHWM"].split()[0]))
    return sum(programs.values()) / 1024, highest / 1024


def _reap(process: subprocess.Popen[bytes]) -> tuple[float, float]:
    """Waits for the end. Returns its time, and the kernel's figure for peak MiB, or 0 if that says nothing."""
    _, status, usage = os.wait4(process.pid, 0)
    ended = time.perf_counter()
    process.returncode = os.waitstatus_to_exitcode(status)
    # A child inherits this script's peak, so only a higher one is its own.
    is_own = usage.ru_maxrss > resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return ended, usage.ru_maxrss / 1024 if is_own else 0


def measure(command: Sequence[str | Path], folder: Path, environment: Mapping[str, str]) -> Usage:
    """Runs a command that must exit 0. Its output goes to a file, so that no reader slows it."""
    name = " ".join([Path(command[0]).name, *map(str, command[1:])])
    resident: list[tuple[float, float]] = []
    peak = 0.0
    with tempfile.TemporaryFile() as output, ThreadPoolExecutor(1) as pool:
        started = time.perf_counter()
        process = subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
        end = pool.submit(_reap, process)
        try:
            while not end.done():
                elapsed = time.perf_counter() - started
                if elapsed > LONGEST_SECONDS:
                    raise InvalidRun(f"`{name}` did not end in {LONGEST_SECONDS} s")
                now, highest = _memory(process.pid)
                if now:
                    resident.append((elapsed, now))
                peak = max(peak, now, highest)
                # Often at first, for a short command; seldom later, to leave the processor to a long one.
                wait([end], timeout=min(0.1, max(0.005, elapsed / 20)))
        finally:
            if not end.done():
                os.killpg(process.pid, signal.SIGKILL)
        ended, kernel_peak = end.result()
        if process.returncode != 0:
            output.seek(max(0, output.seek(0, os.SEEK_END) - 2000))
            raise InvalidRun(f"`{name}` exited {process.returncode}\n{output.read().decode(errors='replace')}")
    return Usage(ended - started, max(peak, kernel_peak), resident)
