// The compiled form of a document, against the tree that libyaml gave.
#include "support/check.h"

#include "config/compiled.h"

static const char text[] = "a: &x {b: [1, '2', [], {}], '': \"\"}\nc: {<<: *x, d: . </script>}\n";

static void require_equal(const ConfigNode *one, const ConfigNode *other) {
    assert_true(one->kind == other->kind && one->quoted == other->quoted && one->count == other->count);
    assert_true(one->index == other->index && !one->key == !other->key);
    assert_string_equal(one->text, other->text);
    if (one->key && other->key)
        assert_string_equal(one->key, other->key);
    for (one = one->first, other = other->first; one && other; one = one->next, other = other->next)
        require_equal(one, other);
    assert_true(!one && !other);
}

static void it_reads_back_as_the_same_tree_unless_it_is_cut_short(void **state) {
    (void)state;
    ConfigDocument parsed, loaded;
    assert_true(config_parse(&parsed, "a.yaml", text, strlen(text)));
    char bytes[256];
    size_t size = config_compile(parsed.root, NULL);
    assert_in_range(size, 1, sizeof bytes);
    assert_int_equal(config_compile(parsed.root, bytes), size);
    assert_true(config_load(&loaded, "a", bytes, size));
    require_equal(parsed.root, loaded.root);
    config_free(&loaded);
    config_free(&parsed);
    for (size_t cut = 0; cut < size; cut++) {
        assert_false(config_load(&loaded, "a", bytes, cut));
        assert_non_null(strstr(loaded.message, "damaged"));
        config_free(&loaded);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_reads_back_as_the_same_tree_unless_it_is_cut_short)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
