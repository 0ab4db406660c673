appId: app.bellows.desktop
productName: Bellows
directories:
  # Otherwise electron-builder takes the folder named app for the application's root.
  app: .
  output: release
  buildResources: resources/icons
icon: resources/icons/icon.png
files:
  - dist/{desktop,mcp,preload,renderer,usage}/**
  - resources/**
  - "!node_modules/node-pty/{deps,src,third_party,scripts}/**"
  - "!**/*.pdb"
# Other programs and worker threads must be able to open these, which they cannot inside an archive.
asarUnpack:
  - dist/mcp/**
  - dist/usage/**
  - resources/**
  - node_modules/node-pty/**
# node-pty's prebuilds use N-API, and fit every Electron.
npmRebuild: false
linux:
  executableName: bellows
  category: Development
mac:
  category: public.app-category.developer-tools
