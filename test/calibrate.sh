#!/usr/bin/env bash
# usage: calibrate.sh BUILD NAME
#
# Runs `adapt calibrate` as a user would. No test depends on what it measures.
# shellcheck source=test/harness.sh
source "$(dirname "$0")/harness.sh"
enter_scratch
export LC_ALL=C PATH=$build:$PATH

quick=(adapt calibrate --seconds 1 --threads 2)
# A test that waits for these measurements has failed.
endless=(timeout 60 adapt calibrate --seconds 3600 --threads "$(seq -s , 200 231)")
old='{"format": "adapt-machine", "version": 1, "core": {"superpipelined": 4}, "name": "Zoë \"4\""}'
one_core=(taskset -c "$(sed -nE 's/^Cpus_allowed_list:\s*([0-9]+).*/\1/p' /proc/self/status)")

expect_file() { jq -e "$1" "${2-adapt-machine.json}" >/dev/null || fail "$1 is false"; }

# Prints the loops' work under a machine file, as the plugin's remarks give it.
estimates() {
  adapt_cc -std=c23 -c -I "$tests/.." -mllvm -adapt-machine="$1" -Rpass=adapt-omp -fno-caret-diagnostics \
    "$tests/../tools/calibrate/loops.c" 2>remarks || fail "$(cat remarks)"
  sort -t : -k 2n remarks | sed -nE 's/.*estimated work is (.*) at 16 per ns.*/\1/p'
}

test_the_file_is_complete_and_summarised() {
  adapt calibrate --seconds 1 --threads 3,2 --threads 3 >out 2>err
  expect_file '.format == "adapt-machine" and .version == 2 and (.calibration |
    (.operation_ns | length == 11 and all(. > 0)) and [.teams[].threads] == [2, 3] and
    all(.teams[]; .fork_ns > 0 and .static > 0 and 0 < .cpu_time.low and
      .cpu_time.low <= .cpu_time.high and .points != [] and all(.points[]; .speedup > 0)))'
  jq -r '.calibration.teams[] | "\(.threads) \(.fork_ns) \(.static) \(.cpu_time.low) \(
    .cpu_time.high)"' adapt-machine.json | diff - <(awk '/^ +[0-9]/ && (NF = 5)' out)
  expect_in out '^Compile with -mllvm -adapt-machine=adapt-machine.json$'
  ! grep -q $'[\r\e]' err || fail "redraws in a file: $(cat -v err)"
  [[ $(ls) == $'adapt-machine.json\nerr\nout' ]] || fail "left behind: $(ls)"
}

test_thresholds_are_those_of_the_points() {
  "${quick[@]}"
  # shellcheck disable=SC2016 # the variables are jq's
  expect_file 'def low(work): map({w: work, s: .speedup}) | min_by(.w) as $a |
      (map(select(.s >= 0.8)) | min_by(.w)) as $b |
      if $b == null then map(.w) | max elif $b.s <= $a.s or $a.s >= 1 then $a.w
      else $a.w + ($b.w - $a.w) * (1 - $a.s) / ($b.s - $a.s) end | [., 4294967295] | min;
    .calibration.teams[0] | (.static - (.points | low(.work)) | fabs) <= 1 and
      (.cpu_time.low - (.points | low(.cpu_time)) | fabs) <= 1'
}

test_work_is_what_the_pass_estimates() {
  ((llvm_version > 19)) || skip "LLVM 19 leaves one or two other integer operations in these loops"
  "${quick[@]}" -o measured.json
  # Measured costs are rounded together, and so could hide a miscounted operation.
  jq '.calibration.operation_ns |= (keys_unsorted | to_entries |
    map({key: .value, value: pow(3; .key)}) | from_entries)' measured.json >distinct.json
  local file costs name entry each
  for file in distinct.json measured.json; do
    mapfile -t costs < <(jq '.calibration.operation_ns[]' $file)
    "$build/test/calibration-formulas" "${costs[@]}" >formulas
    estimates $file >estimated
    diff estimated <(cut -d ' ' -f 2- formulas)
  done
  while read -r name entry _ each; do
    expect_file "all(.calibration.teams[].points[] | select(.loop == \"$name\");
      (.work - $entry) % ${each#n\*} == 0)" measured.json
  done <formulas
}

test_many_teams_fit_in_a_file_that_compiles() {
  adapt calibrate --seconds 1 --threads "$(seq -s , 2 33)"
  expect_file '[.calibration.teams[].threads] == [range(2; 34)]'
  estimates adapt-machine.json
}

test_one_core_has_nothing_to_calibrate() {
  OMP_NUM_THREADS=8 expect_error 1 'nothing to calibrate: this process can use only one core' \
    "${one_core[@]}" adapt calibrate
  [[ ! -e adapt-machine.json ]] || fail 'wrote a file'
}

test_default_teams_start_at_two() {
  adapt calibrate --seconds 1 2>err || { expect_in err 'nothing to calibrate' && exit 77; }
  expect_file ".calibration.teams | .[0].threads == 2 and
    .[-1].threads <= $(env -u OMP_NUM_THREADS nproc)"
}

test_a_busy_or_small_machine_gets_warnings() {
  "${one_core[@]}" timeout 60 sh -c 'while :; do :; done' &
  "${one_core[@]}" nice "${quick[@]}" 2>err || true
  kill $!
  expect_in err 'warning: the machine was busy'
  expect_in err 'warning: some teams have more threads than the 1 usable core'
  expect_file .calibration
}

# A team that libomp had shrunk would be an error.
test_openmp_settings_are_ignored() {
  OMP_THREAD_LIMIT=1 OMP_DYNAMIC=true OMP_MAX_ACTIVE_LEVELS=0 KMP_LIBRARY=serial \
    OMP_DISPLAY_ENV=true OMP_PLACES=nonsense "${quick[@]}" --threads 5 2>err
  expect_file '[.calibration.teams[].threads] == [2, 5]'
  ! grep OMP err || fail 'libomp saw a setting'
}

test_the_counter_is_chosen_by_the_variable() {
  ADAPT_COUNTER=no-such-event expect_error 1 'cannot use ADAPT_COUNTER=no-such-event: ' "${endless[@]}"
  ADAPT_COUNTER=cpu-time "${quick[@]}"
  expect_file '.calibration | .counter == null and ([.. | .events?] | all(. == null))'
  "${quick[@]}"
  expect_file '.calibration | [.counter, (.teams[0] | has("events"))] |
    . == [null, false] or . == ["instructions", true]'
}

test_an_event_is_counted_besides_cpu_time() {
  ADAPT_COUNTER=task-clock "${quick[@]}" 2>err ||
    { expect_in err 'the kernel forbids it|cannot count it' && exit 77; }
  expect_file '.calibration | .counter == "task-clock" and (.teams[0] |
    .events.low <= .events.high and .cpu_time.low > 0 and all(.points[]; .events > 0))'
  estimates adapt-machine.json
}

test_standard_output_gets_only_the_file() {
  "${quick[@]}" -o - >out 2>err
  expect_file .calibration.teams out
  expect_in err '^threads '
  expect_error 1 'cannot write standard output: No space' "${quick[@]}" -o - >/dev/full
}

test_bad_arguments_and_paths_fail_at_once() {
  local bad
  for bad in seconds=0 seconds=1.5 threads=1 threads= threads=1025 threads=2-4 output=; do
    expect_error 2 "--${bad%=*}: '${bad#*=}'" adapt calibrate "--$bad"
  done
  expect_error 2 'more than 32 sizes' "${endless[@]}" --threads 2
  expect_error 2 "adapt calibrate: unexpected argument 'x'" adapt calibrate x
  expect_error 1 'cannot write no/m.json: No such' "${endless[@]}" -o no/m.json
  expect_error 1 'cannot write .: Is a directory' "${endless[@]}" -o .
  expect_error 1 'cannot write err/m.json: Not a directory' "${endless[@]}" -o err/m.json
  expect_error 1 'cannot write standard output' "${endless[@]}" -o - >&-
}

test_the_core_and_name_are_kept() {
  local encoding
  for encoding in UTF-8 UTF-16LE UTF-16BE; do
    { printf '\xef\xbb\xbf' && jq . <<<"$old" | sed 's/$/\r/'; } | iconv -f UTF-8 -t $encoding >m.json
    "${quick[@]}" -o m.json
    expect_file "del(.calibration) == $old + {version: 2}" m.json
  done
  chmod 600 m.json
  ln -s m.json "it's a link"
  "${quick[@]}" --threads 3 -o "it's a link" >out
  expect_file "del(.calibration) == $old + {version: 2} and .calibration.teams[1]" m.json
  [[ $(stat -c %a m.json) == 600 && $(grep -c '"calibration"' m.json) == 1 ]] || fail "$(ls -l)"
  expect_in out "machine='it'\\\\''s a link'$"
  estimates m.json
}

expect_refusal() {
  cat >m.json
  cp m.json before
  expect_error 1 "will not replace m.json: $1" "${endless[@]}" -o m.json
  cmp m.json before
}

test_other_files_are_not_replaced() {
  expect_refusal 'it is not JSON (line 1)' <<<'int main() {}'
  expect_refusal 'it is not JSON (line 2)' <<<"$old"$'\n'"$old"
  expect_refusal 'it is not JSON' <<<"${old%\}}"
  expect_refusal 'its "format"' <<<'{"format": "adapt-report", "version": 1}'
  expect_refusal 'its "format"' <<<"[$old, 1]"
  expect_refusal 'its "version"' <<<"${old/1/\"1\"}"
  expect_refusal 'it is from a newer release' <<<"${old/1/3}"
  printf '\xff\x00' | expect_refusal 'it is not JSON'
  printf '\xff\xfe{' | expect_refusal 'it is not text'
  head -c 1000000 /dev/zero | tr '\0' '[' | expect_refusal 'it is not JSON'
  head -c 1048577 /dev/zero | expect_refusal 'it is larger than 1 MiB'
}

test_an_interrupted_run_leaves_the_file_whole() {
  mkdir folder
  echo "$old" >folder/m.json
  mkfifo progress
  adapt calibrate --seconds 3600 --threads "$(seq -s , 2 33)" -o folder/m.json 2>progress &
  read -r <progress
  kill $!
  wait $! && fail 'ran to its end'
  # libomp removes its registration only at a normal exit.
  rm -f "/dev/shm/__KMP_REGISTERED_LIB_$!_$UID"
  [[ $(cat folder/*) == "$old" ]] || fail "$(ls folder)"
}

test_a_terminal_gets_one_redrawn_line() {
  TERM=xterm python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' "${quick[@]}" --threads 3 \
    </dev/null >out
  expect_in out $'^\r  0% \[ +\] 2 threads\e\[K.*\r 50% \[#+ +\] 3 threads.*\r\e\[Kthreads '
}

test_other_commands_need_no_libomp() {
  ldd "$build/adapt" >libraries
  ! grep -E "libg?omp" libraries || fail 'adapt links libomp'
  cp "$build/adapt" .
  expect_error 1 'adapt-calibrate, which belongs beside adapt' ./adapt calibrate
}

"test_$2"
