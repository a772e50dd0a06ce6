// The layout of a map, or of the part around one place, as plain lists and as a picture.
#ifndef SORTIE_TOOLS_LAYOUT_LIST_H
#define SORTIE_TOOLS_LAYOUT_LIST_H

#include "tools/map_source.h"
#include "tools/picture.h"

#include <sortie/layout.h>

typedef LIST(sortie_passage) PassageList;

typedef struct LayoutList {
    sortie_layout_settings settings;
    OptionalPosition at;
    float range;

    LIST(sortie_room) rooms;
    LIST(Plan) grounds; // by room
    PassageList passages;
    uint32_t room; // of the place, as are the exits
    PassageList exits;
    double seconds;
} LayoutList;

LayoutList layout_list_default(void);
bool layout_list_fill(const MapSource *source, LayoutList *list, Failure *failure);
bool layout_list_draw(const MapSource *source, const LayoutList *list, PictureSettings settings, const char *path,
                      Failure *failure);
void layout_list_release(LayoutList *list);

typedef struct LayoutName {
    char text[SORTIE_VOLUME_NAME_SIZE];
} LayoutName;

// Empty unless it is authored, and has one.
LayoutName layout_name_of(const MapSource *source, sortie_volume volume);

#endif
