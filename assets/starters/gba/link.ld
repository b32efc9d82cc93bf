ENTRY(start)
MEMORY {
  rom : ORIGIN = 0x08000000, LENGTH = 32M
  iwram : ORIGIN = 0x03000000, LENGTH = 29K /* The rest of its 32K is for the stack. */
  ewram : ORIGIN = 0x02000000, LENGTH = 256K
}
SECTIONS {
  .rom : { KEEP(*(.header)) *(.rodata*) . = ALIGN(4); } > rom
  .fast : { fast_start = .; *(.text* .data*) . = ALIGN(4); fast_end = .; } > iwram AT > rom
  fast_in_rom = LOADADDR(.fast);
  .bss (NOLOAD) : { *(.bss* COMMON) . = ALIGN(4); bss_end = .; } > iwram
  .slow (NOLOAD) : { *(.slow) } > ewram /* Not cleared. */
  /DISCARD/ : { *(.ARM.exidx*) }
}
