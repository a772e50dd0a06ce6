# The scene whose hash `run` compares between platforms.
add_executable(portability_scene scene.c jobs.c)
sortie_configure_target(portability_scene)

if(CMAKE_C_COMPILER_TARGET MATCHES "^wasm") # as part of viewer/CMakeLists.txt
  file(GLOB outpost CONFIGURE_DEPENDS ${root}/sandbox/outpost/*.c)
  target_sources(portability_scene PRIVATE ${outpost})
  target_link_libraries(portability_scene PRIVATE sortie_objects sandbox_objects)
  return()
endif()

find_package(Threads REQUIRED)
if(WIN32) # so that the DLL is tried, and lies beside the program
  target_sources(portability_scene PRIVATE $<TARGET_OBJECTS:sortie_sandbox>)
  target_include_directories(portability_scene PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(portability_scene PRIVATE sortie_shared Threads::Threads -static)
  set_target_properties(portability_scene PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/src)
else()
  target_link_libraries(portability_scene PRIVATE sortie_sandbox Threads::Threads)
endif()
