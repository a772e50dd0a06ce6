// The public calls for posts and cover.
#include "world/world.h"

#include "base/error.h"

static const sortie_bounds EVERYWHERE = {{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, INFINITY, INFINITY}};

typedef struct Listener {
    void (*visit)(void *user, const sortie_post *post);
    void *user;
} Listener;

void sortie_post_init(sortie_post *post) {
    *post = (sortie_post){.size = sizeof *post};
}

void sortie_verdict_init(sortie_verdict *verdict) {
    *verdict = (sortie_verdict){.size = sizeof *verdict};
}

void sortie_cover_init(sortie_cover *cover) {
    *cover = (sortie_cover){.size = sizeof *cover, .outcome = SORTIE_UNREACHABLE};
    sortie_post_init(&cover->post);
    sortie_verdict_init(&cover->verdict);
}

static sortie_post describe_post(const Post *post) {
    return (sortie_post){.size = sizeof(sortie_post),
                         .kind = post->kind,
                         .id = {post->id},
                         .location = post->location,
                         .facing = vec3_of(post->facing, 0),
                         .cover = post->cover,
                         .openings = post->openings};
}

static sortie_verdict describe_verdict(const Tactics *tactics, sortie_terrain terrain, const Post *post,
                                       Verdict verdict) {
    Figure figure = srt_posts_figure(tactics, terrain);
    Firing firing = verdict.opening ? srt_post_firing(&figure, post, verdict.opening) : (Firing){0};
    return (sortie_verdict){.size = sizeof(sortie_verdict),
                            .known = verdict.known,
                            .is_protected = verdict.is_protected,
                            .fires_crouched = firing.crouched,
                            .opening = verdict.opening,
                            .feet = firing.feet,
                            .muzzle = firing.muzzle};
}

sortie_status srt_world_check_bounds(const sortie_bounds *bounds, sortie_error *error) {
    if (bounds && !(bounds->min.x <= bounds->max.x && bounds->min.y <= bounds->max.y && bounds->min.z <= bounds->max.z))
        return FAIL(error, SORTIE_ERROR_ARGUMENT, "bounds.min is beyond bounds.max, or is not a number");
    return SORTIE_OK;
}

static sortie_status find_post(const sortie_world *world, sortie_terrain terrain, sortie_post_id id, const Post **post,
                               sortie_error *error) {
    TRY(sortie_terrain_get(world, terrain, NULL, NULL, error));
    *post = srt_posts_find(&world->tactics, terrain, id.id);
    return *post ? SORTIE_OK : FAIL(error, SORTIE_ERROR_STALE_HANDLE, "post is gone, or is not of this terrain");
}

sortie_status srt_world_prepare_casts(sortie_world *world, sortie_error *error) {
    world->crowd.short_of_memory = world->tactics.casts.short_of_memory = false;
    srt_tactics_catch_up(&world->tactics);
    return world->crowd.short_of_memory ? FAIL_MEMORY(error) : SORTIE_OK;
}

sortie_status srt_world_check_memory(const sortie_world *world, sortie_error *error) {
    return world->crowd.short_of_memory || world->tactics.casts.short_of_memory ? FAIL_MEMORY(error) : SORTIE_OK;
}

sortie_status sortie_posts_configure(sortie_world *world, const sortie_post_settings *settings, sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    TRY(srt_posts_check_settings(settings, error));
    world->tactics.posts.settings = *settings;
    srt_posts_refresh(&world->tactics, EVERYWHERE);
    return SORTIE_OK;
}

sortie_status sortie_posts_generate(sortie_world *world, sortie_terrain terrain, const sortie_bounds *bounds,
                                    sortie_outcome *outcome, sortie_error *error) {
    TRY(sortie_terrain_get(world, terrain, NULL, NULL, error));
    TRY(srt_world_check_bounds(bounds, error));
    TRY(srt_world_prepare_casts(world, error));
    bool ready = srt_posts_generate(&world->tactics, terrain, bounds ? *bounds : EVERYWHERE);
    if (outcome)
        *outcome = ready ? SORTIE_COMPLETE : SORTIE_PENDING;
    return srt_world_check_memory(world, error);
}

static void pass_on(void *user, const Post *post) {
    const Listener *listener = user;
    sortie_post described = describe_post(post);
    listener->visit(listener->user, &described);
}

sortie_status sortie_posts_visit(const sortie_world *world, sortie_terrain terrain, const sortie_bounds *bounds,
                                 void (*visit)(void *user, const sortie_post *post), void *user, sortie_error *error) {
    TRY(sortie_terrain_get(world, terrain, NULL, NULL, error));
    TRY(srt_world_check_bounds(bounds, error));
    TRY(CHECK_POINTER(visit, error));
    srt_posts_visit_box(&world->tactics, terrain, bounds ? *bounds : EVERYWHERE, pass_on, &(Listener){visit, user});
    return SORTIE_OK;
}

sortie_status sortie_posts_refresh(sortie_world *world, sortie_bounds bounds, sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    TRY(srt_world_check_bounds(&bounds, error));
    srt_posts_refresh(&world->tactics, bounds);
    srt_casts_forget_near(&world->tactics.casts, bounds);
    return SORTIE_OK;
}

sortie_status sortie_post_judge(sortie_world *world, sortie_terrain terrain, sortie_post_id post, sortie_vec3 eye,
                                sortie_verdict *verdict, sortie_error *error) {
    const Post *found;
    TRY(find_post(world, terrain, post, &found, error));
    TRY(srt_check_position("eye", eye, error));
    TRY(CHECK_STRUCT(verdict, error));
    TRY(srt_world_prepare_casts(world, error));
    Outlook outlook = {terrain, .has_target = true, .threat_count = 1, .target = eye, .threats = {eye}};
    Verdict judged;
    do
        judged = srt_cover_judge(&world->tactics, &outlook, found);
    while (!judged.known && srt_casts_flush(&world->tactics.casts));
    TRY(srt_world_check_memory(world, error));
    *verdict = describe_verdict(&world->tactics, terrain, found, judged);
    return SORTIE_OK;
}

sortie_status sortie_cover_configure(sortie_world *world, const sortie_cover_settings *settings, sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    TRY(srt_cover_check_settings(settings, error));
    world->tactics.cover.settings = *settings;
    return SORTIE_OK;
}

sortie_status sortie_cover_register(sortie_world *world, sortie_agent agent, const sortie_cover_request *request,
                                    sortie_error *error) {
    Agent *found;
    TRY(srt_world_find_agent(world, agent, &found, error));
    if (!request) {
        srt_cover_leave(&world->tactics.cover, agent.id);
        return SORTIE_OK;
    }
    TRY(srt_cover_check_request(request, error));
    return srt_cover_register(&world->tactics, found, request) ? SORTIE_OK : FAIL_MEMORY(error);
}

static sortie_status find_seeker(const sortie_world *world, sortie_agent agent, Seeker **seeker, sortie_error *error) {
    Agent *found;
    TRY(srt_world_find_agent(world, agent, &found, error));
    *seeker = cover_seeker(&world->tactics.cover, agent.id);
    return *seeker ? SORTIE_OK : FAIL(error, SORTIE_ERROR_STATE, "the agent must first call sortie_cover_register");
}

// `post` may be null.
static void describe_cover(const Tactics *tactics, const Seeker *seeker, const Post *post, sortie_cover *cover) {
    sortie_cover_init(cover);
    if (!post)
        return;
    cover->outcome = SORTIE_COMPLETE;
    cover->post = describe_post(post);
    cover->verdict =
        describe_verdict(tactics, seeker->given.terrain, post, srt_cover_verdict(&tactics->cover, seeker, post->id));
}

sortie_status sortie_cover_find(sortie_world *world, sortie_agent agent, sortie_cover *cover, sortie_error *error) {
    Seeker *seeker;
    TRY(find_seeker(world, agent, &seeker, error));
    TRY(CHECK_STRUCT(cover, error));
    const Post *best;
    sortie_outcome outcome;
    if (!srt_cover_choose(&world->tactics, seeker, &best, &outcome))
        return FAIL_MEMORY(error);
    describe_cover(&world->tactics, seeker, best, cover);
    cover->outcome = outcome;
    return SORTIE_OK;
}

sortie_status sortie_cover_claim(sortie_world *world, sortie_agent agent, sortie_post_id post, double priority,
                                 sortie_bool *granted, sortie_error *error) {
    Seeker *seeker;
    const Post *found = NULL;
    TRY(find_seeker(world, agent, &seeker, error));
    TRY(srt_check_range("priority", priority, -INT32_MAX, INT32_MAX, error));
    Cover *cover = &world->tactics.cover;
    if (post.id && post.id == seeker->hold.post.id)
        found = &seeker->hold.post;
    else if (post.id)
        TRY(find_post(world, seeker->given.terrain, post, &found, error));
    else
        srt_cover_let_go(cover, seeker);
    uint8_t needs = NEEDS_PROTECTION | (srt_cover_verdict(cover, seeker, post.id).opening ? NEEDS_LINE_OF_FIRE : 0);
    bool taken = found && srt_cover_claim(cover, seeker, found, priority, needs);
    if (granted)
        *granted = taken;
    return SORTIE_OK;
}

sortie_status sortie_cover_get_held(const sortie_world *world, sortie_agent agent, sortie_cover *cover,
                                    sortie_error *error) {
    Seeker *seeker;
    TRY(find_seeker(world, agent, &seeker, error));
    TRY(CHECK_STRUCT(cover, error));
    describe_cover(&world->tactics, seeker, seeker->hold.post.id ? &seeker->hold.post : NULL, cover);
    cover->fault = seeker->hold.fault;
    return SORTIE_OK;
}
