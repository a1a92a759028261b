#include <stdio.h>

void print_row(const char *name, long size) {
    char line[80];
    snprintf(line, sizeof line, "%-60s %8ld", name, size);
    puts(line);
}
