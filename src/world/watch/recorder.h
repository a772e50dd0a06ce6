// The recorder's insides.
//
// Steps are written to reels. A bounded recording drops its oldest reel and uses the memory again, so each of its reels
// must stand alone: when one begins, all that was left out for being as before is written anew.
#ifndef SORTIE_WORLD_WATCH_RECORDER_H
#define SORTIE_WORLD_WATCH_RECORDER_H

#include "world/watch/entries.h"
#include "world/world.h"

typedef struct Reel {
    Tape tape;
    double start;
} Reel;

// The hash of a tile in the map's copy, and as last written. Zero is no tile.
typedef struct TileNote {
    uint64_t key, copied, written;
} TileNote;

typedef struct MapNotes {
    Registry tiles;
    uint64_t stamp;           // of the map's and its geometry's revisions, when last looked at
    uint64_t copied, written; // hashes of its edits
} MapNotes;

typedef struct Sitter {
    uint64_t id;
    double due; // when it is next described
} Sitter;

struct Recorder {
    sortie_recorder_settings settings;
    double time; // its own, which a restore does not turn back
    double glimpses_due, whole_due;

    Tape maps;
    ARRAY(MapNotes) notes; // by terrain
    ARRAY(Reel) reels;     // oldest first; never empty
    Tape spare;
    Table revisions;
    ARRAY(Sitter) sitters; // by slot
};

// recorder_maps.c. Copies the maps of terrains that are new. False when memory runs out.
bool srt_recorder_copy_maps(const sortie_world *world, Recorder *recorder);
void srt_recorder_note_maps(const sortie_world *world, Recorder *recorder, Tape *tape);
void srt_recorder_forget_maps(Recorder *recorder);

#endif
