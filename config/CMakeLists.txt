find_package(PkgConfig REQUIRED)
pkg_check_modules(SORTIE_LIBYAML REQUIRED IMPORTED_TARGET GLOBAL yaml-0.1)

# All of it, for the command and the tests.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(sortie_config STATIC ${sources})
sortie_configure_target(sortie_config)
sortie_make_relocatable(sortie_config)
target_include_directories(sortie_config PUBLIC include)
target_link_libraries(sortie_config PUBLIC sortie_sandbox PRIVATE PkgConfig::SORTIE_LIBYAML)

# A game gets what <sortie/yaml.h> needs as one object, in which all other names are local and cannot clash with its own.
set(whole ${CMAKE_CURRENT_BINARY_DIR}/whole${CMAKE_C_OUTPUT_EXTENSION})
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  add_custom_command(OUTPUT ${whole}
    COMMAND ${CMAKE_C_COMPILER} -r -nostdlib -u sortie_yaml_get_type -o ${whole}
            $<TARGET_FILE:sortie_config> $<TARGET_FILE:sortie_sandbox>
    COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=sortie_* ${whole}
    DEPENDS sortie_config sortie_sandbox VERBATIM)
else()
  set(whole $<TARGET_OBJECTS:sortie_config> $<TARGET_OBJECTS:sortie_sandbox>)
endif()

sortie_add_library(sortie_yaml yaml ${CMAKE_CURRENT_SOURCE_DIR}/include ${whole})
target_link_libraries(sortie_yaml PUBLIC sortie PRIVATE PkgConfig::SORTIE_LIBYAML)
if(SORTIE_BUILD_SHARED)
  add_dependencies(sortie_yaml_shared sortie_yaml) # or both might make the object at once
  target_link_libraries(sortie_yaml_shared PUBLIC sortie_shared PRIVATE PkgConfig::SORTIE_LIBYAML)
  set_target_properties(sortie_yaml_shared PROPERTIES INSTALL_RPATH $ORIGIN)
endif()
