#!/usr/bin/env python3
"""Races one batch of 200 pictures against 200 separate runs, and checks that both draw the same.

Usage: benchmarks/batch.py COMMAND MODEL.glb...   The models are copied in turn until there are 200.
"""
import filecmp
import os
import shutil
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

COUNT = 200


def render(*arguments):
    """Returns the seconds of wall time and of CPU time, and the peak memory in MB."""
    start = time.monotonic()
    child = subprocess.Popen([sys.argv[1], "render", "--size", "256x256", "--jobs", "1", *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit("a picture failed")
    return time.monotonic() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def report(name, wall, cpu, memory):
    print(f"{name:<16}{wall:8.1f} s{cpu:8.1f} s of CPU{memory:8.0f} MB", flush=True)


if len(sys.argv) < 3:
    sys.exit(__doc__)
with tempfile.TemporaryDirectory() as scratch:
    inputs, batch, separate = (Path(scratch, name) for name in ("inputs", "batch", "separate"))
    inputs.mkdir()
    separate.mkdir()
    files = [shutil.copyfile(model, inputs / f"{number}.glb") for number, model in zip(range(COUNT), cycle(sys.argv[2:]))]
    # The first run fills the driver's shader cache, for both sides.
    render(*files[: COUNT // 4], "--out-dir", batch)
    report(f"batch of {COUNT // 4}", *render(*files[: COUNT // 4], "--out-dir", batch))
    together = render(*files, "--out-dir", batch)
    report(f"batch of {COUNT}", *together)
    walls, cpus, memories = zip(*(render(file, "-o", separate / f"{file.stem}.png") for file in files))
    report(f"{COUNT} runs", sum(walls), sum(cpus), max(memories))
    print(f"the batch is {sum(walls) / together[0]:.1f} times as fast, and {sum(cpus) / together[1]:.1f} times by CPU time")
    if unlike := [name for name in os.listdir(batch) if not filecmp.cmp(batch / name, separate / name, shallow=False)]:
        sys.exit(f"these pictures differ: {unlike}")
