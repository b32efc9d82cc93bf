#!/usr/bin/env bash
# Installs into a temporary prefix, and uses the program and the library from there.
# Usage: install_test.sh SOURCE_FOLDER BUILD_FOLDER
set -euxo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

cmake --install "$2" --prefix "$scratch/usr" >/dev/null
PATH=$scratch/usr/bin:$PATH
ved convert usr/share/ved/samples/house.ved house.v10

cmake -S "$1/docs/examples/library" -B example -G Ninja -DCMAKE_PREFIX_PATH="$scratch/usr" >/dev/null
cmake --build example
example/draw house.v10 library.png
ved render house.v10 -o program.png --camera classic --size 320x240 --rotate 30,45,0
cmp library.png program.png

desktop-file-validate usr/share/applications/ved.desktop
rsvg-convert usr/share/icons/hicolor/scalable/apps/ved.svg -o icon.png
zgrep -q 'SS ved render' usr/share/man/man1/ved.1.gz

# As a file manager would, with an output name of its own.
sed -n 's/%i/house.v10/; s/%o/thumb/; s/%s/64/; s/^Exec=//p' usr/share/thumbnailers/ved.thumbnailer | sh -e
[ "$(head -c 4 thumb | tail -c 3)" = PNG ]

completions() {
  COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
  _ved
  echo "${COMPREPLY[*]}"
}
source usr/share/bash-completion/completions/ved
[ "$(completions ved ren)" = render ]
[ "$(completions ved render x.ved --anti)" = --antialias ]
[ "$(completions ved render x.ved --mode o)" = outline ]
