// A YAML (or JSON) file as a tree whose nodes know their line and their key, so that any fault can be pointed at.
#ifndef SORTIE_CONFIG_DOCUMENT_H
#define SORTIE_CONFIG_DOCUMENT_H

#include <sortie/collision.h>

#include <stdbool.h>
#include <stddef.h>

enum {
    CONFIG_MAX_BYTES = 64 << 20,
    CONFIG_MAX_DEPTH = 32,
    CONFIG_MAX_NODES = 1 << 20, // counting what aliases stand for
    CONFIG_MAX_ANCHORS = 1 << 16,
    CONFIG_MAX_MEMORY = 128 << 20, // for the tree and all that is read from it
    CONFIG_MESSAGE_SIZE = 1024,
};

typedef enum ConfigKind { CONFIG_SCALAR, CONFIG_SEQUENCE, CONFIG_MAPPING } ConfigKind;

typedef struct ConfigNode {
    ConfigKind kind;
    bool quoted;      // a scalar that is text whatever it looks like
    uint32_t line;    // from 1; that of its key, if it has one
    uint32_t index;   // among its parent's children
    uint32_t count;   // of children
    const char *key;  // null unless the parent is a mapping
    const char *text; // empty unless a scalar
    const struct ConfigNode *parent, *first, *next;
} ConfigNode;

// Owns the tree and everything that is read from it.
typedef struct ConfigDocument {
    const char *name;
    const ConfigNode *root;
    void *context;          // for readers that need to know what was read before them
    sortie_geometry *level; // whose labels give meaning to names, or null
    bool awaits_level;      // names are taken on trust, for the document will be read again
    bool level_is_partial;  // it may lack materials that the whole level has
    struct ConfigBlock *blocks;
    size_t memory;                     // in those
    char message[CONFIG_MESSAGE_SIZE]; // "NAME:LINE: KEY: what is wrong", once a call has returned false or null
} ConfigDocument;

// The bytes are UTF-8, or UTF-16 with a byte order mark. `name` is for messages, and must outlive the document.
// Free the document whether or not this succeeds.
bool config_parse(ConfigDocument *document, const char *name, const void *bytes, size_t size);
void config_free(ConfigDocument *document);

// Zeroed memory that lasts as long as the document.
void *config_allocate(ConfigDocument *document, size_t count, size_t size);

// The value of a mapping's key, or null. `mapping` may be null.
const ConfigNode *config_find(const ConfigNode *mapping, const char *key);

// How a message about the node would start, such as "a.yaml:3: npcs[0]: ". Null if memory runs out.
const char *config_locate(ConfigDocument *document, const ConfigNode *node);

// Sets the document's message and returns false. `node` may be null for the file as a whole.
#ifdef __GNUC__
__attribute__((format(printf, 3, 4)))
#endif
bool config_fail(ConfigDocument *document, const ConfigNode *node, const char *format, ...);

#endif
