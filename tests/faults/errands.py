"""A job that leaves a mark, and lasts long enough to be killed half-way."""

import time

from django.contrib.auth.models import Group

from common.jobs import REMOTE, job


@job(queue_name=REMOTE)
def errand(number):
    time.sleep(1)
    Group.objects.get_or_create(name=f"Errand {number}")


def errands_done():
    return Group.objects.filter(name__startswith="Errand").count()
