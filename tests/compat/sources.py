"""Gets the public carts and recordings, which belong to their authors and so are not stored in this project."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

CART_FILES = re.compile(r"\.(p8|png|rom|lua|p8lua|p8l|txt|blah|printh|wav)$", re.IGNORECASE)


class SourceError(Exception):
    """A repository's pinned commit cannot be had."""


def git(clone: Path, *args: str, stdin: bytes = b"") -> bytes:
    # A repository that has gone would otherwise make git ask for a password.
    environment = {**os.environ, "GIT_TERMINAL_PROMPT": "0"}
    done = subprocess.run(["git", "-C", clone, *args], input=stdin, capture_output=True, env=environment, check=False)
    if done.returncode:
        raise SourceError(done.stderr.decode(errors="replace").strip())
    return done.stdout


def write_cart_files(clone: Path, commit: str, folder: Path) -> None:
    """Writes only the kinds of file that a check or a cart reads, since whole repositories are large."""
    paths, objects = [], []
    for entry in git(clone, "ls-tree", "-rz", commit).split(b"\0")[:-1]:
        facts, path = os.fsdecode(entry).split("\t", 1)
        if CART_FILES.search(path) and ".." not in Path(path).parts:
            paths.append(folder / path)
            objects.append(facts.split()[2] + "\n")

    # Each answer is "ID TYPE SIZE", then the bytes and a newline. A partial clone may answer "ID missing".
    answers, start = git(clone, "cat-file", "--batch", stdin="".join(objects).encode()), 0
    for file in paths:
        body = answers.index(b"\n", start) + 1
        header, start = answers[start:body].split(), body
        if header[1] != b"missing":
            size = int(header[2])
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(answers[body : body + size])
            start += size + 1


class Sources:
    """Public repositories at their pinned commits, laid out as plain files in `cache`.

    `clones` is a folder of the user's own clones, which is only read. Without it, each commit is fetched from GitHub.
    """

    def __init__(self, commits: dict[str, str], cache: Path, clones: Path | None) -> None:
        self.commits, self.cache, self.clones = commits, cache, clones

    def file(self, place: str) -> Path:
        """The file that `OWNER/NAME:PATH` names."""
        repo, path = place.split(":", 1)
        tree = self.cache / f"{repo.replace('/', '+')}@{self.commits[repo][:12]}"
        if not tree.exists():
            try:
                self.lay_out(repo, tree)
            except SourceError as error:
                raise SourceError(f"cannot get {repo} at {self.commits[repo]}: {error}") from None
        return tree / path

    def lay_out(self, repo: str, tree: Path) -> None:
        self.cache.mkdir(parents=True, exist_ok=True)
        # The tree gets its name last, so that an interrupted run leaves nothing that looks complete.
        with tempfile.TemporaryDirectory(dir=self.cache) as scratch:
            draft = Path(scratch) / "tree"
            draft.mkdir()
            write_cart_files(self.clone_of(repo, Path(scratch)), self.commits[repo], draft)
            draft.rename(tree)

    def clone_of(self, repo: str, scratch: Path) -> Path:
        if self.clones:
            clone = self.clones / repo.replace("/", "+")
            return clone / "repo" if (clone / "repo").is_dir() else clone
        print(f"Cloning {repo}", file=sys.stderr)
        git(scratch, "init", "--quiet", "--bare", "clone")
        git(scratch / "clone", "fetch", "--quiet", "--depth=1", f"https://github.com/{repo}.git", self.commits[repo])
        return scratch / "clone"
