// The network's inputs. Copies games/bots/hard/outlook, topic by topic and in the same order.

enum { TABLE_INPUTS = 37, PARTNER_INPUTS = 32, INPUTS = 191, SUIT_INPUTS = 11 };
const int input_count = INPUTS;

// Appends its numbers at `out`, and moves `out` on.
#define PUT(...) \
    do { \
        const float numbers_[] = {__VA_ARGS__}; \
        memcpy(out, numbers_, sizeof numbers_); \
        out += sizeof numbers_ / sizeof(float); \
    } while (0)
#define HAND_SIZE(cards) (cards) == 1, (cards) == 2, (cards) == 3, 1. / (cards), min(cards, 24) / 8.

// What the topics share about one choice. `target` is the next opponent to play.
typedef struct {
    const Reading *reading;
    const Round *round;
    const Sets *sets;
    Position after;
    int action, target;
    CardSet hand, unseen, fits;
    const Odds *odds, *guess;  // of the target
} Scene;

static double leaning(const Tells *tells, bool did) { return did * (tells->named ? 1 : 0.4); }

static void table_numbers(float *out, const Reading *reading) {
    const Round *round = reading->round;
    const Table *table = &round->sets.table;
    const CardSet *power = round->sets.power, unseen = reading->unseen, pile = round->discards;
    PUT(table->must_play, ((table->draw_limit ? table->draw_limit : 5) - 1) / 4., !table->power_finish,
        !table->wild_on_wild, power[TAKE] ? table->take_amount / 2. : 0, table->ace_block == BLOCK_ANY,
        table->ace_block == BLOCK_SUIT, table->same_rank, table->deck == 32, table->players == 2,
        1. / (table->players - 1), !table->play_drawn, table->wild_block,
        power[JOKER] ? table->joker_amount / 5. : 0, table->joker_stacking != STACK_OFF, power[SKIP] > 0,
        table->players == 3);

    int opponents = 0, cards = 0, highest = 0, going_out[MOST_SEATS], stock = round->stock_count;
    for (int seat = 0; seat < table->players; seat++) {
        if (same_side(table, seat, reading->seat)) continue;
        opponents++;
        cards += reading->counts[seat];
        highest = max(highest, round->scores[seat]);
    }
    usual_scores(going_out, round, reading->seat);
    PUT(min(stock, 40) / 30., stock < 5, min(size(unseen & power[WILD]), 8) / 4.,
        min(size(unseen & power[JOKER]), 4) / 2., min(size(unseen & power[TAKE]), 8) / 4.,
        min(size(unseen & power[BLOCK]), 8) / 4., 1. / reading->counts[reading->rival],
        min(cards, 20 * opponents) / 8. / opponents, !table->by_points && round->number == table->end_at,
        worth(round, going_out, reading->seat), (double)min(round->events, PATIENCE) / PATIENCE,
        min(round->pile_count, 45) / 30., min(stock + round->pile_count, 12) / 12.,
        min(size(pile & power[JOKER]), 4) / 2., min(size(pile & power[BLOCK]), 8) / 4.,
        min(size(unseen & power[SKIP]), 8) / 4., (double)stock / size(unseen));

    if (!table->by_points) PUT(0, 0, 0);
    else PUT(1, 1 - min(table->end_at - round->scores[reading->seat], 100) / 100.,
             1 - min(table->end_at - highest, 100) / 100.);
}

// The topics of size, wilds and powers.
static float *hand_numbers(float *out, const Scene *scene) {
    const Sets *sets = scene->sets;
    const CardSet *power = sets->power, hand = scene->hand;
    int plain = size(hand & sets->plain), taken = scene->action == DRAW ? scene->round->now.penalty : 0;
    bool hopes = scene->action == DRAW && !taken;
    PUT(HAND_SIZE(size(hand) + taken), plain == 0, plain == 1, min(plain, 20) / 8., hopes,
        hopes * 3. * size(scene->unseen & scene->fits) / size(scene->unseen), min(taken, 12) / 5.,
        scene->action != PLAY && hand & scene->fits);

    int wilds = size(hand & power[WILD]), jokers = size(hand & power[JOKER]);
    int takes = size(hand & power[TAKE]), blocks = size(hand & power[BLOCK]);
    PUT(wilds > 0, wilds / 2., (double)wilds / size(hand));
    PUT(jokers > 0, jokers / 2., takes > 0, takes / 2., blocks > 0, blocks / 2., size(hand & power[SKIP]) / 2.,
        size(hand & power[REVERSE]) / 2., size(hand & sets->again) / 2., !(hand & sets->finishers),
        min(size(hand & sets->finishers), 3) / 3.);
    return out;
}

static float *points_numbers(float *out, const Scene *scene) {
    const Table *table = &scene->sets->table;
    int held = points_in(scene->sets, scene->hand), caught[MOST_SEATS], own = scene->reading->seat;
    for (int seat = 0; seat < table->players; seat++)
        caught[seat] = scene->reading->if_caught[seat] + same_side(table, seat, own) * (held - USUAL_LOSS);
    PUT(min(held, 200) / 80., min(held, 30) / 30., worth(scene->round, caught, own));
    return out;
}

// A suit's row starts with whether it is the active one. That is only to sort by.
static bool sorts_before(const double *row, const double *other) {
    int at = 0;
    while (at < SUIT_INPUTS && row[at] == other[at]) at++;
    return row[at] > other[at];
}

static float *suits_numbers(float *out, const Scene *scene) {
    const CardSet *power = scene->sets->power;
    const Tells *tells = &scene->round->tells[scene->target];
    double rows[SUITS][1 + SUIT_INPUTS], *sorted[SUITS];
    for (int suit = 0; suit < SUITS; suit++) {
        CardSet cards = scene->sets->suit[suit], held = scene->hand & cards;
        double length = min(size(held), 9) / 3.;
        const double row[] = {
            suit == scene->after.suit, length, held > 0, (held & (power[SKIP] | power[AGAIN])) > 0,
            (held & power[TAKE]) > 0, (held & power[BLOCK]) > 0,
            held & power[DUMP] ? length : held & power[RUN] ? fmin(length, 0.5) : 0,
            holds(scene->odds, cards), holds(scene->guess, cards), min(size(scene->unseen & cards), 16) / 10.,
            leaning(tells, suit == tells->chose), leaning(tells, suit == tells->left)};
        memcpy(rows[suit], row, sizeof row);
        int at = suit;
        for (; at && sorts_before(row, sorted[at - 1]); at--) sorted[at] = sorted[at - 1];
        sorted[at] = rows[suit];
    }
    for (int suit = 0; suit < SUITS; suit++)
        for (int at = 1; at <= SUIT_INPUTS; at++) *out++ = sorted[suit][at];
    return out;
}

static float *cover_numbers(float *out, const Scene *scene) {
    const Sets *sets = scene->sets;
    CardSet hand = scene->hand, unseen = scene->unseen, suits = 0, ranks = 0, paired = 0;
    EACH_CARD(card, sets, hand & sets->plain) {
        paired |= sets->rank_of[card] & ranks;
        suits |= sets->suit_of[card];
        ranks |= sets->rank_of[card];
    }
    CardSet replies = fitting(sets, scene->after.top, scene->after.suit, 0) & sets->plain;
    CardSet active = sets->suit[scene->after.suit], covered = suits | ranks;
    int unpaired = 0;
    for (int suit = 0; suit < SUITS; suit++)
        unpaired += sets->suit[suit] & hand && !(sets->suit[suit] & hand & paired);
    PUT(min(size(hand & paired), 12) / 4., min(size(hand & paired & active), 4) / 2., unpaired / 3.,
        (hand & replies) > 0, (hand & sets->rank_of[scene->after.top]) > 0,
        (double)size(unseen & covered) / size(unseen), min(size(unseen & ranks), 30) / 10.,
        min(size(unseen & ranks & active), 8) / 3.,
        expects(scene->odds, replies & covered) / (expects(scene->odds, replies) + 0.01),
        holds(scene->odds, replies & ~covered), holds(scene->guess, replies & ~covered));
    return out;
}

static float *order_numbers(float *out, const Scene *scene) {
    const Reading *reading = scene->reading;
    const Table *table = &scene->sets->table;
    const int *counts = reading->counts, direction = scene->after.direction, target = scene->target;
    int later = opponent_from(reading, target + direction, direction);
    int before = seat_at(table, reading->seat - direction), next = seat_at(table, reading->seat + direction);
    CardSet suit = scene->sets->suit[scene->after.suit];
    PUT(HAND_SIZE(counts[target]), 1. / counts[later], 1. / counts[before], 1. / counts[next], target == before,
        target != next, holds(&reading->odds[later], suit), holds(&reading->odds[before], suit),
        counts[later] == 1, counts[before] == 1, min(counts[later], 12) / 6., min(counts[before], 12) / 6.,
        holds(&reading->guess[later], suit) / counts[later], holds(&reading->guess[before], suit) / counts[before]);
    return out;
}

// The topics of threat and reply.
static float *reply_numbers(float *out, const Scene *scene) {
    const Sets *sets = scene->sets;
    const Odds *odds = scene->odds;
    const Tells *tells = &scene->round->tells[scene->target];
    const CardSet *power = sets->power, fits = scene->fits;
    int outs = size(scene->unseen & fits), penalty = min(scene->after.penalty, 12), limit = sets->table.draw_limit;
    double plays = holds(odds, fits), guessed = holds(scene->guess, fits);
    double draws = fmin(limit ? limit : 5, size(scene->unseen) / (outs + 1.));
    PUT(penalty > 0, penalty / 5.);
    PUT(plays, holds(odds, fits & sets->plain), holds(odds, fits & sets->plain & ~sets->suit[scene->after.suit]),
        holds(odds, fits & power[TAKE]), holds(odds, fits & power[SKIP]), holds(odds, power[WILD]),
        holds(odds, power[JOKER]), holds(odds, power[BLOCK]), plays * (tells->count == 1),
        (1 - plays) * penalty / 4, (1 - plays) * draws / 2, 3. * outs / size(scene->unseen), guessed,
        holds(scene->guess, fits & sets->plain), (plays - guessed) * tells->high_first * min(tells->plays, 8) / 3,
        tells->high_first, tells->bluffs, holds(odds, power[TAKE]));
    return out;
}

static void partner_numbers(float *out, const Scene *scene) {
    const Reading *reading = scene->reading;
    const Sets *sets = scene->sets;
    const Position *after = &scene->after;
    int partner = seat_at(&sets->table, reading->seat + 2), count = reading->counts[partner];
    int far = opponent_from(reading, scene->target + after->direction, after->direction);
    const Odds *odds = &reading->odds[partner], *guess = &reading->guess[partner];
    const Tells *tells = &scene->round->tells[partner];
    bool is_next = after->turn == partner;
    CardSet suit = sets->suit[after->suit], following = fitting(sets, after->top, after->suit, 0);
    CardSet answers = after->penalty ? scene->fits : 0;
    double suited = holds(odds, suit), follows = holds(odds, following), likeliest = 0;
    double chose = leaning(tells, after->suit == tells->chose), left = leaning(tells, after->suit == tells->left);
    double passed_on = holds(scene->odds, answers & (sets->power[TAKE] | sets->power[JOKER]));
    for (int other = 0; other < SUITS; other++) likeliest = fmax(likeliest, holds(odds, sets->suit[other]));
    PUT(1, HAND_SIZE(count), count < size(scene->hand), 1. / min(count, size(scene->hand)), is_next, suited,
        holds(guess, suit), suited / count, expects(odds, suit) / count, likeliest - suited, follows,
        holds(guess, following), follows * (count == 1), follows * is_next / count, chose, chose / count, left,
        left / count, tells->chose != NONE && tells->named,
        tells->chose != NONE && scene->hand & sets->suit[tells->chose], passed_on, passed_on / count,
        holds(odds, answers), holds(odds, sets->all & ~sets->plain), tells->bluffs, tells->high_first,
        holds(&reading->guess[far], following), holds(&reading->odds[far], following) * (reading->counts[far] == 1));
}

// Every input after the table's.
static void choice_numbers(float *out, const Reading *reading, const Choice *choice) {
    const Sets *sets = &reading->round->sets;
    Position after = choice->after;
    int target = opponent_from(reading, after.turn, after.direction);
    Scene scene = {
        reading, reading->round, sets, after, choice->move.action, target, after.hand, reading->unseen,
        fitting(sets, after.top, after.suit, after.penalty), &reading->odds[target], &reading->guess[target]};
    out = hand_numbers(out, &scene);
    out = points_numbers(out, &scene);
    out = suits_numbers(out, &scene);
    out = cover_numbers(out, &scene);
    out = order_numbers(out, &scene);
    out = reply_numbers(out, &scene);
    if (sets->table.partners) partner_numbers(out, &scene);
    else memset(out, 0, PARTNER_INPUTS * sizeof *out);
}
