import io

import segno
from django.http import HttpResponse


def qr_picture(link: str) -> HttpResponse:
    picture = io.BytesIO()
    segno.make_qr(link, error="m").save(picture, kind="svg", border=3, light="#fff", omitsize=True)
    return HttpResponse(picture.getvalue(), content_type="image/svg+xml")
