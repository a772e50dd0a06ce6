#include "config/markup/form.h"

#include "sandbox/support.h"

#include <string.h>

#define LEAST_SIZE 0.01
#define MOST_SIZE 1e6

enum { BOX_CORNERS = 4 };

// A polygon's points are usually picked on the ground, which rises and falls between them.
static const double usual_reach_below = 1, usual_reach_above = 2;

// The keys of all three forms.
typedef struct Measures {
    sortie_vec3 center, size;
    double radius, height, bottom, top;
    sortie_vec3 *points;
    uint32_t point_count;
} Measures;

static bool read_size(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    const sortie_vec3 *size = value;
    if (node->kind != CONFIG_SEQUENCE || node->count != 3)
        return config_fail(document, node, "expected three sizes [x, y, z]");
    return config_read_position(document, node, field, value) &&
           (fmin(size->x, fmin(size->y, size->z)) >= LEAST_SIZE ||
            config_fail(document, node, "each size must be at least %g", LEAST_SIZE));
}

static const ConfigField box_fields[] = {
    {CONFIG_KEY(Measures, center), .read = config_read_position, .required = true},
    {CONFIG_KEY(Measures, size), .read = read_size, .required = true},
    {0},
};

static const ConfigField cylinder_fields[] = {
    {CONFIG_KEY(Measures, center), .read = config_read_position, .required = true},
    {CONFIG_NUMBER(Measures, radius, LEAST_SIZE, MOST_SIZE), .required = true},
    {CONFIG_NUMBER(Measures, height, LEAST_SIZE, MOST_SIZE), .required = true},
    {0},
};

static const ConfigField polygon_fields[] = {
    {CONFIG_LIST(Measures, points, point_count, config_read_position), .required = true},
    {CONFIG_NUMBER(Measures, bottom, -SORTIE_MAX_COORDINATE, SORTIE_MAX_COORDINATE)},
    {CONFIG_NUMBER(Measures, top, -SORTIE_MAX_COORDINATE, SORTIE_MAX_COORDINATE)},
    {0},
};

static const struct {
    const char *key;
    ConfigSchema schema;
} forms[] = {
    [SORTIE_VOLUME_BOX] = {"box", {.fields = box_fields}},
    [SORTIE_VOLUME_CYLINDER] = {"cylinder", {.fields = cylinder_fields}},
    [SORTIE_VOLUME_POLYGON] = {"polygon", {.fields = polygon_fields}},
};

sortie_vec3 markup_centre_points(sortie_vec3 *points, uint32_t count) {
    sortie_vec3 sum = {0, 0, 0};
    for (uint32_t i = 0; i < count; i++)
        sum = advanced(sum, points[i], 1);
    sortie_vec3 middle = scaled(sum, 1.0 / count);
    for (uint32_t i = 0; i < count; i++)
        points[i] = offset_between(middle, points[i]);
    return middle;
}

// Stands the volume at the mean of its points.
static bool shape_polygon(ConfigDocument *document, const ConfigNode *node, const Measures *measures,
                          sortie_volume_settings *volume) {
    if (measures->point_count < 3)
        return config_fail(document, node, "a polygon needs at least three points");
    double lowest = INFINITY, highest = -INFINITY;
    for (uint32_t i = 0; i < measures->point_count; i++) {
        lowest = fmin(lowest, measures->points[i].y);
        highest = fmax(highest, measures->points[i].y);
    }
    sortie_vec3 middle = markup_centre_points(measures->points, measures->point_count);
    volume->pose.position = middle;
    volume->corners = measures->points;
    volume->corner_count = measures->point_count;
    volume->bottom = (isnan(measures->bottom) ? lowest - usual_reach_below : measures->bottom) - middle.y;
    volume->top = (isnan(measures->top) ? highest + usual_reach_above : measures->top) - middle.y;
    return volume->top > volume->bottom || document->awaits_level ||
           config_fail(document, node, "the top must be above the bottom");
}

bool markup_read_form(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    MarkupForm *form = value;
    sortie_volume_settings *volume = &form->volume;
    if (form->given)
        return config_fail(document, node, "this already has a %s", forms[volume->form].key);
    form->given = true;
    sortie_volume_settings_init(volume);
    while (volume->form < SORTIE_VOLUME_POLYGON && strcmp(forms[volume->form].key, field->key) != 0)
        volume->form++;
    Measures measures = {
        .size = {volume->width, 0, volume->depth}, .radius = volume->radius, .bottom = NAN, .top = NAN};
    if (!config_read(document, node, &forms[volume->form].schema, &measures))
        return false;
    if (volume->form == SORTIE_VOLUME_POLYGON)
        return shape_polygon(document, node, &measures, volume);
    volume->pose.position = measures.center;
    volume->width = measures.size.x;
    volume->depth = measures.size.z;
    volume->radius = measures.radius;
    volume->top = (volume->form == SORTIE_VOLUME_BOX ? measures.size.y : measures.height) / 2;
    volume->bottom = -volume->top;
    return true;
}

bool markup_read_turn(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    (void)field;
    static const ConfigField degrees = {.least = -MARKUP_MOST_TURN, .most = MARKUP_MOST_TURN};
    return config_read_double(document, node, &degrees, &((MarkupForm *)value)->volume.pose.turn);
}

// Only a polygon can lie to one side of its pose, so a box becomes one.
static bool shift_outline(ConfigDocument *document, sortie_volume_settings *volume, sortie_vec3 shift) {
    double x = volume->width / 2, z = volume->depth / 2;
    const sortie_vec3 box[BOX_CORNERS] = {{-x, 0, -z}, {-x, 0, z}, {x, 0, z}, {x, 0, -z}};
    bool is_box = volume->form == SORTIE_VOLUME_BOX;
    uint32_t count = is_box ? BOX_CORNERS : volume->corner_count;
    sortie_vec3 *corners = config_allocate(document, count, sizeof *corners);
    if (!corners)
        return false;
    for (uint32_t i = 0; i < count; i++)
        corners[i] = advanced(is_box ? box[i] : volume->corners[i], shift, 1);
    volume->form = SORTIE_VOLUME_POLYGON;
    volume->corners = corners;
    volume->corner_count = count;
    return true;
}

bool markup_read_pivot(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    MarkupForm *form = value;
    sortie_volume_settings *volume = &form->volume;
    sortie_vec3 pivot;
    if (!markup_require_form(document, node->parent, form) || !config_read_position(document, node, field, &pivot))
        return false;
    sortie_vec3 shift = offset_between(pivot, volume->pose.position);
    volume->pose.position = pivot;
    volume->bottom += shift.y;
    volume->top += shift.y;
    if (level_length(shift) == 0 || document->awaits_level)
        return true;
    if (volume->form == SORTIE_VOLUME_CYLINDER)
        return config_fail(document, node, "a cylinder's pivot must lie on its axis");
    return shift_outline(document, volume, shift);
}

bool markup_require_form(ConfigDocument *document, const ConfigNode *node, const MarkupForm *form) {
    return form->given || config_fail(document, node, "needs a \"box\", a \"cylinder\" or a \"polygon\"");
}

sortie_pose markup_pose_facing(sortie_vec3 position, sortie_vec3 facing) {
    return (sortie_pose){position, round(atan2(-facing.z, facing.x) * 45 / atan(1))};
}

sortie_placement markup_place_at(sortie_pose pose) {
    static const double radians_per_degree = 3.14159265358979323846 / 180, grain = 0x1p-30;
    double cosine = round(cos(pose.turn * radians_per_degree) / grain) * grain;
    double sine = round(sin(pose.turn * radians_per_degree) / grain) * grain;
    sortie_placement placement;
    sortie_placement_init(&placement);
    placement.position = pose.position;
    placement.axes[0] = (sortie_vec3){cosine, 0, -sine};
    placement.axes[2] = (sortie_vec3){sine, 0, cosine};
    return placement;
}

bool markup_make_region(ConfigDocument *document, const ConfigNode *node, const MarkupForm *form,
                        sortie_region *region) {
    static const sortie_region_form region_forms[] = {[SORTIE_VOLUME_BOX] = SORTIE_REGION_BOX,
                                                      [SORTIE_VOLUME_CYLINDER] = SORTIE_REGION_CYLINDER,
                                                      [SORTIE_VOLUME_POLYGON] = SORTIE_REGION_POLYGON};
    const sortie_volume_settings *volume = &form->volume;
    if (!markup_require_form(document, node, form))
        return false;
    if (volume->corner_count > SORTIE_REGION_MAX_CORNERS)
        return config_fail(document, node, "this polygon may have at most %d points", SORTIE_REGION_MAX_CORNERS);
    *region = (sortie_region){.form = region_forms[volume->form],
                              .turn = (float)volume->pose.turn,
                              .centre = volume->pose.position,
                              .size = {volume->form == SORTIE_VOLUME_CYLINDER ? 2 * volume->radius : volume->width,
                                       volume->top - volume->bottom, volume->depth},
                              .corner_count = volume->corner_count};
    region->centre.y += (volume->top + volume->bottom) / 2;
    for (uint32_t i = 0; i < volume->corner_count; i++) {
        region->corners[i][0] = (float)volume->corners[i].x;
        region->corners[i][1] = (float)volume->corners[i].z;
    }
    return true;
}
