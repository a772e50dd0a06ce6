// Debug drawing: what Sortie knows, as shapes and facts in named layers, for the game's own renderer or the debugger.
//
// A layer belongs to a subject: an actor, a tile, or with a subject of zero the whole world or map. Facts that come
// before a layer's first mark are about its subject, and the others about the mark that they follow.
// docs/debugger.md lists the layers. debug.h has the calls that draw.
#ifndef SORTIE_SKETCH_H
#define SORTIE_SKETCH_H

#include <sortie/base.h>

#ifdef __cplusplus
extern "C" {
#endif

// A canvas is given only the first three. The others are turned into lines on the way.
typedef int32_t sortie_mark_form;
enum {
    SORTIE_MARK_DOTS = 0,      // each of radius `extent`
    SORTIE_MARK_LINES = 1,     // two points each
    SORTIE_MARK_TRIANGLES = 2, // three points each
    SORTIE_MARK_TRAIL = 3,     // a line through all of the points
    SORTIE_MARK_ARROW = 4,     // the same, with a head at the last
    SORTIE_MARK_CIRCLES = 5,   // level, each of radius `extent`
    SORTIE_MARK_PRISM = 6,     // a closed outline, raised by `extent`
    SORTIE_MARK_FORM_COUNT = 7,
};

typedef struct sortie_mark {
    uint32_t size;
    sortie_mark_form form;
    uint32_t colour; // 0xRRGGBBAA; opaque white by default
    float extent;    // metres
    uint32_t point_count;
    const sortie_vec3 *points; // kept to 5 mm
    const char *label;         // to show at the first point; empty by default
} sortie_mark;

void sortie_mark_init(sortie_mark *mark);

// An agent or a player.
typedef struct sortie_figure {
    uint32_t size;
    int32_t activity; // a sortie_activity
    int32_t detail;   // a sortie_detail
    uint32_t faction;
    uint64_t actor, user;
    sortie_vec3 position, facing;
    float radius, height;
    sortie_bool is_player, crouching;
    const char *name; // empty unless the game's describer gives one
} sortie_figure;

// Where a drawing goes. Every hook is optional, and what it is given lasts only for the call.
typedef struct sortie_canvas {
    uint32_t size;
    void *user;
    // Opens a layer, or passes it over by returning false. A tile's subject changes whenever its drawing would, so a
    // renderer may keep what it has seen.
    sortie_bool (*layer)(void *user, const char *name, uint64_t subject);
    void (*mark)(void *user, const sortie_mark *mark);
    void (*word)(void *user, const char *name, const char *text);
    void (*number)(void *user, const char *name, double value);
    void (*figure)(void *user, const sortie_figure *figure); // comes before the actor's layers
} sortie_canvas;

void sortie_canvas_init(sortie_canvas *canvas);

// What the game's describer adds its own layers to; see debug.h.
typedef struct sortie_sketch sortie_sketch;

// Opens a layer of the subject. False if nobody wants it, or if it was last recorded with the same `revision`, unless
// that is zero. What is added then is ignored, so the work can be skipped.
sortie_bool sortie_sketch_open_layer(sortie_sketch *sketch, const char *name, uint64_t revision);

// A mark that is not valid, and a number that is not finite, are left out.
void sortie_sketch_add_mark(sortie_sketch *sketch, const sortie_mark *mark);
void sortie_sketch_add_word(sortie_sketch *sketch, const char *name, const char *text);
void sortie_sketch_add_number(sortie_sketch *sketch, const char *name, double value);

#ifdef __cplusplus
}
#endif
#endif
