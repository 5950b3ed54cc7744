#include "runtime/gate.h"

#include "runtime/kernel.h"
#include "runtime/maps.h"
#include "runtime/process.h"

#include <link.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

static_assert(sizeof(struct adapt_ticket) <= ADAPT_TICKET_BYTES,
              "the pass reserves too little for a ticket");

enum { SPINS = 200, NAP_NS = 20000 };

// One for the process. It is on the heap to outlast the library that made it.
static struct gate {
  atomic_flag locked; // only ever for a walk along the list
  struct adapt_ticket *first;
} *gate;

static int share_gate(struct dl_phdr_info *object, size_t size, void *spare) {
  (void)object, (void)size;
  struct gate *found = adapt_find_shared(ADAPT_SHARED_GATE);
  adapt_share(ADAPT_SHARED_GATE, gate = found ? found : spare);
  return 1;
}

// Two libraries may come here at once. The loader's lock lets in one at a time.
static void join_gate(void) {
  void *spare = calloc(1, sizeof *gate);
  dl_iterate_phdr(share_gate, spare);
  if (gate != spare)
    free(spare);
}

static bool lock_gate(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, join_gate);
  for (unsigned tries = 0; gate && atomic_flag_test_and_set_explicit(
                                       &gate->locked, memory_order_acquire);
       tries++)
    if (tries > SPINS)
      adapt_nap(NAP_NS);
  return gate;
}

static void unlock_gate(void) {
  atomic_flag_clear_explicit(&gate->locked, memory_order_release);
}

static bool clash(const struct adapt_ticket *host,
                  const struct adapt_ticket *device) {
  for (uint64_t left = host->written; left; left &= left - 1)
    for (uint32_t at = 0; at < device->maps.count; at++)
      // A mapper may reach anything.
      if ((device->maps.mappers && device->maps.mappers[at]) ||
          adapt_maps_overlap(&host->maps, (uint32_t)__builtin_ctzll(left),
                             &device->maps, at))
        return true;
  return false;
}

static bool is_held_up(const struct adapt_ticket *ticket) {
  for (const struct adapt_ticket *other = gate->first; other;
       other = other->next)
    if (other->on_host != ticket->on_host &&
        (ticket->on_host ? clash(ticket, other) : clash(other, ticket)))
      return true;
  return false;
}

bool adapt_enter_on_host(struct adapt_ticket *ticket,
                         const struct adapt_maps *maps, uint64_t written) {
  if (!lock_gate())
    return false;
  *ticket = (struct adapt_ticket){gate->first, true, written, *maps};
  bool admitted = !is_held_up(ticket);
  if (admitted)
    gate->first = ticket;
  unlock_gate();
  return admitted;
}

void adapt_enter_on_device(struct adapt_ticket *ticket,
                           const struct adapt_maps *maps) {
  if (!lock_gate())
    return;
  // Listed at once, so that later host entries cannot keep it waiting.
  *ticket = (struct adapt_ticket){gate->first, false, 0, *maps};
  gate->first = ticket;
  while (is_held_up(ticket)) {
    unlock_gate();
    adapt_nap(NAP_NS);
    lock_gate();
  }
  unlock_gate();
}

void adapt_leave_gate(struct adapt_ticket *ticket) {
  if (!lock_gate())
    return;
  struct adapt_ticket **link = &gate->first;
  while (*link != ticket)
    link = &(*link)->next;
  *link = ticket->next;
  unlock_gate();
}

void __adapt_begin_mapping(struct adapt_ticket *ticket, uint32_t count,
                           void **begins, const int64_t *sizes,
                           void **mappers) {
  adapt_enter_on_device(ticket, &(struct adapt_maps){.count = count,
                                                     .begins = begins,
                                                     .sizes = sizes,
                                                     .mappers = mappers});
}

void __adapt_end_mapping(struct adapt_ticket *ticket) {
  adapt_leave_gate(ticket);
}
