from games.league.models.club import Club, ClubTable, Member
from games.league.models.correction import Adjustment, Correction, Dispute
from games.league.models.entrant import Entrant
from games.league.models.event import Event, Series
from games.league.models.handover import Handover, PersonalLink
from games.league.models.imports import Import, Upload
from games.league.models.notice import Regular, Subscription
from games.league.models.season import CarriedPoints, FormerTrophy, Season, SeasonLine, Trophy
from games.league.models.sheet import SheetSeat
from games.league.models.table import Bye, EventSeat, EventTable

__all__ = [
    "Adjustment",
    "Bye",
    "CarriedPoints",
    "Club",
    "ClubTable",
    "Correction",
    "Dispute",
    "Entrant",
    "Event",
    "EventSeat",
    "EventTable",
    "FormerTrophy",
    "Handover",
    "Import",
    "Member",
    "PersonalLink",
    "Regular",
    "Season",
    "SeasonLine",
    "Series",
    "SheetSeat",
    "Subscription",
    "Trophy",
    "Upload",
]
