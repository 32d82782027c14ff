name: Public checks of __name__
description: Stands in for the staff's grader action, with the public checks alone.

inputs:
  command:
    description: grade or comment.
    default: grade

outputs:
  classroom:
    description: The result for GitHub Classroom's grading reporter.
    value: ${{ steps.run.outputs.classroom }}

runs:
  using: composite
  steps:
    - if: inputs.command == 'grade'
      uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
      with:
        node-version: 24
        package-manager-cache: false
    - if: inputs.command == 'grade'
      run: npm ci --ignore-scripts --no-audit --no-fund
      shell: bash
    - id: run
      run: node grader/generated/index.js action
      shell: bash
      env:
        INPUT_COMMAND: ${{ inputs.command }}
