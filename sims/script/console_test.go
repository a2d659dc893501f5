package script_test

import (
	"strings"
	"testing"
)

func TestTheConsoleWritesAsNodeDoes(t *testing.T) {
	want := read(t, "../../testdata/script/console.out")
	start(t, open(t, "../../testdata/script/console.js")).wantLog(strings.TrimSuffix(want, "\n"))
}

func TestWarningsAndErrorsAreNoLogLines(t *testing.T) {
	s := run(t, "\nconsole.warn('low', 1);\nconsole.error(new TypeError('bad'));\nconsole.assert(true);\nconsole.assert(0, 'so');").wantLog()
	wantNotes(t, s.warnings, ":2:9: low 1", ":3:9: TypeError: bad", ":5:9: Assertion failed: so")
}
