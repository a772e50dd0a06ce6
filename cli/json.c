#include "command.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// Fifteen digits hold millionths at any coordinate, and stop short of a double's noise.
enum { DIGITS = 15, PARTS = 1000000 };

void print_json(json_t *value) {
    json_dumpf(value, stdout, JSON_REAL_PRECISION(DIGITS));
    putchar('\n');
    json_decref(value);
}

json_t *json_of_number(double number) {
    return isfinite(number) ? json_real(round(number * PARTS) / PARTS + 0.0) : json_null();
}

json_t *json_of_position(sortie_vec3 position) {
    return json_pack("[ooo]", json_of_number(position.x), json_of_number(position.y), json_of_number(position.z));
}

void print_text(const Invocation *invocation, char *text) {
    if (invocation->json)
        print_json(json_pack("{ss}", "text", text));
    else
        fputs(text, stdout);
    free(text);
}
