@ The cartridge's header, and the way into main.
        .section .header, "ax"
        .arm
        .global start
start:  b       boot

@ A real console starts only if its maker's logo is here. gbafix, from devkitPro, adds it.
        .space  156

        .set    sum, 0
        .macro  summed bytes:vararg
        .irp    byte, \bytes
        .byte   \byte
        .set    sum, sum + \byte
        .endr
        .endm
        summed  'S', 'T', 'A', 'R', 'T', 'E', 'R', 0, 0, 0, 0, 0    @ Title
        summed  'C', 'V', 'E', 'E', '0', '0'                        @ Codes of game and maker
        summed  0x96, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0                  @ Fixed, and version
        .byte   -(sum + 0x19) & 0xff, 0, 0

@ Code runs several times faster from the console's own memory than from the cartridge.
boot:   ldr     sp, =0x03007f00
        ldr     r0, =fast_in_rom
        ldr     r1, =fast_start
        ldr     r2, =fast_end
1:      ldr     r3, [r0], #4
        str     r3, [r1], #4
        cmp     r1, r2
        blo     1b
        ldr     r2, =bss_end
        mov     r3, #0
2:      str     r3, [r1], #4
        cmp     r1, r2
        blo     2b
        ldr     lr, =boot
        ldr     pc, =main

@ For divide, in fixed.h.
        .section .rodata
        .balign 4
        .global reciprocals
reciprocals:
        .word   0
        .set    n, 1
        .rept   32767
        .word   ((1 << 30) + n / 2) / n
        .set    n, n + 1
        .endr
