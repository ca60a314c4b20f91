/* Two bots play a game of Balls through the C library. After `make c`:
 *
 *     cc -o game examples/game.c -Itarget/c -Ltarget/c -ltonga_balls -Wl,-rpath,"$PWD/target/c"
 *     ./game
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tonga_balls.h"

enum { SIZE = 256 };

/* Copies the first string under this key, if there is one. A real program would use a JSON library. */
static int find(const char *json, const char *key, char value[SIZE]) {
    char pattern[SIZE];
    snprintf(pattern, SIZE, "\"%s\":\"", key);
    const char *found = strstr(json, pattern);
    return found && sscanf(found + strlen(pattern), "%255[^\"]", value) == 1;
}

/* Calls a route, and finds a key in its answer. */
static int ask(const char *route, const char *request, const char *key, char value[SIZE]) {
    char error[SIZE], *answer = tonga_balls_handle(route, request, strlen(request));
    int is_refused = find(answer, "error", error), is_found = find(answer, key, value);
    tonga_balls_free(answer);
    if (is_refused) {
        fprintf(stderr, "%s\n", error);
        exit(1);
    }
    return is_found;
}

int main(void) {
    char request[4 * SIZE], state[SIZE], move[SIZE], headline[SIZE];
    ask("new", "{\"game\": \"balls\", \"seed\": 7}", "start", state);
    do {
        snprintf(request, sizeof request, "{\"state\": \"%s\", \"bot\": \"level@9\"}", state);
        ask("bot", request, "move", move);
        printf("%s ", move);
        snprintf(request, sizeof request, "{\"start\": \"%s\", \"moves\": [\"%s\"]}", state, move);
        ask("view", request, "state", state);
    } while (!ask("view", request, "headline", headline));
    printf("\n%s\n", headline);
}
