"""`fievre play`: the table as a page of its own, served by Voilà on localhost."""

import os
import tempfile
from pathlib import Path
from typing import Any

import nbformat

from fievre.cli.checks import check_port, make_jupyter_folder

_FOLDER = "FIEVRE_PLAY_FOLDER"


def play(port: str | None, open_browser: bool) -> None:
    from voila.app import Voila

    options = [f"--port={check_port(port)}"] if port else []
    make_jupyter_folder()
    os.environ[_FOLDER] = os.getcwd()
    # Jupyter looks for voila/templates in each of these folders.
    folders = [str(Path(__file__).parent), os.environ.get("JUPYTER_PATH", "")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, folders))
    v4: Any = nbformat.v4
    cell = v4.new_code_cell("from fievre.cli.play import page\npage()")
    metadata = {
        "title": "La Fièvre de l'or",
        "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    }
    # Voilà serves the notebook's folder, so it gets an empty one.
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "fievre.ipynb"
        path.write_text(v4.writes(v4.new_notebook(cells=[cell], metadata=metadata)), "utf-8")
        options += ["--token", "--Voila.ip=127.0.0.1", f"--Voila.open_browser={open_browser}"]
        Voila.launch_instance([str(path), "--template=fievre", *options])


def page() -> object:
    """The kernel runs this. Games are saved where the command was typed."""
    from fievre import widgets

    os.chdir(os.environ[_FOLDER])
    return widgets.table()
