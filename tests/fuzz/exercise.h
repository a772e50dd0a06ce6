// Puts what a parser accepted to work. Calls may fail, but none may crash, hang or leak.
#ifndef SORTIE_TESTS_FUZZ_EXERCISE_H
#define SORTIE_TESTS_FUZZ_EXERCISE_H

#include <sortie/debug.h>

// Checks the map's structure, and asks it for paths of every kind.
void exercise_queries(const sortie_map *map);

// That, and then walks an agent over it and past a new obstacle. What it then saves must load.
void exercise_map(sortie_map *map);

// Steps it as a game without physics does.
void exercise_world(sortie_world *world, int steps);

// It reads all that it is given.
sortie_canvas reading_canvas(void);
void read_text(const char *text);

#endif
