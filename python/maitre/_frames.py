"""Data frames to CSV and back. pandas is imported only when one is asked for."""

import csv
import datetime
import io
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas

# The columns that hold the user's own names, which stay text even if each looks like a number.
NAME_COLUMNS = {
    "file",
    "kind",
    "name",
    "note",
    "scenario",
    "seated_section",
    "section",
    "sheet",
    "shift",
    "site",
    "table",
    "tables",
}
LEADING_ZERO = r"0\d"
# The apostrophe that keeps a spreadsheet from running a text. A data frame runs nothing.
FORMULA_GUARD = r"^'(?= *[=+\-@\t\r])"


def is_frame(value: object) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, pandas.DataFrame)


def from_csv(text: str) -> "pandas.DataFrame":
    import pandas

    def read(dtype: Any) -> pandas.DataFrame:
        # Only an empty cell is missing: "None" and "NA" may be names.
        return pandas.read_csv(io.StringIO(text), dtype=dtype, keep_default_na=False, na_values=[""], low_memory=False)

    cells = read(str)
    names = [name for name in cells if name in NAME_COLUMNS or cells[name].str.match(LEADING_ZERO, na=False).any()]
    frame = read(dict.fromkeys(names, str))
    for name in names:
        frame[name] = frame[name].str.replace(FORMULA_GUARD, "", regex=True)
    for name in frame.select_dtypes(float):
        # The parser of pandas can miss a float's last digit, where Python's does not.
        frame[name] = cells[name].astype(float)
    return frame


def to_csv(frame: "pandas.DataFrame") -> str:
    """The header is line 1, so the row at position 0 is line 2."""
    import pandas

    for level, name in enumerate(frame.index.names):
        if name is not None and name not in frame.columns:
            frame = frame.assign(**{str(name): frame.index.get_level_values(level)})
    if isinstance(frame.index, pandas.DatetimeIndex) and frame.index.name is None:
        frame = frame.reset_index(names="datetime")

    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(frame.columns)
    writer.writerows(zip(*(column_cells(column) for _, column in frame.items()), strict=True))
    return out.getvalue()


def column_cells(column: "pandas.Series[Any]") -> list[str]:
    values = [None if is_missing else value for value, is_missing in zip(column, column.isna(), strict=True)]
    # pandas keeps a date as its midnight, which must not be taken for the time of a visit.
    if all(value is None or is_midnight(value) for value in values):
        return ["" if value is None else value.date().isoformat() for value in values]
    return [cell(value) for value in values]


def is_midnight(value: object) -> bool:
    return isinstance(value, datetime.datetime) and value.tzinfo is None and value.time() == datetime.time()


def cell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, datetime.datetime):
        return value.isoformat(timespec="seconds")
    if isinstance(value, datetime.timedelta):
        return length(value)
    # One gap turns a column of whole numbers into floats, and table 11 is not table 11.0.
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    # Three decimals could be taken for thousands.
    if isinstance(value, float) and len(str(value).partition(".")[2]) == 3:
        return f"{value}0"
    # Parquet and Arrow give a list of tables as a NumPy array.
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | dict):
        return "+".join(map(cell, value))
    return str(value)


def length(value: datetime.timedelta) -> str:
    """As on a clock, which is right whatever unit the header names. Only lateness is negative, and it is in minutes."""
    seconds = round(value.total_seconds())
    return str(seconds / 60) if seconds < 0 else str(datetime.timedelta(seconds=seconds))
