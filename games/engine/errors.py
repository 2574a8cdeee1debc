"""What the engine refuses. Every message is written for a player to read."""


class GameError(ValueError):
    pass


class BadRules(GameError):
    """`options` names the options at fault, so a form can put the message beside them."""

    def __init__(self, message: str, *options: str) -> None:
        super().__init__(message)
        self.options = options


class BadRecord(GameError):
    pass


class MalformedMove(GameError):
    """The text is not a move in any position."""


class IllegalMove(GameError):
    """The move is well formed, but the rules forbid it now."""


def quoted(value: object, limit: int = 40) -> str:
    """Someone's input, made short and printable enough for a message."""
    text = repr(value)
    return text if len(text) <= limit else f"{text[:limit]}…"
