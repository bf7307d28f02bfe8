"""Each game at the table has a file of its own in `saves/`, rewritten after every move."""

import os
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from fievre.game.game import Game
from fievre.game.loading import load
from fievre.text.files import read_bytes

REAL_CARDS = "-real-cards"  # in a file's name, so that its game resumes in that mode


class Saved(NamedTuple):
    file: str
    when: str
    players: list[str]
    round: int
    is_over: bool


class Autosave:
    def __init__(self, folder: Path, real_cards: bool = False, file: str | None = None) -> None:
        self.folder, self.real_cards = folder, real_cards
        self.path = folder / Path(file).name if file else None
        self._written = read_bytes(self.path) if self.path else b""

    def write(self, game: Game) -> None:
        """If another table has written to the file since, leave it and start a new one."""
        self.folder.mkdir(parents=True, exist_ok=True)
        if not (self.path and self.path.is_file() and self.path.read_bytes() == self._written):
            name = f"{datetime.now():%Y-%m-%d-%H%M}-{os.urandom(3).hex()}"
            self.path = self.folder / f"{name}{REAL_CARDS * self.real_cards}.json"
        game.save(self.path)
        self._written = self.path.read_bytes()


def saved_games(folder: Path, most: int = 30) -> list[Saved]:
    """The newest games in a folder. A damaged one is listed, and refused when opened."""
    found = []
    paths = [path for path in folder.glob("*.json") if path.is_file()]
    for path in sorted(paths, key=lambda path: -path.stat().st_mtime)[:most]:
        when = f"{datetime.fromtimestamp(path.stat().st_mtime):%Y-%m-%d %H:%M}"
        try:
            game = load(path)
            found.append(Saved(path.name, when, game.players, game.round, game.is_over))
        except ValueError:
            found.append(Saved(path.name, when, [], 0, False))
    return found
