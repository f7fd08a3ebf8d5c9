name: Throughline
description: Hold requirements and architecture to evidence, and fail a pull request that makes the gate easier to pass.
branding:
  icon: check-circle
  color: green

inputs:
  working-directory:
    description: The folder of the project.
    default: .
  base:
    description: The git ref that `ddd review` compares with. When it is empty, there is no review.
    default: ${{ github.base_ref && format('origin/{0}', github.base_ref) || github.event.merge_group.base_sha }}
  verify-flags:
    description: The arguments of `ddd verify`, parted by white space. `skip` leaves the command out.
    default: --run
  check-flags:
    description: The arguments of `intent check`, parted by white space. `skip` leaves the command out.
    default: --run

# Inputs reach a script only through `env`, so the shell never reads one as code.
runs:
  using: composite
  steps:
    - id: throughline
      name: Find Throughline
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: |
        # The project's own copy comes first, since its steps and drivers import that one.
        if ! home=$(node -p 'path.dirname(require.resolve("throughline/package.json"))' 2>/dev/null); then
          home=$GITHUB_ACTION_PATH
          (cd "$home" && npm ci --include=dev --ignore-scripts && npm run bundle)
        fi
        echo "program=$home/bin/throughline.js" >> "$GITHUB_OUTPUT"

    # The review is first, so that it sees the branch before the branch's tests can change it.
    - name: Review the branch
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PROGRAM: ${{ steps.throughline.outputs.program }}
        BASE: ${{ inputs.base }}
      run: |
        if [ -z "$BASE" ]; then echo "::notice::Not reviewed: there is no base to compare with."; exit 0; fi
        node "$PROGRAM" ddd review --format github -- "$BASE"

    - name: Verify the requirements
      if: ${{ !cancelled() && steps.throughline.outcome == 'success' }}
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PROGRAM: ${{ steps.throughline.outputs.program }}
        FLAGS: ${{ inputs.verify-flags }}
      run: |
        if [ "$FLAGS" = skip ]; then echo "::notice::Requirements not verified: verify-flags is skip."; exit 0; fi
        read -r -a flags <<< "${FLAGS//$'\n'/ }"
        node "$PROGRAM" ddd verify --format github "${flags[@]}"

    - name: Check the architecture
      if: ${{ !cancelled() && steps.throughline.outcome == 'success' }}
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PROGRAM: ${{ steps.throughline.outputs.program }}
        FLAGS: ${{ inputs.check-flags }}
      run: |
        if [ "$FLAGS" = skip ]; then echo "::notice::Architecture not checked: check-flags is skip."; exit 0; fi
        read -r -a flags <<< "${FLAGS//$'\n'/ }"
        node "$PROGRAM" intent check --format github "${flags[@]}"
