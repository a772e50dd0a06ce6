# Each example is a test too: it ends with a status other than 0 if it does not get the result that it describes.
file(GLOB examples CONFIGURE_DEPENDS *.c)
foreach(source ${examples})
  get_filename_component(name ${source} NAME_WE)
  add_executable(example_${name} ${source})
  sortie_configure_target(example_${name})
  target_link_libraries(example_${name} PRIVATE Sortie::sortie)
  add_test(NAME example_${name} COMMAND example_${name})
endforeach()
