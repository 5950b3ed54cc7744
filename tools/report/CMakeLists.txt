find_package(Threads REQUIRED)

add_library(adapt-report STATIC
  calibration_charts.c crossover.c decisions.c documents.c findings.c json.c kinds.c machine.c
  merge.c page.c records.c remedy.c report.c saving.c size_charts.c source_name.c summary.c
  tables.c terminal.c timeline.c timeline_charts.c wording.c ../../runtime/atomic_file.c
  ../../runtime/text.c)
target_link_libraries(adapt-report
  PRIVATE adapt-cost-model adapt-plot adapt-reading Threads::Threads supc++ m)
