// The machine file that `adapt calibrate` updates. What it keeps must be JSON
// from which the next calibration keeps the same.
#include "test/fuzz/fuzz.h"
#include "tools/calibrate/kept_fields.h"

static struct adapt_text updated;

FILE *fuzz_fopen(const char *path, const char *mode) {
  (void)mode;
  return strcmp(path, "old") == 0 ? open_bytes(input.bytes, input.size)
                                  : open_text(updated.bytes);
}

void try_input(void) {
  assert(!updated.size); // or the previous input's update was refused
  struct adapt_kept_fields kept = adapt_read_kept_fields("old");
  if (!kept.text.size)
    return;
  adapt_print(&updated,
              "{\"format\": \"adapt-machine\", \"version\": 1,%s"
              "\"calibration\": {}}",
              kept.text.bytes);
  struct adapt_kept_fields again = adapt_read_kept_fields("new");
  assert(again.has_name == kept.has_name && again.text.size &&
         strcmp(again.text.bytes, kept.text.bytes) == 0);
  updated.size = 0;
  free(kept.text.bytes);
  free(again.text.bytes);
}
