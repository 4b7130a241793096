/* Puts the library's code on pages of its own, so that BTI can be enforced on it. The C library's
 * start files have no landing pads. */
SECTIONS
{
    .library ALIGN(4096) : {
        library_start = .;
        *liblimb64.a:*(.text .text.*)
        *liblimb64_planted.a:*(.text .text.*)
        . = ALIGN(4096);
        library_end = .;
    }
}
INSERT AFTER .text;
