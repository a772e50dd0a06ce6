// The route checker, and pictures by floor, as SVG and of differences.
#include "cli/runner.h"

#include <libxml/parser.h>
#include <libxml/xpath.h>
#include <stdio.h>

#define HOSTILE "</script><b a=\"&\">'"

// A floor of 20 by 20, as two squares with a gap of 2 between them that a strip of the given depth spans at its edge.
static void write_bend(const char *path, double depth) {
    char text[512];
    snprintf(text, sizeof text,
             "v 0 0 0\nv 0 0 %g\nv 0 0 20\nv 9 0 20\nv 9 0 %g\nv 11 0 %g\nv 11 0 20\nv 20 0 20\nv 20 0 %g\nv 20 0 0\n"
             "f 2 3 4 5\nf 6 7 8 9\nf 1 2 5\nf 1 5 6\nf 1 6 10\nf 6 9 10\n",
             depth, depth, depth, depth);
    write_text(path, text);
}

static int write_levels(void **state) {
    int status = enter_scratch_folder(state);
    write_yard("yard.obj");
    write_bend("bend.obj", 4);
    write_bend("shifted.obj", 4.01);
    write_text("pairs.csv", "2,0,18,18,0,18\n2,0,1,18,0,1\n");
    write_text("places.yaml",
               "places: [{name: west, at: [-5, 0, -5]}, {name: '</script><b a=\"&\">''', at: [17, 0, 0]},"
               " {name: east, at: [5, 0, -5]}]\n");
    write_text("link.yaml", "links: [{from: [9, 0, 0], to: [15, 0, 0], two_way: true}]\n");
    return status;
}

// The value of an XPath expression, which lasts until the next call. The file must be well-formed.
static const char *ask_xml(const char *path, const char *expression) {
    static char answer[4096];
    xmlDoc *document = xmlReadFile(path, NULL, XML_PARSE_NONET);
    require(document, "%s is not XML", path);
    xmlXPathContext *context = xmlXPathNewContext(document);
    xmlXPathObject *result = xmlXPathEvalExpression((const xmlChar *)expression, context);
    xmlChar *text = xmlXPathCastToString(result);
    snprintf(answer, sizeof answer, "%s", (const char *)text);
    xmlFree(text);
    xmlXPathFreeObject(result);
    xmlXPathFreeContext(context);
    xmlFreeDoc(document);
    return answer;
}

static json_t *find_changes(const char *arguments, int count) {
    Run run = run_sortie(arguments);
    require(run.status == 1, "status %d: %s", run.status, run.errors);
    json_t *result = json_loads(run.output, 0, NULL);
    assert_near(number_at(result, "changed"), count, 0);
    return result;
}

static void a_shift_of_one_centimetre_is_caught(void **state) {
    (void)state;
    run_ok("routes record bend.obj --as-is --pairs pairs.csv -o bend.routes");
    assert_near(number_at(run_json("routes check bend.obj bend.routes --as-is --tolerance 0"), "changed"), 0, 0);
    json_t *result = find_changes("routes check shifted.obj bend.routes --as-is --json", 1);
    json_t *change = json_array_get(json_object_get(result, "changes"), 0);
    assert_near(number_at(change, "shift"), 0.01, 0.002);
    assert_near(position_of(json_object_get(change, "where")).z, 4, 0.02);
    json_decref(result);
    run_ok("routes check shifted.obj bend.routes --as-is --tolerance 0.02");
}

static void a_lost_link_is_reported_in_every_form(void **state) {
    (void)state;
    json_t *result = run_json("routes record yard.obj --markup places.yaml --markup link.yaml --places -o yard.routes");
    assert_near(number_at(result, "complete"), 6, 0);
    run_ok("routes check yard.obj yard.routes --markup places.yaml --markup link.yaml");
    json_decref(find_changes("routes check yard.obj yard.routes --markup places.yaml --json --junit out.xml "
                             "--pictures a/b --most-pictures 1 --slack slack.json --teams teams.json",
                             4));
    assert_string_equal(ask_xml("out.xml", "concat(count(//testcase), ' ', count(//failure), ' ', //@failures)"),
                        "6 4 4");
    assert_string_equal(ask_xml("out.xml", "string(//testcase[failure]/@name)"), "west to " HOSTILE);
    assert_string_equal(ask_xml("out.xml", "string(//failure/@message)"), "was complete, is unreachable");
    assert_true(file_exists("a/b/route-1.png") && !file_exists("a/b/route-3.png"));
    json_t *slack = json_load_file("slack.json", 0, NULL), *teams = json_load_file("teams.json", 0, NULL);
    assert_string_equal(text_at(slack, "text"), "Sortie: 4 of 6 routes changed");
    assert_non_null(
        strstr(text_at(json_object_get(json_array_get(json_object_get(slack, "blocks"), 1), "text"), "text"), HOSTILE));
    assert_string_equal(text_at(teams, "type"), "message");
    json_decref(slack);
    json_decref(teams);
    assert_non_null(strstr(run_sortie("routes check yard.obj yard.routes").output, "is missing_place"));
}

static void several_maps_and_sizes_share_a_baseline_with_its_search(void **state) {
    (void)state;
    json_t *result =
        run_json("routes record bend.obj yard.obj --from 2,0,8 --to 18,0,8 --body 2.2,2 --nearest -o both");
    assert_near(number_at(result, "routes"), 4, 0);
    assert_near(number_at(result, "complete"), 1, 0);
    run_ok("routes check bend.obj yard.obj both");
    run_refused("routes check bend.obj both", "recorded on 2 maps");
    run_ok("bake bend.obj -o bend.map");
    run_refused("routes check bend.map yard.obj both", "other sizes need its level");
}

static void a_damaged_baseline_is_refused(void **state) {
    (void)state;
#define START "sortie-routes 1\nmap 1 \"a\" body 0.4,1.8,0.5,45\n"
    const char *const cases[][2] = {
        {"1,2,3,4,5,6\n", "not a baseline"},
        {START "route 1,0,1 2,0,2 complete\n", "cut short"},
        {START "route 1,0,1 2,0 complete\nend\n", "line 3"},
        {START "route 1,0,1 2,0,2 fine\nend\n", "\"fine\""},
        {START "at 1,0,1\nend\n", "line 3"},
        {START "map 3 \"b\" body 1,1,1,1\nend\n", "numbered in order"},
        {START "search pairs \"x\"\nend\n", "\"pairs\""},
    };
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        write_text("bad.routes", cases[index][0]);
        run_refused("routes check bend.obj bad.routes", cases[index][1]);
    }
    run_refused("routes", "record");
    run_refused("routes record bend.obj -o out", "--pairs");
    run_refused("routes record bend.obj --places -o out", "named places");
    run_refused("routes record bend.obj --pairs pairs.csv -o pairs.csv", "replace the input");
}

static const char storeys[] = "v 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\nf 1 2 3 4\n"
                              "v 2 4 2\nv 2 4 8\nv 14 4 8\nv 14 4 2\nf 5 6 7 8\n";

static void a_difference_is_exact_floor_by_floor(void **state) {
    (void)state;
    json_t *result = run_json("image shifted.obj --diff bend.obj --as-is -o diff.png --pixels-per-metre 2");
    assert_near(number_at(result, "gained_m2"), 2 * 0.01, 0.003);
    assert_near(number_at(result, "lost_m2"), 0, 0.001);
    write_text("storeys.obj", storeys);
    result = run_json("image bend.obj --diff storeys.obj --as-is -o diff.svg");
    assert_near(number_at(result, "gained_m2"), 20 * 20 - 2 * 16 - (100 - 6), 0.01);
    assert_near(number_at(result, "lost_m2"), 12 * 6 + 6, 0.01);
    result = run_json("image bend.obj --diff storeys.obj --as-is -o diff.svg --region 0,0,5,5");
    assert_near(number_at(result, "lost_m2"), 3 * 3, 0.01);
}

static void each_floor_gets_a_picture_and_a_group(void **state) {
    (void)state;
    write_text("storeys.obj", storeys);
    json_t *floors =
        json_object_get(run_json("image storeys.obj --as-is --floors -o s.png --pixels-per-metre 2"), "floors");
    assert_int_equal(json_array_size(floors), 2);
    assert_between(number_at(json_array_get(floors, 0), "ceiling"), 2, 4);
    assert_false(files_are_equal("s-1.png", "s-2.png"));
    run_refused("image storeys.obj --as-is --floor 3 -o s.png", "the highest is 2");
    run_ok("image storeys.obj --as-is -o s.svg --region 0,0,20,10 --pixels-per-metre 10");
    assert_string_equal(ask_xml("s.svg", "string(/*/@viewBox)"), "0 0 200 100");
    assert_string_equal(ask_xml("s.svg", "string(//*[@id='floor-2']/*/@d)"), "M20 20L20 80L140 80L140 20Z");
    run_ok("image storeys.obj --as-is -o s.svg --floor 1 --outline");
    assert_string_equal(ask_xml("s.svg", "concat(count(//*[@d]), count(//*[@d][@fill]))"), "10");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shift_of_one_centimetre_is_caught),
        cmocka_unit_test(a_lost_link_is_reported_in_every_form),
        cmocka_unit_test(several_maps_and_sizes_share_a_baseline_with_its_search),
        cmocka_unit_test(a_damaged_baseline_is_refused),
        cmocka_unit_test(a_difference_is_exact_floor_by_floor),
        cmocka_unit_test(each_floor_gets_a_picture_and_a_group),
    };
    return cmocka_run_group_tests(tests, write_levels, leave_scratch_folder);
}
