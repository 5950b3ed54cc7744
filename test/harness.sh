# shellcheck shell=bash
# Sourced by the test scripts, whose first argument is the build folder. Each
# then runs in a temporary folder of its own.
set -euo pipefail

# The start of a reason for which a region that is not fixed may still have
# parallel entries under ADAPT_POLICY=serial.
may_decline=nothing

build=$(realpath "${1:?the first argument is the build folder}")
tests=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
export tests
# The tools of the LLVM that the plugin was built for.
declare llvm_version llvm_tools clang clangxx flang clang_flags flang_flags
# shellcheck source=/dev/null
source "$build/toolchain"
export llvm_version llvm_tools
plugin=-fpass-plugin=$build/libAdapt.so
thread_counts=(1 2 3 5 8)
policies=(auto serial parallel random off mrtr)
# The command that runs programs built for another architecture.
emulator=()

unset "${!OMPI_@}" "${!PMI_@}" "${!SLURM_@}" "${!ADAPT_@}" "${!OMP_@}" "${!KMP_@}" "${!GOMP_@}"
# Spinning workers make libomp very slow when threads outnumber cores.
export OMP_WAIT_POLICY=passive OMP_NUM_THREADS=3
# libomp aborts if a killed process with the same id has left its registration half written.
export KMP_DUPLICATE_LIB_OK=true
# libomp's work stealing has a race that now and then aborts a program whose workers sleep.
export KMP_FORCE_MONOTONIC_DYNAMIC_SCHEDULE=true
# Debian does not put this libomptarget on the loader's path.
((llvm_version > 19)) || export LD_LIBRARY_PATH=$llvm_tools/../lib

enter_scratch() {
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch" "$scratch.ledger"' EXIT
  cd "$scratch"
  export ADAPT_LEDGER=$scratch.ledger
}

fail() {
  echo "FAIL: $*" >&2
  exit 1
}

# ctest counts this status as skipped.
skip() {
  echo "SKIP: $*"
  exit 77
}

# Arguments: the status, text that stderr must hold, the command.
expect_error() {
  local status=0
  "${@:3}" 2>err || status=$?
  [[ $status == "$1" ]] || fail "status $status from ${*:3}"
  grep -qF -- "$2" err || fail "no $2 in: $(cat err)"
}

expect_in() { grep -qE -- "$2" "$1" || fail "no $2 in: $(cat "$1")"; }

# Prints what follows "NAME: " in the comments of a program.
directive() { sed -nE "s,^(//|!) $1: ,,p" "$2"; }

# flang 19 lacks some of flang 22's flags.
old_flang() {
  local argument words=()
  for argument; do
    case $argument in
    -fopenmp) [[ " $* " == *" -fno-openmp "* ]] || words+=("$argument") ;;
    -fno-openmp) ;;
    -fno-vectorize) words+=(-mllvm -vectorize-loops=false) ;;
    -fno-slp-vectorize) words+=(-mllvm -vectorize-slp=false) ;;
    *) words+=("$argument") ;;
    esac
  done
  "$flang" "${words[@]}"
}

# The compiler is that of the last source file among the arguments. $plugin brings with it what
# that compiler needs to accept the plugin's options.
stock_cc() {
  local argument compiler=("$clang" -fverify-intermediate-code) loading=$clang_flags words=()
  for argument; do
    case $argument in
    *.cpp) compiler=("$clangxx" -fverify-intermediate-code) loading=$clang_flags ;;
    *.f90)
      compiler=("$flang") loading=$flang_flags
      ((llvm_version > 19)) || compiler=(old_flang)
      ;;
    esac
  done
  [[ " $* " != *" $plugin "* ]] || read -ra words <<<"${loading#-fpass-plugin=PLUGIN}"
  "${compiler[@]}" -O2 -fopenmp "${words[@]/PLUGIN/$build/libAdapt.so}" "$@"
}

adapt_cc() { stock_cc "$plugin" "$@"; }

# Prints a command's output and exit status. The limit only ends a hang.
outcome() {
  local status=0
  timeout 60 "${emulator[@]}" "$@" 2>&1 || status=$?
  echo "exit status $status"
}

# Compares ./adapted with ./stock, which must itself end normally.
same_results() {
  local threads policy
  for threads in "${thread_counts[@]}"; do
    OMP_NUM_THREADS=$threads outcome ./stock "$@" >expected
    (($(tail -n 1 expected | tr -dc 0-9) < 124)) || fail "stock: $(tail expected)"
    for policy in "${policies[@]}"; do
      OMP_NUM_THREADS=$threads ADAPT_POLICY=$policy outcome ./adapted "$@" >actual
      diff expected actual >difference ||
        fail "$threads threads, policy $policy: $(head -n 20 difference)"
    done
  done
}

# Fails unless the jq filter holds of the report.
expect_report() {
  local file=${2-report.json}
  [[ -s $file ]] || fail "no report in $file"
  jq -e --arg may_decline "$may_decline" "
    def serial: .versions.serial.entries;
    def parallel: .versions.parallel.entries;
    def region(\$name): [.regions[] | select(.function == \$name)][0] // error;
    $1" "$file" >/dev/null || fail "$1 is false of $(cat "$file")"
}

# A plugin that does nothing gives the same results too. Leaves report.json.
expect_transformed() {
  ADAPT_POLICY=serial ADAPT_REPORT=report.json outcome ./adapted "$@" >/dev/null
  # shellcheck disable=SC2016 # the variable is jq's
  expect_report '.regions != [] and all(.regions[] | select(.class != "fixed");
    serial > 0 and parallel == 0 or (.versions.parallel.reason // "" | startswith($may_decline)))'
}
