// All the posts of a map, and what each is worth against a threat.
#ifndef SORTIE_TOOLS_POST_LIST_H
#define SORTIE_TOOLS_POST_LIST_H

#include "tools/map_source.h"
#include "tools/picture.h"

#include <sortie/posts.h>

typedef struct JudgedPost {
    sortie_post post;
    sortie_verdict verdict; // known only with a threat
} JudgedPost;

// Starts zeroed, but for the threat. Release with free(posts.items).
typedef struct PostList {
    OptionalPosition threat; // its eye
    LIST(JudgedPost) posts;
    double seconds; // spent on generating
} PostList;

bool post_list_fill(const MapSource *source, PostList *list, Failure *failure);

enum { POST_MARKER_SETS = 5 };

// By kind, with their facings; or with a threat, by their worth, with the steps that they fire from. Release each set
// with free(markers.items).
void post_list_mark(const PostList *list, MarkerSet sets[POST_MARKER_SETS]);

#endif
