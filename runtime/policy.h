// The ADAPT_* variables.
#ifndef ADAPT_POLICY_H
#define ADAPT_POLICY_H

#include "cost-model/policy.h"
#include "runtime/process.h"

// Null unless the variable has a value and the program is not set-uid.
const char *adapt_variable(const char *name);

// These take either case of letters. The first gives what follows the word, or
// null if the value starts otherwise.
const char *adapt_after_word(const char *value, const char *word);
bool adapt_spells(const char *value, const char *word);

// Says so on stderr, unless another copy of the runtime has.
void adapt_complain(enum adapt_shared once, const char *variable,
                    const char *values, const char *fallback);

enum adapt_policy adapt_read_policy(enum adapt_policy fallback);

#endif
