from django.urls import include, path

from games.rooms.views import actions, home, house_rules, quick, room, rules, setup, slow, table, tables

in_a_room = [
    path("", room.room, name="room"),
    path("waiting/", room.panel, {"phase": "waiting"}, name="waiting"),
    path("after/", room.panel, {"phase": "over"}, name="after"),
    path("qr.svg", room.qr_code, name="room_qr"),
    path("rules/", rules.room_rules, name="room_rules"),
    path("settings/", setup.room_settings, name="room_settings"),
    path("join/", actions.join, name="join"),
    path("leave/", actions.leave, name="leave"),
    path("name/", actions.rename, name="rename"),
    path("here/", actions.still_here, name="still_here"),
    path("ready/", actions.ready, name="ready"),
    path("start/", actions.start, name="start"),
    path("bots/", actions.add_bot, name="add_bot"),
    path("seats/<int:seat>/level/", actions.set_level, name="set_level"),
    path("seats/<int:seat>/remove/", actions.remove, name="remove"),
    path("rematch/", actions.rematch, name="rematch"),
    path("withdraw/", actions.withdraw, name="withdraw"),
    path("reopen/", actions.reopen, name="reopen"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("play/", home.play_now, name="play_now"),
    path("join/", home.by_code, name="by_code"),
    path("tables/", tables.tables, name="tables"),
    path("new/", setup.new_room, name="new_room"),
    path("quick/", quick.quick_match, name="quick_match"),
    path("quick/search/", quick.search, name="quick_search"),
    path("quick/bots/", quick.fill_with_bots, name="quick_bots"),
    path("quick/pause/", quick.pause, name="quick_pause"),
    path("quick/cancel/", quick.cancel, name="quick_cancel"),
    path("rules/", rules.rules, name="rules"),
    path("rules/saved/", house_rules.house_rules, name="house_rules"),
    path("rules/saved/<int:number>/delete/", house_rules.delete, name="delete_house_rules"),
    path("t/<slug:code>/scores/", table.score_sheet, name="score_sheet"),
    path("t/<slug:code>/slow/", slow.strip, name="slow_strip"),
    path("t/<slug:code>/missed/", slow.missed, name="missed"),
    path("games/", slow.match_list, name="match_list"),
    path("accounts/forced-moves/", slow.forced_moves, name="forced_moves"),
    path("accounts/preferences/", table.preferences, name="preferences"),
    path("t/<str:code>/", include(in_a_room)),
]
