name: Desktop app

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    env:
      EVENHAND_REQUIRE_ELECTRON: '1'
      WITH_DISPLAY: ${{ startsWith(matrix.os, 'ubuntu') && 'xvfb-run --auto-servernum' || '' }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      - name: Download Electron
        run: node node_modules/electron/install.js

      - name: Let Chromium's sandbox start outside an installed package
        if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Test in real Electron
        run: $WITH_DISPLAY npx playwright test electron.spec.ts

      - name: Build the installers
        run: npm run package

      - name: Install the deb and run its self-test
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y ./release/*.deb
          $WITH_DISPLAY evenhand-desktop --self-test
      - name: Run the Windows installer and the installed app's self-test
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $folder = "$env:RUNNER_TEMP\Evenhand"
          Start-Process (Get-Item release\*Setup*.exe).FullName -ArgumentList '/S', "/D=$folder" -Wait
          exit (Start-Process "$folder\Evenhand.exe" -ArgumentList '--self-test' -NoNewWindow -Wait -PassThru).ExitCode
      - name: Mount the dmg and run its self-test
        if: runner.os == 'macOS'
        run: |
          hdiutil attach release/*.dmg -nobrowse -mountpoint "$RUNNER_TEMP/dmg"
          "$RUNNER_TEMP/dmg/Evenhand.app/Contents/MacOS/Evenhand" --self-test

      - uses: actions/upload-artifact@v4
        with:
          name: evenhand-${{ runner.os }}
          if-no-files-found: error
          path: |
            release/*.AppImage
            release/*.deb
            release/*.exe
            release/*.dmg
