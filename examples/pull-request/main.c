/* Prints each argument as a row of a table. */
#include <stdio.h>
#include <string.h>

void print_row(const char *name, long size);

static const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

int main(int count, char **arguments) {
    char title[64];
    sprintf(title, "%.40s: %d rows", base_name(arguments[0]), count - 1);
    puts(title);
    for (int i = 1; i < count; i++) print_row(arguments[i], strlen(arguments[i]));
    return 0;
}
