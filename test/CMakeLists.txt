# Adds a test AREA/NAME for each function test_NAME of the source.
function(add_cases area source)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  file(STRINGS ${source} definitions REGEX "^(static void |def )?test_[a-z0-9_]+\\(")
  foreach(definition IN LISTS definitions)
    string(REGEX MATCH "test_([a-z0-9_]+)" _ "${definition}")
    add_test(NAME ${area}/${CMAKE_MATCH_1} COMMAND ${ARGN} ${CMAKE_MATCH_1})
    set_tests_properties(${area}/${CMAKE_MATCH_1} PROPERTIES SKIP_RETURN_CODE 77)
  endforeach()
endfunction()

set(here ${CMAKE_CURRENT_SOURCE_DIR})

file(GLOB programs CONFIGURE_DEPENDS programs/*.c programs/*.cpp programs/*.f90)
list(FILTER programs EXCLUDE REGEX "\\.(lib|part)\\.[a-z0-9]+$")
foreach(program IN LISTS programs)
  get_filename_component(name ${program} NAME_WE)
  add_test(NAME program/${name} COMMAND ${here}/program.sh ${PROJECT_BINARY_DIR} ${program})
endforeach()

file(GLOB loops CONFIGURE_DEPENDS programs/loops/*.c programs/loops/*.cpp programs/loops/*.f90)
list(FILTER loops EXCLUDE REGEX "\\.lib\\.c$")
foreach(program IN LISTS loops)
  get_filename_component(name ${program} NAME_WE)
  add_test(NAME loop/${name} COMMAND ${here}/loop_program.sh ${PROJECT_BINARY_DIR} ${program})
  set_tests_properties(loop/${name} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

add_executable(generate-loops generate_loops.c)
foreach(seed RANGE 1 4)
  add_test(NAME loop-generated/${seed}
    COMMAND ${here}/loop_generated.sh ${PROJECT_BINARY_DIR} ${seed})
endforeach()

add_executable(quota quota.c ../runtime/cgroup.c)
target_include_directories(quota PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(quota PRIVATE _GNU_SOURCE)

foreach(area IN ITEMS cgroup driver pipeline runtime summaries teams versions)
  add_cases(${area} ${area}.sh ${here}/${area}.sh ${PROJECT_BINARY_DIR})
endforeach()

add_executable(cost-model-test cost_model.c)
target_link_libraries(cost-model-test PRIVATE adapt-cost-model)
add_cases(cost-model cost_model.c cost-model-test)

add_executable(team-model-test team_model.c)
target_link_libraries(team-model-test PRIVATE adapt-cost-model)
add_cases(team-model team_model.c team-model-test)

add_executable(stance-model-test stance_model.c)
target_link_libraries(stance-model-test PRIVATE adapt-allocators)
add_cases(stance-model stance_model.c stance-model-test)

add_executable(ledger-test ledger.c)
target_compile_definitions(ledger-test PRIVATE _GNU_SOURCE)
target_link_libraries(ledger-test PRIVATE adapt-ledger)
add_cases(ledger ledger.c ledger-test)

# These look at the machine's load, which other tests would add to.
add_cases(share share.sh ${here}/share.sh ${PROJECT_BINARY_DIR})
get_property(sharing DIRECTORY PROPERTY TESTS)
list(FILTER sharing INCLUDE REGEX "^share/")
set_tests_properties(${sharing} PROPERTIES RUN_SERIAL ON)

add_executable(scheduler-test scheduler.c)
target_link_libraries(scheduler-test PRIVATE adapt-scheduler)
add_cases(scheduler scheduler.c scheduler-test)

add_executable(share-model-test share_model.c)
target_link_libraries(share-model-test PRIVATE adapt-allocators)
add_cases(share-model share_model.c share-model-test)

add_executable(alloc-simulation-test alloc_simulation.c)
target_link_libraries(alloc-simulation-test PRIVATE adapt-alloc-simulator)
add_cases(alloc-simulation alloc_simulation.c alloc-simulation-test)

add_cases(tool tool.sh ${here}/tool.sh ${PROJECT_BINARY_DIR})
add_cases(report-tool report_tool.sh ${here}/report_tool.sh ${PROJECT_BINARY_DIR})
add_cases(remarks remarks.py ${here}/remarks.py ${PROJECT_BINARY_DIR})

add_executable(generate generate.c)
foreach(seed RANGE 1 8)
  add_test(NAME generated/${seed} COMMAND ${here}/generated.sh ${PROJECT_BINARY_DIR} ${seed})
endforeach()

add_cases(ahead ahead.sh ${here}/ahead.sh ${PROJECT_BINARY_DIR})
add_executable(ahead-model-test ahead_model.c)
target_link_libraries(ahead-model-test PRIVATE adapt-cost-model)
add_cases(ahead-model ahead_model.c ahead-model-test)

add_executable(offload-model-test offload_model.c)
target_link_libraries(offload-model-test PRIVATE adapt-policy-simulator)
add_cases(offload-model offload_model.c offload-model-test)
add_cases(offload-simulation offload_simulation.sh ${here}/offload_simulation.sh ${PROJECT_BINARY_DIR})

add_cases(calibrate calibrate.sh ${here}/calibrate.sh ${PROJECT_BINARY_DIR})
add_executable(calibration-formulas calibration_formulas.c)
target_link_libraries(calibration-formulas PRIVATE adapt-calibration)
add_executable(calibration-test calibration.c)
target_link_libraries(calibration-test PRIVATE adapt-calibration)
add_cases(calibration calibration.c calibration-test)

add_cases(policies policies.sh ${here}/policies.sh ${PROJECT_BINARY_DIR})
add_executable(published-test published.c)
target_link_libraries(published-test PRIVATE adapt-policy-simulator)
add_cases(published published.c published-test)

add_cases(examples examples.sh ${here}/examples.sh ${PROJECT_BINARY_DIR})
add_cases(offload offload.sh ${here}/offload.sh ${PROJECT_BINARY_DIR})

add_cases(install install.sh ${here}/install.sh ${PROJECT_BINARY_DIR})

add_cases(manual manual.sh ${here}/manual.sh ${PROJECT_BINARY_DIR})
add_subdirectory(fuzz)

foreach(area IN ITEMS hosts integration)
  add_cases(${area} ${area}.sh ${here}/${area}.sh ${PROJECT_BINARY_DIR})
endforeach()

foreach(target IN ITEMS aarch64-linux-gnu riscv64-linux-gnu)
  foreach(case IN ITEMS indirect_accesses hash_probes nests sparse_rows policies report_format
                        link_shared_libraries)
    add_test(NAME ahead/${target}/${case} COMMAND ${here}/ahead.sh ${PROJECT_BINARY_DIR} ${case} ${target})
    set_tests_properties(ahead/${target}/${case} PROPERTIES SKIP_RETURN_CODE 77)
  endforeach()
endforeach()
