// A node is a letter for its kind, its key and its text, each ending in a zero. A list or a mapping is followed by its
// children and a full stop.
#include "config/compiled.h"

#include <string.h>

enum { PLAIN = 'p', QUOTED = 'q', SEQUENCE = 's', MAPPING = 'm', END = '.' };

static size_t put(char *bytes, size_t size, const char *text, size_t length) {
    if (bytes)
        memcpy(bytes + size, text, length);
    return size + length;
}

static size_t put_node(const ConfigNode *node, char *bytes, size_t size) {
    char letter = node->kind == CONFIG_MAPPING    ? MAPPING
                  : node->kind == CONFIG_SEQUENCE ? SEQUENCE
                  : node->quoted                  ? QUOTED
                                                  : PLAIN;
    const char *key = node->key ? node->key : "";
    size =
        put(bytes, put(bytes, put(bytes, size, &letter, 1), key, strlen(key) + 1), node->text, strlen(node->text) + 1);
    for (const ConfigNode *child = node->first; child; child = child->next)
        size = put_node(child, bytes, size);
    return node->kind == CONFIG_SCALAR ? size : put(bytes, size, &(char){END}, 1);
}

size_t config_compile(const ConfigNode *root, char *bytes) {
    return put_node(root, bytes, 0);
}

// `last` is the parent's last child so far, or null.
static ConfigNode *append(ConfigDocument *document, ConfigNode *parent, ConfigNode *last, ConfigNode content) {
    ConfigNode *node = config_allocate(document, 1, sizeof *node);
    if (!node)
        return NULL;
    *node = content;
    node->parent = parent;
    if (!parent || parent->kind != CONFIG_MAPPING)
        node->key = NULL;
    if (parent) {
        node->index = parent->count++;
        *(last ? &last->next : &parent->first) = node;
    }
    return node;
}

ConfigNode *config_add_node(ConfigDocument *document, const ConfigNode *parent, ConfigKind kind, const char *key,
                            const char *text) {
    const ConfigNode *last = parent ? parent->first : NULL;
    while (last && last->next)
        last = last->next;
    return append(document, (ConfigNode *)parent, (ConfigNode *)last,
                  (ConfigNode){.kind = kind, .key = key, .text = text});
}

typedef struct Cursor {
    const char *at, *end;
} Cursor;

// Null if the bytes end first.
static const char *take_text(Cursor *cursor) {
    const char *text = cursor->at, *zero = text < cursor->end ? memchr(text, 0, (size_t)(cursor->end - text)) : NULL;
    cursor->at = zero ? zero + 1 : cursor->end;
    return zero ? text : NULL;
}

static ConfigNode *take_node(ConfigDocument *document, Cursor *cursor, ConfigNode *parent, ConfigNode *last,
                             int depth) {
    const char *head = take_text(cursor), *text = take_text(cursor);
    if (!text || !head[0] || depth > CONFIG_MAX_DEPTH)
        return NULL;
    ConfigKind kind = head[0] == MAPPING ? CONFIG_MAPPING : head[0] == SEQUENCE ? CONFIG_SEQUENCE : CONFIG_SCALAR;
    ConfigNode *node = append(document, parent, last,
                              (ConfigNode){.kind = kind, .quoted = head[0] == QUOTED, .key = head + 1, .text = text});
    if (!node || kind == CONFIG_SCALAR)
        return node;
    for (ConfigNode *child = NULL; cursor->at == cursor->end || *cursor->at != END;)
        if (!(child = take_node(document, cursor, node, child, depth + 1)))
            return NULL;
    cursor->at++;
    return node;
}

bool config_load(ConfigDocument *document, const char *name, const char *bytes, size_t size) {
    *document = (ConfigDocument){.name = name};
    Cursor cursor = {bytes, bytes + size};
    document->root = take_node(document, &cursor, NULL, NULL, 0);
    return (document->root && cursor.at == cursor.end) || config_fail(document, NULL, "the compiled form is damaged");
}
