#include "runtime/waiting.h"

#include "runtime/libomp.h"
#include "runtime/region.h"

extern _Atomic uint32_t __adapt_crowded __attribute__((visibility("hidden")));

struct adapt_crowding adapt_begin_crowding(struct adapt_site *site) {
  (void)site;
  __adapt_crowded++;
  return (struct adapt_crowding){-1};
}

void adapt_end_crowding(struct adapt_crowding crowding) {
  (void)crowding;
  __adapt_crowded--;
}
