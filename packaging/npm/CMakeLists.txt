# Part of viewer/CMakeLists.txt. The target `npm` lays the package out in this folder's build folder, for `npm pack`.
include(${root}/cmake/Version.cmake)
configure_file(package.json.in package.json @ONLY)

add_executable(sortie $<TARGET_OBJECTS:sortie_objects>)
set_target_properties(sortie PROPERTIES LINKER_LANGUAGE C)
sortie_export_declared(sortie ${root}/include/sortie)
target_link_options(sortie PRIVATE -mexec-model=reactor -Wl,--export=malloc,--export=free,--export-table,--growable-table)

set(here ${CMAKE_CURRENT_SOURCE_DIR})
file(GLOB inputs CONFIGURE_DEPENDS src/* ${root}/include/sortie/*.h)
add_custom_command(OUTPUT dist/index.js
  COMMAND ${CMAKE_COMMAND} -E rm -rf src dist include
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${here}/src src
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${root}/include include
  COMMAND ${CMAKE_COMMAND} -E copy ${here}/tsconfig.json ${here}/README.md ${root}/LICENSE .
  COMMAND node ${here}/describe-api.mjs ${CMAKE_C_COMPILER} include src/api.ts
  COMMAND ${PROJECT_SOURCE_DIR}/node_modules/.bin/tsc
  DEPENDS ${inputs} describe-api.mjs tsconfig.json README.md)
add_custom_target(npm DEPENDS sortie dist/index.js)
