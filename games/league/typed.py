"""Days and times as people type them, where a browser has no picker. Whatever is in doubt is refused."""

import re
from datetime import date, time
from typing import Any

from django import forms
from django.utils.dates import MONTHS, WEEKDAYS

from accounts.spelling import ascii_digits, tidy

# Far from the ends of the calendar, where a zone's offset would overflow.
YEARS = range(2000, 3000)
LONGEST = 60
NAMED_TIMES = {"noon": time(12), "midday": time(12)}

_TIME = re.compile(
    r"(?P<hour>\d\d?)(?: ?[:.,hu ]? ?(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)?)?"
    r" ?(?:(?P<half>[ap])\.? ?(?:m\.?)?|h|hrs?|o'clock)?",
    re.ASCII,
)


def read_time(text: str) -> time:
    """Without am or pm, the 24-hour clock."""
    if text in NAMED_TIMES:
        return NAMED_TIMES[text]
    if text == "midnight":
        raise forms.ValidationError("Midnight could be either end of the day. Type 00:00 or 23:59.")
    if not (found := _TIME.fullmatch(text)):
        raise forms.ValidationError("Type a time such as 19:00 or 7pm.")
    hour, minute, second = (int(found[part] or 0) for part in ("hour", "minute", "second"))
    if half := found["half"]:
        if hour > 12 and half == "a":
            raise forms.ValidationError(f"There is no {hour} am. Type a time such as 19:00 or 7pm.")
        if hour <= 12:
            hour = hour % 12 + 12 * (half == "p")
    elif 1 <= hour <= 12 and not (found["minute"] or text.endswith("h")):
        raise forms.ValidationError(f"That could be morning or evening. Type {hour}am or {hour}pm.")
    if hour > 23 or minute > 59 or second > 59:
        raise forms.ValidationError("There is no such time. A day runs from 00:00 to 23:59.")
    return time(hour, minute, second)


def read_day(text: str) -> date:
    """In figures it is year, month, day or day, month, year, as South Africans write them."""
    text = re.sub(r"(?<=\d)(st|nd|rd|th)\b|\b(of|the)\b", " ", text)
    text = re.sub(r"^(20\d\d)(\d\d)(\d\d)$", r"\1 \2 \3", text)
    numbers, words = re.findall(r"[0-9]+", text), re.findall(r"[^\W\d_]+", text)
    months, weekdays = _named(words, MONTHS), _named(words, WEEKDAYS)
    parts = len(numbers) + len(months)
    if len(months) > 1 or len(months) + len(weekdays) != len(words) or parts not in (2, 3):
        raise forms.ValidationError("Type a day such as 8 Jan 2027 or 2027/01/08.")
    if parts == 2 or 4 not in (len(numbers[0]), len(numbers[-1])):
        raise forms.ValidationError("Give the day, the month and all four digits of the year: 8 Jan 2027.")
    year, *month, day = map(int, numbers if len(numbers[0]) == 4 else reversed(numbers))
    if year not in YEARS:
        raise forms.ValidationError("Check the year.")
    try:
        found = date(year, (months or month)[0], day)
    except (ValueError, OverflowError) as error:
        raise forms.ValidationError(
            "There is no such day. Check it, or write the month as a word: 8 Jan 2027."
        ) from error
    if any(weekday != found.weekday() for weekday in weekdays):
        raise forms.ValidationError(f"{found.day} {found:%B %Y} is a {found:%A}. Check the day.")
    return found


def _named(words: list[str], names: dict[int, Any]) -> list[int]:
    """The numbers of the names that these words spell or shorten."""
    return [
        number
        for word in words
        for number, name in names.items()
        if len(word) >= 3 and name.lower().startswith(word)
    ]


def _plain(value: object) -> str:
    text = ascii_digits(tidy(str(value or ""))).lower()
    if len(text) > LONGEST:
        raise forms.ValidationError("That is too long for a day or a time.")
    return "".join(filter(str.isprintable, text)).strip()


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")

    def to_python(self, value: object) -> date | None:
        return read_day(text) if (text := _plain(value)) else None


class TimeField(forms.TimeField):
    widget = forms.TimeInput({"type": "time"}, "%H:%M")

    def to_python(self, value: object) -> time | None:
        return read_time(text) if (text := _plain(value)) else None


class MomentField(forms.SplitDateTimeField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields = [DayField(required=False), TimeField(required=False)]
