// libFuzzer's way in, to the parser that SORTIE_PARSER names. Its seeds are put in the folder "corpus".
#include "formats/samples.h"
#include "fuzz/parser.h"
#include "support/check.h"
#include "tools/text.h"

int LLVMFuzzerInitialize(const int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);

static const Parser *parser;

static void add_to_corpus(const char *seed) {
    FileBytes bytes = sample_read(seed);
    char *path = text_format("corpus/%s", seed);
    Failure failure;
    require(parser_try(parser, bytes.data, bytes.size, &failure) && folder_make("corpus", &failure) &&
                file_write(path, bytes.data, bytes.size, &failure),
            "%s: %s", seed, failure.message);
    free(path);
    free(bytes.data);
}

int LLVMFuzzerInitialize(const int *count, char ***arguments) {
    (void)count, (void)arguments;
    setenv("CMOCKA_TEST_ABORT", "1", true); // or a failed check would exit, and leave no stack
    const char *name = getenv("SORTIE_PARSER");
    parser = name ? parser_find(name) : NULL;
    require(parser, "SORTIE_PARSER must name a parser of tests/fuzz");
    parsers_write_seeds();
    for (const char *const *seed = parser->seeds; *seed; seed++)
        add_to_corpus(*seed);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    parser_try(parser, bytes, size, &(Failure){0});
    return 0;
}

// Most of libFuzzer's own changes shift what follows, which little in a binary file survives.
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    Random random = random_make(seed);
    return random_below(&random, parser->is_text ? 2 : 4) > 0
               ? parser_mutate(parser, (char *)bytes, size, capacity, &random)
               : LLVMFuzzerMutate(bytes, size, capacity);
}
