// Each copy has an ELF note that holds the offset of its `shared` variable.
#include "runtime/process.h"

#include <link.h>
#include <stdint.h>
#include <string.h>

// The note's type. Change it with the layout of anything that is shared.
#define LAYOUT 1

struct note {
  ElfW(Nhdr) header;
  char name[8];
  int32_t offset; // from this field
};

static void *volatile shared;

__attribute__((noinline)) void adapt_share(void *state) {
  // "?" puts the note in this function's section group, so that the linker
  // keeps one note for the one copy that it keeps.
  __asm__(".pushsection .note.adapt, \"a?\", %%note\n"
          ".balign 4\n"
          ".long 6, 4, %c0\n"
          ".asciz \"Adapt\"\n"
          ".balign 4\n"
          ".long %c1 - .\n"
          ".popsection" ::"i"(LAYOUT),
          "i"(&shared));
  shared = state;
}

static size_t round_up(size_t size, size_t alignment) {
  return (size + alignment - 1) & -alignment;
}

static void *search_notes(const char *at, size_t size, size_t alignment) {
  for (const char *end = at + size; at + sizeof(struct note) <= end;) {
    const struct note *note = (const void *)at;
    if (note->header.n_type == LAYOUT && note->header.n_namesz == 6 &&
        memcmp(note->name, "Adapt", 6) == 0)
      return *(void *const *)((const char *)&note->offset + note->offset);
    at += round_up(sizeof note->header + note->header.n_namesz, alignment) +
          round_up(note->header.n_descsz, alignment);
  }
  return NULL;
}

static int search_object(struct dl_phdr_info *object, size_t size,
                         void *result) {
  (void)size;
  void **found = (void **)result;
  for (int i = 0; i < object->dlpi_phnum && !*found; i++) {
    const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
    if (segment->p_type == PT_NOTE)
      *found =
          search_notes((const char *)(object->dlpi_addr + segment->p_vaddr),
                       segment->p_memsz, segment->p_align == 8 ? 8 : 4);
  }
  return *found != NULL;
}

void *adapt_find_shared(void) {
  void *found = NULL;
  dl_iterate_phdr(search_object, (void *)&found);
  return found;
}
