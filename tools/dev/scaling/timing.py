"""Runs mote in a fresh folder, and measures its CPU time."""

import os
import resource
import shlex
import subprocess
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

PATIENCE_SECONDS = 60


class RunError(Exception):
    pass


@dataclass
class Job:
    command: str
    files: Mapping[str, str | bytes] = field(default_factory=dict)
    before: str = ""  # A command that prepares the folder, and is not timed.
    exit_code: int = 0
    # A file, and what it must hold afterwards. It shows that the work was done where the exit code cannot.
    leaves: tuple[str, str] | None = None


def run(mote: Path, command: str, folder: Path, exit_code: int) -> None:
    try:
        result = subprocess.run(
            [mote, *shlex.split(command)],
            cwd=folder,
            env=os.environ | {"XDG_DATA_HOME": str(folder / ".data")},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=PATIENCE_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise RunError(f"it ran for over {PATIENCE_SECONDS} s") from None
    if result.returncode != exit_code:
        said = (result.stdout + result.stderr).decode(errors="replace")[-400:]
        raise RunError(f"it exited with {result.returncode}: {said}")


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cpu_seconds(mote: Path, job: Job) -> float:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for path, content in job.files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content.encode() if isinstance(content, str) else content)
        if job.before:
            run(mote, job.before, folder, 0)
        start = children_seconds()
        run(mote, job.command, folder, job.exit_code)
        seconds = children_seconds() - start
        if job.leaves and job.leaves[1] not in (folder / job.leaves[0]).read_text():
            raise RunError(f"{job.leaves[0]} does not hold {job.leaves[1]!r}")
        return seconds
