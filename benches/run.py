"""Measures cloudrec against its speed targets, on a simulated account, and prints a Markdown table.

Use a release build and a quiet Linux machine. State is written under TMPDIR, so point that at a real disk.
Exits 1 if a target is missed or a run fails.
"""

import argparse
import os
import platform
import sys
from pathlib import Path

from process import InvalidRun
from rows import REPEATS, REPEATS_IF_INSTANT, ROWS, Bench

TARGET = Path(__file__).resolve().parent.parent / "target"
INSTALL_PEER = "micromamba create -p {} -c conda-forge opentofu=1.11.5 terraform-provider-aws=6.46.0"


def parse_arguments() -> tuple[Bench, list[str]]:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--binary", type=Path, default=TARGET / "release/cloudrec", help="default: target/release/cloudrec"
    )
    parser.add_argument(
        "--peer",
        type=Path,
        default=TARGET / "peer",
        metavar="DIR",
        help="OpenTofu's conda prefix; default: target/peer",
    )
    parser.add_argument(
        "--only", action="extend", nargs="+", choices=ROWS, metavar="ROW", help=f"any of: {', '.join(ROWS)}"
    )
    parser.add_argument(
        "--scale",
        type=float,
        default=1,
        help="shrinks resource counts for a smoke run, such as 0.02; nothing is judged",
    )
    arguments = parser.parse_args()
    if not 0 < arguments.scale <= 1:
        parser.error("--scale must be above 0, and at most 1")
    if not (arguments.binary.is_file() and os.access(arguments.binary, os.X_OK)):
        parser.error(f"{arguments.binary} is not a program: run `cargo build --release`, or give --binary")
    if not Path(f"/proc/self/task/{os.getpid()}/children").exists():
        parser.error("measuring a process tree's memory needs Linux's /proc/PID/task/TID/children")
    bench = Bench(arguments.binary.resolve(), arguments.peer.resolve(), arguments.scale)
    return bench, [name for name in ROWS if name in (arguments.only or ROWS)]


def hardware() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    models = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    gib = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    return (
        f"{next(models, platform.machine())}, {len(os.sched_getaffinity(0))} logical cores, {gib:.1f} GiB, "
        f"Linux {platform.release()}; load average {os.getloadavg()[0]:.1f} at the start"
    )


def peer_versions(prefix: Path) -> str:
    """As installed: conda names each package's record NAME-VERSION-BUILD.json."""
    records = (path for name in ("opentofu", "terraform-provider-aws") for path in prefix.glob(f"conda-meta/{name}-*"))
    return ", ".join(path.stem.rpartition("-")[0] for path in records) or "versions unknown"


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def report(name: str, bench: Bench) -> bool:
    """Runs one benchmark and prints its rows. Returns whether it went without a miss or a failure."""
    try:
        figures = list(ROWS[name](bench))
    except (InvalidRun, OSError) as error:
        print_row(name, "", str(error).partition("\n")[0], "**failed**")
        print(f"{name}: {error}", file=sys.stderr)
        return False
    is_judged = bench.scale == 1
    for figure in figures:
        verdict = "met" if figure.is_met else "**missed**"
        print_row(figure.work, figure.target, figure.measured, verdict if is_judged else "not comparable")
    return not is_judged or all(figure.is_met for figure in figures)


def main() -> int:
    bench, names = parse_arguments()
    notes = [
        f"Hardware: {hardware()}.",
        "The server is simulated, and shares the machine.",
        f"Unthrottled plans, imports, growth rows and OpenTofu's validate are medians of {REPEATS} runs.",
        f"cloudrec's validate is the median of {REPEATS_IF_INSTANT}, and all else is one run.",
    ]
    if bench.scale != 1:
        notes.append(f"Resource counts are scaled by {bench.scale}: the figures are not comparable with the targets.")
    print_row("Work", "Target", "Measured", "Result")
    print("|---|---|---|---|")
    is_good = True
    for name in names:
        if name == "peer":
            if not (bench.peer / "bin/tofu").is_file():
                print_row("Beside OpenTofu", "", "OpenTofu is not installed", "skipped")
                notes.append(f"Install OpenTofu with `{INSTALL_PEER.format(bench.peer)}`, or give `--peer`.")
                continue
            notes.append(f"Peer: {peer_versions(bench.peer)}. Its memory includes the provider's.")
            notes.append("Each tool has its own defaults, except where a row says otherwise.")
        is_good &= report(name, bench)
    print("", *(f"- {note}" for note in notes), sep="\n")
    return 0 if is_good else 1


if __name__ == "__main__":
    sys.exit(main())
