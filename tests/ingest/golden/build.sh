#!/bin/sh
# Makes inputs/ from sample.c, with Debian 12's GCC cross compilers and clang. The tests never run this, since
# another compiler writes other code: run it only to change the sample.
set -eu
cd "$(dirname "$0")/inputs"

build() {
    isa=$1 tools=$2-linux-$3
    shift 3
    "$tools-gcc" -O2 -fno-ident -fno-reorder-blocks -fno-align-functions -fno-align-jumps -fno-align-loops \
        -fno-align-labels --param case-values-threshold=4 "$@" -S ../sample.c -o "$isa.s"
    "$tools-gcc" -c "$isa.s" -o "$isa.o"
    "$tools-objdump" -dr "$isa.o" > "$isa.lst"
    "$tools-gcc" -nostdlib -static -Wl,-e,start,--build-id=none,-z,norelro,-z,max-page-size=16,-z,common-page-size=16 \
        "$isa.o" -o "$isa.elf"
    chmod -x "$isa.elf"
    rm "$isa.o"
}

build x86 x86_64 gnu
build aarch64 aarch64 gnu
build arm arm gnueabihf
build riscv riscv64 gnu
"${CLANG:-clang}" --target=x86_64-linux-gnu -O1 -fno-ident -fno-discard-value-names -S -emit-llvm ../sample.c -o ir.ll
