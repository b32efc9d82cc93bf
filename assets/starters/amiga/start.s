| The boot block reads the program, takes the machine from the system, and moves the program to
| where it was linked.
        .equ    PROGRAM, 1024
        .equ    MOVER, 0x100            | Among the unused vectors, below all that is moved.

        .section .boot, "ax"
        .ascii  "DOS\0"
        .long   0, 880                  | The Makefile fills in the checksum.
        .global boot
boot:   move.l  4.w, %a6
        move.l  %a1, %a2                | The ROM's open request to the drive.
        move.l  #program_size, %d0
        moveq   #2, %d1                 | Chip memory.
        jsr     -198(%a6)               | AllocMem
        move.l  %d0, %a3
        tst.l   %d0
        beq.s   failed
        move.w  #2, 28(%a2)             | CMD_READ, with a length, a buffer and an offset.
        move.l  #program_size, 36(%a2)
        move.l  %a3, 40(%a2)
        move.l  #PROGRAM, 44(%a2)
        move.l  %a2, %a1
        jsr     -456(%a6)               | DoIO
        tst.b   %d0
        bne.s   failed
        move.w  #9, 28(%a2)             | TD_MOTOR, off.
        clr.l   36(%a2)
        move.l  %a2, %a1
        jsr     -456(%a6)
        lea     take_over(%pc), %a5
        jsr     -30(%a6)                | Supervisor
failed: moveq   #-1, %d0
        rts

take_over:
        move.w  #0x2700, %sr
        move.w  #0x7fff, 0xdff09a       | No interrupts,
        move.w  #0x7fff, 0xdff096       | and no DMA.
        lea     mover(%pc), %a0
        lea     MOVER.w, %a1
        moveq   #(mover_end - mover) / 2 - 1, %d0
1:      move.w  (%a0)+, (%a1)+
        dbra    %d0, 1b
        lea     PROGRAM.w, %a1
        move.l  #program_size, %d0
        jmp     MOVER.w
mover:  move.l  (%a3)+, (%a1)+
        subq.l  #4, %d0
        bne.s   mover
        jmp     PROGRAM.w
mover_end:

        .section .start, "ax"
        lea     0x80000, %sp
        lea     bss_start, %a0
1:      clr.l   (%a0)+
        cmp.l   #bss_end, %a0
        blo.s   1b
        lea     0xdff000, %a5           | The custom chips, for good.
        jsr     main
2:      bra.s   2b

| gcc calls this to multiply 32-bit numbers, which a 68000 does in three parts.
        .text
        .global __mulsi3
__mulsi3:
        move.w  4(%sp), %d0
        mulu.w  10(%sp), %d0
        move.w  6(%sp), %d1
        mulu.w  8(%sp), %d1
        add.w   %d0, %d1
        swap    %d1
        clr.w   %d1
        move.w  6(%sp), %d0
        mulu.w  10(%sp), %d0
        add.l   %d1, %d0
        rts

| And these to divide them, one bit at a time. The remainder is left in d1.
        .global __udivsi3, __umodsi3, __divsi3, __modsi3
__udivsi3:
        movem.l 4(%sp), %d0/%a0
divide: move.l  %d2, %a1
        moveq   #0, %d1
        moveq   #31, %d2
1:      add.l   %d0, %d0
        addx.l  %d1, %d1
        cmp.l   %a0, %d1
        blo.s   2f
        sub.l   %a0, %d1
        addq.l  #1, %d0
2:      dbra    %d2, 1b
        move.l  %a1, %d2
        rts
__umodsi3:
        movem.l 4(%sp), %d0/%a0
        bsr.s   divide
        move.l  %d1, %d0
        rts
__divsi3:
        bsr.s   divide_magnitudes
        move.l  8(%sp), %d1
        eor.l   %d1, 4(%sp)
        bra.s   1f
__modsi3:
        bsr.s   divide_magnitudes
        move.l  %d1, %d0
1:      tst.l   4(%sp)
        bpl.s   2f
        neg.l   %d0
2:      rts
divide_magnitudes:
        move.l  12(%sp), %d0
        bpl.s   1f
        neg.l   %d0
1:      move.l  %d0, %a0
        move.l  8(%sp), %d0
        bpl.s   divide
        neg.l   %d0
        bra.s   divide
