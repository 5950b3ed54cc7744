#!/usr/bin/env bash
# usage: teams.sh BUILD NAME
#
# Logical and real teams under libomp's settings and the affinity mask.
# shellcheck source=test/harness.sh
source "$(dirname "$0")/harness.sh"
enter_scratch
thread_counts=(6)
policies=(serial random auto)
cores=$(env -u OMP_NUM_THREADS nproc)

# Compares the steps under each of the settings that follow `--`.
same_under() {
  local steps=() setting
  while [[ $1 != -- ]]; do steps+=("$1") && shift; done
  for setting in "${@:2}"; do
    echo "$setting"
    (export "${setting?}" && same_results "${steps[@]}")
  done
}

report() {
  ADAPT_REPORT=report.json timeout 60 "$@" >actual || fail "exit status $?"
}

on_one_core() {
  local allowed
  allowed=$(taskset -cp $$)
  allowed=${allowed##* }
  report taskset -c "${allowed%%[,-]*}" "$@"
}

test_static_schedules() {
  same_under mapped -- OMP_SCHEDULE={static,static\,1,static\,5,static\,99,monotonic:static\,2} \
    KMP_SCHEDULE=static,greedy
  OMP_SCHEDULE=static,5 expect_transformed mapped
}

test_other_schedules() {
  same_under covered -- \
    OMP_SCHEDULE={dynamic,monotonic:dynamic\,4,guided\,2,auto,trapezoidal}
  OMP_SCHEDULE=guided expect_transformed covered
}

test_limits() {
  same_under numbered covered plain -- OMP_THREAD_LIMIT={1,4,6} KMP_DEVICE_THREAD_LIMIT=4 \
    OMP_MAX_ACTIVE_LEVELS={0,2} KMP_LIBRARY=serial OMP_PROC_BIND=spread
}

test_lists_of_team_sizes() {
  thread_counts=("4,2")
  same_results numbered covered plain
}

test_reduction_settings() {
  same_under summed -- KMP_DETERMINISTIC_REDUCTION=true KMP_FORCE_REDUCTION=tree \
    KMP_REDUCTION_BARRIER={2\,2,3\,3} KMP_REDUCTION_BARRIER_PATTERN={linear\,linear,tree\,tree} \
    KMP_PLAIN_BARRIER=3,3
}

test_dynamic_teams() {
  export OMP_NUM_THREADS=6
  ./stock unknown numbered >expected
  local policy
  for policy in random auto serial; do
    OMP_DYNAMIC=true ADAPT_POLICY=$policy report ./adapted unknown numbered
    diff expected actual
  done
  expect_report 'region("unknown") | .class == "resizable" and parallel == 0'
  ADAPT_POLICY=serial report ./adapted unknown
  expect_report 'region("unknown") | .class == "fixed" and .threads == 6'
}

test_no_more_threads_than_cores() {
  export OMP_NUM_THREADS=$((cores < 30 ? cores + 6 : 36))
  local policy
  for policy in auto parallel; do
    ADAPT_POLICY=$policy report ./adapted plain numbered summed covered
    expect_report "all(.regions[]; .threads <= $cores)"
    ADAPT_POLICY=$policy on_one_core ./adapted plain numbered summed covered
    expect_report 'all(.regions[]; .threads == 1)'
  done
}

test_mask_that_shrinks_later() {
  ADAPT_POLICY=parallel report ./adapted alone confine plain numbered
  expect_report 'all(.regions[]; .threads == 1)'
}

# Without yielding, each of the 4,000 hand-overs would cost whole time slices.
test_spinning_threads_share_one_core() {
  OMP_NUM_THREADS=8 on_one_core ./adapted spinning
  expect_report 'region("spinning") | .class == "fixed" and .threads == 8'
}

stock_cc -D_GNU_SOURCE "$tests/programs/driver/teams.c" -o stock
adapt_cc -D_GNU_SOURCE "$tests/programs/driver/teams.c" -o adapted
# In a team of one, omp_get_max_threads must give the list's next size.
test_list_that_starts_with_one() {
  thread_counts=("1,3")
  same_results numbered
}

test_settings_from_code() {
  local program
  for program in library_serial_from_code settings_from_code; do
    stock_cc -I"$tests/programs" "$tests/programs/driver/$program.c" -o stock
    adapt_cc -I"$tests/programs" "$tests/programs/driver/$program.c" -o adapted
    same_results
  done
}

"test_$2"
