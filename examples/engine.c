/* A small UGI engine for Tonga that needs nothing from this library.
 *
 *     cc -O2 -o engine examples/engine.c
 *     tonga-balls match tonga "engine(./engine)" random
 *
 * It puts its own stone beside its own colour, and the other stone away from that one's.
 */
#include <stdio.h>
#include <string.h>

enum { MAX_SIZE = 11 };

static char board[MAX_SIZE][MAX_SIZE]; /* 'w', 'b' or '.', by row from the top */
static int size, diagonal, white_to_move;

static char at(int row, int column) {
    return row < 0 || row >= size || column < 0 || column >= size ? 0 : board[row][column];
}

static int beside(int row, int column, char color) {
    return (at(row - 1, column) == color) + (at(row + 1, column) == color) +
           (at(row, column - 1) == color) + (at(row, column + 1) == color);
}

static void place(char color, char file, int rank) {
    if (at(size - rank, file - 'a')) board[size - rank][file - 'a'] = color;
}

/* Reads the words after "position": startpos or a fen, and then any moves. */
static void set_position(void) {
    size = 9, diagonal = 1, white_to_move = 1;
    memset(board, '.', sizeof board);
    for (char *word; (word = strtok(NULL, " \r\n"));) {
        char white_file, black_file;
        int white_rank, black_rank;
        if (strchr(word, '/') && strcspn(word, "/") <= MAX_SIZE) {
            size = (int)strcspn(word, "/");
            for (int cell = 0; cell < size * (size + 1) && word[cell]; cell++)
                if (cell % (size + 1) < size) board[cell / (size + 1)][cell % (size + 1)] = word[cell];
        } else if (!strcmp(word, "p2")) {
            white_to_move = 0;
        } else if (!strcmp(word, "diagonal=false")) {
            diagonal = 0;
        } else if (sscanf(word, "%c%d,%c%d", &white_file, &white_rank, &black_file, &black_rank) == 4) {
            place('w', white_file, white_rank);
            place('b', black_file, black_rank);
            white_to_move = !white_to_move;
        }
    }
}

static void go(void) {
    char best[32] = "none";
    int best_worth = -100;
    for (int row = 0; row < size; row++)
        for (int column = 0; column < size; column++)
            for (int step = 0; step < 9; step++) {
                int down = step / 3 - 1, right = step % 3 - 1;
                if ((!down && !right) || (down && right && !diagonal)) continue;
                if (at(row, column) != '.' || at(row + down, column + right) != '.') continue;
                int lead = beside(row, column, 'w') - beside(row + down, column + right, 'b');
                int worth = white_to_move ? lead : -lead;
                if (worth <= best_worth) continue;
                best_worth = worth;
                /* A move names the white stone's cell first. */
                snprintf(best, sizeof best, "%c%d,%c%d", 'a' + column, size - row,
                         'a' + column + right, size - row - down);
            }
    printf("bestmove %s\n", best);
}

int main(void) {
    char line[4096];
    while (fgets(line, sizeof line, stdin)) {
        char *command = strtok(line, " \r\n");
        if (!command) continue;
        if (!strcmp(command, "ugi")) puts("id name example\nugiok");
        if (!strcmp(command, "isready")) puts("readyok");
        if (!strcmp(command, "position")) set_position();
        if (!strcmp(command, "go")) go();
        if (!strcmp(command, "quit")) break;
        fflush(stdout);
    }
    return 0;
}
