name: Set up Mote
description: Puts the mote command on the PATH, from a release's archive. It compiles and installs nothing else.
inputs:
  version:
    description: A release's version, such as 0.1.0, or latest
    default: latest
  repository:
    description: The owner/name of the public repository that has the releases. By default, the action's own
    default: ""
outputs:
  version:
    description: The version that was set up
    value: ${{ steps.setup.outputs.version }}
runs:
  using: composite
  steps:
    - id: setup
      shell: bash
      env:
        MOTE_VERSION: ${{ inputs.version }}
        MOTE_REPOSITORY: ${{ inputs.repository || github.action_repository }}
      run: bash "$GITHUB_ACTION_PATH/packaging/github/set-up-mote"
