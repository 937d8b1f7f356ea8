"""How to read an export, where its own words do not say."""

import datetime
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeAlias, TypedDict

from ._arguments import Settings, Texts, settings, texts

Day: TypeAlias = str | datetime.date | None


def day_text(day: Day) -> str | None:
    return day.strftime("%Y-%m-%d") if isinstance(day, datetime.date) else day


class ReadingFlags(TypedDict, total=False):
    """The keyword arguments of any call that reads an export."""

    column: Settings
    status: Settings
    date_order: str | None
    site: str | None
    date: Day
    where: Settings
    sheet: Texts
    source: str | None
    time_zone: str | None
    decimal: str | None


@dataclass(frozen=True, kw_only=True)
class Reading:
    columns: list[str]
    statuses: list[str]
    date_order: str | None
    site: str | None
    date: str | None
    filters: list[str]
    sheets: list[str]
    source: str | None
    time_zone: str | None
    decimal: str | None

    @staticmethod
    def of(
        *,
        column: Settings = (),
        status: Settings = (),
        date_order: str | None = None,
        site: str | None = None,
        date: Day = None,
        where: Settings = (),
        sheet: Texts = (),
        source: str | None = None,
        time_zone: str | None = None,
        decimal: str | None = None,
    ) -> "Reading":
        return Reading(
            columns=settings(column),
            statuses=settings(status),
            date_order=date_order,
            site=site,
            date=day_text(date),
            filters=filters(where),
            sheets=texts(sheet),
            source=source,
            time_zone=time_zone,
            decimal=decimal,
        )


def filters(where: Settings) -> list[str]:
    """A header may have a list of values, of which a row must match one."""
    if not isinstance(where, Mapping):
        return texts(where)
    found = []
    for header, wanted in where.items():
        values = texts(wanted) if isinstance(wanted, Iterable) else [str(wanted)]
        found += [f"{header}={value}" for value in values]
    return found
