"""`python -m tonga_balls`."""

from tonga_balls._apps.cli import run_program

if __name__ == "__main__":
    run_program()
