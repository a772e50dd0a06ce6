// How each layer of the library describes itself to drawings and recordings. A director needs one function like this,
// called from world/watch/describe.c:
//
//     if (sortie_sketch_open_layer(sketch, "pack", 0)) {
//         sortie_sketch_add_word(sketch, "role", name_of(chaser->role));
//         srt_sketch_dot(sketch, chaser->place, 0.2, COLOUR_ORANGE, "place");
//     }
//
// A sketch is always written as bytes. A recording keeps them, and a drawing plays each layer to its canvas at once, so
// the two cannot differ. docs/file-formats.md gives the bytes.
#ifndef SORTIE_BASE_SKETCH_H
#define SORTIE_BASE_SKETCH_H

#include <sortie/sketch.h>

#include "base/table.h"
#include "base/tape.h"

#define COLOUR_WHITE 0xF2F4F8FFU
#define COLOUR_GREY 0x8A93A3FFU
#define COLOUR_INK 0x0B1620FFU
#define COLOUR_RED 0xFF5252FFU
#define COLOUR_ORANGE 0xFF9F40FFU
#define COLOUR_YELLOW 0xFFD84AFFU
#define COLOUR_GREEN 0x52D878FFU
#define COLOUR_CYAN 0x4AD9F0FFU
#define COLOUR_BLUE 0x5B9BFFFFU
#define COLOUR_VIOLET 0xB983FFFFU

static inline uint32_t colour_faded(uint32_t colour, double opacity) {
    return (colour & ~0xFFU) | (uint32_t)(CLAMP(opacity, 0.0, 1.0) * 255);
}

static inline const char *yes_or_no(bool answer) {
    return answer ? "yes" : "no";
}

// Red at 0, through yellow, to green at 1.
uint32_t srt_colour_of_merit(double merit);

enum { MOST_COLUMNS = 64 };
#define NO_VALUE FLT_MAX // in a row

typedef enum Stroke { STROKE_MARK, STROKE_WORD, STROKE_NUMBER, STROKE_COLUMNS, STROKE_ROW, STROKE_AS_BEFORE } Stroke;

// Plays a layer's strokes to a canvas.
typedef struct Player {
    const sortie_host *host;
    ARRAY(Vec3) points, lines;
    bool short_of_memory;
} Player;

// With a null canvas it only checks them. False if they are not valid.
bool srt_player_play(Player *player, Reader strokes, const sortie_canvas *canvas);
void srt_player_release(Player *player);

struct sortie_sketch {
    Tape *tape;
    uint64_t subject;
    const sortie_canvas *canvas; // for a drawing, with
    Player *player;
    Table *revisions; // for a recording: of each subject's layers, as last written
    uint32_t most_candidates;

    bool is_open;
    uint32_t layer_start, mark_start;
    uint32_t column_count;
};

static inline bool sketch_is_recorded(const sortie_sketch *sketch) {
    return !sketch->canvas;
}

// Opening a layer closes the one before. The last needs this.
void srt_sketch_close_layer(sortie_sketch *sketch);

// A mark may be given its points one at a time, until anything else is added.
void srt_sketch_begin(sortie_sketch *sketch, sortie_mark_form form, uint32_t colour, double extent, const char *label);
void srt_sketch_point(sortie_sketch *sketch, Vec3 point);

void srt_sketch_dot(sortie_sketch *sketch, Vec3 centre, double radius, uint32_t colour, const char *label);
void srt_sketch_circle(sortie_sketch *sketch, Vec3 centre, double radius, uint32_t colour, const char *label);
void srt_sketch_line(sortie_sketch *sketch, Vec3 from, Vec3 to, uint32_t colour, const char *label);
void srt_sketch_arrow(sortie_sketch *sketch, Vec3 from, Vec3 to, uint32_t colour, const char *label);
void srt_sketch_box(sortie_sketch *sketch, sortie_bounds box, uint32_t colour, const char *label);

// A word that stands for an actor: "@" and its id, which a reader shows by name.
void srt_sketch_actor(sortie_sketch *sketch, const char *name, uint64_t actor);

// For many marks with the same facts: name them once, then give each mark a row of as many numbers.
void srt_sketch_columns(sortie_sketch *sketch, const char *const *names, uint32_t count);
void srt_sketch_row(sortie_sketch *sketch, const float *values);

#endif
