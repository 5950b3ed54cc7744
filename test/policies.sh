#!/usr/bin/env bash
# usage: policies.sh BUILD NAME
#
# The published policies in running programs, their counter and their machine
# file, and the simulator. Thresholds are set far from any measurement.
# shellcheck source=test/harness.sh
source "$(dirname "$0")/harness.sh"
enter_scratch
program=$tests/programs/driver/policies.c
policies=(static runtime f2t mrt smrt mrtr smrtr)
thread_counts=(2 5)

need_two_cores() { (($(env -u OMP_NUM_THREADS nproc) > 1)) || exit 77; }

# Takes the static threshold, T_L and T_H, for CPU time and for task-clock.
write_machine() {
  jq -n --argjson static "$1" --argjson low "$2" --argjson high "$3" '
    {format: "adapt-machine", version: 2, calibration: {
      operation_ns: ("integer integer_divide load store float_add float_multiply float_divide atomic"
        + " call library_call system_call" | split(" ") | map({(.): 1}) | add),
      counter: "task-clock",
      teams: [{threads: 2, fork_ns: 900, $static, cpu_time: {$low, $high}, events: {$low, $high}}]}}' \
    >machine.json
}

compile() { adapt_cc -mllvm -adapt-machine=machine.json "$@" "$program" -o adapted; }

# Takes the policy and the program's arguments.
report() {
  OMP_NUM_THREADS=${threads-2} ADAPT_POLICY=$1 ADAPT_REPORT=report.json ./adapted "${@:2}" >stdout 2>stderr ||
    fail "exit status $?: $(cat stderr)"
}

expect_entries() { expect_report "region(\"$1\") | serial == $2 and parallel == $3"; }

test_results_stay_the_same() {
  stock_cc "$program" -o stock
  adapt_cc "$program" -o adapted
  same_results flat nest sum waits tasks
  write_machine 1 1 4000000000
  compile
  same_results flat nest sum waits tasks
}

test_workers_keep_their_data() {
  unset OMP_WAIT_POLICY
  thread_counts=("$((2 * $(env -u OMP_NUM_THREADS nproc) % 60 + 2))")
  stock_cc "$tests/programs/driver/kept_by_workers.c" -o stock
  adapt_cc "$tests/programs/driver/kept_by_workers.c" -o adapted
  same_results
}

test_first_entry_while_a_library_loads() {
  local source=$tests/programs/driver/constructor_team.c
  stock_cc -fPIC -DTEAM -c "$source" -o team.o
  adapt_cc -fPIC -DFILL -c "$source" -o fill.o
  stock_cc -shared team.o fill.o -Wl,-z,now -o library.so
  stock_cc "$source" -o loader
  [[ $(ADAPT_POLICY=runtime outcome ./loader) == 'exit status 0' ]] || fail "does not end well"
}

test_built_in_values() {
  need_two_cores
  adapt_cc "$program" -o adapted
  report static flat nest
  expect_entries flat 20 0
  expect_entries nest 0 20
  expect_report '.policy == "static" and .counter == null'
  report F2T flat
  expect_report 'region("flat") | [serial, parallel] | sort == [1, 19]'
}

test_machine_file_sets_the_thresholds() {
  need_two_cores
  export ADAPT_COUNTER=cpu-time
  write_machine 1 4000000000 4000000000
  compile
  report static flat
  expect_entries flat 0 20
  local policy
  for policy in runtime mrtr smrtr; do
    report $policy flat sum
    expect_entries flat 19 1
    expect_entries sum 19 1
    expect_report '.counter == "cpu-time" and region("flat").fork_ns == 900'
  done
}

test_machine_file_sets_the_costs() {
  write_machine 1 1 1
  jq '.calibration.operation_ns.store = 1000' machine.json >dear.json
  mv dear.json machine.json
  compile -Rpass=adapt-omp 2>remarks
  grep -qE 'work is [0-9]+ \+ n\*16[0-9]{3} ' remarks || fail "$(cat remarks)"
}

# The primary thread does nothing but wait, spinning, while a worker takes
# several times the T_L of 50 ms.
expect_waits_left_out() {
  need_two_cores
  export OMP_WAIT_POLICY=active
  write_machine 1 50000000 50000000
  compile
  local threads
  for threads in 2 6; do
    report runtime waits
    expect_entries waits 1 1
  done
  report runtime works
  expect_entries works 0 2
}

test_cpu_time_leaves_out_spinning() { ADAPT_COUNTER=cpu-time expect_waits_left_out; }

test_software_event_leaves_out_spinning() {
  export ADAPT_COUNTER=task-clock
  adapt_cc "$program" -o adapted
  report runtime flat
  ! grep -qE 'forbids|cannot count' stderr || exit 77
  expect_report '.counter == "task-clock"'
  expect_waits_left_out
}

test_instructions_where_the_machine_counts_them() {
  need_two_cores
  adapt_cc "$program" -o adapted
  report runtime works
  [[ ! -s stderr ]] || fail "$(cat stderr)"
  expect_entries works 0 2
  [[ $(jq -r .counter report.json) != cpu-time ]] || exit 77
  expect_report '.counter == "instructions"'
}

test_bad_counter() {
  adapt_cc "$program" -o adapted
  ADAPT_COUNTER=no-such-event report smrtr flat nest
  [[ $(cat stderr) == "adapt: ADAPT_COUNTER must be one of "*"not found"*"; using "* &&
    $(wc -l <stderr) == 1 ]] || fail "$(cat stderr)"
  expect_report '.counter == "cpu-time" or .counter == "instructions"'
}

test_bad_calibration_names_the_field() {
  write_machine 5 5 5
  cp machine.json good.json
  changed() {
    jq ".calibration$1" good.json >machine.json
    ! compile -O0 2>said || fail "$1 was accepted"
    [[ $(grep -c "^error: adapt: 'machine.json': calibration$2" said) == 1 ]] || fail "$1: $(cat said)"
  }
  changed '.teams[0].static = 0' '.teams\[0\].static must be a whole number'
  changed '.teams[0].cpu_time.high = 4' '.teams\[0\].cpu_time.high must not be below low'
  changed '.teams |= . + .' '.teams\[1\].threads must be above 2'
  changed '.teams = []' '.teams must be a list'
  changed '.counter = null' '.teams\[0\].events needs'
  changed '.counter = 7' '.counter must be null or'
  changed '.operation_ns.load = "fast"' '.operation_ns.load must be a number'
  changed '.operation_ns.lode = 1' '.operation_ns.lode is not one of'
}

simulate() { "$build/adapt" simulate policy "$@"; }

test_auto_stays_near_the_oracle_in_simulation() {
  simulate --runs 2 >table
  sed -n '/^geometric mean/,$p' table | awk '
    $1 ~ /^[0-9]+$/ { rows++; if ($10 > 5 || $10 > $9 / 2) exit 1 }
    END { if (rows != 8) exit 1 }' || fail "$(cat table)"
  ! grep -E ' -[0-9]' table || fail "a policy beats the oracle"
}

test_simulation_is_seeded() {
  local small=(--workload mgrid --workload swim --cores 3 --cores 48)
  simulate "${small[@]}" --plot plot.svg >first
  simulate "${small[@]}" | diff first -
  ! simulate "${small[@]}" --seed 2 | tail -n +2 | cmp -s <(tail -n +2 first) - || fail "the seed is ignored"
  expect_in first '^Simulated'
  expect_in plot.svg smrtr
  local status=0
  simulate --cores 257 2>said || status=$?
  [[ $status == 2 && $(cat said) == *"--cores: '257'"* ]] || fail "$(cat said)"
}

"test_$2"
