#!/usr/bin/env bash
# usage: runtime.sh BUILD NAME
#
# The runtime's settings, its report, and those of its choices that no timing
# can change.
# shellcheck source=test/harness.sh
source "$(dirname "$0")/harness.sh"
enter_scratch
inputs=$tests/programs/driver
thread_counts=(2 5)

run() { ./adapted "$@" >stdout 2>stderr || fail "exit status $?: $(cat stderr)"; }
report() { ADAPT_REPORT=report.json run "$@"; }
expect_line() { grep -qE "$2" "$1" || fail "$1 lacks $2: $(cat "$1")"; }

expect_one_complaint() {
  (($(wc -l <stderr) == 1)) || fail "not one line: $(cat stderr)"
  expect_line stderr "^adapt: .*$1"
}

expect_same_results() {
  stock_cc "$inputs/script.c" -o stock
  same_results "$@"
}

# With one core nothing pays for a fork.
need_two_cores() { (($(env -u OMP_NUM_THREADS nproc) > 1)) || exit 77; }

test_tiny_regions_start_no_thread() {
  run tiny threads
  expect_line stdout '^threads 1$'
  ADAPT_POLICY=off run tiny threads
  expect_line stdout '^threads 3$'
}

test_mostly_tiny_and_sometimes_huge() {
  need_two_cores
  report tiny huge tiny huge huge tiny
  expect_report 'region("sized") | serial == 3000 and parallel == 3'
}

test_policies() {
  ADAPT_POLICY=parallel report tiny
  expect_report '.policy == "parallel" and (region("sized") | serial == 0 and parallel == 1000)'
  ADAPT_POLICY=off report tiny
  expect_report 'region("sized") | serial == 0'
  ADAPT_POLICY=random report tiny
  expect_report 'region("sized") | serial > 100 and parallel > 100'
  ADAPT_POLICY=serial run huge threads
  expect_line stdout '^threads 1$'
}

test_recursion() {
  OMP_MAX_ACTIVE_LEVELS=2 expect_same_results recurse
  expect_transformed recurse
}

test_several_pthreads() { expect_same_results pthreads tiny; }

test_fork() {
  expect_same_results tiny fork huge fork
  ADAPT_REPORT=%p.json run tiny fork
  jq -s . ./*.json >both
  expect_report '[.[] | region("sized") | serial + parallel] | sort == [1, 1000]' both
  report tiny fork
  expect_report 'region("sized") | serial + parallel == 1000'
}

test_bad_policy() {
  ADAPT_POLICY=fastest report tiny recurse
  expect_one_complaint 'ADAPT_POLICY.*auto.*off.*serial.*parallel.*random'
  expect_report '.policy == "auto"'
}

test_silent_without_a_report() {
  run tiny huge
  ADAPT_REPORT='' ADAPT_POLICY='' run tiny huge
  [[ ! -s stderr && $(echo *) == "adapted stderr stdout" ]] || fail "$(cat stderr; ls)"
}

test_displayed_affinity_shows_the_whole_team() {
  printf '%s\n' 'int main(void) {' '  int cells[4];' '#pragma omp parallel for' \
    '  for (int i = 0; i < 4; i++) cells[i] = i;' '  return cells[0];' '}' >tiny.c
  adapt_cc tiny.c -o adapted
  export OMP_AFFINITY_FORMAT='%n of %N'
  OMP_DISPLAY_AFFINITY=true ./adapted | sort | diff - <(printf '%s of 3\n' 0 1 2)
  OMP_DISPLAY_AFFINITY=FALSE ADAPT_REPORT=report.json ./adapted
  expect_report '.policy == "auto"'
}

test_ompt_tool_turns_the_default_off() {
  stock_cc -shared -fPIC "$inputs/tool.c" -o tool.so
  export OMP_TOOL_LIBRARIES=$PWD/tool.so
  report tiny
  expect_report '.policy == "off" and (region("sized") | serial == 0)'
  ADAPT_POLICY=auto report tiny
  expect_report 'region("sized") | parallel == 0'
}

test_ompt_tool_sees_the_stock_events() {
  local level kind
  stock_cc -shared -fPIC "$inputs/tool.c" -o tool.so
  for level in -O0 -O2; do
    for kind in stock adapt; do
      "${kind}_cc" $level -g -no-pie "$inputs/watched.c" -o $kind
      OMP_TOOL_LIBRARIES=$PWD/tool.so ./$kind >$kind.events 2>forks
      "$llvm_tools/llvm-addr2line" -e $kind <forks | grep -oE 'watched.c:[0-9]+' >>$kind.events
    done
    expect_in stock.events '^work'
    diff stock.events adapt.events || fail "other events at $level"
  done
}

test_report_format() {
  report tiny
  expect_report '.format == "adapt-report" and (.version | type) == "number"'
  expect_report 'region("sized") | (.file | endswith("script.c")) and .line == 13
    and .class == "resizable" and .obstacle == null and .reason != null
    and .versions.serial.seconds > 0 and .versions.parallel.seconds == 0'
  ADAPT_REPORT=- run tiny
  expect_line stderr '^ +1000 .* resizable .*script.c:13 sized'
  report
  expect_report '.regions == []'
}

test_report_has_sizes_and_a_timeline() {
  need_two_cores
  report tiny huge pthreads
  expect_report '.seconds > 0 and .step_ns * 64 > .seconds * 1e9 and (region("sized") | .team == 3
    and .iteration_work > 0 and .cause == null and (.timeline | test("^[-0-9]{1,64}$") and test("0"))
    and ([.sizes[][1]] | add) == serial and ([.sizes[][3]] | add) == parallel
    and .sizes[0][3] == 0 and .sizes[-1][3] > 0 and [.sizes[][0]] == ([.sizes[][0]] | unique))'
}

# The first of these entries is timed for the report, and the second is not.
test_report_counts_a_rare_long_entry_once() {
  adapt_cc "$inputs/rare_long_entry.c" -o adapted
  local entry
  for entry in 150283 150284; do
    ADAPT_POLICY=serial report $entry
    expect_report ".seconds as \$run | region(\"walk\").versions.serial.seconds
      | . > $(cat stdout) / 2 and . < 20 * \$run"
  done
}

test_report_with_odd_names() {
  adapt_cc -g -w "$inputs/odd_names.cpp" -o adapted
  report
  iconv -f UTF-8 -t UTF-8 report.json >/dev/null
  expect_report '.regions[0] | (.file | contains("a \"quoted\"\\ \t\u001b %s café"))
    and (.function | contains("\"\" _größe"))'
  ADAPT_REPORT=- run
  ! grep -q $'\e' stderr || fail "an escape character reaches the terminal"
}

test_report_under_a_decimal_comma() {
  printf 'LC_NUMERIC\ndecimal_point ","\nthousands_sep "."\ngrouping 3\nEND LC_NUMERIC\n' >source
  printf 'CHARMAP\n<U002C> \\x2c\n<U002E> \\x2e\nEND CHARMAP\n' >charmap
  # It warns of the categories that are missing.
  localedef -c -f ./charmap -i ./source ./comma &>/dev/null || true
  LOCPATH=$PWD LC_ALL='' LANG=C LC_NUMERIC=comma report tiny point
  expect_line stdout "^point $(printf %d "',")$"
  expect_report 'region("sized") | serial == 1000 and .versions.serial.seconds > 0'
}

test_report_path() {
  mkdir reports elsewhere
  ADAPT_REPORT=reports/%p-%p.json run chdir tiny
  local pid
  pid=$(jq .pid reports/*)
  [[ $(find reports elsewhere -type f) == "reports/$pid-$pid.json" ]] || fail "$(ls -R)"
}

test_report_replaces_the_old_one_whole() {
  echo old >target
  ln target reader
  ln -s target report.json
  report tiny
  expect_report '.regions != []' target
  [[ -L report.json && $(cat reader) == old ]] || fail "written in place"
}

test_unwritable_report() {
  mkdir folder
  local path
  for path in missing/report.json folder; do
    ADAPT_REPORT=$path run tiny
    expect_one_complaint "ADAPT_REPORT=$path"
  done
  [[ $(find . -type f | wc -l) == 3 ]] || fail "a file is left: $(ls -R)"
}

adapt_cc -gline-tables-only "$inputs/script.c" -o adapted
"test_$2"
