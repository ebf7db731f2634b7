#!/usr/bin/env bash
meson install -C "$BW_BUILD_DIR" --no-rebuild --quiet --destdir "$HOME/root"
PKG_CONFIG_PATH=$(dirname "$(find "$HOME/root" -name brickwork.pc)")
CMAKE_PREFIX_PATH=$(pkg-config --variable=prefix "$PKG_CONFIG_PATH/brickwork.pc")
LD_LIBRARY_PATH=$(dirname "$PKG_CONFIG_PATH")
export PKG_CONFIG_PATH CMAKE_PREFIX_PATH LD_LIBRARY_PATH
cp samples/embed/embed.c game.c
cp samples/embed/courier.xml guard.xml
