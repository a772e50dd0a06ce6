// Pairs files, safe writing and the pool of threads.
#include "cli/runner.h"

#include "tools/files.h"
#include "tools/pairs.h"
#include "tools/workers.h"

#include <glob.h>
#include <stdatomic.h>
#include <unistd.h>

static void assert_two_known_pairs(void) {
    Pairs pairs;
    Failure failure;
    require(pairs_read("pairs.csv", &pairs, &failure), "%s", failure.message);
    assert_int_equal(pairs.count, 2);
    assert_near(pairs.items[0].from.x, -1.5, 0);
    assert_near(pairs.items[0].to.z, 6.25, 0);
    assert_near(pairs.items[1].to.x, 10, 0);
    free(pairs.items);
}

static void pairs_are_read_as_people_save_them(void **state) {
    (void)state;
    static const char *const spellings[] = {
        "-1.5,2,3,4,5,6.25\n7,8,9,10,11,12",
        "\xef\xbb\xbf-1.5,2,3,4,5,6.25\r\n7,8,9,10,11,12\r\n",
        "Routes, 2024\n\nx,y,z,x,y,z\n-1.5, 2, 3, 4, 5, 6.25\n,,,,,\n# old\n7,8,9,1e1,11,12\n",
        "-1.5,2,3,4,5,6.25,\"gate,\nnorth\"\n7,8,9,10,11,12,caf\xe9\n",
        "sep=;\nvon;y;z;nach;y;z\n-1,5;2;3;4;5;6,25\n7;8;9;10;11;12\n",
        "-1,5;2,0;3,0;4,0;5,0;6,25\n7,0;8,0;9,0;10,0;11,0;12,0\n",
        "\"-1,5\",2,3,4,5,\"6,25\"\r7,8,9,10,11,12\r",
        "\u22121.5\t2\t3\t4\t5\t6.25\n7\t8\t9\t+10\t11\t12\n",
        "  -1.5  2 3 4 5 6.25\n7 8 9 10 11 12\n",
        ",To X,To Y,To Z,from_x,from_y,from_z\n0,4,5,6.25,-1.5,2,3\n1,10,11,12,7,8,9\n",
    };
    for (size_t index = 0; index < sizeof spellings / sizeof *spellings; index++) {
        write_text("pairs.csv", spellings[index]);
        assert_two_known_pairs();
    }
    static const uint16_t wide[] = u"\ufeff-1.5\t2\t3\t4\t5\t6.25\r\n7\t8\t9\t10\t11\t12\r\n";
    write_bytes("pairs.csv", wide, sizeof wide - 2);
    assert_two_known_pairs();
}

static void a_bad_row_is_named_and_never_passed_over(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"a,b,c,d,e,f\n\n1,2,3,4,5\n", "line 3"},
        {"nan,nan,nan,nan,nan,nan\n1,2,3,4,5,6\n", "line 1: column 1"},
        {"1,2,3,4,5,6,\"two\nlines\"\n1,2,,4,5,6\n", "line 3: column 3"},
        {"1;2;3;4;5;6\noops;2;3;4;5;6\n", "line 2: column 1"},
        {"1,2,3,4,5,6\n1,2,3,4,5,1e30\n", "too far"},
        {"\"1,234\",2.5,3,4,5,6\n", "decimal mark"},
        {"1,2,3,4,5,6,\"open\n1,2,3,4,5,6\n", "quote"},
        {"#N/A,2,3,4,5,6\n1,2,3,4,5,6\n", "line 1: column 1"},
        {"from,to\n", "no row"},
    };
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        write_text("bad.csv", cases[index][0]);
        Pairs pairs;
        Failure failure;
        assert_false(pairs_read("bad.csv", &pairs, &failure));
        require(strstr(failure.message, cases[index][1]), "\"%s\" lacks \"%s\"", failure.message, cases[index][1]);
    }
}

static void an_abandoned_file_leaves_the_earlier_one(void **state) {
    (void)state;
    write_text("result", "earlier");
    write_text("copy", "earlier");
    OutputFile output;
    Failure failure;
    require(output_open(&output, "result", &failure), "%s", failure.message);
    fputs("half", output.stream);
    output_abandon(&output);
    assert_true(files_are_equal("result", "copy"));
    glob_t strays;
    assert_int_equal(glob("result?*", 0, NULL, &strays), GLOB_NOMATCH);
    globfree(&strays);
}

static void writing_goes_through_a_symbolic_link(void **state) {
    (void)state;
    write_text("target", "earlier");
    assert_int_equal(symlink("target", "link"), 0);
    Failure failure;
    assert_true(file_write("link", "later", 5, &failure));
    assert_true(files_are_equal("link", "target"));
}

enum { THREADS = 4, PIECES = 300, BATCHES = 5 };

typedef struct Tally {
    atomic_int runs[PIECES], busy[THREADS], clashes;
} Tally;

static void count_piece(void *context, uint32_t index, uint32_t worker) {
    Tally *tally = context;
    if (worker >= THREADS || tally->busy[worker]++)
        tally->clashes++;
    tally->runs[index]++;
    tally->busy[worker % THREADS]--;
}

static void batches_in_flight_run_each_piece_once(void **state) {
    (void)state;
    Workers *workers;
    Failure failure;
    require(workers_start(THREADS, &workers, &failure), "%s", failure.message);
    const sortie_host *host = workers_get_host(workers);
    for (uint32_t count = 0; count <= PIECES; count += 3) {
        Tally tallies[BATCHES] = {0};
        void *tickets[BATCHES];
        for (int batch = 0; batch < BATCHES; batch++)
            tickets[batch] = host->submit(host->user, count_piece, &tallies[batch], count);
        for (uint32_t turn = 0; turn < BATCHES; turn++) {
            uint32_t batch = (count + 2 * turn) % BATCHES;
            host->wait(host->user, tickets[batch]);
            assert_int_equal(tallies[batch].clashes, 0);
            for (uint32_t piece = 0; piece < PIECES; piece++)
                assert_int_equal(tallies[batch].runs[piece], piece < count);
        }
    }
    workers_stop(workers);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_are_read_as_people_save_them),
        cmocka_unit_test(a_bad_row_is_named_and_never_passed_over),
        cmocka_unit_test(an_abandoned_file_leaves_the_earlier_one),
        cmocka_unit_test(writing_goes_through_a_symbolic_link),
        cmocka_unit_test(batches_in_flight_run_each_piece_once),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
