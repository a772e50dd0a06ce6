// Builds the tree from libyaml's events rather than with its loader, so that limits stop a bad file as it is read.
// An alias shares the children of its anchor, but counts for as many nodes as a copy would have.
#include "config/document.h"

#include "config/names.h"

#include <ctype.h>
#include <string.h>
#include <yaml.h>

typedef struct Anchor {
    const char *name;
    const ConfigNode *node;
    uint32_t weight; // the nodes that it stands for; zero until its end has been read
    const struct Anchor *next;
} Anchor;

// A list or mapping whose end has not been read yet.
typedef struct Level {
    ConfigNode *node, *last_child;
    Anchor *anchor;
    uint32_t nodes_before;
    const char *key; // read, and waiting for its value
    uint32_t key_line;
} Level;

typedef struct Builder {
    ConfigDocument *document;
    Level levels[CONFIG_MAX_DEPTH];
    uint32_t depth, node_count, anchor_count;
    const Anchor *anchors[CONFIG_NAME_BUCKETS]; // the latest first
    ConfigNode here;                            // stands for the current line in messages
} Builder;

static const char *copy_text(Builder *builder, const yaml_char_t *text) {
    size_t size = strlen((const char *)text) + 1;
    char *copy = config_allocate(builder->document, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

static bool count_nodes(Builder *builder, uint32_t count) {
    builder->node_count += count;
    return builder->node_count <= CONFIG_MAX_NODES ||
           config_fail(builder->document, &builder->here, "more than %d values, counting those that aliases repeat",
                       CONFIG_MAX_NODES);
}

static bool wants_key(const Builder *builder) {
    if (builder->depth == 0)
        return false;
    const Level *level = &builder->levels[builder->depth - 1];
    return level->node->kind == CONFIG_MAPPING && !level->key;
}

static void attach(Level *level, ConfigNode *node) {
    node->parent = level->node;
    node->index = level->node->count++;
    node->key = level->key;
    if (level->key)
        node->line = level->key_line;
    *(level->last_child ? &level->last_child->next : &level->node->first) = node;
    level->last_child = node;
    level->key = NULL;
}

static ConfigNode *add_node(Builder *builder, ConfigKind kind) {
    if (wants_key(builder)) {
        config_fail(builder->document, &builder->here, "a key must be a plain word");
        return NULL;
    }
    ConfigNode *node = count_nodes(builder, 1) ? config_allocate(builder->document, 1, sizeof *node) : NULL;
    if (!node)
        return NULL;
    *node = (ConfigNode){.kind = kind, .line = builder->here.line, .text = ""};
    if (builder->depth > 0)
        attach(&builder->levels[builder->depth - 1], node);
    else
        builder->document->root = node;
    return node;
}

static Anchor *add_anchor(Builder *builder, const yaml_char_t *name, const ConfigNode *node, uint32_t weight) {
    if (++builder->anchor_count > CONFIG_MAX_ANCHORS) {
        config_fail(builder->document, &builder->here, "more than %d anchors", CONFIG_MAX_ANCHORS);
        return NULL;
    }
    Anchor *anchor = config_allocate(builder->document, 1, sizeof *anchor);
    if (!anchor)
        return NULL;
    const Anchor **bucket = &builder->anchors[config_name_bucket((const char *)name)];
    *anchor = (Anchor){copy_text(builder, name), node, weight, *bucket};
    *bucket = anchor;
    return anchor->name ? anchor : NULL;
}

static bool add_scalar(Builder *builder, const yaml_event_t *event) {
    if (memchr(event->data.scalar.value, 0, event->data.scalar.length))
        return config_fail(builder->document, &builder->here, "text must not hold a zero byte");
    const char *text = copy_text(builder, event->data.scalar.value);
    if (!text)
        return false;
    if (wants_key(builder)) {
        builder->levels[builder->depth - 1].key = text;
        builder->levels[builder->depth - 1].key_line = builder->here.line;
        return true;
    }
    ConfigNode *node = add_node(builder, CONFIG_SCALAR);
    if (!node)
        return false;
    node->text = text;
    node->quoted = event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    return !event->data.scalar.anchor || add_anchor(builder, event->data.scalar.anchor, node, 1);
}

static bool add_alias(Builder *builder, const char *name) {
    const Anchor *anchor = builder->anchors[config_name_bucket(name)];
    while (anchor && strcmp(anchor->name, name) != 0)
        anchor = anchor->next;
    if (!anchor || anchor->weight == 0)
        return config_fail(builder->document, &builder->here, "the alias *%.60s %s", name,
                           anchor ? "is inside its own anchor" : "has no anchor before it");
    ConfigNode *node = add_node(builder, anchor->node->kind);
    if (!node)
        return false;
    node->quoted = anchor->node->quoted;
    node->text = anchor->node->text;
    node->first = anchor->node->first;
    node->count = anchor->node->count;
    return count_nodes(builder, anchor->weight - 1);
}

static bool open_level(Builder *builder, ConfigKind kind, const yaml_char_t *anchor) {
    if (builder->depth == CONFIG_MAX_DEPTH)
        return config_fail(builder->document, &builder->here, "nested more than %d deep", CONFIG_MAX_DEPTH);
    Level level = {.nodes_before = builder->node_count};
    level.node = add_node(builder, kind);
    if (!level.node)
        return false;
    level.anchor = anchor ? add_anchor(builder, anchor, level.node, 0) : NULL;
    builder->levels[builder->depth++] = level;
    return !anchor || level.anchor;
}

static void close_level(Builder *builder) {
    const Level *level = &builder->levels[--builder->depth];
    if (level->anchor)
        level->anchor->weight = builder->node_count - level->nodes_before;
}

static bool take_event(Builder *builder, const yaml_event_t *event) {
    builder->here.line = (uint32_t)event->start_mark.line + 1;
    switch (event->type) {
    case YAML_DOCUMENT_START_EVENT:
        return !builder->document->root ||
               config_fail(builder->document, &builder->here, "a second document starts here; a file holds one");
    case YAML_SCALAR_EVENT:
        return add_scalar(builder, event);
    case YAML_ALIAS_EVENT:
        return add_alias(builder, (const char *)event->data.alias.anchor);
    case YAML_SEQUENCE_START_EVENT:
        return open_level(builder, CONFIG_SEQUENCE, event->data.sequence_start.anchor);
    case YAML_MAPPING_START_EVENT:
        return open_level(builder, CONFIG_MAPPING, event->data.mapping_start.anchor);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        if (builder->depth > 0)
            close_level(builder);
        return true;
    default:
        return true;
    }
}

static bool line_has(const char *line, const char *end, const char *wanted) {
    for (size_t length = strlen(wanted); line + length <= end && *line != '\n'; line++)
        if (memcmp(line, wanted, length) == 0)
            return true;
    return false;
}

// libyaml's own words for these slips name no cause. It may notice one a line late. Null if there is none.
static const char *find_slip(const char *line, const char *end, bool is_first) {
    if (line < end && *line == '\t')
        return "the line is indented with a tab; YAML needs spaces";
    if (line_has(line, end, ":\xC2\xA0"))
        return "a no-break space follows the colon; type an ordinary one";
    if (is_first && line < end && isalnum((unsigned char)*line) && !line_has(line, end, ":"))
        return "the line has no \"key:\"; if it is a title, start it with #";
    return line_has(line, end, "```") ? "remove the ``` of Markdown" : NULL;
}

// Replaces the message if it finds one.
static void report_slip(ConfigDocument *document, const char *text, size_t size, size_t faulty_line) {
    const char *line = text, *end = text + size;
    for (uint32_t number = 0; line && number <= faulty_line; number++) {
        const char *slip = number == 0 || number + 1 >= faulty_line ? find_slip(line, end, number == 0) : NULL;
        if (slip) {
            config_fail(document, &(ConfigNode){.line = number + 1}, "%s", slip);
            return;
        }
        line = memchr(line, '\n', (size_t)(end - line));
        line = line ? line + 1 : NULL;
    }
}

static bool report_syntax(ConfigDocument *document, const yaml_parser_t *parser) {
    if (parser->error == YAML_MEMORY_ERROR)
        return config_fail(document, NULL, "out of memory");
    if (parser->error == YAML_READER_ERROR)
        return config_fail(document, NULL, "not YAML text: %s at byte %zu", parser->problem, parser->problem_offset);
    ConfigNode here = {.line = (uint32_t)parser->problem_mark.line + 1};
    if (!parser->context)
        return config_fail(document, &here, "%s", parser->problem);
    return config_fail(document, &here, "%s (%s that starts on line %zu)", parser->problem, parser->context,
                       parser->context_mark.line + 1);
}

static bool take_events(ConfigDocument *document, yaml_parser_t *parser) {
    Builder builder = {.document = document};
    for (;;) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event))
            return report_syntax(document, parser);
        bool ended = event.type == YAML_STREAM_END_EVENT, taken = take_event(&builder, &event);
        yaml_event_delete(&event);
        if (ended || !taken)
            return taken;
    }
}

bool config_parse(ConfigDocument *document, const char *name, const void *bytes, size_t size) {
    *document = (ConfigDocument){.name = name};
    if (size > CONFIG_MAX_BYTES)
        return config_fail(document, NULL, "the file is larger than %d MB", CONFIG_MAX_BYTES >> 20);
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        return config_fail(document, NULL, "out of memory");
    yaml_parser_set_input_string(&parser, size > 0 ? bytes : "", size);
    bool parsed = take_events(document, &parser);
    if (parser.error == YAML_SCANNER_ERROR || parser.error == YAML_PARSER_ERROR)
        report_slip(document, bytes, size, parser.problem_mark.line);
    yaml_parser_delete(&parser);
    return parsed && (document->root || config_fail(document, NULL, "the file is empty"));
}
