# Borrows the timer and the keyboard from DOS, runs main, and gives them back.
        .code16
        .section .start, "ax"
        .global start
start:  cld
        movzwl  %sp, %esp               # gcc addresses the stack with all 32 bits.
        mov     $bss_start, %di
        mov     $bss_end, %cx
        sub     %di, %cx
        xor     %ax, %ax
        rep stosb
        mov     %ax, %gs
        mov     %cs, vectors + 2
        mov     %cs, vectors + 6
        mov     $16384, %bx             # Four times the usual rate: 72.8 a second.
        call    swap_handlers
        pushw   $0xa000                 # Video memory, for vga.c.
        popw    %fs
        calll   main
        pushl   $no_message
        calll   give_up

        .global give_up
give_up:
        xor     %bx, %bx
        call    swap_handlers
        mov     $0x0003, %ax            # Text mode.
        int     $0x10
        mov     4(%esp), %dx
        mov     $0x09, %ah
        int     $0x21
        mov     $0x4c00, %ax
        int     $0x21

# Exchanges interrupts 8 and 9 with `vectors`, and sets the timer's period to bx.
swap_handlers:
        cli
        .irp    offset, 0, 4
        mov     vectors + \offset, %eax
        xchg    %eax, %gs:8 * 4 + \offset
        mov     %eax, vectors + \offset
        .endr
        mov     $0x36, %al
        out     %al, $0x43
        mov     %bl, %al
        out     %al, $0x40
        mov     %bh, %al
        out     %al, $0x40
        sti
        ret

on_timer:
        incw    %cs:ticks
        testb   $3, %cs:ticks
        jnz     1f
        ljmp    *%cs:vectors            # Every fourth tick keeps the clock of DOS right.
1:      push    %ax
        jmp     finish

on_key: push    %ax
        push    %bx
        in      $0x60, %al
        mov     %al, %bl
        and     $0x7f, %bx
        test    $0x80, %al              # Set when a key comes up.
        setz    %cs:keys_down(%bx)
        pop     %bx
finish: mov     $0x20, %al
        out     %al, $0x20
        pop     %ax
        iret

        .data
vectors: .word  on_timer, 0, on_key, 0
no_message: .ascii "$"
