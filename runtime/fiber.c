#include "runtime/fiber.h"

#include "runtime/libomp.h"

#include <stdatomic.h>
#include <sys/mman.h>
#include <unistd.h>

// Threads that fold at the same time seldom share a shelf.
enum { SHELVES = 64 };
static struct adapt_stacks *_Atomic shelves[SHELVES];

#ifdef __x86_64__
__attribute__((weak)) void __asan_init(void), __tsan_init(void),
    __msan_init(void), __hwasan_init(void), __safestack_init(void);

bool adapt_fibers_work(void) {
  uint64_t shadow_stack = 0;
  __asm__ volatile("rdsspq %0" : "+r"(shadow_stack));
  return !shadow_stack && !__asan_init && !__tsan_init && !__msan_init &&
         !__hwasan_init && !__safestack_init;
}

// Not inlined, so that the compiler saves only the callee-saved registers. The
// floating-point environment stays: code that could change it is not folded.
[[gnu::noinline]] static void jump(struct adapt_fiber *from,
                                   const struct adapt_fiber *to) {
  __asm__ volatile("lea 1f(%%rip), %%rax\n"
                   "mov %%rsp, (%0)\n"
                   "mov %%rbp, 8(%0)\n"
                   "mov %%rax, 16(%0)\n"
                   "mov (%1), %%rsp\n"
                   "mov 8(%1), %%rbp\n"
                   "notrack jmp *16(%1)\n"
                   "1:"
                   : "+D"(from), "+S"(to)
                   :
                   : "rax", "rbx", "rcx", "rdx", "r8", "r9", "r10", "r11",
                     "r12", "r13", "r14", "r15", "memory", "cc");
}
#else
bool adapt_fibers_work(void) { return false; }

static void jump(struct adapt_fiber *from, const struct adapt_fiber *to) {
  (void)from, (void)to;
  __builtin_unreachable();
}
#endif

// A thread's exceptions, as the Itanium C++ ABI lays them out.
struct exceptions {
  void *caught;
  unsigned uncaught;
};
__attribute__((weak)) struct exceptions *__cxa_get_globals(void);

// A fiber that is unwinding takes its exceptions with it.
[[gnu::noinline]] static void jump_in_cpp(struct adapt_fiber *from,
                                          const struct adapt_fiber *to) {
  struct exceptions *thread = __cxa_get_globals(), own = *thread;
  *thread = (struct exceptions){0};
  jump(from, to);
  if (own.caught || own.uncaught)
    *__cxa_get_globals() = own;
}

void adapt_switch_fiber(struct adapt_fiber *from,
                        const struct adapt_fiber *to) {
  if (__cxa_get_globals)
    jump_in_cpp(from, to);
  else
    jump(from, to);
}

static void unmap(struct adapt_stacks *stacks) {
  if (stacks)
    munmap(stacks, stacks->count * stacks->size);
}

// The header takes the place of the first guard page: thread 0 runs on its
// caller's stack, and the first of these holds at most a fork.
static struct adapt_stacks *map(uint32_t count) {
  size_t page = (size_t)getpagesize();
  size_t size = (kmp_get_stacksize_s() + 16384 + 2 * page) & -page;
  struct adapt_stacks *stacks =
      mmap(nullptr, count * size, PROT_READ | PROT_WRITE,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (stacks == MAP_FAILED)
    return nullptr;
  *stacks = (struct adapt_stacks){count, size};
  for (uint32_t i = 1; i < count; i++)
    if (mprotect((char *)stacks + i * size, page, PROT_NONE)) {
      unmap(stacks);
      return nullptr;
    }
  return stacks;
}

struct adapt_stacks *adapt_borrow_stacks(int32_t gtid, uint32_t count) {
  struct adapt_stacks *stacks =
      atomic_exchange(&shelves[gtid % SHELVES], nullptr);
  if (stacks && stacks->count >= count)
    return stacks;
  unmap(stacks);
  return map(count);
}

void adapt_return_stacks(int32_t gtid, struct adapt_stacks *stacks) {
  unmap(atomic_exchange(&shelves[gtid % SHELVES], stacks));
}

[[gnu::destructor(101)]] static void clear_shelves(void) {
  for (int32_t shelf = 0; shelf < SHELVES; shelf++)
    adapt_return_stacks(shelf, nullptr);
}
