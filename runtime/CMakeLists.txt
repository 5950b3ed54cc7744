# The runtime has two parts, and a file takes those that it calls: `regions`
# needs libomp, and `loops` needs nothing. LLVM's own clang compiles each to one
# bitcode file and one object, whatever compiles the rest. The plugin embeds
# both; libadapt-rt.a holds the objects.
set(clang ${LLVM_TOOLS_BINARY_DIR}/clang)
set(flags -std=c11 -O2 -fPIC -fvisibility=hidden -D_GNU_SOURCE -I${PROJECT_SOURCE_DIR} ${ADAPT_WARNINGS})
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  # The object's code may go into a file that claims to have landing pads.
  list(APPEND flags -fcf-protection=branch)
endif()

set(both
  runtime/atomic_file runtime/policy runtime/process runtime/record runtime/report
  runtime/report_json runtime/report_table runtime/rows runtime/text runtime/timeline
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

foreach(name IN LISTS both loops regions)
  string(REPLACE / - file ${name}.bc)
  add_custom_command(OUTPUT ${file}
    COMMAND ${clang} ${flags} -emit-llvm -c -MD -MF ${file}.d
            -o ${CMAKE_CURRENT_BINARY_DIR}/${file} ${PROJECT_SOURCE_DIR}/${name}.c
    DEPENDS ${PROJECT_SOURCE_DIR}/${name}.c
    DEPFILE ${file}.d
    VERBATIM)
endforeach()

foreach(part IN ITEMS loops regions)
  set(files ${both} ${${part}})
  list(TRANSFORM files REPLACE / -)
  list(TRANSFORM files APPEND .bc)
  add_custom_command(OUTPUT ${part}.bc ${part}.o
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-link ${files} -o ${part}-joined.bc
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/opt "-passes=internalize,default<O2>"
            "-internalize-public-api-list=__adapt_*" ${part}-joined.bc -o ${part}.bc
    COMMAND ${clang} -O2 -fPIC -c ${part}.bc -o ${part}.o
    DEPENDS ${files}
    VERBATIM)
endforeach()

add_library(adapt-rt STATIC loops.o regions.o)
set_target_properties(adapt-rt PROPERTIES LINKER_LANGUAGE C)
