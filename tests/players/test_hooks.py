from django.apps import apps

from accounts.models import Player
from games.players.hooks import HOOKS


def test_every_model_that_points_at_a_player_has_hooks():
    pointing = {
        model
        for model in apps.get_models()
        if any(field.related_model is Player for field in (*model._meta.fields, *model._meta.many_to_many))
    }
    assert pointing - {model for hooks in HOOKS for model in hooks.models} == set()


def test_no_two_features_export_under_one_name(ann):
    names = [name for hooks in HOOKS for name in hooks.export(ann)]
    assert len(names) == len(set(names)) > 0
