// What the other seats may hold, and what is at stake. Copies odds.py, reading.py and stakes.py.

typedef struct {
    int count;
    struct { CardSet maybe, pool; int cards; } groups[MOST_CARDS];
} Odds;

typedef struct {
    const Round *round;
    int seat, counts[MOST_SEATS], rival, if_caught[MOST_SEATS];
    CardSet unseen;
    Odds odds[MOST_SEATS], guess[MOST_SEATS];
} Reading;

static double combinations[MOST_CARDS + 1][MOST_CARDS + 1];

__attribute__((constructor)) static void count_combinations(void) {
    for (int from = 0; from <= MOST_CARDS; from++) {
        combinations[from][0] = 1;
        for (int taken = 1; taken <= from; taken++)
            combinations[from][taken] = combinations[from - 1][taken - 1] + combinations[from - 1][taken];
    }
}

static void make_odds(Odds *odds, const CardSet *hand, int count, CardSet unseen) {
    odds->count = 0;
    for (int card = 0; card < count; card++) {
        int at = 0;
        while (at < odds->count && odds->groups[at].maybe != hand[card]) at++;
        if (at == odds->count) {
            odds->groups[odds->count++].maybe = hand[card];
            odds->groups[at].pool = hand[card] & unseen;
            odds->groups[at].cards = 0;
        }
        if (++odds->groups[at].cards > size(odds->groups[at].pool)) odds->groups[at].pool = unseen;
    }
}

static double holds(const Odds *odds, CardSet cards) {
    if (!cards) return 0;
    double none = 1;
    for (int at = 0; at < odds->count; at++) {
        CardSet pool = odds->groups[at].pool;
        int count = odds->groups[at].cards;
        none *= combinations[size(pool & ~cards)][count] / combinations[size(pool)][count];
    }
    return 1 - none;
}

static double expects(const Odds *odds, CardSet cards) {
    double total = 0;
    for (int at = 0; at < odds->count; at++)
        total += (double)odds->groups[at].cards * size(odds->groups[at].pool & cards) / size(odds->groups[at].pool);
    return total;
}

static void usual_scores(int *scores, const Round *round, int winner) {
    const Table *table = &round->sets.table;
    for (int seat = 0; seat < table->players; seat++)
        scores[seat] = round->scores[seat] + !same_side(table, seat, winner) * USUAL_LOSS * (1 + table->partners);
}

static double worth(const Round *round, const int *scores, int seat) {
    const Table *table = &round->sets.table;
    int hands = 1 + table->partners, sides = table->players / hands, side = seat % sides;
    double loss = USUAL_LOSS * hands, swing = USUAL_SWING * hands, rounds_left = table->end_at - round->number;
    if (table->by_points) {
        int room = table->end_at - highest_score(table, scores);
        rounds_left = room > 0 ? 0.5 + room / loss : 0;
    }
    double all_beaten = 1, beaten = 0;
    for (int other = 0; other < sides; other++) {
        if (other == side) continue;
        double lead = scores[other] - scores[side];
        double ahead = lead ? 0.5 + lead / sqrt(lead * lead + rounds_left * swing * swing) / 2 : 0.5;
        all_beaten *= ahead;
        beaten += ahead;
    }
    return FIRST_PLACE * all_beaten + (1 - FIRST_PLACE) * beaten / (sides - 1);
}

static void read_table(Reading *reading, const Round *round) {
    const Sets *sets = &round->sets;
    CardSet seen = round->discards;
    EACH_CARD(card, sets, round->now.hand) seen = with(sets, seen, card);
    reading->round = round;
    reading->seat = round->now.turn;
    reading->unseen = sets->all & ~seen;
    reading->rival = NONE;
    for (int seat = 0; seat < sets->table.players; seat++) {
        const Tells *tells = &round->tells[seat];
        reading->counts[seat] = tells->count;
        if (seat == reading->seat) continue;
        make_odds(&reading->odds[seat], tells->hand, tells->count, reading->unseen);
        make_odds(&reading->guess[seat], tells->guess, tells->count, reading->unseen);
        if (same_side(&sets->table, seat, reading->seat)) continue;
        if (reading->rival == NONE || tells->count < reading->counts[reading->rival]) reading->rival = seat;
    }
    usual_scores(reading->if_caught, round, reading->rival);
}

static int opponent_from(const Reading *reading, int seat, int direction) {
    const Table *table = &reading->round->sets.table;
    seat = seat_at(table, seat);
    return same_side(table, seat, reading->seat) ? seat_at(table, seat + direction) : seat;
}
