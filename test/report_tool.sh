#!/usr/bin/env bash
# usage: report_tool.sh BUILD NAME
#
# `adapt report`. The ranks in reports/ have round numbers, so that each
# expected figure can be worked out from docs/adapt-report.md.
# shellcheck source=test/harness.sh
source "$(dirname "$0")/harness.sh"
enter_scratch
export LC_ALL=C PATH=$build:$PATH
cp "$tests"/reports/* .

# Leaves the tables in `out`, with single spaces.
report() { adapt report "$@" | tr -s ' ' | sed 's/^ //' >out; }
expect_line() { grep -qF -- "$1" out || fail "no $1 in: $(cat out)"; }
refused() { expect_error 1 "$1: $2" adapt report rank0.json "$1"; }
edited() { jq "$1" rank0.json >edited.json; }

# Runs assertions on page.html, which must be well-formed.
check_page() {
  python3 - <<END
from xml.etree import ElementTree
page = ElementTree.parse("page.html").getroot()
every = lambda tag, within=page: within.findall(".//{*}" + tag)
text = lambda node: "".join(node.itertext())
figures = {text(figure[0]): figure for figure in every("figure")}
$(cat)
END
}

test_tables_of_one_process() {
  report rank0.json
  diff out - <<'END'
1 process of 4.00 s, policy auto.
5 regions took 3.02 s; an estimated 189 ms saved against a stock build.
2 loops took 202 ms; an estimated 300 ms saved against a stock build.

Regions
time class entries serial parallel switches at est. saved region
2.12 s resizable 201,101 >99% <1% ~1.5k iter 190 ms heat.c:7 diffuse: measured faster
600 ms fixed 500,000 0% 100% - 0 log.c:20 count: keeps its real team
300 ms resizable 1,000 0% 100% - 0 tree.c:31 walk: may need more stack than the calling thread has
1.00 ms resizable 10 100% 0% - -740 us init.c:5 fill: too little work so far to pay for starting threads
500 us resizable 5,000 100% 0% - 0 init.c:15 alone: the program asks for one thread

Look-ahead loops
time distance iterations plain look-ahead switches at est. saved loop
201 ms 8 10,060,000 <1% >99% 3.1k-1.0M iter 300 ms join.cpp:13 db::probe<long>: measured faster
1.00 ms - 100,000 100% 0% - 0 spmv.c:4 multiply: measured faster

Regions that could not be helped
time entries per entry region
600 ms 500,000 1.20 us log.c:20 count
cause: calls 'tick', which was not built with Adapt, or is in another library [UnknownCallee]
fix: build the callee with the plugin, into the same program or library, or set OMP_DYNAMIC=true
300 ms 1,000 300 us tree.c:31 walk
cause: may need more stack than the calling thread has
fix: raise ulimit -s well above OMP_STACKSIZE, or remove the recursion and large local arrays
END
}

test_ranks_add_up_and_are_estimated_apart() {
  report rank0.json rank1.json ./rank0.json
  expect_line '2 processes of up to 7.50 s'
  expect_line '3.16 s resizable 302,101 >99% <1% ~1.5k iter 250 ms heat.c:7'
  # Forty first entries are not forty samples.
  local copy
  for copy in {1..40}; do cp rank0.json "copy$copy"; done
  report copy*
  expect_line ' 7.60 s heat.c:7'
}

test_switch_size() {
  edited '.regions[0].iteration_work = null'
  report edited.json
  expect_line ' ~25k work '
  edited '.regions[0].sizes |= [[64, 0, 0, 1, 9000]] + .'
  report edited.json
  expect_line ' ~1.5k iter '
  edited '.regions[0].sizes = [[64, 0, 0, 50, 9000], [4096, 50, 9000, 0, 0]]'
  report edited.json
  expect_line ' mixed '
}

test_unknown_sizes_are_a_cause_only_for_short_entries() {
  local unknown='.regions[2].versions.parallel.reason = "the work is not known on entry and may be large"'
  edited "$unknown"
  report edited.json
  ! grep 'cause: the work' out || fail 'a team pays for 300 us'
  edited "$unknown | .regions[2].versions.parallel.seconds = 0.002"
  report edited.json
  expect_line 'fix: give its loops bounds'
}

test_targets() {
  report targets.json
  diff out - <<'END'
1 process of 9.00 s, policy auto.
5 targets took 6.44 s; an estimated 950 ms saved against a stock build.

Target regions
time class entries host device switches at est. saved target
3.05 s simple 101,256 99% 1% 1.5k-98k iter 950 ms blas.c:7 axpy: measured faster
2.00 s complex 1,000 0% 100% - 0 blas.c:20 dot: stays on the device
1.00 s simple 500 0% 100% - 0 blas.c:30 step: its data may be on the device already
390 ms simple 101 >99% <1% - ? blas.c:40 scale: estimated faster
1.00 ms simple 1,000 100% 0% - 0 blas.c:50 copy: the default device is the host
?: no estimate, as the report has no sizes or too little to compare.

Target regions that stay on the device
time entries per entry target
2.00 s 1,000 2.00 ms blas.c:20 dot
cause: has a result that may depend on how its work is divided [SeesPartition]
fix: reduce only integers, and keep all effects and private state inside the loop's body
1.00 s 500 2.00 ms blas.c:30 step
cause: its data may be on the device already
fix: if its entries are short, map the data on the region itself, not around it
END
  jq '.targets[0].sizes[0][3] = 255 | .targets[1].cause = "Later\u001b"' targets.json >edited.json
  report edited.json rank0.json
  expect_line ' iter ? blas.c:7'
  expect_line '[Later\u001b]'
  expect_line 'fix: compile with -Rpass-missed=adapt'
  adapt report --html page.html targets.json
  check_page <<'END'
axpy = figures["blas.c:7 axpy"]
assert "switches at 1.5k-98k iter" in text(axpy)
assert {text(line) for line in every("polyline", axpy)} == {"host", "device"}
assert any(every("svg", row) and "axpy" in text(row) for row in every("tr"))
assert "SeesPartition" in text(page)
END
}

test_released_report_opens_whole() {
  report release-0.1.json
  expect_line '29.2 ms resizable 450 88% 12% - ? tour.c:12 scale: estimated large enough'
  expect_line '30.2 us fixed 20 0% 100% - 0 tour.c:18 remember'
  expect_line '22.0 us fixed 20 0% 100% - 0 tour.c:29 recurse'
  expect_line '2.05 ms - 1,048,576 98% 2% - ? tour.c:36 gather: measured faster'
  expect_line '1.03 ms - 65,536 94% 6% - ? tour.c:43 multiply'
  expect_line "through 'scratch' (tour.c:19) [ThreadLocal]"
  expect_line 'fix: use a private variable'
  adapt report --html page.html release-0.1.json
  check_page <<<'assert "tour.c:43 multiply" in text(page) and "no timelines" in text(page)'
}

test_decisions_join_their_loops() {
  cp remarks.yaml again
  : >empty.opt.yaml
  report remarks.yaml rank0.json again empty.opt.yaml
  expect_line '5 loop decisions in 3 optimisation records.'
  diff <(sed -n '/^Loop decisions/,$p' out) - <<'END'
Loop decisions
decision applied time look-ahead est. saved loop
LookAhead yes 201 ms >99% 300 ms join.cpp:13 long db::probe<long>: loop can look ahead
LookAheadAcrossRows yes 1.00 ms 0% 0 spmv.c:6 multiply: loop can look ahead across rows
Unrolled yes - - - dsp.c:7 fir: loop rescheduled: unroll factor 4
LookAhead yes - - - join.cpp:13 int db::probe<int>: loop can look ahead
HasCall no - - - dsp.c:3 main: loop left as it is: it calls 'puts'
END
}

test_remarks_are_found_wherever_a_read_ends() {
  python3 - <<'END'
ours = "--- !Missed\nPass: adapt-pipeline\nName: N\nDebugLoc: {File: a.c, Line: %d}\n...\n"
other = "--- !Missed\nPass: licm\nName: N%s\n...\n"
with open("large", "w") as file:
    file.writelines(ours % line + other % ("x" * (line % 23)) for line in range(1, 40001))
END
  adapt report --rows 1 large >out
  expect_line '40,000 loop decisions'
}

test_saved_another_way_reads_the_same() {
  local file form
  for file in rank0.json machine.json remarks.yaml; do
    adapt report --html - "$file" >expected
    { printf '\xef\xbb\xbf' && sed 's/$/\r/' "$file"; } >form.windows
    { printf '\xff\xfe' && iconv -t UTF-16LE "$file"; } >form.utf16
    if [[ $file == *.json ]]; then
      # Sorted keys put the version and the step's length after the rows.
      jq -S '.later = {"regions": [[1, {"file": true}]]}' "$file" >form.sorted
      sed -E 's/("(entries|threads)": [0-9]+)/\1.0/g; s/0\.0005/5e-4/' "$file" >form.numbers
    fi
    for form in form.*; do
      adapt report --html - "$form" | cmp expected || fail "$file as $form"
    done
    rm form.*
  done
}

test_pipes_are_files() {
  adapt report rank0.json rank1.json remarks.yaml >expected
  cat rank0.json rank1.json | adapt report - <(cat remarks.yaml) | cmp expected
  adapt report rank0.json /dev/stdin remarks.yaml <rank1.json | cmp expected
  adapt report --html /dev/stdout rank0.json | cmp - <(adapt report --html - rank0.json)
}

test_order_of_files_does_not_matter() {
  python3 -B "$tests/../bench/report_time.py" --adapt adapt --ranks 12 --regions 300 --rounds 1 \
    --keep many >/dev/null
  # Ranks that took equally long but disagree.
  edited '.regions[].class = "foldable" | .step_ns = 1024'
  local files=(many/*.json rank?.json edited.json) reversed
  mapfile -t reversed < <(printf '%s\n' "${files[@]}" | tac)
  cat "${files[@]}" | adapt report --html expected.html --charts 400 -
  adapt report --html - --charts 400 "${files[@]}" | cmp expected.html
  adapt report --html - --charts 400 "${reversed[@]}" | cmp expected.html
  report "${files[@]}"
  expect_line '305 regions took'
}

test_bad_files_are_named() {
  refused absent 'No such file'
  refused . 'Is a directory'
  refused /dev/zero 'is not a report'
  : >empty.json
  refused empty.json 'is empty'
  echo '{"regions": 5}' >foreign
  refused foreign 'is JSON, but its "format" is neither'
  printf -- '---\nname: ci\n' >foreign
  refused foreign 'is YAML, but line 1 does not start an optimisation remark'
  printf 'RMRK\1' >foreign
  refused foreign 'is a bitstream record'
  sed 's/Line: 7,/Line: [7,/' remarks.yaml >damaged
  refused damaged 'is not valid YAML at line 23'
  sed 's/"pid":/"pid"/' rank0.json >damaged
  refused damaged 'is not valid JSON near byte'
  jq -S '.version = 2 | .regions[0].line = "7:3"' rank0.json >newer
  refused newer 'is adapt-report version 2, and this adapt reads up to version 1'
  jq '.version = 3' machine.json >newer
  refused newer 'is adapt-machine version 3'
  expect_error 1 'absent: No such' adapt report newer absent
  expect_in err 'newer: is adapt-machine'
}

test_bad_fields_are_named() {
  local filter message
  while IFS='|' read -r filter message; do
    edited "$filter"
    refused edited.json "$message"
  done <<'END'
.regions[1].versions.serial.entries = -1|regions[1].versions.serial.entries: expected a whole
.regions[1].versions.serial.entries = 1.5|regions[1].versions.serial.entries: expected a whole
.loops[0].versions.plain.seconds = "1"|loops[0].versions.plain.seconds: expected seconds
del(.loops[1].versions.plain)|loops[1].versions: lacks "plain"
.regions[0].sizes[1] = [16384, 1]|regions[0].sizes[1]: lacks "first time"
.regions[0].sizes[1][0] = 64|regions[0].sizes[1]: the sizes do not rise
.regions[0].timeline = "0x"|regions[0]: "timeline" is not
.regions[0].timeline = "0" * 65|regions[0]: "timeline" is not
.step_ns = 1000|"step_ns" is not a power of two
.regions = {}|regions: expected a list
.regions[0].file = "x" * 2000000|has a value of more than 1 MiB
.more = (reduce range(70) as $_ (0; [.]))|is nested more than 64
END
}

# Each of these could take hours.
test_costly_yaml_is_cut_short() {
  remark() { printf -- '--- !Missed\nPass: adapt-pipeline\nName: N\n%s\n...\n' "$1"; }
  remark "Args: $(head -c 4000000 /dev/zero | tr '\0' '[')" >costly
  refused costly 'is nested more than 64 levels deep at line 4'
  remark "Args: [$(seq -f '&a%.0f x,' 500000)]" >costly
  refused costly 'is YAML, but line 4 has an anchor'
  { echo '#' && seq -f '%%TAG !a%.0f! x' 500000 && remark ''; } >costly
  refused costly 'is YAML, but line 2 has an anchor or a %TAG'

  # Each parameter's type names the one before it twice.
  local symbol=_Z1f1p1a type
  for type in {0..9} {A..Z}; do symbol+="S_IS${type}_S${type}_E"; done
  remark "Function: $symbol" >costly
  report costly
  expect_line "$symbol"
}

test_truncated_files_are_refused() {
  local size
  for size in 1 40 700 2000 $(($(wc -c <rank0.json) - 2)); do
    head -c "$size" rank0.json >short
    refused short 'is truncated'
  done
  for size in 30 300 $(($(head -n 10 remarks.yaml | wc -c) + 2)) $(($(wc -c <remarks.yaml) - 5)); do
    head -c "$size" remarks.yaml >short
    refused short 'is truncated'
  done
}

test_names_stay_text() {
  local name='</td><script>\u001b[2J\u009b\u202e\u0000\n&amp;é'"'"
  edited "(.policy, (.regions[] | .file, .class, .obstacle, .cause, .reason)) = \"$name\""
  jq "(.name, .calibration.counter) = \"$name\"" machine.json | sed 's/é/é\xff/' >odd-machine
  sed 's/File: dsp.c/File: "<b>\\e"/; s/HasCall/"\\e"/; s/loop can look ahead$/"<b>\\a"/' \
    remarks.yaml >odd-remarks
  report edited.json odd-machine odd-remarks
  expect_line '</td><script>\u001b[2J\u009b\u202e?\u000a&amp;é\xff'
  expect_error 1 'no\u001bfile' adapt report $'no\efile'
  adapt report --html page.html edited.json odd-machine odd-remarks
  ! grep -P '[\x00-\x09\x0b-\x1f\x7f\xff]|\xc2\x9b|\xe2\x80\xae' out err page.html || fail 'control'
  check_page <<'END'
assert not every("script") and not every("b")
assert r"</td><script>\u001b[2J\u009b\u202e?\u000a&amp;é':7 diffuse" in figures
END
}

test_page_has_the_charts() {
  adapt report --html page.html rank0.json rank1.json machine.json remarks.yaml
  ! grep -Ew 'src|url|nan|inf' page.html || fail 'in the page'
  check_page <<'END'
assert all(link.get("href").startswith("#") for link in every("a"))
diffuse = figures["heat.c:7 diffuse"]
assert "switches at ~1.5k iter" in text(diffuse)
lines = {text(line): len(line.get("points").split()) for line in every("polyline", diffuse)}
assert lines == {"serial": 2, "modelled": 2, "parallel": 3}, lines
assert "switches" not in text(figures["init.c:5 fill"])

# At the longer step, the ranks ran "09--" and "0--9".
row = next(row for row in every("tr") if every("svg", row) and "diffuse" in text(row))
bars = {path.get("class"): path.get("d") for path in every("path", row)}
assert bars == {"first": "M0 0h1V9h-1z", "second": "M1 9h1V0h-1zM3 9h1V0h-1z"}, bars

teams = [figure for figure in every("figure") if text(figure[0]).startswith("2 threads")]
marks = "static threshold 26k", "T_L 800, T_H 2.4k", "T_L 6.4k, T_H 19k"
assert [mark in text(figure) for mark, figure in zip(marks, teams)] == [True] * 3
assert [len(every("circle", figure)) for figure in teams] == [3 + 1] * 3
assert "LookAheadAcrossRows" in text(page) and "adapt calibrate" not in text(page)
END
  adapt report --html page.html rank0.json
  check_page <<<'assert "run adapt calibrate" in text(page)'
  edited '.regions[0].sizes = [[4096, 1, 0, 0, 0]]'
  adapt report --html page.html edited.json
  check_page <<<'assert "1 ns" in text(figures["heat.c:7 diffuse"]), "axes without a point"'
}

test_many_regions_are_cut_and_say_so() {
  edited '.regions = [.regions[0] + {line: range(1; 1201)}]'
  adapt report --html page.html edited.json
  check_page <<'END'
assert len(every("tr", every("table")[0])) == 1 + 1000 and "200 more; --rows=all" in text(page)
assert len(figures) == 24 + 2 and "26 costliest of 1,202" in text(page)
END
  adapt report --html page.html --rows all --charts 1 edited.json
  check_page <<<'assert len(every("tr", every("table")[0])) == 1201 and len(figures) == 2'
  report edited.json
  [[ $(grep -c diffuse out) == 1200 ]] || fail 'a pipe gets every row'
}

on_terminal() {
  python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' env "$@" </dev/null >out
}

test_terminal_gets_colour_and_fewer_rows() {
  edited '.regions = [.regions[0] + {line: range(1; 31)}]'
  on_terminal TERM=xterm NO_COLOR= adapt report edited.json
  expect_line $'\e[1mRegions'
  expect_line '5 more; --rows=all'
  local setting
  for setting in NO_COLOR=1 TERM=dumb; do
    on_terminal TERM=xterm NO_COLOR= "$setting" adapt report edited.json
    expect_line diffuse
    ! grep $'\e' out || fail "colour under $setting"
  done
}

test_failure_leaves_files_alone() {
  adapt report --html page.html rank0.json
  cp page.html before
  expect_error 1 absent adapt report --html page.html rank1.json absent
  (
    trap '' XFSZ
    ulimit -f 1
    expect_error 1 'cannot write page.html: File too large' adapt report --html page.html rank1.json
  )
  cmp page.html before
  [[ $(echo page.*) == page.html ]] || fail "left $(echo page.*)"
  expect_error 2 "'rank0.json' looks like an input" adapt report --html rank?.json
  cmp rank0.json "$tests/reports/rank0.json"
  expect_error 1 'cannot write no/page.html' adapt report --html no/page.html rank0.json
  expect_error 1 'cannot write standard output' adapt report rank0.json >/dev/full
}

test_closed_reader_ends_it_quietly() {
  python3 - <<'END'
import os, subprocess
reader, writer = os.pipe()
os.close(reader)
for flags in [], ["--html=-"]:
    done = subprocess.run(["adapt", "report", *flags, "rank0.json"], stdout=writer,
                          stderr=subprocess.PIPE, restore_signals=False)
    assert (done.returncode, done.stderr) == (1, b""), done
END
}

test_arguments() {
  expect_error 2 'adapt report: missing FILE' adapt report
  expect_error 2 "--rows: '0'" adapt report --rows 0 rank0.json
  expect_error 2 "--html: '' is empty" adapt report --html= rank0.json
  [[ $(adapt report --version) == "$(adapt --version)" ]] || fail 'another version'
  local option
  for option in $(adapt report --help | grep -oE -- '--[a-z]+='); do
    expect_in "$tests/../docs/adapt-report.md" "^\| .$option"
  done
}

# Also checks that the tool knows the runtime's words for its reasons.
test_real_program() {
  adapt_cc -foptimization-record-file=tour.yaml "$tests/programs/report/tour.c" -o tour
  ADAPT_POLICY=static ADAPT_REPORT=run.%p.json ./tour >/dev/null
  ADAPT_POLICY=static ADAPT_REPORT=run.%p.json ./tour >/dev/null
  report run.*.json tour.yaml
  expect_line '2 processes'
  expect_in out ' resizable 72 [0-9]+% [0-9]+% [0-9.k-]+ iter -?[0-9].* scale:'
  expect_line '[ThreadLocal]'
  expect_in out '^LookAhead yes [0-9].* gather: '
  expect_in out '^LookAheadAcrossRows yes [0-9].* multiply: '
  adapt report --html page.html run.*.json
  check_page <<<'assert any("scale" in name for name in figures) and "no timelines" not in text(page)'

  (
    ulimit -Ss 4096
    OMP_STACKSIZE=16M OMP_NUM_THREADS=3,2 ADAPT_REPORT=kept.json ./tour >/dev/null
  )
  report kept.json
  expect_line 'fix: raise ulimit -s'
  expect_line 'fix: do without nested parallelism'
  OMP_NUM_THREADS=1 ADAPT_REPORT=alone.json ./tour >/dev/null
  report alone.json
  expect_in out ' resizable 36 100% 0% - 0 .* scale:'
}

"test_$2"
