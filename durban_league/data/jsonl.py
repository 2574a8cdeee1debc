"""Django's `jsonl` format, with exact times. Django cuts them to milliseconds, which would break the
links that are signed with one, such as a friend link."""

from datetime import datetime, time
from typing import Any

from django.core.serializers import jsonl
from django.core.serializers.json import DjangoJSONEncoder
from django.core.serializers.jsonl import Deserializer

__all__ = ["Deserializer", "Serializer"]


class ExactEncoder(DjangoJSONEncoder):
    def default(self, o: Any) -> Any:
        return o.isoformat() if isinstance(o, datetime | time) else super().default(o)


class Serializer(jsonl.Serializer):
    def serialize(self, *args: Any, **options: Any) -> Any:
        # ASCII, since `dumpdata` writes in the machine's encoding and `loaddata` reads UTF-8.
        return super().serialize(*args, **options, cls=ExactEncoder, ensure_ascii=True)
