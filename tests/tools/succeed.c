/* A program for the exec loader that does no work: it answers every line with success. */
#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, stdin) > 0) {
        puts("{\"ok\": true}");
        fflush(stdout);
    }
    free(line);
    return 0;
}
