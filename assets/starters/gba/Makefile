# make builds starter.gba, and make run plays it.
CROSS = arm-none-eabi-
EMULATOR = mgba
MACHINE = -DSCREEN_WIDTH=240 -DSCREEN_HEIGHT=160 -DTICKS_PER_SECOND=60 -DFINE_BITS=4
CFLAGS = -std=c99 -O2 -Wall -Wextra -ffreestanding -mcpu=arm7tdmi -marm
SOURCES = $(wildcard *.s *.c)

# $(call need,TOOL,PACKAGE) stops with advice if the tool is missing.
need = $(if $(shell command -v $(1)),,$(error $(1) is missing; on Debian, install the package $(2)))

starter.gba: $(SOURCES) $(wildcard *.h *.bin) link.ld Makefile
	$(call need,$(CROSS)gcc,gcc-arm-none-eabi)
	$(CROSS)gcc $(CFLAGS) $(MACHINE) $(OPTIONS) -nostdlib -T link.ld $(SOURCES) -lgcc -o starter.elf
	$(CROSS)objcopy -O binary starter.elf $@

run: starter.gba
	$(call need,$(EMULATOR),mgba-sdl)
	$(EMULATOR) starter.gba

clean:
	rm -f starter.gba starter.elf

.PHONY: run clean
.DELETE_ON_ERROR:
