from random import Random

from durban_league.jobs import job
from games import bots, engine
from games.daily.models import LEVEL, SETUP, DailyDeal
from games.engine.events import RoundEnded


@job
def work_out_par(day: str) -> None:
    """The first seat's points in each round, with the bot in every seat."""
    deal = DailyDeal.objects.get(day=day)
    state = engine.start(SETUP.rules, SETUP.size, deal.seed)
    points = []
    while state.turn is not None:
        move = bots.choose(LEVEL, engine.view_of(state, state.turn), Random(0))
        state, happened = engine.apply(state, move)
        points += [event.points[0] for event in happened if isinstance(event, RoundEnded)]
    DailyDeal.objects.filter(day=day, par=[]).update(par=points)
