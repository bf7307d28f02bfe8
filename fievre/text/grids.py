"""A spreadsheet file as a grid of text, and back: CSV, TSV and xlsx."""

import codecs
import csv
import io
import re
import warnings
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fievre.text.faults import Fault, SheetError
from fievre.text.files import FilePath, checked_path, write_bytes
from fievre.text.language import _
from fievre.text.words import either

MAX_UNPACKED_BYTES = 10_000_000
MAX_ROWS = 20_000
MAX_COLUMNS = 200
SUFFIXES = (".csv", ".tsv", ".xlsx")

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What names and headings are likely to hold, beyond ASCII.
_LIKELY = re.compile(
    r"""(?<=\w)(?<![A-Z]{2})[àâäçéèêëîïôöùûüñáíóúœø](?![A-Z]) | ã(?=o)  # inside a word
    | \b[àé](?![A-Z]) | \b[ÉŒÁÅØ](?=[a-zA-Z])  # at its start
    | (?<=[A-Z])[ÉÈËÏÇÔ](?![a-z])  # in capitals
    | \xa0(?=:) | \u2019(?=s\b|[A-ZÉ]) | (?<=\b[dl])\u2019""",
    re.VERBOSE,
)
_FORMULA_STARTS = ("=", "+", "-", "@", "'")


class Line(NamedTuple):
    number: int
    cells: list[str]


def read_grids(content: bytes) -> Iterator[list[Line]]:
    """Each way to read a file: a workbook's sheets, or text split at each likely separator."""
    if content.startswith(b"PK\x03\x04"):
        yield from _worksheets(content)
        return
    text = _decode(content)
    if "\0" in text or text.startswith("%PDF"):
        raise SheetError(_("This is not a CSV, TSV or xlsx file. Save it as one of those."))
    named = re.match(r'\s*"?sep=([^\r\n])', text, re.IGNORECASE)
    for separator in named[1] if named else ",;\t|":
        if separator in text:
            yield _limited(_split(text, separator))


def _decode(content: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if content.startswith(mark)), "utf-8")
    if encoding == "utf-8" and content.count(0) > len(content) // 3:
        encoding = "utf-16-be" if content[0] == 0 else "utf-16-le"
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError:
        # Excel's encodings on Windows, macOS and DOS: the right one spells likely letters.
        readings = [content.decode(old, "replace") for old in ("cp1252", "mac_roman", "cp850")]
        text = max(readings, key=_likelihood)
    return text.lstrip("\ufeff").rstrip("\x1a")


def _likelihood(text: str) -> tuple[int, int]:
    """Where two readings both spell letters, French ones are the likelier."""
    return len(_LIKELY.findall(text)), len(re.findall(r"[èë]|ç(?=[aou])", text))


def _split(text: str, separator: str) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            yield Line(number, [_unguarded(cell.strip()) for cell in cells])
            number = reader.line_num + 1
    except csv.Error:
        raise SheetError([Fault(number, "", _("A cell is too long to read."))]) from None


def _limited(lines: Iterator[Line]) -> list[Line]:
    """The lines that hold something, less their empty last cells."""
    kept: list[Line] = []
    for line in lines:
        while line.cells and not line.cells[-1]:
            line.cells.pop()
        if len(line.cells) > MAX_COLUMNS or len(kept) > MAX_ROWS:
            message = _(
                "The sheet is too large: the limit is {rows} rows and {columns} columns.",
                rows=MAX_ROWS,
                columns=MAX_COLUMNS,
            )
            raise SheetError(message)
        if line.cells:
            kept.append(line)
    return kept


def _worksheets(content: bytes) -> list[list[Line]]:
    import zipfile

    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
        if unpacked > MAX_UNPACKED_BYTES:
            limit = MAX_UNPACKED_BYTES // 1_000_000
            raise SheetError(
                _("The workbook is too large: the limit is {limit} MB unpacked.", limit=limit)
            )
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which hold no cells
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            grids = []
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some programs state a wrong size
                rows = enumerate(sheet.iter_rows(values_only=True), start=1)
                grids.append(_limited(Line(n, [_text(value) for value in row]) for n, row in rows))
            return grids
    except SheetError:
        raise
    except Exception as error:  # a damaged workbook fails in many ways, all alike to its owner
        message = _("This is not an xlsx file, or it is damaged. Save it again as xlsx or CSV.")
        raise SheetError(message) from error


def _text(value: object) -> str:
    if isinstance(value, float) and re.fullmatch(r"\d+\.\d{3}", str(value)):
        return f"{value}0"  # as text, 62.125 could be a number of thousands
    return "" if value is None else _unguarded(str(value).strip())


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_FORMULA_STARTS) else cell


def write_grid(path: FilePath, rows: Sequence[Sequence[str | int]]) -> None:
    """Write xlsx, TSV or CSV, by the path's ending. Text stays text, even '=1+1'."""
    suffix = checked_path(path).suffix.lower()
    if suffix not in ("", ".txt", *SUFFIXES):
        message = _(
            "Can't write {path}: end its name with {endings}.", path=path, endings=either(SUFFIXES)
        )
        raise ValueError(message)
    content = _workbook(rows) if suffix == ".xlsx" else _delimited(rows, suffix)
    write_bytes(path, content)


def _guarded(cell: str | int, starts: tuple[str, ...]) -> str | int:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(starts) else cell


def _delimited(rows: Sequence[Sequence[str | int]], suffix: str) -> bytes:
    buffer = io.StringIO()
    # A French Excel splits at semicolons, which would bare the '=1' in a name such as 'a;=1'.
    risky = any(";" in str(cell) for row in rows for cell in row)
    writer = csv.writer(
        buffer,
        delimiter="\t" if suffix == ".tsv" else ",",
        lineterminator="\n",
        quoting=csv.QUOTE_ALL if risky else csv.QUOTE_MINIMAL,
    )
    writer.writerows([_guarded(cell, _FORMULA_STARTS) for cell in row] for row in rows)
    text = buffer.getvalue()
    return text.encode("ascii" if text.isascii() else "utf-8-sig")  # Excel needs the mark


def _workbook(rows: Sequence[Sequence[str | int]]) -> bytes:
    import openpyxl

    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    for r, row in enumerate(rows, start=1):
        for c, value in enumerate(row, start=1):
            if value != "":
                cell = sheet.cell(r, c, _guarded(value, ("'",)))
                if isinstance(value, str):
                    cell.data_type, cell.number_format = "s", "@"
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()
