# What is installed, and the packages that CPack makes of it. Nothing installed names its prefix, so all of it can move.
set(CMAKE_INSTALL_DOCDIR share/doc/sortie CACHE PATH "The manual, demos and examples")
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Sortie)

# Installs a library that sortie_add_library made, with its headers, its CMake targets and its pkg-config file.
function(sortie_install_library target include_folder package)
  foreach(variant ${target} ${target}_shared)
    if(TARGET ${variant})
      install(TARGETS ${variant} EXPORT ${package}-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    endif()
  endforeach()
  install(EXPORT ${package}-targets NAMESPACE Sortie:: DESTINATION ${cmake_folder})
  install(DIRECTORY ${include_folder}/sortie TYPE INCLUDE)

  file(RELATIVE_PATH to_includes ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(${package}.pc.in ${package}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${package}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

sortie_install_library(sortie ${PROJECT_SOURCE_DIR}/include sortie)
if(TARGET sortie_yaml)
  sortie_install_library(sortie_yaml ${PROJECT_SOURCE_DIR}/config/include sortie-yaml)
endif()
write_basic_package_version_file(SortieConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES SortieConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/SortieConfigVersion.cmake DESTINATION ${cmake_folder})

install(FILES ../README.md TYPE DOC)
install(FILES ../LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY ../docs ../demos ../examples TYPE DOC PATTERN CMakeLists.txt EXCLUDE)

if(TARGET sortie_command)
  install(TARGETS sortie_command)
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(Packages.cmake)
endif()
