enable_language(CXX)
find_package(embree 3 REQUIRED)
find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)
find_library(DETOUR_LIBRARY Detour REQUIRED)
find_library(TILE_CACHE_LIBRARY DetourTileCache REQUIRED)
find_library(DETOUR_CROWD_LIBRARY DetourCrowd REQUIRED)

# Each section_*.cpp registers itself.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(sortie_bench ${sources})
sortie_configure_target(sortie_bench)
set_target_properties(sortie_bench PROPERTIES CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF)
target_precompile_headers(sortie_bench PRIVATE bench.h)
target_include_directories(sortie_bench SYSTEM PRIVATE ${RECAST_INCLUDE_DIR})
target_link_libraries(sortie_bench PRIVATE sortie sortie_tools embree ${RECAST_LIBRARY} ${DETOUR_LIBRARY}
  ${DETOUR_CROWD_LIBRARY} ${TILE_CACHE_LIBRARY})
target_compile_definitions(sortie_bench PRIVATE SORTIE_COMMAND="$<TARGET_FILE:sortie_command>")
add_dependencies(sortie_bench sortie_command)
