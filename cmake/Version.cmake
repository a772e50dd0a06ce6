# Sets SORTIE_VERSION from the header, which is the one place that states it.
set(version_header ${CMAKE_CURRENT_LIST_DIR}/../include/sortie/base.h)
file(STRINGS ${version_header} SORTIE_VERSION REGEX "^#define SORTIE_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" SORTIE_VERSION "${SORTIE_VERSION}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${version_header})
