ENTRY(boot)
/* Addresses are the same on the disk as in chip memory, where the stack has the last 16K. */
MEMORY { chip : ORIGIN = 0, LENGTH = 496K }
SECTIONS {
  .boot : { KEEP(*(.boot)) . = 1024; } > chip
  .program : { KEEP(*(.start)) *(.text* .rodata* .data*) . = ALIGN(512); } > chip
  program_size = SIZEOF(.program);
  .bss : { bss_start = .; *(.bss* COMMON) . = ALIGN(4); bss_end = .; } > chip
  /DISCARD/ : { *(.note* .eh_frame .comment) }
}
