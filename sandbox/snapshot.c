// A snapshot is a header, the bodies as they lie in memory, and the world's own snapshot.
#include "sandbox/state.h"

#include <stdlib.h>
#include <string.h>

typedef struct Header {
    uint64_t checksum; // of the rest of the header and the bodies; the world has its own
    uint32_t body_size, player_count, body_count, steps;
} Header;

static size_t game_size(const Sandbox *sandbox) {
    return sizeof(Header) + sandbox->body_count * sizeof(Body);
}

// FNV-1a.
static uint64_t checksum_of(const unsigned char *bytes, size_t size) {
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (size_t i = offsetof(Header, body_size); i < size; i++)
        hash = (hash ^ bytes[i]) * UINT64_C(0x100000001b3);
    return hash;
}

sortie_status sandbox_save(const Sandbox *sandbox, void **bytes, uint64_t *size, sortie_error *error) {
    uint64_t world_size = 0;
    SANDBOX_TRY(sortie_world_save(sandbox->world, NULL, 0, &world_size, error));
    size_t own_size = game_size(sandbox);
    Header *header = malloc(own_size + world_size);
    if (!header)
        return SANDBOX_NO_MEMORY(error);
    *header = (Header){0, sizeof(Body), sandbox->scenario->player_count, sandbox->body_count, sandbox->steps};
    memcpy(header + 1, sandbox->bodies, own_size - sizeof *header);
    header->checksum = checksum_of((unsigned char *)header, own_size);
    sortie_status status = sortie_world_save(sandbox->world, (char *)header + own_size, world_size, &world_size, error);
    if (status != SORTIE_OK) {
        free(header);
        return status;
    }
    *bytes = header;
    *size = own_size + world_size;
    return SORTIE_OK;
}

sortie_status sandbox_restore(Sandbox *sandbox, const void *bytes, uint64_t size, sortie_error *error) {
    size_t own_size = game_size(sandbox);
    Header header = {0};
    if (size >= own_size)
        memcpy(&header, bytes, sizeof header);
    if (header.body_size != sizeof(Body) || header.player_count != sandbox->scenario->player_count ||
        header.body_count != sandbox->body_count || header.checksum != checksum_of(bytes, own_size))
        return SANDBOX_FAIL(error, SORTIE_ERROR_FORMAT, "the snapshot is damaged, or of another scenario or build");
    SANDBOX_TRY(sandbox_replay_edits(sandbox, header.steps, error));
    SANDBOX_TRY(sortie_world_restore(sandbox->world, (const char *)bytes + own_size, size - own_size, error));
    memcpy(sandbox->bodies, (const char *)bytes + sizeof header, own_size - sizeof header);
    sandbox->steps = header.steps;
    for (uint32_t number = 0; number < header.player_count; number++)
        SANDBOX_TRY(sandbox_plan_leg(sandbox, number, error));
    return SORTIE_OK;
}
