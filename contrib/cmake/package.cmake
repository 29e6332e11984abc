# cmake --install, find_package(cran) and the Debian package.

include(CMakePackageConfigHelpers)
set(cran_config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/cran)
install(TARGETS cran EXPORT cran-targets)
install(TARGETS cran-compare cran-solve cran-train a2g-plan a2g-fly)
if(TARGET cran-report)
  install(TARGETS cran-report)
endif()
install(FILES ${cran_public_headers} ${CMAKE_BINARY_DIR}/include/ns3/cran-module.h
        DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/ns3)
install(FILES ${cran_weights} DESTINATION ${CMAKE_INSTALL_DATADIR}/cran/weights)
install(FILES README.md LICENSE CHANGELOG.md CITATION.cff DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY doc DESTINATION ${CMAKE_INSTALL_DOCDIR} PATTERN __pycache__ EXCLUDE)
install(EXPORT cran-targets NAMESPACE cran:: DESTINATION ${cran_config_folder})
file(CONFIGURE OUTPUT cran-config.cmake @ONLY CONTENT [[
include(CMakeFindDependencyMacro)
if(NOT TARGET ns3::libcore)
  find_dependency(ns3)
endif()
include(${CMAKE_CURRENT_LIST_DIR}/cran-targets.cmake)
]])
write_basic_package_version_file(cran-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_BINARY_DIR}/cran-config.cmake ${CMAKE_BINARY_DIR}/cran-config-version.cmake
        DESTINATION ${cran_config_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME ns3-cran)
set(CPACK_PACKAGE_CONTACT "The cran maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Cloud RAN and air-to-ground networks for ns-3")
set(CPACK_PACKAGE_DESCRIPTION "Joint transmission over limited fronthaul, packet by packet.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS gnuplot-nox\ |\ gnuplot)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "libgdal32, ns3, libns3-dev, libeigen3-dev, libgsl-dev, libsqlite3-dev, libxml2-dev, libpython3-dev")
# The name says which processors can run it.
set(processors ${CRAN_ARCH})
if(NOT processors)
  set(processors ${CMAKE_SYSTEM_PROCESSOR})
endif()
set(CPACK_DEBIAN_FILE_NAME ns3-cran_${cran_version}_${processors}.deb)
include(CPack)
