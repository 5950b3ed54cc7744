# Sets ADAPT_RUNTIME_VERSION, which changes with any of the runtime's sources and with nothing else,
# and writes library-names, which puts it in the symbols of libadapt-rt.a as pass/Runtime.cpp does.
file(GLOB sources CONFIGURE_DEPENDS *.[ch] ../cost-model/*.[ch] ../cost-model/share/*.[ch])
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
set(text "")
foreach(source IN LISTS sources)
  file(READ ${source} more)
  string(APPEND text "${more}")
endforeach()
string(SHA256 hash "${text}")
string(SUBSTRING ${hash} 0 8 hash)
set(ADAPT_RUNTIME_VERSION ${PROJECT_VERSION}_${hash})
set(ADAPT_RUNTIME_VERSION ${ADAPT_RUNTIME_VERSION} PARENT_SCOPE)

string(REGEX MATCHALL "__adapt_[a-z0-9_]+" names "${text}")
list(REMOVE_DUPLICATES names)
list(TRANSFORM names REPLACE "__adapt_(.+)" "\\0 __adapt.libadapt_rt_${ADAPT_RUNTIME_VERSION}.\\1\n")
list(JOIN names "" names)
file(CONFIGURE OUTPUT library-names CONTENT "${names}")
