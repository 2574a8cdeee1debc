import io
from functools import lru_cache

import segno
from django.http import HttpResponse


def qr_picture(link: str) -> HttpResponse:
    return HttpResponse(_svg(link), content_type="image/svg+xml")


@lru_cache(256)
def _svg(link: str) -> bytes:
    picture = io.BytesIO()
    segno.make_qr(link, error="m").save(picture, kind="svg", border=3, light="#fff", omitsize=True)
    return picture.getvalue()
