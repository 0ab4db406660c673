#!/bin/sh
# Usage: spool.sh hook|status
# Saves standard input as one file in the launch's spool folder, for Bellows to read now or when it next runs.
# It never fails and never complains, since a CLI would show that to the user or to the model.

channel=$1

# The engine ignores names without a channel, so it never sees half a file.
if [ -d "$BELLOWS_SPOOL" ] && file=$(mktemp "$BELLOWS_SPOOL/$$-XXXXXX" 2>/dev/null); then
  cat >"$file" 2>/dev/null
  # Held open, the input stays readable however soon the engine prunes it.
  { command exec <"$file"; } 2>/dev/null
  mv "$file" "$file.$channel" 2>/dev/null
elif [ "$channel" != status ]; then
  cat >/dev/null
fi

if [ "$channel" = status ] && [ -n "$BELLOWS_STATUS_COMMAND" ]; then
  exec sh -c "$BELLOWS_STATUS_COMMAND"
fi
exit 0
