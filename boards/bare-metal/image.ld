/* An image that runs from RAM, where it is loaded. Link with -Wl,--defsym=load_address=<address>:
 * 0x80000 on a Raspberry Pi, 0x40200000 on QEMU's virt machine. */
ENTRY(_start)

PHDRS
{
    code PT_LOAD FLAGS(5); /* read, execute */
    data PT_LOAD FLAGS(6); /* read, write */
}

SECTIONS
{
    . = load_address;
    .text : { KEEP(*(.text.start)) *(.text .text.*) } :code
    .rodata : { *(.rodata .rodata.* .data.rel.ro .data.rel.ro.* .got .got.plt) } :code

    .data : ALIGN(4096) { *(.data .data.*) } :data
    .bss (NOLOAD) : ALIGN(16) {
        bss_start = .;
        *(.bss .bss.* COMMON)
        . = ALIGN(16);
        bss_end = .;
        . += 64K;
        stack_top = .;
    } :data

    /DISCARD/ : { *(.eh_frame .note.* .comment) }
}
