find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(TOOL_LIBRARIES REQUIRED IMPORTED_TARGET assimp cairo jansson libpng libxml-2.0 sqlite3 zlib)
find_library(CSV_LIBRARY csv REQUIRED)

# What the command shares with the tests and benchmarks.
file(GLOB_RECURSE tool_sources CONFIGURE_DEPENDS tools/*.c)
add_library(sortie_tools STATIC ${tool_sources})
sortie_configure_target(sortie_tools)
target_include_directories(sortie_tools PUBLIC .)
target_compile_definitions(sortie_tools PRIVATE _GNU_SOURCE)
target_link_libraries(sortie_tools PUBLIC sortie_config PkgConfig::TOOL_LIBRARIES ${CSV_LIBRARY} Threads::Threads)

file(GLOB command_sources CONFIGURE_DEPENDS *.c completion/*.c)
add_executable(sortie_command ${command_sources})
sortie_configure_target(sortie_command)
target_compile_definitions(sortie_command PRIVATE _GNU_SOURCE)
target_link_libraries(sortie_command PRIVATE sortie_tools)
set_target_properties(sortie_command PROPERTIES OUTPUT_NAME sortie RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# `sortie demo` carries its scenario with it.
set(fight ${PROJECT_SOURCE_DIR}/demos/stronghold.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${fight})
file(READ ${fight} fight_bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," fight_bytes ${fight_bytes})
file(CONFIGURE OUTPUT generated/outpost_fight.inc CONTENT "${fight_bytes}\n")
target_include_directories(sortie_command PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

# `sortie view` carries the debugger's page, which viewer/CMakeLists.txt builds.
set(SORTIE_VIEWER_PAGE "" CACHE FILEPATH "The built page of the debugger, or nothing to leave it out")
if(EXISTS "${SORTIE_VIEWER_PAGE}")
  set_source_files_properties(page.c PROPERTIES
    COMPILE_DEFINITIONS SORTIE_VIEWER_PAGE="${SORTIE_VIEWER_PAGE}" OBJECT_DEPENDS ${SORTIE_VIEWER_PAGE})
endif()
