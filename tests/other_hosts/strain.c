/* Calls routes on a thread with a small stack, with little memory to spare. The
 * arguments are both sizes in bytes.
 * Standard input has a line for each route and one for its request. Prints the start of each answer. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "tonga_balls.h"

static char route[100], request[1100000];
static long spare_bytes;

static void *answer_all(void *unused) {
    long pages;
    FILE *status = fopen("/proc/self/statm", "r");
    if (fscanf(status, "%ld", &pages) != 1) exit(2);
    fclose(status);
    struct rlimit limit = {pages * getpagesize() + spare_bytes, RLIM_INFINITY};
    if (setrlimit(RLIMIT_AS, &limit)) exit(2);
    while (scanf("%99s\n", route) == 1 && fgets(request, sizeof request, stdin)) {
        char *answer = tonga_balls_handle(route, request, strlen(request));
        printf("%.50s\n", answer);
        tonga_balls_free(answer);
    }
    return unused;
}

int main(int count, char **arguments) {
    if (count != 3) return 2;
    spare_bytes = atol(arguments[2]);
    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    if (pthread_attr_setstacksize(&attributes, atol(arguments[1]))) return 2;
    return pthread_create(&thread, &attributes, answer_all, NULL) || pthread_join(thread, NULL);
}
