#!/usr/bin/env bash
# usage: generated.sh BUILD FIRST_SEED [LAST_SEED]
#
# Compares generated programs with their stock builds, until one differs. To run
# many: `test/generated.sh build 1 1000`. `build/test/generate SEED` prints one.
# shellcheck disable=SC2119 # these programs take no arguments
# shellcheck source=test/harness.sh
source "$(dirname "$0")/harness.sh"
enter_scratch
thread_counts=(2 3 5 8)
policies=(random serial auto)
levels=(-O2 -O3 -O1 -Os -O0)

for seed in $(seq "$2" "${3-$2}"); do
  level=${levels[seed % ${#levels[@]}]}
  echo "seed $seed, $level"
  "$build/test/generate" "$seed" >program.c
  for kind in stock adapt; do
    "${kind}_cc" "$level" -DPART -c program.c -o part.o
    "${kind}_cc" "$level" program.c part.o -o "${kind/adapt/adapted}"
  done
  OMP_SCHEDULE=static,$((1 + seed % 3)) OMP_MAX_ACTIVE_LEVELS=$((1 + seed % 2)) same_results
  expect_transformed
done
