#include "runtime/residence.h"

#include <link.h>
#include <string.h>

// The loader's lock guards these: it is held during dl_iterate_phdr().
static struct adapt_residence known;
static unsigned long long known_loads;

static bool names(const struct dl_phdr_info *object, const char *symbol) {
  const ElfW(Dyn) *entry = nullptr;
  for (int i = 0; i < object->dlpi_phnum; i++)
    if (object->dlpi_phdr[i].p_type == PT_DYNAMIC)
      entry = (const void *)(object->dlpi_addr + object->dlpi_phdr[i].p_vaddr);
  ElfW(Addr) table = 0, bytes = 0;
  for (; entry && entry->d_tag != DT_NULL; entry++)
    if (entry->d_tag == DT_STRTAB)
      table = entry->d_un.d_ptr;
    else if (entry->d_tag == DT_STRSZ)
      bytes = entry->d_un.d_val;
  // The loader relocates the entry only where it can write.
  table += table && table < object->dlpi_addr ? object->dlpi_addr : 0;
  return table && memmem((const void *)table, bytes, symbol, strlen(symbol));
}

static int scan_object(struct dl_phdr_info *object, size_t size, void *unused) {
  (void)size, (void)unused;
  // These define the names, or are large and never offload.
  if (strstr(object->dlpi_name, "/libomptarget.so") ||
      strstr(object->dlpi_name, "/libomp.so") ||
      strstr(object->dlpi_name, "/libLLVM"))
    return 0;
  known.anywhere |= names(object, "__tgt_target_data_begin") ||
                    names(object, "omp_target_associate_ptr") ||
                    names(object, "__kmpc_omp_target_task_alloc");
  // The executable, which has no name, may hold a library's variables.
  if (*object->dlpi_name && !names(object, "__tgt_register_lib"))
    return 0;
  for (const ElfW(Phdr) *part = object->dlpi_phdr;
       part < object->dlpi_phdr + object->dlpi_phnum; part++) {
    uintptr_t low = object->dlpi_addr + part->p_vaddr,
              high = low + part->p_memsz;
    if (part->p_type == PT_LOAD && (!known.high || low < known.low))
      known.low = low;
    if (part->p_type == PT_LOAD && high > known.high)
      known.high = high;
  }
  return 0;
}

static int look_up(struct dl_phdr_info *first, size_t size, void *result) {
  (void)size;
  if (first->dlpi_adds != known_loads) {
    // An object that has come and gone may have left data behind.
    known.anywhere |= first->dlpi_subs != 0;
    dl_iterate_phdr(scan_object, nullptr);
  }
  known_loads = first->dlpi_adds;
  *(struct adapt_residence *)result = known;
  return 1;
}

struct adapt_residence adapt_possible_residence(void) {
  struct adapt_residence result = {.anywhere = true};
  dl_iterate_phdr(look_up, &result);
  return result;
}
