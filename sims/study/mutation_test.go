package study

import (
	"flag"
	"hash/crc32"
	"os"
	"slices"
	"strings"
	"testing"
)

var allMutants = flag.Bool("all-mutants", false, "judge every mutant of the model answers, and not only a fixed share")

const (
	excusesFile = "testdata/excused-mutants.txt"
	// All mutants take over a minute, so by default only one in this many is judged, and always the same ones.
	share = 16
)

// A mutant that passes an exercise's tests is a wrong answer with full marks, unless there is a reason why it is right.
func TestNoMutantOfAModelAnswerPassesWithoutAnExcuse(t *testing.T) {
	excuses := readExcuses(t)
	for _, e := range BuiltIn().Exercises() {
		t.Run(e.Name, func(t *testing.T) {
			t.Parallel()
			judgeMutants(t, e, excuses[e.Name])
		})
	}
}

func judgeMutants(t *testing.T, e *Exercise, excused []string) {
	mutants, err := mutantsOf(e)
	if err != nil || len(mutants) == 0 {
		t.Fatalf("the model answer has no mutants (%v)", err)
	}
	counts := map[verdict]int{}
	for _, m := range mutants {
		if !*allMutants && crc32.ChecksumIEEE([]byte(m.change))%share != 0 {
			continue
		}
		got, why := judge(t, e, m.code)
		counts[got]++
		switch isExcused := slices.Contains(excused, m.change); {
		case got == right && !isExcused:
			t.Errorf("this mutant passes. Tighten the tests, or give a reason in %s:\n%s: %s", excusesFile, e.Name, m.change)
		case got != right && isExcused:
			t.Errorf("this mutant has an excuse, and yet it fails:\n%s: %s\n%s", e.Name, m.change, why)
		}
	}
	for _, change := range excused {
		if !slices.ContainsFunc(mutants, func(m mutant) bool { return m.change == change }) {
			t.Errorf("there is no such mutant. Remove it from %s:\n%s: %s", excusesFile, e.Name, change)
		}
	}
	t.Logf("%d mutants fail, %d pass and %d do not load", counts[wrong], counts[right], counts[doesNotLoad])
}

// readExcuses returns the changes that may pass, by exercise. Each paragraph of the file begins with its reason.
func readExcuses(t *testing.T) map[string][]string {
	text, err := os.ReadFile(excusesFile)
	if err != nil {
		t.Fatal(err)
	}
	excuses, hasReason := map[string][]string{}, false
	for line := range strings.Lines(string(text)) {
		line = strings.TrimSpace(line)
		switch name, change, _ := strings.Cut(line, ": "); {
		case line == "" || strings.HasPrefix(line, "#"):
			hasReason = false
		case name == "because":
			hasReason = true
		case !hasReason || !slices.Contains(BuiltIn().OnlyExercises().Names(), name):
			t.Fatalf("%s: this line needs the name of an exercise in front, and a because: above it:\n%s", excusesFile, line)
		default:
			excuses[name] = append(excuses[name], change)
		}
	}
	return excuses
}
