#include "config/document.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct ConfigBlock {
    struct ConfigBlock *next;
    max_align_t contents[];
} ConfigBlock;

void *config_allocate(ConfigDocument *document, size_t count, size_t size) {
    if (size > 0 && count > (CONFIG_MAX_MEMORY - document->memory) / size) {
        config_fail(document, NULL, "what it describes would take more than %d MB, counting what aliases repeat",
                    CONFIG_MAX_MEMORY >> 20);
        return NULL;
    }
    ConfigBlock *block = calloc(1, sizeof *block + count * size);
    if (!block) {
        config_fail(document, NULL, "out of memory");
        return NULL;
    }
    block->next = document->blocks;
    document->blocks = block;
    document->memory += count * size;
    return block->contents;
}

void config_free(ConfigDocument *document) {
    while (document->blocks) {
        ConfigBlock *block = document->blocks;
        document->blocks = block->next;
        free(block);
    }
    document->root = NULL;
    document->memory = 0;
}

const ConfigNode *config_find(const ConfigNode *mapping, const char *key) {
    if (!mapping || mapping->kind != CONFIG_MAPPING)
        return NULL;
    const ConfigNode *child = mapping->first;
    while (child && strcmp(child->key, key) != 0)
        child = child->next;
    return child;
}

// Writes, for example, " npcs[2].speed:".
static void write_path(const ConfigNode *node, char *text, size_t capacity) {
    const ConfigNode *ancestors[CONFIG_MAX_DEPTH + 1];
    size_t depth = 0, length = 0;
    for (; node->parent; node = node->parent)
        ancestors[depth++] = node;
    while (depth > 0 && length < capacity) {
        node = ancestors[--depth];
        const char *before = length == 0 ? " " : ".", *after = depth == 0 ? ":" : "";
        if (node->key)
            length += (size_t)snprintf(text + length, capacity - length, "%s%.60s%s", before, node->key, after);
        else
            length += (size_t)snprintf(text + length, capacity - length, "[%u]%s", node->index, after);
    }
}

static size_t write_origin(const ConfigDocument *document, const ConfigNode *node, char text[CONFIG_MESSAGE_SIZE]) {
    char line[16] = "", path[CONFIG_MESSAGE_SIZE / 4] = "";
    if (node) {
        snprintf(line, sizeof line, "%u:", node->line);
        write_path(node, path, sizeof path);
    }
    return (size_t)snprintf(text, CONFIG_MESSAGE_SIZE, "%.400s:%s%s ", document->name, line, path);
}

const char *config_locate(ConfigDocument *document, const ConfigNode *node) {
    char text[CONFIG_MESSAGE_SIZE];
    size_t length = write_origin(document, node, text);
    char *origin = config_allocate(document, length + 1, 1);
    return origin ? memcpy(origin, text, length) : NULL;
}

bool config_fail(ConfigDocument *document, const ConfigNode *node, const char *format, ...) {
    char *message = document->message;
    size_t length = write_origin(document, node, message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message + length, CONFIG_MESSAGE_SIZE - length, format, arguments);
    va_end(arguments);
    return false;
}
