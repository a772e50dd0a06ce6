// Verdicts for a build server, as JUnit XML, and for a team's chat, as the body of a webhook's request.
#include "tools/routes/verdict.h"

#include "tools/text.h"
#include "tools/xml.h"

#include <jansson.h>
#include <stdlib.h>

enum { MOST_IN_A_MESSAGE = 10 };

static void write_case(Xml *xml, const Verdict *verdict, const char *suite) {
    xml_begin(xml, "testcase");
    xml_set(xml, "classname", "%s", suite);
    xml_set(xml, "name", "%s", verdict->name);
    if (verdict->change) {
        xml_begin(xml, "failure");
        xml_set(xml, "message", "%s", verdict->change);
        xml_end(xml);
    }
    if (verdict->picture) {
        char *attachment = text_format("[[ATTACHMENT|%s]]", verdict->picture);
        xml_begin(xml, "system-out");
        xml_add_text(xml, attachment);
        xml_end(xml);
        free(attachment);
    }
    xml_end(xml);
}

static void begin_suite(Xml *xml, const char *element, const char *name, const Verdicts *verdicts) {
    xml_begin(xml, element);
    xml_set(xml, "name", "%s", name);
    xml_set(xml, "tests", "%zu", verdicts->count);
    xml_set(xml, "failures", "%zu", verdicts_count_changes(verdicts));
}

bool verdicts_write_junit(const Verdicts *verdicts, const char *path, Failure *failure) {
    Xml xml;
    if (!xml_open(&xml, path, failure))
        return false;
    begin_suite(&xml, "testsuites", "routes", verdicts);
    for (size_t first = 0; first < verdicts->count;) {
        Verdicts suite = {&verdicts->items[first], verdicts->items[first].survey->routes.count};
        char *title = survey_title(suite.items->survey);
        begin_suite(&xml, "testsuite", title, &suite);
        for (size_t index = 0; index < suite.count; index++)
            write_case(&xml, &suite.items[index], title);
        xml_end(&xml);
        free(title);
        first += suite.count;
    }
    return xml_commit(&xml, failure);
}

static json_t *take_text(char *text) {
    char *valid = text_copy_as_utf8(text);
    json_t *string = json_string(valid);
    free(valid);
    free(text);
    return string;
}

static json_t *list_changes(const Verdicts *verdicts) {
    json_t *lines = json_array();
    size_t listed = 0;
    for (const Verdict *verdict = verdicts->items; verdict && verdict < verdicts->items + verdicts->count; verdict++) {
        if (!verdict->change || listed++ >= MOST_IN_A_MESSAGE)
            continue;
        char *title = survey_title(verdict->survey);
        json_array_append_new(lines, take_text(text_format("%s: %s: %s", title, verdict->name, verdict->change)));
        free(title);
    }
    if (listed > MOST_IN_A_MESSAGE)
        json_array_append_new(lines, take_text(text_format("and %zu more", listed - MOST_IN_A_MESSAGE)));
    return lines;
}

// Names go only into plain text, in which neither service looks for links, mentions or markup.
static json_t *compose_for_slack(json_t *heading, const json_t *lines) {
    json_t *blocks = json_pack("[{ss s{ss sO}}]", "type", "header", "text", "type", "plain_text", "text", heading);
    for (size_t index = 0; index < json_array_size(lines); index++)
        json_array_append_new(blocks, json_pack("{ss s{ss sO}}", "type", "section", "text", "type", "plain_text",
                                                "text", json_array_get(lines, index)));
    return json_pack("{so so}", "text", heading, "blocks", blocks);
}

static json_t *compose_for_teams(json_t *heading, const json_t *lines) {
    json_t *body = json_pack("[{ss ss so}]", "type", "TextBlock", "weight", "Bolder", "text", heading);
    for (size_t index = 0; index < json_array_size(lines); index++)
        json_array_append_new(body, json_pack("{ss s[{ss sO}]}", "type", "RichTextBlock", "inlines", "type", "TextRun",
                                              "text", json_array_get(lines, index)));
    return json_pack("{ss s[{ss s{ss ss so}}]}", "type", "message", "attachments", "contentType",
                     "application/vnd.microsoft.card.adaptive", "content", "type", "AdaptiveCard", "version", "1.2",
                     "body", body);
}

bool verdicts_write_message(const Verdicts *verdicts, Webhook webhook, const char *path, Failure *failure) {
    OutputFile output;
    if (!output_open(&output, path, failure))
        return false;
    json_t *lines = list_changes(verdicts);
    json_t *heading =
        json_sprintf("Sortie: %zu of %zu routes changed", verdicts_count_changes(verdicts), verdicts->count);
    json_t *message = (webhook == WEBHOOK_TEAMS ? compose_for_teams : compose_for_slack)(heading, lines);
    json_dumpf(message, output.stream, JSON_INDENT(2));
    fputc('\n', output.stream);
    json_decref(message);
    json_decref(lines);
    return output_commit(&output, failure);
}
