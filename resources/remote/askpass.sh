#!/bin/sh
# ssh runs this with a question. It goes to Bellows on ssh's standard error, and the answer comes back through a pipe,
# so that it is never on a disk or a command line. An answer starts with +; anything else declines.
pipe=${0%/*}/$$
mkfifo -m 600 "$pipe" && exec 3<>"$pipe" || exit
printf '\nbellows-question %s %s %s\n' $$ "${SSH_ASKPASS_PROMPT:-text}" "$(printf %s "$1" | base64 | tr -d '\n')" >&2
IFS= read -r answer <&3
rm -f "$pipe"
case $answer in
  +*) printf '%s\n' "${answer#+}" ;;
  *) exit 1 ;;
esac
