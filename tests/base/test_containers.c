#include "base/heap.h"
#include "base/pool.h"
#include "base/table.h"
#include "support/check.h"
#include "support/test_host.h"

enum { MOST_KEYS = 3000 };

static int compare_keys(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static void sorting_and_the_heap_agree_with_the_c_library(void **state) {
    (void)state;
    static uint64_t keys[MOST_KEYS], expected[MOST_KEYS];
    TestHost test;
    test_host_init(&test, 0);
    Random random = random_make(1);
    Heap heap = {0};
    for (size_t count = 0; count < MOST_KEYS; count += 1 + count / 4)
        for (size_t pattern = 0; pattern < 6; pattern++) {
            for (size_t index = 0; index < count; index++) {
                const uint64_t choices[] = {random_next(&random), index, ~index, 7, index % 3, index * (count - index)};
                keys[index] = expected[index] = choices[pattern];
                assert_true(heap_push(&test.host, &heap, keys[index]));
            }
            qsort(expected, count, sizeof *expected, compare_keys);
            srt_sort_keys(keys, count);
            for (size_t index = 0; index < count; index++)
                assert_true(keys[index] == expected[index] && heap_pop(&heap) == expected[index]);
        }
    ARRAY_RELEASE(&test.host, heap);
}

static void keys_order_by_value_and_then_by_index(void **state) {
    (void)state;
    const float rising[] = {-INFINITY, -1e30F, -1, -1e-40F, 0, 1e-40F, 1, 1.0000001F, INFINITY};
    for (uint32_t index = 1; index < COUNT_OF(rising); index++) {
        assert_true(sort_key(rising[index - 1], UINT32_MAX) < sort_key(rising[index], 0));
        assert_true(sort_key(rising[index], 1) < sort_key(rising[index], 2));
        assert_int_equal(sort_key_index(sort_key(rising[index], index)), index);
    }
}

static void a_table_behaves_as_an_array_indexed_by_key(void **state) {
    (void)state;
    TestHost test;
    test_host_init(&test, 0);
    Random random = random_make(2);
    Table table = {0};
    uint32_t model[300], count = 0;
    memset(model, 0xff, sizeof model);
    for (uint32_t step = 0; step < 50000; step++) {
        uint32_t place = random_below(&random, COUNT_OF(model));
        uint64_t key = (uint64_t)place << (place % 3 * 20);
        assert_int_equal(table_get(&table, key), model[place]);
        count -= model[place] != TABLE_MISSING;
        model[place] = random_below(&random, 3) ? step : TABLE_MISSING;
        if (model[place] == TABLE_MISSING)
            srt_table_remove(&table, key);
        else
            count += srt_table_set(&test.host, &table, key, step);
        assert_int_equal(table.count, count);
    }
    srt_table_release(&test.host, &table);
    assert_int_equal(test.live, 0);
}

static void a_pool_reuses_slots_but_never_handles(void **state) {
    (void)state;
    TestHost test;
    test_host_init(&test, 0);
    Random random = random_make(3);
    Pool pool = pool_make(sizeof(uint64_t));
    uint64_t ids[50] = {0}, last_removed = 0;
    for (int step = 0; step < 5000; step++) {
        uint64_t *id = &ids[random_below(&random, COUNT_OF(ids))];
        if (*id) {
            assert_int_equal(*(uint64_t *)pool_get(&pool, *id), *id);
            srt_pool_remove(&pool, *id);
            last_removed = *id;
            *id = 0;
        } else {
            uint64_t *item = srt_pool_add(&test.host, &pool, id);
            assert_int_equal(*item, 0);
            *item = *id;
        }
        assert_true(!pool_get(&pool, last_removed) && !pool_get(&pool, 0));
    }
    assert_in_range(pool_slot_count(&pool), pool.live_count, COUNT_OF(ids));
    srt_pool_release(&test.host, &pool);
}

static sortie_status fill_containers(const sortie_host *host, void *context) {
    (void)context;
    ARRAY(uint32_t) array = {0};
    Table table = {0};
    Pool pool = pool_make(sizeof(uint32_t));
    uint32_t done = 0;
    uint64_t id;
    while (done < 100 && ARRAY_PUSH(host, array, done) && srt_table_set(host, &table, done, done) &&
           srt_pool_add(host, &pool, &id))
        done++;
    assert_int_equal(pool.live_count, done);
    for (uint32_t index = 0; index < done; index++)
        assert_true(array.items[index] == index && table_get(&table, index) == index);
    ARRAY_RELEASE(host, array);
    srt_table_release(host, &table);
    srt_pool_release(host, &pool);
    return done == 100 ? SORTIE_OK : SORTIE_ERROR_MEMORY;
}

static void containers_keep_their_items_when_memory_runs_out(void **state) {
    (void)state;
    test_host_fail_each_allocation(fill_containers, NULL);
}

static const char magic[MAGIC_SIZE] = "TESTING";

static void write_sample(Writer *writer) {
    srt_writer_open(writer, magic, 2);
    srt_write_u8(writer, 0xfe);
    srt_write_u32(writer, 0x04030201);
    srt_write_u16(writer, 0xfffd);
    srt_write_u64(writer, UINT64_MAX - 4);
    srt_write_f32(writer, -1.5F);
    srt_write_vec3(writer, (sortie_vec3){1e-300, 2, 3});
    srt_write_f64(writer, NAN);
}

static void a_stream_is_little_endian_and_reads_back_all_that_is_finite(void **state) {
    (void)state;
    unsigned char bytes[100];
    uint64_t size;
    Writer writer = writer_make(bytes, sizeof bytes), split = writer_make(NULL, 0);
    write_sample(&writer);
    assert_memory_equal(bytes + MAGIC_SIZE, "\2\0\0\0\xfe\1\2\3\4", 9);
    srt_write_bytes(&split, bytes, 3);
    srt_write_bytes(&split, bytes + 3, writer.size - 3);
    assert_int_equal(srt_writer_hash(&split), srt_writer_hash(&writer));
    assert_ok(srt_writer_close(&writer, &size, &error));
    Reader reader;
    assert_ok(srt_reader_open(&reader, bytes, size, magic, 3, "sample", &error));
    assert_true(reader.version == 2 && srt_read_u8(&reader) == 0xfe && srt_read_u32(&reader) == 0x04030201);
    assert_true(srt_read_u16(&reader) == 0xfffd && srt_read_u64(&reader) == UINT64_MAX - 4);
    assert_true(srt_read_f32(&reader) == -1.5F && srt_read_vec3(&reader).x == 1e-300 && !reader.failed);
    assert_fails(srt_reader_close(&reader, "sample", &error), SORTIE_ERROR_FORMAT, "sample");
    Reader counting = reader;
    srt_read_u32(&counting);
    assert_true(srt_read_count(&counting, 1) == 0 && counting.failed);
    assert_true(srt_read_f64(&reader) == 0 && reader.failed);
}

static void a_frame_notices_every_cut_and_every_flipped_bit(void **state) {
    (void)state;
    unsigned char bytes[100];
    uint64_t size;
    Writer cramped = writer_make(bytes, 20), writer = writer_make(bytes, sizeof bytes);
    write_sample(&cramped);
    assert_fails(srt_writer_close(&cramped, &size, &error), SORTIE_ERROR_BUFFER_TOO_SMALL, "needed");
    write_sample(&writer);
    assert_ok(srt_writer_close(&writer, &size, &error));
    Reader reader;
    assert_fails(srt_reader_open(&reader, bytes, size, magic, 1, "sample", &error), SORTIE_ERROR_FORMAT, "version 2");
    for (uint64_t bit = 0; bit < 8 * size; bit++) {
        assert_int_equal(srt_reader_open(&reader, bytes, bit / 8, magic, 3, "sample", NULL), SORTIE_ERROR_FORMAT);
        bytes[bit / 8] ^= 1U << bit % 8;
        assert_int_equal(srt_reader_open(&reader, bytes, size, magic, 3, "sample", NULL), SORTIE_ERROR_FORMAT);
        bytes[bit / 8] ^= 1U << bit % 8;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sorting_and_the_heap_agree_with_the_c_library),
        cmocka_unit_test(keys_order_by_value_and_then_by_index),
        cmocka_unit_test(a_table_behaves_as_an_array_indexed_by_key),
        cmocka_unit_test(a_pool_reuses_slots_but_never_handles),
        cmocka_unit_test(containers_keep_their_items_when_memory_runs_out),
        cmocka_unit_test(a_stream_is_little_endian_and_reads_back_all_that_is_finite),
        cmocka_unit_test(a_frame_notices_every_cut_and_every_flipped_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
