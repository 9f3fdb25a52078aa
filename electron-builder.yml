appId: app.hornbook.studio
productName: Hornbook
artifactName: Hornbook-${version}-${os}-${arch}.${ext}
directories:
  output: release
  buildResources: resources
icon: resources/icon.png

# Every package is bundled into dist, so none is copied and nothing native needs rebuilding.
files:
  - dist/desktop/**
  - dist/renderer/**
  - resources/icon.png
  - samples/**
  - "!node_modules/**"
npmRebuild: false
publish: null

fileAssociations:
  - ext: rules
    name: Hornbook rules
    mimeType: text/x-hornbook-rules
    role: Editor

mac:
  category: public.app-category.business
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
  target: AppImage
