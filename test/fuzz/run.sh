#!/usr/bin/env bash
# usage: run.sh BUILD NAME|all [SECONDS]
#
# Builds the harness test/fuzz/NAME with ASan and UBSan, and fuzzes it. Without SECONDS the run is
# short and always the same. With them it starts from the corpus that earlier runs have left in
# BUILD/fuzz/NAME. An input that fails is saved in BUILD/fuzz, and every later run starts with it.
# shellcheck source=test/harness.sh
source "$(dirname "$0")/../harness.sh"
enter_scratch
export LC_ALL=C G_SLICE=always-malloc
# The readers leave memory to the end of the process.
export ASAN_OPTIONS=detect_leaks=0:quarantine_size_mb=32 UBSAN_OPTIONS=print_stacktrace=1
root=$(dirname "$tests")
name=${2:?the second argument is the name of a harness, or all}
seconds=${3-}
mkdir seeds
seeded=0

# Arguments: the harness's file; then flags, and sources from the root. Each function fuzz_F that
# the harness defines stands in for F.
compile() {
  local function flags=(-I. -D_GNU_SOURCE '-DADAPT_VERSION="0"' -fuse-ld=lld
    -ffunction-sections '-Wl,--gc-sections'
    '-fsanitize=fuzzer,address,undefined,float-cast-overflow' -fno-sanitize-recover=all
    -fno-sanitize-coverage=stack-depth)
  if [[ $seconds ]]; then flags+=(-O1 -g); else flags+=(-O0); fi
  if [[ $1 == *.c ]]; then
    flags+=(-std=c23 test/fuzz/fuzz.c)
    while read -r function; do
      flags+=("-D$function=fuzz_$function")
    done < <(sed -nE 's/^\w.*\bfuzz_(\w+)\(.*/\1/p' "$tests/fuzz/"{fuzz.c,"$1"})
  fi
  stock_cc -O0 -c "$tests/fuzz/extremes.c"
  # shellcheck disable=SC2048,SC2086 # the sources may be patterns
  (cd "$root" && stock_cc "${flags[@]}" "test/fuzz/$1" ${*:2} "$scratch/extremes.o" -o "$scratch/fuzzer")
}

# Writes a seed of these parts.
seed() {
  seeded=$((seeded + 1))
  printf '%b\0' "$@" | head -c -1 >"seeds/$seeded"
}

# Arguments: the inputs of the short run, and the most for one process of a long one.
fuzz() {
  local found=$build/fuzz/$name inputs=0 round end=$((SECONDS + ${seconds:-0}))
  local run=(./fuzzer -max_len=8192 -reload=0 -detect_leaks=0 -print_funcs=0 -print_final_stats=1
    "-artifact_prefix=$found-")
  mkdir -p "$found"
  if [[ ! $seconds ]]; then
    # Compared values include addresses, which differ between runs.
    "${run[@]}" -seed=1 -runs="$1" -use_cmp=0 -use_memmem=0 "-seed_inputs=$(echo seeds/* | tr ' ' ,)"
    return
  fi
  find "$build/fuzz" -maxdepth 1 -name "$name-*" -exec cp {} seeds \;
  # A new process now and then gives the memory back.
  while ((SECONDS < end)); do
    "${run[@]}" -runs="${2:-200000}" -timeout=10 -max_total_time=$((end - SECONDS + 1)) "$found" seeds \
      2>log || fail "$(grep -vE '^#[0-9]' log)"
    round=$(sed -n 's/^stat::number_of_executed_units: //p' log)
    inputs=$((inputs + round))
  done
  echo "$name: no fault in $inputs inputs; $(grep -oE 'cov: [0-9]+' log | tail -n 1)"
}

machine_seeds() {
  cp "$tests/reports/machine.json" seeds
  awk '/^```$/ { file = "" } file { print >file } /^```json$/ { file = "seeds/manual" NR }' \
    "$root/docs/machine-file.md"
  iconv -t UTF-16 "$root/lit/Inputs/superpipelined.json" >seeds/utf16
}

reading=$(pkgconf --cflags --libs glib-2.0 yajl yaml-0.1)

test_report() {
  cp "$tests"/reports/* seeds
  iconv -t UTF-16 seeds/rank1.json >seeds/utf16
  cat seeds/rank0.json <(printf '\0') seeds/remarks.yaml <(printf '\0') seeds/rank1.json >seeds/all
  compile report.c 'tools/report/*.c' tools/{plot,source}.c cost-model/{advice,calibration,effects,hazard,trial}.c \
    "$reading" -lsupc++
  fuzz 300 10000
}

test_calibrate() {
  machine_seeds
  compile calibrate.c tools/calibrate/kept_fields.c tools/source.c runtime/text.c "$reading"
  fuzz 2000
}

test_machine() {
  machine_seeds
  compile machine.cpp -std=c++23 -include\ pass/{MachineFile,pipeline/MachineFile,pipeline/Machine}.cpp \
    "$build/libadapt-cost-model.a" "$("$llvm_tools/llvm-config" --cppflags --ldflags --libs)"
  fuzz 200
}

test_simulate() {
  seed alloc --scaling=mixed --scatter=100 --noise=0 --seed=4294967295 --plot=-
  seed offload --workload=mixed-phases --noise=100 --entries=1 --plot=-
  seed policy --cores=256 --fork=100 --calibrated --noise=100 --plot=plot.svg
  compile simulate.c tools/{command,output,plot,replay_options,'simulate*'}.c \
    'tools/'{alloc,offload,policy}'/*.c' runtime/site.c 'cost-model/*.c' 'cost-model/share/*.c'
  fuzz 100
}

test_points() {
  local text
  while read -r text; do
    seed "$text"
  done < <(sed -nE "s/^  (reads|refuses) '([^']*)'.*/\2/p" "$tests/examples.sh")
  seed 'title\nname;x;y\na;1,5;2\n' '1!1a'
  compile points.c examples/shrink/{fields,read}.c
  fuzz 2000 30000
}

test_proc() {
  local load=('cpu  1 2 3 4 5 6 7 8\ncpu0 1 2 3 4 5 6 7 8\nintr 1\n' '0.1 0.2 0.3 2/90 7\n' '1 2 3\n' '1 (a) b) R 0\n')
  seed '35 24 0:30 /a\\040b /cg rw shared:9 - cgroup2 cgroup rw\n' '0::/a b/job\n' '150000 100000\n' '' '' "${load[@]}"
  seed '35 24 0:30 / /cg rw - cgroup cgroup rw,cpu,cpuacct\n' '4:cpuacct,cpu:/a\n0::/\n' 'max 1\n' '350000\n' '100000\n'
  compile proc.c runtime/{cgroup,proc}.c
  fuzz 2000
}

test_ledger() {
  python3 -c 'import struct, sys
for state in range(5):
    sys.stdout.buffer.write(struct.pack("4Q6I4B4s", 0, 1, 10**10 + 5, 15, 0, 2, 4, 2, 1, 1, state % 2, state, 0, 0, b"name"))' \
    >seeds/slots
  compile ledger.c runtime/ledger.c tools/{command,top}.c 'cost-model/share/*.c'
  fuzz 200
}

test_variables() {
  seed ADAPT_POLICY=smrtr ADAPT_SHARE=rsr-12 ADAPT_LEDGER=ledger ADAPT_REPORT=a.b/run.%p.json
  seed ADAPT_POLICY=Auto ADAPT_SHARE=estimate-fold ADAPT_REPORT=run.json PMI_SIZE=2 PMI_RANK=1
  seed ADAPT_REPORT=- OMP_NUM_THREADS=2,2 KMP_LIBRARY=serial
  compile variables.c runtime/{ledger,policy,report,rows,settings,text}.c cost-model/policy.c
  fuzz 2000
}

if [[ $name == all ]]; then
  for name in $(compgen -A function test_); do
    "$tests/fuzz/run.sh" "$build" "${name#test_}" "${@:3}"
  done
else
  "test_$name"
fi
