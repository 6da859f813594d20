"""A benchmark that misses its target fails. None is run here: they take minutes."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
MEASURE = """
from benchmarks.verdicts import report, run_benchmark
run_benchmark(lambda: [report("First", "2 s", "1 s", {met}), report("Second", "1 s", "1 s")])
"""


@pytest.mark.parametrize(("met", "code", "said"), [(True, 0, ""), (False, 1, "Missed: First.")])
def test_a_miss_fails_the_run_once_everything_is_measured(met, code, said):
    command = [sys.executable, "-c", MEASURE.format(met=met)]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert (ran.returncode, ran.stderr.strip()) == (code, said)
    assert "Second" in ran.stdout


def test_every_benchmark_with_targets_is_run_that_way():
    sources = {path.name: path.read_text("utf-8") for path in ROOT.glob("benchmarks/*.py")}
    judged = [name for name, text in sources.items() if re.search("(?s)verdicts.*__main__", text)]
    assert judged
    assert [name for name in judged if "run_benchmark(" not in sources[name]] == []


def test_benchmarks_may_import_the_tests_but_no_test_imports_a_benchmark():
    imports = re.compile(r"^\s*(from|import) benchmarks", re.M)
    others = set(ROOT.glob("tests/**/*.py")) - {Path(__file__)}
    assert [path.name for path in others if imports.search(path.read_text("utf-8"))] == []
