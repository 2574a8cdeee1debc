"""Reading the numbers in an organiser's form."""

from django.http import HttpRequest

from games.refusals import Refused

# A longer number overflows the database's integers.
MOST_DIGITS = 18


def numbers(request: HttpRequest, field: str) -> list[int]:
    sent = request.POST.getlist(field)
    if not all(text.isdecimal() and len(text) <= MOST_DIGITS for text in sent):
        raise Refused(f"The form’s “{field}” is not a number. Reload the page, and try again.")
    return [int(text) for text in sent]


def number(request: HttpRequest, field: str) -> int:
    if sent := numbers(request, field):
        return sent[0]
    raise Refused(f"The form has no “{field}”. Reload the page, and try again.")
