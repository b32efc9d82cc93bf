# make builds starter.com, for DOS on a 386 or later, and make run plays it.
# On a computer that is no PC, add CROSS=i686-linux-gnu- (from gcc-i686-linux-gnu).
CROSS =
EMULATOR = dosbox
MACHINE = -DSCREEN_WIDTH=320 -DSCREEN_HEIGHT=240 -DTICKS_PER_SECOND=73 -DFINE_BITS=4
CFLAGS = -std=c99 -O2 -Wall -Wextra -ffreestanding -m16 -march=i386 -fno-pie \
  -fno-stack-protector -fcf-protection=none -fno-asynchronous-unwind-tables \
  -mpreferred-stack-boundary=2
LDFLAGS = -nostdlib -static -no-pie -T link.ld \
  -Wl,--build-id=none,-z,noexecstack,--no-warn-rwx-segments
SOURCES = $(wildcard *.s *.c)

# $(call need,TOOL,PACKAGE) stops with advice if the tool is missing.
need = $(if $(shell command -v $(1)),,$(error $(1) is missing; on Debian, install the package $(2)))

starter.com: $(SOURCES) $(wildcard *.h *.bin) link.ld Makefile
	$(call need,$(CROSS)gcc,gcc)
	$(CROSS)gcc $(CFLAGS) $(MACHINE) $(OPTIONS) $(LDFLAGS) $(SOURCES) -o starter.elf
	$(CROSS)objcopy -O binary starter.elf $@

run: starter.com
	$(call need,$(EMULATOR),dosbox)
	$(EMULATOR) -c "cycles 30000" starter.com -exit

clean:
	rm -f starter.com starter.elf

.PHONY: run clean
.DELETE_ON_ERROR:
