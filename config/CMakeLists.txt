find_package(PkgConfig REQUIRED)
pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(sortie_config STATIC ${sources})
sortie_configure_target(sortie_config)
target_link_libraries(sortie_config PUBLIC sortie_sandbox PRIVATE PkgConfig::YAML)
