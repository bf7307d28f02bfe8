"""`fievre lab`: a working copy of the lessons, opened in JupyterLab."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

from fievre.cli.checks import check_port, make_jupyter_folder
from fievre.text.files import shipped, write_bytes
from fievre.text.language import _

FIRST_LESSON = "01-play.ipynb"
RECORD = ".fievre-copies.json"  # each copy's hash: one that still matches was never changed


def lab(folder: Path, arguments: Sequence[str]) -> None:
    words = [word for argument in arguments for word in argument.split("=", 1)]
    if "--port" in words[:-1] and "--ip" not in words:
        check_port(words[words.index("--port") + 1])
    make_jupyter_folder()
    folder = folder.expanduser()
    for name in copy_lessons(folder):
        print(_("Kept your {name}. Delete it to get a fresh copy.", name=name))

    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(  # type: ignore[no-untyped-call]
        [
            f"--ServerApp.root_dir={folder.resolve()}",
            f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}",
            # overrides.json turns off the question about news, which needs the network.
            f"--LabApp.app_settings_dir={Path(__file__).parent}",
            *arguments,
        ]
    )


def copy_lessons(folder: Path) -> list[str]:
    """Copy or update the lessons and the manual, and return the changed files that were kept."""
    source = shipped("notebooks")
    folder.mkdir(parents=True, exist_ok=True)
    copied, kept = _read_record(folder / RECORD), []
    for original in sorted(source.rglob("*.*")):
        name = original.relative_to(source).as_posix()
        if (
            original.suffix not in (".ipynb", ".md", ".png")
            or "/." in f"/{name}"
            or "saves/" in name
        ):
            continue
        target, content = folder / name, original.read_bytes()
        present = _hash(target.read_bytes()) if target.exists() else None
        if present not in (None, _hash(content), copied.get(name)):
            kept.append(name)
            continue
        if present != _hash(content):
            target.parent.mkdir(exist_ok=True)
            write_bytes(target, content)
        copied[name] = _hash(content)
        if original.suffix == ".ipynb":
            _trust(content)
    if folder.resolve() != source:
        write_bytes(folder / RECORD, json.dumps(copied, indent=1).encode())
    return kept


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _read_record(path: Path) -> dict[str, str]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def _trust(content: bytes) -> None:
    """Sign one of our own notebooks, as `jupyter trust` does, so that its pictures show."""
    import nbformat
    from nbformat.sign import NotebookNotary

    notary = NotebookNotary()  # type: ignore[no-untyped-call]
    notary.sign(nbformat.reads(content.decode(), as_version=4))  # type: ignore[no-untyped-call]
    notary.store.close()
