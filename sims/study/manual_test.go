package study

import (
	"flag"
	"os"
	"regexp"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the manual's table of the course")

func TestTheManualListsTheCourse(t *testing.T) {
	const path, header = "../../docs/teachers.md", "| Lesson | Shows | Exercises |\n|---|---|---|\n"
	var rows []string
	for _, step := range BuiltIn().Steps {
		if step.Lesson != nil {
			rows = append(rows, "| `"+step.Name()+"` | "+step.About()+" |")
		} else {
			rows[len(rows)-1] += " `" + step.Name() + "`"
		}
	}
	table := header + strings.Join(rows, " |\n") + " |\n"
	page, err := os.ReadFile(path)
	if err == nil && *update {
		page = regexp.MustCompile(regexp.QuoteMeta(header)+`(.+\n)*`).ReplaceAllLiteral(page, []byte(table))
		err = os.WriteFile(path, page, 0o644)
	}
	if err != nil || !strings.Contains(string(page), table+"\n") {
		t.Errorf("%s does not list the course as it is (%v). Run this test with -update", path, err)
	}
}
