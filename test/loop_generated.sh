#!/usr/bin/env bash
# usage: [MATRIX=PATTERN] loop_generated.sh BUILD FIRST_SEED [LAST_SEED]
#
# Runs loop_program.sh on generated kernels, until one differs from its stock
# build. To run many: `test/loop_generated.sh build 1 1000`.
# `build/test/generate-loops SEED` prints the kernels of one seed.
# shellcheck source=test/harness.sh
source "$(dirname "$0")/harness.sh"
enter_scratch

for seed in $(seq "$2" "${3-$2}"); do
  echo "seed $seed"
  "$build/test/generate-loops" "$seed" >"seed$seed.c"
  ln -s "$tests/loop_driver.c" "seed$seed.lib.c"
  "$tests/loop_program.sh" "$build" "seed$seed.c"
done
