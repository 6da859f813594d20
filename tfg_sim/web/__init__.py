"""The workbench: a thin shell over the Python API, in the browser."""
