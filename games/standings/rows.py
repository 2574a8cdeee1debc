from typing import Any, Generic, TypeVar

from django.db.models import Model

Row = TypeVar("Row", bound=Model)


class Rows(dict[tuple[Any, ...], Row], Generic[Row]):
    """A table's rows by their unique key, changed in memory and saved together. A missing row is made."""

    def __init__(self, model: type[Row], *key: str, **defaults: Any) -> None:
        self.model = model
        self.key = key
        self.defaults = defaults

    def __missing__(self, key: tuple[Any, ...]) -> Row:
        self[key] = self.model(**dict(zip(self.key, key, strict=True)), **self.defaults)
        return self[key]

    def load(self, **filters: Any) -> None:
        for row in self.model._default_manager.filter(**filters):
            # Saving finds the stored row by its key.
            row.pk = None
            self[tuple(getattr(row, name) for name in self.key)] = row

    def save(self) -> None:
        columns = {field.attname for field in self.model._meta.concrete_fields} - {"id", *self.key}
        self.model._default_manager.bulk_create(
            self.values(), 1000, update_conflicts=True, unique_fields=self.key, update_fields=sorted(columns)
        )
