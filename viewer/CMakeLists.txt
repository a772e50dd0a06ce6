# The library, the sandbox and the schemas as WebAssembly, and the page that holds them. This is a project of its own,
# since it has another compiler; `make viewer` builds it.
cmake_minimum_required(VERSION 3.21)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_C_COMPILER clang CACHE STRING "A clang that has the wasm32 target")
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
project(SortieViewer LANGUAGES C)

option(SORTIE_WARNINGS_AS_ERRORS "Fail the build on any compiler warning" OFF)
get_filename_component(root ${PROJECT_SOURCE_DIR} DIRECTORY)
include(${root}/cmake/CompilerOptions.cmake)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}/src/*.c ${root}/sandbox/*.c ${root}/config/*.c wasm/*.c)
list(FILTER sources EXCLUDE REGEX "/config/(parse|yaml)\\.c$|/sandbox/outpost/")
add_executable(library ${sources})
sortie_configure_target(library)
set_target_properties(library PROPERTIES SUFFIX .wasm)
target_include_directories(library PRIVATE ${root} ${root}/include ${root}/src)
target_compile_options(library PRIVATE -O1 -msimd128 -mbulk-memory -ftls-model=local-exec -mnontrapping-fptoint)
target_link_options(library PRIVATE -mexec-model=reactor -Wl,--strip-all,--stack-first,-z,stack-size=4194304)

file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS src/*)
add_custom_command(OUTPUT page.html
  COMMAND node bundle.js $<TARGET_FILE:library> ${PROJECT_BINARY_DIR}/page.html
  DEPENDS library bundle.js package-lock.json ${page_sources}
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_custom_target(page ALL DEPENDS page.html)
