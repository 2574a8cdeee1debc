"""What no earlier release's data holds, for tests that move a whole site."""

from games.daily.sharing import set_sharing
from games.league.formats.knockout import finals
from games.league.points import tally
from games.models import Partnership
from tests.factories import make_match, make_player
from tests.support.hall import seated_in_a_hall
from tests.support.league import make_club


def write():
    players = ann, ben, *_ = [make_player(f"Newer{number}") for number in range(5)]
    ann.lessons.create(lesson="basics", frame=3, finished=False)
    set_sharing(ann, True)
    Partnership.objects.create(player=ann, partner=ben, matches=2, won=1)
    make_match(ann, ben, bots=2, partners=True)
    club = make_club(*players, name="Newer Eights")
    seated_in_a_hall(players, club, format="partners")
    season = club.seasons.get()
    for points, player in enumerate(players, 1):
        season.carried.create(player=player, points=points)
    tally.season(season)
    finals.hold(season, ann)
