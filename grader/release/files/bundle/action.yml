name: Grader of __name__
description: Grades __work__, or shows that result on the pull request.

inputs:
  command:
    description: '"grade" runs the student''s code, and must get no token. "comment" needs GITHUB_TOKEN.'
    default: grade
  path:
    description: The checkout, folder or file to grade.
    default: .
  result:
    description: The JSON file that "grade" writes and "comment" reads. A temporary one unless given.
    default: ""

outputs:
  result:
    description: The path of the JSON result.
  status:
    description: graded, missing or grader-error.
  score:
    description: The points earned. Empty unless the status is graded.
  max-score:
    description: The points on offer.
  classroom:
    description: The result for GitHub Classroom's grading reporter.

runs:
  using: node24
  main: index.js
