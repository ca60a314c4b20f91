"""The name by which an executor's worker, of any release, finds its function."""

from tonga_balls._simulation.task import play_task

__all__ = ["play_task"]
