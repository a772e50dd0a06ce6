#include "base/sketch.h"

enum { CIRCLE_SIDES = 40, MOST_UPRIGHTS = 12 };
static const double LONGEST_HEAD = 0.6; // metres
static const double HEAD_SHARE = 0.3;   // of an arrow's last stretch

static void add_line(Player *player, Vec3 from, Vec3 to) {
    player->short_of_memory |=
        !ARRAY_PUSH(player->host, player->lines, from) || !ARRAY_PUSH(player->host, player->lines, to);
}

static void add_head(Player *player, Vec3 from, Vec3 tip) {
    double length = MIN(HEAD_SHARE * vec3_distance(from, tip), LONGEST_HEAD);
    Vec3 back = vec3_scale(vec3_normalise(vec3_subtract(from, tip)), length), base = vec3_add(tip, back);
    Vec3 side = vec2_length(vec2_of(back)) > 0 ? vec3_of(vec2_left(vec2_normalise(vec2_of(back))), 0) : (Vec3){1, 0, 0};
    add_line(player, tip, vec3_add(base, vec3_scale(side, length / 2)));
    add_line(player, tip, vec3_add(base, vec3_scale(side, -length / 2)));
}

static void add_circle(Player *player, Vec3 centre, double radius) {
    Vec3 last = {centre.x + radius, centre.y, centre.z};
    for (int side = 1; side <= CIRCLE_SIDES; side++) {
        Vec3 next =
            vec3_add(centre, vec3_of(vec2_scale(vec2_at_angle(radians(360.0 * side / CIRCLE_SIDES)), radius), 0));
        add_line(player, last, next);
        last = next;
    }
}

static void add_prism(Player *player, const Vec3 *points, uint32_t count, double height) {
    Vec3 up = {0, height, 0};
    for (uint32_t index = 0; index < count; index++) {
        Vec3 here = points[index], next = points[(index + 1) % count];
        add_line(player, here, next);
        if (height == 0)
            continue;
        add_line(player, vec3_add(here, up), vec3_add(next, up));
        if (index % (1 + (count - 1) / MOST_UPRIGHTS) == 0)
            add_line(player, here, vec3_add(here, up));
    }
}

static void turn_into_lines(Player *player, sortie_mark *mark) {
    const Vec3 *points = mark->points;
    uint32_t count = mark->point_count;
    player->lines.count = 0;
    for (uint32_t index = 1; index < count && mark->form <= SORTIE_MARK_ARROW; index++)
        add_line(player, points[index - 1], points[index]);
    if (mark->form == SORTIE_MARK_ARROW && count > 1)
        add_head(player, points[count - 2], points[count - 1]);
    for (uint32_t index = 0; index < count && mark->form == SORTIE_MARK_CIRCLES; index++)
        add_circle(player, points[index], mark->extent);
    if (mark->form == SORTIE_MARK_PRISM)
        add_prism(player, points, count, mark->extent);
    mark->form = SORTIE_MARK_LINES;
    mark->points = player->lines.items;
    mark->point_count = player->lines.count;
}

static void play_mark(Player *player, Reader *strokes, const sortie_canvas *canvas) {
    sortie_mark mark = {.size = sizeof mark};
    mark.form = srt_read_u8(strokes);
    mark.colour = srt_read_u32(strokes);
    mark.extent = srt_read_f32(strokes);
    mark.label = srt_read_text(strokes);
    Reader spots = srt_read_part(strokes);
    bool is_drawn = canvas && canvas->mark;
    player->points.count = 0;
    while (spots.offset < spots.size && !spots.failed) {
        Vec3 point = srt_read_spot(&spots);
        player->short_of_memory |= is_drawn && !ARRAY_PUSH(player->host, player->points, point);
    }
    strokes->failed |= spots.failed || mark.form >= SORTIE_MARK_FORM_COUNT;
    if (!is_drawn || strokes->failed)
        return;
    mark.points = player->points.items;
    mark.point_count = player->points.count;
    if (mark.form > SORTIE_MARK_TRIANGLES)
        turn_into_lines(player, &mark);
    mark.point_count -= mark.point_count % (uint32_t)(mark.form + 1);
    canvas->mark(canvas->user, &mark);
}

typedef struct Columns {
    uint32_t count;
    const char *names[MOST_COLUMNS];
} Columns;

static void read_columns(Reader *strokes, Columns *columns) {
    columns->count = srt_read_u8(strokes);
    strokes->failed |= columns->count > MOST_COLUMNS;
    for (uint32_t column = 0; column < columns->count && !strokes->failed; column++)
        columns->names[column] = srt_read_text(strokes);
}

static void play_number(const sortie_canvas *canvas, const char *name, double value) {
    if (canvas && canvas->number && value != NO_VALUE)
        canvas->number(canvas->user, name, value);
}

static void play_word(Reader *strokes, const sortie_canvas *canvas) {
    const char *name = srt_read_text(strokes), *text = srt_read_text(strokes);
    if (canvas && canvas->word)
        canvas->word(canvas->user, name, text);
}

bool srt_player_play(Player *player, Reader strokes, const sortie_canvas *canvas) {
    Columns columns;
    columns.count = 0;
    while (strokes.offset < strokes.size && !strokes.failed) {
        Stroke stroke = srt_read_u8(&strokes);
        if (stroke == STROKE_MARK) {
            play_mark(player, &strokes, canvas);
        } else if (stroke == STROKE_WORD) {
            play_word(&strokes, canvas);
        } else if (stroke == STROKE_NUMBER) {
            double value = srt_read_f64(&strokes);
            play_number(canvas, srt_read_text(&strokes), value);
        } else if (stroke == STROKE_COLUMNS) {
            read_columns(&strokes, &columns);
        } else if (stroke == STROKE_ROW) {
            for (uint32_t column = 0; column < columns.count; column++)
                play_number(canvas, columns.names[column], srt_read_f32(&strokes));
        } else {
            strokes.failed |= stroke != STROKE_AS_BEFORE;
        }
    }
    return !strokes.failed;
}

void srt_player_release(Player *player) {
    ARRAY_RELEASE(player->host, player->points);
    ARRAY_RELEASE(player->host, player->lines);
}
