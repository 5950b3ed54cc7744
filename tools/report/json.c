#include "tools/report/json.h"

#include <glib.h>
#include <math.h>
#include <stdint.h>
#include <string.h>
#include <yajl/yajl_parse.h>

enum { MOST_DEPTH = 64, MOST_TOKEN_MIB = 1 };

struct frame {
  const struct adapt_json_field *field;
  const struct adapt_json_field *member; // of the latest key; null if unknown
  char *storage;
  size_t items;
  uint32_t seen;
};

struct reader {
  struct frame stack[MOST_DEPTH], *top; // the first holds the roots
  unsigned skipping;                    // the depth inside an unknown member
  size_t idle_bytes;                    // since the latest value
  char *fault;
};

// `end` is past the last frame whose current member belongs in the path.
static void complain(struct reader *reader, const struct frame *end,
                     const char *fault) {
  if (reader->fault)
    return;
  GString *path = g_string_new("");
  for (const struct frame *at = reader->stack + 1; at < end; at++)
    if (at->field->type == ADAPT_JSON_OBJECT)
      g_string_append_printf(path, "%s%s", path->len ? "." : "",
                             at->member->name);
    else
      g_string_append_printf(path, "[%zu]", at->items - 1);
  g_string_append_printf(path, "%s%s", path->len ? ": " : "", fault);
  reader->fault = g_string_free(path, false);
}

static int mismatch(struct reader *reader,
                    const struct adapt_json_field *field) {
  static const char *const expected[] = {
      [ADAPT_JSON_TEXT] = "expected a string",
      [ADAPT_JSON_WHOLE] = "expected a whole number from 0 to 2^64",
      [ADAPT_JSON_REAL] = "expected a number from 0 to 2^64",
      [ADAPT_JSON_SECONDS] = "expected seconds, from 0 to 10^10",
      [ADAPT_JSON_OBJECT] = "expected an object",
      [ADAPT_JSON_LIST] = "expected a list",
      [ADAPT_JSON_TUPLE] = "expected a list"};
  complain(reader, reader->top + 1, expected[field->type]);
  return true;
}

// The field of the value that starts here; null if it is to be skipped.
static inline const struct adapt_json_field *take(struct reader *reader,
                                                  bool present) {
  reader->idle_bytes = 0;
  if (reader->skipping)
    return nullptr;
  struct frame *top = reader->top;
  const struct adapt_json_field *field = top->member;
  top->items++;
  if (!field)
    return nullptr;
  top->seen |= (uint32_t)present << (field - top->field->members);
  if (top->field->type == ADAPT_JSON_TUPLE)
    top->member = field[1].name ? field + 1 : nullptr;
  return field;
}

static int on_null(void *context) {
  take(context, false);
  return true;
}

static int on_boolean(void *context, int value G_GNUC_UNUSED) {
  const struct adapt_json_field *field = take(context, true);
  return !field || mismatch(context, field);
}

// Digits with at most `decimals` after the point, as Adapt writes numbers.
// Exact, and several times as fast as strtod.
static inline bool read_fixed_point(const char *text, size_t size,
                                    size_t decimals, uint64_t *value) {
  uint64_t sum = 0;
  size_t at = 0;
  for (; at < size && g_ascii_isdigit(text[at]); at++)
    sum = 10 * sum + (uint64_t)(text[at] - '0');
  if (at + decimals > 19 || (at < size && text[at] != '.'))
    return false;
  at += at < size;
  for (; decimals; decimals--)
    sum = 10 * sum + (at < size && g_ascii_isdigit(text[at])
                          ? (uint64_t)(text[at++] - '0')
                          : 0);
  *value = sum;
  return at == size;
}

static bool read_any_number(const char *text, size_t size,
                            enum adapt_json_type type, void *storage) {
  g_autofree char *copy = g_strndup(text, size);
  double value = g_ascii_strtod(copy, nullptr);
  if (type == ADAPT_JSON_SECONDS)
    value = round(value * 1e9);
  if (value < 0 || value > 0x1p64)
    return false;
  if (type == ADAPT_JSON_REAL)
    *(double *)storage = value;
  else
    *(uint64_t *)storage = value < 0x1p64 ? (uint64_t)value : UINT64_MAX;
  return type == ADAPT_JSON_REAL || value == floor(value);
}

static int on_number(void *context, const char *text, size_t size) {
  struct reader *reader = context;
  const struct adapt_json_field *field = take(reader, true);
  if (!field)
    return true;
  void *storage = reader->top->storage + field->offset;
  if (field->type == ADAPT_JSON_WHOLE || field->type == ADAPT_JSON_SECONDS) {
    if (read_fixed_point(text, size, field->type == ADAPT_JSON_WHOLE ? 0 : 9,
                         storage))
      return true;
  } else if (field->type != ADAPT_JSON_REAL) {
    return mismatch(reader, field);
  }
  return read_any_number(text, size, field->type, storage) ||
         mismatch(reader, field);
}

static int on_string(void *context, const unsigned char *text, size_t size) {
  struct reader *reader = context;
  const struct adapt_json_field *field = take(reader, true);
  if (!field)
    return true;
  if (field->type != ADAPT_JSON_TEXT)
    return mismatch(reader, field);
  char *copy = memcpy(g_malloc(size + 1), text, size);
  copy[size] = '\0';
  for (size_t at; (at = strlen(copy)) < size;)
    copy[at] = '?';
  char **storage = (char **)(reader->top->storage + field->offset);
  g_free(*storage);
  *storage = copy;
  return true;
}

static inline bool is_named(const struct adapt_json_field *field,
                            const char *key, size_t size) {
  return field->name && *field->name == *key && strlen(field->name) == size &&
         !memcmp(field->name, key, size);
}

static int on_key(void *context, const unsigned char *text, size_t size) {
  struct reader *reader = context;
  if (reader->skipping)
    return true;
  const char *key = (const char *)text;
  struct frame *top = reader->top;
  // Keys mostly come in the table's order.
  if (top->items && top->member && is_named(top->member + 1, key, size)) {
    top->member++;
    return true;
  }
  const struct adapt_json_field *member = top->field->members;
  while (member->name && !is_named(member, key, size))
    member++;
  top->member = member->name ? member : nullptr;
  return true;
}

static int enter(struct reader *reader, bool is_object) {
  const struct adapt_json_field *field = take(reader, true);
  if (field && (is_object ? field->type == ADAPT_JSON_OBJECT
                          : field->type > ADAPT_JSON_OBJECT)) {
    reader->top[1] =
        (struct frame){.field = field,
                       .member = field->members,
                       .storage = reader->top->storage + field->offset};
    reader->top++;
    return true;
  }
  if (field)
    mismatch(reader, field);
  if (++reader->skipping < MOST_DEPTH)
    return true;
  complain(reader, reader->stack, "is nested more than 64 levels deep");
  return false;
}

static int on_object(void *context) { return enter(context, true); }
static int on_list(void *context) { return enter(context, false); }

static void check_required(struct reader *reader) {
  const struct frame *top = reader->top;
  const struct adapt_json_field *members = top->field->members;
  for (unsigned i = 0; members[i].name; i++)
    if (!(top->seen >> i & 1) && members[i].required) {
      g_autofree char *fault = g_strdup_printf("lacks \"%s\"", members[i].name);
      complain(reader, top, fault);
    }
}

static int on_end(void *context) {
  struct reader *reader = context;
  if (reader->skipping) {
    reader->skipping--;
    return true;
  }
  const struct adapt_json_field *field = reader->top->field;
  bool is_root = reader->top == reader->stack + 1;
  if (field->type != ADAPT_JSON_LIST)
    check_required(reader);
  char *fault = field->finish && (is_root || !reader->fault)
                    ? field->finish(reader->top->storage, field->argument)
                    : nullptr;
  if (fault) {
    g_clear_pointer(&reader->fault, g_free);
    complain(reader, reader->top, fault);
    g_free(fault);
  }
  reader->top--;
  return !is_root || !reader->fault;
}

static char *syntax_fault(yajl_handle parser, size_t offset) {
  unsigned char *text = yajl_get_error(parser, false, nullptr, 0);
  char *fault = g_strdup_printf("is not valid JSON near byte %zu: %s",
                                offset + yajl_get_bytes_consumed(parser),
                                g_strchomp((char *)text));
  yajl_free_error(parser, text);
  return fault;
}

static char *parse(yajl_handle parser, struct adapt_source *source,
                   struct reader *reader) {
  for (size_t offset = 0; source->size; adapt_next_piece(source)) {
    // The parser would scan an endless string again for every piece.
    if (reader->idle_bytes > MOST_TOKEN_MIB << 20)
      return g_strdup_printf("has a value of more than %d MiB", MOST_TOKEN_MIB);
    reader->idle_bytes += source->size;
    yajl_status status =
        yajl_parse(parser, (const unsigned char *)source->piece, source->size);
    if (status == yajl_status_error)
      return syntax_fault(parser, offset);
    if (status != yajl_status_ok)
      return g_strdup(reader->fault);
    offset += source->size;
  }
  if (yajl_complete_parse(parser) != yajl_status_ok)
    return g_strdup("is truncated: the JSON ends too early");
  return g_strdup(reader->fault);
}

char *adapt_read_json(struct adapt_source *source,
                      const struct adapt_json_field *root, void *storage) {
  static const yajl_callbacks callbacks = {.yajl_null = on_null,
                                           .yajl_boolean = on_boolean,
                                           .yajl_number = on_number,
                                           .yajl_string = on_string,
                                           .yajl_start_map = on_object,
                                           .yajl_map_key = on_key,
                                           .yajl_end_map = on_end,
                                           .yajl_start_array = on_list,
                                           .yajl_end_array = on_end};
  struct adapt_json_field roots = {.type = ADAPT_JSON_LIST, .members = root};
  struct reader reader = {
      .stack = {{.field = &roots, .member = root, .storage = storage}}};
  reader.top = reader.stack;
  yajl_handle parser = yajl_alloc(&callbacks, nullptr, &reader);
  yajl_config(parser, yajl_allow_multiple_values, 1);
  // Names are checked when they are shown, and only once.
  yajl_config(parser, yajl_dont_validate_strings, 1);
  char *fault = parse(parser, source, &reader);
  yajl_free(parser);
  g_free(reader.fault);
  return fault;
}
