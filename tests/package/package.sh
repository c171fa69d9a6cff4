# ./dev package: makes the .deb, and uses lope as a stranger would, outside the checkout.
# shellcheck shell=bash

# Runs a program, and fails unless it succeeds and prints the phrase.
prints() {
    local phrase=$1 output
    shift
    output=$("$@")
    [[ $output == *"$phrase"* ]] || fail "$* did not print '$phrase'"
}

needed_by() {
    readelf -d "$1" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p' | sort | xargs
}

exported_by() {
    nm -D --defined-only --format=just-symbols "$1" | sort
}

# The functions that some headers declare.
declared_in() {
    cat "$@" | tr '\n' ' ' | grep -oP 'LOPE_API [^;(#]*?\Klope_\w+(?=\()' | sort
}

check_libraries() {
    local prefix=$1 libraries core_headers
    libraries=$(pkg-config --variable=libdir lope)
    [[ $(needed_by "$libraries/liblope.so") == "libc.so.6 libm.so.6" ]] ||
        fail "liblope needs $(needed_by "$libraries/liblope.so")"
    mapfile -t core_headers < <(cc -M -I"$prefix/include" "$prefix/include/lope/lope.h" |
        grep -o "$prefix/include/lope/[a-z_]*\.h" | sort -u)
    diff <(declared_in "${core_headers[@]}") <(exported_by "$libraries/liblope.so") ||
        fail "liblope does not export just what <lope/lope.h> declares"
    diff <(declared_in "$prefix"/include/lope/*.h) <(exported_by "$libraries/liblope_script.so") ||
        fail "liblope_script does not export just what the headers declare"
}

# Leaves hero.glb and hero.lope for the programs to play.
use_tool() {
    local lope=$1
    "$lope" animate builtin:human -o hero.glb >/dev/null
    "$lope" convert hero.glb -o hero.lope >/dev/null
    "$lope" render hero.glb --clip run --size 160x120 -o run.gif
    prints GIF89a head -c 6 run.gif
    prints '"name": "run"' "$lope" info hero.lope --json
}

# Takes a folder of programs, and the ending of their names.
run_programs() {
    prints "a footstep" "$1/pack$2" hero.lope
    prints " foot at " "$1/biped$2" hero.glb
    prints 42 "$1/console$2"
}

check_linkage() {
    local program
    for program in "$1"/{pack,biped,console}; do
        [[ $(needed_by "$program") == *liblope*.so.0* ]] || fail "$program is not linked shared"
        [[ $(needed_by "${program}_static") != *liblope* ]] || fail "${program}_static is not static"
    done
    run_programs "$1" ""
    run_programs "$1" _static
}

# shellcheck disable=SC2046 # pkg-config's flags are words.
use_pkg_config() {
    mkdir flags
    cc pack.c $(pkg-config --cflags --libs lope) -lm -o flags/pack
    cc biped.c $(pkg-config --cflags --libs lope-io) -lm -o flags/biped
    c++ consumer.cpp $(pkg-config --cflags --libs lope-script) -o flags/console
    cc pack.c -static $(pkg-config --static --cflags --libs lope) -o flags/pack_static
    cc biped.c $(static_flags lope-io) -o flags/biped_static
    c++ consumer.cpp $(static_flags lope-script) -o flags/console_static
    check_linkage flags
}

# As docs/install.md has it.
static_flags() {
    pkg-config --static --cflags --libs "$1" | sed -E 's/-l(lope\w*)/-l:lib\1.a/g'
}

use_find_package() {
    local folder=$PWD/$1 with_cxx
    shift
    for with_cxx in OFF ON; do
        cmake -S found -B "$folder/$with_cxx" -G Ninja -DWITH_CXX=$with_cxx \
            -DCMAKE_RUNTIME_OUTPUT_DIRECTORY="$folder" "$@" >/dev/null
        cmake --build "$folder/$with_cxx" >/dev/null
    done
    check_linkage "$folder"
}

use_deb() {
    local deb=$1 file
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=600 \
        install -qq --no-install-recommends "$deb" >/dev/null
    for file in man/man1/lope.1.gz bash-completion/completions/lope zsh/vendor-completions/_lope \
        fish/vendor_completions.d/lope.fish doc/lope/copyright; do
        prints "./usr/share/$file" dpkg-deb --contents "$deb"
    done
    prints libjansson4 dpkg-deb --field "$deb" Depends
    use_tool /usr/bin/lope
    check_libraries /usr
    use_pkg_config
    use_find_package system
    remove_deb
    [[ ! -e /usr/bin/lope && ! -e /usr/include/lope ]] || fail "the package left files behind"
}

deb_is_installed() {
    [[ $(dpkg-query -W -f '${db:Status-Status}' lope 2>/dev/null) == installed ]]
}

remove_deb() {
    ! deb_is_installed || as_root apt-get -o DPkg::Lock::Timeout=600 purge -qq lope >/dev/null
}

use_moved_prefix() {
    cmake --install "$1" --prefix "$PWD/first" >/dev/null
    mv first moved
    use_find_package elsewhere -DCMAKE_PREFIX_PATH="$PWD/moved"
    # shellcheck disable=SC2046
    cc pack.c $(PKG_CONFIG_PATH=$(dirname moved/lib*/pkgconfig/lope.pc) \
        pkg-config --cflags --libs lope) -lm -o elsewhere/flags
    prints "a footstep" env LD_LIBRARY_PATH="$(dirname moved/lib*/liblope.so)" elsewhere/flags hero.lope
}

# From a repository of the checkout as it stands, with no C++ compiler and no pkg-config to be had.
use_fetch_content() {
    git init -q -b main repository
    tar -C "$1" --exclude=./{.git,build,demo} -c . | tar -C repository --no-same-owner -x
    git -C repository add -A
    git -C repository -c user.name=lope -c user.email= -c commit.gpgsign=false commit -qm lope
    CXX=/bin/false PKG_CONFIG=/bin/false cmake -S fetched -B game -G Ninja \
        -DLOPE_URL="file://$PWD/repository" -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON \
        --no-warn-unused-cli >/dev/null
    cmake --build game >/dev/null
    [[ $(needed_by game/pack) == "libc.so.6 libm.so.6" ]] || fail "the core needs more than libc"
    prints "a footstep" game/pack hero.lope
}

# Unoptimised and in one folder, so that each further build compiles only what it adds.
build_without_options() {
    local choices
    for choices in "" -DLOPE_SCRIPT=ON -DLOPE_RENDER=ON; do
        cmake -S "$1" -B bare -G Ninja -DCMAKE_BUILD_TYPE=None -DLOPE_WERROR=ON \
            --no-warn-unused-cli \
            -DLOPE_{STUDIO,RENDER,SCRIPT,DRACO,ASSIMP}=OFF $choices >/dev/null
        cmake --build bare -- --quiet
        prints loop bare/lope animate builtin:human --gait walk -o bare.glb
    done
}

package() {
    command -v dpkg >/dev/null || fail "this tests a .deb, and there is no dpkg here"
    ((EUID == 0)) || command -v sudo >/dev/null ||
        fail "this installs a package and removes it again, so run it as root or install sudo"
    ! deb_is_installed || fail "this would replace the lope that is installed; remove that first"
    install_missing dpkg-dev file git
    build "$@"
    cmake --build build --target lope_manual lope{,_io,_script}_shared >&2
    rm -f build/lope_*.deb
    (cd build && cpack >/dev/null)

    local checkout=$PWD deb=("$PWD"/build/lope_*.deb)
    scratch=$(mktemp -d)
    trap 'remove_deb; rm -rf "$scratch"' EXIT
    chmod 755 "$scratch" # apt reads the package as another user.
    cp -r "${deb[0]}" tests/package/{found,fetched,consumer.cpp} examples/{pack,biped}.c "$scratch"
    cd "$scratch" || exit
    say "installing ${deb[0]}, using it, and removing it"
    use_deb "$scratch/${deb[0]##*/}"
    say "using an installation that has been moved"
    use_moved_prefix "$checkout/build"
    say "building the core by FetchContent"
    use_fetch_content "$checkout"
    say "building with the options off"
    build_without_options "$checkout"
    say "the package is ${deb[0]}"
}
