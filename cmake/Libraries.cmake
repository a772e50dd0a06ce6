# Lets the same objects go into a static and a shared library, and be as fast as they would be in a program.
function(sortie_make_relocatable target)
  get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ${has_shared_libraries})
  if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  endif()
endfunction()

# Has a target export the functions that the headers in a folder declare, and nothing else.
function(sortie_export_declared target folder)
  set(exports ${CMAKE_CURRENT_BINARY_DIR}/${target}_exports)
  if(WIN32)
    string(APPEND exports .def) # which CMake hands to the linker by itself
  elseif(APPLE)
    string(APPEND exports .exp)
    target_link_options(${target} PRIVATE "LINKER:-exported_symbols_list,${exports}")
  elseif(CMAKE_C_COMPILER_TARGET MATCHES "^wasm")
    string(APPEND exports .rsp)
    target_link_options(${target} PRIVATE "-Wl,@${exports}")
  else()
    string(APPEND exports .map)
    target_link_options(${target} PRIVATE "LINKER:--version-script=${exports}")
  endif()
  file(GLOB headers CONFIGURE_DEPENDS ${folder}/*.h)
  set(writer ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/WriteExports.cmake)
  add_custom_command(OUTPUT ${exports} COMMAND ${CMAKE_COMMAND} -DHEADERS=${folder} -DOUTPUT=${exports} -P ${writer}
    DEPENDS ${headers} ${writer} VERBATIM)
  target_sources(${target} PRIVATE ${exports})
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${exports})
endfunction()

# Adds a library that games link, as Sortie::NAME and, if shared ones are wanted, as Sortie::NAME_shared. Their targets
# are TARGET and TARGET_shared. Further arguments are object files.
function(sortie_add_library target name include_folder)
  add_library(${target} STATIC ${ARGN})
  sortie_publish_library(${target} ${name} ${include_folder})
  if(SORTIE_BUILD_SHARED)
    add_library(${target}_shared SHARED ${ARGN})
    sortie_publish_library(${target}_shared ${name}_shared ${include_folder})
    sortie_export_declared(${target}_shared ${include_folder}/sortie)
    set_target_properties(${target}_shared PROPERTIES
      OUTPUT_NAME ${target} VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
    if(MSVC) # its import library would take the static library's name
      set_target_properties(${target}_shared PROPERTIES ARCHIVE_OUTPUT_NAME ${target}_shared)
    endif()
  endif()
endfunction()

function(sortie_publish_library target name include_folder)
  add_library(Sortie::${name} ALIAS ${target})
  sortie_configure_target(${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} LINKER_LANGUAGE C)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${include_folder}>)
  if(UNIX)
    target_link_libraries(${target} PUBLIC m)
  endif()
endfunction()
