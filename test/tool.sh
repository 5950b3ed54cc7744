#!/usr/bin/env bash
# usage: tool.sh BUILD NAME
#
# Runs the adapt command as a user would.
# shellcheck source=test/harness.sh
source "$(dirname "$0")/harness.sh"
enter_scratch
export LC_ALL=C PATH=$build:$PATH

quick=(adapt simulate alloc --jobs 300)

test_help_at_each_level() {
  adapt --help >out
  expect_in out '^  simulate '
  adapt simulate --help >out
  expect_in out '^Usage: adapt simulate '
  expect_in out '^  alloc '
  adapt simulate alloc --help >out
  expect_in out '^Usage: adapt simulate alloc '
  local option
  grep -oE -- '--[a-z]+=' out | tr -d = >options
  while read -r option; do
    expect_in "$tests/../docs/simulate.md" "^\| .$option "
  done <options
}

test_version_is_the_projects() {
  local version
  version=$(sed -nE 's/^project\(Adapt VERSION ([0-9.]+) .*/\1/p' "$tests/../CMakeLists.txt")
  [[ $(adapt --version) == "adapt $version" ]] || fail "$(adapt --version)"
}

test_bad_arguments_are_named() {
  {
    expect_error 2 'adapt: missing command' adapt
    expect_error 2 "adapt: unknown command 'simulat'" adapt simulat
    expect_error 2 "'--frob'" adapt --frob
    expect_error 2 'adapt simulate: missing command' adapt simulate
    expect_error 2 "adapt simulate: unknown command 'x'" adapt simulate x
    expect_error 2 "alloc: unexpected argument 'x'" "${quick[@]}" x
    expect_error 2 "'--seed' requires" "${quick[@]}" --seed
    expect_error 2 'load, spread, mean' "${quick[@]}" --experiment size
    local bad
    for bad in jobs=99 jobs=1e3 seed= seed=-1 seed=4294967296 seed=99999999999999999999999 \
      runs=0 noise=101 'scatter= 5' processors=100 scaling=linear plot=; do
      expect_error 2 "--${bad%=*}: '${bad#*=}'" "${quick[@]}" "--$bad"
    done
  } >out
  [[ ! -s out ]] || fail "errors went to stdout: $(cat out)"
}

test_tables_cover_what_is_asked_for() {
  "${quick[@]}" >out
  [[ $(grep -c '^Cost against .* simulated processors' out) == 15 ]] || fail "$(cat out)"
  expect_in out '^ +load +buddy +Gray code +RSR-1 +RSR-3 +RSR-6 +Estimate-fold +auto '
  expect_in out '^\*: '
  "${quick[@]}" --experiment mean --processors 1024 --processors 64 >out
  diff <(grep ^Cost out | cut -d, -f1,2) - <<'END'
Cost against mean run time, 64 simulated processors
Cost against mean run time, 1024 simulated processors
END
}

rows() { "${quick[@]}" --experiment load --processors 64 "$@" | grep -E '^ +0' | tr -d '*'; }

test_results_follow_from_the_settings() {
  rows >first
  rows | cmp first
  local setting
  for setting in seed=2 runs=2 jobs=400 scaling=mixed scatter=100 noise=50; do
    rows "--$setting" >other
    ! cmp -s first other || fail "--$setting changes nothing"
  done
}

test_noise_reaches_only_auto_and_scaling_only_those_that_fold() {
  diff <(rows | awk 'NF = 7') <(rows --noise 50 | awk 'NF = 7')
  diff <(rows | awk 'NF = 3') <(rows --scaling mixed | awk 'NF = 3')
}

test_plot_is_self_contained_svg() {
  "${quick[@]}" --plot plot.svg >out
  "${quick[@]}" | cmp out
  python3 - <<'END'
from xml.etree import ElementTree
svg = "{http://www.w3.org/2000/svg}"
root = ElementTree.parse("plot.svg").getroot()
assert root.tag == svg + "svg"
assert len(list(root.iter(svg + "polyline"))) == 15 * 7
assert next(root.iter(svg + "text")).text.startswith("Simulated")
END
  ! grep -Ew 'href|url|script|nan|inf' plot.svg || fail 'in the plot'
}

test_plot_to_standard_output_moves_the_tables() {
  local simulator words
  for simulator in 'alloc --jobs 100 --processors 64' 'offload --entries 20 --workload tiny' \
    'policy --workload mixed --cores 2'; do
    read -ra words <<<"$simulator"
    adapt simulate "${words[@]}" --plot plot.svg >tables
    adapt simulate "${words[@]}" --plot - >out 2>err
    cmp plot.svg out
    cmp tables err
    [[ ! -e - ]] || fail "$simulator made a file named -"
  done
  expect_error 1 'cannot write standard output' "${quick[@]}" --plot - >/dev/full
}

test_write_errors_are_reported() {
  expect_error 1 'cannot write no/plot.svg: No such' "${quick[@]}" --plot no/plot.svg
  expect_error 1 'cannot write /dev/full: No space' "${quick[@]}" --plot /dev/full
  expect_error 1 'cannot write standard output: No space' "${quick[@]}" >/dev/full
  expect_error 1 'cannot write standard output' adapt --help >/dev/full
  expect_error 1 'cannot write standard output' adapt --version >&-
}

test_closed_pipe_ends_it_quietly_after_the_plot() {
  python3 - "${quick[@]}" --plot plot.svg <<'END'
import os, signal, subprocess, sys
reader, writer = os.pipe()
os.close(reader)
# Python ignores SIGPIPE, and so does its child unless signals are restored.
for restore, status in (True, -signal.SIGPIPE), (False, 1):
    done = subprocess.run(sys.argv[1:], stdout=writer, stderr=subprocess.PIPE,
                          restore_signals=restore)
    assert (done.returncode, done.stderr) == (status, b""), done
    assert open("plot.svg").read().endswith("</svg>\n")
END
}

"test_$2"
