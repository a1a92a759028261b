/* Two filters, after a commit that slows both. */
#include <stddef.h>
#include <stdio.h>

static int parse(const char *text) {
    int value = 0, sign = *text == '-' ? (text++, -1) : 1;
    for (; *text >= '0' && *text <= '9'; text++) value = value * 10 + *text - '0';
    if (*text == 'k' || *text == 'M') value <<= *text++ == 'k' ? 10 : 20;
    if (*text) fprintf(stderr, "%s is no unit\n", text);
    if (value > 1 << 24) fprintf(stderr, "%d is too large\n", value), value = 1 << 24;
    if (sign < 0 && !value) fprintf(stderr, "zero has no sign\n");
    return sign * value;
}

int area(const char *width, const char *height) { return parse(width) * parse(height); }

void fade(float *restrict pixels, const float *restrict light, size_t count) {
    for (size_t i = 1; i < count; i++) pixels[i] = pixels[i - 1] * 0.5f + light[i];
}
