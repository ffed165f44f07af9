# Set these variables in the repository's settings, under Secrets and variables, Actions:
#   MOTE_REPOSITORY  the owner/name of the repository that has Mote's releases
#   PUBLISH_PAGE     true, to put the game on GitHub Pages, where anybody can play it.
#                    Under Pages, choose GitHub Actions as the source.
name: test
on: [push, pull_request]
permissions:
  contents: read
env:
  MOTE_VERSION: 0.0.0
jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - if: vars.MOTE_REPOSITORY == ''
        run: echo "::error::Set the repository variable MOTE_REPOSITORY; see this workflow's first lines" && exit 1
      - uses: actions/checkout@v7
      # A variable cannot name an action, so the action is checked out first.
      - uses: actions/checkout@v7
        with:
          repository: ${{ vars.MOTE_REPOSITORY }}
          ref: v${{ env.MOTE_VERSION }}
          sparse-checkout: packaging/github
          path: .mote
      - uses: ./.mote
        with:
          repository: ${{ vars.MOTE_REPOSITORY }}
          version: ${{ env.MOTE_VERSION }}
      - run: mote check ./*.cart ./*.test.lua
      - run: mote test --html report --junit report/junit.xml
      - uses: actions/upload-artifact@v7
        if: failure()
        with:
          name: report
          path: report
      - if: vars.PUBLISH_PAGE == 'true'
        run: mkdir _page && mote export "starter.cart" _page/index.html
      - if: vars.PUBLISH_PAGE == 'true'
        uses: actions/upload-pages-artifact@v5
        with:
          path: _page
  publish:
    needs: test
    if: >-
      vars.PUBLISH_PAGE == 'true' && github.event_name == 'push' &&
      github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
