// Playing whole matches: to make training samples by TD(λ), or as a trial of the weights.

// How far a sample trusts what happened later, rather than the next turn's own estimate.
static const float LAMBDA = 0.7;
// The spread of the noise that makes the learner try moves that are nearly as good as the best.
static const float EXPLORATION_NOISE = 0.003;
// How often it makes any move at all, so that the coach knows what bad moves are worth.
static const float RANDOM_MOVE_RATE = 0.025;
// A practice round is cut short here, and judged as it stands.
enum { MOVE_CAP = 300 };

typedef struct {
    int seat;
    float chosen[OUTPUTS], best[OUTPUTS], cost;
} Step;

typedef struct {
    Round round;
    Thought thought;
} Sitting;

static Sitting *sit_down(uint64_t seed) {
    Sitting *sitting = malloc(sizeof *sitting);
    if (!sitting) abort();
    sitting->round.random = seed;
    sitting->round.shuffle = shuffle_at_random;
    return sitting;
}

// Plays on until the learner has choices to weigh. False if the round ends or reaches the cap first.
static bool advance(Round *round, Choices *choices, int cap) {
    while (!round->over && round->moves < cap) {
        int style = round->sets.table.styles[round->now.turn];
        if (style == LEARNER) {
            list_choices(choices, round);
            return true;
        }
        Move move = sparring_move(round, style);
        make_move(round, &move);
    }
    return false;
}

static int nearly_best(const Thought *thought, Random *random) {
    int index = 0;
    float most = -1;
    for (int at = 0; at < thought->choices.count && thought->choices.count > 1; at++) {
        float noisy = share(thought->outputs[at][STANDING]) - EXPLORATION_NOISE * logf(1 - uniform(random));
        if (noisy > most) most = noisy, index = at;
    }
    return index;
}

// A round drags when both hold back, so it costs double once the next player has been seen to.
static float stalling_cost(const Round *round) {
    const Table *table = &round->sets.table;
    bool both = round->tells[seat_at(table, round->now.turn + round->now.direction)].bluffs;
    return table->stalling_cost * (1 + both);
}

// Makes one of the choices, and copies its inputs to `row`.
static Step explore(Round *round, Thought *thought, const Network *network, float *row) {
    Choices *choices = &thought->choices;
    int usual = choices->count;
    bool at_random = uniform(&round->random) < RANDOM_MOVE_RATE;
    // The bot no longer weighs a needless draw by now, but the coach must.
    if (at_random && round->events >= PATIENCE && choices->found[0]->move.count && waiting_move(round, NULL))
        choices->found[choices->count++] = search(choices, round, NULL, waiting_move(round, NULL));
    weigh_choices(thought, round, network);
    int best = preferred(thought, usual);
    int index = at_random ? below(&round->random, choices->count) : nearly_best(thought, &round->random);
    const Choice *chosen = choices->found[index];
    bool stalls = !chosen->move.count && size(chosen->after.hand) > size(choices->found[0]->after.hand);
    Step step = {.seat = round->now.turn, .cost = stalls ? stalling_cost(round) : 0};
    for (int output = 0; output < OUTPUTS; output++) {
        step.chosen[output] = share(thought->outputs[index][output]);
        step.best[output] = share(thought->outputs[best][output]);
    }
    memcpy(row, thought->inputs[index], sizeof thought->inputs[index]);
    make_moves(round, chosen);
    return step;
}

// Works back from the round's end to the standing and the chance that each step proved to have.
static void set_targets(float (*targets)[OUTPUTS], const Round *round, const Step *steps, int count) {
    const Table *table = &round->sets.table;
    bool among_equals = true;
    for (int seat = 0; seat < table->players; seat++) among_equals &= table->styles[seat] == LEARNER;
    for (int seat = 0; seat < table->players; seat++) {
        float target[] = {worth(round, round->scores, seat), same_side(table, seat, round->winner)};
        bool known = round->over;
        for (int at = count - 1; at >= 0; at--) {
            const Step *step = &steps[at];
            if (step->seat != seat) continue;
            if (!known) memcpy(target, step->chosen, sizeof target);
            known = true;
            target[STANDING] -= step->cost;
            for (int output = 0; output < OUTPUTS; output++) {
                targets[at][output] = fminf(fmaxf(target[output], 0), 1);
                // Counting from the best choice keeps the cost of exploring out of earlier samples.
                target[output] = step->best[output] + LAMBDA * (target[output] - step->chosen[output]);
            }
            if (!among_equals) targets[at][CHANCE] = NAN;
        }
    }
}

// Plays that many rounds at each table, or until there is no room. Says how many samples it wrote.
int practise(const Table *tables, int table_count, int rounds, const Network *network, uint64_t seed,
             float (*rows)[INPUTS], float (*targets)[OUTPUTS], int room) {
    Sitting *sitting = sit_down(seed);
    Round *round = &sitting->round;
    Choices *choices = &sitting->thought.choices;
    int written = 0;
    for (const Table *table = tables; table < tables + table_count; table++) {
        make_sets(&round->sets, table);
        for (int played = 0; played < rounds && written + MOVE_CAP <= room; played++) {
            if (!played || !round->over || match_is_over(round)) start_match(round);
            else deal(round, round->number + 1);
            Step steps[MOVE_CAP];
            int count = 0;
            while (advance(round, choices, MOVE_CAP)) {
                if (!choices->found[0]->after.hand) {
                    make_moves(round, choices->found[0]);
                } else {
                    steps[count] = explore(round, &sitting->thought, network, rows[written + count]);
                    count++;
                }
            }
            set_targets(targets + written, round, steps, count);
            written += count;
        }
    }
    free(sitting);
    return written;
}

// The same fields as RESULT and FORECAST in layout.py.
typedef struct { int winner, moves; } Result;
typedef struct { float log_odds; int round, seat; } Forecast;

// Whether the coach judges the move: there is more than one, or a call is due.
static bool is_judged(const Round *round, const Choices *choices) {
    const Choice *first = choices->searched;
    if (!first->move.count) return false;
    bool call_due = round->drawn == NONE && first->after.hand && size(first->after.hand) <= round->sets.table.call_from;
    return call_due || waiting_move(round, NULL) || (choices->searched_count > 1 && !first[1].before);
}

// Plays that many rounds with the learner at its best. While there is room, it notes the chance that the
// learner gave itself at each move that the coach would judge. Says how many of those it wrote.
int trial(const Table *table, int rounds, const Network *network, uint64_t seed, Result *results,
          Forecast *forecasts, int room) {
    Sitting *sitting = sit_down(seed);
    Round *round = &sitting->round;
    Thought *thought = &sitting->thought;
    int written = 0;
    make_sets(&round->sets, table);
    for (int played = 0; played < rounds; played++) {
        if (!played || match_is_over(round)) start_match(round);
        else deal(round, round->number + 1);
        while (advance(round, &thought->choices, MOVE_LIMIT)) {
            bool goes_out = !thought->choices.found[0]->after.hand;
            bool noted = written < room && is_judged(round, &thought->choices);
            if (!goes_out && (noted || thought->choices.count > 1)) weigh_choices(thought, round, network);
            int best = preferred(thought, thought->choices.count);
            if (noted)
                forecasts[written++] = (Forecast){goes_out ? INFINITY : thought->outputs[best][CHANCE], played, round->now.turn};
            make_move(round, first_move(thought->choices.found[best]));
        }
        results[played] = (Result){round->winner, round->moves};
    }
    free(sitting);
    return written;
}
