#include "tools/calibrate/kept_fields.h"

#include "tools/source.h"

#include <errno.h>
#include <error.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <yajl/yajl_parse.h>

enum field { OTHER, FORMAT, VERSION, CALIBRATION };

struct reader {
  yajl_handle parser;
  const char *text;
  size_t depth;
  size_t start;     // where the top-level field before this one ended
  enum field field; // the top-level field that is being read
  bool is_machine;
  double version;
  struct adapt_kept_fields kept;
};

[[noreturn]] static void refuse(const char *path, const char *cause) {
  error(0, 0, "will not replace %s: %s; name another file with -o", path,
        cause);
  exit(EXIT_FAILURE);
}

static bool is(const char *word, const unsigned char *text, size_t size) {
  return size == strlen(word) && memcmp(word, text, size) == 0;
}

static int on_value(void *state) {
  struct reader *reader = state;
  if (reader->depth != 1)
    return true;
  const char *field = reader->text + reader->start;
  field += strspn(field, ", \t\r\n\v\f");
  reader->start = yajl_get_bytes_consumed(reader->parser);
  if (reader->field == OTHER)
    adapt_print(&reader->kept.text, "\n  %.*s,",
                (int)(reader->text + reader->start - field), field);
  return true;
}

static int on_boolean(void *state, int value) {
  (void)value;
  return on_value(state);
}

static int on_number(void *state, const char *text, size_t size) {
  (void)size;
  struct reader *reader = state;
  if (reader->depth == 1 && reader->field == VERSION)
    reader->version = strtod(text, nullptr);
  return on_value(state);
}

static int on_string(void *state, const unsigned char *text, size_t size) {
  struct reader *reader = state;
  if (reader->depth == 1 && reader->field == FORMAT)
    reader->is_machine = is("adapt-machine", text, size);
  return on_value(state);
}

static int on_key(void *state, const unsigned char *key, size_t size) {
  struct reader *reader = state;
  if (reader->depth != 1)
    return true;
  reader->kept.has_name |= is("name", key, size);
  reader->field = is("format", key, size)        ? FORMAT
                  : is("version", key, size)     ? VERSION
                  : is("calibration", key, size) ? CALIBRATION
                                                 : OTHER;
  return true;
}

static int on_open(void *state) {
  struct reader *reader = state;
  if (!reader->depth++)
    reader->start = yajl_get_bytes_consumed(reader->parser);
  return true;
}

static int on_close(void *state) {
  ((struct reader *)state)->depth--;
  return on_value(state);
}

// In UTF-8 without a byte order mark, as long as the next call.
static const char *read_text(const char *path, size_t *size) {
  static char text[ADAPT_MOST_MACHINE_BYTES + 1];
  struct adapt_source *source = adapt_open_source(path);
  for (*size = 0; source->size; adapt_next_piece(source)) {
    if (*size + source->size > ADAPT_MOST_MACHINE_BYTES)
      refuse(path, "it is larger than 1 MiB, so not a machine file");
    memcpy(text + *size, source->piece, source->size);
    *size += source->size;
  }
  if (source->error == EILSEQ)
    refuse(path, "it is not text in UTF-8 or UTF-16");
  if (source->error && source->error != ENOENT)
    error(EXIT_FAILURE, source->error, "cannot read %s", path);
  adapt_close_source(source);
  text[*size] = 0;
  return text;
}

[[noreturn]] static void refuse_syntax(const char *path,
                                       const struct reader *reader, size_t at) {
  unsigned line = 1;
  for (size_t i = 0; i < at; i++)
    line += reader->text[i] == '\n';
  char cause[64];
  snprintf(cause, sizeof cause, "it is not JSON (line %u)", line);
  refuse(path, cause);
}

struct adapt_kept_fields adapt_read_kept_fields(const char *path) {
  static const yajl_callbacks callbacks = {.yajl_null = on_value,
                                           .yajl_boolean = on_boolean,
                                           .yajl_number = on_number,
                                           .yajl_string = on_string,
                                           .yajl_start_map = on_open,
                                           .yajl_map_key = on_key,
                                           .yajl_end_map = on_close,
                                           .yajl_start_array = on_open,
                                           .yajl_end_array = on_close};
  size_t size;
  struct reader reader = {.text = read_text(path, &size)};
  if (strspn(reader.text, " \t\r\n") == size)
    return reader.kept;
  reader.parser = yajl_alloc(&callbacks, nullptr, &reader);
  if (yajl_parse(reader.parser, (const unsigned char *)reader.text, size))
    refuse_syntax(path, &reader, yajl_get_bytes_consumed(reader.parser));
  if (yajl_complete_parse(reader.parser))
    refuse_syntax(path, &reader, size);
  yajl_free(reader.parser);
  if (!reader.is_machine)
    refuse(path, "its \"format\" is not \"adapt-machine\"");
  if (reader.version < 1)
    refuse(path, "its \"version\" is not a number from 1 up");
  if (reader.version > ADAPT_MACHINE_VERSION)
    refuse(path, "it is from a newer release of Adapt");
  return reader.kept;
}
