ENTRY(start)
/* A .COM program has one segment of 64K. The rest of it is for the stack. */
MEMORY { segment : ORIGIN = 0x100, LENGTH = 60K }
SECTIONS {
  .text : { KEEP(*(.start)) *(.text* .rodata*) } > segment
  .data : { *(.data*) } > segment
  .bss : { bss_start = .; *(.bss* COMMON) bss_end = .; } > segment
  /DISCARD/ : { *(.note* .eh_frame .comment) }
}
