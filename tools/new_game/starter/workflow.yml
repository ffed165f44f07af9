# Set the repository variable MOTE_REPOSITORY to the owner/name of your copy of Mote.
name: test
on: [push, pull_request]
jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - if: vars.MOTE_REPOSITORY == ''
        run: echo "::error::Set the repository variable MOTE_REPOSITORY; see this workflow's first line" && exit 1
      - uses: actions/checkout@v7
      - uses: actions/checkout@v7
        with:
          repository: ${{ vars.MOTE_REPOSITORY }}
          path: .mote
      - run: make -C .mote build CMAKE_FLAGS=-DMOTE_WINDOW=OFF
      - run: .mote/build/mote check ./*.cart ./*.test.lua
      - run: .mote/build/mote test --html report --junit report/junit.xml
      - uses: actions/upload-artifact@v7
        if: failure()
        with:
          name: report
          path: report
