appId: app.hornbook.studio
productName: Hornbook
artifactName: Hornbook-${version}-${os}-${arch}.${ext}
directories:
  output: release
  buildResources: resources
icon: resources/icon.png

# Every package but Z3, which is WebAssembly, is bundled into dist, so nothing native needs rebuilding.
files:
  - dist/analysis/**
  - dist/desktop/**
  - dist/renderer/**
  - resources/icon.png
  - samples/**
  - "!node_modules/**"
  - node_modules/z3-solver/{package.json,LICENSE.txt}
  - node_modules/z3-solver/build/z3-built.{js,wasm}
# Threads load these, and cannot read inside the archive.
asarUnpack:
  - dist/analysis/**
  - node_modules/z3-solver/**
npmRebuild: false
publish: null
# On Linux, Electron names its windows by this, and the desktop matches them to the entry of the same name.
extraMetadata:
  desktopName: app.hornbook.studio.desktop
  # No .deb is built without a home page, and Hornbook has none.
  homepage: https://hornbook.invalid

fileAssociations:
  - ext: rules
    name: Hornbook rules
    mimeType: text/x-hornbook-rules
    role: Editor

mac:
  category: public.app-category.business
  # Signs without a certificate. Apple silicon calls a downloaded app with no valid signature damaged, and will not open it.
  identity: "-"
  target:
    - target: dmg
      arch: [arm64, x64]

win:
  target: nsis
nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true

linux:
  category: Office
  synopsis: Turn policy into rules
  # The command line is already called hornbook.
  executableName: hornbook-studio
  syncDesktopName: true
  maintainer: The Hornbook authors
  # The .deb installs the AppArmor profile that Electron's sandbox needs on Ubuntu. An AppImage would turn the sandbox off there.
  target: [deb, tar.gz]
