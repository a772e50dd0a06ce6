// The set of shapes behind sortie_geometry, for the layers below.
#ifndef SORTIE_COLLISION_GEOMETRY_H
#define SORTIE_COLLISION_GEOMETRY_H

#include "base/stream.h"
#include "collision/changes.h"
#include "collision/shape.h"
#include "collision/volume.h"

const sortie_host *srt_geometry_host(const sortie_geometry *geometry);

// A map's share. Releasing takes null too.
void srt_geometry_retain(sortie_geometry *geometry);
void srt_geometry_release(sortie_geometry *geometry);

// Shapes by slot. A free slot gives null. A shape stays at one address until it is removed.
uint32_t srt_geometry_slot_count(const sortie_geometry *geometry);
const Shape *srt_geometry_shape_at(const sortie_geometry *geometry, uint32_t slot);

// A share keeps a shape readable after it is removed.
void srt_shape_retain(const Shape *shape);
void srt_shape_release(const sortie_host *host, const Shape *shape);

// Until the tag is set back to zero, new shapes belong to the tile of that tag. They come, and are withdrawn, without
// putting any tile out of date.
void srt_geometry_supply(sortie_geometry *geometry, uint64_t tag);
void srt_geometry_withdraw(sortie_geometry *geometry, uint64_t tag);

// For a shape that was just added; see Shape.
void srt_geometry_make_navmesh(sortie_geometry *geometry, sortie_shape shape, uint32_t navmesh, uint32_t areas);

const Volumes *srt_geometry_volumes(const sortie_geometry *geometry);
ChangeLog *srt_geometry_log(sortie_geometry *geometry, ChangeKind kind);

// Shapes added or removed so far. Unlike the logs, it counts supplied ones too.
uint64_t srt_geometry_count_edits(const sortie_geometry *geometry);

// The second leaves out the shapes. Either is read in the same way.
void srt_geometry_write(const sortie_geometry *geometry, Writer *writer);
void srt_geometry_write_markup(const sortie_geometry *geometry, Writer *writer);
sortie_status srt_geometry_read(const sortie_host *host, Reader *reader, sortie_geometry **geometry,
                                sortie_error *error);

#endif
