from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

NOTEBOOKS = sorted((Path(__file__).resolve().parents[1] / "notebooks").glob("*.ipynb"))

pytestmark = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", ())]


def test_notebook_is_stored_without_outputs(path):
    assert outputs(nbformat.read(path, as_version=4)) == []


def test_notebook_runs_and_draws(path, tmp_path):
    notebook = nbformat.read(path, as_version=4)
    # A drawing that fails does not stop a notebook, but leaves an error among its outputs.
    NotebookClient(notebook, timeout=900, resources={"metadata": {"path": tmp_path}}).execute()
    assert [output for output in outputs(notebook) if output.output_type == "error"] == []
    drawn = {kind for output in outputs(notebook) for kind in output.get("data", ())}
    assert drawn & {"text/html", "image/png"}
