// Draws a map from above, with X to the right and Z downward.
#ifndef SORTIE_TOOLS_PICTURE_H
#define SORTIE_TOOLS_PICTURE_H

#include "tools/failure.h"
#include "tools/plan.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum TrackKind { TRACK_NPC, TRACK_PLAYER, TRACK_PATH, TRACK_BEFORE, TRACK_AFTER } TrackKind;

// A line with a ring at its start and a dot at its end.
typedef struct Track {
    char *name;
    TrackKind kind;
    LIST(sortie_vec3) points;
} Track;

typedef LIST(Track) Tracks;

// Adds a point to the track of that name, which is started if it is new.
void tracks_add_point(Tracks *tracks, const char *name, TrackKind kind, sortie_vec3 point);

// Adds the tracks in a trace: JSON lines with `name` and `position`.
bool tracks_read(const char *path, Tracks *tracks, Failure *failure);
void tracks_release(Tracks *tracks);

// The box around all points, grown by `margin` in X and Z and unlimited in Y: a region for a picture.
sortie_bounds tracks_get_region(const Tracks *tracks, double margin);

// Volumes seen from above, each as a closed line.
typedef LIST(sortie_vec3) Outline;
typedef LIST(Outline) Outlines;

// Adds those that take effect now.
void outlines_add_volumes(Outlines *outlines, const sortie_map *map);
void outlines_release(Outlines *outlines);

typedef struct Colour {
    double red, green, blue;
} Colour;

// Ground in one colour, drawn over every floor, with its line in the legend.
typedef struct Stain {
    Plan ground;
    Colour colour;
    const char *name; // null for no line
} Stain;

// A dot, with a line from it to `tip` unless the two are the same.
typedef struct Marker {
    sortie_vec3 position, tip;
} Marker;

// Markers in one colour, with their line in the legend.
typedef struct MarkerSet {
    const char *name;
    Colour colour;
    double size; // 1 for the usual
    LIST(Marker) markers;
} MarkerSet;

// A ring round a place, with its name.
typedef struct Pin {
    sortie_vec3 position;
    Colour colour;
    char label[40];
} Pin;

typedef struct PictureSettings {
    const char *title;       // may be null
    sortie_bounds region;    // what to show; a side that is infinite, as by default, fits the map
    double pixels_per_metre; // 0, the default, picks a scale that suits a screen and adds a caption
    bool outline;            // only the edges of walkable ground, without fill or polygon edges
    const Tracks *tracks;    // may be null
    const Outlines *former;  // where volumes once were; may be null
    const Stain *stains;
    size_t stain_count;
    const MarkerSet *marker_sets; // later ones are drawn over earlier ones
    size_t marker_set_count;
    const Pin *pins;
    size_t pin_count;
} PictureSettings;

PictureSettings picture_default_settings(void);

typedef struct PictureFrame {
    int width, height; // pixels
    double left, top;  // the X and Z of the picture's corner
    double pixels_per_metre;
    double ceiling; // the height at which the level was cut, or infinity
} PictureFrame;

// Writes an SVG if the path ends in .svg, and else a PNG. `frame` may be null.
bool picture_write(const sortie_map *map, const PictureSettings *settings, const char *path, PictureFrame *frame,
                   Failure *failure);

#ifdef __cplusplus
}
#endif
#endif
