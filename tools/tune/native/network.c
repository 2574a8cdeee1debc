// The network's forward pass, in floating point. Its hidden sizes are set when this is built.

enum { STANDING, CHANCE, OUTPUTS };
enum { LANES = 16 };
typedef float Lanes __attribute__((vector_size(LANES * sizeof(float)), aligned(sizeof(float)), may_alias));

// The learner's parameters, end to end.
typedef struct {
    float first[INPUTS][FIRST_LAYER], first_biases[FIRST_LAYER];
    float second[FIRST_LAYER][SECOND_LAYER], second_biases[SECOND_LAYER];
    float last[SECOND_LAYER][OUTPUTS], last_biases[OUTPUTS];
} Network;

// A seat's choices, each with its inputs and its outputs as log-odds. One more may be added to explore.
typedef struct {
    Choices choices;
    Reading reading;
    float inputs[MOST_CHOICES + 1][INPUTS], outputs[MOST_CHOICES + 1][OUTPUTS];
} Thought;

// sums = start + signals × weights. Most signals are 0, so the others are listed first.
__attribute__((always_inline)) static inline void weigh(
    float *sums, const float *start, const float *signals, int count, const float *weights, int width) {
    int live[INPUTS + FIRST_LAYER], live_count = 0;
    for (int at = 0; at < count; at++) {
        live[live_count] = at;
        live_count += signals[at] != 0;
    }
    Lanes totals[FIRST_LAYER / LANES];
    for (int part = 0; part < width / LANES; part++) totals[part] = ((const Lanes *)start)[part];
    for (int at = 0; at < live_count; at++)
        for (int part = 0; part < width / LANES; part++)
            totals[part] += signals[live[at]] * ((const Lanes *)(weights + live[at] * width))[part];
    for (int part = 0; part < width / LANES; part++) ((Lanes *)sums)[part] = totals[part];
}

static inline void rectify(float *signals, int count) {
    for (int at = 0; at < count; at++) signals[at] = signals[at] > 0 ? signals[at] : 0;
}

static void weigh_choices(Thought *thought, const Round *round, const Network *network) {
    float table[TABLE_INPUTS], shared[FIRST_LAYER], first[FIRST_LAYER], second[SECOND_LAYER];
    read_table(&thought->reading, round);
    table_numbers(table, &thought->reading);
    weigh(shared, network->first_biases, table, TABLE_INPUTS, network->first[0], FIRST_LAYER);
    for (int index = 0; index < thought->choices.count; index++) {
        float *own = thought->inputs[index] + TABLE_INPUTS;
        memcpy(thought->inputs[index], table, sizeof table);
        choice_numbers(own, &thought->reading, thought->choices.found[index]);
        weigh(first, shared, own, INPUTS - TABLE_INPUTS, network->first[TABLE_INPUTS], FIRST_LAYER);
        rectify(first, FIRST_LAYER);
        weigh(second, network->second_biases, first, FIRST_LAYER, network->second[0], SECOND_LAYER);
        rectify(second, SECOND_LAYER);
        for (int output = 0; output < OUTPUTS; output++) {
            float sum = network->last_biases[output];
            for (int at = 0; at < SECOND_LAYER; at++) sum += second[at] * network->last[at][output];
            thought->outputs[index][output] = sum;
        }
    }
}

static inline float share(float log_odds) { return 1 / (1 + expf(-log_odds)); }

// The best of the first `count` choices.
static int preferred(const Thought *thought, int count) {
    int best = 0;
    for (int index = 1; index < count; index++)
        if (thought->outputs[index][STANDING] > thought->outputs[best][STANDING]) best = index;
    return best;
}
