# The far end of a link. A POSIX sh reads this on its standard input, with $mark set, and then one request a line.
# Replies go to standard output, in order. Events go to standard error, each one short line, so that none is torn.

inherited=$(env -0 | base64)
export LC_ALL=C
dir=$(mktemp -d "${TMPDIR:-/tmp}/bellows-XXXXXXXX") || exit
exec 9>&2
: >"$dir/watched"

# Size, time to the nanosecond, kind and name, from GNU or BusyBox, or else from BSD.
if stat -c %s / >/dev/null 2>&1; then option=-c format='%s|%y|%F|%n'; else option=-f format='%z|%Fm|%HT|%N'; fi

event() { printf '%s %s\n' "$mark" "$*" >&9; }

request() {
  "$@" </dev/null 2>"$dir/error"
  code=$?
  printf '\n%s %s ' "$mark" $code
  [ $code = 0 ] || tr '\n' ' ' <"$dir/error"
  echo
  : >"$dir/quiet"
}

hello() { printf '%s\0' "$(uname -s)" "$dir" "$inherited"; }
describe() { stat -L $option "$format" -- "$1"; }
now() { : >"$dir/now" && describe "$dir/now"; }
whole() { cat -- "$1"; }
part() { if [ -r "$1" ]; then tail -c "+$2" -- "$1" | head -c "$3"; else whole "$1"; fi; }
resolve() { describe "$1" >/dev/null && readlink -f -- "$1"; }
folder() { (umask 077 && mkdir -p -- "$1"); }
append() { (umask 077 && printf %s "$2" | base64 -d >>"$1"); }
discard() { rm -f -- "$1"; }

replace() {
  { [ -d "${1%/*}/" ] || folder "${1%/*}"; } && append "$2" "$3" && mv -f -- "$2" "$1" && return
  discard "$2"
  return 1
}

names() {
  [ -r "$1" ] || whole "$1" || return
  for file in "$1"/* "$1"/.[!.]* "$1"/..?*; do
    if [ -e "$file" ] || [ -L "$file" ]; then printf '%s\0' "${file##*/}"; fi
  done
}

runnable() {
  for file; do
    if [ -f "$file" ] && [ -x "$file" ]; then printf %s "$file" && return; fi
  done
}

# Keeps a script in the link's own folder. Its text may hold secrets, and so never reaches a command line.
keep() { printf '%s\n' "$2" >"$dir/$1.new" && mv -f "$dir/$1.new" "$dir/$1"; }

# Runs a kept script in the background, and prints its pid.
job() {
  keep "$1" "$2" || return
  {
    env -i /bin/sh "$dir/$1" >"$dir/$1.out" 2>"$dir/$1.err" 9>&-
    event done "$1" $?
  } >/dev/null 2>&1 &
  echo $!
}
collect() { whole "$dir/$1" && discard "$dir/$1"; }

# Reports changes to whatever is watched. It ends the link after 30 seconds without a request: a program that wrote
# to a link that is dead without knowing it would block, and tmux would then hold up every agent.
{
  ticks=0 was=
  while [ $ticks -lt 300 ] && kill -0 $$; do
    is=
    [ ! -s "$dir/watched" ] || is=$(. "$dir/watched" | xargs -0 stat -L $option "$format" -- | sort -u)
    [ "$is" = "$was" ] || printf '%s\n' "$was" "$is" | sort | uniq -u | while IFS= read -r line; do
      event changed "${line#*|*|*|}"
    done
    was=$is
    if [ -s "$dir/quiet" ]; then ticks=$((ticks + 1)); else ticks=0 && echo >"$dir/quiet"; fi
    sleep 0.1
  done
  [ $ticks -lt 300 ] || kill -KILL $$
  for file in "$dir"/*.pid; do kill -KILL "$(cat "$file")"; done
  rm -rf "$dir"
} </dev/null >/dev/null 2>&1 &
