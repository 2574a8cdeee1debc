"""The first lesson. Until the step on calling, no play leaves few enough cards to need a call."""

from games.learn.script import Lesson, Step, Task

AIM = Step(
    hands=("9H", ". . .", ". . . ."),
    top="4H",
    moves=(
        Task(
            "The aim: be first to get rid of your cards. Tap your last one to play it.",
            "play 9H",
            "You win! Playing your last card is called going out. A real game starts you with eight.",
        ),
    ),
)

MATCHING = Step(
    hands=("9H 5S KC 10D 3C QD", "6H . . . . .", "KH . . . . ."),
    top="4H",
    moves=(
        Task(
            "A card’s symbol is its suit. Match the suit of the card in the middle: play your heart.",
            "play 9H",
            "A heart on a heart.",
        ),
        "play 6H",
        "play KH",
        Task(
            "Or match its number or picture: play your King on the King.",
            "play KC",
            "That changed the suit to clubs. Cards that fit always stand out in your hand.",
        ),
    ),
)

DRAWING = Step(
    hands=("5S QS 3C 10C KH", ". . . . .", ". . . . ."),
    top="6D",
    stock="9S",
    moves=(
        Task(
            "Nothing of yours matches, so tap Draw to take a card.",
            "draw",
            "That card doesn’t fit either, so your turn is over. You draw only one.",
        ),
    ),
)

A_DRAWN_CARD = Step(
    hands=("5S QS 3C 10C KH 9S", ". . . . .", ". . . . ."),
    top="4D",
    stock="9D",
    moves=(
        Task("Nothing matches again. Draw.", "draw", ""),
        Task(
            "This one fits! You may play it at once, or tap Keep to end your turn. Play it.",
            "play 9D",
            "After a draw, only the card that you drew can be played.",
        ),
    ),
)

THE_EIGHT = Step(
    hands=("8C 4S 9S QS 5S", "6S . . . .", ". . ."),
    top="KH",
    moves=(
        Task(
            "An 8 is wild: it needn’t match, and you name the next suit. Play it and name spades.",
            "play 8C suit S",
            "Hadeda had to follow with a spade. The suit to follow is shown beside the pile.",
            {"suit": "You may name any suit, but you hold four spades. Name spades."},
        ),
        "play 6S",
    ),
)

TAKE_TWO = Step(
    hands=("2H 2S 5C QC 10S 4S", ". . . .", "2D . . . . ."),
    top="9H",
    moves=(
        Task(
            "A 2 makes the next player take two cards. Play your 2 of hearts.",
            "play 2H",
            "Hadeda takes two, and loses the turn.",
        ),
        "draw",
        "play 2D",
        Task(
            "Now Vervet has played a 2 on you! Pass it on with a 2 of your own.",
            "play 2S",
            "Each 2 adds two more, so Hadeda takes four.",
            {"draw": "You may take the two cards, but your 2 passes them on."},
        ),
        "draw",
    ),
)

JOKER_AND_ACE = Step(
    hands=("JK AD 5H QH 9S 4S", ". . .", "2C . . . . ."),
    top="10C",
    moves=(
        Task(
            "A Joker needn’t match, and makes the next player take five. Play it.",
            "play JK",
            "Hadeda takes five. The suit is still clubs.",
        ),
        "draw",
        "play 2C",
        Task(
            "Another 2 on you! Any Ace blocks a 2 or a Joker. Play your Ace.",
            "play AD",
            "Blocked: nobody takes anything. At other times an Ace is an ordinary card.",
            {"draw": "You may take the two cards, but your Ace blocks them."},
        ),
    ),
)

NO_ANSWER = Step(
    hands=("8H 2S 6C", ". . . . .", "JK . . . . ."),
    top="5C",
    stock="QD 4H 9S 3D KC",
    first=2,
    intro="Watch Vervet.",
    moves=(
        "play JK",
        Task(
            "Only an Ace stops a Joker: not a 2, nor even an 8. You have none, so tap Take 5.",
            "draw",
            "Eish! It happens to everyone. Taking the cards ends your turn.",
        ),
    ),
)

SKIP_AND_REVERSE = Step(
    hands=("JS 7H 5C QC 10D 3D", ". . . . .", "8D 9H . . . . ."),
    top="4S",
    moves=(
        Task("A Jack skips the next player. Play yours.", "play JS", "Hadeda misses a turn."),
        "play 8D suit H",
        Task(
            "Vervet named hearts. A 7 reverses the order of play. Play yours.",
            "play 7H",
            "Play now goes the other way, so Vervet was next. The arrows show which way.",
        ),
        "play 9H",
    ),
)

THE_CALL = Step(
    hands=("9D 5C QS 4H", "6D . . .", "6C . . . . ."),
    top="KD",
    moves=(
        Task(
            "Going down to 3, 2 or 1 cards? You must warn the others: press Call, then play your diamond.",
            "play 9D call",
            "Well called. Now watch Hadeda.",
        ),
        "play 6D",
        "play 6C",
        Task(
            "Hadeda forgot to call, and took two cards. You must call every time: Call, then play.",
            "play 5C call",
            "Call at 3, at 2 and at 1. The button lights up when a call is due.",
        ),
    ),
)

WHAT_IS_LEFT = Step(
    hands=("KD 3D 4C AS 5C 6H", "9D", "8S QH"),
    top="10D",
    moves=(
        Task(
            "Hadeda is about to win. Cards left in your hand count against you, so play your highest.",
            "play KD",
            "Lowest score wins. An 8 or a Joker costs 50, a picture 10, an Ace 1, the rest their number.",
            {"3D": "That would leave you the King, which costs 10 points. The 3 costs only 3."},
        ),
        "play 9D",
    ),
)

BASICS = Lesson(
    "basics",
    "How to play",
    "All that you need for a first game, in three minutes.",
    (
        AIM,
        MATCHING,
        DRAWING,
        A_DRAWN_CARD,
        THE_EIGHT,
        TAKE_TWO,
        JOKER_AND_ACE,
        NO_ANSWER,
        SKIP_AND_REVERSE,
        THE_CALL,
        WHAT_IS_LEFT,
    ),
)
