#!/usr/bin/env bash
# usage: cgroup.sh BUILD NAME
#
# Reads CPU quotas from made-up file trees.
# shellcheck source=test/harness.sh
source "$(dirname "$0")/harness.sh"
enter_scratch

put() {
  mkdir -p "$(dirname "$1")"
  printf '%s\n' "${@:2}" >"$1"
}

# Arguments: the part of the hierarchy that is shown, where, the type, options.
add_mount() {
  mkdir -p proc/self
  echo "35 24 0:30 $1 $2 rw,nosuid shared:9 - $3 cgroup rw${4:+,$4}" >>proc/self/mountinfo
}

expect_quota() {
  local found
  found=$("$build/test/quota" "$PWD")
  [[ $found == "$1" ]] || fail "$found, not $1, in $(grep -r '' .)"
}

test_version_2() {
  add_mount / /cg cgroup2 nsdelegate
  put proc/self/cgroup 0::/a/b
  local pair
  for pair in max=none 1000=1 100000=1 100001=2 250000=3; do
    put cg/a/b/cpu.max "${pair%=*} 100000"
    expect_quota "${pair#*=}"
  done
  put cg/a/cpu.max '100000 50000'
  put cg/a/sibling/cpu.max '1 100000'
  expect_quota 2
  put cg/cpu.max '50000 100000'
  expect_quota 1
}

test_version_1() {
  add_mount / /cg/cpuset cgroup cpuset
  add_mount / /cg/cpu,cpuacct cgroup cpu,cpuacct
  add_mount / /cg/unified cgroup2
  put proc/self/cgroup 5:cpuset:/other 4:cpuacct,cpu:/a/b:c 0::/a
  local group
  for group in cpuset/a cpu,cpuacct/{other,a,a/b:c}; do
    put "cg/$group/cpu.cfs_period_us" 100000
    put "cg/$group/cpu.cfs_quota_us" 1000
  done
  put cg/cpu,cpuacct/a/cpu.cfs_quota_us -1
  put cg/cpu,cpuacct/a/b:c/cpu.cfs_quota_us -1
  expect_quota none
  put cg/cpu,cpuacct/a/b:c/cpu.cfs_quota_us 350000
  expect_quota 4
  put cg/cpu,cpuacct/a/cpu.cfs_quota_us 150000
  expect_quota 2
}

test_container_mounts() {
  add_mount '/pods/a\040b' '/in\040here/cg' cgroup2
  put 'in here/cpu.max' '1 100000'
  put 'in here/cg/cpu.max' '300000 100000'
  put 'in here/cg/job/cpu.max' '200000 100000'
  local pair
  for pair in '/pods/a b=3' '/pods/a b/job=2' '/pods/a bc=none' /pods=none '/pods/a b/../x=none'; do
    put proc/self/cgroup "0::${pair%=*}"
    expect_quota "${pair#*=}"
  done
  add_mount / /namespace cgroup2
  put namespace/cpu.max '500000 100000'
  put proc/self/cgroup 0::/
  expect_quota 5
}

test_missing_and_malformed_files() {
  expect_quota none
  put proc/self/mountinfo '' ' - cgroup' ' - cgroup2' '1 2 - cgroup2 x' '1 2 3 / - cgroup x cpu'
  expect_quota none
  add_mount / /cg cgroup2
  put proc/self/cgroup '' 0 0: 0::/a
  expect_quota none
  local text
  for text in '' junk 100000 '0 0' '5 0' '-5 100' '5 -100' "$(printf '9%.0s' {1..30}) 1"; do
    put cg/a/cpu.max "$text"
    expect_quota none
  done
  put cg/cpu.max '200000 100000'
  expect_quota 2
}

"test_$2"
