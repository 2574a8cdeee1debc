// What a seat's play gives away. Copies Tells in games/bots/hard/memory.py.

typedef struct {
    int count, plays, chose, left;
    bool high_first, bluffs, named;
    CardSet hand[MOST_CARDS], guess[MOST_CARDS];
} Tells;

static void take_in(Tells *tells, CardSet cards, int count) {
    for (; count--; tells->count++) tells->hand[tells->count] = tells->guess[tells->count] = cards;
}

static void start_tells(Tells *tells, const Sets *sets) {
    tells->count = tells->plays = 0;
    tells->chose = tells->left = NONE;
    tells->high_first = true;
    tells->bluffs = tells->named = false;
    take_in(tells, sets->all, sets->table.hand_size);
}

static void presume_out(Tells *tells, CardSet cards) {
    for (int at = 0; at < tells->count; at++) tells->guess[at] &= ~cards;
}

static void rule_out(Tells *tells, CardSet cards) {
    for (int at = 0; at < tells->count; at++) tells->hand[at] &= ~cards;
    presume_out(tells, cards);
}

// Takes the card out, and says whether the hand was thought able to hold it.
static bool take_out(CardSet *hand, int count, CardSet card) {
    int at = 0;
    while (at < count && !(hand[at] & card)) at++;
    bool expected = at < count;
    if (!expected) at = 0;
    memmove(hand + at, hand + at + 1, (count - at - 1) * sizeof *hand);
    return expected;
}

static void give_up(Tells *tells, CardSet card) {
    int count = tells->count--;
    tells->plays++;
    if (!take_out(tells->hand, count, card)) tells->bluffs = true;
    if (!take_out(tells->guess, count, card)) {
        tells->high_first = false;
        memcpy(tells->guess, tells->hand, tells->count * sizeof(CardSet));
    }
}

// What a seat that does not play seems to lack.
static CardSet lacking(const Tells *tells, const Sets *sets, CardSet fits) {
    return tells->count == 1 ? fits & sets->finishers : fits;
}
