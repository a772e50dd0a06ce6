#include "tools/detour_source.h"

#include "tools/files.h"

#include <sortie/detour.h>

#include <stdlib.h>
#include <string.h>

static bool set_link_kind(const char *text, sortie_detour_settings *settings, Failure *failure) {
    char *end = NULL;
    unsigned long area = strtoul(text, &end, 10);
    for (uint8_t kind = 0; end > text && *end == '=' && area < SORTIE_DETOUR_AREA_COUNT && kind <= SORTIE_LINK_LEDGES;
         kind++)
        if (strcmp(end + 1, sortie_link_kind_get_name(NULL, kind)) == 0) {
            settings->link_kinds[area] = kind;
            return true;
        }
    return REFUSE(failure, "--detour-link: expected an area id below %d and a kind, such as 5=ladder, not \"%.60s\"",
                  SORTIE_DETOUR_AREA_COUNT, text);
}

static bool read_settings(const DetourOptions *options, sortie_detour_settings *settings, Failure *failure) {
    sortie_detour_settings_init(settings);
    settings->exclude_flags = (uint16_t)options->exclude_flags;
    for (size_t index = 0; index < options->link_kinds.count; index++)
        if (!set_link_kind(options->link_kinds.items[index], settings, failure))
            return false;
    return true;
}

static bool open_level(const sortie_host *host, const MapOptions *options, Level *level, Failure *failure) {
    sortie_error error;
    if (options->detour.geometry)
        return level_load(host, options->detour.geometry, &options->level, level, failure);
    return succeeded(sortie_geometry_create(host, &level->geometry, &error), &error, failure);
}

static bool complete(sortie_map *map, const MapOptions *options, Failure *failure) {
    sortie_map_info info;
    sortie_map_info_init(&info);
    sortie_map_get_info(map, &info, NULL);
    if (info.polygon_count == 0)
        return REFUSE(failure, "no polygon is left; Detour passes none whose flags are zero or excluded");
    sortie_error error;
    return options->detour.geometry || succeeded(sortie_detour_guess_geometry(map, NULL, &error), &error, failure);
}

bool detour_source_load(const sortie_host *host, const char *path, const MapOptions *options, sortie_map **map,
                        Failure *failure) {
    sortie_detour_settings settings;
    FileBytes bytes = {0};
    Level level = {0};
    bool loaded = read_settings(&options->detour, &settings, failure) && file_read(path, &bytes, failure) &&
                  open_level(host, options, &level, failure);
    if (loaded) {
        sortie_error error;
        sortie_status status = sortie_detour_load(level.geometry, bytes.data, bytes.size, &settings, map, &error);
        loaded = (succeeded(status, &error, failure) && complete(*map, options, failure)) ||
                 REFUSE_WITHIN(failure, "%s", path);
    }
    free(bytes.data);
    level_release(&level);
    return loaded;
}
