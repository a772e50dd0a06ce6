// Writes an XML file through libxml2. Any name that a user chose stays text, whatever bytes it holds.
#ifndef SORTIE_TOOLS_XML_H
#define SORTIE_TOOLS_XML_H

#include "tools/files.h"

typedef struct Xml {
    OutputFile output;
    struct _xmlTextWriter *writer; // NOLINT(clang-diagnostic-reserved-identifier): libxml2's name
} Xml;

bool xml_open(Xml *xml, const char *path, Failure *failure);

// Ends the elements that are still open, and gives the file its name.
bool xml_commit(Xml *xml, Failure *failure);

void xml_begin(Xml *xml, const char *element);
void xml_end(Xml *xml);
void xml_add_text(Xml *xml, const char *text);
__attribute__((format(printf, 3, 4))) void xml_set(Xml *xml, const char *attribute, const char *format, ...);

#endif
