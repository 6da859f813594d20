"""A real Dask scheduler and worker processes on this machine, reachable only from it."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

# Dask serves health pages even with no dashboard, so that port is pinned to loopback as well.
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
START_SECONDS = 120


@dataclass
class LocalCluster:
    address: str
    scheduler: subprocess.Popen
    workers: list[subprocess.Popen]


@contextmanager
def local_cluster(workers=2):
    """Workers of one thread each. Every process is ended when the block is left."""
    from distributed import Client

    started = []

    def start(*args):
        command = [sys.executable, "-m", "dask", *args, *LOOPBACK]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        started.append(subprocess.Popen(command, cwd=folder, **quiet))
        return started[-1]

    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        try:
            card = Path(folder, "scheduler.json")
            scheduler = start("scheduler", "--port", "0", "--scheduler-file", str(card))
            address = _address(card, scheduler)
            how = ("--nthreads", "1", "--no-nanny", "--local-directory", folder)
            pool = [start("worker", address, *how) for _ in range(workers)]
            with Client(address, set_as_default=False) as client:
                client.wait_for_workers(workers, timeout=START_SECONDS)
            yield LocalCluster(address, scheduler, pool)
        finally:
            for process in started:
                process.kill()
                process.wait()


def _address(card, scheduler):
    deadline = time.monotonic() + START_SECONDS
    while scheduler.poll() is None and time.monotonic() < deadline:
        try:
            return json.loads(card.read_text(encoding="utf-8"))["address"]
        except (OSError, ValueError):
            time.sleep(0.05)
    raise RuntimeError("The Dask scheduler did not start.")
