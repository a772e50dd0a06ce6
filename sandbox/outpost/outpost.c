#include "sandbox/outpost/site.h"

const char *const outpost_material_names[OUTPOST_MATERIAL_COUNT] = {
    "", "ground", "rock", "water", "deep_water", "tall_grass", "road", "stone", "wood", "sandbag",
};

sortie_placement outpost_place(OutpostMaterial material, sortie_vec3 position) {
    sortie_placement placement;
    sortie_placement_init(&placement);
    placement.material = (uint16_t)material;
    placement.position = position;
    return placement;
}

sortie_status outpost_build(sortie_geometry *geometry, sortie_error *error) {
    Site site = {geometry, error, SORTIE_OK};
    outpost_add_land(&site);
    outpost_add_buildings(&site);
    return site.status;
}
