// Telling the game's edits of shapes from the level that it began with.
//
// Sealing marks the shapes that exist as the level. From then on one of those that is removed is kept aside, among the
// departed, so that a snapshot need only name it, and an earlier snapshot can bring it back.
#ifndef SORTIE_COLLISION_HISTORY_H
#define SORTIE_COLLISION_HISTORY_H

#include "collision/geometry.h"

// Only the first call does anything.
void srt_geometry_seal(sortie_geometry *geometry);

// Whether the shapes that touch the box differ from the level's.
bool srt_geometry_was_edited(const sortie_geometry *geometry, sortie_bounds box);

// Of the level's shapes, once it is sealed.
uint64_t srt_geometry_level_hash(const sortie_geometry *geometry);

// The volumes, the painting rules, and how the shapes differ from the sealed level's.
void srt_geometry_write_edits(const sortie_geometry *geometry, Writer *writer);

// Puts those in place of the geometry's own, and notes what changes. Edits of another level's shapes are refused. A
// failure may leave some of the three done.
sortie_status srt_geometry_read_edits(sortie_geometry *geometry, Reader *reader, sortie_error *error);

#endif
