"""Whatever stands for a data file: a path, a list of lines or a data frame, or several files."""

import contextlib
import io
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias, cast

from . import _frames
from ._native import MaitreError

if TYPE_CHECKING:
    import pandas

Path: TypeAlias = str | os.PathLike[str]
Data: TypeAlias = "Path | Iterable[str] | pandas.DataFrame | Iterable[Path | pandas.DataFrame]"

# One byte past the library's limit, so that it refuses the file in its own words.
MOST_BYTES_READ = 2**30 + 1
FILE_NAME = re.compile(r"[^#,;\t]*\.(csv|tsv|txt|json|xlsx)", re.IGNORECASE)


@dataclass(frozen=True)
class DataFile:
    name: str
    content: bytes


class Given:
    """The files of one argument. Their paths are known before they are read."""

    def __init__(self, data: "Data") -> None:
        # An open file is read as lines, and must be spared like any other input.
        self._opened: list[Path] = paths_behind(data)
        self._files: list[Any]
        if isinstance(data, str | os.PathLike) or _frames.is_frame(data):
            self._files = [data]
        else:
            items: list[Any] = list(data)
            self._files = items if are_files(items) else [join_lines(items)]

    def paths(self) -> list[Path]:
        return self._opened + paths_of(*self._files)

    def read(self) -> list[DataFile]:
        files = []
        for number, file in enumerate(self._files, start=1):
            if isinstance(file, DataFile):
                files.append(file)
            elif _frames.is_frame(file):
                name = "the data frame" if len(self._files) == 1 else f"data frame {number}"
                files.append(DataFile(name, _frames.to_csv(file).encode()))
            elif isinstance(file, str | bytes | os.PathLike):
                files.append(read_file(os.fsdecode(file)))
            else:
                raise MaitreError(f"expected a path, lines of text or a data frame, found {type(file).__name__} values")
        return files


def paths_of(*arguments: object) -> list[Path]:
    return [os.fsdecode(argument) for argument in arguments if isinstance(argument, str | bytes | os.PathLike)]


def paths_behind(file: object) -> list[Path]:
    """The names of an open file. Standard input has none but that of its descriptor."""
    paths = paths_of(getattr(file, "name", None)) if isinstance(file, io.IOBase) else []
    with contextlib.suppress(AttributeError, OSError, ValueError):
        paths.append(f"/dev/fd/{cast(io.IOBase, file).fileno()}")
    return paths


def are_files(items: list[Any]) -> bool:
    """Strings are lines unless they are paths of files. One that is missing should be reported as a file."""
    if not all(isinstance(item, str) for item in items):
        return True
    return bool(items) and (all(map(FILE_NAME.fullmatch, items)) or any(map(os.path.isfile, items)))


def join_lines(lines: list[str]) -> DataFile:
    text = "\n".join(line.rstrip("\r\n") for line in lines)
    return DataFile("the lines given", text.encode())


def read_file(path: Path) -> DataFile:
    name = os.fsencode(path).decode(errors="replace")
    content = bytearray()
    try:
        with open(path, "rb") as file:
            while len(content) < MOST_BYTES_READ and (chunk := file.read(io.DEFAULT_BUFFER_SIZE)):
                content += chunk
    except OSError as error:
        raise MaitreError(f"{name}: cannot be read: {error.strerror} (os error {error.errno})") from None
    return DataFile(name, bytes(content))
