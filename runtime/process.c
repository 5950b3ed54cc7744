// Each copy has an ELF note that holds the offset of its `shared` variable.
#include "runtime/process.h"

#include "runtime/libc.h"

#include <stdint.h>

#define NOTE_NAME "Adapt " ADAPT_VERSION

struct note {
  ElfW(Nhdr) header;
  char name[sizeof NOTE_NAME];
  int32_t offset; // from this field
};

struct search {
  enum adapt_shared slot;
  void *found;
};

static void *volatile shared[ADAPT_SHARED_SLOTS];

[[gnu::noinline]] void adapt_share(enum adapt_shared slot, void *state) {
  // "?" puts the note in this function's section group, so that the linker
  // keeps one note for the one copy that it keeps.
  __asm__(".pushsection .note.adapt, \"a?\", %%note\n"
          ".balign 4\n"
          ".long %c0, 4, 0x41445054\n"
          ".asciz \"" NOTE_NAME "\"\n"
          ".balign 4\n"
          ".long %c1 - .\n"
          ".popsection" ::"i"(sizeof NOTE_NAME),
          "i"(&shared));
  shared[slot] = state;
}

static size_t round_up(size_t size, size_t alignment) {
  return (size + alignment - 1) & -alignment;
}

static void search_notes(struct search *search, const char *at, size_t size,
                         size_t alignment) {
  for (const char *end = at + size;
       !search->found && at + sizeof(struct note) <= end;) {
    const struct note *note = (const void *)at;
    if (note->header.n_namesz == sizeof NOTE_NAME &&
        strncmp(note->name, NOTE_NAME, sizeof NOTE_NAME - 1) == 0)
      search->found = ((void *const *)((const char *)&note->offset +
                                       note->offset))[search->slot];
    at += round_up(sizeof note->header + note->header.n_namesz, alignment) +
          round_up(note->header.n_descsz, alignment);
  }
}

static int search_object(struct dl_phdr_info *object, size_t size,
                         void *state) {
  (void)size;
  struct search *search = state;
  for (int i = 0; i < object->dlpi_phnum; i++) {
    const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
    if (segment->p_type == PT_NOTE)
      search_notes(search, (const char *)(object->dlpi_addr + segment->p_vaddr),
                   segment->p_memsz, segment->p_align == 8 ? 8 : 4);
  }
  return search->found != nullptr;
}

void *adapt_find_shared(enum adapt_shared slot) {
  struct search search = {slot, nullptr};
  if (dl_iterate_phdr)
    dl_iterate_phdr(search_object, &search);
  return search.found;
}
