#!/bin/sh
# Usage: spool.sh hook|status|prompt|step
# Saves standard input as one file in the launch's spool folder, for Bellows to read now or when it next runs.
# At a checkpoint, prompt or step, an agent with a cap or a waiting summary first asks Bellows how to go on.
# It never fails and never complains, since a CLI would show that to the user or to the model.

channel=$1
gate=$BELLOWS_SPOOL/../gate

# Prints the engine's answer to the question in $file. After ten seconds with none, the gate file is the answer.
ask() {
  name=$gate/${file##*/}
  tries=0
  ln "$file" "$name.$channel" || cp "$file" "$name.$channel" || tries=500
  while [ -e "$gate/$channel" ] && kill -0 $$; do
    answer=hold
    if [ -e "$name.answer" ]; then answer=$(cat "$name.answer")
    elif [ $tries -ge 500 ]; then answer=$(cat "$gate/$channel")
    else tries=$((tries + 1)); sleep 0.02; continue
    fi
    [ "$answer" = hold ] || { printf %s "$answer"; break; }
    sleep 0.5
  done
  rm -f "$name.$channel" "$name.answer"
}

# A step matters only to a capped agent, and comes often.
if [ "$channel" = step ] && [ ! -e "$gate/step" ]; then
  cat >/dev/null
# The engine ignores names without a channel, so it never sees half a file.
elif [ -d "$BELLOWS_SPOOL" ] && file=$(mktemp "$BELLOWS_SPOOL/$$-XXXXXX" 2>/dev/null); then
  cat >"$file" 2>/dev/null
  # Held open, the input stays readable however soon the engine prunes it.
  { command exec <"$file"; } 2>/dev/null
  answer=
  [ ! -e "$gate/$channel" ] || answer=$(ask 2>/dev/null)
  printf %s "${answer#+}"
  # What this hook prints becomes the instructions for a compaction that the CLI starts by itself.
  if [ -e "$gate/instructions" ] && grep -q '"hook_event_name":"PreCompact","trigger":"auto"' "$file"; then
    cat "$gate/instructions"
  fi 2>/dev/null
  case $channel$answer in
    status) mv "$file" "$file.status" ;;
    hook | prompt | prompt+*) mv "$file" "$file.hook" ;;
    *) rm -f "$file" ;;
  esac 2>/dev/null
elif [ "$channel" != status ]; then
  cat >/dev/null
  # Nothing can be counted on a disk that cannot be written, so a capped agent stops.
  file=unsaved
  [ ! -e "$gate/$channel" ] || ask 2>/dev/null
fi

if [ "$channel" = status ] && [ -n "$BELLOWS_STATUS_COMMAND" ]; then
  exec sh -c "$BELLOWS_STATUS_COMMAND"
fi
exit 0
