// `adapt report`, from the files to the tables and the page. Each part is a
// file, except that UTF-16, which has NULs of its own, is one.
#include "test/fuzz/fuzz.h"
#include "tools/report/page.h"
#include "tools/report/terminal.h"

static bool is_utf16(void) {
  return input.size && (unsigned char)*input.bytes >= 0xfe;
}

FILE *fuzz_fopen(const char *path, const char *mode) {
  (void)mode;
  return is_utf16() ? open_bytes(input.bytes, input.size)
                    : open_text(input.part[*path - '0']);
}

// Threads would make the coverage differ between runs.
guint fuzz_g_get_num_processors(void) { return 1; }

int fuzz_isatty(int file) {
  (void)file;
  return false;
}

// Only a name may spell "nan" or "inf".
static bool is_unexplained(const char *word) {
  return has_printed(word) && !is_utf16() &&
         !memchr(input.bytes, '\\', input.size) &&
         !memmem(input.bytes, input.size, word, strlen(word));
}

void try_input(void) {
  char *paths[] = {"0", "1", "2", "3"};
  size_t count = is_utf16() ? 1 : MIN(input.parts, (int)G_N_ELEMENTS(paths));
  struct adapt_findings findings;
  if (adapt_read_findings(&findings, paths, count)) {
    struct adapt_tables tables = adapt_make_tables(&findings, 4);
    adapt_write_page(stdout, &findings, tables, 2);
    assert(!has_printed("<script"));
    adapt_print_tables(tables);
    assert(!is_unexplained("nan"));
    assert(!is_unexplained("inf"));
    adapt_free_tables(tables);
  }
  assert(!has_printed_control());
}
