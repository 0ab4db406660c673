#!/bin/sh
# Becomes the MCP server that the variable named by $1 describes. Bellows writes that variable, as shell commands.
eval "eval \"\${$1:?was not passed on by the CLI}\""
