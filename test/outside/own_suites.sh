#!/usr/bin/env bash
# usage: own_suites.sh BUILD [stock]
#
# Builds FFTW and GraphicsMagick from Debian's sources with nothing but the
# plugin added to their flags, and runs their own tests.
# shellcheck source=test/harness.sh
source "$(dirname "$0")/../harness.sh"
work=$build/outside
kind=${2-adapted}
flags="-O2 $plugin"
policies=(auto random)
[[ $kind != stock ]] || { flags=-O2 && policies=(auto); }
export ADAPT_LEDGER=$work/ledger

# Takes a package and the options of its configure script.
check() {
  local policy folder=$work/$1/$kind
  python3 "$tests/../bench/debian_source.py" "$1" "$work/$1"
  rm -rf "$folder" && mkdir "$folder" && cd "$folder"
  { ../source/configure CC="$clang" CXX="$clangxx" CFLAGS="$flags" CXXFLAGS="$flags" "${@:2}" &&
    make -j "$(nproc)"; } >build.log 2>&1 || fail "$1 does not build: $(tail -n 30 build.log)"
  for policy in "${policies[@]}"; do
    ADAPT_POLICY=$policy ADAPT_REPORT=$folder/report-$policy-%p.json make check >"$policy.log" 2>&1 ||
      fail "$1, $policy: $(tail -n 30 "$policy.log")"
    [[ $kind == stock ]] || compgen -G "report-$policy-*.json" >/dev/null || fail "$1 ran nothing of Adapt's"
    echo "$1 passes, $kind, $policy"
  done
}

# FFTW tests its threads through OpenMP only if that is the one kind that it has.
check fftw3 --enable-openmp --disable-fortran --disable-doc --disable-static --enable-shared
check graphicsmagick --without-perl --without-x
