; Removes the command that the app's menu installs: see main/desktop/command-launcher.ts.
!macro customUnInstall
  ${ifNot} ${isUpdated}
    Delete "$LOCALAPPDATA\Microsoft\WindowsApps\bellows.cmd"
    Delete "$LOCALAPPDATA\Microsoft\WindowsApps\bellows"
  ${endIf}
!macroend
