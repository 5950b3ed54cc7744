// What a harness gives to libFuzzer, and what it gets.
//
// run.sh renames some of libc's functions in the code under test to stand-ins,
// whose names start with fuzz_. Those that end the process end only the input,
// and no path that an input names is ever opened.
#ifndef ADAPT_TEST_FUZZ_H
#define ADAPT_TEST_FUZZ_H

#include <assert.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PARTS = 16 };

// The input, and the same cut at each NUL.
struct input {
  const char *bytes;
  size_t size;
  char *part[MOST_PARTS + 1]; // null from `parts` on
  int parts;
};

extern struct input input;

// Each harness defines it.
void try_input(void);

// For a stand-in for fopen. Null text is a missing file.
FILE *open_bytes(const char *bytes, size_t size);
FILE *open_text(const char *text);

// Whether the code has written a control character other than a line's end to
// stdout or stderr, during this input.
bool has_printed_control(void);
bool has_printed(const char *text);

[[noreturn]] void fuzz_exit(int status);

#endif
