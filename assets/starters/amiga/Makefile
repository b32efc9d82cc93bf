# make builds starter.adf, a disk that boots an Amiga 500, and make run plays it.
CROSS = m68k-linux-gnu-
EMULATOR = fs-uae
MACHINE = -DSCREEN_WIDTH=320 -DSCREEN_HEIGHT=256 -DTICKS_PER_SECOND=50 -DFINE_BITS=0 -DHAS_BLITTER
CFLAGS = -std=c99 -O2 -Wall -Wextra -ffreestanding -m68000 -mstrict-align -fno-pie \
  -flto -ffixed-a5 -fomit-frame-pointer -fno-stack-protector
# Without libgcc, which this compiler has only for the 68020 and later.
LDFLAGS = -nostdlib -static -T link.ld -Wl,--build-id=none,-z,noexecstack,--no-warn-rwx-segments
SOURCES = $(wildcard *.s *.c)

# $(call need,TOOL,PACKAGE) stops with advice if the tool is missing.
need = $(if $(shell command -v $(1)),,$(error $(1) is missing; on Debian, install the package $(2)))

# The boot block's 256 long words, added with their carries, must come to all ones.
CHECKSUM = od -An -v -tu1 -N1024 $@ | awk '\
  { for (i = 1; i <= NF; i++) sum += $$i * 256 ^ (3 - n++ % 4) } \
  END { sum = 4294967295 - sum % 4294967295; \
        for (i = 3; i >= 0; i--) printf "\\%o", int(sum / 256 ^ i) % 256 }'

starter.adf: $(SOURCES) $(wildcard *.h *.bin) link.ld Makefile
	$(call need,$(CROSS)gcc,gcc-m68k-linux-gnu)
	$(CROSS)gcc $(CFLAGS) $(MACHINE) $(OPTIONS) $(LDFLAGS) $(SOURCES) -o starter.elf
	$(CROSS)objcopy -O binary --pad-to 901120 starter.elf $@
	@printf "$$($(CHECKSUM))" | dd of=$@ bs=1 seek=4 conv=notrunc 2>/dev/null

run: starter.adf
	$(call need,$(EMULATOR),fs-uae)
	$(EMULATOR) --amiga_model=A500 --floppy_drive_0=starter.adf

clean:
	rm -f starter.adf starter.elf

.PHONY: run clean
.DELETE_ON_ERROR:
