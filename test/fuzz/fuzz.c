#include "test/fuzz/fuzz.h"

#include <ctype.h>
#include <errno.h>
#include <setjmp.h>
#include <stdarg.h>

struct input input;

static jmp_buf end_of_input;
static char *printed;
static size_t printed_size;

FILE *open_bytes(const char *bytes, size_t size) {
  return fmemopen((char *)bytes, size, "r");
}

FILE *open_text(const char *text) {
  errno = ENOENT;
  return text ? open_bytes(text, strlen(text)) : nullptr;
}

bool has_printed_control(void) {
  fflush(stdout);
  for (size_t i = 0; i < printed_size; i++)
    if (iscntrl((unsigned char)printed[i]) && printed[i] != '\n')
      return true;
  return false;
}

bool has_printed(const char *text) {
  fflush(stdout);
  return strstr(printed, text);
}

void fuzz_exit(int status) { longjmp(end_of_input, 1 + status); }

#define PRINT_MESSAGE(format)                                                  \
  va_list arguments;                                                           \
  va_start(arguments, format);                                                 \
  vprintf(format, arguments);                                                  \
  va_end(arguments)

void fuzz_error(int status, int cause, const char *format, ...) {
  (void)cause;
  PRINT_MESSAGE(format);
  if (status)
    fuzz_exit(status);
}

void fuzz_errx(int status, const char *format, ...) {
  PRINT_MESSAGE(format);
  assert(!has_printed_control());
  fuzz_exit(status);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  char *copy = memcpy(calloc(size + 1, 1), data, size);
  input = (struct input){.bytes = (const char *)data, .size = size};
  for (size_t at = 0; at <= size && input.parts < MOST_PARTS;
       at += strlen(copy + at) + 1)
    input.part[input.parts++] = strdup(copy + at);
  free(copy);

  FILE *out = stdout, *err = stderr;
  stdout = stderr = open_memstream(&printed, &printed_size);
  if (!setjmp(end_of_input))
    try_input();
  fclose(stdout);
  stdout = out;
  stderr = err;
  free(printed);
  for (int i = 0; i < input.parts; i++)
    free(input.part[i]);
  return 0;
}
