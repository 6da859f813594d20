"""The one door from values and results up to `views`, which words and draws them."""

from __future__ import annotations

from types import ModuleType


def view(value: object) -> ModuleType:
    """The module of `views` for this kind of value, as in `view(result).summary(result)`."""
    from tfg_sim.views.lookup import view_of

    module = view_of(value)
    assert module, f"{type(value).__name__} is not listed in views/lookup.py"
    return module


class Shown:
    """A value that draws itself in a notebook."""

    def _repr_html_(self) -> str:
        return str(view(self).page(self).html())


class Summarised(Shown):
    """A result that can also give its answer in words."""

    @property
    def summary(self) -> str:
        """The answer, in a few sentences."""
        return str(view(self).summary(self))

    def __str__(self) -> str:
        return self.summary

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.summary}>"
