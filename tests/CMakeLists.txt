find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(sortie_test_support STATIC ${support_sources})
sortie_configure_target(sortie_test_support)
target_include_directories(sortie_test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(sortie_test_support PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(sortie_test_support PUBLIC sortie PkgConfig::CMOCKA Threads::Threads)

# Makes a program and a CTest test of each DIRECTORY/test_*.c. The directory's other C files are shared among its
# tests, and further arguments are libraries to link.
function(sortie_add_tests directory)
  file(GLOB tests CONFIGURE_DEPENDS ${directory}/test_*.c)
  file(GLOB helpers CONFIGURE_DEPENDS ${directory}/*.c)
  list(FILTER helpers EXCLUDE REGEX "/test_[^/]*$")
  set(libraries sortie_test_support ${ARGN})
  if(helpers)
    add_library(${directory}_test_helpers STATIC ${helpers})
    sortie_configure_target(${directory}_test_helpers)
    target_link_libraries(${directory}_test_helpers PUBLIC ${libraries})
    set(libraries ${directory}_test_helpers)
  endif()
  foreach(source ${tests})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${directory}_${name} ${source})
    sortie_configure_target(${directory}_${name})
    target_link_libraries(${directory}_${name} PRIVATE ${libraries})
    add_test(NAME ${directory}_${name} COMMAND ${directory}_${name})
  endforeach()
endfunction()

foreach(layer base collision map path bake agent tactics combat world stress game)
  sortie_add_tests(${layer})
endforeach()

add_subdirectory(api)

if(SORTIE_BUILD_TOOLS)
  # Linking this gives a test the built command, as SORTIE_COMMAND.
  add_library(sortie_command_under_test INTERFACE)
  target_compile_definitions(sortie_command_under_test INTERFACE SORTIE_COMMAND="$<TARGET_FILE:sortie_command>")
  target_compile_definitions(sortie_command_under_test INTERFACE SORTIE_DEMOS="${PROJECT_SOURCE_DIR}/demos")
  add_dependencies(sortie_command_under_test sortie_command)
  sortie_add_tests(config sortie_config)
  sortie_add_tests(sandbox sortie_sandbox)
  sortie_add_tests(fights sortie_config)
  sortie_add_tests(cli sortie_tools sortie_command_under_test)
  sortie_add_tests(levels sortie_tools)
  if(NOT SORTIE_SANITIZERS)
    add_subdirectory(manual)
  endif()

  sortie_add_tests(formats cli_test_helpers)
  target_compile_definitions(formats_test_helpers PUBLIC SORTIE_FORMATS="${CMAKE_CURRENT_SOURCE_DIR}/formats")
  sortie_add_tests(fuzz formats_test_helpers)
  target_compile_definitions(fuzz_test_helpers PUBLIC SORTIE_FAULTS="${CMAKE_CURRENT_SOURCE_DIR}/fuzz/faults")

  add_executable(sortie_write_samples formats/writer/main.c)
  sortie_configure_target(sortie_write_samples)
  target_link_libraries(sortie_write_samples PRIVATE formats_test_helpers)

  # Every build compiles the fuzzer, and that of `make fuzz` links it.
  add_library(sortie_fuzzer_main OBJECT fuzz/fuzzer/main.c)
  sortie_configure_target(sortie_fuzzer_main)
  target_link_libraries(sortie_fuzzer_main PUBLIC fuzz_test_helpers)
  if(SORTIE_SANITIZERS MATCHES fuzzer)
    add_executable(sortie_fuzzer)
    sortie_configure_target(sortie_fuzzer)
    target_link_libraries(sortie_fuzzer PRIVATE sortie_fuzzer_main -fsanitize=fuzzer)
  endif()

  # install/run builds these against an installed Sortie. This gives clang-tidy their flags.
  add_library(install_games OBJECT EXCLUDE_FROM_ALL install/game.c install/yaml_game.c)
  sortie_configure_target(install_games)
  target_link_libraries(install_games PRIVATE sortie_yaml)
endif()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_test(NAME scripts_test_checks
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scripts/test_checks.sh ${PROJECT_SOURCE_DIR}/scripts ${CMAKE_C_COMPILER})
endif()
