import ast

from django.conf import settings

from games.background import CHORES


def test_every_function_that_calls_itself_a_chore_is_run():
    sources = [path for app in ("accounts", "games") for path in (settings.BASE_DIR / app).rglob("*.py")]
    written = {
        node.name
        for path in sources
        for node in ast.parse(path.read_bytes()).body
        if isinstance(node, ast.FunctionDef) and (ast.get_docstring(node) or "").startswith("A chore")
    }
    assert "queue_reminders" in written
    assert written <= {chore.__name__ for chore, _ in CHORES}
