from typing import Any, Generic, TypeAlias, TypeVar

from django.db.models import Model, Q

Row = TypeVar("Row", bound=Model)
# By each row's key: its id, then its other columns.
Stored: TypeAlias = dict[tuple[Any, ...], tuple[Any, ...]]

BATCH = 900


class Rows(dict[tuple[Any, ...], Row], Generic[Row]):
    """A table's rows by their unique key, changed in memory and saved together. A missing row is made."""

    def __init__(self, model: type[Row], *key: str, **defaults: Any) -> None:
        self.model = model
        self.key = key
        self.defaults = defaults
        self.columns = sorted({field.attname for field in model._meta.concrete_fields} - {"id", *key})

    def __missing__(self, key: tuple[Any, ...]) -> Row:
        self[key] = self.model(**dict(zip(self.key, key, strict=True)), **self.defaults)
        return self[key]

    def load(self, **filters: Any) -> None:
        for row in self.model._default_manager.filter(**filters):
            # Saving finds the stored row by its key.
            row.pk = None
            self[tuple(getattr(row, name) for name in self.key)] = row

    def stored(self, which: Q) -> Stored:
        rows = self.model._default_manager.filter(which).values_list(*self.key, "pk", *self.columns)
        return {row[: len(self.key)]: row[len(self.key) :] for row in rows}

    def keep_differences(self, stored: Stored) -> list[int]:
        """Forget the rows that are already stored as they are. Returns the ids of stored rows to delete."""
        surplus = [row[0] for key, row in stored.items() if key not in self]
        for key in stored.keys() & self.keys():
            if stored[key][1:] == tuple(getattr(self[key], column) for column in self.columns):
                del self[key]
        return surplus

    def delete(self, ids: list[int]) -> None:
        for at in range(0, len(ids), BATCH):
            self.model._default_manager.filter(pk__in=ids[at : at + BATCH]).delete()

    def save(self) -> None:
        self.model._default_manager.bulk_create(
            self.values(), BATCH, update_conflicts=True, unique_fields=self.key, update_fields=self.columns
        )
