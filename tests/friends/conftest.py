import pytest

from games.friends import friendships
from games.models import Note


@pytest.fixture
def befriend(db):
    def make(player, other):
        friendships.ask(player, other)
        friendships.accept(other, player)
        Note.objects.filter(player=player, about=other).delete()

    return make


@pytest.fixture
def friends(befriend, ann, ben):
    befriend(ann, ben)
