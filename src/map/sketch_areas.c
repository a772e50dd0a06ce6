#include "map/sketch.h"

#include <sortie/label.h>

#include <stdio.h>

// A name that says what the ground is gets the colour that one would expect. The first match counts.
static const struct {
    const char *word;
    uint32_t colour;
} telling_names[] = {{"deep", 0x1445B8FF},  {"water", 0x409EEDFF},  {"river", 0x409EEDFF},
                     {"grass", 0x54A83DFF}, {"rock", 0x99663DFF},   {"road", 0xF5CC6BFF},
                     {"mud", 0x6B471FFF},   {"poison", 0x9440CCFF}, {"fire", 0xFA6B1AFF}};

static const uint32_t other_colours[] = {0x1AA89EFF, 0xE65C9EFF, 0xB8C21AFF, 0x6B66E6FF,
                                         0xEB8C61FF, 0x146B47FF, 0x9E244DFF, 0x8CE0B3FF};

// The word is in lower case, and the name in either.
static bool holds_word(const char *name, const char *word) {
    for (; *name; name++) {
        size_t length = 0;
        while (word[length] && (name[length] | ('a' - 'A')) == word[length])
            length++;
        if (!word[length])
            return true;
    }
    return false;
}

// Zero if the name suggests none that earlier areas have left.
static uint32_t suggest_colour(const char *name, const uint32_t *earlier, uint32_t count) {
    for (size_t index = 0; index < COUNT_OF(telling_names); index++) {
        bool fits = holds_word(name, telling_names[index].word);
        for (uint32_t area = 0; fits && area < count; area++)
            fits = earlier[area] != telling_names[index].colour;
        if (fits)
            return telling_names[index].colour;
    }
    return 0;
}

void srt_choose_area_colours(const sortie_geometry *geometry, uint32_t colours[SORTIE_AREA_COUNT]) {
    for (uint32_t area = 0, others = 0; area < SORTIE_AREA_COUNT; area++) {
        const sortie_label *label = sortie_label_get(geometry, SORTIE_LABEL_AREA, area);
        uint32_t told = label ? suggest_colour(label->name, colours, area) : 0;
        colours[area] = told ? told : other_colours[others++ % COUNT_OF(other_colours)];
    }
}

uint32_t srt_colour_of_areas(const uint32_t colours[SORTIE_AREA_COUNT], uint32_t areas, uint32_t plain) {
    for (uint32_t area = SORTIE_AREA_COUNT; area-- > 0;)
        if (areas >> area & 1)
            return colours[area];
    return plain;
}

void srt_sketch_areas(sortie_sketch *sketch, const sortie_geometry *geometry, uint32_t areas) {
    for (uint32_t area = 0; areas; area++, areas >>= 1) {
        if (!(areas & 1))
            continue;
        const sortie_label *label = sortie_label_get(geometry, SORTIE_LABEL_AREA, area);
        char number[sizeof "4294967295"];
        if (!label)
            snprintf(number, sizeof number, "%u", (unsigned)area);
        sortie_sketch_add_word(sketch, "area", label ? label->name : number);
    }
}
