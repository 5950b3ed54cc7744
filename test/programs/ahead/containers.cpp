#include <cstdio>
#include <memory>
#include <unordered_map>
#include <vector>

__attribute__((noinline)) long
look_up(const std::unordered_map<long, long> &map,
        const std::vector<long> &keys) {
  long sum = 0;
  // AHEAD: 4 4
  for (long key : keys)
    if (auto found = map.find(key); found != map.end())
      sum += found->second;
  return sum;
}

__attribute__((noinline)) long
add_up(const std::vector<std::unique_ptr<long>> &boxes) {
  long sum = 0;
  // AHEAD: 1 1
  for (const auto &box : boxes)
    sum += *box;
  return sum;
}

int main() {
  std::unordered_map<long, long> map;
  std::vector<long> keys;
  std::vector<std::unique_ptr<long>> boxes;
  for (long i = 0; i < 3000; i++) {
    map[i * i % 4001] = i;
    keys.push_back(i);
    boxes.push_back(std::make_unique<long>(i));
    if (i % 97 == 0)
      std::printf("%ld %ld\n", look_up(map, keys), add_up(boxes));
  }
}
