package marking

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/sims/study/estest"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study/marking/submission"
)

// TestMain lets the test binary stand in for a worker.
func TestMain(m *testing.M) {
	if os.Args[len(os.Args)-1] == "worker" {
		actAsWorker()
	} else {
		m.Run()
	}
}

// actAsWorker takes an answer for a list of words, which say what happens in each test.
func actAsWorker() {
	var o order
	_ = json.NewDecoder(os.Stdin).Decode(&o)
	script, _ := os.ReadFile(o.Answer.Entry)
	for earlier, word := range strings.Fields(string(script))[o.First:] {
		fmt.Println(`{"passed":true}`) // A line without the token is not a verdict.
		switch word {
		case "die":
			fmt.Fprintln(os.Stderr, "last words\nand a stack")
			os.Exit(2)
		case "swell":
			os.Exit(outOfMemory)
		case "inherit": // It runs out of memory only with what an earlier test has left.
			if earlier > 0 {
				os.Exit(outOfMemory)
			}
			word = "pass"
		case "hang":
			_, _ = io.Copy(io.Discard, os.Stdin)
		}
		fmt.Printf("%s{\"passed\":%t}\n", o.Token, word == "pass")
	}
}

// markWords marks answers on three tests.
func markWords(t *testing.T, timeout time.Duration, answers ...string) []Mark {
	t.Helper()
	var class []submission.Submission
	for _, words := range answers {
		path := filepath.Join(t.TempDir(), "answer.ts")
		if err := os.WriteFile(path, []byte(words), 0o666); err != nil {
			t.Fatal(err)
		}
		s, _ := submission.Open(path)
		class = append(class, s)
	}
	marker := Marker{
		Papers: []*Paper{{Name: "abc", Tests: []estest.Test{{Name: "a"}, {Name: "b"}, {Name: "c"}}}}, Timeout: timeout,
		Worker: []string{os.Args[0], "worker"}, Environment: append(os.Environ(), "GORACE=atexit_sleep_ms=0"), OnMark: func() {},
	}
	marks, err := marker.MarkAll(t.Context(), class)
	if err != nil {
		t.Fatal(err)
	}
	return marks
}

func TestAWorkerThatEndsCostsOnlyTheTestThatItWasIn(t *testing.T) {
	answers := []string{"pass fail pass", "die pass pass", "pass swell pass", "pass pass die", "die swell fail"}
	messages := map[string]string{"die": "The answer ended its process: last words", "swell": "The answer took more than 512 MiB of memory, and was stopped."}
	for i, mark := range markWords(t, time.Hour, answers...) {
		var want []Verdict
		for test, word := range strings.Fields(answers[i]) {
			want = append(want, Verdict{Name: "abc"[test : test+1], Passed: word == "pass", Message: messages[word]})
		}
		if !slices.Equal(mark.Tests, want) || mark.Passed != strings.Count(answers[i], "pass") || mark.Total != 3 {
			t.Errorf("%q gave %+v", answers[i], mark)
		}
	}
}

func TestATestDoesNotFailForTheMemoryOfAnEarlierOne(t *testing.T) {
	if mark := markWords(t, time.Hour, "fail inherit inherit")[0]; mark.Passed != 2 {
		t.Errorf("got %+v", mark.Tests)
	}
}

func TestAWorkerThatHangsIsStoppedInEachTest(t *testing.T) {
	mark := markWords(t, 20*time.Millisecond, "hang hang hang")[0]
	isOther := func(v Verdict) bool { return v.Passed || !strings.HasPrefix(v.Message, "The test took more than 20ms") }
	if len(mark.Tests) != 3 || slices.ContainsFunc(mark.Tests, isOther) {
		t.Errorf("got %+v", mark.Tests)
	}
}
