"""Errors and warnings that a setting can fix.

The library names a setting as Python does, `stride=7`. The command shows the same advice as its
flag, `--stride 7`.
"""

from collections.abc import Callable
from typing import Any


class Advice:
    """A problem, and the settings to try. Any one of them would do.

    A value of `...` stands for one that the user must choose.
    """

    def __init__(self, problem: str, **settings: Any) -> None:
        super().__init__(problem)  # type: ignore[call-arg]
        self.problem, self.settings = problem, settings

    def worded(self, spell: Callable[[str, Any], str]) -> str:
        """The message, with each setting spelled by `spell(name, value)`."""
        choices = " or ".join(spell(name, value) for name, value in self.settings.items())
        return f"{self.problem}: use {choices}" if choices else self.problem

    def __str__(self) -> str:
        return self.worded(lambda name, value: f"{name}={'...' if value is ... else repr(value)}")


class SettingError(Advice, ValueError):
    """The run cannot go on with these settings.

    >>> print(SettingError("a stride of 8 would skip tokens", stride=7, bos=False))
    a stride of 8 would skip tokens: use stride=7 or bos=False
    """


class SettingWarning(Advice, UserWarning):
    """The run goes on, but its number may not be the one that was meant."""


def needs_models_extra(purpose: str, package: str | None) -> ValueError:
    """The error for a package that is missing because the extra `[models]` is not installed."""
    return ValueError(
        f"{purpose} needs {package}, from the extra [models]: "
        "repeat your pip install command with [models] after the wheel or folder"
    )
