// The keys that give an item a form: one of `box`, `cylinder` and `polygon`, with `turn` and `pivot`.
#ifndef SORTIE_CONFIG_MARKUP_FORM_H
#define SORTIE_CONFIG_MARKUP_FORM_H

#include "config/schema.h"

#include <sortie/query.h>
#include <sortie/volume.h>

#define MARKUP_MOST_TURN 36000

// Starts zeroed.
typedef struct MarkupForm {
    bool given;
    sortie_volume_settings volume; // all but the form, its sizes and the pose are the defaults
} MarkupForm;

ConfigRead markup_read_form, markup_read_turn, markup_read_pivot;

// Rows for a table of fields, where `member` is a MarkupForm.
// clang-format off
#define MARKUP_FORM_FIELDS(Type, member)                                                                               \
    {CONFIG_KEY_AS("box", Type, member), .read = markup_read_form},                                                    \
    {CONFIG_KEY_AS("cylinder", Type, member), .read = markup_read_form},                                               \
    {CONFIG_KEY_AS("polygon", Type, member), .read = markup_read_form},                                                \
    {CONFIG_KEY_AS("pivot", Type, member), .read = markup_read_pivot},                                                 \
    {CONFIG_KEY_AS("turn", Type, member), .read = markup_read_turn}
// clang-format on

// For the schema's check.
bool markup_require_form(ConfigDocument *document, const ConfigNode *node, const MarkupForm *form);

// Makes the points relative to their mean, and returns that.
sortie_vec3 markup_centre_points(sortie_vec3 *points, uint32_t count);

// For the check of an item that needs a region.
bool markup_make_region(ConfigDocument *document, const ConfigNode *node, const MarkupForm *form,
                        sortie_region *region);

// The pose whose X points that way, in whole degrees, so that every C library gives the same.
sortie_pose markup_pose_facing(sortie_vec3 position, sortie_vec3 facing);

// The placement that stands at a pose. Its axes are rounded, so that every C library gives the same.
sortie_placement markup_place_at(sortie_pose pose);

#endif
