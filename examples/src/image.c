/* Small image filters: loops that a compiler may or may not vectorise. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int width, height;
    uint8_t *pixels;
} Image;

static inline uint8_t clamp(int value) { return value < 0 ? 0 : value > 255 ? 255 : value; }

void brighten(uint8_t *restrict pixels, size_t count, int amount) {
    for (size_t i = 0; i < count; i++) pixels[i] = clamp(pixels[i] + amount);
}

void blend(float *restrict out, const float *a, const float *b, float share, size_t count) {
    for (size_t i = 0; i < count; i++) out[i] = a[i] * share + b[i] * (1 - share);
}

int blur(Image *image, int radius) {
    uint8_t *row = malloc(image->width);
    if (!row) return -1;
    for (int y = 0; y < image->height; y++) {
        uint8_t *line = image->pixels + (size_t)y * image->width;
        memcpy(row, line, image->width);
        for (int x = radius; x < image->width - radius; x++) {
            int sum = 0;
            for (int k = -radius; k <= radius; k++) sum += row[x + k];
            line[x] = clamp(sum / (2 * radius + 1));
        }
    }
    free(row);
    return 0;
}

int median(const Image *image) {
    uint32_t histogram[256] = {0};
    size_t count = (size_t)image->width * image->height, seen = 0;
    for (size_t i = 0; i < count; i++) histogram[image->pixels[i]]++;
    for (int level = 0; level < 256; level++)
        if ((seen += histogram[level]) * 2 >= count) return level;
    return 255;
}
