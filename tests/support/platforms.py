"""Markers for the tests that are about one kind of system."""

import sys

import pytest


def _only_if(is_here, reason):
    return pytest.mark.skipif(not is_here, reason=reason)


WINDOWS = sys.platform == "win32"
_LINUX = sys.platform == "linux"

needs_fork = _only_if(not WINDOWS, "Windows has no fork")
needs_unix_signals = _only_if(not WINDOWS, "Windows has no SIGALRM, and no SIGTERM to catch")
needs_unix_files = _only_if(not WINDOWS, "Windows has no modes, FIFOs or pseudo-terminals")
needs_unix_shell = _only_if(not WINDOWS, "only a Unix shell closes a standard stream")
needs_linux_files = _only_if(_LINUX, "needs Linux's /proc or /dev")
needs_rlimits = _only_if(_LINUX, "caps memory with Linux's rlimits")
windows_only = _only_if(WINDOWS, "it is about Windows")
