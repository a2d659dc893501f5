package stops

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// codeOf gives each line two statements, and puts another file first. An empty text is a blank line.
func codeOf(texts []string) []trace.Stoppable {
	code := []trace.Stoppable{{Source: trace.Source{File: "other.ts", Line: 1}, Text: "other()"}}
	for i, text := range texts {
		if statement := (trace.Stoppable{Source: trace.Source{File: "main.ts", Line: i + 1}, Text: text}); text != "" {
			code = append(code, statement, statement)
		}
	}
	return code
}

func moved(line int, before, after []string) int {
	now, _ := movedLine(trace.Source{File: "main.ts", Line: line}, codeOf(before), codeOf(after))
	return now
}

func TestAStopStaysOnItsLineWhileOthersComeAndGo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var before, after []string
		for i := range 12 {
			text := fmt.Sprintf("call%d()", i)
			switch random.IntN(4) {
			case 0:
				before, after = append(before, text), append(after, "")
			case 1:
				after = append(after, text)
			default:
				before, after = append(before, text), append(after, text)
			}
		}
		for i, text := range before {
			if want := slices.Index(after, text) + 1; want > 0 && moved(i+1, before, after) != want {
				t.Fatalf("line %d of %q has moved to line %d of %q", i+1, before, moved(i+1, before, after), after)
			}
		}
	}
}

func TestAStopFollowsAChangedLineButNotADeletedOne(t *testing.T) {
	before := []string{"a()", "b(1)", "c()"}
	for _, c := range []struct {
		after []string
		want  int
	}{
		{[]string{"first()", "a()", "b(2)", "c()"}, 3},
		{[]string{"a()", "c()"}, 0},
		{nil, 0},
	} {
		if got := moved(2, before, c.after); got != c.want {
			t.Errorf("in %q it is at line %d, want %d", c.after, got, c.want)
		}
	}
}
