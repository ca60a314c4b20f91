"""Finds a Chromium for the browser tests. Run as a script, it installs one if there is none."""

import os
import shutil
import subprocess
import sys

# Debian's package and its program. It runs the tests in half the time that the whole browser does.
HEADLESS = "chromium-headless-shell"
NAMES = [HEADLESS, "chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]


def find_chromium(playwright):
    """`CHROMIUM` names the program; else the system's, else the one that Playwright installs."""
    chosen = os.environ.get("CHROMIUM")
    candidates = [chosen] if chosen else [*NAMES, playwright.chromium.executable_path]
    return next(filter(None, map(shutil.which, candidates)), None)


def installers():
    if shutil.which("apt-get") and os.geteuid() == 0:
        yield [["apt-get", "update", "-qq"], ["apt-get", "install", "-y", "-qq", HEADLESS]]
    yield [[sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]]


def main():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        for commands in [] if os.environ.get("CHROMIUM") else installers():
            if find_chromium(playwright):
                break
            for command in commands:
                subprocess.run(command, check=False)
        if find_chromium(playwright):
            return 0
    print("No Chromium was found or could be installed: the browser tests will be SKIPPED.")
    print("Install one, or name one with CHROMIUM=/path/to/it.")
    return 1 if os.environ.get("CI") else 0


if __name__ == "__main__":
    sys.exit(main())
