SAMPLES ?= 256
CFLAGS = -mcpu=cortex-m3 -mthumb -Os -g -ffunction-sections -fdata-sections -DSAMPLES=$(SAMPLES)
LDFLAGS = -nostdlib -T link.ld -Wl,--gc-sections,-Map=build/logger.map

.PHONY: all
all:
	@mkdir -p build
	arm-none-eabi-gcc $(CFLAGS) $(LDFLAGS) main.c -lgcc -o build/logger.elf
