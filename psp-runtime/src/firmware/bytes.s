# Arguments are in $4, $5 and $6, and the result in $2. An indented instruction is in a delay slot.
# On a little-endian CPU, lwr and swr reach from an address to the end of its word, and lwl and swl
# from the start of its word to the address.
    .set push
    .set noreorder

# memcpy(to, from, count)
    .pushsection .text.memcpy, "ax", @progbits
    .align 2
    .global memcpy
    .type memcpy, @function
memcpy:
    sltiu $8, $6, 4
    bnez  $8, .Lcopy_bytes
     move $2, $4
    or    $8, $4, $5
    andi  $8, $8, 3
    bnez  $8, .Lcopy_unaligned
     addu $7, $4, $6            # the end of `to`
    andi  $6, $6, 15
    subu  $3, $7, $6            # the end of its whole blocks of 16
    beq   $4, $3, .Lcopy_words
     nop
.Lcopy_block:
    lw    $8, 0($5)
    lw    $9, 4($5)
    lw    $10, 8($5)
    lw    $11, 12($5)
    addiu $4, $4, 16
    addiu $5, $5, 16
    sw    $8, -16($4)
    sw    $9, -12($4)
    sw    $10, -8($4)
    bne   $4, $3, .Lcopy_block
     sw   $11, -4($4)
.Lcopy_words:
    andi  $6, $6, 3
    subu  $3, $7, $6
    beq   $4, $3, .Lcopy_bytes
     nop
.Lcopy_word:
    lw    $8, 0($5)
    addiu $4, $4, 4
    addiu $5, $5, 4
    bne   $4, $3, .Lcopy_word
     sw   $8, -4($4)
.Lcopy_bytes:
    beqz  $6, .Lcopy_done
     addu $7, $4, $6
.Lcopy_byte:
    lbu   $8, 0($5)
    addiu $4, $4, 1
    addiu $5, $5, 1
    bne   $4, $7, .Lcopy_byte
     sb   $8, -1($4)
.Lcopy_done:
    jr    $31
     nop
.Lcopy_unaligned:
    lwr   $8, 0($5)             # 1 to 4 bytes, which align `to`
    lwl   $8, 3($5)
    andi  $9, $4, 3
    swr   $8, 0($4)
    addiu $9, $9, -4
    subu  $4, $4, $9
    subu  $5, $5, $9
    andi  $6, $7, 3
    subu  $3, $7, $6
    beq   $4, $3, .Lcopy_bytes
     nop
.Lcopy_unaligned_word:
    lwr   $8, 0($5)
    lwl   $8, 3($5)
    addiu $4, $4, 4
    addiu $5, $5, 4
    bne   $4, $3, .Lcopy_unaligned_word
     sw   $8, -4($4)
    b     .Lcopy_bytes
     nop
    .size memcpy, . - memcpy
    .popsection

# memset(to, byte, count)
    .pushsection .text.memset, "ax", @progbits
    .align 2
    .global memset
    .type memset, @function
memset:
    move  $2, $4
    sltiu $8, $6, 4
    bnez  $8, .Lset_bytes
     addu $7, $4, $6            # the end of `to`
    andi  $5, $5, 255
    sll   $8, $5, 8
    or    $5, $5, $8
    sll   $8, $5, 16
    or    $5, $5, $8
    swr   $5, 0($4)             # the ragged ends, which leave whole words between them
    swl   $5, -1($7)
    addiu $8, $0, -4
    addiu $4, $4, 4
    and   $4, $4, $8
    and   $7, $7, $8
    subu  $6, $7, $4
    andi  $6, $6, 15
    subu  $3, $7, $6
    beq   $4, $3, .Lset_words
     nop
.Lset_block:
    addiu $4, $4, 16
    sw    $5, -16($4)
    sw    $5, -12($4)
    sw    $5, -8($4)
    bne   $4, $3, .Lset_block
     sw   $5, -4($4)
.Lset_words:
    beq   $4, $7, .Lset_done
     nop
.Lset_word:
    addiu $4, $4, 4
    bne   $4, $7, .Lset_word
     sw   $5, -4($4)
.Lset_done:
    jr    $31
     nop
.Lset_bytes:
    beq   $4, $7, .Lset_done
     addiu $4, $4, 1
    b     .Lset_bytes
     sb   $5, -1($4)
    .size memset, . - memset
    .popsection

# memcmp(left, right, count)
    .pushsection .text.memcmp, "ax", @progbits
    .align 2
    .global memcmp
    .type memcmp, @function
memcmp:
    addu  $7, $4, $6            # the end of `left`
    andi  $6, $6, 3
    subu  $3, $7, $6            # the end of its whole words
    beq   $4, $3, .Lcompare_bytes
     nop
.Lcompare_word:
    lwr   $8, 0($4)
    lwr   $9, 0($5)
    lwl   $8, 3($4)
    lwl   $9, 3($5)
    bne   $8, $9, .Lcompare_bytes
     nop
    addiu $4, $4, 4
    bne   $4, $3, .Lcompare_word
     addiu $5, $5, 4
.Lcompare_bytes:
    beq   $4, $7, .Lcompare_done
     move $2, $0
    lbu   $8, 0($4)
    lbu   $9, 0($5)
    addiu $4, $4, 1
    beq   $8, $9, .Lcompare_bytes
     addiu $5, $5, 1
    subu  $2, $8, $9
.Lcompare_done:
    jr    $31
     nop
    .size memcmp, . - memcmp
    .popsection

    .set pop
