"""Lessons on playing well. Each answer must be right by a wide margin, whatever the coach's weights."""

from games.learn.script import Lesson, Step, Task

SAVE_AN_EIGHT = Lesson(
    "save-an-8",
    "Save your 8",
    "It fits when nothing else does, so play it last.",
    slips=("wild", "power"),
    steps=(
        Step(
            hands=("8C 5H", "5S . . . . .", "KS . . . . ."),
            top="QH",
            moves=(
                Task(
                    "Both of your cards fit. Play one, and save the one that will fit next turn too.",
                    "play 5H call",
                    "Now it doesn’t matter what the suit becomes.",
                    {"8C": "That leaves you the 5, and the suit may change before your turn. Keep the 8."},
                ),
                "play 5S",
                "play KS",
                Task(
                    "The suit has changed, but you kept the right card. Go out.",
                    "play 8C",
                    "The 5 of hearts would have been stuck. An 8 is the best last card.",
                ),
            ),
        ),
        Step(
            hands=("8S 9D 4C", ". . . . . .", ". . . . . ."),
            top="9S",
            moves=(
                Task(
                    "Your only spade is an 8. Find a way to play without spending it.",
                    "play 9D call",
                    "Look for a matching number before you spend an 8.",
                    {"8S": "It is a spade, but it is also your way out of any suit. Your 9 fits too."},
                ),
            ),
        ),
    ),
)

WHO_DREW = Lesson(
    "who-drew",
    "Notice who drew",
    "A player who draws on a suit probably has none of it.",
    slips=("read", "odds", "partner"),
    steps=(
        Step(
            hands=("5H 9C", "KC"),
            top="9H",
            stock="6D 3S",
            first=1,
            intro="Watch who draws, and on which suit.",
            moves=(
                "draw",
                Task(
                    "The suit was hearts, and Hadeda had to draw. Play so that Hadeda must draw again.",
                    "play 5H call",
                    "Still no hearts. Stay in a suit that the next player lacks.",
                    {"9C": "Hadeda may well have a club, but drew on hearts, so has none of those."},
                ),
                "draw",
            ),
        ),
        Step(
            hands=("8C 4S 4D", "QD", "6H . . . . . ."),
            top="6S",
            stock="10D 3C",
            first=1,
            intro="Watch Hadeda, who plays after you.",
            moves=(
                "draw",
                "play 6H",
                Task(
                    "Play your 8, and name a suit that you hold and Hadeda doesn’t.",
                    "play 8C suit S call",
                    "Hadeda drew on spades before, and had to again.",
                    {"suit": "The suit was spades when Hadeda drew, and you hold a spade."},
                ),
                "draw",
            ),
        ),
        Step(
            hands=("KC 4H 4C", "QH", "6H . . . . . .", "KH . . . . . ."),
            top="6C",
            stock="10D 3S",
            first=1,
            intro="Watch the suit when Hadeda draws.",
            moves=(
                "draw",
                "play 6H",
                "play KH",
                Task(
                    "Hadeda is nearly out. Go back to the suit that Hadeda drew on.",
                    "play KC call",
                    "No clubs then, and none now. Remember each draw for a turn or two.",
                    {"4H": "Hadeda drew on clubs, not hearts. Your King changes the suit back."},
                ),
                "draw",
            ),
        ),
    ),
)

STOP_THEM = Lesson(
    "stop-them",
    "Stop a player who is nearly out",
    "Watch the counts, and spend your power cards when it matters.",
    slips=("stop", "attack"),
    steps=(
        Step(
            hands=("2H KH 5H", "8C 9H"),
            top="6C",
            first=1,
            intro="Watch how many cards Hadeda has.",
            moves=(
                "play 8C suit H call",
                Task(
                    "Hadeda named hearts, and has one card left. Don’t let it be played.",
                    "play 2H call",
                    "From one card to three. This is the moment to spend a 2.",
                    {"play": "That last card is surely a heart. Make Hadeda take cards instead."},
                ),
                "draw",
            ),
        ),
        Step(
            hands=("JS 4S", "8C 9S", "QS 6S . . . . . ."),
            top="6C",
            first=1,
            intro="Hadeda is nearly out again.",
            moves=(
                "play 8C suit S call",
                "play QS",
                Task(
                    "Hadeda named spades, and has one card. You have no 2 this time.",
                    "play JS call",
                    "Hadeda is skipped, so you get another turn first.",
                    {"4S": "Hadeda plays next, and would go out on that spade. A Jack skips Hadeda."},
                ),
                "play 6S",
                Task("Now go out before Hadeda can.", "play 4S", "The skip won you the game."),
            ),
        ),
        Step(
            hands=("JK 4D 9D", "8C KD", "6D . . . . . ."),
            top="6C",
            first=1,
            intro="Once more, watch Hadeda.",
            moves=(
                "play 8C suit D call",
                "play 6D",
                Task(
                    "Hadeda named diamonds, and has one card. Is this the time to save your Joker?",
                    "play JK call",
                    "Well spent: it stops Hadeda, and keeping it would have cost you 50 points.",
                    {"play": "Hadeda would go out on that, and your Joker would cost you 50 points."},
                ),
                "draw",
            ),
        ),
    ),
)

LONG_SUIT = Lesson(
    "long-suit",
    "Keep a long suit",
    "Steer the play to the suit that you hold most of.",
    slips=("suit", "shape"),
    steps=(
        Step(
            hands=("8D 4C 10C AC", "6C . .", ". . ."),
            top="5H",
            moves=(
                Task(
                    "Only your 8 fits. Play it, and name the suit that helps you most.",
                    "play 8D suit C call",
                    "While the suit stays clubs, every card of yours fits.",
                    {"suit": "You couldn’t follow that suit yourself. You hold three clubs."},
                ),
                "play 6C call",
            ),
        ),
        Step(
            hands=("9S 9D 4S KS QS", "6S . . . .", ". . . . ."),
            top="9H",
            moves=(
                Task(
                    "Either 9 changes the suit. Choose the one that suits the rest of your hand.",
                    "play 9S",
                    "You have three more spades to follow with. In diamonds you would have had none.",
                    {"9D": "That is your only diamond, so you could not follow it. You hold four spades."},
                ),
                "play 6S",
            ),
        ),
    ),
)

SHED_POINTS = Lesson(
    "shed-points",
    "Shed points in a lost round",
    "If you can’t go out first, get rid of your costliest cards.",
    slips=("points",),
    steps=(
        Step(
            hands=("KH AH 4S 3C 5D", "8C 9H", "6H KD 10S 4C", "10H QC 4D 3D"),
            top="6C",
            first=1,
            intro="Watch how many cards Hadeda has.",
            moves=(
                "play 8C suit H call",
                "play 6H call",
                "play 10H call",
                Task(
                    "Hadeda named hearts, has one card, and can’t be stopped. Keep the fewest points.",
                    "play KH",
                    "A King costs 10 and an Ace only 1. That choice won you second place.",
                    {"AH": "An Ace costs only 1 point. The King that you would keep costs 10."},
                ),
                "play 9H",
            ),
        ),
        Step(
            hands=("JK AH 4S 3C AS 4D", "5S 6D 9C", "8C 9H", "10H QC KD 9S"),
            top="6C",
            stock="3D 4C 5D 6S 10S",
            first=2,
            intro="This time, watch Vervet.",
            moves=(
                "play 8C suit H call",
                "play 10H call",
                Task(
                    "Vervet is about to go out, and your Joker would only hit Hadeda. Is it worth keeping?",
                    "play JK",
                    "Good riddance: left in your hand, a Joker or an 8 costs 50 points.",
                    {"AH": "That saves 1 point. When Vervet goes out, your Joker will cost you 50."},
                ),
                "draw",
                "play 9H",
            ),
        ),
    ),
)

GOING_OUT = Lesson(
    "going-out",
    "Plan your last cards",
    "The right order can take you out before anyone else moves.",
    slips=("finish", "call", "tempo"),
    steps=(
        Step(
            hands=("JH 5H", ". ."),
            top="9H",
            moves=(
                Task(
                    "With two players, a skip gives you another turn. Go out before Hadeda moves.",
                    "play JH call",
                    "",
                    {"5H": "Then it is Hadeda’s turn. Play the Jack first, and you go again."},
                ),
                Task(
                    "Your turn again. Go out.", "play 5H", "The same two cards, in the order that can’t lose."
                ),
            ),
        ),
        Step(
            hands=("JD JC 4C", ". ."),
            top="4D",
            moves=(
                Task(
                    "Three cards, and one order plays them all. Remember your calls.",
                    "play JD call",
                    "",
                    {"4C": "Then it is Hadeda’s turn. Start with a card that gives you another."},
                ),
                Task("Keep going. This play needs a call too.", "play JC call", ""),
                Task(
                    "And out.", "play 4C", "Near the end, work out the order before you play the first card."
                ),
            ),
        ),
    ),
)

PLAYING_WELL = (SAVE_AN_EIGHT, WHO_DREW, STOP_THEM, LONG_SUIT, SHED_POINTS, GOING_OUT)
