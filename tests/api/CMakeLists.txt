# The list records the layouts of 64-bit targets.
if(NOT UNIX OR NOT CMAKE_SIZEOF_VOID_P EQUAL 8)
  return()
endif()

file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/sortie/*.h ${PROJECT_SOURCE_DIR}/config/include/sortie/*.h)
add_custom_command(OUTPUT lister.c
  COMMAND awk -f ${CMAKE_CURRENT_SOURCE_DIR}/write_lister.awk ${headers} > lister.c
  DEPENDS write_lister.awk ${headers})
add_executable(api_lister lister.c)
sortie_configure_target(api_lister)
target_compile_options(api_lister PRIVATE -O0)
target_link_libraries(api_lister PRIVATE sortie_yaml)

set(compare ${CMAKE_CURRENT_SOURCE_DIR}/compare $<TARGET_FILE:api_lister> ${CMAKE_CURRENT_SOURCE_DIR}/released.txt)
add_test(NAME api_is_as_released COMMAND ${compare})
add_custom_target(record_api COMMAND ${compare} --record DEPENDS api_lister)
