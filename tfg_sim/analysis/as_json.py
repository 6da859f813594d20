"""JSON for the parts of a result whose fields are just what it should hold."""

from __future__ import annotations

from dataclasses import fields
from typing import Any


class FieldsAsJson:
    """For a dataclass. Its fields become public: a later release may not rename them."""

    def to_json(self: Any) -> dict[str, Any]:
        return {field.name: _plain(getattr(self, field.name)) for field in fields(self)}


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return list(map(_plain, value))
    if isinstance(value, dict):
        return {name: _plain(part) for name, part in value.items()}
    return value.to_json() if hasattr(value, "to_json") else value
