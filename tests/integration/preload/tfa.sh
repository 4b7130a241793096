# shellcheck shell=bash disable=SC2154 # the stage "preload" sources this, and sets the variables
# Debian 13's TF-A, unchanged, does its trusted board boot through limb64 under QEMU.

tfa=$work/tf-a

# boot <algorithm> <package of images>: prints the console, once BL31 has begun or a stage gave up.
boot() {
    local flash=$work/flash.bin console=$work/console qemu
    cp "$tfa/$1/qemu/release/bl1.bin" "$flash"
    dd if="$2" of="$flash" bs=4096 seek=64 status=none
    : >"$console"
    timeout 120 qemu-system-aarch64 -M virt,secure=on -cpu cortex-a53 -m 1024 -bios "$flash" \
        -display none -monitor none -nic none -serial "file:$console" &>"$work/qemu.log" &
    qemu=$!
    until grep -qE 'BL31: Built|Failed to load' "$console"; do
        kill -0 $qemu || die "the boot hangs: $(cat "$console")"
        sleep 0.2
    done
    sleep 0.2 # for the rest of the line
    kill $qemu 2>/dev/null
    wait $qemu || true
    tr -d '\r' <"$console"
}

# refuses_tampered <algorithm> <option of fiptool> <file> <operation> <how often> <message>
# The last byte of a certificate belongs to its signature.
refuses_tampered() {
    local console
    python3 -c 'import sys; b = bytearray(sys.stdin.buffer.read()); b[-1] ^= 1; sys.stdout.buffer.write(b)' \
        <"$3" >"$work/tampered"
    "$tfa/tools/fiptool/fiptool" update "$2" "$work/tampered" --out "$work/tampered.fip" \
        "$tfa/$1/qemu/release/fip.bin"
    console=$(boot "$1" "$work/tampered.fip")
    [[ $console == *"$6"* && $console != *BL31:* && $(grep -cx "limb64: $4" <<<"$console") = "$5" ]] ||
        die "with a tampered $3: $console"
}

# boots_by <algorithm> <the operation that checks a signature>
boots_by() {
    local built=$tfa/$1/qemu/release console spare stage
    mkdir -p "$built"
    if [ "$1" = ecdsa ]; then # the platform's makefile knows only an RSA key for the root of trust
        openssl ecparam -name prime256v1 -genkey -noout -out "$built/rot_key.pem"
        openssl pkey -in "$built/rot_key.pem" -pubout -outform DER |
            openssl dgst -sha256 -binary -out "$built/rotpk_sha256.bin"
    fi
    printf '%s\n' BL{1,2}"_SOURCES += $PWD/$tests/tfa_stack.c" \
        BL{1,2}"_LDFLAGS += -Wl,--wrap=auth_mod_verify_img" >"$work/stack.mk"
    # TF-A forbids a second declaration, and the headers of this Mbed TLS have some.
    quietly make -C "$tfa" -j "$jobs" -f "$work/stack.mk" \
        -f "$work/firmware/share/limb64/mbedtls/tf-a/limb64.mk" -f Makefile \
        LIMB64_PREFIX="$work/firmware" LIMB64_MBEDTLS_TRACE=1 MBEDTLS_DIR="$cache/mbedtls/3.6" \
        CROSS_COMPILE=aarch64-linux-gnu- PLAT=qemu TRUSTED_BOARD_BOOT=1 GENERATE_COT=1 KEY_ALG="$1" \
        CFLAGS=-Wno-redundant-decls BUILD_BASE="$tfa/$1" BL33="$work/bl33.bin" all fip

    for stage in bl1 bl2; do
        aarch64-linux-gnu-objdump -d --no-show-raw-insn "$built/$stage/$stage.elf" >"$work/listing"
        grep -q '<limb64_' "$work/listing" || die "$stage does not hold limb64"
        ! grep -P '^ *\w+:\t\w+\t([^<]*[ {])?[vqdsbh]\d\d?(\.|,|$)' "$work/listing" ||
            die "$stage uses a vector register"
    done

    # BL1 checks one certificate. BL2 checks the trusted keys', and two each for BL31 and BL33.
    console=$(boot "$1" "$built/fip.bin")
    [[ $console == *"BL31: Built"* && $(grep -cx "limb64: $2" <<<"$console") = 6 ]] ||
        die "$1: $console"
    spare=$(sed -n 's/^spare stack: //p' <<<"$console" | sort -n | sed -n 1p)
    [ "$spare" -ge 256 ] || die "$1: only $spare bytes of the stack are spare"
    echo "TF-A with $1: $spare bytes of stack are spare, and bl2.bin has $(wc -c <"$built/bl2.bin")"

    refuses_tampered "$1" --tb-fw-cert "$built/tb_fw.crt" "$2" 1 "Failed to load BL2"
    refuses_tampered "$1" --nt-fw-cert "$built/nt_fw_content.crt" "$2" 6 "BL2: Failed to load"
    refuses_tampered "$1" --nt-fw "$work/bl33.bin" "$2" 6 "BL2: Failed to load"
}

trusted_boot() {
    install_packages qemu-system-arm libssl-dev
    unpack_source arm-trusted-firmware/trixie tf-a
    cp -rp "$cache/tf-a" "$tfa" # it builds its tools among its sources
    build preload-firmware bare-metal -DBUILD_TESTING=OFF \
        -DCMAKE_C_FLAGS="-mgeneral-regs-only -ffixed-x18" -DLIMB64_FIXED_STRATEGY=karatsuba-comba \
        -DLIMB64_ECC_TABLE_KB=0 -DLIMB64_WITH_MOD=ON \
        -DLIMB64_WITH_{PAIRING,DH,QDSA,EDDSA,MLKEM,MLDSA,JUBJUB,ECDSA_SIGN,ECC_P384}=OFF
    quietly cmake --install "$builds/preload-firmware" --prefix "$work/firmware"
    printf '\0\0\0\x14 is a branch to itself' >"$work/bl33.bin"
    boots_by rsa "public power"
    boots_by ecdsa "P-256 verification"
}
