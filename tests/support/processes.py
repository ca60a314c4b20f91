"""Runs code in a fresh interpreter, for what a process settles once or cannot recover from."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from pathlib import Path

# Only a hang takes this long.
PATIENCE = 120

HANG_UP = signal.SIGBREAK if sys.platform == "win32" else signal.SIGHUP


def environment(kernel=None):
    variables = {name: value for name, value in os.environ.items() if name != "TONGA_BALLS_KERNEL"}
    tests = [path for path in sys.path if Path(path).is_relative_to(Path(__file__).parent.parent)]
    paths = [*tests, *filter(None, [os.environ.get("PYTHONPATH")])]
    variables["PYTHONPATH"] = os.pathsep.join(paths)
    variables["OPENBLAS_NUM_THREADS"] = "1"  # NumPy's idle threads would spin at each start.
    if kernel is not None:
        variables["TONGA_BALLS_KERNEL"] = kernel
    return variables


def run_python(*arguments, kernel=None, cwd=None, typed=None):
    return subprocess.run(
        [sys.executable, *arguments],
        env=environment(kernel),
        cwd=cwd,
        input=typed,
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
        check=False,
    )


def call_in_process(function, *arguments, kernel=None, timeout=PATIENCE):
    """The result of a module-level function, called in a new process."""
    done = subprocess.run(
        [sys.executable, __file__],
        env=environment(kernel),
        input=pickle.dumps((function, arguments)),
        stdout=subprocess.PIPE,
        timeout=timeout,
        check=True,
    )
    return pickle.loads(done.stdout)


def ctrl_c_after(seconds):
    """The signal comes from a Python thread, which runs only if native work lets it."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(seconds, send_signal, [os.getpid(), signal.SIGINT]).start()


def send_signal(pid, number):
    """On Windows, where `os.kill` would end the process, this is Ctrl-C or Ctrl-Break.

    A console delivers those on a new thread that runs `CtrlRoutine`. Doing the same here needs no
    console, and spares the other processes that share one.
    """
    if sys.platform != "win32":
        return os.kill(pid, number)
    import _winapi
    import ctypes

    event = {signal.SIGINT: signal.CTRL_C_EVENT, signal.SIGBREAK: signal.CTRL_BREAK_EVENT}[number]
    process = _winapi.OpenProcess(_winapi.PROCESS_ALL_ACCESS, False, pid)
    routine, start = ctypes.windll.kernelbase.CtrlRoutine, ctypes.windll.kernel32.CreateRemoteThread
    thread = start(process, None, 0, routine, int(event), 0, None)
    _winapi.WaitForSingleObject(thread, PATIENCE * 1000)
    for handle in (thread, process):
        _winapi.CloseHandle(handle)


def status_after(number):
    """The exit status of a command that this signal has ended."""
    if sys.platform != "win32":
        return -number
    return 0xC000013A if number == signal.SIGINT else 128 + number  # STATUS_CONTROL_C_EXIT


def peak_megabytes():
    """The most memory that this process has held."""
    if sys.platform == "win32":
        import psutil

        return psutil.Process().memory_info().peak_wset / 2**20
    if sys.platform == "darwin":
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    # Linux's `getrusage` starts from the parent's peak.
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def _answer_call():
    function, arguments = pickle.load(sys.stdin.buffer)
    pickle.dump(function(*arguments), sys.stdout.buffer)


if __name__ == "__main__":
    _answer_call()
