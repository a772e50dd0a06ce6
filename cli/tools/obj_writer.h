// Writes a level as Wavefront OBJ, for modelling tools and engines.
#ifndef SORTIE_TOOLS_OBJ_WRITER_H
#define SORTIE_TOOLS_OBJ_WRITER_H

#include "tools/level.h"

// Each shape is an object, with its materials by name. Solids become closed meshes.
bool obj_write(const Level *level, const char *path, Failure *failure);

#endif
