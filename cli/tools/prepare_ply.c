// Checks that a PLY holds all that its header promises.
#include "tools/loading.h"

#include "tools/text.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PROPERTIES = 128, MAX_ELEMENTS = 16, MAX_WORDS = 4 };

// Sizes in bytes. `count_size` is 0 unless the property is a list.
typedef struct Property {
    uint8_t count_size, item_size;
} Property;

typedef struct Element {
    uint64_t count;
    int property_count;
    Property properties[MAX_PROPERTIES];
} Element;

typedef struct Header {
    bool big_endian;
    int element_count;
    Element elements[MAX_ELEMENTS];
    size_t line_count;
} Header;

// 0 for an unknown type.
static uint8_t size_of_type(const char *name) {
    static const struct {
        const char *name;
        uint8_t size;
    } types[] = {{"char", 1},  {"int8", 1},  {"short", 2},   {"int16", 2},  {"int", 4},
                 {"int32", 4}, {"float", 4}, {"float32", 4}, {"double", 8}, {"float64", 8}};
    for (size_t index = 0; index < sizeof types / sizeof *types; index++) {
        if (strcmp(name + (*name == 'u'), types[index].name) == 0)
            return types[index].size;
    }
    return 0;
}

static bool add_property(Header *header, const char *const *words) {
    if (header->element_count == 0)
        return false;
    Element *element = &header->elements[header->element_count - 1];
    bool list = strcmp(words[1], "list") == 0;
    Property property = {list ? size_of_type(words[2]) : 0, size_of_type(words[list ? 3 : 1])};
    if (element->property_count == MAX_PROPERTIES || !property.item_size || (list && !property.count_size))
        return false;
    element->properties[element->property_count++] = property;
    return true;
}

static bool read_header_line(Header *header, char *line) {
    const char *words[MAX_WORDS];
    char *rest = NULL;
    for (int index = 0; index < MAX_WORDS; index++) {
        const char *word = strtok_r(index ? NULL : line, " \t\r", &rest);
        words[index] = word ? word : "";
    }
    if (strcmp(words[0], "property") == 0)
        return add_property(header, words);
    if (strcmp(words[0], "format") == 0)
        header->big_endian = strcmp(words[1], "binary_big_endian") == 0;
    if (strcmp(words[0], "element") != 0)
        return true;
    if (header->element_count == MAX_ELEMENTS)
        return false;
    header->elements[header->element_count++].count = strtoull(words[2], NULL, 10);
    return true;
}

// Returns the start of the body, or null.
static const char *read_header(const FileBytes *bytes, Header *header, Failure *failure) {
    const char *end = strstr(bytes->data, "\nend_header");
    const char *body = end ? strchr(end + 1, '\n') : NULL;
    if (!body) {
        failure_set(failure, "the file is cut short or not a PLY: it has no end_header line");
        return NULL;
    }
    size_t length = (size_t)(body - bytes->data);
    char *copy = memcpy(memory_allocate(length + 1, 1), bytes->data, length), *cursor = copy;
    bool sound = true;
    for (char *line; sound && (line = text_take_line(&cursor)); header->line_count++)
        sound = read_header_line(header, line);
    free(copy);
    if (!sound)
        failure_set(failure, "line %zu: not a valid line of a PLY header", header->line_count);
    return sound ? body + 1 : NULL;
}

static bool pass_binary_item(const Element *element, bool big_endian, const char **cursor, const char *end) {
    for (int index = 0; index < element->property_count; index++) {
        Property property = element->properties[index];
        if (end - *cursor < property.count_size)
            return false;
        uint64_t count = property.count_size ? 0 : 1;
        for (int byte = 0; byte < property.count_size; byte++)
            count = count << 8 | (uint8_t)(*cursor)[big_endian ? byte : property.count_size - 1 - byte];
        *cursor += property.count_size;
        if (count > (uint64_t)(end - *cursor) / property.item_size)
            return false;
        *cursor += count * property.item_size;
    }
    return true;
}

static bool take_text_number(const char **cursor, double *number) {
    *cursor += strspn(*cursor, " \t");
    if (**cursor == '\n')
        return false;
    char *end = NULL;
    *number = strtod(*cursor, &end);
    bool found = end != *cursor;
    *cursor = end;
    return found;
}

static bool pass_text_item(const Element *element, const char **cursor) {
    *cursor += strspn(*cursor, " \t\n");
    for (int index = 0; index < element->property_count; index++) {
        double count = 1, number = 0;
        if (element->properties[index].count_size && !take_text_number(cursor, &count))
            return false;
        for (uint64_t item = 0; (double)item < count; item++) {
            if (!take_text_number(cursor, &number))
                return false;
        }
    }
    *cursor += strcspn(*cursor, "\n");
    return true;
}

bool prepare_ply(FileBytes *bytes, Failure *failure) {
    bool binary = strstr(bytes->data, "format binary") != NULL;
    if (!binary && !text_decode(bytes, failure))
        return false;
    Header header = {0};
    const char *cursor = read_header(bytes, &header, failure), *end = bytes->data + bytes->size;
    if (!cursor)
        return false;
    for (int index = 0; index < header.element_count; index++) {
        const Element *element = &header.elements[index];
        for (uint64_t item = 0; item < element->count; item++) {
            bool passed =
                element->property_count && (binary ? pass_binary_item(element, header.big_endian, &cursor, end)
                                                   : pass_text_item(element, &cursor));
            if (!passed)
                return REFUSE(failure, "the file is damaged or cut short at item %llu of %llu in element %d",
                              (unsigned long long)item + 1, (unsigned long long)element->count, index + 1);
        }
    }
    if (!binary && end[-1] != '\n')
        bytes->data[bytes->size++] = '\n'; // in place of the closing zero: Assimp loses a last line that has no end
    return true;
}
