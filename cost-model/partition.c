#include "cost-model/partition.h"

static uint64_t divide_up(uint64_t a, uint64_t b) {
  return a / b + (a % b != 0);
}

static struct adapt_share blocked(uint64_t iterations, uint32_t thread,
                                  uint32_t threads) {
  uint64_t each = iterations / threads, extra = iterations % threads;
  uint64_t count = each + (thread < extra);
  uint64_t first = thread * each + (thread < extra ? thread : extra);
  return (struct adapt_share){first, first + count - 1, iterations,
                              count && first + count == iterations};
}

static struct adapt_share chunked(uint64_t iterations, uint64_t chunk,
                                  uint32_t thread, uint32_t threads) {
  chunk = chunk < iterations ? chunk : iterations;
  uint64_t chunks = divide_up(iterations, chunk);
  uint64_t stride = chunk * (chunks < threads ? chunks : threads);
  if (thread >= chunks)
    return (struct adapt_share){iterations, iterations - 1, stride, false};
  return (struct adapt_share){thread * chunk, thread * chunk + chunk - 1,
                              stride, thread == (chunks - 1) % threads};
}

struct adapt_share adapt_static_share(enum adapt_static_schedule schedule,
                                      uint64_t iterations, uint64_t chunk,
                                      uint32_t thread, uint32_t threads) {
  if (threads <= 1 || !iterations)
    return (struct adapt_share){0, iterations - 1, iterations ? iterations : 1,
                                iterations != 0};
  if (schedule == ADAPT_STATIC_BLOCKED)
    return blocked(iterations, thread, threads);
  return chunked(iterations, chunk ? chunk : 1, thread, threads);
}

uint32_t adapt_placed_thread(uint32_t logical, uint32_t real, uint32_t worker,
                             uint32_t turn, bool interleaved) {
  if (interleaved) {
    uint32_t thread = turn * real + (turn % 2 ? real - 1 - worker : worker);
    return thread < logical ? thread : logical;
  }
  struct adapt_share block = blocked(logical, worker, real);
  return block.first + turn <= block.last ? (uint32_t)block.first + turn
                                          : logical;
}
