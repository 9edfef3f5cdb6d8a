# shellcheck shell=bash
# Compilers for other targets. Whatever is missing is installed under target/. Source it from the top of the repository.

# Puts on the path conda-forge's Rust, with the standard library's source and builds of it for other targets.
use_conda_rust() {
    local prefix=$PWD/target/toolchain version=1.96.0
    if [[ ! -e $prefix/complete ]]; then
        if ! command -v micromamba >/dev/null; then
            echo "This needs micromamba, or else a Rust of your own with: $*" >&2
            return 1
        fi
        rm -rf "$prefix"
        micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
            {rust,rust-src,rust-std-wasm32-unknown-unknown,rust-std-aarch64-apple-darwin}=$version >&2
        touch "$prefix/complete"
    fi
    export PATH="$prefix/bin:$PATH"
}

has_target() {
    [[ -d $(rustc --print target-libdir --target "$1") ]]
}

# Makes `cargo --target TARGET` work.
use_target() {
    has_target "$1" || use_conda_rust "rustup target add $1"
}

# Runs a cargo command for Windows. Where no standard library is installed for it, one is built.
cargo_windows() {
    local target=x86_64-pc-windows-gnu flags=()
    need_packages gcc-mingw-w64-x86-64-win32
    if ! has_target "$target"; then
        use_conda_rust "rustup target add $target"
        flags=(-Zbuild-std)
    fi
    RUSTC_BOOTSTRAP=${#flags[@]} CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine \
        cargo "$1" "${flags[@]}" --locked --target "$target" --target-dir target/cross "${@:2}"
}

# Makes `wine` run Rust programs.
use_wine() {
    need_packages gcc-mingw-w64-x86-64-win32 wine wine64
    export WINEPREFIX=$PWD/target/wine WINEDEBUG=-all
    local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [[ -e $library ]] || { mkdir -p "$WINEPREFIX" && wine wineboot 2>/dev/null; }
    # Wine 8 lacks the one function by which Rust gets random numbers.
    [[ -e $library ]] || x86_64-w64-mingw32-gcc -shared -x c - -o "$library" <<'C'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL ProcessPrng(PBYTE bytes, SIZE_T count) { return RtlGenRandom(bytes, count); }
C
}
