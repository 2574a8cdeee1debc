from django.urls import include, path

from games.friends import friendships
from games.friends.views import actions, pages

about_a_player = [
    path("", pages.person, name="friend"),
    path("ask/", actions.ask, name="friend_ask"),
    path("accept/", actions.pair_action(friendships.accept), name="friend_accept"),
    path("decline/", actions.pair_action(friendships.drop_request), name="friend_decline"),
    path("remove/", actions.pair_action(friendships.unfriend), name="friend_remove"),
    path("block/", actions.pair_action(friendships.block), name="friend_block"),
    path("unblock/", actions.pair_action(friendships.unblock), name="friend_unblock"),
    path("challenge/", actions.challenge, name="friend_challenge"),
    path("invite/<slug:code>/", actions.invite, name="friend_invite"),
]

urlpatterns = [
    path("", pages.friends, name="friends"),
    path("name/", actions.choose_name, name="friends_name"),
    path("presence/", actions.set_presence, name="friends_presence"),
    path("invitations/<slug:code>/accept/", actions.accept_invitation, name="invitation_accept"),
    path("invitations/<slug:code>/decline/", actions.decline_invitation, name="invitation_decline"),
    path("with/<slug:handle>/", include(about_a_player)),
]
