#!/bin/sh
# Serves a page with the configuration given, on $PORT, from a folder that is removed afterwards.
set -eu
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
trap 'exit 0' TERM
chmod 755 "$folder"
seq 5000 >"$folder/page.txt"
sed "s/@PORT@/$PORT/" "$1" >"$folder/nginx.conf"
PATH=$PATH:/usr/sbin nginx -e stderr -p "$folder" -c nginx.conf
