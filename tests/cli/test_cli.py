import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from jupyterlab.labapp import LabApp
from nbformat.sign import NotebookNotary

import fievre
from fievre.cli import lab, main
from tests.tools import ROOT


@pytest.fixture(autouse=True)
def launches(monkeypatch, tmp_path):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    monkeypatch.setenv("FIEVRE_LANG", "en")
    monkeypatch.setattr(LabApp, "launch_instance", (calls := []).append)
    return calls


def test_lab_copies_trusts_and_never_overwrites_a_change(capsys, monkeypatch):
    shipped = Path(shutil.copytree(ROOT / "notebooks", "shipped")).resolve()
    monkeypatch.setattr(lab, "shipped", lambda _: shipped)
    assert main(["lab", "my class"]) == 0
    first, second = Path("my class/01-play.ipynb"), Path("my class/02-dice.ipynb")
    assert NotebookNotary().check_signature(nbformat.read(first, 4))
    first.write_bytes(b"my work")
    for name in (first.name, second.name):  # a later release
        (shipped / name).write_bytes((shipped / name).read_bytes() + b"\n")
    assert main(["lab", "my class"]) == 0
    assert first.read_bytes() == b"my work"
    assert second.read_bytes() == (shipped / second.name).read_bytes()
    assert capsys.readouterr().out.startswith("Kept your 01-play.ipynb")


@pytest.mark.parametrize(
    ("arguments", "folder", "passed"),
    [
        ("--port 0", "fievre-lessons", "--port 0"),
        ("--no-browser here --ip 127.0.0.1 --lang fr", "here", "--no-browser --ip 127.0.0.1"),
        ("--ServerApp.x=1 here", "here", "--ServerApp.x=1"),
    ],
)
def test_other_arguments_go_on_to_jupyterlab(arguments, folder, passed, launches):
    assert main(["lab", *arguments.split()]) == 0
    assert launches[0][0] == f"--ServerApp.root_dir={Path(folder).resolve()}"
    assert launches[0][3:] == passed.split()


def test_help_and_version(capsys):
    for flag, words in [("--version", f"fievre {fievre.__version__}"), ("--help", "lab")]:
        with pytest.raises(SystemExit, match="0"):
            main([flag])
        assert words in capsys.readouterr().out


def test_a_refusal_is_one_line(capsys, launches):
    Path("file").write_bytes(b"")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        for arguments, words in [
            (["lab", "--lang", "de"], "Unknown language 'de'"),
            (["lab", "file/inside"], "Can't write"),
            (["lab", "--port", port], f"Port {port} is in use"),
        ]:
            assert main(arguments) == 1
            (line,) = capsys.readouterr().err.splitlines()
            assert words in line
    assert not launches


def test_an_install_from_git_runs_outside_the_checkout():
    if not (folder := os.environ.get("FIEVRE_TEST_GIT_INSTALL")):
        pytest.skip(".ci/run makes the install from git")
    from tests.browser.lab import serving

    script = """
import fievre
game = fievre.Game(["Ann", "Bob", "Cy"])
while not game.is_over:
    game.play(fievre.Bot("value")(game.view()))
print(fievre.text.files.shipped("data"))
"""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", folder)
        assert subprocess.check_output([sys.executable, "-c", script], text=True).startswith(folder)
        with serving(Path.cwd(), "lab", "lessons") as server:
            assert "01-play.ipynb" in server.url
    assert Path("lessons/01-play.ipynb").exists()
