"""Importing the libraries that only an extra installs."""

import importlib
from types import ModuleType

from tonga_balls._core.late_imports import importing


def require(module: str, extra: str) -> ModuleType:
    """Import `module`, or say which extra brings it."""
    try:
        with importing():
            return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"this needs {error.name or module}, which is not installed: "
            f"pip install 'tonga-balls[{extra}]'",
            name=error.name,
        ) from error
