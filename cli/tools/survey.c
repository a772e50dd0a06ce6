#include "tools/survey.h"

bool survey_open(const MapSource *source, const char *loss, Survey *survey, Failure *failure) {
    sortie_map_info info;
    sortie_map_info_init(&info);
    sortie_map_get_info(source->map, &info, NULL);
    if (!info.has_shapes)
        print_warning("the map has no geometry, so %s; ask its level instead", loss);
    sortie_error error;
    *survey = (Survey){0};
    return succeeded(sortie_world_create(workers_get_host(source->workers), NULL, &survey->world, &error), &error,
                     failure) &&
           succeeded(sortie_terrain_add(survey->world, source->map, NULL, &survey->terrain, &error), &error, failure) &&
           succeeded(sortie_geometry_prepare(sortie_map_get_geometry(source->map), &error), &error, failure);
}
