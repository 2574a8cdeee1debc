from django.db import transaction

from common.jobs import BACKGROUND, job
from games.bots.playouts import playouts
from games.daily.models import PLAYOUTS, SETUP, DailyDeal

PLAYOUTS_PER_JOB = 10


@job(queue_name=BACKGROUND)
def work_out_par(day: str) -> None:
    """Plays the deal out a few more times, and queues itself for the rest."""
    deal = DailyDeal.objects.get(day=day)
    done = len(deal.playouts)
    if deal.par or done >= PLAYOUTS:
        return
    deal.playouts += playouts(
        SETUP.rules, SETUP.size, deal.seed, range(done, min(done + PLAYOUTS_PER_JOB, PLAYOUTS))
    )
    with transaction.atomic():
        deal.save(update_fields=["playouts"])
        work_out_par.enqueue(day)
