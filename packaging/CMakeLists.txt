include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# Plain lib is on the loader's path under both /usr and /usr/local, so clang finds the plugin by its
# bare name.
set(lib lib)
set_target_properties(adapt-usage PROPERTIES EXPORT_NAME Adapt)
set_target_properties(Adapt PROPERTIES EXPORT_NAME Plugin)
set_target_properties(adapt-rt PROPERTIES EXPORT_NAME Runtime)
install(TARGETS adapt-usage Adapt adapt-rt EXPORT Adapt LIBRARY DESTINATION ${lib} ARCHIVE DESTINATION ${lib})
foreach(triple IN LISTS ADAPT_CROSS_TARGETS)
  install(TARGETS adapt-rt-${triple} ARCHIVE DESTINATION ${lib}/${triple})
endforeach()
install(TARGETS adapt adapt-calibrate)
install(EXPORT Adapt NAMESPACE Adapt:: FILE AdaptTargets.cmake DESTINATION ${lib}/cmake/Adapt)
configure_file(AdaptConfig.cmake.in AdaptConfig.cmake @ONLY)
write_basic_package_version_file(AdaptConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/AdaptConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/AdaptConfigVersion.cmake
  DESTINATION ${lib}/cmake/Adapt)

string(REPLACE PLUGIN [[${plugin}]] cflags ${ADAPT_CLANG_FLAGS})
string(REPLACE PLUGIN [[${plugin}]] fcflags ${ADAPT_FLANG_FLAGS})
configure_file(adapt.pc.in adapt.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/adapt.pc DESTINATION ${lib}/pkgconfig)
install(FILES adapt.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ../README.md ../CHANGELOG.md ../CONTRIBUTING.md DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/adapt)
install(DIRECTORY ../docs DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/adapt)

# The loader searches /usr/local/lib only through its cache.
install(CODE [[
  if(CMAKE_INSTALL_PREFIX STREQUAL /usr/local AND NOT DEFINED ENV{DESTDIR})
    execute_process(COMMAND /sbin/ldconfig)
  endif()
]])

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME adapt)
set(CPACK_PACKAGE_CONTACT "The Adapt project")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Add -fpass-plugin=libAdapt.so to the flags of clang or flang ${LLVM_VERSION_MAJOR}.")
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-${LLVM_VERSION_MAJOR}, libomp-${LLVM_VERSION_MAJOR}-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS libpfm4)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_OUTPUT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
include(CPack)
