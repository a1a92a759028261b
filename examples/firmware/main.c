/* A Cortex-M data logger: a timer takes samples, and the main loop runs a command on them. */
#include <stdint.h>

#ifndef SAMPLES
#define SAMPLES 256
#endif
#define SENSOR (*(volatile uint16_t *)0x40012440)
#define SERIAL (*(volatile uint32_t *)0x40013828)

extern uint32_t _stack_top[], _data_load[], _data_start[], _data_end[], _bss_end[];

static uint16_t samples[SAMPLES];
static volatile uint32_t taken;

void SysTick_Handler(void) { samples[taken++ % SAMPLES] = SENSOR; }

static void send_mean(void) {
    uint64_t sum = 0;
    for (int i = 0; i < SAMPLES; i++) sum += samples[i];
    SERIAL = sum / (taken + 1);
}

static void send_median(void) {
    uint16_t sorted[SAMPLES];
    for (int i = 0, at; i < SAMPLES; i++) {
        for (at = i; at && sorted[at - 1] > samples[i]; at--) sorted[at] = sorted[at - 1];
        sorted[at] = samples[i];
    }
    SERIAL = sorted[SAMPLES / 2];
}

static void (*const commands[])(void) = {send_mean, send_median};

void Reset_Handler(void) {
    volatile uint32_t *to = _data_start;
    for (uint32_t *from = _data_load; to < _data_end;) *to++ = *from++;
    while (to < _bss_end) *to++ = 0;
    for (;;) commands[SERIAL % 2]();
}

__attribute__((section(".isr_vector"), used)) static void *const vectors[16] = {
    [0] = _stack_top, [1] = Reset_Handler, [15] = SysTick_Handler,
};
