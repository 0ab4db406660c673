# The Windows twin of spool.sh.
param([string]$Channel)

$ErrorActionPreference = 'SilentlyContinue'
$utf8 = New-Object Text.UTF8Encoding $false
[Console]::InputEncoding = [Console]::OutputEncoding = $OutputEncoding = $utf8
$payload = [Console]::In.ReadToEnd()

if ($env:BELLOWS_SPOOL -and (Test-Path -LiteralPath $env:BELLOWS_SPOOL)) {
  $file = Join-Path $env:BELLOWS_SPOOL "$PID-$([Guid]::NewGuid().ToString('N'))"
  [IO.File]::WriteAllText($file, $payload, $utf8)
  [IO.File]::Move($file, "$file.$Channel")
}

if ($Channel -eq 'status' -and $env:BELLOWS_STATUS_COMMAND) {
  $payload | & $env:ComSpec /d /s /c $env:BELLOWS_STATUS_COMMAND
}
exit 0
