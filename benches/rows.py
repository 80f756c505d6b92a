"""The benchmarks: what each runs, its targets, and how its figures are worked out."""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

import stacks
from process import InvalidRun, Usage
from server import Traffic, serve
from stacks import LOG_GROUP, PARAMETER, Stack

# Short commands run this often, and the median counts. All else runs once.
REPEATS = 3
# One that takes a few hundredths of a second is mostly the machine's noise.
REPEATS_IF_INSTANT = 21


@dataclass(frozen=True)
class Figure:
    work: str
    target: str
    measured: str
    is_met: bool


@dataclass(frozen=True)
class Bench:
    binary: Path
    peer: Path
    scale: float

    def scaled(self, count: int) -> int:
        return max(1, round(count * self.scale))

    @contextmanager
    def log_groups(self, count: int, **settings: int) -> Iterator[Stack]:
        """A stack that is not yet applied, in a sandbox of its own."""
        with serve(self.binary, **settings) as sandbox:
            yield stacks.cloudrec(self.binary, sandbox, LOG_GROUP, stacks.log_groups(count))


def typical(run: Callable[[], Usage], repeats: int = REPEATS) -> Usage:
    return sorted((run() for _ in range(repeats)), key=lambda usage: usage.seconds)[repeats // 2]


def near_limit(work: str, most: float, limit_name: str, seconds: float, limit: float) -> Figure:
    measured = f"{seconds / limit:.2f}x ({seconds:.2f} s against {limit:.2f} s)"
    return Figure(work, f"within {most}x of the {limit_name}", measured, seconds <= most * limit)


def latency(bench: Bench) -> Iterator[Figure]:
    count, latency_ms, parallelism = bench.scaled(1000), 100, 32
    with bench.log_groups(count) as stack:
        stack.apply()
        stack.sandbox.control("settings", latency_ms=latency_ms)
        runs = [stack.plan("--parallelism", str(parallelism)) for _ in range(REPEATS)]
    seconds, requests = median(usage.seconds for usage, _ in runs), max(traffic.total for _, traffic in runs)
    work = f"No-change plan, {count:,} resources, {latency_ms} ms a request, `--parallelism {parallelism}`"
    yield near_limit(work, 1.15, "latency limit", seconds, count / parallelism * latency_ms / 1000)
    yield Figure("", "one request a resource, plus one", f"{requests:,} requests", requests <= count + 1)


def throttle(bench: Bench) -> Iterator[Figure]:
    count, latency_ms, rate = bench.scaled(600), 50, 30
    with bench.log_groups(count) as stack:
        stack.apply()
        stack.sandbox.control("settings", latency_ms=latency_ms, rate=rate)
        usage, traffic = stack.plan()
    work = f"Plan, {count:,} resources, {latency_ms} ms a request, throttled to {rate} requests/s, default settings"
    # The throttle lets one second's requests through at once.
    yield near_limit(work, 1.25, "allowance", usage.seconds, max(count - rate, 1) / rate)
    measured = f"no failure, {traffic.refused / count:.1%} ({traffic.refused:,} refused)"
    yield Figure("", "no failure, at most 25% extra requests refused", measured, traffic.refused <= count / 4)


def chains(bench: Bench) -> Iterator[Figure]:
    count, length, seconds_each, latency_ms = bench.scaled(40), 5, 2, 20
    with serve(bench.binary, latency_ms=latency_ms, operation_ms=seconds_each * 1000) as sandbox:
        stack = stacks.cloudrec(bench.binary, sandbox, PARAMETER, stacks.parameter_chains(count, length))
        usage, traffic = stack.apply()
    work = f"Apply, {count} chains of {length} resources that take {seconds_each} s each, {latency_ms} ms a request"
    yield near_limit(work, 1.3, "critical path", usage.seconds, length * seconds_each)
    each = traffic.total / stack.count
    yield Figure("", "at most 10 requests a resource", f"{each:.1f} ({traffic.total:,} requests)", each <= 10)


def growth(bench: Bench) -> Iterator[Figure]:
    def apply(count: int) -> Usage:
        with bench.log_groups(count) as stack:
            return stack.apply()[0]

    def run(count: int) -> dict[str, Usage]:
        # The smaller apply takes under a second, so one run of it is mostly noise.
        applied = typical(lambda: apply(count))
        with bench.log_groups(count) as stack:
            stack.apply()
            planned = typical(lambda: stack.run(*stack.plan_command, "--offline"))
            if stack.sandbox.take_traffic().total:
                raise InvalidRun("the offline plan sent requests")
        return {"Apply": applied, "Offline plan": planned}

    count = bench.scaled(1000)
    small, large = run(count), run(10 * count)
    for command, usage in large.items():
        yield tenfold(f"{command}, {10 * count:,} resources against {count:,}", usage, small[command])
        yield Figure("", "under 300 MiB", f"{usage.peak_mib:.0f} MiB", usage.peak_mib < 300)


def apply_one_edit(stack: Stack, file: str, *flags: str) -> tuple[Usage, Traffic]:
    stack.edit(file, " 14", " 30")
    stack.sandbox.control("settings", latency_ms=50, rate=30)
    stack.sandbox.take_traffic()
    usage, traffic = stack.run(*stack.apply_command, *flags), stack.sandbox.take_traffic()
    groups = stack.sandbox.control("resources", type=LOG_GROUP)
    if sum(group["model"]["RetentionInDays"] == 30 for group in groups) != 1:
        raise InvalidRun("the edit did not reach exactly one resource")
    return usage, traffic


def edit(bench: Bench) -> Iterator[Figure]:
    count, rate = bench.scaled(1000), 30
    with bench.log_groups(count) as stack:
        stack.apply()
        usage, traffic = apply_one_edit(stack, "cloudrec.yaml", "--refresh", "changed")
    work = f"One edit in {count:,} resources, `apply --refresh changed`, 50 ms a request, {rate} requests/s"
    yield Figure(work, "at most 8 requests", f"{traffic.total} requests", traffic.total <= 8)
    reading_all = max(count - rate, 1) / rate
    measured = f"{reading_all / usage.seconds:.0f}x ({usage.seconds:.2f} s against {reading_all:.1f} s)"
    yield Figure("", "20x faster than reading all could be", measured, reading_all >= 20 * usage.seconds)


def tenfold(work: str, large: Usage, small: Usage) -> Figure:
    ratio = large.seconds / small.seconds
    measured = f"{ratio:.1f}x ({large.seconds:.3f} s against {small.seconds:.3f} s)"
    return Figure(work, "at most 13x the time", measured, ratio <= 13)


def lists(bench: Bench) -> Iterator[Figure]:
    def plan(type_name: str, key: str, resources: Callable[[int], stacks.Resources]) -> Usage:
        with serve(bench.binary) as sandbox:
            stacks.cloudrec(bench.binary, sandbox, type_name, resources(80)).apply()
            [live] = sandbox.control("resources", type=type_name)
            reverse = live["model"][key][::-1]
            sandbox.control("edit", type=type_name, identifier=live["identifier"], path=f"/{key}", value=reverse)
            stack = stacks.cloudrec(bench.binary, sandbox, type_name, resources(81))
            usage = typical(lambda: stack.run("plan"))
            stack.run(*stack.apply_command)
            if sandbox.control("resources", type=type_name)[0]["model"][key] == reverse:
                raise InvalidRun("the edit was not applied")
            return usage

    kinds = [
        ("rules", 100, "AWS::EC2::SecurityGroup", "SecurityGroupIngress", stacks.rules),
        ("addresses", 1000, "AWS::WAFv2::IPSet", "Addresses", stacks.addresses),
    ]
    for noun, base, type_name, key, resources in kinds:
        count = bench.scaled(base)
        small, large = (plan(type_name, key, partial(resources, size)) for size in (count, 10 * count))
        yield tenfold(f"Plan, {10 * count:,} {noun} against {count:,}, reversed, with one edit", large, small)


def echoes(bench: Bench) -> Iterator[Figure]:
    password = "benchmark-password"

    def notes(count: int, value: str) -> stacks.Resources:
        return {f"N{n}": {"Name": f"/n/{n}", "Type": "String", "Value": value} for n in range(count)}

    def plan(count: int, value: str) -> float:
        """The slower of two plans: with the value as it was applied, and in the clear, where state has its hash."""
        with serve(bench.binary) as sandbox:
            sandbox.control("secret", name="db", value=password)
            stack = stacks.cloudrec(bench.binary, sandbox, PARAMETER, notes(count, value))
            stack.apply()
            as_applied = typical(lambda: stack.plan()[0])
            stacks.write_spec(sandbox.folder / "cloudrec.yaml", PARAMETER, notes(count, password))
            return max(as_applied.seconds, typical(lambda: stack.plan()[0]).seconds)

    count, secret = bench.scaled(1000), "{{resolve:secretsmanager:db}}"
    one, all_of_them = (plan(size, secret) - plan(size, password) for size in (1, count))
    measured = f"the secret adds {all_of_them:.3f} s, and {one:.3f} s to a plan of one"
    yield Figure(
        f"Plan, {count:,} resources that echo one secret",
        "one slow hash for all: the secret adds under 50x what it adds to a plan of one",
        measured,
        all_of_them < 50 * one,
    )


def project(bench: Bench) -> Iterator[Figure]:
    def run(stack_count: int, count: int, *flags: str, **settings: int) -> dict[str, Usage]:
        with serve(bench.binary) as sandbox:
            stack = stacks.project(bench.binary, sandbox, min(stack_count, count), stacks.log_groups(count))
            applied = stack.apply()[0]
            sandbox.control("settings", **settings)
            return {"Apply": applied, "Plan": typical(lambda: stack.plan(*flags)[0])}

    count = bench.scaled(1000)
    small, large = run(1, count), run(20, 10 * count)
    for command, usage in large.items():
        work = f"{command}, 20 stacks of {10 * count:,} resources in all, against one of {count:,}"
        yield tenfold(work, usage, small[command])
        yield Figure("", "under 300 MiB", f"{usage.peak_mib:.0f} MiB", usage.peak_mib < 300)
    one, many = (run(size, count, "--parallelism", "32", latency_ms=50)["Plan"] for size in (1, 20))
    work = f"Plan, {count:,} resources in 20 stacks, 50 ms a request, `--parallelism 32`"
    yield near_limit(work, 1.2, "time of one stack", many.seconds, one.seconds)


def peer(bench: Bench) -> Iterator[Figure]:
    count, latency_ms, wide = bench.scaled(1000), 50, "Plan, both at parallelism 32"
    edit = "One edit at 30 requests/s, `--refresh changed` and `-refresh=false`"
    with bench.log_groups(count, latency_ms=latency_ms) as stack:
        ours = {
            "Validate": typical(lambda: stack.run("validate"), REPEATS_IF_INSTANT),
            "Apply": stack.apply()[0],
            "Plan": typical(lambda: stack.plan()[0]),
            wide: typical(lambda: stack.plan("--parallelism", "32")[0]),
        }
        ours[edit] = apply_one_edit(stack, "cloudrec.yaml", "--refresh", "changed")[0]
    with serve(bench.binary, latency_ms=latency_ms) as sandbox:
        tofu = stacks.opentofu(bench.peer, sandbox, LOG_GROUP, stacks.log_groups(count))
        theirs = {
            "Validate": typical(lambda: tofu.run("validate")),
            "Apply": tofu.apply()[0],
            "Plan": tofu.plan()[0],
            wide: tofu.plan("-parallelism=32")[0],
        }
        theirs[edit] = apply_one_edit(tofu, "main.tf", "-refresh=false")[0]
    for command, least in {"Validate": 150, "Plan": 18, "Apply": 12, wide: 5, edit: 1}.items():
        our, their = ours[command], theirs[command]
        ratio = their.seconds / our.seconds
        work = f"{command}, beside OpenTofu, {count:,} log groups, {latency_ms} ms a request"
        measured = f"{ratio:.1f}x ({our.seconds:.3f} s against {their.seconds:.2f} s)"
        yield Figure(work, f"{least}x faster" if least > 1 else "no slower", measured, ratio >= least)
        if command not in (wide, edit):
            share = our.peak_mib / their.peak_mib
            measured = f"{share:.1%} ({our.peak_mib:.0f} MiB against {their.peak_mib:.0f} MiB)"
            yield Figure("", "a fifteenth of the peak memory", measured, share <= 1 / 15)


def watch(bench: Bench) -> Iterator[Figure]:
    count, rounds = bench.scaled(20), 1000
    with bench.log_groups(count) as stack:
        stack.apply()
        usage = stack.run("watch", "--interval", "0", "--rounds", str(rounds))
        requests = stack.sandbox.expect_read(count).total
    if requests < rounds * count:
        raise InvalidRun(f"{requests} requests are too few for {rounds} rounds of {count} resources")

    def resident(tenth: int) -> float:
        sizes = [mib for seconds, mib in usage.resident if int(10 * seconds / usage.seconds) + 1 == tenth]
        if not sizes:
            raise InvalidRun("watch ended too soon for its memory to be sampled")
        return median(sizes)

    # The first tenth is left out: schemas, connections and the allocator's pools are still being set up.
    early, late = resident(2), resident(10)
    yield Figure(
        f"`watch --interval 0 --rounds {rounds}`, {count} resources",
        "resident size in the last tenth within 1.1x of the second",
        f"{late / early:.2f}x ({late:.1f} MiB against {early:.1f} MiB, over {usage.seconds:.1f} s)",
        late <= 1.1 * early,
    )


def code(bench: Bench) -> Iterator[Figure]:
    # Random bytes do not shrink, so the zip is as large as the code. Half is one file, and the rest small ones.
    megabytes, most_mib = bench.scaled(250), 150
    sizes = [megabytes * 500_000] + [25_000] * (megabytes * 20)
    function = {"Role": "arn:aws:iam::123456789012:role/app", "Code": "src"}
    with serve(bench.binary) as sandbox:
        sandbox.control("bucket", name="builds")
        (sandbox.folder / "src").mkdir()
        for index, size in enumerate(sizes):
            (sandbox.folder / "src" / str(index)).write_bytes(random.randbytes(size))
        stack = stacks.cloudrec(bench.binary, sandbox, "AWS::Lambda::Function", {"Function": function})
        usage = stack.run(*stack.apply_command, "--assets", "s3://builds")
        if not any(call["operation"] == "PutObject" for call in sandbox.control("calls")["calls"]):
            raise InvalidRun("nothing was uploaded")
    work = f"Apply, a function with {megabytes} MB of code in {len(sizes):,} files"
    measured = f"{usage.peak_mib:.0f} MiB, in {usage.seconds:.1f} s"
    yield Figure(work, f"under {most_mib} MiB", measured, usage.peak_mib < most_mib)


def moving(bench: Bench) -> Iterator[Figure]:
    count, latency_ms = bench.scaled(1000), 50
    with bench.log_groups(count) as stack:
        stack.apply()
        stack.sandbox.control("settings", latency_ms=latency_ms)
        planned = typical(lambda: stack.plan()[0])
        (stack.sandbox.folder / "terraform.tfstate").write_text(stacks.terraform_state(stacks.log_groups(count)))
        sources = {"terraform": ("terraform.tfstate",), "live": ("--type", LOG_GROUP)}
        imported = {source: typical(partial(stack.import_anew, source, *rest)) for source, rest in sources.items()}
    for source, usage in imported.items():
        work = f"`import {source}`, {count:,} resources, {latency_ms} ms a request"
        yield near_limit(work, 1.5, "time of a plan", usage.seconds, planned.seconds)


ROWS: dict[str, Callable[[Bench], Iterator[Figure]]] = {
    row.__name__: row
    for row in (latency, throttle, chains, edit, lists, echoes, growth, project, peer, watch, code, moving)
}
