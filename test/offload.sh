#!/usr/bin/env bash
# usage: offload.sh BUILD NAME
#
# Host or device. The x86-64 host stands in for four devices. A comment above a
# function in programs/offload states what becomes of its target regions:
#   OFFLOAD: DeviceQuery                 they stay on the device, with this remark
#   OFFLOAD: stays                       the same, with any remark
#   OFFLOAD: HostOrDevice                they move
#   OFFLOAD: HostOrDevice, maps overlap  they could, but the report has this reason
#   OFFLOAD: HostOrDevice; 19: stays     LLVM 19 has another verdict, or `none`
# shellcheck source=test/harness.sh
source "$(dirname "$0")/harness.sh"
[[ $(uname -m) == x86_64 ]] || exit 77
enter_scratch
unset "${!LIBOMPTARGET_@}"
# By default libomp has no more teams than the machine has cores.
export KMP_TEAMS_THREAD_LIMIT=8
ulimit -c 0
inputs=$tests/programs/offload
read -ra offload <<<"${OFFLOAD_FLAGS--fopenmp-targets=x86_64-pc-linux-gnu} -Xarch_device -DDEVICE"
settings=(ADAPT_OFFLOAD={auto,host,device} ADAPT_POLICY={random,random,off}
  'ADAPT_OFFLOAD=host ADAPT_POLICY='{serial,parallel})

build_both() {
  stock_cc "${offload[@]}" "$@" -lm -o stock
  adapt_cc "${offload[@]}" "$@" -lm -o adapted
}

# Compares ./adapted under each setting with ./stock, however that ends.
same_outcomes() {
  local setting
  outcome ./stock "$@" >expected
  for setting in "${settings[@]}"; do
    # shellcheck disable=SC2086 # a setting may have several variables
    outcome env $setting ./adapted "$@" >actual
    diff expected actual >difference || fail "$setting: $(sort -suk 2,2 difference)"
  done
}

same_output() {
  same_outcomes "$@"
  expect_in expected '^exit status 0$'
}

report() {
  ADAPT_OFFLOAD=${ADAPT_OFFLOAD-host} ADAPT_REPORT=report.json ./adapted "$@" >stdout 2>stderr ||
    fail "exit status $?: $(cat stderr)"
}

expect_targets() {
  expect_report "def host: .versions.host.entries;
    def device: .versions.device.entries;
    def each(condition): .targets != [] and all(.targets[]; condition);
    def within(\$name; condition):
      .targets |= map(select(.function | test(\"\\\\b\" + \$name + \"\\\\b\"))) | each(condition);
    $1"
}

expect_verdicts() {
  local name verdict condition all=true
  while read -r name verdict; do
    if ((llvm_version == 19)); then verdict=${verdict#*; 19: }; else verdict=${verdict%; 19: *}; fi
    case $verdict in
    none) continue ;;
    HostOrDevice) condition='.cause == null and host > 0' ;;
    HostOrDevice,*) condition="host == 0 and (.reason | contains(\"${verdict#*, }\"))" ;;
    stays) condition='.cause != null and host == 0' ;;
    *) condition=".cause == \"$verdict\" and host == 0" ;;
    esac
    all+=" and (within(\"$name\"; $condition) or error(\"$name is not $verdict\"))"
  done < <(sed -nE '/OFFLOAD: /{N; s/.*OFFLOAD: (.*)\n.* (\w+)\(.*/\2 \1/p}' "$1")
  [[ $all != true ]] || fail "no verdicts in $1"
  report
  expect_targets "$all"
}

# Arguments: the program, flags.
check_program() {
  build_both "$inputs/$1" "${@:2}"
  same_output
  expect_verdicts "$inputs/$1"
}

# Arguments: cases of corners.c.
check_corners() {
  build_both "$inputs/corners.c"
  same_output "$@"
}

test_hazards() { check_program hazards.c; }
test_hazards_unoptimised() { check_program hazards.c -O0 -g; }
test_addresses() { check_program addresses.c; }
test_other_device_code() { check_program other_code.c -Xarch_device -funsigned-char; }
test_chunks_of_one() { check_corners chunks_of_one chunks_of_one_without_target; }
test_one_chain_per_team() { check_corners one_chain_per_team; }
test_critical_inside_critical() { check_corners critical_inside_critical; }
test_part_of_a_small_object() { check_corners part_of_small_array member_of_small_struct; }

# Each iteration needs the one before it.
test_one_team_or_thread() {
  check_corners one_team one_thread
  ADAPT_POLICY=parallel report one_team one_thread
  expect_targets 'each(host == 0) or all(.regions[]; parallel == 0 or .team == 1)'
}

test_region_around_a_target_keeps_its_team() {
  cat >around.c <<'END'
int main(void) {
  int a[4] = {0};
#pragma omp parallel for
  for (int i = 0; i < 4; i++) {
#pragma omp target map(a[i : 1])
    a[i]++;
  }
  return a[0] + a[3] != 2;
}
END
  build_both around.c
  OMP_DYNAMIC=true report
  expect_report '.regions[0] | .class == "fixed" and (.obstacle | contains("omp target"))'
}

test_objects() {
  check_program objects.cpp
  expect_targets 'within("scale"; host > 0) and within("step"; host > 0)'
}

test_data_on_the_device_and_dependences() {
  check_program entries.c
  expect_targets 'within("add"; host == 16 and device == 8) and within("common_input"; host > 0)'
}

test_data_left_by_a_stock_library() {
  stock_cc "${offload[@]}" -fPIC -shared "$inputs/keeper.c" -o keeper.so
  check_program kept.c ./keeper.so
}

test_data_left_by_an_unloaded_library() {
  stock_cc "${offload[@]}" -fPIC -shared "$inputs/keeper.c" -o keeper.so
  check_program unloaded.c
}

# The linker moves the library's variable into an executable that does not offload.
test_declared_variable_in_the_executable() {
  cat >library.c <<'END'
#pragma omp declare target
int table[1] = {1};
#pragma omp end declare target
int first(const int *data) {
  int value;
#pragma omp target map(to : data[0 : 1]) map(from : value)
  value = data[0];
  return value;
}
END
  cat >main.c <<'END'
extern int table[1];
int first(const int *data);
int main(void) {
  table[0] = 2;
  return first(table) + first(table) != 2;
}
END
  adapt_cc "${offload[@]}" -fPIC -shared library.c -o library.so
  stock_cc -fno-pic -no-pie main.c ./library.so -o adapted
  report
  expect_targets 'each(device == 2 and (.reason | contains("on the device already")))'
}

# The region has run on the device before the library comes.
test_declared_variable_in_a_late_library() {
  printf '%s\n' '#pragma omp declare target' 'int table[1] = {1};' '#pragma omp end declare target' >library.c
  cat >main.c <<'END'
#include <dlfcn.h>
#include <stdio.h>
static int first(const int *data) {
  int value;
#pragma omp target map(to : data[0 : 1]) map(from : value)
  value = data[0];
  return value;
}
int main(void) {
  int own = 5, sum = 0;
  for (int i = 0; i < 20; i++)
    sum += first(&own);
  int *table = dlsym(dlopen("./library.so", RTLD_NOW), "table");
  table[0] = 2;
  printf("%d %d\n", sum, first(table));
}
END
  stock_cc "${offload[@]}" -fPIC -shared library.c -o library.so
  build_both main.c
  same_output
  expect_in expected '^100 1$'
}

test_movable_forms_and_settings() {
  check_program movable.c
  ADAPT_OFFLOAD=device report
  expect_targets 'each(host == 0 and device == 8)'
  ADAPT_POLICY=off report
  expect_targets 'each(host == 0 and device == 8)'
  ADAPT_OFFLOAD=auto ADAPT_POLICY=random report
  expect_targets 'each(device > 0 and host + device == 8) and any(.targets[]; host > 0)'
  ADAPT_OFFLOAD=gpu report
  [[ $(wc -l <stderr) == 1 ]] || fail "not one line: $(cat stderr)"
  expect_in stderr 'ADAPT_OFFLOAD.*auto, host, device'
}

test_movable_forms_with_other_flags() {
  check_program movable.c -O3 -g -flto
  adapt_cc "${offload[@]}" -O0 -mllvm -adapt-runtime=library -c "$inputs/movable.c"
  stock_cc "${offload[@]}" movable.o "$build/libadapt-rt.a" -o adapted
  same_output
  expect_verdicts "$inputs/movable.c"
}

test_mandatory_disabled_and_failing_devices() {
  build_both "$inputs/movable.c"
  OMP_TARGET_OFFLOAD=mandatory same_output combined
  OMP_TARGET_OFFLOAD=mandatory report
  expect_targets 'each(host == 0 and (.reason | contains("mandatory")))'
  OMP_TARGET_OFFLOAD=disabled same_output combined
  OMP_TARGET_OFFLOAD=disabled report
  expect_targets 'each(device == 0)'
  OMP_DEFAULT_DEVICE=9 same_outcomes combined
  expect_in expected '^exit status 134$'
}

test_rounding() {
  grep -qw avx2 /proc/cpuinfo && grep -qw fma /proc/cpuinfo || exit 77
  local flags=("$inputs/rounding.c" -Xopenmp-target -march=haswell)
  build_both "${flags[@]}"
  same_output
  OMP_TARGET_OFFLOAD=disabled outcome ./stock >on-host
  ! cmp -s expected on-host || fail "the host rounds as the device does"
  report
  expect_targets 'each(.cause == "MayRoundDifferently" and host == 0)'
  build_both "${flags[@]}" -ffp-contract=off
  same_output
  report
  expect_targets 'each(host > 0)'
}

test_arithmetic() {
  local flags
  for flags in -ffp-contract=off -march=native; do
    build_both "$inputs/arithmetic.c" -Xarch_host "$flags" "${flags/-march*/-O2}"
    same_output
    report
    expect_targets '[.targets[] | select(host > 0)] | length > 20'
  done
}

# LLVM fuses what it computes while compiling.
test_rounding_of_constants() {
  build_both "$inputs/rounding.c" -Xarch_device -O0
  same_output constants
}

test_tiny_region_starts_no_thread() {
  build_both "$inputs/tiny.c"
  [[ $(./stock) != '300 1' ]] || fail "stock starts no thread either"
  report
  expect_in stdout '^300 1$'
  expect_targets 'each(host == 100) and all(.regions[]; parallel == 0)'
}

"test_$2"
