"""The upload, and the preview that asks what a sheet cannot say."""

from hashlib import sha256
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone

from accounts.models import Player
from games.league.forms.editing import OrganisersForm
from games.league.forms.fields import Words
from games.league.imports import storing
from games.league.imports.names import Name, Names
from games.league.imports.reading import files, nights, season_tables
from games.league.imports.reading.sheets import MOST_BYTES, TOO_LARGE, Sheet
from games.league.membership import listing
from games.league.models import Event, Import, Season, Upload
from games.league.points import seasons
from games.league.typed import DayField
from games.refusals import Refused

NEW = "*"  # no name has this key
NEW_SEASON = ("name", "first_day", "last_day")
STALE = "Nothing is stored yet, because this preview has changed. Check it, and confirm again."


class UploadForm(forms.Form):
    file = forms.FileField(
        label="A CSV or .xlsx file",
        required=False,
        widget=forms.FileInput({"data-most-bytes": MOST_BYTES, "data-too-large": TOO_LARGE}),
    )
    cells = forms.CharField(
        label="Or paste cells, with their headings",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 4, "wrap": "off", "spellcheck": "false"}),
    )

    def sheets(self) -> list[Sheet]:
        file, cells = self.cleaned_data["file"], self.cleaned_data["cells"]
        if bool(file) == bool(cells.strip()):
            raise Refused("Choose a file or paste some cells" + (", but not both." if file else "."))
        return files.read_file(file.read(MOST_BYTES + 1) if file else cells.encode())


class Preview(OrganisersForm):
    """`sent` is the choices so far. The form is bound to them only when they are confirmed."""

    read: nights.Night | season_tables.SeasonTable | None = None

    def __init__(self, sent: QueryDict, by: Player, upload: Upload, sheet: Sheet, *, confirmed: bool) -> None:
        super().__init__(sent if confirmed else None, by, initial=sent.dict())
        self.upload, self.club, self.fault = upload, upload.club, ""
        self.asked: dict[str, Name] = {}
        try:
            read = self.read_sheet(sheet)
            self.names = Names(self.club, read, by)
        except Refused as error:
            self.fault = str(error)
            return
        self.read = read
        for name in self.names.near_misses():
            choices = [*((other.key, other.text) for other in name.like), (NEW, "Someone new")]
            field = f"name-{sha256(name.key.encode()).hexdigest()[:12]}"
            self.asked[field] = name
            self.fields[field] = forms.ChoiceField(
                label=f"Who is “{name.text}”?",
                choices=choices,
                widget=forms.RadioSelect,
                error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose one."),
            )

    def read_sheet(self, sheet: Sheet) -> nights.Night | season_tables.SeasonTable:
        raise NotImplementedError

    def assumed(self) -> object:
        """What the page says besides the names."""
        raise NotImplementedError

    def store(self) -> Import:
        raise NotImplementedError

    def questions(self) -> list[forms.BoundField]:
        return [self[field] for field in self.asked]

    def groups(self) -> dict[str, list[Name]]:
        found: dict[str, list[Name]] = {"members": [], "gone": [], "new": []}
        for name in self.names.read.values():
            if name.member:
                found["gone" if name.member.left_at else "members"].append(name)
            elif not name.like:
                found["new"].append(name)
        return found

    def fingerprint(self) -> str:
        """The page sends it back, so that what is stored is what was shown."""
        names = [one for name in self.names.read.values() for one in (name, *name.like)]
        meant = [(one.key, one.member and (one.member.player_id, one.member.left_at)) for one in names]
        return sha256(repr((meant, self.assumed())).encode()).hexdigest()[:16]

    def save(self, shown: str) -> Import:
        if self.fault or shown != self.fingerprint():
            raise Refused(STALE)
        answers = {name.key: self.cleaned_data[field] for field, name in self.asked.items()}
        self.names.confirm({key: answer for key, answer in answers.items() if answer != NEW})
        return self.store()

    def chosen(self, field: str) -> Any:
        """Its value so far, or None."""
        try:
            return self.fields[field].clean(self.initial.get(field))
        except forms.ValidationError:
            return None


class NightPreview(Preview):
    read: nights.Night
    template = "league/imports/night.html"

    day = DayField(label="When was it played?", error_messages={"required": "Give the day."})

    def read_sheet(self, sheet: Sheet) -> nights.Night:
        day = self.chosen("day")
        self.fields["day"].widget.attrs["max"] = self.club.day_of(timezone.now())
        self.replaces = storing.of_day(self.club, day) if day else None
        held = self.club.events.filter(day=day, imports=None).exclude(state=Event.State.CANCELLED)
        self.others = list(held.order_by("pk")) if day and not self.replaces else []
        if self.others:
            self.fields["as_well"] = forms.BooleanField(
                label="This is another night. Count both.",
                error_messages={"required": "Tick this, or change the day."},
            )
        return nights.read(sheet, listing.members_by_name(self.club))

    def assumed(self) -> object:
        return self.replaces and self.replaces.pk, [event.pk for event in self.others]

    def store(self) -> Import:
        day = self.cleaned_data["day"]
        return storing.store_night(self.club, self.by, self.read, self.names, day, self.upload)


class TablePreview(Preview):
    read: season_tables.SeasonTable
    template = "league/imports/season_table.html"

    names_in = forms.TypedChoiceField(label="Names", coerce=int)
    points_in = forms.TypedChoiceField(label="Points", coerce=int)
    season = forms.ChoiceField(label="Which season?", error_messages={"required": "Choose a season."})
    name = Words(label="Season name", required=False)
    first_day = DayField(required=False)
    last_day = DayField(required=False)

    def read_sheet(self, sheet: Sheet) -> season_tables.SeasonTable:
        self.seasons = {str(season.pk): season for season in self.club.seasons.order_by("-first_day")}
        listed = [(pk, season.name) for pk, season in self.seasons.items()]
        self._offer("season", [("", "Choose…"), (NEW, "A past season, not listed here"), *listed])
        season = self.seasons.get(self.chosen("season"))
        self.replaces = storing.stored(self.club).filter(season=season).last() if season else None
        suggested = seasons.last_year(self.club)
        self.initial = {field: getattr(suggested, field) for field in NEW_SEASON} | dict(self.initial)
        for field, guess in zip(("names_in", "points_in"), season_tables.guess(sheet), strict=True):
            self._offer(field, list(season_tables.columns(sheet).items()))
            if self.chosen(field) is None:
                self.initial[field] = guess
        members = listing.members_by_name(self.club)
        return season_tables.read(sheet, self.chosen("names_in"), self.chosen("points_in"), members)

    def clean(self) -> None:
        if self.cleaned_data.get("season") == NEW:
            for field in NEW_SEASON:
                if not (self.cleaned_data.get(field) or self.has_error(field)):
                    self.add_error(field, "A new season needs this.")

    def clean_name(self) -> str:
        self.initial = {**self.initial, "name": ""}  # or it would pass as a name that the season has already
        return super().clean_name()

    def assumed(self) -> object:
        return self.replaces and self.replaces.pk, [line.points for line in self.read.lines]

    def store(self) -> Import:
        new = {field: self.cleaned_data[field] for field in NEW_SEASON}
        season = self.seasons.get(self.cleaned_data["season"]) or Season(club=self.club, **new)
        return storing.store_table(self.by, self.read, self.names, season, self.upload)

    def _offer(self, name: str, choices: list[Any]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices
