"""The `fievre` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

import fievre
from fievre.text.language import _, set_language


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> None:  # type: ignore[override]
        self.exit(2, f"fievre: {message} (see {self.prog} --help)\n")


def _parser() -> argparse.ArgumentParser:
    # No abbreviations: they would swallow options that are meant for JupyterLab.
    shared = _Parser(add_help=False, allow_abbrev=False)
    shared.add_argument("--lang", default=argparse.SUPPRESS, help="en (default) or fr")
    shared.add_argument("--version", action="version", version=f"fievre {fievre.__version__}")
    parser = _Parser(
        prog="fievre",
        description=str(fievre.__doc__).split("\n")[0],
        parents=[shared],
        allow_abbrev=False,
    )
    commands = parser.add_subparsers(dest="command", metavar="command")

    def command(name: str, summary: str, more: str = "") -> argparse.ArgumentParser:
        return commands.add_parser(
            name,
            help=summary,
            description=f"{summary}. {more}",
            parents=[shared],
            allow_abbrev=False,
        )

    lab = command(
        "lab",
        "Copy the lessons to a folder and open them in JupyterLab",
        "A notebook that you have changed is never overwritten. Other options go to JupyterLab.",
    )
    lab.add_argument(
        "folder",
        nargs="?",
        metavar="DIR",
        type=Path,
        default="fievre-lessons",
        help="default: %(default)s",
    )
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    ours, theirs = _split(list(sys.argv[1:] if arguments is None else arguments))
    options = parser.parse_args(ours)
    try:
        if language := getattr(options, "lang", os.environ.get("FIEVRE_LANG")):
            set_language(language)
            os.environ["FIEVRE_LANG"] = language  # for the kernels
        if options.command == "lab":
            from fievre.cli.lab import lab

            lab(options.folder, theirs)
        else:
            parser.print_help()
    except ValueError as error:
        print(f"fievre: {error}", file=sys.stderr)
        return 1
    except OSError as error:
        message = _("Can't write {path}: {why}.", path=error.filename, why=error.strerror)
        print(f"fievre: {message}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _split(arguments: list[str]) -> tuple[list[str], list[str]]:
    """Our arguments, and JupyterLab's. argparse would take the 9000 of `--port 9000` for DIR."""
    if "lab" not in arguments[:3]:
        return arguments, []
    ours: list[str] = []
    theirs: list[str] = []
    wants_value = False
    for argument in arguments:
        is_option = argument.startswith("-")
        if is_option and argument.partition("=")[0] not in ("-h", "--help", "--version", "--lang"):
            theirs.append(argument)
            is_flag = argument in _FLAGS or argument.startswith("--no-")
            wants_value = "=" not in argument and not is_flag
        else:
            (theirs if wants_value and not is_option else ours).append(argument)
            wants_value = False
    return ours, theirs


_FLAGS = (
    "--allow-root",
    "--debug",
    "--autoreload",
    "--custom-css",
    "--expose-app-in-browser",
    "-y",
)
