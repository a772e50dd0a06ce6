// Takes a type of NPC from YAML, with the library that does so.
#include <sortie/yaml.h>

#include <stdio.h>
#include <stdlib.h>

// The library has a function of this name inside it, as has libconfig. That must not get in a game's way.
int config_read(void);

int config_read(void) {
    static const char text[] = "types: [{name: veteran, from: sniper, grenades: 5}]";
    const sortie_yaml yaml = {"types.yaml", text, sizeof text - 1};
    sortie_error error;
    sortie_type type;
    sortie_type_init(&type);
    if (sortie_yaml_get_type(&yaml, "veteran", &type, &error) != SORTIE_OK)
        fprintf(stderr, "%s\n", error.message);
    return type.grenades == 5 && type.role == SORTIE_ROLE_DEFENDER;
}

int main(void) {
    return config_read() ? EXIT_SUCCESS : EXIT_FAILURE;
}
