// An OMPT tool that asks for no events.
#include <omp-tools.h>

static int initialize(ompt_function_lookup_t lookup, int device,
                      ompt_data_t *data) {
  return 1;
}

static void finalize(ompt_data_t *data) {}

ompt_start_tool_result_t *ompt_start_tool(unsigned version, const char *name) {
  static ompt_start_tool_result_t tool = {initialize, finalize};
  return &tool;
}
