add_executable(manual_write_levels write_levels.c)
sortie_configure_target(manual_write_levels)
target_link_libraries(manual_write_levels PRIVATE sortie_test_support sortie_tools)

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
set(check ${CMAKE_CURRENT_SOURCE_DIR}/check
  ${PROJECT_SOURCE_DIR} $<TARGET_FILE:sortie_command> $<TARGET_FILE:manual_write_levels> ${CMAKE_C_COMPILER})
add_test(NAME manual_snippets_work COMMAND ${check} ${pages})

add_test(NAME manual_faults_are_found COMMAND ${check} ${CMAKE_CURRENT_SOURCE_DIR}/faulty.md)
set_tests_properties(manual_faults_are_found PROPERTIES
  PASS_REGULAR_EXPRESSION "md:3: .*md:7: .*md:11: .*md:15: .*md:19: .*missing.md leads nowhere.*#absent leads nowhere")
