"""The built wheel is whole, and works away from the checkout without writing to itself."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
RUN = """
import sys, tfg_sim.cli
assert tfg_sim.__file__.startswith(sys.argv[1]), tfg_sim.__file__
tfg_sim.cli.main(sys.argv[2:])
"""


def test_the_main_job_runs_from_the_wheel_and_leaves_the_package_untouched(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    installed = set(site.rglob("*"))

    job = ["report", "--quick", "--games", "20", "--out", "report"]
    ran = subprocess.run(
        [sys.executable, "-B", "-c", RUN, site, *job],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(site)},
        capture_output=True,
        check=False,
    )

    assert ran.returncode == 0, ran.stderr.decode(errors="replace")
    assert "Charizard" in (tmp_path / "report" / "index.html").read_text("utf-8")
    assert set(site.rglob("*")) == installed
