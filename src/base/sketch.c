#include "base/sketch.h"

#include "base/name.h"

void sortie_mark_init(sortie_mark *mark) {
    *mark = (sortie_mark){.size = sizeof *mark, .colour = UINT32_MAX, .label = ""};
}

void sortie_canvas_init(sortie_canvas *canvas) {
    *canvas = (sortie_canvas){.size = sizeof *canvas};
}

uint32_t srt_colour_of_merit(double merit) {
    double share = CLAMP(merit, 0.0, 1.0);
    uint32_t red = (uint32_t)(255 - 350 * MAX(share - 0.5, 0.0)), green = (uint32_t)(80 + 280 * MIN(share, 0.5));
    return red << 24 | green << 16 | 0x50FFU;
}

void srt_sketch_close_layer(sortie_sketch *sketch) {
    if (!sketch->is_open)
        return;
    sketch->is_open = false;
    if (sketch_is_recorded(sketch)) {
        tape_close_part(sketch->tape, sketch->layer_start);
        return;
    }
    if (!sketch->tape->failed)
        srt_player_play(sketch->player, tape_reader(sketch->tape), sketch->canvas);
    sketch->tape->bytes.count = 0;
}

// Null if the layer is closed, or memory runs out.
static unsigned char *add_stroke(sortie_sketch *sketch, Stroke stroke, size_t size) {
    unsigned char *at = sketch && sketch->is_open ? tape_extend(sketch->tape, 1 + size) : NULL;
    if (!at)
        return NULL;
    sketch->mark_start = 0;
    return put_u8(at, stroke);
}

static bool is_as_before(sortie_sketch *sketch, const char *name, uint64_t revision) {
    uint64_t key = hash_combine(name_hash(name), sketch->subject);
    uint32_t stamp = (uint32_t)(hash_combine(key, revision) >> 33);
    if (table_get(sketch->revisions, key) == stamp)
        return true;
    sketch->tape->failed |= !srt_table_set(sketch->tape->host, sketch->revisions, key, stamp);
    return false;
}

sortie_bool sortie_sketch_open_layer(sortie_sketch *sketch, const char *name, uint64_t revision) {
    if (!sketch || !name)
        return false;
    srt_sketch_close_layer(sketch);
    sketch->mark_start = sketch->column_count = 0;
    const sortie_canvas *canvas = sketch->canvas;
    if (canvas)
        return sketch->is_open = !canvas->layer || canvas->layer(canvas->user, name, sketch->subject);
    tape_add_text(sketch->tape, name);
    sketch->layer_start = tape_open_part(sketch->tape);
    sketch->is_open = true;
    if (revision && is_as_before(sketch, name, revision)) {
        add_stroke(sketch, STROKE_AS_BEFORE, 0);
        srt_sketch_close_layer(sketch);
    }
    return sketch->is_open;
}

void srt_sketch_begin(sortie_sketch *sketch, sortie_mark_form form, uint32_t colour, double extent, const char *label) {
    unsigned char *at = add_stroke(sketch, STROKE_MARK, 1 + 4 + 4);
    if (!at)
        return;
    put_f32(put_u32(put_u8(at, (uint32_t)form), colour), extent);
    tape_add_text(sketch->tape, label ? label : "");
    sketch->mark_start = tape_open_part(sketch->tape);
    tape_close_part(sketch->tape, sketch->mark_start);
}

void srt_sketch_point(sortie_sketch *sketch, Vec3 point) {
    unsigned char *at = sketch->is_open && sketch->mark_start ? tape_extend(sketch->tape, SPOT_SIZE) : NULL;
    if (!at)
        return;
    put_spot(at, point);
    tape_close_part(sketch->tape, sketch->mark_start);
}

void sortie_sketch_add_mark(sortie_sketch *sketch, const sortie_mark *mark) {
    if (!sketch || CHECK_STRUCT(mark, NULL) != SORTIE_OK || !mark->points || mark->form < 0 ||
        mark->form >= SORTIE_MARK_FORM_COUNT || !isfinite(mark->extent))
        return;
    for (uint32_t index = 0; index < mark->point_count; index++)
        if (srt_check_position("point", mark->points[index], NULL) != SORTIE_OK)
            return;
    srt_sketch_begin(sketch, mark->form, mark->colour, mark->extent, mark->label);
    for (uint32_t index = 0; index < mark->point_count; index++)
        srt_sketch_point(sketch, mark->points[index]);
}

void sortie_sketch_add_word(sortie_sketch *sketch, const char *name, const char *text) {
    if (!name || !text || !add_stroke(sketch, STROKE_WORD, 0))
        return;
    tape_add_text(sketch->tape, name);
    tape_add_text(sketch->tape, text);
}

void sortie_sketch_add_number(sortie_sketch *sketch, const char *name, double value) {
    unsigned char *at = name && isfinite(value) ? add_stroke(sketch, STROKE_NUMBER, sizeof value) : NULL;
    if (!at)
        return;
    put_f64(at, value);
    tape_add_text(sketch->tape, name);
}

void srt_sketch_dot(sortie_sketch *sketch, Vec3 centre, double radius, uint32_t colour, const char *label) {
    srt_sketch_begin(sketch, SORTIE_MARK_DOTS, colour, radius, label);
    srt_sketch_point(sketch, centre);
}

void srt_sketch_circle(sortie_sketch *sketch, Vec3 centre, double radius, uint32_t colour, const char *label) {
    srt_sketch_begin(sketch, SORTIE_MARK_CIRCLES, colour, radius, label);
    srt_sketch_point(sketch, centre);
}

void srt_sketch_line(sortie_sketch *sketch, Vec3 from, Vec3 to, uint32_t colour, const char *label) {
    srt_sketch_begin(sketch, SORTIE_MARK_LINES, colour, 0, label);
    srt_sketch_point(sketch, from);
    srt_sketch_point(sketch, to);
}

void srt_sketch_arrow(sortie_sketch *sketch, Vec3 from, Vec3 to, uint32_t colour, const char *label) {
    srt_sketch_begin(sketch, SORTIE_MARK_ARROW, colour, 0, label);
    srt_sketch_point(sketch, from);
    srt_sketch_point(sketch, to);
}

void srt_sketch_box(sortie_sketch *sketch, sortie_bounds box, uint32_t colour, const char *label) {
    srt_sketch_begin(sketch, SORTIE_MARK_PRISM, colour, box.max.y - box.min.y, label);
    for (int corner = 0; corner < 4; corner++)
        srt_sketch_point(sketch,
                         (Vec3){corner < 2 ? box.min.x : box.max.x, box.min.y, corner % 3 ? box.max.z : box.min.z});
}

// By hand, since snprintf alone would take longer than the rest of a description.
void srt_sketch_actor(sortie_sketch *sketch, const char *name, uint64_t actor) {
    char text[sizeof "@18446744073709551615"], *first = text + sizeof text - 1;
    for (*first = 0; actor; actor /= 10)
        *--first = (char)('0' + actor % 10);
    if (!*first)
        return;
    *--first = '@';
    sortie_sketch_add_word(sketch, name, first);
}

void srt_sketch_columns(sortie_sketch *sketch, const char *const *names, uint32_t count) {
    unsigned char *at = add_stroke(sketch, STROKE_COLUMNS, 1);
    if (!at)
        return;
    sketch->column_count = MIN(count, (uint32_t)MOST_COLUMNS);
    put_u8(at, sketch->column_count);
    for (uint32_t column = 0; column < sketch->column_count; column++)
        tape_add_text(sketch->tape, names[column]);
}

void srt_sketch_row(sortie_sketch *sketch, const float *values) {
    unsigned char *at = add_stroke(sketch, STROKE_ROW, sketch->column_count * sizeof *values);
    for (uint32_t column = 0; at && column < sketch->column_count; column++)
        at = put_f32(at, values[column]);
}
