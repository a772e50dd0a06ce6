# Each source is compiled once, for both the static and the shared library.
function(sortie_add_objects target)
  add_library(${target} OBJECT ${ARGN})
  sortie_configure_target(${target})
  sortie_make_relocatable(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include .)
endfunction()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
sortie_add_objects(sortie_objects ${sources})
set(objects $<TARGET_OBJECTS:sortie_objects>)

# Each *_kernel.c is compiled a second time for AVX2; base/kernel.h picks one at run time.
set(kernels ${sources})
list(FILTER kernels INCLUDE REGEX "_kernel\\.c$")
if(kernels AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT MSVC AND NOT SORTIE_PLAIN_C)
  sortie_add_objects(sortie_avx2 ${kernels})
  target_compile_options(sortie_avx2 PRIVATE -mavx2)
  target_compile_definitions(sortie_avx2 PRIVATE SORTIE_HAS_AVX2_KERNELS SORTIE_COMPILING_AVX2_KERNEL)
  target_compile_definitions(sortie_objects PRIVATE SORTIE_HAS_AVX2_KERNELS)
  list(APPEND objects $<TARGET_OBJECTS:sortie_avx2>)
endif()

# Pairing up scalars makes loads wait for the stores before them, which costs a sixth of a ray, and of an agent's step.
if(NOT MSVC)
  set_property(SOURCE collision/trace_kernel.c APPEND PROPERTY COMPILE_OPTIONS -fno-tree-vectorize -fno-tree-slp-vectorize)
  file(GLOB steering agent/*.c)
  set_property(SOURCE ${steering} path/funnel.c path/walk.c map/face.c APPEND PROPERTY COMPILE_OPTIONS -fno-tree-slp-vectorize)
endif()

sortie_add_library(sortie sortie ${PROJECT_SOURCE_DIR}/include ${objects})
