"""Times whole commands in turn, so that a busy moment slows them all alike."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

TOOLS = Path(sys.executable).parent


def seconds(command, **options):
    start = time.perf_counter()
    subprocess.run(list(map(str, command)), check=True, capture_output=True, **options)
    return time.perf_counter() - start


def medians(contenders, rounds):
    """Each contender is a function that returns the seconds it took."""
    times = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, contender in contenders.items():
            times[name].append(contender())
    return {name: statistics.median(taken) for name, taken in times.items()}


def report(label, ours, theirs, target):
    verdict = "met" if ours / theirs <= target else "MISSED"
    times = f"{ours:6.2f} s /{theirs:6.2f} s = {ours / theirs:5.2f}"
    print(f"{label:<52}{times}  (at most {target}: {verdict})")


def report_amount(label, amount, unit, target):
    verdict = "met" if amount < target else "MISSED"
    print(f"{label:<52}{amount:8.2f} {unit}  (under {target}: {verdict})")


def with_memory(command, **options):
    """Seconds, and the most megabytes that the process and its workers held at once."""
    start, most = time.perf_counter(), 0
    with subprocess.Popen(
        list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options
    ) as process:
        while process.poll() is None:
            rows = subprocess.run(
                ["ps", "-o", "rss=", "-p", str(process.pid), "--ppid", str(process.pid)],
                capture_output=True,
                check=False,
            )
            most = max(most, sum(map(int, rows.stdout.split())) // 1024)
            time.sleep(0.2)
    assert process.returncode == 0
    return time.perf_counter() - start, most
