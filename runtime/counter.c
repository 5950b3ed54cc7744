#include "runtime/counter.h"

#include "cost-model/trial.h"
#include "runtime/clock.h"

#include <dlfcn.h>
#include <perfmon/pfmlib_perf_event.h>

static_assert(sizeof(struct perf_event_attr) <=
                  sizeof(((struct adapt_counter *)0)->attr),
              "no room for the event");

// MemorySanitizer has not seen libpfm4 write what it passes to libc.
__attribute__((weak)) void __msan_scoped_disable_interceptor_checks(void);
__attribute__((weak)) void __msan_scoped_enable_interceptor_checks(void);

// The library stays loaded: the program may be using it too.
static const char *encode(const char *event, struct perf_event_attr *attr) {
  void *library = dlopen("libpfm.so.4", RTLD_NOW | RTLD_LOCAL);
  if (!library)
    return "libpfm4 is not installed";
#define FUNCTION(name) ((typeof(name) *)dlsym(library, #name))
  pfm_perf_encode_arg_t argument = {.attr = attr, .size = sizeof argument};
  pfm_err_t failure = FUNCTION(pfm_initialize)();
  if (!failure)
    failure = FUNCTION(pfm_get_os_event_encoding)(event, PFM_PLM3,
                                                  PFM_OS_PERF_EVENT, &argument);
  return failure ? FUNCTION(pfm_strerror)(failure) : nullptr;
}

static int open_event(const void *given) {
  struct perf_event_attr attr;
  memcpy(&attr, given, sizeof attr);
  return perf_event_open(&attr, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
}

const char *adapt_choose_counter(struct adapt_counter *counter,
                                 const char *event) {
  *counter = (struct adapt_counter){0};
  if (strlen(event) >= sizeof counter->event)
    return "the name is too long";
  struct perf_event_attr attr = {.size = sizeof attr};
  if (__msan_scoped_disable_interceptor_checks)
    __msan_scoped_disable_interceptor_checks();
  const char *cause = encode(event, &attr);
  if (__msan_scoped_enable_interceptor_checks)
    __msan_scoped_enable_interceptor_checks();
  if (cause)
    return cause;
  // Only this much is allowed to an ordinary user.
  attr.exclude_kernel = attr.exclude_hv = 1;
  int file = open_event(&attr);
  if (file < 0)
    return errno == EACCES || errno == EPERM
               ? "the kernel forbids it; see kernel.perf_event_paranoid"
               : "this machine cannot count it";
  close(file);
  strcpy(counter->event, event);
  counter->is_clock = attr.type == PERF_TYPE_SOFTWARE &&
                      (attr.config == PERF_COUNT_SW_CPU_CLOCK ||
                       attr.config == PERF_COUNT_SW_TASK_CLOCK);
  memcpy(counter->attr, &attr, sizeof attr);
  return nullptr;
}

static uint64_t reading(const struct adapt_count *count) {
  uint64_t value;
  if (count->file < 0)
    return adapt_thread_time();
  return read(count->file, &value, sizeof value) == sizeof value ? value
                                                                 : count->since;
}

bool adapt_open_count(struct adapt_count *count,
                      const struct adapt_counter *counter) {
  *count = (struct adapt_count){.file = -1, .overhead = UINT64_MAX};
  if (*counter->event)
    count->file = open_event(counter->attr);
  if (*counter->event && count->file < 0)
    return false;
  for (int i = 0; i < 4; i++) {
    adapt_resume_count(count);
    count->overhead =
        adapt_least(count->overhead, reading(count) - count->since);
  }
  return true;
}

void adapt_resume_count(struct adapt_count *count) {
  count->since = reading(count);
}

void adapt_pause_count(struct adapt_count *count) {
  uint64_t stretch = reading(count) - count->since;
  count->total += stretch - adapt_least(stretch, count->overhead);
}

void adapt_close_count(struct adapt_count *count) {
  if (count->file >= 0)
    close(count->file);
}
