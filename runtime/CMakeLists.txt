# The runtime is compiled to one bitcode file by LLVM's own clang, whatever
# compiles the rest. The plugin embeds that file; libadapt-rt.a is made from it.
set(clang ${LLVM_TOOLS_BINARY_DIR}/clang)
set(flags -std=c11 -O2 -fPIC -D_GNU_SOURCE -I${PROJECT_SOURCE_DIR} ${ADAPT_WARNINGS})

foreach(name IN ITEMS
    runtime/atomic_file runtime/cgroup runtime/constructs runtime/cores runtime/dispatch
    runtime/entry runtime/fiber runtime/fold runtime/process runtime/record runtime/region
    runtime/report runtime/settings runtime/site runtime/stack runtime/summary runtime/team
    runtime/waiting
    cost-model/effects cost-model/partition cost-model/site
    cost-model/team_size cost-model/crowding)
  string(REPLACE / - part ${name}.bc)
  add_custom_command(OUTPUT ${part}
    COMMAND ${clang} ${flags} -emit-llvm -c -MD -MF ${part}.d
            -o ${CMAKE_CURRENT_BINARY_DIR}/${part} ${PROJECT_SOURCE_DIR}/${name}.c
    DEPENDS ${PROJECT_SOURCE_DIR}/${name}.c
    DEPFILE ${part}.d
    VERBATIM)
  list(APPEND parts ${part})
endforeach()

add_custom_command(OUTPUT runtime.bc
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-link ${parts} -o joined.bc
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/opt "-passes=internalize,default<O2>"
          "-internalize-public-api-list=__adapt_*" joined.bc -o runtime.bc
  DEPENDS ${parts}
  VERBATIM)
add_custom_target(adapt-bitcode DEPENDS runtime.bc)

add_custom_command(OUTPUT runtime.o
  COMMAND ${clang} -O2 -fPIC -c runtime.bc -o runtime.o
  DEPENDS adapt-bitcode runtime.bc
  VERBATIM)
add_library(adapt-rt STATIC runtime.o)
set_target_properties(adapt-rt PROPERTIES LINKER_LANGUAGE C)
