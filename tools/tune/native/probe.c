// One match, a move at a time, so that a test can set it beside the engine and the bots.

// The same fields as Snapshot in tests/tools/test_native.py.
typedef struct {
    int over, round, turn, direction, top, suit, penalty, drawn, stock, events, judged, choice_count;
    int scores[MOST_SEATS], held[MOST_SEATS][CARDS];
    float inputs[MOST_CHOICES][INPUTS], outputs[MOST_CHOICES][OUTPUTS];
    Move first_moves[MOST_CHOICES], greedy;
} Snapshot;

Sitting *probe_start(const Table *table, Shuffle *shuffle) {
    Sitting *sitting = sit_down(0);
    sitting->round.shuffle = shuffle;
    make_sets(&sitting->round.sets, table);
    start_match(&sitting->round);
    return sitting;
}

void probe_move(Sitting *sitting, const Move *move) {
    Round *round = &sitting->round;
    make_move(round, move);
    if (round->over && !match_is_over(round)) deal(round, round->number + 1);
}

void probe_look(Sitting *sitting, const Network *network, Snapshot *seen) {
    Round *round = &sitting->round;
    Thought *thought = &sitting->thought;
    Position now = round->now;
    *seen = (Snapshot){
        .over = round->over, .round = round->number, .turn = now.turn, .direction = now.direction, .top = now.top,
        .suit = now.suit, .penalty = now.penalty, .drawn = round->drawn, .stock = round->stock_count,
        .events = round->events};
    for (int seat = 0; seat < round->sets.table.players; seat++) {
        seen->scores[seat] = round->scores[seat];
        EACH_CARD(card, &round->sets, round->hands[seat]) seen->held[seat][card]++;
    }
    if (round->over) return;
    seen->greedy = sparring_move(round, GREEDY);
    list_choices(&thought->choices, round);
    seen->judged = is_judged(round, &thought->choices);
    seen->choice_count = thought->choices.count;
    for (int at = 0; at < seen->choice_count; at++) seen->first_moves[at] = *first_move(thought->choices.found[at]);
    if (!thought->choices.found[0]->after.hand) return;
    weigh_choices(thought, round, network);
    memcpy(seen->inputs, thought->inputs, seen->choice_count * sizeof *seen->inputs);
    memcpy(seen->outputs, thought->outputs, seen->choice_count * sizeof *seen->outputs);
}

void probe_end(Sitting *sitting) { free(sitting); }
