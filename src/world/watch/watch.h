// All that looks on while a world runs: the profiler, the recorder and debug drawing. None of it is the world's state,
// so snapshots leave it alone, and a run is the same with or without it.
#ifndef SORTIE_WORLD_WATCH_WATCH_H
#define SORTIE_WORLD_WATCH_WATCH_H

#include <sortie/recording.h>

#include "agent/monitor.h"
#include "base/sketch.h"
#include "tactics/query/memo.h"

typedef struct Recorder Recorder;

// A zeroed one watches nothing.
typedef struct Watchers {
    bool profiling, drawn;
    Monitor monitor;
    sortie_frame last_frame;
    Requests last_requests;
    sortie_totals totals;
    uint64_t rays_before; // the caster's count when the last step ended

    Recorder *recorder; // or null

    sortie_describer describer;
    Memos memos;
    Tape tape; // these two for drawing
    Player player;
} Watchers;

// Points the stages at what is watching now. Call it when that changes, and after a restore.
void srt_watchers_attach(sortie_world *world);
void srt_watchers_release(sortie_world *world);

// Round each step, while the crowd has a monitor. The second is false when memory has run out.
void srt_watchers_begin_step(sortie_world *world);
bool srt_watchers_end_step(sortie_world *world);

// Has the map report the tiles that it builds in one step. Null ends that.
typedef struct BakeWatch {
    Monitor *monitor;
    const sortie_map *map;
    sortie_terrain terrain;
} BakeWatch;
void srt_watch_bakes(sortie_map *map, BakeWatch *watch);

// describe.c: every layer of a body, or with null of the world.
void srt_world_describe(const sortie_world *world, const Agent *body, sortie_sketch *sketch);

// recorder.c. False when memory runs out, and then the step is left out.
bool srt_recorder_take_step(sortie_world *world, Recorder *recorder);

#endif
