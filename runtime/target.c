// Chooses host or device for each entry of a target region, and measures the
// result.
#include "runtime/clock.h"
#include "runtime/cores.h"
#include "runtime/gate.h"
#include "runtime/libomp.h"
#include "runtime/maps.h"
#include "runtime/random.h"
#include "runtime/record.h"
#include "runtime/region.h"
#include "runtime/team.h"

enum place { BY_TIMING, ON_HOST, ON_DEVICE, PLACES };

static enum place place; // ADAPT_OFFLOAD
static bool mandatory;
static struct adapt_learner learner = {.model.policy = ADAPT_POLICY_OFFLOAD};

struct launch {
  const struct adapt_target *target;
  struct adapt_maps *maps;
  int device;
  int32_t thread_limit;
  struct adapt_entry_facts facts;
  struct adapt_ticket ticket;
  bool has_ticket; // for the host
};

static void start(void) {
  static const char names[PLACES][7] = {"auto", "host", "device"};
  adapt_start_regions();
  mandatory = __kmpc_get_target_offload() == ADAPT_OFFLOAD_MANDATORY;
  const char *value = adapt_variable("ADAPT_OFFLOAD");
  while (value && place < PLACES && !adapt_spells(value, names[place]))
    place++;
  if (place == PLACES) {
    place = BY_TIMING;
    adapt_complain(ADAPT_SHARED_BAD_OFFLOAD, "ADAPT_OFFLOAD",
                   "auto, host, device", "auto");
  }
}

static void prepare(const struct adapt_target *target) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, start);
  if (adapt_open_journal())
    adapt_start_target_record(&target->site->record, target,
                              adapt_settings.policy);
  atomic_store_explicit(&target->site->way, ADAPT_AS_STOCK,
                        memory_order_release);
}

static uint64_t bit_of(int device) {
  return device >= 0 && device < 64 ? (uint64_t)1 << device : 0;
}

// Why the entry has to run as stock's would; ADAPT_UNDECIDED if it need not.
static enum adapt_reason find_bar(struct launch *launch) {
  const struct adapt_target *target = launch->target;
  struct adapt_site *site = target->site;
  if (!target->host)
    return ADAPT_DEVICE_ONLY;
  if (adapt_settings.policy == ADAPT_POLICY_OFF || place == ON_DEVICE)
    return ADAPT_SET_BY_POLICY;
  if (mandatory)
    return ADAPT_MANDATORY;
  // That makes a loop with dependences correct, and the host version has no
  // limit.
  if (launch->thread_limit == 1 && target->has_region)
    return ADAPT_TEAM_OF_ONE;
  launch->device = omp_get_default_device();
  // So a device that fails ends the program, as it would under stock.
  if (!(adapt_peek(&site->devices) & bit_of(launch->device))) {
    if (adapt_peek(&site->hosts) & bit_of(launch->device) &&
        target->is_present(launch, launch->device))
      return ADAPT_NO_DEVICE;
    if (place != ON_HOST || launch->device < 0 ||
        launch->device >= omp_get_num_devices())
      return ADAPT_DEVICE_UNTRIED;
    atomic_fetch_or(&site->devices, bit_of(launch->device));
  }
  if (!adapt_maps_are_apart(target, launch->maps))
    return ADAPT_MAPS_OVERLAP;
  // In this order: what has left the gate shows as present.
  launch->has_ticket =
      adapt_enter_on_host(&launch->ticket, launch->maps, target->written);
  return !launch->has_ticket ||
                 adapt_may_be_present(target, launch->maps, launch->device)
             ? ADAPT_DATA_ON_DEVICE
             : ADAPT_UNDECIDED;
}

static struct adapt_choice untimed(bool on_host, enum adapt_reason reason) {
  return (struct adapt_choice){on_host ? ADAPT_HOST : ADAPT_DEVICE, reason,
                               ADAPT_UNTIMED};
}

static struct adapt_choice decide(struct launch *launch) {
  const struct adapt_target *target = launch->target;
  enum adapt_reason bar = find_bar(launch);
  struct adapt_entry_facts *facts = &launch->facts;
  *facts = (struct adapt_entry_facts){.bounded = target->bounded,
                                      .complex = target->complex,
                                      .bytes = adapt_bytes_moved(launch->maps)};
  // The estimate may follow indices, of which only the device's copy is good.
  if (bar == ADAPT_UNDECIDED || bar == ADAPT_NO_DEVICE)
    facts->work = target->work(launch->maps->bases);
  if (!facts->work || !target->bounded)
    facts->work =
        adapt_most(facts->work,
                   launch->maps->trips * adapt_most(target->iteration_work, 1));
  if (bar != ADAPT_UNDECIDED)
    return untimed(bar == ADAPT_NO_DEVICE, bar);
  if (place == ON_HOST)
    return untimed(true, ADAPT_SET_BY_POLICY);
  if (adapt_settings.policy == ADAPT_POLICY_RANDOM)
    return untimed(adapt_random_bits() & 1, ADAPT_SET_BY_POLICY);
  // The call may return before the device is done, and the program has other
  // work for the host.
  if (launch->maps->flags & 1)
    return adapt_is_under_a_launch(*facts)
               ? untimed(true, ADAPT_ESTIMATED_FASTER)
               : untimed(false, ADAPT_NOT_WAITED_FOR);
  struct adapt_choice choice = adapt_follow_plan(
      &learner, &target->site->lane[adapt_offload_band(*facts)]);
  if (choice.timing != ADAPT_SAMPLED)
    return choice;
  // The first count of the cores takes as long as a thousand tiny entries.
  facts->cores = adapt_is_under_a_launch(*facts)
                     ? 1
                     : (uint32_t)adapt_least(adapt_requested_team(0).threads,
                                             adapt_usable_cores(false));
  return adapt_choose(&learner, target->site, *facts);
}

int32_t __adapt_launch(void *ident, int64_t device, int32_t teams,
                       int32_t threads, void *kernel, struct adapt_maps *maps,
                       const struct adapt_target *target) {
  struct adapt_site *site = target->site;
  if (atomic_load_explicit(&site->way, memory_order_acquire) ==
      ADAPT_UNPREPARED)
    prepare(target);
  struct launch launch = {
      .target = target, .maps = maps, .thread_limit = threads};
  struct adapt_choice choice = decide(&launch);
  bool offloads = choice.version == ADAPT_DEVICE;
  if (offloads && launch.has_ticket)
    adapt_leave_gate(&launch.ticket);
  if (offloads)
    adapt_enter_on_device(&launch.ticket, maps);

  struct adapt_record *record = adapt_peek(&site->record);
  struct adapt_tally *tally =
      record && !offloads
          ? adapt_count_entry(record, launch.facts.work, false, choice.reason)
          : nullptr;
  uint64_t began =
      choice.timing == ADAPT_SAMPLED || tally || (record && offloads)
          ? adapt_now()
          : 0;
  int32_t declined = 0;
  if (offloads)
    declined = target->launch(ident, device, teams, threads, kernel, maps);
  else
    target->host(maps->bases);
  uint64_t ns = began ? adapt_now() - began : 0;
  if (offloads || launch.has_ticket)
    adapt_leave_gate(&launch.ticket);

  if (choice.reason == ADAPT_DEVICE_UNTRIED)
    atomic_fetch_or(declined ? &site->hosts : &site->devices,
                    bit_of(launch.device));
  // The caller runs the region if libomptarget has declined it.
  if (record && offloads)
    tally = adapt_count_entry(record, launch.facts.work, !declined,
                              declined ? ADAPT_NO_DEVICE : choice.reason);
  if (tally)
    adapt_add_time(record, tally, offloads && !declined, ns);
  if (choice.timing == ADAPT_SAMPLED && !declined)
    adapt_learn(&learner, site, launch.facts,
                (struct adapt_lesson){.version = choice.version,
                                      .timing = choice.timing,
                                      .ns = ns});
  return declined;
}
