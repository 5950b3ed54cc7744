// The one interface to every policy that learns.
//
// A site's entries fall into lanes, and the entries of a lane follow one plan
// until it asks for a sample. The sample's lesson gives the next plan.
#ifndef ADAPT_COST_MODEL_POLICY_H
#define ADAPT_COST_MODEL_POLICY_H

#include "cost-model/offload.h"
#include "cost-model/published.h"
#include "cost-model/site.h"
#include "cost-model/team_size.h"

enum adapt_policy {
  ADAPT_POLICY_AUTO,
  // These have no plans.
  ADAPT_POLICY_OFF,
  ADAPT_POLICY_SERIAL,
  ADAPT_POLICY_PARALLEL,
  ADAPT_POLICY_RANDOM,
  // The published ones.
  ADAPT_POLICY_STATIC,
  ADAPT_POLICY_RUNTIME,
  ADAPT_POLICY_F2T,
  ADAPT_POLICY_MRT,
  ADAPT_POLICY_SMRT,
  ADAPT_POLICY_MRTR,
  ADAPT_POLICY_SMRTR,
  ADAPT_POLICIES,
  // What `auto` is for target regions. It has no name of its own.
  ADAPT_POLICY_OFFLOAD = ADAPT_POLICIES
};

const char *adapt_policy_name(enum adapt_policy policy);

// A set of enum adapt_stage; empty unless the policy is a published one.
unsigned adapt_stages_of(enum adapt_policy policy);

// Both start zeroed.
struct adapt_policy_site {
  union {
    struct adapt_site_model bands;
    struct adapt_published_site published;
    struct adapt_offload_site offload;
  };
};

static_assert(sizeof(struct adapt_offload_site) <=
                  sizeof(struct adapt_site_model),
              "a target must not make every site larger");

struct adapt_policy_process {
  enum adapt_policy policy;
  struct adapt_process_model sites;
  struct adapt_team_model team;
};

// Work under this runs serially on any team, with no need to ask.
uint64_t adapt_plain_work(enum adapt_policy policy,
                          struct adapt_entry_facts facts);

// Below ADAPT_BANDS.
unsigned adapt_policy_lane(enum adapt_policy policy,
                           struct adapt_entry_facts facts);

// The plan for the lane of an entry that is about to run.
struct adapt_plan adapt_policy_plan(struct adapt_policy_process *process,
                                    struct adapt_policy_site *site,
                                    struct adapt_entry_facts facts);

// Returns the lane's next plan.
struct adapt_plan adapt_policy_learn(struct adapt_policy_process *process,
                                     struct adapt_policy_site *site,
                                     struct adapt_entry_facts facts,
                                     struct adapt_lesson lesson);

#endif
