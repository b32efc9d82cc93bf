#!/bin/sh
# Draws the figures of rendering.md into the current folder.
set -e
ved edit -o cube.ved -c 'add.cube size=500' -c 'color rgb=f0a030'
shot() {
  name=$1
  shift
  ved render cube.ved -o "cube-$name.png" --camera classic --size 320x240 --rotate 20,30,0 "$@"
}
shot wire --mode wire
shot outline --mode outline
shot solid --renderer plain
printf 'size = 32x24\ncolors = 256\nshades = 64\n' > coarse.target
shot pixels --target coarse.target
rm cube.ved coarse.target
