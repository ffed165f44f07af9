"""Tests the cloning against a local repository that stands in for GitHub."""

import os
import shutil
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from sources import SourceError, Sources, git


class SourcesTest(unittest.TestCase):
    def setUp(self) -> None:
        self.top = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.top)
        self.cache = self.top / "cache"
        settings = self.top / "gitconfig"
        settings.write_text(
            f'[url "file://{self.top}/"]\ninsteadOf = https://github.com/\n'
            "[user]\nname = Test\nemail = test@example.invalid\n"
        )
        # Git may use files only, so no test can reach the network.
        environment = mock.patch.dict(os.environ, GIT_CONFIG_GLOBAL=str(settings), GIT_ALLOW_PROTOCOL="file")
        environment.start()
        self.addCleanup(environment.stop)

        self.origin = self.top / "owner/games.git"
        (self.origin / "two words").mkdir(parents=True)
        git(self.origin, "init")
        self.pins = {"owner/games": self.commit({"a.p8": b"old\n\0", "two words/b.p8": b"b", "film.mp4": b"film"})}
        self.commit({"a.p8": b"new"})

    def commit(self, files: dict[str, bytes]) -> str:
        for name, data in files.items():
            (self.origin / name).write_bytes(data)
        git(self.origin, "add", ".")
        git(self.origin, "commit", "--message", "Change")
        return git(self.origin, "rev-parse", "HEAD").decode().strip()

    def test_gives_the_cart_files_of_the_pinned_commit(self) -> None:
        sources = Sources(self.pins, self.cache, None)
        self.assertEqual(sources.file("owner/games:a.p8").read_bytes(), b"old\n\0")
        self.assertEqual(sources.file("owner/games:two words/b.p8").read_bytes(), b"b")
        self.assertFalse(sources.file("owner/games:film.mp4").exists())

    def test_a_second_run_fetches_nothing(self) -> None:
        Sources(self.pins, self.cache, None).file("owner/games:a.p8")
        shutil.rmtree(self.origin)
        self.assertTrue(Sources(self.pins, self.cache, None).file("owner/games:a.p8").exists())

    def test_reads_the_users_own_clones(self) -> None:
        self.origin.rename(self.top / "owner+games")
        self.assertEqual(Sources(self.pins, self.cache, self.top).file("owner/games:a.p8").read_bytes(), b"old\n\0")

    def test_a_clone_that_the_user_lacks_is_not_fetched(self) -> None:
        with self.assertRaisesRegex(SourceError, "cannot get owner/games"):
            Sources(self.pins, self.cache, self.top).file("owner/games:a.p8")

    def test_a_failed_fetch_leaves_nothing(self) -> None:
        with self.assertRaisesRegex(SourceError, "cannot get owner/games at 1111"):
            Sources({"owner/games": "1" * 40}, self.cache, None).file("owner/games:a.p8")
        self.assertEqual(list(self.cache.iterdir()), [])


if __name__ == "__main__":
    unittest.main()
