#include "world/world.h"

#include "base/error.h"

static bool is_monitored(const Watchers *watchers) {
    return watchers->profiling || watchers->recorder;
}

void srt_watchers_attach(sortie_world *world) {
    Watchers *watchers = &world->watchers;
    Monitor *monitor = is_monitored(watchers) ? &watchers->monitor : NULL;
    watchers->monitor.host = watchers->tape.host = watchers->player.host = &world->host;
    watchers->memos.by_agent.item_size = sizeof(Memo);
    watchers->rays_before = world->tactics.casts.count;
    world->crowd.monitor = monitor;
    world->tactics.casts.monitor = monitor && monitor->settings.rays ? monitor : NULL;
    world->tactics.memos = watchers->drawn || watchers->recorder ? &watchers->memos : NULL;
    if (!world->tactics.memos)
        srt_memos_release(&world->host, &watchers->memos);
    if (!watchers->totals.size) {
        sortie_totals_init(&watchers->totals);
        sortie_frame_init(&watchers->last_frame);
    }
}

void srt_watchers_release(sortie_world *world) {
    Watchers *watchers = &world->watchers;
    watchers->drawn = false;
    sortie_recorder_stop(world);
    ARRAY_RELEASE(&world->host, watchers->monitor.requests);
    ARRAY_RELEASE(&world->host, watchers->last_requests);
    ARRAY_RELEASE(&world->host, watchers->tape.bytes);
    srt_player_release(&watchers->player);
}

void srt_watchers_begin_step(sortie_world *world) {
    Monitor *monitor = &world->watchers.monitor;
    double now = monitor_now(monitor);
    for (uint32_t index = 0; index < monitor->requests.count; index++)
        monitor->requests.items[index].start -= (float)(now - monitor->step_began);
    monitor->step_began = now;
    if (monitor->settings.begin_zone)
        monitor->settings.begin_zone(monitor->settings.user, "sortie_world_step");
}

static void publish_frame(sortie_world *world) {
    Watchers *watchers = &world->watchers;
    Monitor *monitor = &watchers->monitor;
    Requests spare = watchers->last_requests;
    watchers->last_requests = monitor->requests;
    monitor->requests = spare;
    monitor->requests.count = 0;

    sortie_frame *frame = &watchers->last_frame;
    *frame = monitor->frame;
    monitor->frame = (sortie_frame){0};
    frame->size = sizeof *frame;
    frame->timed = monitor->settings.clock != NULL;
    frame->rays_timed = frame->timed && monitor->settings.rays;
    frame->time = world->crowd.time;
    frame->seconds = monitor_now(monitor) - monitor->step_began;
    frame->requests = watchers->last_requests.items;
    frame->request_count = watchers->last_requests.count;
    frame->request_stride = sizeof *frame->requests;
    if (!monitor->settings.rays)
        frame->kind_counts[SORTIE_REQUEST_RAY] += (uint32_t)(world->tactics.casts.count - watchers->rays_before);
    watchers->rays_before = world->tactics.casts.count;
    sortie_totals_add(&watchers->totals, frame, NULL);
}

bool srt_watchers_end_step(sortie_world *world) {
    Watchers *watchers = &world->watchers;
    Monitor *monitor = &watchers->monitor;
    publish_frame(world);
    bool enough = !monitor->short_of_memory;
    monitor->short_of_memory = false;
    if (watchers->recorder) {
        monitor_enter(monitor, "recording");
        enough &= srt_recorder_take_step(world, watchers->recorder);
    }
    monitor_enter(monitor, NULL);
    if (monitor->settings.end_zone)
        monitor->settings.end_zone(monitor->settings.user);
    return enough;
}

static void report_bake(void *listener, int32_t x, int32_t z, double seconds) {
    const BakeWatch *watch = listener;
    const Tile *tile = srt_map_tile_at(watch->map, x, z);
    sortie_bounds bounds = map_tile_bounds(watch->map, x, z, 0);
    bounds.min.y = bounds.max.y = tile ? edge_start_3d(tile, tile->edges).y : 0;
    srt_monitor_add(watch->monitor, (sortie_request){.kind = SORTIE_REQUEST_BAKE,
                                                     .terrain = watch->terrain,
                                                     .from = bounds.min,
                                                     .to = bounds.max,
                                                     .nodes = tile ? tile->polygon_count : 0,
                                                     .start = (float)(monitor_now(watch->monitor) -
                                                                      watch->monitor->step_began - seconds),
                                                     .seconds = (float)seconds});
}

void srt_watch_bakes(sortie_map *map, BakeWatch *watch) {
    map->timer = (TileTimer){0};
    if (watch && watch->monitor)
        map->timer = (TileTimer){watch->monitor->settings.clock, watch->monitor->settings.user, report_bake, watch};
}

sortie_status sortie_profile_configure(sortie_world *world, const sortie_profile_settings *settings,
                                       sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    if (settings)
        TRY(CHECK_STRUCT(settings, error));
    if (settings && !settings->begin_zone != !settings->end_zone)
        return FAIL(error, SORTIE_ERROR_ARGUMENT, "settings.begin_zone and settings.end_zone go together");
    Watchers *watchers = &world->watchers;
    watchers->profiling = settings != NULL;
    watchers->monitor.settings = settings ? *settings : (sortie_profile_settings){0};
    watchers->monitor.step_began = monitor_now(&watchers->monitor);
    watchers->totals.size = 0;
    srt_watchers_attach(world);
    return SORTIE_OK;
}

static sortie_status check_running(const sortie_world *world, sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    return is_monitored(&world->watchers) ? SORTIE_OK : FAIL(error, SORTIE_ERROR_STATE, "the profiler is not running");
}

sortie_status sortie_profile_get_frame(const sortie_world *world, sortie_frame *frame, sortie_error *error) {
    TRY(check_running(world, error));
    TRY(CHECK_STRUCT(frame, error));
    *frame = world->watchers.last_frame;
    return SORTIE_OK;
}

sortie_status sortie_profile_get_totals(const sortie_world *world, sortie_totals *totals, sortie_error *error) {
    TRY(check_running(world, error));
    TRY(CHECK_STRUCT(totals, error));
    *totals = world->watchers.totals;
    return SORTIE_OK;
}

sortie_status sortie_profile_add_request(sortie_world *world, const sortie_request *request, sortie_error *error) {
    static const Field fields[] = {FIELD_IN(sortie_request, kind, 0, SORTIE_REQUEST_KIND_COUNT - 1),
                                   FIELD_IN(sortie_request, outcome, 0, SORTIE_BLOCKED),
                                   FIELD_IN(sortie_request, reason, 0, UINT8_MAX),
                                   FIELD_POSITION(sortie_request, from),
                                   FIELD_POSITION(sortie_request, to),
                                   FIELD_IN(sortie_request, seconds, 0, FLT_MAX)};
    TRY(CHECK_POINTER(world, error));
    TRY(CHECK_STRUCT(request, error));
    TRY(srt_fields_check("request", request, FIELDS(fields), error));
    Monitor *monitor = world->crowd.monitor;
    if (!monitor)
        return SORTIE_OK;
    if (!ARRAY_RESERVE(&world->host, monitor->requests, (size_t)monitor->requests.count + 1))
        return FAIL_MEMORY(error);
    sortie_request own = *request;
    own.start = (float)(monitor_now(monitor) - monitor->step_began - own.seconds);
    srt_monitor_add(monitor, own);
    return SORTIE_OK;
}
