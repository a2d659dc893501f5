package study

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/ecs-sandbox/ecs-sandbox/sims/study/estest"
)

// The slips are model-written, and named EXERCISE-SLIP.ts. Beside them, messages.txt has what each
// is told. Whoever changes that file has to judge whether a beginner is still led to the fix.
func TestWhatEachSlipIsTold(t *testing.T) {
	t.Parallel()
	const folder = "../../testdata/slips"
	files, _ := filepath.Glob(folder + "/*.ts")
	var told strings.Builder
	for _, file := range files {
		told.WriteString("## " + filepath.Base(file) + "\n" + firstMessage(t, file) + "\n\n")
	}
	golden := filepath.Join(folder, "messages.txt")
	if *update {
		if err := os.WriteFile(golden, []byte(told.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(golden)
	if diff := cmp.Diff(string(want), told.String()); diff != "" || err != nil {
		t.Errorf("%s (-update rewrites it) (-want +got): %v\n%s", golden, err, diff)
	}
}

func firstMessage(t *testing.T, file string) string {
	name, _, _ := strings.Cut(filepath.Base(file), "-")
	e, err := BuiltIn().Exercise(name)
	if err != nil {
		t.Fatal(err)
	}
	code, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	base := launcher
	if strings.Contains(file, "infinite") {
		base.Script.Timeout = time.Second
	}
	withCode, err := e.Launcher(base, string(code))
	if err != nil {
		return estest.LoadFailure(err).Summary
	}
	for _, test := range e.Tests.Tests {
		if result, _ := estest.Run(t.Context(), withCode, e.Name, test); result.Message() != "" {
			return result.Message()
		}
	}
	t.Errorf("%s gets no message", file)
	return ""
}
