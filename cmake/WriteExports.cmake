# Usage: cmake -DHEADERS=FOLDER -DOUTPUT=FILE -P WriteExports.cmake
# Lists the functions that the headers declare, in the form that the file's extension stands for.
file(GLOB headers ${HEADERS}/*.h)
set(names)
foreach(header ${headers})
  # Only a declaration starts at the margin and has a parenthesis after the name.
  file(STRINGS ${header} declarations REGEX "^([a-z].*[ *])?sortie_[a-z0-9_]+\\(")
  foreach(declaration ${declarations})
    if(NOT declaration MATCHES "^typedef" AND declaration MATCHES "(sortie_[a-z0-9_]+)\\(")
      list(APPEND names ${CMAKE_MATCH_1})
    endif()
  endforeach()
endforeach()

if(OUTPUT MATCHES "\\.def$") # Windows
  list(JOIN names "\n" lines)
  file(WRITE ${OUTPUT} "EXPORTS\n${lines}\n")
elseif(OUTPUT MATCHES "\\.exp$") # Apple
  list(JOIN names "\n_" lines)
  file(WRITE ${OUTPUT} "_${lines}\n")
elseif(OUTPUT MATCHES "\\.rsp$") # WebAssembly
  list(JOIN names "\n--export=" lines)
  file(WRITE ${OUTPUT} "--export=${lines}\n")
else() # an ELF version script
  list(JOIN names ";\n" lines)
  file(WRITE ${OUTPUT} "{\nglobal:\n${lines};\nlocal: *;\n};\n")
endif()
