import pytest

from games.friends import friendships


@pytest.fixture
def befriend(db):
    def make(player, other):
        friendships.ask(player, other)
        friendships.accept(other, player)

    return make


@pytest.fixture
def friends(befriend, ann, ben):
    befriend(ann, ben)
