#include "tools/source.h"

#include <errno.h>
#include <glib.h>
#include <string.h>

static size_t read_raw(struct adapt_source *source) {
  size_t size = fread(source->raw + source->undecoded, 1,
                      sizeof source->raw - source->undecoded, source->file);
  if (ferror(source->file))
    source->error = errno;
  return source->error ? 0 : source->undecoded + size;
}

static void decode(struct adapt_source *source, size_t size) {
  source->piece = source->raw;
  source->size = size;
  if (!source->is_utf16)
    return;
  char *from = source->raw, *to = source->decoded;
  size_t room = sizeof source->decoded;
  // A piece may end inside a character, but the file may not.
  if (iconv(source->decoder, &from, &size, &to, &room) == (size_t)-1 &&
      (errno != EINVAL || feof(source->file)))
    source->error = EILSEQ;
  memmove(source->raw, from, size);
  source->undecoded = size;
  source->piece = source->decoded;
  source->size = source->error ? 0 : (size_t)(to - source->decoded);
}

static bool starts_with(const struct adapt_source *source, const char *mark) {
  return source->size >= strlen(mark) &&
         !memcmp(source->piece, mark, strlen(mark));
}

struct adapt_source *adapt_open_source(const char *path) {
  struct adapt_source *source = g_new0(struct adapt_source, 1);
  source->file = strcmp(path, "-") == 0 ? stdin : fopen(path, "r");
  if (!source->file) {
    source->error = errno;
    return source;
  }
  adapt_next_piece(source);
  if (starts_with(source, "\xef\xbb\xbf")) {
    source->piece += 3;
    source->size -= 3;
  } else if (starts_with(source, "\xff\xfe") ||
             starts_with(source, "\xfe\xff")) {
    source->decoder = iconv_open("UTF-8", "UTF-16");
    source->is_utf16 = source->decoder != (iconv_t)-1;
    if (!source->is_utf16)
      source->error = errno;
    decode(source, source->error ? 0 : source->size);
  }
  return source;
}

void adapt_next_piece(struct adapt_source *source) {
  decode(source, read_raw(source));
}

void adapt_close_source(struct adapt_source *source) {
  if (source->is_utf16)
    iconv_close(source->decoder);
  if (source->file && source->file != stdin)
    fclose(source->file);
  g_free(source);
}
