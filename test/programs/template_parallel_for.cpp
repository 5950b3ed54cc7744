// Relies on one inline region behaving per callable: it is shared by a pure
// function and by one that asks for the thread number in late rounds.
#include <cstdio>
#include <functional>
#include <omp.h>
#include <vector>

template <typename T>
[[gnu::noinline]] inline void fill(std::vector<T> &items,
                                   const std::function<T(T)> &update) {
// CLASS: fixed
#pragma omp parallel for schedule(static)
  for (T &item : items)
    item = update(item);
}

template <typename T> T exercise() {
  std::vector<T> items(10, 1);
  std::function<T(T)> pure = [](T x) { return x * 3 + 1; };
  std::function<T(T)> aware = [](T x) { return x + omp_get_thread_num(); };
  for (int round = 0; round < 300; round++)
    fill(items, round > 250 && round % 8 == 0 ? aware : pure);
  T hash = 0;
  for (T item : items)
    hash = hash * 31 + item;
  return hash;
}

int main() {
  std::printf("%u\n", exercise<unsigned>());
  std::printf("%llu\n", exercise<unsigned long long>());
}
