#include "tools/xml.h"

#include "tools/text.h"

#include <libxml/xmlwriter.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

// XML cannot hold most control characters, or U+FFFE and U+FFFF, even escaped.
static xmlChar *copy_as_xml(const char *text) {
    char *valid = text_copy_as_utf8(text);
    for (char *at = valid; *at; at++) {
        if (strncmp(at, "\xEF\xBF\xBE", 3) == 0 || strncmp(at, "\xEF\xBF\xBF", 3) == 0)
            at[2] = '\xBD';
        else if ((unsigned char)*at < ' ' && *at != '\n' && *at != '\t')
            *at = '?';
    }
    return (xmlChar *)valid;
}

static int write_to_stream(void *stream, const char *bytes, int size) {
    fwrite(bytes, 1, (size_t)size, stream); // output_commit reports a failure, with its cause
    return size;
}

bool xml_open(Xml *xml, const char *path, Failure *failure) {
    if (!output_open(&xml->output, path, failure))
        return false;
    xml->writer = xmlNewTextWriter(xmlOutputBufferCreateIO(write_to_stream, NULL, xml->output.stream, NULL));
    if (!xml->writer) {
        output_abandon(&xml->output);
        return REFUSE(failure, "%s: out of memory", path);
    }
    xmlTextWriterSetIndent(xml->writer, 1);
    xmlTextWriterStartDocument(xml->writer, NULL, "UTF-8", NULL);
    return true;
}

bool xml_commit(Xml *xml, Failure *failure) {
    xmlTextWriterEndDocument(xml->writer);
    xmlFreeTextWriter(xml->writer);
    return output_commit(&xml->output, failure);
}

void xml_begin(Xml *xml, const char *element) {
    xmlTextWriterStartElement(xml->writer, (const xmlChar *)element);
}

void xml_end(Xml *xml) {
    xmlTextWriterEndElement(xml->writer);
}

void xml_add_text(Xml *xml, const char *text) {
    xmlChar *valid = copy_as_xml(text);
    xmlTextWriterWriteString(xml->writer, valid);
    free(valid);
}

void xml_set(Xml *xml, const char *attribute, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_format_list(format, arguments);
    va_end(arguments);
    xmlChar *valid = copy_as_xml(text);
    xmlTextWriterWriteAttribute(xml->writer, (const xmlChar *)attribute, valid);
    free(valid);
    free(text);
}
