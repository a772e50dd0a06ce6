# All that is WebAssembly: the debugger's page, the npm package, and the scene of `make portability`. They share their
# objects. This is a project of its own, since it has another compiler; `make viewer` builds the page.
cmake_minimum_required(VERSION 3.21)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_C_COMPILER clang CACHE STRING "A clang that has the wasm32 target")
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
project(SortieViewer LANGUAGES C)

option(SORTIE_WARNINGS_AS_ERRORS "Fail the build on any compiler warning" OFF)
get_filename_component(root ${PROJECT_SOURCE_DIR} DIRECTORY)
include(${root}/cmake/CompilerOptions.cmake)
include(${root}/cmake/Libraries.cmake)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_EXECUTABLE_SUFFIX .wasm)
include_directories(${root} ${root}/include ${root}/src)
add_compile_options(-O1 -msimd128 -mbulk-memory -ftls-model=local-exec -mnontrapping-fptoint)
add_link_options(-Wl,--strip-all,--stack-first,-z,stack-size=4194304)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS ${root}/src/*.c)
add_library(sortie_objects OBJECT ${library_sources})
sortie_configure_target(sortie_objects)

file(GLOB_RECURSE sandbox_sources CONFIGURE_DEPENDS ${root}/sandbox/*.c)
list(FILTER sandbox_sources EXCLUDE REGEX "/sandbox/outpost/")
add_library(sandbox_objects OBJECT ${sandbox_sources})
sortie_configure_target(sandbox_objects)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}/config/*.c wasm/*.c)
list(FILTER sources EXCLUDE REGEX "/config/(parse|yaml)\\.c$")
add_executable(library ${sources})
sortie_configure_target(library)
target_link_libraries(library PRIVATE sortie_objects sandbox_objects)
target_link_options(library PRIVATE -mexec-model=reactor)

file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS src/*)
add_custom_command(OUTPUT page.html
  COMMAND node bundle.js $<TARGET_FILE:library> ${PROJECT_BINARY_DIR}/page.html
  DEPENDS library bundle.js package-lock.json ${page_sources}
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_custom_target(page ALL DEPENDS page.html)

add_subdirectory(${root}/packaging/npm npm EXCLUDE_FROM_ALL)
add_subdirectory(${root}/tests/portability portability EXCLUDE_FROM_ALL)
