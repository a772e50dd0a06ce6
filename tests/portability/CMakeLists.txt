# The scene whose hash `run` compares between platforms.
add_executable(portability_scene scene.c)
sortie_configure_target(portability_scene)

if(CMAKE_C_COMPILER_TARGET MATCHES "^wasm") # as part of viewer/CMakeLists.txt
  file(GLOB outpost CONFIGURE_DEPENDS ${root}/sandbox/outpost/*.c)
  target_sources(portability_scene PRIVATE jobs_deferred.c ${outpost})
  target_link_libraries(portability_scene PRIVATE sortie_objects sandbox_objects)
  return()
endif()

find_package(Threads REQUIRED)
set(tools ${PROJECT_SOURCE_DIR}/cli/tools)
target_sources(portability_scene PRIVATE jobs_pooled.c ${tools}/workers.c ${tools}/memory.c ${tools}/failure.c)
target_include_directories(portability_scene PRIVATE ${PROJECT_SOURCE_DIR}/cli)
target_compile_definitions(portability_scene PRIVATE _GNU_SOURCE)
if(WIN32) # so that the DLL is tried, and lies beside the program
  target_sources(portability_scene PRIVATE $<TARGET_OBJECTS:sortie_sandbox>)
  target_include_directories(portability_scene PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(portability_scene PRIVATE sortie_shared Threads::Threads -static)
  set_target_properties(portability_scene PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/src)
else()
  target_link_libraries(portability_scene PRIVATE sortie_sandbox Threads::Threads)
endif()

# This gives clang-tidy its flags.
add_library(portability_deferred OBJECT EXCLUDE_FROM_ALL jobs_deferred.c)
sortie_configure_target(portability_deferred)
target_link_libraries(portability_deferred PRIVATE sortie)
