from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.functional import cached_property

from games.models import Room, Seat
from games.rooms import Setup
from games.rooms.choosing.forms import SetupForm
from games.rooms.choosing.rules_form import OTHER_OPTIONS, ROYAL_TABLES
from games.rooms.choosing.setup import BadSetup
from games.rooms.opening import check_everyone_fits
from games.web.admin.asking import SeenForm

SETUP_FIELDSETS = [
    (
        "The table",
        {"fields": ["preset", "filled", "seen", "partners", "size", ("end_by", "end_at"), "timer", "public"]},
    ),
    ("Royal Tables", {"fields": ROYAL_TABLES}),
    *((heading, {"fields": names}) for heading, names in OTHER_OPTIONS.items()),
]


class RoomForm(SeenForm, SetupForm, forms.ModelForm[Room]):
    """The players' own form, so staff get the same checks."""

    def __init__(self, *args: Any, instance: Room | None = None, **kwargs: Any) -> None:
        super().__init__(
            *args, instance=instance, start_from=Setup.of(instance) if instance else Setup(), **kwargs
        )
        self.fields["preset"].help_text = "Options that you leave alone follow a new choice when you save."
        for field in self.fields.values():
            if isinstance(field, forms.ChoiceField):
                field.widget = forms.Select(choices=field.widget.choices)

    @cached_property
    def changed_data(self) -> list[str]:
        """For the admin's log. Initial values are text, which a number field would take for a change."""
        changed = [name for name in super().changed_data if self.data[name] != self.initial[name]]
        return [name for name in changed if not self[name].is_hidden]

    def clean(self) -> dict[str, Any]:
        values = super().clean()
        if self.instance.pk and not self.errors:
            try:
                check_everyone_fits(self.instance, self.setup)
            except BadSetup as error:
                self.blame(error)
        return values


class SeatField(forms.ModelMultipleChoiceField[Seat]):
    def label_from_instance(self, obj: Seat) -> str:
        return f"{obj.room}: {describe(obj.room, obj)}"


class SeatsForm(forms.Form):
    def __init__(self, data: Any, seats: QuerySet[Seat]) -> None:
        super().__init__(data)
        self.fields["seats"] = SeatField(seats, widget=forms.CheckboxSelectMultiple)


def describe(room: Room, seat: Seat) -> str:
    marks = [f"{seat.bot_level} {seat.tag}".strip()] if seat.tag else []
    if seat.player_id and seat.player_id == room.owner_id:
        marks.append("owner")
    if seat.side:
        marks.append(seat.get_side_display().lower())
    return f"{seat.name} ({', '.join(marks)})" if marks else seat.name
