#!/bin/sh
# ssh runs this with a question. Git for Windows' shell would rewrite one that looks like a path.
ELECTRON_RUN_AS_NODE=1 NODE_OPTIONS= MSYS2_ARG_CONV_EXCL='*' exec "$BELLOWS_ASKPASS_RUNTIME" "$BELLOWS_ASKPASS" "$1"
