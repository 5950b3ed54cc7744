#include "runtime/maps.h"

#include "runtime/relaxed.h"

#include <link.h>
#include <string.h>

static bool is_data(const struct adapt_maps *maps, uint32_t at) {
  return !(maps->types[at] & (ADAPT_MAP_LITERAL | ADAPT_MAP_ATTACH));
}

// A member lies inside its struct's map.
static bool has_storage(const struct adapt_maps *maps, uint32_t at) {
  return is_data(maps, at) &&
         !((uint64_t)maps->types[at] >> ADAPT_MAP_MEMBER_SHIFT);
}

uint64_t adapt_bytes_moved(const struct adapt_maps *maps) {
  uint64_t bytes = 0;
  for (uint32_t at = 0; at < maps->count; at++)
    if (is_data(maps, at))
      bytes += (uint64_t)maps->sizes[at] *
               (unsigned)__builtin_popcountll(maps->types[at] &
                                              (ADAPT_MAP_TO | ADAPT_MAP_FROM));
  return bytes;
}

bool adapt_maps_are_apart(const struct adapt_target *target,
                          const struct adapt_maps *maps) {
  for (uint32_t at = 0; at < maps->count; at++) {
    if (!has_storage(maps, at))
      continue;
    if (maps->sizes[at] <= 0 || !maps->begins[at])
      return false;
    for (uint32_t before = 0; before < at; before++)
      if (has_storage(maps, before) &&
          adapt_maps_overlap(maps, at, maps, before) &&
          (maps->begins[at] != maps->begins[before] ||
           maps->sizes[at] != maps->sizes[before] ||
           (target->written >> at | target->written >> before) & 1))
        return false;
  }
  return true;
}

static int find_import(struct dl_phdr_info *object, size_t size, void *unused) {
  (void)size, (void)unused;
  const ElfW(Dyn) *entry = NULL;
  for (int i = 0; i < object->dlpi_phnum; i++)
    if (object->dlpi_phdr[i].p_type == PT_DYNAMIC)
      entry = (const void *)(object->dlpi_addr + object->dlpi_phdr[i].p_vaddr);
  ElfW(Addr) names = 0, bytes = 0;
  for (; entry && entry->d_tag != DT_NULL; entry++)
    if (entry->d_tag == DT_STRTAB)
      names = entry->d_un.d_ptr;
    else if (entry->d_tag == DT_STRSZ)
      bytes = entry->d_un.d_val;
  // The loader relocates the entry only where it can write.
  names += names && names < object->dlpi_addr ? object->dlpi_addr : 0;
#define NAMES(text) memmem((const void *)names, bytes, text, sizeof(text) - 1)
  return names && bytes &&
         (NAMES("__tgt_target_data_begin") ||
          NAMES("omp_target_associate_ptr")) &&
         !strstr(object->dlpi_name, "/libomptarget.so");
}

static int count_loads(struct dl_phdr_info *object, size_t size, void *loads) {
  (void)size;
  *(uint64_t *)loads = object->dlpi_adds;
  return 1;
}

// Whether any loaded code, built with Adapt or not, can leave data on a device.
static bool has_data_directives(void) {
  static _Atomic uint64_t clean_after; // so many objects had been loaded
  static _Atomic bool found;
  uint64_t loads = 0;
  dl_iterate_phdr(count_loads, &loads);
  if (!adapt_peek(&found) && loads != adapt_peek(&clean_after)) {
    if (dl_iterate_phdr(find_import, NULL))
      adapt_poke(&found, true);
    else
      adapt_poke(&clean_after, loads);
  }
  return adapt_peek(&found);
}

// libomptarget answers for one address at a time. It ends the program if only
// some other part of an explicit map is present.
bool adapt_may_be_present(const struct adapt_target *target,
                          const struct adapt_maps *maps, int device) {
  for (uint32_t at = 0; at < maps->count; at++)
    if (is_data(maps, at) && !(maps->types[at] & ADAPT_MAP_PRIVATE) &&
        target->is_present(maps->begins[at], device))
      return true;
  if (!target->has_implicit_aggregate || !has_data_directives())
    return false;
  enum { MOST_ASKED_BYTES = 8 };
  for (uint32_t at = 0; at < maps->count; at++) {
    if (!is_data(maps, at) ||
        (maps->types[at] & (ADAPT_MAP_IMPLICIT | ADAPT_MAP_PRIVATE)) !=
            ADAPT_MAP_IMPLICIT)
      continue;
    if (maps->sizes[at] > MOST_ASKED_BYTES)
      return true;
    for (int64_t byte = 1; byte < maps->sizes[at]; byte++)
      if (target->is_present((const char *)maps->begins[at] + byte, device))
        return true;
  }
  return false;
}
