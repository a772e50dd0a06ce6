// Reads markup from YAML. docs/markup.md describes the keys.
//
// Markup is a mapping of sections, each a list of items. To add one, define a MarkupSection in a file of its own (see
// links.c for a model), declare it below and list it in markup.c. It then works in markup files, in a level's nodes, in
// scenarios and in their `add` events.
#ifndef SORTIE_CONFIG_MARKUP_MARKUP_H
#define SORTIE_CONFIG_MARKUP_MARKUP_H

#include "config/labels.h"
#include "sandbox/markup.h"

// The keys that a node of a level supplies from its transform, its mesh and its children.
typedef enum MarkupPlacing {
    MARKUP_NOWHERE,
    MARKUP_AT,      // `at`
    MARKUP_FACING,  // `at`, and `facing`: the node's forward (+Z) direction
    MARKUP_FORM,    // `box`, `cylinder` or `polygon`, with `turn` and `pivot`: see form.h
    MARKUP_BETWEEN, // `from`, `to` where its last child is, and `via` the others
    MARKUP_THROUGH, // `through`: where each of its children is
} MarkupPlacing;

typedef struct MarkupSection {
    const char *key;  // such as "links"
    const char *noun; // such as "link": what a node's `sortie` property says
    MarkupPlacing placing;
    const ConfigSchema *schema; // of one item. It may define labels in the document's level, if there is one
    size_t record_size;
    // What reaches the geometry or the map is saved with it. Items that act on a world are saved as text, and read
    // again after loading; only their `on_world` runs then.
    MarkupEffect effect;
} MarkupSection;

extern const MarkupSection markup_areas, markup_link_kinds, markup_places;
extern const MarkupSection markup_shapes, markup_paint;
extern const MarkupSection markup_volumes, markup_obstacles, markup_vehicles;
extern const MarkupSection markup_links, markup_ladders, markup_structures, markup_link_zones;
extern const MarkupSection markup_posts, markup_no_posts;
extern const MarkupSection markup_hard_points, markup_exits, markup_ambush_spots, markup_loops;
extern const MarkupSection markup_rooms, markup_passages, markup_no_passages;
extern const MarkupSection markup_fortifications, markup_defence_zones, markup_homes;
extern const MarkupSection markup_waypoints, markup_roads;
extern const MarkupSection markup_queries;

// In the order in which they are read and applied, and ended by null.
extern const MarkupSection *const markup_sections[];

// A mapping of sections.
typedef struct MarkupSource {
    ConfigDocument *document;
    const ConfigNode *node;
} MarkupSource;

// Reads each section from all sources before the next section, so that any may use names that another defines. The
// items live in their documents. Returns null, or the document whose message says what is wrong.
const ConfigDocument *markup_read(const MarkupSource *sources, size_t count, Markup *markup);

// Reads a list of one section's items, or a single item.
bool markup_read_items(ConfigDocument *document, const ConfigNode *node, const MarkupSection *section, Markup *markup);

#endif
