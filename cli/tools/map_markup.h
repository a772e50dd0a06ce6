// Gathers a map's markup: what its level or its saved notes hold, the files of --markup, and a scenario's own.
#ifndef SORTIE_TOOLS_MAP_MARKUP_H
#define SORTIE_TOOLS_MAP_MARKUP_H

#include "config/markup/markup.h"
#include "tools/map_source.h"

struct MapMarkup {
    Markup fresh; // yet to be applied to the geometry and the map
    Markup all;   // that, after what a saved map had kept: for the world
    LIST(MarkupSource) sources;
    LIST(ConfigDocument *) documents;
    TextList names; // of the documents
};

// Reads it all, and applies it to the geometry. `level` is null for a saved map. Release the result even on failure.
bool map_markup_open(const char *path, const Level *level, sortie_geometry *geometry, const MapOptions *options,
                     MapMarkup **markup, Failure *failure);
void map_markup_release(MapMarkup *markup);

// The YAML of the items that act on a world, as the geometry keeps it. Null if there are none.
const char *map_markup_get_notes(const sortie_geometry *geometry);

#endif
