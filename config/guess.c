#include "config/schema.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_WORD = 40, LETTERS_PER_SLIP = 3 };

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool alike(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

// The letters to add, drop, change or swap with a neighbour to make one word of the other, ignoring case.
static size_t edit_distance(const char *a, const char *b) {
    size_t a_length = smaller(strlen(a), LONGEST_WORD), b_length = smaller(strlen(b), LONGEST_WORD);
    size_t edits[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (size_t i = 0; i <= LONGEST_WORD; i++)
        edits[i][0] = edits[0][i] = i;
    for (size_t i = 1; i <= a_length; i++) {
        for (size_t j = 1; j <= b_length; j++) {
            size_t change = edits[i - 1][j - 1] + !alike(a[i - 1], b[j - 1]);
            edits[i][j] = smaller(change, smaller(edits[i - 1][j], edits[i][j - 1]) + 1);
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]))
                edits[i][j] = smaller(edits[i][j], edits[i - 2][j - 2] + 1);
        }
    }
    return edits[a_length][b_length];
}

static void list_candidate(ConfigGuess *guess, const char *candidate) {
    static const char more[] = ", ...";
    size_t length = strlen(guess->candidates), room = sizeof guess->candidates - length;
    if (strstr(guess->candidates, more))
        return;
    if (LONGEST_WORD + 2 * sizeof more > room)
        snprintf(guess->candidates + length, room, "%s", more);
    else
        snprintf(guess->candidates + length, room, "%s%.*s", length > 0 ? ", " : "", LONGEST_WORD, candidate);
}

void config_guess_offer(ConfigGuess *guess, const char *candidate) {
    list_candidate(guess, candidate);
    size_t distance = edit_distance(guess->word, candidate);
    bool close = distance <= (strlen(candidate) + 1) / LETTERS_PER_SLIP;
    if (close && (!guess->best || distance < guess->best_distance)) {
        guess->best = candidate;
        guess->best_distance = distance;
    }
}

bool config_guess_fail(ConfigDocument *document, const ConfigNode *node, const char *noun, const ConfigGuess *guess) {
    // Between braces, the digits after a decimal comma are taken for a key.
    if (node && node->key == guess->word && *guess->word && !guess->word[strspn(guess->word, "0123456789")])
        return config_fail(document, node, "unknown %s \"%.60s\"; " CONFIG_NUMBER_ADVICE, noun, guess->word);
    if (guess->best)
        return config_fail(document, node, "unknown %s \"%.60s\"; did you mean \"%s\"?", noun, guess->word,
                           guess->best);
    return config_fail(document, node, "unknown %s \"%.60s\"%s%s", noun, guess->word,
                       guess->candidates[0] ? "; expected one of " : "", guess->candidates);
}
