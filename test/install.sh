#!/usr/bin/env bash
# usage: install.sh BUILD NAME
#
# Installing into a prefix, and building a user's project against that.
# shellcheck disable=SC2119 # the program takes no arguments
# shellcheck source=test/harness.sh
source "$(dirname "$0")/harness.sh"
enter_scratch
thread_counts=(3)
prefix=$scratch/moved
export CC=$clang PKG_CONFIG_PATH=$prefix/lib/pkgconfig

quietly() { "$@" >log 2>&1 || fail "$*: $(tail -n 30 log)"; }

# An installation has to work wherever it is put.
install_adapt() {
  quietly cmake --install "$build" --prefix "$scratch/installed"
  mv installed "$prefix"
}

# Takes the program that a build system has made.
check_program() {
  ln -sf "$1" adapted
  stock_cc -DKERNEL=second -c project/kernel.c -o second.o
  stock_cc -DKERNEL=first project/{caller,kernel}.c second.o -o stock
  same_results
  expect_transformed
  expect_report '[.regions[].function] | unique == ["first", "second"]'
}

check_bare_name() {
  for name in first second; do
    LD_LIBRARY_PATH=$prefix/lib stock_cc -fpass-plugin=libAdapt.so -DKERNEL=$name -c project/kernel.c -o "$name-adapted.o"
  done
  stock_cc project/caller.c ./*-adapted.o -o bare
  check_program bare
  "$prefix/bin/adapt" report report.json >table
  expect_in table ' first: '
  "$prefix/bin/adapt" calibrate --help >/dev/null
}

test_bare_name() {
  install_adapt
  check_bare_name
  ! grep -rlF "$build" "$prefix/lib/cmake" "$prefix/lib/pkgconfig" || fail "refers to the build"
}

test_debian_package() {
  quietly cpack --config "$build/CPackConfig.cmake" -B "$scratch"
  dpkg-deb --field adapt_*.deb Depends >depends
  expect_in depends "clang-$llvm_version, libomp-$llvm_version-dev.*libyajl"
  dpkg-deb --extract adapt_*.deb root
  mv root/usr "$prefix"
  check_bare_name
}

test_cmake() {
  install_adapt
  quietly cmake -S project -B out -G Ninja -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_BUILD_TYPE=Release
  quietly cmake --build out
  check_program out/adapted
  ! nm -D out/libsecond.so | grep __adapt || fail "the library exports its runtime"
}

test_cmake_for_another_processor() {
  [[ -f $build/aarch64-linux-gnu/libadapt-rt.a ]] || skip "ADAPT_CROSS_TARGETS lacks aarch64-linux-gnu"
  install_adapt
  cp "$tests"/programs/ahead/kernel.c project
  mv project/without_openmp.cmake project/CMakeLists.txt
  local configure=(cmake -S project -B out -G Ninja -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_BUILD_TYPE=Release
    -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_C_COMPILER_TARGET=aarch64-linux-gnu)
  quietly "${configure[@]}"
  quietly cmake --build out
  ADAPT_POLICY=random ADAPT_REPORT=report.json qemu-aarch64 -L /usr/aarch64-linux-gnu out/adapted >output
  expect_report '[.loops[].function] | unique == ["first", "second"]'
  rm -r "$prefix/lib/aarch64-linux-gnu"
  expect_error 1 -DADAPT_CROSS_TARGETS=aarch64-linux-gnu "${configure[@]}"
}

# This builds the plugin again, from the latest commit.
test_fetch_content() {
  [[ ${FETCH-} ]] || exit 77
  quietly cmake -S project -B out -G Ninja -DCMAKE_CXX_COMPILER="$clangxx" \
    -DADAPT_URL="file://$tests/.." -DADAPT_TAG="$(git -C "$tests" rev-parse HEAD)"
  quietly cmake --build out
  check_program out/adapted
}

test_meson() {
  install_adapt
  quietly meson setup --buildtype release out project
  quietly meson compile -C out
  check_program out/adapted
}

test_autotools() {
  install_adapt
  quietly autoreconf --install project
  quietly project/configure --prefix="$scratch/user" CFLAGS="-O2 $(pkgconf --cflags adapt)"
  quietly make install
  rm adapted
  check_program user/bin/adapted
}

test_manual_page_has_every_option() {
  local command option
  MANWIDTH=200 man --warnings -l "$tests/../packaging/adapt.1" >page 2>warnings
  [[ ! -s warnings ]] || fail "$(cat warnings)"
  for command in calibrate report top 'simulate '{alloc,offload,policy}; do
    expect_in page "adapt $command"
    # shellcheck disable=SC2086 # a command may be two words
    for option in $("$build/adapt" $command --help | grep -oE '^ +(-., )?--[a-z-]+' | grep -oE -- '--[a-z-]+'); do
      grep -qwe "$option" page || fail "the page lacks $option of $command"
    done
  done
}

mkdir project
cp "$tests"/programs/project/* "$tests"/programs/driver/{caller,kernel}.c project
"test_$2"
