@ Fills rows and convex polygons. A pixel belongs to a polygon if its center does, so neighbors leave
@ no crack.
        .equ    WIDTH, 240

@ Fills from one address up to another. Video memory copies a single byte to both pixels of a pair.
@ So a lone pixel at either end is merged with its neighbor, and the pairs between are written by a
@ jump into a row of stores.
        .macro  fill_row at, end, color, scratch
        tst     \end, #1
        ldrneb  \scratch, [\end]
        orrne   \scratch, \color, \scratch, lsl #8
        strneh  \scratch, [\end, #-1]!
        tst     \at, #1
        ldrneb  \scratch, [\at, #-1]!
        orrne   \scratch, \scratch, \color, lsl #8
        strneh  \scratch, [\at], #2
        sub     \scratch, \at, \end
        add     \scratch, \scratch, #WIDTH
        add     pc, pc, \scratch, lsl #1
        nop
        .rept   WIDTH / 2
        strb    \color, [\at], #2
        .endr
        .endm

@ Starts one side on the edge from r10 to r11, in row lr. Its x counts pixels from the start of the
@ page, with 16 fraction bits, so one sum takes it to the next row.
        .macro  start_edge x, step
        sub     r11, r11, r10
        mov     \x, r11, lsl #16        @ Across,
        sub     r11, r11, \x, asr #16   @ and down.
        ldr     r12, =reciprocals
        ldr     r12, [r12, r11, lsr #14]
        smull   r11, \step, \x, r12     @ The slope, with 14 fraction bits.
        mov     r12, lr, lsl #4
        add     r12, r12, #15
        sub     r12, r12, r10, lsr #16  @ From the corner to the middle of the row.
        mul     \x, \step, r12
        mov     r10, r10, lsl #20
        mov     r10, r10, lsr #8
        add     \x, r10, \x, asr #2
        rsb     r12, lr, lr, lsl #4
        add     \x, \x, r12, lsl #20
        mov     \step, \step, lsl #2
        add     \step, \step, #WIDTH << 16
        .endm

        .text
        .arm
@ void fill_span(int y, int left, int right, int color)
        .global fill_span
fill_span:
        ldr     r12, =hidden_page
        ldr     r12, [r12]
        rsb     r0, r0, r0, lsl #4
        add     r12, r12, r0, lsl #4
        add     r1, r1, r12
        add     r2, r2, r12
        fill_row r1, r2, r3, r0
        bx      lr

@ void fill_polygon(const Point *points, const uint16_t *corners, int count, int color)
@ Each corner is one word, with y on top, and with half a pixel added for rounding. They are put on
@ the stack twice over, so that both sides can walk from the highest without wrapping around.
        .global fill_polygon
fill_polygon:
        push    {r4-r11, lr}
        mov     r12, sp
        sub     sp, sp, r2, lsl #3
        mov     r4, sp
        mvn     r6, #0
        ldr     r7, =7 << 16 | 8
        add     r8, r1, r2, lsl #1
1:      ldrh    r9, [r1], #2
        ldr     r9, [r0, r9, lsl #2]
        add     r9, r9, r7
        cmp     r9, r6
        movlo   r6, r9
        movlo   r5, r4
        str     r9, [r4, r2, lsl #2]
        str     r9, [r4], #4
        cmp     r1, r8
        bne     1b
        push    {r12}
        mov     r0, r5                  @ The corner that the left side leads to,
        add     r1, r5, r2, lsl #2      @ and the right.
        mov     lr, r6, lsr #20         @ The row.
        mov     r9, lr                  @ The row where the right edge ends. r8 is for the left.
        mov     r6, r3
        ldr     r7, =hidden_page
        ldr     r7, [r7]

next_left_edge:
        cmp     r0, r1
        beq     done
        ldr     r10, [r0]
        ldr     r11, [r0, #4]!
        cmp     lr, r11, lsr #20
        bge     next_left_edge
        mov     r8, r11, lsr #20
        start_edge r2, r4
        cmp     r9, lr
        bne     fill_rows
next_right_edge:
        ldr     r10, [r1]
        ldr     r11, [r1, #-4]!
        cmp     lr, r11, lsr #20
        bge     next_right_edge
        mov     r9, r11, lsr #20
        start_edge r3, r5

fill_rows:
        cmp     r8, r9
        sublt   lr, r8, lr
        subge   lr, r9, lr
1:      add     r10, r7, r2, lsr #16
        add     r11, r7, r3, lsr #16
        cmp     r11, r10
        ble     2f
        fill_row r10, r11, r6, r12
2:      add     r2, r2, r4
        add     r3, r3, r5
        subs    lr, lr, #1
        bne     1b
        cmp     r8, r9
        movle   lr, r8
        ble     next_left_edge
        mov     lr, r9
        b       next_right_edge

done:   ldr     sp, [sp]
        pop     {r4-r11, lr}
        bx      lr
