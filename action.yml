name: so_long lint
description: Check .ber maps, stories and adventures, and annotate each fault
branding:
  icon: map
  color: green
inputs:
  paths:
    description: Files, folders or patterns, one on each line
    default: .
  args:
    description: More flags for `so_long lint`, such as `--dialect bonus`
    default: ''
runs:
  using: composite
  steps:
    - shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        ARGS: ${{ inputs.args }}
        SO_LONG_REPOSITORY: ${{ github.server_url }}/${{ github.action_repository }}
        SO_LONG_REF: ${{ github.action_ref }}
      run: |
        read -ra words <<<"${ARGS//$'\n'/ } --"
        while IFS= read -r path; do
          [ -z "$path" ] || words+=("$path")
        done <<<"$PATHS"
        bash "$GITHUB_ACTION_PATH/hooks/lint" --format github "${words[@]}"
