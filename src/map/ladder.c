#include "map/ladder.h"

#include "base/error.h"

#define LEAST_LENGTH 0.01
#define MAX_COST 1e6

sortie_status srt_ladder_check(const LadderPlacing *placing, sortie_error *error) {
    TRY(srt_check_position("bottom", placing->bottom, error));
    TRY(srt_check_position("top", placing->top, error));
    TRY(srt_check_position("front", placing->front, error));
    TRY(srt_check_range("cost", placing->cost, 0, MAX_COST, error));
    return srt_check_range("the length from bottom to top", vec3_distance(placing->bottom, placing->top), LEAST_LENGTH,
                           SORTIE_LADDER_MAX_LENGTH, error);
}

void srt_ladders_write(const sortie_map *map, Writer *writer) {
    srt_pool_write_slots(&map->ladders, writer);
    for (uint32_t slot = 0; slot < pool_slot_count(&map->ladders); slot++) {
        const Ladder *ladder = pool_at(&map->ladders, slot);
        if (!ladder)
            continue;
        srt_write_vec3(writer, ladder->placing.bottom);
        srt_write_vec3(writer, ladder->placing.top);
        srt_write_vec3(writer, ladder->placing.front);
        srt_write_f32(writer, ladder->placing.cost);
        srt_write_u64(writer, ladder->placing.user);
        srt_write_u8(writer, (uint8_t)ladder->steps_left);
    }
}

sortie_status srt_ladders_read(sortie_map *map, Reader *reader, sortie_error *error) {
    if (!srt_pool_read_slots(&map->host, &map->ladders, reader))
        return FAIL_MEMORY(error);
    for (uint32_t slot = 0; slot < pool_slot_count(&map->ladders) && !reader->failed; slot++) {
        Ladder *ladder = pool_at(&map->ladders, slot);
        if (!ladder)
            continue;
        ladder->placing.bottom = srt_read_vec3(reader);
        ladder->placing.top = srt_read_vec3(reader);
        ladder->placing.front = srt_read_vec3(reader);
        ladder->placing.cost = srt_read_f32(reader);
        ladder->placing.user = srt_read_u64(reader);
        ladder->steps_left = srt_read_u8(reader);
        reader->failed |= ladder->steps_left > SORTIE_LADDER_STEPS;
        TRY(srt_ladder_check(&ladder->placing, error));
    }
    return SORTIE_OK;
}

void srt_ladders_release(sortie_map *map) {
    for (uint32_t slot = 0; slot < pool_slot_count(&map->ladders); slot++) {
        Ladder *ladder = pool_at(&map->ladders, slot);
        if (ladder)
            ARRAY_RELEASE(&map->host, ladder->spots);
    }
    srt_pool_release(&map->host, &map->ladders);
}
