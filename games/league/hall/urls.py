from django.urls import path

from games.league.hall.views import arriving, console, planning

urlpatterns = [
    path("hall/", console.console, name="event_hall"),
    path("hall/live/", console.live, name="event_hall_live"),
    path("hall/ticks/", console.ticks, name="event_hall_ticks"),
    path("hall/walk-in/", console.walk_in, name="event_hall_walk_in"),
    path("hall/seat/", console.seat, name="event_hall_seat"),
    path("hall/seat-again/", console.seat_again, name="event_hall_seat_again"),
    path("hall/latecomer/", console.seat_latecomer, name="event_hall_latecomer"),
    path("hall/swap/", console.swap, name="event_hall_swap"),
    path("hall/add-game/", console.add_game, name="event_hall_add_game"),
    path("hall/end/", console.end, name="event_hall_end"),
    path("here/", arriving.here, name="event_here"),
    path("here/qr.svg", arriving.qr_code, name="event_here_qr"),
    path("gone/", arriving.gone, name="event_gone"),
    path("switch/", planning.switch, name="event_switch"),
    path("enter-members/", planning.enter_members, name="event_enter_members"),
]
