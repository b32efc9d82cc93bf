| Edges for the blitter's fill. Each flips one dot in every row that it crosses: the last pixel to
| the left of where it crosses the middle of that row.
|
| The blitter walks a line as Bresenham does. A steep line starts half a row on, which only changes
| its first error. A shallow one flips a dot when it enters a row. So it starts one row higher, and
| its first dot, which would be too early, goes to a spare word.
        .equ    DMACONR, 0x002
        .equ    BLTCON, 0x040
        .equ    BLTCPT, 0x048
        .equ    BLTAPTL, 0x052
        .equ    BLTDPT, 0x054
        .equ    BLTSIZE, 0x058
        .equ    BLTCMOD, 0x060
        .equ    BLTBMOD, 0x062
        .equ    BLTADAT, 0x074
        .equ    PLANE_BYTES, 40

        .macro  wait_for_blitter
9:      btst    #6, DMACONR(%a5)
        bne.s   9b
        .endm

| From d0, d1 down by d3 to column d2, where columns are those of the dots. a0 is the plane.
| Leaves BLTCON in d0, the modulos in d1, the size in d2, the error in d3, BLTCPT in a0, and
| whether it is shallow in bit 4 of d0.
        .macro  prepare_line row_bytes
        moveq   #0x03, %d4              | A line, with one dot in each row.
        sub.w   %d0, %d2
        bpl.s   1f
        neg.w   %d2
        cmp.w   %d3, %d2
        bgt.s   2f
        moveq   #0x0b, %d4              | Down, and at times left.
        bra.s   4f
2:      moveq   #0x17, %d4              | Left, and at times down.
        bra.s   3f
1:      cmp.w   %d3, %d2
        ble.s   4f
        moveq   #0x13, %d4              | Right, and at times down.
3:      exg     %d2, %d3
        subq.w  #1, %d1
        move.w  #66, %a1                | One more dot.
        bra.s   5f
4:      move.w  #2, %a1
5:      muls.w  \row_bytes, %d1         | Now d2 is the lesser extent, and d3 the greater.
        add.l   %d1, %a0
        ror.w   #4, %d0
        moveq   #31, %d1
        and.w   %d0, %d1
        add.w   %d1, %a0
        add.w   %d1, %a0
        and.w   #0xf000, %d0
        or.w    #0x0b5a, %d0            | D = A xor C
        swap    %d0
        move.w  %d2, %d1
        add.w   %d1, %d1
        move.w  %d1, %d0
        swap    %d1
        move.w  %d0, %d1
        sub.w   %d3, %d1
        add.w   %d1, %d2                | Three times the lesser, less the greater.
        bpl.s   6f
        or.w    #0x40, %d4
6:      sub.w   %d3, %d1
        move.w  %d4, %d0
        lsl.w   #6, %d3
        add.w   %a1, %d3
        exg     %d2, %d3
        .endm

        .macro  start_line target
        move.l  %d0, BLTCON(%a5)
        move.w  %d3, BLTAPTL(%a5)
        move.l  %a0, BLTCPT(%a5)
        move.l  \target, BLTDPT(%a5)
        move.w  %d2, BLTSIZE(%a5)
        .endm

| Starts that line in each plane whose bit is set in `change`, which must not be zero.
        .macro  line_in_planes change
        wait_for_blitter
        move.l  %d1, BLTBMOD(%a5)
        lea     spare, %a1
        bra.s   2f
1:      lea     PLANE_BYTES(%a0), %a0
2:      lsr.w   #1, \change
        bcc.s   1b
        btst    #4, %d0
        bne.s   3f
        move.l  %a0, %a1
3:      wait_for_blitter
        start_line %a1
        tst.w   \change
        bne.s   1b
        .endm

| There is no pixel to the left of the screen, so the first column is left as it is.
        .macro  dot_column x
        subq.w  #1, \x
        bpl.s   8f
        moveq   #0, \x
8:
        .endm

        .text
| void blit_edge(int x0, int y0, int x1, int y1, int change, uint8_t *page, int row_bytes)
        .global blit_edge
blit_edge:
        movem.l %d2-%d4, -(%sp)
        movem.l 16(%sp), %d0-%d3
        sub.w   %d1, %d3
        beq     done
        bpl.s   7f
        add.w   %d3, %d1
        neg.w   %d3
        exg     %d0, %d2
7:      dot_column %d0
        dot_column %d2
        move.l  36(%sp), %a0
        prepare_line 42(%sp)
        move.w  34(%sp), %d4
        wait_for_blitter
        move.w  42(%sp), BLTCMOD(%a5)
        move.w  #0x8000, BLTADAT(%a5)
        line_in_planes %d4
done:   movem.l (%sp)+, %d2-%d4
        rts

| void outline_polygon(const Point *points, const uint16_t *corners, int count, void *plane, Box *)
| The box gets the rows, and the first and last column of the dots.
        .global outline_polygon
outline_polygon:
        movem.l %d2-%d7/%a2-%a4/%a6, -(%sp)
        movem.l 44(%sp), %a2-%a3
        move.w  54(%sp), %d7
        move.l  60(%sp), %a6
        move.w  %d7, %d0
        add.w   %d0, %d0
        lea     (%a3,%d0.w), %a4
        move.w  -2(%a4), %d0
        lsl.w   #2, %d0
        movem.w (%a2,%d0.w), %d5-%d6    | The corner before.
        dot_column %d5
        movem.w %d5-%d6, (%a6)
        movem.w %d5-%d6, 4(%a6)
        move.l  56(%sp), %d7
        wait_for_blitter
        move.w  #PLANE_BYTES, BLTCMOD(%a5)
        move.w  #0x8000, BLTADAT(%a5)
next_corner:
        move.w  %d5, %d0
        move.w  %d6, %d1
        move.w  (%a3)+, %d2
        lsl.w   #2, %d2
        movem.w (%a2,%d2.w), %d5-%d6
        dot_column %d5
        cmp.w   (%a6), %d5
        bge.s   1f
        move.w  %d5, (%a6)
1:      cmp.w   4(%a6), %d5
        ble.s   2f
        move.w  %d5, 4(%a6)
2:      move.w  %d5, %d2
        move.w  %d6, %d3
        sub.w   %d1, %d3
        beq     level
        bpl.s   3f
        move.w  %d6, %d1
        neg.w   %d3
        exg     %d0, %d2
        cmp.w   2(%a6), %d6
        bge.s   7f
        move.w  %d6, 2(%a6)
        bra.s   7f
3:      cmp.w   6(%a6), %d6
        ble.s   7f
        move.w  %d6, 6(%a6)
7:      move.l  %d7, %a0
        prepare_line #PLANE_BYTES
        move.l  %a0, %a1
        btst    #4, %d0
        beq.s   1f
        lea     spare, %a1
1:      wait_for_blitter
        move.l  %d1, BLTBMOD(%a5)
        start_line %a1
level:  cmp.l   %a3, %a4
        bne     next_corner
        movem.l (%sp)+, %d2-%d7/%a2-%a4/%a6
        rts

| void blit_strokes(const uint16_t *strokes, uint8_t *page, int row_bytes)
| A frame of a film. d5 and d6 follow the stroke, and a4 is the row in which it started.
        .global blit_strokes
blit_strokes:
        movem.l %d2-%d7/%a2-%a4, -(%sp)
        movem.l 40(%sp), %a2-%a3
        sub.l   %a4, %a4
        wait_for_blitter
        move.w  50(%sp), BLTCMOD(%a5)
        move.w  #0x8000, BLTADAT(%a5)
next_stroke:
        move.w  (%a2)+, %d5
        moveq   #127, %d6
        and.w   %d5, %d6
        add.w   %d6, %a4
        move.w  %a4, %d6
        lsr.w   #7, %d5
        cmp.w   #510, %d5
        blo.s   next_step
        beq.s   next_stroke
        movem.l (%sp)+, %d2-%d7/%a2-%a4
        rts
long_step:
        and.w   #1023, %d2
        sub.w   #512, %d2
        move.b  (%a2)+, %d3
        addq.w  #1, %d3
        swap    %d7
        move.w  #0, %d7
        move.b  (%a2)+, %d7
        bra.s   draw_step
next_step:
        move.b  (%a2), %d3
        move.w  (%a2)+, %d2
        move.w  %d2, %d7                | Its top bit ends the stroke.
        lsr.b   #2, %d3
        and.w   #31, %d3
        beq.s   long_step
        swap    %d7
        move.w  %d2, %d7
        and.w   #15, %d7
        lsr.w   #4, %d2
        and.w   #63, %d2
        sub.w   #32, %d2
draw_step:
        move.w  %d5, %d0
        move.w  %d6, %d1
        add.w   %d2, %d5
        add.w   %d3, %d6
        move.w  %d5, %d2
        dot_column %d0
        dot_column %d2
        move.l  %a3, %a0
        prepare_line 50(%sp)
        line_in_planes %d7
        tst.l   %d7
        bpl     next_step
        bra     next_stroke

| Short clear_rows(uint8_t *end, int rows, int planes)
| Clears upward for as long as the blitter is busy, and returns how many rows that came to.
        .global clear_rows
clear_rows:
        movem.l %d2-%d7/%a2-%a4/%a6, -(%sp)
        move.l  44(%sp), %a0
        moveq   #0, %d0
        movem.l zeros, %d2-%d7/%a1-%a4
1:      cmp.w   50(%sp), %d0
        bge.s   3f
        btst    #6, DMACONR(%a5)
        beq.s   3f
        move.w  54(%sp), %d1
2:      movem.l %d2-%d7/%a1-%a4, -(%a0)
        subq.w  #1, %d1
        bne.s   2b
        addq.w  #1, %d0
        bra.s   1b
3:      movem.l (%sp)+, %d2-%d7/%a2-%a4/%a6
        rts

        .bss
zeros:  .space  PLANE_BYTES
spare:  .space  2
