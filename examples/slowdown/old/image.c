/* Two filters, before a commit that slows both. */
#include <stddef.h>
#include <stdio.h>

static int parse(const char *text) {
    int value = 0;
    for (; *text >= '0' && *text <= '9'; text++) value = value * 10 + *text - '0';
    return value;
}

int area(const char *width, const char *height) { return parse(width) * parse(height); }

void fade(float *restrict pixels, const float *restrict light, size_t count) {
    for (size_t i = 1; i < count; i++) pixels[i] = pixels[i] * 0.5f + light[i];
}
