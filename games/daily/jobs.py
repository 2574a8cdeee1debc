from django.db import transaction

from common.jobs import BACKGROUND, job
from games.bots import HARD_VERSION
from games.bots.playouts import playouts
from games.daily.models import PLAYOUTS, SETUP, DailyDeal

PLAYOUTS_PER_JOB = 10


@job(queue_name=BACKGROUND)
def work_out_par(day: str) -> None:
    """Plays the deal out a few more times, and queues itself for the rest."""
    deal = DailyDeal.objects.get(day=day)
    done = deal.playouts.setdefault(HARD_VERSION, [])
    if len(done) >= PLAYOUTS:
        return
    done += playouts(SETUP.rules, SETUP.size, deal.seed, range(len(done), PLAYOUTS)[:PLAYOUTS_PER_JOB])
    with transaction.atomic():
        deal.save(update_fields=["playouts"])
        work_out_par.enqueue(day)
