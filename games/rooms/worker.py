"""What rooms add to every worker: their sweeps, and the panels that go out over a table's socket."""

from games.live.worker import sweeps
from games.live.worker.hub import Hub
from games.rooms.dealing.awaiting import deal_or_lapse
from games.rooms.matchmaking.searching import keep_tickets
from games.rooms.views.panels import draw_panels
from games.rooms.views.tables import ListWatch

Hub.draw_panels = draw_panels
sweeps.register(keep_tickets, seconds=2)
sweeps.register(ListWatch(), seconds=3)
sweeps.register_blocking("deals", deal_or_lapse, seconds=1)
