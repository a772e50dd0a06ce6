# What is installed, and the packages that CPack makes of it. Nothing installed names its prefix, so all of it can move.
set(CMAKE_INSTALL_DOCDIR share/doc/sortie CACHE PATH "The manual, demos and examples")
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Sortie)

add_custom_target(sortie_installables ALL) # all that is installed, without any tests

# Installs a library that sortie_add_library made, with its headers, its CMake targets and its pkg-config file.
function(sortie_install_library target include_folder package)
  foreach(variant ${target} ${target}_shared)
    if(TARGET ${variant})
      install(TARGETS ${variant} EXPORT ${package}-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
      add_dependencies(sortie_installables ${variant})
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
  add_dependencies(sortie_installables sortie_command)
endif()

# Installs what the command prints when it is given the further arguments.
function(sortie_install_printed file folder)
  add_custom_command(OUTPUT ${file} COMMAND sortie_command ${ARGN} > ${file} DEPENDS sortie_command)
  target_sources(sortie_installables PRIVATE ${file})
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${file} DESTINATION ${folder})
endfunction()

if(TARGET sortie_command AND (CMAKE_CROSSCOMPILING_EMULATOR OR NOT CMAKE_CROSSCOMPILING))
  sortie_install_printed(sortie.1 ${CMAKE_INSTALL_MANDIR}/man1 manual)
  sortie_install_printed(sortie.bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions completion bash)
  sortie_install_printed(_sortie ${CMAKE_INSTALL_DATADIR}/zsh/site-functions completion zsh)
  sortie_install_printed(sortie.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d completion fish)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(Packages.cmake)
endif()
