// Nearly all remarks are from other passes. YAML allows "---" at the start of a
// line only between documents, so the file is cut there, and libyaml gets only
// the documents that may be ours, with the first and the last.
#include "tools/report/records.h"

#include "tools/report/source_name.h"

#include <string.h>
#include <yaml.h>

enum { MOST_REMARK_MIB = 16, MOST_DEPTH = 64 };

static const char *text_of(const yaml_node_t *node) {
  return node && node->type == YAML_SCALAR_NODE
             ? (const char *)node->data.scalar.value
             : "";
}

// A null key stands for the first that is not a place: an argument's own.
static yaml_node_t *member(yaml_document_t *document, const yaml_node_t *node,
                           const char *key) {
  if (!node || node->type != YAML_MAPPING_NODE)
    return nullptr;
  for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start;
       pair < node->data.mapping.pairs.top; pair++) {
    const char *name = text_of(yaml_document_get_node(document, pair->key));
    if (key ? strcmp(name, key) == 0 : strcmp(name, "DebugLoc") != 0)
      return yaml_document_get_node(document, pair->value);
  }
  return nullptr;
}

static char *message_of(yaml_document_t *document, const yaml_node_t *args) {
  GString *message = g_string_new("");
  if (args && args->type == YAML_SEQUENCE_NODE)
    for (const yaml_node_item_t *item = args->data.sequence.items.start;
         item < args->data.sequence.items.top; item++) {
      const yaml_node_t *argument = yaml_document_get_node(document, *item);
      g_string_append(message, text_of(member(document, argument, nullptr)));
    }
  return g_string_free(message, false);
}

// False if the document is not a remark.
static bool take_remark(yaml_document_t *document,
                        struct adapt_decision_set *decisions) {
  const yaml_node_t *root = yaml_document_get_root_node(document);
  if (!root)
    return true;
  const char *pass = text_of(member(document, root, "Pass"));
  const char *name = text_of(member(document, root, "Name"));
  if (strcmp(pass, "adapt-unroll") != 0 && strcmp(pass, "adapt-pipeline") != 0)
    return *pass && member(document, root, "Name");
  const yaml_node_t *place = member(document, root, "DebugLoc");
  struct adapt_decision decision = {
      .name = g_strdup(name),
      .file = g_strdup(text_of(member(document, place, "File"))),
      .function =
          adapt_source_name(text_of(member(document, root, "Function"))),
      .message = message_of(document, member(document, root, "Args")),
      .line = strtoull(text_of(member(document, place, "Line")), nullptr, 10),
      .column =
          strtoull(text_of(member(document, place, "Column")), nullptr, 10),
      .applied = g_strcmp0((const char *)root->tag, "!Passed") == 0};
  adapt_add_decision(decisions, decision);
  return *name;
}

struct reader {
  struct adapt_decision_set *decisions;
  size_t line; // at which the current document starts
  bool has_remark;
  bool ends_are_marked; // with "...", as the compiler writes them
};

// These take libyaml quadratic time, and the compiler writes none of them.
// Other faults are left for the parser to describe.
static char *screen(const struct reader *reader, const char *text,
                    size_t size) {
  yaml_parser_t scanner;
  if (!yaml_parser_initialize(&scanner))
    return g_strdup("out of memory");
  yaml_parser_set_input_string(&scanner, (const unsigned char *)text, size);
  char *fault = nullptr;
  yaml_token_t token;
  for (int depth = 0; !fault && yaml_parser_scan(&scanner, &token) &&
                      token.type != YAML_STREAM_END_TOKEN;
       yaml_token_delete(&token)) {
    yaml_token_type_t type = token.type;
    size_t line = reader->line + token.start_mark.line;
    depth += type == YAML_FLOW_SEQUENCE_START_TOKEN ||
             type == YAML_FLOW_MAPPING_START_TOKEN;
    depth -= depth && (type == YAML_FLOW_SEQUENCE_END_TOKEN ||
                       type == YAML_FLOW_MAPPING_END_TOKEN);
    if (depth > MOST_DEPTH)
      fault = g_strdup_printf("is nested more than %d levels deep at line %zu",
                              MOST_DEPTH, line);
    else if (type == YAML_ANCHOR_TOKEN || type == YAML_TAG_DIRECTIVE_TOKEN)
      fault = g_strdup_printf("is YAML, but line %zu has an anchor or a %%TAG, "
                              "which no optimisation record has",
                              line);
  }
  yaml_parser_delete(&scanner);
  return fault;
}

static char *parse(struct reader *reader, const char *text, size_t size) {
  yaml_parser_t parser;
  yaml_document_t document;
  char *fault = screen(reader, text, size);
  if (fault)
    return fault;
  if (!yaml_parser_initialize(&parser))
    return g_strdup("out of memory");
  yaml_parser_set_input_string(&parser, (const unsigned char *)text, size);
  if (yaml_parser_load(&parser, &document)) {
    if (!take_remark(&document, reader->decisions))
      fault = g_strdup_printf("is YAML, but line %zu does not start an "
                              "optimisation remark",
                              reader->line);
    reader->has_remark |= yaml_document_get_root_node(&document) != nullptr;
    yaml_document_delete(&document);
  } else {
    fault = g_strdup_printf("is not valid YAML at line %zu: %s",
                            reader->line + parser.problem_mark.line,
                            parser.problem ? parser.problem : "out of memory");
  }
  yaml_parser_delete(&parser);
  return fault;
}

static bool has_end_mark(const char *text, size_t size) {
  return memmem(text, size, "\n...", 4);
}

static char *take_document(struct reader *reader, const char *text,
                           size_t size) {
  char *fault = nullptr;
  if (!reader->has_remark || memmem(text, size, "adapt-", 6)) {
    fault = parse(reader, text, size);
    if (reader->has_remark)
      reader->ends_are_marked = has_end_mark(text, size);
  }
  for (size_t i = 0; i < size; i++)
    reader->line += text[i] == '\n';
  return fault;
}

static char *take_last(struct reader *reader, const char *text, size_t size) {
  bool is_remark = reader->has_remark || g_str_has_prefix(text, "--- !");
  if (is_remark && reader->ends_are_marked && !has_end_mark(text, size))
    return g_strdup("is truncated: the last remark has no end");
  // The file may have been cut within the dashes of another document.
  const char *last_line = memrchr(text, '\n', size);
  if (last_line && last_line[1] == '-' && reader->ends_are_marked && is_remark)
    return g_strdup("is truncated: a remark starts at its end");
  return parse(reader, text, size);
}

char *adapt_read_records(struct adapt_source *source,
                         struct adapt_decision_set *decisions) {
  struct reader reader = {decisions, .line = 1, .ends_are_marked = true};
  g_autoptr(GString) text = g_string_new("");
  for (; source->size; adapt_next_piece(source)) {
    size_t start = 0, searched = text->len < 3 ? 0 : text->len - 3;
    g_string_append_len(text, source->piece, (gssize)source->size);
    for (const char *cut;
         (cut = memmem(text->str + searched, text->len - searched, "\n---", 4));
         start = searched) {
      searched = (size_t)(cut + 1 - text->str);
      char *fault = take_document(&reader, text->str + start, searched - start);
      if (fault)
        return fault;
    }
    g_string_erase(text, 0, (gssize)start);
    if (text->len > MOST_REMARK_MIB << 20)
      return g_strdup_printf("has a remark of more than %d MiB at line %zu",
                             MOST_REMARK_MIB, reader.line);
  }
  return take_last(&reader, text->str, text->len);
}
