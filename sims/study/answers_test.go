package study

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/sims/study/estest"
)

// The sample answers are model-written, and named EXERCISE.right.WHY.ts or EXERCISE.wrong.WHY.ts.
// The right ones keep the tests from demanding the model answer's own style.
func TestEachSampleAnswerGetsItsVerdict(t *testing.T) {
	const folder = "testdata/answers"
	files, err := os.ReadDir(folder)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		t.Run(file.Name(), func(t *testing.T) {
			t.Parallel()
			name, rest, _ := strings.Cut(file.Name(), ".")
			e, err := BuiltIn().Exercise(name)
			if err != nil {
				t.Fatal(err)
			}
			code, err := os.ReadFile(filepath.Join(folder, file.Name()))
			if err != nil {
				t.Fatal(err)
			}
			want, _, _ := strings.Cut(rest, ".")
			if got, why := judge(t, e, string(code)); got != verdict(want) {
				t.Errorf("its verdict is %q, want %q. %s", got, want, why)
			}
		})
	}
}

// A verdict is what an exercise's tests make of a script.
type verdict string

const (
	right       verdict = "right"
	wrong       verdict = "wrong"
	doesNotLoad verdict = "does not load"
)

// judge is like [Exercise.Judge], but stops at the first test that fails, and says why it did.
func judge(t *testing.T, e *Exercise, code string) (verdict, string) {
	withCode, err := e.Launcher(launcher, code)
	if err != nil {
		return doesNotLoad, err.Error()
	}
	for _, test := range e.Tests.Tests {
		switch result, err := estest.Run(t.Context(), withCode, e.Name, test); {
		case err != nil:
			t.Fatal(err)
		case result.Passed():
		case result.Failure.Kind == estest.DoesNotLoad:
			return doesNotLoad, result.Message()
		default:
			return wrong, test.Name + ": " + result.Message()
		}
	}
	return right, ""
}
