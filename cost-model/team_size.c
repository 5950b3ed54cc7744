#include "cost-model/team_size.h"

enum {
  WARM_UP_SAMPLES = 8,
  TRIAL_NS = 3000000,
  MOST_LOSS_NS = 300000,
  PATIENCE = 256, // trials may cost this fraction of the time
};

static void start_trial(struct adapt_team_model *team, uint32_t cores) {
  bool can_shrink = adapt_team_size(cores, team->halvings) > 2;
  bool grow = team->halvings && (team->grow_next || !can_shrink);
  if (!grow && !can_shrink)
    return;
  team->tried_halvings = grow ? team->halvings - 1 : team->halvings + 1;
  team->samples = 0;
  team->usual_ns = team->actual_ns = 0;
}

static void judge_trial(struct adapt_team_model *team) {
  bool grew = team->tried_halvings < team->halvings;
  bool won = team->actual_ns < team->usual_ns - team->usual_ns / 16;
  if (won)
    team->halvings = team->tried_halvings;
  team->tried_halvings = team->halvings;
  team->grow_next = grew == won;
  // After a win, the sites need a while to learn their new times.
  team->wait_ns =
      won ? (uint64_t)2 * TRIAL_NS : (uint64_t)PATIENCE * MOST_LOSS_NS;
}

bool adapt_team_observe(struct adapt_team_model *team, uint32_t cores,
                        uint64_t usual_ns, uint64_t ns, uint32_t entries) {
  if (team->tried_halvings == team->halvings) {
    uint64_t spent = usual_ns * entries;
    if (team->wait_ns > spent)
      team->wait_ns -= spent;
    else
      start_trial(team, cores);
    return false;
  }
  if (++team->samples > WARM_UP_SAMPLES) {
    team->usual_ns += usual_ns * entries;
    team->actual_ns += (ns < 3 * usual_ns ? ns : 3 * usual_ns) * entries;
  }
  if (team->usual_ns >= TRIAL_NS ||
      team->actual_ns > team->usual_ns + MOST_LOSS_NS)
    judge_trial(team);
  return true;
}
