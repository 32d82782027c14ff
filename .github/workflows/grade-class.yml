# The staff's grading, for the private kit repository. docs/grading-a-class.md has the set-up.
name: Grade the class

on:
  workflow_dispatch:
    inputs:
      post:
        description: Post the official grades to the students
        type: boolean
        default: false
  schedule:
    - cron: "17 5 * * *"

permissions: {}

concurrency:
  group: grade-class

env:
  ORG: ${{ vars.WORDLE_ORG }}
  PREFIX: ${{ vars.WORDLE_PREFIX }}

jobs:
  collect:
    name: Collect
    if: vars.WORDLE_ORG != '' && (github.event_name != 'schedule' || vars.WORDLE_NIGHTLY == 'true')
    runs-on: ubuntu-latest
    timeout-minutes: 180
    permissions:
      contents: read # to check out
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
        with:
          node-version: 24
          package-manager-cache: false
      - name: Build the kit
        run: |
          npm ci --ignore-scripts
          npm run prepare
          mkdir -p work/course
          cp -r dist work/kit
          cp grader/assignment.json work/course/
          find grader -maxdepth 1 -name '*.csv' -exec cp {} work/course/ \;
      - name: Fetch the submissions
        run: node work/kit/grader/cli.js collect --org "$ORG" --prefix "$PREFIX" --out work/submissions --config work/course/assignment.json
        env:
          GITHUB_TOKEN: ${{ secrets.WORDLE_TOKEN }} # zizmor: ignore[secrets-outside-env] only the staff can write here
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: work
          path: work
          retention-days: 7
          if-no-files-found: error

  # Student code runs here. This job has no checkout, no secret and no permission.
  grade:
    name: Grade
    needs: collect
    runs-on: ubuntu-latest
    timeout-minutes: 120
    permissions: {}
    steps:
      - uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
        with:
          node-version: 24
          package-manager-cache: false
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: work
      - name: Grade
        run: |
          flags=()
          for sheet in roster canvas moodle; do
            if [ -f "course/$sheet.csv" ]; then flags+=("--$sheet" "course/$sheet.csv"); fi
          done
          node kit/grader/cli.js class submissions --out grades --config course/assignment.json "${flags[@]}"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: grades
          path: grades
          retention-days: 90
          if-no-files-found: error

  post:
    name: Post
    needs: grade
    # One student's grader error does not hold back the others' grades.
    if: ${{ !cancelled() && inputs.post && needs.grade.result != 'skipped' }}
    runs-on: ubuntu-latest
    timeout-minutes: 350
    permissions:
      contents: read # to check out
    steps:
      # The kit comes from the repository again, and only data from the job that ran student code.
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm ci --ignore-scripts
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: grades
          path: ${{ runner.temp }}/grades
      - name: Post
        run: npm run post -- "$RUNNER_TEMP/grades" --org "$ORG" --yes
        env:
          GITHUB_TOKEN: ${{ secrets.WORDLE_TOKEN }} # zizmor: ignore[secrets-outside-env] only the staff can write here
