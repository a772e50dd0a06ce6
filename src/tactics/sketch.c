#include "tactics/sketch.h"

#include "collision/volume.h"

static const double POST_RADIUS = 0.14, FACING_LENGTH = 0.6, HELD_RADIUS = 0.55, SIGHTING_RADIUS = 0.22;

static void sketch_sighting(const Tactics *tactics, const Agent *agent, const Sighting *sighting,
                            sortie_sketch *sketch) {
    static const char *const senses[] = {"sight", "hearing", "told"};
    uint32_t colour = sighting->visible ? COLOUR_RED : sighting->sure ? COLOUR_ORANGE : COLOUR_YELLOW;
    srt_sketch_dot(sketch, sighting_eye(sighting), SIGHTING_RADIUS, colour, NULL);
    srt_sketch_actor(sketch, "of", sighting->actor);
    sortie_sketch_add_word(sketch, "by", NAME_AT(senses, sighting->sense));
    srt_sketch_row(sketch, (const float[]){sighting->awareness, (float)(tactics->crowd->time - sighting->known_at),
                                           sighting->visible});
    srt_sketch_line(sketch, eye_of(agent->position, agent->settings.height, SORTIE_STANDING), sighting_eye(sighting),
                    colour_faded(colour, 0.45), NULL);
}

static void sketch_hold(const Hold *hold, sortie_sketch *sketch) {
    sortie_sketch_add_word(sketch, "post", hold->generated ? sortie_post_kind_get_name(hold->post.kind) : "spot");
    sortie_sketch_add_word(sketch, "state", hold->fault ? sortie_reason_get_name(hold->fault) : "good");
    srt_sketch_circle(sketch, hold->post.location.position, HELD_RADIUS, hold->fault ? COLOUR_RED : COLOUR_GREEN, NULL);
}

void srt_tactics_sketch_agent(const Tactics *tactics, const Agent *agent, sortie_sketch *sketch) {
    static const char *const columns[] = {"awareness", "age", "in sight"};
    const Mind *mind = perception_mind(&tactics->perception, sketch->subject);
    if (mind && mind->count > 0 && sortie_sketch_open_layer(sketch, "knowledge", 0)) {
        srt_sketch_columns(sketch, columns, COUNT_OF(columns));
        for (uint32_t index = 0; index < mind->count; index++)
            sketch_sighting(tactics, agent, &mind->sightings[index], sketch);
    }
    const Seeker *seeker = cover_seeker(&tactics->cover, sketch->subject);
    if (seeker && seeker->hold.post.id && sortie_sketch_open_layer(sketch, "cover", 0))
        sketch_hold(&seeker->hold, sketch);
    srt_memo_sketch(tactics, sketch->subject, sketch);
}

static void sketch_post(void *user, const Post *post) {
    static const uint32_t colours[] = {COLOUR_GREY, COLOUR_GREEN, COLOUR_VIOLET, COLOUR_ORANGE};
    static const char *const heights[] = {"none", "low", "high"}, *const openings[] = {"", "top", "left", "right",
                                                                                       "lean"};
    sortie_sketch *sketch = user;
    Vec3 position = post->location.position;
    srt_sketch_dot(sketch, position, POST_RADIUS, colours[post->kind], NULL);
    sortie_sketch_add_word(sketch, "kind", sortie_post_kind_get_name(post->kind));
    sortie_sketch_add_word(sketch, "cover", NAME_AT(heights, post->cover));
    for (sortie_opening opening = SORTIE_OPENING_TOP; opening <= SORTIE_OPENING_LEAN; opening++)
        if (post_has_opening(post, opening))
            sortie_sketch_add_word(sketch, "opening", openings[opening]);
    if (post->kind != SORTIE_POST_OPEN)
        srt_sketch_line(sketch, position, shifted(position, post->facing, FACING_LENGTH), colours[post->kind], NULL);
}

void srt_tactics_sketch_posts(const Tactics *tactics, sortie_sketch *sketch) {
    if (tactics->posts.stores.count == 0 || sketch_is_recorded(sketch) || !sortie_sketch_open_layer(sketch, "posts", 0))
        return;
    for (sortie_terrain terrain = {1}; terrain.id <= tactics->posts.stores.count; terrain.id++)
        srt_posts_visit_box(tactics, terrain, bounds_around((Vec3){0}, SORTIE_MAX_COORDINATE), sketch_post, sketch);
}

void srt_sketch_region(sortie_sketch *sketch, const sortie_region *region, uint32_t colour, const char *label) {
    if (region->form == SORTIE_REGION_CYLINDER)
        srt_sketch_circle(sketch, region->centre, region->size.x / 2, colour, label);
    if (region->form == SORTIE_REGION_CYLINDER || region->form == SORTIE_REGION_NONE)
        return;
    bool is_polygon = region->form == SORTIE_REGION_POLYGON;
    Vec2 turn = vec2_at_angle(radians(region->turn));
    Stance stance = {region->centre, turn.x, turn.z};
    srt_sketch_begin(sketch, SORTIE_MARK_PRISM, colour, 0, label);
    for (uint32_t index = 0; index < (is_polygon ? region->corner_count : 4); index++) {
        Vec2 corner =
            is_polygon ? (Vec2){region->corners[index][0], region->corners[index][1]}
                       : (Vec2){(index < 2 ? -0.5 : 0.5) * region->size.x, (index % 3 ? 0.5 : -0.5) * region->size.z};
        srt_sketch_point(sketch, vec3_add(region->centre, vec3_of(stance_turn(&stance, corner), 0)));
    }
}
