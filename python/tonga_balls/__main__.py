"""`python -m tonga_balls`."""

from tonga_balls._cli import main

if __name__ == "__main__":
    raise SystemExit(main())
