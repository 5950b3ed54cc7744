# The runtime has two parts, and a file takes those that it calls: `regions`
# needs libomp, and `loops` needs nothing. LLVM's own clang compiles each to one
# bitcode file and one object, whatever compiles the rest. The plugin embeds
# both; libadapt-rt.a holds the objects.
set(ADAPT_CROSS_TARGETS "" CACHE STRING
  "Also build and install TARGET/libadapt-rt.a for these, such as aarch64-linux-gnu;riscv64-linux-gnu")
include(version.cmake)

set(both
  runtime/atomic_file runtime/bookmark runtime/journal runtime/policy runtime/process runtime/record
  runtime/report runtime/report_json runtime/report_table runtime/rows runtime/text runtime/timeline
  cost-model/advice cost-model/calibration cost-model/effects cost-model/policy cost-model/published
  cost-model/forecast cost-model/offload cost-model/offload_forecast cost-model/site
  cost-model/team_size cost-model/trial)
set(loops runtime/loop cost-model/ahead)
set(regions
  runtime/cgroup runtime/constructs runtime/cores runtime/counted_entry runtime/counter
  runtime/crowding runtime/dispatch runtime/entry
  runtime/fiber runtime/fold runtime/gate runtime/maps runtime/residence runtime/target runtime/ledger runtime/long_entry runtime/meeting runtime/proc
  runtime/region runtime/regroup runtime/settings runtime/share runtime/site
  runtime/stack runtime/summary runtime/team runtime/waiting
  cost-model/grouping cost-model/partition cost-model/window
  cost-model/share/claims cost-model/share/fold_or_wait cost-model/share/load
  cost-model/share/stance)

# The others need not be compiled again when it changes.
set(know_the_version runtime/bookmark runtime/process runtime/report)

# Makes the CMake target `library`, for a target triple, with its files in `folder`.
function(add_runtime library triple folder)
  set(clang ${LLVM_TOOLS_BINARY_DIR}/clang --target=${triple} -O2 -fPIC)
  set(flags -std=c23 -fvisibility=hidden -D_GNU_SOURCE -I${PROJECT_SOURCE_DIR} ${ADAPT_WARNINGS})
  # The object's code may go into a file that claims to have landing pads.
  if(triple MATCHES ^x86_64)
    list(APPEND flags -fcf-protection=branch)
  elseif(triple MATCHES ^aarch64)
    list(APPEND flags -mbranch-protection=standard)
  endif()
  file(MAKE_DIRECTORY ${folder})

  foreach(name IN LISTS both loops regions)
    string(REPLACE / - file ${name}.bc)
    set(file ${folder}/${file})
    set(version "")
    if(name IN_LIST know_the_version)
      set(version -DADAPT_VERSION="${ADAPT_RUNTIME_VERSION}")
    endif()
    add_custom_command(OUTPUT ${file}
      COMMAND ${clang} ${flags} ${version} -emit-llvm -c -MD -MF ${file}.d
              -o ${file} ${PROJECT_SOURCE_DIR}/${name}.c
      DEPENDS ${PROJECT_SOURCE_DIR}/${name}.c
      DEPFILE ${file}.d
      VERBATIM)
  endforeach()

  foreach(part IN ITEMS loops regions)
    set(files ${both} ${${part}})
    list(TRANSFORM files REPLACE / -)
    list(TRANSFORM files REPLACE .+ ${folder}/\\0.bc)
    set(stem ${folder}/${part})
    set(names ${CMAKE_CURRENT_BINARY_DIR}/library-names)
    add_custom_command(OUTPUT ${stem}.bc ${stem}.o ${stem}-member.o
      COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-link ${files} -o ${stem}-joined.bc
      COMMAND ${LLVM_TOOLS_BINARY_DIR}/opt "-passes=internalize,default<O2>"
              "-internalize-public-api-list=__adapt_*" ${stem}-joined.bc -o ${stem}.bc
      COMMAND ${clang} -c ${stem}.bc -o ${stem}.o
      COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-objcopy --redefine-syms=${names} ${stem}.o ${stem}-member.o
      DEPENDS ${files} ${names}
      VERBATIM)
  endforeach()

  add_library(${library} STATIC ${folder}/loops-member.o ${folder}/regions-member.o)
  set_target_properties(${library} PROPERTIES LINKER_LANGUAGE C OUTPUT_NAME adapt-rt)
endfunction()

add_runtime(adapt-rt ${LLVM_HOST_TRIPLE} ${CMAKE_CURRENT_BINARY_DIR})

foreach(triple IN LISTS ADAPT_CROSS_TARGETS)
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/probe.c "#include <stdio.h>\n")
  execute_process(
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/clang --target=${triple} -fsyntax-only ${CMAKE_CURRENT_BINARY_DIR}/probe.c
    RESULT_VARIABLE failed ERROR_VARIABLE said)
  if(failed)
    message(FATAL_ERROR "ADAPT_CROSS_TARGETS: clang cannot compile for ${triple}. It needs that "
      "target's C library, which on Debian is in libc6-dev-ARCHITECTURE-cross.\n${said}")
  endif()
  add_runtime(adapt-rt-${triple} ${triple} ${CMAKE_CURRENT_BINARY_DIR}/${triple})
  set_target_properties(adapt-rt-${triple} PROPERTIES
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${triple})
endforeach()
