#!/usr/bin/env bash
# usage: ahead.sh BUILD NAME [TARGET]
#
# Look-ahead: its results, its runtime and its ways of being linked. A comment
# above a loop in programs/ahead states that loop's remark:
#   AHEAD: 3 2              three accesses are prefetched, in two stages
#   AHEAD: 1 1 across rows
#   AHEAD: StaysInCache     the name of the reason why none is
# With a target such as aarch64-linux-gnu, the programs are built for it and run
# under qemu.
# shellcheck source=test/harness.sh
source "$(dirname "$0")/harness.sh"
enter_scratch
inputs=$tests/programs/ahead
caller=$tests/programs/driver/caller.c
thread_counts=(3)
policies=(auto off random random)
flags=(-fno-openmp)
levels=(-O2 -O3)
# What a build with the plugin needs besides, to compile and to link.
options=()
runtime=()

if [[ ${3-} ]]; then
  flags+=("--target=$3" -fuse-ld=lld -Qunused-arguments)
  levels=(-O2)
  options=(-mllvm -adapt-runtime=library)
  runtime=("$build/$3/libadapt-rt.a")
  emulator=("qemu-${3%%-*}" -L "/usr/$3")
  [[ -f ${runtime[0]} ]] || skip "ADAPT_CROSS_TARGETS lacks $3"
fi

build_both() {
  stock_cc "${flags[@]}" -I "$tests/.." "$@" -o stock
  adapt_cc "${flags[@]}" "${options[@]}" -I "$tests/.." "$@" "${runtime[@]}" \
    -foptimization-record-file=remarks.yaml -o adapted
}

run() { "${emulator[@]}" ./adapted "$@"; }

report() {
  ADAPT_REPORT=report.json run "$@" >stdout 2>stderr || fail "exit status $?: $(cat stderr)"
}

expect_loops() {
  expect_report "def plain: .versions.plain.iterations;
    def ahead: .versions.look_ahead.iterations;
    def loop(\$name): [.loops[] | select(.function == \$name)][0] // error;
    $1" "${2-report.json}"
}

# Prints the line of each loop that has a look-ahead remark, and the remark as
# the comments state it.
remarks() {
  tr -d "'\n" <remarks.yaml | tr -s ' ' | sed 's/--- !/\n/g' | sed -nE '
    s/.*Name: LookAheadAcrossRows.*Line: ([0-9]+).*Accesses: ([0-9]+).*Stages: ([0-9]+).*/\1 \2 \3 across rows/p
    s/.*Line: ([0-9]+).*Accesses: ([0-9]+).*Stages: ([0-9]+).*/\1 \2 \3/p
    s/.*Name: ([A-Za-z]+)DebugLoc.*Line: ([0-9]+).*does not look ahead.*/\2 \1/p'
}

check_program() {
  local program=$inputs/$1 level line stated
  for level in "${levels[@]}"; do
    build_both "$level" -g "$program"
    same_results
    ADAPT_POLICY=random report
    remarks >found
    while read -r line stated; do
      grep -qx "$line $stated" found || fail "line $line is not '$stated' at $level: $(cat found)"
      [[ $stated != [0-9]* ]] ||
        expect_loops "any(.loops[]; (.line == $line or .line == $line - 2 or
          .line == $line - 3) and ahead > 0 and plain > 0)"
    done < <(awk '$2 == "AHEAD:" { $1 = $2 = ""; print NR + 1, $0 }' "$program")
  done
}

test_indirect_accesses() { check_program indirect.c; }
test_hash_probes() { check_program probes.c; }
test_nests() { check_program nests.c; }
test_sparse_rows() { check_program rows.c; }
test_sparse_rows_in_fortran() {
  ((llvm_version > 19)) || skip "flang 19 lets a row's bounds wrap, so its loops look ahead only within a row"
  check_program rows.f90
}
test_containers() { check_program containers.cpp; }

test_inside_a_region() {
  flags=()
  policies+=(serial parallel)
  build_both "$inputs/region.c"
  same_results
  local policy
  for policy in serial parallel; do
    ADAPT_POLICY=$policy report
    expect_loops '.regions[0].class == "resizable" and (loop("gather") | plain > 0)'
  done
  ADAPT_REPORT=- ADAPT_POLICY=fastest ./adapted 2>table >/dev/null
  [[ $(grep -c 'must be one of' table) == 1 && $(grep -c ' entered$' table) == 1 ]] ||
    fail "not one complaint and one report: $(cat table)"
}

test_region_after_look_ahead_by_name() {
  stock_cc -S -emit-llvm -fno-unroll-loops -fno-vectorize "$inputs/region.c" -o region.ll
  "$llvm_tools/opt" -load-pass-plugin="$build/libAdapt.so" -passes=adapt-pipeline,adapt-omp region.ll -o done.bc
  stock_cc "$inputs/region.c" -o stock
  stock_cc done.bc -o adapted
  same_results
  report
  expect_loops '.regions[0].class != "fixed" and .loops != []'
}

# A busy machine can blur the small margin of the light loop, so this may take
# several runs.
test_timing_chooses() {
  build_both "$inputs/script.c"
  chooses() {
    report "${@:2}"
    (expect_loops "$1")
  }
  local attempt light=false heavy=false
  for attempt in {1..12}; do
    $light || ! chooses 'loop("light") | plain > 4 * ahead and ahead > 0
      and .reason == "measured faster"' 2000 2000 2000 2000 2097152 2097152 2097152 2097152 || light=true
    # One entry is enough.
    $heavy || ! chooses 'loop("heavy") | ahead > 4 * plain and plain > 0 and .distance > 0' \
      large heavy || heavy=true
  done
  if ! $light || ! $heavy; then
    fail "after $attempt runs: light $light, heavy $heavy"
  fi
}

test_short_entries_do_not_ask() {
  build_both "$inputs/script.c"
  report 4 200
  expect_loops '.loops == []'
  ADAPT_POLICY=random report 4
  expect_loops 'loop("light") | ahead > 0 and plain + ahead == 2097152'
}

test_policies() {
  build_both "$inputs/script.c"
  ADAPT_POLICY=off report 4096
  expect_loops '.policy == "off" and (loop("light") | ahead == 0 and plain == 2097152)'
  ADAPT_POLICY=fastest report 4096
  expect_loops '.policy == "auto"'
  [[ $(wc -l <stderr) == 1 ]] || fail "not one line: $(cat stderr)"
}

test_report_format() {
  build_both -gline-tables-only "$inputs/script.c"
  report 4096
  expect_loops '.version == 1 and .regions == [] and (loop("light") | .line == 19
    and (.file | endswith("script.c")) and .versions.plain.seconds > 0)'
  ADAPT_REPORT=- run 4096 2>table >/dev/null
  grep -qE '^ +[0-9]+ +[0-9.]+ +[0-9]+ +[0-9.]+ +[-0-9]+  .*script.c:19 light: ' table ||
    fail "$(cat table)"
}

test_threads_signals_and_fork() {
  build_both "$inputs/script.c"
  same_results signals threads fork
  report signals
  report threads
  expect_loops 'loop("light") | plain + ahead == 4 * 2097152'
  ADAPT_REPORT=pid-%p.json run fork >/dev/null
  jq -s . pid-*.json >all
  expect_loops '[.[] | loop("light") | plain + ahead] | sort == [5000, 5000, 5000, 8388608]' all
}

# Makes first.o and second.o with the plugin, and ./stock without it.
compile_kernels() {
  local name
  for name in second first; do
    stock_cc "${flags[@]}" -DKERNEL=$name -c "$inputs/kernel.c" -o stock-$name.o
    adapt_cc "${flags[@]}" "${options[@]}" "$@" -DKERNEL=$name -c "$inputs/kernel.c" -o $name.o
  done
  stock_cc "${flags[@]}" "$caller" stock-*.o -o stock
}

link_and_check() {
  local linker
  for linker in bfd lld; do
    stock_cc "${flags[@]}" -fuse-ld=$linker "$caller" "$@" "${runtime[@]}" -o adapted
    same_results
    ADAPT_POLICY=random report
    expect_loops '[.loops[] | select(ahead > 0) | .function] | unique == ["first", "second"]'
    ADAPT_POLICY=fastest ADAPT_REPORT=- run 2>table >/dev/null
    (($(grep -c '^adapt:' table) == 2)) || fail "not one complaint and one report: $(cat table)"
  done
}

test_link_dynamic_and_static() {
  compile_kernels -ffunction-sections
  link_and_check first.o second.o -Wl,--gc-sections
  ! ldd adapted | grep omp || fail "needs libomp"
  link_and_check first.o second.o -static-pie
  link_and_check first.o second.o -static
}

test_link_shared_libraries() {
  compile_kernels -fPIC
  stock_cc "${flags[@]}" -shared second.o "${runtime[@]}" -Wl,-z,defs -o second.so
  link_and_check first.o ./second.so
  stock_cc "${flags[@]}" "$tests/programs/driver/loader.c" stock-first.o -o stock
  stock_cc "${flags[@]}" "$tests/programs/driver/loader.c" first.o "${runtime[@]}" -o adapted
  same_results ./second.so
}

# The linker may keep the runtime from an object or from bitcode.
test_link_with_lto() {
  local mode
  compile_kernels
  mv second.o native.o
  for mode in full thin; do
    compile_kernels -flto=$mode
    link_and_check -flto=$mode first.o second.o
    link_and_check -flto=$mode first.o native.o
    link_and_check -flto=$mode native.o first.o
    stock_cc "${flags[@]}" -flto=$mode -fuse-ld=lld -Wl,--load-pass-plugin="$build/libAdapt.so" \
      "$caller" first.o second.o -o adapted
    ADAPT_POLICY=random report
    expect_loops '([.loops[] | plain + ahead] | add) == 190 + 36100'
  done
}

test_link_other_forms_of_code() {
  local flag
  for flag in -fno-integrated-as -masm=intel -mcmodel=medium -save-temps; do
    compile_kernels $flag
    link_and_check first.o second.o
  done
}

test_link_runtime_as_a_library() {
  compile_kernels -mllvm -adapt-runtime=library
  ! stock_cc "${flags[@]}" "$caller" first.o second.o 2>/dev/null || fail "the runtime is still embedded"
  link_and_check first.o second.o "$build/libadapt-rt.a"
}

test_link_without_libc() {
  [[ $(uname -m) == x86_64 ]] || exit 77
  local linking
  for linking in -fuse-ld=bfd '-fuse-ld=lld -flto'; do
    # shellcheck disable=SC2086 # these are several flags
    build_both $linking -nostdlib -static -DKERNEL=first "$inputs/kernel.c" "$inputs/bare.c"
    nm adapted >symbols
    grep -q next_chunk symbols || fail "the loop was left"
    same_results
  done
}

test_link_with_the_data_flow_sanitizer() {
  adapt_cc "${flags[@]}" -fsanitize=dataflow -DKERNEL=first "$inputs/renames.c" -o adapted
  nm adapted >symbols
  grep -q next_chunk symbols || fail "the loop was left"
}

test_own_references_to_libc_stay_strong() {
  build_both -static -DKERNEL=first "$inputs/renames.c"
  same_results
}

"test_$2"
