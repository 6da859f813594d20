from pathlib import Path

import nbformat
import pytest
from jupyter_client import KernelManager
from nbclient import NotebookClient

NOTEBOOKS = sorted((Path(__file__).resolve().parents[1] / "notebooks").glob("*.ipynb"))

pytestmark = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


@pytest.fixture(scope="module")
def kernel():
    """One for all, since loading the package and the engine takes as long as a notebook does."""
    manager = KernelManager(client_class="jupyter_client.asynchronous.AsyncKernelClient")
    manager.start_kernel()
    yield manager
    manager.shutdown_kernel(now=True)


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", ())]


def test_notebook_is_stored_without_outputs(path):
    assert outputs(nbformat.read(path, as_version=4)) == []


def test_notebook_runs_and_draws(path, tmp_path, kernel):
    notebook = nbformat.read(path, as_version=4)
    afresh = f"import os; os.chdir({str(tmp_path)!r})\n%reset -f"
    notebook.cells.insert(0, nbformat.v4.new_code_cell(afresh))
    client = NotebookClient(notebook, kernel, timeout=900)
    client.execute()
    client.kc.stop_channels()
    # A drawing that fails does not stop a notebook, but leaves an error among its outputs.
    assert [output for output in outputs(notebook) if output.output_type == "error"] == []
    drawn = {kind for output in outputs(notebook) for kind in output.get("data", ())}
    assert drawn & {"text/html", "image/png"}
