// For a GPU, the regions that may move are the same as for a device like the
// host. test/offload.sh runs these programs.
// DEFINE: %{file} =
// DEFINE: %{arch} =
// DEFINE: %{moving} = %adapt --target=x86_64-pc-linux-gnu -nogpulib \
// DEFINE:   -nogpuinc -foffload-lto --offload-arch=%{arch} -ffp-contract=off \
// DEFINE:   -Xarch_device -DDEVICE -Xarch_device -funsigned-char \
// DEFINE:   -mllvm -adapt-runtime=library -Rpass=adapt-offload \
// DEFINE:   -Rpass-missed=adapt-offload -fno-caret-diagnostics -c -o %t.o \
// DEFINE:   %S/../test/programs/offload/%{file} 2>&1 | FileCheck %s
// REDEFINE: %{arch} = sm_80
// REDEFINE: %{file} = other_code.c
// RUN: %{moving} --check-prefix=STAY --implicit-check-not='runs on the host'
// REDEFINE: %{file} = movable.c
// RUN: %{moving} --check-prefix=MOVE --implicit-check-not='stays on the device'
// REDEFINE: %{arch} = gfx90a -g
// RUN: %{moving} --check-prefix=MOVE --implicit-check-not='stays on the device'
// REDEFINE: %{arch} = gfx90a
// RUN: %{moving} --check-prefix=MOVE --implicit-check-not='stays on the device'
// REDEFINE: %{file} = other_code.c
// RUN: %{moving} --check-prefix=STAY --implicit-check-not='runs on the host'

// STAY-COUNT-23: stays on the device
// MOVE-COUNT-9: runs on the host or the device
