// A document's tree as plain bytes, which are read back without a YAML parser. The same schemas then read the same
// tree, so whatever a scenario may say reaches the debugger with no further work.
#ifndef SORTIE_CONFIG_COMPILED_H
#define SORTIE_CONFIG_COMPILED_H

#include "config/document.h"

// Returns the size, and writes the bytes unless `bytes` is null.
size_t config_compile(const ConfigNode *root, char *bytes);

// As config_parse, but the bytes too must outlive the document.
bool config_load(ConfigDocument *document, const char *name, const char *bytes, size_t size);

// A node that code makes, at the end of a list or mapping unless `parent` is null. Null when memory runs out.
ConfigNode *config_add_node(ConfigDocument *document, const ConfigNode *parent, ConfigKind kind, const char *key,
                            const char *text);

#endif
