package marking

import (
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/sims/study/marking/submission"
)

// A Mark is how one learner did on all the papers. Its fields are those of `mark --json`.
type Mark struct {
	Answer  string    `json:"answer"`
	Passed  int       `json:"passed"`
	Total   int       `json:"total"`
	Tests   []Verdict `json:"tests"`
	ID      string    `json:"id"`
	File    string    `json:"file"`
	Late    bool      `json:"late"`
	Problem string    `json:"problem"`
	Parts   []Part    `json:"exercises"`
}

// A Part is how they did on one paper. With a problem, no test has been run.
type Part struct {
	Name    string `json:"name"`
	Passed  int    `json:"passed"`
	Total   int    `json:"total"`
	File    string `json:"file"`
	Late    bool   `json:"late"`
	Problem string `json:"problem"`

	// Choice and IsMisnamed are those of the [submission.Answer].
	Choice     string    `json:"-"`
	IsMisnamed bool      `json:"-"`
	Tests      []Verdict `json:"-"`
}

// A Verdict is how one test went.
type Verdict struct {
	Name    string `json:"name"`
	Passed  bool   `json:"passed"`
	Message string `json:"message"`
}

// sum adds up the parts. If there are several, each test and each problem begins with its paper's name.
func sum(s submission.Submission, parts []Part) Mark {
	mark := Mark{Answer: s.Name, ID: s.ID, Parts: parts}
	var files, problems []string
	for _, part := range parts {
		prefix := ""
		if len(parts) > 1 {
			prefix = part.Name + ": "
		}
		for _, verdict := range part.Tests {
			verdict.Name = prefix + verdict.Name
			mark.Tests = append(mark.Tests, verdict)
		}
		if part.File != "" && !slices.Contains(files, part.File) {
			files = append(files, part.File)
		}
		if part.Problem != "" {
			problems = append(problems, prefix+part.Problem)
		}
		mark.Passed, mark.Total, mark.Late = mark.Passed+part.Passed, mark.Total+part.Total, mark.Late || part.Late
	}
	mark.File, mark.Problem = strings.Join(files, " | "), strings.Join(problems, " | ")
	return mark
}
