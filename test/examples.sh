#!/usr/bin/env bash
# usage: examples.sh BUILD NAME
#
# The offloading examples. The x86-64 host stands in for four devices.
# shellcheck source=test/harness.sh
source "$(dirname "$0")/harness.sh"
enter_scratch
unset "${!LIBOMPTARGET_@}"
examples=$tests/../examples
offload=-fopenmp-targets=x86_64-pc-linux-gnu

# usage: compile EXAMPLE OUTPUT FLAG...
compile() {
  stock_cc "${@:3}" "$examples/$1"/*.c "$examples"/hybrid/*.c -lm -o "$2"
}

expect_same() {
  timeout 60 "$@" >actual 2>stderr || fail "$*: status $?: $(cat stderr)"
  cmp -s expected actual || fail "$*: $(diff expected actual | head)"
}

# usage: expect_refusal STATUS MESSAGE COMMAND...
expect_refusal() {
  local status=0
  timeout 60 "${@:3}" >stdout 2>stderr || status=$?
  if ((status != $1)) || [[ -s stdout ]] || ! grep -qF -- "$2" stderr; then
    fail "${*:3}: expected status $1 and \"$2\", got $status: $(cat stderr)"
  fi
}

build_all() {
  [[ $(uname -m) == x86_64 ]] || exit 77
  compile "$1" host
  compile "$1" stock $offload -DDEVICE_THRESHOLD=0
  compile "$1" adapted $offload "$plugin"
}

check_on_host() {
  OMP_NUM_THREADS=1 ./host --check "$@" >expected 2>stderr || fail "$*: $(cat stderr)"
  grep -q 'check passed' stderr || fail "$*: nothing was checked"
}

same_on_any_devices() {
  local devices
  for devices in 0 1 2 3 4; do
    OMP_NUM_THREADS=$((1 + devices % 3)) expect_same ./stock --devices $devices "$@"
    ADAPT_POLICY=${policies[devices]} expect_same ./adapted --devices $devices "$@"
  done
  ADAPT_POLICY=random OMP_MAX_ACTIVE_LEVELS=3 expect_same ./adapted "$@"
}

# The only thread is the first device's worker, so the count does not depend on timing.
expect_launches() {
  OMP_THREAD_LIMIT=1 LIBOMPTARGET_INFO=16 ./stock "${@:2}" >/dev/null 2>stderr
  local launches
  launches=$(grep -c 'Launching kernel' stderr || true)
  ((launches == $1)) || fail "${*:2}: $launches kernels ran on a device, not $1"
}

test_strassen_on_any_devices() {
  build_all strassen
  local leaf sizes=(1 2 5 33 64 101 70x31x120 1x90x1 90x1x90)
  for leaf in 9 40; do
    check_on_host --leaf $leaf --seed $leaf "${sizes[@]}"
    same_on_any_devices --leaf $leaf --seed $leaf "${sizes[@]}"
  done
  # Large enough for the sums to be split into tasks.
  check_on_host 401
  expect_same ./adapted 401
  ! ./host --seed 1 401 | cmp -s expected || fail "the checksum ignores the input"

  expect_launches 49 --leaf 16 --threshold 16 64
  expect_launches 0 --leaf 16 --threshold 17 64
  expect_launches 0 --leaf 16 --devices 0 64

  ./host --help | grep -q '^usage: strassen' || fail "no help"
  expect_refusal 2 'give a size' ./host
  expect_refusal 2 "not '0'" ./host 8 0
  expect_refusal 2 "not '99999999999999999999'" ./host 99999999999999999999
  expect_refusal 2 'N or MxKxN' ./host 3x4
  expect_refusal 2 'N or MxKxN' ./host 3x4x5x6
  expect_refusal 2 '--leaf must be' ./host --leaf 0 8
  expect_refusal 2 '--devices must be' ./host --devices -1 8
  expect_refusal 2 'DEVICE_THRESHOLD' ./host --threshold 1 8
  expect_refusal 2 '--help' ./host --what 8
}

test_shrink_on_any_devices() {
  build_all shrink
  check_on_host --generate 700 --dimensions 5
  same_on_any_devices --generate 700 --dimensions 5 --subsets 4

  # A lattice that repeats itself: nearly every choice is a tie.
  local i subsets
  for ((i = 0; i < 330; i++)); do echo "$((i * 7 % 11)),$((i * i % 13))"; done >ties
  check_on_host ties
  same_on_any_devices --subsets 3 ties
  for subsets in 1 2 7 16 61; do
    expect_same ./adapted --subsets $subsets ties
  done

  local points
  for points in 1 2 3 30; do
    check_on_host --generate $points
    (($(wc -l <expected) == points - 1)) || fail "$points points: $(cat expected)"
    expect_same ./adapted --generate $points --subsets 1000
  done

  expect_launches 10 --generate 100 --subsets 5 --threshold 40
  expect_launches 0 --generate 100 --subsets 5 --threshold 41
}

test_shrink_reads_files() {
  compile shrink shrink
  printf '%s\n' '0 2 0.5 2' '1 3 2 2' '4 5 5 4' >expected
  reads() {
    printf '%b' "$1" >points
    expect_same ./shrink "${@:2}" points
  }
  reads '0,0\n3.5,4\n0.5,0\n3.5,6\n'
  expect_same ./shrink - <points
  reads '\xef\xbb\xbf0,0\r\n\r\n3.5, 4\r\n,\r\n.5,0\r\n35e-1,+6'
  reads 'x,y\r0,0\r3.5,4\r0.5,0\r3.5,6\r'
  reads '"x; ""m""","y"\n"0","0"\n"3.5","4"\n"0.5","0"\n"3.5","6"\n'
  reads 'x, m;y, m;\n0;0;\n3,5;4;\n0,500;0;\n3,5;6;\n'
  reads 'x 1\ty 1\n0\t0\n3,5\t4\n0,5\t0\n3,5\t6\n'
  reads '# made by hand\n  0    0\n  3.5  4 \n\n  0.5  0\n  3.5  6\n'
  reads 'Survey\n0,1\n0,0\n3.5,4\n0.5,0\n3.5,6\n' --skip 2
  reads ',x,y,kind\n1,0,0,a\n2,3.5,4,"b,c"\n3,0.5,0,d\n4,3.5,6,e\n' --columns 2-3
  reads '0\n5,5\n0,5\n7,5\n' --delimiter ';'

  refuses() {
    printf '%b' "$1" >points
    expect_refusal 1 "$2" ./shrink "${@:3}" points
  }
  refuses '' 'has no points'
  refuses 'x,y\n\n' 'has no points'
  refuses '1,2\r\n\r\n3\r\n' 'line 3: 1 field, but line 1 has 2'
  refuses 'x\n1,5\n' 'line 2: 2 fields, but line 1 has 1'
  refuses '1,2,3\n4,,6\n' 'line 2: field 2 is empty'
  refuses 'nan,nan\n1,2\n' "line 1: field 1, 'nan'"
  refuses '1,2\n3,-inf\n' "line 2: field 2, '-inf'"
  refuses '1,2\n3,1e200\n' "line 2: field 2, '1e200'"
  refuses '1,a\n2,b\n' '--columns'
  refuses ',x\n0,5\n' 'line 1: the first column has no name'
  refuses 'x,y\nNA,NA\n1,2\n' "line 2: field 1, 'NA'"
  refuses '1,2\n#N/A,4\n' "line 2: field 1, '#N/A'"
  refuses '1,2\n3,\x1b[2J\n' "'?[2J'"
  refuses '1,2\n"3,4\n' 'line 2: field 1 lacks its closing quote'
  refuses '1,5;2\n1.234;2\n' 'line 2: field 1'
  refuses '"1,234",2\n5,6\n' 'line 1: a comma could mark'
  refuses '\xff\xfe1\x00\n\x00' 'line 1: a zero byte'
  refuses '1,2\n' 'field 3 of 2' --columns 2-3
  expect_refusal 1 'cannot open' ./shrink missing
  expect_refusal 1 'cannot read' ./shrink .

  ./shrink --help | grep -q '^usage: shrink' || fail "no help"
  expect_refusal 2 'one file' ./shrink
  expect_refusal 2 'one file' ./shrink --generate 5 points
  expect_refusal 2 '--subsets must be' ./shrink --subsets 0 points
  expect_refusal 2 '--columns must be' ./shrink --columns 3-2 points
  expect_refusal 2 '--delimiter must be' ./shrink --delimiter ab points
}

# Holding the pairs' edges at once would take 16 bytes times points times subsets: 72 MB here.
test_shrink_memory_is_linear() {
  compile shrink shrink
  peak_kib() {
    python3 -c 'import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)' ./shrink "$@"
  }
  local few many
  few=$(OMP_NUM_THREADS=1 peak_kib --generate 10)
  many=$(OMP_NUM_THREADS=1 peak_kib --generate 6000 --subsets 750)
  ((many - few < 24000)) || fail "$many KiB, against $few for ten points"
}

"test_$2"
