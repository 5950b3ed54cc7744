#!/usr/bin/env bash
# usage: offload_simulation.sh BUILD NAME
#
# `adapt simulate offload`.
# shellcheck source=test/harness.sh
source "$(dirname "$0")/harness.sh"
enter_scratch

simulate() { "$build/adapt" simulate offload "$@"; }

test_auto_is_within_a_tenth_of_the_oracle_in_every_cell() {
  simulate --seed 5001 --runs 8 >table
  awk '$2 ~ /^[0-9.]+x$/ {
         cells++; host += $3 > 100; device += $4 > 100
         if ($5 < 0 || $5 > 10) { print; bad = 1 }
       }
       END { exit bad || cells != 11 * 35 || host < 50 || device < 50 }' table ||
    fail "$(tail -n 12 table)"
}

test_is_seeded_and_draws() {
  local small=(--workload growing --workload phases --entries 500)
  simulate "${small[@]}" --plot plot.svg >first
  expect_in first '^Simulated .*: 500 entries, noise 10%, 1 run from seed 1$'
  simulate "${small[@]}" | diff first -
  ! simulate "${small[@]}" --seed 2 | tail -n +2 | cmp -s <(tail -n +2 first) - || fail 'one seed'
  python3 -c 'import sys, xml.dom.minidom as xml; xml.parse(sys.argv[1])' plot.svg
  expect_in plot.svg 'Simulated offloading'
  expect_in plot.svg 'phases, 100 GB/s'
  simulate --entries 1 --noise 100 --plot plot.svg >first
  ! grep -Ew 'nan|inf' first plot.svg || fail 'one entry'
}

test_arguments() {
  local run=("$build/adapt" simulate offload) option
  expect_error 2 "--entries: '0' is not" "${run[@]}" --entries 0
  expect_error 2 "--workload: 'x' is not one of tiny, " "${run[@]}" --workload x
  expect_error 2 "--runs: '1001' is not" "${run[@]}" --runs 1001
  expect_error 2 "unexpected argument 'x'" "${run[@]}" x
  expect_error 1 'cannot write no/plot.svg' "${run[@]}" --plot no/plot.svg
  for option in $(simulate --help | grep -oE -- '--[a-z]+=' | tr -d =); do
    expect_in "$tests/../docs/offload-simulation.md" "^\| .$option "
  done
}

"test_$2"
