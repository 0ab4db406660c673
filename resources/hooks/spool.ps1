# The Windows twin of spool.sh.
param([string]$Channel)

$ErrorActionPreference = 'SilentlyContinue'
$utf8 = New-Object Text.UTF8Encoding $false
[Console]::InputEncoding = [Console]::OutputEncoding = $OutputEncoding = $utf8
$payload = [Console]::In.ReadToEnd()
$name = "$PID-$([Guid]::NewGuid().ToString('N'))"

function Save([string]$Path, [string]$Ending) {
  [IO.File]::WriteAllText($Path, $payload, $utf8)
  [IO.File]::Move($Path, "$Path.$Ending")
}

function Ask([string]$Gate) {
  $question = Join-Path $Gate $name
  $default = Join-Path $Gate $Channel
  Save $question $Channel
  $giveUp = (Get-Date).AddSeconds(10)
  $answer = 'hold'
  while ($answer -eq 'hold' -and [IO.File]::Exists($default)) {
    Start-Sleep -Milliseconds 50
    if ([IO.File]::Exists("$question.answer")) { $answer = [IO.File]::ReadAllText("$question.answer") }
    elseif ((Get-Date) -gt $giveUp) { $answer = [IO.File]::ReadAllText($default) }
  }
  Remove-Item -LiteralPath "$question.$Channel", "$question.answer"
  if ($answer -ne 'hold') { $answer }
}

if ([IO.Directory]::Exists($env:BELLOWS_SPOOL)) {
  $gate = Join-Path (Split-Path $env:BELLOWS_SPOOL) 'gate'
  $answer = [string]$(if ([IO.File]::Exists((Join-Path $gate $Channel))) { Ask $gate })
  [Console]::Out.Write($answer.TrimStart('+'))
  if ($payload.Contains('"hook_event_name":"PreCompact","trigger":"auto"')) {
    [Console]::Out.Write([IO.File]::ReadAllText((Join-Path $gate 'instructions')))
  }
  $goesOn = $answer -eq '' -or $answer.StartsWith('+')
  if ($goesOn -and $Channel -ne 'step') { Save (Join-Path $env:BELLOWS_SPOOL $name) $Channel.Replace('prompt', 'hook') }
}

if ($Channel -eq 'status' -and $env:BELLOWS_STATUS_COMMAND) {
  $payload | & $env:ComSpec /d /s /c $env:BELLOWS_STATUS_COMMAND
}
exit 0
