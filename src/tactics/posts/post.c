#include "tactics/posts/post.h"

// A post is on its ground or has lost it; it never slides to other ground.
static const sortie_reach SAME_GROUND = {0.05F, 0.3F, 0.3F};

const char *sortie_post_kind_get_name(sortie_post_kind kind) {
    static const char *const names[SORTIE_POST_KIND_COUNT] = {"open", "cover", "perch", "climb"};
    return NAME_AT(names, kind);
}

Place srt_post_place(const sortie_map *map, const Post *post) {
    return srt_map_locate(map, post->location, &SAME_GROUND);
}

// An unanswered ray does not end the work, so that the game gets all of them in one batch.
Finding srt_post_protects(Casts *casts, const Figure *figure, Vec3 feet, const Vec3 *eyes, uint32_t eye_count) {
    Finding finding = FINDING_YES;
    Vec3 hip = raised(feet, (figure->knee + figure->chest) / 2);
    for (uint32_t eye = 0; eye < eye_count; eye++) {
        Vec2 across = vec2_left(vec2_normalise(vec2_of(vec3_subtract(eyes[eye], feet))));
        const Vec3 parts[] = {raised(feet, figure->chest), shifted(hip, across, figure->flank),
                              shifted(hip, across, -figure->flank), raised(feet, figure->knee)};
        for (size_t part = 0; part < COUNT_OF(parts); part++) {
            CastAnswer answer = srt_cast_line(casts, parts[part], eyes[eye]);
            if (answer == CAST_CLEAR)
                return FINDING_NO;
            finding = answer == CAST_UNKNOWN ? FINDING_UNKNOWN : finding;
        }
    }
    return finding;
}

Finding srt_post_can_fire(Casts *casts, const Figure *figure, const Post *post, Vec3 target, sortie_opening *opening) {
    Finding finding = FINDING_NO;
    *opening = SORTIE_OPENING_NONE;
    for (sortie_opening tried = SORTIE_OPENING_TOP; tried <= SORTIE_OPENING_LEAN; tried++) {
        // High cover has no top, but the target need not lie beyond it.
        if (tried != SORTIE_OPENING_TOP && !post_has_opening(post, tried))
            continue;
        CastAnswer answer = srt_cast_line(casts, srt_post_firing(figure, post, tried).muzzle, target);
        if (answer == CAST_CLEAR && finding == FINDING_NO) {
            *opening = tried;
            return FINDING_YES;
        }
        finding = answer == CAST_UNKNOWN ? FINDING_UNKNOWN : finding;
    }
    return finding;
}

Firing srt_post_firing(const Figure *figure, const Post *post, sortie_opening opening) {
    Firing firing = {.feet = post->location.position};
    if (opening == SORTIE_OPENING_LEFT || opening == SORTIE_OPENING_RIGHT) {
        const float *step = post->steps[opening - SORTIE_OPENING_LEFT];
        firing.feet = vec3_add(firing.feet, (Vec3){step[0], step[1], step[2]});
        firing.crouched = post->cover == SORTIE_COVER_LOW;
    }
    firing.muzzle = raised(firing.feet, firing.crouched ? figure->chest : figure->muzzle);
    if (opening == SORTIE_OPENING_LEAN)
        firing.muzzle = shifted(firing.muzzle, post->facing, figure->lean);
    return firing;
}
