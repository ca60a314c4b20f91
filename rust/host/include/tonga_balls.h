/* The board games Tonga and Balls, with their bots, coach, records and pictures. */

#ifndef TONGA_BALLS_H
#define TONGA_BALLS_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Answers a route: "setup", "new", "view", "bot", "hint", "review", "puzzle", "export" or "import".
 * docs/playing.md has their requests and answers.
 *
 * `request` is `length` bytes of UTF-8 JSON, or for "import" those of a record file. It needs no
 * final zero byte, and may be NULL if `length` is 0.
 *
 * The answer is UTF-8 JSON with a final zero byte, and never NULL. A refusal is {"error": "..."},
 * with "code" and "cell" for an illegal move. Do not change the answer, and give it to
 * tonga_balls_free when you are done with it.
 *
 * The call blocks until it has the answer. Any number of threads may call at once.
 */
char *tonga_balls_handle(const char *route, const char *request, size_t length);

/* Frees an answer, on any thread. NULL is ignored. */
void tonga_balls_free(char *answer);

#ifdef __cplusplus
}
#endif

#endif
