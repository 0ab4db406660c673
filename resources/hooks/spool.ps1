# The Windows twin of spool.sh, for Windows PowerShell 5.1.
# It calls .NET and not the usual cmdlets, whose modules are slow to load, and may not load at all under a CLI that was
# started from PowerShell 7. It reads and writes bytes, since the console's code page is the CLI's and is seldom UTF-8.
param([string]$Channel)

$ErrorActionPreference = 'SilentlyContinue'
$utf8 = [Text.UTF8Encoding]::new($false)
$buffer = [IO.MemoryStream]::new()
[Console]::OpenStandardInput().CopyTo($buffer)
$payload = $buffer.ToArray()
$name = "$PID-$([Guid]::NewGuid().ToString('N'))"
$gate = [IO.Path]::GetFullPath("$env:BELLOWS_SPOOL/../gate")

function Print([string]$Text) {
  $bytes = $utf8.GetBytes($Text)
  [Console]::OpenStandardOutput().Write($bytes, 0, $bytes.Length)
}

# Null when the file is not there, or is being replaced.
function Read([string]$Path) {
  try { [IO.File]::ReadAllText($Path, $utf8) } catch { $null }
}

# The engine ignores names without a channel, so it never sees half a file. Says whether it was saved.
function Save([string]$Path, [string]$Ending) {
  try { [IO.File]::WriteAllBytes($Path, $payload) } catch { return $false }
  # A virus scanner may hold a new file for a moment.
  foreach ($try in 1..50) {
    try { [IO.File]::Move($Path, "$Path.$Ending"); return $true } catch { [Threading.Thread]::Sleep(20) }
  }
  $false
}

# The engine's answer. After ten seconds with none, or when the question cannot be saved, the gate file is the answer.
function Ask {
  $question = "$gate/$name"
  $patience = if (Save $question $Channel) { 10 } else { 0 }
  $clock = [Diagnostics.Stopwatch]::StartNew()
  while ([IO.File]::Exists("$gate/$Channel")) {
    $answer = if ([IO.File]::Exists("$question.answer")) { Read "$question.answer" }
      elseif ($clock.Elapsed.TotalSeconds -ge $patience) { Read "$gate/$Channel" }
    if ($null -eq $answer) { [Threading.Thread]::Sleep(20) }
    elseif ($answer -ceq 'hold') { [Threading.Thread]::Sleep(500) }
    else { $answer; break }
  }
  [IO.File]::Delete("$question.$Channel")
  [IO.File]::Delete("$question.answer")
}

# Claude Code runs a status line with Git Bash, which sets MSYSTEM, and with PowerShell where there is none.
function Show-OwnStatus {
  $start = if ($env:MSYSTEM) {
    $sh = @(Get-Command sh -CommandType Application)[0].Path
    [Diagnostics.ProcessStartInfo]::new($sh, '-c "eval \"$BELLOWS_STATUS_COMMAND\""')
  } else {
    $quoted = $env:BELLOWS_STATUS_COMMAND -replace '(\\*)"', '$1$1\"' -replace '(\\+)$', '$1$1'
    $own = [Diagnostics.Process]::GetCurrentProcess().MainModule.FileName
    [Diagnostics.ProcessStartInfo]::new($own, "-NoProfile -NonInteractive -Command `"$quoted`"")
  }
  $start.UseShellExecute = $false
  $start.RedirectStandardInput = $true
  # On a UTF-8 console, .NET would begin the input with a byte order mark.
  if ([Console]::InputEncoding.CodePage -eq $utf8.CodePage) { [Console]::InputEncoding = $utf8 }
  $child = [Diagnostics.Process]::Start($start)
  $child.StandardInput.BaseStream.Write($payload, 0, $payload.Length)
  $child.StandardInput.Close()
  $child.WaitForExit()
}

if ($env:BELLOWS_SPOOL) {
  $answer = if ([IO.File]::Exists("$gate/$Channel")) { "$(Ask)" } else { '' }
  Print ($answer -replace '^\+')
  # What this hook prints becomes the instructions for a compaction that the CLI starts by itself.
  if ($utf8.GetString($payload).Contains('"hook_event_name":"PreCompact","trigger":"auto"')) {
    Print (Read "$gate/instructions")
  }
  $goesOn = $answer -match '^(\+|$)'
  if ($goesOn -and $Channel -ne 'step') { $null = Save "$env:BELLOWS_SPOOL/$name" $Channel.Replace('prompt', 'hook') }
}

if ($Channel -eq 'status' -and $env:BELLOWS_STATUS_COMMAND) { Show-OwnStatus }
exit 0
