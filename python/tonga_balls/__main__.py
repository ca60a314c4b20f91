"""`python -m tonga_balls`."""

from tonga_balls._apps.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
