appId: app.bellows.desktop
productName: Bellows
artifactName: ${productName}-${version}-${os}-${arch}.${ext}
directories:
  # Otherwise electron-builder takes the folder named app for the application's root.
  app: .
  output: release
  buildResources: resources/icons
icon: resources/icons/icon.png
files:
  - dist/{cli,desktop,mcp,preload,renderer,usage}/**
  - resources/**
  - "!resources/{entitlements.plist,installer.nsh}"
  - "!node_modules/node-pty/{build,deps,src,third_party,scripts}/**"
  - "!**/*.pdb"
# Other programs and worker threads must be able to open these, which they cannot inside an archive.
asarUnpack:
  - dist/mcp/**
  - dist/usage/**
  - resources/**
  - node_modules/node-pty/**
# node-pty's prebuilds use N-API, and fit every Electron.
npmRebuild: false
publish: null

electronFuses:
  # The command line and the MCP server run on the app's own Node, since its user may have no other.
  runAsNode: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableCookieEncryption: true
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  # Setting a fuse breaks Electron's own signature, and Apple silicon starts nothing that lacks one.
  resetAdHocDarwinSignature: true

# Signing and notarising happen when their variables are set: see docs/contributing.md.
mac:
  category: public.app-category.developer-tools
  target:
    - { target: dmg, arch: [arm64, x64] }
    - { target: zip, arch: [arm64, x64] }
  hardenedRuntime: true
  entitlements: resources/entitlements.plist
  entitlementsInherit: resources/entitlements.plist
  # These hold node-pty's builds for other systems.
  signIgnore: prebuilds/(linux|win32)-
  extendInfo:
    NSAppleEventsUsageDescription: A program in one of your terminals wants to control another app.
    NSMicrophoneUsageDescription: A program in one of your terminals wants to use the microphone.

win:
  target:
    - { target: nsis, arch: [x64, arm64] }
nsis:
  buildUniversalInstaller: false
  include: resources/installer.nsh

linux:
  # The deb links this name into /usr/bin, where `bellows` would hide the command line.
  executableName: bellows-desktop
  syncDesktopName: true
  category: Development
  maintainer: The Bellows authors
  target: [AppImage, deb]
deb:
  recommends: [git, tmux]
