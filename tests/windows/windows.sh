# ./dev windows: builds lope.exe with MinGW, and compares it under Wine with the tool for Linux.
# shellcheck shell=bash

windows_packages=(gcc-mingw-w64-x86-64-win32 g++-mingw-w64-x86-64-win32 wine wine64 dpkg-dev)
conda_packages=(yaml lz4-c liblzma liblzma-devel libpng libzlib)
conda_dlls=(yaml lz4 liblzma libpng16 zlib)
# conda-forge has no Windows build of these.
source_packages=(jansson popt meshoptimizer xxhash lua5.4)

libraries=$PWD/build/windows-libraries
prefix=$libraries/conda/Library

describe_library() {
    printf 'Name: %s\nDescription: %s\nVersion: %s\nCflags: -I%s\nLibs: -L%s -l%s\n' \
        "$1" "$1" "$3" "$prefix/include" "$prefix/lib" "$2" >"$prefix/lib/pkgconfig/$1.pc"
}

# With lists of its own, so that the system's settings stay as they are.
download_sources() {
    mkdir -p lists/partial
    # shellcheck disable=SC2016 # apt fills these in.
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Origin: Debian' \
        'Identifier: Packages' | sort -u >sources.list
    local apt=(apt-get -qq -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts=-
        -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD")
    "${apt[@]}" update
    "${apt[@]}" source "${source_packages[@]}" >/dev/null
}

# Takes the library's name, and then flags and files for the compiler.
compile_library() {
    local name=$1
    shift
    mkdir "objects-$name"
    (cd "objects-$name" && x86_64-w64-mingw32-gcc-win32 -O2 -w -c "$@")
    x86_64-w64-mingw32-ar rcs "$prefix/lib/lib$name.a" "objects-$name"/*.o
}

compile_sources() {
    cmake -S jansson-*/ -B objects-jansson -G Ninja --toolchain "$1" -Wno-dev -Wno-deprecated \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$prefix" -DJANSSON_WITHOUT_TESTS=ON \
        -DJANSSON_BUILD_DOCS=OFF -DJANSSON_EXAMPLES=OFF >/dev/null
    cmake --build objects-jansson --target install >/dev/null

    # popt asks the terminal's width if it can, and the user's id before an exec, which lope forbids.
    mkdir -p stand-ins/sys
    touch stand-ins/sys/ioctl.h
    compile_library popt -I"$PWD/stand-ins" -Dget{,e}{u,g}id'()=0' -DHAVE_STRERROR \
        -DPOPT_SYSCONFDIR='""' -DPACKAGE='"popt"' "$PWD"/popt-*/src/popt{,config,help,int,parse}.c
    describe_library popt popt 1.19
    # Only the decoders, which need no C++ runtime.
    compile_library meshoptimizer -fno-exceptions \
        "$PWD"/meshoptimizer-*/src/{indexcodec,vertexcodec,vertexfilter}.cpp
    compile_library xxhash "$PWD"/xxhash-*/xxhash.c
    describe_library libxxhash xxhash 0.8
    rm lua5.4-*/src/lua{,c}.c
    # Debian's own build makes this header, to say where modules lie. lope loads none.
    echo '#define DEB_HOST_MULTIARCH ""' >"$prefix/include/lua5.4-deb-multiarch.h"
    compile_library lua -I"$prefix/include" "$PWD"/lua5.4-*/src/l*.c
    describe_library lua5.4 lua 5.4
    cp popt-*/src/popt.h meshoptimizer-*/src/meshoptimizer.h xxhash-*/xxhash.h \
        lua5.4-*/src/{lua,luaconf,lualib,lauxlib}.h "$prefix/include"
}

get_libraries() {
    local wanted="${conda_packages[*]} ${source_packages[*]}"
    [[ $(cat "$libraries/complete" 2>/dev/null) != "$wanted" ]] || return 0
    command -v micromamba >/dev/null || fail "this needs micromamba, for conda-forge's libraries"
    say "fetching and building the libraries for Windows, in $libraries"
    local toolchain=$PWD/tests/cross/mingw.cmake
    rm -rf "$libraries"
    mkdir -p "$libraries/sources"
    micromamba create -qy -p "$libraries/conda" --platform win-64 -c conda-forge --no-deps \
        "${conda_packages[@]}" >/dev/null
    describe_library yaml-0.1 yaml 0.2
    describe_library libpng png16 1.6
    (cd "$libraries/sources" && download_sources)
    (cd "$libraries/sources" && compile_sources "$toolchain")
    echo "$wanted" >"$libraries/complete"
}

windows() {
    install_missing "${test_packages[@]}" "${windows_packages[@]}"
    get_libraries
    export WINEPREFIX=$PWD/build/wine WINEDEBUG=-all
    PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig configure windows -DCMAKE_PREFIX_PATH="$prefix"
    cmake --build build/windows --target lope_tool
    local dll
    for dll in "${conda_dlls[@]}"; do
        cp "$prefix/bin/$dll.dll" build/windows
    done
    build
    wineboot --init 2>/dev/null
    PATH=/usr/bin:$PATH LC_ALL=C.UTF-8 LOPE=$PWD/build/lope LOPE_EXE=$PWD/build/windows/lope.exe \
        LOPE_SHARED=$PWD/$shared PYTHONPATH=tests/cli:tests/windows python3 -B -m unittest -v compare
    compare_core mingw
    say "build/windows/lope.exe needs the DLLs beside it: ${conda_dlls[*]}"
}
