// Guesses which connected part of a map a level is played on.
#ifndef SORTIE_SANDBOX_MAIN_GROUND_H
#define SORTIE_SANDBOX_MAIN_GROUND_H

#include <sortie/map.h>

typedef struct MainGround {
    double area;
    sortie_location heart; // in the thick of its walls and obstacles
} MainGround;

sortie_status main_ground_find(const sortie_map *map, MainGround *ground, sortie_error *error);

#endif
