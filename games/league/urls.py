from django.urls import include, path

from games.league.views import (
    clubs,
    events,
    files,
    joining,
    links,
    listing,
    members,
    organising,
    pausing,
    seasons,
    table,
)
from games.players.views import other_browser

in_a_club = [
    path("", clubs.club_page, name="club"),
    path("live/", clubs.club_live, name="club_live"),
    path("history/", clubs.history, name="club_history"),
    path("settings/", clubs.edit, name="club_settings"),
    path("invitation/", clubs.replace_invitation, name="club_new_invitation"),
    path("table/", clubs.open_table, name="club_table"),
    path("join/", joining.join, name="club_join"),
    path("leave/", clubs.leave, name="club_leave"),
    path("resume/", organising.resume, name="club_resume"),
    path("events/new/", organising.create, name="event_new"),
    path("other-browser/", other_browser.other_browser, name="club_other_browser"),
    path("other-browser/<str:token>/", other_browser.take_seat, name="club_take_seat"),
    path("members/", members.member_list, name="club_members"),
    path("members/<int:pk>/", members.member_page, name="member"),
    path("members/list/", listing.list_members, name="club_list_members"),
    path("members/<int:pk>/respell/", members.respell, name="member_respell"),
    path("members/<int:pk>/erase/", members.erase, name="member_erase"),
    path("members/<int:pk>/link/", links.make, name="member_link"),
    path("hand-overs/", links.handovers, name="club_handovers"),
    path("hand-overs/undo/", links.undo, name="club_undo_handover"),
    path("members/<int:pk>/hand-over/", members.hand_over, name="member_hand_over"),
    *(
        path(f"members/<int:pk>/{change}/", members.change, {"change": change}, name=f"member_{change}")
        for change in members.CHANGES
    ),
]

in_an_event = [
    path("", events.event_page, name="event"),
    path("live/", events.event_live, name="event_live"),
    path("tv/", events.television, name="event_television"),
    path("qr.svg", events.qr_code, name="event_qr"),
    path("standings/", events.full_standings, name="event_standings"),
    path("games/", events.games, name="event_games"),
    path("games.csv", files.games_csv, name="event_games_csv"),
    path("standings.csv", files.standings_csv, name="event_standings_csv"),
    path("calendar.ics", files.calendar, name="event_calendar"),
    path("enter/", joining.enter, name="event_enter"),
    path("ready/", events.ready, name="event_ready"),
    path("sit-out/", events.sit_out, name="event_sit_out"),
    path("withdraw/", events.withdraw, name="event_withdraw"),
    path("manage/", organising.manage, name="event_manage"),
    path("edit/", organising.edit, name="event_edit"),
    path("start/", organising.start, name="event_start"),
    path("cancel/", organising.cancel, name="event_cancel"),
    path("pause/", pausing.switch, {"paused": True}, name="event_pause"),
    path("resume/", pausing.switch, {"paused": False}, name="event_resume"),
    path("stop/", organising.stop, name="event_stop"),
    path("games/<int:games>/add/", organising.add_game, name="event_add_game"),
    path("remove/", organising.change_entrant, {"change": "remove"}, name="event_remove"),
    path("allow/", organising.change_entrant, {"change": "allow"}, name="event_allow"),
    path("tables/<int:table>/void/", organising.void, name="event_void"),
    path("tables/<int:table>/restore/", organising.restore, name="event_restore"),
]

urlpatterns = [
    path("clubs/", clubs.club_list, name="clubs"),
    path("clubs/new/", clubs.found, name="club_new"),
    path("clubs/<slug:slug>/", include(in_a_club)),
    path("invite/<slug:token>/", joining.invitation, name="club_invitation"),
    path("invite/<slug:token>/qr.svg", joining.qr_code, name="club_qr"),
    path("personal/<slug:token>/", links.use, name="personal_link"),
    path("personal/<slug:token>/qr.svg", links.qr_code, name="personal_link_qr"),
    path("events/<int:pk>/", include(in_an_event)),
    path("", include("games.league.scorepad.urls")),
    path("seasons/<int:pk>/", seasons.season_page, name="season"),
    path("seasons/<int:pk>/standings.csv", files.season_csv, name="season_csv"),
    path("seasons/<int:pk>/edit/", seasons.edit, name="season_edit"),
    path("t/<str:code>/event/", table.banner, name="event_banner"),
    path("", include("games.league.corrections.urls")),
]
