// Solids that are added to the level's geometry, such as a bridge or a fence.
#include "config/markup/form.h"
#include "config/markup/markup.h"

#include "sandbox/support.h"

typedef struct ShapeItem {
    MarkupForm form; // a box or a cylinder; a hull takes only its pose
    sortie_vec3 *hull;
    uint32_t hull_count;
    sortie_label label;
    uint16_t material;
    bool navigation_only;
} ShapeItem;

static void init_shape(void *record) {
    sortie_label *label = &((ShapeItem *)record)->label;
    sortie_label_init(label);
    label->kind = SORTIE_LABEL_SHAPE;
}

// A material that the level lacks is a new one.
static bool read_material(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    sortie_label label;
    sortie_label_init(&label);
    label.kind = SORTIE_LABEL_MATERIAL;
    if (!config_read_name(document, node, field, label.name) || !config_define_label(document, node, &label, 1))
        return false;
    *(uint16_t *)value = (uint16_t)label.number;
    return true;
}

static bool check_shape(ConfigDocument *document, const ConfigNode *node, void *record) {
    ShapeItem *item = record;
    if (item->form.given == (item->hull_count > 0))
        return config_fail(document, node, "a shape takes one of \"box\", \"cylinder\" and \"hull\"");
    if (item->hull_count > 0)
        item->form.volume.pose.position = markup_centre_points(item->hull, item->hull_count);
    return true;
}

static sortie_status add_solid(const ShapeItem *item, sortie_geometry *geometry, sortie_shape *shape,
                               sortie_error *error) {
    const sortie_volume_settings *form = &item->form.volume;
    sortie_placement placement = markup_place_at(form->pose);
    placement.material = item->material;
    placement.navigation_only = item->navigation_only;
    double height = form->top - form->bottom;
    if (item->hull_count > 0)
        return sortie_geometry_add_convex(geometry, item->hull, item->hull_count, &placement, shape, error);
    if (form->form == SORTIE_VOLUME_CYLINDER)
        return sortie_geometry_add_cylinder(geometry, form->radius, height, &placement, shape, error);
    return sortie_geometry_add_box(geometry, (sortie_vec3){form->width, height, form->depth}, &placement, shape, error);
}

static sortie_status add_shape(const void *record, sortie_geometry *geometry, sortie_error *error) {
    const ShapeItem *item = record;
    sortie_shape shape;
    SANDBOX_TRY(add_solid(item, geometry, &shape, error));
    sortie_label label = item->label;
    label.number = shape.id;
    label.position = item->form.volume.pose.position;
    return label.name[0] ? sortie_label_set(geometry, &label, error) : SORTIE_OK;
}

static const ConfigField shape_fields[] = {
    {CONFIG_NAME(ShapeItem, label.name)},
    {CONFIG_KEY_AS("box", ShapeItem, form), .read = markup_read_form},
    {CONFIG_KEY_AS("cylinder", ShapeItem, form), .read = markup_read_form},
    {CONFIG_LIST(ShapeItem, hull, hull_count, config_read_position)},
    {CONFIG_KEY_AS("turn", ShapeItem, form), .read = markup_read_turn},
    {CONFIG_KEY(ShapeItem, material), .read = read_material, .item_size = SORTIE_LABEL_NAME_SIZE},
    {CONFIG_KEY(ShapeItem, navigation_only), .read = config_read_switch},
    {0},
};

const MarkupSection markup_shapes = {
    .key = "shapes",
    .noun = "shape",
    .schema = &(const ConfigSchema){shape_fields, init_shape, check_shape},
    .record_size = sizeof(ShapeItem),
    .effect.on_geometry = add_shape,
};
